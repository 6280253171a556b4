//! The loop's body: joins a session to a display, one frame at a time.

mod controls;
mod run;
mod settings;

pub(crate) use run::{Played, play};

use crate::debugger::Debugger;
use crate::display::Display;
use crate::error::Result;
use crate::game::event::Event;
use crate::game::session::Session;
use crate::hotkeys::{Hotkey, Hotkeys};
use crate::log::{Log, millis};
use crate::notice::{Notices, Paths};
use crate::pace::{Activity, MAX_REST, Pacer};
use crate::recording::Recorder;
use crate::screenshot::Screenshots;
use crate::sound::Speaker;
use crate::{Options, profile, system};
use serde_json::json;
use settings::Settings;
use std::path::Path;
use std::time::{Duration, Instant};

/// How often the window is served while no game is running.
const IDLE_FRAME: Duration = Duration::from_millis(16);

/// The longest frame of an open debugger, which should feel quick even over a game of few ticks a second.
const DEBUGGER_FRAME: Duration = Duration::from_millis(20);

pub(crate) struct Player {
    pub log: Log,
    pub notices: Notices,
    pub recorder: Recorder,
    debugger: Debugger,
    display: Box<dyn Display>,
    /// `None` runs as fast as possible.
    pacer: Option<Pacer>,
    activity: Activity,
    last_tick: Option<u64>,
    events: Vec<Event>,
    hotkeys: Hotkeys,
    /// The hotkeys that came with `events`.
    asked: Vec<Hotkey>,
    screenshots: Screenshots,
    speaker: Speaker,
    window_size: Option<[u32; 2]>,
    settings: Settings,
    open: bool,
    began: Instant,
    frames: u64,
    presented: u64,
}

impl Player {
    pub(crate) fn new(display: Box<dyn Display>, log: Log, options: &Options, real_time: bool) -> Self {
        system::catch_interrupts();
        let began = Instant::now();
        let mut player = Self {
            log,
            notices: Notices::default(),
            recorder: Recorder::new(options),
            debugger: Debugger::default(),
            window_size: display.overlay_size(),
            display,
            pacer: real_time.then(|| Pacer::new(1, began)),
            activity: Activity::new(began),
            last_tick: options.ticks,
            events: Vec::new(),
            hotkeys: Hotkeys::default(),
            asked: Vec::new(),
            screenshots: Screenshots::default(),
            speaker: Speaker::new(!options.headless),
            settings: Settings::new(options),
            open: true,
            began,
            frames: 0,
            presented: 0,
        };
        player.notices.paths = Paths::new(options.game.as_deref().unwrap_or(Path::new(".")));
        player.debugger.tidy_paths(player.notices.paths.clone());
        player
    }

    /// Lets the debugger write tweaks back into the sources of the package in `folder`.
    pub(crate) fn set_game_folder(&mut self, folder: &Path) {
        self.debugger.folder = Some(folder.into());
    }

    /// Opens the debugger on a recording, if there is a window.
    pub(crate) fn open_debugger(&mut self) {
        self.debugger.is_replay = true;
        self.debugger.set_open(self.window_size.is_some());
    }

    /// Logs the start of `session`, and starts the clock.
    pub(crate) fn begin(&mut self, session: &Session) {
        self.log.started(session);
        self.began = Instant::now();
        // A resumed game does not start at tick 0.
        self.last_tick = self.last_tick.map(|count| count.saturating_add(session.ticks()));
        self.pacer = self.pacer.as_ref().map(|_| Pacer::new(session.tick_rate(), self.began));
        self.adopt(session);
    }

    /// Follows what the game now declares.
    pub(crate) fn adopt(&mut self, session: &Session) {
        self.display.configure(session.config());
        self.activity.stir(Instant::now());
        if let Some(pacer) = self.pacer.as_mut().filter(|pacer| pacer.rate() != session.tick_rate()) {
            *pacer = Pacer::new(session.tick_rate(), Instant::now());
        }
    }

    /// Whether the player, the game and `--ticks` all want more.
    pub(crate) fn goes_on(&self, session: Option<&Session>) -> bool {
        let over = |game: &Session| game.wants_to_quit() || self.last_tick.is_some_and(|last| game.ticks() >= last);
        self.open && !system::interrupted() && !session.is_some_and(over)
    }

    /// What the player did to the game during the last frame.
    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    /// Waits until a frame is due, runs its ticks, and shows the result. A slow machine runs several for one picture,
    /// and so does a window at rest.
    pub(crate) fn frame(&mut self, session: &mut Session) -> Result<()> {
        let rested = self.wait(session);
        self.obey_hotkeys(Some(session));
        self.debugger.take_input(&mut self.events, session, &*self.display);
        let due = self.pacer.as_mut().map_or(1, |pacer| pacer.take_due(Instant::now()));
        let due = self.debugger.pace(due);
        let advanced = self.advance(session, due, rested);
        self.speaker.follow(session, &mut self.log);
        let outcome = advanced.and_then(|()| self.draw(session, rested));
        let drew = outcome == Ok(true);
        if self.present() && drew && session.picture_changed() {
            self.activity.change(Instant::now());
        }
        if self.frames == 1 && drew {
            self.log.event("first_frame", session.ticks(), json!({}));
        }
        self.debugger.end_frame(session);
        if let Err(error) = &outcome {
            self.log.panicked(session.ticks(), error);
            self.recorder.save_mistake(session, error);
        }
        self.recorder.follow(session);
        outcome.map(drop)
    }

