//! Named animations, and which frame they show when.

use super::layout::{ClipRecord, playback};
use std::ops::RangeInclusive;

/// The milliseconds of a frame whose file gives none.
const USUAL_DURATION: u32 = 100;

/// The order in which a [`Clip`] shows its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playback {
    /// From first to last.
    #[default]
    Forward,
    /// From last to first.
    Reverse,
    /// Forward and then back, without doubling the frames at which it turns.
    PingPong,
    /// Back and then forward, likewise.
    PingPongReverse,
}

/// A run of a sprite's frames that plays as one animation. Frames without a duration last 100 milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Clip<'a> {
    name: &'a str,
    record: ClipRecord,
    durations: &'a [u32],
}

impl<'a> Clip<'a> {
    pub(super) fn new(name: &'a str, record: &ClipRecord, durations: &'a [u32]) -> Self {
        Self { name, record: ClipRecord { last: record.last.max(record.first), ..*record }, durations }
    }

    /// The name of its tag, or of its line in the settings file.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Its frames, as the sprite numbers them.
    pub fn frames(self) -> RangeInclusive<u32> {
        self.record.first..=self.record.last
    }

    /// The order in which it shows them.
    pub fn playback(self) -> Playback {
        match self.record.playback {
            playback::REVERSE => Playback::Reverse,
            playback::PING_PONG => Playback::PingPong,
            playback::PING_PONG_REVERSE => Playback::PingPongReverse,
            _ => Playback::Forward,
        }
    }

    /// How many times it plays, unless it loops for ever. Each way of a ping-pong counts as one.
    pub fn repeats(self) -> Option<u32> {
        (self.record.repeats > 0).then_some(self.record.repeats)
    }

    /// The milliseconds until it ends, repeats included, unless it loops for ever.
    pub fn duration(self) -> Option<u64> {
        let (passes, whole) = (u64::from(self.repeats()?), self.frames().map(|frame| self.lasts(frame)).sum::<u64>());
        let mut total = whole.saturating_mul(passes);
        if self.turns() {
            // Each pass but the first leaves out the frame that the one before ended on.
            let (start, end) = self.ends();
            total = total.saturating_sub(self.lasts(end) * (passes / 2) + self.lasts(start) * ((passes - 1) / 2));
        }
        Some(total)
    }

    /// The frame to draw `milliseconds` after it began. Once it has ended, that is the frame it ended on.
    pub fn frame_at(self, milliseconds: u64) -> u32 {
        let (start, end) = self.ends();
        if self.duration().is_some_and(|duration| milliseconds >= duration) {
            return if self.turns() && self.record.repeats.is_multiple_of(2) { start } else { end };
        }
        let span = start.abs_diff(end);
        let way_back = if self.turns() { 1..span } else { 0..0 };
        let cycle = (0..=span).chain(way_back.rev()).map(|step| if start < end { start + step } else { start - step });
        let period: u64 = cycle.clone().map(|frame| self.lasts(frame)).sum();
        let mut left = milliseconds.checked_rem(period).unwrap_or(0);
        for frame in cycle {
            match left.checked_sub(self.lasts(frame)) {
                Some(rest) => left = rest,
                None => return frame,
            }
        }
        start
    }

    /// The frames on which its first pass starts and ends.
    fn ends(self) -> (u32, u32) {
        let ClipRecord { first, last, .. } = self.record;
        if matches!(self.playback(), Playback::Forward | Playback::PingPong) { (first, last) } else { (last, first) }
    }

    fn turns(self) -> bool {
        matches!(self.playback(), Playback::PingPong | Playback::PingPongReverse)
            && self.record.first < self.record.last
    }

    fn lasts(self, frame: u32) -> u64 {
        self.durations.get(frame as usize).copied().unwrap_or(USUAL_DURATION).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames 1 to 3 last 1, 2 and 3 milliseconds.
    fn clip(playback: u32, repeats: u32) -> Clip<'static> {
        Clip::new("", &ClipRecord { first: 1, last: 3, playback, repeats, ..ClipRecord::default() }, &[9, 1, 2, 3])
    }

    #[test]
    fn each_order_plays_and_stops_where_it_should() {
        for (playback, repeats, frames, duration) in [
            (playback::FORWARD, 0, "1223331223331223", None),
            (playback::FORWARD, 2, "1223331223333333", Some(12)),
            (playback::REVERSE, 1, "3332211111111111", Some(6)),
            (playback::PING_PONG, 0, "1223332212233322", None),
            (playback::PING_PONG, 1, "1223333333333333", Some(6)),
            (playback::PING_PONG, 2, "1223332211111111", Some(9)),
            (playback::PING_PONG, 3, "1223332212233333", Some(14)),
            (playback::PING_PONG_REVERSE, 2, "3332212233333333", Some(11)),
        ] {
            let clip = clip(playback, repeats);
            let played: String = (0..16).map(|time| clip.frame_at(time).to_string()).collect();
            assert_eq!((played.as_str(), clip.duration()), (frames, duration), "{clip:?}");
        }
    }

    #[test]
    fn missing_and_zero_durations_still_give_a_frame() {
        let record = ClipRecord { last: 1, ..ClipRecord::default() };
        assert_eq!([99, 100, 200].map(|time| Clip::new("", &record, &[]).frame_at(time)), [0, 1, 0]);
        assert_eq!(Clip::new("", &record, &[0, 0]).frame_at(u64::MAX), 0);
    }
}
