//! What a bake made, and how much work it took.

use std::fmt;

/// Counts of what is in a pack, which display as one line, and of the work that this bake did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Named sprites, including those of tilesets.
    pub sprites: usize,
    /// The frames of all sprites.
    pub frames: usize,
    /// The different pictures among those frames, which are all that is stored.
    pub images: usize,
    /// The frames that share the image of an earlier one.
    pub duplicates: usize,
    /// What those would have taken.
    pub duplicate_bytes: usize,
    /// Palettes, named and derived.
    pub palettes: usize,
    /// Sounds.
    pub sounds: usize,
    /// What their samples take.
    pub sound_bytes: usize,
    /// The files that were looked at.
    pub files: usize,
    /// Their size.
    pub source_bytes: usize,
    /// Atlas pages.
    pub pages: usize,
    /// The pixels of all images.
    pub image_pixels: usize,
    /// The pixels of all pages, including the gaps between images.
    pub page_pixels: usize,
    /// Maps.
    pub maps: usize,
    /// Models.
    pub models: usize,
    /// Rows of the object table.
    pub objects: usize,
    /// The size of the pack.
    pub bytes: usize,
    /// The files that were read, because they were new or might have changed.
    pub files_read: usize,
    /// Those of them that were new or had changed.
    pub files_decoded: usize,
    /// The sheets whose colours were matched and whose frames were trimmed.
    pub sheets_cut: usize,
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sprites, frames, images, pages, maps, objects, .. } = self;
        let full = (self.image_pixels * 100).checked_div(self.page_pixels).unwrap_or(0);
        write!(f, "sprites: {sprites}, frames: {frames} ({images} stored), pages: {pages} ({full}% full), ")?;
        write!(f, "palettes: {}, sounds: {}, ", self.palettes, self.sounds)?;
        write!(f, "maps: {maps}, objects: {objects}, size: {} KiB", self.bytes.div_ceil(1024))
    }
}
