//! What `rushlight` does where no window can open: walks about by itself, and leaves pictures of the walk.

use crate::display::Renderer;
use crate::error::Result;
use crate::game::event::Event;
use crate::game::session::Session;
use crate::image::{self, GifWriter};
use crate::log::Log;
use crate::recording::Recorder;
use crate::{Options, terminal};
use rushlight_api::Key;
use serde_json::json;
use std::path::Path;

const STILL: &str = "rushlight-tour.png";
const ANIMATION: &str = "rushlight-tour.gif";

/// Frames a second. A GIF counts in hundredths, which this divides.
const FRAME_RATE: u64 = 10;

/// The keys to hold, and for how many of the GIF's frames. Enter gets past a title screen.
/// Each step scrolls the whole picture and costs a whole frame of the file, so there are few.
const WALK: [(&[Key], u64); 5] = [(&[], 15), (&[Key::Enter], 1), (&[], 12), (&[Key::D], 7), (&[], 20)];

/// Plays the tour and writes it into the current folder. `cause` is why there is no window.
pub(crate) fn write(cause: &str, session: &mut Session, options: &Options, log: &mut Log) -> Result<()> {
    terminal::say(format_args!("no display ({cause}), so a short tour goes to {STILL} and {ANIMATION}"));
    log.started(session);
    let outcome = walk(session, options, log).inspect_err(|error| log.panicked(session.ticks(), error));
    let mut recorder = Recorder::new(options);
    recorder.finish(session);
    recorder.take_messages().iter().for_each(terminal::say);
    log.stopped(session, json!({}));
    outcome
}

fn walk(session: &mut Session, options: &Options, log: &mut Log) -> Result<()> {
    let mut renderer = Renderer::new(options)?;
    let mut gif = GifWriter::create(Path::new(ANIMATION), session.config().resolution.size())?;
    let last_tick = options.ticks.unwrap_or(u64::MAX);
    let mut frame = 0;
    'walk: for (keys, frames) in WALK {
        keys.iter().for_each(|&key| session.send(Event::Down(key.into())));
        for _ in 0..frames {
            frame += 1;
            while session.ticks() < (frame * u64::from(session.tick_rate())).div_ceil(FRAME_RATE).min(last_tick) {
                session.tick()?;
            }
            let (commands, atlas) = session.draw()?;
            renderer.draw(commands, atlas);
            renderer.take_messages().iter().for_each(terminal::say);
            log.problems(session);
            gif.add(renderer.picture(), (100 / FRAME_RATE) as u16)?;
            if session.ticks() == last_tick || session.wants_to_quit() {
                break 'walk;
            }
        }
        keys.iter().for_each(|&key| session.send(Event::Up(key.into())));
    }
    gif.finish()?;
    image::write_png(Path::new(STILL), renderer.picture())
}
