//! Bakes one folder again and again.

use crate::assemble::{self, Memory};
use crate::formats::text;
use crate::library::{self, Library};
use crate::progress::{Meter, Progress};
use crate::report::Report;
use crate::single::Single;
use crate::sources::Sources;
use crate::{BakeErrors, Baked, Statistics, files};
use std::collections::BTreeSet;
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
    /// Set if only one file under `data` is wanted.
    single: Option<Single>,
    library: Library,
    memory: Memory,
}

impl Baker {
    /// A baker of the folder `data`. It reads nothing yet.
    pub fn new(data: &Path) -> Self {
        Self { data: data.to_owned(), single: None, library: Library::default(), memory: Memory::default() }
    }

    /// A baker of one file, with its settings and whatever it refers to, anywhere on disk. `palette` stands for the
    /// project's. [`Baked::subject`] says what the file became.
    pub fn of_file(file: &Path, palette: Option<&Path>) -> Self {
        let (root, single) = Single::new(file, palette);
        Self { single: Some(single), ..Self::new(&root) }
    }

    /// Bakes the folder as it is now.
    ///
    /// # Errors
    /// Lists every file that is broken or missing. The work on the other files is kept.
    pub fn bake(&mut self) -> Result<Baked, BakeErrors> {
        self.bake_with_progress(&|_| {})
    }

    /// Bakes, and calls `progress` from any thread as each file is finished with.
    ///
    /// # Errors
    /// As for [`bake`](Self::bake).
    pub fn bake_with_progress(&mut self, progress: &(dyn Fn(Progress) + Sync)) -> Result<Baked, BakeErrors> {
        let Self { data, single, library, memory } = self;
        let meter = Meter(progress);
        single.iter_mut().for_each(Single::restart);
        loop {
            let (mut report, mut statistics) = (Report::new(data), Statistics::default());
            let (paths, palette) = match single {
                Some(single) => (single.paths(data, &mut report), single.palette.clone()),
                None => (files::list(data, &mut report), None),
            };
            let palette = palette.or_else(|| project_palette(&paths));
            library.refresh(data, paths, palette.as_deref(), meter, &mut statistics);
            let sources =
                Sources { partial: single.is_some(), ..Sources::new(library, palette.as_deref(), &mut report) };
            let subject = single.as_ref().and_then(|single| single.subject(library, &sources, &mut report));
            let pack = assemble::assemble(&sources, memory, meter, &mut report, &mut statistics);
            if !single.as_mut().is_some_and(|single| single.want(sources.missed())) {
                return Ok(Baked { pack: pack?, warnings: report.into_warnings(), statistics, subject });
            }
        }
    }

    /// The files that the last bake read or looked for, whether or not it succeeded.
    pub fn files(&self) -> Vec<PathBuf> {
        let read = self.library.iter().map(|(path, _)| path.to_owned());
        let companions = self.library.iter().filter_map(|(path, _)| library::companion(&self.data, path));
        let paths: BTreeSet<String> =
            read.chain(companions).chain(self.single.iter().flat_map(Single::sought)).collect();
        paths.iter().map(|path| self.data.join(path)).collect()
    }
}

/// The file called `palette`, in any format, or else Diablo's `pal.dat`.
fn project_palette(paths: &[String]) -> Option<String> {
    let is_named = |path: &&String| {
        let (name, extension) = files::split_extension(path);
        let extension = extension.to_lowercase();
        name.eq_ignore_ascii_case("palette") && extension != "toml" && !text::EXTENSIONS.contains(&&*extension)
    };
    paths.iter().find(is_named).or_else(|| paths.iter().find(|path| path.eq_ignore_ascii_case("pal.dat"))).cloned()
}

impl fmt::Debug for Baker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Baker").field("data", &self.data).finish_non_exhaustive()
    }
}
