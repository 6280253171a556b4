//! Settings and progress that outlive the game's process, as versioned JSON files.
//!
//! ```
//! use rushlight_api::prelude::*;
//! use rushlight_kit::saved::{File, Save, Saved};
//!
//! #[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
//! struct Progress {
//!     coins: u32,
//! }
//!
//! impl Save for Progress {
//!     const FILE: File = File::Progress;
//! }
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Hoard {
//!     progress: Saved<Progress>,
//! }
//!
//! impl Game for Hoard {
//!     fn config() -> Config {
//!         Config::new().file(File::Progress, 4096)
//!     }
//!
//!     fn start(&mut self, _scene: &str, host: &mut Host) {
//!         self.progress = Saved::load(host);
//!     }
//!
//!     fn update(&mut self, input: &Input, host: &mut Host) {
//!         self.progress.coins += u32::from(input.pressed(Key::Space));
//!         self.progress.update(input, host);
//!     }
//!
//!     fn draw(&self, _frame: &mut Frame) {}
//! }
//! ```

// Only the few lines here are generic. `format` reads and writes the text, and `ledger` deals with the host.
mod format;
mod ledger;
mod window;

pub use ledger::Status;
pub use rushlight_api::files::File;
pub use serde_json::Value;
pub use window::WindowControl;

use format::Format;
use ledger::Ledger;
use rushlight_api::{Host, Input};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut};

/// A file's fields, without its version.
pub type Fields = serde_json::Map<String, Value>;

/// Turns the fields of one version of a file into those of the next, or says what is wrong with them.
pub type Migration = fn(&mut Fields) -> Result<(), String>;

/// What one of a game's files holds: a struct with named fields, none of them called `version`.
///
/// A field of the struct that a file lacks takes its value from [`Default`]; give inner structs `#[serde(default)]`
/// for the same. A field in a file that would not be written back counts as unknown, so rename fields by a migration
/// rather than by `#[serde(alias)]`. The exception is the `mod` line of the settings, which is kept as it is.
pub trait Save: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// Its file, which the game's `Config` must declare.
    const FILE: File;

    /// A migration for each older version, in order: the first turns version 1 into 2. So files start at version 1,
    /// and adding a migration is what makes a new one.
    const MIGRATIONS: &[Migration] = &[];

    /// Refuses impossible values, both in a file and before they get into one.
    ///
    /// # Errors
    /// Which value is wrong and what it may be, such as "`lives` is 0; use 1 to 9".
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

/// A value that is saved whenever it changes. It dereferences to the value, and belongs in the game's state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Saved<T> {
    value: T,
    /// The value at the last `update`.
    earlier: T,
    file: Ledger,
}

impl<T: Save> Saved<T> {
    const FORMAT: Format =
        Format { migrations: T::MIGRATIONS, normalize: normalize::<T>, is_settings: matches!(T::FILE, File::Settings) };

    /// Reads the file, in `Game::start`. With none, or a [refused](Status::Refused) one, the value is the default.
    #[track_caller]
    pub fn load(host: &mut Host) -> Self {
        let (file, fields) = Ledger::open(T::FILE, &Self::FORMAT, host);
        let value = fields.and_then(|fields| T::deserialize(&fields).ok()).unwrap_or_default();
        Self { earlier: T::clone(&value), value, file }
    }

    /// Saves the value if it has changed, and hears how earlier saves went. Call it at the end of every tick.
    pub fn update(&mut self, input: &Input, host: &mut Host) {
        let has_changed = self.value != self.earlier;
        if has_changed {
            self.earlier.clone_from(&self.value);
        }
        if self.file.listen(T::FILE, input, host) || has_changed {
            self.file.save(T::FILE, &Self::FORMAT, encode(&self.value), host);
        }
    }

    /// Tries a [failed](Status::Failed) save again, at the next [`update`](Self::update). Any change does so too.
    pub fn retry(&mut self) {
        self.file.retry();
    }

    /// How the value stands to its file.
    pub fn status(&self) -> Status {
        self.file.status
    }

    /// Why the file was refused or could not be written, as a clause such as "the disk is full". Else it is empty.
    pub fn why(&self) -> &str {
        &self.file.why
    }

    /// What to tell the player, in English: "Saving...", "Saved", or the trouble and its remedy. It may be empty.
    pub fn message(&self) -> String {
        self.file.message(T::FILE)
    }
}

impl<T> Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Saved<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

// Straight to text, because a `Value` would sort the fields and turn 0.65 into 0.6499999761581421.
fn encode<T: Save>(value: &T) -> Result<String, String> {
    serde_json::to_string_pretty(value).map_err(|error| error.to_string())
}

fn normalize<T: Save>(fields: Option<&Value>) -> Result<(String, Result<(), String>), String> {
    let value = fields.map_or_else(|| Ok(T::default()), T::deserialize).map_err(|error| error.to_string())?;
    Ok((encode(&value)?, value.check()))
}

#[cfg(test)]
mod tests;
