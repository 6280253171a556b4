//! How a unit looks, which lags a little behind what the rules say of it.

use super::pixels;
use rushlight_api::prelude::*;
use rushlight_kit::tactics::{Unit, distance};
use rushlight_kit::{Cell, ClipPlayer, Ease, Tween};

/// The frame of an attack on which the blow lands, or leaves the hand.
const BLOW_FRAME: u32 = 3;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pose {
    #[default]
    Idle,
    Walk,
    Attack,
    Hurt,
    Fall,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Figure {
    /// In pixels.
    pub feet: Vec2,
    /// The row of its sheets.
    direction: u32,
    pose: Pose,
    player: ClipPlayer,
    /// The pale end of the health bar, which drains after a wound.
    pub trail: Tween,
    health: i32,
}

impl Figure {
    /// It faces the nearest of its enemies among `all`.
    pub fn new(unit: &Unit, all: &[Unit]) -> Self {
        let trail = Tween::new(unit.health as f32, unit.health as f32, 0.0);
        let mut figure = Self { feet: pixels(unit.cell), trail, health: unit.health, ..Self::default() };
        let enemies = all.iter().filter(|other| other.side != unit.side && other.is_alive());
        if let Some(enemy) = enemies.min_by_key(|other| distance(other.cell, unit.cell)) {
            figure.face(unit.cell, enemy.cell);
        }
        figure.strike(if unit.is_alive() { Pose::Idle } else { Pose::Fall });
        figure
    }

    pub fn update(&mut self, unit: &Unit, assets: &Assets, input: &Input) {
        if std::mem::replace(&mut self.health, unit.health) != unit.health {
            self.trail = Tween::new(self.trail.value(), unit.health as f32, 0.7).ease(Ease::In);
        }
        self.trail.update(input.dt());
        // A mod may name a unit that it has no pictures for, and the turn must not wait for them.
        let is_over = assets.sprite(&self.sheet(unit)).is_none_or(|sprite| {
            self.player.update(&sprite, input);
            self.player.is_finished()
        });
        if is_over && matches!(self.pose, Pose::Attack | Pose::Hurt) {
            self.strike(Pose::Idle);
        }
    }

    pub fn strike(&mut self, pose: Pose) {
        match (std::mem::replace(&mut self.pose, pose), pose) {
            (Pose::Idle, Pose::Idle) | (Pose::Walk, Pose::Walk) => return,
            // Each pose has its own sheet, in which the last one's frame would mean nothing.
            _ => self.player = ClipPlayer::default(),
        }
        if !matches!(pose, Pose::Idle | Pose::Walk) {
            self.player.once("");
        }
    }

    pub fn has_struck(&self) -> bool {
        self.pose != Pose::Attack || self.player.frame() >= BLOW_FRAME
    }

    pub fn face(&mut self, from: Cell, to: Cell) {
        let (x, y) = (to.0 - from.0, to.1 - from.1);
        self.direction = match (x.abs() > y.abs(), x.signum(), y.signum()) {
            (true, 1, _) => 3,
            (true, ..) => 1,
            (_, _, 1) => 0,
            (_, _, -1) => 2,
            _ => self.direction,
        };
    }

    /// What the pointer can pick it by.
    pub fn body(&self) -> Rect {
        Rect::new(self.feet.x - 11.0, self.feet.y - 48.0, 22.0, 48.0)
    }

    pub fn draw(&self, frame: &mut Frame, unit: &Unit, opacity: f32) {
        // The fallen can be walked over.
        let (sheet, depth) = (self.sheet(unit), if unit.is_alive() { self.feet.y } else { self.feet.y - 15.0 });
        // A blow adds the sprite to itself. A flash of plain white would turn its shadow white too.
        let is_struck = matches!(self.pose, Pose::Hurt | Pose::Fall) && self.player.frame() == 0;
        for pass in 0..if is_struck { 4 } else { 1 } {
            let mut sprite = frame.sprite(&sheet, self.feet.round());
            sprite.direction(self.direction).frame(self.player.frame()).sort_y(depth).opacity(opacity);
            if pass > 0 {
                sprite.blend(Blend::Add).light(Light::Unlit);
            }
        }
    }

    fn sheet(&self, unit: &Unit) -> String {
        format!("units/{}-{}", looks(unit), ["idle", "walk", "attack", "hurt", "fall"][self.pose as usize])
    }
}

/// The name of a unit's sheets and portrait.
pub fn looks(unit: &Unit) -> &str {
    Some(unit.extra.get("sprite")).filter(|name| !name.is_empty()).unwrap_or(&unit.id)
}
