//! The debugger's shell, in a real window with real input.
#![cfg(target_os = "linux")]

use crate::fixture::{BLOCK_COLOR, ready_made};
use crate::program::read_png;
use crate::window::{count, open, probe, quit, take_keyboard, xdotool};
use serde_json::json;

/// Sends each of `keys` with time for a few frames between them.
fn taps(keys: &str) -> String {
    keys.split(' ').map(|key| format!("key {key} sleep 0.15")).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs a display"]
fn the_game_is_played_through_the_debugger_and_hears_none_of_its_input() {
    // In the 1280x720 window the 64x36 picture shrinks to 832x468 at (24, 14). The second click is on the panel.
    let state = probe(&format!(
        "{} mousemove --window WINDOW 154 274 sleep 0.2 click 1 sleep 0.2 \
         mousemove --window WINDOW 1000 300 sleep 0.2 click 1 click 4 {}",
        taps("F1 a F6 F7 bracketleft backslash"),
        taps("F2 x F4 space b F1")
    ));
    assert_eq!((&state["keys"], &state["typed"]), (&json!(["A", "B", "Q"]), &json!("abq")));
    assert_eq!((&state["clicks"], &state["wheel"]["y"]), (&json!([{ "x": 10.0, "y": 20.0 }]), &json!(0.0)));
}

#[test]
#[ignore = "needs a display"]
fn playing_on_from_the_past_starts_a_new_future() {
    // The first button of the timeline goes to the start.
    let state =
        probe(&format!("{} mousemove --window WINDOW 32 648 click 1 sleep 0.3 {}", taps("space F1"), taps("F2 a")));
    assert_eq!((count(&state["pressed"]), &state["keys"]), (0, &json!(["A", "Q"])));
}

#[test]
#[ignore = "needs a display"]
fn a_loop_takes_no_input_until_it_is_left() {
    let state = probe(&taps("F1 bracketleft space bracketright a a a backslash F2 b F1"));
    assert_eq!(state["typed"].as_str().unwrap().trim_start(), "bq");
}

#[test]
#[ignore = "needs a display"]
fn a_screenshot_holds_only_the_game() {
    let desk = ready_made();
    let _keyboard = take_keyboard();
    let (mut game, _) = open(&desk, "game");
    // The third tab has the views, and the second of those replaces the picture.
    xdotool(&taps("F12 F1 grave grave Next F12 F1"));
    quit(&mut game);
    let [plain, debugged] = [1, 2].map(|number| read_png(&desk.path(&format!("screenshot-00{number}.png"))));
    assert!(plain == debugged && plain.2.as_chunks().0.contains(&BLOCK_COLOR));
}
