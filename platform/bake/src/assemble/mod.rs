//! The second stage of a bake: decoded files in, one pack out.
//!
//! References are followed and records made afresh each time, which is quick. Work on pixels goes through [`Memory`].

mod atlas;
mod colors;
mod cut;
mod derive;
mod loss;
mod maps;
mod memory;
mod models;
mod objects;
mod palettes;
mod quantize;
mod sheets;
mod sounds;
mod space;
mod texts;
mod tiles;
mod timing;

pub use memory::Memory;

use crate::Statistics;
use crate::formats::properties::Value;
use crate::progress::Meter;
use crate::report::{BakeErrors, Report};
use crate::sources::Sources;
use rushlight_api::pack::Pack;
use rushlight_api::pack::layout::{PropertyRecord, Span, Tables, property};
use rushlight_commands::raw::{Art, Atlas, Image, TextRange};
use std::collections::HashMap;

/// Builds the pack, unless `report` has or gains an error.
pub fn assemble(
    sources: &Sources,
    memory: &mut Memory,
    meter: Meter,
    report: &mut Report,
    statistics: &mut Statistics,
) -> Result<Pack, BakeErrors> {
    let mut text = Text::default();
    let models = models::build(sources, memory, meter, report);
    let mut sheets = sheets::Sheets::new(sources);
    // Maps go first, because a tileset decides how its image is cut.
    let maps = maps::assemble(sources, &mut sheets, &mut text, report);
    sheets.add_sprites(report);
    let mut records = models::Records::after(maps.tables().properties);
    for model in &models {
        model.add_sheets(&mut sheets, report);
        model.add_records(&mut records, &mut text);
    }
    let kinds = objects::assemble(sources, &sheets, &mut text, report);
    let text_files = texts::assemble(sources, &mut text, report);
    // No error depends on pixels. Stopping here means that a half-saved file, even the palette, costs no remembered work.
    report.stop_on_errors()?;

    let colored = memory.cut(sources, sheets.plans(), meter);
    let sheets::Finished { sheets, frames, timings, images } = sheets.finish(&colored.sheets, &mut text, report);
    let (palettes, sounds) = (colored.palettes.finish(&mut text), sounds::assemble(sources, &mut text));
    let pages = images.pack();

    let atlas = Atlas { images: &pages.images, pixels: &pages.pixels };
    let art = Art { id: 0, atlas, sheets: &sheets, frames: &frames, palettes: &palettes, text: &text.bytes };
    let pack = Tables {
        art,
        kinds: &kinds,
        timings: &timings.records,
        durations: &timings.durations,
        clips: &timings.clips,
        sounds: &sounds.records,
        samples: &sounds.samples,
        streams: &sounds.streams,
        text_files: &text_files,
        models: records.tables(),
        properties: &records.properties,
        ..maps.tables()
    }
    .to_pack();
    let area = |image: &Image| usize::from(image.width) * usize::from(image.height);
    let drawn = frames.iter().filter_map(|frame| pages.images.get(frame.image as usize));
    let image_pixels = pages.images.iter().map(area).sum();
    *statistics = Statistics {
        sprites: sheets.len(),
        frames: frames.len(),
        images: pages.images.len(),
        pages: pages.count,
        image_pixels,
        duplicates: drawn.clone().count() - pages.images.len(),
        duplicate_bytes: drawn.map(area).sum::<usize>() - image_pixels,
        palettes: palettes.len(),
        sounds: sounds.records.len(),
        sound_bytes: size_of_val(&sounds.samples[..]) + sounds.streams.len(),
        page_pixels: pages.pixels.len(),
        maps: maps.tables().maps.len(),
        models: models.len(),
        objects: kinds.len(),
        bytes: pack.bytes().len(),
        sheets_cut: colored.made,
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

fn property_record(name: &str, value: &Value, all: &mut Text) -> PropertyRecord {
    let (kind, text, number) = match value {
        Value::Text(text) => (property::TEXT, text.as_str(), 0.0),
        Value::Number(number) => (property::NUMBER, "", *number),
        Value::Flag(flag) => (property::FLAG, "", f64::from(*flag)),
    };
    PropertyRecord { name: all.add(name), text: all.add(text), number, kind, reserved: 0 }
}

/// Adds records to a section, and says where they went.
fn append<T>(section: &mut Vec<T>, records: impl IntoIterator<Item = T>) -> Span {
    let start = section.len();
    section.extend(records);
    Span { start: start as u32, count: (section.len() - start) as u32 }
}
