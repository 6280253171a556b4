//! A running script as plain data, and the way back from that to a live one.

use super::call::Call;
use super::program::{Program, Source};
use super::{Story, Value, commands};
use crate::cache::Cache;
use rushlight_api::Assets;
use rushlight_api::debug::Line;
use serde::{Deserialize, Serialize};

/// The most commands in one run, which bounds the state and the time to replay it.
const MAX_COMMANDS: usize = 4096;

/// How many commands beyond the old place an edited script is searched for it.
const LOOKAHEAD: usize = 64;

/// A finished command: its name, the [digest](Call::digest) of its arguments, and its result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Done(String, u32, Value);

impl Done {
    fn is(&self, other: &Self) -> bool {
        self.1 == other.1 && self.0 == other.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Run {
    source: Source,
    /// Drawn at the first update.
    pub seed: Option<u64>,
    log: Vec<Done>,
    /// The command that the script is waiting on.
    pub call: Option<Call>,
    /// Ticks for which it has waited.
    pub ticks: u32,
    /// The program, just after the last command of the state, and the id of the pack that it came from.
    #[serde(skip)]
    live: Cache<Option<(u64, Box<dyn Program>)>>,
}

impl Run {
    pub fn new(source: Source) -> Self {
        Self { source, seed: None, log: Vec::new(), call: None, ticks: 0, live: Cache(None) }
    }

    /// Logs the result of the present command.
    pub fn finish(&mut self, result: Value) {
        if let Some(call) = self.call.take() {
            let digest = call.digest();
            self.log.push(Done(call.name, digest, result));
            self.ticks = 0;
        }
    }

    /// Brings `call` up to date with the log and the script's text. It is `None` after this only at the end.
    ///
    /// What the script prints on the way is added to `printed`, even if it then fails.
    pub fn advance(
        &mut self,
        commands: &[String],
        story: &Story,
        assets: &Assets,
        printed: &mut Vec<Line>,
    ) -> Result<(), String> {
        match &mut self.live.0 {
            Some((id, _)) if *id == assets.id() && self.call.is_some() => {}
            Some((id, program)) if *id == assets.id() => {
                let step = program.step(self.log.last().map_or(&Value::Nil, |done| &done.2), assets);
                printed.extend(program.take_printed());
                self.call = step?;
            }
            _ => {
                if !self.replay(commands, assets, printed)? {
                    self.realign(commands, story, assets)?;
                }
            }
        }
        match &self.call {
            Some(call) if self.log.len() >= MAX_COMMANDS => Err(format!(
                "{}: the script has used its budget of {MAX_COMMANDS} commands; wait with wait_for, or loop with jump",
                call.place
            )),
            _ => Ok(()),
        }
    }

    fn open(&self, commands: &[String], assets: &Assets) -> Result<Box<dyn Program>, String> {
        self.source.open(self.seed.unwrap_or(0), commands, assets)
    }

    /// Runs the script up to where it was, carrying nothing out. False if it no longer gives the same commands.
    fn replay(&mut self, commands: &[String], assets: &Assets, printed: &mut Vec<Line>) -> Result<bool, String> {
        let (mut program, mut result) = (self.open(commands, assets)?, &Value::Nil);
        for done in &self.log {
            match program.step(result, assets)? {
                Some(call) if call.name == done.0 && call.digest() == done.1 => result = &done.2,
                _ => return Ok(false),
            }
        }
        // Only what is printed on new ground has not been seen before.
        program.take_printed();
        let step = program.step(result, assets);
        printed.extend(program.take_printed().into_iter().filter(|_| self.call.is_none()));
        let call = step?;
        let is_same =
            |old: &Call| call.as_ref().is_some_and(|new| new.name == old.name && new.digest() == old.digest());
        if !self.call.as_ref().is_none_or(is_same) {
            return Ok(false);
        }
        (self.call, self.live) = (call, Cache(Some((assets.id(), program))));
        Ok(true)
    }

    /// Finds the old place in an edited script, and rewrites the log as if that script had led there.
    fn realign(&mut self, commands: &[String], story: &Story, assets: &Assets) -> Result<(), String> {
        let mut new = self.rehearse(commands, story, assets)?;
        new.truncate(self.best_place(&new));
        self.log = new;
        let old = self.call.take();
        self.replay(commands, assets, &mut Vec::new())?;
        if old.map(|call| call.name).as_ref() != self.call.as_ref().map(|call| &call.name) {
            self.ticks = 0;
        }
        Ok(())
    }

    /// The commands of the edited script, given the old results, up to its end or a question that has no answer.
    fn rehearse(&self, commands: &[String], story: &Story, assets: &Assets) -> Result<Vec<Done>, String> {
        let mut program = self.open(commands, assets)?;
        let (mut unused, mut story): (Vec<&Done>, _) = (self.log.iter().collect(), story.clone());
        let mut new: Vec<Done> = Vec::new();
        while new.len() < self.log.len() + LOOKAHEAD {
            // An error past the present line is left until the script gets there.
            let Ok(Some(call)) = program.step(new.last().map_or(&Value::Nil, |done| &done.2), assets) else { break };
            let mut done = Done(call.name.clone(), call.digest(), Value::Nil);
            let reworded = || unused.iter().position(|old| call.is_question() && old.0 == done.0);
            let result = match unused.iter().position(|old| old.is(&done)).or_else(reworded) {
                Some(at) => Some(unused.remove(at).2.clone()),
                None if call.is_question() || call.name == "jump" => None,
                None => commands::on_story(&call, &mut story).ok().map(Option::unwrap_or_default),
            };
            let is_offered =
                |result: &Value| call.name != "choose" || result.number() <= Some(call.replies().len() as f64);
            let result = result.filter(is_offered);
            let is_answered = result.is_some();
            done.2 = result.unwrap_or_default();
            new.push(done);
            if !is_answered {
                return Ok(new);
            }
        }
        // The end is a place too.
        new.push(Done(String::new(), 0, Value::Nil));
        Ok(new)
    }

    /// The index in `new` whose past is the fewest edits from the log, and which is most like the present command.
    fn best_place(&self, new: &[Done]) -> usize {
        const ADDED_OR_REMOVED: usize = 2;
        // `edits[k]` is the distance from the log so far to `new[..k]`. Rewording is the cheapest edit, so that a
        // translation, which changes every line, keeps the place.
        let mut edits: Vec<usize> = (0..new.len()).map(|k| k * ADDED_OR_REMOVED).collect();
        for old in &self.log {
            let mut diagonal = edits[0];
            edits[0] += ADDED_OR_REMOVED;
            for k in 1..new.len() {
                let change = if old.0 == new[k - 1].0 { usize::from(old.1 != new[k - 1].1) } else { 4 };
                let best = (diagonal + change).min(edits[k].min(edits[k - 1]) + ADDED_OR_REMOVED);
                diagonal = std::mem::replace(&mut edits[k], best);
            }
        }
        let present = self.call.as_ref().map(|call| (call, call.digest()));
        let unlike = |done: &Done| match present {
            Some((call, digest)) if call.name != done.0 || digest != done.1 => {
                // The same words are surely the same line, even some way off. The same `wait(1)` need not be.
                (if call.is_page() { 16 * ADDED_OR_REMOVED + 1 } else { 3 }) + usize::from(call.name != done.0)
            }
            _ => 0,
        };
        (0..new.len()).min_by_key(|&k| edits[k] + unlike(&new[k])).unwrap_or(0)
    }
}
