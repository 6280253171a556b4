//! A field for one line of text.

use super::{Cut, Event, Ui, id_of};
use crate::theme::{AMBER, EMBER, RULE, TEXT, WELL};
use rushlight_api::Key;
use rushlight_commands::Rect;
use std::hash::Hash;

/// The field that is being typed in.
pub(super) struct Entry {
    id: u64,
    text: String,
    /// A byte offset. `None` while all of the text is selected, so that typing replaces it.
    caret: Option<usize>,
    /// Whether its widget was in this frame. If not, the typing is given up.
    pub is_shown: bool,
}

impl Entry {
    fn edit(&mut self, event: Event) {
        let at = self.caret.unwrap_or(self.text.len());
        let before = at - self.text[..at].chars().next_back().map_or(0, char::len_utf8);
        let after = at + self.text[at..].chars().next().map_or(0, char::len_utf8);
        let mut replace = |from: usize, to: usize, with: &str| {
            let range = if self.caret.is_some() { from..to } else { 0..self.text.len() };
            self.text.replace_range(range.clone(), with);
            range.start + with.len()
        };
        self.caret = Some(match event {
            Event::Text(character) if !character.is_control() => replace(at, at, character.encode_utf8(&mut [0; 4])),
            Event::Key(Key::Backspace) => replace(before, at, ""),
            Event::Key(Key::Delete) => replace(at, after, ""),
            Event::Key(Key::Left) => before,
            Event::Key(Key::Right) => after,
            Event::Key(Key::Home) => 0,
            Event::Key(Key::End) => self.text.len(),
            _ => return,
        });
    }
}

impl Ui<'_> {
    /// Shows `text`, which a click lets one change. Returns the new text on Enter. Escape, or a click elsewhere,
    /// gives it up.
    pub fn entry(&mut self, id: impl Hash, area: Rect, text: &str, color: u8) -> Option<String> {
        let (id, frame) = (id_of(id), area.inset(self.hairline()));
        let inside = Rect { x: area.x + self.em / 4.0, width: area.width - self.em / 2.0, ..area };
        let mut entry = self.memory.entry.take_if(|entry| entry.id == id);
        if self.clicked(area) {
            entry.get_or_insert_with(|| Entry { id, text: text.into(), caret: None, is_shown: true });
        } else if self.input.is_held && !self.hovers(area) {
            entry = None;
        }
        let Some(mut entry) = entry else {
            if self.hovers(area) {
                self.plate(frame, WELL, RULE);
            }
            self.label(inside, text, color);
            return None;
        };

        self.input.typed.iter().for_each(|&event| entry.edit(event));
        self.plate(frame, WELL, AMBER);
        self.draw_typing(&entry, inside);
        match self.input.typed.last() {
            Some(Event::Key(Key::Enter | Key::NumpadEnter)) => return Some(entry.text),
            Some(Event::Key(Key::Escape)) => {}
            _ => self.memory.entry = Some(Entry { is_shown: true, ..entry }),
        }
        None
    }

    fn draw_typing(&mut self, entry: &Entry, area: Rect) {
        // Spaces at the end of a text have no width, so the caret is measured with a letter after it.
        let before = &entry.text[..entry.caret.unwrap_or(entry.text.len())];
        let caret = self.measure(&format!("{before}|")) - self.measure("|");
        let (em, line) = (self.em, self.hairline());
        let (left, top) = (area.x - (caret + line - area.width).max(0.0), area.center().y - em / 2.0);
        self.group.push_clip(area);
        if entry.caret.is_none() {
            self.group.rect((left, top, caret, em), EMBER);
        }
        self.label(Rect { x: left, width: caret + area.width + 2.0 * em, ..area }, &entry.text, TEXT);
        self.group.rect((left + caret - line, top, line, em), AMBER);
        self.group.pop_clip();
    }
}
