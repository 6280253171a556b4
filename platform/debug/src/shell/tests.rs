use super::*;
use crate::Event;
use rushlight_commands::Vec2;

const WINDOW: [u32; 2] = [1280, 720];
const PICTURE: Picture = Picture { area: Rect::new(0.0, 0.0, 880.0, 495.0), screen: Vec2::new(640.0, 360.0) };

/// At 720p the track runs from column 16 to 1264, so with this history a column is a tick.
fn facts(tick: u64, is_paused: bool) -> Facts<'static> {
    Facts { time: Time { span: 0..1248, tick, rate: 60, is_paused, ..Time::default() }, ..Facts::default() }
}

fn on_track(tick: i32) -> Event {
    Event::Pointer((16 + tick, 684).into())
}

fn act(shell: &mut Shell, facts: &Facts, events: &[Event]) -> Vec<Action> {
    events.iter().for_each(|&event| shell.canvas.send(event));
    (0..=events.len()).flat_map(|_| shell.frame(WINDOW, PICTURE, facts, |_, _, _| {})).collect()
}

#[test]
fn keys_pause_step_and_play() {
    let shell = &mut Shell::default();
    assert_eq!(act(shell, &facts(9, false), &[Event::Key(Key::F2)]), [Action::Pause]);
    let keys = [Key::F3, Key::F3, Key::Right, Key::Space].map(Event::Key);
    assert_eq!(
        act(shell, &facts(9, true), &keys),
        [Action::Step(-1), Action::Step(-1), Action::Step(1), Action::Resume]
    );
}

#[test]
fn playing_on_blindly_after_a_panic_does_nothing() {
    let (shell, mut halted) = (&mut Shell::default(), facts(1248, true));
    halted.time.is_halted = true;
    assert_eq!(act(shell, &halted, &[Key::Left, Key::Space, Key::F3].map(Event::Key)), [Action::Step(-1)]);
}

#[test]
fn slow_motion_loses_no_tick_and_ends_on_closing() {
    let shell = &mut Shell::default();
    act(shell, &facts(0, false), &[Event::Key(Key::F6); 9]);
    assert_eq!((0..80).map(|_| shell.pace(1)).sum::<u64>(), 10);
    act(shell, &facts(0, false), &[Event::Key(Key::F7); 9]);
    assert_eq!(shell.pace(3), 12);
    shell.close();
    assert_eq!(shell.pace(3), 3);
}

#[test]
fn scrubbing_seeks_once_for_each_place_and_stays_in_the_history() {
    let shell = &mut Shell::default();
    assert_eq!(act(shell, &facts(1248, false), &[on_track(300), Event::Button(true)]), [Action::Seek(300)]);
    assert_eq!(act(shell, &facts(300, true), &[on_track(5000), Event::Button(false)]), [Action::Seek(1248)]);
    assert_eq!(act(shell, &facts(1248, true), &[on_track(20)]), []);
}

#[test]
fn a_loop_is_marked_in_either_order_and_its_handles_drag() {
    let (shell, [open, close]) = (&mut Shell::default(), [Key::LeftBracket, Key::RightBracket].map(Event::Key));
    assert_eq!(act(shell, &facts(500, true), &[close]), [Action::Loop(320..500)]);
    assert_eq!(act(shell, &facts(700, true), &[open, close]), []);
    assert_eq!(act(shell, &facts(200, true), &[close]), [Action::Loop(200..700)]);

    let mut looping = facts(250, false);
    looping.time.looped = Some(200..700);
    let drag = [on_track(703), Event::Button(true), on_track(900), Event::Button(false)];
    assert_eq!(act(shell, &looping, &drag), [Action::Loop(200..900)]);
    assert_eq!(act(shell, &looping, &[Event::Key(Key::Backslash)]), [Action::EndLoop]);
}

#[test]
fn typing_in_a_field_is_not_taken_for_keys() {
    let (shell, mut entered) = (&mut Shell { tab: Tab::State, ..Shell::default() }, Vec::new());
    let click = [Event::Pointer((1000, 60).into()), Event::Button(true), Event::Button(false)];
    let typing =
        [Event::Text('é'), Event::Text('2'), Event::Key(Key::Left), Event::Key(Key::Backspace), Event::Text('4')];
    for event in click.into_iter().chain(typing).chain([Key::Space, Key::Enter].map(Event::Key)) {
        shell.canvas.send(event);
        let actions = shell.frame(WINDOW, PICTURE, &facts(9, true), |ui, _, part| {
            let row = ui.row();
            entered.extend((part == Part::Panel).then(|| ui.entry("field", row, "old", TEXT)).flatten());
        });
        assert_eq!(actions, []);
    }
    assert_eq!(entered, ["42"]);
    assert!(!shell.takes(Key::W));
}

#[test]
fn nothing_is_drawn_over_the_stage_at_any_size() {
    let mut facts = facts(600, true);
    facts.time.marks = vec![(0, Mark::Reload), (u64::MAX, Mark::Panic("no".into()))];
    facts.mistake = Some(Mistake { title: "Build failed", place: Some("src/lib.rs:1:1"), text: "error: no" });
    for size in [[1, 1], [40, 900], [640, 360], [1280, 720], [3840, 2160]] {
        let (mut shell, area) = (Shell::default(), Shell::stage(size, &facts));
        shell.frame(size, Picture { area, ..PICTURE }, &facts, |_, _, _| {});
        let stage = rushlight_commands::raw::Bounds::new(0, 0, area.width as i32, area.height as i32);
        assert!(shell.canvas.commands().commands.iter().all(|command| command.bounds.intersect(stage).is_empty()));
        assert!(area.width >= size[0] as f32 / 2.0, "{size:?}");
    }
}
