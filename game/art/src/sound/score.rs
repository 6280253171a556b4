//! Written music, and its performance as a stereo loop.
//!
//! Bars are separated by `|`. A melody's notes are a name and a length in quavers, as in `C#5:3`, and `-:2` is a rest.
//! Chords are one to a bar, from the bass up, as in `D3 A3 D4 F4`.

use super::reverb::reverb;
use super::signal::{Signal, add, centred, levelled, wrapped};
use crate::math::Dice;
use std::f32::consts::{FRAC_PI_4, PI};

/// Seconds before the first beat. The loop then closes just ahead of a note, which hides what compression does there.
const LEAD_IN: f32 = 0.01;

/// The frequency of a note such as `Bb4`, in equal temperament.
pub fn pitch(name: &str) -> f32 {
    let (letter, octave) = name.split_at(name.len() - 1);
    let scale = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "G#", "A", "Bb", "B"];
    let (Some(step), Ok(octave)) = (scale.iter().position(|&step| step == letter), octave.parse::<f32>()) else {
        panic!("{name} is not a note");
    };
    440. * (octave - 4. + (step as f32 - 9.) / 12.).exp2()
}

/// One player's place in the band.
#[derive(Clone, Copy)]
pub struct Part {
    /// Plays a frequency for a number of seconds.
    pub instrument: fn(&mut Dice, f32, f32) -> Signal,
    pub gain: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
}

pub struct Score {
    /// In seconds.
    quaver: f32,
    /// In quavers.
    bar: f32,
    bars: usize,
    channels: [Signal; 2],
    dice: Dice,
}

impl Score {
    pub fn new(crotchets_a_minute: f32, quavers_a_bar: f32, bars: usize) -> Score {
        let quaver = 30. / crotchets_a_minute;
        Score { quaver, bar: quavers_a_bar, bars, channels: Default::default(), dice: Dice::new(21) }
    }

    /// `start` and `length` are in quavers. No note is quite on time or quite as loud as the last.
    fn note(&mut self, part: Part, name: &str, start: f32, length: f32) {
        let sound = (part.instrument)(&mut self.dice, pitch(name), length * self.quaver);
        let time = LEAD_IN + start * self.quaver + self.dice.range(-0.008, 0.008);
        // Each phrase of four bars rises and falls, and leans on the first beat of the bar.
        let phrase = 0.8 + 0.2 * (PI * (start / self.bar / 4.).fract()).sin();
        let accent = if start % self.bar == 0. { 1. } else { 0.87 };
        let gain = part.gain * phrase * accent * self.dice.range(0.92, 1.08);
        let (right, left) = ((part.pan + 1.) * FRAC_PI_4).sin_cos();
        add(&mut self.channels[0], time, &sound, gain * left);
        add(&mut self.channels[1], time, &sound, gain * right);
    }

    pub fn melody(&mut self, part: Part, first_bar: usize, text: &str) {
        let mut now = first_bar as f32 * self.bar;
        for bar in text.split('|') {
            let end = now + self.bar;
            for note in bar.split_whitespace() {
                let parsed = note.split_once(':').and_then(|(name, length)| Some((name, length.parse().ok()?)));
                let (name, length) = parsed.unwrap_or_else(|| panic!("{note} has no length"));
                if name != "-" {
                    self.note(part, name, now, length);
                }
                now += length;
            }
            assert_eq!(now, end, "the notes of `{bar}` do not fill a bar");
        }
    }

    /// Plays every chord by `pattern`: on which quaver which of its notes begins. All last to the end of the bar.
    pub fn chords(&mut self, part: Part, text: &str, pattern: &[(f32, usize)]) {
        assert_eq!(text.split('|').count(), self.bars, "every bar needs a chord");
        for (bar, chord) in text.split('|').enumerate() {
            let notes: Vec<_> = chord.split_whitespace().collect();
            for &(start, note) in pattern {
                // The notes of a chord are spread from left to right, as a harp's strings are.
                let part = Part { pan: part.pan + (note as f32 - 2.) * 0.12, ..part };
                self.note(part, notes[note], bar as f32 * self.bar + start, self.bar - start);
            }
        }
    }

    /// The loop, in a hall whose echoes last `echo` seconds, with its peak at `decibels`.
    pub fn perform(self, echo: f32, decibels: f32) -> [Signal; 2] {
        let seconds = self.bars as f32 * self.bar * self.quaver;
        let mut middle = Signal::new();
        self.channels.iter().for_each(|channel| add(&mut middle, 0., channel, 0.5));
        let mut ears = self.channels;
        for (ear, echoes) in ears.iter_mut().zip(reverb(&middle, echo)) {
            add(ear, 0., &echoes, 0.45);
        }
        levelled(ears.map(|ear| wrapped(&centred(&ear), seconds)), decibels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_are_at_concert_pitch() {
        for (name, hertz) in [("A4", 440.), ("C4", 261.63), ("Bb2", 116.54), ("C#5", 554.37)] {
            assert!((pitch(name) - hertz).abs() < 0.01, "{name}");
        }
    }
}
