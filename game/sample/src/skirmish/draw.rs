//! Draws the field: the ground, the marks on it, everything that stands, and the spells.

use super::acting::Stage;
use super::commands::Command;
use super::{GRID, MAP, Phase, Skirmish, panels, pixels};
use crate::colors::{GOLD, INK};
use crate::light;
use crate::settings::{Quality, Settings};
use rushlight_api::pack::Map;
use rushlight_api::prelude::*;
use rushlight_kit::tactics::{Outcome, Shape, Side};
use rushlight_kit::ui::Words;
use rushlight_kit::{Cell, draw_map};

impl Skirmish {
    pub fn draw(&self, frame: &mut Frame, settings: &Settings, has_hud: bool) {
        let (assets, camera) = (frame.assets(), self.camera.corner(frame.size()));
        let (map, words) = (assets.map(MAP), Words::of(&assets));
        let light = self.light(frame, settings.light);
        let layer = |number| Layer::new(number).scroll(camera);
        let forecast = if self.is_asking() { self.forecast() } else { None };

        frame.layer(layer(0).light(light));
        map.into_iter().for_each(|map| draw_map(frame, map, self.milliseconds));
        frame.layer(layer(1));
        self.draw_marks(frame, forecast.as_ref());

        frame.layer(layer(2).light(light).sort(Sort::Y));
        map.into_iter().for_each(|map| self.draw_scenery(frame, map, settings.light));
        for (figure, unit) in self.figures.iter().zip(self.battle.units()) {
            // Someone who stands just in front of the unit that is up would hide it.
            let behind = self.figures[self.actor].feet - figure.feet;
            let is_veil = self.is_asking() && behind == pixels((0, 0)) - pixels((1, 1));
            figure.draw(frame, unit, if is_veil && unit.is_alive() { 0.6 } else { 1.0 });
            if settings.light == Quality::High && unit.is_alive() {
                let dark = f32::from(FULL_LIGHT - frame.light_at(figure.feet));
                frame.point_light(figure.feet.round() - Vec2::new(0.0, 20.0), (84.0, 66.0), 0.85 * dark);
            }
        }
        if settings.light != Quality::Low {
            self.effects.shine(frame);
        }

        frame.layer(layer(3));
        self.effects.draw(frame, settings.light);
        self.draw_knife(frame);
        if has_hud {
            self.draw_badges(frame, forecast.as_ref(), settings.text_height());
        }

        frame.layer(Layer::new(4));
        if !self.trouble.is_empty() {
            panels::trouble(frame, &words.fill("skirmish.trouble", &[&self.trouble]), settings.text_height());
        } else if has_hud {
            self.draw_hud(frame, settings, &words);
            frame.layer(layer(5));
            self.effects.draw_numbers(frame, &words, settings.text_height());
        }
    }

    /// The camp's night with a fuller moon, which every spell brightens for a moment.
    fn light(&self, frame: &mut Frame, quality: Quality) -> Light {
        let night = light::night(frame, self.milliseconds / 40, quality);
        let ((flash, color), palette) = (self.effects.flash(), frame.default_palette());
        frame.edit_palette(palette).fade(color, 0.07 * flash);
        let lift = (4.0 * flash) as u8;
        match quality {
            Quality::Low => return Light::Level(25 + lift),
            Quality::Medium => frame.ambient(21 + lift),
            Quality::High => frame.ambient(tweak!(15) + lift),
        }
        night
    }

    /// The frame of a looping sprite. Those with another `phase` are out of step with it.
    fn looped(&self, frame: &Frame, sprite: &str, phase: u32) -> u32 {
        let time = self.milliseconds + 370 * u64::from(phase);
        frame.assets().sprite(sprite).map_or(0, |sprite| sprite.all_frames().frame_at(time))
    }

    fn draw_scenery(&self, frame: &mut Frame, map: Map, quality: Quality) {
        for piece in map.objects().filter(|object| object.class() == "piece") {
            let (foot, properties) = (GRID.to_pixels(piece.position()), piece.properties());
            let Some(name) = properties.text("sprite") else { continue };
            let (number, reach) = (self.looped(frame, name, piece.id()), properties.number("light"));
            if let Some(reach) = reach.filter(|_| quality != Quality::Low) {
                let flicker = light::flicker(self.milliseconds, piece.id());
                frame.point_light(foot - Vec2::new(0.0, 8.0), GRID.circle(reach), tweak!(17.0) * flicker);
            }
            let opacity = if self.is_hidden_by(frame, name, foot) { 0.55 } else { 1.0 };
            let mut sprite = frame.sprite(name, foot);
            sprite.frame(number).sort_y(foot.y).opacity(opacity);
            if reach.is_some() {
                sprite.light(Light::Unlit);
            }
        }
    }

