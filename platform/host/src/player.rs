//! The loop's body: joins a session to a display, one frame at a time.

use crate::display::Display;
use crate::error::Result;
use crate::game::event::Event;
use crate::game::session::Session;
use crate::hotkeys::{Hotkey, Hotkeys};
use crate::log::{Log, millis};
use crate::notice::Notices;
use crate::pace::{Activity, MAX_REST, Pacer};
use crate::screenshot::Screenshots;
use crate::{Backend, Options, Scaling, system, terminal};
use rushlight_api::{self as api, Request};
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
    activity: Activity,
    last_tick: Option<u64>,
    events: Vec<Event>,
    hotkeys: Hotkeys,
    screenshots: Screenshots,
    window_size: Option<[u32; 2]>,
    is_fullscreen: bool,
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
            window_size: display.overlay_size(),
            display,
            pacer: real_time.then(|| Pacer::new(1, began)),
            activity: Activity::new(began),
            last_tick: options.ticks,
            events: Vec::new(),
            hotkeys: Hotkeys::default(),
            screenshots: Screenshots::default(),
            is_fullscreen: false,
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

    /// What the player did during the last frame.
    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    /// Waits until a frame is due, runs its ticks, and shows the result. A slow machine runs several for one picture,
    /// and so does a window at rest.
    pub(crate) fn frame(&mut self, session: &mut Session) -> Result<()> {
        let rested = self.wait();
        let due = self.pacer.as_mut().map_or(1, |pacer| pacer.take_due(Instant::now()));
        let outcome = self.advance(session, due, rested);
        let drew = outcome == Ok(true);
        if self.present() && drew && session.picture_changed() {
            self.activity.change(Instant::now());
        }
        if self.frames == 1 && drew {
            self.log.event("first_frame", session.ticks(), json!({}));
        }
        outcome.map(drop).inspect_err(|error| self.log.panicked(session.ticks(), error))
    }

    /// Keeps the window and its notices alive for a frame, with the game's last picture frozen.
    pub(crate) fn idle(&mut self, session: Option<&Session>) {
        self.display.lock_cursor(false);
        std::thread::sleep(IDLE_FRAME);
        self.poll();
        // Another back end has no picture until it is given the commands.
        if let Some(session) = session.filter(|_| self.frames > 0 && self.activity.is_stirred(Instant::now())) {
            let (commands, atlas) = session.last_frame();
            self.display.draw(commands, atlas);
        }
        self.present();
        // Time spent frozen is not owed to the game.
        self.pacer = self.pacer.as_ref().map(|pacer| Pacer::new(pacer.rate(), Instant::now()));
    }

    /// Logs the end of the run, with its figures.
    pub(crate) fn end(&mut self, session: &mut Session) {
        let elapsed = self.began.elapsed();
        self.report_screenshots(true);
        let fps = (self.frames as f64 / elapsed.as_secs_f64() * 10.0).round() / 10.0;
        let fields =
            json!({ "run_ms": millis(elapsed), "frames": self.frames, "presented": self.presented, "fps": fps });
        self.log.stopped(session, fields);
    }

    /// Sleeps until the next frame, and reads the input then, when it is freshest. Returns whether the sleep was a
    /// rest, which is one that input cuts short.
    fn wait(&mut self) -> bool {
        let now = Instant::now();
        // With no window, the frames are there to be counted or timed.
        let rest = self.window_size.map_or(Duration::ZERO, |_| self.activity.rest(now, self.display.is_focused()));
        let until = self.pacer.as_ref().map_or(now, |pacer| pacer.next_frame(rest)).min(now + MAX_REST);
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

    /// Runs up to `due` ticks and, if there were any, draws. Returns whether it drew.
    fn advance(&mut self, session: &mut Session, due: u64, rested: bool) -> Result<bool> {
        let first = session.ticks();
        let due = self.last_tick.map_or(due, |last| due.min(last.saturating_sub(first)));
        // Input ends a rest at once, so it is newer than the ticks slept through.
        let slept = if rested && !self.events.is_empty() { due.saturating_sub(1) } else { 0 };
        let caught_up = session.run(slept);
        self.events.iter().for_each(|&event| session.send(event));
        session.set_screen(self.display.screen_size());
        caught_up.and_then(|()| session.run(due - slept))?;

        self.display.lock_cursor(session.wants_cursor_locked());
        session.take_requests().into_iter().for_each(|request| self.carry_out(request));
        if session.ticks() == first {
            return Ok(false);
        }
        session.draw()?;
        // Whatever needs the same commands drawn again (a new size, back end or atlas) also ends a rest.
        if session.picture_changed() || !rested || self.activity.is_stirred(Instant::now()) {
            let (commands, atlas) = session.last_frame();
            self.display.draw(commands, atlas);
        }
        self.frames += 1;
        for problem in self.log.problems(session) {
            self.notices.warn(problem);
        }
        Ok(true)
    }

    /// Reads the input, and acts on the host's own keys. Returns whether anything happened.
    fn poll(&mut self) -> bool {
        self.events.clear();
        self.open &= self.display.poll(&mut self.events);
        let size = self.display.overlay_size();
        let happened = std::mem::replace(&mut self.window_size, size) != size || !self.events.is_empty() || !self.open;
        if happened {
            self.activity.stir(Instant::now());
        }
        self.hotkeys.take(&mut self.events).into_iter().for_each(|hotkey| self.obey(hotkey));
        happened
    }

    fn obey(&mut self, hotkey: Hotkey) {
        match hotkey {
            Hotkey::SwitchBackend => self.display.switch_backend(),
            Hotkey::NextScaling => {
                let scaling = self.display.scaling().next();
                self.display.set_scaling(scaling);
                self.tell(format!("scaling: {scaling}"));
            }
            Hotkey::Screenshot => match self.display.screenshot() {
                Some((size, pixels)) => self.screenshots.save(size, pixels),
                None => self.tell("there is no picture to save yet".into()),
            },
            Hotkey::ToggleFullscreen => self.carry_out(Request::SetFullscreen(!self.is_fullscreen)),
        }
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            Request::SetFullscreen(is_fullscreen) => {
                self.is_fullscreen = is_fullscreen;
                self.display.set_fullscreen(is_fullscreen);
            }
            Request::SetScaling(api::Scaling::Fit) => self.display.set_scaling(Scaling::Fit),
            Request::SetScaling(api::Scaling::Stretch) => self.display.set_scaling(Scaling::Stretch),
            Request::SetScaling(_) => self.display.set_scaling(Scaling::Integer),
            Request::SetBackend(backend)
                if (backend == api::Backend::Cpu) != (self.display.backend() == Backend::Cpu) =>
            {
                self.display.switch_backend();
            }
            _ => return,
        }
        self.activity.stir(Instant::now());
    }

    /// Shows a line in the window and the terminal.
    fn tell(&mut self, line: String) {
        terminal::say(&line);
        self.notices.inform(line);
        self.activity.stir(Instant::now());
    }

    fn report_screenshots(&mut self, wait: bool) {
        for outcome in self.screenshots.take_finished(wait) {
            self.tell(outcome.map_or_else(|error| error.to_string(), |path| format!("saved {}", path.display())));
        }
    }

    /// Returns whether there was anything new to show.
    fn present(&mut self) -> bool {
        self.report_screenshots(false);
        if let Some(size) = self.display.overlay_size()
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
