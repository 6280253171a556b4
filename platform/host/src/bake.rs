//! `rushlight bake`.

use crate::error::{Error, Result};
use crate::files::replace;
use crate::terminal::{self, bytes, count};
use rushlight_api::pack::layout::MAGIC;
use rushlight_bake::{Baker, Progress, Statistics};
use std::io::Read;
use std::path::Path;
use std::time::Instant;

/// Bakes the folder `data` into the pack file `out`, and says what went into it.
///
/// # Errors
/// If `data` has nothing to bake or a broken file, or `out` is no pack or cannot be written. An older `out` is then
/// left as it was.
pub fn bake(data: &Path, out: &Path) -> Result<()> {
    let began = Instant::now();
    let outcome = Baker::new(data).bake_with_progress(&show);
    terminal::clear_progress();
    let baked = outcome.map_err(|errors| Error::Unusable(errors.to_string()))?;
    baked.warnings().iter().for_each(|warning| terminal::say(format_args!("warning: {warning}")));
    if baked.statistics().files == 0 {
        return Err(Error::file(data, "there is nothing to bake here; name a folder of art, maps or sounds"));
    }
    if is_something_else(out) {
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

fn show(Progress { stage, done, total, .. }: Progress) {
    // A terminal is slower than the baker, so it gets a hundred lines a stage at most.
    if done == total || done.is_multiple_of(total / 100 + 1) {
        terminal::progress(&stage.to_string(), done as u32, total as u32);
    }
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

/// Whether `path` is a file that does not begin as a pack does. A pack cut short may be replaced.
fn is_something_else(path: &Path) -> bool {
    let mut start = Vec::new();
    let mut read = || std::fs::File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut start);
    // Opening a pipe would wait for a writer.
    path.is_file() && read().is_ok() && !MAGIC.starts_with(&start)
}
