//! Generates the sample game's art: small 3D models, rendered into dithered 8-bit sprites, and its sound.
//!
//! `cargo run --release -p rushlight-art` rewrites `data/`, and the art of a new game. Name some of the jobs in
//! [`JOBS`] as arguments to run only those.

mod canvas;
mod effects;
mod examples;
mod figures;
mod flame;
mod glb;
mod ground;
mod layout;
mod logo;
mod map;
mod materials;
mod math;
mod model;
mod models;
mod objects;
mod output;
mod palette;
mod render;
mod shrine;
mod sound;
mod starter;
mod town;

use output::Output;
use std::{io, path::Path, process::ExitCode};

type Job = fn(&Output) -> io::Result<()>;

const JOBS: &[(&str, Job)] = &[
    ("palette", |out| out.file("palette.gpl", out.palette.to_gpl())),
    ("objects", objects::write),
    ("people", models::people::write),
    ("portrait", models::portrait::write),
    ("bridge", models::bridge::write),
    ("map", map::write),
    ("logo", logo::write),
    ("sounds", sound::write_effects),
    ("music", sound::write_music),
    ("units", models::units::write),
    ("kneel", models::units::write_kneeling),
    ("faces", models::faces::write),
    ("ruins", models::ruins::write),
    ("shrine", shrine::write),
    ("effects", effects::write),
    ("icons", models::icons::write),
    ("battle-sounds", sound::write_battle_effects),
    ("battle-music", sound::write_battle_music),
    ("figures", figures::write),
    ("town", town::write),
    ("town-sounds", sound::write_town_effects),
    ("town-music", sound::write_town_music),
    ("starter", starter::write),
    ("examples", examples::write),
];

fn main() -> ExitCode {
    let wanted: Vec<_> = std::env::args_os().skip(1).collect();
    let names: Vec<_> = JOBS.iter().map(|job| job.0).collect();
    if let Some(unknown) = wanted.iter().find(|w| !names.iter().any(|name| w == name)) {
        eprintln!("rushlight-art: no job is called {unknown:?}; choose from {}", names.join(", "));
        return ExitCode::from(2);
    }
    let output =
        Output { folder: Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data"), palette: palette::Palette::new() };
    for &(name, job) in JOBS {
        if wanted.is_empty() || wanted.iter().any(|w| w == name) {
            println!("{name}");
            if let Err(error) = job(&output) {
                eprintln!("rushlight-art: {error}");
                return ExitCode::from(2);
            }
        }
    }
    ExitCode::SUCCESS
}
