//! Sound as it follows a running game.

use super::*;
use crate::game::library::Code;
use crate::game::session::{Session, Start};
use crate::sound::{Speaker, Track};
use rushlight_api::prelude::*;
use rushlight_api::seam::Exports;

/// From its tick 2 on, a tune on the left. On tick 5, an effect on the right.
#[derive(Default, Serialize, Deserialize)]
struct Band;

impl Game for Band {
    fn update(&mut self, input: &Input, host: &mut Host) {
        if input.tick() >= 2 {
            host.play_music("tune").pan(-1.0).fade(0.0);
        }
        if input.tick() == 5 {
            host.play_sound("bell").pan(1.0);
            host.play_sound("gong");
        }
    }

    fn draw(&self, _frame: &mut rushlight_api::Frame) {}
}

fn band(tick_rate: u32) -> Session {
    extern "C" fn entry() -> &'static Exports {
        const { &Exports::of::<Band>() }
    }
    let data = bake(&[("tune", RATE, counting(30_000)), ("bell", RATE, steady(8192, 20_000))]);
    Session::start(&Code::linked(entry), data, Start { tick_rate: Some(tick_rate), ..Start::default() }).unwrap()
}

#[test]
fn it_plays_through_a_reload_waits_in_a_pause_and_is_quiet_in_a_seek() {
    let (mut session, mut speaker, mut mixer) = (band(60), Speaker::new(false), Mixer::default());
    let mut frames = |session: &mut Session, count: usize| {
        let mut heard = vec![[0.0; 2]; count * TICK];
        for out in heard.chunks_mut(TICK) {
            session.tick().unwrap();
            mixer.obey(speaker.orders(session));
            mixer.mix(out, RATE);
        }
        heard
    };
    frames(&mut session, 8);
    let (code, data, state) = (session.code().clone(), session.data().clone(), session.save().unwrap());
    session.replace(&code, &data, Some(state)).unwrap();
    let heard = frames(&mut session, 2);
    assert_eq!(left(&heard), counting(30_000)[6 * TICK..8 * TICK]);
    assert!(heard.iter().all(|frame| frame[1] == 0.25));

    session.pause();
    assert!(frames(&mut session, 3)[TICK..].iter().all(|&frame| frame == [0.0; 2]));
    session.resume();
    assert_eq!(frames(&mut session, 1)[TICK - 1][1], 0.25);

    // Both seeks run the bell's tick again.
    for tick in [9, 6] {
        session.seek(tick).unwrap();
        assert!(frames(&mut session, 2)[TICK..].iter().all(|&frame| frame == [0.0; 2]));
    }
    session.resume();
    let heard = frames(&mut session, 1);
    assert!(heard[TICK - 1][0] > 0.0 && heard.iter().all(|frame| frame[1] == 0.0));
}

#[test]
fn a_track_puts_each_sound_at_its_tick() {
    let (folder, mut session) = (tempfile::tempdir().unwrap(), band(70));
    let path = folder.path().join("sound.wav");
    let mut track = Track::new(path.clone());
    for _ in 0..70 {
        session.tick().unwrap();
        track.tick(&mut session).unwrap();
    }
    track.finish().unwrap();
    let samples: Vec<i16> = hound::WavReader::open(&path).unwrap().samples().map(Result::unwrap).collect();
    let right: Vec<_> = samples.into_iter().skip(1).step_by(2).collect();
    // 5/70 of a second is 3,428.6 frames.
    assert!(right == [steady(0, 3429), steady(8192, 20_000), steady(0, 24_571)].concat());
    assert!(matches!(&session.take_problems()[..], [problem] if problem.contains("no sound named \"gong\"")));

    Track::new(path.clone()).finish().unwrap();
    assert!(!path.exists(), "a silent capture leaves no file of an earlier one");
}
