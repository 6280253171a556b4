use super::*;
use crate::Options;
use crate::data::Data;
use crate::display::Renderer;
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

/// Records `play` on a game, holds a replay against every check, and returns the pictures' sizes and the part count.
fn record_and_replay(
    entry: extern "C" fn() -> &'static Exports,
    play: impl FnOnce(&mut Session, &mut dyn FnMut(&mut Session, u64)),
) -> (Vec<[u32; 2]>, usize) {
    let (code, data) = (Code::linked(entry), Data::Owned(Default::default()));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.rush");
    let mut session = Session::start(&code, data.clone(), Start::default()).unwrap();
    let mut recorder = Recorder::new(&Options { record: Some(path.clone()), headless: true, ..Options::default() });
    play(&mut session, &mut |session, frames| {
        for _ in 0..frames {
            session.tick().and_then(|()| session.draw().map(drop)).unwrap();
            recorder.follow(session);
        }
    });
    recorder.finish(&mut session);

    let (recording, mut sizes, mut parts) = (Recording::read(&path).unwrap(), Vec::new(), 0);
    let mut playback = Playback::start(code, data, None).unwrap();
    let mut renderer = Renderer::new(&Options::default()).unwrap();
    for (tick, step) in recording.steps(0) {
        playback.take(&step).unwrap();
        parts += usize::from(matches!(step, Step::Start { .. }));
        if let Step::Tick { state, picture: check, .. } = step {
            assert_eq!(state, Some(state_check::of(&playback.session.save().unwrap())), "{tick}");
            let picture = playback.picture(&mut renderer).unwrap();
            assert_eq!(check, Some(picture_check::of(picture, tick)), "{tick}");
            sizes.push(picture.size);
        }
    }
    assert!(playback.session.save() == session.save());
    (sizes, parts)
}

#[test]
fn looking_at_the_past_does_not_record_it_again() {
    let (sizes, parts) = record_and_replay(entry, |session, frames| {
        frames(session, 150);
        for tick in [100, 150] {
            session.seek(tick).unwrap();
            frames(session, 1);
        }
        session.resume();
        frames(session, 40);
    });
    assert_eq!((sizes.len(), parts), (190, 1));
}

#[test]
fn a_screen_that_changes_size_is_replayed_at_each_size() {
    let (sizes, _) = record_and_replay(entry, |session, frames| {
        for size in [[8, 8], [31, 17], [5, 40]] {
            session.set_screen(size);
            frames(session, 2);
        }
    });
    assert_eq!(sizes, [[8, 8], [8, 8], [31, 17], [31, 17], [5, 40], [5, 40]]);
}

#[test]
fn the_ticks_just_before_a_reload_are_checked_by_the_old_code() {
    #[derive(Default, Serialize, Deserialize)]
    struct Still {
        sum: u32,
    }
    impl Game for Still {
        fn config() -> Config {
            Mixer::config()
        }
        fn update(&mut self, _input: &Input, _host: &mut Host) {}
        fn draw(&self, _frame: &mut Frame) {}
    }
    extern "C" fn edited() -> &'static Exports {
        const { &Exports::of::<Still>() }
    }
    let (sizes, _) = record_and_replay(entry, |session, frames| {
        frames(session, 34);
        let state = session.save().unwrap();
        session.replace(&Code::linked(edited), &session.data().clone(), Some(state)).unwrap();
    });
    assert_eq!(sizes.len(), 34);
}

/// 1 MB that does not compress.
#[derive(Default, Serialize, Deserialize)]
struct Hoard {
    noise: Vec<u64>,
}

impl Game for Hoard {
    fn config() -> Config {
        Mixer::config()
    }

    fn update(&mut self, input: &Input, _host: &mut Host) {
        let mut random = input.random();
        self.noise.resize_with(1 << 17, || random.bits());
        self.noise[input.tick() as usize] = 0;
    }

    fn draw(&self, _frame: &mut Frame) {}
}

#[test]
fn a_megabyte_of_state_is_recorded_and_replayed() {
    extern "C" fn entry() -> &'static Exports {
        const { &Exports::of::<Hoard>() }
    }
    let (sizes, _) = record_and_replay(entry, |session, frames| frames(session, 3));
    assert_eq!(sizes.len(), 3);
}
