//! Rushlight's render group, command buffer, sorting and palettes.
//!
//! A game draws into a [`RenderGroup`]. The result is one sorted [`raw::CommandBuffer`], which every back end turns
//! into the same pixels.

mod art;
mod buffer;
mod command;
mod drawable;
mod geometry;
mod group;
mod handle;
mod hash;
mod shade;
mod sort;
mod space;
mod triangle;

pub use command::Blend;
pub use geometry::{Rect, Vec2};
pub use group::{
    Align, Billboard, Draw, Framebuffer, Layer, Light, Mesh, PaletteEdit, PaletteId, Panel, Perspective, PlacedMesh,
    RenderGroup, Ruler, Shape, Sprite, Surface, Text, TileGrid, View,
};
pub use handle::{Handle, Name};
pub use sort::{Sort, SortKey, Tag};
pub use space::{Quat, Transform, Vec3};

/// The plain data under a render group, for back ends, bakers and hosts. A game needs none of it.
pub mod raw {
    pub use crate::art::*;
    pub use crate::buffer::{CommandBuffer, Place};
    pub use crate::command::{Command, Detail, Edge, FULL_LIGHT, flag, kind};
    pub use crate::drawable::Drawable;
    pub use crate::geometry::Bounds;
    pub use crate::group::{
        CommandInsight, GroupStore, Insight, MAX_COMMANDS, MAX_TRIANGLES, MeshInsight, SpriteInsight,
    };
    pub use crate::shade::{IndexSet, OPAQUE, Palette, ShadeTable, blend, dither};
    pub use crate::triangle::{Face, Paint, Texture, Triangle, Vertex, mip_chain, paint};

    /// A quick content hash, the same on every machine.
    pub mod hash {
        pub use crate::hash::*;
    }
}
