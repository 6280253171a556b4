//! Counts the colours of pictures, and turns pictures into the indices of the project's palette.

use super::Text;
use super::atlas::Bitmap;
use crate::formats::png::{Picture, Pixels};
use crate::report::Fault;
use crate::sources::Sources;
use rushlight_commands::Handle;
use rushlight_commands::raw::NamedPalette;
use rushlight_commands::raw::hash::QuickMap;
use std::collections::BTreeMap;

pub const PROJECT: &str = "palette";

/// The pack's palettes. The first is the project's, whose colours are yet to be filled in.
pub fn palettes(sources: &Sources, text: &mut Text) -> Vec<NamedPalette> {
    let others = sources.palettes.iter().filter(|file| !file.name.eq_ignore_ascii_case(PROJECT));
    let all = [(PROJECT, &[][..])].into_iter().chain(others.map(|file| (file.name, &file.value[..])));
    all.map(|(name, entries)| NamedPalette { handle: Handle::new(name), name: text.add(name), colors: padded(entries) })
        .collect()
}

pub fn padded(entries: &[u32]) -> [u32; 256] {
    std::array::from_fn(|index| entries.get(index).copied().unwrap_or(0xff00_0000))
}

/// The visible colours of a picture, each with its number of pixels. A colour may come more than once.
pub fn count(picture: &Picture) -> Vec<(u32, u32)> {
    let counts: Vec<(u32, u32)> = match &picture.pixels {
        Pixels::Indexed { palette, indices } => {
            let mut counts = [0; 256];
            indices.iter().for_each(|&index| counts[usize::from(index)] += 1);
            palette.iter().copied().zip(counts).collect()
        }
        Pixels::Direct(colors) => {
            let mut counts = QuickMap::default();
            colors.chunk_by(u32::eq).for_each(|run| *counts.entry(run[0]).or_default() += run.len() as u32);
            counts.into_iter().collect()
        }
    };
    counts.into_iter().filter(|&(color, count)| is_visible(color) && count > 0).collect()
}

/// Adds up the results of [`count`].
pub fn total(counts: impl Iterator<Item = (u32, u32)>) -> BTreeMap<u32, u64> {
    let mut totals = QuickMap::default();
    counts.for_each(|(color, count)| *totals.entry(color).or_default() += u64::from(count));
    totals.into_iter().collect()
}

fn is_visible(color: u32) -> bool {
    color >> 24 != 0
}

/// The entries already found for colours that the palette lacks.
pub type Nearest = QuickMap<u32, u8>;

/// Finds the palette's entry for any colour.
#[derive(PartialEq)]
pub struct Matcher {
    palette: Vec<u32>,
    derived: bool,
    exact: QuickMap<u32, u8>,
}

impl Matcher {
    pub fn new(palette: Vec<u32>, derived: bool) -> Self {
        // In reverse, so that the first of two equal entries wins.
        let exact = palette.iter().enumerate().skip(1).rev().map(|(index, &color)| (color, index as u8)).collect();
        Self { palette, derived, exact }
    }

    pub fn palette(&self) -> &[u32] {
        &self.palette
    }

    /// The picture as indices, with the colour `key` transparent, and a warning if any pixel changed.
    pub fn convert(&self, picture: &Picture, key: Option<u32>, found: &mut Nearest) -> (Bitmap, Option<Fault>) {
        let shown = |color: u32| is_visible(color) && Some(color & 0xff_ffff) != key;
        let (width, height) = (picture.width as usize, picture.height as usize);
        if let Pixels::Indexed { palette, indices } = &picture.pixels
            && self.is_shared_by(palette, indices)
        {
            let colors = padded(palette);
            let table: [u8; 256] = std::array::from_fn(|index| if shown(colors[index]) { index as u8 } else { 0 });
            let pixels = indices.iter().map(|&index| table[usize::from(index)]).collect();
            return (Bitmap { width, height, pixels }, None);
        }

        let (mut changed, mut first) = (0, None);
        let mut pixels = Vec::with_capacity(width * height);
        let mut add_run = |color: u32, length: usize| {
            let at = pixels.len();
            let index = if shown(color) { self.exact.get(&color).copied() } else { Some(0) };
            let index = index.unwrap_or_else(|| {
                changed += length;
                first = first.or(Some((color.rotate_left(8), at % width, at / width)));
                *found.entry(color).or_insert_with(|| nearest(&self.palette, color))
            });
            pixels.resize(at + length, index);
        };
        match &picture.pixels {
            Pixels::Indexed { palette, indices } => {
                indices.chunk_by(u8::eq).for_each(|run| add_run(palette[usize::from(run[0])], run.len()));
            }
            Pixels::Direct(colors) => colors.chunk_by(u32::eq).for_each(|run| add_run(run[0], run.len())),
        }
        let warning = first.map(|(rgba, x, y)| {
            let cause = format!("{changed} pixels took the nearest palette colour, the first #{rgba:08x} at {x},{y}");
            let remedy = match self.derived {
                true => "use at most 255 colours in all images together, or choose them in palette.gpl",
                false => "paint with palette.gpl, or add the colours to it after its transparent first entry",
            };
            Fault::new(cause, remedy)
        });
        (Bitmap { width, height, pixels }, warning)
    }

    /// Whether an indexed file was painted with the project's palette. Tools pad a palette, or cut its unused end.
    fn is_shared_by(&self, palette: &[u32], indices: &[u8]) -> bool {
        let same = |(&theirs, &ours): (&u32, &u32)| (theirs ^ ours) & 0xff_ffff == 0 || !is_visible(theirs);
        let opaque_first = palette.first().is_some_and(|&color| is_visible(color)) && indices.contains(&0);
        !self.derived
            && palette.iter().zip(&self.palette).all(same)
            && usize::from(indices.iter().copied().fold(0, u8::max)) < self.palette.len()
            // A short palette that merely starts with the same black must not lose its black pixels.
            && (palette.len() >= self.palette.len() || !opaque_first)
    }
}

/// Whole numbers only, so that every machine picks the same entry.
fn nearest(palette: &[u32], color: u32) -> u8 {
    let premultiplied = |color: u32| {
        let [a, r, g, b] = color.to_be_bytes().map(i32::from);
        [a, r * a / 255, g * a / 255, b * a / 255]
    };
    let wanted = premultiplied(color);
    let distance = |index: usize| {
        let entry = if index == 0 { [0; 4] } else { premultiplied(palette[index]) };
        // Coverage matters most, then green, red and blue, as the eye has it.
        [18, 3, 4, 2].into_iter().zip(entry).zip(wanted).map(|((weight, a), b)| weight * (a - b).pow(2)).sum::<i32>()
    };
    (0..palette.len()).min_by_key(|&index| distance(index)).unwrap_or(0) as u8
}
