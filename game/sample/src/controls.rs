//! The player's actions, and the screen that binds them to other controls.

use rushlight_api::Control::{self, Key as K, Pad, Tilt as T};
use rushlight_api::{Device, Key, PadButton, Stick, Tilt};
use rushlight_kit::actions::{self, Action, Bindings};
use rushlight_kit::ui::{Page, Words};

pub const WALK: [Action; 4] = [
    Action::new("up", &[K(Key::W), K(Key::Up), T(Stick::Left, Tilt::Up), Pad(PadButton::DpadUp)]),
    Action::new("down", &[K(Key::S), K(Key::Down), T(Stick::Left, Tilt::Down), Pad(PadButton::DpadDown)]),
    Action::new("left", &[K(Key::A), K(Key::Left), T(Stick::Left, Tilt::Left), Pad(PadButton::DpadLeft)]),
    Action::new("right", &[K(Key::D), K(Key::Right), T(Stick::Left, Tilt::Right), Pad(PadButton::DpadRight)]),
];
pub const RUN: Action = Action::new("run", &[K(Key::Shift), Pad(PadButton::RightTrigger), Pad(PadButton::LeftStick)]);
pub const ACT: Action = Action::new("act", &[K(Key::E), K(Key::Enter), K(Key::Space), Pad(PadButton::South)]);
pub const ALL: [Action; 6] = [WALK[0], WALK[1], WALK[2], WALK[3], RUN, ACT];

pub fn page(bindings: &Bindings, device: Device) -> Page {
    let mut page = Page::new("controls");
    for action in ALL {
        page = page.binding(action.name(), action.name(), &bindings.hint(action, device), "controls.prompt");
    }
    page.footer("defaults", "defaults")
}

pub fn rebind(bindings: &mut Bindings, name: &str, control: Control) {
    if let Some(action) = ALL.into_iter().find(|action| action.name() == name) {
        bindings.rebind(action, control, &ALL);
    }
}

/// How to play with the device in the player's hands, as it is bound now.
pub fn hint(bindings: &Bindings, device: Device, words: &Words) -> String {
    let [up, down, left, right, run, act] = ALL.map(|action| bindings.hint(action, device));
    let has_stick = WALK.iter().all(|&action| bindings.controls(action).iter().any(|each| matches!(each, T(..))));
    let walk = match device {
        Device::Pad(_) if has_stick => actions::label(Stick::Left, device),
        _ => [up, left, down, right].join("/"),
    };
    let pause = actions::hint(&[K(Key::Escape), Pad(PadButton::Start)], device);
    words.fill("hint", &[&walk, &run, &act, &pause])
}
