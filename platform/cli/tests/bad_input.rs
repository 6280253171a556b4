//! Unusable input gets one clear line and exit status 2.

use crate::fixture::{SOURCE, block, library_name, ready_made, write_crate};
use crate::program::{Desk, expect_status};
use std::fs;
use std::process::Command;

const PLAY: &str = "play game --headless --ticks 1";

#[track_caller]
fn refused(desk: &Desk, arguments: &str, words: &[&str]) {
    let said = desk.run(arguments, 2);
    assert!(said.lines().count() == 1 && words.iter().all(|word| said.contains(word)), "{said}");
}

/// A desk whose game is a library compiled from `source`.
fn with_library(source: &str) -> Desk {
    let desk = Desk::new();
    desk.write("game/other.rs", source);
    let mut rustc = Command::new("rustc");
    rustc.args(["--crate-type=cdylib", "-o"]).arg(desk.path(&library_name())).arg(desk.path("game/other.rs"));
    expect_status(rustc.output().unwrap(), 0);
    desk
}

#[test]
fn a_truncated_or_foreign_pack() {
    let desk = ready_made();
    let pack = fs::read(desk.path("game/game.pack")).unwrap();
    for (bytes, cause) in
        [(&pack[..pack.len() / 2], "truncated"), (&[], "truncated"), (&block(2), "not a Rushlight pack")]
    {
        desk.write("game/game.pack", bytes);
        refused(&desk, PLAY, &["game.pack", cause]);
    }
}

#[test]
fn a_truncated_library_or_a_file_that_is_none() {
    let desk = ready_made();
    let library = fs::read(desk.path(&library_name())).unwrap();
    for bytes in [&library[..library.len() / 8], &library[..20], b"", &block(2)] {
        desk.write(&library_name(), bytes);
        refused(&desk, PLAY, &["game.", "build the game again"]);
    }
}

#[test]
fn a_library_that_is_not_a_game() {
    refused(
        &with_library("#[no_mangle] pub extern \"C\" fn other() {}"),
        PLAY,
        &["not a Rushlight game", "export_game!"],
    );
}

#[test]
fn a_game_for_another_version() {
    let source = r#"
        #[repr(C)] pub struct Handshake(u32, u32, [u8; 8]);
        static TABLE: Handshake = Handshake(16, 999, *b"RUSHGAME");
        #[no_mangle] pub extern "C" fn rushlight_game() -> &'static Handshake { &TABLE }"#;
    refused(&with_library(source), PLAY, &["newer Rushlight", "999", "rushlight upgrade"]);
}

#[test]
fn an_unknown_scene() {
    let desk = Desk::new();
    refused(&desk, "--scene cmap", &["\"cmap\"", "camp"]);
    desk.write("script.json", r#"{"ticks": 1, "scene": "cmap"}"#);
    refused(&desk, "capture script.json --out out", &["\"cmap\"", "camp"]);
    assert!(!desk.path("out").exists());
}

#[test]
fn a_malformed_or_missing_script() {
    let desk = Desk::new();
    refused(&desk, "capture script.json --out out", &["script.json", "cannot read"]);
    let deep =
        format!(r#"{{"ticks": 1, "expect": [{{"path": "", "equals": {}{}}}]}}"#, "[".repeat(9999), "]".repeat(9999));
    for (script, cause) in [
        ("", "a script is a JSON object"),
        ("{\"ticks\": 5,\n", "line 2"),
        ("{}", "missing field `ticks`"),
        (r#"{"ticks": 1, "sh\nots": []}"#, "unknown field"),
        (r#"{"ticks": 99999999999}"#, "use 1 to"),
        (&deep, "recursion limit"),
    ] {
        desk.write("script.json", script);
        refused(&desk, "capture script.json --out out", &["script.json", cause]);
    }
}

#[test]
fn a_broken_data_file_fails_the_bake_and_keeps_the_old_pack() {
    let desk = Desk::new();
    refused(&desk, "bake data --out game.pack", &["data"]);
    desk.write("data/hero.png", &block(4)[..40]);
    desk.write("game.pack", "older");
    refused(&desk, "bake data --out game.pack", &["hero.png"]);
    assert_eq!(fs::read(desk.path("game.pack")).unwrap(), b"older");
}

#[test]
fn a_folder_without_a_game() {
    let desk = Desk::new();
    refused(&desk, "nowhere", &["nowhere", "no such folder"]);
    refused(&desk, "play .", &["no game here"]);
    refused(&desk, "dev --headless", &["no Cargo.toml"]);

    write_crate(&desk, "plain", SOURCE);
    let manifest = fs::read_to_string(desk.path("game/Cargo.toml")).unwrap();
    desk.write("game/Cargo.toml", manifest.replace("cdylib", "rlib"));
    refused(&desk, "dev game --headless", &["Cargo.toml", "cdylib"]);
    let said = expect_status(desk.command("dev game --headless").env("PATH", "").output().unwrap(), 2);
    assert!(said.contains("install Rust"), "{said}");
}

#[test]
fn places_that_cannot_be_written() {
    let desk = Desk::new();
    desk.write("script.json", r#"{"ticks": 1}"#);
    refused(&desk, "--headless --log missing/log.jsonl", &["log.jsonl", "cannot write"]);
    refused(&desk, "capture script.json --out script.json", &["cannot write"]);
}

#[test]
fn instructions_that_this_processor_lacks() {
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    refused(&Desk::new(), &format!("--headless --simd {foreign}"), &[foreign, "leave --simd out"]);
}
