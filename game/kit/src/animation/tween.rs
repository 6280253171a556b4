//! Numbers that glide from one value to another.

use serde::{Deserialize, Serialize};

/// How a [`Tween`] spends its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Starting slowly.
    In,
    /// Ending slowly.
    Out,
    /// Starting and ending slowly.
    InOut,
    /// Overshooting by a tenth, and coming back.
    Back,
    /// Falling to the end, and bouncing twice.
    Bounce,
}

impl Ease {
    /// How much of the way is done after this share of the time, which is held between 0 and 1.
    pub fn at(self, time: f32) -> f32 {
        let time = time.clamp(0.0, 1.0);
        let left = 1.0 - time;
        match self {
            _ if time == 0.0 || time == 1.0 => time,
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => 1.0 - left * left,
            Self::InOut => time * time * (3.0 - 2.0 * time),
            Self::Back => 1.0 - left * left * (2.7 * left - 1.7),
            Self::Bounce => {
                // The fall takes 1 unit of time. Each bounce is half as fast as the last, so they take 1 and a half.
                let time = time * 2.5;
                let (top, half) =
                    [(0.0, 1.0), (1.5, 0.5)].into_iter().find(|(top, half)| time < top + half).unwrap_or((2.25, 0.25));
                1.0 - half * half + (time - top) * (time - top)
            }
        }
    }
}

/// A number on its way. To move a point, tween from 0 to 1 and give the value to `Vec2::lerp`.
///
/// ```
/// # use rushlight_kit::{Ease, Tween};
/// let mut gauge = Tween::new(10.0, 30.0, 2.0).ease(Ease::In);
/// gauge.update(1.0);
/// assert_eq!(gauge.value(), 15.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tween {
    from: f32,
    to: f32,
    seconds: f32,
    elapsed: f32,
    ease: Ease,
    /// Whether `update` has yet to report the end. One of no seconds is done at once, and must still report it.
    is_running: bool,
}

impl Tween {
    /// Goes from `from` to `to` in `seconds`.
    pub fn new(from: f32, to: f32, seconds: f32) -> Self {
        Self { from, to, seconds: seconds.max(0.0), elapsed: 0.0, ease: Ease::Linear, is_running: true }
    }

    /// Spends its time like this.
    #[must_use]
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Advances by `dt` seconds. Returns true on the one tick that ends it.
    pub fn update(&mut self, dt: f32) -> bool {
        let was_running = self.is_running;
        self.elapsed += dt;
        // Sixty sixtieths can add up to a hair under a second, which would cost another tick.
        if self.elapsed >= self.seconds - dt / 100.0 {
            self.elapsed = self.seconds;
        }
        self.is_running = !self.is_finished();
        was_running && !self.is_running
    }

    /// Starts again from where it is now, unless it is already bound for `to`.
    pub fn retarget(&mut self, to: f32) {
        if to != self.to {
            *self = Self { from: self.value(), to, elapsed: 0.0, is_running: true, ..*self };
        }
    }

    /// Where it is now. It ends exactly on its target.
    pub fn value(&self) -> f32 {
        if self.is_finished() {
            self.to
        } else {
            self.from + (self.to - self.from) * self.ease.at(self.elapsed / self.seconds)
        }
    }

    /// Whether its time is up.
    pub fn is_finished(&self) -> bool {
        self.elapsed >= self.seconds
    }
}
