//! One tick of input on an open screen, by keys and pads.

use super::controls::{self, ACCEPT, Step};
use super::layout::Layout;
use super::menu::{Cue, Event, Menu};
use super::page::{Kind, Page, Slider, Widget};
use rushlight_api::{Input, Key, Stick};
use serde::{Deserialize, Serialize};

const LINES_PER_NOTCH: f32 = 3.0;
/// With the right stick all the way over.
const LINES_PER_SECOND: f32 = 36.0;

/// What decides how far a screen is scrolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Scrolling {
    /// Text is read from its start, and a page without any shows its focus.
    #[default]
    Untouched,
    /// The focus stays in sight, even if the window or the text changes size.
    Following,
    /// The player has scrolled, or is using the pointer, under which nothing should slide away.
    Free,
}

impl Menu {
    /// The focused widget and the scroll, made to agree with a page that may have changed since the last update.
    pub(super) fn place(&self, page: &Page, layout: &Layout) -> (Option<usize>, f32) {
        let focus = page.find_focus(&self.focus);
        let follows = match self.scrolling {
            Scrolling::Untouched => page.widgets.iter().all(|widget| widget.kind != Kind::Text),
            scrolling => scrolling == Scrolling::Following,
        };
        let revealed = focus.filter(|_| follows).map(|at| layout.reveal(page, at, self.scroll));
        (focus, revealed.unwrap_or(layout.clamp(self.scroll)))
    }
}

/// A menu together with the page that it shows on this tick.
pub(super) struct Turn<'t, 'p> {
    pub menu: &'t mut Menu,
    pub page: &'p Page,
    pub layout: &'t Layout<'p>,
    pub focus: Option<usize>,
}

impl<'t, 'p> Turn<'t, 'p> {
    pub fn new(menu: &'t mut Menu, page: &'p Page, layout: &'t Layout<'p>) -> Self {
        let (focus, scroll) = menu.place(page, layout);
        let name = focus.map_or("", |at| &page.widgets[at].name);
        if menu.focus != name {
            (menu.focus, menu.grip) = (name.into(), None);
        }
        menu.scroll = scroll;
        Self { menu, page, layout, focus }
    }

