//! Mistakes in a running game, which pause it and never kill it.

use crate::fixture::write_crate;
use crate::program::{Desk, Running};
use serde_json::Value;
use std::path::PathBuf;

/// A game whose state is wrong for good if a tick is lost, repeated, half done or given another input. Tests put code
/// in place of its comments.
const TALLY: &str = r#"
#![allow(warnings)]
use rushlight_api::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Tally {
    count: u64,
    dice: u64,
    taps: u64,
    part: Part,
    /*field*/
}

#[derive(Default, Deserialize)]
struct Part(u64);

impl Serialize for Part {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /*save*/
        serializer.serialize_newtype_struct("Part", &self.0)
    }
}

impl Drop for Part {
    fn drop(&mut self) { /*drop*/ }
}

struct Fuse;

impl Drop for Fuse {
    fn drop(&mut self) { panic!() }
}

unsafe extern "C" {
    safe fn raise(signal: i32) -> i32;
}

fn deeper(list: Vec<u64>) -> usize {
    deeper(list.clone()) + 1
}

impl Game for Tally {
    fn config() -> Config {
        Config::new().title("Tally")
    }

    fn start(&mut self, _scene: &str, _host: &mut Host) { /*start*/ }

    fn update(&mut self, input: &Input, host: &mut Host) {
        assert_eq!(self.count, input.tick(), "a tick was lost or repeated");
        self.count += 1;
        self.part.0 += 1;
        self.taps += u64::from(input.pressed(Key::Space));
        /*update*/
        self.dice += u64::from(input.random().below(1000));
    }

    fn draw(&self, frame: &mut Frame) {
        /*draw*/
        frame.sprite("block", (20, 20));
    }
}

export_game!(Tally);
"#;

fn source(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(TALLY.into(), |source, (slot, code)| source.replace(&format!("/*{slot}*/"), code))
}

/// The start of the place of a slot.
fn line_of(slot: &str) -> String {
    format!("src/lib.rs:{}", TALLY.lines().position(|line| line.contains(slot)).unwrap() + 1)
}

struct Developer {
    dev: Running,
    desk: Desk,
}

impl Developer {
    fn start(name: &str, arguments: &str, edits: &[(&str, &str)]) -> Self {
        let desk = Desk::new();
        write_crate(&desk, name, &source(edits));
        // Otherwise the first build trims the lock file, which leads to a second, and a version may be run twice.
        let mut trim = std::process::Command::new("cargo");
        trim.args(["update", "--workspace", "--offline", "--quiet"]).current_dir(desk.path("game"));
        assert!(trim.status().unwrap().success());
        Self { dev: desk.spawn(&format!("dev game {arguments}")), desk }
    }

    fn save(&self, edits: &[(&str, &str)]) {
        self.desk.write("game/src/lib.rs", source(edits));
    }

    /// Saves a version that does `mistake` halfway through the tick that counts to `count`.
    fn plant(&self, count: u64, mistake: &str) {
        self.save(&[("update", &at(count, mistake))]);
    }

    #[track_caller]
    fn expect_mistake(&mut self, kind: &str, message: &str, slot: &str) -> Value {
        let event = self.dev.wait_for("panicked");
        assert_eq!(event["kind"], kind, "{event}");
        assert!(event["message"].as_str().unwrap().contains(message), "{event}");
        assert!(event["place"].as_str().is_some_and(|place| place.starts_with(&line_of(slot))), "{event}");
        event
    }

    #[track_caller]
    fn expect_exact_rewind(&mut self, tick: u64) {
        let event = self.dev.wait_for("rewound");
        assert_eq!((&event["tick"], &event["replay_failed"]), (&tick.into(), &Value::Null), "{event}");
    }

    /// Expects the game to quit in the state that a run without mistakes has after `count` ticks.
    #[track_caller]
    fn expect_whole(&mut self, count: u64) -> Value {
        let mut input = rushlight_api::Input::new(60, 0);
        let roll = |_| {
            let roll = input.random().below(1000);
            input.advance();
            u64::from(roll)
        };
        let state = self.dev.finish()["state"].take();
        assert_eq!((&state["count"], &state["dice"]), (&count.into(), &(0..count).map(roll).sum::<u64>().into()));
        state
    }

    #[track_caller]
    fn fix_and_quit_at(&mut self, count: u64) {
        self.plant(count, "host.quit()");
        self.expect_whole(count);
    }
}

/// An endless loop that leaves the processor to other tests.
const ASLEEP: &str = "loop { std::thread::sleep(std::time::Duration::from_millis(5)) }";

fn at(count: u64, code: &str) -> String {
    format!("if self.count == {count} {{ {code} }}")
}

