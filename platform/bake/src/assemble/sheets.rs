//! Decides how each picture is cut, by its settings file or by the tilesets that use it.

use super::atlas::Images;
use super::cut::{Cut, Pieces, TileCut};
use super::timing::{Timing, Timings};
use super::{Text, append, palettes};
use crate::files;
use crate::formats::settings::Settings;
use crate::formats::sprite::Sprite;
use crate::report::{Fault, Report};
use crate::sources::{Found, Source, Sources};
use rushlight_commands::Handle;
use rushlight_commands::raw::{MAX_SIDE, Sheet, SheetFrame};
use std::collections::BTreeMap;

/// A sprite whose pixels are yet to be cut.
pub struct Plan<'a> {
    pub file: Source<'a, Sprite>,
    pub cut: Cut,
    /// The name of the palette to match it with, unless one is to be derived.
    pub palette: Option<&'a str>,
    /// In the coordinates of the file's own frames, or of a cell of the grid.
    anchor: [i32; 2],
    timing: Timing<'a>,
    /// The file that chose the cut.
    blame: &'a str,
    /// Whether it was rendered or resampled, so that its colours were never meant to be the palette's.
    is_made: bool,
}

/// The pack's records of all sprites, and their images.
#[derive(Default)]
pub struct Finished<'a> {
    pub sheets: Vec<Sheet>,
    pub frames: Vec<SheetFrame>,
    pub timings: Timings,
    pub images: Images<'a>,
}

/// The sprites so far.
pub struct Sheets<'a> {
    sources: &'a Sources,
    plans: Vec<Plan<'a>>,
    /// The place of each name in `plans`.
    names: BTreeMap<String, usize>,
    tile_cuts: BTreeMap<(&'a str, TileCut), Handle>,
}

impl<'a> Sheets<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, plans: Vec::new(), names: BTreeMap::new(), tile_cuts: BTreeMap::new() }
    }

    pub fn get(&self, name: &str) -> Option<Cut> {
        Some(self.plans[*self.names.get(name)?].cut)
    }

    pub fn plans(&self) -> &[Plan<'a>] {
        &self.plans
    }

    /// The sheet whose frames are the tiles of `file`, by id.
    ///
    /// The first plain cut takes the picture's name unless a settings file claims it, so that the picture is not also
    /// stored whole. Other cuts get names that no file can have.
    pub fn tiles(&mut self, file: &Source<'a, Sprite>, cut: TileCut, report: &mut Report) -> Handle {
        if let Some(&handle) = self.tile_cuts.get(&(file.name, cut)) {
            return handle;
        }
        let claimed =
            self.names.contains_key(file.name) || !matches!(self.sources.settings.find(file.name), Found::Missing);
        let name = match claimed || cut.transposed || cut.region.is_some() || file.value.frames.len() > 1 {
            true => format!("{}//{}", file.name, self.tile_cuts.len()),
            false => file.name.to_owned(),
        };
        let handle = Handle::new(&name);
        self.tile_cuts.insert((file.name, cut), handle);

        if let Some(cut) = report.check(file.path, Cut::tiles(cut, [file.value.width, file.value.height])) {
            let (palette, timing) = (self.palette(file, report), Timing::default());
            self.add(
                name,
                Plan { file: *file, cut, palette, anchor: [0, 0], timing, blame: file.path, is_made: false },
            );
        }
        handle
    }

    /// Adds every picture that no tileset or model has taken.
    pub fn add_sprites(&mut self, report: &mut Report) {
        let sources = self.sources;
        let is_model = |name| !matches!(sources.models.find(name), Found::Missing);
        let is_missing =
            |name| !sources.partial && !is_model(name) && matches!(sources.pictures.find(name), Found::Missing);
        for file in sources.settings.iter().filter(|file| is_missing(file.name)) {
            let lack = |what| {
                Fault::new(format!("there is no {what} called {}", file.name), "restore it, or delete this file")
            };
            match file.value.model.is_optional {
                true => report.warn(file.path, lack("model")),
                false => report.error(file.path, lack("image")),
            }
        }
        for file in sources.pictures.iter() {
            let is_texture = sources.textures.contains(&file.name.to_lowercase());
            match sources.settings.find(file.name) {
                Found::Missing if is_texture => {}
                Found::Good(_) if is_texture && is_model(file.name) => {}
                Found::Good(settings) => self.add_sprite(file, settings.value, settings.path, report),
                Found::Missing if self.get(file.name).is_none() => {
                    self.add_sprite(file, Settings::NONE, file.path, report);
                }
                _ => {}
            }
        }
    }

    /// Adds a texture or a sprite that was made of the model `file`.
    pub fn add_made(&mut self, name: String, file: Source<'a, Sprite>, is_texture: bool, report: &mut Report) {
        if self.names.contains_key(&name) {
            return report.error(file.path, Fault::new("its sprite has the same name as an image", "rename one"));
        }
        let Some(mut cut) = report.check(file.path, Cut::sprite(Settings::NONE, file.value)) else { return };
        if is_texture {
            (cut.frames, cut.is_texture) = (1, true);
        }
        let timing = Timing::new(Some(file.value), Settings::NONE, cut.frames).unwrap_or_default();
        let palette = self.palette(&file, report);
        self.add(name, Plan { file, cut, palette, anchor: [0, 0], timing, blame: file.path, is_made: true });
    }

    fn add_sprite(&mut self, file: Source<'a, Sprite>, settings: &'a Settings, blame: &'a str, report: &mut Report) {
        let is_alone = !self.sources.partial && matches!(self.sources.models.find(file.name), Found::Missing);
        if is_alone && settings.model != Settings::NONE.model {
            report.warn(blame, Fault::new("its settings for a model were ignored", "remove them"));
        }
        let palette = self.palette(&file, report);
        let plan = Cut::sprite(settings, file.value).and_then(|cut| {
            let timing = Timing::new(cut.grid.is_none().then_some(file.value), settings, cut.frames)?;
            Ok(Plan { file, cut, palette, anchor: anchor(file.value, cut, settings)?, timing, blame, is_made: false })
        });
        if let Some(plan) = report.check(blame, plan) {
            self.add(file.name.to_owned(), plan);
        }
    }

    /// The name of the palette that a file's settings choose, or else of the project's.
    fn palette(&self, file: &Source<'a, Sprite>, report: &mut Report) -> Option<&'a str> {
        let sources = self.sources;
        let found = match sources.settings.find(file.name) {
            Found::Good(Source { path, value: Settings { palette: Some(reference), .. }, .. }) => {
                let found = files::join(path, reference).map_or(Found::Missing, |to| sources.palettes.find_file(&to));
                if matches!(found, Found::Missing) {
                    let remedy = "give the path from here to a palette file in the data folder";
                    report.error(path, Fault::new(format!("there is no palette at {reference}"), remedy));
                    return None;
                }
                found
            }
            Found::Broken => return None,
            _ => palettes::project(sources),
        };
        match found {
            Found::Good(palette) => return Some(palette.name),
            Found::Missing if file.value.needs_palette() => {
                let remedy = "give the project a palette, name one in a settings file, or view it with --palette";
                report.error(file.path, Fault::new("it has no colours of its own", remedy));
            }
            _ => {}
        }
        None
    }

    fn add(&mut self, name: String, plan: Plan<'a>) {
        self.names.insert(name, self.plans.len());
        self.plans.push(plan);
    }

    /// Makes the records, given the pieces and the palette of each plan.
    pub fn finish<'p>(self, colored: &[(&'p Pieces, u32)], text: &mut Text, report: &mut Report) -> Finished<'p> {
        let (mut all, mut starts) = (Finished::default(), Vec::new());
        for (plan, (pieces, _)) in self.plans.iter().zip(colored) {
            plan.warn(pieces, report);
            starts.push(append(&mut all.frames, plan.frames(pieces, &mut all.images)).start);
        }
        for (name, &at) in &self.names {
            let (Cut { frames, directions, .. }, handle) = (self.plans[at].cut, Handle::new(name));
            let (first_frame, palette) = (starts[at], colored[at].1);
            all.sheets.push(Sheet { handle, name: text.add(name), first_frame, frames, directions, palette });
            all.timings.add(handle, &self.plans[at].timing, text);
        }
        all.sheets.sort_by_key(|sheet| sheet.handle);
        all.timings.records.sort_by_key(|timing| timing.handle);
        all
    }
}

