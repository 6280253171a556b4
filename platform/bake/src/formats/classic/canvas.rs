//! Frames being drawn, and the limits on what one file may ask for.

use crate::formats::bytes::damaged;
use crate::report::Fault;
use rushlight_commands::raw::MAX_SIDE;

const MAX_FRAMES: usize = 1 << 16;
const MAX_PIXELS: usize = 1 << 25;

/// A rectangle, measured from the anchor.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: usize,
    pub height: usize,
}

impl Area {
    /// As a header at byte `at` gives it.
    pub fn new(at: usize, [left, top]: [i64; 2], [width, height]: [i64; 2]) -> Result<Self, Fault> {
        let limit = i64::from(MAX_SIDE);
        if !(0..=limit).contains(&width) || !(0..=limit).contains(&height) {
            Err(damaged(at, format!("a frame is too large, at {width}x{height}, when a side may be {limit}")))
        } else if [left, top, left + width, top + height].iter().any(|edge| edge.abs() > limit) {
            Err(damaged(at, format!("a frame reaches more than {limit} pixels from its anchor")))
        } else {
            Ok(Self { left: left as i32, top: top as i32, width: width as usize, height: height as usize })
        }
    }

    /// Diablo's offsets name the bottom left pixel.
    pub fn standing(at: usize, [x, y]: [i32; 2], size: [i64; 2]) -> Result<Self, Fault> {
        Self::new(at, [x.into(), i64::from(y) - size[1] + 1], size)
    }

    pub fn pixels(&self) -> usize {
        self.width * self.height
    }

    /// The least that holds all of `areas`.
    pub fn around(at: usize, areas: impl Iterator<Item = Self>) -> Result<Self, Fault> {
        let edges = areas.map(|a| [a.left, a.top, a.left + a.width as i32, a.top + a.height as i32]);
        let union = edges.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        let [left, top, right, bottom] = union.unwrap_or_default().map(i64::from);
        Self::new(at, [left, top], [right - left, bottom - top])
    }
}

/// Counts the work that a file asks for, since many headers can point at the same few bytes.
#[derive(Default)]
pub struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, at: usize, pixels: usize) -> Result<(), Fault> {
        self.0 = self.0.saturating_add(pixels);
        if self.0 > MAX_PIXELS {
            let cause = format!("at byte {at}, the frames pass {MAX_PIXELS} pixels in all, which is too large");
            return Err(Fault::new(cause, "split the file up"));
        }
        Ok(())
    }
}

/// The number of frames in all.
pub fn frame_count(at: usize, directions: usize, frames: usize) -> Result<usize, Fault> {
    let count = directions.saturating_mul(frames);
    match count {
        1..=MAX_FRAMES => Ok(count),
        _ => Err(damaged(at, format!("it claims {count} frames, when a file may have 1 to {MAX_FRAMES}"))),
    }
}

/// One frame. `P::default()` is clear.
pub struct Canvas<P = u8> {
    pub area: Area,
    pub pixels: Vec<P>,
}

impl<P: Copy + Default + From<u8>> Canvas<P> {
    pub fn new(at: usize, area: Area, budget: &mut Budget) -> Result<Self, Fault> {
        budget.spend(at, area.pixels())?;
        Ok(Self { area, pixels: vec![P::default(); area.pixels()] })
    }

    /// Draws a run that was read at byte `at`, from `x` and `y` within the frame.
    pub fn draw(&mut self, at: usize, [x, y]: [usize; 2], run: &[u8]) -> Result<(), Fault> {
        if run.is_empty() {
            return Ok(());
        } else if y >= self.area.height || x + run.len() > self.area.width {
            return Err(damaged(at, "a run of pixels leaves its frame"));
        }
        let pixels = &mut self.pixels[y * self.area.width + x..];
        pixels.iter_mut().zip(run).for_each(|(pixel, &index)| *pixel = index.into());
        Ok(())
    }
}
