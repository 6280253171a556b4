//! The steps that touch every pixel, remembered between bakes.
//!
//! Each result is filed under all that it depends on, so nothing has to be told of a change.

use super::colors::{Matcher, Nearest};
use super::cut::{Cut, Pieces};
use super::derive;
use super::models::{Built, Job};
use super::palettes::{Palettes, Target};
use super::sheets::Plan;
use crate::progress::{Meter, Stage};
use crate::report::Fault;
use crate::sources::Sources;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What the last successful bake worked out.
#[derive(Default)]
pub struct Memory {
    /// The colours of each file that has no palette to be matched with.
    colors: Memo<(u64, Option<u32>, bool), Vec<u32>>,
    /// By file, cut and target.
    pieces: Memo<(u64, Cut, u64), Pieces>,
    models: Memo<u64, Result<Arc<Built>, Fault>>,
}

/// The pixels of all plans.
pub struct Colored<'a> {
    pub palettes: Palettes,
    /// Each plan's pieces, and the place of its palette.
    pub sheets: Vec<(&'a Pieces, u32)>,
    /// How many were not remembered.
    pub made: usize,
}

impl Memory {
    /// What each job makes.
    pub fn build(&mut self, jobs: &[Job], meter: Meter) -> Vec<Result<Arc<Built>, Fault>> {
        if !jobs.is_empty() {
            self.models.update(jobs, (meter, Stage::Reading), |job| job.id, |job, _: &mut ()| job.build());
        }
        jobs.iter().map(|job| self.models.values[&job.id].clone()).collect()
    }

    /// Gives each plan a palette, and cuts it.
    pub fn cut(&mut self, sources: &Sources, plans: &[Plan], meter: Meter) -> Colored<'_> {
        let unmatched: Vec<&Plan> = plans.iter().filter(|plan| plan.palette.is_none()).collect();
        let art = |plan: &Plan| (plan.file.fingerprint, plan.cut.key, plan.cut.grid.is_some());
        let count = |plan: &&Plan, _: &mut ()| match plan.cut.is_texture {
            true => derive::texture_colors(&plan.file.value.frames),
            false => derive::colors(plan.cut.source(plan.file.value), plan.cut.key),
        };
        self.colors.update(&unmatched, (meter, Stage::Coloring), |plan| art(plan), count);
        let (mut palettes, targets) = Palettes::new(sources, plans, |plan| &self.colors.values[&art(plan)]);

        let jobs: Vec<(&Plan, Target)> = plans.iter().zip(targets).collect();
        let key = |(plan, target): &(&Plan, Target)| (plan.file.fingerprint, plan.cut, target.id);
        let cut = |(plan, target): &(&Plan, Target), (last, nearest): &mut (u64, Nearest)| {
            if std::mem::replace(last, target.id) != target.id {
                *nearest = Nearest::default();
            }
            match &target.derived {
                Some((colors, indices)) => plan.cut.apply(plan.file.value, &Matcher::derived(colors, indices), nearest),
                None => plan.cut.apply(plan.file.value, &palettes.matchers[&target.palette], nearest),
            }
        };
        let made = self.pieces.update(&jobs, (meter, Stage::Cutting), key, cut);
        let pieces = jobs.iter().map(|job| (&self.pieces.values[&key(job)], job.1.palette));
        let sheets = pieces.map(|(pieces, place)| (pieces, palettes.for_sheet(place, pieces.borrowed))).collect();
        Colored { palettes, sheets, made }
    }
}

/// The results of one step, by its inputs.
struct Memo<K, V> {
    values: BTreeMap<K, V>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { values: BTreeMap::new() }
    }
}

impl<K: Ord, V: Send> Memo<K, V> {
    /// Holds a value for each of `items` and forgets all others. Returns how many it had to make.
    fn update<T: Sync, S: Default>(
        &mut self,
        items: &[T],
        (meter, stage): (Meter, Stage),
        key: impl Fn(&T) -> K,
        make: impl Fn(&T, &mut S) -> V + Sync,
    ) -> usize {
        let wanted: BTreeMap<K, &T> = items.iter().map(|item| (key(item), item)).collect();
        self.values.retain(|key, _| wanted.contains_key(key));
        let (keys, missing): (Vec<K>, Vec<&T>) =
            wanted.into_iter().filter(|(key, _)| !self.values.contains_key(key)).unzip();
        self.values.extend(keys.into_iter().zip(meter.map(stage, &missing, |item, scratch| make(item, scratch))));
        missing.len()
    }
}
