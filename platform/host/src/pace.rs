//! Decides when ticks and frames are due.
//!
//! Deadlines are counted from one origin, so a late wake-up shortens the next sleep and the rate never drifts.
//! minifb's own limiter sleeps from frame to frame, and gives 58 or 59 when asked for 60.

use std::time::{Duration, Instant};

/// How far behind the game may fall and still catch up. Past this, as after a suspend, the time is written off;
/// otherwise a machine too slow for the tick rate would fall further behind on every frame.
const MAX_LAG: Duration = Duration::from_millis(250);

/// The longest sleep, and so the time between the frames of a still picture. It must stay well under `MAX_LAG`.
pub(crate) const MAX_REST: Duration = Duration::from_millis(100);

/// The least time between frames while another window has the focus.
const BACKGROUND_REST: Duration = Duration::from_millis(50);

/// How long the full rate lasts after input, or after a change while we have the focus.
const ALERT: Duration = Duration::from_millis(250);

/// A rest is the time that the picture has been still, over this. A slow blink is then late by too little to see.
const STILLNESS_PER_REST: u32 = 8;

const NANOS: u128 = 1_000_000_000;

pub(crate) struct Pacer {
    rate: u32,
    origin: Instant,
    /// The ticks handed out or written off since `origin`.
    counted: u64,
}

impl Pacer {
    /// A pacer whose first tick is due at `now`.
    pub(crate) fn new(rate: u32, now: Instant) -> Self {
        Self { rate, origin: now, counted: 0 }
    }

    pub(crate) fn rate(&self) -> u32 {
        self.rate
    }

    /// When the next frame is due: at the last tick within `rest` of the one before, but at least one tick on.
    pub(crate) fn next_frame(&self, rest: Duration) -> Instant {
        let tick = self.counted + self.ticks_in(rest).saturating_sub(1);
        self.origin + Duration::from_nanos((u128::from(tick) * NANOS).div_ceil(self.rate.into()) as u64)
    }

    /// How many ticks to run now.
    pub(crate) fn take_due(&mut self, now: Instant) -> u64 {
        let due = (self.ticks_in(now - self.origin) + 1).saturating_sub(self.counted);
        self.counted += due;
        due.min(self.ticks_in(MAX_LAG).max(1))
    }

    fn ticks_in(&self, time: Duration) -> u64 {
        (time.as_nanos() * u128::from(self.rate) / NANOS) as u64
    }
}

/// Judges how long the loop may rest between frames. Resting only gathers ticks into batches; all of them still run.
pub(crate) struct Activity {
    stirred: Instant,
    changed: Instant,
}

impl Activity {
    pub(crate) fn new(now: Instant) -> Self {
        Self { stirred: now, changed: now }
    }

    /// Notes input, or anything else that someone is waiting to see.
    pub(crate) fn stir(&mut self, now: Instant) {
        *self = Self::new(now);
    }

    /// Notes that the game drew something new.
    pub(crate) fn change(&mut self, now: Instant) {
        self.changed = now;
    }

    pub(crate) fn is_stirred(&self, now: Instant) -> bool {
        now - self.stirred < ALERT
    }

    /// The time to leave between frames. Zero means a frame for every tick.
    pub(crate) fn rest(&self, now: Instant, is_focused: bool) -> Duration {
        let still = now - self.changed;
        let rest = if still < ALERT { Duration::ZERO } else { (still / STILLNESS_PER_REST).min(MAX_REST) };
        if is_focused || self.is_stirred(now) { rest } else { rest.max(BACKGROUND_REST) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uneven_frames_still_give_the_exact_rate() {
        let start = Instant::now();
        let mut pacer = Pacer::new(60, start);
        let frames = (0..10_000).step_by(23).chain([9_999]);
        let ticks: u64 = frames.map(|ms| pacer.take_due(start + Duration::from_millis(ms))).sum();
        assert_eq!(ticks, 600);
    }

    #[test]
    fn waking_at_each_deadline_gives_one_tick() {
        let mut pacer = Pacer::new(60, Instant::now());
        assert!((0..1000).all(|_| pacer.take_due(pacer.next_frame(Duration::ZERO)) == 1));
    }

    /// Runs ten seconds at 60 Hz of a game whose picture changes every `period` ticks. Returns each frame's last tick.
    fn frames(period: u64, is_focused: bool) -> Vec<u64> {
        let mut now = Instant::now();
        let (mut pacer, mut activity) = (Pacer::new(60, now), Activity::new(now));
        let mut frames = vec![pacer.take_due(now) - 1];
        while let Some(&before @ ..600) = frames.last() {
            now = pacer.next_frame(activity.rest(now, is_focused));
            let tick = before + pacer.take_due(now);
            assert_eq!(tick + 1, pacer.counted, "a tick was lost");
            if tick / period != before / period {
                activity.change(now);
            }
            frames.push(tick);
        }
        frames
    }

    #[test]
    fn the_frame_rate_follows_change_and_focus() {
        let last_stride = |frames: Vec<u64>| frames[frames.len() - 1] - frames[frames.len() - 2];
        assert!(frames(12, true).into_iter().eq(0..=600));
        assert_eq!(last_stride(frames(1, false)), 3);
        assert_eq!(last_stride(frames(u64::MAX, true)), 6);
    }

    #[test]
    fn a_blink_is_at_most_two_ticks_late() {
        let frames = frames(30, true);
        assert!((0..=600).step_by(30).all(|blink| frames.iter().any(|tick| (blink..=blink + 2).contains(tick))));
    }

    #[test]
    fn input_restores_the_full_rate_at_once() {
        let start = Instant::now();
        let (mut activity, later) = (Activity::new(start), start + Duration::from_secs(60));
        assert_eq!(activity.rest(later, true), MAX_REST);
        activity.stir(later);
        assert_eq!([true, false].map(|is_focused| activity.rest(later, is_focused)), [Duration::ZERO; 2]);
    }

    #[test]
    fn a_long_stall_is_written_off() {
        let start = Instant::now();
        let mut pacer = Pacer::new(60, start);
        assert_eq!(pacer.take_due(start + Duration::from_secs(100)), 15);
        assert_eq!(pacer.take_due(start + Duration::from_millis(100_017)), 1);
    }
}
