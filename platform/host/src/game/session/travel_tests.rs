//! Seeking, looping and changing history. The reference is the state that was seen when each tick was first played.

use super::tests::{code, no_data};
use super::*;
use crate::game::change::{Change, Scalar};
use crate::game::event::Event;
use crate::game::state::to_json;
use crate::game::timeline::{Mark, MarkKind};
use rushlight_api::debug::{Settings, Value};
use rushlight_api::prelude::*;
use serde_json::json;

/// `dice` depends on every input so far. `FAILS_AT` is a planted bug.
#[derive(Default, Serialize, Deserialize)]
struct Walk<const STEP: i64, const FAILS_AT: u64 = { u64::MAX }> {
    x: i64,
    dice: u64,
}

impl<const STEP: i64, const FAILS_AT: u64> Game for Walk<STEP, FAILS_AT> {
    fn update(&mut self, input: &Input, host: &mut Host) {
        self.x += STEP * i64::from(input.held(Key::D));
        assert!(input.tick() != FAILS_AT, "planted");
        self.dice = self.dice.rotate_left(5) ^ input.random().bits() ^ u64::from(input.pressed(Key::D));
        host.set_fullscreen(true);
    }

    fn draw(&self, _frame: &mut Frame) {}
}

/// `Walk` after an edit of its type.
#[derive(Default, Serialize, Deserialize)]
struct Stride {
    #[serde(alias = "x")]
    place: i8,
}

impl Game for Stride {
    fn update(&mut self, input: &Input, _host: &mut Host) {
        self.place += 2 * i8::from(input.held(Key::D));
    }

    fn draw(&self, _frame: &mut Frame) {}
}

fn start<G: Game>() -> Session {
    Session::start(&code::<G>(), no_data(), Start::default()).unwrap()
}

fn play(session: &mut Session, ticks: u64) -> Result<()> {
    (0..ticks).try_for_each(|_| session.tick().and_then(|()| session.draw().map(drop)))
}

fn hold(session: &mut Session, down: bool) {
    session.send(Event::switch(Key::D, down));
}

fn field(session: &mut Session, name: &str) -> serde_json::Value {
    to_json(&session.save().unwrap()).unwrap()[name].take()
}

fn reload<G: Game>(session: &mut Session) {
    let state = session.save().unwrap();
    session.replace(&code::<G>(), &no_data(), Some(state)).unwrap();
}

fn set_x(x: i128) -> Change {
    Change::Edit { path: vec!["x".into()], value: Scalar::Integer(x) }
}

#[test]
fn every_seek_gives_the_state_that_was_played_through_edits_restarts_and_new_futures() {
    let (mut session, mut random) = (start::<Walk<1>>(), Random::new(3));
    let mut seen = vec![session.save().unwrap()];
    for _ in 0..400 {
        match random.below(12) {
            0..4 => {
                session.seek(random.below(seen.len() as u32).max(random.below(seen.len() as u32)).into()).unwrap();
                session.step(i64::from(random.below(3)) - 2).unwrap();
                assert_eq!(session.save().unwrap(), seen[session.ticks() as usize]);
                assert_eq!((session.span().end + 1, session.take_requests()), (seen.len() as u64, vec![]));
                continue;
            }
            4 => session.change(set_x(random.below(1000).into())).unwrap(),
            5 => session.replace(&code::<Walk<1>>(), &no_data(), None).unwrap(),
            _ => {
                seen.truncate(session.ticks() as usize + 1);
                session.resume();
                for _ in 0..=random.below(90) {
                    hold(&mut session, random.below(4) > 0);
                    play(&mut session, 1).unwrap();
                    seen.push(session.save().unwrap());
                }
            }
        }
        seen.truncate(session.ticks() as usize);
        seen.push(session.save().unwrap());
        session.take_requests();
    }

    let start = Start { recorded: Some(session.stretch(0..u64::MAX)), ..Start::default() };
    let mut replay = Session::start(&code::<Walk<1>>(), no_data(), start).unwrap();
    replay.run(u64::MAX).unwrap();
    assert_eq!((replay.is_paused(), &replay.save().unwrap()), (true, seen.last().unwrap()));
}

#[test]
fn a_key_let_go_in_a_pause_or_held_only_in_the_past_does_not_stick() {
    let mut session = start::<Walk<1>>();
    hold(&mut session, true);
    play(&mut session, 20).unwrap();
    session.seek(10).unwrap();
    hold(&mut session, false);
    session.resume();
    play(&mut session, 5).unwrap();
    assert_eq!((field(&mut session, "x"), session.span()), (json!(10), 0..15));

    session.pause();
    hold(&mut session, true);
    session.step(1).unwrap();
    assert_eq!((field(&mut session, "x"), session.is_paused()), (json!(11), true));
}

