//! What scripts have put on the screen.

use crate::animation::clip::one_round;
use rushlight_api::pack::Clip;
use rushlight_api::{Assets, Frame, OrderedMap, Rect, Vec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Look {
    pub marks: Vec<Mark>,
    /// By the name of the actor or object.
    pub poses: OrderedMap<String, Pose>,
    /// The target of an `animate` under way, which covers its pose.
    pub animation: Option<(String, Pose)>,
    pub colors: OrderedMap<u8, u32>,
    pub fade: Fade,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Mark {
    Text(String, Vec2, Option<u8>),
    Box(Rect, u8),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Fade {
    pub color: u32,
    /// Where the `fade` under way began.
    pub from: f32,
    pub amount: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pose {
    pub sprite: String,
    /// Empty for all of the sprite's frames.
    pub clip: String,
    pub seconds: f64,
}

impl Pose {
    pub fn clip<'a>(&self, assets: &Assets<'a>) -> Result<Clip<'a>, String> {
        let sprite = assets.sprite(&self.sprite).ok_or_else(|| format!("data/ has no sprite `{}`", self.sprite))?;
        let clip = if self.clip.is_empty() { Some(sprite.all_frames()) } else { sprite.clip(&self.clip) };
        clip.ok_or_else(|| format!("the sprite `{}` has no clip `{}`", self.sprite, self.clip))
    }

    /// The milliseconds that it takes to play once.
    pub fn length(&self, assets: &Assets) -> Result<u64, String> {
        let (clip, sprite) = (self.clip(assets)?, assets.sprite(&self.sprite));
        Ok(clip.duration().or(sprite.map(|sprite| one_round(&sprite, clip))).unwrap_or(0))
    }

    pub fn milliseconds(&self) -> u64 {
        (self.seconds * 1000.0) as u64
    }
}

impl Look {
    /// Drops what lasts only as long as a script.
    pub fn end_script(&mut self) {
        (self.marks, self.poses, self.animation) = Default::default();
    }

    pub fn sprite_of(&self, assets: &Assets, target: &str) -> Option<(&str, u32)> {
        let animation = self.animation.as_ref().filter(|animation| animation.0 == target);
        let pose = animation.map(|animation| &animation.1).or(self.poses.get(target))?;
        Some((&pose.sprite, pose.clip(assets).ok()?.frame_at(pose.milliseconds())))
    }

    pub fn paint_palette(&self, frame: &mut Frame) {
        let palette = frame.default_palette();
        let mut palette = frame.edit_palette(palette);
        for (&index, &color) in &self.colors {
            palette.set(index, color);
        }
        if self.fade.amount > 0.0 {
            palette.fade(self.fade.color, self.fade.amount);
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        if self.marks.is_empty() {
            return;
        }
        // A fork has no fade, so a caption can stand on a faded screen.
        let (palette, white) = (frame.default_palette(), frame.nearest(0xff_ffff));
        let palette = frame.fork_palette(palette);
        for mark in &self.marks {
            match mark {
                Mark::Text(words, at, color) => _ = frame.text(words, *at, color.unwrap_or(white)).palette(palette),
                Mark::Box(area, color) => _ = frame.rect(*area, *color).palette(palette),
            }
        }
    }
}
