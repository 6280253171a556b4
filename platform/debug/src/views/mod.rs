//! Other ways of looking at a frame. Each has a figure that sums it up, and a legend.
//!
//! A view that replaces the picture does so with a command buffer of its own at the game's resolution, so it is drawn
//! and enlarged just as the game is.

mod collisions;
mod difference;
mod legend;
mod light;
mod order;
mod overdraw;
mod palettes;
mod solids;
#[cfg(test)]
mod tests;
mod tiles;

use crate::picker::Scene;
use crate::words::grouped;
use crate::{Cut, Ui, theme};
use difference::Difference;
use overdraw::Overdraw;
use rushlight_api::Key;
use rushlight_api::debug::Shape;
use rushlight_commands::raw::{Bounds, Command, CommandBuffer, FULL_LIGHT, Image, Palette, kind};
use solids::Solids;

/// A way of looking at a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// As the player sees it.
    #[default]
    Game,
    /// How many commands touch each pixel.
    Overdraw,
    /// What the rasterizer painted again. It needs [`Views::set_redrawn`].
    Tiles,
    /// The light map.
    Light,
    /// What the sort put in front of what.
    Order,
    /// Collision shapes.
    Collisions,
    /// The edges of the triangles that show.
    Wireframe,
    /// How far away the triangles are.
    Depth,
    /// The palettes and their shade tables.
    Palettes,
    /// Where the back ends disagree. It needs [`Views::compare`] or [`Views::set_no_gl`].
    Difference,
}

const VIEWS: [(View, &str); 10] = [
    (View::Game, "Game"),
    (View::Overdraw, "Overdraw"),
    (View::Tiles, "Redrawn tiles"),
    (View::Light, "Light map"),
    (View::Order, "Sort order"),
    (View::Collisions, "Collisions"),
    (View::Wireframe, "Wireframe"),
    (View::Depth, "Depth"),
    (View::Palettes, "Palettes"),
    (View::Difference, "CPU against GL"),
];

/// The views' panel. In each frame, call [`picture`](Self::picture) and draw what it returns, then
/// [`over_picture`](Self::over_picture) and [`panel`](Self::panel) in either order.
#[derive(Default)]
pub struct Views {
    view: View,
    /// The picture that stands in for the game's, and the view and frame that it was made for.
    picture: CommandBuffer,
    made_for: Option<(View, u64)>,
    overdraw: Overdraw,
    tiles: tiles::Tiles,
    light: light::Lighting,
    order: order::Order,
    solids: Solids,
    palettes: palettes::Palettes,
    difference: Difference,
}

impl Views {
    /// The view that is chosen.
    pub fn view(&self) -> View {
        self.view
    }

    /// Takes the tiles of `screen` that the rasterizer painted, and the tick of the frame that it drew before, if any.
    pub fn set_redrawn(&mut self, tiles: impl Iterator<Item = Bounds>, screen: Bounds, since: Option<u64>) {
        self.tiles.set(tiles.collect(), screen, since);
    }

    /// Takes one frame as each back end drew it, in rows of `width` pixels.
    pub fn compare(&mut self, cpu: &[u32], gl: &[u32], width: u32) {
        self.difference.compare(cpu, gl, width as usize);
        self.made_for = None;
    }

    /// Takes the reason why there is no OpenGL to compare with.
    pub fn set_no_gl(&mut self, cause: String) {
        self.difference = Difference { failure: Some(cause), ..Difference::default() };
    }

    /// The frame to show: the game's own, or the view's.
    pub fn picture<'a>(&'a mut self, scene: &Scene<'a>) -> &'a CommandBuffer {
        let is_stale = self.made_for.replace((self.view, scene.serial)) != Some((self.view, scene.serial));
        match self.view {
            View::Overdraw if is_stale => {
                self.overdraw = Overdraw::of(scene);
                self.picture = self.overdraw.picture(scene.frame);
            }
            View::Light if is_stale => self.picture = self.light.study(scene.frame),
            View::Wireframe if is_stale => {
                self.solids = Solids::of(scene);
                self.picture = self.solids.wireframe(scene.frame);
            }
            View::Depth if is_stale => {
                self.solids = Solids::of(scene);
                self.picture = self.solids.distances(scene.frame);
            }
            View::Difference if self.difference.last.is_none_or(|last| last.count == 0) => return scene.frame,
            View::Difference if is_stale => self.picture = self.difference.picture(scene.frame),
            View::Overdraw | View::Light | View::Wireframe | View::Depth | View::Difference => {}
            _ => return scene.frame,
        }
        &self.picture
    }

