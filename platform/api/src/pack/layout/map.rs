//! The records of maps, and of properties, which models share.

use super::{Span, records};
use bytemuck::{Pod, Zeroable};
use rushlight_commands::Handle;
use rushlight_commands::raw::TextRange;

records! {
    /// Sorted by handle.
    pub struct MapRecord {
        pub handle: Handle,
        pub name: TextRange,
        pub class: TextRange,
        pub layers: Span,
        pub properties: Span,
        /// The first column and row.
        pub origin: [i32; 2],
        pub size: [u32; 2],
        pub tile_size: [u32; 2],
        /// Left, top, right and bottom of all its tiles' pictures, from the bottom-left corner of a cell's box.
        pub reach: [i32; 4],
        pub orientation: u32,
        pub flags: u32,
        pub hex_side: u32,
        /// The height that the file states, from which Tiled places the origin of an isometric map's picture.
        pub declared_rows: u32,
        pub parallax_origin: [f32; 2],
        pub background: u32,
        pub reserved: u32,
    }

    /// A layer has cells, row after row, or objects, or an image. Its looks include those of its groups.
    pub struct LayerRecord {
        pub name: TextRange,
        pub class: TextRange,
        pub cells: Span,
        pub objects: Span,
        pub properties: Span,
        pub offset: [f32; 2],
        pub opacity: f32,
        pub visible: u32,
        pub parallax: [f32; 2],
        pub tint: u32,
        pub flags: u32,
        /// One picture, or none.
        pub image: Span,
    }

    pub struct TileRecord {
        pub class: TextRange,
        pub properties: Span,
        pub pictures: Span,
        /// Objects, measured in pixels from the top left of the tile.
        pub shapes: Span,
        /// Within its tileset.
        pub id: u32,
    }

    /// What a tile shows until a time in its loop. The sheet's anchor is its top-left corner.
    pub struct PictureRecord {
        pub sheet: Handle,
        pub frame: u32,
        pub until_ms: u32,
        /// From the bottom-left corner of the cell's box.
        pub offset: [i16; 2],
        pub size: [u16; 2],
        /// The size of the frame, if it is stretched to another. Otherwise 0.
        pub frame_size: [u16; 2],
        pub reserved: u32,
    }

    /// Lengths are in cells.
    pub struct ObjectRecord {
        pub name: TextRange,
        pub class: TextRange,
        pub properties: Span,
        pub points: Span,
        pub position: [f32; 2],
        pub size: [f32; 2],
        pub id: u32,
        pub shape: u32,
        /// A cell, for a tile object.
        pub cell: u32,
        /// In degrees.
        pub rotation: f32,
        /// Where the position is in a tile object's box, in fractions from its top left.
        pub anchor: [f32; 2],
        pub hidden: u32,
        pub text: TextRange,
    }

    pub struct PropertyRecord {
        pub name: TextRange,
        pub text: TextRange,
        pub number: f64,
        pub kind: u32,
        pub reserved: u32,
    }
}

/// A cell is 0 when empty. Otherwise it is a tile's index plus one, with flags.
pub mod cell {
    pub const FLIP_X: u32 = 1 << 31;
    pub const FLIP_Y: u32 = 1 << 30;
    pub const TURN_60: u32 = 1 << 29;
    pub const TURN_120: u32 = 1 << 28;
    pub const TILE: u32 = TURN_120 - 1;
}

pub mod map_flag {
    pub const STAGGER_X: u32 = 1;
    pub const STAGGER_EVEN: u32 = 2;
    pub const LEFTWARD: u32 = 4;
    pub const UPWARD: u32 = 8;
}

pub mod layer_flag {
    pub const REPEAT_X: u32 = 1;
    pub const REPEAT_Y: u32 = 2;
    pub const INDEX_ORDER: u32 = 4;
}

pub mod orientation {
    pub const ORTHOGONAL: u32 = 0;
    pub const ISOMETRIC: u32 = 1;
    pub const STAGGERED: u32 = 2;
    pub const HEXAGONAL: u32 = 3;
}

pub mod shape {
    pub const POINT: u32 = 0;
    pub const RECTANGLE: u32 = 1;
    pub const ELLIPSE: u32 = 2;
    pub const POLYGON: u32 = 3;
    pub const POLYLINE: u32 = 4;
    pub const TILE: u32 = 5;
    pub const TEXT: u32 = 6;
}

pub mod property {
    pub const TEXT: u32 = 0;
    pub const NUMBER: u32 = 1;
    pub const FLAG: u32 = 2;
}
