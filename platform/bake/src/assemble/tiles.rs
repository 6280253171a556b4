//! Follows a map's references to its tilesets, templates and images.

use super::cut::TileCut;
use super::sheets::Sheets;
use crate::files;
use crate::formats::tiled::{Gid, Grid, ImageLink, Link, TileData, Tileset, TilesetSource};
use crate::report::{Fault, Report};
use crate::sources::{Found, Shelf, Source, Sources};
use rushlight_api::pack::layout::PictureRecord;

/// A tileset, and the file that its paths start from.
#[derive(Clone, Copy)]
pub struct Linked<'a> {
    pub path: &'a str,
    pub tileset: &'a Tileset,
}

/// The tilesets of a map or a template, each with its first gid.
pub struct Tilesets<'a>(Vec<(u32, Linked<'a>)>);

impl<'a> Tilesets<'a> {
    /// Finds those that the file `from` lists. `None` once any has been reported.
    pub fn link(
        sources: &'a Sources,
        from: &'a str,
        list: &'a [(u32, TilesetSource)],
        report: &mut Report,
    ) -> Option<Self> {
        let mut link_one = |source: &'a TilesetSource| match source {
            TilesetSource::Embedded(tileset) => Some(Linked { path: from, tileset }),
            TilesetSource::External(link) => {
                let file = follow(&sources.tilesets, "a tileset", from, link, report)?;
                Some(Linked { path: file.path, tileset: file.value })
            }
        };
        let linked: Vec<_> = list.iter().map(|(first, source)| Some((*first, link_one(source)?))).collect();
        linked.into_iter().collect::<Option<_>>().map(Self)
    }

    pub fn iter(&self) -> impl Iterator<Item = Linked<'a>> {
        self.0.iter().map(|&(_, linked)| linked)
    }

    /// The tileset that holds `gid`, and the tile's id there.
    pub fn locate(&self, gid: Gid) -> Option<(Linked<'a>, u32)> {
        let (first, linked) = self.0[self.0.partition_point(|(first, _)| *first <= gid.number()).checked_sub(1)?];
        Some((linked, gid.number() - first))
    }
}

/// The file that `from` refers to, which should be `what`.
pub fn follow<'a, T>(
    shelf: &'a Shelf<T>,
    what: &str,
    from: &str,
    link: &Link,
    report: &mut Report,
) -> Option<Source<'a, T>> {
    let (cause, remedy) = match files::join(from, &link.source).map(|path| shelf.find_file(&path)) {
        Some(Found::Good(file)) => return Some(file),
        Some(Found::Broken) => return None,
        Some(Found::Missing) => (format!("is missing, or is not {what}"), "restore it, or locate it again in Tiled"),
        None if report.is_in_a_mod(from) => {
            ("is outside the mod".to_owned(), "give the path that it has once the mod is laid over the game's data")
        }
        None => ("is outside the data folder".to_owned(), "move it inside, and locate it again in Tiled"),
    };
    report.error(from, Fault::new(format!("{} {cause}", link.source), remedy).at(link.line));
    None
}

const PICTURE: &str = "a picture that can be baked";

/// Why a tile has no picture.
pub enum NoPicture {
    /// Its image is at fault, and that has been reported.
    Reported,
    NoSuchTile,
}

/// A part of an image that the file `from` refers to, as [`TileData::part`] gives it.
pub fn image_part<'a>(
    from: &str,
    image: &ImageLink,
    part: [u32; 4],
    transposed: bool,
    sources: &'a Sources,
    sheets: &mut Sheets<'a>,
    report: &mut Report,
) -> Option<PictureRecord> {
    let file = follow(&sources.pictures, PICTURE, from, &image.link, report)?;
    let whole = [file.value.width, file.value.height];
    let size = [0, 1].map(|axis| {
        let room = whole[axis].saturating_sub(part[axis]);
        if part[axis + 2] == 0 { room } else { part[axis + 2].min(room) }
    });
    if size.contains(&0) {
        let cause = format!("the tile lies outside {}", image.link.source);
        report.error(from, Fault::new(cause, "check whether the image has shrunk").at(image.link.line));
        return None;
    }
    let region = (size != whole).then_some([part[0], part[1], size[0], size[1]]);
    let cut = TileCut { grid: Grid { tile: size, margin: 0, spacing: 0 }, region, key: image.key, transposed };
    Some(PictureRecord { sheet: sheets.tiles(&file, cut, report), size: drawn_size(cut), ..PictureRecord::default() })
}

fn drawn_size(cut: TileCut) -> [u16; 2] {
    let [width, height] = cut.grid.tile.map(|side| side as u16);
    if cut.transposed { [height, width] } else { [width, height] }
}

impl<'a> Linked<'a> {
    pub fn data(self, id: u32) -> Option<&'a TileData> {
        self.tileset.tiles.get(&id)
    }

    /// Cuts the tileset's sheet, and checks all of its images, whether or not a map has used them yet.
    pub fn prepare(self, sources: &'a Sources, sheets: &mut Sheets<'a>, report: &mut Report) {
        if let Some((image, grid)) = &self.tileset.sheet
            && let Some(file) = follow(&sources.pictures, PICTURE, self.path, &image.link, report)
        {
            sheets.tiles(&file, TileCut { grid: *grid, region: None, key: image.key, transposed: false }, report);
        }
        for image in self.tileset.tiles.values().filter_map(|tile| tile.image.as_ref()) {
            follow(&sources.pictures, PICTURE, self.path, &image.link, report);
        }
    }

    /// The still picture of tile `id`, at its own size and with no offset.
    pub fn picture(
        self,
        id: u32,
        transposed: bool,
        sources: &'a Sources,
        sheets: &mut Sheets<'a>,
        report: &mut Report,
    ) -> Result<PictureRecord, NoPicture> {
        if let Some(TileData { image: Some(image), part, .. }) = self.data(id) {
            return image_part(self.path, image, *part, transposed, sources, sheets, report).ok_or(NoPicture::Reported);
        }
        let (image, grid) = self.tileset.sheet.as_ref().ok_or(NoPicture::NoSuchTile)?;
        let file = follow(&sources.pictures, PICTURE, self.path, &image.link, report).ok_or(NoPicture::Reported)?;
        if id >= grid.count([file.value.width, file.value.height]).into_iter().product() {
            return Err(NoPicture::NoSuchTile);
        }
        let cut = TileCut { grid: *grid, region: None, key: image.key, transposed };
        let sheet = sheets.tiles(&file, cut, report);
        Ok(PictureRecord { sheet, frame: id, size: drawn_size(cut), ..PictureRecord::default() })
    }
}
