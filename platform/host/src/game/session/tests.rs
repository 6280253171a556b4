use super::*;
use crate::game::event::Event;
use crate::game::state::to_json;
use rushlight_api::prelude::*;
use rushlight_api::seam::Exports;
use serde_json::json;

#[derive(Default, Serialize, Deserialize)]
struct Counter<const STEP: u32> {
    count: u32,
    odd: OrderedMap<(i8, i8), f32>,
}

impl<const STEP: u32> Game for Counter<STEP> {
    fn start(&mut self, _scene: &str, _host: &mut Host) {
        self.odd.insert((1, -1), f32::NAN);
    }

    fn update(&mut self, input: &Input, _host: &mut Host) {
        assert!(!input.held(Key::P), "planted at {}", self.count);
        self.count += STEP;
    }

    fn draw(&self, _frame: &mut Frame) {}
}

#[derive(Default, Serialize, Deserialize)]
struct Unrelated {
    count: String,
}

impl Game for Unrelated {
    fn update(&mut self, _input: &Input, _host: &mut Host) {}
    fn draw(&self, _frame: &mut Frame) {}
}

pub(super) fn code<G: Game>() -> Code {
    extern "C" fn entry<G: Game>() -> &'static Exports {
        const { &Exports::of::<G>() }
    }
    Code::linked(entry::<G>)
}

pub(super) fn no_data() -> Data {
    Data::Owned(Default::default())
}

fn after_one_tick() -> Session {
    let mut session = Session::start(&code::<Counter<1>>(), no_data(), Start::default()).unwrap();
    session.tick().unwrap();
    session
}

#[test]
fn state_that_json_cannot_hold_survives_a_swap() {
    let mut session = after_one_tick();
    let state = session.save().unwrap();
    session.replace(&code::<Counter<100>>(), &no_data(), Some(state)).unwrap();
    session.tick().unwrap();
    assert_eq!(to_json(&session.save().unwrap()).unwrap(), json!({ "count": 101, "odd": { "[1,-1]": "NaN" } }));
}

#[test]
fn a_state_that_does_not_fit_leaves_the_old_code_running() {
    let mut session = after_one_tick();
    let state = session.save().unwrap();
    assert!(matches!(session.replace(&code::<Unrelated>(), &no_data(), Some(state)), Err(Error::State(_))));
    session.tick().unwrap();
    assert_eq!(to_json(&session.save().unwrap()).unwrap()["count"], 2);
}

#[derive(Default, Serialize, Deserialize)]
struct Scripted;

impl Game for Scripted {
    fn update(&mut self, input: &Input, host: &mut Host) {
        assert!(input.tick() < 7, "planted");
        if input.tick() < 3 {
            host.lock_cursor();
        }
        host.set_fullscreen(input.pressed(Key::F));
    }

    fn draw(&self, _frame: &mut Frame) {}
}

#[test]
fn a_batch_of_ticks_ends_as_single_ones_would() {
    let mut session = Session::start(&code::<Scripted>(), no_data(), Start::default()).unwrap();
    session.send(Event::Down(Key::F.into()));
    session.run(2).unwrap();
    assert_eq!(session.take_requests(), [Request::LockCursor, Request::SetFullscreen(false)]);
    assert!(session.wants_cursor_locked());
    session.run(2).unwrap();
    assert!(!session.wants_cursor_locked());
    assert!(matches!(session.run(10), Err(Error::Panicked { .. })));
    assert_eq!(session.ticks(), 7);
}

#[test]
fn a_panic_comes_back_with_its_message_and_place() {
    let mut session = after_one_tick();
    session.send(Event::Down(Key::P.into()));
    let Err(Error::Panicked { message, place: Some(place) }) = session.tick() else { panic!("no panic") };
    assert_eq!(message, "planted at 1");
    assert!(place.starts_with(file!()), "{place}");
    assert_eq!(session.ticks(), 1);
}