    /// Does one thing at most, so that nothing is pressed in the tick that the focus reaches it, unseen.
    pub fn play(mut self, input: &Input, pointer_moved: bool) -> Option<Event<'p>> {
        let step = self.menu.repeat.update(input);
        if self.uses_button(input) {
            return self.use_button(input);
        }
        if controls::pressed(input, ACCEPT) {
            return self.focus_in_sight().and_then(|at| self.press(at));
        }
        if let Some((step, is_new)) = step {
            return self.step(step, is_new);
        }
        if pointer_moved {
            self.hover(input);
        }
        let lines = input.stick(Stick::Right).y * LINES_PER_SECOND * input.dt() - input.wheel().y * LINES_PER_NOTCH;
        let ends = f32::from(input.pressed(Key::End)) - f32::from(input.pressed(Key::Home));
        self.scroll_by(lines * self.layout.line + ends * self.layout.max_scroll);
        None
    }

    /// Does what Enter does to widget number `at`.
    pub fn press(&mut self, at: usize) -> Option<Event<'p>> {
        let widget = &self.page.widgets[at];
        match widget.kind {
            Kind::Button | Kind::Footer => {
                // Of a confirmation's two answers, only the first sounds like leaving.
                let is_way_out = widget.closes && !self.page.widgets[..at].iter().any(|other| other.closes);
                self.menu.cue = Some(if is_way_out { Cue::Back } else { Cue::Accept });
                if widget.closes {
                    self.menu.close();
                }
                Some(Event::Pressed(&widget.name))
            }
            Kind::Binding { .. } => {
                self.menu.start_listening();
                self.menu.cue = Some(Cue::Accept);
                None
            }
            _ => self.choose(widget, 1),
        }
    }

    /// Moves a choice on by one option, around its ends.
    pub fn choose(&mut self, widget: &'p Widget, sign: isize) -> Option<Event<'p>> {
        let Kind::Choice { options, chosen } = &widget.kind else { return None };
        let next = (*chosen as isize + sign).rem_euclid(options.len() as isize) as usize;
        self.changed(next != *chosen, Event::Chose(&widget.name, next))
    }

    pub fn slide(&mut self, widget: &'p Widget, slider: &Slider, value: i64) -> Option<Event<'p>> {
        let value = value.clamp(slider.min, slider.max);
        self.changed(value != slider.value, Event::Slid(&widget.name, value as i32))
    }

    fn changed(&mut self, is_changed: bool, event: Event<'p>) -> Option<Event<'p>> {
        self.menu.cue = is_changed.then_some(Cue::Move);
        is_changed.then_some(event)
    }

    pub fn move_focus(&mut self, to: usize) {
        if self.focus.replace(to) != Some(to) {
            (self.menu.focus, self.menu.cue) = (self.page.widgets[to].name.clone(), Some(Cue::Move));
        }
    }

    /// Scrolls, and takes the focus along to the nearest row that still shows.
    pub fn scroll_by(&mut self, pixels: f32) {
        let scroll = self.layout.clamp(self.menu.scroll + pixels);
        if scroll == self.menu.scroll || pixels.is_nan() {
            return;
        }
        (self.menu.scroll, self.menu.scrolling) = (scroll, Scrolling::Free);
        let Some(focus) = self.focus.filter(|&at| !self.shows(at)) else { return };
        let shown = self.stops(true).into_iter().filter(|&at| self.shows(at));
        if let Some(nearest) = shown.min_by_key(|at| at.abs_diff(focus)) {
            (self.focus, self.menu.focus) = (Some(nearest), self.page.widgets[nearest].name.clone());
        }
    }

    fn step(&mut self, step: Step, is_new: bool) -> Option<Event<'p>> {
        let (sign, layout) = (step.sign(), self.layout);
        match step {
            Step::PageUp | Step::PageDown => {
                self.scroll_by(sign as f32 * (layout.view.height - 2.0 * layout.line).max(layout.line));
            }
            Step::Up | Step::Down if self.has_more_to_read(sign) => self.scroll_by(sign as f32 * 2.0 * layout.line),
            Step::Up | Step::Down => self.walk(&self.column(), sign, is_new),
            Step::Left | Step::Right => {
                let widget = &self.page.widgets[self.focus_in_sight()?];
                match &widget.kind {
                    Kind::Slider(slider) => {
                        return self.slide(widget, slider, slider.value + sign as i64 * slider.step);
                    }
                    // Held down, it would flip a setting such as fullscreen a dozen times a second.
                    Kind::Choice { .. } if is_new => return self.choose(widget, sign),
                    Kind::Footer => self.walk(&self.stops(false), sign, false),
                    _ => {}
                }
            }
        }
        None
    }

    /// Whether up or down should scroll, because text lies that way and no row that could take the focus.
    fn has_more_to_read(&self, sign: isize) -> bool {
        let rows = self.stops(true);
        let last = if sign < 0 { rows.first() } else { rows.last() };
        let is_at_last = self.focus.is_none_or(|at| !self.shows(at) || last.is_none_or(|&last| last == at));
        is_at_last && self.layout.clamp(self.menu.scroll + sign as f32) != self.menu.scroll
    }

    /// What up and down go through. The footer is one stop, unless there is nothing else for them to do.
    fn column(&self) -> Vec<usize> {
        let (mut rows, footer) = (self.stops(true), self.stops(false));
        if rows.is_empty() && self.layout.bar.is_none() {
            return footer;
        }
        rows.extend(self.focus.filter(|at| footer.contains(at)).or(footer.first().copied()));
        rows
    }

    /// Moves the focus along `stops`. A held key stops at the end, and only a new press goes around.
    fn walk(&mut self, stops: &[usize], sign: isize, wraps: bool) {
        let Some(here) = stops.iter().position(|&at| Some(at) == self.focus) else { return };
        let (next, count) = (here as isize + sign, stops.len() as isize);
        self.move_focus(stops[if wraps { next.rem_euclid(count) } else { next.clamp(0, count - 1) } as usize]);
        self.follow();
    }

    /// The rows, or else the footer's buttons, that can take the focus.
    fn stops(&self, rows: bool) -> Vec<usize> {
        let widgets = &self.page.widgets;
        (0..widgets.len()).filter(|&at| widgets[at].takes_focus() && widgets[at].is_row() == rows).collect()
    }

    /// The focus, if it shows. If not it is brought into sight, so that nobody presses what they cannot see.
    fn focus_in_sight(&mut self) -> Option<usize> {
        let seen = self.focus.filter(|&at| self.shows(at));
        self.follow();
        seen
    }

    fn follow(&mut self) {
        self.menu.scrolling = Scrolling::Following;
        self.menu.scroll = self.menu.place(self.page, self.layout).1;
    }

    fn shows(&self, at: usize) -> bool {
        self.layout.shows(self.page, at, self.menu.scroll)
    }
}
