//! Measures a session's history, for the `history` benchmark.

use crate::error::Result;
use crate::game::event::Event;
use crate::game::session::{Session, Start};
use crate::game::source::{self, BuiltIn};
use crate::game::timeline::{BUDGET, SECONDS};
use rushlight_api::{Key, Random, Vec2};
use std::path::Path;
use std::time::{Duration, Instant};

const SEEKS: usize = 200;

/// Plays ten minutes of the game in `folder`, or else of `built_in`, then seeks all over them and prints the figures.
/// Returns whether every target was met.
///
/// # Errors
/// If the game cannot be loaded, or panics.
pub fn history(folder: Option<&Path>, built_in: &BuiltIn) -> Result<bool> {
    let (code, data, _) = source::find(folder, built_in)?;
    let mut session = Session::start(&code, data, Start { supervised: true, ..Start::default() })?;
    let (ticks, mut random) = (SECONDS * u64::from(session.tick_rate()), Random::new(1));
    let mut most_bytes = 0;
    for tick in 0..ticks {
        // A busy player, whose mouse never rests.
        session.send(Event::Pointer(Vec2::new(random.below(640) as f32, random.below(360) as f32)));
        if tick % 10 == 0 {
            let key = [Key::W, Key::A, Key::S, Key::D][random.below(4) as usize];
            session.send(Event::switch(key, random.below(2) == 0));
        }
        session.tick()?;
        session.snapshot_if_due()?;
        most_bytes = most_bytes.max(session.history_bytes());
    }
    let share = session.time_on_history().as_secs_f64() / SECONDS as f64 * 100.0;
    println!("  state           {} bytes", session.save()?.len());
    println!("  memory          {:.2} MB at most, of {} MB", most_bytes as f64 / 1048576.0, BUDGET >> 20);
    println!("  history's cost  {share:.3}% of the time played, with a target of 3%");

    let slowest = time("seek anywhere", || session.seek(random.below(ticks as u32).into()))?;
    session.seek(ticks / 4)?;
    time("step back", || session.step(-1))?;
    Ok(most_bytes <= BUDGET && share < 3.0 && slowest < Duration::from_millis(100))
}

/// Prints how long `work` takes, and returns the longest.
fn time(name: &str, mut work: impl FnMut() -> Result<()>) -> Result<Duration> {
    let once = |_| {
        let began = Instant::now();
        work().map(|()| began.elapsed())
    };
    let mut times = (0..SEEKS).map(once).collect::<Result<Vec<_>>>()?;
    times.sort();
    println!("  {name:15} median {:.1?}, slowest {:.1?}, with a target of 100ms", times[SEEKS / 2], times[SEEKS - 1]);
    Ok(times[SEEKS - 1])
}
