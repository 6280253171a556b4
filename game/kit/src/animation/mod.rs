//! What changes with time by itself: sprites' frames, numbers on their way, and particles.

mod animator;
pub(crate) mod clip;
mod facing;
mod particles;
mod tween;

pub use animator::{Animator, BEATS_PER_SECOND, beats};
pub use clip::{ClipEvent, ClipPlayer};
pub use facing::Facing;
pub use particles::{Burst, Particle, Particles};
pub use tween::{Ease, Tween};
