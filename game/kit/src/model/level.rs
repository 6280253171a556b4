//! Draws a static model by the light of its own lamps and zones.

use super::baked::{Baked, BakedPart, Shares};
use super::glow::Glow;
use super::sources::MOON;
use super::{draw_part, moved_bounds};
use crate::light::{FULL, Lighting};
use rushlight_api::pack::{Model, ModelPart};
use rushlight_api::prelude::*;
use std::rc::Rc;

/// A model that stands still, as it is in one frame. Make it in `draw`.
///
/// The first use of a model casts its shadows, which takes a moment. They are kept until the model changes.
#[must_use]
pub struct Level<'a> {
    model: Model<'a>,
    lighting: &'a Lighting,
    baked: Rc<Baked>,
    /// The levels that each zone and each lamp now give.
    zones: Vec<f32>,
    lamps: Vec<f32>,
    moves: Vec<Move>,
}

struct Move {
    node: usize,
    transform: Transform,
    /// How much light a door now lets by, from 0 to 1.
    gap: f32,
}

impl<'a> Level<'a> {
    /// `model` under `lighting`, with its doors shut and its lifts at their first stops.
    pub fn new(model: Model<'a>, lighting: &'a Lighting) -> Self {
        let (baked, step) = (Baked::of(model), lighting.step());
        let zones = baked.sources.zones.iter().map(|zone| (FULL - zone.darkness(step) as f32).max(0.0)).collect();
        let lamps = baked.sources.lamps.iter().map(|lamp| (FULL - lamp.point.darkness(step) as f32).max(0.0)).collect();
        Self { model, lighting, baked, zones, lamps, moves: Vec::new() }
    }

    /// Moves the door or lift whose [index](rushlight_api::pack::ModelNode::index) is `node` from where it was
    /// modelled, by an offset or a transform of the world. Light comes through a door as it opens.
    pub fn moved(mut self, node: usize, transform: impl Into<Transform>) -> Self {
        let transform = transform.into();
        self.moves.retain(|old| old.node != node);
        if transform != Transform::IDENTITY {
            self.moves.push(Move { node, transform, gap: self.gap(node, transform) });
        }
        self
    }

    /// The light on something about as tall as a person that stands at `feet`.
    pub fn light_at(&self, feet: Vec3) -> Glow<'a> {
        // Several points, so that a figure passes gradually into a shadow or another zone.
        const POINTS: [Vec3; 4] =
            [Vec3::new(0.2, 0.4, 0.0), Vec3::new(0.0, 0.8, 0.2), Vec3::new(-0.2, 1.2, 0.0), Vec3::new(0.0, 1.5, -0.2)];
        let (sources, each) = (&self.baked.sources, 1.0 / POINTS.len() as f32);
        let mut glow = Glow::new(self.lighting, 0.0);
        for place in POINTS.map(|point| feet + point) {
            let zone = self.zones[sources.zone_at(self.model, place)] * each;
            glow.ambient += 0.8 * zone;
            if sources.sees_moon(place) {
                glow.add(0.3 * zone, MOON);
            }
            sources.shine(place, None, &mut |number, door, share| {
                let lamp = &sources.lamps[number];
                let share = if lamp.point.is_negative() { share / 4.0 } else { share };
                glow.add(self.lamps[number] * self.passing(door) * share * each, (lamp.position - place).normalized());
            });
        }
        glow
    }

    /// Draws what the current view can see.
    #[track_caller]
    pub fn draw(&self, group: &mut RenderGroup) {
        scope!("level");
        let (eye, ahead) = super::sight(group);
        let (mut levels, mut order) = (Vec::new(), Vec::new());
        for (part, baked) in self.model.parts().zip(&self.baked.parts).filter(|(_, baked)| baked.is_visible) {
            let moved = self.moves.iter().find(|moved| Some(moved.node) == baked.mover).map(|moved| moved.transform);
            let (min, max) = moved.map_or(part.bounds(), |moved| moved_bounds(part.bounds(), moved));
            if group.can_see(min, max) {
                // By its farthest corner, so that a sky, which is all around, comes last.
                order.push((part, baked, moved, (min - eye).abs().max((max - eye).abs()).length()));
            }
        }
        // What is drawn first hides pixels before they are textured. Cut-outs hide the least.
        order.sort_by(|a, b| a.0.is_cut_out().cmp(&b.0.is_cut_out()).then(a.3.total_cmp(&b.3)));
        for (part, baked, moved, _) in order {
            levels.clear();
            if !part.is_unlit() {
                let fresh = moved.map(|moved| self.baked.moved(self.model, part, moved));
                self.gather(&mut levels, part, baked, fresh.as_ref().unwrap_or(&baked.shares));
                for (level, &place) in levels.iter_mut().zip(part.positions()) {
                    let place = moved.map_or(place, |moved| moved.point(place));
                    *level = self.lighting.level(*level, place, (place - eye).dot(ahead));
                }
            }
            draw_part(group, part, part.positions(), &levels, moved.unwrap_or_default());
        }
    }

    /// Adds up the light of zones and lamps at each vertex.
    fn gather(&self, levels: &mut Vec<f32>, part: ModelPart, baked: &BakedPart, shares: &Shares) {
        let own = baked.point.map_or(0.0, |point| point.darkness(self.lighting.step()) as f32);
        levels.extend(shares.zones.iter().map(|&(zone, share)| (self.zones[zone as usize] - own).max(0.0) * share));
        for beam in &shares.beams {
            levels[beam.vertex as usize] += self.lamps[beam.lamp as usize] * self.passing(beam.door) * beam.share;
        }
        super::apply_shades(levels, part);
    }

    #[inline]
    fn passing(&self, door: Option<u32>) -> f32 {
        let Some(door) = door else { return 1.0 };
        self.moves.iter().find(|moved| moved.node == door as usize).map_or(0.0, |moved| moved.gap)
    }

    /// How far the middle of a door has gone, against most of its width. That suits both a slide and a swing.
    fn gap(&self, door: usize, transform: Transform) -> f32 {
        let parts = self.model.parts().zip(&self.baked.parts).filter(|(_, baked)| baked.mover == Some(door));
        let bounds = parts.map(|(part, _)| part.bounds()).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let Some((min, max)) = bounds else { return 0.0 };
        let middle = (min + max) * 0.5;
        (transform.point(middle).distance(middle) / (0.7 * (max - min).flat().length())).min(1.0)
    }
}
