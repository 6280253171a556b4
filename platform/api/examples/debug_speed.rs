//! Times `scope!` and `tweak!` through the seam, including the host's copy of what they report.
#![allow(unsafe_code)]

use rushlight_api::debug::{Report, Settings};
use rushlight_api::prelude::*;
use rushlight_api::seam::{Bytes, Exports, Reply, Setup};
use std::hint::black_box;
use std::time::Instant;

const CALLS: u32 = 1_000;

#[derive(Default, Serialize, Deserialize)]
struct Loop<const IS_SCOPE: bool> {}

impl<const IS_SCOPE: bool> Game for Loop<IS_SCOPE> {
    fn update(&mut self, _: &Input, _: &mut Host) {
        for call in 0..CALLS {
            if IS_SCOPE {
                scope!(["walk", "think", "fight", "talk"][call as usize % 4]);
                black_box(call);
            } else {
                black_box(tweak!(1.5f32));
            }
        }
    }

    fn draw(&self, _: &mut Frame) {}
}

/// The same clock as the host's.
extern "C" fn clock() -> u64 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, which touches no memory.
    return unsafe { std::arch::x86_64::_rdtsc() };
    #[cfg(not(target_arch = "x86_64"))]
    {
        static ORIGIN: once_cell::sync::Lazy<Instant> = once_cell::sync::Lazy::new(Instant::now);
        ORIGIN.elapsed().as_nanos() as u64
    }
}

fn time(name: &str, exports: &Exports, profile: bool) {
    let (none, settings) = (Bytes::new(&[]), Settings { profile, ..Settings::default() }.to_bytes());
    let setup = Setup::new(none);
    let mut ignore = |_, _: &[u8]| {};
    let (ignore, input) = (&Reply::new(&mut ignore), Input::new(60, 0));
    // SAFETY: there is no pack to outlive.
    let game = unsafe { (exports.create)(&setup, ignore) };
    // SAFETY: the game is live.
    unsafe { (exports.debug)(game, Bytes::new(&settings), clock, ignore) };
    let tick = |_| {
        let (start, mut report) = (Instant::now(), Report::default());
        // SAFETY: the game is live, and the input is whole.
        unsafe { (exports.update)(game, &input, &Reply::new(&mut |topic, bytes: &[u8]| report.receive(topic, bytes))) };
        assert_eq!(report.scopes.len() as u32, if profile { CALLS } else { 0 });
        drop(report);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..2_000).map(tick).collect();
    times.sort();
    let [least, median] = [times[0], times[times.len() / 2]].map(|time| time.as_nanos() as f64 / f64::from(CALLS));
    println!("{name:24}{least:6.1} ns at least, {median:6.1} ns in the median");
    // SAFETY: the game is live, and is not used again.
    unsafe { (exports.destroy)(game, ignore) };
}

fn main() {
    time("scope!, profiling", &Exports::of::<Loop<true>>(), true);
    time("scope!, not profiling", &Exports::of::<Loop<true>>(), false);
    time("tweak!, no override", &Exports::of::<Loop<false>>(), false);
}
