//! What every picture format decodes to.

use crate::report::Fault;
use rushlight_commands::raw::MAX_SIDE;

/// In all the frames of one file.
pub const MAX_PIXELS: u64 = 1 << 25;
/// In one sheet.
pub const MAX_FRAMES: u32 = 1 << 18;

/// A decoded image, in its own colours.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Pixels,
}

/// Pixels, row after row. Colours are `0xAARRGGBB`, not premultiplied.
#[derive(Clone, Debug, PartialEq)]
pub enum Pixels {
    /// Every index is within the palette. A transparent entry has no alpha, wherever it is.
    Indexed {
        palette: Vec<u32>,
        indices: Vec<u8>,
    },
    Direct(Vec<u32>),
    /// Indices into a palette that the file does not hold, of which 0 is transparent.
    Bare(Vec<u8>),
    /// The same, where every index is opaque.
    Masked(Vec<Option<u8>>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub picture: Picture,
    /// Its top-left corner, from the anchor.
    pub offset: [i32; 2],
    /// 0 if the file does not say.
    pub duration_ms: u32,
}

/// A named run of frames, the same in every direction.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    pub name: String,
    pub first: u32,
    /// Inclusive.
    pub last: u32,
    pub order: Order,
    /// How many times it plays, or 0 for ever.
    pub repeat: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Forward,
    Reverse,
    PingPong,
    PingPongReverse,
}

/// The frames of one file. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// Of the first frame, which is what a tileset cuts up.
    pub width: u32,
    pub height: u32,
    /// Direction by direction.
    pub frames: Vec<Frame>,
    pub directions: u32,
    /// Our direction for each of the file's, or empty if they are in the same order.
    pub source_directions: Vec<u32>,
    pub animations: Vec<Animation>,
    /// A palette that the file holds apart from its pixels, if it does.
    pub swatches: Vec<u32>,
}

/// Refuses `frames` pictures of this size, before anything is allocated for them.
pub fn check_size(width: u32, height: u32, frames: u32) -> Result<(), Fault> {
    check_count(frames)?;
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) * u64::from(frames) > MAX_PIXELS {
        let times = if frames > 1 { format!(" in each of {frames} frames") } else { String::new() };
        let remedy = format!("split it into images of at most {MAX_SIDE} pixels a side and {MAX_PIXELS} in all");
        return Err(Fault::new(format!("it is too large, at {width}x{height}{times}"), remedy));
    }
    Ok(())
}

pub fn check_count(frames: u32) -> Result<(), Fault> {
    if frames > MAX_FRAMES {
        return Err(Fault::new(format!("it has {frames} frames"), format!("keep a sheet to {MAX_FRAMES}")));
    }
    Ok(())
}

impl Animation {
    /// Checks it against the number of frames in each direction.
    pub fn check(&self, frames: u32) -> Result<(), Fault> {
        let Self { name, first, last, .. } = self;
        if first > last || *last >= frames {
            let cause = format!("the animation \"{name}\" runs from frame {first} to {last}");
            return Err(Fault::new(cause, format!("keep it within frames 0 to {}", frames.saturating_sub(1))));
        }
        Ok(())
    }
}

impl Sprite {
    /// Checks all that later steps rely on.
    pub fn new(frames: Vec<Frame>, directions: u32, animations: Vec<Animation>) -> Result<Self, Fault> {
        let count = frames.len() as u32;
        check_count(count)?;
        if count == 0 || !count.is_multiple_of(directions) {
            return Err(Fault::new(format!("it has {count} frames in {directions} directions"), "export it again"));
        }
        for (number, Frame { picture, offset: [x, y], .. }) in frames.iter().enumerate() {
            check_size(picture.width, picture.height, 1)?;
            if x.unsigned_abs().max(y.unsigned_abs()) >= MAX_SIDE {
                let remedy = format!("keep it within {MAX_SIDE} pixels");
                return Err(Fault::new(format!("frame {number} lies at {x},{y} from its anchor"), remedy));
            }
        }
        animations.iter().try_for_each(|animation| animation.check(count / directions))?;
        let (width, height) = (frames[0].picture.width.max(1), frames[0].picture.height.max(1));
        Ok(Self { width, height, frames, directions, source_directions: Vec::new(), animations, swatches: Vec::new() })
    }

    /// Whether it has only indices, and no colours of its own.
    pub fn needs_palette(&self) -> bool {
        matches!(self.frames[0].picture.pixels, Pixels::Bare(_) | Pixels::Masked(_))
    }

    /// The sprite taken as a palette: its own if it is indexed, or else its colours in reading order.
    pub fn to_palette(&self) -> Result<Vec<u32>, Fault> {
        let pixels = match &self.frames[0].picture.pixels {
            _ if !self.swatches.is_empty() => return Ok(opaque_first(self.swatches.clone())),
            // Entry 0 is also the background, which must not be left see-through.
            Pixels::Indexed { palette, .. } => return Ok(opaque_first(palette.clone())),
            Pixels::Direct(pixels) if !pixels.is_empty() => pixels,
            _ => return Err(Fault::new("it has no colours to make a palette of", "use a palette file")),
        };
        let mut colors = Vec::new();
        for run in pixels.chunk_by(u32::eq) {
            // A grid of exactly one pixel for each entry may repeat a colour.
            if pixels.len() == 256 {
                colors.extend(run);
            } else if !colors.contains(&run[0]) && (run[0] >> 24 != 0 || colors.is_empty()) {
                colors.push(run[0]);
            }
            if colors.len() > 256 {
                return Err(Fault::new("as a palette, it has more than 256 colours", "remove some"));
            }
        }
        Ok(opaque_first(colors))
    }
}

fn opaque_first(mut colors: Vec<u32>) -> Vec<u32> {
    colors.iter_mut().take(1).for_each(|first| *first |= 0xff00_0000);
    colors
}

impl From<Picture> for Sprite {
    fn from(picture: Picture) -> Self {
        let Picture { width, height, .. } = picture;
        let frames = vec![Frame { picture, offset: [0, 0], duration_ms: 0 }];
        Self {
            width,
            height,
            frames,
            directions: 1,
            source_directions: Vec::new(),
            animations: Vec::new(),
            swatches: Vec::new(),
        }
    }
}
