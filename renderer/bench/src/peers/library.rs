//! Loading a peer's C library at run time, so that building and testing never need it.

#![allow(unsafe_code)]

use std::env::consts::OS;

/// The file names of SDL2, which is two peers.
pub const SDL2: [&str; 3] = ["libSDL2-2.0.so.0", "libSDL2-2.0.0.dylib", "SDL2.dll"];

pub struct Library {
    peer: &'static str,
    library: libloading::Library,
}

impl Library {
    /// Opens a peer's library, given its file names on Linux, macOS and Windows. The error is a line for the report.
    pub fn open(peer: &'static str, [linux, macos, windows]: [&str; 3]) -> Result<Self, String> {
        let file = match OS {
            "macos" => macos,
            "windows" => windows,
            _ => linux,
        };
        // SAFETY: the peers' libraries do nothing when loaded or unloaded that depends on the program's state.
        let library = unsafe { libloading::Library::new(file) };
        let library = library.map_err(|_| {
            format!("{peer} is absent: {file} could not be loaded; install it, or add its folder to the library path")
        })?;
        Ok(Self { peer, library })
    }

    /// The function called `name`.
    ///
    /// # Safety
    ///
    /// `F` must be a pointer to a function of that signature, and must not be called after the library is dropped.
    pub unsafe fn function<F: Copy>(&self, name: &str) -> Result<F, String> {
        // SAFETY: the caller vouches for the type.
        let symbol = unsafe { self.library.get::<F>(name) };
        symbol.map(|symbol| *symbol).map_err(|_| format!("{} is absent: it lacks {name}; update it", self.peer))
    }
}
