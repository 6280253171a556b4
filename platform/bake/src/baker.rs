//! Bakes one folder again and again.

use crate::assemble::{self, Memory};
use crate::library::Library;
use crate::report::Report;
use crate::sources::Sources;
use crate::{BakeErrors, Baked, Statistics};
use std::fmt;
use std::path::{Path, PathBuf};

/// Bakes one folder as often as it changes, decoding and cutting again only what a change touches.
///
/// Every result is exactly that of a fresh [`bake`](crate::bake). The baker finds the changes itself, and holds all of
/// the folder's decoded art in memory.
///
/// ```no_run
/// let mut baker = rushlight_bake::Baker::new("data".as_ref());
/// baker.bake()?;
/// std::fs::write("data/hero.toml", "anchor = \"center\"")?;
/// assert_eq!(baker.bake()?.statistics().files_decoded, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Baker {
    data: PathBuf,
    library: Library,
    memory: Memory,
}

impl Baker {
    /// A baker of the folder `data`. It reads nothing yet.
    pub fn new(data: &Path) -> Self {
        Self { data: data.to_owned(), library: Library::default(), memory: Memory::default() }
    }

    /// Bakes the folder as it is now.
    ///
    /// # Errors
    /// Lists every file that is broken or missing. The work on the other files is kept.
    pub fn bake(&mut self) -> Result<Baked, BakeErrors> {
        let mut report = Report::new(&self.data);
        let mut statistics = Statistics::default();
        self.library.refresh(&self.data, &mut report, &mut statistics);
        let sources = Sources::new(&self.library, &mut report);
        let pack = assemble::assemble(&sources, &mut self.memory, &mut report, &mut statistics)?;
        Ok(Baked { pack, warnings: report.into_warnings(), statistics })
    }
}

impl fmt::Debug for Baker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Baker").field("data", &self.data).finish_non_exhaustive()
    }
}
