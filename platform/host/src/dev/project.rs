//! Asks Cargo which crate is the game, and where its sources and data are.

use super::cargo::{self, Failure};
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
    /// The root of its workspace.
    pub root: PathBuf,
    /// Its own folder, and those of its path dependencies at any depth.
    pub crates: Vec<PathBuf>,
    /// The roots of their workspaces, whose manifests they may inherit from.
    pub roots: Vec<PathBuf>,
    /// Why Cargo cannot read the manifest, if it cannot. The other fields are then guesses.
    pub unreadable: Option<Failure>,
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
    ///
    /// A broken manifest is a mistake that a save can mend, so it gives a project that is `unreadable`.
    pub(crate) fn find(folder: &Path) -> Result<Self> {
        let manifest = folder.join("Cargo.toml");
        if !manifest.is_file() {
            return Err(Error::file(folder, "there is no Cargo.toml here; name the folder of a game's crate"));
        }
        let workspace = match Workspace::read(folder)? {
            Ok(workspace) => workspace,
            Err(failure) => return Ok(Self::guess(folder, failure)),
        };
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
        let mut project = Self {
            name: package.name.clone(),
            id: package.id.clone(),
            folder: package.folder().into(),
            data: if is_here(home) { folder.join("data") } else { home.join("data") },
            target: workspace.target_directory.clone(),
            root: workspace.workspace_root.clone(),
            crates: Vec::new(),
            roots: Vec::new(),
            unreadable: None,
        };
        (project.crates, project.roots) = workspace.follow_paths(&project.folder);
        Ok(project)
    }

    fn guess(folder: &Path, failure: Failure) -> Self {
        let home = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
        Self {
            name: home.file_name().map_or("the game".into(), |name| name.to_string_lossy().into()),
            id: String::new(),
            data: folder.join("data"),
            target: home.join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into())),
            root: home.clone(),
            crates: vec![home.clone()],
            roots: Vec::new(),
            unreadable: Some(failure),
            folder: home,
        }
    }
}

impl Workspace {
    /// Asks Cargo about the workspace of the crate in `folder`. The inner error is Cargo's refusal.
    fn read(folder: &Path) -> Result<Result<Self, Failure>> {
        let output = cargo::command(folder).args(["metadata", "--no-deps", "--format-version=1"]).output();
        let output = output.map_err(|error| Error::Unusable(cargo::missing(&error)))?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Ok(Err(Failure::plain(&said[said.find("error").unwrap_or(0)..])));
        }
        serde_json::from_slice(&output.stdout).map(Ok).map_err(|error| {
            Error::file(&folder.join("Cargo.toml"), format_args!("Cargo's description is unreadable: {error}"))
        })
    }

    /// The folders of `game` and of its path dependencies, and the roots of their workspaces.
    ///
    /// Cargo describes only members unless it may download every platform's dependencies, so it is asked again about
    /// each crate outside.
    fn follow_paths(self, game: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let (mut packages, mut roots) = (self.packages, vec![self.workspace_root]);
        let (mut found, mut waiting) = (BTreeSet::new(), vec![game.to_owned()]);
        while let Some(folder) = waiting.pop() {
            if !found.insert(folder.clone()) {
                continue;
            }
            if !packages.iter().any(|package| package.folder() == folder)
                && let Ok(Ok(other)) = Self::read(&folder)
            {
                packages.extend(other.packages);
                roots.push(other.workspace_root);
            }
            if let Some(package) = packages.iter().find(|package| package.folder() == folder) {
                let built = package.dependencies.iter().filter(|dependency| dependency.kind.as_deref() != Some("dev"));
                waiting.extend(built.filter_map(|dependency| dependency.path.clone()));
            }
        }
        (found.into_iter().collect(), roots)
    }
}
