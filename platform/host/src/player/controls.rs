//! Carries out what the host's keys and the game ask for, and tells how it went.

use super::Player;
use crate::game::session::Session;
use crate::hotkeys::Hotkey;
use crate::terminal;
use rushlight_api::Request;
use std::time::Instant;

impl Player {
    /// `session` is `None` while there is no game that can answer.
    pub(super) fn obey_hotkeys(&mut self, mut session: Option<&mut Session>) {
        self.asked.extend(self.debugger.take_wish_to_record().then_some(Hotkey::SaveRecording));
        for hotkey in std::mem::take(&mut self.asked) {
            self.obey(hotkey, session.as_deref_mut());
        }
    }

    fn obey(&mut self, hotkey: Hotkey, session: Option<&mut Session>) {
        match (hotkey, session) {
            (Hotkey::ToggleDebugger, Some(_)) => self.debugger.set_open(!self.debugger.is_open()),
            (Hotkey::SaveRecording, Some(session)) => self.recorder.save(session),
            (Hotkey::ToggleDebugger | Hotkey::SaveRecording, None) => self.tell("that key needs a running game".into()),
            (Hotkey::SwitchBackend, _) => self.display.switch_backend(),
            (Hotkey::NextScaling, _) => {
                let scaling = self.display.scaling().next();
                self.display.set_scaling(scaling);
                self.tell(format!("scaling: {scaling}"));
            }
            (Hotkey::Screenshot, session) => {
                // The debugger may have put one of its views in the place of the game's picture.
                if let Some(session) = session.filter(|_| self.debugger.is_shown()) {
                    self.show_last_frame(session);
                }
                match self.display.screenshot() {
                    Some((size, pixels)) => self.screenshots.save(size, pixels),
                    None => self.tell("there is no picture to save yet".into()),
                }
            }
            (Hotkey::ToggleFullscreen, _) => self.carry_out(Request::SetFullscreen(!self.settings.is_fullscreen())),
        }
    }

    pub(super) fn carry_out(&mut self, request: Request) {
        if self.settings.carry_out(&request, &mut *self.display) {
            self.activity.stir(Instant::now());
        }
    }

    /// Shows a line in the window and the terminal.
    pub(super) fn tell(&mut self, line: String) {
        terminal::say(&line);
        self.notices.inform(line);
        self.activity.stir(Instant::now());
    }

    /// Tells of the screenshots and recordings that have been written. With `wait`, that is every screenshot.
    pub(super) fn report_files(&mut self, wait: bool) {
        for outcome in self.screenshots.take_finished(wait) {
            self.tell(outcome.map_or_else(|error| error.to_string(), |path| format!("saved {}", path.display())));
        }
        self.recorder.take_messages().into_iter().for_each(|line| self.tell(line));
    }
}
