//! Draws the camp: the ground, then everything that stands on it, then the words.

use super::bridge::{self, Role, Sorter};
use super::walker::Walker;
use super::{Camp, MAP, World, light};
use crate::settings::{Quality, Settings};
use crate::words::fill;
use rushlight_api::SortKey;
use rushlight_api::prelude::*;
use rushlight_kit::{BEATS_PER_SECOND, Prop, draw_map};

/// From the bottom up.
const HERO_PARTS: [&str; 5] =
    ["people/hero-shadow", "people/hero-legs", "people/hero-body", "people/hero-head", "people/hero-gear"];

/// From the hero's feet.
const CHEST: Vec2 = Vec2::new(0.0, 24.0);
/// How much opacity something loses when it hides the hero.
const FADE: f32 = 0.55;

impl Camp {
    pub fn draw(&self, frame: &mut Frame, settings: &Settings) {
        let assets = frame.assets();
        let Some(world) = World::new(&assets) else {
            let white = frame.nearest(0xff_ffff);
            frame.text(&fill("failure.no_map", &[MAP]), (8, 8), white);
            return;
        };
        let camera = self.camera.corner(self.hero.pixel(world), frame.size());
        self.draw_world(frame, world, camera, settings.light);
        self.speech.draw(frame, settings.text_height());
    }

    /// Looks from a fixed place, which leaves room for a menu between the fire and the waypoint.
    pub fn draw_as_backdrop(&self, frame: &mut Frame, quality: Quality) {
        let assets = frame.assets();
        let Some(world) = World::new(&assets) else { return };
        let fire = world.find("bonfire").map_or(self.hero.position(), |fire| fire.position());
        let camera = world.projection.to_pixels(fire) - Vec2::new(tweak!(200.0), tweak!(222.0));
        self.draw_world(frame, world, camera, quality);
    }

    fn draw_world(&self, frame: &mut Frame, world: World, camera: Vec2, quality: Quality) {
        let night = light::night(frame, self.beats, quality);
        let lit = |number| Layer::new(number).scroll(camera).light(night);

        frame.layer(lit(0));
        draw_map(frame, world.map, self.beats * 1000 / u64::from(BEATS_PER_SECOND));

        frame.layer(lit(1).sort(Sort::Graph));
        scope!("stage");
        let stage = Stage { world, sorter: Sorter::new(world), hero: &self.hero, beats: self.beats, night };
        for prop in self.scenery.props(world.assets, world.map) {
            light::shine(frame, world, &prop, quality);
            stage.prop(frame, &prop);
        }
        for villager in &self.villagers {
            stage.person(frame, &villager.walker, &[&villager.sheet]);
        }
        stage.bridge(frame);
        stage.person(frame, &self.hero, &HERO_PARTS);
        light::follow(frame, self.hero.pixel(world), quality);
    }
}

/// Draws the things that are sorted among each other.
struct Stage<'a> {
    world: World<'a>,
    sorter: Sorter<'a>,
    hero: &'a Walker,
    beats: u64,
    night: Light,
}

impl Stage<'_> {
    fn prop(&self, frame: &mut Frame, prop: &Prop) {
        let place = prop.object.position();
        let foot = self.world.projection.to_pixels(place);
        let (sprite, position, glows) = (prop.animation.sprite, foot + prop.kind.offset(), prop.animation.light > 0.0);
        let (key, opacity) = match prop.kind.name() {
            // A floor, with stones along its far edge that people can go behind.
            "waypoint" => (SortKey::flat(foot.y - 16.0, foot.y + 32.0, -1.0), 1.0),
            _ if glows => (self.sorter.standing(place, 0.0), 1.0),
            _ => (self.sorter.standing(place, 0.0), self.see_through(sprite, position)),
        };
        let light = if glows { Light::Unlit } else { self.night };
        frame.sprite(sprite, position).frame(prop.frame).key(key).light(light).opacity(opacity);
    }

    /// Trees and tents turn translucent, by degrees, as the hero goes behind them.
    fn see_through(&self, sprite: Handle, foot: Vec2) -> f32 {
        const LARGE: Vec2 = Vec2::new(56.0, 72.0);
        let bounds = self.world.assets.sprite(sprite).map(|info| info.bounds(0, 0)).unwrap_or_default();
        if bounds.width < LARGE.x || bounds.height < LARGE.y {
            return 1.0;
        }
        let behind = foot.y - self.world.projection.to_pixels(self.hero.position()).y;
        let chest = self.hero.pixel(self.world) - CHEST - foot;
        // The box is wider on one side for the shadow, so the narrower side gives the width.
        let half_width = (-bounds.x).min(bounds.max().x);
        let depth = (half_width - chest.x.abs()).min(chest.y - bounds.y).min(behind);
        1.0 - FADE * (depth / 20.0).clamp(0.0, 1.0)
    }

    /// The parts sort as one, so that nothing can come between a head and its body.
    fn person(&self, frame: &mut Frame, walker: &Walker, parts: &[&str]) {
        let (action, number) = walker.pose(self.beats);
        let key = self.sorter.standing(walker.position(), walker.height);
        let feet = walker.pixel(self.world);
        walker.show_obstacles(self.world);
        frame.begin_aggregate();
        for part in parts {
            frame.sprite(&format!("{part}-{action}"), feet).direction(walker.facing.direction()).frame(number).key(key);
        }
        frame.end_aggregate();
    }

    /// Its floors also let the hero show through.
    fn bridge(&self, frame: &mut Frame) {
        let chest = self.hero.pixel(self.world) - CHEST;
        let is_covered = self.sorter.is_covered(self.hero.position(), self.hero.height);
        for piece in bridge::pieces(self.world) {
            let position = self.world.projection.to_pixels(piece.place) - Vec2::new(0.0, piece.height);
            let nearness = ((56.0 - (position - chest).length()) / 32.0).clamp(0.0, 1.0);
            let opacity = if is_covered && piece.role == Role::Floor { 1.0 - FADE * nearness } else { 1.0 };
            frame.sprite(piece.sprite, position).key(self.sorter.piece(&piece)).opacity(opacity);
        }
    }
}
