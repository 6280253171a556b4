//! Decides what to do with each build and bake, and tells the developer.

use super::abridge::abridge;
use super::builder::News;
use super::cargo::{self, Failure};
use super::live::{self, Live};
use super::project::Project;
use super::resume::Keeper;
use crate::data::Data;
use crate::error::{Error, Result};
use crate::game::event::Event;
use crate::game::journal::Snapshot;
use crate::game::library::Code;
use crate::game::session::{Session, Start};
use crate::log::millis;
use crate::mods::Complaint;
use crate::notice::{Card, Progress, Subject};
use crate::player::Player;
use crate::{Options, terminal};
use rushlight_api::Key;
use serde_json::json;
use std::time::{Instant, SystemTime};

const RESTART: Key = Key::F5;

pub(super) struct Reloader {
    player: Player,
    keeper: Keeper,
    name: String,
    start: Start,
    /// Whether nobody will come to fix a mistake, so that waiting for it would hang a script.
    unattended: bool,
    /// The newest build, until it is running. It stays here if the state does not fit it.
    waiting_code: Option<Code>,
    newest_data: Option<Data>,
    live: Option<Live>,
    first_build: bool,
    build_began: SystemTime,
    restart_held: bool,
}

impl Reloader {
    pub(super) fn new(
        player: Player,
        options: &Options,
        project: &Project,
        resume: Option<Snapshot>,
        watched: bool,
    ) -> Self {
        Self {
            player,
            keeper: Keeper::start(project, resume.is_some()),
            name: project.name.clone(),
            start: Start { supervised: true, resume, ..Start::live(options) },
            unattended: !watched && options.ticks.is_some(),
            waiting_code: None,
            newest_data: None,
            live: None,
            first_build: true,
            build_began: SystemTime::now(),
            restart_held: false,
        }
    }

    /// Without `data`, the game starts after the first bake.
    pub(super) fn begin_with(&mut self, code: Code, data: Option<Data>) -> Result<()> {
        (self.waiting_code, self.newest_data) = (Some(code), data);
        self.begin()
    }

    /// Has the game start with `data`, and not with what was baked before its mods were known.
    pub(super) fn prefer(&mut self, data: Data) {
        self.player.notices.hide(Subject::Data);
        self.newest_data = Some(data);
    }

    pub(super) fn complain(&mut self, complaint: &Complaint) {
        complaint.show(&mut self.player);
    }

    pub(super) fn goes_on(&self) -> bool {
        self.player.goes_on(self.live.as_ref().map(|live| &live.session))
    }

    pub(super) fn end(mut self) {
        terminal::clear_progress();
        match &mut self.live {
            Some(live) => live.end(&mut self.player, &mut self.keeper),
            None => self.player.log.event("stopped", 0, json!({})),
        }
        self.keeper.finish();
    }

    /// Plays one frame, or only serves the window if the game cannot run.
    pub(super) fn frame(&mut self) -> Result<()> {
        match &mut self.live {
            Some(live) => live.frame(&mut self.player, &mut self.keeper)?,
            None => self.player.idle(None),
        }
        if self.restart_pressed() {
            self.restart()?;
        }
        Ok(())
    }

    pub(super) fn hear(&mut self, news: News) -> Result<()> {
        match news {
            News::Building(done, total) => self.building(done, total),
            News::Began(began) => self.build_began = began,
            News::Unchanged => {
                self.player.notices.set_progress(None);
                self.date_code();
            }
            News::Built(built, began) => {
                terminal::clear_progress();
                self.player.notices.set_progress(None);
                self.first_build = false;
                match built {
                    Ok(code) => {
                        self.built(code, began)?;
                        self.date_code();
                    }
                    Err(failure) => self.build_failed(failure)?,
                }
            }
            News::Baked(Ok(data), began) => self.baked(data, began)?,
            News::Baked(Err(error), _) => self.bake_failed(error)?,
        }
        Ok(())
    }

