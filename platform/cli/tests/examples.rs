//! The example games, each built as `dev` builds it and played by its capture scripts.

use crate::fixture::write_crate_with_kit;
use crate::program::Desk;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Plays one of an example's scripts, which must pass with nothing to report, and returns the last state.
///
/// The example gets the fixture's manifest. With its own, Cargo would compile the engine again.
fn play(example: &str, script: &str) -> Value {
    let desk = Desk::new();
    write_crate_with_kit(&desk, &format!("{example}_{script}"), "");
    let manifest = fs::read(desk.path("game/Cargo.toml")).unwrap();
    fs::remove_dir_all(desk.path("game/data")).unwrap();
    desk.copy(&Path::new(ROOT).join("game/examples").join(example), "game");
    desk.write("game/Cargo.toml", manifest);

    let said = desk.run(&format!("capture game/captures/{script}.json --game game --out out"), 0);
    assert!(!said.contains("warning"), "{said}");
    assert_eq!(desk.json("out/report.json")["problems"], json!([]));
    desk.json("out/state.json")
}

#[test]
fn the_fox_is_lost_in_the_water_and_then_reaches_the_campfire() {
    assert_eq!(play("platformer", "play")["phase"], "Won");
}

#[test]
fn the_fox_jumps_late_early_and_low() {
    assert_eq!(play("platformer", "jumps")["phase"], "Playing");
}

#[test]
fn the_shooter_is_won_among_20_000_bullets() {
    let state = play("shooter", "play");
    let petals = state["petals"].as_array().unwrap();
    let alive: u32 = petals.iter().map(|petal| petal["alive"].as_u64().unwrap().count_ones()).sum();
    assert!(alive >= 20_000, "{alive}");
}

#[test]
fn the_tunnel_is_flown_to_its_end_after_a_crash() {
    assert_eq!(play("tunnel", "play")["gates_passed"], 10);
}
