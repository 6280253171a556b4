//! Decides what to do with each build, bake and panic, and tells the developer.

use super::builder::News;
use super::cargo::Failure;
use crate::data::Data;
use crate::error::{Error, Result};
use crate::game::event::Event;
use crate::game::library::Code;
use crate::game::session::{Session, Start};
use crate::log::millis;
use crate::notice::{Card, Progress, Subject};
use crate::player::Player;
use crate::{Options, terminal};
use rushlight_api::Key;
use serde_json::json;
use std::time::Instant;

const RESTART: Key = Key::F5;

/// A game that has started.
struct Live {
    session: Session,
    /// The code that is running, which the newest build is not if its state did not fit.
    code: Code,
    /// A state from before any panic, to go on from after one. It is at most a second old.
    snapshot: Vec<u8>,
    snapshot_tick: u64,
    /// Whether the game has panicked, and waits for a fix.
    frozen: bool,
}

pub(super) struct Reloader {
    player: Player,
    name: String,
    start: Start,
    /// Whether nobody will come to fix a mistake, so that waiting for it would hang a script.
    unattended: bool,
    newest_code: Option<Code>,
    newest_data: Option<Data>,
    live: Option<Live>,
    first_build: bool,
    restart_held: bool,
}

impl Reloader {
    pub(super) fn new(player: Player, options: &Options, name: &str, watched: bool) -> Self {
        Self {
            player,
            name: name.into(),
            start: Start::live(options),
            unattended: !watched && options.ticks.is_some(),
            newest_code: None,
            newest_data: None,
            live: None,
            first_build: true,
            restart_held: false,
        }
    }

    pub(super) fn begin_with(&mut self, code: Code, data: Data) -> Result<()> {
        (self.newest_code, self.newest_data) = (Some(code), Some(data));
        self.begin()
    }

    pub(super) fn goes_on(&self) -> bool {
        self.player.goes_on(self.live.as_ref().map(|live| &live.session))
    }

    pub(super) fn end(&mut self) {
        terminal::clear_progress();
        match &mut self.live {
            Some(live) => self.player.end(&mut live.session),
            None => self.player.log.event("stopped", 0, json!({})),
        }
    }

    /// Plays one frame, or only serves the window if the game cannot run.
    pub(super) fn frame(&mut self) -> Result<()> {
        match &mut self.live {
            Some(live) if !live.frozen => {
                if let Err(error) = self.player.frame(&mut live.session).and_then(|()| live.keep_snapshot()) {
                    live.frozen = true;
                    self.show_error(&error, "Paused. Save a fix to go on, or press F5 to restart.");
                    return if self.unattended { Err(error) } else { Ok(()) };
                }
            }
            waiting => {
                self.player.idle();
                // Releases still count, or a key let go during the pause would stay down after it.
                let releases = self.player.events().iter().filter(|e| matches!(e, Event::Up(_) | Event::Focus(_)));
                if let Some(live) = waiting {
                    releases.for_each(|&event| live.session.send(event));
                }
            }
        }
        if self.restart_pressed() && self.player.notices.is_shown(Subject::Game) {
            self.restart();
        }
        Ok(())
    }

    pub(super) fn hear(&mut self, news: News) -> Result<()> {
        match news {
            News::Building(done, total) => self.building(done, total),
            News::Built(built, began) => {
                terminal::clear_progress();
                self.player.notices.set_progress(None);
                self.first_build = false;
                match built {
                    Ok(code) => self.built(code, began)?,
                    Err(failure) => self.build_failed(failure)?,
                }
            }
            News::Baked(Ok(data), began) => self.baked(data, began)?,
            News::Baked(Err(error), _) => self.bake_failed(error)?,
        }
        Ok(())
    }

    fn building(&mut self, done: u32, total: u32) {
        let label = format!("building {}", self.name);
        match (self.first_build, total) {
            (true, 0) => terminal::say(format_args!("{label}; the first time takes a minute or so")),
            (true, _) => terminal::progress(&label, done, total),
            (false, _) => {}
        }
        // A rebuild is nearly all one crate, so counting them would only mislead.
        let total = if self.first_build { total } else { 0 };
        self.player.notices.set_progress(Some(Progress { label: format!("Building {}", self.name), done, total }));
    }

    fn built(&mut self, code: Code, began: Instant) -> Result<()> {
        self.player.notices.hide(Subject::Build);
        self.newest_code = Some(code.clone());
        if self.live.is_none() {
            return self.begin();
        }
        let swap_began = Instant::now();
        if self.swap(&code, true) {
            let fields = json!({ "build_ms": millis(swap_began - began), "swap_ms": millis(swap_began.elapsed()) });
            self.announce("reloaded", fields, format!("Reloaded in {:.1} s", began.elapsed().as_secs_f32()));
        }
        Ok(())
    }

    fn baked(&mut self, data: Data, began: Instant) -> Result<()> {
        self.player.notices.hide(Subject::Data);
        if self.newest_data.replace(data.clone()).is_some_and(|old| old.bytes() == data.bytes()) {
            return Ok(());
        }
        let Some(code) = self.live.as_ref().map(|live| live.code.clone()) else { return self.begin() };
        if self.swap(&code, true) {
            let took = millis(began.elapsed());
            self.announce("assets_reloaded", json!({ "bake_ms": took }), format!("Data reloaded in {took:.0} ms"));
            // If the newest build was turned away, the reason still stands, and the swap has just hidden it.
            if let Some(newest) = self.newest_code.clone().filter(|newest| !newest.is_same_as(&code)) {
                self.swap(&newest, true);
            }
        }
        Ok(())
    }

