//! Saves a session's history, as it happens or after the fact. The caller only copies it; threads do the rest.

use super::batch::{self, Batch};
use super::files::Purpose;
use super::format::{Game, Writer};
use super::witness::{Backlog, Witness};
use crate::data::Data;
use crate::error::Error;
use crate::game::library::Code;
use crate::game::session::Session;
use crate::{Options, terminal};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How many seconds the key saves, and a panic. A panic's must be quick to check, with a rebuild or an exit waiting.
const REQUESTED_SECONDS: u64 = 600;
const PANIC_SECONDS: u64 = 60;

/// The ticks that one frame may have run since it went back.
const SLACK: u64 = 16;

pub(crate) struct Recorder {
    /// A replay's panic is in a recording already.
    pub saves_mistakes: bool,
    game_folder: PathBuf,
    /// The file for `--record`, until there is a session to follow.
    target: Option<PathBuf>,
    following: Option<Following>,
    threads: Vec<JoinHandle<()>>,
    backlog: Arc<Backlog>,
    is_attended: bool,
    messages: (Sender<String>, Receiver<String>),
}

/// How far `--record` has come.
struct Following {
    batches: Sender<Batch>,
    /// The first tick that the file lacks.
    next: u64,
    /// The earliest tick that the session has been at since the last batch. History can have changed only from there.
    earliest: u64,
    /// Of the history that was last written, if any was.
    revision: Option<u64>,
    /// What was running then.
    game: (Code, Data),
}

impl Recorder {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            saves_mistakes: true,
            game_folder: options.game.clone().unwrap_or_default(),
            target: options.record.clone(),
            following: None,
            threads: Vec::new(),
            backlog: Arc::default(),
            is_attended: !options.headless,
            messages: mpsc::channel(),
        }
    }

    /// Keeps the file of `--record` up with `session`, twice a second. Call it after every frame.
    pub(crate) fn follow(&mut self, session: &mut Session) {
        if let Some(path) = self.target.take() {
            let batches = self.begin(Purpose::Run(path), session);
            let (next, game) = (session.span().start, (session.code().clone(), session.data().clone()));
            self.following = Some(Following { batches, next, earliest: next, revision: None, game });
        }
        let Some(following) = &mut self.following else { return };
        let (tick, end) = (session.ticks(), session.span().end);
        if tick < following.next {
            following.earliest = following.earliest.min(tick.saturating_sub(SLACK));
        }
        if tick == end
            && session.looped().is_none()
            && end - following.unwritten(session).0 >= u64::from(session.tick_rate().div_ceil(2))
        {
            following.send(session, false);
        }
    }

    /// Saves the last minutes since a reload, into the game's folder.
    pub(crate) fn save(&mut self, session: &mut Session) {
        // Without a last snapshot, the last tick still has its check.
        let _ = session.take_snapshot();
        self.save_recent(Purpose::Request(self.game_folder.clone()), session, REQUESTED_SECONDS);
    }

    /// Saves what led to `error`, if that is a panic or a crash. Call it before rewinding.
    pub(crate) fn save_mistake(&mut self, session: &mut Session, error: &Error) {
        if self.saves_mistakes && matches!(error, Error::Panicked { .. } | Error::Crashed { .. }) {
            self.save_recent(Purpose::Panic(self.game_folder.clone()), session, PANIC_SECONDS);
        }
    }

    /// Where recordings have been saved since the last call, or why not.
    pub(crate) fn take_messages(&mut self) -> Vec<String> {
        self.messages.1.try_iter().collect()
    }

    /// Ends `--record`, and waits for every file. Someone at a window waits only a few seconds, and gets fewer checks.
    pub(crate) fn finish(&mut self, session: &mut Session) {
        self.follow(session);
        if let Some(mut following) = self.following.take() {
            let _ = session.take_snapshot();
            following.send(session, true);
        }
        if self.is_attended || crate::system::interrupted() {
            self.backlog.hurry.get_or_init(Instant::now);
        }
        while self.threads.iter().any(|thread| !thread.is_finished()) {
            let [done, total] = [&self.backlog.checked, &self.backlog.written].map(|n| n.load(Ordering::Relaxed));
            terminal::progress("adding the recording's checks", done, total);
            std::thread::sleep(Duration::from_millis(5));
        }
        terminal::clear_progress();
    }

    fn save_recent(&mut self, purpose: Purpose, session: &Session, seconds: u64) {
        let unbroken = session.unbroken();
        // The failing tick ends a panic's recording, also in the past, as in a loop.
        let end =
            if matches!(purpose, Purpose::Panic(_)) { unbroken.end.min(session.ticks() + 1) } else { unbroken.end };
        let first = unbroken.start.max(end.saturating_sub(seconds * u64::from(session.tick_rate())));
        let batches = batch::take(session, first..end, false, true);
        if batches.iter().all(|batch| batch.inputs.is_empty()) {
            let _ = self.messages.0.send("there is nothing to record: no tick has run since the last reload".into());
            return;
        }
        let sender = self.begin(purpose, session);
        batches.into_iter().for_each(|batch| drop(sender.send(batch)));
    }

    /// Starts the thread that writes one file.
    fn begin(&mut self, purpose: Purpose, session: &Session) -> Sender<Batch> {
        let (identity, mods) = (session.config().identity.clone(), session.data().mods().into());
        let character = Some(session.character().to_owned()).filter(|name| !name.is_empty());
        let game = Game { identity, scene: session.scene().into(), character, mods };
        let ((sender, batches), messages, backlog) = (mpsc::channel(), self.messages.0.clone(), self.backlog.clone());
        self.threads.retain(|thread| !thread.is_finished());
        self.threads.push(std::thread::spawn(move || {
            if let Err(error) = write(&purpose, &game, batches, backlog, &messages) {
                let _ = messages.send(format!("cannot write the recording, so it stops here: {error}"));
            }
        }));
        sender
    }
}

