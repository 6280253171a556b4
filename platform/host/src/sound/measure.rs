//! Sound without a device or a file, for benchmarks and tests.

use super::director::Director;
use super::mixer::Mixer;
use super::{Frame, RATE};
use crate::data::Data;
use rushlight_api::sound::SoundRequest;
use rushlight_api::{Host, Request};

/// Does all the work of playing sound, for nobody to hear.
#[derive(Default)]
pub(crate) struct Muted {
    director: Director,
    mixer: Mixer,
    frames: Vec<Frame>,
}

impl Muted {
    /// Obeys `requests` and mixes `seconds` of sound. Returns the mistakes in them.
    pub(crate) fn play(&mut self, requests: Vec<SoundRequest>, data: &Data, seconds: f64) -> Vec<String> {
        self.mixer.obey(self.director.orders(requests, data));
        self.frames.resize((seconds * f64::from(RATE)).round() as usize, [0.0; 2]);
        self.mixer.mix(std::hint::black_box(&mut self.frames), RATE);
        std::mem::take(&mut self.director.problems)
    }
}

/// What `tick` asks of the mixer.
pub(crate) fn requests(data: &Data, tick: impl FnOnce(&mut Host)) -> Vec<SoundRequest> {
    let mut host = Host::new(data.assets());
    tick(&mut host);
    let sound = |request: &Request| if let Request::Sound(sound) = request { Some(sound.clone()) } else { None };
    host.requests().iter().filter_map(sound).collect()
}
