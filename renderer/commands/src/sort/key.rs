//! Sort keys, and the rule that says which of two sprites is in front.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Where a sprite is in the world, for sorting. `y` grows toward the viewer, which is down the screen, and `top` is
/// the height of the sprite's highest point above the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SortKey {
    near: f32,
    far: f32,
    top: f32,
}

impl SortKey {
    /// Something that stands at `y`, such as a person or a post.
    #[inline]
    pub fn upright(y: f32, top: f32) -> Self {
        Self { near: y, far: y, top }
    }

    /// Something that lies between two values of `y` at the height `top`, such as a rug or the deck of a bridge.
    pub fn flat(far: f32, near: f32, top: f32) -> Self {
        if far > near { Self { near: far, far: near, top } } else { Self { near, far, top } }
    }

    /// An actor on `cell` of an isometric map of up to 1024 cells a side, to be sorted among
    /// [`building`](Self::building)s.
    pub fn cell(cell: (i32, i32)) -> Self {
        Self::diagonal(cell, 0)
    }

    /// An isometric building whose front corner is on `cell`, sorted by the middle of its footprint.
    ///
    /// `tile` and `size` are the pixel sizes of a tile and of the sprite. `anchor_y` is the anchor's row in the
    /// sprite, which corrects for art that is not anchored on its last row.
    pub fn building(cell: (i32, i32), tile: (u16, u16), size: (u16, u16), anchor_y: i16) -> Self {
        let cells_across = size.0.div_ceil(tile.0.max(1));
        let displaced = (i32::from(anchor_y) - i32::from(size.1) + 1) / i32::from(tile.1 / 2).max(1);
        Self::diagonal(cell, i32::from(cells_across) + displaced)
    }

    fn diagonal((x, y): (i32, i32), behind: i32) -> Self {
        let (x, y) = (i64::from(x), i64::from(y));
        Self::upright(((x + y - i64::from(behind)) * 1024 + y) as f32, 0.0)
    }

    /// The `y` of its nearest edge, by which [`Sort::Y`](crate::Sort::Y) orders.
    #[inline]
    pub fn y(self) -> f32 {
        self.near
    }

    /// The `y` of its farthest edge. For something upright, that is also the nearest.
    pub fn far(self) -> f32 {
        self.far
    }

    /// The height of its highest point.
    pub fn top(self) -> f32 {
        self.top
    }

    #[inline]
    fn is_flat(self) -> bool {
        self.near != self.far
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.near.is_finite() & self.far.is_finite() & self.top.is_finite()
    }

    /// The key of an aggregate that gains `member`, or nothing if one is upright and the other flat.
    pub(crate) fn merge(self, member: Self) -> Option<Self> {
        let top = self.top.max(member.top);
        match (self.is_flat(), member.is_flat()) {
            (false, false) => Some(Self { top, ..self }),
            (true, true) => Some(Self { near: self.near.max(member.near), far: self.far.min(member.far), top }),
            _ => None,
        }
    }
}

impl fmt::Display for SortKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [near, far, top] =
            [self.near, self.far, self.top].map(|value| libm::round(f64::from(value) * 100.0) / 100.0);
        match self.is_flat() {
            true => write!(formatter, "y {far} to {near}, top {top}"),
            false => write!(formatter, "y {near}, top {top}"),
        }
    }
}

/// Ties two sprites together for one frame, so that one is drawn over the other whichever is pushed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(pub(crate) u32);

/// All that sorting knows about a command. A tag of 0 is no tag.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rank {
    pub key: SortKey,
    pub front_tag: u32,
    pub behind_tag: u32,
}

impl Rank {
    /// Upright and untagged. Between two such, y alone decides.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.key.is_flat() & (self.front_tag | self.behind_tag == 0)
    }

    #[inline]
    pub fn is_tagged_over(&self, other: &Self) -> bool {
        (self.front_tag != 0) & (self.front_tag == other.behind_tag)
    }

    /// Compares heights for some pairs and y for others, so it is not transitive: never give it to a comparison sort.
    #[inline]
    pub fn is_in_front_of(&self, other: &Self) -> bool {
        // No `&&` or `||`: these answers are as good as random, and a mispredicted branch costs more than all of it.
        let (a, b) = (self.key, other.key);
        let is_over = |flat: SortKey, y: f32| (flat.far < y) & (y <= flat.near);
        let by_height = (a.is_flat() & b.is_flat()) | is_over(a, b.near) | is_over(b, a.near);
        let by_key = (by_height & (a.top > b.top)) | (!by_height & (a.near > b.near));
        self.is_tagged_over(other) | (by_key & !other.is_tagged_over(self))
    }
}
