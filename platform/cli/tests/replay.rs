//! `--record` and `rushlight replay`.

use crate::fixture::{SOURCE, ready_made, with_line, write_crate};
use crate::program::{Desk, read_png};
use serde_json::{Value, json};
use std::fs;
use std::time::{Duration, Instant};

/// Records `script` on the desk's game as `run.rush`, with the capture's output in `first/`.
#[track_caller]
fn record(desk: &Desk, script: Value, status: i32) {
    desk.write("script.json", script.to_string());
    desk.run("capture script.json --out first --game game --record run.rush", status);
}

fn lively() -> Value {
    let input = json!([
        { "from": 2, "to": 44, "keys": ["Space", "Shift"] },
        { "from": 6, "pointer": [10.1, 20.5], "buttons": ["left"] },
        { "from": 7, "to": 8, "wheel": 1, "motion": [0.3, -2] },
        { "from": 50, "text": "añ\"語" },
        { "from": 60, "to": 63, "focus": false },
    ]);
    let changes =
        json!([{ "tick": 30, "path": "count", "value": 500 }, { "tick": 41, "path": "wheel.x", "value": 0.1 }]);
    json!({ "scene": "second", "ticks": 70, "seed": u64::MAX, "tick_rate": 50, "input": input, "changes": changes })
}

#[test]
fn the_sample_replays_the_same_on_every_path() {
    let desk = Desk::new();
    let input = json!([
        { "from": 2, "keys": ["Enter"] },
        { "from": 5, "to": 20, "keys": ["D"] },
        { "from": 15, "to": 28, "keys": ["W"] },
    ]);
    desk.write("walk.json", json!({ "ticks": 30, "input": input, "shots": [25] }).to_string());
    desk.run("capture walk.json --out first --record walk.rush", 0);
    for flags in ["", "--simd scalar", "--threads 3"] {
        let said = desk.run(&format!("replay walk.rush --check {flags}"), 0);
        assert_eq!(said, "rushlight: ticks 0 to 29 replay to the same state and pixels\n");
    }

    desk.run("replay walk.rush --out frames --gif walk.gif --from 19 --to 26 --every 3", 0);
    assert_eq!(fs::read_dir(desk.path("frames")).unwrap().count(), 3);
    assert!(read_png(&desk.path("frames/tick-000025.png")) == read_png(&desk.path("first/tick-000025.png")));
    let mut gif = gif::Decoder::new(fs::File::open(desk.path("walk.gif")).unwrap()).unwrap();
    let delays: Vec<_> = std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.delay)).collect();
    assert_eq!(delays, [5, 5, 5]);
}

/// It was written by the first version of the format, and is never written again.
#[test]
fn a_recording_in_version_1_still_checks() {
    let desk = Desk::new();
    write_crate(&desk, "old", include_str!("fixture/version-1.rs"));
    desk.write("old.rush", include_bytes!("fixture/version-1.rush"));
    assert!(desk.run("replay old.rush --game game --check", 0).contains("ticks 0 to 69 replay to the same"));
}

#[test]
fn a_check_names_the_first_tick_and_field_even_if_the_difference_passes() {
    let desk = Desk::new();
    write_crate(&desk, "replayed", SOURCE);
    record(&desk, lively(), 0);
    let line = "self.seconds += f32::from(input.tick() == 23);";
    let source = with_line(line).replace("below(1_000_000)", "below(1_000_000) + u32::from(input.tick() == 17)");
    desk.write("game/src/lib.rs", source);
    let said = desk.run("replay run.rush --game game --check", 1);
    assert!(said.starts_with("rushlight: tick 17: the state first differs, in `dice` (now "), "{said}");
    let said = desk.run("replay run.rush --game game --check --from 18", 1);
    assert!(said.contains("tick 23: the state first differs, in `seconds` (now 1.4"), "{said}");
    assert!(said.contains("tick 70: before it, `seconds` is 2.") && said.contains("and was 1."), "{said}");
}

#[test]
fn a_check_says_where_the_pixels_differ() {
    let desk = ready_made();
    record(&desk, lively(), 0);
    let mut block = Vec::new();
    let mut encoder = png::Encoder::new(&mut block, 4, 4);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[9; 48]).unwrap();
    desk.write("data/block.png", block);
    desk.run("bake data --out game/game.pack", 0);

    let said = desk.run("replay run.rush --game game --check --out out --to 20", 1);
    let (_, _, pixels) = read_png(&desk.path("out/tick-000000.png"));
    let changed: Vec<_> = (0..64 * 36).filter(|at| pixels[at * 3] == 9).collect();
    // The screen is checked in cells of 4×4 pixels.
    let [(left, top), (right, bottom)] = [changed[0], changed[15]].map(|at| (at % 64 / 4 * 4, at / 64 / 4 * 4));
    let place = format!("x {left} to {}, y {top} to {}", right + 3, bottom + 3);
    assert_eq!(said, format!("rushlight: tick 0: the pixels first differ, at about {place}\n"));
}

