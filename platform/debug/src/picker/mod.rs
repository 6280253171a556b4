//! Click a pixel to see the commands that made it, and step through a frame one command at a time.

mod card;
pub(crate) mod hits;
pub(crate) mod paint;
mod scene;
#[cfg(test)]
pub(crate) mod tests;
mod triangles;

pub use scene::Scene;

use crate::words::{counted, grouped, hex};
use crate::{Cut, Ui, theme};
use hits::{Hit, Share};
use paint::Swatches;
use rushlight_api::Key;
use rushlight_commands::raw::CommandBuffer;
use scene::without_folders;

/// The rows of the list that show at once.
const LISTED: usize = 7;

type Pixel = [i32; 2];

/// The picker's panel. In each frame, call [`picture`](Self::picture) and draw what it returns, then
/// [`over_picture`](Self::over_picture) and [`panel`](Self::panel) in either order.
#[derive(Default)]
pub struct Picker {
    pixel: Option<Pixel>,
    /// How many commands are drawn, unless it is all of them.
    drawn: Option<usize>,
    choice: Choice,
    /// The first row of the list that shows.
    first_row: usize,

    // Each is for a frame's serial, and a count or number of commands.
    hits: Kept<(u64, usize, Option<Pixel>), Vec<Hit>>,
    outline: Kept<(u64, usize), Vec<[i32; 4]>>,
    cut: Kept<(u64, usize), CommandBuffer>,
}

/// A value that is worked out again only when its key changes.
#[derive(Default)]
struct Kept<K, V> {
    key: Option<K>,
    value: V,
}

impl<K: Copy + PartialEq, V> Kept<K, V> {
    fn update(&mut self, key: K, work: impl FnOnce() -> V) -> &V {
        if self.key.replace(key) != Some(key) {
            self.value = work();
        }
        &self.value
    }
}

/// Not a command's number, which would come to mean another as the game moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Choice {
    /// What the pixel seems to belong to, rather than a glow or shadow over it.
    #[default]
    Solid,
    Row(usize),
    LastDrawn,
}

impl Picker {
    /// Whether a pixel or a command is chosen. Until then it needs neither insight nor pixels.
    pub fn is_in_use(&self) -> bool {
        self.pixel.is_some() || self.choice == Choice::LastDrawn
    }

    /// The frame to show: the game's own, or a copy that stops at the command stepped to.
    pub fn picture<'a>(&'a mut self, scene: &Scene<'a>) -> &'a CommandBuffer {
        let (frame, count) = (scene.frame, self.count(scene));
        if count == frame.commands.len() {
            return frame;
        }
        self.cut.update((scene.serial, count), || CommandBuffer {
            commands: frame.commands[..count].to_vec(),
            ..frame.clone()
        })
    }

    /// Takes clicks on the picture, and outlines the chosen command. Returns whether a pixel was clicked.
    pub fn over_picture(&mut self, ui: &mut Ui, scene: &Scene) -> bool {
        let picture = ui.picture();
        let clicked = ui.drag("picked pixel", picture.area).and_then(|pointer| picture.to_game(pointer));
        if let Some(pixel) = clicked {
            self.pick(pixel);
        }
        self.refresh(scene);
        if let Some(&Hit { command, triangle: Some(triangle), .. }) = self.chosen_hit(scene) {
            triangles::trace(ui, scene, command, triangle);
        } else if let Some(number) = self.chosen(scene) {
            let outline = || scene.drawable(number).as_ref().map(hits::outline).unwrap_or_default();
            paint::trace(ui, self.outline.update((scene.serial, number), outline).as_slice(), theme::TEAL);
        }
        if let Some(pixel) = self.pixel {
            paint::crosshair(ui, pixel, theme::TEXT);
        }
        clicked.is_some()
    }

    /// Draws the panel. `pixels` are those of the [`picture`](Self::picture). Returns whether it was stepped through.
    pub fn panel(&mut self, ui: &mut Ui, scene: &Scene, pixels: &[u32]) -> bool {
        let has_stepped = self.stepper(ui, scene);
        ui.gap();
        self.refresh(scene);
        match self.pixel.filter(|&[x, y]| scene.frame.screen().contains(x, y)) {
            Some(pixel) => {
                self.lens(ui, scene, pixels, pixel);
                ui.gap();
                self.list(ui, scene);
            }
            None => {
                ui.paragraph(
                    "Click a pixel to list the commands that drew it, and the lines that pushed them.",
                    theme::TEXT,
                );
                ui.gap();
                let keys = "Page Up and Page Down step through the frame. While paused, Home and End go to its ends.";
                ui.paragraph(keys, theme::DIM);
            }
        }
        if let Some(number) = self.chosen(scene) {
            ui.gap();
            card::show(ui, scene, number, self.chosen_hit(scene).zip(self.pixel));
        }
        has_stepped
    }

    fn pick(&mut self, pixel: Pixel) {
        (self.pixel, self.choice, self.first_row) = (Some(pixel), Choice::Solid, 0);
    }

    fn count(&self, scene: &Scene) -> usize {
        self.drawn.unwrap_or(usize::MAX).min(scene.frame.commands.len())
    }

    fn refresh(&mut self, scene: &Scene) {
        let (count, pixel) = (self.count(scene), self.pixel);
        self.hits
            .update((scene.serial, count, pixel), || pixel.map(|at| hits::hits(scene, count, at)).unwrap_or_default());
    }

    fn chosen_row(&self, scene: &Scene) -> Option<usize> {
        let hits = &self.hits.value;
        let last = hits.len().checked_sub(1)?;
        match self.choice {
            Choice::Solid => Some(hits.iter().position(|hit| hit.share == Share::Solid).unwrap_or(0)),
            Choice::Row(row) => Some(row.min(last)),
            Choice::LastDrawn => (hits[0].command + 1 == self.count(scene)).then_some(0),
        }
    }

