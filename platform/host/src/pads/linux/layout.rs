//! Turns a device's events into the standard pad. It does no I/O, so it can be tested without one.
//!
//! The numbers are those of `linux/input-event-codes.h`.

use rushlight_api::{PadButton, PadKind, PadState, Stick, Vec2};
use std::collections::{BTreeMap, BTreeSet};

const EV_SYN: u16 = 0;
const EV_KEY: u16 = 1;
const EV_ABS: u16 = 3;
const SYN_REPORT: u16 = 0;
const SYN_DROPPED: u16 = 3;

pub(super) const ABS_X: u16 = 0;
pub(super) const ABS_Y: u16 = 1;
const ABS_Z: u16 = 2;
const ABS_RX: u16 = 3;
const ABS_RY: u16 = 4;
const ABS_RZ: u16 = 5;
const ABS_GAS: u16 = 9;
const ABS_BRAKE: u16 = 10;
const ABS_HAT0X: u16 = 16;
const ABS_HAT0Y: u16 = 17;

pub(super) const BTN_JOYSTICK: u16 = 0x120;
pub(super) const BTN_SOUTH: u16 = 0x130;
pub(super) const BTN_DPAD_UP: u16 = 0x220;

/// A worn trigger does not come all the way back.
const TRIGGER_SLACK: f32 = 0.04;

/// One axis of a device.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    ends: [i32; 2],
    /// What it read when the device was opened.
    first: i32,
    /// Until it has moved it is taken to be at rest. It reads 0 before the device's first report, which may be a
    /// corner, and some keyboards and fan controllers claim axes that never leave one.
    value: Option<i32>,
}

impl Axis {
    pub(super) fn new(minimum: i32, maximum: i32, value: i32) -> Self {
        Self { ends: [minimum, maximum], first: value, value: None }
    }

    /// From 0 at its minimum to 1 at its maximum.
    fn fraction(self) -> Option<f32> {
        let [low, high] = self.ends.map(f64::from);
        let value = self.value.filter(|_| low != high)?;
        Some(((f64::from(value) - low) / (high - low)).clamp(0.0, 1.0) as f32)
    }
}

/// What an event comes to.
#[derive(Debug, PartialEq)]
pub(super) enum Step {
    Nothing,
    Changed(PadState),
    /// The kernel's queue overflowed. Ask the device how things are, and [`recover`](Decoder::recover).
    Lost,
}

pub(super) struct Decoder {
    kind: PadKind,
    keys: BTreeSet<u16>,
    axes: BTreeMap<u16, Axis>,
    is_lost: bool,
    reported: PadState,
}

impl Decoder {
    pub(super) fn new(kind: PadKind, axes: BTreeMap<u16, Axis>) -> Self {
        Self { kind, keys: BTreeSet::new(), axes, is_lost: false, reported: PadState::new(kind) }
    }

    /// Takes one event. A change is told only at the end of its report, so a stick's two axes move together.
    pub(super) fn take(&mut self, kind: u16, code: u16, value: i32) -> Step {
        match (kind, code) {
            (EV_SYN, SYN_DROPPED) => self.is_lost = true,
            (EV_SYN, SYN_REPORT) if self.is_lost => return Step::Lost,
            (EV_SYN, SYN_REPORT) if self.state() != self.reported => {
                self.reported = self.state();
                return Step::Changed(self.reported);
            }
            _ if self.is_lost => {}
            (EV_KEY, _) if value == 0 => _ = self.keys.remove(&code),
            (EV_KEY, _) => _ = self.keys.insert(code),
            (EV_ABS, _) => _ = self.axes.entry(code).and_modify(|axis| axis.value = Some(value)),
            _ => {}
        }
        Step::Nothing
    }

    /// Starts again from the keys that are down and the values of the axes.
    pub(super) fn recover(&mut self, keys: BTreeSet<u16>, axes: impl Iterator<Item = (u16, i32)>) -> PadState {
        (self.keys, self.is_lost) = (keys, false);
        for (code, value) in axes {
            if let Some(axis) = self.axes.get_mut(&code).filter(|axis| axis.value.is_some() || axis.first != value) {
                axis.value = Some(value);
            }
        }
        self.reported = self.state();
        self.reported
    }

