//! The moment that is on show.

use super::clips::Clip;
use super::subject::{Kind, Pose};
use std::time::Duration;

/// How far a step moves a map's animations.
const MAP_STEP: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Playhead {
    pub clip: usize,
    pub direction: u32,
    pub time: Duration,
    pub is_paused: bool,
}

impl Playhead {
    /// The chosen animation. A reload may have left fewer.
    pub(super) fn clip<'a>(&self, kind: &'a Kind) -> Option<&'a Clip> {
        kind.clips().get(self.clip).or(kind.clips().first())
    }

    pub(super) fn choose(&mut self, clip: usize) {
        (self.clip, self.time) = (clip, Duration::ZERO);
    }

    /// The place in `clip`'s steps. Every animation loops here, also one that a game would play once.
    pub(super) fn step(&self, clip: &Clip) -> usize {
        let (now, mut end) = (self.time.as_millis() as u64 % clip.length().max(1), 0);
        let is_current = |&(_, duration): &(u32, u32)| {
            end += u64::from(duration);
            now < end
        };
        clip.steps.iter().position(is_current).unwrap_or(0)
    }

    /// Pauses at the start of a step.
    pub(super) fn seek(&mut self, clip: &Clip, step: usize) {
        let start = clip.steps.iter().take(step).map(|&(_, duration)| u64::from(duration)).sum();
        (self.time, self.is_paused) = (Duration::from_millis(start), true);
    }

    /// Pauses a step further on, or with a negative `by`, further back.
    pub(super) fn nudge(&mut self, kind: &Kind, by: isize) {
        self.is_paused = true;
        match self.clip(kind) {
            Some(clip) => self.seek(clip, wrap(self.step(clip), by, clip.steps.len())),
            None if by < 0 => self.time = self.time.saturating_sub(MAP_STEP),
            None => self.time += MAP_STEP,
        }
    }

    pub(super) fn pose(&self, kind: &Kind) -> Pose {
        if let (Kind::Model(_), Some(clip)) = (kind, self.clip(kind)) {
            let share = (self.time.as_millis() as u64 % clip.length()) as f32 / clip.length() as f32;
            return Pose::Model { clip: self.clip, direction: self.direction, share };
        }
        self.clip(kind).map_or(Pose::Time(self.time.as_millis() as u64), |clip| Pose::Frame {
            sheet: clip.sheet.handle,
            direction: self.direction % clip.sheet.directions.max(1),
            frame: clip.steps.get(self.step(clip)).map_or(0, |&(frame, _)| frame),
        })
    }
}

/// `at + by`, going round `count` places.
pub(super) fn wrap(at: usize, by: isize, count: usize) -> usize {
    (at as isize + by).rem_euclid(count.max(1) as isize) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_frame_shows_for_its_own_time_and_steps_go_round() {
        let clip = || Clip { steps: vec![(4, 30), (5, 200), (6, 10)], ..Clip::default() };
        let at = |time| Playhead { time: Duration::from_millis(time), ..Playhead::default() };
        assert_eq!([0, 29, 30, 229, 230, 240].map(|time| at(time).step(&clip())), [0, 0, 1, 1, 2, 0]);
        let mut playhead = at(250);
        playhead.nudge(&Kind::Sprites(vec![clip()]), -1);
        assert_eq!((playhead.time.as_millis(), playhead.is_paused), (230, true));
    }
}
