//! A map's cells, and the tiles that they show.

use super::{MapBuilder, append, flags};
use crate::assemble::tiles::{Linked, NoPicture};
use crate::formats::tiled::{Chunk, Contents, Gid, Orientation, TiledMap};
use crate::report::Fault;
use rushlight_api::pack::layout::{PictureRecord, Span, TileRecord, cell};

/// Tiled keeps an infinite map in squares of this many cells, whatever the size of the chunks in its file.
const BLOCK: i32 = 16;

/// The cells that every tile layer of a map covers.
#[derive(Clone, Copy)]
pub struct Area {
    pub corner: [i32; 2],
    pub size: [u32; 2],
}

impl Area {
    pub fn of(map: &TiledMap) -> Self {
        if !map.infinite {
            return Self { corner: [0, 0], size: map.size };
        }
        let chunks = map.layers.iter().flat_map(|layer| match &layer.contents {
            Contents::Cells(chunks) => &chunks[..],
            _ => &[],
        });
        let blocks = chunks.flat_map(Chunk::tiles).map(|(at, _)| at.map(|at| at.div_euclid(BLOCK)));
        let widen = |[left, top, right, bottom]: [i32; 4], other: [i32; 4]| {
            [left.min(other[0]), top.min(other[1]), right.max(other[2]), bottom.max(other[3])]
        };
        match blocks.map(|[x, y]| [x, y, x + 1, y + 1]).reduce(widen).map(|edges| edges.map(|edge| edge * BLOCK)) {
            Some([left, top, right, bottom]) => {
                Self { corner: [left, top], size: [right.abs_diff(left), bottom.abs_diff(top)] }
            }
            None => Self { corner: [0, 0], size: [1, 1] },
        }
    }

    pub fn count(self) -> usize {
        (self.size[0] as usize).saturating_mul(self.size[1] as usize)
    }

    fn index(self, at: [i32; 2]) -> Option<usize> {
        let [x, y] = [0, 1].map(|axis| (at[axis] - self.corner[axis]) as u32);
        (x < self.size[0] && y < self.size[1]).then(|| y as usize * self.size[0] as usize + x as usize)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Placing {
    Cell,
    Object,
}

/// What needs a tile record of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileKey {
    /// Its address, since a template can bring a tileset that the map does not list.
    tileset: usize,
    id: u32,
    transposed: bool,
    fills_cell: bool,
}

impl<'a> MapBuilder<'a, '_, '_> {
    pub(super) fn cells(&mut self, chunks: &[Chunk], area: Area, line: u32) -> Option<Span> {
        let (mut cells, mut outside) = (vec![0; area.count()], false);
        for (at, gid) in chunks.iter().flat_map(Chunk::tiles) {
            match area.index(at) {
                Some(index) => cells[index] = self.cell(gid, self.tilesets.locate(gid), Placing::Cell, line)?,
                None => outside = true,
            }
        }
        if outside {
            let fault = Fault::new("tiles outside the map were left out", "resize the map in Tiled");
            self.report.warn(self.file.path, fault.at(line));
        }
        Some(append(&mut self.out.cells, cells))
    }

    /// The cell that shows `gid`, which was `found` in a tileset.
    pub(super) fn cell(
        &mut self,
        gid: Gid,
        found: Option<(Linked<'a>, u32)>,
        placing: Placing,
        line: u32,
    ) -> Option<u32> {
        let hexagonal = self.file.value.orientation == Orientation::Hexagonal;
        let tile = found.ok_or(NoPicture::NoSuchTile).and_then(|(linked, id)| {
            let key = TileKey {
                tileset: std::ptr::from_ref(linked.tileset).addr(),
                id,
                transposed: gid.transposed() && !hexagonal,
                fills_cell: linked.tileset.fills_cell && placing == Placing::Cell,
            };
            self.known.get(&key).copied().map_or_else(|| self.add_tile(linked, key), Ok)
        });
        let turns = if hexagonal { gid.sixths() } else { 0 };
        match tile {
            Ok(tile) => Some(
                tile | flags([
                    (gid.flip_x(), cell::FLIP_X),
                    (gid.flip_y(), cell::FLIP_Y),
                    (turns & 1 != 0, cell::TURN_60),
                    (turns & 2 != 0, cell::TURN_120),
                ]),
            ),
            Err(NoPicture::Reported) => None,
            Err(NoPicture::NoSuchTile) => {
                let cause = format!("tile {}, or a frame of its animation, is in no tileset", gid.number());
                self.fail(Fault::new(cause, "check whether the tileset's image has shrunk, or erase the tile").at(line))
            }
        }
    }

    fn add_tile(&mut self, linked: Linked<'a>, key: TileKey) -> Result<u32, NoPicture> {
        let (data, still) = (linked.data(key.id), [(key.id, 0)]);
        let frames = data.map(|data| &data.animation[..]).filter(|frames| !frames.is_empty()).unwrap_or(&still);
        self.spend(frames.len()).ok_or(NoPicture::Reported)?;

        let (mut pictures, mut until_ms) = (Vec::new(), 0u32);
        for &(id, duration) in frames {
            until_ms = until_ms.saturating_add(duration);
            let picture = linked.picture(id, key.transposed, self.sources, self.sheets, self.report)?;
            pictures.push(self.place(PictureRecord { until_ms, ..picture }, linked, key));
        }
        let properties = [&linked.tileset.properties].into_iter().chain(data.map(|data| &data.properties));
        let record = TileRecord {
            class: self.text.add(data.map_or("", |data| &data.class)),
            properties: self.properties(properties).ok_or(NoPicture::Reported)?,
            shapes: self
                .shapes(linked, data.map_or(&[], |data| &data.shapes), key.transposed)
                .ok_or(NoPicture::Reported)?,
            pictures: append(&mut self.out.pictures, pictures),
            id: key.id,
        };
        self.out.tiles.push(record);
        self.known.insert(key, self.out.tiles.len() as u32);
        Ok(self.out.tiles.len() as u32)
    }

    /// Stands a picture on the bottom-left corner of its cell, as Tiled does.
    fn place(&mut self, picture: PictureRecord, linked: Linked, key: TileKey) -> PictureRecord {
        let own = picture.size.map(f32::from);
        let mut room = if key.fills_cell { self.file.value.tile_size.map(|side| side as f32) } else { own };
        // Tiled scales a tile before it turns it.
        if key.fills_cell && key.transposed {
            room.reverse();
        }
        let mut scale = [room[0] / own[0], room[1] / own[1]];
        if linked.tileset.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let size = [0, 1].map(|axis| (own[axis] * scale[axis]).round().max(1.0));
        let [x, y] =
            [0, 1].map(|axis| f32::from(linked.tileset.offset[axis]) * scale[axis] + (room[axis] - size[axis]) / 2.0);
        let (offset, size) = ([x, y - room[1]].map(|at| at.round() as i16), size.map(|side| side as u16));

        for axis in 0..2 {
            self.reach[axis] = self.reach[axis].min(offset[axis].into());
            self.reach[axis + 2] = self.reach[axis + 2].max(i32::from(offset[axis]) + i32::from(size[axis]));
        }
        let frame_size = if size == picture.size { [0, 0] } else { picture.size };
        PictureRecord { offset, size, frame_size, ..picture }
    }
}
