//! The part of the build script that embeds the engine's crates, for `new`, `upgrade` and `ship` to write out.
//!
//! In a package they are not below this crate, so each one's own build script says where it is. Their manifests
//! inherit from the workspace in a checkout, and are already whole in a package. Both give the same copy.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};
use toml::{Table, Value};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Paths within a copy, with where their contents are.
type Files = BTreeMap<String, PathBuf>;

/// Our packages, each with those that it cannot be built without.
type Needs = BTreeMap<String, Vec<String>>;

/// Each is the package `rushlight-NAME`, and goes into the folder `NAME`.
const GAME_CRATES: [&str; 3] = ["api", "commands", "kit"];

/// What the player needs besides.
const PLAYER_CRATES: &[&str] =
    if cfg!(feature = "gl") { &["bake", "cpu", "gl", "host"] } else { &["bake", "cpu", "host"] };

/// Packages, and optional dependencies of theirs that only other parts of our workspace turn on. A lock file does not
/// say which those are. With one missing here, a new game fails `cargo --locked`, as its tests then show.
const NOT_IN_A_NEW_GAME: [(&str, &str); 4] =
    [("hashbrown", "foldhash"), ("indexmap", "serde"), ("indexmap", "serde_core"), ("num-traits", "libm")];

/// Writes `engine.rs` and `player.rs`, which are lists of paths and contents, and `engine.lock` into `out`.
pub fn write(out: &Path) -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let workspace = read(&root.join("Cargo.toml"))?.remove("workspace").unwrap_or(Table::new().into());
    let (lock, mut needs) = (read(&root.join("Cargo.lock"))?, BTreeMap::new());

    let mut files = gather(&GAME_CRATES, &workspace, &mut needs, out)?;
    files.extend(["LICENSE-APACHE", "LICENSE-MIT"].map(|name| (name.to_owned(), root.join(name))));
    fs::write(out.join("engine.lock"), prune(&lock, &needs, &NOT_IN_A_NEW_GAME)?)?;
    fs::write(out.join("engine.rs"), list(&files))?;

    let mut files = gather(PLAYER_CRATES, &workspace, &mut needs, out)?;
    files.retain(|name, _| !name.ends_with("tests.rs") && !name.contains("/tests/"));
    files.insert("Cargo.lock".into(), out.join("player.lock"));
    fs::write(out.join("player.lock"), prune(&lock, &needs, &[])?)?;
    Ok(fs::write(out.join("player.rs"), list(&files))?)
}

/// Finds the files of `crates`, writes their manifests into `out`, and adds their dependencies to `needs`.
fn gather(crates: &[&str], workspace: &Value, needs: &mut Needs, out: &Path) -> Result<Files> {
    let mut files = Files::new();
    for name in crates {
        let folder = PathBuf::from(env::var(format!("DEP_RUSHLIGHT_{}_FOLDER", name.to_uppercase()))?);
        println!("cargo::rerun-if-changed={}", folder.join("src").display());
        list_sources(&folder.join("src"), &format!("{name}/src"), &mut files)?;

        let mut manifest = standalone(&read(&folder.join("Cargo.toml"))?, workspace);
        if *name == "host" {
            settle(&mut manifest, "tools", false);
            settle(&mut manifest, "gl", cfg!(feature = "gl"));
        }
        // Cargo leaves an optional dependency out of a game's lock file until the game turns its feature on.
        let tables = entries(manifest.get("target")).map(|e| e.1.get("dependencies"));
        let all = tables.chain([manifest.get("dependencies")]).flat_map(entries);
        let required = all.filter(|e| e.1.get("optional") != Some(&true.into()));
        needs.insert(format!("rushlight-{name}"), required.map(|e| e.0.clone()).collect());
        let path = out.join(format!("{name}.toml"));
        // Tables print in alphabetical order, and a reader expects the package first.
        let package = Table::from_iter(manifest.remove_entry("package"));
        fs::write(&path, format!("{package}\n{manifest}"))?;
        files.insert(format!("{name}/Cargo.toml"), path);
    }
    Ok(files)
}

fn list(files: &Files) -> String {
    let rows: String = files.iter().map(|(name, path)| format!("({name:?}, include_bytes!({path:?})),\n")).collect();
    format!("&[\n{rows}]")
}

fn read(path: &Path) -> Result<Table> {
    println!("cargo::rerun-if-changed={}", path.display());
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(text.parse()?)
}

fn entries(table: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
    table.and_then(Value::as_table).into_iter().flatten()
}

fn items(list: Option<&Value>) -> impl Iterator<Item = &Value> {
    list.and_then(Value::as_array).into_iter().flatten()
}

fn text<'a>(table: &'a Value, key: &str) -> &'a str {
    table.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn list_sources(folder: &Path, prefix: &str, files: &mut Files) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() {
            list_sources(&entry.path(), &format!("{prefix}/{name}"), files)?;
        } else if [".rs", ".lua", ".vert", ".frag"].iter().any(|end| name.ends_with(end)) && !name.starts_with('.') {
            files.insert(format!("{prefix}/{name}"), entry.path());
        }
    }
    Ok(())
}

