//! Stands in for `x11` on systems that have none.

use rushlight_commands::raw::Bounds;

pub(super) enum Connection {}

impl Connection {
    pub(super) fn open(_window: &minifb::Window) -> Option<Self> {
        None
    }

    pub(super) fn take_exposed(&mut self) -> bool {
        match *self {}
    }

    pub(super) fn pixels(&mut self, _size: [u32; 2]) -> Option<&mut [u32]> {
        match *self {}
    }

    pub(super) fn show(&mut self, _parts: &[Bounds]) {
        match *self {}
    }
}
