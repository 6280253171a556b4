//! Tiled's maps on the screen: where their cells lie, drawing their layers, and their scenery.

mod canvas;
pub(crate) mod layers;
mod projection;
mod scenery;
mod stagger;
mod visible;

pub use canvas::map_canvas;
pub use layers::{draw_map, draw_map_layer, draw_map_still, draw_map_with_actors};
pub use projection::Projection;
pub use scenery::{Prop, Scenery};

/// A column and a row.
pub type Cell = (i32, i32);
