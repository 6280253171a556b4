//! Walking by the pointer, and tile by tile.

use crate::play::{PACK, Play, find};
use rushlight_api::prelude::*;

/// With nobody to get in the way.
fn alone(place: Vec2, height: f32, walking: &str) -> Play {
    let mut play = Play::above(place, height);
    play.edit(|state| {
        state["camp"]["villagers"] = serde_json::json!([]);
        state["settings"]["value"]["walking"] = walking.into();
    });
    play
}

#[track_caller]
fn click_and_arrive(play: &mut Play, place: Vec2) {
    play.click(place, 0.0);
    play.until(|state| state["camp"]["steering"]["goal"].is_null());
}

#[test]
fn a_click_leads_around_the_fire_and_one_on_the_fire_leads_to_its_edge() {
    let fire = find("bonfire").min();
    let (start, goal) = (fire + Vec2::new(1.5, -0.125), fire + Vec2::new(-1.5, 0.875));
    for walking in ["free", "tiles"] {
        let mut play = alone(start, 0.0, walking);
        click_and_arrive(&mut play, goal);
        assert!(play.hero().distance(goal) < 0.01, "{walking}: {:?}", play.hero());
    }
    let mut play = alone(start + Vec2::new(1.0, 0.0), 0.0, "free");
    click_and_arrive(&mut play, fire);
    let gap = play.hero().distance(fire) - PACK.assets().object("bonfire").unwrap().radius();
    assert!((0.2..0.5).contains(&gap), "{gap}");
}

#[test]
fn a_click_from_the_top_of_the_bridge_leads_down_a_ramp() {
    let (deck, goal) = (find("deck"), Vec2::new(20.5, 17.5));
    for walking in ["free", "tiles"] {
        let mut play = alone(deck.center(), 64.0, walking);
        click_and_arrive(&mut play, goal);
        assert!(play.hero().distance(goal) < 0.01 && play.height() == 0.0, "{walking}: {:?}", play.hero());
    }
}

#[test]
fn a_held_button_follows_the_pointer_until_it_is_let_go() {
    let start = find("waypoint").min() + Vec2::new(0.0, 1.0);
    let mut play = alone(start, 0.0, "free");
    // A cell along x from the hero, who must keep going as the view scrolls.
    play.input.set_pointer(Vec2::new(352.0, 200.0));
    play.input.set(MouseButton::Left, true);
    play.run(&[Key::LeftShift], 32);
    play.input.set(MouseButton::Left, false);
    play.run(&[], 30);
    assert!(play.hero().distance(start + Vec2::new(2.0, 0.0)) < 0.2, "{:?}", play.hero() - start);
}

#[test]
fn by_tiles_a_tap_is_one_tile_a_held_key_never_pauses_and_the_fire_blocks() {
    let start = Vec2::new(19.5, 19.5);
    let mut play = alone(start, 0.0, "tiles");
    for (key, end) in [(Key::A, start), (Key::D, start + Vec2::new(1.0, 0.0))] {
        play.tap(&[key]);
        play.run(&[], 60);
        assert!(play.hero().distance(end) < 0.001, "{key:?}: {:?}", play.hero());
    }
    for _ in 0..90 {
        let before = play.hero();
        play.run(&[Key::W], 1);
        assert!((before.y - play.hero().y - 1.875 / 60.0).abs() < 0.001, "{before:?}");
    }
}
