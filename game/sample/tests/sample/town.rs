//! The town's rules, one at a time. The scripts in `captures/` walk through it.

use crate::play::{PACK, Play};
use rushlight_api::Control;
use rushlight_api::prelude::*;
use rushlight_kit::body::Places;
use rushlight_kit::ui::Words;
use serde_json::{Value, json};
use std::f32::consts::{FRAC_PI_2, PI};

/// The yaws that look along the town's compass.
const NORTH: f32 = PI;
const EAST: f32 = FRAC_PI_2;
const WEST: f32 = -FRAC_PI_2;

fn start() -> Play {
    let mut play = Play::start("town", "", 60);
    play.run(&[], 1);
    play
}

fn stand(play: &mut Play, [x, z]: [f32; 2], yaw: f32) {
    play.edit(|state| {
        state["town"]["body"]["position"] = json!({ "x": x, "y": 0.1, "z": z });
        state["town"]["orbit"]["yaw"] = yaw.into();
    });
    play.run(&[], 12);
}

fn get(play: &Play, path: &str) -> Value {
    play.state().pointer(path).unwrap_or_else(|| panic!("no {path}")).clone()
}

fn number(play: &Play, path: &str) -> f32 {
    get(play, path).as_f64().unwrap() as f32
}

fn tap(play: &mut Play, control: impl Into<Control> + Copy) {
    for is_down in [true, false] {
        play.input.set(control, is_down);
        play.run(&[], 1);
    }
}

/// How far the camera turns to the right.
fn turn(play: &mut Play, act: impl FnOnce(&mut Play)) -> f32 {
    let before = number(play, "/town/orbit/yaw");
    act(play);
    (before - number(play, "/town/orbit/yaw") + PI).rem_euclid(2.0 * PI) - PI
}

fn move_mouse(play: &mut Play) {
    play.input.move_mouse(Vec2::new(100.0, 0.0));
    play.run(&[], 1);
}

#[test]
fn the_mouse_looks_while_it_is_locked_or_dragged_and_menus_give_the_lock_back() {
    let mut play = start();
    let locked = turn(&mut play, move_mouse);
    assert!(play.locks_cursor && locked > 0.1);
    tap(&mut play, Key::Escape);
    assert!(turn(&mut play, move_mouse).abs() < 1e-5 && !play.locks_cursor);
    tap(&mut play, Key::Escape);
    assert!(play.locks_cursor);

    tap(&mut play, Key::M);
    assert!(turn(&mut play, move_mouse).abs() < 1e-5 && !play.locks_cursor);
    play.input.set(MouseButton::Left, true);
    assert!((turn(&mut play, move_mouse) - locked).abs() < 1e-4);
    play.tap(&[Key::Escape, Key::Escape]);
    assert!(!play.locks_cursor);
}

#[test]
fn keys_and_the_right_stick_turn_alike_at_the_speed_that_is_set() {
    let mut play = start();
    let right = turn(&mut play, |play| play.run(&[Key::E], 10));
    assert!(right > 0.2 && (turn(&mut play, |play| play.run(&[Key::Q], 10)) + right).abs() < 1e-4);
    play.edit(|state| state["settings"]["value"]["camera_speed"] = 65.into());
    play.input.set_stick(Stick::Right, Vec2::new(1.0, 0.0));
    assert!((turn(&mut play, |play| play.run(&[], 10)) - 0.65 * right).abs() < 1e-3);
}

#[test]
fn each_figure_plays_the_clip_of_its_real_speed_at_the_rate_of_its_stride() {
    let assets = PACK.assets();
    let heights = ["knight", "courier"].map(|name| {
        let (mut play, model) = (Play::start("town", name, 60), assets.model(&*format!("figures/{name}")).unwrap());
        for (keys, clip, speed) in [(&[Key::W][..], "Walk", 3.2), (&[Key::W, Key::Shift], "Run", 5.6)] {
            play.run(keys, 10);
            assert_eq!(get(&play, "/town/character/motion/clip"), clip);
            let (clip, rate) = (model.clip(clip).unwrap(), number(&play, "/town/character/motion/rate"));
            let covered = clip.properties().number("stride").unwrap() * rate / clip.duration();
            assert!((covered - speed).abs() < 0.01, "{name}: {covered}");
        }
        play.draw();
        stand(&mut play, [0.0, 20.5], 0.0);
        play.run(&[Key::W, Key::Shift], 60);
        assert_eq!(get(&play, "/town/character/motion/clip"), "Idle", "{name} is pushing at the gate");
        model.bounds().1.y
    });
    assert!(heights[0] > heights[1] + 0.15, "{heights:?}");
}

