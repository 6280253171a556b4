//! Holding a contender's pixels to the reference rasterizer's.

use crate::{Contender, FRAMES, HEIGHT, Scene, WIDTH};
use rushlight_commands::raw::{Atlas, CommandBuffer, FULL_LIGHT, OPAQUE, Palette};
use rushlight_cpu::reference;
use std::fmt;

/// How far a contender may stray from the reference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    /// Not at all.
    Exact,
    /// By this much in any channel, because it rounds blends in its own way.
    Rounding(u8),
    /// In this share of the pixels, because it puts the edges of turned texels in slightly other places.
    Edges(f64),
    /// By this much in a channel on average, because it chooses mip levels or shades in its own way.
    Likeness(f64),
}

/// How far a contender did stray, in its worst frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// What was allowed.
    pub tolerance: Tolerance,
    /// The most pixels that differ in one frame.
    pub differing: usize,
    /// The largest difference in one channel.
    pub largest: u8,
    /// The mean difference in a channel.
    pub mean: f64,
}

impl Verdict {
    /// Whether the differences are within the tolerance.
    pub fn passes(&self) -> bool {
        match self.tolerance {
            Tolerance::Exact => self.differing == 0,
            Tolerance::Rounding(most) => self.largest <= most,
            Tolerance::Edges(share) => self.share() <= share,
            Tolerance::Likeness(most) => self.mean <= most && self.largest < u8::MAX,
        }
    }

    fn share(&self) -> f64 {
        self.differing as f64 / (WIDTH * HEIGHT) as f64
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.passes() {
            out.write_str("WRONG: ")?;
        }
        match self.tolerance {
            _ if self.differing == 0 => out.write_str("exact"),
            Tolerance::Exact => write!(out, "{} pixels differ, by up to {}", self.differing, self.largest),
            Tolerance::Rounding(most) => write!(out, "channels off by up to {} ({most} allowed)", self.largest),
            Tolerance::Likeness(most) => write!(out, "channels off by {:.2} on average ({most} allowed)", self.mean),
            Tolerance::Edges(share) => {
                write!(out, "{:.3}% of pixels differ ({}% allowed)", 100.0 * self.share(), 100.0 * share)
            }
        }
    }
}

/// The reference rasterizer's pixels for each frame of a scene.
pub struct Expected([Vec<u32>; FRAMES]);

impl Expected {
    /// Draws them, which takes a second or two.
    pub fn new(scene: &Scene) -> Self {
        Self(scene.frames().each_ref().map(|frame| draw_reference(frame, scene.art().atlas)))
    }

    /// The pixels of one frame.
    pub fn frame(&self, frame: usize) -> &[u32] {
        &self.0[frame]
    }

    /// Has `contender` draw every frame, and the first again so that the whole cycle is covered. Alpha is ignored.
    pub fn judge(&self, contender: &mut dyn Contender) -> Verdict {
        let mut verdict = Verdict { tolerance: contender.tolerance(), differing: 0, largest: 0, mean: 0.0 };
        for frame in (0..FRAMES).chain([0]) {
            contender.draw(frame);
            contender.read_back();
            let (pixels, expected) = (contender.pixels(), self.frame(frame));
            let (mut differing, mut total) = (pixels.len().abs_diff(expected.len()), 0.0);
            if differing != 0 {
                verdict.largest = u8::MAX;
            }
            for (got, wanted) in pixels.iter().zip(expected).filter(|&(got, wanted)| (got ^ wanted) & !OPAQUE != 0) {
                let gaps = [0, 8, 16].map(|shift| ((got >> shift) as u8).abs_diff((wanted >> shift) as u8));
                verdict.largest = gaps.into_iter().fold(verdict.largest, u8::max);
                total += gaps.into_iter().map(f64::from).sum::<f64>();
                differing += 1;
            }
            verdict.differing = verdict.differing.max(differing);
            verdict.mean = verdict.mean.max(total / (3 * expected.len()) as f64);
        }
        verdict
    }
}

/// The reference searches a snapped palette for every pixel, which would take most of a run. Giving each level a
/// palette of its own shades asks it for the same colours without the search.
fn draw_reference(frame: &CommandBuffer, atlas: Atlas) -> Vec<u32> {
    let (mut frame, palette) = (frame.clone(), frame.palettes[0]);
    if palette.snapped != 0 {
        let shades = |level| Palette::new(std::array::from_fn(|index| palette.shade(level, index as u8)));
        frame.palettes.extend((0..=FULL_LIGHT).map(shades));
        for command in &mut frame.commands {
            (command.palette, command.level) = (1 + u16::from(command.level), FULL_LIGHT);
        }
    }
    reference::draw(&frame, atlas)
}
