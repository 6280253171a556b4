//! `tweak!` and the rest of what a game tells the debugger, heard from really built games.
#![allow(unsafe_code)]

use crate::fixture::{SOURCE, with_line, write_crate};
use crate::program::{Desk, expect_status, games_target};
use rushlight_api::debug::{Report, Settings, Shape, Tweak, Value};
use rushlight_api::pack::Pack;
use rushlight_api::seam::{self, Bytes, Entry, Exports, Reply, Setup, Topic};
use rushlight_api::{Input, Key, Vec2};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;

/// What a new game reports of one tick with S held, and one frame.
fn hear(exports: &Exports, pack: &[u8], scene: &str, settings: &Settings) -> Report {
    extern "C" fn clock() -> u64 {
        0
    }
    let mut report = Report::default();
    let mut receive = |topic, bytes: &[u8]| {
        assert_ne!(topic, Topic::FAULT, "{}", String::from_utf8_lossy(bytes));
        report.receive(topic, bytes);
    };
    let (reply, mut input) = (&Reply::new(&mut receive), Input::new(60, 0));
    input.set(Key::S, true);
    let setup = Setup { scene: Bytes::new(scene.as_bytes()), ..Setup::new(Bytes::new(pack)) };
    // SAFETY: a game that sent no fault is live, and it is destroyed while its pack is still borrowed.
    unsafe {
        let game = (exports.create)(&setup, reply);
        (exports.debug)(game, Bytes::new(&settings.to_bytes()), clock, reply);
        (exports.update)(game, &input, reply);
        (exports.draw)(game, 640, 360, reply);
        (exports.destroy)(game, reply);
    }
    report
}

/// Builds the desk's game, and loads a copy called `name` for good.
fn build(desk: &Desk, name: &str) -> &'static Exports {
    desk.run("play game --headless --ticks 1", 0);
    let copy = desk.path(&format!("{name}{DLL_SUFFIX}"));
    fs::copy(games_target().join(format!("reload/{DLL_PREFIX}tweaked{DLL_SUFFIX}")), &copy).unwrap();
    // SAFETY: it is our own game, whose entry has this type, and it is never unloaded.
    unsafe { Box::leak(Box::new(libloading::Library::new(&copy).unwrap())).get::<Entry>(seam::ENTRY).unwrap()() }
}

#[test]
fn an_override_outlasts_new_lines_and_ends_when_its_literal_is_edited() {
    let desk = Desk::new();
    let source =
        |literal| with_line(&format!(r#"console!("{{:?}}", (tweak!({literal}), tweak!(1), rules::speed()));"#));
    write_crate(&desk, "tweaked", SOURCE);
    let manifest = fs::read_to_string(desk.path("game/Cargo.toml")).unwrap();
    let api = manifest.lines().find(|line| line.starts_with("rushlight-api")).unwrap();
    desk.write(
        "game/rules/Cargo.toml",
        format!("[package]\nname = \"rules\"\nedition = \"2024\"\n[dependencies]\n{api}"),
    );
    desk.write("game/rules/src/lib.rs", "pub fn speed() -> f32 { rushlight_api::tweak!(-1.5) }");
    desk.write("game/Cargo.toml", format!("{manifest}rules = {{ path = \"rules\" }}\n"));
    desk.write("game/src/lib.rs", source(1));

    let before = build(&desk, "before");
    let tweaks = hear(before, &[], "", &Settings { tweaks: true, ..Settings::default() }).tweaks.unwrap();
    let functions: Vec<_> = tweaks.iter().map(|Tweak { function, .. }| function).collect();
    assert_eq!(functions, ["rules::speed", "tweaked::update", "tweaked::update"]);
    let overrides = tweaks.iter().map(|tweak| tweak.id).zip([7, 8, 9].map(Value::Int)).collect();
    let settings = Settings { overrides, ..Settings::default() };
    assert_eq!(hear(before, &[], "", &settings).lines[0].text, "(8, 9, 7.0)");

    desk.write("game/src/lib.rs", format!("\n\n{}", source(22)));
    assert_eq!(hear(build(&desk, "after"), &[], "", &settings).lines[0].text, "(22, 9, 7.0)");
}

#[test]
fn the_kit_shows_the_heros_circle_as_it_lies_on_the_isometric_ground() {
    let desk = Desk::new();
    let mut bake = desk.command("bake --out sample.pack");
    expect_status(bake.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/data")).output().unwrap(), 0);
    let pack = Pack::from_bytes(&fs::read(desk.path("sample.pack")).unwrap()).unwrap();

    let settings = Settings { collisions: true, profile: true, ..Settings::default() };
    let report = hear(rushlight_sample::rushlight_game(), pack.bytes(), "camp", &settings);
    assert!(report.shapes.len() > 20 && report.shapes.iter().all(|shape| shape.is_collision));
    // The hero is the first to move. Those feet are a pixel ahead of the camera, and a cell is 64 by 32 pixels.
    let Shape { points, .. } = report.shapes.iter().find(|shape| shape.color == 0x8c_f06a).unwrap();
    let radii = Vec2::new(64.0, 32.0) * 0.22 / 2f32.sqrt();
    let center = points.iter().fold(Vec2::ZERO, |sum, &point| sum + point) / points.len() as f32;
    assert!((center - Vec2::new(320.0, 185.0)).length() < 1.0, "{center:?}");
    for way in points.iter().map(|&point| point - center) {
        assert!((Vec2::new(way.x / radii.x, way.y / radii.y).length() - 1.0).abs() < 0.01, "{way:?}");
    }
    for name in ["scenery", "move and slide", "tile layer", "finish frame"] {
        assert!(report.scopes.iter().any(|scope| scope.name == name), "{name}");
    }
}
