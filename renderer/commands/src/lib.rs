//! Rushlight's render group, command buffer, sorting and palettes.

mod art;
mod geometry;
mod handle;
mod hash;

pub use geometry::{Rect, Vec2};
pub use handle::{Handle, Name};

/// The plain data under a render group, for back ends, bakers and hosts. A game needs none of it.
pub mod raw {
    pub use crate::art::*;
    pub use crate::geometry::Bounds;
    /// A quick content hash, the same on every machine.
    pub mod hash {
        pub use crate::hash::*;
    }
}
