//! The mixer's thread, and the device that it feeds.
//!
//! The device is open only while there is something to hear. Each system has a `play`, which opens it and pulls from
//! a [`Feed`] until that is done or the device fails.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(not(target_os = "linux"))]
mod portable;

#[cfg(target_os = "linux")]
use alsa::play;
#[cfg(not(target_os = "linux"))]
use portable::play;

use super::Frame;
use super::mixer::{Mixer, Order};
use std::fmt::Display;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The seconds of silence after which the device is closed. Opening it again delays one sound a little.
const LINGER: f32 = 10.0;

/// The seconds of silence at the end, which push the last fade through the device's buffer.
const FLUSH: f32 = 0.05;

/// How often a missing device is looked for.
const RETRY: Duration = Duration::from_secs(2);

/// A device that takes nothing for this long has gone. One that is waking up can take two seconds.
const PATIENCE: Duration = Duration::from_secs(4);

pub(super) enum News {
    Opened,
    Closed(Figures),
    /// The cause, and the remedy.
    Failed(String),
}

/// How the device did while it was open.
#[derive(Clone, Copy, Default)]
pub(super) struct Figures {
    /// From mixing a frame to hearing it, by the device's own account, on average.
    pub latency: Duration,
    pub underruns: u32,
}

/// The mixer, with its orders.
pub(super) struct Feed {
    mixer: Mixer,
    orders: Receiver<Vec<Order>>,
    news: Sender<News>,
    has_quit: bool,
    /// The seconds of silence so far.
    silence: f32,
    /// Since the device was opened: the sum and the number of its delays, and its underruns.
    delays: (Duration, u32),
    underruns: u32,
    is_open: bool,
}

/// Only the device's callback and the mixer's thread share it, and they take turns.
type Shared = Arc<Mutex<Feed>>;

fn lock(feed: &Shared) -> MutexGuard<'_, Feed> {
    feed.lock().unwrap_or_else(PoisonError::into_inner)
}

fn absent(cause: impl Display) -> String {
    format!("no sound device can be opened ({cause}); sound starts when there is one")
}

fn gone(cause: impl Display) -> String {
    format!("the sound device has gone ({cause}); sound starts again when there is one")
}

/// Starts the mixer's thread, which ends when the sender is dropped.
pub(super) fn start() -> (Sender<Vec<Order>>, Receiver<News>) {
    start_with(play, RETRY)
}

fn start_with(
    mut play: impl FnMut(&Shared) -> Result<(), String> + Send + 'static,
    retry: Duration,
) -> (Sender<Vec<Order>>, Receiver<News>) {
    let ((orders, orders_in), (news_out, news)) = (mpsc::channel(), mpsc::channel());
    let feed = Arc::new(Mutex::new(Feed::new(orders_in, news_out.clone())));
    let run = move || {
        while lock(&feed).wait_for_sound() {
            let outcome = play(&feed);
            let mut feed = lock(&feed);
            feed.close();
            if let Err(cause) = outcome {
                let _ = feed.news.send(News::Failed(cause));
                feed.sit_out(retry);
            }
        }
    };
    if let Err(error) = std::thread::Builder::new().name("sound".into()).spawn(run) {
        let _ = news_out.send(News::Failed(format!("its thread cannot start ({error})")));
    }
    (orders, news)
}

impl Feed {
    fn new(orders: Receiver<Vec<Order>>, news: Sender<News>) -> Self {
        let (mixer, delays) = Default::default();
        Self { mixer, orders, news, has_quit: false, silence: 0.0, delays, underruns: 0, is_open: false }
    }

    /// Mixes the next frames. Returns whether the device is still needed.
    fn fill(&mut self, out: &mut [Frame], rate: u32) -> bool {
        if !std::mem::replace(&mut self.is_open, true) {
            let _ = self.news.send(News::Opened);
        }
        while !self.has_quit {
            match self.orders.try_recv() {
                Ok(orders) => self.mixer.obey(orders),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.quit(),
            }
        }
        self.silence = if self.mixer.is_silent() { self.silence + out.len() as f32 / rate as f32 } else { 0.0 };
        self.mixer.mix(out, rate);
        self.silence < if self.has_quit { FLUSH } else { LINGER }
    }

    fn note_delay(&mut self, delay: Duration) {
        self.delays = (self.delays.0 + delay, self.delays.1.saturating_add(1));
    }

    fn quit(&mut self) {
        self.has_quit = true;
        self.mixer.obey([Order::Hold(true)]);
    }

    fn close(&mut self) {
        let ((sum, count), underruns) = (std::mem::take(&mut self.delays), std::mem::take(&mut self.underruns));
        if std::mem::take(&mut self.is_open) {
            let _ = self.news.send(News::Closed(Figures { latency: sum / count.max(1), underruns }));
        }
    }

    /// Sleeps until there is something to hear. Returns `false` if the game ends first.
    fn wait_for_sound(&mut self) -> bool {
        while !self.has_quit && self.mixer.is_silent() {
            match self.orders.recv() {
                Ok(orders) => self.mixer.obey(orders),
                Err(_) => self.quit(),
            }
        }
        !self.has_quit
    }

    /// Follows the game for a time without a device. Effects are dropped, or they would all come at once with one.
    fn sit_out(&mut self, time: Duration) {
        let end = Instant::now() + time;
        while !self.has_quit && Instant::now() < end {
            match self.orders.recv_timeout(end.saturating_duration_since(Instant::now())) {
                Ok(orders) => self.mixer.obey(orders),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => self.quit(),
            }
            self.mixer.obey([Order::Stop(None)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::RATE;
    use crate::sound::tests::{Stage, steady};

    #[test]
    fn the_device_opens_for_a_sound_closes_in_silence_and_is_found_again() {
        let mut stage = Stage::new(&[("hum", RATE, steady(8192, 480))]);
        let (heard, hear) = mpsc::channel();
        let mut is_plugged = false;
        let device = move |feed: &Shared| {
            if !std::mem::replace(&mut is_plugged, true) {
                return Err("unplugged".to_string());
            }
            let (mut block, mut frames) = ([[0.0; 2]; 480], Vec::new());
            while lock(feed).fill(&mut block, RATE) {
                frames.extend(block);
            }
            heard.send(frames).map_err(|error| error.to_string())
        };
        let (orders, news) = start_with(device, Duration::ZERO);
        orders.send(stage.orders(|host| host.set_master_volume(0.5))).unwrap();
        assert!(news.recv_timeout(Duration::from_millis(20)).is_err(), "a volume alone is nothing to hear");

        orders.send(stage.orders(|host| _ = host.play_sound("hum"))).unwrap();
        assert!(matches!(news.recv(), Ok(News::Failed(cause)) if cause == "unplugged"));
        assert!(matches!([news.recv(), news.recv()], [Ok(News::Opened), Ok(News::Closed(_))]));
        let frames = hear.recv().unwrap();
        assert_eq!(frames.iter().filter(|&&frame| frame == [0.25; 2]).count(), 480);
        assert_eq!((frames.len() as f32 / RATE as f32).round(), LINGER);

        drop(orders);
        assert!(news.recv().is_err(), "the thread ends with the game");
    }
}
