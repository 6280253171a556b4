//! Racing several jobs on a machine that is never quite quiet.

use crate::FRAMES;
use std::time::{Duration, Instant};

/// How long a job runs before the next has its turn: long enough to warm the caches, and short enough that a busy
/// spell on the machine falls on all alike.
const TURN: Duration = Duration::from_millis(25);
/// Even the slowest job gets this many cycles.
const FEWEST_CYCLES: u32 = 2;

/// Something to time. Given a frame's number, it does that frame's work and says how long the part that counts took.
pub type Job<'a> = Box<dyn FnMut(usize) -> Duration + 'a>;

/// How long `work` takes.
pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Lets the jobs take turns for about `budget`, and returns each one's milliseconds a frame.
///
/// Frames always run in whole cycles. Each frame keeps its own minimum and the result is the mean of those, so the
/// cheapest frame cannot stand for the others. All jobs get the same time, so slow ones sit out some rounds.
pub fn race(jobs: &mut [Job], budget: Duration) -> Vec<f64> {
    #[derive(Clone)]
    struct Record {
        best: [Duration; FRAMES],
        spent: Duration,
        cycles: u32,
    }
    let mut records = vec![Record { best: [Duration::MAX; FRAMES], spent: Duration::ZERO, cycles: 0 }; jobs.len()];
    let rounds = (budget.div_duration_f64(TURN) / jobs.len().max(1) as f64).max(FEWEST_CYCLES.into()) as u32;
    for round in 1..=rounds {
        for (job, record) in jobs.iter_mut().zip(&mut records) {
            while record.spent < TURN * round || (round == rounds && record.cycles < FEWEST_CYCLES) {
                record.spent += time(|| {
                    for (frame, best) in record.best.iter_mut().enumerate() {
                        *best = job(frame).min(*best);
                    }
                });
                record.cycles += 1;
            }
        }
    }
    records.iter().map(|record| record.best.iter().sum::<Duration>().as_secs_f64() * 1e3 / FRAMES as f64).collect()
}
