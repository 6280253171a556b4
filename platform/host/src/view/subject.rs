//! The viewed file, baked: what kind of thing it is, and how to draw it.

use super::clips::{self, Clip};
use super::model::{self, Turntable};
use super::sound::Sound;
use crate::data::bake_aloud;
use crate::error::{Error, Result};
use crate::terminal::{bytes, count};
use rushlight_api::Assets;
use rushlight_api::pack::{Map, Orientation};
use rushlight_bake::{self as bake, Baked, Baker};
use rushlight_commands::{Handle, Layer, Rect, RenderGroup, Vec2};
use std::path::Path;

pub(super) struct Subject {
    /// Its name in the pack.
    pub name: String,
    pub kind: Kind,
    pub warnings: Vec<String>,
    baked: Baked,
}

pub(super) enum Kind {
    /// The animations of a sprite, or of all rows of an object table.
    Sprites(Vec<Clip>),
    /// With the canvas of Tiled's image export.
    Map(Rect),
    Model(Turntable),
    Palette(Vec<u32>),
    Sound(Sound),
}

impl Kind {
    /// The animations to choose from.
    pub(super) fn clips(&self) -> &[Clip] {
        match self {
            Self::Sprites(clips) | Self::Model(Turntable { clips, .. }) => clips,
            _ => &[],
        }
    }

    /// Whether it is drawn on the stage.
    pub(super) fn is_picture(&self) -> bool {
        matches!(self, Self::Sprites(_) | Self::Map(_) | Self::Model(_))
    }
}

/// One picture of a subject.
#[derive(Clone, Copy)]
pub(super) enum Pose {
    Frame {
        sheet: Handle,
        direction: u32,
        frame: u32,
    },
    /// A map as a game draws it after so many milliseconds.
    Time(u64),
    /// A map as Tiled exports it.
    Still,
    /// A model, `share` of the way through a clip.
    Model {
        clip: usize,
        direction: u32,
        share: f32,
    },
}

impl Subject {
    pub(super) fn bake(baker: &mut Baker, file: &Path) -> Result<Self> {
        let baked = bake_aloud(baker).map_err(|errors| Error::Unusable(errors.to_string()))?;
        let nothing =
            || Error::file(file, "it holds nothing to show; view a sprite, a map, a model, a palette or a sound");
        let (subject, assets) = (baked.subject().ok_or_else(nothing)?, baked.pack().assets());
        let kind = match &subject.kind {
            bake::Kind::Sprite => Clip::of_sprite(assets, &subject.name).map(Kind::Sprites),
            bake::Kind::ObjectTable => Some(Kind::Sprites(Clip::of_objects(assets))),
            bake::Kind::Map => assets.map(&subject.name).map(|map| Kind::Map(rushlight_kit::map_canvas(map))),
            // A model whose settings ask for a sprite is shown as that.
            bake::Kind::Model => Clip::of_sprite(assets, &subject.name)
                .map(Kind::Sprites)
                .or_else(|| assets.model(&subject.name).map(|model| Kind::Model(Turntable::new(model)))),
            bake::Kind::Sound => assets.sound(&subject.name).map(|sound| Kind::Sound(Sound::of(sound))),
            bake::Kind::Palette(colors) => Some(Kind::Palette(colors.clone())),
            _ => None,
        };
        let warnings = baked.warnings().iter().map(ToString::to_string).collect();
        Ok(Self { name: subject.name.clone(), kind: kind.ok_or_else(nothing)?, warnings, baked })
    }

