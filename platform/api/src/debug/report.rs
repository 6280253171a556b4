//! The host's half: what it asks for, and the copy that it keeps of the answers.

use super::scope::Span;
use super::{Insight, Line, Scope, Shape, Tweak, TweakId, Value};
use crate::seam::Topic;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

/// The most scopes and lines in a report, however many ticks it covers.
const MAX_SCOPES: usize = 1 << 16;
const MAX_LINES: usize = 1 << 10;
/// The most different names of scopes that a host keeps.
const MAX_NAMES: usize = 1 << 12;

/// What a host wants of one live game. A new game has the default, which is nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Values that replace literals. An id that no tweak has is ignored.
    pub overrides: BTreeMap<TweakId, Value>,
    /// Whether to list the tweaks, at once and with every frame.
    pub tweaks: bool,
    /// Whether to time scopes.
    pub profile: bool,
    /// Whether to gather the game's own shapes.
    pub shapes: bool,
    /// Whether to gather collision shapes.
    pub collisions: bool,
    /// Whether to explain each frame's commands.
    pub insight: bool,
}

impl Settings {
    /// The settings as they cross the seam.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        ciborium::into_writer(self, &mut bytes).expect("the seam's own types always serialize");
        bytes
    }
}

/// What a game has told the debugger. Nothing in it points into the game's library, so it outlasts a reload.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Every tweak in the game, whether or not it has run, by file, line and column.
    pub tweaks: Option<Vec<Tweak>>,
    /// The scopes, in the order in which they started.
    pub scopes: Vec<Scope>,
    /// The console's lines.
    pub lines: Vec<Line>,
    /// The shapes of the last frame and of the tick before it.
    pub shapes: Vec<Shape>,
    /// The story of the last frame's commands.
    pub insight: Option<Insight>,
    /// The names to which the next scopes refer.
    names: Vec<&'static str>,
}

impl Report {
    /// Copies in one of the game's answers. Other topics, and bytes that make no sense, are ignored.
    pub fn receive(&mut self, topic: Topic, bytes: &[u8]) {
        match topic {
            Topic::TWEAKS => self.tweaks = ciborium::from_reader(bytes).ok(),
            Topic::SHAPES => self.shapes = ciborium::from_reader(bytes).unwrap_or_default(),
            Topic::INSIGHT => self.insight = ciborium::from_reader(bytes).ok(),
            Topic::LINE if self.lines.len() < MAX_LINES => {
                self.lines.extend(ciborium::from_reader::<Line, _>(bytes).ok());
            }
            Topic::SCOPE_NAME => self.names.push(lasting(&String::from_utf8_lossy(bytes))),
            Topic::SCOPES => {
                let names = std::mem::take(&mut self.names);
                let spans = bytes.chunks_exact(size_of::<Span>()).map(bytemuck::pod_read_unaligned::<Span>);
                let spans = spans.take(MAX_SCOPES.saturating_sub(self.scopes.len()));
                self.scopes.reserve(spans.len());
                self.scopes.extend(spans.filter_map(|Span { start, end, name, depth }| {
                    Some(Scope { name: names.get(name as usize)?, start, end, depth })
                }));
            }
            _ => {}
        }
    }
}

/// A copy of `name` that is made once and never freed. Counting references to it took a fifth of a scope's time.
fn lasting(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    if !names.contains(name) && names.len() < MAX_NAMES {
        names.insert(String::leak(name.into()));
    }
    names.get(name).copied().unwrap_or("(too many names)")
}
