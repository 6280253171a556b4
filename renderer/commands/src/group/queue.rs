//! Commands waiting in their layers, and the sorting that ends the wait.

use super::RenderGroup;
use super::insight::Closed;
use super::problems::Caller;
use crate::command::Command;
use crate::hash::{self, QuickMap};
use crate::sort::{Graph, Radix, Rank, Sort};

/// The most commands in one frame. Any more are dropped, with a report.
pub const MAX_COMMANDS: usize = 1 << 20;
/// The most commands in a graph, whose cost grows with the square of their number.
const MAX_GRAPH: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Queue {
    /// Those past `used` are kept only for their memory.
    layers: Vec<LayerQueue>,
    used: usize,
    /// The place of each layer in use. Some games give every sprite its own.
    places: QuickMap<(i32, Sort), usize>,
    current: usize,
    /// The layer and place of each command in the open aggregate.
    members: Vec<(usize, usize)>,
}

#[derive(Default)]
struct LayerQueue {
    number: i32,
    sort: Sort,
    commands: Vec<Command>,
    sources: Vec<u32>,
    /// Empty in submission order.
    ranks: Vec<Rank>,
}

#[derive(Default)]
pub(super) struct Sorters {
    radix: Radix,
    graph: Graph,
    layers: Vec<usize>,
    order: Vec<u32>,
}

impl Queue {
    pub fn begin(&mut self) {
        self.used = 0;
        self.places.clear();
        self.members.clear();
        self.select(0, Sort::Submission);
    }

    pub fn select(&mut self, number: i32, sort: Sort) {
        self.current = *self.places.entry((number, sort)).or_insert(self.used);
        if self.current == self.used {
            self.used += 1;
            self.layers.resize_with(self.used.max(self.layers.len()), LayerQueue::default);
            let layer = &mut self.layers[self.current];
            (layer.number, layer.sort) = (number, sort);
            layer.commands.clear();
            layer.sources.clear();
            layer.ranks.clear();
        }
    }

    /// The current layer's place, and the place in it of the next command.
    pub fn next_place(&self) -> (usize, usize) {
        (self.current, self.layers[self.current].commands.len())
    }

    /// Takes the members of the open aggregate, and lets `change` alter the rank of each.
    pub fn settle_members(&mut self, change: impl Fn(&mut Rank)) {
        for (layer, place) in self.members.drain(..) {
            change(&mut self.layers[layer].ranks[place]);
        }
    }
}

impl RenderGroup<'_> {
    /// Adds a finished command to the current layer.
    #[inline(always)]
    pub(super) fn enqueue(&mut self, command: Command, rank: &Rank, is_member: bool, caller: Caller) {
        if self.frame.commands >= MAX_COMMANDS {
            return self.report_limit(caller);
        }
        self.frame.commands += 1;
        let store = &mut *self.store;
        let layer = &mut store.queue.layers[store.queue.current];
        layer.commands.push(command);
        layer.sources.push(store.places.number(caller, &mut store.buffer));
        if layer.sort != Sort::Submission {
            if is_member {
                store.queue.members.push((store.queue.current, layer.ranks.len()));
            }
            layer.ranks.push(*rank);
        }
    }

    #[cold]
    pub(super) fn report_limit(&mut self, Caller(place): Caller) {
        self.store.problems.once(MAX_COMMANDS as u64, || {
            let (file, line) = (place.file(), place.line());
            format!("{file}:{line}: the frame is cut short at the limit of {MAX_COMMANDS} commands; draw less")
        });
    }

    /// Ends drawing into the current target, and appends its commands and their sources, back to front.
    pub(super) fn close_target(&mut self, commands: &mut Vec<Command>, sources: &mut Vec<u32>) {
        self.close_view();
        self.close_aggregate();
        self.close_framebuffer();
        if let Some(&(_, caller)) = self.store.clips.get(self.target.outer_clips) {
            self.report(caller, "this push_clip is never popped; add a pop_clip");
            self.store.clips.truncate(self.target.outer_clips);
        }
        let store = &mut *self.store;
        let Sorters { radix, graph, layers, order } = &mut store.sorters;
        layers.clear();
        layers.extend(0..store.queue.used);
        layers.sort_unstable_by_key(|&index| (store.queue.layers[index].number, index));
        for (place, layer) in layers.iter().map(|&index| (index, &store.queue.layers[index])) {
            match layer.sort {
                Sort::Submission => {
                    commands.extend_from_slice(&layer.commands);
                    sources.extend_from_slice(&layer.sources);
                    order.clear();
                }
                Sort::Y => radix.sort(layer.ranks.iter().map(|rank| rank.key.y()), order),
                Sort::Graph if layer.ranks.len() > MAX_GRAPH => {
                    store.problems.once(MAX_GRAPH as u64, || {
                        let (file, line) = store.buffer.place(layer.sources[MAX_GRAPH]).unwrap_or_default();
                        format!(
                            "{file}:{line}: a graph holds at most {MAX_GRAPH} sprites, so layer {} is sorted on y; \
                             move the ground and the crowds to other layers",
                            layer.number
                        )
                    });
                    radix.sort(layer.ranks.iter().map(|rank| rank.key.y()), order);
                }
                Sort::Graph => {
                    graph.sort(layer.commands.iter().zip(&layer.ranks).map(|(one, rank)| (one.bounds, *rank)), order);
                    for &(front, behind) in &graph.broken {
                        let places = [front, behind].map(|index| layer.sources[index as usize]);
                        store.problems.once(hash::mix(places[0].into(), places[1].into()), || {
                            let [front, behind] = places.map(|place| store.buffer.place(place).unwrap_or_default());
                            format!(
                                "{}:{}: sprites in layer {} sort in a cycle, so this is drawn behind the one from {}:{} \
                                 though it is in front; split one of them, or order them with a tag",
                                front.0, front.1, layer.number, behind.0, behind.1
                            )
                        });
                    }
                }
            }
            commands.extend(order.iter().map(|&index| layer.commands[index as usize]));
            sources.extend(order.iter().map(|&index| layer.sources[index as usize]));
            if let Some(inspector) = store.inspector.as_mut().filter(|_| self.target.is_inspected) {
                let LayerQueue { number, sort, ref commands, ref ranks, .. } = *layer;
                let broken = (sort == Sort::Graph && ranks.len() <= MAX_GRAPH).then_some(&graph.broken[..]);
                inspector.add(Closed { place, number, sort, commands, ranks }, order, broken);
            }
        }
    }
}
