//! The brightness of points and zones. Both measure darkness: 0 is full light, and 20 either way is none.

use super::Pattern;
use serde::{Deserialize, Serialize};

/// What a point's value holds beyond its darkness, so that its sign survives a darkness of zero.
pub(super) const BIAS: i32 = 300;

/// The brightness at a point, such as a lamp or the corner of a wall.
///
/// ```
/// # use rushlight_kit::light::{Pattern, Point};
/// let corner = Point::new(4).pattern(Pattern::Pulse1, 8);
/// assert_eq!(corner, Point::from_word(0x7104));
/// assert_eq!((corner.value(16), corner.darkness(16)), (315, 15));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    level: i8,
    pattern: Option<(Pattern, u8)>,
}

impl Point {
    /// A steady point, from −20 to 20. A negative one looks the same, but gives figures only a quarter of its light.
    pub fn new(level: i8) -> Self {
        Self { level, pattern: None }
    }

    /// Moves the level toward `pattern` by `strength` sixteenths, up to 16. A negative level stays steady.
    #[must_use]
    pub fn pattern(self, pattern: Pattern, strength: u8) -> Self {
        Self { pattern: Some((pattern, strength.min(16))), ..self }
    }

    /// Decodes a word whose hex digits are the strength less one, the pattern's number, and two of signed level.
    pub fn from_word(word: u16) -> Self {
        let [high, low] = word.to_be_bytes();
        Self { level: low as i8, pattern: Pattern::numbered(high & 15).map(|pattern| (pattern, (high >> 4) + 1)) }
    }

    /// The level at `step`, with the pattern blended in.
    pub fn level(self, step: u64) -> i32 {
        let level = i32::from(self.level);
        match self.pattern {
            Some((pattern, strength)) if level >= 0 => {
                level + (((pattern.value(step) - level) * i32::from(strength)) >> 4)
            }
            _ => level,
        }
    }

    /// The level scaled to rows of the shade table, and moved 300 away from zero. The other formulas take this.
    pub fn value(self, step: u64) -> i32 {
        let scaled = (self.level(step) * 397) >> 8;
        if scaled >= 0 { scaled + BIAS } else { scaled - BIAS }
    }

    /// How many rows below full light the point is at `step`.
    pub fn darkness(self, step: u64) -> i32 {
        self.value(step).abs() - BIAS
    }

    pub(crate) fn is_negative(self) -> bool {
        self.level < 0
    }
}

/// The brightness of a zone, which lights its floors, doors, lifts and sprites, and is added to its walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zone {
    level: i16,
    pattern: Option<Pattern>,
}

impl Zone {
    /// A steady zone. A negative level is brighter than full light, so it makes up for the darkness of points.
    pub fn new(level: i16) -> Self {
        Self { level, pattern: None }
    }

    /// A zone whose level is the value of `pattern`, unblended.
    pub fn animated(pattern: Pattern) -> Self {
        Self { level: 0, pattern: Some(pattern) }
    }

    /// Decodes a word: a level, unless it is positive and its high byte is the number of a pattern.
    pub fn from_word(word: i16) -> Self {
        Pattern::numbered(word.to_be_bytes()[0]).map_or(Self::new(word), Self::animated)
    }

    /// How many rows the zone darkens things by at `step`.
    pub fn darkness(self, step: u64) -> i32 {
        (self.pattern.map_or(self.level.into(), |pattern| pattern.value(step)) * 410) >> 8
    }
}
