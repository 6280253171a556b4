//! Arithmetic on the colours of a texture, before they are matched with a palette.

use crate::formats::sprite::{Frame, Picture, Pixels, Sprite};
use crate::gamma::{linear, srgb};
use crate::report::Fault;

/// `0xAARRGGBB`, row after row. There is at least one.
#[derive(Clone, PartialEq)]
pub struct Texels {
    pub size: [usize; 2],
    pub colors: Vec<u32>,
}

impl Texels {
    pub fn filled(size: [usize; 2], color: u32) -> Self {
        Self { size, colors: vec![color; size[0] * size[1]] }
    }

    pub fn of(picture: &Picture) -> Result<Self, Fault> {
        let colors = match &picture.pixels {
            Pixels::Direct(colors) => colors.clone(),
            Pixels::Indexed { palette, indices } => indices.iter().map(|&at| palette[usize::from(at)]).collect(),
            Pixels::Bare(_) | Pixels::Masked(_) => Vec::new(),
        };
        if colors.is_empty() {
            return Err(Fault::new("its texture has no colours", "export it as PNG or JPEG"));
        }
        Ok(Self { size: [picture.width as usize, picture.height as usize], colors })
    }

    /// Multiplies by a colour in linear light.
    pub fn tint(&mut self, [red, green, blue, alpha]: [f32; 4]) {
        if [red, green, blue, alpha] == [1.0; 4] {
            return;
        }
        let table = |factor: f32| -> [u8; 256] { std::array::from_fn(|level| srgb(linear(level as u8) * factor)) };
        let [reds, greens, blues] = [red, green, blue].map(table);
        for color in &mut self.colors {
            let [a, r, g, b] = color.to_be_bytes();
            let a = (f32::from(a) * alpha + 0.5) as u8;
            *color = u32::from_be_bytes([a, reds[usize::from(r)], greens[usize::from(g)], blues[usize::from(b)]]);
        }
    }

    /// Lets light of the colour `glow`, shaped by a `map` of this size, outshine the surface.
    pub fn add_glow(&mut self, glow: [f32; 3], map: Option<&Self>) {
        if glow == [0.0; 3] {
            return;
        }
        for (at, color) in self.colors.iter_mut().enumerate() {
            let ([alpha, own @ ..], [_, shape @ ..]) =
                (color.to_be_bytes(), map.map_or(u32::MAX, |map| map.colors[at]).to_be_bytes());
            let light = [0, 1, 2].map(|channel| glow[channel] * linear(shape[channel]));
            // Adding the two would wash most glowing surfaces out to white.
            let rest = 1.0 - light.into_iter().fold(0.0, f32::max);
            let [r, g, b] = [0, 1, 2].map(|channel| srgb(light[channel].max(linear(own[channel]) * rest)));
            *color = u32::from_be_bytes([alpha, r, g, b]);
        }
    }

    /// The texels of these columns and rows.
    pub fn pick(&self, columns: &[usize], rows: &[usize]) -> Self {
        let colors = rows.iter().flat_map(|y| columns.iter().map(move |x| self.colors[y * self.size[0] + x])).collect();
        Self { size: [columns.len(), rows.len()], colors }
    }

    /// Each new texel is the mean of those that it covers, or a copy of the nearest.
    pub fn resized(&self, size: [usize; 2]) -> Self {
        if size == self.size {
            return self.clone();
        }
        let covered = |axis: usize, at: usize| {
            let edge = |halves: usize| halves * self.size[axis] / (2 * size[axis]);
            if size[axis] > self.size[axis] {
                edge(2 * at + 1)..edge(2 * at + 1) + 1
            } else {
                edge(2 * at)..edge(2 * at + 2)
            }
        };
        let columns: Vec<_> = (0..size[0]).map(|x| covered(0, x)).collect();
        let mut colors = Vec::with_capacity(size[0] * size[1]);
        for rows in (0..size[1]).map(|y| covered(1, y)) {
            for columns in &columns {
                let mut mean = Mean::default();
                for y in rows.clone() {
                    self.colors[y * self.size[0]..][columns.clone()].iter().for_each(|&color| mean.add(color));
                }
                colors.push(mean.color());
            }
        }
        Self { size, colors }
    }

    /// Its mip levels, as frames. Every texel must be opaque or 0. `indexed` stands in for the first level.
    pub fn into_levels(self, indexed: Option<Picture>) -> Result<Sprite, Fault> {
        let (mut pictures, mut level) = (vec![indexed.unwrap_or_else(|| self.clone().into())], self);
        let coverage = |texels: &Self, least: u32| texels.colors.iter().filter(|&&color| color >> 24 >= least).count();
        let share = coverage(&level, 255) as f32 / level.colors.len() as f32;
        while level.size[0].min(level.size[1]) > 1 {
            level = level.resized(level.size.map(|side| side / 2));
            // With one threshold for all levels, railings would melt away in the distance.
            let wanted = (share * level.colors.len() as f32 * 0.9) as usize;
            let least = [128, 96, 64].into_iter().find(|&least| coverage(&level, least) >= wanted).unwrap_or(32);
            let settle = |&color: &u32| if color >> 24 >= least { color | 0xff00_0000 } else { 0 };
            pictures.push(Self { size: level.size, colors: level.colors.iter().map(settle).collect() }.into());
        }
        let frames = pictures.into_iter().map(|picture| Frame { picture, offset: [0, 0], duration_ms: 0 });
        Sprite::new(frames.collect(), 1, Vec::new())
    }
}

impl From<Texels> for Picture {
    fn from(Texels { size: [width, height], colors }: Texels) -> Self {
        Self { width: width as u32, height: height as u32, pixels: Pixels::Direct(colors) }
    }
}

/// Colours weighed by their alpha, so that a hole's colour does not bleed into its edge.
#[derive(Default)]
struct Mean {
    count: u64,
    alpha: u64,
    weight: u64,
    sums: [u64; 3],
}

impl Mean {
    fn add(&mut self, color: u32) {
        // An opaque material ignores alpha, so even a clear texel has a little say.
        let (color, weight) = (u64::from(color), u64::from(color >> 24) * 256 + 1);
        (self.count, self.alpha, self.weight) = (self.count + 1, self.alpha + (color >> 24), self.weight + weight);
        self.sums[0] += (color >> 16 & 255) * weight;
        self.sums[1] += (color >> 8 & 255) * weight;
        self.sums[2] += (color & 255) * weight;
    }

    /// At least one colour must have been added.
    fn color(&self) -> u32 {
        let level = |at: usize| (self.sums[at] + self.weight / 2) / self.weight;
        (((self.alpha + self.count / 2) / self.count) << 24 | level(0) << 16 | level(1) << 8 | level(2)) as u32
    }
}
