//! Decides how each picture is cut, by its settings file or by the tilesets that use it.

use super::atlas::Images;
use super::cut::{Cut, Pieces, TileCut};
use super::{Text, append};
use crate::formats::png::Picture;
use crate::formats::settings::Settings;
use crate::report::{Fault, Report};
use crate::sources::{Found, Source, Sources};
use rushlight_commands::Handle;
use rushlight_commands::raw::{Sheet, SheetFrame};
use std::collections::BTreeMap;

/// A sprite whose pixels are yet to be cut.
pub struct Plan<'a> {
    pub file: Source<'a, Picture>,
    pub cut: Cut,
    anchor: [i32; 2],
    /// The file that chose the cut.
    blame: &'a str,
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
    pub fn tiles(&mut self, file: &Source<'a, Picture>, cut: TileCut, report: &mut Report) -> Handle {
        if let Some(&handle) = self.tile_cuts.get(&(file.name, cut)) {
            return handle;
        }
        let claimed =
            self.names.contains_key(file.name) || !matches!(self.sources.settings.find(file.name), Found::Missing);
        let name = match claimed || cut.transposed {
            true => format!("{}//{}", file.name, self.tile_cuts.len()),
            false => file.name.to_owned(),
        };
        let handle = Handle::new(&name);
        self.tile_cuts.insert((file.name, cut), handle);

        if let Some(cut) = report.check(file.path, Cut::tiles(cut, [file.value.width, file.value.height])) {
            self.add(name, Plan { file: *file, cut, anchor: [0, 0], blame: file.path });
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
                Found::Sound(settings) => self.add_sprite(file, settings.value, settings.path, report),
                Found::Missing if self.get(file.name).is_none() => {
                    self.add_sprite(file, &Settings::default(), file.path, report);
                }
                _ => {}
            }
        }
    }

    fn add_sprite(&mut self, file: Source<'a, Picture>, settings: &Settings, blame: &'a str, report: &mut Report) {
        if let Some(cut) = report.check(blame, Cut::sprite(settings, [file.value.width, file.value.height])) {
            self.add(file.name.to_owned(), Plan { file, cut, anchor: settings.anchor.in_frame(cut.grid.tile), blame });
        }
    }

    fn add(&mut self, name: String, plan: Plan<'a>) {
        self.names.insert(name, self.plans.len());
        self.plans.push(plan);
    }

    /// Makes the records, given the pieces of each plan.
    pub fn finish<'p>(
        self,
        pieces: &[&'p Pieces],
        text: &mut Text,
        report: &mut Report,
    ) -> (Vec<Sheet>, Vec<SheetFrame>, Images<'p>) {
        let (mut frames, mut images, mut starts) = (Vec::new(), Images::default(), Vec::new());
        for (plan, pieces) in self.plans.iter().zip(pieces) {
            plan.warn(pieces, report);
            starts.push(append(&mut frames, plan.frames(pieces, &mut images)).start);
        }
        let sheets = self.names.iter().map(|(name, &at)| {
            let (Cut { frames, directions, .. }, first_frame) = (self.plans[at].cut, starts[at]);
            Sheet { handle: Handle::new(name), name: text.add(name), first_frame, frames, directions, palette: 0 }
        });
        let mut sheets: Vec<Sheet> = sheets.collect();
        sheets.sort_by_key(|sheet| sheet.handle);
        (sheets, frames, images)
    }
}

impl Plan<'_> {
    fn warn(&self, pieces: &Pieces, report: &mut Report) {
        if let Some(warning) = &pieces.warning {
            report.warn(self.file.path, warning.clone());
        }
        if pieces.left_out {
            let cause = format!("there are pictures after frame {}, which were left out", self.cut.frames);
            report.warn(self.blame, Fault::new(cause, "raise `frames`, or erase them"));
        }
    }

    /// Offsets are kept from the shared anchor, so trimming never moves a frame.
    fn frames<'p>(&self, pieces: &'p Pieces, images: &mut Images<'p>) -> impl Iterator<Item = SheetFrame> {
        let (anchor, cell_size) = (self.anchor, pieces.cell_size);
        let from_anchor = move |corner: [usize; 2]| [0, 1].map(|axis| (corner[axis] as i32 - anchor[axis]) as i16);
        pieces.frames.iter().map(move |piece| {
            let (image, corner) = match piece {
                Some((image, corner)) => (images.add(image), *corner),
                None => (SheetFrame::EMPTY, [0, 0]),
            };
            SheetFrame { image, offset: from_anchor(corner), cell_offset: from_anchor([0, 0]), cell_size }
        })
    }
}
