//! `replay --out` and `--gif`.

use super::Replay;
use crate::display::Renderer;
use crate::error::{Error, Result};
use crate::image::{self, GifWriter};
use crate::recording::{Playback, Recording, Step, show_progress};
use crate::terminal;
use std::ops::Range;

/// A GIF's frames a second, unless `--every` says otherwise.
const GIF_RATE: u64 = 20;

/// Viewers show a frame with a shorter delay for a tenth of a second instead.
const LEAST_HUNDREDTHS: u64 = 2;

/// Plays `ticks`, and writes the pictures that are `wanted`, if any.
pub(super) fn write(
    recording: &Recording,
    ticks: Range<u64>,
    wanted: &Replay,
    game: &mut Playback,
    renderer: &mut Renderer,
) -> Result<()> {
    if let Some(out) = &wanted.out {
        std::fs::create_dir_all(out).map_err(|error| Error::write(out, error))?;
    }
    let mut gif: Option<(GifWriter, [u32; 2])> = None;
    let mut play = |(tick, step): (u64, Step)| {
        show_progress("replaying", tick, &ticks);
        game.take(&step)?;
        let (Step::Tick { input, .. }, Some(count)) = (step, tick.checked_sub(ticks.start)) else { return Ok(()) };
        let rate = u64::from(input.tick_rate());
        let period = wanted.every.unwrap_or(rate / GIF_RATE).max((rate * LEAST_HUNDREDTHS).div_ceil(100));
        let out = wanted.out.as_ref().filter(|_| count.is_multiple_of(wanted.every.unwrap_or(1)));
        let path = wanted.gif.as_ref().filter(|_| count.is_multiple_of(period));
        if out.is_none() && path.is_none() {
            return game.session.draw().map(drop);
        }

        let picture = game.picture(renderer)?;
        out.map_or(Ok(()), |out| image::write_png(&out.join(format!("tick-{tick:06}.png")), picture))?;
        let Some(path) = path else { return Ok(()) };
        let (writer, size) = match &mut gif {
            Some(gif) => gif,
            None => gif.insert((GifWriter::create(path, picture.size)?, picture.size)),
        };
        if *size != picture.size {
            let cause = format_args!("the screen changes size at tick {tick}, which a GIF cannot; use --from or --to");
            return Err(Error::file(path, cause));
        }
        // Rounding the times and not the delays keeps the GIF at the game's pace.
        let hundredths = count.saturating_add(period).saturating_mul(100) / rate - count * 100 / rate;
        writer.add(picture, hundredths.try_into().unwrap_or(u16::MAX))
    };
    let outcome = recording.steps(ticks.start).take_while(|(tick, _)| *tick < ticks.end).try_for_each(&mut play);
    terminal::clear_progress();
    outcome.and(gif.map_or(Ok(()), |(writer, _)| writer.finish()))
}
