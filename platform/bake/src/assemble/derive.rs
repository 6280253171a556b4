//! Derives palettes from the art, for a project that has none.

use super::colors::is_shown;
use super::quantize::{self, MAX_COLORS};
use crate::formats::sprite::{Frame, Pixels};
use rushlight_commands::raw::hash::QuickMap;

/// The colours that `frames` will be drawn in, with the colour `key` transparent.
pub fn colors(frames: &[Frame], key: Option<u32>) -> Vec<u32> {
    let mut totals = QuickMap::<u32, u32>::default();
    let mut add = |color, count| *totals.entry(color).or_default() += count;
    for frame in frames {
        match &frame.picture.pixels {
            Pixels::Indexed { palette, indices } => {
                let mut counts = [0; 256];
                indices.iter().for_each(|&index| counts[usize::from(index)] += 1);
                palette
                    .iter()
                    .zip(counts)
                    .filter(|&(_, count)| count > 0)
                    .for_each(|(&color, count)| add(color, count));
            }
            Pixels::Direct(colors) => colors.chunk_by(u32::eq).for_each(|run| add(run[0], run.len() as u32)),
            Pixels::Bare(_) | Pixels::Masked(_) => {}
        }
    }
    let mut counts: Vec<_> = totals.into_iter().filter(|&(color, _)| is_shown(color, key)).collect();
    counts.sort_unstable();
    quantize::reduce(counts)
}

/// The colours of a texture's first level, and if there is room those of its smallest, which are blends of them.
pub fn texture_colors(levels: &[Frame]) -> Vec<u32> {
    let mut own = colors(&levels[..1], None);
    let small = levels.partition_point(|level| level.picture.width * level.picture.height > 16);
    let blends = colors(&levels[small..], None);
    if own.len() + blends.len() <= MAX_COLORS {
        own.extend(blends);
        own.sort_unstable();
        own.dedup();
    }
    own
}

/// Palettes that fill up as files arrive. An entry never moves, so a change to one file leaves all before it alone.
#[derive(Default)]
pub struct Shared {
    palettes: Vec<QuickMap<u32, u8>>,
}

impl Shared {
    /// Finds room for a file's colours where they add the fewest entries. Returns the palette, and their indices in it.
    pub fn add(&mut self, colors: &[u32]) -> (usize, Vec<u8>) {
        /// Only this many of the first and the last palettes are tried, which keeps a bake linear.
        const TRIED: usize = 16;

        let count = self.palettes.len();
        let (mut best, mut fewest) = (count, MAX_COLORS + 1);
        for at in (0..count.min(TRIED)).chain(count.saturating_sub(TRIED).max(TRIED)..count) {
            let palette = &self.palettes[at];
            let too_many = fewest.min(MAX_COLORS + 1 - palette.len());
            let new = colors.iter().filter(|color| !palette.contains_key(color)).take(too_many).count();
            if new < too_many {
                (best, fewest) = (at, new);
            }
        }
        if best == count {
            self.palettes.push(QuickMap::default());
        }
        let palette = &mut self.palettes[best];
        let index = |&color: &u32| {
            let next = (palette.len() + 1) as u8;
            *palette.entry(color).or_insert(next)
        };
        (best, colors.iter().map(index).collect())
    }

    /// The entries of each palette. There is at least one, whose spare entries are spread out for shapes and text.
    pub fn finish(mut self) -> Vec<Vec<u32>> {
        self.palettes.resize_with(self.palettes.len().max(1), QuickMap::default);
        let entries = |palette: QuickMap<u32, u8>| {
            let mut entries = vec![0xff00_0000; palette.len() + 1];
            palette.into_iter().for_each(|(color, index)| entries[usize::from(index)] = color);
            entries
        };
        let mut all: Vec<Vec<u32>> = self.palettes.into_iter().map(entries).collect();
        if let Some(steps) = (2..=6u32).rev().find(|steps| all[0].len() + steps.pow(3) as usize <= 256) {
            let level = |step: u32| (step % steps * 255 / (steps - 1)) as u8;
            let cube = (0..steps.pow(3)).map(|at| [255, level(at / steps / steps), level(at / steps), level(at)]);
            all[0].extend(cube.map(u32::from_be_bytes));
        }
        all
    }
}
