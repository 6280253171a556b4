//! Opens a game's code and checks that it speaks our seam.
#![allow(unsafe_code)]

mod copy;

use crate::error::{Error, Result};
use copy::Duplicate;
use rushlight_api::seam::{self, Entry, Exports, Handshake};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A game's table of functions, and whatever keeps them in memory.
#[derive(Clone)]
pub(crate) struct Code {
    exports: Exports,
    library: Option<Arc<Library>>,
}

/// The fields drop in order: Windows cannot delete a library that is still open.
struct Library {
    _handle: libloading::Library,
    file: PathBuf,
    /// `None` if `file` is the original.
    copy: Option<Duplicate>,
}

impl Code {
    /// A game linked into this program. It is called through the same table as any other.
    pub(crate) fn linked(entry: Entry) -> Self {
        Self { exports: *entry(), library: None }
    }

    /// Opens a copy of the library at `path`.
    ///
    /// The copy leaves the compiler free to overwrite the original, and its new name stops the system's loader from
    /// handing back the version that it already has.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let copy = Duplicate::of(path)
            .map_err(|error| Error::file(path, format_args!("cannot copy it to load it: {error}")))?;
        Self::load(path, copy.path().into(), Some(copy), "build the game again")
    }

    /// Opens the library at `path` itself, for a game that is never rebuilt and may not write beside its files.
    /// `remedy` ends the message about a damaged one.
    pub(crate) fn open_in_place(path: &Path, remedy: &str) -> Result<Self> {
        // Given a bare name, the system's loader would search its own folders.
        let file = std::path::absolute(path).map_err(|error| Error::file(path, error))?;
        Self::load(path, file, None, remedy)
    }

    /// Loads `file`, which errors call `path`.
    fn load(path: &Path, file: PathBuf, copy: Option<Duplicate>, remedy: &str) -> Result<Self> {
        if is_cut_short(&file).unwrap_or(false) {
            return Err(Error::file(path, format_args!("the library is truncated; {remedy}")));
        }
        // SAFETY: loading runs the library's initialisers. The user asked to run this game, so they trust its code.
        let handle = unsafe { libloading::Library::new(&file) }.map_err(|error| {
            let cause = std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string);
            let cause = cause.replace(&format!("{}: ", file.display()), "");
            Error::file(path, format_args!("this system cannot load it as a library ({cause}); {remedy}"))
        })?;

        // The entry is read as giving a bare pointer: until the handshake, the table's length is unknown.
        // SAFETY: a function of this name has had this type in every version of the seam.
        let entry = unsafe { handle.get::<extern "C" fn() -> *const Handshake>(seam::ENTRY) };
        let table = entry.map_or(std::ptr::null(), |entry| entry());
        // SAFETY: the pointer is null or leads to a table, and every table starts with a handshake.
        check(unsafe { table.as_ref() }).map_err(|cause| Error::file(path, cause))?;
        // SAFETY: the handshake says that the table has our layout and at least our length.
        let exports = unsafe { table.cast::<Exports>().read() };
        Ok(Self { exports, library: Some(Arc::new(Library { _handle: handle, file, copy })) })
    }

    /// Whether both are the same load of a library, or both linked in.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.library.as_ref().map(Arc::as_ptr) == other.library.as_ref().map(Arc::as_ptr)
    }

    /// The file that was really loaded, unless the game is linked in. For a shipped game it is the original.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.library.as_ref().map(|library| library.file.as_path())
    }

    /// Keeps the library in memory for good, since a thread is still inside it. Only a copy of its file is deleted.
    pub(super) fn abandon(&self) {
        std::mem::forget(self.clone());
        if let Some(copy) = self.library.as_ref().and_then(|library| library.copy.as_ref()) {
            let _ = std::fs::remove_file(copy.path());
        }
    }

    /// The functions, which may be called for as long as `self` lives.
    pub(super) fn exports(&self) -> &Exports {
        &self.exports
    }
}

fn check(handshake: Option<&Handshake>) -> Result<(), String> {
    let Some(&Handshake { size, version, magic: seam::MAGIC }) = handshake else {
        return Err("this library is not a Rushlight game; a game's crate calls `export_game!` once".into());
    };
    let ours = seam::VERSION;
    let versions = format!("seam {version}, and this one has {ours}");
    if version > ours {
        Err(format!(
            "the game is for a newer Rushlight ({versions}); update `rushlight`, or run `rushlight upgrade` in the \
             game's folder to give it this version"
        ))
    } else if version < ours || (size as usize) < size_of::<Exports>() {
        Err(format!(
            "the game is for an older Rushlight ({versions}); run `rushlight upgrade` in the game's folder, and build \
             it again"
        ))
    } else {
        Ok(())
    }
}

/// Whether this is a 64-bit ELF file that ends before its section table, which linkers put last.
///
/// Linux maps a library without checking its length, and touching the missing part would kill the process.
fn is_cut_short(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let mut header = [0; 64];
    file.read_exact(&mut header)?;
    let field = |at: usize, size| header[at..][..size].iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
    let (table, entry_size, entries) = (field(0x28, 8), field(0x3a, 2), field(0x3c, 2));
    Ok(header.starts_with(b"\x7fELF\x02\x01") && file.metadata()?.len() < table.saturating_add(entry_size * entries))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_handshake_says_which_side_to_update() {
        let ours = Handshake { size: size_of::<Exports>() as u32, version: seam::VERSION, magic: seam::MAGIC };
        let refusal = |handshake| check(Some(&handshake)).unwrap_err();
        assert_eq!(check(Some(&ours)), Ok(()));
        assert_eq!(check(Some(&Handshake { size: ours.size + 8, ..ours })), Ok(()));
        assert!(refusal(Handshake { version: ours.version + 1, ..ours }).contains("update `rushlight`"));
        assert!(refusal(Handshake { version: ours.version - 1, ..ours }).contains("`rushlight upgrade`"));
        assert!(refusal(Handshake { size: 16, ..ours }).contains("`rushlight upgrade`"));
        assert!(refusal(Handshake { magic: *b"OTHERLIB", ..ours }).contains("not a Rushlight game"));
    }
}
