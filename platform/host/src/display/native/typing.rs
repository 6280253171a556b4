//! Makes the text that minifb reports on Wayland and macOS agree with that of X11 and Windows.

use crate::game::event::Event;
use rushlight_api::{Control, Key};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The characters that macOS gives to keys that type nothing, such as the arrows.
const FUNCTION_KEYS: RangeInclusive<char> = '\u{f700}'..='\u{f8fe}';

pub(super) struct Typist {
    /// Whether the left Alt types, as a Mac's Option does. The right one always may, being AltGr.
    alt_types: bool,
    /// The held keys that make a shortcut of a letter.
    modifiers: BTreeSet<Key>,
}

impl Typist {
    pub(super) fn new(alt_types: bool) -> Self {
        Self { alt_types, modifiers: BTreeSet::new() }
    }

    /// Appends `event`, unless it is text that nobody meant to type, and adds the Backspace that minifb drops.
    pub(super) fn pass(&mut self, event: Event, events: &mut Vec<Event>) {
        match event {
            Event::Text(character) if FUNCTION_KEYS.contains(&character) || !self.modifiers.is_empty() => return,
            // Text follows its key, which is how the debugger tells whose it is.
            Event::Down(Control::Key(Key::Backspace)) if self.modifiers.is_empty() => {
                return events.extend([event, Event::Text('\u{8}')]);
            }
            Event::Down(Control::Key(key)) if self.is_modifier(key) => _ = self.modifiers.insert(key),
            Event::Up(Control::Key(key)) => _ = self.modifiers.remove(&key),
            _ => {}
        }
        events.push(event);
    }

    /// Forgets what is held, since the releases will go to another window.
    pub(super) fn let_go(&mut self) {
        self.modifiers.clear();
    }

    fn is_modifier(&self, key: Key) -> bool {
        matches!(key, Key::LeftControl | Key::RightControl | Key::LeftSuper | Key::RightSuper)
            || key == Key::LeftAlt && !self.alt_types
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(typist: &mut Typist, given: &[Event]) -> String {
        let mut events = Vec::new();
        given.iter().for_each(|&event| typist.pass(event, &mut events));
        events
            .iter()
            .filter_map(|event| if let Event::Text(character) = event { Some(character) } else { None })
            .collect()
    }

    #[test]
    fn backspace_types_and_arrows_and_shortcuts_do_not() {
        let [control, backspace] = [Key::LeftControl, Key::Backspace].map(|key| move |down| Event::switch(key, down));
        let [a, up_arrow, s, b] = ['a', '\u{f700}', 's', 'b'].map(Event::Text);
        let given = [a, up_arrow, control(true), s, control(false), backspace(true), backspace(false), b];
        assert_eq!(typed(&mut Typist::new(true), &given), "a\u{8}b");
    }

    #[test]
    fn backspace_types_after_its_key_goes_down() {
        let (press, mut events) = (Event::switch(Key::Backspace, true), Vec::new());
        Typist::new(false).pass(press, &mut events);
        assert_eq!(events, [press, Event::Text('\u{8}')]);
    }

    #[test]
    fn alt_makes_a_shortcut_until_the_focus_goes_but_option_types() {
        let (given, mut typist) = ([Event::switch(Key::LeftAlt, true), Event::Text('å')], Typist::new(false));
        assert_eq!(typed(&mut Typist::new(true), &given), "å");
        assert_eq!(typed(&mut typist, &given), "");
        typist.let_go();
        assert_eq!(typed(&mut typist, &given[1..]), "å");
    }
}
