//! Chooses the project's palette, and turns pictures into its indices.

use super::atlas::Bitmap;
use super::{Text, quantize};
use crate::formats::png::{Picture, Pixels};
use crate::report::Fault;
use crate::sources::{Found, Sources};
use rushlight_commands::Handle;
use rushlight_commands::raw::NamedPalette;
use rushlight_commands::raw::hash::QuickMap;
use std::collections::BTreeMap;

const PROJECT: &str = "palette";

/// The pack's palettes with the project's first, and a matcher for that one.
pub fn palettes(sources: &Sources, text: &mut Text) -> (Vec<NamedPalette>, Matcher) {
    let matcher = match sources.palettes.find(PROJECT) {
        Found::Sound(file) => Matcher::new(file.value.clone(), false),
        _ => Matcher::new(quantize::derive(count_colors(sources)), true),
    };
    let others = sources.palettes.iter().filter(|file| !file.name.eq_ignore_ascii_case(PROJECT));
    let all = [(PROJECT, &matcher.palette)].into_iter().chain(others.map(|file| (file.name, file.value)));
    let records = all.map(|(name, entries)| {
        let mut colors = [0xff00_0000; 256];
        colors[..entries.len()].copy_from_slice(entries);
        NamedPalette { handle: Handle::new(name), name: text.add(name), colors }
    });
    (records.collect(), matcher)
}

fn count_colors(sources: &Sources) -> BTreeMap<u32, u64> {
    let mut counts = QuickMap::default();
    for color in sources.pictures.iter().flat_map(|file| file.value.colors()).filter(|&color| is_visible(color)) {
        *counts.entry(color).or_default() += 1;
    }
    counts.into_iter().collect()
}

fn is_visible(color: u32) -> bool {
    color >> 24 != 0
}

/// Finds the palette's entry for any colour.
pub struct Matcher {
    palette: Vec<u32>,
    derived: bool,
    known: QuickMap<u32, u8>,
}

impl Matcher {
    fn new(palette: Vec<u32>, derived: bool) -> Self {
        // In reverse, so that the first of two equal entries wins.
        let known = palette.iter().enumerate().skip(1).rev().map(|(index, &color)| (color, index as u8)).collect();
        Self { palette, derived, known }
    }

    /// The picture as indices, with the colour `key` transparent, and a warning if any pixel changed.
    pub fn convert(&mut self, picture: &Picture, key: Option<u32>) -> (Bitmap, Option<Fault>) {
        let shown = |color: u32| is_visible(color) && Some(color & 0xff_ffff) != key;
        let (width, height) = (picture.width as usize, picture.height as usize);
        if let Pixels::Indexed { palette, indices } = &picture.pixels
            && self.is_shared_by(palette, indices)
        {
            let pixels = indices.iter().map(|&index| if shown(palette[usize::from(index)]) { index } else { 0 });
            return (Bitmap { width, height, pixels: pixels.collect() }, None);
        }

        let (mut changed, mut first) = (0, None);
        let mut pixels = vec![0; width * height];
        for (at, color) in picture.colors().enumerate().filter(|&(_, color)| shown(color)) {
            let index = *self.known.entry(color).or_insert_with(|| nearest(&self.palette, color));
            pixels[at] = index;
            if index == 0 || self.palette[usize::from(index)] != color {
                changed += 1;
                first = first.or(Some((color.rotate_left(8), at % width, at / width)));
            }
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
            && indices.iter().all(|&index| usize::from(index) < self.palette.len())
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
