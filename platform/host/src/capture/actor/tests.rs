use super::*;
use crate::capture::script::Script;
use rushlight_api::{Device, Key, PadButton, Vec2, math};
use rushlight_kit::Projection;
use serde_json::json;

#[test]
fn overlapping_ranges_make_one_press_and_include_both_ends() {
    let script =
        br#"{"ticks": 9, "input": [{"from": 2, "to": 4, "keys": ["D"]}, {"from": 1, "to": 2, "keys": ["D"]}]}"#;
    let script = Script::parse(script).unwrap();
    let mut actor = Actor::new(&script.input, Input::new(60, 0));
    let events: Vec<_> = (0..9).flat_map(|tick| actor.events(tick).into_iter().map(move |e| (tick, e))).collect();
    assert_eq!(events, [(1, Event::Down(Key::D.into())), (5, Event::Up(Key::D.into()))]);
}

fn script(ticks: u64, input: Value) -> Script {
    Script::parse(json!({ "ticks": ticks, "input": input }).to_string().as_bytes()).unwrap()
}

#[test]
fn pads_come_and_go_and_entries_share_one() {
    let input = json!([
        { "from": 1, "to": 2, "pad": { "kind": "PlayStation", "left_stick": [0, 1], "buttons": ["south"] } },
        { "from": 2, "pad": [{ "right_trigger": 0.25 }, { "number": 2, "buttons": ["DPadUp"] }] },
        { "from": 4, "to": 5, "pad": { "connected": false } },
        { "from": 5, "pad": { "number": 3, "connected": false } },
    ]);
    let script = script(7, input);
    let mut actor = Actor::new(&script.input, Input::new(60, 0));
    let inputs: Vec<_> = (0..7).map(|tick| actor.act(tick)).collect();
    let ticks = |test: &dyn Fn(&Input) -> bool| (0..7).filter(|&tick| test(&inputs[tick])).collect::<Vec<_>>();
    assert_eq!(ticks(&|input| input.pad(0).plugged()), [1, 6]);
    assert_eq!(ticks(&Input::pad_unplugged), [4, 5]);
    assert_eq!(ticks(&|input| input.pressed(PadButton::South)), [1]);
    assert_eq!(ticks(&|input| input.pad(0).movement() == Vec2::new(0.0, 1.0)), [1, 2]);
    assert_eq!(ticks(&|input| input.strength(PadButton::RightTrigger) == 0.25), [2]);
    assert_eq!(ticks(&|input| input.pad(2).held(PadButton::DpadUp)), [2]);
    assert_eq!(inputs[1].device(), Device::Pad(PadKind::PlayStation));
    assert_eq!(inputs[6].pad(0).kind(), PadKind::PlayStation);
}

/// Walks `route` for 200 ticks in a game where `step` is the effect of the stick. Returns the end, and the failures.
fn walk(route: Value, step: impl Fn(Vec2) -> Vec2) -> (Vec2, Vec<String>) {
    let script = script(200, json!([{ "from": 3, "route": route }]));
    let (mut actor, mut at, mut failures) = (Actor::new(&script.input, Input::new(60, 0)), Vec2::ZERO, Vec::new());
    for tick in (0..200).chain([u64::MAX]) {
        failures.extend(actor.steer(tick, || Ok(json!({ "x": at.x, "y": at.y, "yaw": 2.0 }))).unwrap());
        at += step(actor.act(tick).movement());
    }
    (at, failures)
}

#[test]
fn a_route_is_walked_on_any_axes_and_with_strides_longer_than_its_reach() {
    let route = |more: &str, value: &str| json!({ "x": "x", "y": "y", "points": [[3, 1], [-2, 4]], more: value });
    let facing = |angle| {
        let forward = Vec2::new(math::sin(angle), -math::cos(angle));
        move |stick: Vec2| (Vec2::new(-forward.y, forward.x) * stick.x - forward * stick.y) * 0.1
    };
    let diamonds = Projection::isometric(Vec2::new(32.0, 16.0));
    for (end, failures) in [
        walk(route("axes", "screen"), |stick| stick * 1.9),
        walk(route("axes", "isometric"), |stick| diamonds.to_motion(stick) * 0.1),
        walk(route("heading", "yaw"), facing(2.0)),
        walk(route("heading", "-yaw"), facing(-2.0)),
    ] {
        assert!(failures.is_empty() && (end - Vec2::new(-2.0, 4.0)).length() <= 0.25, "{end:?} {failures:?}");
    }
}

#[test]
fn a_route_that_is_not_finished_says_where_it_stopped() {
    let (_, failures) = walk(json!({ "x": "x", "y": "y", "points": [[0, 0], [5, 0]] }), |_| Vec2::ZERO);
    assert_eq!(failures, ["the route ran out of ticks at [0, 0], on its way to points[1] at [5, 0]"]);
    let (_, failures) = walk(json!({ "x": "x", "y": "z", "points": [[5, 0]] }), |stick| stick);
    assert!(failures.len() == 1 && failures[0].starts_with("the route's z leads nowhere"), "{failures:?}");
}
