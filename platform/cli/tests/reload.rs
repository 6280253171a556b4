//! `rushlight dev`, on games that are really edited and rebuilt.

use crate::fixture::{SOURCE, block, with_line, write_crate};
use crate::program::{Desk, Running};

fn develop(name: &str, source: &str) -> (Desk, Running) {
    let desk = Desk::new();
    write_crate(&desk, name, source);
    let mut dev = desk.spawn("dev game --headless --scene second");
    dev.wait_for("first_frame");
    (desk, dev)
}

/// A version that adds a million a tick, and quits after five.
fn edited() -> String {
    with_line("self.count += 999_999; if self.count >= 5_000_000 { host.quit() }")
}

#[test]
fn an_edit_brings_new_behaviour_to_the_old_state() {
    let (desk, mut dev) = develop("edit", SOURCE);
    desk.write("game/src/lib.rs", edited());
    let old_ticks = dev.wait_for("reloaded")["tick"].as_u64().unwrap();
    let state = &dev.finish()["state"];
    assert!(old_ticks > 0);
    assert_eq!(state["count"], old_ticks + 5_000_000);
    assert_eq!(state["scene"], "second");
}

#[test]
fn a_failed_build_leaves_the_old_code_running() {
    let (desk, mut dev) = develop("mistake", SOURCE);
    desk.write("game/src/lib.rs", with_line("self.cuont += 1;"));
    let failed = dev.wait_for("build_failed");
    let line = SOURCE.lines().position(|line| line.contains("self.count += 1;")).unwrap() + 1;
    assert!(failed["place"].as_str().unwrap().contains(&format!("lib.rs:{line}:")), "{failed}");
    assert!(dev.stderr().contains("no field `cuont`"), "{}", dev.stderr());

    desk.write("game/src/lib.rs", edited());
    let old_ticks = dev.wait_for("reloaded")["tick"].as_u64().unwrap();
    assert!(old_ticks > failed["tick"].as_u64().unwrap());
    assert_eq!(dev.finish()["state"]["count"], old_ticks + 5_000_000);
}

#[test]
fn a_state_that_no_longer_fits_is_kept_by_the_old_code() {
    let (desk, mut dev) = develop("misfit", SOURCE);
    desk.write(
        "game/src/lib.rs",
        SOURCE.replace("scene: String", "scene: f32").replace("scene.into()", "scene.len() as f32"),
    );
    assert!(dev.wait_for("reload_failed")["message"].as_str().unwrap().contains("cannot be carried over"));
    desk.write("game/src/lib.rs", edited());
    let old_ticks = dev.wait_for("reloaded")["tick"].as_u64().unwrap();
    assert_eq!(dev.finish()["state"]["count"], old_ticks + 5_000_000);
}

#[test]
fn a_panic_pauses_and_its_half_changed_state_is_never_used() {
    let (desk, mut dev) = develop("panic", &with_line("if self.count == 70 { self.count = 777; panic!(\"planted\") }"));
    let panicked = dev.wait_for("panicked");
    assert_eq!((&panicked["tick"], &panicked["message"]), (&69.into(), &"planted".into()));
    assert!(panicked["place"].as_str().unwrap().contains("lib.rs:"));

    desk.write("game/src/lib.rs", edited());
    assert_eq!(dev.finish()["state"]["count"], 5_000_069);
}

#[test]
fn edited_data_is_reloaded_and_broken_data_is_not() {
    let (desk, mut dev) = develop("data", &with_line("if self.block_width == 6.0 { host.quit() }"));
    desk.write("game/data/block.png", &block(6)[..40]);
    assert!(dev.wait_for("bake_failed")["message"].as_str().unwrap().contains("block.png"));
    desk.write("game/data/block.png", block(6));
    dev.wait_for("assets_reloaded");
    let stopped = dev.finish();
    assert_eq!((&stopped["state"]["block_width"], &stopped["state"]["count"]), (&6.0.into(), &stopped["tick"]));
}

#[test]
fn a_script_is_not_left_waiting_for_a_first_build_that_failed() {
    let desk = Desk::new();
    write_crate(&desk, "broken", &with_line("not rust"));
    assert!(desk.run("dev game --headless --ticks 5", 2).ends_with("broken does not build; fix the errors above\n"));
}
