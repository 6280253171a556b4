//! Turns pictures into the indices of a palette.

use super::atlas::Bitmap;
use super::loss::Loss;
use super::space::{Finder, is_opaque, point};
use crate::formats::sprite::{Frame, Picture, Pixels};
use rushlight_commands::raw::hash::QuickMap;
use std::sync::OnceLock;

pub fn padded(entries: &[u32]) -> [u32; 256] {
    std::array::from_fn(|index| entries.get(index).copied().unwrap_or(0xff00_0000))
}

/// Whether a pixel is drawn, where the colour `key` is transparent.
pub fn is_shown(color: u32, key: Option<u32>) -> bool {
    color >> 24 != 0 && Some(color & 0xff_ffff) != key
}

/// The entries already found for colours that a palette lacks.
pub type Nearest = QuickMap<u32, u8>;

/// Finds a palette's entry for any colour.
pub struct Matcher {
    pub colors: [u32; 256],
    /// The entries that the palette's file gives, or 0 if it is derived.
    given: usize,
    exact: QuickMap<u32, u8>,
    finder: OnceLock<Finder>,
}

impl Matcher {
    /// Index 0 is transparent in sprites, so the first colour is repeated after the last, if there is room.
    pub fn given(entries: &[u32]) -> Self {
        let all: Vec<u32> = entries.iter().chain(entries.first()).copied().take(256).collect();
        // In reverse, so that the first of two equal entries wins.
        let exact = all.iter().enumerate().skip(1).rev().map(|(index, &color)| (color, index as u8)).collect();
        Self { colors: padded(&all), given: entries.len(), exact, finder: OnceLock::new() }
    }

    /// Uses only one file's own colours, so that its pixels do not depend on the others that share its palette.
    pub fn derived(own: &[u32], indices: &[u8]) -> Self {
        let exact: QuickMap<u32, u8> = own.iter().copied().zip(indices.iter().copied()).collect();
        let mut colors = [0; 256];
        exact.iter().for_each(|(&color, &index)| colors[usize::from(index)] = color);
        Self { colors, given: 0, exact, finder: OnceLock::new() }
    }

    pub fn is_derived(&self) -> bool {
        self.given == 0
    }

    /// An index that `frames` do not use, if they draw with entry 0 and a full palette has that colour nowhere else.
    pub fn borrow_index(&self, frames: &[Frame], key: Option<u32>) -> Option<u8> {
        if self.is_derived() || self.exact.contains_key(&self.colors[0]) {
            return None;
        }
        let mut used = [false; 256];
        for frame in frames {
            match &frame.picture.pixels {
                Pixels::Indexed { palette, indices } if self.is_shared_by(palette) => {
                    indices.iter().map(|&at| usize::from(at)).for_each(|at| used[at] |= is_shown(palette[at], key));
                }
                Pixels::Masked(indices) => indices.iter().flatten().for_each(|&at| used[usize::from(at)] = true),
                _ => return None,
            }
        }
        (1..=255).rev().find(|&index| used[0] && !used[usize::from(index)])
    }

    /// Whether an indexed file was painted with this palette. Tools pad a palette, or cut its unused end.
    fn is_shared_by(&self, palette: &[u32]) -> bool {
        let same = |(&theirs, &ours): (&u32, &u32)| (theirs ^ ours) & 0xff_ffff == 0 || theirs >> 24 == 0;
        palette.iter().zip(&self.colors[..self.given]).all(same)
    }

    fn nearest(&self, color: u32) -> u8 {
        // A faint pixel may be nearest to nothing at all.
        let entries = || self.exact.iter().map(|(&color, &index)| (color, index)).chain([(0, 0)]);
        self.finder.get_or_init(|| Finder::new(entries())).nearest(point(color), is_opaque(color))
    }
}

/// Converts the frames of one file.
pub struct Converter<'a> {
    pub matcher: &'a Matcher,
    /// The colour that is transparent.
    pub key: Option<u32>,
    /// From [`Matcher::borrow_index`].
    pub borrowed: Option<u8>,
    pub found: &'a mut Nearest,
    pub loss: Loss,
}

