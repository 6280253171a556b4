use super::*;

fn with_stick(x: f32, y: f32) -> Input {
    let mut input = Input::new(60, 0);
    input.set_stick(Stick::Left, Vec2::new(x, y));
    input
}

fn holding(kind: PadKind, control: impl Into<Control>) -> Option<PadState> {
    let mut state = PadState::new(kind);
    state.set(control, true);
    Some(state)
}

fn names(controls: impl Iterator<Item = Control>) -> String {
    controls.map(|control| control.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_dead_zone_is_round_and_nothing_is_longer_than_one() {
    for (x, y) in (-100..=100).flat_map(|x| (-100..=100).map(move |y| (f64::from(x), f64::from(y)))) {
        let (stick, length) = (with_stick(x as f32 / 100.0, y as f32 / 100.0).movement(), x.hypot(y));
        let scale = if length <= 15.0 { 0.0 } else { ((length - 15.0) / 85.0).min(1.0) / length };
        assert!((stick - Vec2::new((x * scale) as f32, (y * scale) as f32)).length() < 1e-6, "{x} {y}: {stick:?}");
        assert_eq!(stick == Vec2::ZERO, length <= 15.0);
    }
    assert_eq!(with_stick(f32::NAN, f32::INFINITY).movement(), Vec2::new(0.0, 1.0));
}

#[test]
fn pads_are_read_apart_or_together_and_add_no_speed() {
    let mut input = Input::new(60, 0);
    input.set_pad(0, holding(PadKind::Xbox, (Stick::Left, Tilt::Right)));
    input.set_pad(2, holding(PadKind::Xbox, PadButton::DpadRight));
    input.set(Key::D, true);
    assert_eq!(input.movement(), Vec2::new(1.0, 0.0));
    assert!(input.pressed(PadButton::DpadRight) && input.pad(2).pressed(PadButton::DpadRight));
    assert!(!input.pad(0).held(PadButton::DpadRight) && !input.pad(1).is_connected() && !input.pad(9).is_connected());
}

#[test]
fn a_tap_counts_and_unplugging_or_losing_focus_releases() {
    let states = |input: &Input| [Input::pressed, Input::held, Input::released].map(|is| is(input, PadButton::South));
    let mut input = with_stick(1.0, 0.0);
    assert!(input.pad_plugged());
    input.advance();
    input.set(PadButton::South, true);
    let mut tapped = input;
    tapped.set(PadButton::South, false);
    assert_eq!((states(&tapped), tapped.pad_plugged()), ([true; 3], false));

    input.advance();
    let (mut unplugged, mut away) = (input, input);
    unplugged.set_pad(0, None);
    away.set_focus(false);
    away.set(PadButton::South, true);
    for input in [unplugged, away] {
        assert_eq!((states(&input), input.movement()), ([false, false, true], Vec2::ZERO));
    }
    assert!(unplugged.pad_unplugged() && !away.pad_unplugged());
}

#[test]
fn a_shaky_hand_presses_once() {
    let mut input = Input::new(60, 0);
    let path = [(0.0, 0.49), (0.0, 0.5), (0.0, 0.4), (0.0, 0.6), (0.7, 0.6), (0.9, 0.4), (0.3, 0.0), (0.6, 0.0)];
    let presses = path.map(|(x, y)| {
        input.advance();
        input.set_stick(Stick::Left, Vec2::new(x, y));
        names(input.pressed_controls())
    });
    assert_eq!(presses, ["left_stick", "left_stick_down", "", "", "", "left_stick_right", "", "left_stick_right"]);

    let held = [0.4, 0.5, 0.4, 0.3].map(|pull| {
        let mut state = PadState::default();
        state.set_button(PadButton::LeftTrigger, pull);
        input.advance();
        input.set_pad(0, Some(state));
        assert_eq!(input.strength(PadButton::LeftTrigger), pull);
        input.held(PadButton::LeftTrigger)
    });
    assert_eq!(held, [false, true, true, false]);
}

#[test]
fn the_device_is_the_one_last_used() {
    let mut input = Input::new(60, 0);
    let mut after = |act: &dyn Fn(&mut Input)| {
        input.advance();
        act(&mut input);
        input.device()
    };
    let switch = Device::Pad(PadKind::Switch);
    assert_eq!(after(&|input| input.set_pad(1, Some(PadState::new(PadKind::Switch)))), Device::Keyboard);
    assert_eq!(after(&|input| input.set(Key::W, true)), Device::Keyboard);
    assert_eq!(after(&|input| input.set_pad(1, holding(PadKind::Switch, Stick::Left))), switch);
    assert_eq!(after(&|input| input.set(Key::W, false)), switch);
    assert_eq!(after(&|input| input.move_mouse(Vec2::new(1.0, 0.0))), Device::Keyboard);
    assert_eq!(after(&|input| input.set_pad(1, holding(PadKind::Switch, PadButton::East))), switch);
    assert_eq!(after(&|input| input.set_pad(1, None)), Device::Keyboard);
}

#[test]
fn what_is_hidden_leaves_no_trace() {
    let mut input = with_stick(0.0, -1.0);
    input.set(Key::RightShift, true);
    input.set(PadButton::RightTrigger, true);
    input.turn_wheel(Vec2::new(0.0, 1.0));
    assert_eq!(names(input.held_controls()), "RightShift pad_right_trigger left_stick left_stick_up");
    let mut rest = input;
    rest.hide(Stick::Left);
    rest.hide(Key::Shift);
    assert_eq!((names(rest.held_controls()).as_str(), rest.movement()), ("pad_right_trigger", Vec2::ZERO));
    input.hide_all();
    assert!(Control::all().all(|control| input.strength(control) == 0.0 && !input.released(control)));
    assert!(input.wheel() == Vec2::ZERO && input.pad(0).is_connected());
}

#[test]
fn every_control_has_a_name_of_its_own() {
    assert!(Control::all().chain([Key::Shift.into()]).all(|control| control.to_string().parse() == Ok(control)));
}
