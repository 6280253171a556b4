//! What the player sees and hears, and what the settings do to it.

use crate::play::{Play, find};
use rushlight_api::prelude::*;
use rushlight_api::sound::{Group, SoundRequest};
use serde_json::json;

fn with_setting(name: &str, value: serde_json::Value) -> Play {
    let mut play = Play::new(60);
    play.edit(|state| state["settings"]["value"][name] = value);
    play
}

#[test]
fn the_camera_trails_further_at_65_percent_and_neither_hero_nor_ground_steps_back() {
    // Down the screen the hero covers 0.7 pixels a tick, which rounding makes uneven.
    for keys in [&[Key::S][..], &[Key::S, Key::D]] {
        let furthest = [100, 65].map(|speed| {
            let mut play = with_setting("camera_speed", json!(speed));
            let row = |play: &Play| ((play.hero().x + play.hero().y) * 16.0).round();
            let (mut lead, mut top) = (0.0, row(&play));
            for _ in 0..50 {
                play.run(keys, 1);
                assert!(play.lead().y >= lead && row(&play) - play.lead().y >= top, "{keys:?} at {speed}%");
                (lead, top) = (play.lead().y, row(&play) - play.lead().y);
            }
            play.run(&[], 90);
            assert_eq!(play.lead(), Vec2::ZERO);
            lead
        });
        assert!((furthest[0] / furthest[1] - 0.65).abs() < 0.1, "{furthest:?}");
    }
}

#[test]
fn lower_light_quality_lights_less_and_the_lowest_has_no_light_map() {
    let [low, medium, high] = ["low", "medium", "high"].map(|quality| {
        let store = with_setting("light", json!(quality)).draw();
        let map = &store.buffer().light_map;
        let darkest = map.iter().min().copied();
        map.iter().filter(|&&level| Some(level) > darkest).count()
    });
    assert!(low == 0 && 0 < medium && medium < high, "{low}, {medium}, {high}");
}

#[test]
fn a_footstep_sounds_exactly_when_a_foot_lands() {
    let mut play = with_setting("light", json!("high"));
    play.edit(|state| state["camp"]["villagers"] = json!([]));
    let pose = |play: &Play| (play.camp()["hero"]["stride"].as_f64().unwrap() * 8.0) as u32;
    let mut steps = 0;
    for _ in 0..100 {
        let before = pose(&play);
        play.run(&[Key::S, Key::D], 1);
        let heard = play.sounds.iter().filter(|sound| matches!(sound, SoundRequest::Once(_))).count();
        assert_eq!(heard, usize::from(pose(&play) != before && [0, 4].contains(&pose(&play))));
        steps += heard;
    }
    assert_eq!(steps, 5);
}

#[test]
fn the_fire_is_heard_on_its_side_and_fainter_from_afar() {
    let [left, far_left, right] = [1.0, 3.0, -1.0].map(|side| {
        let mut play = Play::at(find("bonfire").min() + Vec2::new(1.0, -1.0) * side);
        play.run(&[], 1);
        let mut loops =
            play.sounds.iter().filter_map(|each| if let SoundRequest::Loop(cue, _) = each { Some(*cue) } else { None });
        loops.next_back().unwrap()
    });
    assert!(left.pan < 0.0 && right.pan > 0.0 && far_left.volume < left.volume && left.volume == right.volume);
}

#[test]
fn a_pause_holds_all_but_the_menus_and_a_volume_applies_on_the_tick_that_changes_it() {
    let mut play = Play::new(60);
    play.run(&[Key::Escape], 1);
    let is_held = |play: &Play, group| play.sounds.contains(&SoundRequest::Pause(group));
    assert!([Group::Effects, Group::Ambience, Group::Music].iter().all(|&group| is_held(&play, group)));
    assert!(!is_held(&play, Group::Menus));

    play.tap(&[Key::Down, Key::Enter, Key::Down, Key::Down, Key::Down, Key::Left]);
    assert!(play.sounds.contains(&SoundRequest::Volume(Group::Music, 0.49)) && !is_held(&play, Group::Music));
    assert!(play.sounds.iter().any(|sound| matches!(sound, SoundRequest::Once(cue) if cue.group == Group::Menus)));
}
