//! Draws the camp: the ground, then everything that stands on it, then the words.

use super::bridge::{self, Role, Sorter};
use super::targets::Target;
use super::walker::Walker;
use super::{Camp, HERO, NO_MAP, World};
use crate::colors::{FLAME, GOLD};
use crate::controls::ACT;
use crate::hud::plate;
use crate::light;
use crate::settings::{Quality, Settings};
use rushlight_api::prelude::*;
use rushlight_kit::events::Events;
use rushlight_kit::ui::Words;
use rushlight_kit::{BEATS_PER_SECOND, Prop, draw_map};

/// From the bottom up.
const HERO_PARTS: [&str; 5] =
    ["people/hero-shadow", "people/hero-legs", "people/hero-body", "people/hero-head", "people/hero-gear"];

/// From the hero's feet.
const CHEST: Vec2 = Vec2::new(0.0, 24.0);
/// How much opacity something loses when it hides the hero.
const FADE: f32 = 0.55;

impl Camp {
    pub fn draw(&self, frame: &mut Frame, settings: &Settings, events: &Events, has_hud: bool) {
        let assets = frame.assets();
        let Some(world) = World::new(&assets) else {
            let white = frame.nearest(0xff_ffff);
            frame.text(NO_MAP, (8, 8), white);
            return;
        };
        let camera = self.camera.corner(frame.size());
        self.draw_world(frame, world, camera, settings.light, events);
        events.paint_palette(frame);

        frame.layer(Layer::new(2).scroll(camera));
        self.sparks.draw(frame, 0, &[FLAME + 15, FLAME + 12, FLAME + 9, FLAME + 5], 2.0);
        if let Some(target) = self.offer.as_ref().filter(|_| has_hud) {
            self.draw_offer(frame, world, target, settings);
        }
        frame.layer(Layer::new(3));
        events.draw(frame);
    }

    /// Names what can be used, with the button for it once the hero is near enough.
    fn draw_offer(&self, frame: &mut Frame, world: World, target: &Target, settings: &Settings) {
        let (words, size) = (Words::of(world.assets), settings.text_height());
        let (name, button) = (words.say(&target.name), settings.bindings.hint(ACT, self.device));
        let is_near = target.is_within_reach(self.hero.position());
        let label = if is_near { words.fill("offer", &[&button, name]) } else { name.into() };
        let top = world.projection.to_pixels(target.place).round() + Vec2::new(0.0, target.body.y - 4.0);
        let height = frame.measure_text(&label, size, None).y;
        plate(frame, &label, (top.x, top.y - height), Align::Center, size, GOLD);
    }

    /// Looks from a fixed place, which leaves room for a menu between the fire and the waypoint.
    pub fn draw_as_backdrop(&self, frame: &mut Frame, quality: Quality) {
        let assets = frame.assets();
        let Some(world) = World::new(&assets) else { return };
        let fire = world.find("bonfire").map_or(self.hero.position(), |fire| fire.position());
        let camera = world.projection.to_pixels(fire) - Vec2::new(tweak!(200.0), tweak!(222.0));
        self.draw_world(frame, world, camera, quality, &Events::default());
    }

    fn draw_world(&self, frame: &mut Frame, world: World, camera: Vec2, quality: Quality, events: &Events) {
        let night = light::night(frame, self.beats, quality);
        let lit = |number| Layer::new(number).scroll(camera).light(night);

        frame.layer(lit(0));
        draw_map(frame, world.map, self.beats * 1000 / u64::from(BEATS_PER_SECOND));
        if let Some(place) = self.steering.destination().filter(|_| self.errand.is_none()) {
            frame.sprite("markers/ally", world.projection.to_pixels(place).round()).light(Light::Unlit).opacity(0.6);
        }

        frame.layer(lit(1).sort(Sort::Graph));
        scope!("stage");
        let stage = Stage { world, sorter: Sorter::new(world), hero: &self.hero, beats: self.beats, night, events };
        for prop in self.scenery.props(world.map) {
            light::shine(frame, world.projection, &prop, self.beats, quality);
            stage.prop(frame, &prop);
        }
        for villager in &self.villagers {
            stage.person(frame, &villager.name, &villager.walker, &[&villager.sheet]);
        }
        stage.bridge(frame);
        stage.person(frame, HERO, &self.hero, &HERO_PARTS);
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
    /// A script may put another sprite in the place of anything that has a name.
    events: &'a Events,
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
        let played = self.events.sprite_of(self.world.assets, prop.object.name());
        let (sprite, number) = played.map_or((sprite, prop.frame), |(name, number)| (Handle::new(name), number));
        frame.sprite(sprite, position).frame(number).key(key).light(light).opacity(opacity);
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
    fn person(&self, frame: &mut Frame, name: &str, walker: &Walker, parts: &[&str]) {
        let (action, number) = walker.pose(self.beats);
        let key = self.sorter.standing(walker.position(), walker.height);
        let feet = walker.pixel(self.world);
        walker.show_obstacles(self.world);
        if let Some((sprite, number)) = self.events.sprite_of(self.world.assets, name) {
            frame.sprite(sprite, feet).direction(walker.facing.direction()).frame(number).key(key);
            return;
        }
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
