//! Reads a file into a [`Recording`], which stays about as small: inputs and states are unpacked as it plays.

use super::bytes::take_number;
use super::inputs::{Coder, Flaw, is_playable};
use super::{Game, MAGIC, MAX_SIZE, VERSION, WrittenChange, kind};
use crate::error::{Error, Result};
use crate::game::change::Change;
use crate::recording::picture_check::PictureCheck;
use crate::recording::state_check::StateCheck;
use rushlight_api::Input;
use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

/// Over 46 hours at 60 ticks a second.
const MAX_TICKS: u64 = 10_000_000;
const MAX_CHUNKS: usize = 1_000_000;
const MAX_PARTS: u64 = 100_000;
/// The size of the largest game or change chunk.
const MAX_NOTE: usize = 64 << 10;

pub(crate) struct Recording {
    pub game: Game,
    /// Whether the file ends too early, so that this is only as much as it holds whole.
    pub is_cut_short: bool,
    /// At least one, and each starts where the one before ends.
    parts: Vec<Part>,
}

/// A state and the ticks that follow from it.
#[derive(Default)]
struct Part {
    number: u64,
    ticks: Range<u64>,
    is_break: bool,
    state: Vec<u8>,
    inputs: Vec<u8>,
    changes: Vec<(u64, Change)>,
    keyframes: BTreeMap<u64, Vec<u8>>,
    /// Runs of checks, by the first tick of each.
    state_checks: BTreeMap<u64, Vec<u8>>,
    picture_checks: BTreeMap<u64, Vec<u8>>,
}

/// What a recording holds, in the order in which it is played. States are [packed](super::inflate).
#[allow(clippy::large_enum_variant, reason = "nearly every step is a tick")]
pub(crate) enum Step<'a> {
    /// The game goes on from this state, with no tweaks. `input` is the next tick's.
    Start {
        input: Input,
        state: &'a [u8],
        is_break: bool,
    },
    Change(&'a Change),
    /// The game was in this state.
    Keyframe(&'a [u8]),
    /// A tick, and what should be true after it.
    Tick {
        input: Input,
        state: Option<StateCheck>,
        picture: Option<PictureCheck>,
    },
}

impl Recording {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_SIZE + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::file(path, format_args!("cannot read the recording: {error}")))?;
        Self::parse(&bytes).map_err(|cause| Error::file(path, cause))
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        const EMPTY: &str = "the recording is cut short before its first tick, so there is nothing to play";
        let Some(mut rest) = bytes.strip_prefix(MAGIC) else {
            return Err(
                if MAGIC.starts_with(bytes) { EMPTY } else { "this is not a recording; `--record` makes one" }.into()
            );
        };
        let version = take_word(&mut rest).ok_or(EMPTY)?;
        if version > VERSION {
            return Err(newer(&format!("it has version {version}, and this reads {VERSION}")));
        } else if bytes.len() as u64 > MAX_SIZE {
            return Err(format!("a recording may be at most {} MB", MAX_SIZE >> 20));
        }

        let mut reader = Reader::default();
        while !rest.is_empty() {
            let at = bytes.len() - rest.len();
            match if version == VERSION { reader.chunk(&mut rest) } else { Err(Flaw::Broken) } {
                Ok(()) if reader.chunks > MAX_CHUNKS || reader.ticks > MAX_TICKS || reader.starts > MAX_PARTS => {
                    return Err(format!(
                        "a recording may have at most {MAX_TICKS} ticks, {MAX_CHUNKS} chunks and {MAX_PARTS} parts"
                    ));
                }
                Ok(()) => {}
                Err(Flaw::Newer) => return Err(newer("it holds a kind of input or chunk that this one does not know")),
                Err(Flaw::Broken) => {
                    return Err(format!(
                        "the recording is damaged, in the chunk at byte {at}; get another copy, or cut the file off \
                         there to play what comes before"
                    ));
                }
            }
        }
        let Reader { game, mut parts, is_whole, .. } = reader;
        parts.retain(|part| !part.ticks.is_empty());
        let game = game.filter(|_| !parts.is_empty()).ok_or(EMPTY)?;
        Ok(Self { game, is_cut_short: !is_whole, parts })
    }

    pub(crate) fn ticks(&self) -> Range<u64> {
        self.parts[0].ticks.start..self.parts[self.parts.len() - 1].ticks.end
    }

    /// The steps from the last start at or before `tick`, each with the number of ticks run before it.
    pub(crate) fn steps(&self, tick: u64) -> impl Iterator<Item = (u64, Step<'_>)> {
        let first = self.parts.partition_point(|part| part.ticks.start <= tick).saturating_sub(1);
        self.parts[first..].iter().flat_map(Part::steps)
    }
}

impl Part {
    fn inputs(&self) -> impl Iterator<Item = Input> {
        let (mut coder, mut rest) = (Coder::default(), self.inputs.as_slice());
        self.ticks.clone().map_while(move |tick| coder.decode(&mut rest, tick).ok())
    }

    fn steps(&self) -> impl Iterator<Item = (u64, Step<'_>)> {
        let start =
            self.inputs().take(1).map(|input| Step::Start { input, state: &self.state, is_break: self.is_break });
        let mut inputs = self.inputs();
        let rest = (self.ticks.start..=self.ticks.end).flat_map(move |tick| {
            let changes = &self.changes[self.changes.partition_point(|(at, _)| *at < tick)..];
            let changes = changes.iter().take_while(move |(at, _)| *at == tick).map(|(_, change)| Step::Change(change));
            let keyframe = self.keyframes.get(&tick).map(|state| Step::Keyframe(state));
            let (state, picture) = (check_at(&self.state_checks, tick), check_at(&self.picture_checks, tick));
            let ran = inputs.next().map(|input| Step::Tick { input, state, picture });
            changes.chain(keyframe).chain(ran).map(move |step| (tick, step))
        });
        start.map(|step| (self.ticks.start, step)).chain(rest)
    }
}

