//! Bakes one folder again and again.

use crate::assemble::{self, Memory};
use crate::formats::text;
use crate::layer::Layer;
use crate::library::{self, Library};
use crate::progress::{Meter, Progress};
use crate::report::Report;
use crate::single::Single;
use crate::sources::Sources;
use crate::{BakeErrors, Baked, Statistics, files, overlay};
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
    /// The game's files, and then each mod's.
    layers: Vec<(Layer, Library)>,
    /// Set if only one of the game's files is wanted.
    single: Option<Single>,
    memory: Memory,
}

impl Baker {
    /// A baker of the folder `data`. It reads nothing yet.
    pub fn new(data: &Path) -> Self {
        Self::layered(Layer::folder(data), [])
    }

    /// A baker of `game` with `mods` laid over it, each over those before.
    ///
    /// A mod's file replaces the one of the same name and kind, whatever its format, and is otherwise added. The pack
    /// is exactly that of one folder holding the files that remain.
    pub fn layered(game: Layer, mods: impl IntoIterator<Item = Layer>) -> Self {
        let layers = [game].into_iter().chain(mods).map(|layer| (layer, Library::default())).collect();
        Self { layers, single: None, memory: Memory::default() }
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
        let Self { layers, single, memory } = self;
        let (meter, data) = (Meter(progress), layers[0].0.path().to_owned());
        single.iter_mut().for_each(Single::restart);
        loop {
            let (mut report, mut statistics) = (Report::new(&data), Statistics::default());
            let given = single.as_ref().and_then(|single| single.palette.clone());
            for (layer, library) in layers.iter_mut() {
                let mut own = Report::new(layer.path());
                let paths = match single {
                    Some(single) => single.paths(&data, &mut own),
                    None => layer.list(&mut own),
                };
                report.absorb(own);
                let palette = given.clone().or_else(|| project_palette(paths.iter()));
                library.refresh(layer, paths, palette.as_deref(), meter, &mut statistics);
            }
            let files = overlay::merge(layers, &mut report);
            let palette = given.or_else(|| project_palette(files.iter().map(|file| &file.path)));
            let sources =
                Sources { partial: single.is_some(), ..Sources::new(&files, palette.as_deref(), &mut report) };
            let subject = single.as_ref().and_then(|single| single.subject(&layers[0].1, &sources, &mut report));
            let pack = assemble::assemble(&sources, memory, meter, &mut report, &mut statistics);
            if !single.as_mut().is_some_and(|single| single.want(sources.missed())) {
                return Ok(Baked { pack: pack?, warnings: report.into_warnings(), statistics, subject });
            }
        }
    }

    /// The files that the last bake read or looked for, whether or not it succeeded.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut all = BTreeSet::new();
        for (layer, library) in self.layers.iter().filter(|(layer, _)| layer.is_on_disk()) {
            let read = library.iter().map(|(path, _)| path.to_owned());
            let companions = library.iter().filter_map(|(path, _)| library::companion(layer, path));
            let paths = read.chain(companions).chain(self.single.iter().flat_map(Single::sought));
            all.extend(paths.map(|path| layer.path().join(path)));
        }
        all.into_iter().collect()
    }
}

/// The file called `palette`, in any format, or else Diablo's `pal.dat`.
fn project_palette<'a>(mut paths: impl Iterator<Item = &'a String> + Clone) -> Option<String> {
    let is_named = |path: &&String| {
        let (name, extension) = files::split_extension(path);
        let extension = extension.to_lowercase();
        name.eq_ignore_ascii_case("palette") && extension != "toml" && !text::EXTENSIONS.contains(&&*extension)
    };
    paths.clone().find(is_named).or_else(|| paths.find(|path| path.eq_ignore_ascii_case("pal.dat"))).cloned()
}

impl fmt::Debug for Baker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Baker").field("data", &self.layers[0].0).finish_non_exhaustive()
    }
}
