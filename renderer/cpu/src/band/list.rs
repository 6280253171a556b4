//! A list of masked blocks that can be appended to without a branch.

use crate::simd::{Lanes, Vector};

#[derive(Default)]
pub(super) struct List<T> {
    masks: Vec<Lanes>,
    blocks: Vec<T>,
    length: usize,
}

impl<T: Copy + Default> List<T> {
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// Appends `block` if `mask` has any pixels. Whether it has is as good as random, so the block is always written,
    /// and only the length depends on the answer.
    #[inline(always)]
    pub fn push_if_any<V: Vector>(&mut self, mask: V, block: T) {
        let at = self.length;
        if at >= self.masks.len() {
            self.grow();
        }
        self.masks[at] = Lanes(mask.bytes());
        self.blocks[at] = block;
        self.length = at + usize::from(mask.any());
    }

    #[cold]
    fn grow(&mut self) {
        let room = (self.masks.len() * 2).max(256);
        self.masks.resize(room, Lanes::default());
        self.blocks.resize(room, T::default());
    }

    #[inline(always)]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Lanes, &T)> + Clone {
        self.masks[..self.length].iter().zip(&self.blocks)
    }
}
