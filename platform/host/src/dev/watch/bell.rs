//! Rings when something happens in a folder, without saying what. Only Linux has one; elsewhere it is silent.
#![allow(unsafe_code)]

pub(super) use system::Bell;

#[cfg(target_os = "linux")]
mod system {
    use std::ffi::CString;
    use std::fs::File;
    use std::io::{Error, Read};
    use std::os::fd::{AsRawFd, FromRawFd};
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;
    use std::time::Duration;

    const EVENTS: u32 = libc::IN_MODIFY | libc::IN_ATTRIB | libc::IN_CREATE | libc::IN_DELETE | libc::IN_MOVE;

    pub struct Bell {
        inotify: Option<File>,
        ran_out: bool,
    }

    impl Bell {
        pub fn new() -> Self {
            // SAFETY: the call takes only flags.
            let descriptor = unsafe { libc::inotify_init1(libc::IN_NONBLOCK | libc::IN_CLOEXEC) };
            // SAFETY: the descriptor is open, and nothing else owns it.
            Self { inotify: (descriptor >= 0).then(|| unsafe { File::from_raw_fd(descriptor) }), ran_out: false }
        }

        /// Listens to `folder` too, but not to the folders in it. Doing so again is harmless.
        pub fn hang(&mut self, folder: &Path) {
            let (Some(inotify), Ok(name)) = (&self.inotify, CString::new(folder.as_os_str().as_bytes())) else {
                return;
            };
            // SAFETY: the descriptor is open, and the name ends in a zero.
            let watch = unsafe { libc::inotify_add_watch(inotify.as_raw_fd(), name.as_ptr(), EVENTS) };
            self.ran_out |= watch < 0 && Error::last_os_error().raw_os_error() == Some(libc::ENOSPC);
        }

        /// Whether it hears every folder. The system allows each user only so many.
        pub fn is_whole(&self) -> bool {
            self.inotify.is_some() && !self.ran_out
        }

        /// Waits up to `patience`, and returns whether it has rung since the last wait.
        pub fn wait(&mut self, patience: Duration) -> bool {
            let Some(inotify) = &mut self.inotify else {
                std::thread::sleep(patience);
                return false;
            };
            let mut waiting = libc::pollfd { fd: inotify.as_raw_fd(), events: libc::POLLIN, revents: 0 };
            // SAFETY: `waiting` is one valid entry.
            let rang = unsafe { libc::poll(&mut waiting, 1, patience.as_millis() as libc::c_int) } > 0;
            while rang && inotify.read(&mut [0; 4096]).is_ok_and(|length| length > 0) {}
            rang
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::path::Path;
    use std::time::Duration;

    pub struct Bell;

    impl Bell {
        pub fn new() -> Self {
            Self
        }

        pub fn hang(&mut self, _folder: &Path) {}

        pub fn is_whole(&self) -> bool {
            false
        }

        pub fn wait(&mut self, patience: Duration) -> bool {
            std::thread::sleep(patience);
            false
        }
    }
}
