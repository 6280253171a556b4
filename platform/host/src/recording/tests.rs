use super::*;
use crate::Options;
use crate::data::Data;
use crate::game::change::{Change, Scalar};
use crate::game::event::Event;
use crate::game::library::Code;
use crate::game::session::{Session, Start};
use rushlight_api::prelude::*;
use rushlight_api::seam::Exports;

#[derive(Default, Serialize, Deserialize)]
struct Mixer {
    sum: u32,
}

impl Game for Mixer {
    fn config() -> Config {
        Config::new().resolution(Resolution::Fixed(8, 8))
    }

    fn update(&mut self, input: &Input, _host: &mut Host) {
        self.sum = self.sum.wrapping_mul(31) ^ input.random().below(99) ^ u32::from(input.held(Key::D));
    }

    fn draw(&self, _frame: &mut Frame) {}
}

extern "C" fn entry() -> &'static Exports {
    const { &Exports::of::<Mixer>() }
}

#[test]
fn a_run_with_rewinds_edits_and_reloads_replays_to_its_last_state() {
    let (code, data) = (Code::linked(entry), Data::Owned(Default::default()));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.rush");
    for seed in 0..5 {
        let mut session = Session::start(&code, data.clone(), Start::default()).unwrap();
        let mut recorder = Recorder::new(&Options { record: Some(path.clone()), headless: true, ..Options::default() });
        let mut random = Random::new(seed);
        for _ in 0..40 {
            session.resume();
            session.send(Event::switch(Key::D, random.below(2) == 0));
            for _ in 0..=random.below(45) {
                session.tick().and_then(|()| session.draw().map(drop)).unwrap();
                recorder.follow(&mut session);
            }
            let edit = Change::Edit { path: vec!["sum".into()], value: Scalar::Integer(random.below(9).into()) };
            match random.below(8) {
                0 | 1 => session.step(-i64::from(random.below(90))),
                2 | 3 => session.change(edit),
                4 => session.save().and_then(|state| session.replace(&code, &data, Some(state))),
                5 => session.replace(&code, &data, None),
                _ => Ok(()),
            }
            .unwrap();
            recorder.follow(&mut session);
        }
        session.resume();
        session.tick().unwrap();
        recorder.finish(&mut session);

        let recording = Recording::read(&path).unwrap();
        let mut playback = Playback::start(code.clone(), data.clone(), None).unwrap();
        for (tick, step) in recording.steps(0) {
            playback.take(&step).unwrap();
            let state = playback.session.save().unwrap();
            match step {
                Step::Tick { state: check, .. } => assert_eq!(check, Some(state_check::of(&state)), "{seed}: {tick}"),
                Step::Keyframe(kept) => assert_eq!(unpack(kept).unwrap(), state, "{seed}: {tick}"),
                _ => {}
            }
        }
        assert_eq!((recording.ticks(), playback.session.save()), (0..session.ticks(), session.save()), "{seed}");
    }
}
