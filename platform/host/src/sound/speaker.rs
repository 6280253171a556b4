//! Live sound, as the frame sees it. Nothing here waits for the device.

use super::device::{self, News};
use super::director::Director;
use super::mixer::Order;
use crate::game::session::Session;
use crate::log::{Log, millis};
use crate::terminal;
use serde_json::json;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

/// How long quitting waits for the sound to fade. A device that hangs is left behind.
const FAREWELL: Duration = Duration::from_millis(300);

pub(crate) struct Speaker {
    has_device: bool,
    director: Director,
    /// To the mixer's thread and back. It starts with the first order.
    link: Option<(Sender<Vec<Order>>, Receiver<News>)>,
    /// The session's tick at the last frame.
    tick: Option<u64>,
    is_held: bool,
    has_complained: bool,
}

impl Speaker {
    /// Without a device, requests are only checked.
    pub(crate) fn new(has_device: bool) -> Self {
        let director = Director::default();
        Self { has_device, director, link: None, tick: None, is_held: false, has_complained: false }
    }

    /// Plays what the ticks of this frame have asked for.
    pub(crate) fn follow(&mut self, session: &mut Session, log: &mut Log) {
        let orders = self.orders(session);
        self.send(orders);
        while let Some(news) = self.link.as_ref().and_then(|(_, news)| news.try_recv().ok()) {
            self.tell(news, session, log);
        }
    }

    /// Pauses everything until the next [`follow`](Self::follow).
    pub(crate) fn hold(&mut self) {
        let order = self.set_held(true);
        self.send(order.into_iter().collect());
    }

    /// Fades out, and closes the device.
    pub(crate) fn finish(&mut self, session: &Session, log: &mut Log) {
        let Some((orders, news)) = self.link.take() else { return };
        drop(orders);
        while let Ok(news) = news.recv_timeout(FAREWELL) {
            self.tell(news, session, log);
        }
    }

    pub(super) fn orders(&mut self, session: &mut Session) -> Vec<Order> {
        let has_moved = self.tick.replace(session.ticks()) != Some(session.ticks());
        let mut orders = Vec::from_iter(self.set_held(session.is_paused()));
        if has_moved && session.is_paused() {
            // A seek or a step: the effects that were held belong to another moment.
            session.take_sounds();
            orders.push(Order::Stop(None));
        } else if has_moved {
            orders.extend(self.director.follow(session));
        }
        orders
    }

    fn set_held(&mut self, is_held: bool) -> Option<Order> {
        (std::mem::replace(&mut self.is_held, is_held) != is_held).then_some(Order::Hold(is_held))
    }

    fn send(&mut self, orders: Vec<Order>) {
        if self.has_device && !orders.is_empty() {
            // If the thread has gone, the game goes on without it.
            let _ = self.link.get_or_insert_with(device::start).0.send(orders);
        }
    }

    fn tell(&mut self, news: News, session: &Session, log: &mut Log) {
        match news {
            News::Opened => log.event("sound_opened", session.ticks(), json!({})),
            News::Closed(figures) => {
                let fields = json!({ "latency_ms": millis(figures.latency), "underruns": figures.underruns });
                log.event("sound_closed", session.ticks(), fields);
            }
            News::Failed(_) if self.has_complained => {}
            News::Failed(cause) => {
                self.has_complained = true;
                terminal::say(format_args!("playing without sound: {cause}"));
                log.event("sound_failed", session.ticks(), json!({ "message": cause }));
            }
        }
    }
}
