//! `replay --check`: finds the first tick at which today's code gives another state, and the first with other pixels.

use crate::display::Renderer;
use crate::error::{Error, Result};
use crate::recording::picture_check::{self, PictureCheck, Region};
use crate::recording::state_check::{self, StateCheck};
use crate::recording::{Playback, Recording, Step, first_difference, first_difference_among, show_progress, unpack};
use crate::terminal;
use std::ops::Range;

/// The ticks over which differing pixels are gathered. Each finds half of the region; more would smear what moves.
const GATHERING: u64 = 10;

#[derive(Default)]
struct Findings {
    /// How many ticks have been compared.
    states: u64,
    pictures: u64,
    /// The lines that tell of the state's first difference.
    state: Vec<String>,
    /// The columns that it was in, if they are known.
    columns: Vec<u64>,
    /// Whether there is nothing more to learn of it.
    is_explained: bool,
    /// The first tick whose pixels differ, the screen's size then, and where.
    pixels: Option<(u64, [u32; 2], Region)>,
}

pub(super) fn run(
    recording: &Recording,
    ticks: Range<u64>,
    game: &mut Playback,
    renderer: &mut Renderer,
) -> Result<()> {
    let (mut findings, mut reached) = (Findings::default(), ticks.start);
    let mut outcome = Ok(());
    for (tick, step) in recording.steps(ticks.start) {
        let is_next_tick = matches!(step, Step::Tick { .. } | Step::Start { .. });
        // Past the range or not, the next keyframe may tell more of a difference.
        let is_over = match findings.state.is_empty() {
            true => tick >= ticks.end && is_next_tick,
            false => findings.is_explained || matches!(step, Step::Start { .. }),
        };
        if is_over || outcome.is_err() {
            break;
        }
        reached = tick;
        outcome = game.take(&step).and_then(|()| match step {
            _ if tick < ticks.start => Ok(()),
            Step::Start { state, .. } | Step::Keyframe(state) => findings.compare_whole(tick, &unpack(state)?, game),
            Step::Tick { state, picture, .. } if findings.state.is_empty() => {
                findings.compare_state(tick, state, game)?;
                findings.compare_picture(tick, picture, game, renderer)
            }
            _ => Ok(()),
        });
        show_progress("checking", tick, &ticks);
    }
    terminal::clear_progress();
    findings.report(ticks, reached, outcome)
}

impl Findings {
    fn compare_state(&mut self, tick: u64, recorded: Option<StateCheck>, game: &mut Playback) -> Result<()> {
        let Some(recorded) = recorded else { return Ok(()) };
        let state = game.session.save()?;
        self.states += 1;
        if state_check::of(&state) != recorded {
            let suspects = state_check::suspects(&state, recorded);
            let name = |suspect: &state_check::Suspect| {
                let value = suspect.value.as_ref().map_or_else(String::new, |value| format!(" (now {value})"));
                format!("`{}`{value}", suspect.path.escape_debug())
            };
            let names = suspects.iter().map(name).collect::<Vec<_>>().join(", ");
            let names = if names.is_empty() { "several fields" } else { &names };
            self.state.push(format!("tick {tick}: the state first differs, in {names}"));
            self.columns = suspects.iter().map(|suspect| suspect.column).collect();
        }
        Ok(())
    }

    /// Compares with a whole recorded state, which gives values and the items of lists.
    fn compare_whole(&mut self, tick: u64, recorded: &[u8], game: &mut Playback) -> Result<()> {
        let found = game.session.save()?;
        let when = if self.state.is_empty() { "the state differs before it" } else { "before it" };
        self.is_explained = !self.state.is_empty();
        let difference = match self.columns.as_slice() {
            [] => first_difference(recorded, &found),
            columns => first_difference_among(recorded, &found, columns),
        };
        if let Some(difference) = difference {
            self.state.push(format!("tick {tick}: {when}, {difference}"));
            self.is_explained = true;
        }
        Ok(())
    }

    fn compare_picture(
        &mut self,
        tick: u64,
        recorded: Option<PictureCheck>,
        game: &mut Playback,
        renderer: &mut Renderer,
    ) -> Result<()> {
        // Another state draws other pixels, which is no news.
        let is_wanted =
            self.state.is_empty() && self.pixels.as_ref().is_none_or(|(first, ..)| tick < first + GATHERING);
        // The game draws all the same, since that may be where it panics.
        let Some(recorded) = recorded.filter(|_| is_wanted) else { return game.session.draw().map(drop) };
        let picture = game.picture(renderer)?;
        let found = picture_check::of(picture, tick);
        self.pictures += 1;
        if found != recorded {
            self.pixels.get_or_insert((tick, picture.size, Region::default())).2.add(recorded, found);
        }
        Ok(())
    }

    fn report(self, ticks: Range<u64>, reached: u64, outcome: Result<()>) -> Result<()> {
        let mut lines = Vec::from_iter(self.pixels.map(|(tick, size, region)| {
            let [[left, right], [top, bottom]] = region.bounds(size);
            format!("tick {tick}: the pixels first differ, at about x {left} to {right}, y {top} to {bottom}")
        }));
        lines.extend(self.state);
        match outcome {
            Err(error @ Error::Unusable(_)) => return Err(error),
            Err(error) => lines.push(format!("tick {reached}: {error}")),
            Ok(()) => {}
        }
        if !lines.is_empty() {
            return Err(Error::Failed(lines.join("\n")));
        }
        let (first, last, all) = (ticks.start, ticks.end - 1, ticks.end - ticks.start);
        let Self { states, pictures, .. } = self;
        terminal::say(match states == all && pictures == all {
            true => format!("ticks {first} to {last} replay to the same state and pixels"),
            false => format!(
                "no difference in ticks {first} to {last}; of these {all}, the recording checks the state after \
                 {states} and the pixels after {pictures}"
            ),
        });
        Ok(())
    }
}
