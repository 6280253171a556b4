//! Scales a picture into a window's pixels on the CPU.
//!
//! At a scale that is not whole, a pixel of the window that lies across two of the picture's gets some of each, as
//! with OpenGL. Taking the nearest would make pixels of two widths, which shimmer as the picture scrolls.

use super::Picture;
use super::backend::EVERYTHING;
use super::scale::Viewport;
use rushlight_commands::raw::{Bounds, OPAQUE};

/// What one column or row of the window takes from the picture: `first`, and `share` 256ths of the next.
#[derive(Clone, Copy)]
struct Tap {
    first: u16,
    share: u16,
}

/// The taps for `to` pixels that show `from`.
fn taps(from: u32, to: i32) -> Vec<Tap> {
    let (from, to) = (u64::from(from), to as u64);
    let tap = |at: u64| {
        // Lengths are in units of which the picture's pixel has `to`, and the window's has `from`. When shrinking,
        // only one pixel's width about the middle is looked at.
        let width = from.min(to);
        let start = at * from + (from - width) / 2;
        let past = (start % to + width).saturating_sub(to);
        Tap { first: (start / to) as u16, share: ((past * 256 + width / 2) / width) as u16 }
    };
    (0..to).map(tap).collect()
}

fn mix(first: u32, next: u32, share: u16) -> u32 {
    let share = u32::from(share);
    let pair = |shift: u32| {
        ((first >> shift & 0x00ff_00ff) * (256 - share) + (next >> shift & 0x00ff_00ff) * share + 0x0080_0080)
            & 0xff00_ff00
    };
    pair(0) >> 8 | pair(8)
}

pub(super) struct Enlarger {
    pub viewport: Viewport,
    columns: Vec<Tap>,
    rows: Vec<Tap>,
    /// Two of the picture's rows, widened: an even one and an odd one.
    lines: [Vec<u32>; 2],
}

impl Enlarger {
    pub(super) fn new(viewport: Viewport) -> Self {
        let (screen, [_, _, width, height]) = (viewport.screen(), viewport.area());
        Self { viewport, columns: taps(screen[0], width), rows: taps(screen[1], height), lines: Default::default() }
    }

    /// Paints `part` of the window, which must lie inside it. At a whole scale it goes on to the edges of the
    /// picture's pixels.
    pub(super) fn paint(&mut self, picture: Picture, part: Bounds, canvas: &mut [u32]) {
        let shown = part.intersect(self.viewport.to_window(EVERYTHING));
        if shown != part || picture.pixels.is_empty() {
            let ([left, top, right, bottom], stride) = (part.edges().map(|edge| edge as usize), self.stride());
            (top..bottom).for_each(|row| canvas[row * stride..][left..right].fill(OPAQUE));
        }
        if !shown.is_empty() && !picture.pixels.is_empty() {
            match self.viewport.whole_scales() {
                Some(scales) => self.repeat(picture, shown, scales, canvas),
                None => self.blend(picture, shown, canvas),
            }
        }
    }

    fn stride(&self) -> usize {
        self.viewport.window()[0] as usize
    }

    fn repeat(&self, picture: Picture, part: Bounds, [across, down]: [i32; 2], canvas: &mut [u32]) {
        // Only scale 1 can overhang the window, so cropping never splits a pixel.
        let ([x, y, ..], [left, top, right, bottom], stride) = (self.viewport.area(), part.edges(), self.stride());
        let (left, right) = ((left - x) / across, (right - x + across - 1) / across);
        for row in (top - y) / down..(bottom - y + down - 1) / down {
            let source = &picture.pixels[row as usize * picture.size[0] as usize..][left as usize..right as usize];
            let start = (y + row * down) as usize * stride + (x + left * across) as usize;
            let line = start..start + source.len() * across as usize;
            widen(source, &mut canvas[line.clone()], across as usize);
            for repeat in 1..down as usize {
                canvas.copy_within(line.clone(), start + repeat * stride);
            }
        }
    }

    fn blend(&mut self, picture: Picture, part: Bounds, canvas: &mut [u32]) {
        let ([x, y, ..], [left, top, right, bottom], stride) = (self.viewport.area(), part.edges(), self.stride());
        let columns = &self.columns[(left - x) as usize..(right - x) as usize];
        let mut held = [usize::MAX; 2];
        for row in top..bottom {
            let Tap { first, share } = self.rows[(row - y) as usize];
            let first = usize::from(first);
            for needed in first..=first + usize::from(share > 0) {
                if std::mem::replace(&mut held[needed % 2], needed) != needed {
                    let source = &picture.pixels[needed * picture.size[0] as usize..];
                    self.lines[needed % 2].clear();
                    self.lines[needed % 2].extend(columns.iter().map(|tap| {
                        match (usize::from(tap.first), tap.share) {
                            (at, 0) => source[at],
                            (at, share) => mix(source[at], source[at + 1], share),
                        }
                    }));
                }
            }
            let (upper, lower) = (&self.lines[first % 2], &self.lines[1 - first % 2]);
            let target = &mut canvas[row as usize * stride..][left as usize..right as usize];
            if share == 0 {
                target.copy_from_slice(upper);
            } else {
                for (pixel, (&upper, &lower)) in target.iter_mut().zip(upper.iter().zip(lower)) {
                    *pixel = mix(upper, lower, share);
                }
            }
        }
    }
}

