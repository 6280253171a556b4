//! Sounds that play once.

use super::*;
use crate::sound::mixer::MAX_EFFECTS;
use rushlight_api::sound::Group;

#[test]
fn an_effect_comes_out_sample_for_sample_and_ends() {
    let mut stage = Stage::new(&[("a", RATE, counting(1000))]);
    let heard = stage.once(2, |host| _ = host.play_sound("a"));
    assert_eq!(left(&heard), [counting(1000), steady(0, 600)].concat());
    assert_eq!(stage.mixer.voice_count(), 0);
}

#[test]
fn other_rates_and_pitches_give_the_sine_that_they_should() {
    for (rate, pitch) in [(22_050, 1.0), (44_100, 1.5), (48_000, 0.37), (96_000, 2.0)] {
        let mut stage = Stage::new(&[("a", rate, sine(440.0, rate))]);
        let heard = stage.once(20, |host| _ = host.play_sound("a").pitch(pitch));
        // The first frames lean on the silence before the sound.
        for (at, frame) in heard.iter().enumerate().skip(4) {
            let expected = (TAU * 440.0 * f64::from(pitch) * at as f64 / f64::from(RATE)).sin() / 4.0;
            assert!((f64::from(frame[1]) - expected).abs() < 1e-4, "{rate} Hz at {pitch}: frame {at}");
        }
    }
}

#[test]
fn volumes_pan_and_place_multiply() {
    let mut stage = Stage::new(&[("a", RATE, steady(16_384, 100))]);
    let mut gains = |tick: fn(&mut Host)| stage.once(1, tick)[50].map(|sample| (sample * 2000.0).round() as i32);
    assert_eq!(gains(|host| _ = host.play_sound("a").pan(-1.0)), [1000, 0]);
    assert_eq!(gains(|host| _ = host.play_sound("a").pan(0.75).volume(0.5)), [250, 500]);
    assert_eq!(gains(|host| _ = host.play_sound("a").at((0, -50), 100.0)), [250, 250]);
    // A pan of 25 / (25 + 25), at a volume of 0.75².
    assert_eq!(gains(|host| _ = host.play_sound("a").at((25, 0), 100.0)), [398, 563]);
    assert_eq!(gains(|host| _ = host.play_sound("a").at((80, 60), 100.0)), [0, 0]);
    let grouped = |host: &mut Host| {
        host.play_sound("a").group(Group::Voices);
        host.set_volume(Group::Effects, 0.0);
        host.set_volume(Group::Voices, 0.5);
        host.set_master_volume(0.5);
    };
    assert_eq!(gains(grouped), [250, 250]);
}

#[test]
fn a_pause_holds_an_effect_in_place_while_menus_play() {
    let mut stage = Stage::new(&[("a", RATE, counting(8000)), ("blip", RATE, steady(-100, TICK))]);
    let heard = stage.run(8, |host, tick| {
        match tick {
            0 => _ = host.play_sound("a"),
            3 => _ = host.play_sound("blip").group(Group::Menus),
            _ => {}
        }
        if (1..6).contains(&tick) {
            host.pause_sounds();
        }
    });
    let heard = left(&heard);
    assert_eq!(heard[2 * TICK..6 * TICK], [steady(0, TICK), steady(-100, TICK), steady(0, 2 * TICK)].concat());
    // It has played for three ticks, and for less than one more while it faded.
    assert!((3 * TICK..4 * TICK).contains(&(heard[8 * TICK - 1] as usize)));
}

#[test]
fn stopping_a_group_ramps_down_only_that() {
    let mut stage = Stage::new(&[("a", RATE, steady(8192, 9000))]);
    let heard = stage.run(3, |host, tick| match tick {
        0 => [Group::Voices, Group::Effects].into_iter().for_each(|group| _ = host.play_sound("a").group(group)),
        _ => host.stop_group(Group::Voices),
    });
    assert_eq!([heard[0], heard[3 * TICK - 1]], [[0.5; 2], [0.25; 2]]);
    assert!(steepest(&heard) < 0.001);
}

#[test]
fn a_flood_is_limited_in_voices_and_keeps_its_shape() {
    let mut stage = Stage::new(&[("a", RATE, sine(600.0, RATE))]);
    let heard = stage.run(6, |host, _| (0..1000).for_each(|_| _ = host.play_sound("a")));
    assert_eq!(stage.mixer.voice_count(), MAX_EFFECTS);
    assert!(heard.as_flattened().iter().all(|sample| sample.abs() <= 1.0));

    // Clipping would give nearly a square wave, whose power is twice a sine's.
    let mut stage = Stage::new(&[("a", RATE, sine(600.0, RATE))]);
    let heard = stage.once(3, |host| (0..16).for_each(|_| _ = host.play_sound("a")));
    let power = heard[TICK..].iter().map(|frame| frame[0] * frame[0]).sum::<f32>() / (2 * TICK) as f32;
    assert!((power - 0.5).abs() < 0.02, "{power}");
}

#[test]
fn mistakes_are_told_once_and_never_reach_the_mix() {
    let mut stage = Stage::new(&[("door", RATE, steady(8192, 100)), ("empty", RATE, Vec::new())]);
    let heard = stage.run(3, |host, _| {
        host.play_sound("dor");
        host.loop_sound("empty");
        host.play_sound("door").pitch(f32::NAN);
        host.loop_sound("door").at((f32::NAN, 0.0), 10.0);
        host.set_volume(Group::Music, f32::NAN);
    });
    assert_eq!(left(&heard), steady(0, 3 * TICK));
    let [missing, pitch, volume] = &stage.director.problems[..] else { panic!("{:?}", stage.director.problems) };
    assert!(missing.contains("effects.rs:") && missing.ends_with(r#"named "dor"; did you mean "door"?"#), "{missing}");
    assert!(pitch.contains(r#""door" is not played, since its pitch is NaN"#), "{pitch}");
    assert!(volume.contains("volume is NaN"), "{volume}");

    for number in [f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, 1e-40, f32::MAX] {
        let heard = stage.run(2, |host, _| {
            host.play_sound("door").pitch(number).pan(number);
            host.loop_sound("door").volume(number).fade(number).pitch(number);
            host.play_music("door").at((1, 1), number);
        });
        assert!(heard.as_flattened().iter().all(|sample| sample.abs() <= 1.0), "{number}");
    }
}
