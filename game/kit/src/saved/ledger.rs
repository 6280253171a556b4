//! What a game knows of one of its files, and its dealings with the host about it.

use super::Value;
use super::format::Format;
use rushlight_api::files::{File, Outcome, Trouble, fingerprint};
use rushlight_api::{Host, Input};
use serde::{Deserialize, Serialize};

/// How a [`Saved`](super::Saved) value stands to its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// There is no file, and the value has not changed.
    #[default]
    Unsaved,
    /// The value came from the file, and has not changed.
    Loaded,
    /// The newest value is on its way to the disk.
    Saving,
    /// The newest value is on the disk.
    Saved,
    /// The newest value could not be written, and the old file is as it was. The next change tries again.
    Failed,
    /// The file cannot be used, and so is never overwritten. The game goes on in memory.
    Refused,
}

impl Status {
    /// Whether the player should be told that changes are not being kept.
    pub fn is_trouble(self) -> bool {
        matches!(self, Self::Failed | Self::Refused)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ledger {
    pub status: Status,
    pub why: String,
    /// The fingerprint of what is on the disk, as far as the game has heard.
    on_disk: Option<u64>,
    /// The fingerprint of the last text asked for, and the ticket for it.
    asked: u64,
    ticket: u64,
    wants_retry: bool,
    /// The player's choice of mod, as JSON, which is written back as it was found.
    #[serde(default)]
    mod_line: Option<String>,
}

impl Ledger {
    /// Also returns the file's fields, if it has good ones.
    #[track_caller]
    pub(super) fn open(file: File, format: &Format, host: &mut Host) -> (Self, Option<Value>) {
        let read = match host.found(file) {
            Ok(None) => return (Self::default(), None),
            Ok(Some(text)) => format.read(text).map(|fields| (fields, fingerprint(text), format.mod_line(text))),
            Err(trouble) => Err(trouble.to_string()),
        };
        match read {
            Ok((fields, on_disk, mod_line)) => {
                (Self { status: Status::Loaded, on_disk: Some(on_disk), mod_line, ..Self::default() }, Some(fields))
            }
            Err(why) => {
                let ledger = Self { status: Status::Refused, why, ..Self::default() };
                host.complain(file, &ledger.explain());
                (ledger, None)
            }
        }
    }

    /// Hears how the last write went. Returns whether it is to be asked for again.
    pub(super) fn listen(&mut self, file: File, input: &Input, host: &mut Host) -> bool {
        if self.status != Status::Saving {
            return self.wants_retry;
        }
        match input.written(file, self.ticket) {
            // The request was skipped in a replay, or made in an earlier run, or has not been seen yet.
            None => return true,
            Some(Outcome::Written) => (self.status, self.on_disk) = (Status::Saved, Some(self.asked)),
            Some(Outcome::Failed(trouble)) => {
                let status = if trouble == Trouble::Changed { Status::Refused } else { Status::Failed };
                self.fail(file, status, trouble.to_string(), host);
            }
            Some(_) => {}
        }
        false
    }

    pub(super) fn save(&mut self, file: File, format: &Format, json: Result<String, String>, host: &mut Host) {
        if self.status == Status::Refused {
            return;
        }
        let is_retry = std::mem::take(&mut self.wants_retry);
        let text = match json.and_then(|json| format.write(&json, self.mod_line.as_deref())) {
            Ok(text) => text,
            Err(why) => return self.fail(file, Status::Failed, format!("the game's value is unfit ({why})"), host),
        };
        let asked = fingerprint(&text);
        if asked != self.asked || is_retry || self.status != Status::Saving {
            // Chained, so that coming back to an earlier value is a new request, and so is another past's.
            self.ticket = fingerprint(&format!("{} {asked}", self.ticket));
        }
        (self.status, self.why, self.asked) = (Status::Saving, String::new(), asked);
        host.write(file, text, self.ticket, self.on_disk);
    }

    pub(super) fn retry(&mut self) {
        self.wants_retry = self.status == Status::Failed;
    }

    fn fail(&mut self, file: File, status: Status, why: String, host: &mut Host) {
        if (status, &why) != (self.status, &self.why) {
            (self.status, self.why) = (status, why);
            host.complain(file, &self.explain());
        }
    }

    pub(super) fn message(&self, file: File) -> String {
        match self.status {
            Status::Unsaved | Status::Loaded => String::new(),
            Status::Saving => "Saving...".into(),
            Status::Saved => "Saved".into(),
            Status::Failed | Status::Refused => format!("{}: {}", file.name(), self.explain()),
        }
    }

    fn explain(&self) -> String {
        match self.status {
            Status::Refused => {
                format!("left as it is, because {}. To save again, fix or remove it and restart.", self.why)
            }
            _ => format!("not saved, because {}. The next change tries again.", self.why),
        }
    }
}
