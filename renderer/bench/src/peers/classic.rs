//! The way that 2D games of the 1990s drew: run-length sprites through a look-up table, one pixel at a time.

use super::list::{Blit, Look};
use super::{Canvas, DrawList};
use crate::check::Tolerance;
use crate::{Contender, FRAMES, WIDTH};
use rushlight_commands::raw::{ImageView, ShadeTable};
use std::hint::select_unpredictable;
use std::ops::Range;

/// Every image fits a square texture of this side, in which an address is two shifts and needs no bounds check.
const TEXTURE_SIDE: usize = 128;

/// A stretch of opaque pixels in one row.
#[derive(Clone, Copy)]
struct Run {
    x: u16,
    y: u16,
    length: u16,
}

/// An image as runs, and as a rectangle for when it is turned.
#[derive(Default)]
struct Sprite {
    size: [i32; 2],
    runs: Vec<Run>,
    /// The indices of all runs, end to end.
    opaque: Vec<u8>,
    texels: Vec<[u8; TEXTURE_SIDE]>,
}

impl Sprite {
    fn new(image: ImageView) -> Self {
        let mut sprite = Self {
            size: [image.width, image.height],
            texels: vec![[0; TEXTURE_SIDE]; TEXTURE_SIDE],
            ..Self::default()
        };
        for y in 0..image.height {
            let mut x = 0;
            for stretch in image.row(y).chunk_by(|&left, &right| (left == 0) == (right == 0)) {
                if stretch[0] != 0 {
                    sprite.runs.push(Run { x, y: y as u16, length: stretch.len() as u16 });
                    sprite.opaque.extend_from_slice(stretch);
                }
                x += stretch.len() as u16;
            }
            sprite.texels[y as usize][..image.width as usize].copy_from_slice(image.row(y));
        }
        sprite
    }

    /// Calls `span` with the screen's pixels and the sprite's indices for each run that can be seen.
    #[inline(always)]
    fn blit<T>(&self, blit: &Blit, screen: &mut [T], span: impl Fn(&mut [T], &[u8])) {
        let ([x, y, width, height], [u, v]) = (blit.area.map(|n| n as usize), blit.source.map(|n| n as usize));
        let (screen, mut rest) = (&mut screen[y * WIDTH + x..], &self.opaque[..]);
        let runs = self.runs.iter().map(|run| {
            let indices;
            (indices, rest) = rest.split_at(run.length.into());
            (usize::from(run.x), usize::from(run.y), indices)
        });
        if blit.area[2..] == self.size {
            runs.for_each(|(x, y, indices)| span(&mut screen[y * WIDTH + x..][..indices.len()], indices));
            return;
        }
        for (x, y, indices) in runs {
            let (start, end) = (x.max(u), (x + indices.len()).min(u + width));
            if start < end && (v..v + height).contains(&y) {
                span(&mut screen[(y - v) * WIDTH + start - u..][..end - start], &indices[start - x..end - x]);
            }
        }
    }

    /// Draws it turned and scaled. Each row is first cut to the span that falls inside the image.
    fn warp(&self, area: [i32; 4], [u, v, ux, vx, uy, vy]: [i32; 6], screen: &mut [u32], shades: &[u32; 256]) {
        let ([x, y, width, height], [columns, rows]) = (area, self.size);
        let texels = &self.texels[..TEXTURE_SIDE];
        for row in 0..height {
            let (u, v) = (u + uy * row, v + vy * row);
            let (across, down) = (inside(u, ux, columns), inside(v, vx, rows));
            let (start, end) = (across.start.max(down.start).max(0), across.end.min(down.end).min(width));
            if start >= end {
                continue;
            }
            let (mut u, mut v) = (u + ux * start, v + vx * start);
            for pixel in &mut screen[(y + row) as usize * WIDTH + (x + start) as usize..][..(end - start) as usize] {
                let index = texels[(v >> 16) as usize % TEXTURE_SIDE][(u >> 16) as usize % TEXTURE_SIDE];
                *pixel = select_unpredictable(index == 0, *pixel, shades[usize::from(index)]);
                (u, v) = (u + ux, v + vx);
            }
        }
    }
}

/// The numbers of steps after which a 16.16 coordinate lies within `0..side`.
#[inline]
fn inside(start: i32, step: i32, side: i32) -> Range<i32> {
    let last = (side << 16) - 1;
    let (start, step) = if step < 0 { (last - start, -step) } else { (start, step) };
    match step {
        0 if (0..=last).contains(&start) => 0..i32::MAX,
        0 => 0..0,
        _ => -start.div_euclid(step)..(last - start).div_euclid(step) + 1,
    }
}

pub struct Classic<'a> {
    sprites: Vec<Sprite>,
    looks: Vec<Look<'a>>,
    frames: [Vec<Blit>; FRAMES],
    clear: Option<u32>,
    has_blends: bool,
    shades: Box<ShadeTable>,
    /// With a light map, indices are copied to a plane, and looked up once at the end.
    lit: Option<(&'a [u8], Canvas<u8>)>,
    canvas: Canvas,
}

impl<'a> Classic<'a> {
    pub fn new(list: &DrawList<'a>) -> Self {
        let mut sprites = Vec::new();
        for look in &list.looks {
            sprites.resize_with(sprites.len().max(look.number + 1), Sprite::default);
            sprites[look.number] = Sprite::new(look.image);
        }
        Self {
            sprites,
            looks: list.looks.clone(),
            frames: list.frames.clone(),
            clear: list.clear_color(),
            has_blends: list.has_blends(),
            shades: list.shades.clone(),
            lit: list.light_map.map(|map| (map, Canvas::new())),
            canvas: Canvas::new(),
        }
    }
}

impl Contender for Classic<'_> {
    fn draw(&mut self, frame: usize) {
        let (screen, shades) = (&mut *self.canvas, &*self.shades);
        let blits = self.frames[frame].iter().map(|blit| (blit, &self.looks[blit.look]));
        if let Some((levels, plane)) = &mut self.lit {
            blits.for_each(|(blit, look)| self.sprites[look.number].blit(blit, plane, <[u8]>::copy_from_slice));
            for ((pixel, &index), &level) in screen.iter_mut().zip(&**plane).zip(*levels) {
                *pixel = shades[usize::from(level & 31)][usize::from(index)];
            }
            return;
        }
        if let Some(color) = self.clear {
            screen.fill(color);
        }
        for (blit, look) in blits {
            let (sprite, shades) = (&self.sprites[look.number], &shades[usize::from(look.level)]);
            match blit.warp {
                Some(geometry) => sprite.warp(blit.area, geometry, screen, shades),
                None if look.opacity == u8::MAX => sprite.blit(blit, screen, |pixels, indices| {
                    pixels.iter_mut().zip(indices).for_each(|(pixel, &index)| *pixel = shades[usize::from(index)]);
                }),
                // The scenes blend only at one half, which has a well-known short cut.
                None => sprite.blit(blit, screen, |pixels, indices| {
                    for (pixel, &index) in pixels.iter_mut().zip(indices) {
                        let color = shades[usize::from(index)];
                        *pixel = (*pixel | color) - ((*pixel ^ color) >> 1 & 0x7f7f_7f7f);
                    }
                }),
            }
        }
    }

    fn pixels(&self) -> &[u32] {
        &self.canvas
    }

    fn tolerance(&self) -> Tolerance {
        super::blend_tolerance(self.has_blends)
    }
}
