//! `rushlight play`, without a window.

use crate::fixture::ready_made;
use crate::program::Desk;

#[test]
fn a_headless_run_stops_after_its_ticks_and_appends_to_its_log() {
    let desk = Desk::new();
    desk.write("log.jsonl", "{\"event\":\"earlier\"}\n");
    desk.run("--headless --ticks 30 --scene camp --log log.jsonl", 0);
    let log = std::fs::read_to_string(desk.path("log.jsonl")).unwrap();
    let events: Vec<serde_json::Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [earlier, started, .., stopped] = events.as_slice() else { panic!("{log}") };
    assert_eq!([&earlier["event"], &started["scene"], &stopped["event"]], ["earlier", "camp", "stopped"]);
    assert_eq!((&stopped["tick"], &stopped["frames"]), (&30.into(), &30.into()));
    assert!(stopped["state"]["camp"]["hero"]["x"].is_number());
}

#[test]
fn a_run_leaves_no_copy_of_the_library_behind() {
    let desk = ready_made();
    desk.run("game --headless --ticks 3", 0);
    assert_eq!(desk.path("game").read_dir().unwrap().count(), 2);
}

// Elsewhere there is no way to take the display away.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_and_writes_a_tour() {
    use crate::program::{expect_status, read_png};

    let desk = Desk::new();
    let mut command = desk.command("");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", desk.path(""));
    let said = expect_status(command.output().unwrap(), 0);
    assert!(said.lines().count() == 1 && said.contains("no display"), "{said}");

    let (width, height, _) = read_png(&desk.path("rushlight-tour.png"));
    assert_eq!((width, height), (640, 360));
    let gif = gif::Decoder::new(std::fs::File::open(desk.path("rushlight-tour.gif")).unwrap()).unwrap();
    let frames: std::collections::BTreeSet<_> = gif.into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert!(frames.len() > 40, "only {} different frames", frames.len());
    assert!(desk.path("rushlight-tour.gif").metadata().unwrap().len() < 4_000_000);
}
