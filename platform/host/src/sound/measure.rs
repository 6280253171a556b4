//! What the mixer's benchmark needs of the host.

use super::RATE;
use super::director::Director;
use super::mixer::Mixer;
use crate::data::Data;
use crate::error::Result;
use rushlight_api::sound::SoundRequest;
use rushlight_api::{Host, Request};
use std::path::Path;
use std::time::{Duration, Instant};

/// Bakes `folder`, and mixes `seconds` of a game whose every tick is `tick`, at 60 ticks a second. Returns the time
/// that each second took, from the game's requests to the finished frames.
///
/// # Errors
/// If the folder cannot be baked.
pub fn measure_mixer(folder: &Path, seconds: u32, tick: &mut dyn FnMut(&mut Host)) -> Result<Vec<Duration>> {
    let (data, mut director, mut mixer) = (Data::of_game(folder)?, Director::default(), Mixer::default());
    let mut frames = [[0.0; 2]; RATE as usize / 60];
    let second = |_| {
        let began = Instant::now();
        for _ in 0..60 {
            mixer.obey(director.orders(requests(&data, &mut *tick), &data));
            mixer.mix(std::hint::black_box(&mut frames), RATE);
        }
        began.elapsed()
    };
    Ok((0..seconds).map(second).collect())
}

/// What `tick` asks of the mixer.
pub(super) fn requests(data: &Data, tick: impl FnOnce(&mut Host)) -> Vec<SoundRequest> {
    let mut host = Host::new(data.assets());
    tick(&mut host);
    let sound = |request: &Request| if let Request::Sound(sound) = request { Some(sound.clone()) } else { None };
    host.requests().iter().filter_map(sound).collect()
}
