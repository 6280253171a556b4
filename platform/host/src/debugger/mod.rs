//! Joins the debugger to a session and a display. No other part of the host knows its panels.

mod facts;
mod inspect;
mod profile;
mod route;
mod views;
mod write_back;

use crate::display::Display;
use crate::error::Result;
use crate::game::event::Event;
use crate::game::session::Session;
use crate::notice::{Notices, Paths};
use crate::terminal;
use route::{Open, Router};
use rushlight_api::debug::Settings;
use rushlight_debug::{Action, Part, Picture, Shell, Tab, shapes};
use std::path::PathBuf;

/// What a panel has done, or why it has not.
type News = Result<String, String>;

#[derive(Default)]
pub(crate) struct Debugger {
    /// The game's package, if its sources are at hand.
    pub folder: Option<PathBuf>,
    /// Whether the session began as a recording.
    pub is_replay: bool,
    shell: Shell,
    router: Router,
    pixels: views::Pixels,
    inspect: inspect::Inspect,
    profile: profile::Profile,
    is_open: bool,
    /// Whether the display has its stage and its overlay.
    is_shown: bool,
    wishes_to_record: bool,
}

impl Debugger {
    pub(crate) fn tidy_paths(&mut self, paths: Paths) {
        self.shell.canvas.tidy_paths(move |text| paths.tidy(text));
    }

    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// Closing leaves a pause or a loop as it is, since playing on from the past would drop the future.
    pub(crate) fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
        self.shell.close();
        crate::profile::set_on(is_open);
    }

    /// Whether it has something new to show in every frame.
    pub(crate) fn is_busy(&self, session: &Session) -> bool {
        self.is_open && (!session.is_paused() || session.wants_drawing() || self.shell.canvas.is_behind())
    }

    pub(crate) fn take_wish_to_record(&mut self) -> bool {
        std::mem::take(&mut self.wishes_to_record)
    }

    /// Removes its own input from `events`, and tells the game what to report in the coming frame.
    pub(crate) fn take_input(&mut self, events: &mut Vec<Event>, session: &mut Session, display: &dyn Display) {
        let (is_open, is_paused) = (self.is_open, session.is_paused());
        let picture = picture(display, display.screen_size());
        self.router.route(events, is_open.then_some(Open { shell: &mut self.shell, picture, is_paused }));
        session.set_settings(Settings {
            tweaks: is_open && self.shell.tab() == Tab::Tweaks,
            insight: is_open && self.pixels.wants_insight(self.shell.tab()),
            profile: is_open,
            shapes: is_open,
            collisions: is_open,
            ..Settings::default()
        });
    }

    /// How many ticks to run in the time of `due`.
    pub(crate) fn pace(&mut self, due: u64) -> u64 {
        self.shell.pace(due)
    }

    /// Gives the window back for a frame in which there is no game to ask. Returns whether it had it.
    pub(crate) fn step_aside(&mut self, events: &mut Vec<Event>, display: &mut dyn Display) -> bool {
        self.router.route(events, None);
        display.set_stage(None);
        std::mem::take(&mut self.is_shown)
    }

    /// If it is open, gives the display a picture and an overlay, does what the developer asks, and returns true.
    pub(crate) fn frame(&mut self, session: &mut Session, display: &mut dyn Display, notices: &mut Notices) -> bool {
        session.take_lines().into_iter().for_each(|(tick, line)| self.shell.log(tick, line));
        notices.set_status(facts::status(session));
        let window = display.overlay_size().filter(|_| self.is_open);
        self.is_shown = window.is_some();
        let Some(window) = window else {
            display.set_stage(None);
            return false;
        };

        let (mut actions, news) = self.paint(window, session, display, notices);
        for line in news {
            terminal::say(line.as_ref().unwrap_or_else(|refusal| refusal));
            match line {
                Ok(done) => notices.inform(done),
                Err(refusal) => notices.warn(refusal),
            }
        }
        actions.extend(self.pixels.take_wish_to_pause().then_some(Action::Pause));
        for action in actions {
            if let Err(error) = self.carry_out(action, session) {
                notices.warn(error.to_string());
            }
        }
        true
    }

    /// Call it outside any scope.
    pub(crate) fn end_frame(&mut self, session: &mut Session) {
        if self.is_open {
            self.profile.end_frame(session);
        }
    }

    fn paint(
        &mut self,
        window: [u32; 2],
        session: &mut Session,
        display: &mut dyn Display,
        notices: &Notices,
    ) -> (Vec<Action>, Vec<News>) {
        let Self { shell, pixels, inspect, profile, folder, is_replay, .. } = self;
        let facts = facts::gather(session, notices, inspect.has_plots(), *is_replay);
        let stage = Shell::stage(window, &facts);
        display.set_stage(Some([stage.width as u32, stage.height as u32]));
        let mut screen = [session.last_frame().0.width, session.last_frame().0.height];
        if screen.contains(&0) {
            screen = display.screen_size();
        } else {
            pixels.draw(shell.tab(), session, display);
        }

        let (_scope, shows_shapes, mut news) = (crate::profile::scope("debugger"), shell.shows_shapes(), Vec::new());
        let shows_shapes = shows_shapes && pixels.shows_game(shell.tab());
        let actions = shell.frame(window, picture(display, screen), &facts, |ui, tab, part| match (part, tab) {
            (Part::Picture, _) => {
                let own = session.report().shapes.iter().filter(|shape| shows_shapes && !shape.is_collision);
                own.for_each(|shape| shapes::draw(ui, shape));
                pixels.over_picture(ui, tab, session);
            }
            (Part::Plots, _) => inspect.plots(ui, session),
            (Part::Panel, Tab::State | Tab::Tweaks) => news.extend(inspect.panel(ui, tab, session, folder.as_deref())),
            (Part::Panel, Tab::Profile) => news.extend(profile.panel(ui)),
            (Part::Panel, _) => pixels.panel(ui, tab, session),
        });
        display.set_overlay(Some(shell.canvas.commands()));
        (actions, news)
    }

    fn carry_out(&mut self, action: Action, session: &mut Session) -> Result<()> {
        match action {
            Action::Pause => session.pause(),
            Action::Resume => session.resume(),
            Action::Step(by) => session.step(by)?,
            Action::Seek(tick) => session.seek(tick)?,
            Action::Loop(ticks) => session.set_loop(ticks)?,
            Action::EndLoop => session.clear_loop(),
            Action::SaveRecording => self.wishes_to_record = true,
        }
        Ok(())
    }
}

fn picture(display: &dyn Display, screen: [u32; 2]) -> Picture {
    let [x, y, width, height] = display.area_of(screen);
    Picture { area: (x, y, width, height).into(), screen: screen.map(|side| side as f32).into() }
}
