//! `--mod` and the line in the settings, on a game whose state holds the width of its one picture.

use crate::fixture::{SOURCE, block, ready_made, write_crate};
use crate::program::Desk;
use serde_json::json;
use std::fs;

const SCRIPT: &str = r#"{"version": 1, "ticks": 2}"#;

/// A packed game with a block 4 wide, which ships a mod that makes it 5. The player has mods of 6 and 7.
fn desk() -> Desk {
    let desk = ready_made();
    for (folder, side) in [("source", 4), ("source/mods/five", 5), ("six", 6), ("home/mods/seven", 7)] {
        desk.write(&format!("{folder}/block.png"), block(side));
    }
    desk.run("bake source --out game/game.pack --sources game/game.sources", 0);
    fs::remove_dir_all(desk.path("source")).unwrap();
    desk.write("script.json", SCRIPT);
    desk
}

/// The block's width in a capture, and what the program said.
#[track_caller]
fn width(desk: &Desk, flags: &str) -> (f64, String) {
    let said = desk.run(&format!("capture script.json --game game --out out --settings-dir home {flags}"), 0);
    let state = desk.json("out/state.json");
    (state.get("state").unwrap_or(&state)["block_width"].as_f64().unwrap(), said)
}

#[test]
fn the_flag_takes_a_folder_or_a_name_and_the_later_wins() {
    let desk = desk();
    for (flags, expected) in
        [("", 4.0), ("--mod five", 5.0), ("--mod seven --mod six/", 6.0), ("--mod six --mod Seven", 7.0)]
    {
        assert_eq!(width(&desk, flags).0, expected, "{flags}");
    }
}

#[test]
fn a_missing_or_broken_mod_stops_the_flag_but_not_the_settings() {
    let desk = desk();
    desk.write("game/mods/broken/block.png", &block(9)[..30]);
    desk.write("game/mods/packed.zip", "PK");
    for (name, cause) in [("absent", "choose from: broken, five"), ("broken", "block.png"), ("packed.zip", "unpack")] {
        let said = desk.run(&format!("play game --headless --ticks 1 --mod {name}"), 2);
        assert!(said.contains(cause), "{said}");
        desk.write("home/settings.json", json!({ "mod": name }).to_string());
        let (width, said) = width(&desk, "");
        assert!(width == 4.0 && said.contains("runs without it") && said.contains(cause), "{said}");
    }
    fs::remove_file(desk.path("game/game.sources")).unwrap();
    assert!(desk.run("play game --headless --ticks 1 --mod six", 2).contains("bake --sources"));
}

#[test]
fn the_settings_choose_a_mod_unless_the_flag_does() {
    let desk = desk();
    for (line, expected) in [(json!("seven"), 7.0), (json!(desk.path("six")), 6.0), (json!(["seven", "five"]), 5.0)] {
        desk.write("home/settings.json", format!("\u{feff}{{\r\n\"mod\": {line}\r\n}}"));
        assert_eq!(width(&desk, "").0, expected, "{line}");
    }
    assert_eq!(width(&desk, "--mod six").0, 6.0);
}

#[test]
fn a_recording_finds_its_mod_or_asks_for_it() {
    let desk = desk();
    width(&desk, "--mod five --record five.rec");
    desk.run("replay five.rec --game game --check", 0);
    width(&desk, "--mod six --record six.rec");
    assert!(desk.run("replay six.rec --game game --check", 2).contains("--mod FOLDER/six"));
    desk.run("replay six.rec --game game --check --mod six", 0);
    assert!(desk.run("replay six.rec --game game --check --mod five", 1).contains("recorded with the mods"));
}

#[test]
fn dev_starts_with_the_mod_of_the_settings_and_watches_it() {
    let desk = Desk::new();
    let source = SOURCE.replace("self.misspell = ", "if self.block_width == 9.0 { host.quit() }\nself.misspell = ");
    write_crate(&desk, "modded", &source);
    desk.write("game/mods/wide/block.png", block(6));
    desk.write("home/settings.json", r#"{"mod": "wide"}"#);
    let mut dev = desk.spawn("dev game --headless --settings-dir home");
    assert_eq!(dev.wait_for("started")["mods"], json!(["wide"]));
    desk.write("game/mods/wide/block.png", block(9));
    dev.wait_for("assets_reloaded");
    dev.finish();
}

#[test]
fn the_sample_carries_its_mod_and_keeps_its_own_data_exact() {
    let desk = Desk::new();
    desk.write("script.json", r#"{"version": 1, "ticks": 30, "shots": [29]}"#);
    fs::create_dir(desk.path("nothing")).unwrap();
    let shot = |flags: &str| {
        let said = desk.run(&format!("capture script.json --out out {flags}"), 0);
        assert_eq!(desk.json("out/report.json")["problems"], json!([]), "{said}");
        fs::read(desk.path("out/tick-000029.png")).unwrap()
    };
    let plain = shot("");
    assert!(shot("--mod nothing") == plain && shot("--mod chinese") != plain);
}
