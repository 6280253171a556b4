//! The loop's body: joins a session to a display, one frame at a time.

use crate::display::Display;
use crate::error::Result;
use crate::game::event::Event;
use crate::game::session::Session;
use crate::log::{Log, millis};
use crate::notice::Notices;
use crate::pace::Pacer;
use crate::{Options, system};
use serde_json::json;
use std::time::{Duration, Instant};

/// How often the window is served while no game is running.
const IDLE_FRAME: Duration = Duration::from_millis(16);

pub(crate) struct Player {
    pub log: Log,
    pub notices: Notices,
    display: Box<dyn Display>,
    /// `None` runs as fast as possible.
    pacer: Option<Pacer>,
    last_tick: Option<u64>,
    events: Vec<Event>,
    open: bool,
    began: Instant,
    frames: u64,
    presented: u64,
}

impl Player {
    pub(crate) fn new(display: Box<dyn Display>, log: Log, options: &Options, real_time: bool) -> Self {
        system::catch_interrupts();
        let began = Instant::now();
        Self {
            log,
            notices: Notices::default(),
            display,
            pacer: real_time.then(|| Pacer::new(1, began)),
            last_tick: options.ticks,
            events: Vec::new(),
            open: true,
            began,
            frames: 0,
            presented: 0,
        }
    }

    /// Logs the start of `session`, and starts the clock.
    pub(crate) fn begin(&mut self, session: &Session) {
        self.log.started(session);
        self.began = Instant::now();
        self.pacer = self.pacer.as_ref().map(|_| Pacer::new(session.tick_rate(), self.began));
        self.adopt(session);
    }

    /// Follows what the game now declares.
    pub(crate) fn adopt(&mut self, session: &Session) {
        self.display.configure(session.config());
        if let Some(pacer) = self.pacer.as_mut().filter(|pacer| pacer.rate() != session.tick_rate()) {
            *pacer = Pacer::new(session.tick_rate(), Instant::now());
        }
    }

    /// Whether the player, the game and `--ticks` all want more.
    pub(crate) fn goes_on(&self, session: Option<&Session>) -> bool {
        let over = |game: &Session| game.wants_to_quit() || self.last_tick.is_some_and(|last| game.ticks() >= last);
        self.open && !system::interrupted() && !session.is_some_and(over)
    }

    /// What the player did during the last frame.
    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    /// Waits until ticks are due, runs them, and shows the result. A slow machine runs several for one picture.
    pub(crate) fn frame(&mut self, session: &mut Session) -> Result<()> {
        let due = self.pacer.as_mut().map_or(1, Pacer::wait);
        // Input is read after the sleep, when it is freshest.
        self.poll();
        self.events.iter().for_each(|&event| session.send(event));
        session.set_screen(self.display.screen_size());

        let outcome = self.advance(session, due);
        self.present();
        if self.frames == 1 && outcome == Ok(true) {
            self.log.event("first_frame", session.ticks(), json!({}));
        }
        outcome.map(drop).inspect_err(|error| self.log.panicked(session.ticks(), error))
    }

    /// Keeps the window and its notices alive for a frame, with the game's last picture frozen.
    pub(crate) fn idle(&mut self) {
        std::thread::sleep(IDLE_FRAME);
        self.poll();
        self.present();
        // Time spent frozen is not owed to the game.
        self.pacer = self.pacer.as_ref().map(|pacer| Pacer::new(pacer.rate(), Instant::now()));
    }

    /// Logs the end of the run, with its figures.
    pub(crate) fn end(&mut self, session: &mut Session) {
        let elapsed = self.began.elapsed();
        let fps = (self.frames as f64 / elapsed.as_secs_f64() * 10.0).round() / 10.0;
        let fields =
            json!({ "run_ms": millis(elapsed), "frames": self.frames, "presented": self.presented, "fps": fps });
        self.log.stopped(session, fields);
    }

    /// Runs up to `due` ticks and, if there were any, draws. Returns whether it drew.
    fn advance(&mut self, session: &mut Session, due: u64) -> Result<bool> {
        let first = session.ticks();
        while session.ticks() < first + due && self.goes_on(Some(session)) {
            session.tick()?;
        }
        if session.ticks() == first {
            return Ok(false);
        }
        let (commands, atlas) = session.draw()?;
        self.display.draw(commands, atlas);
        self.frames += 1;
        for problem in self.log.problems(session) {
            self.notices.warn(problem);
        }
        Ok(true)
    }

    fn poll(&mut self) {
        self.events.clear();
        self.open &= self.display.poll(&mut self.events);
    }

    fn present(&mut self) {
        if let Some(size) = self.display.overlay_size()
            && self.notices.refresh(size, self.frames > 0)
        {
            self.display.set_overlay(self.notices.commands());
        }
        self.presented += u64::from(self.display.present());
    }
}
