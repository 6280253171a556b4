//! The window's settings: carries out a game's requests for them, and reports how they really are.

use crate::Options;
use crate::display::Display;
use rushlight_api::{Request, WindowSettings};
use std::time::{Duration, Instant};

pub(super) struct Settings {
    /// What the command line gave, which beats what the game prefers.
    flags: Options,
    /// Only the fields that the display cannot be asked for are kept up to date between reports.
    real: WindowSettings,
    preferred: Option<WindowSettings>,
    reported: Option<WindowSettings>,
    revision: u32,
    /// The earliest time for the next frame, under a cap.
    next_frame: Instant,
}

impl Settings {
    pub(super) fn new(options: &Options) -> Self {
        let mut real = WindowSettings::default();
        real.threads = options.threads.map_or(real.threads, |threads| within_range(threads as u32));
        Self { flags: options.clone(), real, preferred: None, reported: None, revision: 0, next_frame: Instant::now() }
    }

    pub(super) fn is_fullscreen(&self) -> bool {
        self.real.fullscreen
    }

    /// Returns whether `request` was one for the window.
    pub(super) fn carry_out(&mut self, request: &Request, display: &mut dyn Display) -> bool {
        match *request {
            Request::SetFullscreen(is_fullscreen) => {
                self.real.fullscreen = is_fullscreen;
                display.set_fullscreen(is_fullscreen);
            }
            Request::SetScaling(scaling) => display.set_scaling(scaling),
            Request::SetBackend(backend) if backend != display.backend() => display.switch_backend(),
            Request::SetFrameCap(0) => self.real.frame_cap = 0,
            Request::SetFrameCap(frames) => {
                let (least, most) = WindowSettings::FRAME_CAPS.into_inner();
                self.real.frame_cap = frames.clamp(least, most);
            }
            Request::SetThreads(threads) => {
                self.real.threads = within_range(threads);
                display.set_threads(self.real.threads as usize);
            }
            // With no window a game gets no report, and asks on every tick.
            Request::PreferWindow(settings) if self.preferred != Some(settings) => self.prefer(settings, display),
            _ => return false,
        }
        // An answer is news even if nothing has changed, as when OpenGL was asked for and has failed.
        self.reported = None;
        true
    }

    fn prefer(&mut self, settings: WindowSettings, display: &mut dyn Display) {
        self.preferred = Some(settings);
        let requests = [
            (settings.fullscreen != self.real.fullscreen).then_some(Request::SetFullscreen(settings.fullscreen)),
            self.flags.scaling.is_none().then_some(Request::SetScaling(settings.scaling)),
            self.flags.backend.is_none().then_some(Request::SetBackend(settings.backend)),
            self.flags.threads.is_none().then_some(Request::SetThreads(settings.threads)),
            Some(Request::SetFrameCap(settings.frame_cap)),
        ];
        requests.iter().flatten().for_each(|request| _ = self.carry_out(request, display));
    }

    /// What the game's input is to say of the window.
    pub(super) fn report(&mut self, display: &dyn Display) -> Option<(WindowSettings, u32)> {
        self.preferred.and(display.overlay_size())?;
        (self.real.scaling, self.real.backend) = (display.scaling(), display.backend());
        if self.reported.replace(self.real) != Some(self.real) {
            self.revision = self.revision.wrapping_add(1);
        }
        Some((self.real, self.revision))
    }

    /// Puts off a frame that is `due` as far as the cap demands. There is never more than a frame a tick anyway.
    pub(super) fn cap(&mut self, due: Instant, tick_rate: u32) -> Instant {
        if !(1..tick_rate).contains(&self.real.frame_cap) {
            return due;
        }
        let period = Duration::from_secs(1) / self.real.frame_cap;
        // Counted from the last deadline, so that the rate does not drift. A frame that is cut short builds up no debt.
        let until = self.next_frame.min(due + period).max(due);
        self.next_frame = until + period;
        until
    }
}

fn within_range(threads: u32) -> u32 {
    threads.clamp(*WindowSettings::THREADS.start(), *WindowSettings::THREADS.end())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pace::Pacer;

    #[test]
    fn a_cap_gives_that_many_frames_and_every_tick() {
        for (cap, expected) in [(0, 600), (10, 100), (30, 300), (50, 500), (60, 600), (144, 600)] {
            let mut settings = Settings::new(&Options::default());
            let (mut pacer, mut frames, mut ticks) = (Pacer::new(60, Instant::now()), 0u32, 0);
            settings.real.frame_cap = cap;
            while ticks < 600 {
                let now = settings.cap(pacer.next_frame(Duration::ZERO), 60);
                (frames, ticks) = (frames + 1, ticks + pacer.take_due(now));
            }
            assert!(frames.abs_diff(expected) <= 1, "{cap}: {frames}");
        }
    }
}
