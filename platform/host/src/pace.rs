//! Decides when ticks are due.
//!
//! Deadlines are counted from one origin, so a late wake-up shortens the next sleep and the rate never drifts.
//! minifb's own limiter sleeps from frame to frame, and gives 58 or 59 when asked for 60.

use std::time::{Duration, Instant};

/// How far behind the game may fall and still catch up. Past this, as after a suspend, the time is written off;
/// otherwise a machine too slow for the tick rate would fall further behind on every frame.
const MAX_LAG: Duration = Duration::from_millis(250);

/// The longest sleep, so that the window stays alive at a low tick rate.
const MAX_SLEEP: Duration = Duration::from_millis(50);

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

    /// Sleeps until a tick is due, or the window needs attention, and returns how many ticks to run.
    pub(crate) fn wait(&mut self) -> u64 {
        std::thread::sleep(self.deadline().saturating_duration_since(Instant::now()).min(MAX_SLEEP));
        self.take_due(Instant::now())
    }

    fn deadline(&self) -> Instant {
        self.origin + Duration::from_nanos((u128::from(self.counted) * NANOS).div_ceil(self.rate.into()) as u64)
    }

    fn take_due(&mut self, now: Instant) -> u64 {
        let ticks_in = |time: Duration| (time.as_nanos() * u128::from(self.rate) / NANOS) as u64;
        let due = (ticks_in(now - self.origin) + 1).saturating_sub(self.counted);
        self.counted += due;
        due.min(ticks_in(MAX_LAG).max(1))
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
        assert!((0..1000).all(|_| pacer.take_due(pacer.deadline()) == 1));
    }

    #[test]
    fn a_long_stall_is_written_off() {
        let start = Instant::now();
        let mut pacer = Pacer::new(60, start);
        assert_eq!(pacer.take_due(start + Duration::from_secs(100)), 15);
        assert_eq!(pacer.take_due(start + Duration::from_millis(100_017)), 1);
    }
}
