//! The keys that belong to the host, and never reach the game.

use crate::game::event::Event;
use rushlight_api::{Control, Key};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hotkey {
    ToggleDebugger,
    SaveRecording,
    SwitchBackend,
    NextScaling,
    Screenshot,
    ToggleFullscreen,
}

#[derive(Default)]
pub(crate) struct Hotkeys {
    held: BTreeSet<Key>,
    /// The held keys that went down as hotkeys. Their repeats and release are ours too, even once Alt is up.
    taken: BTreeSet<Key>,
}

impl Hotkeys {
    /// Removes the host's keys from `events`, and returns what they ask for.
    pub(crate) fn take(&mut self, events: &mut Vec<Event>) -> Vec<Hotkey> {
        let mut asked = Vec::new();
        events.retain(|&event| match event {
            Event::Down(Control::Key(key)) => {
                if self.held.insert(key)
                    && let Some(hotkey) = self.meaning(key)
                {
                    self.taken.insert(key);
                    asked.push(hotkey);
                }
                !self.taken.contains(&key)
            }
            Event::Up(Control::Key(key)) => {
                self.held.remove(&key);
                !self.taken.remove(&key)
            }
            Event::Focus(false) => {
                *self = Self::default();
                true
            }
            _ => true,
        });
        asked
    }

    fn meaning(&self, key: Key) -> Option<Hotkey> {
        let alt = self.held.contains(&Key::LeftAlt) || self.held.contains(&Key::RightAlt);
        match key {
            Key::F1 => Some(Hotkey::ToggleDebugger),
            Key::F8 => Some(Hotkey::SaveRecording),
            Key::F9 => Some(Hotkey::SwitchBackend),
            Key::F10 => Some(Hotkey::NextScaling),
            Key::F12 => Some(Hotkey::Screenshot),
            Key::Enter | Key::NumpadEnter if alt => Some(Hotkey::ToggleFullscreen),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_enter_acts_once_and_hides_its_enter() {
        let [alt, enter] = [Key::LeftAlt, Key::Enter].map(|key| move |down| Event::switch(key, down));
        let mut events = vec![alt(true), enter(true), enter(true), alt(false), enter(true), enter(false), enter(true)];
        assert_eq!(Hotkeys::default().take(&mut events), [Hotkey::ToggleFullscreen]);
        assert_eq!(events, [alt(true), alt(false), enter(true)]);
    }
}
