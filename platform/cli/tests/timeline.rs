//! What `dev` learns from a game's history.

use crate::fixture::{with_line, write_crate};
use crate::program::Desk;

const HIDDEN: &str = "static RUNS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0); \
    self.wheel.x = RUNS.fetch_add(1, std::sync::atomic::Ordering::Relaxed) as f32;";

#[test]
fn dev_warns_of_a_game_that_is_not_deterministic_and_of_no_other() {
    let desk = Desk::new();
    write_crate(&desk, "wayward", &with_line(""));
    assert!(!desk.run("dev game --headless --ticks 180", 0).contains("deterministic"));

    desk.write("game/src/lib.rs", with_line(HIDDEN));
    let mut dev = desk.spawn("dev game --headless");
    let warning = dev.wait_for("not_deterministic");
    assert!(warning["message"].as_str().unwrap().contains("`wheel.x`"), "{warning}");
    assert!(dev.stderr().contains("the game is not deterministic"), "{}", dev.stderr());
}

#[test]
fn a_recovery_that_ends_in_another_state_is_noticed() {
    let desk = Desk::new();
    write_crate(&desk, "diverges", &with_line(&format!("{HIDDEN} assert!(self.count < 20);")));
    let mut dev = desk.spawn("dev game --headless");
    assert_eq!(dev.wait_for("rewound")["tick"], 19);
    let warning = dev.wait_for("not_deterministic");
    assert!(warning["message"].as_str().unwrap().contains("tick 19, `wheel.x`"), "{warning}");
}
