//! Appends chunks to a file.

use super::bytes::{MAX_STATE, deflate, put_number};
use super::inputs::Coder;
use super::{Game, MAGIC, MAX_SIZE, VERSION, WrittenChange, kind};
use crate::game::change::Change;
use crate::game::journal::Snapshot;
use rushlight_api::Input;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

/// Ticks between keyframes, unless the state is large.
const KEYFRAME_PERIOD: u64 = 600;

/// Damage is found by the chunk, so none holds more ticks than this.
const TICKS_IN_A_CHUNK: usize = 600;

/// A file that two threads append to: the input goes in at once, and its checks when they have been worked out.
#[derive(Clone)]
pub(in crate::recording) struct Output(Arc<Mutex<(Box<dyn Write + Send>, u64)>>);

impl Output {
    /// Checks of the ticks from `first` on, in the part that the file's start chunk number `part` began.
    pub(in crate::recording) fn state_checks(&self, part: u64, first: u64, checks: &[u8]) -> io::Result<()> {
        self.chunk(kind::STATE_CHECKS, &[part, first], checks)
    }

    pub(in crate::recording) fn picture_checks(&self, part: u64, first: u64, checks: &[u8]) -> io::Result<()> {
        self.chunk(kind::PICTURE_CHECKS, &[part, first], checks)
    }

    pub(super) fn chunk(&self, kind: u8, numbers: &[u64], rest: &[u8]) -> io::Result<()> {
        let mut body = Vec::new();
        numbers.iter().for_each(|&number| put_number(&mut body, number));
        body.extend(rest);
        // The head has a sum of its own, or a damaged length would pass for a file that was cut short.
        let head = [&[kind][..], &(body.len() as u32).to_le_bytes()].concat();
        let [head_sum, body_sum] = [&head, &body].map(|bytes| crc32fast::hash(bytes).to_le_bytes());
        self.append(&[&head[..], &head_sum, &body, &body_sum].concat())
    }

    /// One unbuffered write, so that nothing is lost if the process is killed.
    fn append(&self, bytes: &[u8]) -> io::Result<()> {
        let (file, size) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *size += bytes.len() as u64;
        if *size > MAX_SIZE {
            return Err(io::Error::other(format!("a recording may be at most {} MB", MAX_SIZE >> 20)));
        }
        // Nothing may follow half a chunk.
        file.write_all(bytes).inspect_err(|_| *size = MAX_SIZE)
    }
}

/// Writes all but the checks.
pub(in crate::recording) struct Writer {
    pub output: Output,
    coder: Coder,
    parts: u64,
    next_keyframe: u64,
}

impl Writer {
    pub(in crate::recording) fn new(file: impl Write + Send + 'static, game: &Game) -> io::Result<Self> {
        let output = Output(Arc::new(Mutex::new((Box::new(file), 0))));
        output.append(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        output.chunk(kind::GAME, &[], &cbor(game)?)?;
        Ok(Self { output, coder: Coder::default(), parts: 0, next_keyframe: 0 })
    }

    /// Begins a part, which takes the place of all that was written from its tick on. Returns its number.
    ///
    /// `is_break` says that the state was put there by a reload or a restart rather than by the ticks before.
    pub(in crate::recording) fn start(&mut self, snapshot: &Snapshot, is_break: bool) -> io::Result<u64> {
        let packed = self.pack(snapshot)?;
        self.output.chunk(kind::START, &[snapshot.input.tick(), is_break.into()], &packed)?;
        (self.coder, self.parts) = (Coder::default(), self.parts + 1);
        Ok(self.parts - 1)
    }

    /// Appends the next ticks, each after the changes that come before it.
    pub(in crate::recording) fn ticks(&mut self, mut inputs: &[Input], changes: &[(u64, Change)]) -> io::Result<()> {
        for change in changes.iter().filter_map(|(tick, change)| WrittenChange::new(*tick, change)) {
            let before = inputs.partition_point(|input| input.tick() < change.tick);
            self.inputs(inputs.split_off(..before).unwrap_or_default())?;
            self.output.chunk(kind::CHANGE, &[], &cbor(&change)?)?;
        }
        self.inputs(inputs)
    }

    /// Appends a state to compare with, if one is due or it `is_last`.
    pub(in crate::recording) fn keyframe(&mut self, snapshot: &Snapshot, is_last: bool) -> io::Result<()> {
        if snapshot.input.tick() < self.next_keyframe && !is_last {
            return Ok(());
        }
        let packed = self.pack(snapshot)?;
        self.output.chunk(kind::KEYFRAME, &[self.parts - 1, snapshot.input.tick()], &packed)
    }

    /// Marks that no tick is missing.
    pub(in crate::recording) fn end(&self) -> io::Result<()> {
        self.output.chunk(kind::END, &[], &[])
    }

    fn inputs(&mut self, inputs: &[Input]) -> io::Result<()> {
        inputs.chunks(TICKS_IN_A_CHUNK).try_for_each(|inputs| {
            let mut bytes = Vec::new();
            inputs.iter().for_each(|input| self.coder.encode(input, &mut bytes));
            self.output.chunk(kind::INPUTS, &[inputs[0].tick()], &bytes)
        })
    }

    fn pack(&mut self, snapshot: &Snapshot) -> io::Result<Vec<u8>> {
        if snapshot.state.len() > MAX_STATE {
            return Err(io::Error::other(format!("a recording's state may be at most {} MB", MAX_STATE >> 20)));
        }
        let packed = deflate(&snapshot.state);
        // However large the state, its keyframes cost at most a byte a tick.
        self.next_keyframe = snapshot.input.tick() + KEYFRAME_PERIOD.max(packed.len() as u64);
        Ok(packed)
    }
}

fn cbor(value: &impl serde::Serialize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}
