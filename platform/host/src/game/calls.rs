//! Makes the seam's calls safe, and copies what the game answers.
#![allow(unsafe_code)]

use super::library::Code;
use crate::data::Data;
use crate::error::Error;
use rushlight_api::debug::Report;
use rushlight_api::seam::{Bytes, Fault, Reply, Setup, Topic};
use rushlight_api::{Config, Input, Request};
use rushlight_commands::raw::CommandBuffer;
use std::ffi::c_void;
use std::ptr::NonNull;

/// Something to ask of a game.
#[allow(clippy::large_enum_variant, reason = "a box would be allocated on every frame")]
pub(super) enum Call {
    Describe,
    /// Makes a game that replaces the present one, unless it fails. An empty `state` starts `scene` afresh.
    Create {
        data: Data,
        scene: String,
        character: String,
        state: Vec<u8>,
        /// What a new game finds of its files.
        files: Vec<u8>,
    },
    /// Runs a tick for each input, in one trip. It stops early at a fault, and at a quit unless it is a replay, whose
    /// requests are skipped.
    Update {
        inputs: Vec<Input>,
        is_replay: bool,
    },
    /// Gives the game the debugger's settings, as bytes.
    Debug(Vec<u8>),
    /// Fills this buffer, which comes back in the answer so that its memory is used again.
    Draw([u32; 2], CommandBuffer),
    Save,
    Destroy,
}

/// Everything that a game sent during one call, in the host's own memory.
#[derive(Default)]
pub(super) struct Answer {
    pub error: Option<Error>,
    pub config: Option<Config>,
    pub state: Vec<u8>,
    pub commands: Option<CommandBuffer>,
    pub problems: Vec<String>,
    /// How a restored state was changed to fit.
    pub notes: Vec<String>,
    pub requests: Vec<Request>,
    pub report: Report,
    /// How many ticks were completed.
    pub ticks: u64,
    parts: usize,
}

impl Answer {
    pub(super) fn failed(error: Error) -> Self {
        Self { error: Some(error), ..Self::default() }
    }

    /// The answer, unless the call failed.
    pub(super) fn checked(mut self) -> Result<Self, Error> {
        self.error.take().map_or(Ok(self), Err)
    }

    fn receive(&mut self, topic: Topic, bytes: &[u8]) {
        let garbled = || Error::Unusable("the game's answer makes no sense to this Rushlight; build it again".into());
        match topic {
            Topic::FAULT => {
                self.error = Some(ciborium::from_reader::<Fault, _>(bytes).map_or_else(|_| garbled(), Error::from));
            }
            Topic::CONFIG => match ciborium::from_reader(bytes) {
                Ok(config) => self.config = Some(config),
                Err(_) => self.error = Some(garbled()),
            },
            Topic::STATE => self.state = bytes.to_vec(),
            Topic::COMMANDS => {
                if !self.commands.as_mut().is_some_and(|commands| commands.set_part(self.parts, bytes)) {
                    self.error = Some(garbled());
                }
                self.parts += 1;
            }
            Topic::PROBLEM => self.problems.push(String::from_utf8_lossy(bytes).into_owned()),
            Topic::MIGRATION => self.notes.push(String::from_utf8_lossy(bytes).into_owned()),
            // A request that a newer game knows and we do not is skipped, like an unknown topic.
            Topic::REQUEST => self.requests.extend(ciborium::from_reader::<Request, _>(bytes).ok()),
            _ => self.report.receive(topic, bytes),
        }
    }
}

/// One library's game. It cannot leave the thread that made it.
pub(super) struct Caller<'a> {
    code: &'a Code,
    /// The game's own pointer, and the data that it borrows.
    live: Option<(NonNull<c_void>, Data)>,
}

impl<'a> Caller<'a> {
    pub(super) fn new(code: &'a Code) -> Self {
        Self { code, live: None }
    }

    pub(super) fn call(&mut self, call: Call) -> Answer {
        let mut answer = Answer::default();
        let Call::Update { inputs, is_replay } = call else {
            self.call_once(call, &mut answer);
            return answer;
        };
        for input in &inputs {
            // Only the last tick has a say in the lock.
            answer.requests.retain(|request| *request != Request::LockCursor);
            self.update(input, &mut answer);
            answer.ticks += u64::from(answer.error.is_none());
            if is_replay {
                answer.requests.clear();
            }
            if answer.error.is_some() || answer.requests.contains(&Request::Quit) {
                break;
            }
        }
        answer
    }

    fn update(&mut self, input: &Input, answer: &mut Answer) {
        let (game, _) = self.live.as_ref().expect("a session creates its game before anything else");
        let mut receive = |topic, bytes: &[u8]| answer.receive(topic, bytes);
        // SAFETY: `game` is live, and `input` is a whole `Input`.
        unsafe { (self.code.exports().update)(game.as_ptr(), input, &Reply::new(&mut receive)) }
    }

    fn call_once(&mut self, mut call: Call, answer: &mut Answer) {
        if let Call::Draw(_, commands) = &mut call {
            answer.commands = Some(std::mem::take(commands));
        }
        let mut receive = |topic, bytes: &[u8]| answer.receive(topic, bytes);
        let reply = &Reply::new(&mut receive);
        let exports = self.code.exports();

        match (call, self.live.as_ref().map(|(game, _)| game.as_ptr())) {
            (Call::Describe, _) => (exports.describe)(reply),
            (Call::Destroy, _) => self.destroy(reply),
            (Call::Create { data, scene, character, state, files }, _) => {
                let [pack, state, scene, files] = [data.bytes(), &state, scene.as_bytes(), &files].map(Bytes::new);
                let setup =
                    Setup { state, scene, files, character: Bytes::new(character.as_bytes()), ..Setup::new(pack) };
                // SAFETY: `data`'s bytes never move, and it is kept beside the game until that is destroyed.
                if let Some(game) = NonNull::new(unsafe { (exports.create)(&setup, reply) }) {
                    self.destroy(reply);
                    self.live = Some((game, data));
                }
            }
            // SAFETY: `game` is live.
            (Call::Debug(settings), Some(game)) => unsafe {
                (exports.debug)(game, Bytes::new(&settings), crate::profile::now, reply);
            },
            // SAFETY: `game` is live.
            (Call::Draw([width, height], _), Some(game)) => unsafe { (exports.draw)(game, width, height, reply) },
            // SAFETY: `game` is live.
            (Call::Save, Some(game)) => unsafe { (exports.save)(game, reply) },
            (Call::Update { .. }, _) => unreachable!("`call` runs ticks itself"),
            (_, None) => unreachable!("a session creates its game before anything else"),
        }
    }

    fn destroy(&mut self, reply: &Reply) {
        if let Some((game, _data)) = self.live.take() {
            // SAFETY: `game` was live, and has just been forgotten. Its data outlives the call.
            unsafe { (self.code.exports().destroy)(game.as_ptr(), reply) };
        }
    }
}

impl Drop for Caller<'_> {
    fn drop(&mut self) {
        self.destroy(&Reply::new(&mut |_, _: &[u8]| {}));
    }
}
