//! The eight ways that a sprite can face.

use rushlight_api::Vec2;
use serde::{Deserialize, Serialize};

/// A compass point, with north up the screen. The order is that of a sheet's rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Facing {
    #[default]
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
    East,
    SouthEast,
}

impl Facing {
    /// The nearest to `heading`, in which x is east and y is south. `None` for no heading at all.
    pub fn of(heading: Vec2) -> Option<Self> {
        const TAN_22_5_DEGREES: f32 = std::f32::consts::SQRT_2 - 1.0;
        let sign = |along: f32, across: f32| {
            let least = across.abs() * TAN_22_5_DEGREES;
            i8::from(along > least) - i8::from(along < -least)
        };
        Some(match (sign(heading.x, heading.y), sign(heading.y, heading.x)) {
            (0, 1) => Self::South,
            (-1, 1) => Self::SouthWest,
            (-1, 0) => Self::West,
            (-1, -1) => Self::NorthWest,
            (0, -1) => Self::North,
            (1, -1) => Self::NorthEast,
            (1, 0) => Self::East,
            (1, 1) => Self::SouthEast,
            _ => return None,
        })
    }

    /// Its row in a sheet of eight directions.
    pub fn direction(self) -> u32 {
        self as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::math;

    #[test]
    fn each_facing_owns_the_45_degrees_around_it() {
        for degrees in 0..360u32 {
            // Clockwise on the screen, from south.
            let [sin, cos] = [math::sin, math::cos].map(|function| function((degrees as f32).to_radians()));
            assert_eq!(Facing::of(Vec2::new(-sin, cos)).unwrap().direction(), (degrees + 22) / 45 % 8, "{degrees}");
        }
        assert_eq!(Facing::of(Vec2::ZERO), None);
    }
}
