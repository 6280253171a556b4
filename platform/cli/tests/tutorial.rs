//! `docs/tutorial.md`, followed step by step in a running game. All the code and what it should print come from the page.

use crate::fixture::{desk_with_game, write_crate_with_kit};
use crate::program::Desk;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::time::Duration;

const SOURCE: &str = "game/src/lib.rs";

/// The language and contents of each fenced block.
fn blocks(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    markdown.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// Applies each hunk, which must fit in exactly one place.
fn patch(mut source: String, diff: &str) -> String {
    for hunk in diff.split("@@ ").skip(1) {
        let side = |other: char| -> String {
            hunk.lines().skip(1).filter(|line| !line.starts_with(other)).flat_map(|line| [&line[1..], "\n"]).collect()
        };
        let (old, new) = (side('+'), side('-'));
        assert_eq!(source.matches(&old).count(), 1, "where does this go?\n{hunk}\n{source}");
        source = source.replace(&old, &new);
    }
    source
}

/// A game from `new`, with the fixture's manifest. With its own, Cargo would compile the engine again.
fn new_game() -> Desk {
    let desk = desk_with_game();
    let source = fs::read_to_string(desk.path(SOURCE)).unwrap().replace("\r\n", "\n");
    write_crate_with_kit(&desk, "ember", &source);
    fs::remove_file(desk.path("game/data/block.png")).unwrap();
    desk
}

/// Waits for what came of a save, counted from 0. `wait_for` would sit out its whole patience after a compile error.
fn outcome(desk: &Desk, save: usize) -> Value {
    for _ in 0..60_000 {
        let log = fs::read_to_string(desk.path("log.jsonl")).unwrap();
        let events = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let is_outcome =
            |event: &Value| ["reloaded", "build_failed", "reload_failed"].iter().any(|name| event["event"] == *name);
        if let Some(event) = events.filter(is_outcome).nth(save) {
            return event;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("nothing came of save {save}");
}

#[test]
fn every_step_reloads_as_the_page_says_and_the_game_passes_its_script() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/tutorial.md");
    let page = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let desk = new_game();
    let mut source = fs::read_to_string(desk.path(SOURCE)).unwrap();
    let mut game = desk.spawn("dev game --headless");
    game.wait_for("first_frame");
    let mut saves = 0;

    for step in page.split("\n## ") {
        let (title, before) = (step.lines().next().unwrap(), source.clone());
        let mut promised = "";
        for (language, block) in blocks(step) {
            match language {
                "diff" => source = patch(source, block),
                "rust" => source = format!("{source}\n{block}"),
                "json" => desk.write("game/captures/round.json", block),
                "text" => promised = block,
                other => assert_eq!(other, "sh", "in {title}"),
            }
        }
        if source == before {
            continue;
        }
        desk.write(SOURCE, &source);
        let reload = outcome(&desk, saves);
        assert_eq!(reload["event"], "reloaded", "in {title}: {}", game.stderr());
        saves += 1;
        let (panics, notes): (Vec<_>, Vec<_>) = promised.lines().partition(|line| line.contains("panicked"));
        let given = reload["notes"].as_array().unwrap();
        let agree = |(given, note): (&Value, &&str)| given.as_str().unwrap().starts_with(note.trim_end_matches("..."));
        assert!(given.len() == notes.len() && given.iter().zip(&notes).all(agree), "in {title}: {given:?}");
        for line in panics {
            let panic = game.wait_for("panicked");
            let is_told = |field| line.contains(panic[field].as_str().unwrap());
            assert!(is_told("message") && is_told("place"), "in {title}: {panic:#}");
        }
    }
    assert_eq!(saves, 5, "a step's code was overlooked");
    assert_eq!(game.stderr().matches("panicked").count(), 1, "{}", game.stderr());
    drop(game);

    let said = desk.run("capture game/captures/round.json --out out --game game", 0);
    assert!(!said.contains("warning"), "{said}");
    assert_eq!(desk.json("out/report.json")["problems"], json!([]));
}
