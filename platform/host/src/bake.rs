//! `rushlight bake`.

use crate::Options;
use crate::data::{Oven, bake_aloud};
use crate::error::{Error, Result};
use crate::files::replace;
use crate::mods::{self, Home, Sources};
use crate::terminal::{self, bytes, count};
use rushlight_api::pack::layout::MAGIC;
use rushlight_bake::{BUNDLE_MAGIC, Baker, Statistics};
use std::io::Read;
use std::path::Path;
use std::time::Instant;

/// Bakes the folder `data` into the pack file `out`, under [`Options::mods`], and says what went into it.
///
/// # Errors
/// If `data` has nothing to bake or a broken file, or `out` is no pack or cannot be written. An older `out` is then
/// left as it was.
pub fn bake(data: &Path, out: &Path, options: &Options) -> Result<()> {
    let began = Instant::now();
    let home = Home { folder: Some(data.parent().unwrap_or(data).into()), sources: Sources::Folder(data.into()) };
    // A missing folder is a slip here, and not a game without assets.
    let oven = if data.exists() { mods::by_flag(&home, options, None)? } else { None };
    let outcome = bake_aloud(&mut oven.map_or_else(|| Baker::new(data), Oven::into_baker));
    let baked = outcome.map_err(|errors| Error::Unusable(errors.to_string()))?;
    baked.warnings().iter().for_each(|warning| terminal::say(format_args!("warning: {warning}")));
    if baked.statistics().files == 0 {
        return Err(Error::file(data, "there is nothing to bake here; name a folder of art, maps or sounds"));
    }
    if is_something_else(out, MAGIC) {
        return Err(Error::file(out, "this is not a pack, and would be lost; choose another name, or delete it"));
    }
    replace(out, baked.bytes()).map_err(|error| Error::write(out, error))?;

    let (statistics, seconds) = (baked.statistics(), began.elapsed().as_secs_f64());
    let (files, read, written) = (count(statistics.files, "file"), statistics.source_bytes, statistics.bytes);
    let (read, written) = (bytes(read), bytes(written));
    terminal::say(format_args!("baked {files} ({read}) into {} ({written}) in {seconds:.2} s", out.display()));
    report(&statistics).for_each(terminal::print);
    Ok(())
}

/// Gathers the files of the folder `data` into the file `out`, which lets a game without that folder take mods.
///
/// # Errors
/// If a file cannot be read, or `out` is something else or cannot be written.
pub fn bundle(data: &Path, out: &Path) -> Result<()> {
    let sources = rushlight_bake::bundle(data).map_err(|errors| Error::Unusable(errors.to_string()))?;
    if is_something_else(out, BUNDLE_MAGIC) {
        return Err(Error::file(out, "this is not a game's sources, and would be lost; choose another name"));
    }
    replace(out, &sources).map_err(|error| Error::write(out, error))?;
    terminal::say(format_args!("gathered the sources into {} ({})", out.display(), bytes(sources.len())));
    Ok(())
}

/// A line for each kind of thing that the pack has.
fn report(statistics: &Statistics) -> impl Iterator<Item = String> {
    let &Statistics { sprites, frames, images, duplicates, pages, palettes, maps, objects, sounds, .. } = statistics;
    let (used, room, saved) = (statistics.image_pixels, statistics.page_pixels, statistics.duplicate_bytes);
    let (full, images) = ((used * 100).checked_div(room).unwrap_or(0), count(images, "image"));
    let lines = [
        ("sprites", sprites, format!("{sprites}, with {}", count(frames, "frame"))),
        ("duplicates", sprites, format!("{}, saving {}", count(duplicates, "frame"), bytes(saved))),
        ("atlas", pages, format!("{images} on {}, {}, {full}% full", count(pages, "page"), bytes(room))),
        ("palettes", palettes, palettes.to_string()),
        ("maps", maps, maps.to_string()),
        ("objects", objects, objects.to_string()),
        ("sounds", sounds, format!("{sounds}, {}", bytes(statistics.sound_bytes))),
    ];
    lines.into_iter().filter(|&(_, number, _)| number > 0).map(|(name, _, text)| format!("  {name:<12}{text}"))
}

/// Whether `path` is a file that does not begin with `magic`. One that is cut short may be replaced.
fn is_something_else(path: &Path, magic: [u8; 8]) -> bool {
    let mut start = Vec::new();
    let mut read = || std::fs::File::open(path)?.take(magic.len() as u64).read_to_end(&mut start);
    // Opening a pipe would wait for a writer.
    path.is_file() && read().is_ok() && !magic.starts_with(&start)
}
