//! Times the mixer, for the `mixer_speed` benchmark.

use crate::data::Data;
use crate::error::Result;
use crate::sound::measure::{Muted, requests};
use rushlight_api::Host;
use std::path::Path;
use std::time::{Duration, Instant};

/// Bakes `folder`, and mixes `seconds` of a game whose every tick is `tick`, at 60 ticks a second. Returns the time
/// that each second took, from the game's requests to the finished frames.
///
/// # Errors
/// If the folder cannot be baked.
pub fn mixer(folder: &Path, seconds: u32, tick: &mut dyn FnMut(&mut Host)) -> Result<Vec<Duration>> {
    let (data, mut muted) = (Data::of_game(folder)?, Muted::default());
    let second = |_| {
        let began = Instant::now();
        for _ in 0..60 {
            muted.play(requests(&data, &mut *tick), &data, 1.0 / 60.0);
        }
        began.elapsed()
    };
    Ok((0..seconds).map(second).collect())
}
