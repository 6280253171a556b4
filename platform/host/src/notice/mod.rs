//! What the host has to tell the person at the window: progress, passing news, and mistakes that wait for a fix.
//!
//! Notices are ordinary commands, drawn as a second pass at the window's resolution and with their own palette.

mod paint;
mod paths;

pub(crate) use paths::Paths;

use rushlight_commands::raw::{CommandBuffer, GroupStore};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const MAX_TOASTS: usize = 4;
const MAX_NOTES: usize = 6;

/// What a card is about. Each has at most one, and the first of them is the one shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Build,
    Data,
    Game,
}

/// A mistake that stays on screen until it is fixed.
pub(crate) struct Card {
    pub title: &'static str,
    /// Its `file:line:column`.
    pub place: Option<String>,
    pub text: String,
    /// What happens now, and what to do.
    pub hint: &'static str,
}

/// Work under way. `total` is 0 if it is unknown.
pub(crate) struct Progress {
    pub label: String,
    pub done: u32,
    pub total: u32,
}

/// What kind of news a line is.
#[derive(Clone, Copy)]
pub(crate) enum Tone {
    Good,
    Bad,
    Busy,
}

/// One line that goes away by itself.
struct Toast {
    text: String,
    is_warning: bool,
    until: Instant,
}

#[derive(Default)]
pub(crate) struct Notices {
    /// Rewrites the paths in all that is shown.
    pub paths: Paths,
    /// A line that stays until it is changed.
    status: Option<&'static str>,
    cards: BTreeMap<Subject, Card>,
    progress: Option<Progress>,
    toasts: Vec<Toast>,
    store: GroupStore,
    /// The arguments of the last painting, while it is still good.
    painted: Option<([u32; 2], bool)>,
}

impl Notices {
    pub(crate) fn show(&mut self, subject: Subject, card: Card) {
        let (place, text) = (card.place.map(|place| self.paths.tidy(&place)), self.paths.tidy(&card.text));
        self.cards.insert(subject, Card { place, text, ..card });
        self.painted = None;
    }

    pub(crate) fn hide(&mut self, subject: Subject) {
        self.cards.remove(&subject);
        self.painted = None;
    }

    pub(crate) fn set_progress(&mut self, progress: Option<Progress>) {
        self.progress = progress;
        self.painted = None;
    }

    pub(crate) fn set_status(&mut self, status: Option<&'static str>) {
        if std::mem::replace(&mut self.status, status) != status {
            self.painted = None;
        }
    }

    /// The card that is on top.
    pub(crate) fn card(&self) -> Option<&Card> {
        self.cards.values().next()
    }

    /// The passing lines, oldest first, for someone who shows them in their own way.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (&str, Tone)> {
        let toasts = self.toasts.iter().filter(|toast| toast.until > Instant::now());
        let toasts = toasts.map(|toast| (toast.text.as_str(), if toast.is_warning { Tone::Bad } else { Tone::Good }));
        toasts.chain(self.progress.as_ref().map(|progress| (progress.label.as_str(), Tone::Busy)))
    }

    /// Has the next [`refresh`](Self::refresh) paint, since something else has been shown in the meantime.
    pub(crate) fn forget_painting(&mut self) {
        self.painted = None;
    }

    /// Shows briefly that something was reloaded, which makes the earlier toasts out of date.
    pub(crate) fn confirm(&mut self, text: String) {
        self.toasts.clear();
        self.toast(text, false, Duration::from_secs(2));
    }

    /// Shows a piece of news, such as where a screenshot went.
    pub(crate) fn inform(&mut self, text: String) {
        self.toast(text, false, Duration::from_secs(4));
    }

    /// Shows how the state was changed to fit new code, for long enough to read.
    pub(crate) fn list_notes(&mut self, notes: &[String]) {
        let mut lines: Vec<String> = notes.iter().take(MAX_NOTES).cloned().collect();
        if notes.len() > MAX_NOTES {
            lines.push(format!("and {} more in the terminal", notes.len() - MAX_NOTES));
        }
        if !lines.is_empty() {
            lines.push("F5 restarts the game".into());
            self.toast(lines.join("\n"), false, Duration::from_secs(8));
        }
    }

    /// Shows a mistake that the game has survived, for long enough to read.
    pub(crate) fn warn(&mut self, text: String) {
        self.toast(text, true, Duration::from_secs(8));
    }

    /// Paints the notices again if they, or the window's size, have changed. Returns whether it did.
    pub(crate) fn refresh(&mut self, size: [u32; 2], over_game: bool) -> bool {
        let (now, before) = (Instant::now(), self.toasts.len());
        self.toasts.retain(|toast| toast.until > now);
        let stale = self.painted.replace((size, over_game)) != Some((size, over_game)) || self.toasts.len() < before;
        if stale && !self.is_empty() {
            let (card, progress) = (self.cards.values().next(), self.progress.as_ref());
            let contents = paint::Contents { card, progress, status: self.status, toasts: &self.toasts, over_game };
            paint::paint(&mut self.store, size, contents);
        }
        stale
    }

    /// The last painting, unless there is nothing to show.
    pub(crate) fn commands(&self) -> Option<&CommandBuffer> {
        (!self.is_empty()).then(|| self.store.buffer())
    }

    fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.progress.is_none() && self.status.is_none() && self.toasts.is_empty()
    }

    fn toast(&mut self, text: String, is_warning: bool, time: Duration) {
        if self.toasts.len() == MAX_TOASTS {
            self.toasts.remove(0);
        }
        self.toasts.push(Toast { text: self.paths.tidy(&text), is_warning, until: Instant::now() + time });
        self.painted = None;
    }
}