#[test]
fn before_a_reload_todays_code_runs_and_a_snapshot_that_does_not_fit_loses_nothing() {
    let mut session = start::<Walk<1>>();
    hold(&mut session, true);
    play(&mut session, 190).unwrap();
    session.change(set_x(5)).unwrap();
    play(&mut session, 1).unwrap();
    reload::<Stride>(&mut session);
    assert_eq!(session.marks(), [Mark { tick: 191, kind: MarkKind::Reload }]);

    session.seek(3).unwrap();
    assert_eq!((field(&mut session, "place"), session.is_migrated()), (json!(6), true));
    assert!(session.seek(189).unwrap_err().to_string().contains("does not fit in i8"));
    assert_eq!((session.ticks(), field(&mut session, "place")), (3, json!(6)));
    session.seek(u64::MAX).unwrap();
    assert_eq!((field(&mut session, "place"), session.is_migrated()), (json!(6), false));
}

#[test]
fn an_edit_that_no_longer_fits_is_reported_once_however_many_laps_pass_it() {
    let mut session = start::<Walk<1>>();
    play(&mut session, 5).unwrap();
    session.change(set_x(7)).unwrap();
    play(&mut session, 5).unwrap();
    session.set_loop(0..10).unwrap();
    reload::<Stride>(&mut session);
    play(&mut session, 30).unwrap();
    assert_eq!(session.take_problems(), ["the edit at tick 5 is skipped, because the state has no `x`"]);
}

#[test]
fn a_panic_is_rewound_from_and_looped_over_until_it_is_fixed() {
    let mut session = start::<Walk<1, 30>>();
    hold(&mut session, true);
    assert!(play(&mut session, 40).is_err());
    session.rewind().unwrap();
    hold(&mut session, false);
    assert_eq!(session.marks(), [Mark { tick: 30, kind: MarkKind::Panic("planted".into()) }]);
    assert!(matches!(session.step(1), Err(Error::Panicked { .. })));
    assert_eq!((session.is_halted(), field(&mut session, "x")), (true, json!(30)));

    session.step(-10).unwrap();
    session.set_loop(20..30).unwrap();
    assert!(play(&mut session, 20).is_err());
    session.rewind().unwrap();
    reload::<Stride>(&mut session);
    for _lap in 0..3 {
        play(&mut session, 11).unwrap();
        assert_eq!((session.ticks(), field(&mut session, "place")), (31, json!(20 + 2 * 11)));
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Tuned {
    x: i64,
}

impl Game for Tuned {
    fn update(&mut self, _input: &Input, _host: &mut Host) {
        self.x += tweak!(1i64);
    }

    fn draw(&self, _frame: &mut Frame) {}
}

#[test]
fn tweaks_and_edits_are_repeated_and_a_tweak_in_a_loop_holds_for_all_of_it() {
    let mut session = start::<Tuned>();
    session.set_settings(Settings { tweaks: true, ..Settings::default() });
    play(&mut session, 10).unwrap();
    let id = session.report().tweaks.iter().flatten().find(|site| site.literal == "1i64").unwrap().id;
    let tweak = |value| Change::Tweak { id, value: Some(Value::Int(value)) };
    session.change(tweak(100)).unwrap();
    play(&mut session, 10).unwrap();
    for (tick, x) in [(5, 5), (12, 210), (9, 9)] {
        session.seek(tick).unwrap();
        assert_eq!(field(&mut session, "x"), x);
    }

    session.set_loop(5..15).unwrap();
    play(&mut session, 8).unwrap();
    session.change(tweak(3)).unwrap();
    play(&mut session, 2 + 7).unwrap();
    assert_eq!(field(&mut session, "x"), 5 + 7 * 3);
    session.change(set_x(-50)).unwrap();
    for value in [Scalar::Bool(true), Scalar::None] {
        assert!(session.change(Change::Edit { path: vec!["x".into()], value }).is_err());
    }
    play(&mut session, 3 + 10).unwrap();
    assert_eq!((field(&mut session, "x"), session.span()), (json!(-50 + 3 * 3), 0..20));
}

#[test]
fn history_forgets_only_what_is_over_ten_minutes_old() {
    let start = Start { tick_rate: Some(2), ..Start::default() };
    let mut session = Session::start(&code::<Walk<1>>(), no_data(), start).unwrap();
    hold(&mut session, true);
    play(&mut session, 2000).unwrap();
    assert!((700..=800).contains(&session.span().start), "{:?}", session.span());
    session.seek(801).unwrap();
    assert_eq!(field(&mut session, "x"), 801);
}
