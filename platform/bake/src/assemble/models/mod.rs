//! Finds the files that models name, builds their scenes, and checks them against their settings.

mod records;
mod sprites;

pub use records::Records;

use super::Memory;
use super::sheets::Sheets;
use crate::files;
use crate::formats::gltf::{self, Attachment, Document, Link, Scene};
use crate::formats::settings::{ModelSettings, Settings};
use crate::formats::sprite::Sprite;
use crate::formats::text::quote;
use crate::progress::Meter;
use crate::report::{Fault, Report};
use crate::sources::{Found, Source, Sources};
use rushlight_commands::raw::hash;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A model with all that it needs.
pub struct Job<'a> {
    file: Source<'a, Document>,
    settings: &'a ModelSettings,
    attachments: BTreeMap<&'a str, Attachment<'a>>,
    /// Stands for all of those.
    pub id: u64,
}

/// What a [`Job`] makes.
pub struct Built {
    scene: Scene,
    sprite: Option<Sprite>,
    warnings: Vec<Fault>,
}

pub struct Model<'a> {
    job: Job<'a>,
    built: Arc<Built>,
}

/// The models that are not broken.
pub fn build<'a>(sources: &'a Sources, memory: &mut Memory, meter: Meter, report: &mut Report) -> Vec<Model<'a>> {
    let jobs: Vec<Job> = sources.models.iter().filter_map(|file| Job::new(sources, file, report)).collect();
    let results = memory.build(&jobs, meter);
    let model = |(job, result): (Job<'a>, _)| {
        let built: Arc<Built> = report.check(job.file.path, result)?;
        built.warnings.iter().for_each(|warning| report.warn(job.file.path, warning.clone()));
        Some(Model { job, built })
    };
    let models = jobs.into_iter().zip(results).filter_map(model).collect();
    // A file that is baked alone is the very thing that is wanted.
    let optional = sources.settings.iter().filter(|settings| settings.value.model.is_optional && !sources.partial);
    optional.filter_map(|settings| sources.models.path(settings.name)).for_each(|path| report.pardon(path));
    models
}

impl<'a> Job<'a> {
    fn new(sources: &'a Sources, file: Source<'a, Document>, report: &mut Report) -> Option<Self> {
        let (settings, id) = match sources.settings.find(file.name) {
            Found::Good(settings) => {
                if settings.value.is_for_an_image() && matches!(sources.pictures.find(file.name), Found::Missing) {
                    let remedy =
                        "a model takes clips, optional, texture_size, palette and those that begin with sprite_";
                    report.warn(settings.path, Fault::new("its settings for an image were ignored", remedy));
                }
                (&settings.value.model, hash::mix(file.fingerprint, settings.fingerprint))
            }
            Found::Missing => (&Settings::NONE.model, file.fingerprint),
            Found::Broken => return None,
        };
        let (mut job, mut is_whole) = (Self { file, settings, attachments: BTreeMap::new(), id }, true);
        for link in file.value.links().filter(|link| link.is_needed) {
            match find(sources, file.path, &link) {
                Ok((attachment, fingerprint)) => {
                    job.attachments.insert(link.reference, attachment);
                    job.id = hash::mix(job.id, fingerprint);
                }
                Err(fault) => {
                    fault.into_iter().for_each(|fault| report.error(file.path, fault));
                    is_whole = false;
                }
            }
        }
        is_whole.then_some(job)
    }

    pub fn build(&self) -> Result<Arc<Built>, Fault> {
        let decoded = gltf::build(self.file.value, &self.attachments, self.settings.texture_size)?;
        let scene = decoded.value;
        let has = |name: &&String| scene.clips.iter().any(|clip| clip.name == **name);
        let missing: Vec<String> =
            self.settings.clips.iter().filter(|name| !has(name)).map(|name| quote(name)).collect();
        if !missing.is_empty() {
            let own: Vec<String> = scene.clips.iter().take(16).map(|clip| quote(&clip.name)).collect();
            let own = if own.is_empty() { "none".into() } else { own.join(", ") };
            let cause = format!("it has no clip called {} (it has {own})", missing.join(" or "));
            return Err(Fault::new(cause, "export it with that clip, or change `clips` in its settings file"));
        }
        let sprite = self.settings.sprite_height.map(|_| sprites::render(&scene, self.settings)).transpose()?;
        Ok(Arc::new(Built { scene, sprite, warnings: decoded.warnings }))
    }
}

/// The file and its fingerprint. There is no fault if the file has been reported as broken.
fn find<'a>(sources: &'a Sources, from: &str, link: &Link) -> Result<(Attachment<'a>, u64), Option<Fault>> {
    let paths: Vec<String> = link.spellings().filter_map(|path| files::join(from, &path)).collect();
    for path in &paths {
        if let Some((bytes, fingerprint)) = sources.attachments.get(&path.to_lowercase()) {
            return Ok((Attachment::Bytes(bytes), *fingerprint));
        }
        match sources.pictures.find_file(path) {
            Found::Good(file) if link.is_image => {
                return Ok((Attachment::Picture(&file.value.frames[0].picture), file.fingerprint));
            }
            Found::Broken if link.is_image => return Err(None),
            // A picture of the same name must not hide that the file is wanted.
            _ => sources.pictures.miss(path),
        }
    }
    let what = if link.is_image { "texture" } else { "buffer" };
    let name = quote(&link.spellings().next().unwrap_or_default());
    Err(Some(match paths.len() < link.spellings().count() {
        true => Fault::new(format!("its {what} {name} is outside the data folder"), "export it as one .glb file"),
        false => Fault::new(format!("its {what} {name} is missing"), "put that file back, or export one .glb file"),
    }))
}

impl Model<'_> {
    /// Plans its textures and its sprite.
    pub fn add_sheets<'s>(&'s self, sheets: &mut Sheets<'s>, report: &mut Report) {
        let Source { path, name, .. } = self.job.file;
        let source =
            |value, number: usize| Source { path, name, value, fingerprint: hash::mix(self.job.id, number as u64) };
        let Built { scene, sprite, .. } = &*self.built;
        for (at, texture) in scene.textures.iter().enumerate() {
            sheets.add_made(texture_name(name, at), source(texture, at + 1), true, report);
        }
        if let Some(sprite) = sprite {
            sheets.add_made(name.to_owned(), source(sprite, 0), false, report);
        }
    }

    pub fn add_records(&self, records: &mut Records, text: &mut super::Text) {
        records.add(self.job.file.name, self.job.id, &self.built.scene, text);
    }
}

/// A name that no file can have.
fn texture_name(model: &str, number: usize) -> String {
    format!("{model}//texture{number}")
}
