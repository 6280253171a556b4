//! Cuts a picture into trimmed frames. The result depends only on the picture, the cut and the palette.

use super::atlas::{Bitmap, Hashed};
use super::colors::{Converter, Matcher, Nearest};
use super::loss::Loss;
use crate::formats::settings::Settings;
use crate::formats::sprite::{Frame, Sprite, check_count};
use crate::formats::tiled::Grid;
use crate::report::Fault;
use rushlight_commands::raw::mip_chain;

/// One way of cutting a picture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    /// Divides the file's first frame. Without it, the file's own frames are taken.
    pub grid: Option<Grid>,
    /// The part that the grid lies in: left, top, width and height.
    region: Option<[u32; 4]>,
    /// The colour that is transparent.
    pub key: Option<u32>,
    pub transposed: bool,
    pub directions: u32,
    /// In each direction. Any further cells are spare.
    pub frames: u32,
    /// Whether the file's frames are mip levels, which become one image.
    pub is_texture: bool,
}

/// A cut picture.
pub struct Pieces {
    pub frames: Vec<Piece>,
    /// The index that stands for the palette's entry 0, in a copy of the palette.
    pub borrowed: Option<u8>,
    /// Says which pixels changed colour.
    pub warning: Option<Fault>,
    /// Whether anything was drawn in a spare cell.
    pub left_out: bool,
}

pub struct Piece {
    /// The frame's visible part and that part's top-left corner, unless it is empty.
    pub image: Option<(Hashed, [usize; 2])>,
    pub cell_size: [u16; 2],
}

impl Cut {
    /// Completes settings from their file, and checks them against it.
    pub fn sprite(settings: &Settings, sprite: &Sprite) -> Result<Self, Fault> {
        let count = sprite.frames.len() as u32;
        if count == 1 && (settings.frame.is_some() || settings.frames.or(settings.directions).is_some()) {
            return Self::sheet(settings, [sprite.width, sprite.height]);
        }
        let directions = settings.directions.unwrap_or(sprite.directions);
        let frames = settings.frames.unwrap_or(count / directions);
        if settings.frame.is_some_and(|size| size != [sprite.width, sprite.height]) {
            return Err(Fault::new(format!("the image is already {count} frames"), "remove `frame`"));
        }
        if u64::from(frames) * u64::from(directions) != u64::from(count) {
            let cause = format!("the image's {count} frames are not {frames} in each of {directions} directions");
            return Err(Fault::new(cause, "correct or remove `frames` and `directions`"));
        }
        Ok(Self { grid: None, region: None, key: None, transposed: false, directions, frames, is_texture: false })
    }

    fn sheet(settings: &Settings, [width, height]: [u32; 2]) -> Result<Self, Fault> {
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
        let grid = Some(Grid { tile: size, margin: 0, spacing: 0 });
        Ok(Self { grid, region: None, key: None, transposed: false, directions, frames, is_texture: false })
    }

    /// Takes every tile of a picture of this size, in order of id.
    pub fn tiles(TileCut { mut grid, region, key, transposed }: TileCut, mut size: [u32; 2]) -> Result<Self, Fault> {
        if let Some([x, y, width, height]) = region {
            if width.min(height) == 0 || x.saturating_add(width) > size[0] || y.saturating_add(height) > size[1] {
                let cause = format!("a tileset asks for {width}x{height} pixels at {x},{y}, which it does not have");
                return Err(Fault::new(cause, "correct the tile's image rectangle in Tiled"));
            }
            size = [width, height];
            grid = Grid { tile: size, margin: 0, spacing: 0 };
        }
        let frames = grid.count(size).into_iter().product();
        check_count(frames)?;
        Ok(Self { grid: Some(grid), region, key, transposed, directions: 1, frames, is_texture: false })
    }

    /// The frames that it reads.
    pub fn source(self, sprite: &Sprite) -> &[Frame] {
        if self.grid.is_some() { &sprite.frames[..1] } else { &sprite.frames }
    }

    pub fn apply(self, sprite: &Sprite, matcher: &Matcher, found: &mut Nearest) -> Pieces {
        let borrowed = matcher.borrow_index(self.source(sprite), self.key);
        let mut converter = Converter { matcher, key: self.key, borrowed, found, loss: Loss::default() };
        let (frames, left_out) = match self.grid {
            None if self.is_texture => {
                let levels: Vec<Bitmap> = sprite.frames.iter().map(|level| converter.convert(&level.picture)).collect();
                (vec![Piece::texture(&levels)], false)
            }
            Some(grid) => self.divide(grid, converter.convert(&sprite.frames[0].picture)),
            None => (sprite.frames.iter().map(|frame| Piece::new(&converter.convert(&frame.picture))).collect(), false),
        };
        Pieces { frames, borrowed, warning: converter.loss.warning(matcher.is_derived()), left_out }
    }

    /// Also says whether anything was drawn in a spare cell.
    fn divide(self, grid: Grid, mut bitmap: Bitmap) -> (Vec<Piece>, bool) {
        if let Some([x, y, width, height]) = self.region.map(|region| region.map(|number| number as usize)) {
            bitmap = bitmap.crop([x, y], [width, height]);
        }
        let [columns, rows] = grid.count([bitmap.width as u32, bitmap.height as u32]);
        let piece = |at: u32| {
            let corner = grid.corner([at % columns, at / columns]);
            let cell = bitmap.crop(corner.map(|at| at as usize), grid.tile.map(|side| side as usize));
            Piece::new(&if self.transposed { cell.transposed() } else { cell })
        };
        let cells = columns * rows / self.directions;
        let (used, spare): (Vec<u32>, Vec<u32>) = (0..columns * rows).partition(|at| at % cells < self.frames);
        (used.into_iter().map(piece).collect(), spare.into_iter().any(|at| piece(at).image.is_some()))
    }
}

impl Piece {
    /// Its cell is the first level, and so half as wide as its image, which is how a texture is told from a sprite.
    fn texture(levels: &[Bitmap]) -> Self {
        let Bitmap { width, height, .. } = levels[0];
        let pixels = mip_chain(width as u32, height as u32, |level, x, y| {
            let level = &levels[level as usize];
            level.pixels[y as usize * level.width + x as usize]
        });
        let image = Hashed::new(Bitmap { width: 2 * width, height, pixels }).alone();
        Self { image: Some((image, [0, 0])), cell_size: [width as u16, height as u16] }
    }

    fn new(cell: &Bitmap) -> Self {
        let image = cell.trimmed().map(|(bitmap, corner)| (Hashed::new(bitmap), corner));
        Self { image, cell_size: [cell.width as u16, cell.height as u16] }
    }
}

/// What a tileset asks of its picture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileCut {
    pub grid: Grid,
    /// If set, the only tile is this left, top, width and height.
    pub region: Option<[u32; 4]>,
    pub key: Option<u32>,
    pub transposed: bool,
}
