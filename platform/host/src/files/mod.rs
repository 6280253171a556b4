//! A game's settings and progress: read before it starts, and written off the frame when it asks.
//!
//! The host sees only text. Versions and checks are the game's own business, for which the kit has `Saved`.

mod disk;
mod folders;
mod numbered;
mod replace;
mod writer;

pub(crate) use disk::read;
pub(crate) use folders::Folders;
pub(crate) use numbered::create_numbered;
pub(crate) use replace::{Replacement, replace, sweep};

use crate::terminal;
use rushlight_api::files::{File, Found, Outcome, Trouble, Write};
use rushlight_api::{Config, Input};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use writer::{Job, Writer};

/// The newest write that was asked for of one file.
struct Last {
    ticket: u64,
    number: u64,
    outcome: Outcome,
    path: Option<PathBuf>,
    /// Whether the game has been given `outcome`.
    is_told: bool,
}

/// Dropping it waits for the newest value of each file.
pub(crate) struct Files {
    folders: Folders,
    /// The text of the files that have no folder.
    memory: BTreeMap<File, String>,
    last: BTreeMap<File, Last>,
    asked: u64,
    /// Started by the first write.
    writer: Option<Writer>,
    complaints: BTreeSet<String>,
}

impl Files {
    pub(crate) fn new(folders: Folders) -> Self {
        let (memory, last, complaints) = Default::default();
        Self { folders, memory, last, asked: 0, writer: None, complaints }
    }

    /// What each file holds now, as the seam wants it for a new game.
    pub(crate) fn read(&mut self, config: &Config) -> Vec<u8> {
        self.finish();
        // A new game's tickets start over, and its first must not pass for a repeat of the old game's last.
        self.last.clear();
        let found: BTreeMap<_, _> = File::ALL.iter().map(|&file| (file, self.find(file, config))).collect();
        let mut bytes = Vec::new();
        ciborium::into_writer(&found, &mut bytes).expect("text always serializes");
        bytes
    }

    fn find(&self, file: File, config: &Config) -> Found {
        match self.locate(file, config)? {
            (Some(path), limit) => disk::read(&path, limit),
            (None, _) => Ok(self.memory.get(&file).cloned()),
        }
    }

    /// The path of `file`, unless it is kept in memory, and its size limit.
    fn locate(&self, file: File, config: &Config) -> Result<(Option<PathBuf>, u32), Trouble> {
        let limit = *config.files.get(&file).ok_or(Trouble::Undeclared)?;
        Ok((self.folders.path(file, &config.identity)?, limit))
    }

    pub(crate) fn write(&mut self, write: Write, config: &Config) {
        let (file, ticket) = (write.file, write.ticket);
        // A game asks on every tick until it hears. This is also why a failed write is not tried over and over.
        if self.last.get(&file).is_some_and(|last| last.ticket == ticket) {
            return;
        }
        self.asked += 1;
        let place = self.locate(file, config);
        let outcome = place.clone().and_then(|(path, limit)| self.begin(write, path, limit));
        let outcome = outcome.unwrap_or_else(|trouble| {
            // An earlier value may be on its way, and nothing will wait for it once it is not the last.
            self.wait();
            Outcome::Failed(trouble)
        });
        let path = place.ok().and_then(|(path, _)| path);
        self.last.insert(file, Last { ticket, number: self.asked, outcome, path, is_told: false });
    }

    fn begin(&mut self, write: Write, path: Option<PathBuf>, limit: u32) -> Result<Outcome, Trouble> {
        if write.text.len() > limit as usize {
            return Err(Trouble::TooLarge);
        }
        let Some(path) = path else {
            self.memory.insert(write.file, write.text);
            return Ok(Outcome::Written);
        };
        let writer = match &mut self.writer {
            Some(writer) => writer,
            none => none.insert(Writer::spawn().map_err(|error| disk::trouble(&path, &error, Trouble::System))?),
        };
        writer.jobs.send(Job { write, path, limit, number: self.asked }).map_err(|_| Trouble::System)?;
        Ok(Outcome::Writing)
    }

    /// Puts how the last writes are going into `input`.
    pub(crate) fn tell(&mut self, input: &mut Input) {
        while let Some(news) = self.writer.as_ref().and_then(|writer| writer.outcomes.try_recv().ok()) {
            self.hear(news);
        }
        self.last.values_mut().for_each(|last| last.is_told = true);
        for &file in File::ALL {
            input.set_written(file, self.last.get(&file).map(|last| (last.ticket, last.outcome)));
        }
    }

    /// Waits until every write has ended.
    pub(crate) fn wait(&mut self) {
        while self.last.values().any(|last| last.outcome == Outcome::Writing)
            && let Some(news) = self.writer.as_ref().and_then(|writer| writer.outcomes.recv().ok())
        {
            self.hear(news);
        }
    }

    fn hear(&mut self, (file, number, outcome): (File, u64, Outcome)) {
        if let Some(last) = self.last.get_mut(&file).filter(|last| last.number == number) {
            (last.outcome, last.is_told) = (outcome, false);
        }
    }

    /// Prints a game's complaint, once. Only the terminal gets the whole path, since a window may be on a stream.
    pub(crate) fn complain(&mut self, file: File, why: &str, config: &Config) {
        let (path, limit) = self.locate(file, config).unwrap_or_default();
        let mut line = format!("{}: {why}", path.unwrap_or(file.name().into()).display());
        if why.contains(&Trouble::TooLarge.to_string()) {
            line += &format!(" The limit is {limit} bytes.");
        }
        if self.complaints.insert(line.clone()) {
            terminal::say(line);
        }
    }

    /// Waits for the newest values, and prints the failures that the game will never hear of.
    pub(crate) fn finish(&mut self) {
        self.wait();
        for (file, last) in &mut self.last {
            if let (Outcome::Failed(trouble), false) = (last.outcome, std::mem::replace(&mut last.is_told, true)) {
                let path = last.path.clone().unwrap_or(file.name().into());
                terminal::say(format_args!("{}: the last change was not saved, because {trouble}", path.display()));
            }
        }
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        self.finish();
    }
}

#[cfg(test)]
mod tests;
