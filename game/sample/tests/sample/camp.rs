//! Walking about the camp.

use crate::play::{PACK, Play, find};
use rushlight_api::prelude::*;
use serde_json::Value;

const HERO: &str = "people/hero";
/// Along the map's axes.
const PLUS_X: [Key; 2] = [Key::S, Key::D];
const MINUS_Y: [Key; 2] = [Key::W, Key::D];

fn number(object: &Value, name: &str) -> u64 {
    object["animator"][name].as_u64().unwrap()
}

#[test]
fn in_sixty_ticks_the_fires_keep_their_exact_speeds_and_the_torches_are_out_of_step() {
    // At 25 ticks a second, each tick is one beat.
    let mut play = Play::new(25);
    let first = play.scenery("torch");
    assert_eq!(first.len(), 12);
    assert!(first.iter().all(|torch| (188..=212).contains(&number(torch, "speed"))));

    let mut sequences = vec![Vec::new(); 12];
    for tick in 0..60 {
        assert_eq!(number(&play.scenery("bonfire")[0], "frame"), tick % 20);
        for ((torch, first), sequence) in play.scenery("torch").iter().zip(&first).zip(&mut sequences) {
            let phase = number(first, "frame") * 256 + number(first, "fraction");
            assert_eq!(number(torch, "frame"), (phase + tick * number(first, "speed")) / 256 % 20);
            sequence.push(number(torch, "frame"));
        }
        let showing: OrderedSet<u64> = sequences.iter().map(|sequence| sequence[tick as usize]).collect();
        assert!(showing.len() >= 6, "only {showing:?} at tick {tick}");
        play.run(&[], 1);
    }
    assert_eq!(sequences.into_iter().collect::<OrderedSet<_>>().len(), 12);
}

#[test]
fn animation_keeps_time_at_sixty_ticks_a_second_and_still_things_have_no_state() {
    let (mut slow, mut fast) = (Play::new(25), Play::new(60));
    slow.run(&[], 50);
    fast.run(&[], 120);
    assert_eq!(slow.camp()["scenery"], fast.camp()["scenery"]);
    assert!(fast.scenery("stash").is_empty() && fast.scenery("pine").is_empty());
}

#[test]
fn the_hero_walks_in_eight_directions_at_one_speed() {
    let (w, a, s, d) = (Key::W, Key::A, Key::S, Key::D);
    let ways: [(&[Key], _, _); 8] = [
        (&[s], "south", (1, 1)),
        (&[s, a], "south_west", (0, 1)),
        (&[Key::Left], "west", (-1, 1)),
        (&[w, a], "north_west", (-1, 0)),
        (&[Key::Up], "north", (-1, -1)),
        (&[w, d], "north_east", (0, -1)),
        (&[d], "east", (1, -1)),
        (&[s, d], "south_east", (1, 0)),
    ];
    let start = find("waypoint").min();
    for (keys, facing, way) in ways {
        let mut play = Play::at(start);
        play.run(keys, 16);
        assert!((play.hero() - start - Vec2::from(way).normalized() * 0.5).length() < 0.001, "{facing}");
        assert_eq!(play.camp()["hero"]["facing"], facing);
    }
}

#[test]
fn the_bonfire_blocks_the_way_and_sorts_with_the_hero() {
    let fire = find("bonfire").min();
    let radius = PACK.assets().object("bonfire").unwrap().radius();
    for (side, key) in [(1.0, Key::W), (-1.0, Key::S)] {
        let mut play = Play::at(fire + Vec2::new(0.8, 0.8) * side);
        play.run(&[key], 30);
        assert!((radius..radius + 0.25).contains(&(play.hero() - fire).length()));
        let (hero, flames) = (play.order(HERO), play.order("objects/bonfire"));
        assert!(if side > 0.0 { flames.1 < hero.0 } else { hero.1 < flames.0 }, "{side}: {hero:?}, {flames:?}");
    }
}

#[test]
fn stepping_on_the_waypoint_operates_it_once_and_leaves_it_on() {
    let mut play = Play::at(find("waypoint").min() + Vec2::new(0.0, 1.0));
    play.run(&[], 1);
    assert!(play.scenery("waypoint").is_empty(), "it should start asleep");
    play.run(&MINUS_Y, 20);
    assert_eq!(play.scenery("waypoint")[0]["mode"], "op");
    assert!(play.order("objects/waypoint").1 < play.order(HERO).0);
    play.run(&[], 60);
    assert_eq!(play.scenery("waypoint")[0]["mode"], "on");

    play.run(&PLUS_X, 30);
    play.run(&[Key::W, Key::A], 30);
    assert_eq!(play.scenery("waypoint")[0]["mode"], "on");
}

