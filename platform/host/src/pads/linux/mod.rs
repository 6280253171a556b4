//! Pads on Linux, read from the kernel's event devices. Each has a thread, which sleeps until its pad moves.

mod layout;
mod scan;
#[cfg(test)]
mod tests;

use super::{Report, Reporter, kind_of};
use evdev::raw_stream::RawDevice;
use layout::{Axis, Decoder, Step};
use scan::Scanner;
use std::io;
use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Listing a folder this often needs no udev, and also sees a permission that is granted later.
const SCAN_EVERY: Duration = Duration::from_millis(500);

/// Reports on every pad until the window closes.
pub(super) fn watch(reporter: &Reporter) {
    let (mut scanner, mut count) = (Scanner::new(Path::new("/sys/class/input"), Path::new("/dev/input")), 0);
    while reporter.is_heard() {
        let trouble = scanner.scan(|path| {
            count += 1;
            start_reading(RawDevice::open(path)?, count, reporter.clone())
        });
        trouble.into_iter().for_each(|message| reporter.send(Report::Trouble(message)));
        thread::sleep(SCAN_EVERY);
    }
}

fn start_reading(mut device: RawDevice, number: usize, reporter: Reporter) -> io::Result<JoinHandle<()>> {
    let axes = device.get_absinfo()?.map(|(code, is)| (code.0, Axis::new(is.minimum(), is.maximum(), is.value())));
    let mut decoder = Decoder::new(kind_of(device.input_id().vendor()), axes.collect());
    thread::Builder::new().name("pad".into()).spawn(move || {
        reporter.send(Report::State(number, decoder.state()));
        // Unplugging is an error like any other. If the pad is still there, the next scan opens it again.
        let _ = read(&mut device, &mut decoder, number, &reporter);
        reporter.send(Report::Gone(number));
    })
}

fn read(device: &mut RawDevice, decoder: &mut Decoder, number: usize, reporter: &Reporter) -> io::Result<()> {
    while reporter.is_heard() {
        let events: Vec<_> = match device.fetch_events().map(Iterator::collect) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            events => events?,
        };
        for event in events {
            match decoder.take(event.event_type().0, event.code(), event.value()) {
                Step::Nothing => {}
                Step::Changed(state) => reporter.send(Report::State(number, state)),
                Step::Lost => {
                    let keys = device.get_key_state()?.iter().map(|key| key.0).collect();
                    let axes = device.get_absinfo()?.map(|(code, is)| (code.0, is.value()));
                    reporter.send(Report::State(number, decoder.recover(keys, axes)));
                    // What is left of this batch is older than the answers.
                    break;
                }
            }
        }
    }
    Ok(())
}
