//! Where a skill may be aimed, and what it then covers.

use super::field::{NEIGHBOURS, distance};
use super::{Cell, Field};
use serde::{Deserialize, Serialize};

/// The cells that a skill or an item covers. Distances are counted in steps, through any obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// One cell.
    Point {
        /// How far away it may be.
        reach: i32,
    },
    /// A straight ray, aimed at one of the four neighbours.
    Line {
        /// Its length.
        reach: i32,
    },
    /// All four rays, aimed at one's own cell.
    Cross {
        /// Their length.
        reach: i32,
    },
    /// A square around the aim.
    Area {
        /// How far away its centre may be.
        reach: i32,
        /// How far it extends on each side of the centre.
        radius: i32,
    },
}

impl Shape {
    /// Whether a unit on `from` may aim at `aim`.
    pub fn can_aim(self, field: &Field, from: Cell, aim: Cell) -> bool {
        field.contains(from)
            && field.contains(aim)
            && match self {
                Self::Point { reach } | Self::Area { reach, .. } => distance(from, aim) <= reach,
                Self::Line { .. } => distance(from, aim) == 1,
                Self::Cross { .. } => from == aim,
            }
    }

    /// Every cell that a unit on `from` may aim at, in ascending order.
    pub fn aims(self, field: &Field, from: Cell) -> Vec<Cell> {
        let (Self::Point { reach } | Self::Line { reach } | Self::Cross { reach } | Self::Area { reach, .. }) = self;
        field.square(from, reach.max(1)).filter(|&aim| self.can_aim(field, from, aim)).collect()
    }

    /// The cells covered, each ray from near to far. There are none if the aim is not allowed.
    pub fn cells(self, field: &Field, from: Cell, aim: Cell) -> Vec<Cell> {
        let ray = |(x, y): Cell, reach: i32| {
            (1..=reach).map(move |n| (from.0 + x * n, from.1 + y * n)).take_while(|&cell| field.contains(cell))
        };
        match self {
            _ if !self.can_aim(field, from, aim) => Vec::new(),
            Self::Point { .. } => vec![aim],
            Self::Line { reach } => ray((aim.0 - from.0, aim.1 - from.1), reach).collect(),
            Self::Cross { reach } => NEIGHBOURS.into_iter().flat_map(|way| ray(way, reach)).collect(),
            Self::Area { radius, .. } => field.square(aim, radius).collect(),
        }
    }
}
