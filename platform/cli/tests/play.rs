//! `rushlight play`, without a window.

use crate::fixture::ready_made;
use crate::program::Desk;

#[test]
fn a_headless_run_stops_after_its_ticks_and_appends_to_its_log() {
    let desk = Desk::new();
    desk.write("log.jsonl", "{\"event\":\"earlier\"}\n");
    let mut game = desk.spawn("--headless --ticks 30 --scene camp");
    game.wait_for("earlier");
    assert_eq!(game.wait_for("started")["scene"], "camp");
    let stopped = game.finish();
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
