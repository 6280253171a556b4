//! Animations by tag.

use super::bake;
use rushlight_api::prelude::*;
use rushlight_kit::ClipEvent::{self, Finished, Frame};
use rushlight_kit::ClipPlayer;

/// Each event of the next `ticks`, with its tick.
fn events(player: &mut ClipPlayer, rate: u32, ticks: u32) -> Vec<(u32, ClipEvent)> {
    let table = "frames = 4\nduration = [100, 5, 45, 200]\n[animations]\nrun = [0, 2]\n\
                 hit = { frames = [2, 3], repeat = 1 }\nwave = { frames = [0, 2], order = \"ping-pong\" }";
    let (pack, input) = (bake(&[("hero.png", "1234"), ("hero.toml", table)]), Input::new(rate, 0));
    let assets = pack.assets();
    let sprite = assets.sprite("hero").unwrap();
    (0..ticks).flat_map(|tick| player.update(&sprite, &input).into_iter().map(move |event| (tick, event))).collect()
}

#[test]
fn a_loop_tells_every_frame_on_time_and_never_drifts() {
    let mut player = ClipPlayer::default();
    player.play("run");
    // Frames begin at 0, 100, 105 and 150 ms, and ticks come every 20.
    assert_eq!(events(&mut player, 50, 9), [(0, Frame(0)), (5, Frame(1)), (6, Frame(2)), (8, Frame(0))]);
    player.play("run");
    assert_eq!(events(&mut player, 50, 1), []);

    // A minute is 400 rounds.
    player.restart();
    let minute = events(&mut player, 60, 3601);
    assert_eq!((minute.len(), minute.last()), (1201, Some(&(3600, Frame(0)))));
}

#[test]
fn a_clip_that_ends_says_so_once_and_keeps_its_last_frame() {
    let mut player = ClipPlayer::default();
    player.play("hit");
    assert_eq!(events(&mut player, 10, 9), [(0, Frame(2)), (1, Frame(3)), (3, Finished)]);
    assert_eq!((player.frame(), player.is_finished()), (3, true));

    player.once("wave");
    let expected = [(0, Frame(0)), (100, Frame(1)), (105, Frame(2)), (150, Frame(1)), (155, Finished)];
    assert_eq!(events(&mut player, 1000, 400), expected);
    player.once("wave");
    assert_eq!(events(&mut player, 1000, 400), []);
    player.restart();
    assert_eq!(events(&mut player, 1000, 400), expected);
    player.once("no such tag");
    assert_eq!(events(&mut player, 10, 9).last(), Some(&(4, Finished)));
}
