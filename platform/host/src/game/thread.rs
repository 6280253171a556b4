//! Gives each load of a game's code a thread of its own.
//!
//! The system will not unload a library while a thread still has one of its `thread_local!` destructors to run. On
//! the main thread that would pin every version for good. A thread that ends before the library closes pins nothing.
//!
//! A supervised thread is also one that the host can do without, if it crashes or never answers.

use super::calls::{Answer, Call, Caller};
use super::library::Code;
use super::trap::Trap;
use crate::error::{Error, Result};
use crate::system;
use std::cell::{Cell, OnceCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::Duration;

/// Unoptimised code is hungry for stack, and pages that are never touched cost nothing.
const STACK_SIZE: usize = 16 << 20;

/// A wait is counted in these, and not by the clock. A breakpoint or a sleeping machine then costs just one.
const SLICE: Duration = Duration::from_millis(20);

/// How long a game has to free its state, and again to end its thread.
const TIME_TO_END: Duration = Duration::from_secs(2);

/// A call that takes this much more memory is given up, before the system ends the process for it.
const MAX_GROWTH_KB: u64 = 1 << 20;

/// The seconds given to a call that holds up the window. They double whenever they run out, so that a game that is
/// only slow to start gets there in the end.
static PATIENCE: AtomicU32 = AtomicU32::new(10);

pub(super) struct GameThread {
    /// `None` asks the thread to end.
    calls: SyncSender<Option<Call>>,
    answers: Receiver<Answer>,
    thread: Option<JoinHandle<()>>,
    /// Keeps the library open until the thread has been joined, and its destructors have run.
    code: Code,
    /// Only a supervised thread has one.
    trap: Option<Arc<Trap>>,
    /// Whether a call has not been answered. After a crash it never is.
    is_busy: bool,
    /// The process's memory when that call was first seen to take a while.
    resident_kb: OnceCell<u64>,
}

impl GameThread {
    pub(super) fn spawn(code: &Code, supervised: bool) -> Result<Self> {
        thread_local!(static LAST_WORD: Cell<Option<SyncSender<Answer>>> = const { Cell::new(None) });
        let (calls, inbox) = sync_channel(1);
        let (outbox, answers) = sync_channel(1);
        let trap = supervised.then(|| Trap::new(code));
        let (own, own_trap) = (code.clone(), trap.clone());
        let serve = move || {
            // Keeps the channel open until the game's thread-locals have gone, which may also crash or hang.
            LAST_WORD.set(Some(outbox.clone()));
            own_trap.into_iter().for_each(Trap::arm);
            let mut caller = Caller::new(&own);
            while let Ok(Some(call)) = inbox.recv() {
                let _ = outbox.send(caller.call(call));
            }
        };
        let thread = std::thread::Builder::new().name("game".into()).stack_size(STACK_SIZE).spawn(serve);
        let thread = thread.map_err(|error| Error::Unusable(format!("cannot start the game's thread: {error}")))?;
        Ok(Self {
            calls,
            answers,
            thread: Some(thread),
            code: code.clone(),
            trap,
            is_busy: false,
            resident_kb: OnceCell::new(),
        })
    }

    /// Makes one call and waits for its answer.
    pub(super) fn call(&mut self, call: Call) -> Result<Answer> {
        self.send(call);
        let seconds = PATIENCE.load(Ordering::Relaxed);
        let answer = self.wait(Duration::from_secs(seconds.into())).ok_or_else(|| {
            PATIENCE.store(seconds.saturating_mul(2), Ordering::Relaxed);
            let message =
                format!("no answer in {seconds} s; look for an endless loop. The next try gets twice as long");
            Error::Crashed { message, place: self.whereabouts() }
        });
        answer?.checked()
    }

    /// Starts a call, whose answer is to be [waited](Self::wait) for.
    pub(super) fn send(&mut self, call: Call) {
        if !std::mem::replace(&mut self.is_busy, true) {
            self.resident_kb.take();
            let _ = self.calls.send(Some(call));
        }
    }

    /// The answer, with any fault or crash inside it. Only under supervision does `limit` apply.
    pub(super) fn wait(&mut self, limit: Duration) -> Option<Answer> {
        let ended = || Answer::failed(Error::Unusable("the game's thread has ended".into()));
        let answer = match &self.trap {
            None => self.answers.recv().unwrap_or_else(|_| ended()),
            Some(trap) => match self.listen(trap, limit) {
                Heard::Answer(answer) => *answer,
                Heard::End => ended(),
                Heard::Crash(crash) => return Some(Answer::failed(crash)),
                Heard::Nothing => return None,
            },
        };
        self.is_busy = false;
        Some(answer)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// The `file:line` at which a busy game is now, where the system can tell.
    pub(super) fn whereabouts(&self) -> Option<String> {
        self.trap.as_ref()?.whereabouts()
    }

    /// Code with which to go on. A lost thread may hold its library's locks, such as the one in `println!`, so that
    /// takes another copy of the library.
    pub(super) fn sound_code(&self) -> Code {
        let spoiled = self.code.file().filter(|_| self.is_busy);
        spoiled.and_then(|path| Code::open(path).ok()).unwrap_or_else(|| self.code.clone())
    }

    /// Ends the game and its thread. The error is for a `Drop` that failed.
    pub(super) fn close(&mut self) -> Result<()> {
        let Some(thread) = self.thread.take() else { return Ok(()) };
        let mut outcome = Ok(());
        if !self.is_busy {
            self.send(Call::Destroy);
            let answer = self.wait(TIME_TO_END).ok_or_else(|| Error::Stalled { place: self.whereabouts() });
            outcome = answer.and_then(Answer::checked).map(drop);
        }
        let _ = self.calls.try_send(None);
        match &self.trap {
            Some(trap) if self.is_busy || !matches!(self.listen(trap, TIME_TO_END), Heard::End) => {
                trap.stop();
                self.code.abandon();
            }
            _ => drop(thread.join()),
        }
        outcome
    }

    fn runaway(&self) -> Option<Error> {
        let now = system::resident_kb()?;
        (now > self.resident_kb.get_or_init(|| now) + MAX_GROWTH_KB).then(|| Error::Crashed {
            message: "stopped for taking over 1 GB in one call; look for an endless loop".into(),
            place: self.whereabouts(),
        })
    }

    fn listen(&self, trap: &Trap, mut limit: Duration) -> Heard {
        loop {
            match self.answers.recv_timeout(SLICE.min(limit)) {
                Ok(answer) => return Heard::Answer(Box::new(answer)),
                Err(RecvTimeoutError::Disconnected) => return Heard::End,
                Err(RecvTimeoutError::Timeout) => match trap.crash().or_else(|| self.runaway()) {
                    Some(crash) => return Heard::Crash(crash),
                    None if limit.is_zero() => return Heard::Nothing,
                    None if trap.is_held_by_debugger() => {}
                    None => limit = limit.saturating_sub(SLICE),
                },
            }
        }
    }
}

enum Heard {
    Answer(Box<Answer>),
    Crash(Error),
    End,
    Nothing,
}

impl Drop for GameThread {
    fn drop(&mut self) {
        let _ = self.close();
    }
}
