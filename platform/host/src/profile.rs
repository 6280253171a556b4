//! The engine's own named scopes, for the debugger's profiler.
//!
//! A scope is only a name and two readings of a clock that every thread shares, the game's too. How scopes nest is
//! worked out later from their times, by whoever looks at them.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

/// Scopes past this many are dropped until the next [`take`].
const MAX_SPANS: usize = 1 << 16;

static IS_ON: AtomicBool = AtomicBool::new(false);
static FINISHED: Mutex<Vec<Span>> = Mutex::new(Vec::new());

thread_local!(static IS_IGNORED: Cell<bool> = const { Cell::new(false) });

/// A scope that has ended, timed by [`now`].
pub(crate) struct Span {
    pub name: &'static str,
    pub start: u64,
    pub end: u64,
}

/// Times the code from here until it is dropped.
#[must_use = "a scope ends when it is dropped, so give it a name"]
pub(crate) struct Scope {
    name: &'static str,
    start: Option<u64>,
}

pub(crate) fn scope(name: &'static str) -> Scope {
    Scope { name, start: (is_on() && !IS_IGNORED.get()).then(|| now()) }
}

/// Leaves out the scopes of a thread that works in the background, and so is no part of any frame.
pub(crate) fn ignore_this_thread() {
    IS_IGNORED.set(true);
}

impl Drop for Scope {
    fn drop(&mut self) {
        let Some(start) = self.start else { return };
        let span = Span { name: self.name, start, end: now() };
        let mut finished = FINISHED.lock().unwrap_or_else(PoisonError::into_inner);
        if finished.len() < MAX_SPANS {
            finished.push(span);
        }
    }
}

pub(crate) fn is_on() -> bool {
    IS_ON.load(Ordering::Relaxed)
}

pub(crate) fn set_on(is_on: bool) {
    IS_ON.store(is_on, Ordering::Relaxed);
}

/// The scopes that have ended since the last call, on any thread.
pub(crate) fn take() -> Vec<Span> {
    std::mem::take(&mut FINISHED.lock().unwrap_or_else(PoisonError::into_inner))
}

/// A steady count, in units that must be measured against a real clock.
///
/// On an EPYC under a hypervisor, `Instant::now` took 37 ns and the processor's counter 13. A scope needs two.
pub(crate) extern "C" fn now() -> u64 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, which touches no memory.
    return unsafe { std::arch::x86_64::_rdtsc() };
    #[cfg(not(target_arch = "x86_64"))]
    {
        static ORIGIN: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
        ORIGIN.elapsed().as_nanos() as u64
    }
}
