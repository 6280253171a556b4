//! Gives each load of a game's code a thread of its own.
//!
//! The system will not unload a library while a thread still has one of its `thread_local!` destructors to run. On
//! the main thread that would pin every version for good. A thread that ends before the library closes pins nothing.

use super::calls::{Answer, Call, Caller};
use super::library::Code;
use crate::error::{Error, Result};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;

/// Unoptimised code is hungry for stack, and pages that are never touched cost nothing.
const STACK_SIZE: usize = 16 << 20;

pub(super) struct GameThread {
    /// `None` asks the thread to end.
    calls: SyncSender<Option<Call>>,
    answers: Receiver<Answer>,
    thread: Option<JoinHandle<()>>,
    /// Keeps the library open until the thread has been joined, and its destructors have run.
    _code: Code,
}

impl GameThread {
    pub(super) fn spawn(code: &Code) -> Result<Self> {
        let (calls, inbox) = sync_channel(1);
        let (outbox, answers) = sync_channel(1);
        let own = code.clone();
        let serve = move || {
            let mut caller = Caller::new(&own);
            while let Ok(Some(call)) = inbox.recv() {
                let _ = outbox.send(caller.call(call));
            }
        };
        let thread = std::thread::Builder::new().name("game".into()).stack_size(STACK_SIZE).spawn(serve);
        let thread = thread.map_err(|error| Error::Unusable(format!("cannot start the game's thread: {error}")))?;
        Ok(Self { calls, answers, thread: Some(thread), _code: code.clone() })
    }

    /// Makes one call and waits for its answer.
    pub(super) fn call(&self, call: Call) -> Result<Answer> {
        let mut answer = self.exchange(call)?;
        answer.error.take().map_or(Ok(answer), Err)
    }

    /// Like [`call`](Self::call), but a fault stays in the answer, beside what was done before it.
    pub(super) fn exchange(&self, call: Call) -> Result<Answer> {
        let answer = self.calls.send(Some(call)).ok().and_then(|()| self.answers.recv().ok());
        answer.ok_or_else(|| Error::Unusable("the game's thread has ended".into()))
    }
}

impl Drop for GameThread {
    fn drop(&mut self) {
        let _ = self.calls.send(None);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