    fn chosen_hit(&self, scene: &Scene) -> Option<&Hit> {
        self.hits.value.get(self.chosen_row(scene)?)
    }

    fn chosen(&self, scene: &Scene) -> Option<usize> {
        match self.choice {
            Choice::LastDrawn => self.count(scene).checked_sub(1),
            _ => self.chosen_row(scene).map(|row| self.hits.value[row].command),
        }
    }

    fn stepper(&mut self, ui: &mut Ui, scene: &Scene) -> bool {
        let (total, count) = (scene.frame.commands.len(), self.count(scene));
        let mut row = ui.row();
        let is_back = ui.button(row.cut_left(ui.em * 1.75), "<") | ui.pressed(Key::PageUp);
        let is_on = ui.button(row.cut_left(ui.em * 1.75), ">") | ui.pressed(Key::PageDown);
        let widest = ui.measure(&format!("{0} of {0}", grouped(total))) + ui.em / 2.0;
        let color = if count < total { theme::AMBER } else { theme::DIM };
        ui.label_right(row.cut_right(widest), &format!("{} of {}", grouped(count), grouped(total)), color);
        row.cut_left(ui.em / 2.0);
        let mut slid = count as f64;
        let wanted = match ui.slider("drawn commands", row, &mut slid, 0.0..=total.max(1) as f64) {
            true => slid.round() as usize,
            false if is_back => count.saturating_sub(1),
            false if is_on => count + 1,
            false if ui.pressed(Key::Home) => 1,
            false if ui.pressed(Key::End) => total,
            false => return false,
        };
        (self.drawn, self.choice) = (Some(wanted).filter(|&wanted| wanted < total), Choice::LastDrawn);
        true
    }

    fn lens(&mut self, ui: &mut Ui, scene: &Scene, pixels: &[u32], [x, y]: Pixel) {
        let (side, screen) = (paint::lens_side(ui), scene.frame.screen());
        let mut area = ui.take(side);
        let clicked = paint::magnify(ui, area.cut_left(side), pixels, screen, [x, y]);
        area.cut_left(ui.em / 2.0);
        let line = (side / 4.0).floor();
        ui.label(area.cut_top(line), &format!("Pixel {x}, {y}"), theme::TEXT);
        let mut row = area.cut_top(line);
        if let Some(&color) = pixels.get(y as usize * screen.right as usize + x as usize) {
            Swatches::default().lead(ui, &mut row, color);
            ui.label(row, &hex(color), theme::TEXT);
        }
        let hits = &self.hits.value;
        let seen = hits.iter().take_while(|hit| hit.share != Share::Hidden).count();
        let noun = if hits.iter().any(|hit| hit.triangle.is_some()) { "thing" } else { "command" };
        let order = if hits.len() > 1 { ", front to back" } else { "" };
        ui.label(area.cut_top(line), &format!("{}{order}", counted(hits.len(), noun)), theme::DIM);
        let shares = format!("{} seen, {} hidden", grouped(seen), grouped(hits.len() - seen));
        ui.label(area.cut_top(line), &shares, theme::DIM);
        if let Some(pixel) = clicked {
            self.pick(pixel);
        }
    }

    fn list(&mut self, ui: &mut Ui, scene: &Scene) {
        let length = self.hits.value.len();
        if length == 0 {
            return ui.paragraph("Nothing is drawn here, so it shows entry 0 of the first palette.", theme::DIM);
        }
        let line = (ui.em * 1.375).round();
        let mut area = ui.take(line * length.min(LISTED) as f32);
        let moved = isize::from(ui.pressed(Key::Down)) - isize::from(ui.pressed(Key::Up));
        let moved = moved - if length > LISTED { ui.wheel(area).round() as isize } else { 0 };
        if moved != 0 {
            self.choice = Choice::Row(self.chosen_row(scene).map_or(0, |row| row.saturating_add_signed(moved)));
        }
        let chosen = self.chosen_row(scene);
        let wanted = chosen.map_or(0, |row| self.first_row.clamp(row.saturating_sub(LISTED - 1), row));
        self.first_row = wanted.min(length.saturating_sub(LISTED));

        ui.group.rect(area, theme::WELL);
        if length > LISTED {
            let track = area.cut_right(ui.em / 4.0);
            let height = (track.height * LISTED as f32 / length as f32).max(ui.em / 2.0);
            let y = track.y + (track.height - height) * self.first_row as f32 / (length - LISTED) as f32;
            ui.group.rect((track.x, y, track.width, height), theme::DIM);
        }
        let mut swatches = Swatches::default();
        for (at, hit) in self.hits.value.iter().enumerate().skip(self.first_row).take(LISTED) {
            let mut row = area.cut_top(line);
            if ui.item(row, chosen == Some(at)) {
                self.choice = Choice::Row(at);
            }
            let (word, word_color, color) = match hit.share {
                Share::Blended => ("blend", theme::VIOLET, theme::TEXT),
                Share::Solid => ("seen", theme::GREEN, theme::TEXT),
                Share::Hidden => ("hidden", theme::DIM, theme::DIM),
            };
            row.cut_left(ui.em * 0.375);
            row.cut_right(ui.em * 0.25);
            swatches.lead(ui, &mut row, hit.color);
            ui.label(row.cut_left(ui.em * 3.5), word, word_color);
            let source = without_folders(scene.source_of(hit));
            let width = (ui.measure(&source) + ui.em / 2.0).min(row.width / 2.0);
            ui.label_right(row.cut_right(width), &source, theme::DIM);
            ui.path(row, scene.name_of(hit), color);
        }
    }
}
