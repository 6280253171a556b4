//! What `dev` watches, and how editors save it.

use crate::fixture::{block, write_crate};
use crate::program::{Desk, Running, games_target};
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

/// A game that prints `value`, and the width of its picture, whenever either changes.
fn printing(items: &str, value: &str) -> String {
    format!(
        r#"use rushlight_api::prelude::*;
        {items}
        #[derive(Default, Serialize, Deserialize)]
        struct Printer {{ said: String }}
        impl Game for Printer {{
            fn update(&mut self, _: &Input, host: &mut Host) {{
                let width = host.assets().sprite("block").map_or(0.0, |block| block.bounds(0, 0).width);
                let line = format!("{{}} {{width}}", {value});
                if line != self.said {{
                    println!("{{line}}");
                    self.said = line;
                }}
            }}
            fn draw(&self, _: &mut Frame) {{}}
        }}
        export_game!(Printer);"#
    )
}

fn desk_with(name: &str, source: &str) -> Desk {
    let desk = Desk::new();
    write_crate(&desk, name, source);
    desk
}

/// `dev`, with its log and its game's output in a folder of their own.
struct Watched {
    dev: Running,
    notes: Desk,
}

impl Watched {
    fn start(desk: &Desk) -> Self {
        Self::of(desk.command("dev game --headless"))
    }

    fn of(mut command: Command) -> Self {
        let notes = Desk::new();
        command.stdout(Stdio::from(File::create(notes.path("out.txt")).unwrap()));
        Self { dev: notes.spawn_command(command), notes }
    }

