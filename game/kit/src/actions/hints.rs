//! What to call a control on the screen.

use rushlight_api::{Control, Device, Key, MouseButton, PadButton, PadKind, Stick};

/// The [`label`] of the first of `controls` that is on `device`, or else of the first of all. With none it is `-`.
pub fn hint(controls: &[Control], device: Device) -> String {
    let on_device = controls.iter().find(|control| control.is_on_pad() == (device != Device::Keyboard));
    on_device.or(controls.first()).map_or("-".into(), |&control| label(control, device))
}

/// A control's name for players, in English. A pad's button is named for what the pad in `device` has printed on it.
///
/// Keys are positions, so they have the names of a US keyboard.
pub fn label(control: impl Into<Control>, device: Device) -> String {
    let kind = if let Device::Pad(kind) = device { kind } else { PadKind::Generic };
    match control.into() {
        Control::Key(key) => key_label(key),
        Control::Mouse(MouseButton::Left) => "Left click".into(),
        Control::Mouse(MouseButton::Right) => "Right click".into(),
        Control::Mouse(MouseButton::Middle) => "Middle click".into(),
        Control::Pad(button) => button_label(button, kind).into(),
        Control::Stick(Stick::Left) => "Left stick".into(),
        Control::Stick(Stick::Right) => "Right stick".into(),
        Control::Tilt(stick, tilt) => format!("{} {}", label(stick, device), tilt.name()),
        other => other.to_string(),
    }
}

fn key_label(key: Key) -> String {
    let name = match key {
        Key::Escape => "Esc",
        Key::Minus => "-",
        Key::Equal => "=",
        Key::LeftBracket => "[",
        Key::RightBracket => "]",
        Key::Backslash => "\\",
        Key::Semicolon => ";",
        Key::Apostrophe => "'",
        Key::Backquote => "`",
        Key::Comma => ",",
        Key::Period => ".",
        Key::Slash => "/",
        _ => key.name().trim_start_matches("Digit"),
    };
    let mut label = String::new();
    for letter in name.chars() {
        if label.ends_with(char::is_lowercase) && !letter.is_lowercase() {
            label.push(' ');
        }
        label.push(letter);
    }
    label.replace("Control", "Ctrl")
}

fn button_label(button: PadButton, kind: PadKind) -> &'static str {
    // Most other pads copy the Xbox's letters, but say Select and Start.
    let [generic, xbox, playstation, switch] = match button {
        PadButton::South => ["A", "A", "Cross", "B"],
        PadButton::East => ["B", "B", "Circle", "A"],
        PadButton::West => ["X", "X", "Square", "Y"],
        PadButton::North => ["Y", "Y", "Triangle", "X"],
        PadButton::LeftShoulder => ["LB", "LB", "L1", "L"],
        PadButton::RightShoulder => ["RB", "RB", "R1", "R"],
        PadButton::LeftTrigger => ["LT", "LT", "L2", "ZL"],
        PadButton::RightTrigger => ["RT", "RT", "R2", "ZR"],
        PadButton::Select => ["Select", "View", "Share", "Minus"],
        PadButton::Start => ["Start", "Menu", "Options", "Plus"],
        PadButton::Guide => ["Guide", "Xbox", "PS", "Home"],
        PadButton::LeftStick => ["LS", "LS", "L3", "L stick"],
        PadButton::RightStick => ["RS", "RS", "R3", "R stick"],
        PadButton::DpadUp => ["D-pad up"; 4],
        PadButton::DpadDown => ["D-pad down"; 4],
        PadButton::DpadLeft => ["D-pad left"; 4],
        PadButton::DpadRight => ["D-pad right"; 4],
        other => [other.name(); 4],
    };
    match kind {
        PadKind::Xbox => xbox,
        PadKind::PlayStation => playstation,
        PadKind::Switch => switch,
        _ => generic,
    }
}
