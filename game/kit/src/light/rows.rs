//! Rows of the shade table for walls, floors and sprites at a distance.
//!
//! Row 0 is full light and row 31 the darkest, so row `r` is light level `31 - r`. A `value` is that of a
//! [`Point`](super::Point), and distances are in [units](super::UNITS_PER_METRE).

use super::brightness::BIAS;

/// The darkness of a wall's corner in half rows. `offset` is the wall's own, plus its zone's darkness.
pub fn wall_half_rows(value: i32, offset: i32, depth: i32) -> i32 {
    darkness(value).saturating_add(offset).saturating_mul(2).saturating_add(depth >> 7)
}

/// The half rows at `step` of `steps` along a wall, between those of its two ends.
pub fn along_wall(from: i32, to: i32, step: u16, steps: u16) -> i32 {
    let gone = (i64::from(to) - i64::from(from)) * i64::from(step.min(steps)) / i64::from(steps.max(1));
    (i64::from(from) + gone) as i32
}

/// The row of a wall that is shaded both across and down.
pub fn wall(half_rows: i32) -> u8 {
    (half_rows.clamp(0, 62) >> 1) as u8
}

/// The two rows that a wall shaded only across shows in a checkerboard.
pub fn dithered_wall(half_rows: i32) -> [u8; 2] {
    let half_rows = half_rows.clamp(0, 64);
    [half_rows, half_rows + 1].map(|half_rows| (half_rows >> 1).min(31) as u8)
}

/// The row of a floor or a ceiling.
pub fn floor(value: i32, distance: i32) -> u8 {
    darkness(value).saturating_add(distance >> 9).clamp(0, 30) as u8
}

/// The row of a sprite whose own darkness is `half_rows`.
pub fn sprite(half_rows: i32, depth: i32) -> u8 {
    ((half_rows.saturating_add(depth >> 6).clamp(0, 62) + 1) >> 1) as u8
}

fn darkness(value: i32) -> i32 {
    value.saturating_abs() - BIAS
}
