//! One tick of input on an open screen, by the pointer.

use super::brush::inset;
use super::menu::Event;
use super::page::Kind;
use super::turn::{Scrolling, Turn};
use rushlight_api::{Input, MouseButton, Vec2};
use serde::{Deserialize, Serialize};

/// How far outside the bar or a slider's track a press still takes hold.
const SLACK: f32 = 5.0;

/// What the pointer's button went down on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Grip {
    /// The focused widget, which acts if the button comes up over it.
    Widget,
    /// The focused slider's track.
    Track,
    /// The bar's thumb, this far from its top.
    Thumb(f32),
}

impl<'p> Turn<'_, 'p> {
    /// Only a pointer that moves takes the focus, or one at rest would fight the keys.
    pub fn hover(&mut self, input: &Input) {
        if let Some(at) = input.pointer().and_then(|point| self.widget_at(point)) {
            self.move_focus(at);
            self.menu.scrolling = Scrolling::Free;
        }
    }

    pub fn uses_button(&self, input: &Input) -> bool {
        self.menu.grip.is_some() || input.pressed(MouseButton::Left)
    }

    pub fn use_button(&mut self, input: &Input) -> Option<Event<'p>> {
        let (point, held) = (input.pointer(), self.menu.grip.take());
        let point = point?;
        let grip = held.or_else(|| self.take_hold(input, point))?;
        let is_down = input.held(MouseButton::Left) && !input.released(MouseButton::Left);
        self.menu.grip = is_down.then_some(grip);
        match grip {
            Grip::Widget if is_down => None,
            Grip::Widget => self.click(point),
            Grip::Track => self.drag_slider(point),
            Grip::Thumb(offset) => {
                self.drag_thumb(point.y - offset);
                None
            }
        }
    }

    fn take_hold(&mut self, input: &Input, point: Vec2) -> Option<Grip> {
        let bar = self.layout.bar.zip(self.layout.thumb(self.menu.scroll));
        if let Some((_, thumb)) = bar.filter(|(bar, _)| inset(*bar, -SLACK).contains(point)) {
            let offset = point.y - thumb.y;
            return Some(Grip::Thumb(if (0.0..thumb.height).contains(&offset) { offset } else { thumb.height / 2.0 }));
        }
        let at = self.widget_at(point)?;
        self.hover(input);
        let track = inset(self.layout.cells[at].control, -SLACK);
        let is_slider = matches!(self.page.widgets[at].kind, Kind::Slider(_));
        Some(if is_slider && (track.x..track.max().x).contains(&point.x) { Grip::Track } else { Grip::Widget })
    }

    fn click(&mut self, point: Vec2) -> Option<Event<'p>> {
        let at = self.widget_at(point).filter(|&at| Some(at) == self.focus)?;
        let (widget, control) = (&self.page.widgets[at], self.layout.cells[at].control);
        let is_on_left_arrow = (control.x - SLACK..control.x + control.width / 3.0).contains(&point.x);
        match widget.kind {
            Kind::Choice { .. } if is_on_left_arrow => self.choose(widget, -1),
            _ => self.press(at),
        }
    }

    fn drag_slider(&mut self, point: Vec2) -> Option<Event<'p>> {
        let at = self.focus?;
        let (widget, track) = (&self.page.widgets[at], self.layout.cells[at].control);
        let Kind::Slider(slider) = &widget.kind else { return None };
        self.slide(widget, slider, slider.value_at((point.x - track.x) / track.width.max(1.0)))
    }

    fn drag_thumb(&mut self, top: f32) {
        let Some((bar, thumb)) = self.layout.bar.zip(self.layout.thumb(self.menu.scroll)) else { return };
        // The thumb is drawn on whole pixels, so merely holding it would otherwise nudge a long text.
        if top != thumb.y {
            let share = (top - bar.y) / (bar.height - thumb.height).max(1.0);
            self.scroll_by(share * self.layout.max_scroll - self.menu.scroll);
        }
    }

    fn widget_at(&self, point: Vec2) -> Option<usize> {
        self.layout.widget_at(self.page, point, self.menu.scroll)
    }
}
