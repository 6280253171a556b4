//! Asks Cargo which crate is the game, and where its sources and data are.

use super::cargo;
use crate::error::{Error, Result};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A game's crate.
#[derive(Clone, Debug)]
pub(crate) struct Project {
    /// The package's name.
    pub name: String,
    /// Cargo's id for the package, which its messages carry.
    pub id: String,
    /// The folder of its `Cargo.toml`.
    pub folder: PathBuf,
    /// The folder to bake.
    pub data: PathBuf,
    /// Cargo's target directory.
    pub target: PathBuf,
    /// The folders and files whose changes call for a build.
    pub sources: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Workspace {
    packages: Vec<Package>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    id: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Target {
    crate_types: Vec<String>,
}

#[derive(Deserialize)]
struct Dependency {
    path: Option<PathBuf>,
    kind: Option<String>,
}

impl Package {
    fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    fn is_cdylib(&self) -> bool {
        self.targets.iter().flat_map(|target| &target.crate_types).any(|kind| kind == "cdylib")
    }
}

impl Project {
    /// Finds the game in `folder`.
    ///
    /// That is the crate there, with the `data` beside it. A workspace may instead name one of its members as
    /// `game` under `[workspace.metadata.rushlight]`, whose `data` is then at the workspace's root.
    pub(crate) fn find(folder: &Path) -> Result<Self> {
        let manifest = folder.join("Cargo.toml");
        if !manifest.is_file() {
            return Err(Error::file(folder, "there is no Cargo.toml here; name the folder of a game's crate"));
        }
        let workspace = Workspace::read(folder).map_err(|cause| Error::file(&manifest, cause))?;
        let is_here = |other: &Path| other.canonicalize().ok() == folder.canonicalize().ok();
        let named = workspace.packages.iter().find(|package| workspace.metadata["rushlight"]["game"] == package.name);

        let (package, home) = match named {
            Some(named) if is_here(&workspace.workspace_root) || is_here(named.folder()) => {
                (Some(named), workspace.workspace_root.as_path())
            }
            _ => (workspace.packages.iter().find(|package| is_here(package.folder())), folder),
        };
        let package =
            package.ok_or_else(|| Error::file(&manifest, "this is a workspace; name a game's folder in it"))?;
        if !package.is_cdylib() {
            let remedy = r#"a game is built as a library; add `crate-type = ["cdylib"]` under `[lib]`"#;
            return Err(Error::file(&package.manifest_path, remedy));
        }
        Ok(Self {
            name: package.name.clone(),
            id: package.id.clone(),
            folder: package.folder().into(),
            data: if is_here(home) { folder.join("data") } else { home.join("data") },
            target: workspace.target_directory.clone(),
            sources: workspace.sources(package),
        })
    }
}

impl Workspace {
    fn read(folder: &Path) -> Result<Self, String> {
        let output = cargo::command(folder).args(["metadata", "--no-deps", "--format-version=1"]).output();
        let output = output.map_err(|error| cargo::missing(&error))?;
        if !output.status.success() {
            let words: Vec<_> = String::from_utf8_lossy(&output.stderr).split_whitespace().map(String::from).collect();
            return Err(format!("Cargo cannot read it: {}", words.join(" ")));
        }
        serde_json::from_slice(&output.stdout).map_err(|error| format!("Cargo's description is unreadable: {error}"))
    }

    /// The workspace's manifest, and the folders of `game` and of the path dependencies that Cargo has described.
    fn sources(&self, game: &Package) -> Vec<PathBuf> {
        let mut found = BTreeSet::from([self.workspace_root.join("Cargo.toml")]);
        let mut waiting = vec![game.folder()];
        while let Some(folder) = waiting.pop() {
            let package = self.packages.iter().find(|package| package.folder() == folder);
            if let (true, Some(package)) = (found.insert(folder.into()), package) {
                let built = package.dependencies.iter().filter(|dependency| dependency.kind.as_deref() != Some("dev"));
                waiting.extend(built.filter_map(|dependency| dependency.path.as_deref()));
            }
        }
        found.into_iter().collect()
    }
}
