//! What is drawn over the game at the window's resolution, and which of the window's pixels that concerns.

use rushlight_commands::raw::{Bounds, CommandBuffer};

/// The overlay's reach is kept as one rectangle for each band of this many rows.
const BAND: i16 = 32;

#[derive(Default)]
pub(super) struct Overlay {
    commands: Option<CommandBuffer>,
    /// Rectangles that hold every pixel of it.
    pub reach: Vec<Bounds>,
}

impl Overlay {
    /// Replaces the commands. If they differ, adds the pixels that they touched and will touch to `stale`.
    pub(super) fn set(&mut self, commands: Option<&CommandBuffer>, stale: &mut Vec<Bounds>) {
        if self.commands.as_ref() != commands {
            stale.append(&mut self.reach);
            self.reach = commands.map(reach).unwrap_or_default();
            stale.extend(&self.reach);
            self.commands = commands.cloned();
        }
    }

    /// The commands, unless they were made for a window of another size.
    pub(super) fn commands(&self, window: [u32; 2]) -> Option<&CommandBuffer> {
        self.commands.as_ref().filter(|commands| [commands.width, commands.height] == window)
    }

    pub(super) fn touches(&self, part: Bounds) -> bool {
        self.reach.iter().any(|band| !band.intersect(part).is_empty())
    }
}

fn reach(buffer: &CommandBuffer) -> Vec<Bounds> {
    let screen = buffer.screen();
    let nothing = |top| Bounds { left: i16::MAX, top, right: 0, bottom: (top + BAND).min(screen.bottom) };
    let mut bands: Vec<_> = (0..screen.bottom).step_by(BAND as usize).map(nothing).collect();
    for bounds in buffer.commands.iter().map(|command| command.bounds.intersect(screen)).filter(|b| !b.is_empty()) {
        for band in &mut bands[(bounds.top / BAND) as usize..=((bounds.bottom - 1) / BAND) as usize] {
            (band.left, band.right) = (band.left.min(bounds.left), band.right.max(bounds.right));
        }
    }
    bands.retain(|band| !band.is_empty());
    bands
}
