//! Loops and music.

use super::*;
use crate::sound::clip::{Bytes, Clip};
use crate::sound::mixer::MAX_LOOPS;
use crate::sound::source::Source;
use rushlight_api::Random;
use std::sync::Arc;

/// Encoded by libsndfile: 3,001 frames at 22,050 Hz, with 440 Hz at half scale left and 660 Hz at a quarter right.
const TONES: &[u8] = include_bytes!("../../../../bake/tests/bake/sounds/tones.ogg");

fn stream(file: &[u8], is_loop: bool, count: usize) -> Vec<Frame> {
    let clip = Clip { bytes: Bytes(Arc::new(file.to_vec())), is_vorbis: true, rate: 22_050, channels: 2, frames: 3001 };
    let (mut source, mut frames) = (Source::new(clip, is_loop), Vec::new());
    (0..count / 100).for_each(|_| source.read(100, &mut frames));
    frames
}

#[test]
fn a_loop_goes_round_sample_for_sample() {
    for length in [1, 3, 256, 1001] {
        let mut stage = Stage::new(&[("a", RATE, counting(length))]);
        let heard = stage.run(5, |host, _| _ = host.loop_sound("a").fade(0.0));
        let expected: Vec<_> = counting(length).into_iter().cycle().take(5 * TICK).collect();
        assert_eq!(left(&heard)[TICK..], expected[TICK..]);
    }
}

#[test]
fn a_resampled_loop_has_no_seam() {
    let mut stage = Stage::new(&[("a", 22_050, sine(441.0, 22_050)[..150].to_vec())]);
    let heard = stage.run(30, |host, _| _ = host.loop_sound("a").fade(0.0));
    for (at, frame) in heard.iter().enumerate().skip(TICK) {
        let expected = (TAU * 441.0 * at as f64 / f64::from(RATE)).sin() / 4.0;
        assert!((f64::from(frame[0]) - expected).abs() < 1e-4, "frame {at}");
    }
}

#[test]
fn a_stream_has_its_exact_length_on_every_lap() {
    let once = stream(TONES, false, 10_000);
    assert_eq!(once.len(), 3001);
    for (at, frame) in once.iter().enumerate().take(2900).skip(100) {
        let wave = |hertz: f64| (TAU * hertz * at as f64 / 22_050.0).sin() as f32;
        assert!((frame[0] - wave(440.0) / 2.0).abs() < 0.05 && (frame[1] - wave(660.0) / 4.0).abs() < 0.05, "{at}");
    }
    assert!(stream(TONES, true, 10_000) == once.repeat(4)[..10_000]);
}

#[test]
fn a_damaged_stream_ends_without_hanging() {
    for length in [0, 100, TONES.len() - 50] {
        assert_eq!(stream(&TONES[..length], true, 1000).len(), 0);
    }
}

#[test]
fn a_cross_fade_keeps_its_power_and_takes_its_time() {
    let mut stage = Stage::new(&[("a", RATE, steady(16_384, 10)), ("b", RATE, steady(16_384, 11))]);
    stage.run(70, |host, _| _ = host.play_music("a").pan(-1.0));
    let heard = stage.run(32, |host, _| _ = host.play_music("b").pan(1.0).fade(0.5));
    assert!(heard.iter().all(|[old, new]| (old * old + new * new - 0.25).abs() < 1e-3));
    assert!((heard[15 * TICK][0] - heard[15 * TICK][1]).abs() < 1e-3);
    assert_eq!((heard[31 * TICK], stage.mixer.voice_count()), ([0.0, 0.5], 1));
}

#[test]
fn switching_music_on_every_tick_never_clicks() {
    // Steady samples have no slope of their own, so every step is the mixer's. A cut would make one of 0.125.
    let names: Vec<_> = (0..24).map(|at| format!("tune-{at}")).collect();
    let waves: Vec<_> = names.iter().map(|name| (name.as_str(), 44_100, steady(4096, 99))).collect();
    let (mut stage, mut random) = (Stage::new(&waves), Random::new(8));
    let mut heard = vec![[0.0; 2]];
    for _ in 0..300 {
        let (name, fade) = (names.get(random.below(26) as usize), [0.0, 0.05, 1.0, 60.0][random.below(4) as usize]);
        let is_paused = random.below(8) == 0;
        heard.extend(stage.run(1 + random.below(3) as usize, |host, _| {
            name.into_iter().for_each(|name| _ = host.play_music(name).fade(fade));
            if is_paused {
                host.pause_sounds();
            }
        }));
    }
    assert!(heard.iter().any(|frame| frame[0] >= 0.125));
    assert!(steepest(&heard) < 0.002, "{}", steepest(&heard));
}

#[test]
fn a_paused_loop_waits_unasked_and_leaves_unheard() {
    let mut stage = Stage::new(&[("a", RATE, counting(30_000))]);
    stage.run(10, |host, _| _ = host.loop_sound("a"));
    stage.run(20, |host, _| host.pause_sounds());
    assert!(stage.mixer.is_silent());
    let heard = left(&stage.run(2, |host, _| _ = host.loop_sound("a")));
    assert!((12 * TICK..13 * TICK).contains(&(heard[2 * TICK - 1] as usize)));

    // From the pause menu to the title.
    stage.run(2, |host, _| host.pause_sounds());
    assert_eq!((left(&stage.run(1, |_, _| {})), stage.mixer.voice_count()), (steady(0, TICK), 0));
}

#[test]
fn new_data_restarts_only_the_loops_that_have_changed() {
    let mut stage = Stage::new(&[("same", RATE, counting(30_000)), ("edited", RATE, steady(4096, 10))]);
    let tick = |host: &mut Host, _| {
        host.loop_sound("same").pan(-1.0);
        host.loop_sound("edited").pan(1.0);
    };
    let mut heard = stage.run(10, tick);
    stage.data =
        bake(&[("edited", RATE, steady(-4096, 10)), ("new", RATE, counting(7)), ("same", RATE, counting(30_000))]);
    heard.extend(stage.run(10, tick));
    assert_eq!(left(&heard)[7 * TICK..], counting(30_000)[7 * TICK..20 * TICK]);
    assert_eq!([heard[9 * TICK][1], heard[19 * TICK][1]], [0.125, -0.125]);
    assert!(steepest(&heard) < 0.001);
}

#[test]
fn of_too_many_loops_the_loudest_play_and_steady_ticks_give_no_orders() {
    let mut stage = Stage::new(&[("a", RATE, steady(100, 10))]);
    let tick =
        |host: &mut Host| (0..300).for_each(|at| _ = host.loop_sound("a").volume(if at < 200 { 0.1 } else { 1.0 }));
    assert_eq!(left(&stage.run(8, |host, _| tick(host)))[7 * TICK], 100 * MAX_LOOPS as i16);
    assert!(stage.orders(tick).is_empty());
}