    pub(super) fn assets(&self) -> Assets<'_> {
        self.baked.pack().assets()
    }

    /// The box that holds all of its [`poses`](Self::poses).
    pub(super) fn canvas(&self) -> Rect {
        match &self.kind {
            Kind::Sprites(clips) => clips::union(clips.iter().map(|clip| clip.canvas)),
            Kind::Map(canvas) => *canvas,
            Kind::Model(_) => model::CANVAS,
            Kind::Palette(_) | Kind::Sound(_) => Rect::default(),
        }
    }

    /// Every picture, with the directions in the file's own order.
    pub(super) fn poses(&self) -> Vec<Pose> {
        if let Kind::Model(_) = self.kind {
            return self.assets().model(&self.name).map(Turntable::poses).unwrap_or_default();
        }
        let Kind::Sprites(clips) = &self.kind else {
            return Vec::from_iter(matches!(self.kind, Kind::Map(_)).then_some(Pose::Still));
        };
        let order = self.baked.subject().map_or(&[][..], |subject| &subject.source_directions);
        let mut poses = Vec::new();
        for clips in clips.chunk_by(|a, b| a.sheet.handle == b.sheet.handle) {
            let sheet = clips[0].sheet;
            for number in 0..sheet.directions {
                let direction = order.get(number as usize).copied().unwrap_or(number);
                poses.extend((0..sheet.frames).map(|frame| Pose::Frame { sheet: sheet.handle, direction, frame }));
            }
        }
        poses
    }

    pub(super) fn draw(&self, group: &mut RenderGroup, layer: Layer, pose: Pose) {
        let assets = self.assets();
        group.layer(layer);
        match (pose, assets.map(&self.name)) {
            (Pose::Frame { sheet, direction, frame }, _) => {
                group.sprite(sheet, Vec2::ZERO).direction(direction).frame(frame);
            }
            (Pose::Model { clip, direction, share }, _) => {
                if let (Kind::Model(turntable), Some(model)) = (&self.kind, assets.model(&self.name)) {
                    turntable.draw(group, model, clip, direction, share);
                }
            }
            (Pose::Time(milliseconds), Some(map)) => rushlight_kit::draw_map(group, map, milliseconds),
            (Pose::Still, Some(map)) => rushlight_kit::draw_map_still(group, map),
            (_, None) => {}
        }
    }

    /// What the panel says of it while `clip` plays.
    pub(super) fn facts(&self, clip: Option<&Clip>) -> Vec<(&'static str, String)> {
        let (assets, statistics) = (self.assets(), self.baked.statistics());
        let stored = ("Stored", format!("{}, {}", count(statistics.images, "image"), bytes(statistics.image_pixels)));
        match &self.kind {
            Kind::Sprites(_) => clip.into_iter().flat_map(Clip::facts).chain([stored]).collect(),
            Kind::Map(canvas) => {
                let facts = assets.map(&self.name).into_iter().flat_map(|map| map_facts(map, *canvas));
                facts.chain([stored]).collect()
            }
            Kind::Model(_) => assets.model(&self.name).into_iter().flat_map(model::facts).chain([stored]).collect(),
            Kind::Palette(colors) => {
                let different = std::collections::BTreeSet::from_iter(colors).len();
                vec![("Entries", colors.len().to_string()), ("Different", different.to_string())]
            }
            Kind::Sound(sound) => sound.facts(),
        }
    }

    /// The warnings without their files' folders, for a narrow column.
    pub(super) fn short_warnings(&self) -> impl Iterator<Item = &str> {
        self.baked.warnings().iter().zip(&self.warnings).map(|(problem, text)| {
            let folder = problem.path().parent().and_then(Path::to_str).unwrap_or_default();
            text.strip_prefix(folder).unwrap_or(text).trim_start_matches(['/', '\\'])
        })
    }
}

fn map_facts(map: Map, canvas: Rect) -> [(&'static str, String); 5] {
    let cell = map.cell_size();
    let grid = match map.orientation() {
        Orientation::Isometric => "isometric",
        Orientation::Staggered(..) => "staggered",
        Orientation::Hexagonal(..) => "hexagonal",
        _ => "orthogonal",
    };
    [
        ("Grid", grid.into()),
        ("Cells", format!("{} x {}, each {} x {}", map.columns(), map.rows(), cell.x, cell.y)),
        ("Size", format!("{} x {}", canvas.width, canvas.height)),
        ("Layers", map.layers().count().to_string()),
        ("Objects", map.objects().count().to_string()),
    ]
}
