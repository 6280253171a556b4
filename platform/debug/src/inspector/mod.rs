//! The game's saved state as a tree, with values to edit and to plot.

mod node;
mod pins;
#[cfg(test)]
mod tests;
mod tree;
mod value;

pub use node::Step;
pub use value::Value;

use crate::theme::{AMBER, BLUE, DIM, GREEN, RAISED, RED, TEAL, TEXT};
use crate::{Cut, Ui};
use node::{Kind, Node};
use pins::Pins;
use rushlight_commands::Rect;
use tree::Tree;
use value::preview;

/// How long a change stays lit, to be seen at full speed. What the latest state changed stays lit for good, to
/// be seen when stepping.
const GLOW: u64 = 30;

/// Longer text is shown but not edited, since a field of one line is no place for it.
const MAX_TEXT_BYTES: usize = 1000;

/// A new value for one place in the state.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// From the top of the state.
    pub path: Vec<Step>,
    /// What to put there. Only the game can tell whether it fits.
    pub value: Value,
}

/// The state panel, and the plots that are pinned from it.
#[derive(Default)]
pub struct Inspector {
    tree: Tree,
    pins: Pins,
    tick: u64,
    /// Goes up with each state, and each time that the tree is drawn.
    clock: u64,
    drag: Option<Drag>,
    /// The row that was last edited, and why that came to nothing.
    edited: (u64, Option<String>),
}

/// A number that is being dragged.
struct Drag {
    row: u64,
    start: Value,
    /// The pointer's x, at the start and in the last frame.
    from: f32,
    to: f32,
}

impl Inspector {
    /// Takes the state as the game saved it at `tick`. A new `revision` means that what was known of later ticks no
    /// longer holds.
    pub fn show(&mut self, state: Vec<u8>, tick: u64, revision: u64) {
        self.pins.sample(Node(&state), tick, revision);
        if tick != self.tick || state != self.tree.state {
            (self.tick, self.clock) = (tick, self.clock + 1);
            self.tree.show(state, self.clock);
        }
    }

    /// Says why the last edit changed nothing.
    pub fn refuse(&mut self, cause: &str) {
        self.edited.1 = Some(format!("Not changed: {cause}"));
    }

    /// Whether any number is pinned.
    pub fn has_plots(&self) -> bool {
        !self.pins.is_empty()
    }

    /// Fills the region with the plots, side by side.
    pub fn plots(&mut self, ui: &mut Ui) {
        self.pins.draw(ui);
    }

    /// Draws the tree.
    pub fn panel(&mut self, ui: &mut Ui) -> Option<Edit> {
        self.clock += 1;
        let (mut edit, mut toggled, drag) = (None, None, self.drag.take());
        for index in 0..self.tree.rows.len() {
            let (area, id) = (ui.take(1.375 * ui.em), self.tree.rows[index].id);
            if ui.is_visible(area) {
                let (is_clicked, rest) = self.name(ui, index, area);
                let value = self.value(ui, index, rest, drag.as_ref());
                edit = edit.or(value.map(|value| Edit { path: self.tree.path(&self.tree.rows[index]), value }));
                if is_clicked || self.tree.rows[index].is_open.is_some() && ui.clicked(area) {
                    toggled = Some(id);
                }
            }
            if let Some(cause) = self.edited.1.as_ref().filter(|_| self.edited.0 == id) {
                ui.paragraph(cause, RED);
            }
        }
        ui.gap();
        let hint = "Click a value to change it. The arrows drag a number, and the bars plot it.";
        ui.paragraph(if self.tree.rows.is_empty() { "The game's state is empty." } else { hint }, DIM);
        if let Some(id) = toggled {
            self.edited.1 = None;
            self.tree.toggle(id);
        }
        edit
    }

    fn is_lit(&self, index: usize) -> bool {
        self.tree.rows[index].changed.is_some_and(|time| time == self.tree.shown || self.clock - time < GLOW)
    }

    /// Returns whether it was clicked, and the rest of the row.
    fn name(&self, ui: &mut Ui, index: usize, mut area: Rect) -> (bool, Rect) {
        let (row, em) = (&self.tree.rows[index], ui.em);
        if ui.hovers(area) {
            ui.group.rect(area, RAISED);
        }
        let needed = (0.75 * row.depth.min(12) as f32 + 1.5) * em + ui.measure(&row.label);
        let column = needed.clamp(9.0 * em, 15.0 * em).ceil();
        let (is_clicked, label) = ui.tree_row(area.cut_left(column), row.depth, row.is_open);
        ui.label(label, &row.label, if row.is_range { DIM } else { TEXT });
        if needed > column + em / 2.0 {
            ui.tip(label, &self.tree.name(row));
        }
        (is_clicked, area)
    }

