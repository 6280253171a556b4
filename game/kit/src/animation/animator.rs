//! Animation in 8.8 fixed point, at 25 beats a second whatever the game's tick rate.

use rushlight_api::pack::Animation;
use rushlight_api::{Input, Random};
use serde::{Deserialize, Serialize};

/// How often an [`Animator`] should step.
pub const BEATS_PER_SECOND: u32 = 25;

/// The number of beats that end during this tick. At 60 ticks a second it is 1 for 25 of every 60, evenly spread.
pub fn beats(input: &Input) -> u32 {
    let beats_before = |tick: u64| tick * u64::from(BEATS_PER_SECOND) / u64::from(input.tick_rate().max(1));
    (beats_before(input.tick() + 1) - beats_before(input.tick())) as u32
}

/// A place in an [`Animation`]. It holds no part of the animation itself, which may be reloaded under it.
///
/// ```
/// # use rushlight_api::{Handle, pack::Animation};
/// # use rushlight_kit::Animator;
/// let flame = Animation::looping(Handle::new("torch"), 20, 200);
/// let mut animator = Animator::new(&flame);
/// (0..4).for_each(|_| _ = animator.step(&flame));
/// assert_eq!(animator.frame(), 4 * 200 / 256);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Animator {
    frame: u16,
    /// In 256ths of a frame, as is the speed.
    fraction: u8,
    speed: u16,
}

impl Animator {
    /// At the start of `animation`, at its exact speed.
    pub fn new(animation: &Animation) -> Self {
        Self { frame: start(animation), fraction: 0, speed: animation.speed }
    }

    /// Changes the speed by up to a sixteenth either way, so that neighbours drift apart.
    #[must_use]
    pub fn jittered(self, random: &mut Random) -> Self {
        let extra = random.below(u32::from(self.speed / 8)) as u16;
        Self { speed: (self.speed - self.speed / 16).saturating_add(extra), ..self }
    }

    /// Moves to a random place in a loop. An animation that plays once stays where it is.
    #[must_use]
    pub fn phased(mut self, animation: &Animation, random: &mut Random) -> Self {
        let (first, end) = range(animation);
        if animation.looping {
            self.seek(first + random.below(end - first));
        }
        self
    }

    /// Advances by one beat. Returns whether an animation that plays once has run out; it stays on its last frame.
    pub fn step(&mut self, animation: &Animation) -> bool {
        // A still picture never advances, but one that plays once must still end.
        if animation.frames <= 1 {
            self.seek(0);
            return !animation.looping;
        }
        let (first, end) = range(animation);
        let next = (u32::from(self.frame) << 8 | u32::from(self.fraction)) + u32::from(self.speed);
        self.seek(match next.checked_sub(end) {
            None => next,
            Some(over) if animation.looping => first + over % (end - first),
            Some(_) => end - 1,
        });
        next >= end && !animation.looping
    }

    /// The frame to draw.
    pub fn frame(&self) -> u32 {
        self.frame.into()
    }

    /// How far it advances in a beat, in 256ths of a frame.
    pub fn speed(&self) -> u16 {
        self.speed
    }

    fn seek(&mut self, place: u32) {
        (self.frame, self.fraction) = ((place >> 8) as u16, place as u8);
    }
}

/// Tables give still modes starts beyond their one frame.
fn start(animation: &Animation) -> u16 {
    animation.start.min(animation.frames.saturating_sub(1))
}

/// Where a loop begins and ends, in 256ths of a frame. It is never empty.
fn range(animation: &Animation) -> (u32, u32) {
    (u32::from(start(animation)) << 8, u32::from(animation.frames.max(1)) << 8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::{Handle, OrderedSet};

    fn looping(frames: u16, speed: u16) -> Animation {
        Animation::looping(Handle::default(), frames, speed)
    }

    fn frames(animation: &Animation, count: usize) -> Vec<u32> {
        let mut animator = Animator::new(animation);
        let next = || {
            let frame = animator.frame();
            animator.step(animation);
            frame
        };
        std::iter::repeat_with(next).take(count).collect()
    }

    #[test]
    fn sixty_beats_at_speed_200() {
        #[rustfmt::skip]
        let expected = [
            0, 0, 1, 2, 3, 3, 4, 5, 6, 7, 7, 8, 9, 10, 10, 11, 12, 13, 14, 14,
            15, 16, 17, 17, 18, 19, 0, 1, 1, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10,
            11, 12, 12, 13, 14, 15, 15, 16, 17, 18, 19, 19, 0, 1, 2, 2, 3, 4, 5, 6,
        ];
        assert_eq!(frames(&looping(20, 200), 60), expected);
    }

    #[test]
    fn sixty_beats_at_speed_256() {
        assert!(frames(&looping(20, 256), 60).into_iter().eq((0..20).cycle().take(60)));
        assert!(frames(&looping(10, 256), 60).into_iter().eq((0..10).cycle().take(60)));
    }

    #[test]
    fn a_loop_returns_to_its_start_and_keeps_the_remainder() {
        let mut animation = looping(5, 384);
        animation.start = 2;
        // 2, 3.5, then 5 wraps to 2.
        assert_eq!(frames(&animation, 5), [2, 3, 2, 3, 2]);
        // A beat longer than the whole loop: 7 frames on is 1 frame on.
        animation.speed = 7 * 256;
        assert_eq!(frames(&animation, 5), [2, 3, 4, 2, 3]);
    }

    #[test]
    fn a_one_shot_ends_on_its_last_frame() {
        let animation = Animation::once(Handle::default(), 3, 256);
        let mut animator = Animator::new(&animation);
        let steps = [(); 4].map(|()| (animator.step(&animation), animator.frame()));
        assert_eq!(steps, [(false, 1), (false, 2), (true, 2), (true, 2)]);
    }

    #[test]
    fn a_still_picture_ignores_its_start_and_speed() {
        let mut animation = looping(1, 256);
        animation.start = 9;
        assert_eq!(frames(&animation, 3), [0, 0, 0]);
    }

    #[test]
    fn jitter_covers_exactly_its_range() {
        for (speed, expected) in [(200, 188..=212), (256, 240..=271), (7, 7..=7)] {
            let (animator, mut random) = (Animator::new(&looping(20, speed)), Random::new(1));
            let seen: OrderedSet<u16> = (0..1000).map(|_| animator.jittered(&mut random).speed()).collect();
            assert!(seen.into_iter().eq(expected));
        }
    }

    #[test]
    fn every_second_has_25_beats_at_any_tick_rate() {
        for rate in [1, 10, 25, 30, 60, 144] {
            let mut input = Input::new(rate, 0);
            for _second in 0..3 {
                let tick = |_| {
                    let beats = beats(&input);
                    input.advance();
                    beats
                };
                assert_eq!((0..rate).map(tick).sum::<u32>(), 25);
            }
        }
    }
}
