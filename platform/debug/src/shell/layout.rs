//! How the window is shared out. Nothing lies over the game: its picture shrinks to make room.

use super::Facts;
use crate::{Cut, theme};
use rushlight_commands::Rect;

pub(super) struct Layout {
    /// Where the game's picture may go.
    pub stage: Rect,
    pub panel: Rect,
    pub timeline: Rect,
    /// The strips under the stage. Those that are not needed have no height.
    pub mistake: Rect,
    pub plots: Rect,
    pub hints: Rect,
}

impl Layout {
    pub fn new(size: [u32; 2], facts: &Facts) -> Self {
        let (em, mut stage) = (theme::em(size), Rect::from((0, 0, size[0] as i32, size[1] as i32)));
        let timeline = stage.cut_bottom((6.0 * em).min((stage.height / 2.0).floor()));
        let panel = stage.cut_right((25.0 * em).min((stage.width / 2.0).floor()));
        // The strips are all as tall, so the picture holds still when one takes another's place.
        let (height, has_room) =
            ((8.0 * em).min((stage.height / 3.0).floor()), stage.height >= 30.0 * em && stage.width >= 42.0 * em);
        let mut strip = |is_needed: bool| stage.cut_bottom(if is_needed { height } else { 0.0 });
        let (plots, mistake) = (strip(facts.has_plots), strip(facts.mistake.is_some()));
        let hints = strip(has_room && !facts.has_plots && facts.mistake.is_none());
        Self { stage, panel, timeline, mistake, plots, hints }
    }
}