    /// Keeps the window and its notices alive for a frame, with the game's last picture frozen. The debugger steps
    /// aside, since there is no game to answer it.
    pub(crate) fn idle(&mut self, session: Option<&Session>) {
        self.display.lock_cursor(false);
        self.speaker.hold();
        std::thread::sleep(IDLE_FRAME);
        self.poll();
        self.obey_hotkeys(None);
        let was_shown = self.debugger.step_aside(&mut self.events, &mut *self.display);
        // Another back end has no picture until it is given the commands.
        let is_stale = was_shown || self.activity.is_stirred(Instant::now());
        if let Some(session) = session.filter(|_| self.frames > 0 && is_stale) {
            self.show_last_frame(session);
        }
        self.present();
        // Time spent frozen is not owed to the game.
        self.pacer = self.pacer.as_ref().map(|pacer| Pacer::new(pacer.rate(), Instant::now()));
    }

    /// Logs the end of the run, with its figures.
    pub(crate) fn end(&mut self, session: &mut Session) {
        let elapsed = self.began.elapsed();
        session.files().finish();
        self.speaker.finish(session, &mut self.log);
        self.recorder.finish(session);
        self.report_files(true);
        let fps = (self.frames as f64 / elapsed.as_secs_f64() * 10.0).round() / 10.0;
        let fields =
            json!({ "run_ms": millis(elapsed), "frames": self.frames, "presented": self.presented, "fps": fps });
        self.log.stopped(session, fields);
    }

    /// Sleeps until the next frame, and reads the input then, when it is freshest. Returns whether the sleep was a
    /// rest, which is one that input cuts short.
    fn wait(&mut self, session: &Session) -> bool {
        let now = Instant::now();
        // A loop is there to be watched from another window, where the code is.
        let is_watched = self.display.is_focused() || session.looped().is_some();
        if self.debugger.is_busy(session) {
            self.activity.stir(now);
        }
        // With no window, the frames are there to be counted or timed.
        let rest = self.window_size.map_or(Duration::ZERO, |_| self.activity.rest(now, is_watched));
        let longest = if self.debugger.is_open() && rest.is_zero() { DEBUGGER_FRAME } else { MAX_REST };
        let due = self.pacer.as_ref().map(|pacer| self.settings.cap(pacer.next_frame(rest).max(now), pacer.rate()));
        let until = due.unwrap_or(now).min(now + longest);
        if rest.is_zero() {
            // Not woken by input, or a fast mouse would wake us a thousand times a second.
            std::thread::sleep(until.saturating_duration_since(now));
            self.poll();
            return false;
        }
        loop {
            self.display.wait(until.saturating_duration_since(Instant::now()));
            if self.poll() || Instant::now() >= until {
                return true;
            }
        }
    }

    /// Runs up to `due` ticks.
    fn advance(&mut self, session: &mut Session, due: u64, rested: bool) -> Result<()> {
        let due = self.last_tick.map_or(due, |last| due.min(last.saturating_sub(session.ticks())));
        // These are a new game's, whose saved settings must hold from its first frame.
        session.take_requests().into_iter().for_each(|request| self.carry_out(request));
        session.set_window(self.settings.report(&*self.display));
        // Input ends a rest at once, so it is newer than the ticks slept through.
        let slept = if rested && !self.events.is_empty() { due.saturating_sub(1) } else { 0 };
        let caught_up = session.run(slept);
        self.events.iter().for_each(|&event| session.send(event));
        session.set_screen(self.display.screen_size());
        caught_up.and_then(|()| session.run(due - slept))?;

        self.display.lock_cursor(session.wants_cursor_locked() && !self.debugger.is_open() && !session.is_paused());
        session.take_requests().into_iter().for_each(|request| self.carry_out(request));
        Ok(())
    }

    /// Has the game draw if it has changed, and the debugger have its turn. Returns whether the game drew.
    fn draw(&mut self, session: &mut Session, rested: bool) -> Result<bool> {
        let drew = session.wants_drawing();
        if drew {
            session.draw()?;
            self.frames += 1;
            for problem in self.log.problems(session) {
                self.notices.warn(problem);
            }
        }
        if !self.debugger.frame(session, &mut *self.display, &mut self.notices) && self.frames > 0 {
            // Whatever needs the same commands drawn again (a new size, back end or atlas) also stirs the loop.
            if drew && (session.picture_changed() || !rested) || self.activity.is_stirred(Instant::now()) {
                self.show_last_frame(session);
            }
        }
        Ok(drew)
    }

    fn show_last_frame(&mut self, session: &Session) {
        let (_scope, (commands, atlas)) = (profile::scope("rasterize"), session.last_frame());
        self.display.draw(commands, atlas);
    }

    /// Reads the input, and sets the host's own keys aside. Returns whether anything happened.
    fn poll(&mut self) -> bool {
        self.events.clear();
        self.open &= self.display.poll(&mut self.events);
        let size = self.display.overlay_size();
        let happened = std::mem::replace(&mut self.window_size, size) != size || !self.events.is_empty() || !self.open;
        if happened {
            self.activity.stir(Instant::now());
        }
        self.asked = self.hotkeys.take(&mut self.events);
        happened
    }

    /// Returns whether there was anything new to show.
    fn present(&mut self) -> bool {
        let _scope = profile::scope("present");
        self.report_files(false);
        if self.debugger.is_shown() {
            self.notices.forget_painting();
        } else if let Some(size) = self.display.overlay_size()
            && self.notices.refresh(size, self.frames > 0)
        {
            self.display.set_overlay(self.notices.commands());
            // A build that shows progress is about to finish, and its reload should not wait for a rest to end.
            self.activity.stir(Instant::now());
        }
        let shown = self.display.present();
        self.presented += u64::from(shown);
        // Last, so that if presenting lost OpenGL and its picture, the news ends a rest and the next frame is drawn.
        self.display.take_messages().into_iter().for_each(|line| self.tell(line));
        shown
    }
}
