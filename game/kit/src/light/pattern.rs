//! The seven ways in which a light changes by itself.

use serde::{Deserialize, Serialize};

/// How often every [`Pattern`] steps.
pub const STEPS_PER_SECOND: u64 = 10;

/// The step that the patterns have reached after some time.
pub fn step_at(milliseconds: u64) -> u64 {
    milliseconds / (1000 / STEPS_PER_SECOND)
}

/// A loop of darknesses. All patterns share one step counter, so lights with the same pattern change together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pattern {
    /// From 1 up to 20 and back, in four seconds.
    Pulse1 = 1,
    /// The same pulse, a fifth of the way ahead. The five in a row make a wave that runs along a corridor.
    Pulse2,
    /// Two fifths ahead.
    Pulse3,
    /// Three fifths ahead.
    Pulse4,
    /// Four fifths ahead.
    Pulse5,
    /// Dark, with three brief flashes in six seconds.
    FailingLamp,
    /// An uneven flicker between −5 and −10.
    Flame,
}

#[rustfmt::skip]
const FLAME: [i32; 37] = [
    10, 9, 6, 10, 6, 5, 5, 7, 5, 10, 9, 8, 7, 5, 5, 5, 5, 5, 5, 5, 5,
    6, 7, 8, 9, 5, 10, 9, 10, 6, 5, 5, 5, 5, 5, 5, 5,
];

impl Pattern {
    /// The pattern that data calls `number`, from 1 to 7.
    pub fn numbered(number: u8) -> Option<Self> {
        use Pattern::*;
        [Pulse1, Pulse2, Pulse3, Pulse4, Pulse5, FailingLamp, Flame].into_iter().find(|&one| one as u8 == number)
    }

    /// Its darkness at `step`.
    pub fn value(self, step: u64) -> i32 {
        match self {
            Self::Flame => -FLAME[(step % 37) as usize],
            Self::FailingLamp if matches!(step % 58, 20 | 51 | 57) => 1,
            Self::FailingLamp => 20,
            pulse => {
                let place = ((step % 40) as i32 + 8 * (pulse as i32 - 1)) % 40;
                if place < 20 { place + 1 } else { 40 - place }
            }
        }
    }
}
