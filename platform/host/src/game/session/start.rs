//! The choices with which a session begins.

use crate::Options;
use crate::files::Folders;
use crate::game::journal::Snapshot;
use crate::game::timeline::Stretch;
use std::hash::{BuildHasher, RandomState};

/// How a session begins.
#[derive(Clone, Debug, Default)]
pub(crate) struct Start {
    /// The scene, rather than the game's first.
    pub scene: Option<String>,
    /// One of the game's characters, rather than its own choice.
    pub character: Option<String>,
    /// The tick rate, rather than the game's own.
    pub tick_rate: Option<u32>,
    /// The seed of the random numbers in the input.
    pub seed: u64,
    /// Whether to outlive the game's crashes and endless loops, as well as its panics.
    pub supervised: bool,
    /// An earlier run to go on with, rather than a new game. It brings its own seed.
    pub resume: Option<Snapshot>,
    /// History to start from and play, with its own input. The session pauses at its end.
    pub recorded: Option<Stretch>,
    /// Where the game's settings and progress are kept.
    pub folders: Folders,
}

impl Start {
    /// The start that `options` ask for. A person gets new random numbers on each run; a headless run repeats.
    pub(crate) fn live(options: &Options) -> Self {
        let seed = if options.headless { 0 } else { RandomState::new().hash_one(()) };
        let (scene, character) = (options.scene.clone(), options.character.clone());
        Self { scene, character, seed, folders: Folders::live(options), ..Self::default() }
    }
}
