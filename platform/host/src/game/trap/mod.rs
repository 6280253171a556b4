//! Stops a game's thread, and not the process, when its code crashes or must be given up.
//!
//! Such a thread cannot be unwound or killed, so it is parked for good, inside a signal handler. That works on Linux.
//! Elsewhere a crash ends the process, and a thread that never answers is left to run.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod loaded;
#[cfg(target_os = "linux")]
mod report;

#[cfg(target_os = "linux")]
pub(super) use linux::Trap;
#[cfg(not(target_os = "linux"))]
pub(super) use portable::Trap;

#[cfg(not(target_os = "linux"))]
mod portable {
    use crate::error::Error;
    use crate::game::library::Code;
    use std::sync::Arc;

    pub(in crate::game) struct Trap;

    impl Trap {
        pub(in crate::game) fn new(_code: &Code) -> Arc<Self> {
            Arc::new(Self)
        }

        pub(in crate::game) fn arm(self: Arc<Self>) {}

        pub(in crate::game) fn crash(&self) -> Option<Error> {
            None
        }

        pub(in crate::game) fn whereabouts(&self) -> Option<String> {
            None
        }

        pub(in crate::game) fn stop(&self) {}

        pub(in crate::game) fn is_held_by_debugger(&self) -> bool {
            false
        }
    }
}
