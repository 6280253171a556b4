//! `rushlight new` and `rushlight upgrade`.

use crate::fixture::desk_with_game;
use crate::program::{Desk, expect_status, read_png};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

const API: &str = "game/engine/api/src/lib.rs";
const STAMP: &str = "game/engine/stamp.json";

/// Every file and folder below `root`, with its contents and the time it was written.
fn survey(root: &Path) -> BTreeMap<PathBuf, (Vec<u8>, SystemTime)> {
    let mut found = BTreeMap::new();
    let mut waiting = vec![root.to_owned()];
    while let Some(folder) = waiting.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let facts = (fs::read(&path).unwrap_or_default(), path.metadata().unwrap().modified().unwrap());
            found.insert(path.strip_prefix(root).unwrap().to_owned(), facts);
            waiting.extend(path.is_dir().then_some(path));
        }
    }
    found
}

fn contents(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    survey(root).into_iter().map(|(path, (bytes, _))| (path, bytes)).collect()
}

#[track_caller]
fn new(desk: &Desk, name: &str, status: i32) -> String {
    expect_status(desk.command("new --").arg(name).output().unwrap(), status)
}

/// The game's package as Cargo names it, once it has resolved every dependency.
#[track_caller]
fn resolve(game: &Path, flag: &str) -> String {
    let output = Command::new("cargo").args(["tree", "--depth=0", flag]).current_dir(game).output().unwrap();
    let name = String::from_utf8_lossy(&output.stdout).split(' ').next().unwrap().to_owned();
    expect_status(output, 0);
    name
}

fn restamp(desk: &Desk, edit: impl FnOnce(&mut Value)) {
    let mut stamp = desk.json(STAMP);
    edit(&mut stamp);
    desk.write(STAMP, stamp.to_string());
}

/// Makes the copy look like an older engine's, with other contents in one file and another since removed.
fn age(desk: &Desk) {
    desk.write(API, "a");
    desk.write("game/engine/api/src/gone.rs", "foobar");
    restamp(desk, |stamp| {
        stamp["engine"] = json!("0.0.9");
        // The published FNV-1a test vectors.
        stamp["files"]["api/src/lib.rs"] = json!("af63dc4c8601ec8c");
        stamp["files"]["api/src/gone.rs"] = json!("85944171f73967e8");
    });
}

