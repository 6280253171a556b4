//! The few things asked of the operating system that the standard library does not offer.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether the user has asked the process to stop since [`catch_interrupts`].
pub(crate) fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Turns the first Ctrl+C or `kill` into a flag, so that the loop can finish its log and delete its copies of the
/// game. A second one ends the process as usual, in case the game is stuck.
pub(crate) fn catch_interrupts() {
    #[cfg(unix)]
    for signal in [libc::SIGINT, libc::SIGTERM] {
        extern "C" fn note(signal: libc::c_int) {
            INTERRUPTED.store(true, Ordering::Relaxed);
            // SAFETY: `signal` may be called from a handler.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        // SAFETY: the handler has the right type, and does only what a handler may.
        unsafe { libc::signal(signal, note as extern "C" fn(libc::c_int) as libc::sighandler_t) };
    }
    #[cfg(windows)]
    {
        const CTRL_BREAK_EVENT: u32 = 1;
        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, adds: i32) -> i32;
        }
        /// Returns whether it is dealt with. Events after Ctrl+Break, such as a closed console, cannot be put off.
        extern "system" fn note(event: u32) -> i32 {
            (event <= CTRL_BREAK_EVENT && !INTERRUPTED.swap(true, Ordering::Relaxed)).into()
        }
        SetConsoleCtrlHandler(note, 1);
    }
}

/// The most memory that this process has had resident, in kilobytes, where the system says.
pub(crate) fn peak_resident_kb() -> Option<u64> {
    // `getrusage` would also count the parent's memory from before `exec`, which under Cargo is larger than ours.
    status_kb("VmHWM:")
}

/// The memory that this process has resident now, in kilobytes, where the system says.
pub(crate) fn resident_kb() -> Option<u64> {
    status_kb("VmRSS:")
}

fn status_kb(label: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// The processor time that this process has used, in seconds, where the system says.
pub(crate) fn cpu_seconds() -> Option<f64> {
    #[cfg(unix)]
    {
        // SAFETY: a `timespec` is integers, for which zero is valid.
        let mut time: libc::timespec = unsafe { std::mem::zeroed() };
        // SAFETY: `time` is a valid place for the answer.
        let status = unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
        (status == 0).then(|| time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
    }
    #[cfg(not(unix))]
    None
}
