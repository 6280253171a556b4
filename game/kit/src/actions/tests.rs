use super::*;
use rushlight_api::{MouseButton, PadKind, Stick, Tilt};

const UP: Action =
    Action::new("up", &[Control::Key(Key::W), Control::Key(Key::Up), Control::Tilt(Stick::Left, Tilt::Up)]);
const DOWN: Action = Action::new("down", &[Control::Key(Key::S), Control::Tilt(Stick::Left, Tilt::Down)]);
const LEFT: Action = Action::new("left", &[Control::Key(Key::A), Control::Tilt(Stick::Left, Tilt::Left)]);
const RIGHT: Action = Action::new("right", &[Control::Key(Key::D), Control::Tilt(Stick::Left, Tilt::Right)]);
const RUN: Action =
    Action::new("run", &[Control::Key(Key::Shift), Control::Mouse(MouseButton::Right), Control::Pad(PadButton::South)]);
const ALL: &[Action] = &[UP, DOWN, LEFT, RIGHT, RUN];

fn pressing(control: impl Into<Control>) -> Input {
    let mut input = Input::new(60, 0);
    input.set(control, true);
    input
}

#[test]
fn an_action_lasts_from_its_first_control_down_to_its_last_up() {
    let (bindings, mut input) = (Bindings::default(), Input::new(60, 0));
    let (key, button) = (Control::from(Key::RightShift), Control::from(PadButton::South));
    let states = [(key, true), (button, true), (key, false), (button, false)].map(|(control, down)| {
        input.advance();
        input.set(control, down);
        [bindings.pressed(&input, RUN), bindings.held(&input, RUN), bindings.released(&input, RUN)]
    });
    assert_eq!(states, [[true, true, false], [true, true, false], [false, true, false], [false, false, true]]);
}

#[test]
fn four_actions_give_the_stick_back_and_keys_no_faster_diagonal() {
    let direction = |input: &Input| Bindings::default().direction(input, [UP, DOWN, LEFT, RIGHT]);
    let mut input = Input::new(60, 0);
    input.set_stick(Stick::Left, Vec2::new(0.3, -0.4));
    assert_eq!(direction(&input), input.stick(Stick::Left));
    let mut input = pressing(Key::A);
    input.set(Key::S, true);
    assert_eq!(direction(&input), Vec2::new(-1.0, 1.0).normalized());
}

#[test]
fn rebinding_swaps_with_whoever_had_the_control_and_saves_only_changes() {
    let mut bindings = Bindings::default();
    bindings.rebind(UP, Key::LeftShift.into(), ALL);
    bindings.rebind(RUN, PadButton::North.into(), ALL);
    let text = serde_json::to_string(&bindings).unwrap();
    assert_eq!(text, r#"{"run":["W","mouse_right","pad_north"],"up":["LeftShift","Up","left_stick_up"]}"#);
    assert_eq!(serde_json::from_str::<Bindings>(&text).unwrap(), bindings);
    assert!(bindings.held(&pressing(Key::W), RUN) && !bindings.held(&pressing(Key::W), UP));

    bindings.rebind(RUN, PadButton::South.into(), ALL);
    bindings.rebind(RUN, Key::Shift.into(), ALL);
    assert_eq!(bindings, Bindings::default());
}

#[test]
fn listening_takes_a_tilt_and_not_the_keys_that_pause() {
    let mut bindings = Bindings::default();
    assert_eq!(bindings.listen(&Input::new(60, 0), RUN, ALL), Rebind::Waiting);
    assert_eq!(bindings.listen(&pressing(Key::Escape), RUN, ALL), Rebind::Cancelled);
    assert_eq!(bindings.listen(&pressing(PadButton::Start), RUN, ALL), Rebind::Cancelled);
    assert_eq!(bindings, Bindings::default());
    let tilt = Control::Tilt(Stick::Right, Tilt::Left);
    assert_eq!(bindings.listen(&pressing(tilt), RUN, ALL), Rebind::Bound(tilt));
    assert_eq!(bindings.hint(RUN, Device::Pad(PadKind::Xbox)), "Right stick left");
}

#[test]
fn impossible_bindings_are_refused_by_name() {
    let read = |text| serde_json::from_str::<Bindings>(text).map_err(|error| error.to_string())?.check(ALL);
    assert_eq!(read(r#"{"run": ["space", "PAD_WEST"]}"#), Ok(()));
    assert!(read(r#"{"run": ["pad_z"]}"#).unwrap_err().contains(r#"no key or button is called "pad_z""#));
    assert!(read(r#"{"fly": ["F"]}"#).unwrap_err().contains(r#"no action is called "fly""#));
}

#[test]
fn hints_follow_the_device() {
    let pads = [PadKind::Xbox, PadKind::PlayStation, PadKind::Switch].map(Device::Pad);
    assert_eq!(pads.map(|pad| Bindings::default().hint(RUN, pad)), ["A", "Cross", "B"]);
    assert_eq!(Bindings::default().hint(RUN, Device::Keyboard), "Shift");
    let keys = [Key::Digit1, Key::F10, Key::PageUp, Key::LeftControl, Key::Numpad7];
    assert_eq!(keys.map(|key| label(key, Device::Keyboard)), ["1", "F10", "Page Up", "Left Ctrl", "Numpad 7"]);
}
