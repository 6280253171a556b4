//! Every image in use, laid end to end over the pages of one index texture.
//!
//! Shaders find a pixel by its place in that one long row. So nothing needs packing, and an image of any size simply
//! runs on from one page to the next, however small the driver's textures are.

use crate::cover::Mask;
use rushlight_commands::raw::hash::{self, QuickMap};
use rushlight_commands::raw::{ImageView, IndexSet};

/// The pages are emptied when they hold this much more than four times what a frame uses.
const SPARE_BYTES: usize = 16 << 20;

pub(crate) struct Entry {
    pub address: usize,
    pub uses: IndexSet,
    used_in: u64,
    /// One for each way of flipping, made when first needed.
    masks: [Option<Mask>; 4],
}

impl Entry {
    /// The opaque pixels of `image`, which is this entry's, after `flips` across and down.
    #[inline]
    pub fn mask(&mut self, image: &ImageView, flips: [bool; 2]) -> &Mask {
        self.masks[usize::from(flips[0]) + 2 * usize::from(flips[1])].get_or_insert_with(|| Mask::new(image, flips))
    }
}

#[derive(Default)]
pub(crate) struct Pages {
    /// Starts with each index once, which is where a shape's colour is read from.
    pub bytes: Vec<u8>,
    /// How many of those the texture has.
    pub uploaded: usize,
    by_id: QuickMap<u64, Entry>,
    frame: u64,
    used_bytes: usize,
}

impl Pages {
    /// Starts a frame.
    pub fn begin(&mut self) {
        self.make_room();
        self.frame += 1;
        self.used_bytes = 0;
    }

    /// Empties the pages if most of them are stale.
    pub fn make_room(&mut self) {
        if self.bytes.is_empty() || self.bytes.len() > SPARE_BYTES + 4 * self.used_bytes {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        self.by_id.clear();
        self.bytes.clear();
        self.bytes.extend(0..=255);
        self.uploaded = 0;
    }

    /// Where `image` is, with its rows one after another.
    #[inline]
    pub fn image(&mut self, image: &ImageView) -> &mut Entry {
        let (width, height) = (image.width as usize, image.height as usize);
        self.entry(hash::mix(image.id, (width << 16 | height) as u64), width * height, |bytes| {
            (0..image.height).for_each(|y| bytes.extend_from_slice(image.row(y)));
        })
    }

    pub fn remap(&mut self, table: &[u8; 256]) -> &Entry {
        self.entry(hash::bytes(1, table), table.len(), |bytes| bytes.extend_from_slice(table))
    }

    #[inline]
    fn entry(&mut self, id: u64, length: usize, append: impl FnOnce(&mut Vec<u8>)) -> &mut Entry {
        let entry = self.by_id.entry(id).or_insert_with(|| {
            let address = self.bytes.len();
            append(&mut self.bytes);
            let mut seen = [false; 256];
            self.bytes[address..].iter().for_each(|&index| seen[usize::from(index)] = true);
            Entry {
                address,
                uses: IndexSet::of(|index| seen[usize::from(index)]),
                used_in: 0,
                masks: Default::default(),
            }
        });
        if std::mem::replace(&mut entry.used_in, self.frame) != self.frame {
            self.used_bytes += length;
        }
        entry
    }
}
