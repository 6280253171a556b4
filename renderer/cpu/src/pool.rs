//! The system's threads: helpers that sleep until there is a frame to share.
//!
//! Scoped threads would need no `unsafe`, but starting one takes a tenth of a frame's time, and allocates.

#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

/// Work for any number of threads at once. Each is given its own number, and returns when nothing is left to take.
type Job<'a> = &'a (dyn Fn(usize) + Sync + 'a);

#[derive(Default)]
pub(crate) struct Pool {
    shared: Arc<Shared>,
    helpers: Vec<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    posted: Condvar,
    finished: Condvar,
}

#[derive(Default)]
struct State {
    job: Option<Job<'static>>,
    round: u64,
    working: usize,
    has_panicked: bool,
    is_closing: bool,
}

/// Locks `mutex` even after a panic, which is reported by other means.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    /// A pool of `threads`, counting the caller's. It has fewer if the system refuses more.
    pub fn new(threads: usize) -> Self {
        let shared = Arc::<Shared>::default();
        let spawn = |number: usize| {
            let shared = Arc::clone(&shared);
            thread::Builder::new().name("rasterizer".into()).spawn(move || shared.help(number)).ok()
        };
        Self { helpers: (1..threads).map_while(spawn).collect(), shared }
    }

    pub fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    /// Runs `job` here as number 0, and on each helper that wakes before it is done. A late helper is not waited for,
    /// so a busy machine is no slower for having them.
    pub fn run(&mut self, job: Job) {
        if self.helpers.is_empty() {
            return job(0);
        }
        // SAFETY: only the lifetime changes. Helpers use the job only while counted as working, and `withdraw` below,
        // which runs even if the job panics, does not return until the job is gone and that count is zero.
        let erased = unsafe { std::mem::transmute::<Job, Job<'static>>(job) };
        let mut state = lock(&self.shared.state);
        (state.job, state.round) = (Some(erased), state.round + 1);
        drop(state);
        self.shared.posted.notify_all();
        let own = catch_unwind(AssertUnwindSafe(|| job(0)));
        let has_panicked = self.shared.withdraw();
        if let Err(panic) = own {
            std::panic::resume_unwind(panic);
        }
        assert!(!has_panicked, "a rasterizer thread panicked");
    }
}

impl Shared {
    fn help(&self, number: usize) {
        let mut seen = 0;
        let mut state = lock(&self.state);
        while !state.is_closing {
            let Some(job) = state.job.filter(|_| state.round != seen) else {
                state = self.posted.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            seen = state.round;
            state.working += 1;
            drop(state);
            let outcome = catch_unwind(AssertUnwindSafe(|| job(number)));
            state = lock(&self.state);
            state.working -= 1;
            state.has_panicked |= outcome.is_err();
            self.finished.notify_one();
        }
    }

    /// Takes the job away, waits for those who are working on it, and says whether any of them panicked.
    fn withdraw(&self) -> bool {
        let mut state = lock(&self.state);
        state.job = None;
        // They are at most one band from done, which is sooner than a sleeping thread would wake.
        for _ in 0..200 {
            if state.working == 0 {
                break;
            }
            drop(state);
            (0..32).for_each(|_| std::hint::spin_loop());
            state = lock(&self.state);
        }
        let mut state =
            self.finished.wait_while(state, |state| state.working > 0).unwrap_or_else(PoisonError::into_inner);
        std::mem::take(&mut state.has_panicked)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        lock(&self.shared.state).is_closing = true;
        self.shared.posted.notify_all();
        for helper in self.helpers.drain(..) {
            // A helper catches its job's panics, so there is nothing to learn from how it ended.
            let _ = helper.join();
        }
    }
}
