//! Walking tile by tile.

use super::{WAYS, beside};
use crate::Cell;
use crate::actions::{Action, Bindings};
use rushlight_api::{Control, Input, Key, PadButton, Vec2};
use serde::{Deserialize, Serialize};

/// The most taps that wait their turn. More would carry a walker on long after the player had stopped.
const MAX_TAPS: usize = 4;
/// The most cells that one update covers.
const MAX_DISTANCE: f32 = 1024.0;

/// What a player asks of a [`Stepper`] on one tick. The default asks nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steer {
    /// Up, down, left and right.
    held: [bool; 4],
    pressed: [bool; 4],
}

impl Steer {
    /// From WASD, the arrows, a d-pad or a left stick.
    pub fn of(input: &Input) -> Self {
        let controls = [
            (Key::W, Key::Up, PadButton::DpadUp),
            (Key::S, Key::Down, PadButton::DpadDown),
            (Key::A, Key::Left, PadButton::DpadLeft),
            (Key::D, Key::Right, PadButton::DpadRight),
        ];
        let held = controls.map(|(letter, arrow, pad)| input.held(letter) || input.held(arrow) || input.held(pad));
        let pressed =
            controls.map(|(letter, arrow, pad)| input.pressed(letter) || input.pressed(arrow) || input.pressed(pad));
        Self { held, pressed }.or_stick(input.movement())
    }

    /// From the actions for up, down, left and right.
    pub fn bound(input: &Input, bindings: &Bindings, actions: [Action; 4]) -> Self {
        let buttons = |action| bindings.controls(action).iter().filter(|control| !matches!(control, Control::Tilt(..)));
        let held = actions.map(|action| buttons(action).any(|&control| input.held(control)));
        let pressed = actions.map(|action| buttons(action).any(|&control| input.pressed(control)));
        Self { held, pressed }.or_stick(bindings.direction(input, actions))
    }

    /// A stick asks only for the nearest direction, or a slanted flick would be two taps.
    fn or_stick(mut self, stick: Vec2) -> Self {
        let Vec2 { x, y } = stick;
        if self.held == [false; 4] && stick.length() > 0.5 {
            self.held[if x.abs() > y.abs() { 2 + usize::from(x > 0.0) } else { usize::from(y > 0.0) }] = true;
        }
        self
    }
}

/// Someone who walks from the middle of one cell to the middle of the next.
///
/// Each press is one step, however short it is and whenever it comes. A direction that is still held when a step ends
/// starts the next with no pause, and of several, the newest that is not blocked wins. Up is toward row 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stepper {
    cell: Cell,
    toward: Option<Cell>,
    /// How much of the step is done, in cells.
    covered: f32,
    heading: Cell,
    /// Whether the last update ended just as it arrived, with a direction still held.
    is_between_steps: bool,
    /// Places in `WAYS`, oldest first.
    taps: Vec<u8>,
    held: Vec<u8>,
    /// The next cell is last.
    path: Vec<Cell>,
}

impl Stepper {
    /// Standing in `cell`.
    pub fn new(cell: Cell) -> Self {
        Self { cell, ..Self::default() }
    }

    /// Walks `path`, which starts beside [`destination`](Self::destination). Steering, or a blocked step, ends it.
    pub fn follow(&mut self, path: &[Cell]) {
        self.taps.clear();
        self.path = path.iter().rev().copied().collect();
    }

    /// Walks up to `distance` cells, and returns those that it arrived at. `can_step` is asked as each step begins.
    pub fn update(&mut self, steer: Steer, distance: f32, can_step: &dyn Fn(Cell, Cell) -> bool) -> Vec<Cell> {
        self.listen(steer);
        let (mut arrivals, mut left) = (Vec::new(), distance.clamp(0.0, MAX_DISTANCE));
        while left > 0.0 {
            self.toward = self.toward.or_else(|| self.choose(can_step));
            let Some(toward) = self.toward else { break };
            let length = Vec2::from(self.cell).distance(toward.into());
            self.covered += left;
            // Ten tenths can add up to a hair under a cell, which would cost another tick.
            if self.covered < length - 1e-4 {
                break;
            }
            left = if self.covered > length + 1e-4 { self.covered - length } else { 0.0 };
            (self.cell, self.toward, self.covered) = (toward, None, 0.0);
            arrivals.push(toward);
        }
        self.is_between_steps = left <= 0.0 && !arrivals.is_empty() && !self.held.is_empty();
        arrivals
    }

    /// The cell that it last arrived at.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The cell that it is stepping into, or else the one that it stands in.
    pub fn destination(&self) -> Cell {
        self.toward.unwrap_or(self.cell)
    }

    /// Where it is, in cells. At rest that is the middle of its cell.
    pub fn position(&self) -> Vec2 {
        let way = Vec2::from(self.destination()) - self.cell.into();
        Vec2::from(self.cell) + Vec2::new(0.5, 0.5) + way.normalized() * self.covered
    }

    /// The last step that it took or tried, so it also turns to face a wall. It is zero before the first.
    pub fn heading(&self) -> Vec2 {
        self.heading.into()
    }

    /// Whether it is in mid-step, or has another step to take. It stays true between the steps of a walk.
    pub fn is_moving(&self) -> bool {
        self.toward.is_some() || !self.path.is_empty() || !self.taps.is_empty() || self.is_between_steps
    }

    fn listen(&mut self, steer: Steer) {
        let was_let_go = self.held.is_empty();
        self.held.retain(|&way| steer.held.get(usize::from(way)) == Some(&true));
        for (way, (held, pressed)) in (0..).zip(steer.held.into_iter().zip(steer.pressed)) {
            if pressed || held && !self.held.contains(&way) {
                self.held.retain(|&other| other != way);
                self.held.push(way);
                // A stick has no presses, so leaving its middle counts as one. A thumb's wobble must not pile them up.
                if pressed || was_let_go && self.taps.is_empty() {
                    self.taps.push(way);
                    self.taps.truncate(MAX_TAPS);
                }
                self.path.clear();
            }
        }
    }

    fn choose(&mut self, can_step: &dyn Fn(Cell, Cell) -> bool) -> Option<Cell> {
        let from = self.cell;
        let step = |way: u8| beside(from, usize::from(way) % WAYS.len());
        let mut attempt = |to: Cell| {
            self.heading = (to.0.saturating_sub(from.0).signum(), to.1.saturating_sub(from.1).signum());
            (to != from && can_step(from, to)).then_some(to)
        };
        while !self.taps.is_empty() {
            if let Some(to) = attempt(step(self.taps.remove(0))) {
                return Some(to);
            }
        }
        if let Some(to) = self.path.pop().and_then(&mut attempt) {
            return Some(to);
        }
        self.path.clear();
        let free = self.held.iter().rev().find(|&&way| can_step(from, step(way)));
        attempt(step(*free.or(self.held.last())?))
    }
}
