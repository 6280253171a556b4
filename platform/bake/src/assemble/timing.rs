//! The durations and named animations of sheets.

use super::{Text, append};
use crate::formats::settings::Settings;
use crate::formats::sprite::{Animation, Order, Sprite};
use crate::report::Fault;
use rushlight_api::pack::layout::{ClipRecord, TimingRecord, playback};
use rushlight_commands::Handle;

/// For a frame that has no duration among others that do.
const DEFAULT_MS: u32 = 100;

/// How one sheet plays.
#[derive(Default)]
pub struct Timing<'a> {
    /// One for each frame of a direction, or none.
    durations: Vec<u32>,
    animations: Vec<&'a Animation>,
}

impl<'a> Timing<'a> {
    /// That of `own`, if the sheet's frames are a file's, with `settings` laid over it.
    pub fn new(own: Option<&'a Sprite>, settings: &'a Settings, frames: u32) -> Result<Self, Fault> {
        let count = frames as usize;
        let stored = own.map_or(&[][..], |sprite| &sprite.frames[..count]).iter().map(|frame| frame.duration_ms);
        let durations = match settings.durations[..] {
            [] if stored.clone().all(|ms| ms == 0) => Vec::new(),
            [] => stored.map(|ms| if ms == 0 { DEFAULT_MS } else { ms }).collect(),
            [each] => vec![each; count],
            ref all if all.len() == count => all.to_vec(),
            ref all => {
                let cause = format!("there are {} durations for {frames} frames", all.len());
                return Err(Fault::new(cause, "give one for each frame of a direction, or one for all"));
            }
        };
        let is_kept = |own: &&Animation| settings.animations.iter().all(|other| other.name != own.name);
        let kept = own.iter().flat_map(|sprite| &sprite.animations).filter(is_kept);
        let animations: Vec<_> = kept.chain(&settings.animations).collect();
        animations.iter().try_for_each(|animation| animation.check(frames))?;
        Ok(Self { durations, animations })
    }
}

/// The pack's records.
#[derive(Default)]
pub struct Timings {
    pub records: Vec<TimingRecord>,
    pub durations: Vec<u32>,
    pub clips: Vec<ClipRecord>,
}

impl Timings {
    pub fn add(&mut self, handle: Handle, timing: &Timing, text: &mut Text) {
        if timing.durations.is_empty() && timing.animations.is_empty() {
            return;
        }
        let clip = |&&Animation { ref name, first, last, order, repeat }: &&Animation| {
            let playback = match order {
                Order::Forward => playback::FORWARD,
                Order::Reverse => playback::REVERSE,
                Order::PingPong => playback::PING_PONG,
                Order::PingPongReverse => playback::PING_PONG_REVERSE,
            };
            ClipRecord { name: text.add(name), first, last, playback, repeats: repeat }
        };
        let clips = append(&mut self.clips, timing.animations.iter().map(clip));
        let durations = append(&mut self.durations, timing.durations.iter().copied());
        self.records.push(TimingRecord { handle, durations, clips });
    }
}
