//! Bakes the viewed file again after each save, on a thread of its own so that the window goes on playing.

use super::subject::Subject;
use crate::error::Result;
use rushlight_bake::Baker;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(50);
/// A failed bake may be waiting for a file that nobody can name yet, so it is tried again after this many looks.
const LOOKS_BEFORE_RETRY: u32 = 20;

pub(super) struct Watch {
    bakes: Receiver<Result<Subject>>,
    /// The thread ends when this is dropped.
    _alive: Sender<()>,
}

impl Watch {
    pub(super) fn start(mut baker: Baker, file: &Path) -> Self {
        let ((sender, bakes), (alive, ended)) = (mpsc::channel(), mpsc::channel());
        let (file, mut watched) = (file.to_owned(), sources(&baker, file));
        let mut baked = look(&watched);
        std::thread::spawn(move || {
            let (mut last, mut has_failed, mut looks) = (baked.clone(), false, 0);
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // Two looks must agree, so that a file is not read halfway through its save.
                let is_settled = std::mem::replace(&mut last, look(&watched)) == last;
                looks += u32::from(has_failed);
                if is_settled && (last != baked || looks >= LOOKS_BEFORE_RETRY) {
                    let outcome = Subject::bake(&mut baker, &file);
                    (has_failed, looks, baked) = (outcome.is_err(), 0, last.clone());
                    // If the list changes, the next look differs, and one more bake covers the gap.
                    watched = sources(&baker, &file);
                    let _ = sender.send(outcome);
                }
            }
        });
        Self { bakes, _alive: alive }
    }

    /// The newest bake since the last call.
    pub(super) fn take(&self) -> Option<Result<Subject>> {
        self.bakes.try_iter().last()
    }
}

/// What the last bake read, and the settings file, which may be yet to come.
fn sources(baker: &Baker, file: &Path) -> Vec<PathBuf> {
    baker.files().into_iter().chain([file.into(), file.with_extension("toml")]).collect()
}

fn look(files: &[PathBuf]) -> Vec<Option<(u64, SystemTime)>> {
    let stamp = |file: &PathBuf| file.metadata().and_then(|data| Ok((data.len(), data.modified()?))).ok();
    files.iter().map(stamp).collect()
}
