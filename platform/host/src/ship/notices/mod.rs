//! Gathers the licence notices of everything in a shipped game.

mod package;
#[cfg(test)]
mod tests;

use super::File;
use super::workshop::Crate;
use crate::dev::project::Project;
use crate::scaffold::Engine;
use crate::terminal;
use package::{Package, UNBUILT, entries, notices_in, text};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub(super) const FILE: &str = "NOTICES.txt";
/// The Rust project's own list for its standard library, which most toolchains carry.
pub(super) const RUST_FILE: &str = "NOTICES-rust.html";

/// `unifont-bitmap` holds the font without the text of its licence.
const UNIFONT: &str = include_str!("unifont.txt");

/// Texts in the order of their first use, each with all that it is for.
struct Notices {
    groups: Vec<(BTreeSet<String>, String)>,
    /// Each text's place in `groups`, by its words alone.
    places: BTreeMap<String, usize>,
    /// Standard texts by SPDX name, and a folder that may have others.
    standard: BTreeMap<&'static str, String>,
    more_standard: PathBuf,
}

/// The notices for `project`, whose library and player were made of `builds`.
pub(super) fn gather(project: &Project, builds: &[Vec<Crate>], sysroot: &Path, engine: &Engine) -> Vec<File> {
    let documents = sysroot.join("share/doc/rust");
    let ours = |name| engine.player_files().find(|file| file.0 == name).map_or(&[][..], |file| file.1);
    let [mit, apache] = ["LICENSE-MIT", "LICENSE-APACHE"].map(|name| String::from_utf8_lossy(ours(name)));
    let mut notices = Notices::new(&mit, &apache, documents.join("licenses"));

    let (own, others): (Vec<_>, Vec<_>) = builds.iter().flatten().partition(|built| built.package_id == project.id);
    let read = |built: &Crate| Package::read(&built.manifest_path, built.package_id.starts_with("registry+"));
    own.first().into_iter().for_each(|built| notices.add_package(&read(built), true));
    notices.add_files(&project.name, &project.data, &notices_in(&project.data, 8, &[]));

    let mut packages: Vec<_> = others.into_iter().map(|built| (read(built), built)).collect();
    packages.sort_by_key(|(package, _)| (!package.name.starts_with("rushlight"), package.heading()));
    let lua = packages.iter().find(|(package, _)| package.name == "mlua-sys").map_or(&[][..], |it| &it.1.features);
    for (package, built) in &packages {
        match package.name.as_str() {
            // Crates with such names are never linked, but compile C that is. mlua asks for both Luas, and uses one.
            "lua-src" => notices.add_lua(&package.folder, lua),
            "luajit-src" if !lua.iter().any(|feature| feature == "luajit") => {}
            name if built.is_linked || name.ends_with("-src") => {
                notices.add_package(package, built.package_id.starts_with("path+"));
            }
            _ => {}
        }
    }
    notices.add("GNU Unifont, the font in unifont-bitmap", UNIFONT);

    let rust = text(&documents.join("COPYRIGHT-library.html")).map(|text| File::new(RUST_FILE, text));
    let standard_library = Package {
        name: "The Rust standard library".into(),
        licence: "MIT OR Apache-2.0".into(),
        authors: vec!["The Rust Project Developers".into()],
        repository: "https://github.com/rust-lang/rust".into(),
        ..Package::default()
    };
    notices.add_standard(&standard_library);
    let more =
        if rust.is_some() { format!("{RUST_FILE} lists the parts of Rust's standard library.\n") } else { "".into() };
    let introduction = format!(
        "{} contains the works below. Each notice follows the names of those that it is for, with the addresses of\n\
         their source code. Where a work offers a choice of licences, all that it provides are shown.\n{more}",
        project.name
    );
    [File::new(FILE, introduction + &notices.to_text())].into_iter().chain(rust).collect()
}