impl Converter<'_> {
    /// The result is never empty.
    pub fn convert(&mut self, picture: &Picture) -> Bitmap {
        let (width, height) = (picture.width.max(1) as usize, picture.height.max(1) as usize);
        let (matcher, mut bitmap) =
            (self.matcher, Bitmap { width, height, pixels: Vec::with_capacity(width * height) });
        let mut add_index = |index: Option<u8>, length| {
            let color = index.map_or(0, |index| matcher.colors[usize::from(index)]);
            self.loss.stray_index = self.loss.stray_index.max(index.filter(|&at| usize::from(at) >= matcher.given));
            self.add(&mut bitmap, color, index, length);
        };
        match &picture.pixels {
            Pixels::Bare(indices) => {
                indices.chunk_by(u8::eq).for_each(|run| add_index(Some(run[0]).filter(|&at| at != 0), run.len()));
            }
            Pixels::Masked(indices) => indices.chunk_by(Option::eq).for_each(|run| add_index(run[0], run.len())),
            Pixels::Direct(colors) => {
                colors.chunk_by(u32::eq).for_each(|run| self.add(&mut bitmap, run[0], None, run.len()));
            }
            Pixels::Indexed { palette, indices } => {
                let kept = if matcher.is_shared_by(palette) { matcher.given } else { 0 };
                if let Some(pixels) = self.look_up(palette, indices, kept).filter(|all| all.len() == width * height) {
                    return Bitmap { width, height, pixels };
                }
                for run in indices.chunk_by(u8::eq) {
                    let at = usize::from(run[0]);
                    self.add(&mut bitmap, palette[at], (at < kept).then_some(run[0]), run.len());
                }
            }
        }
        bitmap.pixels.resize(width * height, 0);
        bitmap
    }

    /// The quick way for an indexed picture, unless a colour would change. Indices below `kept` are the palette's own.
    fn look_up(&mut self, palette: &[u32], indices: &[u8], kept: usize) -> Option<Vec<u8>> {
        let (mut table, mut changes) = ([0; 256], [false; 256]);
        for (index, &color) in (0..=255u8).zip(palette).filter(|&(_, &color)| is_shown(color, self.key)) {
            let at = usize::from(index);
            table[at] = self.exact(color, (at < kept).then_some(index)).unwrap_or(0);
            changes[at] = self.shown(table[at]) != color;
        }
        if changes.contains(&true) && indices.iter().any(|&index| changes[usize::from(index)]) {
            return None;
        }
        let pixels: Vec<u8> = indices.iter().map(|&index| table[usize::from(index)]).collect();
        self.loss.pixels += pixels.iter().filter(|&&index| index != 0).count();
        Some(pixels)
    }

    /// Adds a run of pixels, which keep the index `own` if they can.
    #[inline(always)]
    fn add(&mut self, bitmap: &mut Bitmap, color: u32, own: Option<u8>, length: usize) {
        let (matcher, at) = (self.matcher, bitmap.pixels.len());
        let mut index = 0;
        if is_shown(color, self.key) {
            let exact = self.exact(color, own);
            index = exact.unwrap_or_else(|| *self.found.entry(color).or_insert_with(|| matcher.nearest(color)));
            let shown = self.shown(index);
            self.loss.pixels += length;
            if shown != color {
                self.loss.add(color, shown, length, [at % bitmap.width, at / bitmap.width]);
            }
        }
        if length == 1 { bitmap.pixels.push(index) } else { bitmap.pixels.resize(at + length, index) }
    }

    #[inline]
    fn exact(&self, color: u32, own: Option<u8>) -> Option<u8> {
        let own = if own == Some(0) { self.borrowed } else { own };
        own.or_else(|| self.matcher.exact.get(&color).copied())
    }

    /// The colour that an index will be drawn in.
    #[inline]
    fn shown(&self, index: u8) -> u32 {
        match index {
            0 => 0,
            _ if Some(index) == self.borrowed => self.matcher.colors[0],
            _ => self.matcher.colors[usize::from(index)],
        }
    }
}