#[test]
fn every_button_of_an_action_does_it() {
    let buttons: [[Control; 3]; 2] = [
        [MouseButton::Right.into(), Key::Space.into(), Key::R.into()],
        [PadButton::LeftStick.into(), PadButton::West.into(), PadButton::Select.into()],
    ];
    for [sprint, jump, reset] in buttons {
        let mut play = start();
        let spawn = number(&play, "/town/body/position/z");
        play.input.set(sprint, true);
        play.run(&[Key::W], 10);
        assert!((number(&play, "/town/body/speed") - 5.6).abs() < 0.01);
        tap(&mut play, jump);
        assert_eq!(get(&play, "/town/character/motion/clip"), "Jump");
        tap(&mut play, reset);
        assert_eq!((get(&play, "/town/body/recoveries"), number(&play, "/town/body/position/z")), (json!(1), spawn));
    }
}

#[test]
fn a_place_is_offered_only_when_it_is_near_and_faced() {
    let mut play = start();
    for (at, yaw, offer) in
        [([13.0, 4.0], EAST, json!("yard")), ([12.0, 4.0], EAST, json!(null)), ([13.0, 4.0], NORTH, json!(null))]
    {
        stand(&mut play, at, yaw);
        assert_eq!((get(&play, "/town/offer"), get(&play, "/town/place")), (offer.clone(), json!("yard")));
        play.tap(&[Key::F]);
        assert_eq!(get(&play, "/menu/screen"), if offer.is_null() { "" } else { "place" });
        tap(&mut play, PadButton::East);
    }
}

#[test]
fn the_corner_names_the_street_from_the_first_frame() {
    assert_eq!(get(&Play::start("town", "", 60), "/town/place"), "street");
}

#[test]
fn the_errand_is_done_in_any_order_and_counts_once() {
    let views = [("shop", [-5.5, 8.4], WEST), ("stair", [0.0, -15.4], NORTH), ("yard", [13.0, 4.0], EAST)];
    let errand = |play: &Play, key: &str| get(play, &format!("/progress/value/errand/{key}"));
    let examine = |play: &mut Play, (place, at, yaw): (&str, [f32; 2], f32)| {
        stand(play, at, yaw);
        tap(play, Key::F);
        assert_eq!((get(play, "/menu/screen"), get(play, "/town/examined")), (json!("place"), json!(place)));
    };
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let mut play = start();
        for (done, view) in (1..).zip(order) {
            examine(&mut play, views[view]);
            assert_eq!(errand(&play, "examined").as_array().unwrap().len(), done);
            // Until all three are seen, Back is the only button.
            let keys: &[Key] = if done < 3 { &[Key::Right, Key::Enter] } else { &[Key::Escape] };
            play.tap(keys);
            assert_eq!((get(&play, "/menu/screen"), errand(&play, "deliveries")), (json!(""), json!(0)), "{order:?}");
        }
        for _ in 0..2 {
            examine(&mut play, views[2]);
            play.tap(&[Key::Right, Key::Enter, Key::Enter]);
            assert_eq!((get(&play, "/menu/screen"), errand(&play, "deliveries")), (json!(""), json!(1)), "{order:?}");
        }
    }
}

#[test]
fn the_button_that_closes_the_panel_neither_jumps_nor_opens_it_again() {
    let mut play = start();
    stand(&mut play, [-5.5, 8.4], WEST);
    for close in [Control::from(Key::Space), PadButton::South.into()] {
        tap(&mut play, Key::F);
        assert_eq!(get(&play, "/menu/screen"), "place");
        play.input.set(close, true);
        play.run(&[], 5);
        play.input.set(close, false);
        play.run(&[], 2);
        assert_eq!((get(&play, "/menu/screen"), get(&play, "/town/body/jumps")), (json!(""), json!(0)));
    }
}

#[test]
fn falling_out_of_the_world_returns_to_the_start_and_is_counted() {
    let mut play = start();
    let spawn = number(&play, "/town/body/position/z");
    stand(&mut play, [500.0, 0.0], EAST);
    play.until(|state| state["town"]["body"]["recoveries"] != 0);
    assert_eq!((get(&play, "/town/body/recoveries"), number(&play, "/town/body/position/z")), (json!(1), spawn));
    assert!(math::cos(number(&play, "/town/orbit/yaw")) < -0.999, "the camera looks up the street again");
}

