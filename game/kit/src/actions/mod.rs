//! Named actions: keys, mouse buttons and pad controls bound together, which a player can bind anew.
//!
//! ```
//! use rushlight_api::{Control, Input, Key, PadButton};
//! use rushlight_kit::actions::{Action, Bindings};
//!
//! const JUMP: Action = Action::new("jump", &[Control::Key(Key::Space), Control::Pad(PadButton::West)]);
//!
//! let (bindings, mut input) = (Bindings::default(), Input::new(60, 0));
//! input.set(PadButton::West, true);
//! assert!(bindings.pressed(&input, JUMP));
//! assert_eq!(bindings.hint(JUMP, input.device()), "X");
//! ```

mod hints;

pub use hints::{hint, label};

use rushlight_api::{Control, Device, Input, Key, OrderedMap, PadButton, Vec2};
use serde::{Deserialize, Serialize};

/// These pause a game, so they give up a rebinding and are never bound by one.
const CANCEL: [Control; 3] = [Control::Key(Key::Escape), Control::Key(Key::Tab), Control::Pad(PadButton::Start)];

/// Something that a player can do, and the controls that do it until the player chooses others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    name: &'static str,
    defaults: &'static [Control],
}

impl Action {
    /// `name` is what the settings call it. Of each device's controls, hints show the first and rebinding replaces it.
    pub const fn new(name: &'static str, defaults: &'static [Control]) -> Self {
        Self { name, defaults }
    }

    /// What the settings call it.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

/// How [`Bindings::listen`] is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rebind {
    /// Nothing was pressed. Ask again on the next tick.
    Waiting,
    /// The player gave up, and nothing has changed.
    Cancelled,
    /// The action now has this control.
    Bound(Control),
}

impl Rebind {
    /// What this tick's input answers to a prompt for a control.
    pub(crate) fn of(input: &Input) -> Self {
        if CANCEL.iter().any(|&control| input.pressed(control)) || !input.focused() || input.pad_unplugged() {
            return Self::Cancelled;
        }
        // A stick leaves its dead zone before it is clear which way it is going.
        let control = input.pressed_controls().find(|control| !matches!(control, Control::Stick(_)));
        control.map_or(Self::Waiting, Self::Bound)
    }
}

/// The actions that the player has bound anew, which belong in the settings: `{"jump": ["J", "pad_north"]}`.
///
/// The rest follow the code, so a changed default shows at the next reload, and reaches players with a settings file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(OrderedMap<String, Vec<Control>>);

/// Reading actions.
impl Bindings {
    /// What does `action` now.
    pub fn controls(&self, action: Action) -> &[Control] {
        self.0.get(action.name).map_or(action.defaults, Vec::as_slice)
    }

    /// Whether any of its controls is down.
    pub fn held(&self, input: &Input, action: Action) -> bool {
        self.controls(action).iter().any(|&control| input.held(control))
    }

    /// Whether any of its controls went down since the last tick.
    pub fn pressed(&self, input: &Input, action: Action) -> bool {
        self.controls(action).iter().any(|&control| input.pressed(control))
    }

    /// Whether the last of its controls came up since the last tick.
    pub fn released(&self, input: &Input, action: Action) -> bool {
        let controls = self.controls(action);
        controls.iter().any(|&control| input.released(control))
            && controls.iter().all(|&control| input.released(control) || !input.held(control))
    }

    /// How far the furthest of its controls is down, from 0 to 1.
    pub fn strength(&self, input: &Input, action: Action) -> f32 {
        self.controls(action).iter().map(|&control| input.strength(control)).fold(0.0, f32::max)
    }

    /// The direction that the actions for up, down, left and right ask for, no longer than 1. Up is negative y.
    ///
    /// Bound to a stick's four tilts, they give that stick's angle and length.
    pub fn direction(&self, input: &Input, actions: [Action; 4]) -> Vec2 {
        let [up, down, left, right] = actions.map(|action| self.strength(input, action));
        let direction = Vec2::new(right - left, down - up);
        if direction.length() > 1.0 { direction.normalized() } else { direction }
    }

    /// What to tell a player to press. Keep [`Input::device`] in the state, since `draw` has no input.
    pub fn hint(&self, action: Action, device: Device) -> String {
        hint(self.controls(action), device)
    }
}

/// Changing them. `all` is the actions that are in use together, and so may not share a control.
impl Bindings {
    /// Puts `control` in the place of the action's first one on the same device. Whichever action had it gets that one.
    pub fn rebind(&mut self, action: Action, control: Control, all: &[Action]) {
        let place = self.controls(action).iter().position(|old| old.is_on_pad() == control.is_on_pad());
        let old = place.map(|place| self.controls(action)[place]);
        let swap = |&had: &Control| if either_side(had) == either_side(control) { old } else { Some(had) };
        let mut controls: Vec<Control> = self.controls(action).iter().filter_map(swap).collect();
        match place {
            Some(place) => controls[place] = control,
            None => controls.push(control),
        }
        self.set(action, controls);
        for &other in all.iter().filter(|other| other.name != action.name) {
            self.set(other, self.controls(other).iter().filter_map(swap).collect());
        }
    }

    /// Rebinds `action` to whatever was just pressed. Call it on each tick of a prompt, from the one after it opens.
    ///
    /// Escape, Tab, Start, losing the focus and unplugging a pad all cancel.
    pub fn listen(&mut self, input: &Input, action: Action, all: &[Action]) -> Rebind {
        let answer = Rebind::of(input);
        if let Rebind::Bound(control) = answer {
            self.rebind(action, control, all);
        }
        answer
    }

    /// Gives every action its defaults again.
    pub fn reset(&mut self) {
        self.0.clear();
    }

    /// For bindings from a file. Names of controls that do not exist are refused earlier, by deserializing.
    ///
    /// # Errors
    /// If it binds an action that is not among `all`.
    pub fn check(&self, all: &[Action]) -> Result<(), String> {
        let known: Vec<&str> = all.iter().map(|action| action.name).collect();
        match self.0.keys().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(format!("no action is called {name:?} (there are {})", known.join(", "))),
            None => Ok(()),
        }
    }

    fn set(&mut self, action: Action, controls: Vec<Control>) {
        if controls == action.defaults {
            self.0.remove(action.name);
        } else {
            self.0.insert(action.name.into(), controls);
        }
    }
}

/// An action on `Shift` clashes with one on `LeftShift`.
fn either_side(control: Control) -> Control {
    match control {
        Control::Key(Key::LeftShift | Key::RightShift) => Key::Shift.into(),
        Control::Key(Key::LeftControl | Key::RightControl) => Key::Control.into(),
        Control::Key(Key::LeftAlt | Key::RightAlt) => Key::Alt.into(),
        other => other,
    }
}

#[cfg(test)]
mod tests;
