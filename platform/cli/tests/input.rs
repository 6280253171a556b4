//! Text, layouts, the mouse, the host's keys and the frame rate, in real windows.
#![cfg(target_os = "linux")]

use crate::fixture::{BLOCK_COLOR, ready_made};
use crate::program::{Desk, expect_status, read_png};
use crate::window::{count, open, probe, quit, take_keyboard, xdotool};
use serde_json::{Value, json};
use std::process::{Child, Command, Stdio};

/// A keyboard layout, in use until it is dropped.
struct Layout;

impl Layout {
    fn set(name: &str) {
        expect_status(Command::new("setxkbmap").arg(name).output().expect("this test needs setxkbmap"), 0);
    }
}

impl Drop for Layout {
    fn drop(&mut self) {
        Self::set("us");
    }
}

/// Openbox, running until it is dropped.
struct WindowManager(Child);

impl WindowManager {
    fn start() -> Self {
        let child = Command::new("openbox").stdout(Stdio::null()).spawn().expect("this test needs openbox");
        let manager = Self(child);
        eventually("openbox to start", || {
            Command::new("xdotool").arg("get_desktop").output().unwrap().status.success()
        });
        xdotool("sleep 0.5");
        manager
    }
}

impl Drop for WindowManager {
    fn drop(&mut self) {
        // Asked politely, it takes its properties off the root window.
        let _ = Command::new("openbox").arg("--exit").status();
        let _ = self.0.wait();
    }
}

#[track_caller]
fn eventually(what: &str, is_so: impl Fn() -> bool) {
    assert!((0..100).any(|_| is_so() || !xdotool("sleep 0.05").is_empty()), "waited in vain for {what}");
}

#[track_caller]
fn wait_for_size(window: &str, size: &str) {
    eventually(size, || xdotool(&format!("getwindowgeometry {window}")).ends_with(size));
}

/// Whether the pointer can reach the screen's corner, which is outside the game's window.
fn pointer_is_free() -> bool {
    xdotool("mousemove 1 1 getmouselocation").starts_with("x:1 y:1 ")
}

#[test]
fn a_script_can_type_and_move_the_mouse() {
    let desk = ready_made();
    let input = json!([{ "from": 1, "to": 4, "motion": [2.5, -1], "text": "né語!\u{8}" }]);
    desk.write("script.json", json!({ "ticks": 9, "input": input }).to_string());
    desk.run("capture script.json --game game --out out", 0);
    let state = desk.json("out/state.json");
    assert_eq!((&state["typed"], &state["motion"]), (&json!("né語"), &json!({ "x": 10.0, "y": -4.0 })));
}

#[test]
#[ignore = "needs a display"]
fn each_click_shorter_than_a_frame_counts_where_it_was_made() {
    // The 64x36 screen is enlarged 20 times.
    let click = |x| format!("mousemove --window WINDOW {} 100 mousedown 1 mouseup 1", x * 20);
    let state = probe(&format!("{} sleep 0.3", (1..=10).map(click).collect::<Vec<_>>().join(" ")));
    assert_eq!(state["clicks"], (1..=10).map(|x| json!({ "x": f64::from(x), "y": 5.0 })).collect::<Value>());
}

#[test]
#[ignore = "needs a display"]
fn text_repeats_and_takes_backspace_but_not_shortcuts() {
    let state = probe("key H i x BackSpace ctrl+c alt+c keydown o sleep 1.2 keyup o");
    let typed = state["typed"].as_str().unwrap();
    assert!(typed.starts_with("Hiooo") && typed.trim_end_matches(['o', 'q']) == "Hi", "{typed}");
    assert_eq!(state["keys"].as_array().unwrap().iter().filter(|key| *key == "O").count(), 1);
}

#[test]
#[ignore = "needs a display"]
fn keys_keep_their_places_and_text_follows_the_layout() {
    let desk = ready_made();
    let _keyboard = take_keyboard();
    // X may forget the layout when xdotool's keyboard first speaks, so that has to come before.
    xdotool("key shift");
    let _layout = Layout;
    Layout::set("fr");
    let (mut game, _) = open(&desk, "game");
    // The places of W, A, S, D, 2, ', [ and E. On AZERTY the third from last is ù, and the next a dead circumflex.
    xdotool("key --delay 100 25 38 39 40 11 48 34 26");
    Layout::set("ru");
    xdotool("sleep 0.2 key 25");
    let state = &quit(&mut game)["state"];
    assert_eq!(state["keys"], json!(["W", "A", "S", "D", "Digit2", "Apostrophe", "LeftBracket", "E", "W", "Q"]));
    assert_eq!(state["typed"], "zqsdéùêцй");
}

