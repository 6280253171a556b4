//! A conversation in the sample, through everything that can interrupt one.

use crate::fixture::write_crate_with_kit;
use crate::program::{Desk, Running};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const THIRD_LINE: &str = "The wind does not steal the candlesticks.";

/// Plays to the seer's third line, and leaves `files/progress.json` there.
fn talk(desk: &Desk, flags: &str) -> Value {
    let input = json!([
        { "from": 2, "pointer": [420, 210], "buttons": ["left"] },
        { "from": 120, "keys": ["Enter"] },
        { "from": 130, "keys": ["Enter"] },
    ]);
    desk.write("talk.json", json!({ "scene": "camp", "ticks": 140, "input": input }).to_string());
    desk.run(&format!("capture talk.json --out out --progress-dir files {flags}"), 0);
    desk.json("out/state.json")
}

fn edit(desk: &Desk, name: &str, old: &str, new: &str) {
    let text = fs::read_to_string(desk.path(name)).unwrap();
    assert!(text.contains(old), "{name}: {old}");
    desk.write(name, text.replace(old, new));
}

/// The game saves each line as it appears, which lets a test watch a game that has no window.
#[track_caller]
fn wait_until_saved(desk: &Desk, dev: &Running, field: &str, words: &str) {
    let (began, saved) = (Instant::now(), || desk.json("files/progress.json")["events"][field].to_string());
    while !saved().contains(words) {
        assert!(began.elapsed().as_secs() < 60, "{} has no {words:?}\n{}", saved(), dev.stderr());
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn continue_lands_on_the_line_and_in_the_place_where_the_player_quit() {
    let desk = Desk::new();
    let before = talk(&desk, "");
    assert_eq!(before["events"]["line"], THIRD_LINE);

    desk.write("on.json", r#"{"ticks": 30, "input": [{"from": 2, "keys": ["Enter"]}]}"#);
    desk.run("capture on.json --out out --progress-dir files", 0);
    let after = desk.json("out/state.json");
    assert_eq!([&after["events"]["line"], &after["menu"]["screen"]], [THIRD_LINE, "talk"]);
    assert!(["x", "y"].iter().all(|axis| after["camp"]["hero"][axis] == before["camp"]["hero"][axis]));
}

#[test]
fn the_seer_knows_of_a_victory() {
    let desk = Desk::new();
    desk.write("victory.json", fs::read(Path::new(ROOT).join("game/sample/captures/victory.json")).unwrap());
    desk.run("capture victory.json --out out --progress-dir files", 0);
    // Continue leads to the waypoint, and the seer is to its left.
    let input = json!([{ "from": 2, "keys": ["Enter"] }, { "from": 6, "pointer": [248, 150], "buttons": ["left"] }]);
    desk.write("on.json", json!({ "ticks": 120, "input": input }).to_string());
    desk.run("capture on.json --out out --progress-dir files", 0);
    let line = desk.json("out/state.json")["events"]["line"].to_string();
    assert!(line.contains("The rushlight is burning again"), "{line}");
}

#[test]
fn a_recording_can_be_entered_in_mid_conversation() {
    let desk = Desk::new();
    talk(&desk, "--record talk.rush");
    assert!(desk.run("replay talk.rush --check --from 125", 0).contains("replay to the same state and pixels"));
}

#[test]
fn under_dev_the_line_outlasts_a_rebuild_and_follows_edits_to_its_script() {
    let desk = Desk::new();
    talk(&desk, "");
    write_crate_with_kit(&desk, "talker", "");
    desk.copy(&Path::new(ROOT).join("game/sample/src"), "game/src");
    desk.copy(&Path::new(ROOT).join("data"), "game/data");
    let mut dev = desk.spawn("dev game --headless --scene camp --progress-dir files");
    dev.wait_for("started");

    edit(&desk, "game/src/lib.rs", "    is_away: bool,", "    is_away: bool,\n    added: u32,");
    dev.wait_for("reloaded");
    let script = "game/data/scripts/seer.lua";
    edit(&desk, script, "the candlesticks", "the spoons");
    wait_until_saved(&desk, &dev, "line", "The wind does not steal the spoons.");

    let line = fs::read_to_string(desk.path(script)).unwrap().lines().position(|line| line.contains("spoons")).unwrap();
    edit(&desk, script, "seer.say(\"The wind does", "seer.sigh(\"The wind does");
    wait_until_saved(&desk, &dev, "error", &format!("scripts/seer.lua:{}:", line + 1));
    assert!(dev.child.try_wait().unwrap().is_none());
}
