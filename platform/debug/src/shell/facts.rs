//! What the host tells the shell, and what the shell asks of it.

use std::ops::Range;

/// All that the shell itself shows in one frame.
#[derive(Clone, Debug, Default)]
pub struct Facts<'a> {
    /// Where the game is in its history.
    pub time: Time,
    /// The mistake that waits for a fix.
    pub mistake: Option<Mistake<'a>>,
    /// Passing lines, oldest first, each with a colour of the [theme](crate::theme).
    pub news: Vec<(&'a str, u8)>,
    /// Whether any value is pinned as a plot.
    pub has_plots: bool,
}

/// The game's history, in ticks.
#[derive(Clone, Debug, Default)]
pub struct Time {
    /// The first and the last tick that can be shown.
    pub span: Range<u64>,
    /// The one that is.
    pub tick: u64,
    /// Ticks in a second.
    pub rate: u32,
    /// Whether the game stands still.
    pub is_paused: bool,
    /// Whether a mistake is the reason.
    pub is_halted: bool,
    /// Whether a saved fix or a restart would end the halt, as they do only under `dev`.
    pub awaits_fix: bool,
    /// Whether today's code made this moment, from a snapshot older than a reload.
    pub is_migrated: bool,
    /// Whether playing on follows a recording, rather than starting a new future.
    pub is_recording: bool,
    /// The stretch that plays over and over.
    pub looped: Option<Range<u64>>,
    /// What happened when.
    pub marks: Vec<(u64, Mark)>,
}

impl Time {
    /// `tick` as minutes, seconds and hundredths.
    pub(super) fn clock(&self, tick: u64) -> String {
        let hundredths = u128::from(tick) * 100 / u128::from(self.rate.max(1));
        format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    }
}

/// Something that the timeline marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// New code or data came in.
    Reload,
    /// The game started afresh.
    Restart,
    /// The game panicked, with this message.
    Panic(String),
}

/// A panic or a failed build.
#[derive(Clone, Copy, Debug)]
pub struct Mistake<'a> {
    /// What kind it is.
    pub title: &'a str,
    /// Its `file:line:column`.
    pub place: Option<&'a str>,
    /// The message.
    pub text: &'a str,
}

/// What the developer asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Stop the game.
    Pause,
    /// Play on from here.
    Resume,
    /// Go so many ticks forward or back, and pause.
    Step(i64),
    /// Go to this tick, and pause.
    Seek(u64),
    /// Play this stretch over and over.
    Loop(Range<u64>),
    /// Stop looping.
    EndLoop,
    /// Write the history to a file.
    SaveRecording,
}

/// A part of the window that the shell leaves to its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Over the game's picture.
    Picture,
    /// The strip for pinned plots.
    Plots,
    /// The side panel, on any tab but those of the keys and the console.
    Panel,
}