#[test]
fn the_waypoints_stones_block_the_way() {
    let middle = find("waypoint").min();
    for keys in [&[Key::W][..], &[Key::W, Key::A], &MINUS_Y] {
        let mut play = Play::at(middle);
        play.run(keys, 60);
        assert!((play.hero() - middle).length() < 1.0, "{keys:?}: {:?}", play.hero() - middle);
    }
}

#[test]
fn the_hero_crosses_the_bridge_above_its_floors_and_cannot_fall_off() {
    let (ramp, deck) = (find("ramp"), find("deck"));
    let mut play = Play::at(ramp.min() + Vec2::new(-0.125, 0.5));
    for step in 1..=44 {
        play.run(&PLUS_X, 8);
        let along = f64::from(step) / 4.0 - 0.125;
        assert!((play.height() - (along.min(11.0 - along) * 16.0).min(64.0)).abs() < 0.1, "step {step}");
        let floor = if deck.contains(play.hero()) { "bridge/deck" } else { "bridge/ramp" };
        assert!(play.order(floor).1 < play.order(HERO).0, "step {step}");
    }
    play.run(&[Key::W, Key::A], 176);
    play.run(&MINUS_Y, 60);
    assert!(deck.contains(play.hero()) && play.height() == 64.0);
}

#[test]
fn the_hero_passes_under_the_deck_but_not_through_a_ramp() {
    let (ramp, deck) = (find("ramp"), find("deck"));
    let mut play = Play::at(deck.min() + Vec2::new(1.5, 1.5));
    play.run(&MINUS_Y, 80);
    assert!(play.hero().y < deck.y - 0.9 && play.height() == 0.0);
    assert!(play.order(HERO).1 < play.order("bridge/deck").0);

    let mut play = Play::at(ramp.min() + Vec2::new(0.6, 1.3));
    play.run(&MINUS_Y, 30);
    assert!(play.hero().y > ramp.max().y && play.height() == 0.0);
    assert!(play.order("bridge/").1 < play.order(HERO).0);
}

#[test]
fn villagers_wander_near_home() {
    let mut play = Play::new(60);
    let places = |play: &Play| -> Vec<Vec2> {
        let villagers = play.camp()["villagers"].take();
        villagers
            .as_array()
            .unwrap()
            .iter()
            .map(|each| serde_json::from_value(each["walker"].clone()).unwrap())
            .collect()
    };
    let homes = places(&play);
    let mut farthest = vec![0.0f32; homes.len()];
    for _ in 0..30 {
        play.run(&[], 60);
        for ((far, place), &home) in farthest.iter_mut().zip(places(&play)).zip(&homes) {
            *far = far.max((place - home).length());
        }
    }
    assert!(farthest.len() >= 3 && farthest.iter().all(|far| (0.5..3.0).contains(far)), "{farthest:?}");
}

#[test]
fn a_game_restored_at_every_tick_is_the_same_game() {
    let (mut steady, mut restored) = (Play::new(60), Play::new(60));
    for _ in 0..200 {
        steady.run(&[Key::D], 1);
        restored.run(&[Key::D], 1);
        restored.game = serde_json::from_value(serde_json::to_value(&restored.game).unwrap()).unwrap();
    }
    assert_eq!(steady.camp(), restored.camp());
    let pixels = |play: &Play| rushlight_cpu::reference::draw(play.draw().buffer(), PACK.assets().art().atlas);
    assert!(pixels(&steady) == pixels(&restored));
}

#[test]
fn nothing_sorts_in_a_cycle_on_under_or_beside_the_bridge() {
    let (ramp, deck) = (find("ramp"), find("deck"));
    for (step, across) in (-4..48).flat_map(|step| [-0.3, 0.25, 0.75, 1.3].map(|across| (step, across))) {
        let along = step as f32 / 4.0;
        let place = ramp.min() + Vec2::new(along, across);
        let floor = if (0.0..1.0).contains(&across) { (along.min(11.0 - along) * 16.0).clamp(0.0, 64.0) } else { 0.0 };
        // A cycle is a problem, which fails the drawing.
        Play::above(place, floor).draw();
        if deck.contains(place) {
            Play::at(place).draw();
        }
    }
}

#[test]
fn nothing_sorts_in_a_cycle_at_the_foot_of_the_ramp() {
    for (back, across) in (1..8).flat_map(|back| (-4..14).map(move |across| (back, across))) {
        Play::at(find("ramp").min() + Vec2::from((-back, across)) / 10.0).draw();
    }
}
