//! Spreads independent jobs over all cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// The result of `job` for each item, in the items' order. Each thread has a scratch value of its own.
pub fn map<T: Sync, S: Default, R: Send>(items: &[T], job: impl Fn(&T, &mut S) -> R + Sync) -> Vec<R> {
    // Files differ in size a thousandfold, so threads take one at a time rather than equal shares.
    let next = AtomicUsize::new(0);
    let work = || {
        let (mut scratch, mut results) = (S::default(), Vec::new());
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(at) else { return results };
            results.push((at, job(item, &mut scratch)));
        }
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(items.len());
    let mut results = thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        let others: Vec<_> = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let mut results = work();
        for other in others {
            results.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    });
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
