//! Times one of the engine's profiler scopes.
//!
//! ```sh
//! cargo run --release -p rushlight-host --example scope_speed
//! ```

#[allow(dead_code)]
#[path = "../src/profile.rs"]
mod profile;

use std::hint::black_box;
use std::time::Instant;

const SCOPES: u32 = 10_000;

fn main() {
    for is_on in [false, true] {
        profile::set_on(is_on);
        let frame = |_| {
            let start = Instant::now();
            (0..SCOPES).for_each(|_| drop(black_box(profile::scope("empty"))));
            black_box(profile::take());
            start.elapsed()
        };
        let mut times: Vec<_> = (0..201).map(frame).collect();
        times.sort();
        let nanos = times[100].as_nanos() as f64 / f64::from(SCOPES);
        println!("profiling {}: {nanos:.1} ns a scope", if is_on { "on" } else { "off" });
    }
}