fn check_at<const SIZE: usize>(runs: &BTreeMap<u64, Vec<u8>>, tick: u64) -> Option<[u8; SIZE]> {
    let (first, checks) = runs.range(..=tick).next_back()?;
    checks.as_chunks().0.get(usize::try_from(tick - first).ok()?).copied()
}

fn newer(sign: &str) -> String {
    format!("the recording is from a newer Rushlight ({sign}); update `rushlight`")
}

fn take_word(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?))
}

#[derive(Default)]
struct Reader {
    game: Option<Game>,
    parts: Vec<Part>,
    coder: Coder,
    is_whole: bool,
    /// How many of each the file has had so far.
    chunks: usize,
    starts: u64,
    ticks: u64,
}

impl Reader {
    /// Takes one chunk off `rest`, or what there is of it.
    fn chunk(&mut self, rest: &mut &[u8]) -> Result<(), Flaw> {
        self.chunks += 1;
        let mut bytes = std::mem::take(rest);
        let was_whole = std::mem::take(&mut self.is_whole);
        let (Some(head), Some(sum)) = (bytes.split_off(..5), take_word(&mut bytes)) else { return Ok(()) };
        let length = take_word(&mut &head[1..]).filter(|_| sum == crc32fast::hash(head)).ok_or(Flaw::Broken)?;
        let body = bytes.split_off(..bytes.len().min(length as usize)).unwrap_or_default();
        match take_word(&mut bytes) {
            Some(sum) if sum == crc32fast::hash(body) => {
                (*rest, self.is_whole) = (bytes, was_whole);
                self.take(head[0], body)
            }
            Some(_) => Err(Flaw::Broken),
            None => {
                // The ticks before the cut are whole, though there is no sum to hold them against.
                if head[0] == kind::INPUTS {
                    let _ = self.inputs(body);
                }
                Ok(())
            }
        }
    }

    fn take(&mut self, kind: u8, body: &[u8]) -> Result<(), Flaw> {
        let taken = match kind {
            kind::GAME => note(body).filter(|_| self.game.is_none()).map(|game| self.game = Some(game)),
            kind::START => self.start(body),
            kind::INPUTS => return self.inputs(body),
            kind::CHANGE => self.change(body),
            kind::KEYFRAME => self.evidence(body, |part| &mut part.keyframes),
            kind::STATE_CHECKS => self.evidence(body, |part| &mut part.state_checks),
            kind::PICTURE_CHECKS => self.evidence(body, |part| &mut part.picture_checks),
            kind::END => {
                self.is_whole = true;
                Some(())
            }
            b'a'..=b'z' => Some(()),
            _ => return Err(Flaw::Newer),
        };
        taken.ok_or(Flaw::Broken)
    }

    fn start(&mut self, mut body: &[u8]) -> Option<()> {
        let (tick, is_break) = (take_number(&mut body)?, take_number(&mut body)? != 0);
        self.game.as_ref()?;
        let mut replaces_break = false;
        while let Some(replaced) = self.parts.pop_if(|part| part.ticks.start >= tick) {
            replaces_break |= replaced.is_break && replaced.ticks.start == tick;
        }
        if let Some(part) = self.parts.last_mut() {
            part.ticks.end = (tick <= part.ticks.end).then_some(tick)?;
            part.changes.truncate(part.changes.partition_point(|(at, _)| *at < tick));
            part.keyframes.split_off(&tick);
        }
        let (number, is_break) = (self.starts, is_break || replaces_break);
        self.parts.push(Part { number, ticks: tick..tick, is_break, state: body.into(), ..Part::default() });
        (self.coder, self.starts) = (Coder::default(), number + 1);
        Some(())
    }

    fn inputs(&mut self, mut body: &[u8]) -> Result<(), Flaw> {
        let first = take_number(&mut body);
        let part = self.parts.last_mut().filter(|part| Some(part.ticks.end) == first).ok_or(Flaw::Broken)?;
        while !body.is_empty() && self.ticks <= MAX_TICKS {
            let before = body;
            let input = self.coder.decode(&mut body, part.ticks.end)?;
            if !is_playable(&input) {
                return Err(Flaw::Broken);
            }
            part.inputs.extend(&before[..before.len() - body.len()]);
            part.ticks.end += 1;
            self.ticks += 1;
        }
        Ok(())
    }

    fn change(&mut self, body: &[u8]) -> Option<()> {
        let written: WrittenChange = note(body)?;
        let part = self.parts.last_mut().filter(|part| part.ticks.end == written.tick)?;
        part.changes.push((written.tick, written.to_change().ok()?));
        Some(())
    }

    /// Files a keyframe or some checks, unless their part has been replaced since.
    fn evidence(&mut self, mut body: &[u8], list: fn(&mut Part) -> &mut BTreeMap<u64, Vec<u8>>) -> Option<()> {
        let (number, tick) = (take_number(&mut body).filter(|&number| number < self.starts)?, take_number(&mut body)?);
        if let Ok(index) = self.parts.binary_search_by_key(&number, |part| part.number) {
            list(&mut self.parts[index]).insert(tick, body.into());
        }
        Some(())
    }
}

fn note<T: serde::de::DeserializeOwned>(body: &[u8]) -> Option<T> {
    (body.len() <= MAX_NOTE).then(|| ciborium::from_reader(body).ok())?
}
