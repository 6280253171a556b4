//! The sample's menus, settings and progress, played by capture scripts.

use crate::program::Desk;
use serde_json::{Value, json};
use std::fs;

const CAPTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/game/sample/captures");
const FOLDERS: &str = "--settings-dir files --progress-dir files";

/// Plays one of the sample's own scripts, which must pass.
#[track_caller]
fn play(desk: &Desk, name: &str, flags: &str) {
    desk.write(name, fs::read(format!("{CAPTURES}/{name}")).unwrap());
    desk.run(&format!("capture {name} --out out {flags}"), 0);
    let report = desk.json("out/report.json");
    assert_eq!((&report["passed"], &report["problems"]), (&json!(true), &json!([])), "{name}");
}

/// Starts on the title with the desk's files, taps `keys` in turn, and returns the last state.
#[track_caller]
fn tap(desk: &Desk, keys: &[&str]) -> Value {
    let input: Vec<_> = (1..).zip(keys).map(|(at, key)| json!({ "from": 2 * at, "keys": [key] })).collect();
    desk.write("taps.json", json!({ "ticks": 2 * keys.len() + 3, "input": input }).to_string());
    desk.run(&format!("capture taps.json --out out {FOLDERS}"), 0);
    desk.json("out/state.json")
}

#[test]
fn every_capture_of_the_sample_passes() {
    let names = fs::read_dir(CAPTURES).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|name| name.ends_with(".json")).collect();
    assert!(names.len() > 12, "{names:?}");
    names.iter().for_each(|name| play(&Desk::new(), name, ""));
}

#[test]
fn a_second_process_finds_the_settings_and_progress_of_the_first() {
    let desk = Desk::new();
    play(&desk, "waypoint-pad.json", FOLDERS);
    let hero = desk.json("out/state.json")["camp"]["hero"].take();
    let settings = tap(&desk, &["Up", "Up", "Up", "Up", "Enter", "Right", "Down", "Right"])["settings"]["value"].take();
    assert_eq!([&settings["text_size"], &settings["camera_speed"]], [125, 65]);

    let title = tap(&desk, &[]);
    assert_eq!((&title["menu"]["focus"], &title["settings"]["value"]), (&json!("continue"), &settings));
    let camp = tap(&desk, &["Enter"])["camp"].take();
    assert_eq!(camp["waypoint_woken"], true);
    assert!(
        ["x", "y"].iter().all(|axis| (camp["hero"][axis].as_f64().unwrap() - hero[axis].as_f64().unwrap()).abs() < 0.7)
    );
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a display"]
fn a_real_mouse_and_keyboard_change_a_setting_and_quit() {
    use crate::window::{open, take_keyboard, xdotool};

    let desk = Desk::new();
    let _keyboard = take_keyboard();
    let (mut game, window) = open(&desk, FOLDERS);
    // The window is twice the size of the screen in `pointer.json`. These are Settings, and the text size's arrow.
    for place in ["640 458", "952 116"] {
        xdotool(&format!("mousemove --window {window} {place} sleep 0.2 click 1 sleep 0.2"));
    }
    xdotool("key --delay 200 Escape Down Down Down Return");
    game.finish();
    assert_eq!(desk.json("files/settings.json")["text_size"], 125);
}

#[test]
fn restarting_erases_progress_only_when_that_is_chosen() {
    let desk = Desk::new();
    desk.write("files/progress.json", r#"{"version": 1, "scene": "camp", "waypoint_woken": true}"#);
    for keys in [&["Down", "Enter", "Enter"][..], &["Down", "Enter", "Right", "Escape"]] {
        assert_eq!(tap(&desk, keys)["menu"]["screen"], "title");
        assert_eq!(desk.json("files/progress.json")["waypoint_woken"], true);
    }
    assert_eq!(tap(&desk, &["Down", "Enter", "Right", "Enter"])["camp"]["waypoint_woken"], false);
    assert_eq!(desk.json("files/progress.json")["waypoint_woken"], false);
}

#[test]
fn impossible_settings_are_left_alone_and_the_game_says_so_and_goes_on() {
    let too_long = format!("{{\"version\": 1{}}}", " ".repeat(4096));
    for (text, cause) in [
        (r#"{"version": 1, "text_size": 110}"#, "`text_size` is 110"),
        (r#"{"version": 1, "music_volume": 4000000000}"#, "`music_volume` is 4000000000"),
        (r#"{"version": 1, "bindings": {"fly": ["F"]}}"#, "fly"),
        (&too_long, "size limit"),
    ] {
        let desk = Desk::new();
        desk.write("files/settings.json", text);
        let state = tap(&desk, &["Up", "Up", "Up", "Up", "Enter", "Right", "Escape", "Up", "Up", "Up", "Enter"]);
        let said = state["hud"]["news"]["text"].as_str().unwrap();
        assert!(said.contains("settings.json") && said.contains(cause), "{said}");
        assert_eq!(state["settings"]["value"]["text_size"], 125);
        assert_eq!(fs::read_to_string(desk.path("files/settings.json")).unwrap(), text);
    }
}
