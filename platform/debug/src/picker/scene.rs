//! The frame under study, and the words for its commands.

use super::hits::Hit;
use rushlight_api::debug::{CommandInsight, Insight, MeshInsight};
use rushlight_commands::raw::{Atlas, Bounds, Command, CommandBuffer, Drawable, Face, flag, kind};

/// The game's last frame, and all that is known about it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(crate) frame: &'a CommandBuffer,
    pub(crate) atlas: Atlas<'a>,
    pub(crate) insight: Option<&'a Insight>,
    pub(crate) serial: u64,
}

impl<'a> Scene<'a> {
    /// `serial` must change whenever the frame or the atlas does, since what is worked out from them is kept.
    pub fn new(frame: &'a CommandBuffer, atlas: Atlas<'a>, serial: u64) -> Self {
        Self { frame, atlas, insight: None, serial }
    }

    /// Adds the names, layers and sort keys of the commands, unless they are those of another frame.
    #[must_use]
    pub fn with_insight(self, insight: Option<&'a Insight>) -> Self {
        let counts = (self.frame.commands.len(), self.frame.triangles.len());
        Self { insight: insight.filter(|insight| (insight.commands.len(), insight.triangles.len()) == counts), ..self }
    }

    pub(crate) fn drawable(&self, number: usize) -> Option<Drawable<'a>> {
        Drawable::new(self.frame.commands.get(number)?, self.frame, self.atlas)
    }

    /// The triangles of command `number`, if it is a view: each one's place in the frame, and the box of its pixels.
    pub(crate) fn faces(&self, number: usize) -> impl Iterator<Item = (usize, Face<'a>, Bounds)> + use<'a> {
        let scene = *self;
        self.drawable(number).into_iter().flat_map(move |view| {
            (view.detail.geometry[0] as u32 as usize..).take(view.triangles.len()).filter_map(move |at| {
                let face = scene.face(at)?;
                Some((at, face, face.triangle.bounds().intersect(view.bounds))).filter(|face| !face.2.is_empty())
            })
        })
    }

    pub(crate) fn face(&self, triangle: usize) -> Option<Face<'a>> {
        Face::new(self.frame.triangles.get(triangle)?, self.frame, self.atlas)
    }

    /// Which mesh a triangle is from, and its number there.
    pub(crate) fn origin_of(&self, triangle: usize) -> Option<[u32; 2]> {
        self.insight?.triangles.get(triangle).copied()
    }

    pub(crate) fn mesh_of(&self, triangle: usize) -> Option<&'a MeshInsight> {
        self.insight?.meshes.get(self.origin_of(triangle)?[0] as usize)
    }

    /// The name of the mesh, or else of the texture, or else of the command.
    pub(crate) fn name_of(&self, hit: &Hit) -> &'a str {
        let Some(triangle) = hit.triangle else { return self.name(hit.command) };
        match self.mesh_of(triangle) {
            Some(MeshInsight { name, .. }) if !name.is_empty() => name,
            Some(MeshInsight { texture: Some(texture), .. }) => &texture.name,
            _ => "triangle",
        }
    }

    /// The `file:line` that pushed the triangle or the command.
    pub(crate) fn source_of(&self, hit: &Hit) -> Option<String> {
        let Some(triangle) = hit.triangle else { return self.source(hit.command) };
        self.frame.place(self.frame.triangles.get(triangle)?.source).map(|(file, line)| format!("{file}:{line}"))
    }

    pub(crate) fn insight_of(&self, number: usize) -> Option<&'a CommandInsight> {
        self.insight?.commands.get(number)
    }

    /// The sprite's name, or else what kind of thing the command is.
    pub(crate) fn name(&self, number: usize) -> &'a str {
        let Some(command) = self.frame.commands.get(number) else { return "nothing" };
        let insight = self.insight_of(number);
        if let Some(sprite) = insight.and_then(|insight| insight.sprite.as_ref()) {
            return &sprite.name;
        }
        match command.kind {
            kind::RECT if insight.is_some_and(|insight| insight.layer == i32::MIN) => "background",
            kind::RECT => "rectangle",
            kind::SPRITE | kind::WARP if command.image & Command::MADE == 0 => "sprite",
            kind::SPRITE | kind::WARP if command.has(flag::SOLID) => "text",
            kind::SPRITE | kind::WARP => "surface",
            kind::CIRCLE => "circle",
            kind::LINE => "line",
            kind::POLYGON => "polygon",
            kind::TRIANGLES => "view",
            _ => "command",
        }
    }

    /// The `file:line` that pushed the command.
    pub(crate) fn source(&self, number: usize) -> Option<String> {
        self.frame.source(number).map(|(file, line)| format!("{file}:{line}"))
    }

    /// The same without folders.
    pub(crate) fn short_source(&self, number: usize) -> String {
        without_folders(self.source(number))
    }
}

pub(crate) fn without_folders(source: Option<String>) -> String {
    source.unwrap_or_default().rsplit(['/', '\\']).next().unwrap_or_default().into()
}