/// Runs the program so that writing any file of more than a few kilobytes fails, as on a full disk.
#[cfg(unix)]
fn run_cramped(desk: &Desk, arguments: &str) -> String {
    let mut command = Command::new("sh");
    command.args(["-c", r#"trap '' XFSZ; ulimit -f 24; exec "$@""#, "sh", env!("CARGO_BIN_EXE_rushlight")]);
    expect_status(command.args(arguments.split(' ')).current_dir(desk.path("")).output().unwrap(), 2)
}

/// The only test here that compiles, since each copy of the engine is built from cold.
#[test]
fn a_new_game_with_an_awkward_name_passes_its_capture_inside_another_workspace() {
    let name = if cfg!(windows) { "2 Café-龍 it's {x} $TITLE" } else { r#"2 Café-龍 "it's" {x} $TITLE"# };
    let desk = Desk::new();
    desk.write("Cargo.toml", "[workspace]\n");
    new(&desk, name, 0);
    let lock = desk.path(name).join("Cargo.lock");
    let locked = fs::read_to_string(&lock).unwrap();

    let mut capture = desk.command("capture captures/first-star.json --out ../out --game .");
    let said = expect_status(capture.current_dir(desk.path(name)).output().unwrap(), 0);
    assert!(!said.contains("warning"), "{said}");
    let report = desk.json("out/report.json");
    assert_eq!((&report["passed"], &report["problems"]), (&json!(true), &json!([])));
    assert_eq!(fs::read_to_string(&lock).unwrap(), locked);

    let source = fs::read_to_string(desk.path(name).join("src/lib.rs")).unwrap();
    assert!(source.lines().filter(|line| !line.is_empty()).count() <= 25, "a first game must stay small");

    // The flame's bright heart starts in the middle of the screen, and leaves it.
    let red_in_middle = |shot| read_png(&desk.path(shot)).2[(176 * 640 + 320) * 3];
    assert!(red_in_middle("out/tick-000000.png") == 255 && red_in_middle("out/tick-000089.png") < 128);
}

#[test]
fn any_folder_name_gives_a_package_that_cargo_accepts_with_its_lock_file() {
    let desk = Desk::new();
    let long = "long".repeat(50);
    for (folder, package) in [
        ("My First Game", "my-first-game"),
        ("Été à Noël", "ete-a-noel"),
        ("北京", "bei-jing"),
        ("2048", "game-2048"),
        ("-x-", "x"),
        ("!!!", "game"),
        ("match", "match-game"),
        ("std", "std-game"),
        ("Serde", "serde-game"),
        ("once cell", "once-cell-game"),
        ("rushlight_api", "rushlight-api-game"),
        ("in/new/folders/zzz/", "zzz"),
        (&long, &long[..48]),
    ] {
        new(&desk, folder, 0);
        assert_eq!(resolve(&desk.path(folder), "--frozen"), package);
    }
}

#[cfg(unix)]
#[test]
fn a_name_stays_text_in_the_readme_and_the_next_step() {
    let desk = Desk::new();
    let name = r#"-<b>"); it's \ $(x)"#;
    let said = new(&desk, name, 0);
    let read = |file| fs::read_to_string(desk.path(name).join(file)).unwrap();
    assert_eq!(read("README.md").lines().next(), Some(r#"# -\<b\>"); it's \\ \$(x)"#));

    let steps: Vec<_> = said.lines().filter_map(|line| line.strip_prefix("    ")).collect();
    assert_eq!(steps[1], "rushlight dev");
    let script = format!("{} && test -f src/lib.rs", steps[0]);
    expect_status(Command::new("sh").args(["-c", &script]).current_dir(desk.path("")).output().unwrap(), 0);
}

#[test]
fn the_current_folder_can_become_a_game_with_the_engines_sources_and_licences() {
    let desk = Desk::new();
    fs::create_dir(desk.path("here")).unwrap();
    let said = expect_status(desk.command("new .").current_dir(desk.path("here")).output().unwrap(), 0);
    assert!(said.contains("rushlight dev") && !said.contains("cd "), "{said}");
    assert_eq!(resolve(&desk.path("here"), "--frozen"), "here");
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for (copy, original) in [("LICENSE-MIT", "LICENSE-MIT"), ("kit/src/lib.rs", "game/kit/src/lib.rs")] {
        assert_eq!(fs::read(desk.path("here/engine").join(copy)).unwrap(), fs::read(root.join(original)).unwrap());
    }
}

#[test]
fn a_place_that_cannot_hold_a_new_game_is_refused_untouched() {
    let desk = Desk::new();
    desk.write("used/.hidden", "mine");
    let before = survey(&desk.path(""));
    let mut cases = vec![("used", "not empty"), ("used/.hidden", "is a file")];
    if cfg!(unix) {
        cases.extend([("used/.hidden/x", "cannot write"), ("absent/../used", "`..`")]);
        cases.extend([("Act 1: Dawn", "colon"), ("two\nlines", "plain")]);
    }
    for (folder, cause) in cases {
        let said = new(&desk, folder, 2);
        assert!(said.contains(cause), "{said}");
        assert!(survey(&desk.path("")) == before, "{folder}");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_everything_as_it_was() {
    let desk = desk_with_game();
    age(&desk);
    fs::create_dir(desk.path("empty")).unwrap();
    let before = contents(&desk.path(""));
    for arguments in ["new deep/down/game", "new empty", "upgrade game"] {
        assert!(run_cramped(&desk, arguments).contains("cannot write"));
        assert!(contents(&desk.path("")) == before, "{arguments}");
    }
}

#[test]
fn upgrade_leaves_a_current_copy_untouched_even_with_windows_line_endings() {
    let desk = desk_with_game();
    for file in [API, STAMP] {
        desk.write(file, fs::read_to_string(desk.path(file)).unwrap().replace('\n', "\r\n"));
    }
    let before = survey(&desk.path(""));
    let said = expect_status(desk.command("upgrade").current_dir(desk.path("game")).output().unwrap(), 0);
    assert!(said.contains("up to date"), "{said}");
    assert!(survey(&desk.path("")) == before);
}

#[test]
fn upgrade_refreshes_an_old_copy_and_nothing_else() {
    let desk = desk_with_game();
    let fresh = contents(&desk.path("game/engine"));
    age(&desk);
    desk.write("game/src/lib.rs", "// Mine.");
    let lock = fs::read_to_string(desk.path("game/Cargo.lock")).unwrap();
    desk.write("game/Cargo.lock", lock.replace(env!("CARGO_PKG_VERSION"), "0.0.9").replace(" \"libm\",\n", ""));
    let own = || Vec::from_iter(survey(&desk.path("game")).into_iter().filter(|(path, _)| !path.starts_with("engine")));
    let before = own();

    desk.run("upgrade game", 0);
    assert!(contents(&desk.path("game/engine")) == fresh && own() == before);
    resolve(&desk.path("game"), "--offline");
    assert_eq!(fs::read_to_string(desk.path("game/Cargo.lock")).unwrap(), lock);
}

#[test]
fn upgrade_keeps_every_edited_copy() {
    let desk = desk_with_game();
    let fresh = contents(&desk.path("game/engine"));
    for (file, number) in [API, "game/engine/kit/src/mine.rs", "game/engine/notes/todo", STAMP].into_iter().zip(1..) {
        desk.write(file, "<<<<<<< my work");
        if number > 1 && file != STAMP {
            age(&desk);
        }
        let edited = contents(&desk.path("game/engine"));
        let kept = format!("engine-edited-{number}");
        assert!(desk.run("upgrade game", 0).contains(&kept));
        assert!(contents(&desk.path("game").join(kept)) == edited && contents(&desk.path("game/engine")) == fresh);
    }
}

#[test]
fn an_upgrade_interrupted_at_any_step_is_finished_by_the_next() {
    let fresh = contents(&desk_with_game().path("game"));
    for renames_done in 0..3 {
        let desk = desk_with_game();
        let rename = |from, to| fs::rename(desk.path("game").join(from), desk.path("game").join(to)).unwrap();
        match renames_done {
            0 => age(&desk),
            1 => rename("engine", ".engine-incoming"),
            _ => {}
        }
        let leftover = if renames_done == 0 { "incoming" } else { "outgoing" };
        desk.write(&format!("game/.engine-{leftover}/api/Cargo.toml"), "[pack");
        desk.run("upgrade game", 0);
        assert!(contents(&desk.path("game")) == fresh, "after {renames_done} renames");
    }
}

#[test]
fn upgrade_refuses_a_newer_copy_or_none_with_the_remedy() {
    let refuses = |desk: &Desk, remedy: &str| {
        let before = survey(&desk.path(""));
        let said = desk.run("upgrade game", 2);
        assert!(said.contains(remedy) && survey(&desk.path("")) == before, "{said}");
    };
    for (field, value) in [("engine", json!("999.0.0")), ("seam", json!(999)), ("version", json!(999))] {
        let desk = desk_with_game();
        restamp(&desk, |stamp| stamp[field] = value);
        refuses(&desk, "install a newer rushlight");
    }
    let desk = Desk::new();
    refuses(&desk, "name the folder of a game");
    desk.write("game/Cargo.toml", "");
    desk.write("game/engine/mine.rs", "// Not ours.");
    refuses(&desk, "rushlight new");
}

#[test]
fn a_new_game_has_no_lua_until_it_asks_and_then_all_that_it_takes() {
    let desk = desk_with_game();
    let read = |file| fs::read_to_string(desk.path(file)).unwrap();
    assert!(!read("game/Cargo.lock").contains("mlua"));
    desk.write("game/Cargo.toml", read("game/Cargo.toml").replace(r#"/kit" }"#, r#"/kit", features = ["lua"] }"#));
    resolve(&desk.path("game"), "--offline");
    assert!(read("game/Cargo.lock").contains("mlua"));
    // The kit includes files that are not Rust.
    let kit = Path::new(env!("CARGO_MANIFEST_DIR")).join("game/kit/src");
    assert!(contents(&desk.path("game/engine/kit/src")).keys().eq(contents(&kit).keys()));
}

#[test]
fn a_capture_in_a_games_folder_is_of_that_game() {
    let desk = desk_with_game();
    desk.write("game/data/hero.png", "not a picture");
    let output = desk.command("capture captures/first-star.json --out out").current_dir(desk.path("game")).output();
    assert!(expect_status(output.unwrap(), 2).contains("hero.png"));
}
