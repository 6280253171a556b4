//! Cuts a picture into trimmed frames. The result depends only on the picture, the cut and the palette.

use super::atlas::{Bitmap, Hashed};
use super::colors::{Matcher, Nearest};
use crate::formats::png::Picture;
use crate::formats::settings::Settings;
use crate::formats::tiled::Grid;
use crate::report::Fault;

/// In one sheet.
const MAX_FRAMES: u32 = 1 << 18;

/// One way of cutting a picture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    pub grid: Grid,
    /// The colour that is transparent.
    pub key: Option<u32>,
    pub transposed: bool,
    pub directions: u32,
    /// In each direction. Any further cells are spare.
    pub frames: u32,
}

/// A cut picture.
pub struct Pieces {
    /// Each frame's visible part and that part's top-left corner, unless it is empty.
    pub frames: Vec<Option<(Hashed, [usize; 2])>>,
    pub cell_size: [u16; 2],
    /// Says which pixels changed colour.
    pub warning: Option<Fault>,
    /// Whether anything was drawn in a spare cell.
    pub left_out: bool,
}

impl Cut {
    /// Completes settings from the size of their picture, and checks them against it.
    pub fn sprite(settings: &Settings, [width, height]: [u32; 2]) -> Result<Self, Fault> {
        let directions = settings.directions.unwrap_or(1);
        let size = settings.frame.unwrap_or([width / settings.frames.unwrap_or(1), height / directions]);
        let misfit = |what: String| {
            let remedy = "correct `frame`, `frames` and `directions`, or resize the image";
            Err(Fault::new(format!("the {width}x{height} image does not {what}"), remedy))
        };
        if !width.is_multiple_of(size[0]) || !height.is_multiple_of(size[1]) {
            return misfit(format!("divide into {}x{} frames", size[0], size[1]));
        }
        let (columns, rows) = (width / size[0], height / size[1]);
        if !rows.is_multiple_of(directions) {
            return misfit(format!("have a row for each of {directions} directions: it has {rows}"));
        }
        let cells = columns * rows / directions;
        let frames = settings.frames.unwrap_or(cells);
        if frames > cells || (settings.frame.is_none() && frames != cells) {
            return misfit(format!("hold {frames} frames in each direction: it has room for {cells}"));
        }
        check_count(columns * rows)?;
        Ok(Self { grid: Grid { tile: size, margin: 0, spacing: 0 }, key: None, transposed: false, directions, frames })
    }

    /// Takes every tile of a picture of this size, in order of id.
    pub fn tiles(TileCut { grid, key, transposed }: TileCut, size: [u32; 2]) -> Result<Self, Fault> {
        let frames = grid.count(size).into_iter().product();
        check_count(frames)?;
        Ok(Self { grid, key, transposed, directions: 1, frames })
    }

    pub fn apply(self, picture: &Picture, matcher: &Matcher, nearest: &mut Nearest) -> Pieces {
        let (bitmap, warning) = matcher.convert(picture, self.key, nearest);
        let [columns, rows] = self.grid.count([picture.width, picture.height]);
        let trimmed = |at: u32| {
            let corner = self.grid.corner([at % columns, at / columns]);
            let cell = bitmap.crop(corner.map(|at| at as usize), self.grid.tile.map(|side| side as usize));
            Bitmap::trimmed(&if self.transposed { cell.transposed() } else { cell })
        };
        let cells = columns * rows / self.directions;
        let (used, spare): (Vec<u32>, Vec<u32>) = (0..columns * rows).partition(|at| at % cells < self.frames);
        let frames = used.into_iter().map(|at| trimmed(at).map(|(bitmap, corner)| (Hashed::new(bitmap), corner)));
        let [width, height] = self.grid.tile.map(|side| side as u16);
        Pieces {
            frames: frames.collect(),
            cell_size: if self.transposed { [height, width] } else { [width, height] },
            warning,
            left_out: spare.into_iter().any(|at| trimmed(at).is_some()),
        }
    }
}

/// What a tileset asks of its picture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileCut {
    pub grid: Grid,
    pub key: Option<u32>,
    pub transposed: bool,
}

fn check_count(frames: u32) -> Result<(), Fault> {
    if frames > MAX_FRAMES {
        return Err(Fault::new(format!("it is cut into {frames} frames"), format!("keep a sheet to {MAX_FRAMES}")));
    }
    Ok(())
}
