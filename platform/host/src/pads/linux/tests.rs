//! Event sequences written after each driver's conventions, and not recorded from hardware. Their names are turned into
//! numbers by the `evdev` crate, which so checks the decoder's own.

use super::*;
use evdev::{AbsoluteAxisCode, EventType, KeyCode, SynchronizationCode};
use rushlight_api::{PadButton, PadState, Stick, Vec2};

const HAT: (&str, i32, i32) = ("ABS_HAT0X ABS_HAT0Y", -1, 1);

/// A device of `vendor`, with groups of axes that share a range.
fn device(vendor: u16, groups: &[(&str, i32, i32)]) -> Decoder {
    let axes = groups.iter().flat_map(|&(names, low, high)| {
        names.split(' ').map(move |name| (name.parse::<AbsoluteAxisCode>().unwrap().0, Axis::new(low, high, 0)))
    });
    Decoder::new(kind_of(vendor), axes.collect())
}

/// Sends events such as `BTN_SOUTH=1` and the end of their report.
fn send(decoder: &mut Decoder, events: &str) -> Step {
    for event in events.split_whitespace() {
        let (name, value) = event.split_once('=').unwrap_or((event, "0"));
        let (kind, code) = match &name[..3] {
            "ABS" => (EventType::ABSOLUTE, name.parse::<AbsoluteAxisCode>().unwrap().0),
            "SYN" => (EventType::SYNCHRONIZATION, name.parse::<SynchronizationCode>().unwrap().0),
            _ => (EventType::KEY, name.parse::<KeyCode>().unwrap().0),
        };
        assert_eq!(decoder.take(kind.0, code, value.parse().unwrap()), Step::Nothing);
    }
    decoder.take(EventType::SYNCHRONIZATION.0, SynchronizationCode::SYN_REPORT.0, 0)
}

fn describe(state: PadState) -> String {
    let buttons = PadButton::ALL.iter().filter_map(|&button| match state.button(button) {
        0.0 => None,
        1.0 => Some(button.name().into()),
        part => Some(format!("{}={part}", button.name())),
    });
    let sticks = [("L", Stick::Left), ("R", Stick::Right)].map(|(name, stick)| (name, state.position(stick)));
    let sticks =
        sticks.iter().filter(|(_, at)| *at != Vec2::ZERO).map(|(name, at)| format!("{name}={},{}", at.x, at.y));
    buttons.chain(sticks).collect::<Vec<String>>().join(" ")
}

/// Each report, and the whole pad after it, or `same` if nothing should be told.
#[track_caller]
fn play(decoder: &mut Decoder, reports: &[(&str, &str)]) {
    for &(events, expected) in reports {
        let told = match send(decoder, events) {
            Step::Changed(state) => describe(state),
            Step::Nothing => "same".into(),
            Step::Lost => "lost".into(),
        };
        assert_eq!(told, expected, "after {events}");
    }
}

fn xbox() -> Decoder {
    device(0x045e, &[("ABS_X ABS_Y ABS_RX ABS_RY", -32768, 32767), ("ABS_Z ABS_RZ", 0, 1023), HAT])
}

#[test]
fn an_xbox_pad_on_a_cable() {
    let reports = [
        ("ABS_X=2100 ABS_Y=-3000 ABS_RX=-900 ABS_Z=20", "same"),
        ("BTN_SOUTH=1 BTN_NORTH=1", "south west"),
        ("BTN_SOUTH=0 BTN_NORTH=0 BTN_EAST=1 BTN_WEST=1", "east north"),
        ("BTN_EAST=0 BTN_WEST=0 ABS_X=32767 ABS_Y=-32768 ABS_RX=0 ABS_RY=16384", "L=1,-1 R=0,0.5"),
        ("ABS_X=0 ABS_Y=0 ABS_RY=0 ABS_Z=256 ABS_RZ=1023", "left_trigger=0.25 right_trigger"),
        ("ABS_Z=0 ABS_RZ=0 ABS_HAT0X=-1 ABS_HAT0Y=-1", "dpad_up dpad_left"),
        ("ABS_HAT0X=1 ABS_HAT0Y=0", "dpad_right"),
        ("ABS_HAT0X=0 BTN_TRIGGER_HAPPY4=1", "dpad_down"),
        ("BTN_TRIGGER_HAPPY4=0 BTN_TL=1 BTN_START=1 BTN_THUMBR=1", "left_shoulder start right_stick"),
        ("BTN_TL=2", "same"),
    ];
    play(&mut xbox(), &reports);
}

