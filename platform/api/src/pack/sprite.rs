//! A sprite's sizes and timing.

use super::Clip;
use super::layout::{ClipRecord, Tables};
use rushlight_commands::Rect;
use rushlight_commands::raw::{Art, Sheet};

/// What a game can ask about a sprite.
#[derive(Clone, Copy)]
pub struct SpriteInfo<'a> {
    art: Art<'a>,
    sheet: &'a Sheet,
    durations: &'a [u32],
    clips: &'a [ClipRecord],
}

impl<'a> SpriteInfo<'a> {
    pub(super) fn new(tables: &Tables<'a>, sheet: &'a Sheet) -> Self {
        let found = tables.timings.binary_search_by_key(&sheet.handle, |timing| timing.handle);
        let timing = found.map(|at| tables.timings[at]).unwrap_or_default();
        let (durations, clips) = (timing.durations.of(tables.durations), timing.clips.of(tables.clips));
        Self { art: tables.art, sheet, durations, clips }
    }

    /// Its path in the data folder, without the extension.
    pub fn name(&self) -> &'a str {
        self.art.text(self.sheet.name)
    }

    /// The number of frames in each direction.
    pub fn frames(&self) -> u32 {
        self.sheet.frames
    }

    /// The number of directions.
    pub fn directions(&self) -> u32 {
        self.sheet.directions
    }

    /// The box around one frame's visible pixels, relative to the anchor. Both numbers wrap around.
    pub fn bounds(&self, direction: u32, frame: u32) -> Rect {
        let bounds = self.art.frame(self.sheet, direction, frame).and_then(|frame| {
            let image = self.art.atlas.images.get(frame.image as usize)?;
            Some(Rect::new(frame.offset[0].into(), frame.offset[1].into(), image.width.into(), image.height.into()))
        });
        bounds.unwrap_or_default()
    }

    /// How many milliseconds `frame` lasts, if the sprite's file says.
    pub fn duration(&self, frame: u32) -> Option<u32> {
        self.durations.get(frame as usize).copied()
    }

    /// Its named animations, such as Aseprite's tags, in the order of the file.
    pub fn clips(&self) -> impl Iterator<Item = Clip<'a>> + use<'a> {
        let Self { art, durations, clips, .. } = *self;
        clips.iter().map(move |record| Clip::new(art.text(record.name), record, durations))
    }

    /// The first animation called `name`.
    pub fn clip(&self, name: &str) -> Option<Clip<'a>> {
        self.clips().find(|clip| clip.name() == name)
    }

    /// All of its frames, as a loop without a name.
    pub fn all_frames(&self) -> Clip<'a> {
        Clip::new("", &ClipRecord { last: self.frames().saturating_sub(1), ..ClipRecord::default() }, self.durations)
    }

    /// The frame to draw `milliseconds` into the animation called `clip`, if there is one.
    pub fn frame_at(&self, clip: &str, milliseconds: u64) -> Option<u32> {
        self.clip(clip).map(|clip| clip.frame_at(milliseconds))
    }
}