fn widen(source: &[u32], target: &mut [u32], times: usize) {
    // Four pixels at a time, with the count known, compile to one load and a shuffle and store for each copy.
    fn by<const FOURFOLD: usize>(source: &[u32], target: &mut [u32]) {
        let ((fours, rest), (runs, tail)) = (source.as_chunks::<4>(), target.as_chunks_mut::<FOURFOLD>());
        for (run, four) in runs.iter_mut().zip(fours) {
            *run = std::array::from_fn(|at| four[at * 4 / FOURFOLD]);
        }
        plainly(rest, tail, FOURFOLD / 4);
    }
    fn plainly(source: &[u32], target: &mut [u32], times: usize) {
        target.chunks_exact_mut(times).zip(source).for_each(|(run, &pixel)| run.fill(pixel));
    }
    match times {
        1 => target.copy_from_slice(source),
        2 => by::<8>(source, target),
        3 => by::<12>(source, target),
        4 => by::<16>(source, target),
        6 => by::<24>(source, target),
        _ => plainly(source, target, times),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scaling;
    use rushlight_api::{Random, Vec2};

    /// Calls `check` with random pictures, each painted whole into a random window.
    fn for_random_windows(mut check: impl FnMut(&mut Random, Picture, &mut Enlarger, Vec<u32>)) {
        let (mut random, mut scaling) = (Random::new(2), Scaling::Integer);
        for _ in 0..900 {
            let size = [(); 2].map(|()| 1 + random.below(12));
            let window = [(); 2].map(|()| 1 + random.below(70));
            let pixels: Vec<u32> = (0..size[0] * size[1]).map(|_| OPAQUE | random.below(1 << 24)).collect();
            scaling = scaling.next();
            let mut enlarger = Enlarger::new(Viewport::new(size, window, scaling));
            let (picture, mut canvas) = (Picture { size, pixels: &pixels }, vec![0; (window[0] * window[1]) as usize]);
            enlarger.paint(picture, Bounds::new(0, 0, window[0] as i32, window[1] as i32), &mut canvas);
            check(&mut random, picture, &mut enlarger, canvas);
        }
    }

    #[test]
    fn every_window_pixel_shows_the_mean_of_what_the_pointer_finds_under_it() {
        for_random_windows(|_, Picture { size, pixels }, enlarger, canvas| {
            let (viewport, width) = (enlarger.viewport, enlarger.viewport.window()[0]);
            if viewport.area()[2] < size[0] as i32 || viewport.area()[3] < size[1] as i32 {
                return;
            }
            for (at, pixel) in (0..).zip(canvas) {
                let corner = Vec2::new((at % width) as f32, (at / width) as f32);
                let (from, to) = (viewport.to_screen(corner), viewport.to_screen(corner + Vec2::new(1.0, 1.0)));
                let part = |cell: u32, from: f32, to: f32| {
                    (to.min(cell as f32 + 1.0) - from.max(cell as f32)).max(0.0) / (to - from)
                };
                let mut mean = [0.0; 3];
                for (cell, color) in (0..).zip(pixels) {
                    let weight = part(cell % size[0], from.x, to.x) * part(cell / size[0], from.y, to.y);
                    mean.iter_mut().zip(color.to_le_bytes()).for_each(|(sum, value)| *sum += weight * f32::from(value));
                }
                // Each axis rounds its share and its result.
                let allowed = if viewport.whole_scales().is_some() { 0.1 } else { 2.0 };
                let is_near = |(mean, value): (&f32, u8)| (mean - f32::from(value)).abs() <= allowed;
                assert!(pixel >= OPAQUE && mean.iter().zip(pixel.to_le_bytes()).all(is_near), "{viewport:?} at {at}");
            }
        });
    }

    #[test]
    fn painting_only_what_changed_gives_the_same_window() {
        for_random_windows(|random, Picture { size, pixels }, enlarger, mut canvas| {
            let ([x, y], mut pixels) = (size.map(|side| random.below(side) as i32), pixels.to_vec());
            pixels[(y * size[0] as i32 + x) as usize] ^= 0x00ff_ffff;
            let (picture, viewport) = (Picture { size, pixels: &pixels }, enlarger.viewport);
            let (changed, mut whole) = (viewport.to_window(Bounds::new(x, y, x + 1, y + 1)), canvas.clone());
            enlarger.paint(picture, viewport.to_window(EVERYTHING), &mut whole);
            if !changed.is_empty() {
                enlarger.paint(picture, changed, &mut canvas);
            }
            assert_eq!(canvas, whole, "{viewport:?}");
        });
    }
}
