//! Flattens a frame's layers into one picture.

use super::cel::{Cel, TileBits};
use super::document::{Document, Frame};
use super::plan::{self, Source, Step};
use crate::report::Fault;
use std::collections::BTreeMap;
use std::ops::Range;

pub struct Painter<'a> {
    document: &'a Document<'a>,
    /// Whether the canvas holds indices, each hiding what is behind it, rather than colours.
    keep_indices: bool,
    /// The pixels of each tileset.
    tiles: BTreeMap<u32, Vec<u32>>,
}

impl<'a> Painter<'a> {
    pub fn new(document: &'a Document, keep_indices: bool) -> Result<Self, Fault> {
        let mut tiles = BTreeMap::<u32, Vec<u32>>::new();
        for (&number, tileset) in &document.tilesets {
            let pixels = tiles.entry(number).or_default();
            tileset.grid.iter().try_for_each(|grid| grid.rows(|_, row| pixels.extend_from_slice(row)))?;
        }
        Ok(Self { document, keep_indices, tiles })
    }

    /// The frame's pixels, drawn over `empty`.
    pub fn flatten(&self, frame: &Frame, empty: u32) -> Result<Vec<u32>, Fault> {
        let mut canvas = vec![empty; self.document.size[0] * self.document.size[1]];
        let steps = plan::steps(self.document, frame, &self.document.outermost);
        self.draw(&steps, frame.colors.entries(), &mut canvas)?;
        Ok(canvas)
    }

    fn draw(&self, steps: &[Step], palette: &[u32], canvas: &mut [u32]) -> Result<(), Fault> {
        for step in steps {
            match &step.source {
                Source::Group(inner) if self.keep_indices => self.draw(inner, palette, canvas)?,
                Source::Group(inner) => {
                    let mut group = vec![0; canvas.len()];
                    self.draw(inner, palette, &mut group)?;
                    for (back, front) in canvas.iter_mut().zip(group) {
                        *back = step.layer.blend.apply(*back, front, step.opacity);
                    }
                }
                Source::Cel(cel) => match cel.tile_bits {
                    None => self.draw_image(step, cel, palette, canvas)?,
                    Some(bits) => self.draw_tiles(step, cel, bits, palette, canvas)?,
                },
            }
        }
        Ok(())
    }

    fn draw_image(&self, step: &Step, cel: &Cel, palette: &[u32], canvas: &mut [u32]) -> Result<(), Fault> {
        let corner = cel.position.map(i64::from);
        let [columns, rows] = self.clip(corner, cel.grid.size);
        cel.grid.rows(|y, row| {
            if rows.contains(&y) {
                for x in columns.clone() {
                    self.put(step, palette, row[x], &mut canvas[self.place(corner, x, y)]);
                }
            }
        })
    }

    fn draw_tiles(
        &self,
        step: &Step,
        cel: &Cel,
        bits: TileBits,
        palette: &[u32],
        canvas: &mut [u32],
    ) -> Result<(), Fault> {
        let (number, tileset) = plan::tileset(self.document, step.layer, cel)?;
        let size @ [width, height] = tileset.tile_size;
        let tiles = self.tiles[&number].chunks_exact(width * height);
        cel.grid.rows(|row, cells| {
            for (column, &cell) in cells.iter().enumerate() {
                let number = (cell & bits.number).wrapping_shr(bits.number.trailing_zeros());
                let tile = tiles.clone().nth(number as usize).filter(|_| number != 0 || !tileset.zero_is_empty);
                let Some(tile) = tile else { continue };
                let corner =
                    [0, 1].map(|axis| i64::from(cel.position[axis]) + ([column, row][axis] * size[axis]) as i64);
                let [columns, rows] = self.clip(corner, size);
                let flip = |axis: usize, at| if cell & bits.flips[axis] == 0 { at } else { size[axis] - 1 - at };
                for (x, y) in columns.flat_map(|x| rows.clone().map(move |y| (x, y))) {
                    // A tile is turned about its diagonal first, so looking back for its pixel does that last.
                    let (u, v) = (flip(0, x), flip(1, y));
                    let (u, v) = if cell & bits.diagonal == 0 { (u, v) } else { (v, u) };
                    if u < width && v < height {
                        self.put(step, palette, tile[v * width + u], &mut canvas[self.place(corner, x, y)]);
                    }
                }
            }
        })
    }

    /// Draws one pixel, given as the file stores it.
    fn put(&self, step: &Step, palette: &[u32], pixel: u32, back: &mut u32) {
        let color = match (self.document.depth, pixel.to_le_bytes()) {
            (4, [r, g, b, a]) => u32::from_be_bytes([a, r, g, b]),
            (2, [grey, a, ..]) => u32::from_be_bytes([a, grey, grey, grey]),
            (_, [index, ..]) if index == self.document.transparent_index && !step.layer.background => return,
            (_, [index, ..]) => match palette.get(usize::from(index)) {
                Some(&color) => color,
                // Shortening a palette leaves such pixels, and Aseprite does not draw them.
                None => return,
            },
        };
        *back = if self.keep_indices { pixel } else { step.layer.blend.apply(*back, color, step.opacity) };
    }

    /// The columns and rows of an image at `corner` that are on the canvas.
    fn clip(&self, corner: [i64; 2], size: [usize; 2]) -> [Range<usize>; 2] {
        [0, 1].map(|axis| {
            let inside = |edge: usize| (edge as i64 - corner[axis]).clamp(0, size[axis] as i64) as usize;
            inside(0)..inside(self.document.size[axis])
        })
    }

    fn place(&self, corner: [i64; 2], x: usize, y: usize) -> usize {
        (corner[1] + y as i64) as usize * self.document.size[0] + (corner[0] + x as i64) as usize
    }
}
