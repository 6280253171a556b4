//! One playing sound, and the ramps that keep it from clicking.

use super::Frame;
use super::clip::Clip;
use super::resample::Resampler;
use super::source::Source;
use rushlight_api::math;
use rushlight_api::sound::Cue;
use std::f32::consts::FRAC_PI_2;

/// The least time, in seconds, in which a gain may change by 1. Any quicker is heard as a click.
pub(super) const RAMP: f32 = 0.01;

const SILENT: Frame = [0.0; 2];

pub(super) struct Voice {
    pub cue: Cue,
    /// What a loop is known by from tick to tick. An effect has none.
    pub id: Option<u64>,
    /// Whether it is on its way out.
    pub is_leaving: bool,
    /// How far it has faded in, from 0 to 1.
    level: f32,
    /// The gains of its last frame. `None` before its first.
    gain: Option<Frame>,
    resampler: Resampler,
}

impl Voice {
    pub(super) fn new(clip: Clip, cue: Cue, id: Option<u64>) -> Self {
        let resampler = Resampler::new(Source::new(clip, id.is_some()));
        // An effect keeps its attack, whereas a loop starts in mid-wave.
        let (level, gain) = if id.is_some() { (0.0, Some(SILENT)) } else { (1.0, None) };
        Self { cue, id, is_leaving: false, level, gain, resampler }
    }

    /// Ends it as quickly as can be done cleanly.
    pub(super) fn cut(&mut self) {
        (self.is_leaving, self.level) = (true, 0.0);
    }

    pub(super) fn is_cut(&self) -> bool {
        self.is_leaving && self.level == 0.0
    }

    fn is_silent(&self) -> bool {
        self.gain.is_none_or(|gain| gain == SILENT)
    }

    /// `volume` is that of its group, or `None` while that is paused.
    pub(super) fn is_audible(&self, volume: Option<f32>) -> bool {
        !self.is_silent() || volume.is_some_and(|volume| volume * self.cue.volume > 0.0)
    }

    /// A paused loop is kept although nobody asks for it, since the game that would ask is paused too.
    pub(super) fn is_over(&self, volume: Option<f32>) -> bool {
        let is_unwanted = self.is_leaving || self.id.is_none() && !self.is_audible(volume);
        self.resampler.has_ended() || self.is_silent() && (self.is_cut() || volume.is_some() && is_unwanted)
    }

    pub(super) fn add_to(&mut self, out: &mut [Frame], rate: u32, volume: Option<f32>) {
        if volume.is_none() && self.is_silent() {
            return;
        }
        let seconds = out.len() as f32 / rate as f32;
        let target = volume.map_or(SILENT, |volume| self.fade(seconds).map(|gain| gain * volume));
        let from = self.gain.unwrap_or(target);
        let to = [0, 1].map(|side| approach(from[side], target[side], seconds / RAMP));
        self.resampler.add_to(out, rate, self.cue.pitch, from, to);
        self.gain = Some(to);
    }

    /// Moves the fade on, and returns the gains that it and the cue call for.
    fn fade(&mut self, seconds: f32) -> Frame {
        let Cue { volume, pan, fade, .. } = self.cue;
        self.level = approach(self.level, if self.is_leaving { 0.0 } else { 1.0 }, seconds / fade.max(RAMP));
        // A sine in and a cosine out add up to the same power all through a cross-fade.
        let loudness = volume * math::sin(self.level * FRAC_PI_2);
        [1.0 - pan, 1.0 + pan].map(|power| loudness * power.min(1.0).sqrt())
    }
}

fn approach(from: f32, to: f32, most: f32) -> f32 {
    to.clamp(from - most, from + most)
}
