//! Shares the window's input out between the debugger and the game, so that neither sees what was meant for the other.

use crate::game::event::Event;
use rushlight_api::{Control, Key, MouseButton, Vec2};
use rushlight_debug::{self as debug, Picture, Shell, Tab};

#[derive(Default)]
pub(super) struct Router {
    /// The held keys and buttons that went down as the debugger's. They stay so until they come up.
    ours: Vec<Control>,
    /// Those that went down as the game's, which must hear of their release whatever has happened since.
    theirs: Vec<Control>,
    /// Whether the last key to go down, and so the text that follows it, was the debugger's.
    owns_text: bool,
    /// In the window's pixels.
    pointer: Vec2,
}

/// The debugger, while it is open.
pub(super) struct Open<'a> {
    pub shell: &'a mut Shell,
    pub picture: Picture,
    pub is_paused: bool,
}

impl Router {
    /// Sends the debugger its events, and leaves only the game's in `events`.
    pub(super) fn route(&mut self, events: &mut Vec<Event>, mut open: Option<Open>) {
        events.retain(|&event| {
            let is_games = self.is_games(event, open.as_mut());
            if let (Some(open), Some(event)) = (&mut open, self.translate(event, is_games)) {
                open.shell.canvas.send(event);
            }
            is_games
        });
    }

    fn is_games(&mut self, event: Event, open: Option<&mut Open>) -> bool {
        if let (Event::Pointer(at), Some(open)) = (event, &open) {
            let at = open.picture.to_window(at);
            self.pointer = Vec2::new(at.x.round(), at.y.round());
        }
        let has_pointer = open.as_ref().is_none_or(|open| {
            open.picture.area.contains(self.pointer) && !open.is_paused && open.shell.tab() != Tab::Pick
        });
        let holds_button = |held: &[Control]| held.iter().any(|control| matches!(control, Control::Mouse(_)));
        match event {
            Event::Down(control) => {
                let is_repeat = self.ours.contains(&control);
                let is_ours = match (control, &open) {
                    _ if is_repeat || self.theirs.contains(&control) => is_repeat,
                    // F5 restarts the game, with or without the debugger.
                    (Control::Key(Key::F5), _) => false,
                    (Control::Key(key), Some(open)) => open.is_paused || open.shell.takes(key),
                    (Control::Mouse(_), _) => !has_pointer,
                    _ => false,
                };
                let held = if is_ours { &mut self.ours } else { &mut self.theirs };
                held.extend((!held.contains(&control)).then_some(control));
                if let Control::Key(key) = control {
                    self.owns_text = is_ours;
                    if let Some(open) = open.filter(|open| is_ours && (!is_repeat || open.shell.repeats(key))) {
                        open.shell.canvas.send(debug::Event::Key(key));
                    }
                }
                !is_ours
            }
            Event::Up(control) => {
                self.theirs.retain(|&held| held != control);
                self.ours.extract_if(.., |held| *held == control).count() == 0
            }
            Event::Pointer(_) | Event::Motion(_) | Event::Wheel(_) => {
                holds_button(&self.theirs) || has_pointer && !holds_button(&self.ours)
            }
            Event::Text(_) => !self.owns_text && !open.is_some_and(|open| open.shell.canvas.is_typing()),
            Event::Pad(..) => true,
            Event::Focus(is_focused) => {
                if !is_focused {
                    (self.ours, self.theirs) = Default::default();
                }
                true
            }
        }
    }

    /// The debugger follows the pointer and its button everywhere, since a click on the game also ends its typing.
    fn translate(&self, event: Event, is_games: bool) -> Option<debug::Event> {
        Some(match event {
            Event::Pointer(_) => debug::Event::Pointer(self.pointer),
            Event::Down(Control::Mouse(MouseButton::Left)) => debug::Event::Button(true),
            Event::Up(Control::Mouse(MouseButton::Left)) | Event::Focus(false) => debug::Event::Button(false),
            Event::Wheel(turn) if !is_games => debug::Event::Wheel(turn.y),
            Event::Text(character) if !is_games => debug::Event::Text(character),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_commands::Rect;

    /// What the game gets of `events`. `is_paused` is `None` while the debugger is closed.
    fn route(router: &mut Router, is_paused: Option<bool>, events: &[Event]) -> Vec<Event> {
        let picture = Picture { area: Rect::new(0.0, 0.0, 880.0, 495.0), screen: Vec2::new(640.0, 360.0) };
        let (shell, mut events) = (&mut Shell::default(), events.to_vec());
        router.route(&mut events, is_paused.map(|is_paused| Open { shell, picture, is_paused }));
        events
    }

    #[test]
    fn a_key_stays_with_whoever_it_went_down_for() {
        let [walk, space, mark] =
            [Key::D, Key::Space, Key::LeftBracket].map(|key| move |down| Event::switch(key, down));
        let router = &mut Router::default();
        let typing = [mark(true), Event::Text('['), mark(false), walk(true), Event::Text('d')];
        assert_eq!(route(router, Some(false), &typing), typing[3..]);
        assert_eq!(route(router, Some(true), &[walk(false), space(true), Event::Text(' ')]), [walk(false)]);
        assert_eq!(route(router, None, &[space(true), Event::Text(' '), space(false)]), []);
        assert_eq!(route(router, None, &typing), typing);
    }

    #[test]
    fn only_clicks_on_a_running_picture_are_the_games() {
        let click = |x: i32| {
            let [down, up] = [true, false].map(|down| Event::switch(MouseButton::Left, down));
            [Event::Pointer((x, 100).into()), down, Event::Wheel((0, 1).into()), up]
        };
        let router = &mut Router::default();
        assert_eq!(route(router, Some(false), &click(639)), click(639));
        assert_eq!(route(router, Some(false), &click(640)), []);
        assert_eq!(route(router, Some(true), &click(639)), []);
    }
}
