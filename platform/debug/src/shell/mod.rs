//! The frame around the panels: the tabs, the timeline, the list of keys and the console.

mod console;
mod facts;
mod help;
mod layout;
mod notices;
#[cfg(test)]
mod tests;
mod track;
mod transport;

pub use facts::{Action, Facts, Mark, Mistake, Part, Time};

use crate::theme::{AMBER, DIM, NIGHT, PANEL, RULE, TEXT, WELL};
use crate::{Canvas, Cut, Picture, Tab, Ui};
use console::Console;
use layout::Layout;
use rushlight_api::Key;
use rushlight_api::debug::Line;
use rushlight_commands::Rect;
use track::Track;
use transport::Transport;

/// The debugger's window, but for the panels that its caller fills in.
#[derive(Default)]
pub struct Shell {
    /// Where its input goes, and its commands come from.
    pub canvas: Canvas,
    tab: Tab,
    transport: Transport,
    track: Track,
    console: Console,
}

impl Shell {
    /// The part of a window of `size` that is left for the game's picture.
    pub fn stage(size: [u32; 2], facts: &Facts) -> Rect {
        Layout::new(size, facts).stage
    }

    /// The tab that is shown.
    pub fn tab(&self) -> Tab {
        self.tab
    }

    /// Whether the game's own debug shapes are wanted over its picture.
    pub fn shows_shapes(&self) -> bool {
        !self.console.hides_shapes
    }

    /// Whether `key` is the debugger's even while the game runs.
    pub fn takes(&self, key: Key) -> bool {
        self.canvas.is_typing() || help::OWN_KEYS.contains(&key)
    }

    /// Whether `key` should act again while it is held.
    pub fn repeats(&self, key: Key) -> bool {
        use Key::*;
        self.canvas.is_typing() || matches!(key, F3 | F4 | Left | Right | Up | Down | PageUp | PageDown)
    }

    /// How many ticks to run, at the chosen speed, in the time of `due` ticks.
    pub fn pace(&mut self, due: u64) -> u64 {
        self.transport.pace(due)
    }

    /// Adds a line to the console.
    pub fn log(&mut self, tick: u64, line: Line) {
        self.console.log(tick, line);
    }

    /// Gives up what was being typed or dragged, and goes back to full speed.
    pub fn close(&mut self) {
        self.canvas.let_go();
        self.transport.reset_speed();
        self.track = Track::default();
    }

    /// Makes one frame for a window of `size`, calling `fill` for each part that is not the shell's own.
    pub fn frame(
        &mut self,
        size: [u32; 2],
        picture: Picture,
        facts: &Facts,
        mut fill: impl FnMut(&mut Ui, Tab, Part),
    ) -> Vec<Action> {
        let Self { canvas, tab, transport, track, console } = self;
        let (layout, time, mut actions) = (Layout::new(size, facts), &facts.time, Vec::new());
        canvas.paint(size, picture, |ui| {
            let em = ui.em;
            if ui.pressed(Key::Backquote) {
                *tab = tab.next();
            }
            if time.is_paused && ui.is_pressed_in(picture.area) {
                *tab = Tab::Pick;
            }
            surround(ui, &layout, picture.area);
            ui.within(picture.area, |ui| fill(ui, *tab, Part::Picture));
            ui.within(picture.area, |ui| notices::news(ui, &facts.news));
            if let Some(mistake) = facts.mistake {
                ui.within(layout.mistake.inset(em / 2.0), |ui| notices::mistake(ui, mistake));
            }
            if facts.has_plots {
                ui.within(layout.plots.inset(em / 2.0), |ui| fill(ui, *tab, Part::Plots));
            }
            ui.within(layout.hints, help::hints);

            let mut panel = layout.panel;
            ui.within(panel.cut_top(2.5 * em), |ui| tabs(ui, tab, console.has_unread));
            ui.scroll(*tab, panel.inset(0.75 * em), |ui| match *tab {
                Tab::Keys => help::panel(ui),
                Tab::Console => actions.extend(console.panel(ui, time)),
                tab => fill(ui, tab, Part::Panel),
            });

            ui.within(layout.timeline, |ui| {
                let mut bar = layout.timeline;
                bar.cut_left(em);
                bar.cut_right(em);
                bar.cut_top(em / 2.0);
                bar.cut_bottom(em / 4.0);
                actions.extend(transport.run(ui, bar.cut_top(2.0 * em), time));
                actions.extend(track.run(ui, bar, time, transport.loop_start));
            });
        });
        actions
    }
}

/// Paints the ground of everything but the picture.
fn surround(ui: &mut Ui, layout: &Layout, picture: Rect) {
    let mut rest = Rect::new(0.0, 0.0, layout.panel.x, layout.timeline.y);
    let (above, left) = (rest.cut_top(picture.y), rest.cut_left(picture.x));
    let right = rest.cut_right(rest.max().x - picture.max().x);
    for area in [above, left, right, rest.cut_bottom(rest.max().y - picture.max().y)] {
        ui.group.rect(area, NIGHT);
    }
    let line = ui.hairline();
    ui.group.rect(layout.panel, PANEL);
    ui.group.rect(Rect { width: line, ..layout.panel }, RULE);
    ui.group.rect(layout.timeline, PANEL);
    ui.group.rect(Rect { height: line, ..layout.timeline }, RULE);
}

fn tabs(ui: &mut Ui, chosen: &mut Tab, has_unread: bool) {
    let (em, line, mut row) = (ui.em, ui.hairline(), ui.room());
    row.cut_left(line);
    ui.group.rect(row, WELL);
    ui.group.rect((row.x, row.max().y - line, row.width, line), RULE);
    let widths = Tab::ALL.map(|tab| ui.measure(tab.name()));
    let padding = (row.width - widths.iter().sum::<f32>()) / widths.len() as f32;
    for (tab, width) in Tab::ALL.into_iter().zip(widths) {
        let area = row.cut_left((width + padding).round());
        if ui.clicked(area) {
            *chosen = tab;
        }
        if tab == *chosen {
            ui.group.rect(area, PANEL);
            ui.group.rect((area.x, area.max().y - em / 8.0, area.width, em / 8.0), AMBER);
        } else if tab == Tab::Console && has_unread {
            ui.group.circle((area.max().x - 0.4 * em, area.y + 0.625 * em), em / 5.0, AMBER);
        }
        let color = if ui.hovers(area) { TEXT } else { DIM };
        ui.label_center(area, tab.name(), if tab == *chosen { AMBER } else { color });
    }
}
