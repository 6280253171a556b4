//! Derives a palette from the art, for a project that has none.

use std::collections::BTreeMap;

type Counted = ([u8; 4], u64);

/// At most 256 colours, of which the first is transparent. `counts` holds the number of pixels of each visible colour.
///
/// Up to 255 colours are kept exactly. Spare entries get an even spread, for shapes and text to choose from.
pub fn derive(counts: BTreeMap<u32, u64>) -> Vec<u32> {
    let mut palette = vec![0xff00_0000];
    palette.extend(reduce(counts.into_iter().map(|(color, count)| (color.to_be_bytes(), count)).collect(), 255));
    if let Some(steps) = (2..=6u32).rev().find(|steps| palette.len() + steps.pow(3) as usize <= 256) {
        let level = |step: u32| (step % steps * 255 / (steps - 1)) as u8;
        let cube = (0..steps.pow(3)).map(|at| [255, level(at / steps / steps), level(at / steps), level(at)]);
        palette.extend(cube.map(u32::from_be_bytes));
    }
    palette
}

/// Splits the box of colours with the greatest error at its mean, until there are `limit` or each holds one colour.
fn reduce(colors: Vec<Counted>, limit: usize) -> Vec<u32> {
    if colors.len() <= limit {
        return colors.into_iter().map(|(color, _)| u32::from_be_bytes(color)).collect();
    }
    let mut boxes = vec![ColorBox::new(colors)];
    while boxes.len() < limit {
        boxes.sort_by_key(|candidate| candidate.error);
        let Some(ColorBox { colors, mean, channel, .. }) = boxes.pop_if(|worst| worst.error > 0) else { break };
        // The mean is rounded, so it may equal the largest value. Neither half may be empty.
        let top = colors.iter().map(|(color, _)| color[channel]).max().unwrap_or(0);
        let (low, high) = colors.into_iter().partition(|(color, _)| color[channel] <= mean[channel].min(top - 1));
        boxes.extend([ColorBox::new(low), ColorBox::new(high)]);
    }
    boxes.iter().map(|each| u32::from_be_bytes(each.mean)).collect()
}

struct ColorBox {
    colors: Vec<Counted>,
    mean: [u8; 4],
    /// The channel that varies most, and its squared error.
    channel: usize,
    error: u64,
}

impl ColorBox {
    fn new(colors: Vec<Counted>) -> Self {
        let sum = |each: &dyn Fn([u8; 4]) -> u64| colors.iter().map(|&(color, count)| each(color) * count).sum::<u64>();
        let total = sum(&|_| 1);
        let mean = [0, 1, 2, 3].map(|channel| ((sum(&|color| color[channel].into()) + total / 2) / total) as u8);
        let error = |channel: usize| sum(&|color| u64::from(color[channel].abs_diff(mean[channel])).pow(2));
        let (error, channel) = (0..4).map(|channel| (error(channel), channel)).max().unwrap_or_default();
        Self { colors, mean, channel, error }
    }
}