#[test]
fn an_xbox_pad_over_bluetooth() {
    let reports = [
        ("ABS_X=32768 ABS_Y=32768 ABS_Z=32768 ABS_RZ=32768", "same"),
        ("ABS_Z=0 ABS_RZ=49151 ABS_BRAKE=1023 ABS_GAS=512", "left_trigger right_trigger=0.5 R=-1,0.5"),
        ("ABS_Z=32768 ABS_RZ=32768 ABS_BRAKE=0 ABS_GAS=0 KEY_BACK=1 KEY_HOMEPAGE=1", "select guide"),
    ];
    play(&mut device(0x045e, &[("ABS_X ABS_Y ABS_Z ABS_RZ", 0, 65535), ("ABS_GAS ABS_BRAKE", 0, 1023), HAT]), &reports);
}

#[test]
fn a_playstation_pad() {
    let reports = [
        ("ABS_X=127 ABS_Y=131 ABS_RX=124 ABS_RY=128", "same"),
        ("BTN_NORTH=1 BTN_TR=1", "north right_shoulder"),
        ("BTN_NORTH=0 BTN_TR=0 BTN_WEST=1 BTN_TL2=1 ABS_Z=26", "west left_trigger=0.1"),
        ("BTN_WEST=0 BTN_TL2=0 ABS_Z=0 ABS_X=0 ABS_Y=255 ABS_HAT0Y=1", "dpad_down L=-1,1"),
    ];
    play(&mut device(0x054c, &[("ABS_X ABS_Y ABS_Z ABS_RX ABS_RY ABS_RZ", 0, 255), HAT]), &reports);
}

#[test]
fn a_switch_pad() {
    let reports = [
        ("BTN_EAST=1 BTN_NORTH=1 BTN_TR2=1 BTN_Z=1", "east north right_trigger"),
        ("BTN_EAST=0 BTN_NORTH=0 BTN_TR2=0 BTN_SELECT=1 BTN_MODE=1 BTN_THUMBL=1", "select guide left_stick"),
        ("BTN_SELECT=0 BTN_MODE=0 BTN_THUMBL=0 BTN_DPAD_LEFT=1 ABS_RY=-32767", "dpad_left R=0,-1"),
    ];
    play(&mut device(0x057e, &[("ABS_X ABS_Y ABS_RX ABS_RY", -32767, 32767)]), &reports);
}

#[test]
fn a_pad_that_calls_itself_a_joystick() {
    let reports = [
        // Its axes read 0, the top left corner, until they are first reported.
        ("BTN_THUMB2=1 BTN_BASE=1 BTN_BASE4=1", "south left_trigger start"),
        ("BTN_THUMB2=0 BTN_BASE=0 BTN_BASE4=0 BTN_TRIGGER=1 ABS_Z=255", "north R=1,0"),
    ];
    play(&mut device(0x0079, &[("ABS_X ABS_Y ABS_Z ABS_RZ", 0, 255), HAT]), &reports);
}

#[test]
fn odd_ranges_stay_within_one() {
    let axes = [("ABS_X", i32::MIN, i32::MAX), ("ABS_Y", 100, -100), ("ABS_RX", 5, 5), ("ABS_RY", 200, 800)];
    let reports = [
        ("ABS_X=2147483647 ABS_Y=-50 ABS_RX=9 ABS_RY=9999 ABS_MISC=1", "L=1,0.5 R=0,1"),
        ("ABS_X=0 ABS_Y=0 ABS_RY=350", "R=0,-0.5"),
    ];
    play(&mut device(1, &axes), &reports);
}

#[test]
fn after_dropped_events_the_device_is_asked_afresh() {
    let mut pad = xbox();
    play(&mut pad, &[("BTN_SOUTH=1 ABS_X=32767", "south L=1,0"), ("SYN_DROPPED BTN_START=1 ABS_RX=32767", "lost")]);
    let axes = [(AbsoluteAxisCode::ABS_X.0, 0), (AbsoluteAxisCode::ABS_Y.0, 32767)];
    assert_eq!(describe(pad.recover([KeyCode::BTN_EAST.0].into(), axes.into_iter())), "east L=0,1");
    play(&mut pad, &[("", "same"), ("BTN_EAST=0", "L=0,1")]);
}
