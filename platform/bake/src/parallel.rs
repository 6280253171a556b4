//! Spreads independent jobs over all cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

/// The result of `job` for each item, in the items' order. Each thread has a scratch value of its own.
pub fn map<T: Sync, S: Default, R: Send>(items: &[T], job: impl Fn(&T, &mut S) -> R + Sync) -> Vec<R> {
    // Files differ in size a thousandfold, so threads take one at a time rather than equal shares.
    let next = AtomicUsize::new(0);
    let results: Mutex<Vec<Option<R>>> = Mutex::new(items.iter().map(|_| None).collect());
    on_all_cores(items.len(), &|| {
        let mut scratch = S::default();
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(at) else { return };
            let result = job(item, &mut scratch);
            results.lock().unwrap_or_else(PoisonError::into_inner)[at] = Some(result);
        }
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect()
}

/// Runs `work` once on each of at most `most` threads, this one among them. It is not generic, because the code that
/// starts a thread is slow to compile.
fn on_all_cores(most: usize, work: &(dyn Fn() + Sync)) {
    let threads = thread::available_parallelism().map_or(1, usize::from).min(most);
    thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        let others: Vec<_> = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        work();
        for other in others {
            other.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    });
}
