//! The sample's settings file, as players and their editors leave it.

use crate::program::Desk;
use serde_json::{Value, json};
use std::fs;

const SETTINGS: &str = "my files/settings.json";

/// Goes from the title to the settings and changes the text size. Returns the settings' state and the terminal's text.
#[track_caller]
fn change_text_size(desk: &Desk, flags: &[&str]) -> (Value, String) {
    let keys =
        (1..).zip(["Up", "Up", "Up", "Up", "Enter", "Right"]).map(|(at, key)| json!({ "from": 2 * at, "keys": [key] }));
    desk.write("taps.json", json!({ "ticks": 15, "input": keys.collect::<Vec<_>>() }).to_string());
    let output = desk.command("capture taps.json --out out").args(flags).output().unwrap();
    let said = crate::program::expect_status(output, 0);
    let settings = desk.json("out/state.json")["settings"].take();
    assert_eq!(settings["value"]["text_size"], 125);
    (settings, said)
}

#[test]
fn a_file_from_notepad_loads_and_is_kept_as_the_backup() {
    let text = "\u{feff}{\r\n\t\"version\": 1,\r\n\t\"camera_speed\": 65\r\n}";
    let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    for bytes in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let desk = Desk::new();
        desk.write(SETTINGS, &bytes);
        let (settings, said) = change_text_size(&desk, &["--settings-dir", "my files"]);
        assert_eq!((&settings["file"]["status"], said.as_str()), (&json!("saved"), ""));
        assert_eq!(["camera_speed", "text_size"].map(|name| desk.json(SETTINGS)[name].take()), [65, 125]);
        assert_eq!(fs::read(desk.path("my files/settings.json.bak")).unwrap(), bytes);
    }
}

#[test]
fn each_kind_of_refused_file_is_named_once_and_left_as_it_is() {
    let long = format!("{{\"version\": 1{}}}", " ".repeat(4096));
    for (bytes, cause) in [
        (&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], "not a text file"),
        (br#"{"version": 1, "text_si"#, "not JSON"),
        (long.as_bytes(), "The limit is 4096 bytes"),
        (br#"{"version": 99}"#, "newer game"),
        (br#"{"version": 1, "window": {"vsync": true}}"#, "unknown field, `window.vsync`"),
        (br#"{"version": 1, "window": {"threads": 0}}"#, "`threads` is 0"),
    ] {
        let desk = Desk::new();
        desk.write(SETTINGS, bytes);
        let (settings, said) = change_text_size(&desk, &["--settings-dir", "my files"]);
        assert_eq!(settings["file"]["status"], "refused");
        assert!(said.lines().count() == 1 && said.contains("my files") && said.contains(cause), "{said}");
        assert_eq!(fs::read(desk.path(SETTINGS)).unwrap(), bytes);
        assert_eq!(fs::read_dir(desk.path("my files")).unwrap().count(), 1);
    }
}

#[test]
fn a_capture_leaves_the_players_folders_alone_and_its_replay_needs_no_files() {
    let desk = Desk::new();
    assert_eq!(change_text_size(&desk, &[]).0["file"]["status"], "saved");

    desk.write(SETTINGS, r#"{"version": 1, "camera_speed": 65}"#);
    let (settings, _) = change_text_size(&desk, &["--settings-dir", "my files", "--record", "run.rush"]);
    fs::remove_dir_all(desk.path("my files")).unwrap();
    desk.run("replay run.rush --check", 0);
    desk.run("replay run.rush --script again.json", 0);
    desk.run("capture again.json --out again", 0);
    assert_eq!(desk.json("again/state.json")["settings"], settings);
    assert!(["config", "share", "my files"].iter().all(|folder| !desk.path(folder).exists()));
}
