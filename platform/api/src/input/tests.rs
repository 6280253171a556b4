use super::*;

fn states(input: &Input, key: Key) -> [bool; 3] {
    [input.pressed(key), input.held(key), input.released(key)]
}

#[test]
fn a_tap_within_a_tick_counts_once() {
    let mut input = Input::new(60, 0);
    input.set(Key::Space, true);
    input.set(Key::Space, false);
    assert_eq!(states(&input, Key::Space), [true, true, true]);
    input.advance();
    assert_eq!(states(&input, Key::Space), [false, false, false]);
}

#[test]
fn auto_repeat_is_not_a_press() {
    let mut input = Input::new(60, 0);
    input.set(Key::D, true);
    input.advance();
    input.set(Key::D, true);
    assert_eq!(states(&input, Key::D), [false, true, false]);
}

#[test]
fn losing_focus_releases_keys_and_buttons() {
    let mut input = Input::new(60, 0);
    input.set(Key::D, true);
    input.set(MouseButton::Left, true);
    input.advance();
    input.set_focus(false);
    input.set(Key::A, true);
    assert_eq!(states(&input, Key::D), [false, false, true]);
    assert!(input.released(MouseButton::Left) && !input.held(MouseButton::Left) && !input.held(Key::A));
}

#[test]
fn shift_means_either_side() {
    let mut input = Input::new(60, 0);
    input.set(Key::RightShift, true);
    assert!(input.held(Key::Shift) && !input.held(Key::LeftShift));
}

#[test]
fn random_numbers_follow_the_seed_and_the_tick() {
    let mut input = Input::new(60, 5);
    let first = input.random().bits();
    assert_eq!(first, Input::new(30, 5).random().bits());
    assert_ne!(first, Input::new(60, 6).random().bits());
    input.advance();
    assert_ne!(first, input.random().bits());
}

#[test]
fn typing_edits_a_line_in_order_and_within_its_limit() {
    let (mut input, mut line) = (Input::new(60, 0), String::from("é"));
    assert!("\u{8}ab\u{8}\r\0ñ語z".chars().all(|character| input.type_character(character)));
    input.edit(&mut line, 3);
    assert_eq!(line, "añ語");
    input.advance();
    assert_eq!(input.text(), "");
}