fn inherit(workspace: &Value, section: &str, key: &str, value: &Value) -> Value {
    value.get("workspace").map_or(value, |_| &workspace[section][key]).clone()
}

/// A manifest that needs no workspace, and has no tests or build script.
fn standalone(manifest: &Table, workspace: &Value) -> Table {
    let package: Table = ["name", "description", "version", "edition", "rust-version", "license"]
        .map(|key| (key.to_owned(), inherit(workspace, "package", key, &manifest["package"][key])))
        .into_iter()
        .collect();
    let mut whole = dependencies(manifest.get("dependencies"), workspace);
    whole.insert("package".into(), package.into());
    whole.extend(manifest.get("features").map(|features| ("features".to_owned(), features.clone())));
    let targets: Table = entries(manifest.get("target"))
        .map(|(target, own)| (target.clone(), dependencies(own.get("dependencies"), workspace).into()))
        .collect();
    whole.extend((!targets.is_empty()).then(|| ("target".to_owned(), targets.into())));
    whole
}

/// A table that holds only `dependencies`, each written out in full.
fn dependencies(listed: Option<&Value>, workspace: &Value) -> Table {
    let mut dependencies = Table::new();
    for (name, own) in entries(listed) {
        let mut whole = match inherit(workspace, "dependencies", name, own) {
            Value::Table(table) => table,
            version => Table::from_iter([("version".to_owned(), version)]),
        };
        if own.get("workspace").is_some() {
            let features: Vec<_> = items(whole.get("features")).chain(items(own.get("features"))).cloned().collect();
            whole.extend(entries(Some(own)).filter(|e| e.0 != "workspace").map(|e| (e.0.clone(), e.1.clone())));
            whole.extend((!features.is_empty()).then(|| ("features".to_owned(), features.into())));
        }
        if let Some(sibling) = name.strip_prefix("rushlight-") {
            whole.insert("path".into(), format!("../{sibling}").into());
        }
        dependencies.insert(name.clone(), whole.into());
    }
    Table::from_iter([("dependencies".into(), dependencies.into())])
}

/// Turns a default `feature` on or off for good. Cargo would look for even an unused dependency's folder.
fn settle(manifest: &mut Table, feature: &str, is_on: bool) {
    let brought = std::mem::replace(&mut manifest["features"][feature], Value::Array(Vec::new()));
    for name in items(Some(&brought)).filter_map(|item| item.as_str()?.strip_prefix("dep:")) {
        match is_on {
            true => manifest["dependencies"][name]["optional"] = false.into(),
            false => drop(manifest["dependencies"].as_table_mut().map(|all| all.remove(name))),
        }
    }
    if let Some(default) = manifest["features"]["default"].as_array_mut() {
        default.retain(|name| is_on || name.as_str() != Some(feature));
    }
}

/// The entries of our lock file that the copy uses, laid out as Cargo does.
fn prune(lock: &Table, needs: &Needs, unused: &[(&str, &str)]) -> Result<String> {
    let packages: Vec<_> = items(lock.get("package")).collect();
    // A reference is a name, followed by a version where the name alone would be ambiguous.
    let find = |reference: &str| {
        let is_meant = |package: &&Value| {
            reference.split(' ').zip(["name", "version"]).all(|(word, key)| text(package, key) == word)
        };
        packages.iter().position(is_meant).ok_or_else(|| format!("Cargo.lock lacks {reference}"))
    };
    let name = |index: usize| text(packages[index], "name");

    let mut kept = BTreeMap::new();
    let mut waiting = needs.keys().map(|name| Ok(find(name)?)).collect::<Result<Vec<_>>>()?;
    while let Some(index) = waiting.pop() {
        let references = items(packages[index].get("dependencies")).filter_map(Value::as_str);
        let mut used = references.map(|reference| Ok(find(reference)?)).collect::<Result<Vec<_>>>()?;
        used.retain(|&other| needs.get(name(index)).is_none_or(|names| names.iter().any(|need| need == name(other))));
        used.retain(|&other| !unused.contains(&(name(index), name(other))));
        if kept.insert(index, used.clone()).is_none() {
            waiting.extend(used);
        }
    }

    let mut out = String::from("# This file is automatically @generated by Cargo.\n");
    writeln!(out, "# It is not intended for manual editing.\nversion = {}", lock["version"])?;
    for (&index, used) in &kept {
        out += "\n[[package]]\n";
        // In a package's lock file, our own crates come from a registry too.
        let keys = if needs.contains_key(name(index)) { 2 } else { 4 };
        for key in &["name", "version", "source", "checksum"][..keys] {
            writeln!(out, "{key} = \"{}\"", text(packages[index], key))?;
        }
        let line = |&other: &usize| match kept.keys().filter(|&&index| name(index) == name(other)).count() {
            1 => format!(" \"{}\",\n", name(other)),
            _ => format!(" \"{} {}\",\n", name(other), text(packages[other], "version")),
        };
        if !used.is_empty() {
            writeln!(out, "dependencies = [\n{}]", used.iter().map(line).collect::<String>())?;
        }
    }
    Ok(out)
}