impl Notices {
    /// `mit` starts with a line of copyright, which is left out.
    fn new(mit: &str, apache: &str, more_standard: PathBuf) -> Self {
        let mit = mit.split_once('\n').map_or(mit, |(_, terms)| terms);
        let standard = [("MIT", mit.into()), ("Apache-2.0", apache.into())].into();
        Self { groups: Vec::new(), places: BTreeMap::new(), standard, more_standard }
    }

    fn add(&mut self, heading: &str, text: &str) {
        let place = *self.places.entry(text.split_whitespace().collect()).or_insert(self.groups.len());
        if place == self.groups.len() {
            self.groups.push((BTreeSet::new(), text.replace('\r', "").trim_start_matches('\n').trim_end().into()));
        }
        self.groups[place].0.insert(heading.into());
    }

    /// A file below `folder` is named too, since it is for only a part, such as a font.
    fn add_files(&mut self, heading: &str, folder: &Path, files: &[PathBuf]) {
        for (file, text) in files.iter().filter_map(|file| Some((file, text(file)?))) {
            match file.strip_prefix(folder).ok().filter(|within| within.components().count() > 1) {
                Some(within) => self.add(&format!("{heading}, for its {}", within.display()), &text),
                None => self.add(heading, &text),
            }
        }
    }

    /// A crate that `is_local` may be the developer's own, which needs no licence and has other things in its folder.
    fn add_package(&mut self, package: &Package, is_local: bool) {
        self.add_files(&package.heading(), &package.folder, &package.files);
        if !is_local {
            self.add_files(&package.heading(), &package.folder, &notices_in(&package.folder, 2, &UNBUILT));
        }
        if package.files.is_empty() && !(is_local && package.licence.is_empty()) {
            self.add_standard(package);
        }
    }

    /// For a crate that names its licence and has no file of it.
    fn add_standard(&mut self, package: &Package) {
        let names =
            package.licence.split([' ', '(', ')', '/']).filter(|word| !["", "OR", "AND", "WITH"].contains(word));
        let find = |name: &str| {
            self.standard.get(name).cloned().or_else(|| text(&self.more_standard.join(format!("{name}.txt"))))
        };
        let texts: Vec<_> = names.filter_map(find).collect();
        let authors = package.authors.join(", ");
        let authors = if authors.is_empty() { format!("the authors of {}", package.name) } else { authors };
        let heading = format!("{}\n    Copyright (c) {authors}", package.heading());
        texts.iter().for_each(|text| self.add(&heading, text));
        if texts.is_empty() {
            let remedy = "put it in a file of your game's folder, such as LICENSE-THIRD-PARTY";
            terminal::say(format_args!("warning: {} comes with no licence text; {remedy}", package.heading()));
            self.add(&heading, "The text of a licence is at https://spdx.org/licenses/ under its name.");
        }
    }

    /// Lua's notice is the last comment of its header. `features` are mlua's, such as `lua54` for `lua-5.4.9`.
    fn add_lua(&mut self, folder: &Path, features: &[String]) {
        for source in entries(folder) {
            let name = source.file_name().unwrap_or_default().to_string_lossy();
            if features.iter().any(|feature| feature.len() > 3 && name.replace(['-', '.'], "").starts_with(feature))
                && let Some(header) = text(&source.join("lua.h"))
                && let Some((_, comment)) = header.rsplit_once("/***")
            {
                let lines = comment.lines().skip(1).take_while(|line| !line.ends_with("*/"));
                let notice: Vec<_> = lines.map(|line| line.trim_start_matches(['*', ' '])).collect();
                self.add(&format!("{} (MIT) https://www.lua.org", name.replace("lua-", "Lua ")), &notice.join("\n"));
            }
        }
    }

    fn to_text(&self) -> String {
        let [thick, thin] = ["=", "-"].map(|stroke| stroke.repeat(79));
        let group = |(headings, text): &(BTreeSet<String>, String)| {
            format!("\n{thick}\n{}\n{thin}\n{text}\n", Vec::from_iter(headings.iter().cloned()).join("\n"))
        };
        self.groups.iter().map(group).collect()
    }
}