#[test]
fn a_town_action_is_rebound_without_taking_the_camps_key() {
    let mut play = start();
    stand(&mut play, [-5.5, 8.4], WEST);
    play.tap(&[Key::Escape, Key::Down, Key::Down, Key::Enter]);
    play.tap(&[Key::Down; 8]);
    play.tap(&[Key::Enter, Key::E, Key::Escape, Key::Escape]);
    let bindings = get(&play, "/settings/value/bindings");
    assert!(bindings["examine"][0] == "E" && bindings["act"].is_null(), "{bindings}");
    play.tap(&[Key::F]);
    assert_eq!(get(&play, "/menu/screen"), "");
    assert!(turn(&mut play, |play| play.tap(&[Key::E])).abs() < 1e-5);
    assert_eq!(get(&play, "/menu/screen"), "place");
}

#[test]
fn the_well_hides_the_yard_from_one_who_is_near_and_faces_it() {
    let (mut play, yard) = (start(), Places::of(PACK.assets().model("town").unwrap()).position("yard").unwrap());
    for (yaw, offer) in [(NORTH, json!("yard")), (-2.0 * PI / 3.0, json!(null))] {
        let feet = yard - Vec3::from_yaw_pitch(yaw, 0.0) * 2.8;
        stand(&mut play, [feet.x, feet.z], yaw);
        let stood: Vec3 = serde_json::from_value(get(&play, "/town/body/position")).unwrap();
        assert!((stood - feet).length() < 0.05, "{stood:?} is not {feet:?}");
        assert_eq!(get(&play, "/town/offer"), offer);
    }
}

#[test]
fn the_panel_holds_the_player_scrolls_closes_without_a_pause_and_outlasts_one() {
    let mut play = start();
    stand(&mut play, [-5.5, 8.4], WEST);
    let screen = |play: &Play| (get(play, "/menu/screen"), get(play, "/menu/paused"));
    for close in [Control::from(Key::Escape), PadButton::East.into(), Key::Enter.into()] {
        tap(&mut play, PadButton::South);
        let body = get(&play, "/town/body");
        play.run(&[Key::A, Key::R], 3);
        assert_eq!((get(&play, "/town/body"), play.locks_cursor), (body, false));
        tap(&mut play, close);
        assert_eq!((screen(&play), play.locks_cursor), ((json!(""), json!(false)), true));
    }
    tap(&mut play, Key::F);
    tap(&mut play, Key::PageDown);
    let scroll = number(&play, "/menu/scroll");
    assert!(scroll > 0.0);
    for pause in [Some(Control::from(Key::Tab)), Some(PadButton::Start.into()), None] {
        match pause {
            Some(control) => tap(&mut play, control),
            None => [false, true].into_iter().for_each(|has_focus| {
                play.input.set_focus(has_focus);
                play.run(&[], 2);
            }),
        }
        assert_eq!(screen(&play), (json!("pause"), json!(true)));
        tap(&mut play, Key::Enter);
        assert_eq!((screen(&play), number(&play, "/menu/scroll")), ((json!("place"), json!(false)), scroll));
    }
}

#[test]
fn the_waypoint_leads_to_the_town_and_its_gate_leads_back() {
    let mut play = Play::at(crate::play::find("waypoint").min());
    play.tap(&[Key::E, Key::Down, Key::Enter]);
    assert_eq!(get(&play, "/scene"), "town");
    stand(&mut play, [0.0, 19.0], 0.0);
    play.tap(&[Key::F, Key::Enter]);
    assert_eq!((get(&play, "/scene"), get(&play, "/town")), (json!("camp"), json!(null)));
}

#[test]
fn every_room_and_place_has_its_words() {
    use rushlight_api::pack::Role;
    let assets = PACK.assets();
    let (model, words) = (assets.model("town").unwrap(), Words::of(&assets));
    let titles =
        model.with_role(Role::Room).chain(model.with_role(Role::Place)).map(|it| format!("town.{}", it.label()));
    let texts = model.with_role(Role::Place).map(|place| format!("town.{}.text", place.label()));
    let keys: Vec<_> = titles.chain(texts).collect();
    assert!(keys.len() > 10);
    keys.iter().for_each(|key| assert_ne!(words.say(key), key));
}
