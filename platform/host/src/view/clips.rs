//! The animations that a sprite or an object table offers, each spelled out frame by frame.

use crate::terminal::count;
use rushlight_api::Assets;
use rushlight_api::pack::{self, Playback, SpriteInfo};
use rushlight_commands::raw::Sheet;
use rushlight_commands::{Handle, Rect};

/// How long a frame shows if its file does not say, as in a game.
const DEFAULT_MILLISECONDS: u32 = 100;
/// An object's speed counts 256ths of a frame for each 40 ms.
const MILLISECONDS_AT_SPEED_1: u32 = 256 * 40;

#[derive(Clone, Default)]
pub(super) struct Clip {
    pub name: String,
    /// Its frames and their order, in a few words.
    pub detail: String,
    pub sheet: Sheet,
    /// The box around every frame of the sheet, relative to the anchor.
    pub canvas: Rect,
    /// One round of it: each frame, and how many milliseconds it shows.
    pub steps: Vec<(u32, u32)>,
}

impl Clip {
    /// All of the sprite's frames, and then its named animations.
    pub(super) fn of_sprite(assets: Assets, name: &str) -> Option<Vec<Self>> {
        let (sprite, mut whole) = (assets.sprite(name)?, Self::blank(assets, Handle::new(name))?);
        let timed = |frame| (frame, sprite.duration(frame).unwrap_or(DEFAULT_MILLISECONDS));
        let named = |clip: pack::Clip| {
            let (first, last) = clip.frames().into_inner();
            let (order, frames): (_, Vec<u32>) = match clip.playback() {
                Playback::Reverse => (" reverse", (first..=last).rev().collect()),
                Playback::PingPong => (" ping-pong", (first..=last).chain((first + 1..last).rev()).collect()),
                Playback::PingPongReverse => (" pong-ping", (first..=last).rev().chain(first + 1..last).collect()),
                _ => ("", (first..=last).collect()),
            };
            let range = if first == last { first.to_string() } else { format!("{first}-{last}") };
            let repeats = clip.repeats().map(|times| format!(" x{times}")).unwrap_or_default();
            let steps = frames.into_iter().map(timed).collect();
            Self { name: clip.name().into(), detail: format!("{range}{order}{repeats}"), steps, ..whole.clone() }
        };
        let mut clips: Vec<_> = sprite.clips().map(named).collect();
        (whole.name, whole.steps) = ("All frames".into(), (0..sprite.frames()).map(timed).collect());
        whole.detail = format!("0-{}", sprite.frames().saturating_sub(1));
        clips.insert(0, whole);
        Some(clips)
    }

    /// Each mode that has a sheet, in the table's order.
    pub(super) fn of_objects(assets: Assets) -> Vec<Self> {
        let mut kinds: Vec<_> = assets.objects().collect();
        kinds.sort_by_key(|kind| kind.id());
        let modes = kinds.into_iter().flat_map(|kind| kind.modes().map(move |mode| (kind, mode)));
        let clips = modes.filter_map(|(kind, mode)| {
            let animation = kind.animation(mode)?;
            let duration = MILLISECONDS_AT_SPEED_1.checked_div(animation.speed.into());
            let frames = (animation.start..animation.frames).take(duration.map_or(1, |_| usize::MAX));
            Some(Self {
                name: format!("{} {}", kind.name(), mode.code()),
                detail: count(animation.frames.into(), "frame"),
                steps: frames.map(|frame| (frame.into(), duration.unwrap_or(DEFAULT_MILLISECONDS).max(1))).collect(),
                ..Self::blank(assets, animation.sprite)?
            })
        });
        clips.collect()
    }

    fn blank(assets: Assets, handle: Handle) -> Option<Self> {
        let sheet = *assets.art().sheet(handle)?;
        Some(Self { sheet, canvas: canvas(assets, &sheet, assets.sprite(handle)?), ..Self::default() })
    }

    /// Of one round, in milliseconds.
    pub(super) fn length(&self) -> u64 {
        self.steps.iter().map(|&(_, duration)| u64::from(duration)).sum()
    }

    pub(super) fn facts(&self) -> [(&'static str, String); 3] {
        let Self { sheet, canvas, .. } = self;
        let frames = match sheet.directions {
            1 => sheet.frames.to_string(),
            directions => format!("{} x {directions} directions", sheet.frames),
        };
        [
            ("Size", format!("{} x {}", canvas.width, canvas.height)),
            ("Anchor", format!("{}, {}", -canvas.x as i32, -canvas.y as i32)),
            ("Frames", frames),
        ]
    }
}

fn canvas(assets: Assets, sheet: &Sheet, sprite: SpriteInfo) -> Rect {
    let art = assets.art();
    let frames = (0..sheet.directions).flat_map(|direction| (0..sheet.frames).map(move |frame| (direction, frame)));
    union(frames.flat_map(|(direction, frame)| {
        let cell = art.frame(sheet, direction, frame).copied().unwrap_or_default();
        let ([x, y], [width, height]) = (cell.cell_offset.map(f32::from), cell.cell_size.map(f32::from));
        [Rect::new(x, y, width, height), sprite.bounds(direction, frame)]
    }))
}

/// The box around those of `boxes` that are not empty.
pub(super) fn union(boxes: impl Iterator<Item = Rect>) -> Rect {
    let join = |a: Rect, b: Rect| {
        let (x, y) = (a.x.min(b.x), a.y.min(b.y));
        Rect::new(x, y, a.max().x.max(b.max().x) - x, a.max().y.max(b.max().y) - y)
    };
    boxes.filter(|area| area.width > 0.0 && area.height > 0.0).reduce(join).unwrap_or_default()
}
