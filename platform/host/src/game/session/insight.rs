//! Passes the debugger's settings to the game, and keeps what the game reports.

use super::Session;
use super::recovery::Condition;
use crate::error::Result;
use crate::game::calls::Call;
use crate::game::change::Change;
use rushlight_api::debug::{Line, Report, Scope, Settings, Tweak};
use std::time::SystemTime;

/// The most scopes and lines that wait to be taken. The oldest go first.
const MAX_SCOPES: usize = 1 << 16;
const MAX_LINES: usize = 1000;

pub(super) struct Insight {
    settings: Settings,
    /// What the live game has been told.
    sent: Settings,
    report: Report,
    scopes: Vec<Scope>,
    lines: Vec<(u64, Line)>,
    built: SystemTime,
}

impl Insight {
    pub(super) fn new() -> Self {
        let (settings, sent, report, scopes, lines) = Default::default();
        Self { settings, sent, report, scopes, lines, built: SystemTime::now() }
    }

    /// A game that has just been made has the default settings.
    pub(super) fn forget_sent(&mut self) {
        self.sent = Settings::default();
    }

    /// Takes the parts that describe a frame, even if they are empty.
    pub(super) fn hear_drawing(&mut self, report: &mut Report) {
        (self.report.shapes, self.report.insight) = (std::mem::take(&mut report.shapes), report.insight.take());
    }

    pub(super) fn hear(&mut self, report: Report, tick: u64) {
        self.report.tweaks = report.tweaks.or(self.report.tweaks.take());
        append(&mut self.scopes, report.scopes, MAX_SCOPES);
        append(&mut self.lines, report.lines.into_iter().map(|line| (tick, line)), MAX_LINES);
    }
}

fn append<T>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>, limit: usize) {
    list.extend(more);
    list.drain(..list.len().saturating_sub(limit));
}

impl Session {
    /// What the game is asked for, and the tweaks in force.
    pub(crate) fn settings(&self) -> &Settings {
        &self.insight.settings
    }

    /// Changes what the game is asked for. The overrides are history's, and are set by [`change`](Self::change).
    pub(crate) fn set_settings(&mut self, mut settings: Settings) {
        settings.overrides.clone_from(&self.insight.settings.overrides);
        self.wants_drawing |= settings != self.insight.settings;
        self.insight.settings = settings;
        if self.condition == Condition::Sound && self.insight.sent != self.insight.settings {
            // The next tick or drawing makes the game again, and reports whatever is wrong.
            let _ = self.send_settings().inspect_err(|_| self.condition = Condition::Lost);
        }
    }

    /// The game's tweaks, and the shapes and insight of its last frame.
    pub(crate) fn report(&self) -> &Report {
        &self.insight.report
    }

    pub(crate) fn take_scopes(&mut self) -> Vec<Scope> {
        std::mem::take(&mut self.insight.scopes)
    }

    /// What the game has written to the console, with the tick of each line.
    pub(crate) fn take_lines(&mut self) -> Vec<(u64, Line)> {
        std::mem::take(&mut self.insight.lines)
    }

    /// Changes whenever the state may have.
    pub(crate) fn state_version(&self) -> u64 {
        self.state_version
    }

    /// When the build of the running code began. A source that is newer may not be the one that runs.
    pub(crate) fn built(&self) -> SystemTime {
        self.insight.built
    }

    pub(crate) fn set_built(&mut self, built: SystemTime) {
        self.insight.built = built;
    }

    /// Brings the game's settings up to date, with the tweaks in force at the position.
    pub(super) fn send_settings(&mut self) -> Result<()> {
        self.insight.settings.overrides = self.timeline.overrides(self.position);
        if self.insight.sent != self.insight.settings {
            let answer = self.game.call(Call::Debug(self.insight.settings.to_bytes()))?;
            self.insight.sent.clone_from(&self.insight.settings);
            self.insight.hear(answer.report, self.position);
        }
        Ok(())
    }

    /// Sets up new code. A literal that has been edited is another tweak, so its override ends here, for good.
    pub(super) fn carry_over_tweaks(&mut self) -> Result<()> {
        self.insight.forget_sent();
        if self.changes().iter().any(|(_, change)| matches!(change, Change::Tweak { .. })) {
            let sites = self.tweak_sites()?;
            self.timeline.changes.retain(|(_, change)| match change {
                Change::Tweak { id, .. } => sites.iter().any(|site| site.id == *id),
                _ => true,
            });
        }
        self.send_settings()
    }

    /// Asks the game for all its tweaks. It goes on listing them until the settings are next sent.
    pub(super) fn tweak_sites(&mut self) -> Result<Vec<Tweak>> {
        self.insight.sent.tweaks = true;
        Ok(self.game.call(Call::Debug(self.insight.sent.to_bytes()))?.report.tweaks.unwrap_or_default())
    }
}
