//! Pads on Windows and macOS, through gilrs, which knows their layouts from SDL's database.

use super::{Report, Reporter, kind_of};
use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, Gamepad, GilrsBuilder};
use rushlight_api::{PadButton, PadState, Stick, Vec2};
use std::collections::BTreeMap;
use std::time::Duration;

/// How long the thread may outlive its window.
const PATIENCE: Duration = Duration::from_millis(500);

const BUTTONS: [(Button, PadButton); 17] = [
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftShoulder),
    (Button::RightTrigger, PadButton::RightShoulder),
    (Button::LeftTrigger2, PadButton::LeftTrigger),
    (Button::RightTrigger2, PadButton::RightTrigger),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
    (Button::Mode, PadButton::Guide),
    (Button::LeftThumb, PadButton::LeftStick),
    (Button::RightThumb, PadButton::RightStick),
    (Button::DPadUp, PadButton::DpadUp),
    (Button::DPadDown, PadButton::DpadDown),
    (Button::DPadLeft, PadButton::DpadLeft),
    (Button::DPadRight, PadButton::DpadRight),
];

/// Reports on every pad until the window closes.
pub(super) fn watch(reporter: &Reporter) {
    // The default filters would add a dead zone to ours. Only the one for hats is wanted, so it is applied by hand.
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false).with_force_feedback(false);
    let mut gilrs = match builder.build() {
        Ok(gilrs) => gilrs,
        Err(error) => return reporter.send(Report::Trouble(format!("Playing without gamepads: {error}"))),
    };
    let mut known = BTreeMap::new();
    for (id, pad) in gilrs.gamepads() {
        known.insert(usize::from(id), untouched(&pad));
        reporter.send(Report::State(id.into(), untouched(&pad)));
    }

    while reporter.is_heard() {
        let event = gilrs.next_event_blocking(Some(PATIENCE)).filter_ev(&axis_dpad_to_button, &mut gilrs);
        let Some(event) = event else { continue };
        gilrs.update(&event);
        let device = usize::from(event.id);
        if event.event == EventType::Disconnected {
            known.remove(&device);
            reporter.send(Report::Gone(device));
        } else if let Some(pad) = gilrs.connected_gamepad(event.id) {
            let state = after(event.event, known.get(&device).copied().unwrap_or_else(|| untouched(&pad)), &pad);
            if known.insert(device, state) != Some(state) {
                reporter.send(Report::State(device, state));
            }
        }
    }
}

fn untouched(pad: &Gamepad) -> PadState {
    PadState::new(kind_of(pad.vendor_id().unwrap_or(0)))
}

/// Buttons are followed by their events, since gilrs cannot be asked about those that its filter makes of a hat.
fn after(event: EventType, mut state: PadState, pad: &Gamepad) -> PadState {
    // In gilrs, up is positive.
    let position = |x, y| Vec2::new(pad.value(x), -pad.value(y));
    match event {
        EventType::ButtonChanged(button, amount, _) => {
            BUTTONS.iter().filter(|pair| pair.0 == button).for_each(|pair| state.set_button(pair.1, amount));
        }
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            state.set_position(Stick::Left, position(Axis::LeftStickX, Axis::LeftStickY));
        }
        EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
            state.set_position(Stick::Right, position(Axis::RightStickX, Axis::RightStickY));
        }
        _ => {}
    }
    state
}
