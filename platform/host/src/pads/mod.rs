//! Gamepads. Threads find and read them, so a frame only empties a channel.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;

#[cfg(target_os = "linux")]
use linux::watch;
#[cfg(not(target_os = "linux"))]
use portable::watch;

use crate::game::event::Event;
use rushlight_api::{Input, PadKind, PadState};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

/// A resting window sleeps on its own system's events, which know nothing of pads. With one plugged in, it looks up
/// this often.
const GLANCE: Duration = Duration::from_millis(8);

/// What the threads have to say. A device is any number that no other connected pad has.
#[derive(Debug, PartialEq)]
enum Report {
    State(usize, PadState),
    Gone(usize),
    Trouble(String),
}

/// The threads' end of the channel.
#[derive(Clone)]
struct Reporter {
    sender: Sender<Report>,
    window: Weak<()>,
}

impl Reporter {
    fn send(&self, report: Report) {
        // It fails only once the window has closed, which `is_heard` tells.
        let _ = self.sender.send(report);
    }

    fn is_heard(&self) -> bool {
        self.window.strong_count() > 0
    }
}

/// Gives each connected pad a number, and turns what it does into events.
pub(crate) struct Pads {
    reports: Receiver<Report>,
    _alive: Arc<()>,
    /// The device that has each number.
    places: [Option<usize>; Input::MAX_PADS],
    has_complained: bool,
    message: Option<String>,
}

impl Pads {
    /// Starts to look for the system's pads.
    pub(crate) fn open() -> Self {
        let (pads, reporter) = Self::new();
        let complaints = reporter.clone();
        if let Err(error) = std::thread::Builder::new().name("pads".into()).spawn(move || watch(&reporter)) {
            complaints.send(Report::Trouble(format!("Playing without gamepads: {error}")));
        }
        pads
    }

    fn new() -> (Self, Reporter) {
        let ((sender, reports), alive) = (channel(), Arc::new(()));
        let reporter = Reporter { sender, window: Arc::downgrade(&alive) };
        (Self { reports, _alive: alive, places: Default::default(), has_complained: false, message: None }, reporter)
    }

    /// Appends what the pads have done.
    pub(crate) fn read(&mut self, events: &mut Vec<Event>) {
        while let Ok(report) = self.reports.try_recv() {
            match report {
                // With every number taken, a pad gets one when it is next touched after another has left.
                Report::State(device, state) => {
                    if let Some(number) = self.number_of(Some(device)).or_else(|| self.number_of(None)) {
                        self.places[number] = Some(device);
                        events.push(Event::Pad(number, Some(state)));
                    }
                }
                Report::Gone(device) => {
                    if let Some(number) = self.number_of(Some(device)) {
                        self.places[number] = None;
                        events.push(Event::Pad(number, None));
                    }
                }
                Report::Trouble(_) if self.has_complained => {}
                Report::Trouble(message) => (self.message, self.has_complained) = (Some(message), true),
            }
        }
    }

    /// How much of `time` may be slept before the pads are read again.
    pub(crate) fn limit_sleep(&self, time: Duration) -> Duration {
        if self.places.iter().any(Option::is_some) { time.min(GLANCE) } else { time }
    }

    /// Why a pad cannot be used. There is at most one such message in a run.
    pub(crate) fn take_message(&mut self) -> Option<String> {
        self.message.take()
    }

    fn number_of(&self, device: Option<usize>) -> Option<usize> {
        self.places.iter().position(|&place| place == device)
    }
}

/// A pad's family, by its maker's USB number.
fn kind_of(vendor: u16) -> PadKind {
    match vendor {
        0x045e => PadKind::Xbox,
        0x054c => PadKind::PlayStation,
        0x057e => PadKind::Switch,
        _ => PadKind::Generic,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_keeps_its_number_and_a_fifth_waits_for_one() {
        let ((mut pads, reporter), state, mut events) = (Pads::new(), PadState::default(), Vec::new());
        assert_eq!(pads.limit_sleep(Duration::MAX), Duration::MAX);
        (10..15).for_each(|device| reporter.send(Report::State(device, state)));
        reporter.send(Report::Gone(11));
        [13, 14].into_iter().for_each(|device| reporter.send(Report::State(device, state)));
        pads.read(&mut events);
        let seen = |number| Event::Pad(number, Some(state));
        assert_eq!(events, [seen(0), seen(1), seen(2), seen(3), Event::Pad(1, None), seen(3), seen(1)]);
        assert_eq!(pads.limit_sleep(Duration::MAX), GLANCE);
        drop(pads);
        assert!(!reporter.is_heard());
    }

    #[test]
    fn trouble_is_told_once() {
        let (mut pads, reporter) = Pads::new();
        let told = ["first", "second"].map(|message| {
            reporter.send(Report::Trouble(message.into()));
            pads.read(&mut Vec::new());
            pads.take_message()
        });
        assert_eq!(told, [Some("first".into()), None]);
    }
}