#[test]
fn a_fix_goes_on_from_just_before_the_failing_tick() {
    let mut game = Developer::start("panics", "--headless", &[("update", &at(70, "panic!(\"first\")"))]);
    game.expect_mistake("panic", "first", "/*update*/");
    game.expect_exact_rewind(69);

    // Neither new data nor a bad fix loses the place.
    game.desk.write("game/data/block.png", crate::fixture::block(6));
    assert_eq!(game.expect_mistake("panic", "first", "/*update*/")["tick"], 69);
    game.plant(70, "panic!(\"second\")");
    assert_eq!(game.expect_mistake("panic", "second", "/*update*/")["tick"], 69);

    // The new code would count the earlier ticks differently, so it must not be what replays them.
    game.save(&[("draw", "assert!(self.count < 80, \"third\");"), ("update", "if self.count < 70 { self.dice = 0 }")]);
    game.expect_mistake("panic", "third", "/*draw*/");
    assert!((69..80).contains(&game.dev.wait_for("rewound")["tick"].as_u64().unwrap()));
    game.fix_and_quit_at(80);
}

#[test]
fn panics_outside_a_tick_lose_nothing() {
    let mut game = Developer::start("outside", "--headless", &[("start", "panic!(\"starting\")")]);
    game.expect_mistake("panic", "starting", "/*start*/");

    game.save(&[("save", "assert!(self.0 < 5, \"saving\");")]);
    game.expect_mistake("panic", "saving", "/*save*/");
    assert!(game.dev.wait_for("rewound")["replay_failed"].as_str().unwrap().contains("saving"));

    game.save(&[("drop", "assert!(self.0 < 9, \"dropping\")"), ("update", &at(10, "panic!(\"both\")"))]);
    game.expect_mistake("panic", "both", "/*update*/");
    game.expect_exact_rewind(9);

    game.save(&[("drop", "assert!(self.0 < 10, \"dropping\")")]);
    game.dev.wait_for("reloaded");
    game.save(&[("update", "host.quit();")]);
    assert!(game.dev.wait_for("problem")["message"].as_str().unwrap().contains("dropping"));
    let stopped = game.dev.finish();
    assert_eq!(stopped["state"]["count"], stopped["tick"]);
}

#[test]
fn a_replay_that_fails_falls_back_to_the_snapshot_and_says_so() {
    let hidden = "static RUNS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(1); \
        assert!(RUNS.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 4, \"hidden\");";
    let mut game = Developer::start("unrepeatable", "--headless", &[("update", hidden)]);
    let rewound = game.dev.wait_for("rewound");
    assert_eq!((&rewound["from"], &rewound["tick"]), (&3.into(), &0.into()));
    game.fix_and_quit_at(10);
    assert!(game.dev.stderr().contains("could not be replayed"), "{}", game.dev.stderr());
}

#[test]
#[cfg(target_os = "linux")]
fn crashes_pause_the_game() {
    let crashes = [
        ("unsafe { (64 as *mut u64).write_volatile(1) }", "segmentation fault at address 0x40", "/*update*/"),
        ("unsafe { *std::hint::black_box(std::ptr::null_mut()) = 1u8 }", "null pointer", "/*update*/"),
        // It runs out of stack inside `malloc`.
        ("deeper(vec![1]);", "stack overflow", "deeper(list.clone())"),
        ("std::hint::black_box(vec![1u8; 1 << 60]);", "allocation", "/*update*/"),
        // The code that unwinds has only its function's line.
        ("let part = Fuse; panic!()", "`Drop` panicked during a panic", "fn update("),
        ("raise(4);", "illegal instruction", "/*update*/"),
        ("raise(7);", "segmentation fault", "/*update*/"),
        ("raise(8);", "arithmetic fault", "/*update*/"),
    ];
    let mut game = Developer::start("crashes", "--headless", &[("update", &at(5, crashes[0].0))]);
    for (count, (mistake, message, slot)) in (5..).step_by(5).zip(crashes) {
        if count > 5 {
            game.plant(count, mistake);
        }
        game.expect_mistake("crash", message, slot);
        game.expect_exact_rewind(count - 1);
    }
    game.save(&[("draw", "if self.count >= 45 { raise(11); }")]);
    game.expect_mistake("crash", "segmentation fault", "/*draw*/");
    game.fix_and_quit_at(60);
}

#[test]
#[cfg(target_os = "linux")]
fn a_slow_tick_is_waited_for_and_an_endless_one_is_run_again() {
    let slow = at(3, "std::thread::sleep(std::time::Duration::from_millis(3500))");
    // The lock is one that the replay needs.
    let endless = format!("let lock = std::io::stdout().lock(); {}", at(8, "loop {}"));
    let mut game = Developer::start("stalls", "--headless", &[("update", &format!("{slow} {endless}"))]);
    assert_eq!(game.expect_mistake("stall", "endless loop", "/*update*/")["tick"], 2);
    assert_eq!(game.dev.wait_for("recovered")["tick"], 3);
    assert_eq!(game.expect_mistake("stall", "endless loop", "/*update*/")["tick"], 7);
    game.plant(12, "host.quit()");
    game.expect_exact_rewind(7);
    game.expect_whole(12);
}

