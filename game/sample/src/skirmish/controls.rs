//! Turns keys, pads and the pointer into requests, and says which to use.

use crate::controls::{ACT, RUN, WALK};
use rushlight_api::Control::{self, Key as K, Pad};
use rushlight_api::prelude::*;
use rushlight_api::{Device, Stick};
use rushlight_kit::Cell;
use rushlight_kit::actions::{self, Bindings};
use rushlight_kit::ui::Words;

const BACK: [Control; 3] = [K(Key::Backspace), K(Key::Q), Pad(PadButton::East)];
const DELAY_SECONDS: f32 = 0.28;
const REPEAT_SECONDS: f32 = 0.09;

#[derive(Clone, Copy)]
pub enum Request {
    /// One cell along an axis of the field.
    Step(Cell),
    Confirm,
    Back,
    /// At a place on the screen.
    Hover(Vec2),
    Click(Vec2),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Controls {
    /// Whether the pointer was used last.
    pub is_pointing: bool,
    device: Device,
    pointer: Option<Vec2>,
    /// The step that is held, and the seconds until it repeats.
    held: Option<(Cell, f32)>,
}

impl Controls {
    /// Call it on every tick, so that what was done during the opponent's turn does not pass for new.
    pub fn update(&mut self, input: &Input, bindings: &Bindings) -> Option<Request> {
        let last = std::mem::replace(&mut self.pointer, input.pointer());
        let has_moved = last.is_some() && last != self.pointer;
        let step = self.step(input, bindings);
        self.device = input.device();
        let (request, is_pointing) = if bindings.pressed(input, ACT) {
            (Request::Confirm, false)
        } else if let Some(step) = step {
            (Request::Step(step), false)
        } else if BACK.iter().any(|&control| input.pressed(control)) {
            (Request::Back, false)
        } else if input.pressed(MouseButton::Right) {
            (Request::Back, true)
        } else if input.pressed(MouseButton::Left) {
            (Request::Click(self.pointer?), true)
        } else {
            (Request::Hover(self.pointer.filter(|_| has_moved)?), true)
        };
        self.is_pointing = is_pointing;
        Some(request)
    }

    /// Up is up and right, and so on round. A stick may also be pushed the way that the cells run on the screen.
    fn step(&mut self, input: &Input, bindings: &Bindings) -> Option<Cell> {
        const STEPS: [Cell; 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
        let way = bindings.direction(input, WALK).rotated(-std::f32::consts::FRAC_PI_8);
        if way.length() < 0.5 {
            self.held = None;
            // A key can go down and up within one tick.
            let is_tapped = |at: &usize| bindings.pressed(input, WALK[*at]) && !bindings.held(input, WALK[*at]);
            return (0..4).find(is_tapped).map(|at| STEPS[at]);
        }
        let step = STEPS[if way.x.abs() > way.y.abs() { 2 + usize::from(way.x > 0.0) } else { (way.y > 0.0).into() }];
        let (left, is_due) = match self.held {
            Some((held, left)) if held == step && left > 0.0 => (left - input.dt(), false),
            Some((held, _)) if held == step => (REPEAT_SECONDS, true),
            _ => (DELAY_SECONDS, true),
        };
        self.held = Some((step, left));
        is_due.then_some(step)
    }

    /// The names of the controls that pick, confirm, go back and hurry, on the device in the player's hands.
    pub fn names(&self, bindings: &Bindings, words: &Words) -> [String; 4] {
        if self.is_pointing {
            let [pick, confirm, back] = ["skirmish.mouse", "skirmish.click", "skirmish.right_click"];
            let hurry = bindings.hint(RUN, Device::Keyboard);
            return [words.say(pick).into(), words.say(confirm).into(), words.say(back).into(), hurry];
        }
        let [up, down, left, right] = WALK.map(|action| bindings.hint(action, self.device));
        let tilts = |action| bindings.controls(action).iter().any(|each| matches!(each, Control::Tilt(..)));
        let pick = match self.device {
            Device::Pad(_) if WALK.into_iter().all(tilts) => actions::label(Stick::Left, self.device),
            _ => [up, left, down, right].join("/"),
        };
        [pick, bindings.hint(ACT, self.device), actions::hint(&BACK, self.device), bindings.hint(RUN, self.device)]
    }
}