#[test]
fn an_exported_script_plays_the_same_from_any_tick() {
    let desk = ready_made();
    record(&desk, lively(), 0);
    for (flags, has_start) in [("", false), ("--from 35", true)] {
        desk.run(&format!("replay run.rush --game game --script test.json {flags}"), 0);
        desk.run("capture test.json --out second --game game", 0);
        assert_eq!(desk.json("second/state.json"), desk.json("first/state.json"));
        let script = desk.json("test.json");
        assert_eq!(script["start"].is_object(), has_start);
        assert!(script["expect"].as_array().unwrap().contains(&json!({ "path": "count", "equals": 540 })));
    }
}

#[test]
fn changes_that_todays_code_has_no_place_for_are_skipped_with_a_word() {
    let desk = Desk::new();
    write_crate(&desk, "renamed", SOURCE);
    record(&desk, lively(), 0);
    desk.write("game/src/lib.rs", SOURCE.replace("count", "tally"));
    let said = desk.run("replay run.rush --game game --script test.json --gif run.gif", 0);
    assert_eq!(said.matches("the change at tick 30 is skipped, because the state has no `count`").count(), 1, "{said}");
    assert_eq!(desk.json("test.json")["changes"].as_array().unwrap().len(), 1);
    desk.run("capture test.json --out out --game game", 0);

    let changes = json!([{ "tick": 0, "tweak": "00000000000000ab", "value": 1 }]);
    desk.write("stale.json", json!({ "ticks": 1, "changes": changes }).to_string());
    assert!(desk.run("capture stale.json --out out --game game", 2).contains("no tweak 00000000000000ab"));
}

#[test]
fn a_panic_in_play_leaves_a_recording_that_becomes_a_test() {
    let desk = Desk::new();
    write_crate(&desk, "panicking", &with_line(r#"assert!(input.tick() < 90, "planted");"#));
    let said = desk.run("play game --headless", 1);
    assert!(said.contains("saved a recording of the mistake as game"), "{said}");
    let file = "game/recordings/panic-001.rush";
    let (bytes, folder) = (fs::read(desk.path(file)).unwrap(), env!("CARGO_TARGET_TMPDIR").as_bytes());
    assert!(!bytes.windows(folder.len()).any(|window| window == folder));

    let said = desk.run(&format!("replay {file} --game game --check --script bug.json"), 1);
    assert!(said.contains("tick 90: the game panicked") && said.contains("fails until this is fixed"), "{said}");
    assert!(desk.run("capture bug.json --out out --game game", 1).contains("planted"));
    assert_eq!(fs::read_dir(desk.path("game/recordings")).unwrap().count(), 1);
    desk.write("game/src/lib.rs", SOURCE);
    desk.run(&format!("replay {file} --game game --check"), 0);
    desk.run("capture bug.json --out out --game game", 0);
}

#[test]
fn a_killed_run_leaves_a_recording_that_spans_its_reloads() {
    let desk = Desk::new();
    write_crate(&desk, "killed", SOURCE);
    let mut dev = desk.spawn("dev game --headless --record run.rush");
    dev.wait_for("first_frame");
    desk.write("game/src/lib.rs", with_line("self.count += 1;"));
    let reload = dev.wait_for("reloaded")["tick"].as_u64().unwrap();
    let (began, flags) = (Instant::now(), format!("--game game --check --from {}", reload + 5));
    let status = |flags: &str| desk.command(&format!("replay run.rush {flags}")).output().unwrap().status.code();
    // The ticks after the reload reach the file first, and the checks of those before it may lag.
    while status(&flags) != Some(0) || status("--game game --check") != Some(1) {
        assert!(began.elapsed() < Duration::from_secs(60), "{}", dev.stderr());
        std::thread::sleep(Duration::from_millis(200));
    }
    drop(dev);
    assert!(desk.run(&format!("replay run.rush {flags}"), 0).contains("is truncated"));
    assert!(desk.run("replay run.rush --game game --check", 1).contains("tick 0: the state first differs, in `count`"));
}

#[test]
fn unusable_recordings_are_refused_with_the_cause() {
    let desk = ready_made();
    record(&desk, lively(), 0);
    let bytes = fs::read(desk.path("run.rush")).unwrap();
    let with = |at: usize| [&bytes[..at], &[bytes[at] ^ 2], &bytes[at + 1..]].concat();
    for (contents, flags, cause) in [
        (b"{}".to_vec(), "--game game", "not a recording"),
        (Vec::new(), "--game game", "nothing to play"),
        (with(8), "--game game", "newer Rushlight"),
        (with(bytes.len() / 2), "--game game", "damaged"),
        (bytes.clone(), "", r#"another game, "probe", and this is "rushlight-sample""#),
        (bytes.clone(), "--game game --from 70", "holds ticks 0 to 69"),
    ] {
        desk.write("bad.rush", contents);
        let said = desk.run(&format!("replay bad.rush --check {flags}"), 2);
        assert!(said.starts_with("rushlight: bad.rush: ") && said.contains(cause), "{said}");
    }
}

#[test]
fn recording_replaces_nothing_but_a_recording() {
    let desk = Desk::new();
    desk.write("notes.txt", "mine");
    assert!(desk.run("play --headless --ticks 1 --record notes.txt", 2).contains("not a recording"));
    assert_eq!(fs::read(desk.path("notes.txt")).unwrap(), b"mine");
    assert!(desk.run("play --headless --ticks 1 --record no/such.rush", 2).contains("cannot write it"));
}
