//! Puts what the session and the notices know into the debugger's terms.

use crate::game::session::Session;
use crate::game::timeline::MarkKind;
use crate::notice::{Notices, Tone};
use rushlight_debug::{Facts, Mark, Mistake, Time, theme};

pub(super) fn gather<'a>(session: &Session, notices: &'a Notices, has_plots: bool, is_recording: bool) -> Facts<'a> {
    let mark = |kind: &MarkKind| match kind {
        MarkKind::Reload => Mark::Reload,
        MarkKind::Restart => Mark::Restart,
        MarkKind::Panic(message) => Mark::Panic(message.clone()),
    };
    let color = |tone| match tone {
        Tone::Good => theme::GREEN,
        Tone::Bad => theme::RED,
        Tone::Busy => theme::AMBER,
    };
    let time = Time {
        span: session.span(),
        tick: session.ticks(),
        rate: session.tick_rate(),
        is_paused: session.is_paused(),
        is_halted: session.is_halted(),
        awaits_fix: notices.card().is_some(),
        is_migrated: session.is_migrated(),
        is_recording,
        looped: session.looped(),
        marks: session.marks().iter().map(|found| (found.tick, mark(&found.kind))).collect(),
    };
    Facts {
        time,
        mistake: notices.card().map(|card| Mistake {
            title: card.title,
            place: card.place.as_deref(),
            text: &card.text,
        }),
        news: notices.lines().map(|(text, tone)| (text, color(tone))).collect(),
        has_plots,
    }
}

/// Why the game takes no input, for someone who has closed the debugger.
pub(super) fn status(session: &Session) -> Option<&'static str> {
    match session.is_paused() {
        true => Some("Paused. F1 opens the debugger."),
        false => session.looped().map(|_| "Looping. F1 opens the debugger."),
    }
}
