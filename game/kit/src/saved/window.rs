//! Keeps a settings screen, the saved settings and the real window in step.

use rushlight_api::{Host, Input, WindowSettings};
use serde::{Deserialize, Serialize};

/// The window's part of a settings screen. It belongs in the game's state, beside the saved [`WindowSettings`].
///
/// Options on the command line are shown but not saved. Any later change is both, whether it comes from the screen,
/// from the host's keys, or from OpenGL failing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WindowControl {
    /// What the screen should show. Change it to change the window.
    pub shown: WindowSettings,
    /// `shown` at the last `update`.
    earlier: WindowSettings,
    /// The revision of the host's last report in this run.
    heard: Option<u32>,
}

impl WindowControl {
    /// Asks for the `saved` settings, in `Game::start`.
    pub fn start(saved: WindowSettings, host: &mut Host) -> Self {
        host.prefer_window(saved);
        Self { shown: saved, earlier: saved, heard: None }
    }

    /// Passes changes on, to the window and to `saved`. Call it at the end of every tick, before saving.
    pub fn update(&mut self, saved: &mut WindowSettings, input: &Input, host: &mut Host) {
        let (earlier, chosen) = (self.earlier, self.shown);
        match input.window() {
            // A resumed game has not been through `start`.
            None => host.prefer_window(*saved),
            Some((real, revision)) if self.heard != Some(revision) => {
                if self.heard.is_some() {
                    carry_over(earlier, real, saved);
                }
                self.shown = real;
            }
            Some(_) => {}
        }
        // What was chosen on this tick is newer than the report.
        carry_over(earlier, chosen, &mut self.shown);
        carry_over(earlier, chosen, saved);
        ask(earlier, chosen, host);
        (self.earlier, self.heard) = (self.shown, input.window().map(|(_, revision)| revision));
    }
}

/// Makes in `target` the changes that lead from `old` to `new`.
fn carry_over(old: WindowSettings, new: WindowSettings, target: &mut WindowSettings) {
    fn carry<T: PartialEq>(old: T, new: T, target: &mut T) {
        if old != new {
            *target = new;
        }
    }
    carry(old.fullscreen, new.fullscreen, &mut target.fullscreen);
    carry(old.scaling, new.scaling, &mut target.scaling);
    carry(old.backend, new.backend, &mut target.backend);
    carry(old.frame_cap, new.frame_cap, &mut target.frame_cap);
    carry(old.threads, new.threads, &mut target.threads);
}

fn ask(old: WindowSettings, new: WindowSettings, host: &mut Host) {
    if old.fullscreen != new.fullscreen {
        host.set_fullscreen(new.fullscreen);
    }
    if old.scaling != new.scaling {
        host.set_scaling(new.scaling);
    }
    if old.backend != new.backend {
        host.set_backend(new.backend);
    }
    if old.frame_cap != new.frame_cap {
        host.set_frame_cap(new.frame_cap);
    }
    if old.threads != new.threads {
        host.set_threads(new.threads);
    }
}
