//! `rushlight capture`.

use crate::fixture::{BLOCK_COLOR, ready_made};
use crate::program::{Desk, read_png};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Captures `script` on the probe game, and returns the desk and what was printed.
#[track_caller]
fn probe(script: Value, status: i32) -> (Desk, String) {
    let desk = ready_made();
    desk.write("script.json", script.to_string());
    let said = desk.run("capture script.json --out out --game game", status);
    (desk, said)
}

#[test]
fn the_sample_gives_the_same_frames_on_every_run_and_path() {
    let desk = Desk::new();
    let input = json!([{ "from": 5, "to": 40, "keys": ["D"] }, { "from": 30, "to": 55, "keys": ["W"] }]);
    desk.write("walk.json", json!({ "scene": "camp", "ticks": 60, "input": input, "shots": [59] }).to_string());
    let runs = ["", "", "--simd scalar", "--threads 3"].map(|flags| {
        desk.run(&format!("capture walk.json --out out {flags}"), 0);
        (desk.json("out/report.json"), desk.json("out/state.json"), read_png(&desk.path("out/tick-000059.png")))
    });
    assert!(runs.iter().all(|run| *run == runs[0]));

    let (report, _, (width, height, _)) = &runs[0];
    let frames: Vec<&str> = report["frames"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    assert_eq!((frames.len(), *width, *height, &report["problems"]), (60, 640, 360, &json!([])));
    assert!(BTreeSet::from_iter(frames).len() > 20, "the hashes should follow the picture");
}

#[test]
fn every_kind_of_input_reaches_the_game() {
    let input = json!([
        { "from": 2, "to": 4, "keys": ["Space"] },
        { "from": 6, "pointer": [10, 20.5], "buttons": ["left"] },
        { "from": 7, "to": 8, "wheel": 1 },
        { "from": 9, "wheel": [3, 0] },
        { "from": 10, "to": 19, "keys": ["space"] },
        { "from": 12, "to": 13, "focus": false },
    ]);
    let expect = json!([
        { "from": 12, "to": 13, "path": "focused", "equals": false },
        { "from": 14, "to": 19, "path": "focused", "equals": true },
        { "path": "seconds", "min": 0.799, "max": 0.801 },
    ]);
    let (desk, _) =
        probe(json!({ "scene": "Second", "ticks": 20, "tick_rate": 25, "input": input, "expect": expect }), 0);
    let state = desk.json("out/state.json");
    assert_eq!(state["scene"], "second");
    assert_eq!(state["pressed"], json!([2, 10]));
    assert_eq!(state["held"], json!([2, 3, 4, 10, 11]));
    assert_eq!(state["released"], json!([5, 12]));
    assert_eq!(state["clicks"], json!([{ "x": 10.0, "y": 20.5 }]));
    assert_eq!(state["wheel"], json!({ "x": 3.0, "y": 2.0 }));
}

#[test]
fn the_seed_decides_the_random_numbers() {
    let dice =
        [1, 1, 2].map(|seed| probe(json!({ "ticks": 1, "seed": seed }), 0).0.json("out/state.json")["dice"].take());
    assert!(dice[0] == dice[1] && dice[0] != dice[2], "{dice:?}");
}

#[test]
fn a_shot_holds_the_frames_pixels() {
    let (desk, _) = probe(json!({ "ticks": 1, "shots": [0] }), 0);
    let (width, height, pixels) = read_png(&desk.path("out/tick-000000.png"));
    assert_eq!((width, height), (64, 36));
    assert_eq!(pixels.chunks(3).filter(|&pixel| pixel == BLOCK_COLOR).count(), 16);
}

#[test]
fn failed_checks_name_their_first_tick_and_exit_1() {
    let expect = json!([{ "from": 0, "to": 9, "path": "count", "max": 3 }, { "path": "cuont", "equals": 10 }]);
    let (desk, said) = probe(json!({ "ticks": 10, "expect": expect }), 1);
    let report = desk.json("out/report.json");
    assert_eq!((&report["passed"], report["failures"].as_array().unwrap().len()), (&json!(false), 2));
    assert_eq!(
        report["failures"][0],
        json!({ "tick": 3, "path": "count", "message": "count is 4, expected at most 3" })
    );
    assert!(said.contains(r#"tick 9: cuont leads nowhere: there is no field "cuont""#), "{said}");
}

#[test]
fn a_panic_or_an_early_quit_fails_the_capture() {
    for (key, cause) in [("P", "P is for panic"), ("Q", "the game quit")] {
        let (desk, said) = probe(json!({ "ticks": 9, "input": [{ "from": 4, "keys": [key] }], "shots": [8] }), 1);
        assert!(said.contains(cause), "{said}");
        assert_eq!(desk.json("out/report.json")["failures"][0]["tick"], 4);
    }
}

#[test]
fn an_unknown_sprite_is_reported_once_with_the_nearest_name() {
    let (desk, said) = probe(json!({ "ticks": 9, "input": [{ "keys": ["M"] }] }), 0);
    assert!(said.lines().count() == 1 && said.contains("blokc") && said.contains("block"), "{said}");
    assert_eq!(desk.json("out/report.json")["problems"].as_array().unwrap().len(), 1);
}