    pub(super) fn state(&self) -> PadState {
        let mut state = PadState::new(self.kind);
        self.keys.iter().filter_map(|&key| button(self.kind, key)).for_each(|button| state.set(button, true));

        // Where a pad has both, its right stick is RX and RY, and Z and RZ are its triggers. Many Bluetooth and cheap
        // pads have their right stick on Z and RZ instead, and their triggers on the pedals or on buttons.
        let has = |pair: &[u16; 2]| pair.iter().all(|code| self.axes.contains_key(code));
        let right = [[ABS_RX, ABS_RY], [ABS_Z, ABS_RZ]].into_iter().find(has);
        let triggers =
            [[ABS_BRAKE, ABS_GAS], [ABS_Z, ABS_RZ]].into_iter().find(|pair| has(pair) && Some(*pair) != right);

        state.set_position(Stick::Left, self.position([ABS_X, ABS_Y]));
        state.set_position(Stick::Right, right.map_or(Vec2::ZERO, |pair| self.position(pair)));
        // A trigger's axis overrules its button, which on a PlayStation pad goes down at the lightest touch.
        for (code, button) in triggers.into_iter().flatten().zip([PadButton::LeftTrigger, PadButton::RightTrigger]) {
            if let Some(pull) = self.fraction(code) {
                state.set_button(button, if pull < TRIGGER_SLACK { 0.0 } else { pull });
            }
        }
        let Vec2 { x, y } = self.position([ABS_HAT0X, ABS_HAT0Y]);
        let hat =
            [(-x, PadButton::DpadLeft), (x, PadButton::DpadRight), (-y, PadButton::DpadUp), (y, PadButton::DpadDown)];
        hat.into_iter().filter(|&(push, _)| push > 0.5).for_each(|(_, button)| state.set(button, true));
        state
    }

    fn fraction(&self, code: u16) -> Option<f32> {
        self.axes.get(&code)?.fraction()
    }

    fn position(&self, codes: [u16; 2]) -> Vec2 {
        codes.map(|code| self.fraction(code).map_or(0.0, |fraction| fraction * 2.0 - 1.0)).into()
    }
}

fn button(kind: PadKind, key: u16) -> Option<PadButton> {
    use PadButton::*;
    // The kernel calls 0x133 both BTN_NORTH and BTN_X. Sony's and Nintendo's drivers mean the place, and the rest mean
    // the letter, which an Xbox pad has in the west.
    let [x, y] = if matches!(kind, PadKind::PlayStation | PadKind::Switch) { [North, West] } else { [West, North] };
    // A pad that calls itself a joystick only numbers its buttons. This order is the commonest.
    let numbered = [North, East, South, West, LeftShoulder, RightShoulder];
    let after_shoulders = [LeftTrigger, RightTrigger, Select, Start, LeftStick, RightStick];
    Some(match key {
        BTN_JOYSTICK..0x126 => numbered[usize::from(key - BTN_JOYSTICK)],
        0x126..0x12c => after_shoulders[usize::from(key - 0x126)],
        BTN_SOUTH => South,
        0x131 => East,
        0x133 => x,
        0x134 => y,
        0x136 => LeftShoulder,
        0x137 => RightShoulder,
        0x138 => LeftTrigger,
        0x139 => RightTrigger,
        // Over Bluetooth, some Xbox pads send these two as a keyboard's Back and Home Page.
        0x13a | 158 => Select,
        0x13c | 172 => Guide,
        0x13b => Start,
        0x13d => LeftStick,
        0x13e => RightStick,
        BTN_DPAD_UP..0x224 => [DpadUp, DpadDown, DpadLeft, DpadRight][usize::from(key - BTN_DPAD_UP)],
        // The wireless Xbox 360 pad's d-pad, on older kernels.
        0x2c0..0x2c4 if kind == PadKind::Xbox => [DpadLeft, DpadRight, DpadUp, DpadDown][usize::from(key - 0x2c0)],
        _ => return None,
    })
}
