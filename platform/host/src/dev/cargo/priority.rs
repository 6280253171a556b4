//! Starts a build below the game's priority, so that the game keeps its pace while the compiler fills every core.
#![allow(unsafe_code)]

use std::io;
use std::process::{Child, Command};

/// Starts `command` at a lower priority, which the processes that it starts inherit.
#[cfg(unix)]
pub(super) fn spawn_low(command: &mut Command) -> io::Result<Child> {
    // A third of an ordinary share. Much less, and the editor's own check of the same save would hold up the reload.
    const NICENESS: libc::c_int = 5;
    let child = command.spawn()?;
    // Set from outside, because doing it in the child needs a `fork`, which stalls every thread of ours.
    // SAFETY: both calls take only numbers.
    unsafe {
        let ours = libc::getpriority(libc::PRIO_PROCESS, 0);
        libc::setpriority(libc::PRIO_PROCESS, child.id() as libc::id_t, ours + NICENESS);
    }
    Ok(child)
}

/// Starts `command` at a lower priority, which the processes that it starts inherit.
#[cfg(windows)]
pub(super) fn spawn_low(command: &mut Command) -> io::Result<Child> {
    const BELOW_NORMAL_PRIORITY_CLASS: u32 = 0x4000;
    std::os::windows::process::CommandExt::creation_flags(command, BELOW_NORMAL_PRIORITY_CLASS).spawn()
}