    /// Draws the view's marks. It stays on while another panel shows, and then says what it is.
    pub fn over_picture(&mut self, ui: &mut Ui, scene: &Scene, shapes: &[Shape], has_panel: bool) {
        match self.view {
            View::Game => return,
            View::Palettes if !has_panel => return,
            View::Palettes => self.palettes.over_picture(ui, scene.frame),
            View::Tiles => self.tiles.over_picture(ui),
            View::Order => self.order.over_picture(ui, scene),
            View::Collisions => collisions::over_picture(ui, shapes),
            View::Difference => self.difference.over_picture(ui),
            View::Overdraw | View::Light | View::Wireframe | View::Depth => {}
        }
        if !has_panel {
            legend::badge(ui, &format!("View: {}", VIEWS[self.view as usize].1));
        }
    }

    /// Draws the panel.
    pub fn panel(&mut self, ui: &mut Ui, scene: &Scene, shapes: &[Shape]) {
        let shown = self.view;
        let turn = |keys: [Key; 2]| usize::from(keys.into_iter().any(|key| ui.pressed(key)));
        let place = shown as usize + turn([Key::PageDown, Key::Down]) + VIEWS.len() - turn([Key::PageUp, Key::Up]);
        self.view = VIEWS[place % VIEWS.len()].0;
        let half = VIEWS.len() / 2;
        for (left, right) in VIEWS[..half].iter().zip(&VIEWS[half..]) {
            let mut row = ui.take((ui.em * 1.625).round());
            for (area, &(view, name)) in [(row.cut_left((row.width / 2.0).round()), left), (row, right)] {
                if ui.chip(area, name, view == shown) {
                    self.view = view;
                }
            }
        }
        ui.gap();
        // Not the one just chosen, of which nothing is known until the next picture.
        match shown {
            View::Game => {
                legend::figure(ui, &grouped(scene.frame.commands.len()), "commands", theme::TEXT);
                let advice =
                    "Choose a view, or go through them with Page Up and Page Down. It stays on in the other tabs.";
                ui.paragraph(advice, theme::DIM);
            }
            View::Overdraw => self.overdraw.panel(ui),
            View::Tiles => self.tiles.panel(ui, scene.frame.screen()),
            View::Light => {
                if self.light.panel(ui, scene.frame) {
                    self.made_for = None;
                }
            }
            View::Order => self.order.panel(ui, scene),
            View::Collisions => collisions::panel(ui, shapes),
            View::Wireframe => self.solids.wireframe_panel(ui, scene.frame),
            View::Depth => self.solids.depth_panel(ui, scene.frame),
            View::Palettes => self.palettes.panel(ui, scene.frame),
            View::Difference => self.difference.panel(ui),
        }
    }
}

/// The game's pixel under the pointer.
fn pointed(ui: &Ui) -> Option<[i32; 2]> {
    ui.picture().to_game(ui.pointer())
}

/// Adds a command that covers `frame`, in a new `palette`, and returns it for changes.
fn cover(frame: &mut CommandBuffer, palette: Palette) -> &mut Command {
    let (bounds, slot) = (frame.screen(), frame.palettes.len() as u16);
    frame.palettes.push(palette);
    let at = frame.commands.len();
    frame.commands.push(Command { bounds, palette: slot, level: FULL_LIGHT, opacity: 255, ..Command::default() });
    &mut frame.commands[at]
}

/// Covers `frame` with an image that has an index for each of its pixels.
fn cover_with_image(frame: &mut CommandBuffer, palette: Palette, indices: &[u8]) {
    let (width, height) = (frame.screen().right as u16, frame.screen().bottom as u16);
    let (id, offset) = (Image::content_id(width, height, indices), frame.made_pixels.len() as u64);
    let image = Command::MADE | frame.made_images.len() as u32;
    frame.made_images.push(Image { id, offset, stride: width.into(), width, height });
    frame.made_pixels.extend_from_slice(indices);
    let command = cover(frame, palette);
    (command.kind, command.image) = (kind::SPRITE, image);
}

/// A frame of the same size, with nothing in it.
fn blank(frame: &CommandBuffer) -> CommandBuffer {
    CommandBuffer { width: frame.width, height: frame.height, ..CommandBuffer::default() }
}
