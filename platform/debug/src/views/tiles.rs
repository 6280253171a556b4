//! The tiles that the rasterizer painted again.

use super::legend;
use crate::picker::hits::area;
use crate::picker::paint::rect_of;
use crate::words::grouped;
use crate::{Ui, theme};
use rushlight_commands::raw::Bounds;

/// The frames in the plot.
const HISTORY: usize = 120;

#[derive(Default)]
pub(super) struct Tiles {
    pub redrawn: Vec<Bounds>,
    /// The tick of the frame before.
    pub since: Option<u64>,
    /// The percentages of the last frames.
    history: Vec<f32>,
}

impl Tiles {
    pub fn set(&mut self, redrawn: Vec<Bounds>, screen: Bounds, since: Option<u64>) {
        (self.redrawn, self.since) = (redrawn, since);
        self.history.drain(..self.history.len().saturating_sub(HISTORY - 1));
        self.history.push((self.share(screen) * 100.0).round());
    }

    /// The share of the screen.
    pub fn share(&self, screen: Bounds) -> f32 {
        self.redrawn.iter().copied().map(area).sum::<u64>() as f32 / area(screen).max(1) as f32
    }

    pub fn over_picture(&self, ui: &mut Ui) {
        let picture = ui.picture();
        for &tile in &self.redrawn {
            let mut tile = picture.rect_to_window(rect_of(tile));
            (tile.width, tile.height) = ((tile.width - 1.0).max(1.0), (tile.height - 1.0).max(1.0));
            ui.group.rect(tile, theme::ROSE).opacity(0.3);
        }
    }

    pub fn panel(&self, ui: &mut Ui, screen: Bounds) {
        legend::figure(ui, &legend::percent(self.share(screen)), "of the screen redrawn", theme::ROSE);
        legend::key(ui, theme::ROSE, "Painted again for this frame");
        legend::key(ui, theme::RAISED, "Kept from the frame before");
        ui.gap();
        legend::fact(ui, "Tiles redrawn", &grouped(self.redrawn.len()));
        legend::fact(ui, "The frame before", &self.since.map_or("none yet".into(), |tick| format!("tick {tick}")));
        ui.gap();
        let plot = ui.take(ui.em * 6.0);
        // Flickering light makes single frames swing between none and all.
        let mean = self.history.iter().sum::<f32>() / self.history.len().max(1) as f32;
        ui.plot(plot, &format!("Percent redrawn, {mean:.0} on average"), &self.history, theme::ROSE);
        ui.gap();
        let note = "The CPU repaints a tile when a command, colour or light in it has changed, and all tiles once \
                    most have. OpenGL always draws the whole frame.";
        ui.paragraph(note, theme::DIM);
    }
}