    /// Notes that the newest build, if that is what runs, has every save up to its beginning.
    fn date_code(&mut self) {
        if let Some(live) = self.live.as_mut().filter(|_| self.waiting_code.is_none()) {
            live.session.set_built(self.build_began);
        }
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
        self.waiting_code = Some(code);
        if self.live.is_none() {
            return self.begin();
        }
        let swap_began = Instant::now();
        if self.swap_newest(true) {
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
        let Some(code) = self.live.as_ref().map(|live| live.session.code().clone()) else { return self.begin() };
        if self.swap(&code, true) {
            let took = millis(began.elapsed());
            self.announce("assets_reloaded", json!({ "bake_ms": took }), format!("Data reloaded in {took:.0} ms"));
            // If the newest build was turned away, the reason still stands, and the swap has just hidden it.
            if self.waiting_code.is_some() && self.swap_newest(true) {
                self.announce("reloaded", json!({}), "Reloaded".into());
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
            return Err(cargo::does_not_build(&self.name));
        }
        let hint = if self.live.is_some() { "The old code runs on. Save to try again." } else { "Save to try again." };
        terminal::say(format_args!("The build failed. {hint}"));
        self.player.notices.show(Subject::Build, Card { title: "Build failed", place, text: abridge(&text), hint });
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
        let (Some(code), Some(data)) = (self.waiting_code.clone(), self.newest_data.clone()) else { return Ok(()) };
        match Session::start(&code, data, self.start.clone()) {
            Ok(session) => {
                self.player.notices.hide(Subject::Game);
                self.player.begin(&session);
                self.waiting_code = None;
                self.live.insert(Live::new(session, self.unattended)).keep(&mut self.keeper);
                if self.start.resume.take().is_some() {
                    self.announce("resumed", json!({}), format!("Resumed at tick {}", self.ticks()));
                }
            }
            Err(error) => {
                self.player.log.panicked(0, &error);
                if self.unattended || matches!(error, Error::Unusable(_)) {
                    return Err(error);
                }
                let hint = match self.start.resume {
                    Some(_) => "The snapshot is kept. Edit again, or press F5 to start afresh.",
                    None => "Save a fix to start.",
                };
                self.refuse(&error, hint);
            }
        }
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        if self.live.is_none() {
            self.start.resume = None;
            return self.begin();
        }
        if self.swap_newest(false) {
            self.announce("restarted", json!({}), "Restarted".into());
        }
        Ok(())
    }

    /// Like [`swap`](Self::swap), with the newest build.
    fn swap_newest(&mut self, keep_state: bool) -> bool {
        let code = self.waiting_code.as_ref().or(self.live.as_ref().map(|live| live.session.code())).cloned();
        code.is_some_and(|code| self.swap(&code, keep_state))
    }

    /// Puts `code` and the newest data in place of the running game's. Returns whether that worked.
    fn swap(&mut self, code: &Code, keep_state: bool) -> bool {
        let (Some(live), Some(data)) = (&mut self.live, &self.newest_data) else { return false };
        match live.replace((code, data), keep_state, &mut self.player, &mut self.keeper) {
            Ok(()) => {
                self.waiting_code.take_if(|waiting| waiting.is_same_as(code));
                self.player.adopt(&live.session);
                self.player.notices.hide(Subject::Game);
                true
            }
            Err(error) => {
                self.player.log.panicked(live.session.ticks(), &error);
                let hint = match live.is_running() {
                    true => "The old code runs on. Edit again, or press F5 to restart with the new.",
                    false => "Still paused, with the state kept. Edit again, or press F5 to restart.",
                };
                self.refuse(&error, hint);
                false
            }
        }
    }

    fn refuse(&mut self, error: &Error, hint: &'static str) {
        live::show(&mut self.player, error, hint);
        self.player.log.event("reload_failed", self.ticks(), json!({ "message": error.to_string() }));
    }

    /// Tells of a game that has just been made, and of how its state was changed to fit.
    fn announce(&mut self, event: &str, mut fields: serde_json::Value, text: String) {
        let notes = self.live.as_mut().map(|live| live.session.take_notes()).unwrap_or_default();
        terminal::say(text.to_lowercase());
        notes.iter().for_each(|note| terminal::print(format_args!("  {note}")));
        self.player.notices.confirm(text);
        self.player.notices.list_notes(&notes);
        fields["notes"] = json!(notes);
        self.player.log.event(event, self.ticks(), fields);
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
