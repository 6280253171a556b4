//! What a game draws into.

use crate::raw::GroupStore;
use crate::{Assets, RenderGroup};
use std::ops::{Deref, DerefMut};

/// One frame being drawn: a [`RenderGroup`], which it derefs to, and the game's assets.
///
/// It starts empty, with its origin at the top left and y down. Only a host makes one, so a game tests its drawing
/// with `rushlight capture`.
///
/// A drawing call borrows the frame before its arguments are worked out, so give `frame.size()` or `frame.nearest(..)`
/// a line of its own.
pub struct Frame<'a> {
    group: RenderGroup<'a>,
    assets: Assets<'a>,
}

impl<'a> Frame<'a> {
    /// An empty frame whose commands go into `store`.
    #[doc(hidden)]
    pub fn new(store: &'a mut GroupStore, assets: Assets<'a>, width: u32, height: u32) -> Self {
        Self { group: RenderGroup::new(store, assets.art(), width, height), assets }
    }

    /// The game's baked `data/` folder.
    pub fn assets(&self) -> Assets<'a> {
        self.assets
    }

    /// Sorts the commands, which leaves them in the store ready for a back end.
    #[doc(hidden)]
    pub fn finish(self) {
        crate::scope!("finish frame");
        self.group.finish();
    }
}

impl<'a> Deref for Frame<'a> {
    type Target = RenderGroup<'a>;

    fn deref(&self) -> &Self::Target {
        &self.group
    }
}

impl DerefMut for Frame<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.group
    }
}
