//! What the scripts in `captures/` cannot set up.

use crate::play::{Play, host_without_files};
use rushlight_api::prelude::*;
use rushlight_sample::Sample;

#[test]
fn a_scene_that_fails_to_load_says_why_and_is_not_saved_as_progress() {
    let mut game = Sample::default();
    game.start("camp", &mut host_without_files(Assets::default()));
    let mut play = Play { game, ..Play::new(60) };
    play.run(&[], 1);
    let state = play.state();
    assert_eq!([&state["scene"], &state["menu"]["screen"]], ["title", "failure"]);
    assert!(state["failure"].as_str().unwrap().contains("data/camp.tmx is missing"));
    assert!(state["progress"]["value"]["scene"].is_null());
    play.draw();

    // The data is whole by now, as it would be after a reload.
    play.tap(&[Key::Enter, Key::Enter]);
    assert_eq!(play.state()["scene"], "camp");
}
