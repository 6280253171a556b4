//! The object table: how each kind of scenery animates, shines and blocks the way.

use super::layout::KindRecord;
use rushlight_commands::raw::Art;
use rushlight_commands::{Handle, Vec2};
use serde::{Deserialize, Serialize};

/// One of an object's eight animations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// At rest: `nu`.
    #[default]
    #[serde(rename = "nu")]
    Neutral,
    /// Being operated: `op`. Unless it loops, it leads to [`Mode::On`].
    #[serde(rename = "op")]
    Operating,
    /// Lit, open or active: `on`.
    On,
    /// The game's own: `s1`.
    S1,
    /// The game's own: `s2`.
    S2,
    /// The game's own: `s3`.
    S3,
    /// The game's own: `s4`.
    S4,
    /// The game's own: `s5`.
    S5,
}

impl Mode {
    /// Every mode, in the order of the table's columns.
    pub const ALL: [Self; 8] =
        [Self::Neutral, Self::Operating, Self::On, Self::S1, Self::S2, Self::S3, Self::S4, Self::S5];

    /// The two letters that end its sheet's name.
    pub fn code(self) -> &'static str {
        ["nu", "op", "on", "s1", "s2", "s3", "s4", "s5"][self as usize]
    }

    /// The mode with these two letters, in either case.
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.code().eq_ignore_ascii_case(code.trim()))
    }
}

/// What an object does in one [`Mode`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Animation {
    /// The sprite to draw.
    pub sprite: Handle,
    /// The number of frames.
    pub frames: u16,
    /// How far it advances in a twenty-fifth of a second, in 256ths of a frame.
    pub speed: u16,
    /// The first frame, to which a loop also returns.
    pub start: u16,
    /// Whether it starts again, or stops on its last frame.
    pub looping: bool,
    /// The diameter of the light it casts, or 0.
    pub light: f32,
}

impl Animation {
    /// A loop of `frames` at `speed`, for something that is not in the object table.
    pub const fn looping(sprite: Handle, frames: u16, speed: u16) -> Self {
        Self { sprite, frames, speed, start: 0, looping: true, light: 0.0 }
    }

    /// Like [`Animation::looping`], but it stops on its last frame.
    pub const fn once(sprite: Handle, frames: u16, speed: u16) -> Self {
        Self { looping: false, ..Self::looping(sprite, frames, speed) }
    }
}

/// A row of the object table.
#[derive(Clone, Copy, Debug)]
pub struct ObjectKind<'a> {
    name: &'a str,
    record: &'a KindRecord,
}

impl<'a> ObjectKind<'a> {
    pub(super) fn new(art: &Art<'a>, record: &'a KindRecord) -> Self {
        Self { name: art.text(record.name), record }
    }

    /// Its name in the table, which is the class that places it on a map.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// The hash of its name, to keep in game state.
    pub fn handle(self) -> Handle {
        self.record.handle
    }

    /// Its row in the table, from 0.
    pub fn id(self) -> u32 {
        self.record.id
    }

    /// What it does in `mode`, if it has that mode.
    pub fn animation(self, mode: Mode) -> Option<Animation> {
        let mode = &self.record.modes[mode as usize];
        (mode.frames > 0).then_some(Animation {
            sprite: mode.sheet,
            frames: mode.frames,
            speed: mode.speed,
            start: mode.start,
            looping: mode.looping != 0,
            light: mode.light,
        })
    }

    /// The modes that it has.
    pub fn modes(self) -> impl Iterator<Item = Mode> {
        Mode::ALL.into_iter().filter(move |&mode| self.animation(mode).is_some())
    }

    /// Whether all objects of this kind animate in step, with no jitter in speed or phase.
    pub fn is_synchronized(self) -> bool {
        self.record.synchronized != 0
    }

    /// How far its sprite is drawn from its position, in pixels.
    pub fn offset(self) -> Vec2 {
        Vec2::new(self.record.offset[0].into(), self.record.offset[1].into())
    }

    /// The radius of the circle that it blocks, or 0.
    pub fn radius(self) -> f32 {
        self.record.radius
    }
}
