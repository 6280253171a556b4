//! Bakes artists' files into one Rushlight pack.
//!
//! A bake has two stages. First each file is decoded alone, by the module for its format, into a value that depends on
//! nothing but its bytes. Then those values are assembled: colours are matched, references followed and frames packed.
//! A [`Baker`] keeps the costly results of both stages for the next bake, and can lay mods over a game between them.
//!
//! ```no_run
//! let baked = rushlight_bake::bake("data".as_ref())?;
//! std::fs::write("game.pack", baked.bytes())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate serves the `rushlight` program and its build. A game does not link it, and its items may change in any
//! release. `formats` has the first stage, `sources` finds its results by name, and `assemble` has the second.

mod assemble;
mod baker;
mod bundle;
mod files;
mod formats;
mod gamma;
mod layer;
mod library;
mod overlay;
mod parallel;
mod progress;
mod report;
mod single;
mod sources;
mod stamp;
mod statistics;

pub use baker::Baker;
pub use bundle::{BUNDLE_MAGIC, BundleError, bundle};
pub use formats::text::decode as decode_text;
pub use layer::Layer;
pub use progress::{Progress, Stage};
pub use report::{BakeErrors, Problem};
pub use single::{Kind, Subject};
pub use statistics::Statistics;

use rushlight_api::pack::Pack;
use std::path::Path;

/// Bakes every file under the folder `data`. The same files always give the same bytes.
///
/// # Errors
/// Lists every file that is broken or missing.
pub fn bake(data: &Path) -> Result<Baked, BakeErrors> {
    Baker::new(data).bake()
}

/// The result of a bake.
#[derive(Clone, Debug)]
pub struct Baked {
    pack: Pack,
    warnings: Vec<Problem>,
    statistics: Statistics,
    subject: Option<Subject>,
}

impl Baked {
    /// The bytes of the pack, on an 8-byte boundary.
    pub fn bytes(&self) -> &[u8] {
        self.pack.bytes()
    }

    /// The pack.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The pack alone.
    pub fn into_pack(self) -> Pack {
        self.pack
    }

    /// What was changed or left out. Each displays as one line.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The file that [`Baker::of_file`] was given.
    pub fn subject(&self) -> Option<&Subject> {
        self.subject.as_ref()
    }

    /// What went into the pack.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }
}