    fn build_failed(&mut self, Failure { message, place, text }: Failure) -> Result<()> {
        terminal::print(&text);
        self.player.log.event(
            "build_failed",
            self.ticks(),
            json!({ "message": message, "place": place, "text": text }),
        );
        if self.unattended && self.live.is_none() {
            return Err(Error::Unusable(format!("{} does not build; fix the errors above", self.name)));
        }
        let hint = if self.live.is_some() { "The old code runs on. Save to try again." } else { "Save to try again." };
        terminal::say(format_args!("The build failed. {hint}"));
        self.player.notices.show(Subject::Build, Card { title: "Build failed", place, text, hint });
        Ok(())
    }

    fn bake_failed(&mut self, error: Error) -> Result<()> {
        let text = error.to_string();
        self.player.log.event("bake_failed", self.ticks(), json!({ "message": text }));
        if self.unattended && self.live.is_none() {
            return Err(error);
        }
        terminal::say(&text);
        let hint = if self.live.is_some() { "The old data stays. Save to try again." } else { "Save to try again." };
        self.player.notices.show(Subject::Data, Card { title: "Bake failed", place: None, text, hint });
        Ok(())
    }

    /// Starts the game, once there is both code and data.
    fn begin(&mut self) -> Result<()> {
        let (Some(code), Some(data)) = (self.newest_code.clone(), self.newest_data.clone()) else { return Ok(()) };
        match Session::start(&code, data, self.start.clone()).and_then(|mut session| Ok((session.save()?, session))) {
            Ok((snapshot, session)) => {
                self.player.notices.hide(Subject::Game);
                self.player.begin(&session);
                self.live = Some(Live { session, code, snapshot, snapshot_tick: 0, frozen: false });
            }
            Err(error) => {
                self.player.log.panicked(0, &error);
                if self.unattended || matches!(error, Error::Unusable(_)) {
                    return Err(error);
                }
                self.show_error(&error, "Save a fix to start.");
            }
        }
        Ok(())
    }

    fn restart(&mut self) {
        if self.newest_code.clone().is_some_and(|code| self.swap(&code, false)) {
            self.announce("restarted", json!({}), "Restarted".into());
        }
    }

    /// Puts `code` and the newest data in place of the running game's. Returns whether that worked.
    fn swap(&mut self, code: &Code, keep_state: bool) -> bool {
        let (Some(live), Some(data)) = (&mut self.live, &self.newest_data) else { return false };
        match live.replace(code, data, keep_state) {
            Ok(()) => {
                self.player.adopt(&live.session);
                self.player.notices.hide(Subject::Game);
                true
            }
            Err(error) => {
                self.player.log.panicked(live.session.ticks(), &error);
                self.player.log.event("reload_failed", live.session.ticks(), json!({ "message": error.to_string() }));
                self.show_error(&error, "The old code stays. Edit again, or press F5 to restart with the new.");
                false
            }
        }
    }

    fn announce(&mut self, event: &str, fields: serde_json::Value, text: String) {
        self.player.log.event(event, self.ticks(), fields);
        terminal::say(text.to_lowercase());
        self.player.notices.confirm(text);
    }

    fn show_error(&mut self, error: &Error, hint: &'static str) {
        if !self.unattended {
            terminal::say(error);
        }
        let (title, place, text) = match error.clone() {
            Error::Panicked { message, place } => ("The game panicked", place, message),
            Error::State(cause) => ("The state cannot be carried over", None, cause),
            other => ("The game cannot run", None, other.to_string()),
        };
        self.player.notices.show(Subject::Game, Card { title, place, text, hint });
    }

    fn restart_pressed(&mut self) -> bool {
        let mut pressed = false;
        for &event in self.player.events() {
            if event == Event::Down(RESTART.into()) {
                pressed |= !std::mem::replace(&mut self.restart_held, true);
            } else if event == Event::Up(RESTART.into()) || event == Event::Focus(false) {
                self.restart_held = false;
            }
        }
        pressed
    }

    fn ticks(&self) -> u64 {
        self.live.as_ref().map_or(0, |live| live.session.ticks())
    }
}

impl Live {
    fn keep_snapshot(&mut self) -> Result<()> {
        if self.session.ticks() >= self.snapshot_tick + u64::from(self.session.tick_rate()) {
            (self.snapshot, self.snapshot_tick) = (self.session.save()?, self.session.ticks());
        }
        Ok(())
    }

    fn replace(&mut self, code: &Code, data: &Data, keep_state: bool) -> Result<()> {
        let state = match (keep_state, self.frozen) {
            (false, _) => None,
            // A panic may have left the state half changed.
            (true, true) => Some(self.snapshot.clone()),
            (true, false) => Some(self.session.save()?),
        };
        self.session.replace(code, data, state.clone())?;
        (self.code, self.frozen, self.snapshot_tick) = (code.clone(), false, self.session.ticks());
        self.snapshot = state.map_or_else(|| self.session.save(), Ok)?;
        Ok(())
    }
}
