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

mod assemble;
mod baker;
mod bundle;
mod files;
mod formats;
mod layer;
mod library;
mod overlay;
mod parallel;
mod progress;
mod report;
mod single;
mod sources;
mod stamp;

pub use baker::Baker;
pub use bundle::{BUNDLE_MAGIC, BundleError, bundle};
pub use formats::text::decode as decode_text;
pub use layer::Layer;
pub use progress::{Progress, Stage};
pub use report::{BakeErrors, Problem};
pub use single::{Kind, Subject};

use rushlight_api::pack::Pack;
use std::fmt;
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

/// Counts of what is in a pack, which display as one line, and of the work that this bake did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Named sprites, including those of tilesets.
    pub sprites: usize,
    /// The frames of all sprites.
    pub frames: usize,
    /// The different pictures among those frames, which are all that is stored.
    pub images: usize,
    /// The frames that share the image of an earlier one.
    pub duplicates: usize,
    /// What those would have taken.
    pub duplicate_bytes: usize,
    /// Palettes, named and derived.
    pub palettes: usize,
    /// Sounds.
    pub sounds: usize,
    /// What their samples take.
    pub sound_bytes: usize,
    /// The files that were looked at.
    pub files: usize,
    /// Their size.
    pub source_bytes: usize,
    /// Atlas pages.
    pub pages: usize,
    /// The pixels of all images.
    pub image_pixels: usize,
    /// The pixels of all pages, including the gaps between images.
    pub page_pixels: usize,
    /// Maps.
    pub maps: usize,
    /// Models.
    pub models: usize,
    /// Rows of the object table.
    pub objects: usize,
    /// The size of the pack.
    pub bytes: usize,
    /// The files that were read, because they were new or might have changed.
    pub files_read: usize,
    /// Those of them that were new or had changed.
    pub files_decoded: usize,
    /// The sheets whose colours were matched and whose frames were trimmed.
    pub sheets_cut: usize,
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sprites, frames, images, pages, maps, objects, .. } = self;
        let full = (self.image_pixels * 100).checked_div(self.page_pixels).unwrap_or(0);
        write!(f, "sprites: {sprites}, frames: {frames} ({images} stored), pages: {pages} ({full}% full), ")?;
        write!(f, "palettes: {}, sounds: {}, ", self.palettes, self.sounds)?;
        write!(f, "maps: {maps}, objects: {objects}, size: {} KiB", self.bytes.div_ceil(1024))
    }
}