#[test]
#[ignore = "needs a display"]
fn a_locked_mouse_moves_further_than_the_screen_is_wide() {
    let desk = ready_made();
    let _keyboard = take_keyboard();
    xdotool("mousemove 900 500");
    let (mut game, _) = open(&desk, "game");
    xdotool(&format!("key l sleep 0.3 {}", ["mousemove_relative -- 100 -7 sleep 0.05"; 30].join(" ")));
    let place = xdotool("sleep 0.2 key l sleep 0.3 getmouselocation");
    assert!(place.starts_with("x:900 y:500 "), "the cursor came back at {place}");
    assert_eq!(quit(&mut game)["state"]["motion"], json!({ "x": 3000.0, "y": -210.0 }));
}

#[test]
#[ignore = "needs a display"]
fn the_lock_lets_go_while_another_window_has_the_focus() {
    let (desk, other_desk) = (ready_made(), Desk::new());
    let _keyboard = take_keyboard();
    let _manager = WindowManager::start();
    let (_other_game, other) = open(&other_desk, "");
    let (mut game, window) = open(&desk, "game");
    xdotool("key l");
    eventually("the lock", || !pointer_is_free());
    xdotool(&format!("windowactivate --sync {other}"));
    eventually("a free cursor", pointer_is_free);
    xdotool(&format!("windowactivate --sync {window}"));
    eventually("the lock to come back", || !pointer_is_free());
    xdotool("key l");
    eventually("the game to let go", pointer_is_free);
    quit(&mut game);
}

#[test]
#[ignore = "needs a display"]
fn the_player_and_the_game_can_ask_for_fullscreen() {
    for has_manager in [true, false] {
        let desk = ready_made();
        let _keyboard = take_keyboard();
        let _manager = has_manager.then(WindowManager::start);
        let (mut game, window) = open(&desk, "game");
        let full = xdotool("getdisplaygeometry").replace(' ', "x");
        for (keys, size) in
            [("alt+Return", &*full), ("alt+Return", "1280x720"), ("f", &full), ("alt+Return", "1280x720")]
        {
            xdotool(&format!("sleep 0.2 key {keys}"));
            wait_for_size(&window, size);
        }
        let keys = quit(&mut game)["state"]["keys"].to_string();
        assert!(keys.contains("LeftAlt") && !keys.contains("Enter"), "{keys}");
    }
}

#[test]
#[ignore = "needs a display and an OpenGL driver"]
fn closing_the_window_ends_a_game_that_holds_the_cursor() {
    let desk = ready_made();
    let _keyboard = take_keyboard();
    let _manager = WindowManager::start();
    for way in ["--present plain", "--present shared", "--backend gl"] {
        let (mut game, _) = open(&desk, &format!("game {way}"));
        xdotool("key l");
        eventually("the lock", || !pointer_is_free());
        xdotool("key alt+F4");
        assert_eq!(game.finish()["state"]["locked"], true, "{way}");
        assert!(pointer_is_free(), "{way}");
    }
}

#[test]
#[ignore = "needs a display"]
fn f12_saves_a_screenshot_beside_earlier_ones() {
    let desk = ready_made();
    desk.write("screenshot-001.png", "earlier");
    let _keyboard = take_keyboard();
    let (mut game, _) = open(&desk, "game");
    xdotool("key F12 F10");
    assert_eq!(quit(&mut game)["state"]["keys"], json!(["Q"]));
    let (width, height, pixels) = read_png(&desk.path("screenshot-002.png"));
    assert_eq!((width, height), (64, 36));
    assert_eq!(pixels.chunks(3).filter(|&pixel| pixel == BLOCK_COLOR).count(), 16);
    assert_eq!(std::fs::read(desk.path("screenshot-001.png")).unwrap(), b"earlier");
    assert!(game.stderr().contains("screenshot-002.png") && game.stderr().contains("fit"), "{}", game.stderr());
}

#[test]
#[ignore = "needs a display"]
fn a_still_game_draws_seldom_and_loses_no_input() {
    let desk = ready_made();
    let _keyboard = take_keyboard();
    let (mut game, _) = open(&desk, "game");
    xdotool("sleep 2 key space sleep 2");
    let stopped = quit(&mut game);
    assert!(stopped["frames"].as_u64().unwrap() * 2 < stopped["tick"].as_u64().unwrap(), "{stopped}");
    assert_eq!(count(&stopped["state"]["pressed"]), 1);
}

#[test]
#[ignore = "needs a display"]
fn a_moving_game_draws_seldom_in_the_background() {
    let (desk, other_desk) = (Desk::new(), ready_made());
    let _keyboard = take_keyboard();
    let (_other_game, other) = open(&other_desk, "game");
    // The title goes on moving without the focus, where the camp would pause.
    let (mut game, _) = open(&desk, "--ticks 300");
    xdotool(&format!("windowfocus --sync {other}"));
    let stopped = game.finish();
    assert!(stopped["frames"].as_u64() < Some(200) && stopped["tick"] == 300, "{}", stopped["frames"]);
}
