//! Follows a map's references to its tilesets and their images.

use super::cut::TileCut;
use super::sheets::Sheets;
use crate::files;
use crate::formats::tiled::{Grid, ImageLink, TiledMap, Tileset, TilesetSource};
use crate::report::{Fault, Report};
use crate::sources::{Found, Shelf, Source, Sources};
use rushlight_api::pack::layout::PictureRecord;

/// A tileset, and the file that its paths start from.
#[derive(Clone, Copy)]
pub struct Linked<'a> {
    pub path: &'a str,
    pub tileset: &'a Tileset,
}

/// Each of a map's tilesets with its first gid, or `None` once any has been reported.
pub fn link<'a>(
    sources: &'a Sources,
    map: &Source<'a, TiledMap>,
    report: &mut Report,
) -> Option<Vec<(u32, Linked<'a>)>> {
    let mut link_one = |source: &'a TilesetSource| match source {
        TilesetSource::Embedded(tileset) => Some(Linked { path: map.path, tileset }),
        TilesetSource::External { line, source } => {
            let file = follow(&sources.tilesets, "tsx", map.path, *line, source, report)?;
            Some(Linked { path: file.path, tileset: file.value })
        }
    };
    let linked: Vec<_> = map.value.tilesets.iter().map(|(first, source)| Some((*first, link_one(source)?))).collect();
    linked.into_iter().collect()
}

/// The file that line `line` of `from` refers to.
fn follow<'a, T>(
    shelf: &'a Shelf<T>,
    extension: &str,
    from: &str,
    line: u32,
    reference: &str,
    report: &mut Report,
) -> Option<Source<'a, T>> {
    let (cause, remedy) = match files::join(from, reference).as_deref().map(files::split_extension) {
        None => ("is outside the data folder", "move it inside, and locate it again in Tiled".to_owned()),
        Some((_, found)) if !found.eq_ignore_ascii_case(extension) => {
            ("is not in a supported format", format!("save it as .{extension}"))
        }
        Some((name, _)) => match shelf.find(name) {
            Found::Sound(file) => return Some(file),
            Found::Broken => return None,
            Found::Missing => ("is missing", "restore it, or locate it again in Tiled".to_owned()),
        },
    };
    report.error(from, Fault::new(format!("{reference} {cause}"), remedy).at(line));
    None
}

/// Why a tile has no picture.
pub enum NoPicture {
    /// Its image is at fault, and that has been reported.
    Reported,
    NoSuchTile,
}

impl<'a> Linked<'a> {
    /// Cuts the tileset's sheet, and checks all of its images, whether or not a map has used them yet.
    pub fn prepare(self, sources: &'a Sources, sheets: &mut Sheets<'a>, report: &mut Report) {
        if let Some((link, grid)) = &self.tileset.sheet
            && let Some(file) = follow(&sources.pictures, "png", self.path, link.line, &link.source, report)
        {
            sheets.tiles(&file, TileCut { grid: *grid, key: link.key, transposed: false }, report);
        }
        for link in self.tileset.tiles.values().filter_map(|tile| tile.image.as_ref()) {
            follow(&sources.pictures, "png", self.path, link.line, &link.source, report);
        }
    }

    /// The still picture of tile `id`. Its bottom-left corner is that of its cell, as in Tiled.
    pub fn picture(
        self,
        id: u32,
        transposed: bool,
        sources: &'a Sources,
        sheets: &mut Sheets<'a>,
        report: &mut Report,
    ) -> Result<PictureRecord, NoPicture> {
        let own_image = || self.tileset.tiles.get(&id)?.image.as_ref();
        let (link, grid, frame): (&ImageLink, _, _) = match &self.tileset.sheet {
            Some((link, grid)) => (link, Some(*grid), id),
            None => (own_image().ok_or(NoPicture::NoSuchTile)?, None, 0),
        };
        let file =
            follow(&sources.pictures, "png", self.path, link.line, &link.source, report).ok_or(NoPicture::Reported)?;
        let image = [file.value.width, file.value.height];
        let grid = grid.unwrap_or(Grid { tile: image, margin: 0, spacing: 0 });
        if frame >= grid.count(image).into_iter().product() {
            return Err(NoPicture::NoSuchTile);
        }

        let sheet = sheets.tiles(&file, TileCut { grid, key: link.key, transposed }, report);
        let [width, height] = grid.tile.map(|side| side as u16);
        let size = if transposed { [height, width] } else { [width, height] };
        let [x, y] = self.tileset.offset;
        Ok(PictureRecord { sheet, frame, until_ms: 0, offset: [x, y - size[1] as i16], size })
    }
}
