//! Chooses the colours that stand for a picture with too many.

use super::space::{AXES, Finder, Point, is_opaque, point};
use std::collections::BTreeMap;

/// Entry 0 of a palette is transparent.
pub const MAX_COLORS: usize = 255;

#[derive(Clone, Copy)]
struct Sample {
    color: u32,
    point: Point,
    weight: f64,
}

/// At most [`MAX_COLORS`], sorted, given each colour's number of pixels in order of colour. That many are kept exactly.
pub fn reduce(counts: Vec<(u32, u32)>) -> Vec<u32> {
    if counts.len() <= MAX_COLORS {
        return counts.into_iter().map(|(color, _)| color).collect();
    }
    // By the root of its area, a background cannot starve the small details in front of it.
    let sample = |(color, count): (u32, u32)| Sample { color, point: point(color), weight: f64::from(count).sqrt() };
    let samples: Vec<Sample> = thin(counts).into_iter().map(sample).collect();
    let mut colors = split(&samples);
    for _ in 0..2 {
        let finder = Finder::new(colors.iter().copied().zip(0..=255));
        let mut groups = vec![Vec::new(); colors.len()];
        for sample in &samples {
            groups[usize::from(finder.nearest(sample.point, is_opaque(sample.color)))].push(*sample);
        }
        for (color, group) in colors.iter_mut().zip(groups).filter(|(_, group)| !group.is_empty()) {
            *color = mean(&group) | if is_opaque(*color) { 0xff00_0000 } else { 0 };
        }
    }
    colors.sort_unstable();
    colors.dedup();
    colors
}

/// Lets the commonest of each group of near neighbours stand for it, which bounds the work on a photograph.
fn thin(mut counts: Vec<(u32, u32)>) -> Vec<(u32, u32)> {
    for mask in [0xfcfc_fcfc_u32, 0xf8f8_f8f8, 0xf0f0_f0f0] {
        if counts.len() <= 1 << 15 {
            break;
        }
        let mut groups = BTreeMap::new();
        for (color, count) in counts {
            let (commonest, total) = groups.entry((color & mask, is_opaque(color))).or_insert(((0, 0), 0));
            (*commonest, *total) = ((count, color).max(*commonest), *total + count);
        }
        counts = groups.into_values().map(|((_, color), total)| (color, total)).collect();
    }
    counts
}

/// Halves the cluster with the greatest error, across its widest axis, until there are enough.
fn split(samples: &[Sample]) -> Vec<u32> {
    let (opaque, translucent): (Vec<_>, Vec<_>) = samples.iter().partition(|sample| is_opaque(sample.color));
    let mut clusters: Vec<_> =
        [opaque, translucent].into_iter().filter(|all| !all.is_empty()).map(Cluster::new).collect();
    while clusters.len() < MAX_COLORS {
        let worst = (0..clusters.len()).max_by(|&a, &b| clusters[a].error.total_cmp(&clusters[b].error));
        let Some(cluster) = worst.map(|at| &mut clusters[at]).filter(|cluster| cluster.error > 0.0) else { break };
        let is_low = |sample: &&Sample| f64::from(sample.point[cluster.axis]) <= cluster.middle;
        let (low, high): (Vec<Sample>, Vec<Sample>) = cluster.samples.iter().partition(is_low);
        if low.is_empty() || high.is_empty() {
            cluster.error = 0.0;
        } else {
            *cluster = Cluster::new(low);
            clusters.push(Cluster::new(high));
        }
    }
    clusters.iter().map(|cluster| mean(&cluster.samples)).collect()
}

struct Cluster {
    samples: Vec<Sample>,
    /// The axis that varies most, its mean, and its squared error.
    axis: usize,
    middle: f64,
    error: f64,
}

impl Cluster {
    fn new(samples: Vec<Sample>) -> Self {
        let (mut total, mut sums, mut squares) = (0.0, [0.0; AXES], [0.0; AXES]);
        for sample in &samples {
            total += sample.weight;
            for (axis, value) in sample.point.into_iter().map(f64::from).enumerate() {
                sums[axis] += sample.weight * value;
                squares[axis] += sample.weight * value * value;
            }
        }
        let errors: [f64; AXES] = std::array::from_fn(|axis| squares[axis] - sums[axis] * sums[axis] / total);
        let axis = (0..AXES).max_by(|&a, &b| errors[a].total_cmp(&errors[b])).unwrap_or(0);
        Self { samples, axis, middle: sums[axis] / total, error: errors[axis] }
    }
}

/// A faint pixel has little say in the hue.
fn mean(samples: &[Sample]) -> u32 {
    let (mut total, mut sums) = (0.0, [0.0; 4]);
    for sample in samples {
        let [alpha, red, green, blue] = sample.color.to_be_bytes().map(f64::from);
        total += sample.weight;
        for (sum, value) in sums.iter_mut().zip([1.0, red, green, blue]) {
            *sum += sample.weight * alpha * value;
        }
    }
    let [alpha, red, green, blue] = sums;
    u32::from_be_bytes([alpha / total, red / alpha, green / alpha, blue / alpha].map(|level| level.round() as u8))
}
