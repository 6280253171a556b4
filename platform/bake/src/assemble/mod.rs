//! The second stage of a bake: decoded files in, one pack out.
//!
//! References are followed and records made afresh each time, which is quick. Work on pixels goes through [`Memory`].

mod atlas;
mod colors;
mod cut;
mod maps;
mod memory;
mod objects;
mod quantize;
mod sheets;
mod tiles;

pub use memory::Memory;

use crate::Statistics;
use crate::report::{BakeErrors, Report};
use crate::sources::Sources;
use rushlight_api::pack::Pack;
use rushlight_api::pack::layout::{Span, Tables};
use rushlight_commands::raw::{Art, Atlas, TextRange};
use std::collections::HashMap;

/// Builds the pack, unless `report` has or gains an error.
pub fn assemble(
    sources: &Sources,
    memory: &mut Memory,
    report: &mut Report,
    statistics: &mut Statistics,
) -> Result<Pack, BakeErrors> {
    let mut text = Text::default();
    let mut palettes = colors::palettes(sources, &mut text);
    let mut sheets = sheets::Sheets::new(sources);
    // Maps go first, because a tileset decides how its image is cut.
    let maps = maps::assemble(sources, &mut sheets, &mut text, report);
    sheets.add_sprites(report);
    let kinds = objects::assemble(sources, &sheets, &mut text, report);
    // No error depends on pixels. Stopping here means that a half-saved file, even the palette, costs no remembered work.
    report.stop_on_errors()?;

    let matcher = memory.matcher(sources);
    palettes[0].colors = colors::padded(matcher.palette());
    let (pieces, sheets_cut) = memory.cut(sheets.plans(), matcher);
    let (sheets, frames, images) = sheets.finish(&pieces, &mut text, report);
    let pages = images.pack();

    let atlas = Atlas { images: &pages.images, pixels: &pages.pixels };
    let art = Art { id: 0, atlas, sheets: &sheets, frames: &frames, palettes: &palettes, text: &text.bytes };
    let pack = Tables { art, kinds: &kinds, ..maps.tables() }.to_pack();
    *statistics = Statistics {
        sprites: sheets.len(),
        frames: frames.len(),
        images: pages.images.len(),
        pages: pages.count,
        image_pixels: pages.images.iter().map(|image| usize::from(image.width) * usize::from(image.height)).sum(),
        page_pixels: pages.pixels.len(),
        maps: maps.tables().maps.len(),
        objects: kinds.len(),
        bytes: pack.bytes().len(),
        sheets_cut,
        ..*statistics
    };
    Ok(pack)
}

/// The pack's text, with each string stored once.
#[derive(Default)]
struct Text {
    bytes: Vec<u8>,
    known: HashMap<String, TextRange>,
}

impl Text {
    fn add(&mut self, text: &str) -> TextRange {
        if let Some(&range) = self.known.get(text) {
            return range;
        }
        let Span { start, count } = append(&mut self.bytes, text.bytes());
        let range = TextRange { start, length: count };
        self.known.insert(text.to_owned(), range);
        range
    }
}

/// Adds records to a section, and says where they went.
fn append<T>(section: &mut Vec<T>, records: impl IntoIterator<Item = T>) -> Span {
    let start = section.len();
    section.extend(records);
    Span { start: start as u32, count: (section.len() - start) as u32 }
}
