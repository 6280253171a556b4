//! A picture on its way to the palette, addressed from its anchor.

use crate::math::V3;
use crate::palette::{Palette, Ramp, SHADOW};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pixel {
    Clear,
    /// A lit colour, and the layer of the model it came from.
    Surface(V3, u8),
    Index(u8),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    /// Left, top, right and bottom; the last two are exclusive.
    pub bounds: [i32; 4],
    pixels: Vec<Pixel>,
}

/// Every pixel position within `bounds`, row by row.
pub fn positions([left, top, right, bottom]: [i32; 4]) -> impl Iterator<Item = (i32, i32)> {
    (top..bottom).flat_map(move |y| (left..right).map(move |x| (x, y)))
}

impl Canvas {
    pub fn new(bounds: [i32; 4]) -> Canvas {
        let area = (bounds[2] - bounds[0]) * (bounds[3] - bounds[1]);
        Canvas { bounds, pixels: vec![Pixel::Clear; area as usize] }
    }

    fn slot(&self, x: i32, y: i32) -> Option<usize> {
        let [left, top, right, bottom] = self.bounds;
        (x >= left && x < right && y >= top && y < bottom).then(|| ((y - top) * (right - left) + x - left) as usize)
    }

    pub fn get(&self, x: i32, y: i32) -> Pixel {
        self.slot(x, y).map_or(Pixel::Clear, |i| self.pixels[i])
    }

    pub fn set(&mut self, x: i32, y: i32, pixel: Pixel) {
        if let Some(i) = self.slot(x, y) {
            self.pixels[i] = pixel;
        }
    }

    pub fn paint(&mut self, x: i32, y: i32, colour: V3) {
        self.set(x, y, Pixel::Surface(colour, 0));
    }

    /// Changes the colour of a surface, and leaves any other pixel alone.
    pub fn tint(&mut self, x: i32, y: i32, change: impl Fn(V3) -> V3) {
        if let Pixel::Surface(colour, layer) = self.get(x, y) {
            self.set(x, y, Pixel::Surface(change(colour), layer));
        }
    }

    /// Puts a translucent entry where there is nothing but shadow yet.
    pub fn veil(&mut self, x: i32, y: i32, ramp: Ramp, level: f32) {
        let free = match self.get(x, y) {
            Pixel::Clear => true,
            Pixel::Index(i) => (SHADOW.first..SHADOW.first + SHADOW.len).contains(&i),
            Pixel::Surface(..) => false,
        };
        if free && let Some(index) = ramp.at(level, x, y) {
            self.set(x, y, Pixel::Index(index));
        }
    }

    /// A copy with other bounds.
    pub fn reframed(&self, bounds: [i32; 4]) -> Canvas {
        Canvas { bounds, pixels: positions(bounds).map(|(x, y)| self.get(x, y)).collect() }
    }

    /// A copy with only the pixels that `keep` accepts.
    pub fn only(&self, keep: impl Fn(Pixel) -> bool) -> Canvas {
        let pixels = self.pixels.iter().map(|&p| if keep(p) { p } else { Pixel::Clear });
        Canvas { bounds: self.bounds, pixels: pixels.collect() }
    }

    /// The dither is fixed to the anchor, so still parts of an animation do not crawl.
    pub fn index(&self, x: i32, y: i32, palette: &Palette) -> u8 {
        match self.get(x, y) {
            Pixel::Clear => 0,
            Pixel::Surface(colour, _) => palette.dither(colour, x, y),
            Pixel::Index(index) => index,
        }
    }
}

/// The smallest cell that holds every frame and has the anchor in its middle column.
pub fn shared_cell<'a>(frames: impl IntoIterator<Item = &'a Canvas>) -> [i32; 4] {
    let (mut half, mut top, mut bottom) = (1, 0, 1);
    for frame in frames {
        for (x, y) in positions(frame.bounds).filter(|&(x, y)| frame.get(x, y) != Pixel::Clear) {
            half = half.max(-x).max(x + 1);
            top = top.min(y);
            bottom = bottom.max(y + 1);
        }
    }
    [-half, top, half, bottom]
}