impl Following {
    /// The first tick to write, and whether it comes straight after the last one written. Merely looking at the past
    /// writes none of it again.
    fn unwritten(&self, session: &Session) -> (u64, bool) {
        let span = session.span();
        let goes_on = self.revision == Some(session.revision()) && (span.start..=span.end).contains(&self.next);
        (if goes_on { self.next } else { self.earliest.clamp(span.start, span.end) }, goes_on)
    }

    fn send(&mut self, session: &Session, is_last: bool) {
        let (first, goes_on) = self.unwritten(session);
        // A tick that has failed may yet be run again, or dropped.
        let end = if is_last { session.recorded_end() } else { session.span().end };
        let mut batches = batch::take(session, first..end, goes_on, is_last);
        let earlier = std::mem::replace(&mut self.game, (session.code().clone(), session.data().clone()));
        // The ticks before a reload are checked by the code that played them.
        if let [Batch { start: Some(start), .. }, _, ..] = batches.as_mut_slice() {
            (start.code, start.data) = earlier;
        }
        batches.into_iter().for_each(|batch| drop(self.batches.send(batch)));
        (self.next, self.earliest, self.revision) = (end, end, Some(session.revision()));
    }
}

/// Writes batches as they come, and passes each on to be checked. The file can be played at every moment.
fn write(
    purpose: &Purpose,
    game: &Game,
    batches: Receiver<Batch>,
    backlog: Arc<Backlog>,
    messages: &Sender<String>,
) -> io::Result<()> {
    let (file, name) = purpose.create()?;
    let mut writer = Writer::new(file, game)?;
    let is_panic = matches!(purpose, Purpose::Panic(_));
    let witness = Witness::new(writer.output.clone(), backlog.clone(), is_panic);
    std::thread::scope(|scope| {
        let (to_check, checked) = mpsc::channel();
        scope.spawn(|| witness.run(checked));
        let mut part = 0;
        for mut batch in batches {
            if let Some(start) = &batch.start {
                part = writer.start(&start.snapshot, start.is_break)?;
            }
            writer.ticks(&batch.inputs, &batch.changes)?;
            for (index, snapshot) in batch.snapshots.iter().enumerate() {
                writer.keyframe(snapshot, batch.is_last && index + 1 == batch.snapshots.len())?;
            }
            if batch.is_last {
                writer.end()?;
                let what = if is_panic { "a recording of the mistake" } else { "the recording" };
                let _ = messages.send(format!("saved {what} as {name}"));
            }
            // The checks of a large state can fall far behind, and do not need these.
            batch.snapshots.clear();
            backlog.written.fetch_add(batch.inputs.len() as u32, Ordering::Relaxed);
            let _ = to_check.send((part, batch));
        }
        Ok(())
    })
}
