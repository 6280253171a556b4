use super::*;
use crate::{Canvas, Event, Picture};
use rushlight_commands::Vec2;

const ID: TweakId = TweakId(1);

/// What the panel asks for, when `tweak!(1.5)` is at `value`.
fn act(value: f64, events: &[Event]) -> Vec<Action> {
    let tweak = Tweak {
        id: ID,
        file: "src/lib.rs".into(),
        line: 3,
        column: 13,
        function: "game::update".into(),
        literal: "1.5".into(),
        type_name: "f32".into(),
        written: Value::Float(1.5),
        value: Value::Float(value),
    };
    let sites = [Site { tweak: &tweak, file: "src/lib.rs", source: "let größe = tweak!(1.5);" }];
    let (mut tweaks, mut canvas, mut actions) = (Tweaks::default(), Canvas::default(), Vec::new());
    events.iter().for_each(|&event| canvas.send(event));
    while canvas.is_behind() {
        let panel = |ui: &mut Ui| ui.within(Rect::new(0.0, 0.0, 400.0, 500.0), |ui| tweaks.panel(ui, &sites));
        actions.extend(canvas.paint([1280, 720], Picture::default(), panel));
    }
    actions
}

fn click(x: f32, y: f32) -> [Event; 2] {
    [Event::Pointer(Vec2::new(x, y)), Event::Button(true)]
}

#[test]
fn a_tweak_is_slid_typed_reset_and_written() {
    let set = |value| [Action::Set(ID, Some(Value::Float(value)))];
    // 100 of the track's 304 pixels, from 0 to 5.
    assert_eq!(act(1.5, &click(108.0, 56.0)), set(1.64));
    let typing = [Event::Button(false), Event::Text('9'), Event::Key(Key::Enter)];
    assert_eq!(act(1.5, &[&click(360.0, 56.0)[..], &typing].concat()), set(9.0));
    assert_eq!(act(2.0, &click(290.0, 10.0)), [Action::Set(ID, None)]);
    assert_eq!(act(2.0, &[Event::Key(Key::F11)]), [Action::Write(ID)]);
    assert_eq!(act(1.5, &[Event::Key(Key::F11)]), []);
}

#[test]
fn sliders_end_on_round_numbers() {
    let ranges = [1.5, -30.0, 0.0, 0.04].map(|value| range(Value::Float(value)));
    assert_eq!(ranges, [(0.0, 5.0), (-100.0, 0.0), (-1.0, 1.0), (0.0, 0.1)]);
    assert_eq!(range(Value::Int(0)), (0.0, 10.0));
    assert_eq!([rounded(0.123_456, 0.5), rounded(1234.5, 2000.0)], [0.123, 1230.0]);
}
