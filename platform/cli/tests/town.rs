//! What the town needs a host for: the choice of character, and the progress file.

use crate::program::Desk;
use serde_json::{Value, json};
use std::fs;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn character(desk: &Desk) -> Value {
    desk.json("out/state.json")["town"]["character"].take()
}

#[test]
fn the_flag_overrides_a_scripts_character_and_an_unknown_one_is_refused() {
    let desk = Desk::new();
    desk.write("walk.json", r#"{"scene": "town", "character": "courier", "ticks": 1}"#);
    desk.run("capture walk.json --out out --record walk.rush", 0);
    assert_eq!(character(&desk)["name"], "courier");
    desk.run("replay walk.rush --script again.json", 0);
    assert_eq!(desk.json("again.json")["character"], "courier");
    desk.run("capture walk.json --out out --character Knight", 0);
    assert_eq!(character(&desk)["name"], "knight");
    for command in ["capture walk.json --out out", "play --headless --ticks 1"] {
        let said = desk.run(&format!("{command} --character dragon"), 2);
        assert!(said.contains("no character \"dragon\"; choose from: knight, courier"), "{said}");
    }
}

#[test]
fn a_figure_without_its_clips_fails_a_capture_and_the_game_goes_on() {
    let desk = Desk::new();
    desk.write("still/figures/knight.glb", fs::read(format!("{ROOT}/data/figures/lantern.glb")).unwrap());
    desk.write("walk.json", r#"{"scene": "town", "ticks": 4, "input": [{"keys": ["W"], "from": 2, "to": 3}]}"#);
    let said = desk.run("capture walk.json --out out --mod still", 1);
    assert!(said.contains("figures/knight") && said.contains("Idle, Walk, Run, Jump"), "{said}");
    assert_eq!(desk.json("out/report.json")["failures"].as_array().unwrap().len(), 1);
    assert!(desk.json("out/state.json")["town"]["body"]["speed"].as_f64().unwrap() > 3.0);
}

#[test]
fn a_broken_figure_is_named_with_its_fault_and_the_game_goes_on() {
    let desk = Desk::new();
    desk.write("cut/figures/knight.glb", &fs::read(format!("{ROOT}/data/figures/knight.glb")).unwrap()[..500]);
    desk.write("cut/figures/knight.toml", fs::read(format!("{ROOT}/data/figures/knight.toml")).unwrap());
    desk.write("stand.json", r#"{"scene": "town", "ticks": 2}"#);
    let said = desk.run("capture stand.json --out out --mod cut", 1);
    assert!(said.contains("knight.glb: the GLB is cut short"), "{said}");
    assert!(character(&desk)["trouble"].as_str().unwrap().contains("knight.glb is missing or broken"));
}

#[test]
fn the_errand_is_continued_and_restarted_through_the_progress_file() {
    let desk = Desk::new();
    let tap = |keys: &[&str]| {
        let input: Vec<_> = (1..).zip(keys).map(|(at, key)| json!({ "from": 2 * at, "keys": [key] })).collect();
        desk.write("taps.json", json!({ "ticks": 2 * keys.len() + 3, "input": input }).to_string());
        desk.run("capture taps.json --out out --progress-dir files", 0);
        desk.json("out/state.json")
    };
    let errand = json!({ "examined": ["stair", "yard"], "deliveries": 0 });
    desk.write("files/progress.json", json!({ "version": 1, "scene": "town", "errand": errand }).to_string());
    let state = tap(&["Enter"]);
    assert_eq!((&state["scene"], &state["progress"]["value"]["errand"]), (&json!("town"), &errand));
    tap(&["Down", "Enter", "Right", "Enter"]);
    assert_eq!(desk.json("files/progress.json")["errand"], json!({ "examined": [], "deliveries": 0 }));

    desk.write("files/progress.json", r#"{"version": 1, "errand": {"examined": ["moon"]}}"#);
    let said = tap(&["Enter"])["hud"]["news"]["text"].to_string();
    assert!(said.contains("progress.json") && said.contains("moon"), "{said}");
}
