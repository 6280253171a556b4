//! Rushlight's render group, command buffer, sorting and palettes. A game gets all of this through `rushlight_api`.
//!
//! A game draws into a [`RenderGroup`], whose page lists the calls. The result is one sorted buffer of commands, which
//! every back end turns into the same pixels. Nothing here touches the screen, reads a file or starts a thread.
//!
//! - [`Draw`] has the options of each call, and [`Layer`] the camera, order and light that calls share.
//! - [`Sort`] and [`SortKey`] say what is in front, and [`Light`], [`Blend`] and [`PaletteEdit`] what colour it is.
//! - [`Vec2`] and [`Rect`] measure the plane, from the top left with y downward.
//! - [`Perspective`], [`Mesh`], [`Vec3`], [`Quat`] and [`Transform`] are for views in perspective, where y is up.
//! - [`Handle`] stands for an asset's name in a game's state.

mod art;
mod buffer;
mod command;
mod drawable;
mod geometry;
mod group;
mod handle;
mod hash;
mod operators;
mod shade;
mod sort;
mod space;
mod triangle;

pub use command::{Blend, FULL_LIGHT};
pub use geometry::{Rect, Vec2};
pub use group::{
    Align, Billboard, Draw, Framebuffer, Layer, Light, Mesh, PaletteEdit, PaletteId, Panel, Perspective, PlacedMesh,
    RenderGroup, Ruler, Shape, Sprite, Surface, Text, TileGrid, View,
};
pub use handle::{Handle, Name};
pub use sort::{Sort, SortKey, Tag};
pub use space::{Quat, Transform, Vec3};

/// The plain data under a render group, for back ends, bakers and hosts.
///
/// It is public only for the engine's other crates. A game cannot reach it through `rushlight_api`, and any release
/// may change it.
pub mod raw {
    pub use crate::art::{Art, Atlas, Image, ImageView, MAX_SIDE, NamedPalette, Sheet, SheetFrame, TextRange};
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
        pub use crate::hash::{QuickHasher, QuickMap, bytes, mix};
    }
}
