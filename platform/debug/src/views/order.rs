//! What the sort put in front of what, and the cycles that it had to break.

use super::{legend, pointed};
use crate::picker::Scene;
use crate::picker::hits::hits;
use crate::picker::paint::rect_of;
use crate::words::{counted, grouped};
use crate::{Cut, Ui, theme};
use rushlight_api::debug::Insight;
use rushlight_commands::raw::Command;
use rushlight_commands::{Sort, Vec2};
use std::collections::{BTreeMap, VecDeque};

/// More boxes or arrows than this could not be told apart.
const MAX_DRAWN: usize = 600;
const MAX_CYCLES: usize = 16;
const MAX_LISTED: usize = 3;

/// From the command in front to the one behind.
type Edge = [u32; 2];

#[derive(Default)]
pub(super) struct Order {
    /// The frame that the rest is of, and whether it came with insight.
    studied: Option<(u64, bool)>,
    /// The commands that have a sort key.
    pub sorted: Vec<u32>,
    pub edges: Vec<Edge>,
    /// For each edge that was ignored, the others that close its ring.
    pub rings: Vec<Edge>,
    /// The sorted command under the pointer.
    pointed: Option<u32>,
}

/// The shortest way along `edges`, which are in order, from the back of a `broken` edge round to its front.
pub(super) fn ring(edges: &[Edge], [front, behind]: Edge) -> Vec<Edge> {
    let (mut came_from, mut queue) = (BTreeMap::from([(behind, behind)]), VecDeque::from([behind]));
    while let Some(at) = queue.pop_front().filter(|_| !came_from.contains_key(&front)) {
        let leaving = edges[edges.partition_point(|edge| edge[0] < at)..].iter().take_while(|edge| edge[0] == at);
        for &[_, next] in leaving {
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                at
            });
        }
    }
    let into = |to: u32| came_from.get(&to).filter(|_| to != behind).map(|&from| [from, to]);
    std::iter::successors(into(front), |edge| into(edge[0])).collect()
}

/// A layer that is sorted by y has no graph, but its overlaps are as much worth seeing.
fn overlaps_by_y(commands: &[Command], insight: &Insight, sorted: &[u32]) -> Vec<Edge> {
    let by_y = sorted.iter().copied().filter(|&number| insight.commands[number as usize].sort == Sort::Y);
    let by_y: Vec<u32> = by_y.rev().take(MAX_DRAWN).collect();
    let meet = |edge: &Edge| {
        let [front, behind] = edge.map(|number| number as usize);
        !commands[front].bounds.intersect(commands[behind].bounds).is_empty()
            && insight.commands[front].layer == insight.commands[behind].layer
    };
    let pairs = by_y.iter().enumerate().flat_map(|(at, &front)| by_y[at + 1..].iter().map(move |&back| [front, back]));
    pairs.filter(meet).collect()
}

impl Order {
    pub fn study(&mut self, scene: &Scene) {
        let studied = Some((scene.serial, scene.insight.is_some()));
        if self.studied == studied {
            return;
        }
        *self = Self { studied, ..Self::default() };
        let Some(insight) = scene.insight else { return };
        self.sorted =
            (0..).zip(&insight.commands).filter_map(|(number, command)| command.key.map(|_| number)).collect();
        self.edges = overlaps_by_y(&scene.frame.commands, insight, &self.sorted);
        self.edges.extend(&insight.edges);
        self.edges.sort_unstable();
        self.rings = insight.broken.iter().take(MAX_CYCLES).flat_map(|&broken| ring(&self.edges, broken)).collect();
    }

    pub fn over_picture(&mut self, ui: &mut Ui, scene: &Scene) {
        self.study(scene);
        let under = pointed(ui).map(|pixel| hits(scene, usize::MAX, pixel)).unwrap_or_default();
        self.pointed = under.iter().map(|hit| hit.command as u32).find(|hit| self.sorted.binary_search(hit).is_ok());
        legend::dim(ui);
        let strength = if self.pointed.is_some() { 0.3 } else { 1.0 };
        for &number in self.sorted.iter().rev().take(MAX_DRAWN) {
            frame(ui, scene, number, theme::BLUE, 1.0, 0.35 * strength);
        }
        for &edge in self.edges.iter().rev().take(MAX_DRAWN) {
            arrow(ui, scene, edge, theme::TEAL, 1.0, 0.75 * strength);
        }
        if let Some(number) = self.pointed {
            frame(ui, scene, number, theme::TEXT, 2.0, 1.0);
            for &edge in self.edges.iter().filter(|edge| edge.contains(&number)).take(MAX_DRAWN) {
                arrow(ui, scene, edge, if edge[0] == number { theme::GREEN } else { theme::VIOLET }, 2.0, 1.0);
            }
        }
        for &edge in self.rings.iter().take(MAX_DRAWN) {
            arrow(ui, scene, edge, theme::AMBER, 2.0, 1.0);
        }
        for &edge in scene.insight.iter().flat_map(|insight| &insight.broken).take(MAX_DRAWN) {
            edge.into_iter().for_each(|number| frame(ui, scene, number, theme::RED, 1.0, 1.0));
            arrow(ui, scene, edge, theme::RED, 3.0, 1.0);
        }
    }

