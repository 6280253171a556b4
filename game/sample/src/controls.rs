//! The player's actions, and the screen that binds them to other controls.

use rushlight_api::Control::{self, Key as K, Mouse, Pad, Tilt as T};
use rushlight_api::{Device, Key, MouseButton, PadButton, Stick, Tilt};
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
pub const SPRINT: Action = Action::new(
    "sprint",
    &[
        K(Key::Shift),
        Mouse(MouseButton::Right),
        Pad(PadButton::LeftStick),
        Pad(PadButton::RightShoulder),
        Pad(PadButton::RightTrigger),
    ],
);
pub const JUMP: Action = Action::new("jump", &[K(Key::Space), Pad(PadButton::West)]);
pub const EXAMINE: Action = Action::new("examine", &[K(Key::F), Pad(PadButton::South)]);
pub const RESET: Action = Action::new("reset", &[K(Key::R), Pad(PadButton::Select)]);
pub const FREE_MOUSE: Action = Action::new("free_mouse", &[K(Key::M)]);
pub const LOOK: [Action; 4] = [
    Action::new("look_up", &[K(Key::PageUp), T(Stick::Right, Tilt::Up)]),
    Action::new("look_down", &[K(Key::PageDown), T(Stick::Right, Tilt::Down)]),
    Action::new("look_left", &[K(Key::Q), T(Stick::Right, Tilt::Left)]),
    Action::new("look_right", &[K(Key::E), T(Stick::Right, Tilt::Right)]),
];
/// Beside walking. The two are never in use together, so they may share controls.
const IN_CAMP: &[Action] = &[RUN, ACT];
const IN_TOWN: &[Action] = &[SPRINT, JUMP, EXAMINE, RESET, LOOK[2], LOOK[3], LOOK[0], LOOK[1], FREE_MOUSE];

pub fn all() -> Vec<Action> {
    [&WALK, IN_CAMP, IN_TOWN].concat()
}

pub fn page(bindings: &Bindings, device: Device) -> Page {
    let mut page = Page::new("controls");
    for action in all() {
        page = if action == IN_CAMP[0] { page.heading("help.camp") } else { page };
        page = if action == IN_TOWN[0] { page.heading("help.town") } else { page };
        page = page.binding(action.name(), action.name(), &bindings.hint(action, device), "controls.prompt");
    }
    page.footer("defaults", "defaults")
}

pub fn rebind(bindings: &mut Bindings, name: &str, control: Control) {
    let Some(action) = all().into_iter().find(|action| action.name() == name) else { return };
    let rivals = [IN_CAMP, IN_TOWN].into_iter().find(|set| set.contains(&action)).map(|set| [&WALK, set].concat());
    bindings.rebind(action, control, &rivals.unwrap_or_else(all));
}

/// How to play in the camp with the device in the player's hands, as it is bound now.
pub fn camp_hint(bindings: &Bindings, device: Device, words: &Words) -> String {
    let [run, act] = [RUN, ACT].map(|action| bindings.hint(action, device));
    let key = if device == Device::Keyboard { "hint.pointer" } else { "hint" };
    words.fill(key, &[&direction(bindings, WALK, device), &run, &act, &pause(device)])
}

/// The same for the town.
pub fn town_hint(bindings: &Bindings, device: Device, is_mouse_free: bool, words: &Words) -> String {
    let [sprint, jump, examine, reset, free, left, right] =
        [SPRINT, JUMP, EXAMINE, RESET, FREE_MOUSE, LOOK[2], LOOK[3]].map(|action| bindings.hint(action, device));
    let look = match device {
        Device::Keyboard => words.fill(if is_mouse_free { "town.drag" } else { "town.mouse" }, &[&left, &right, &free]),
        _ => words.fill("town.stick", &[&direction(bindings, LOOK, device)]),
    };
    let walk = direction(bindings, WALK, device);
    words.fill("town.hint", &[&walk, &sprint, &jump, &examine, &look, &reset, &pause(device)])
}

/// What to call the four actions for up, down, left and right: by their stick, or one by one.
fn direction(bindings: &Bindings, actions: [Action; 4], device: Device) -> String {
    let stick = |&each: &Control| if let T(stick, _) = each { Some(stick) } else { None };
    let sticks = actions.map(|action| bindings.controls(action).iter().find_map(stick));
    match (device, sticks[0]) {
        (Device::Pad(_), Some(stick)) if sticks == [Some(stick); 4] => actions::label(stick, device),
        _ => [0, 2, 1, 3].map(|way| bindings.hint(actions[way], device)).join("/"),
    }
}

fn pause(device: Device) -> String {
    actions::hint(&[K(Key::Escape), Pad(PadButton::Start)], device)
}
