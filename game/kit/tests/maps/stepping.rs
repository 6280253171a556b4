//! Walking tile by tile, from a player's keys.

use rushlight_api::prelude::*;
use rushlight_api::{Control, PadButton, Stick, Tilt};
use rushlight_kit::actions::{Action, Bindings};
use rushlight_kit::walk::{Steer, Stepper};

struct Walk {
    stepper: Stepper,
    input: Input,
    /// In cells a tick.
    speed: f32,
    steer: fn(&Input) -> Steer,
}

const WALK: [Action; 4] = [
    Action::new("up", &[Control::Tilt(Stick::Left, Tilt::Up)]),
    Action::new("down", &[Control::Tilt(Stick::Left, Tilt::Down)]),
    Action::new("left", &[Control::Tilt(Stick::Left, Tilt::Left)]),
    Action::new("right", &[Control::Pad(PadButton::DpadRight), Control::Tilt(Stick::Left, Tilt::Right)]),
];
const STEERS: [fn(&Input) -> Steer; 2] = [Steer::of, |input| Steer::bound(input, &Bindings::default(), WALK)];

impl Walk {
    fn new(speed: f32) -> Self {
        Self { stepper: Stepper::new((0, 0)), input: Input::new(60, 0), speed, steer: Steer::of }
    }

    /// Row -1 is a wall.
    fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            self.stepper.update((self.steer)(&self.input), self.speed, &|_, to| to.1 != -1);
            self.input.advance();
        }
    }

    fn tilt(&mut self, stick: (f32, f32), ticks: u32) {
        self.input.set_stick(Stick::Left, stick.into());
        self.ticks(ticks);
    }

    fn press(&mut self, key: impl Into<Control> + Copy, ticks: u32) {
        self.input.set(key, true);
        self.ticks(ticks);
        self.input.set(key, false);
    }
}

#[test]
fn a_held_key_covers_the_same_ground_on_every_tick() {
    for speed in [0.1, 0.125, 0.07, 0.3, 1.7] {
        let mut walk = Walk::new(speed);
        walk.input.set(Key::Right, true);
        for tick in 1..200 {
            walk.ticks(1);
            let expected = Vec2::new(0.5 + tick as f32 * speed, 0.5);
            assert!(walk.stepper.position().distance(expected) < 0.002 && walk.stepper.is_moving(), "{speed} {tick}");
        }
    }
}

#[test]
fn each_tap_is_one_tile_however_short_and_whenever_it_comes() {
    let mut random = Random::new(8);
    for _ in 0..300 {
        let (mut walk, mut expected) = (Walk::new(0.1), (0, 0));
        for _ in 0..random.between(1..=4) {
            let (key, x, y) = *random.pick(&[(Key::D, 1, 0), (Key::Left, -1, 0), (Key::S, 0, 1)]).unwrap();
            // No ticks at all is a tap that is shorter than one.
            walk.press(key, random.below(10));
            walk.ticks(1 + random.below(12));
            expected = (expected.0 + x, expected.1 + y);
        }
        walk.ticks(50);
        assert_eq!(
            (walk.stepper.position(), walk.stepper.is_moving()),
            (Vec2::from(expected) + (0.5, 0.5).into(), false)
        );
    }
}

#[test]
fn the_newest_key_wins_unless_it_is_blocked() {
    let mut walk = Walk::new(0.1);
    walk.press(Key::Up, 30);
    assert_eq!(
        (walk.stepper.cell(), walk.stepper.heading(), walk.stepper.is_moving()),
        ((0, 0), (0, -1).into(), false)
    );
    walk.input.set(Key::Right, true);
    walk.ticks(10);
    walk.press(Key::Up, 20);
    assert_eq!(walk.stepper.cell(), (3, 0));
    walk.press(Key::Down, 20);
    walk.ticks(10);
    assert_eq!(walk.stepper.cell(), (4, 2));
}

#[test]
fn a_path_ends_at_a_blocked_step_or_a_key() {
    let mut walk = Walk::new(0.1);
    walk.stepper.follow(&[(1, 0), (1, -1), (2, 0)]);
    walk.ticks(40);
    assert_eq!((walk.stepper.cell(), walk.stepper.is_moving()), ((1, 0), false));
    walk.stepper.follow(&[(2, 1), (3, 1), (4, 1)]);
    walk.ticks(14);
    assert_eq!((walk.stepper.cell(), walk.stepper.destination()), ((1, 0), (2, 1)), "a diagonal takes longer");
    walk.press(Key::Down, 0);
    walk.ticks(40);
    assert_eq!(walk.stepper.cell(), (2, 2));
}

#[test]
fn a_slanted_flick_of_a_stick_is_one_tile_and_so_is_a_tap_of_the_d_pad() {
    for steer in STEERS {
        let mut walk = Walk { steer, ..Walk::new(0.1) };
        walk.tilt((0.65, 0.75), 4);
        walk.tilt((0.0, 0.0), 40);
        assert_eq!(walk.stepper.cell(), (0, 1));
        walk.press(PadButton::DpadRight, 3);
        walk.ticks(40);
        assert_eq!(walk.stepper.cell(), (1, 1));
    }
}

#[test]
fn a_stick_that_wobbles_on_a_diagonal_stops_when_it_is_let_go() {
    for steer in STEERS {
        let mut walk = Walk { steer, ..Walk::new(0.1) };
        (0..25).for_each(|tick| walk.tilt([(0.72, 0.68), (0.68, 0.72)][tick % 2], 1));
        walk.tilt((0.0, 0.0), 80);
        let (x, y) = walk.stepper.cell();
        assert_eq!(x + y, 3, "25 ticks are two steps and a half");
    }
}

#[test]
fn a_speed_that_makes_no_sense_goes_nowhere() {
    for speed in [f32::NAN, -1.0] {
        let mut walk = Walk::new(speed);
        walk.press(Key::Right, 0);
        walk.ticks(3);
        assert_eq!(walk.stepper.cell(), (0, 0), "{speed}");
    }
}
