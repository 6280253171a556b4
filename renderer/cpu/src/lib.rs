//! Rushlight's CPU rasterizer. The host links it and a game does not, so any release may change its interface.
//!
//! ```
//! use rushlight_commands::RenderGroup;
//! use rushlight_commands::raw::{Art, GroupStore};
//! use rushlight_cpu::{Rasterizer, Simd};
//!
//! let (mut store, art) = (GroupStore::default(), Art::default());
//! let mut group = RenderGroup::new(&mut store, art, 2, 1);
//! let red = group.nearest(0xff_0000);
//! group.rect((1, 0, 1, 1), red);
//! group.finish();
//!
//! let mut rasterizer = Rasterizer::new(Simd::best());
//! rasterizer.draw(store.buffer(), art.atlas);
//! assert_eq!(rasterizer.pixels(), [0xff00_0000, 0xffff_0000]);
//! ```
//!
//! [`reference`](mod@reference) says what the pixels are. [`Rasterizer`] gets the same ones fast, by painting each
//! opaque pixel only once:
//!
//! 1. `plan` checks each command, finds its image's `stencil`, and files it under the bands of the screen that it
//!    touches. `damage` drops whatever has not changed since the last frame.
//! 2. Each band is a grid of cells, 32 pixels by 8, whose coverage fits one vector. `band::cull` goes through the
//!    commands front to back and keeps only the pixels that nothing has covered yet.
//! 3. `band::paint` copies those, a strip of cells at a time, into two byte planes that fit the first-level cache:
//!    palette index and light. One look-up for each pixel then turns the planes into colours.
//! 4. `band::glaze` blends what is translucent over the result, back to front.
//!
//! A view of triangles is one more item in step 2. `facets` checks them, and `band::view` settles their depths before
//! it textures the pixels that are left.

mod band;
mod copies;
mod damage;
mod facets;
mod look;
mod plan;
mod pool;
mod rasterizer;
pub mod reference;
mod shades;
mod simd;
mod stencil;

pub use rasterizer::Rasterizer;
pub use simd::{Simd, UnknownSimd};

/// The width of a cell: one byte of a vector for each column.
const CELL_WIDTH: usize = 32;
/// The height of a cell, and of a strip of cells: one bit of that byte for each row, the top row highest.
const CELL_HEIGHT: usize = 8;
/// The strips in a band, which is one thread's unit of work.
const BAND_STRIPS: usize = 16;
const BAND_HEIGHT: usize = BAND_STRIPS * CELL_HEIGHT;
