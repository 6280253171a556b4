//! Real windows and real key events, on the X server in `DISPLAY`, by way of `xdotool`.
#![cfg(target_os = "linux")]

use crate::fixture::{SOURCE, ready_made, write_crate};
use crate::program::{Desk, Running};
use serde_json::{Value, json};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// There is one keyboard, so the tests take turns.
pub fn take_keyboard() -> MutexGuard<'static, ()> {
    static KEYBOARD: Mutex<()> = Mutex::new(());
    KEYBOARD.lock().unwrap_or_else(PoisonError::into_inner)
}

#[track_caller]
pub fn xdotool(commands: &str) -> String {
    let output = Command::new("xdotool").args(commands.split(' ')).output().expect("these tests need xdotool");
    assert!(output.status.success(), "xdotool {commands}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// Starts a game and gives its window the keyboard. Returns the window's id too.
pub fn open(desk: &Desk, arguments: &str) -> (Running, String) {
    let mut game = desk.spawn(arguments);
    let title = game.wait_for("started")["title"].take();
    game.wait_for("first_frame");
    let pattern = title.as_str().unwrap().replace(|character: char| !character.is_ascii_alphanumeric(), ".");
    let window = xdotool(&format!("search --sync --onlyvisible --name ^{pattern}$"));
    xdotool(&format!("windowfocus --sync {window} sleep 0.2"));
    (game, window)
}

/// Sends `commands`, in which `WINDOW` is the window's id, to the probe game, and returns its last state.
pub fn probe(commands: &str) -> Value {
    let desk = ready_made();
    let _keyboard = take_keyboard();
    let (mut game, window) = open(&desk, "game");
    xdotool(&commands.replace("WINDOW", &window));
    quit(&mut game)["state"].take()
}

/// Ends the probe game, and returns the `stopped` event.
pub fn quit(game: &mut Running) -> Value {
    // The key code of Q's place, whatever the layout.
    xdotool("sleep 0.2 key 24");
    game.finish()
}

pub fn count(ticks: &Value) -> usize {
    ticks.as_array().unwrap().len()
}

#[test]
#[ignore = "needs a display"]
fn holding_d_walks_the_hero() {
    let _keyboard = take_keyboard();
    let hero_x = |commands| {
        let desk = Desk::new();
        let (mut game, _) = open(&desk, "--scene camp");
        xdotool(commands);
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", game.child.id())]).status().unwrap().success());
        game.finish()["state"]["camp"]["hero"]["x"].as_f64().unwrap()
    };
    let (still, walked) = (hero_x("sleep 0.1"), hero_x("keydown d sleep 0.7 keyup d sleep 0.1"));
    assert!(walked > still + 0.2, "from {still} to {walked}");
}

#[test]
#[ignore = "needs a display"]
fn each_tap_shorter_than_a_frame_counts_once() {
    let state = probe(&["key --delay 0 space"; 10].join(" sleep 0.05 "));
    assert_eq!((count(&state["pressed"]), count(&state["released"])), (10, 10), "{state}");
}

#[test]
#[ignore = "needs a display"]
fn auto_repeat_does_not_count() {
    // X11 starts repeating after 660 ms.
    let state = probe("keydown space sleep 1.5 keyup space");
    assert_eq!((count(&state["pressed"]), count(&state["released"])), (1, 1), "{state}");
    assert!(count(&state["held"]) > 45, "{state}");
}

#[test]
#[ignore = "needs a display"]
fn losing_focus_releases_held_keys() {
    let (desk, other_desk) = (ready_made(), Desk::new());
    let _keyboard = take_keyboard();
    let (_other_game, other) = open(&other_desk, "");
    let (mut game, window) = open(&desk, "game");
    // The key comes up in the other window, so the game never hears of it.
    xdotool(&format!("keydown space sleep 0.2 windowfocus --sync {other} sleep 0.2 keyup space"));
    xdotool(&format!("windowfocus --sync {window} sleep 0.2 key q"));
    let state = &game.finish()["state"];
    assert_eq!((count(&state["pressed"]), count(&state["released"])), (1, 1), "{state}");
}

#[test]
#[ignore = "needs a display"]
fn the_pointer_is_mapped_through_the_bars_of_a_resized_window() {
    // The 64x36 screen fits 700x500 ten times, which leaves bars of 30 and 70.
    let state = probe(
        "windowsize --sync WINDOW 700 500 sleep 0.3 mousemove --window WINDOW 130 270 sleep 0.2 \
         mousedown 1 sleep 0.2 mouseup 1 click 4",
    );
    assert_eq!(state["clicks"], json!([{ "x": 10.0, "y": 20.0 }]));
    assert_eq!(state["wheel"]["y"], 1.0);
}

#[test]
#[ignore = "needs a display"]
fn f5_restarts_a_game_whether_it_runs_or_has_panicked() {
    let desk = Desk::new();
    write_crate(&desk, "restarted", SOURCE);
    let _keyboard = take_keyboard();
    let (mut game, _) = open(&desk, "dev game");
    xdotool("key F5");
    game.wait_for("restarted");
    xdotool("key space sleep 0.2 key p");
    game.wait_for("panicked");
    xdotool("key F5");
    game.wait_for("restarted");
    xdotool("sleep 0.2 key q");
    let state = game.finish()["state"].take();
    assert!(count(&state["pressed"]) == 0 && state["count"].as_u64() > Some(0), "{state}");
}