    pub fn panel(&mut self, ui: &mut Ui, scene: &Scene) {
        self.study(scene);
        let broken = scene.insight.map_or(&[][..], |insight| &insight.broken);
        let meaning = if broken.len() == 1 { "cycle broken" } else { "cycles broken" };
        legend::figure(ui, &grouped(broken.len()), meaning, if broken.is_empty() { theme::GREEN } else { theme::RED });
        legend::key(ui, theme::BLUE, &format!("{} with a sort key", counted(self.sorted.len(), "command")));
        legend::key(ui, theme::TEAL, &format!("{}, from front to back", counted(self.edges.len(), "edge")));
        legend::key(ui, theme::AMBER, "Part of a cycle");
        legend::key(ui, theme::RED, "Ignored, to break the cycle");
        if self.sorted.len().max(self.edges.len()) > MAX_DRAWN {
            ui.paragraph(&format!("Only the foremost {MAX_DRAWN} are drawn."), theme::DIM);
        }
        ui.gap();
        if let Some(number) = self.pointed {
            line_for(ui, scene, "", number, theme::TEXT);
            let key = scene.insight_of(number as usize).and_then(|insight| insight.key);
            legend::fact(ui, "Key", &key.map(|key| key.to_string()).unwrap_or_default());
            let count = |end: usize| self.edges.iter().filter(|edge| edge[end] == number).count();
            legend::key(ui, theme::GREEN, &format!("In front of {}", grouped(count(0))));
            legend::key(ui, theme::VIOLET, &format!("Behind {}", grouped(count(1))));
        } else if broken.is_empty() {
            ui.paragraph("Point at a sprite to see its key and its own edges.", theme::DIM);
            if !scene.frame.triangles.is_empty() {
                ui.paragraph("Triangles are ordered by distance, which the Depth view shows.", theme::DIM);
            }
        }
        for &[front, behind] in broken.iter().take(MAX_LISTED) {
            line_for(ui, scene, "", front, theme::RED);
            line_for(ui, scene, "should cover ", behind, theme::TEXT);
        }
    }
}

fn line_for(ui: &mut Ui, scene: &Scene, lead: &str, number: u32, color: u8) {
    let (mut row, source) = (ui.row(), scene.short_source(number as usize));
    let width = ui.measure(&source) + ui.em / 2.0;
    ui.label_right(row.cut_right(width), &source, theme::DIM);
    ui.label(row, &format!("{lead}{}", scene.name(number as usize)), color);
}

fn frame(ui: &mut Ui, scene: &Scene, number: u32, color: u8, width: f32, opacity: f32) {
    if let Some(command) = scene.frame.commands.get(number as usize) {
        let area = ui.picture().rect_to_window(rect_of(command.bounds));
        ui.group.rect(area, color).stroke(width).opacity(opacity);
    }
}

fn arrow(ui: &mut Ui, scene: &Scene, edge: Edge, color: u8, width: f32, opacity: f32) {
    let middle = |number: u32| {
        let area = rect_of(scene.frame.commands.get(number as usize)?.bounds);
        Some(ui.picture().to_window((area.min() + area.max()) / 2.0))
    };
    let [Some(from), Some(to)] = edge.map(middle) else { return };
    // The head is halfway, since many edges end at one point.
    let (half, along) = ((from + to) / 2.0, (to - from).normalized() * (ui.em * 0.125 + 2.0 * width));
    let across = Vec2::new(-along.y, along.x) * 0.8;
    ui.group.line(from, to, color).stroke(width).opacity(opacity);
    ui.group.polygon(&[half + along, half - along + across, half - along - across], color).opacity(opacity);
    for end in [from, to] {
        ui.group.circle(end, width + 1.0, color).opacity(opacity);
    }
}
