//! What the commands do to pixels, asked of [`Drawable`] as the reference rasterizer asks it.

use super::Scene;
use rushlight_commands::Blend;
use rushlight_commands::raw::{Bounds, Drawable, FULL_LIGHT, OPAQUE, kind};

/// A command that takes more work than this to trace, or has a longer outline, is given a box instead.
const MAX_TRACED: u64 = 1 << 20;
const MAX_SEGMENTS: usize = 4_096;

/// How much of a command is left in the finished pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Share {
    /// It is mixed with what lies behind.
    Blended,
    /// It is the foremost that covers the pixel.
    Solid,
    Hidden,
}

/// What one command, or one triangle of a view, gave one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    pub command: usize,
    /// Its place among the frame's triangles.
    pub triangle: Option<usize>,
    pub index: u8,
    pub level: u8,
    /// After shading, and before blending.
    pub color: u32,
    pub share: Share,
}

/// Those of the first `count` commands that touch the pixel, front to back.
pub(crate) fn hits(scene: &Scene, count: usize, [x, y]: [i32; 2]) -> Vec<Hit> {
    let frame = scene.frame;
    let hit = |number: usize| {
        let drawable = scene.drawable(number).filter(|drawable| drawable.bounds.contains(x, y))?;
        let (command, index) = (drawable.command, drawable.index(x, y)?);
        let map = frame.light().map_or(FULL_LIGHT, |map| map[y as usize * frame.width as usize + x as usize]);
        let level = drawable.level(x, y, map);
        let color = frame.palettes[usize::from(command.palette)].shade(level, index);
        let covers = drawable.blend == Blend::Normal && command.opacity == 255 && color >= OPAQUE;
        let share = if covers { Share::Solid } else { Share::Blended };
        Some(Hit { command: number, triangle: None, index, level, color, share })
    };
    let mut hits = Vec::new();
    for (number, command) in frame.commands.iter().enumerate().take(count).rev() {
        match command.kind {
            _ if !command.bounds.contains(x, y) => {}
            kind::TRIANGLES => hits.extend(super::triangles::hits(scene, number, [x, y])),
            _ => hits.extend(hit(number)),
        }
    }
    hits.iter_mut().skip_while(|hit| hit.share != Share::Solid).skip(1).for_each(|hit| hit.share = Share::Hidden);
    hits
}

/// What it costs to ask `drawable` about one pixel.
pub(crate) fn weight(drawable: &Drawable) -> u64 {
    1 + drawable.edges.len() as u64 / 4
}

pub(crate) fn area(bounds: Bounds) -> u64 {
    let [left, top, right, bottom] = bounds.edges();
    (right - left).max(0) as u64 * (bottom - top).max(0) as u64
}

/// The border between the pixels that `drawable` touches and the rest, as straight runs between pixel corners.
pub(crate) fn outline(drawable: &Drawable) -> Vec<[i32; 4]> {
    let [left, top, right, bottom] = drawable.bounds.edges();
    let boxed = vec![
        [left, top, right, top],
        [left, bottom, right, bottom],
        [left, top, left, bottom],
        [right, top, right, bottom],
    ];
    if area(drawable.bounds) * weight(drawable) > MAX_TRACED {
        return boxed;
    }
    let mask: Vec<bool> =
        (top..bottom).flat_map(|y| (left..right).map(move |x| drawable.index(x, y).is_some())).collect();
    let has = |x: i32, y: i32| drawable.bounds.contains(x, y) && mask[((y - top) * (right - left) + x - left) as usize];
    let mut segments = Vec::new();
    for y in top..=bottom {
        runs(left, right, |x| has(x, y - 1) != has(x, y), |from, to| segments.push([from, y, to, y]));
    }
    for x in left..=right {
        runs(top, bottom, |y| has(x - 1, y) != has(x, y), |from, to| segments.push([x, from, x, to]));
    }
    if segments.is_empty() || segments.len() > MAX_SEGMENTS { boxed } else { segments }
}

/// Gives `found` each stretch of `start..end` over which `holds` is true.
fn runs(start: i32, end: i32, holds: impl Fn(i32) -> bool, mut found: impl FnMut(i32, i32)) {
    let mut from = start;
    for at in (start..=end).filter(|&at| at == end || !holds(at)) {
        if from < at {
            found(from, at);
        }
        from = at + 1;
    }
}
