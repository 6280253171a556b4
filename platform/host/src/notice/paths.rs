//! Keeps the developer's folders and user name out of the window, which may be on a stream.

use std::path::{Component, Path};

/// Where systems keep their users' home folders. A game that was built elsewhere names its builder's.
const HOMES: [&str; 5] = ["/home/", "/Users/", "C:\\Users\\", "C:\\\\Users\\\\", "C:/Users/"];

/// The folders whose names are not shown, innermost first, each with what stands for it.
#[derive(Clone, Default)]
pub(crate) struct Paths(Vec<(String, String)>);

impl Paths {
    /// Paths in or near the folder `game` become relative to it, and others in the home folder start with `~`.
    pub(crate) fn new(game: &Path) -> Self {
        let home = std::env::home_dir();
        let real_home = home.as_ref().and_then(|home| home.canonicalize().ok());
        let mut paths = Self::default();
        for (game, home) in [(std::path::absolute(game), home), (game.canonicalize(), real_home)] {
            paths.0.extend(Self::around(&game.unwrap_or_default(), home.as_deref()).0);
        }
        paths.0.sort_by_key(|(folder, _)| std::cmp::Reverse(folder.len()));
        paths
    }

    fn around(game: &Path, home: Option<&Path>) -> Self {
        let is_named = |folder: &&Path| folder.components().any(|part| matches!(part, Component::Normal(_)));
        // Counting up from above the home folder would spell its name on the way down.
        let is_near = |folder: &&Path| *folder == game || !home.is_some_and(|home| home.starts_with(folder));
        let near = game.ancestors().filter(is_named).take_while(is_near).enumerate();
        let near = near.map(|(up, folder)| (folder, if up == 0 { ".".into() } else { vec![".."; up].join("/") }));
        let all = near.chain(home.filter(is_named).map(|home| (home, "~".into())));
        Self(all.map(|(folder, short)| (folder.to_string_lossy().trim_end_matches(is_slash).into(), short)).collect())
    }

    /// `text` with every such path in it rewritten.
    pub(crate) fn tidy(&self, text: &str) -> String {
        let (mut tidy, mut rest) = (String::new(), text);
        while let Some(first) = rest.chars().next() {
            let (shown, after) = match self.shorten(rest).filter(|_| may_start_path(&tidy)) {
                Some((".", after)) if after.starts_with(is_slash) => ("", &after[1..]),
                other => other.unwrap_or(rest.split_at(first.len_utf8())),
            };
            tidy += shown;
            rest = after;
        }
        tidy
    }

    /// If `text` starts with a folder that is not shown: what stands for it, and the rest of the text.
    fn shorten<'a>(&'a self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let known = self.0.iter().find_map(|(folder, short)| {
            let after = text.strip_prefix(folder.as_str())?;
            (!after.trim_start_matches('.').starts_with(is_in_name)).then_some((short.as_str(), after))
        });
        known.or_else(|| {
            let user = HOMES.iter().find_map(|homes| text.strip_prefix(homes))?;
            user.starts_with(is_in_name).then(|| ("~", user.trim_start_matches(is_in_name)))
        })
    }
}

/// Whether a path can start after `before`, which may end in a linker's flag such as `-L`, but not in a folder's name.
fn may_start_path(before: &str) -> bool {
    let word = &before[before.trim_end_matches(is_in_name).len()..];
    matches!(word.as_bytes(), [] | [b'-', _])
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "-_.".contains(character)
}

fn is_slash(character: char) -> bool {
    matches!(character, '/' | '\\')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_shows_the_home_folder() {
        let paths = Paths::around(Path::new("/home/user/games/moth"), Some(Path::new("/home/user")));
        for (text, shown) in [
            ("at /home/user/games/moth/src/lib.rs:3, é", "at src/lib.rs:3, é"),
            ("Compiling moth (/home/user/games/moth)", "Compiling moth (.)"),
            ("/home/user/games/mother/a.rs", "../mother/a.rs"),
            ("`/home/user/.cargo/x.rs` in /home/user.", "`~/.cargo/x.rs` in ~."),
            ("\"-B/home/user/.rustup/bin\" -L/home/user/games/moth", "\"-B~/.rustup/bin\" -L."),
            ("at /home/builder/.cargo/x.rs, /Users/builder/x.rs", "at ~/.cargo/x.rs, ~/x.rs"),
            (r"C:\Users\builder\x.rs and C:\\Users\\builder\\x.rs", r"~\x.rs and ~\\x.rs"),
            ("/usr/lib/x.so and data/home/user/x", "/usr/lib/x.so and data/home/user/x"),
        ] {
            assert_eq!(paths.tidy(text), shown);
        }
    }
}