    /// Waits until this is the last that the game has printed.
    #[track_caller]
    fn shows(&self, line: &str) {
        let printed = || fs::read_to_string(self.notes.path("out.txt")).unwrap();
        let began = Instant::now();
        while printed().lines().last() != Some(line) {
            assert!(began.elapsed().as_secs() < 600, "no `{line}` after:\n{}{}", printed(), self.dev.stderr());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    fn fails_with(&mut self, words: &str) {
        let failed = self.dev.wait_for("build_failed");
        assert!(failed["text"].as_str().unwrap().contains(words), "{failed}");
    }

    fn count(&self, event: &str) -> usize {
        fs::read_to_string(self.notes.path("log.jsonl")).unwrap().matches(&format!(r#""event":"{event}""#)).count()
    }
}

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap()
}

fn set_date(desk: &Desk, name: &str, date: SystemTime) {
    File::options().write(true).open(desk.path(name)).unwrap().set_modified(date).unwrap();
}

#[test]
fn every_way_of_saving_reloads_and_a_save_of_nothing_does_not() {
    const LIB: &str = "game/src/lib.rs";
    let desk = desk_with("saves", &printing("", "1"));
    let watched = Watched::start(&desk);
    watched.shows("1 4");

    // Nothing that the library is made of.
    desk.write("game/tests/unused.rs", "// Not part of the library.");
    desk.write("game/Cargo.toml", read(&desk, "game/Cargo.toml") + "# A comment.\n");
    std::thread::sleep(Duration::from_millis(700));
    desk.write(LIB, printing("", "1"));
    std::thread::sleep(Duration::from_millis(700));
    // This one is compiled, into the same bytes.
    desk.write(LIB, printing("", "1") + "// A comment.\n");
    std::thread::sleep(Duration::from_millis(1500));
    assert_eq!(watched.count("reloaded"), 0);

    // A backup moved into place, which is older than the build.
    desk.write("game/src/lib.bak", printing("", "2"));
    set_date(&desk, "game/src/lib.bak", SystemTime::now() - Duration::from_secs(3600));
    fs::rename(desk.path("game/src/lib.bak"), desk.path(LIB)).unwrap();
    watched.shows("2 4");

    // The same length and the same date.
    let date = desk.path(LIB).metadata().unwrap().modified().unwrap();
    desk.write(LIB, printing("", "3"));
    set_date(&desk, LIB, date);
    watched.shows("3 4");

    // Emptied first, and then written in a burst.
    desk.write(LIB, "");
    std::thread::sleep(Duration::from_millis(30));
    for value in 4..=9 {
        desk.write(LIB, printing("", &value.to_string()));
    }
    watched.shows("9 4");
    assert_eq!(watched.count("build_failed"), 0, "{}", watched.dev.stderr());
}

#[test]
fn data_that_is_half_written_moved_or_removed() {
    let desk = desk_with("pictures", &printing("", "1"));
    fs::remove_dir_all(desk.path("game/data")).unwrap();
    let mut watched = Watched::start(&desk);
    watched.shows("1 0");
    desk.write("game/data/block.png", block(4));
    watched.shows("1 4");

    desk.write("game/data/block.png", &block(5)[..40]);
    assert!(watched.dev.wait_for("bake_failed")["message"].as_str().unwrap().contains("block.png"));
    watched.shows("1 4");
    desk.write("game/data/block.png", block(5));
    watched.shows("1 5");

    desk.write("other/block.png", block(7));
    fs::rename(desk.path("game/data"), desk.path("old")).unwrap();
    fs::rename(desk.path("other"), desk.path("game/data")).unwrap();
    watched.shows("1 7");
    desk.write("game/data/block.png", block(8));
    watched.shows("1 8");
    fs::remove_file(desk.path("game/data/block.png")).unwrap();
    watched.shows("1 0");
}

#[test]
#[cfg(unix)]
fn cargos_own_lock_file_is_no_save_and_a_half_written_library_leaves_the_old_code_running() {
    use std::env::{self, consts::DLL_SUFFIX};
    use std::os::unix::fs::PermissionsExt;
    let desk = desk_with("halved", &printing("", "1"));
    // This Cargo notes each command, and cuts the library short when a file tells it to.
    let script = r#"#!/bin/sh
        echo "$1" >> "$DESK/commands"
        "$REAL_CARGO" "$@" || exit
        cd "$DESK"
        if [ -e cut ]; then head -c 9000 "$LIBRARY" > cut && mv cut "$LIBRARY"; fi"#;
    desk.write("bin/cargo", script);
    fs::set_permissions(desk.path("bin/cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    let path =
        [desk.path("bin")].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()).collect::<Vec<_>>());
    let mut command = desk.command("dev game --headless");
    command.env("PATH", env::join_paths(path).unwrap()).env("REAL_CARGO", env!("CARGO")).env("DESK", desk.path(""));
    command.env("LIBRARY", games_target().join(format!("reload/libhalved{DLL_SUFFIX}")));

    let lock = read(&desk, "game/Cargo.lock");
    let mut watched = Watched::of(command);
    watched.shows("1 4");
    std::thread::sleep(Duration::from_millis(500));
    assert_ne!(read(&desk, "game/Cargo.lock"), lock);
    assert_eq!(read(&desk, "commands").matches("build").count(), 1);

    desk.write("cut", "");
    desk.write("game/src/lib.rs", printing("", "2"));
    watched.fails_with("build the game again");
    desk.write("game/data/block.png", block(5));
    watched.shows("1 5");
    desk.write("game/src/lib.rs", printing("", "2"));
    watched.shows("2 5");
}

#[test]
fn path_dependencies_at_any_depth_and_added_while_running() {
    let desk = desk_with("dependent", &printing("", "0"));
    let mut watched = Watched::start(&desk);
    watched.shows("0 4");

    let manifest = |name, rest| format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]\n{rest}");
    desk.write("near/Cargo.toml", manifest("near", "[dependencies]\nfar = { path = \"../far\" }"));
    desk.write("near/src/lib.rs", "pub fn value() -> u32 { 10 + far::VALUE }");
    desk.write("far/Cargo.toml", manifest("far", ""));
    desk.write("far/src/lib.rs", "pub const VALUE: u32 = unknown;");
    desk.write("game/Cargo.toml", read(&desk, "game/Cargo.toml") + "near = { path = \"../near\" }\n");
    desk.write("game/src/lib.rs", printing("", "near::value()"));
    watched.fails_with("unknown");
    desk.write("far/src/lib.rs", "pub const VALUE: u32 = 1;");
    watched.shows("11 4");
    desk.write("far/src/lib.rs", "pub const VALUE: u32 = 2;");
    watched.shows("12 4");
}

#[test]
fn files_that_code_and_build_scripts_pull_in_even_during_a_build() {
    let items = r#"#[path = "../../outside/part.rs"] mod part;"#;
    let value = r#"[part::A, include_str!("../../outside/b c.txt"), env!("C")].concat()"#;
    let desk = desk_with("pulling", &printing(items, value));
    // The script holds the build for as long as a file tells it to.
    let script = r#"fn main() {
        println!("cargo::rerun-if-changed=c.txt");
        println!("cargo::rustc-env=C={}", std::fs::read_to_string("c.txt").unwrap());
        let _ = std::fs::rename("../hold", "../held");
        while std::path::Path::new("../held").exists() { std::thread::sleep(std::time::Duration::from_millis(5)) }
    }"#;
    desk.write("game/build.rs", script);
    desk.write("outside/part.rs", r#"pub const A: &str = "a";"#);
    let mut watched = Watched::start(&desk);
    watched.fails_with("custom build command");
    desk.write("game/c.txt", "c");
    watched.fails_with("b c.txt");
    desk.write("outside/b c.txt", "b");
    watched.shows("abc 4");

    desk.write("outside/part.rs", r#"pub const A: &str = "A";"#);
    watched.shows("Abc 4");
    desk.write("outside/b c.txt", "B");
    watched.shows("ABc 4");

    desk.write("hold", "");
    desk.write("game/c.txt", "1");
    let began = Instant::now();
    while !desk.path("held").exists() && began.elapsed().as_secs() < 600 {
        std::thread::sleep(Duration::from_millis(5));
    }
    desk.write("game/c.txt", "2");
    fs::remove_file(desk.path("held")).unwrap();
    watched.shows("AB2 4");
}

#[test]
fn a_manifest_that_is_broken_renamed_or_no_longer_a_cdylib() {
    const MANIFEST: &str = "game/Cargo.toml";
    let desk = desk_with("before", &printing("", r#"env!("CARGO_PKG_NAME")"#));
    let good = read(&desk, MANIFEST);
    desk.write(MANIFEST, good.replace("[lib]", "[lib"));
    assert!(desk.run("play game --headless --ticks 1", 2).contains("Cargo.toml:4:"));
    let mut watched = Watched::start(&desk);
    assert!(watched.dev.wait_for("build_failed")["place"].as_str().unwrap().contains("Cargo.toml:4:"));
    desk.write(MANIFEST, &good);
    watched.shows("before 4");

    desk.write(MANIFEST, good.replace("[lib]", "[lib"));
    watched.fails_with("Cargo.toml");
    desk.write(MANIFEST, good.replace("cdylib", "rlib"));
    watched.fails_with(r#"add `crate-type = ["cdylib"]`"#);
    desk.write(MANIFEST, good.replace("\"before\"", "\"after-all\""));
    watched.shows("after-all 4");
    assert_eq!(watched.count("started"), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn two_processes_share_a_game_and_a_killed_ones_copy_is_cleared_away() {
    let loaded = |watched: &Watched| {
        let maps = fs::read_to_string(format!("/proc/{}/maps", watched.dev.child.id())).unwrap();
        let paths = maps.lines().filter_map(|line| Some(std::path::PathBuf::from(&line[line.find('/')?..])));
        let mut copies: Vec<_> =
            paths.filter(|path| path.starts_with(games_target().canonicalize().unwrap())).collect();
        copies.dedup();
        assert!(copies.len() == 1 && copies[0].exists(), "{copies:?}");
        copies.remove(0)
    };
    let items = "thread_local!(static KEPT: Vec<u32> = vec![0]);";
    let version = |number| printing(items, &format!("KEPT.with(|kept| kept[0] + {number})"));
    let desk = desk_with("shared", &version(1));
    let both = [Watched::start(&desk), Watched::start(&desk)];
    both.iter().for_each(|watched| watched.shows("1 4"));
    let first_copies = both.each_ref().map(loaded);

    desk.write("game/src/lib.rs", version(2));
    both.iter().for_each(|watched| watched.shows("2 4"));
    assert!(first_copies.iter().all(|copy| !copy.exists()));
    let [_, orphan] = both.each_ref().map(loaded);

    let [survivor, killed] = both;
    drop(killed);
    desk.write("game/src/lib.rs", version(3));
    survivor.shows("3 4");
    assert!(!orphan.exists() && loaded(&survivor).exists());
    assert_eq!(survivor.count("build_failed"), 0);
}
