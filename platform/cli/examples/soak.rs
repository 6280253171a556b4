//! The soak: plays the sample with seeded random input, focus changes and pad unplugs, and watches its memory.
//!
//! ```sh
//! cargo run --release --example soak -- --ticks 1000000 --seed 1
//! ```
//!
//! The exit status is 1 after a panic, if a scene was never played, or if memory grew once history had filled.

#[path = "../sample.rs"]
mod sample;

use clap::Parser;
use rushlight_host::measure::Soak;
use rushlight_host::{Error, Options};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;

const SCENES: [&str; 4] = ["title", "camp", "skirmish", "town"];

/// How far the peak may rise from one half of the run to the other. Over a million ticks, that is four bytes a tick.
const SLACK: u64 = 2 << 20;

/// The ticks from one reading of the memory to the next.
const READING: u64 = 500;

/// Plays the sample with random input, and fails on a panic, an unplayed scene or growing memory.
#[derive(Parser)]
struct Arguments {
    /// How many ticks to play. Memory is judged from 72,000 up
    #[arg(long, default_value_t = 1_000_000)]
    ticks: u64,
    /// The same seed plays the same ticks
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Where the ticks went. A frame's all count as its last one does.
#[derive(Default)]
struct Tally {
    /// The ticks by scene and open screen, which is "" for none.
    ticks: BTreeMap<(String, String), u64>,
    unpaused: BTreeMap<String, u64>,
    now: (String, String),
    scene_changes: u64,
}

impl Tally {
    fn play_until(&mut self, soak: &mut Soak, end: u64) -> Result<(), Error> {
        while soak.ticks() < end {
            let first = soak.ticks();
            soak.frame(end, !self.now.1.is_empty())?;
            let (state, ticks) = (soak.state()?, soak.ticks() - first);
            let name = |value: &serde_json::Value| value.as_str().expect("the sample has this field").to_owned();
            let now = (name(&state["scene"]), name(&state["menu"]["screen"]));
            self.scene_changes += u64::from(first > 0 && now.0 != self.now.0);
            *self.unpaused.entry(now.0.clone()).or_default() +=
                if state["menu"]["paused"] == false { ticks } else { 0 };
            *self.ticks.entry(now.clone()).or_default() += ticks;
            self.now = now;
        }
        Ok(())
    }

    fn unpaused(&self, scene: &str) -> u64 {
        self.unpaused.get(scene).copied().unwrap_or(0)
    }

    fn print(&self) {
        println!("\nscene        ticks  unpaused  with a screen open (`talk` is a conversation)");
        for scene in SCENES {
            let here = || self.ticks.iter().filter(|((of, _), _)| of == scene);
            let screens = here().filter(|((_, screen), _)| !screen.is_empty());
            let screens: Vec<_> = screens.map(|((_, screen), ticks)| format!("{screen} {ticks}")).collect();
            let all: u64 = here().map(|(_, ticks)| ticks).sum();
            println!("{scene:9} {all:8} {:9}  {}", self.unpaused(scene), screens.join(", "));
        }
    }
}

fn main() -> ExitCode {
    let Arguments { ticks, seed } = Arguments::parse();
    let faults = run(ticks, seed).unwrap_or_else(|error| vec![error.to_string()]);
    faults.iter().for_each(|fault| eprintln!("seed {seed}: {fault}"));
    ExitCode::from(u8::from(!faults.is_empty()))
}

/// Returns what went wrong.
fn run(ticks: u64, seed: u64) -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let (saves, mut tally, mut readings) = (tempfile::tempdir()?, Tally::default(), Vec::new());
    let mut soak = start(SCENES[0], seed, saves.path())?;
    println!("    tick  resident MB  history MB");
    while soak.ticks() < ticks {
        let end = ticks.min(soak.ticks() + READING);
        tally.play_until(&mut soak, end).map_err(|error| format!("tick {}: {error}", soak.ticks()))?;
        let resident = soak.resident_bytes();
        readings.extend(resident.filter(|_| end >= soak.history_ticks()));
        if end == ticks || (end / READING).is_multiple_of((ticks / READING / 40).max(1)) {
            println!("{end:8} {:>12} {:>11}", resident.map_or("?".into(), megabytes), megabytes(soak.history_bytes()));
        }
    }
    tally.print();
    let Soak { focus_changes, unplugs, quits, .. } = soak;
    let changes = tally.scene_changes;
    println!("\n{changes} scene changes, {focus_changes} focus changes, {unplugs} unplugs, {quits} refusals to quit");

    let unplayed = SCENES.iter().filter(|scene| tally.unpaused(scene) == 0);
    let mut faults: Vec<_> = unplayed.map(|scene| format!("{scene} was never played; give it more --ticks")).collect();
    match peaks(&readings).filter(|_| ticks >= 2 * soak.history_ticks()) {
        Some([early, late]) => {
            let [from, to] = [early, late].map(megabytes);
            println!("With history full, memory peaked at {from} MB in the first half, and {to} MB in the second.");
            faults.extend((late > early + SLACK).then(|| format!("memory grew from {from} MB to {to} MB")));
        }
        None => println!("Memory is not judged: the run is too short, or this system does not tell."),
    }
    Ok(faults)
}

fn start(scene: &str, seed: u64, saves: &Path) -> Result<Soak, Error> {
    let mut options = Options::default();
    (options.scene, options.settings_dir, options.progress_dir) =
        (Some(scene.into()), Some(saves.into()), Some(saves.into()));
    Soak::start(&sample::built_in(), seed, &options)
}

/// The highest of each half. Scenes differ in size, so single readings go up and down.
fn peaks(readings: &[u64]) -> Option<[u64; 2]> {
    let (early, late) = readings.split_at(readings.len() / 2);
    Some([*early.iter().max()?, *late.iter().max()?])
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1}", bytes as f64 / 1_048_576.0)
}

#[test]
fn a_short_soak_from_each_scene_plays_it_and_saves() {
    for (seed, scene) in (1..).zip(SCENES) {
        let (saves, mut tally) = (tempfile::tempdir().unwrap(), Tally::default());
        let mut soak = start(scene, seed, saves.path()).unwrap();
        tally.play_until(&mut soak, 500).unwrap();
        assert!(tally.unpaused(scene) > 0, "{scene}");
        drop(soak);
        assert!(saves.path().join("progress.json").is_file(), "{scene}");
    }
}

#[test]
fn the_focus_is_lost_and_a_pad_unplugged() {
    let (saves, mut tally) = (tempfile::tempdir().unwrap(), Tally::default());
    let mut soak = start("camp", 2, saves.path()).unwrap();
    while soak.focus_changes < 2 || soak.unplugs == 0 {
        let end = soak.ticks() + 100;
        assert!(end <= 30_000, "{} focus changes and {} unplugs", soak.focus_changes, soak.unplugs);
        tally.play_until(&mut soak, end).unwrap();
    }
}

#[test]
fn a_seed_plays_the_same_ticks_again() {
    let [first, second] = [(); 2].map(|()| {
        let saves = tempfile::tempdir().unwrap();
        let mut soak = start("title", 9, saves.path()).unwrap();
        Tally::default().play_until(&mut soak, 400).unwrap();
        soak.state().unwrap()
    });
    assert_eq!(first, second);
}
