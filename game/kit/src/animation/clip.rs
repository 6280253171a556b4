//! Plays a sprite's tagged animations at their file's own durations.

use rushlight_api::Input;
use rushlight_api::pack::{Clip, Playback, SpriteInfo};
use serde::{Deserialize, Serialize};

/// Something that happened to a [`ClipPlayer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClipEvent {
    /// It came to this frame, as the sprite numbers them. A frame that is shorter than a tick is also told.
    Frame(u32),
    /// Its last frame has had its time.
    Finished,
}

/// A place in one of a sprite's clips. It holds only the tag and the time, so the sprite may be reloaded under it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClipPlayer {
    tag: String,
    is_once: bool,
    /// The updates since it started. Whole milliseconds would not add up at 60 ticks a second.
    ticks: u64,
    frame: u32,
    is_finished: bool,
}

impl ClipPlayer {
    /// Plays the clip whose tag is `clip`. If that is already playing it goes on, so this can be called on every tick.
    ///
    /// A tag that the sprite lacks, such as `""`, plays all of its frames.
    pub fn play(&mut self, clip: &str) {
        self.start(clip, false);
    }

    /// Like [`play`](Self::play), but it stops after one round if its file would have it loop for ever.
    pub fn once(&mut self, clip: &str) {
        self.start(clip, true);
    }

    /// Goes back to the start of the clip that is playing, or has finished.
    pub fn restart(&mut self) {
        (self.ticks, self.is_finished) = (0, false);
    }

    fn start(&mut self, clip: &str, is_once: bool) {
        if clip != self.tag || is_once != self.is_once {
            *self = Self { tag: clip.into(), is_once, frame: self.frame, ..Self::default() };
        }
    }

    /// Advances by a tick, and returns what happened, in order. The first call shows the clip's first frame.
    pub fn update(&mut self, sprite: &SpriteInfo, input: &Input) -> Vec<ClipEvent> {
        let mut events = Vec::new();
        if self.is_finished {
            return events;
        }
        let clip = sprite.clip(&self.tag).unwrap_or_else(|| sprite.all_frames());
        let end = clip.duration().or_else(|| self.is_once.then(|| one_round(sprite, clip)));
        let time = |ticks: u64| ticks * 1000 / u64::from(input.tick_rate().max(1));
        let first = self.ticks.checked_sub(1).map_or(0, |before| time(before) + 1);
        for now in first..=time(self.ticks) {
            self.is_finished = end.is_some_and(|end| now >= end);
            if self.is_finished {
                events.push(ClipEvent::Finished);
                break;
            }
            let frame = clip.frame_at(now);
            if frame != self.frame || now == 0 {
                self.frame = frame;
                events.push(ClipEvent::Frame(frame));
            }
        }
        self.ticks += 1;
        events
    }

    /// The tag of the clip that is playing.
    pub fn clip(&self) -> &str {
        &self.tag
    }

    /// The frame to draw, as of the last update.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Whether it has stopped on its last frame.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }
}

/// The milliseconds until a loop is back at its start.
pub(crate) fn one_round(sprite: &SpriteInfo, clip: Clip) -> u64 {
    // As `Clip` has it.
    let lasts = |frame| u64::from(sprite.duration(frame).unwrap_or(100));
    let turns = matches!(clip.playback(), Playback::PingPong | Playback::PingPongReverse);
    let way_back = (clip.frames().start() + 1..*clip.frames().end()).filter(|_| turns);
    clip.frames().chain(way_back).map(lasts).sum()
}
