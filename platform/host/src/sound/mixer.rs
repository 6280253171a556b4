//! Adds up the voices.

use super::Frame;
use super::clip::Clip;
use super::voice::Voice;
use rushlight_api::sound::{Cue, Group};
use std::collections::{BTreeMap, BTreeSet};

/// With more effects, the oldest give way.
pub(super) const MAX_EFFECTS: usize = 128;
/// With more loops, the quietest are left out.
pub(super) const MAX_LOOPS: usize = 64;
/// With more loops fading out, the oldest are cut short. Each may be a stream to decode.
const MAX_LEAVING: usize = 16;

/// The most frames between two looks at the fades.
const BLOCK: usize = 256;

/// The seconds in which the limiter gives back the whole of its gain.
const RELEASE: f32 = 0.5;

/// What the mixer is told.
pub(super) enum Order {
    /// Play this once.
    Play(Clip, Cue),
    /// These are the loops now.
    Loops(Vec<Loop>),
    Levels(Levels),
    /// Cut the effects of a group, or of all.
    Stop(Option<Group>),
    /// Pause everything, or go on.
    Hold(bool),
}

#[derive(Clone)]
pub(super) struct Loop {
    pub id: u64,
    pub clip: Clip,
    pub cue: Cue,
    pub is_music: bool,
}

/// The state of the groups.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Levels {
    pub master: Option<f32>,
    pub volumes: BTreeMap<Group, f32>,
    pub paused: BTreeSet<Group>,
}

#[derive(Default)]
pub(super) struct Mixer {
    /// Oldest first.
    voices: Vec<Voice>,
    levels: Levels,
    is_held: bool,
    /// The id of the last music.
    music: Option<u64>,
    /// The share of the gain that the limiter has taken.
    reduction: f32,
}

impl Mixer {
    pub(super) fn obey(&mut self, orders: impl IntoIterator<Item = Order>) {
        for order in orders {
            match order {
                Order::Play(clip, cue) => self.voices.push(Voice::new(clip, cue, None)),
                Order::Loops(loops) => self.set_loops(loops),
                Order::Levels(levels) => self.levels = levels,
                Order::Stop(group) => {
                    let is_meant = |voice: &&mut Voice| group.is_none_or(|group| group == voice.cue.group);
                    self.voices.iter_mut().filter(|voice| voice.id.is_none()).filter(is_meant).for_each(Voice::cut);
                }
                Order::Hold(is_held) => self.is_held = is_held,
            }
        }
        keep_newest(&mut self.voices, MAX_EFFECTS, |voice| voice.id.is_none());
        let is_fading = |voice: &Voice| voice.is_leaving && !self.levels.paused.contains(&voice.cue.group);
        keep_newest(&mut self.voices, MAX_LEAVING, is_fading);
        self.sweep();
    }

    /// Whether [`mix`](Self::mix) would give silence until the next order.
    pub(super) fn is_silent(&self) -> bool {
        !self.voices.iter().any(|voice| voice.is_audible(self.volume(voice)))
    }

    /// Fills `out` with the next frames at `rate`, each sample within ±1.
    ///
    /// A loop at no volume keeps time with the others, so that it can be a layer of their music. While nothing at all
    /// can be heard, they stand still together, which costs nothing.
    pub(super) fn mix(&mut self, out: &mut [Frame], rate: u32) {
        out.fill([0.0; 2]);
        for block in out.chunks_mut(BLOCK) {
            if self.is_silent() {
                self.reduction = 0.0;
                return;
            }
            for at in 0..self.voices.len() {
                let volume = self.volume(&self.voices[at]);
                self.voices[at].add_to(block, rate, volume);
            }
            self.limit(block, rate);
            self.sweep();
        }
    }

    /// A loop that is asked for again on its way out turns round, so switching back and forth adds no voices.
    fn set_loops(&mut self, loops: Vec<Loop>) {
        self.voices.iter_mut().for_each(|voice| voice.is_leaving |= voice.id.is_some());
        for Loop { id, clip, cue, is_music } in loops {
            let replaced = if is_music { self.music.replace(id) } else { None };
            if let Some(old) = replaced.and_then(|old| self.find(old)) {
                // The two halves of a cross-fade take the same time.
                old.cue.fade = cue.fade;
            }
            match self.find(id) {
                Some(voice) => (voice.cue, voice.is_leaving) = (cue, false),
                None => self.voices.push(Voice::new(clip, cue, Some(id))),
            }
        }
    }

    fn find(&mut self, id: u64) -> Option<&mut Voice> {
        self.voices.iter_mut().find(|voice| voice.id == Some(id))
    }

    fn sweep(&mut self) {
        let mut voices = std::mem::take(&mut self.voices);
        voices.retain(|voice| !voice.is_over(self.volume(voice)));
        self.voices = voices;
    }

    /// The volume of the voice's group, or `None` while that is paused.
    fn volume(&self, voice: &Voice) -> Option<f32> {
        let (Levels { master, volumes, paused }, group) = (&self.levels, voice.cue.group);
        let is_paused = self.is_held || paused.contains(&group);
        (!is_paused).then(|| master.unwrap_or(1.0) * volumes.get(&group).unwrap_or(&1.0))
    }

    /// Turns the mix down at once where it would clip, and slowly up again. Looking ahead would be smoother, but would
    /// add to the latency.
    fn limit(&mut self, block: &mut [Frame], rate: u32) {
        let release = 1.0 / (RELEASE * rate as f32);
        for frame in block {
            let peak = frame[0].abs().max(frame[1].abs()).max(1.0);
            self.reduction = (self.reduction - release).max(1.0 - 1.0 / peak);
            *frame = frame.map(|sample| (sample * (1.0 - self.reduction)).clamp(-1.0, 1.0));
        }
    }

    #[cfg(test)]
    pub(super) fn voice_count(&self) -> usize {
        self.voices.len()
    }
}

/// Cuts the voices that `counts`, except for the last `count`.
fn keep_newest(voices: &mut [Voice], count: usize, counts: impl Fn(&Voice) -> bool) {
    voices.iter_mut().rev().filter(|voice| !voice.is_cut() && counts(voice)).skip(count).for_each(Voice::cut);
}
