//! The thread that writes, so that a slow disk never holds up a frame.

use super::disk::Disk;
use rushlight_api::files::{File, Outcome, Write};
use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

pub(super) struct Job {
    pub write: Write,
    pub path: PathBuf,
    pub limit: u32,
    /// Counts the jobs. A ticket would not do, since it may come again after a rewind.
    pub number: u64,
}

/// The thread ends when this is dropped.
pub(super) struct Writer {
    pub jobs: Sender<Job>,
    /// How each job ended, by its number. One that a newer job overtook is not heard of again.
    pub outcomes: Receiver<(File, u64, Outcome)>,
}

impl Writer {
    pub(super) fn spawn() -> io::Result<Self> {
        let ((jobs, inbox), (outbox, outcomes)) = (channel::<Job>(), channel());
        std::thread::Builder::new().name("files".into()).spawn(move || {
            let mut disk = Disk::default();
            while let Ok(first) = inbox.recv() {
                let mut newest = BTreeMap::new();
                newest.extend([first].into_iter().chain(inbox.try_iter()).map(|job| (job.write.file, job)));
                for (file, Job { write, path, limit, number }) in newest {
                    let written = disk.write(&path, limit, &write.text, write.replaces);
                    let _ = outbox.send((file, number, written.map_or_else(Outcome::Failed, |()| Outcome::Written)));
                }
            }
        })?;
        Ok(Self { jobs, outcomes })
    }
}
