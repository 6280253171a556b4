//! The three ways in which a layer is put in drawing order.

mod graph;
mod key;
mod radix;

pub(crate) use graph::Graph;
pub(crate) use key::Rank;
pub use key::{SortKey, Tag};
pub(crate) use radix::Radix;
use serde::{Deserialize, Serialize};

/// How a layer orders what is pushed into it. Ties always keep the order of pushing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sort {
    /// Later is in front. This costs nothing.
    #[default]
    Submission,
    /// Further down the screen is in front, to a sixteenth of a pixel.
    Y,
    /// Overlapping sprites are ordered pair by pair, by their [`SortKey`]s and [`Tag`]s. This handles bridges, floors
    /// and many-part actors, and suits up to a few thousand sprites. Past 32,768 it gives way to [`Y`](Self::Y).
    Graph,
}