    /// Whether the piece at `foot` hides the chest of anyone alive.
    fn is_hidden_by(&self, frame: &Frame, sprite: &str, foot: Vec2) -> bool {
        let bounds = frame.assets().sprite(sprite).map(|sprite| sprite.bounds(0, 0)).unwrap_or_default();
        // The box is wider on one side for the shadow, so the narrower side gives the width.
        let half_width = (-bounds.x).min(bounds.max().x);
        let living = self.figures.iter().zip(self.battle.units()).filter(|each| each.1.is_alive());
        living.map(|each| each.0.feet - foot).any(|at| at.y < 0.0 && at.x.abs() < half_width && at.y - 30.0 > bounds.y)
    }

    fn draw_marks(&self, frame: &mut Frame, forecast: Option<&Outcome>) {
        let field = self.battle.field();
        let mark = |frame: &mut Frame, sprite: &str, cells: &[Cell]| {
            for &cell in cells.iter().filter(|&&cell| field.is_open(cell)) {
                frame.sprite(sprite, pixels(cell));
            }
        };
        if self.is_asking() {
            let from = self.unit().cell;
            let mut range = match self.command().shape(self.unit()) {
                Some(shape @ Shape::Line { .. }) => {
                    shape.aims(field, from).into_iter().flat_map(|aim| shape.cells(field, from, aim)).collect()
                }
                Some(shape) => shape.aims(field, from),
                None => Vec::new(),
            };
            let struck = forecast.map_or(&[][..], |outcome| &outcome.cells);
            range.retain(|cell| !struck.contains(cell));
            mark(frame, "markers/target", &range);
            mark(frame, "markers/area", struck);
            if self.command() == Command::Move {
                mark(frame, "markers/reach", &self.battle.reachable().cells().collect::<Vec<_>>());
            }
        } else if let Some(deed) = self.deed.as_ref().filter(|deed| deed.stage != Stage::Linger)
            && Command::of(deed.outcome.action) != Command::Rest
        {
            mark(frame, "markers/area", &deed.outcome.cells);
        }
        for (figure, unit) in self.figures.iter().zip(self.battle.units()).filter(|each| each.1.is_alive()) {
            frame.sprite(if unit.side == Side::Party { "markers/ally" } else { "markers/foe" }, figure.feet.round());
        }
        if self.phase == Phase::Move {
            let path = self.destination().and_then(|to| self.battle.reachable().path(to)).unwrap_or_default();
            for pair in path.windows(2) {
                for along in [0.5, 1.0] {
                    let at = pixels(pair[0]).lerp(pixels(pair[1]), along);
                    frame.circle(at, 1.5 + 2.0 * along, INK).opacity(0.6);
                    frame.circle(at, 0.5 + 2.0 * along, GOLD);
                }
            }
        }
        if matches!(self.phase, Phase::Move | Phase::Aim) {
            let number = self.looped(frame, "markers/cursor", 0);
            frame.sprite("markers/cursor", pixels(self.cursor)).frame(number);
        }
    }

    fn draw_knife(&self, frame: &mut Frame) {
        if let Some(deed) = self.deed.as_ref().filter(|deed| deed.stage == Stage::Flight) {
            let (along, number) = (deed.clock.value(), self.looped(frame, "effects/knife", 0));
            let height = Vec2::new(0.0, 28.0 + 40.0 * along * (1.0 - along));
            let at = self.figures[self.actor].feet.lerp(deed.middle(), along) - height;
            frame.sprite("effects/knife", at).frame(number);
        }
    }

    /// Over each head: health and the gauge, what the picked command would do, and whose turn it is.
    fn draw_badges(&self, frame: &mut Frame, forecast: Option<&Outcome>, text_height: u16) {
        for (at, (figure, unit)) in self.figures.iter().zip(self.battle.units()).enumerate() {
            if !unit.is_alive() {
                continue;
            }
            let top = figure.feet.round() - Vec2::new(0.0, 60.0);
            panels::badge(frame, top, unit, figure.trail.value());
            let change = forecast.and_then(|outcome| outcome.changes.iter().find(|change| change.unit == at));
            if let Some(change) = change {
                panels::forecast(frame, top, change, text_height);
            } else if at == self.actor && self.is_asking() {
                let number = self.looped(frame, "markers/turn", 0);
                frame.sprite("markers/turn", top - Vec2::new(0.0, 3.0)).frame(number);
            }
        }
    }
}
