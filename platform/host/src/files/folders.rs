//! Where a game's files are kept.

use crate::Options;
use rushlight_api::files::{File, Trouble};
use std::path::PathBuf;

/// By default there are none, and the files are kept in memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folders {
    settings: Option<PathBuf>,
    progress: Option<PathBuf>,
    uses_system: bool,
}

impl Folders {
    /// Only those that `options` name. A check must not depend on the player's files, or change them.
    pub(crate) fn named(options: &Options) -> Self {
        Self { settings: options.settings_dir.clone(), progress: options.progress_dir.clone(), uses_system: false }
    }

    /// Those that `options` name, and the system's own for the rest if a person is playing.
    pub(crate) fn live(options: &Options) -> Self {
        Self { uses_system: !options.headless, ..Self::named(options) }
    }

    /// The path of `file` for the game with this identity, or `None` if it is kept in memory.
    pub(crate) fn path(&self, file: File, identity: &str) -> Result<Option<PathBuf>, Trouble> {
        let (named, system): (_, fn() -> _) = match file {
            File::Settings => (&self.settings, dirs::config_local_dir),
            _ => (&self.progress, dirs::data_local_dir),
        };
        Ok(match named {
            Some(folder) => Some(folder.join(file.name())),
            None if self.uses_system => {
                Some(system().ok_or(Trouble::NoFolder)?.join(folder_name(identity)).join(file.name()))
            }
            None => None,
        })
    }
}

/// One folder's name on any system, even for an identity with slashes or dots.
fn folder_name(identity: &str) -> String {
    let name = identity.trim_matches([' ', '.']).replace(|c: char| !c.is_alphanumeric() && !" -_.".contains(c), "_");
    if name.is_empty() { "_".into() } else { name }
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_identity_names_one_folder() {
        let names = ["my-game", "灯 2.0", "Ash: a/b", "..", "../up"].map(super::folder_name);
        assert_eq!(names, ["my-game", "灯 2.0", "Ash_ a_b", "_", "_up"]);
    }
}
