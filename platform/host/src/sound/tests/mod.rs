//! A stage on which tests play sounds through the game's own calls.

mod effects;
mod loops;
mod session;

use super::director::Director;
use super::measure::requests;
use super::mixer::{Mixer, Order};
use super::{Frame, RATE};
use crate::data::Data;
use rushlight_api::Host;
use std::f64::consts::TAU;

/// The frames in a tick.
const TICK: usize = RATE as usize / 60;

/// A mono sound's name, rate and samples.
type Wave<'a> = (&'a str, u32, Vec<i16>);

pub(super) struct Stage {
    data: Data,
    director: Director,
    mixer: Mixer,
}

impl Stage {
    pub(super) fn new(waves: &[Wave]) -> Self {
        Self { data: bake(waves), director: Director::default(), mixer: Mixer::default() }
    }

    pub(super) fn orders(&mut self, tick: impl FnOnce(&mut Host)) -> Vec<Order> {
        self.director.orders(requests(&self.data, tick), &self.data)
    }

    /// The sound of `count` ticks, each of which is given its number.
    fn run(&mut self, count: usize, mut tick: impl FnMut(&mut Host, usize)) -> Vec<Frame> {
        let mut frames = vec![[0.0; 2]; count * TICK];
        for (at, frames) in frames.chunks_mut(TICK).enumerate() {
            let orders = self.orders(|host| tick(host, at));
            self.mixer.obey(orders);
            self.mixer.mix(frames, RATE);
        }
        frames
    }

    /// The sound of `count` ticks, of which only the first asks for anything.
    fn once(&mut self, count: usize, tick: impl Fn(&mut Host)) -> Vec<Frame> {
        self.run(count, |host, at| {
            if at == 0 {
                tick(host);
            }
        })
    }
}

fn bake(waves: &[Wave]) -> Data {
    let folder = tempfile::tempdir().unwrap();
    for &(name, sample_rate, ref samples) in waves {
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format };
        let mut file = hound::WavWriter::create(folder.path().join(format!("{name}.wav")), spec).unwrap();
        samples.iter().for_each(|&sample| file.write_sample(sample).unwrap());
        file.finalize().unwrap();
    }
    Data::of_game(folder.path()).unwrap()
}

pub(super) fn steady(sample: i16, length: usize) -> Vec<i16> {
    vec![sample; length]
}

/// A second at a quarter of full scale.
fn sine(hertz: f64, rate: u32) -> Vec<i16> {
    (0..rate).map(|at| ((TAU * hertz * f64::from(at) / f64::from(rate)).sin() * 8192.0).round() as i16).collect()
}

/// Samples that tell their own place, counted from 1.
fn counting(length: i16) -> Vec<i16> {
    (1..=length).collect()
}

/// The left channel, as a file would hold it.
fn left(frames: &[Frame]) -> Vec<i16> {
    frames.iter().map(|frame| super::to_16_bits(frame[0])).collect()
}

/// The largest step from one sample to the next.
fn steepest(frames: &[Frame]) -> f32 {
    let steps = frames.windows(2).flat_map(|pair| [0, 1].map(|side| (pair[1][side] - pair[0][side]).abs()));
    steps.fold(0.0, f32::max)
}