#[test]
#[cfg(target_os = "linux")]
fn a_loop_that_eats_memory_and_a_start_that_never_ends_are_given_up() {
    let mut game = Developer::start("limits", "--headless", &[("start", ASLEEP)]);
    let event = game.dev.wait_for("panicked");
    assert!(event["message"].as_str().unwrap().starts_with("no answer in 10 s"), "{event}");

    // It stops eating at 2 GB, so that a broken limit fails the test and not the machine.
    game.plant(5, "let all: Vec<_> = (0..2048).map(|_| vec![1u8; 1 << 20]).collect(); panic!(\"ate {}\", all.len())");
    let event =
        std::iter::repeat_with(|| game.dev.wait_for("panicked")).find(|event| event["kind"] != "stall").unwrap();
    assert!(event["message"].as_str().unwrap().contains("over 1 GB"), "{event}");
    game.expect_exact_rewind(4);
    game.fix_and_quit_at(10);
}

#[test]
#[ignore = "needs over 30 s of waiting"]
fn a_stall_ends_a_run_that_nobody_watches() {
    let mut game = Developer::start("unwatched", "--headless --ticks 60", &[("update", &at(5, ASLEEP))]);
    assert_eq!(game.dev.wait_for("panicked")["kind"], "stall");
    assert_eq!(game.dev.wait_for("stopped")["state"]["count"], 4);
    assert_eq!(game.dev.child.wait().unwrap().code(), Some(1));
    assert!(game.dev.stderr().contains("no answer in 30 s"), "{}", game.dev.stderr());
}

#[test]
#[cfg(target_os = "linux")]
fn a_stopped_process_is_no_stall_and_a_fault_outside_the_game_still_kills() {
    use std::os::unix::process::ExitStatusExt;
    // Stops the whole process in the middle of a tick, as a breakpoint does.
    let stop = r#"std::process::Command::new("sh").args(["-c", "kill -STOP $PPID; sleep 2.5; kill -CONT $PPID"])
        .status(); std::thread::sleep(std::time::Duration::from_millis(100))"#;
    let fault = "std::thread::spawn(|| unsafe { (64 as *mut u64).write_volatile(1) });";
    let mut game = Developer::start("stopped", "--headless", &[("update", &(at(3, stop) + &at(5, fault)))]);
    assert_eq!(game.dev.child.wait().unwrap().signal(), Some(11));
    assert!(!game.dev.stderr().contains("does not answer"), "{}", game.dev.stderr());
}

#[test]
fn resume_goes_on_after_the_process_has_died() {
    let mut game = Developer::start("resumes", "--headless", &[("update", &at(150, "std::process::exit(3)"))]);
    assert_eq!(game.dev.child.wait().unwrap().code(), Some(3));
    // Leaving out the flag by mistake does no harm.
    game.desk.run("dev game --headless --ticks 2", 0);

    game.save(&[("field", "added: u8,"), ("update", &at(151, "host.quit()"))]);
    game.dev = game.desk.spawn("dev game --headless --resume");
    let resumed = game.dev.wait_for("resumed");
    assert!((10..150).contains(&resumed["tick"].as_u64().unwrap()), "{resumed}");
    assert!(resumed["notes"].to_string().contains("added"), "{resumed}");
    assert_eq!(game.expect_whole(151)["added"], 0);

    let files = |folder: PathBuf| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folders = files(crate::program::games_target().join("resume"));
    for folder in folders.filter(|folder| folder.file_name().unwrap().to_string_lossy().starts_with("resumes-")) {
        files(folder).for_each(|file| std::fs::write(file, "RUSHSNAP\x01\0\0\0 and so on").unwrap());
    }
    assert!(game.desk.run("dev game --headless --resume", 2).contains(".snapshot: the snapshot is damaged; delete it"));
}

#[test]
fn resume_with_nothing_to_resume_says_what_to_do() {
    let desk = Desk::new();
    write_crate(&desk, "unplayed", TALLY);
    assert!(desk.run("dev game --headless --resume", 2).contains("without --resume"));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a display"]
fn a_paused_window_keeps_the_failing_input_and_obeys_its_keys() {
    use crate::window::{open, take_keyboard, xdotool};
    let desk = Desk::new();
    write_crate(&desk, "windowed", &source(&[("update", "assert!(self.taps < 3, \"third tap\");")]));
    let _keyboard = take_keyboard();
    let mut game = Developer { dev: open(&desk, "dev game").0, desk };
    xdotool("key --delay 60 space space space");
    game.expect_mistake("panic", "third tap", "/*update*/");
    xdotool("key F9");
    let has_switched = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        ["Drawing with OpenGL", "Going on with the CPU"].iter().any(|news| game.dev.stderr().contains(news))
    };
    assert!((0..400).any(has_switched), "{}", game.dev.stderr());

    game.save(&[("update", "panic!(\"{} taps\", self.taps);")]);
    game.expect_mistake("panic", "3 taps", "/*update*/");

    let misfit = source(&[("update", "host.quit();")]).replace("taps: u64", "taps: Vec<bool>");
    // A restart keeps the tick's number, so the game must stop checking it.
    let misfit = misfit.replace("self.taps += u64::from", "self.taps.push").replace("assert_eq!", "_ = ");
    game.desk.write("game/src/lib.rs", misfit);
    game.dev.wait_for("reload_failed");
    xdotool("key F5");
    assert_eq!(game.dev.finish()["state"]["count"], 1);
}