/// The file's own anchor, unless its settings place one in a cell, or in the box around all of the file's frames.
fn anchor(sprite: &Sprite, cut: Cut, settings: &Settings) -> Result<[i32; 2], Fault> {
    let anchor = match (settings.anchor, cut.grid) {
        (None, None) => return Ok([0, 0]),
        (None, Some(_)) => return Ok(sprite.frames[0].offset.map(|offset| -offset)),
        (Some(anchor), Some(grid)) => return Ok(anchor.in_frame(grid.tile)),
        (Some(anchor), None) => anchor,
    };
    let (mut least, mut most) = ([i32::MAX; 2], [i32::MIN; 2]);
    for frame in &sprite.frames {
        for (axis, side) in [frame.picture.width, frame.picture.height].into_iter().enumerate() {
            least[axis] = least[axis].min(frame.offset[axis]);
            most[axis] = most[axis].max(frame.offset[axis] + side as i32);
        }
    }
    let size = [0, 1].map(|axis| most[axis].abs_diff(least[axis]));
    if size[0].max(size[1]) > MAX_SIDE {
        return Err(Fault::new(format!("the frames lie over {MAX_SIDE} pixels apart"), "remove `anchor`"));
    }
    Ok([0, 1].map(|axis| least[axis] + anchor.in_frame(size)[axis]))
}

impl Plan<'_> {
    fn warn(&self, pieces: &Pieces, report: &mut Report) {
        if let Some(warning) = pieces.warning.as_ref().filter(|_| !self.is_made) {
            report.warn(self.file.path, warning.clone());
        }
        if pieces.left_out {
            let cause = format!("there are pictures after frame {}, which were left out", self.cut.frames);
            report.warn(self.blame, Fault::new(cause, "raise `frames`, or erase them"));
        }
    }

    /// Offsets are kept from the shared anchor, so trimming never moves a frame.
    fn frames<'p>(&self, pieces: &'p Pieces, images: &mut Images<'p>) -> impl Iterator<Item = SheetFrame> {
        pieces.frames.iter().enumerate().map(move |(at, piece)| {
            let origin = if self.cut.grid.is_some() { [0, 0] } else { self.file.value.frames[at].offset };
            let from_anchor =
                |corner: [usize; 2]| [0, 1].map(|axis| (origin[axis] + corner[axis] as i32 - self.anchor[axis]) as i16);
            let (image, corner) = match &piece.image {
                Some((image, corner)) => (images.add(image), *corner),
                None => (SheetFrame::EMPTY, [0, 0]),
            };
            let cell_size = piece.cell_size;
            SheetFrame { image, offset: from_anchor(corner), cell_offset: from_anchor([0, 0]), cell_size }
        })
    }
}
