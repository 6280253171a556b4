//! Cuts pictures into frames, by their settings files or by the tilesets that use them.

use super::atlas::{Bitmap, Images};
use super::colors::Matcher;
use super::{Text, append};
use crate::formats::png::Picture;
use crate::formats::settings::Settings;
use crate::formats::tiled::Grid;
use crate::report::{Fault, Report};
use crate::sources::{Found, Source, Sources};
use rushlight_commands::Handle;
use rushlight_commands::raw::{Sheet, SheetFrame, TextRange};
use std::collections::BTreeMap;

/// In one sheet.
const MAX_FRAMES: u32 = 1 << 18;

/// One way of cutting a picture into tiles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileCut {
    pub grid: Grid,
    pub key: Option<u32>,
    pub transposed: bool,
}

/// The sprites so far.
pub struct Sheets<'a> {
    sources: &'a Sources,
    matcher: Matcher,
    images: Images,
    frames: Vec<SheetFrame>,
    sheets: BTreeMap<String, Sheet>,
    tile_cuts: BTreeMap<(&'a str, TileCut), Handle>,
}

impl<'a> Sheets<'a> {
    pub fn new(sources: &'a Sources, matcher: Matcher) -> Self {
        let (images, frames, sheets, tile_cuts) = Default::default();
        Self { sources, matcher, images, frames, sheets, tile_cuts }
    }

    pub fn get(&self, name: &str) -> Option<&Sheet> {
        self.sheets.get(name)
    }

    /// The sheet whose frames are the tiles of `file`, by id.
    ///
    /// The first plain cut takes the picture's name unless a settings file claims it, so that the picture is not also
    /// stored whole. Other cuts get names that no file can have.
    pub fn tiles(&mut self, file: &Source<'a, Picture>, cut: TileCut, report: &mut Report) -> Handle {
        if let Some(&handle) = self.tile_cuts.get(&(file.name, cut)) {
            return handle;
        }
        let claimed =
            self.sheets.contains_key(file.name) || !matches!(self.sources.settings.find(file.name), Found::Missing);
        let name = match claimed || cut.transposed {
            true => format!("{}//{}", file.name, self.tile_cuts.len()),
            false => file.name.to_owned(),
        };
        let handle = Handle::new(&name);
        self.tile_cuts.insert((file.name, cut), handle);

        let [columns, rows] = cut.grid.count([file.value.width, file.value.height]);
        if report.check(file.path, check_count(columns * rows)).is_some() {
            let bitmap = self.convert(file, cut.key, report);
            let tiles = (0..columns * rows).map(|id| {
                let corner = cut.grid.corner([id % columns, id / columns]);
                let tile = bitmap.crop(corner.map(|at| at as usize), cut.grid.tile.map(|side| side as usize));
                if cut.transposed { tile.transposed() } else { tile }
            });
            self.add(name, tiles, 1, [0, 0]);
        }
        handle
    }

    /// Adds every picture that no tileset has taken.
    pub fn add_sprites(&mut self, report: &mut Report) {
        let sources = self.sources;
        for file in sources.settings.iter().filter(|file| matches!(sources.pictures.find(file.name), Found::Missing)) {
            report.error(
                file.path,
                Fault::new(format!("{}.png is missing", file.name), "restore it, or delete this file"),
            );
        }
        for file in sources.pictures.iter() {
            match sources.settings.find(file.name) {
                Found::Sound(settings) => self.add_sprite(&file, settings.value, settings.path, report),
                Found::Missing if self.get(file.name).is_none() => {
                    self.add_sprite(&file, &Settings::default(), file.path, report);
                }
                _ => {}
            }
        }
    }

    fn add_sprite(&mut self, file: &Source<Picture>, settings: &Settings, blame: &str, report: &mut Report) {
        let Some(cut) = report.check(blame, SpriteCut::new(settings, [file.value.width, file.value.height])) else {
            return;
        };
        let bitmap = self.convert(file, None, report);
        let size = cut.size.map(|side| side as usize);
        let cell = |cell: u32| {
            bitmap.crop([(cell % cut.columns) as usize * size[0], (cell / cut.columns) as usize * size[1]], size)
        };
        let (used, spare): (Vec<u32>, Vec<u32>) =
            (0..cut.cells * cut.directions).partition(|at| at % cut.cells < cut.frames);
        if spare.into_iter().any(|at| cell(at).trimmed().is_some()) {
            let cause = format!("there are pictures after frame {}, which were left out", cut.frames);
            report.warn(blame, Fault::new(cause, "raise `frames`, or erase them"));
        }
        self.add(file.name.to_owned(), used.into_iter().map(cell), cut.directions, settings.anchor.in_frame(cut.size));
    }

    fn convert(&mut self, file: &Source<Picture>, key: Option<u32>, report: &mut Report) -> Bitmap {
        let (bitmap, warning) = self.matcher.convert(file.value, key);
        warning.into_iter().for_each(|warning| report.warn(file.path, warning));
        bitmap
    }

    /// Offsets are kept from the shared anchor, so trimming never moves a frame.
    fn add(&mut self, name: String, cells: impl Iterator<Item = Bitmap>, directions: u32, anchor: [i32; 2]) {
        let from_anchor = |corner: [usize; 2]| [0, 1].map(|axis| (corner[axis] as i32 - anchor[axis]) as i16);
        let frames = cells.map(|cell| {
            let (image, corner) = match cell.trimmed() {
                Some((bitmap, corner)) => (self.images.add(bitmap), corner),
                None => (SheetFrame::EMPTY, [0, 0]),
            };
            let cell_size = [cell.width as u16, cell.height as u16];
            SheetFrame { image, offset: from_anchor(corner), cell_offset: from_anchor([0, 0]), cell_size }
        });
        let span = append(&mut self.frames, frames);
        let (handle, first_frame, frames) = (Handle::new(&name), span.start, span.count / directions);
        self.sheets
            .insert(name, Sheet { handle, name: TextRange::default(), first_frame, frames, directions, palette: 0 });
    }

    pub fn finish(self, text: &mut Text) -> (Vec<Sheet>, Vec<SheetFrame>, Images) {
        let mut sheets: Vec<Sheet> =
            self.sheets.iter().map(|(name, &sheet)| Sheet { name: text.add(name), ..sheet }).collect();
        sheets.sort_by_key(|sheet| sheet.handle);
        (sheets, self.frames, self.images)
    }
}

/// Settings, completed from the size of their picture and checked against it.
struct SpriteCut {
    size: [u32; 2],
    columns: u32,
    directions: u32,
    /// The cells that each direction has room for, and how many of them are frames.
    cells: u32,
    frames: u32,
}

impl SpriteCut {
    fn new(settings: &Settings, [width, height]: [u32; 2]) -> Result<Self, Fault> {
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
        Ok(Self { size, columns, directions, cells, frames })
    }
}

fn check_count(frames: u32) -> Result<(), Fault> {
    if frames > MAX_FRAMES {
        return Err(Fault::new(format!("it is cut into {frames} frames"), format!("keep a sheet to {MAX_FRAMES}")));
    }
    Ok(())
}