    /// Returns what it should become.
    fn value(&mut self, ui: &mut Ui, index: usize, mut area: Rect, drag: Option<&Drag>) -> Option<Value> {
        let (row, is_lit) = (&self.tree.rows[index], self.is_lit(index));
        let (node, id, ink) = (self.tree.node(row), row.id, |color| if is_lit { AMBER } else { color });
        let (value, color) = match (node.variant(), node.kind()) {
            _ if row.is_range => (None, DIM),
            (Some((name, fields, _)), _) => {
                let width = (ui.measure(name) + ui.em / 2.0).max(4.0 * ui.em);
                let field = area.cut_left(width);
                if row.is_open != Some(true) {
                    ui.label(area, &preview(fields), ink(DIM));
                }
                area = field;
                (Some(Value::Text(name.into())), GREEN)
            }
            (_, Kind::Text(text)) if text.len() <= MAX_TEXT_BYTES && !text.contains(char::is_control) => {
                (Some(Value::Text(text.into())), GREEN)
            }
            (_, Kind::Plain(value @ (Value::None | Value::Bool(_)))) => (Some(value), TEAL),
            (_, Kind::Plain(value)) => (Some(value), BLUE),
            _ => (None, DIM),
        };
        let Some(value) = value else {
            area.cut_left(ui.em / 4.0);
            let count = node.children().and_then(|children| children.left).filter(|&count| count > 1);
            let summary = match count {
                _ if row.is_range => (if row.is_open == Some(true) { "" } else { "..." }).into(),
                Some(count) if row.is_open == Some(true) => format!("{count} items"),
                None if row.is_open == Some(true) => String::new(),
                Some(count @ 3..) => format!("{count} items: {}", preview(node)),
                _ => preview(node),
            };
            ui.label(area, &summary, ink(color));
            return None;
        };

        let color = ink(color);
        let dragged = value.number().and_then(|_| self.handles(ui, index, &mut area, &value, drag));
        let typed = if let Value::Bool(mut is_on) = value {
            area.cut_left(ui.em / 4.0);
            let is_toggled = ui.toggle(area, "", &mut is_on);
            area.cut_left(1.5 * ui.em);
            ui.label(area, &value.to_string(), color);
            is_toggled.then_some(Ok(Value::Bool(is_on)))
        } else {
            let text = ui.entry(id, area, &value.to_string(), color);
            text.map(|text| value.retyped(&text).map_err(|expected| format!("\"{text}\" is not {expected}")))
        };
        let outcome = typed.or(dragged.map(Ok))?;
        self.edited = (id, None);
        outcome.inspect_err(|cause| self.refuse(cause)).ok().filter(|new| *new != value)
    }

    /// Cuts a number's pin and grip from `area`. Returns where a drag has taken it.
    fn handles(
        &mut self,
        ui: &mut Ui,
        index: usize,
        area: &mut Rect,
        value: &Value,
        drag: Option<&Drag>,
    ) -> Option<Value> {
        let (row, em) = (&self.tree.rows[index], ui.em);
        let (pin, grip, path) = (area.cut_right(1.5 * em), area.cut_right(1.5 * em), self.tree.path(row));
        let pinned = self.pins.color(&path);
        let color = pinned.unwrap_or(if ui.hovers(pin) { TEXT } else { DIM });
        for (left, top) in [(-0.375, 0.0), (-0.125, -0.375), (0.125, -0.125)] {
            ui.icon(pin.center(), [(left, top), (left + 0.1875, top), (left + 0.1875, 0.375), (left, 0.375)], color);
        }
        ui.tip(pin, if pinned.is_some() { "Unpin its plot" } else { "Pin it as a plot" });
        if ui.clicked(pin) {
            self.pins.toggle(path, self.tree.name(row), Node(&self.tree.state));
        }

        ui.tip(grip, "Drag to change it, or click the number to type");
        let held = ui.drag((row.id, "grip"), grip);
        let color = held.map_or(if ui.hovers(grip) { TEXT } else { DIM }, |_| AMBER);
        for side in [-1.0, 1.0] {
            ui.icon(grip.center(), [(0.125 * side, -0.25), (0.44 * side, 0.0), (0.125 * side, 0.25)], color);
        }
        let x = held?.x;
        let (start, from, to) =
            drag.filter(|drag| drag.row == row.id).map_or((value, x, x), |d| (&d.start, d.from, d.to));
        self.drag = Some(Drag { row: row.id, start: start.clone(), from, to: x });
        (x != to).then(|| start.dragged((x - from) * 16.0 / em))
    }
}
