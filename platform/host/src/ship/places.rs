//! The developer's folders, whose paths are kept out of what is shipped.

use std::path::{MAIN_SEPARATOR, Path};

/// Each folder with what stands for it, from the shortest path, since a compiler takes the last that fits.
#[derive(Clone, Default)]
pub(super) struct Places(Vec<(String, String)>);

impl Places {
    /// Adds `folder`, under the name that it has and the one that links lead to.
    pub(super) fn add(&mut self, folder: &Path, stand_in: &str) {
        for path in [std::path::absolute(folder), folder.canonicalize()].into_iter().flatten() {
            let text = path.to_string_lossy().trim_end_matches(MAIN_SEPARATOR).to_owned();
            // The root gives nothing away, and is the start of every path.
            if path.parent().is_some() && self.0.iter().all(|(known, _)| *known != text) {
                self.0.push((text, stand_in.into()));
            }
        }
        self.0.sort_by_key(|(path, _)| path.len());
    }

    pub(super) fn rust_flags(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(path, stand_in)| format!("--remap-path-prefix={path}={stand_in}"))
    }

    /// The same for GCC and Clang. `CFLAGS` is split at spaces and has no quotes, so a path with one is left out.
    pub(super) fn c_flags(&self) -> impl Iterator<Item = String> {
        let plain = self.0.iter().filter(|(path, _)| !path.contains(char::is_whitespace));
        plain.map(|(path, stand_in)| format!("-ffile-prefix-map={path}={stand_in}"))
    }

    /// A path in `bytes` that starts with one of the folders. A game's own code or data can put one there.
    pub(super) fn find_in(&self, bytes: &[u8]) -> Option<String> {
        self.0.iter().rev().find_map(|(path, _)| {
            // Alone, a short name such as `/game` or `/root` is as likely to be part of something else.
            let is_short = Path::new(path).ancestors().count() < 3;
            let wanted = if is_short { format!("{path}{MAIN_SEPARATOR}") } else { path.clone() };
            let is_inner = |at: usize| is_short && at > 0 && bytes[at - 1].is_ascii_alphanumeric();
            let at = memchr::memmem::find_iter(bytes, &wanted).find(|&at| !is_inner(at))?;
            let rest = bytes[at + wanted.len()..].iter().take(40).take_while(|byte| byte.is_ascii_graphic());
            Some(wanted.chars().chain(rest.map(|&byte| char::from(byte))).collect())
        })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn places() -> Places {
        let mut places = Places::default();
        for (folder, stand_in) in [("/ann/my game/", "game"), ("/", "home"), ("/ann", "home"), ("/ann", "again")] {
            places.add(folder.as_ref(), stand_in);
        }
        places
    }

    #[test]
    fn the_innermost_folder_comes_last() {
        let flags: Vec<_> = places().rust_flags().collect();
        assert_eq!(flags, ["--remap-path-prefix=/ann=home", "--remap-path-prefix=/ann/my game=game"]);
        assert_eq!(places().c_flags().collect::<Vec<_>>(), ["-ffile-prefix-map=/ann=home"]);
    }

    #[test]
    fn a_path_is_found_among_other_bytes() {
        assert_eq!(places().find_in(b"\xffab/ann/my game/a.rs\0b").as_deref(), Some("/ann/my game/a.rs"));
        assert_eq!(places().find_in(b"source=\"/ann/b.png\" ").as_deref(), Some("/ann/b.png\""));
        assert_eq!(places().find_in(b"/annex people/ann/walk.png game/src/lib.rs"), None);
    }
}
