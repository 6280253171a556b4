//! The state of a game's menus: the stack of screens, and pausing.

use super::brush::Brush;
use super::controls::{self, BACK, Repeat, START};
use super::gate::Gate;
use super::layout::Layout;
use super::page::Page;
use super::paint::{self, Look};
use super::pointer::Grip;
use super::theme::Theme;
use super::turn::{Scrolling, Turn};
use crate::actions::Rebind;
use crate::cache::Cache;
use rushlight_api::{Control, Device, Frame, Input, Key, Rect, Ruler, Vec2};
use serde::{Deserialize, Serialize};
use std::mem;

/// The screen that opens when the game pauses.
pub const PAUSE: &str = "pause";

/// How long a binding waits for a control.
const WAIT_SECONDS: f32 = 5.0;

/// What the player did on one tick. A name is that of a widget on the [`Page`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'p> {
    /// Pressed a button.
    Pressed(&'p str),
    /// Picked the option with this index.
    Chose(&'p str, usize),
    /// Moved a slider to this value.
    Slid(&'p str, i32),
    /// Gave a binding this control.
    Bound(&'p str, Control),
    /// Paused the game. [`PAUSE`] is open already.
    Paused(PauseCause),
    /// Left the screen by Esc or East, or left [`PAUSE`] by Tab or Start. It is closed already.
    Closed,
}

/// Why the game paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PauseCause {
    /// Esc, Tab or Start.
    Asked,
    /// The window lost the keyboard.
    LostFocus,
    /// A pad was unplugged.
    PadUnplugged,
}

/// A sound for the game to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cue {
    /// The focus, a choice or a slider moved.
    Move,
    /// Something was pressed, bound or opened.
    Accept,
    /// A screen was left, or a binding called off.
    Back,
}

/// A screen with another over it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Covered {
    screen: String,
    focus: String,
    scroll: f32,
    scrolling: Scrolling,
}

/// Which screens are open, and where the player is in them. Keep one in the game's state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    screen: String,
    pub(super) focus: String,
    paused: bool,
    pub(super) scroll: f32,
    pub(super) scrolling: Scrolling,
    pub(super) listening: bool,
    /// Seconds for which the binding has listened.
    waited: f32,
    below: Vec<Covered>,
    device: Device,
    pub(super) cue: Option<Cue>,
    gate: Gate,
    pub(super) repeat: Repeat,
    pub(super) grip: Option<Grip>,
    /// Where the pointer was on the last tick.
    pointer: Option<Vec2>,
    #[serde(skip)]
    ruler: Cache<Ruler>,
}

/// Screens.
impl Menu {
    /// The name of the screen on top, or "" if none is open.
    pub fn screen(&self) -> &str {
        &self.screen
    }

    /// Whether any screen is open.
    pub fn is_open(&self) -> bool {
        !self.screen.is_empty()
    }

    /// Whether [`PAUSE`] is open, on top or under other screens.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Opens `screen` over the present one.
    pub fn open(&mut self, screen: &str) {
        let covered = self.show(Covered { screen: screen.into(), ..Covered::default() });
        if !covered.screen.is_empty() {
            self.below.push(covered);
        }
        self.note_pause();
    }

    /// Goes back to the screen underneath, with the focus and scroll that it had.
    pub fn close(&mut self) {
        let under = self.below.pop().unwrap_or_default();
        self.show(under);
        self.note_pause();
    }

    /// Closes every screen.
    pub fn close_all(&mut self) {
        self.below.clear();
        self.close();
    }

    /// The name of the focused widget. A screen that has just opened has none until its first update.
    pub fn focus(&self) -> &str {
        &self.focus
    }

    /// Gives the focus to the widget called `name`, and scrolls to it.
    pub fn set_focus(&mut self, name: &str) {
        (self.focus, self.scrolling, self.listening, self.grip) = (name.into(), Scrolling::Following, false, None);
    }

    fn show(&mut self, next: Covered) -> Covered {
        self.gate.shut();
        (self.repeat, self.grip, self.listening) = Default::default();
        Covered {
            screen: mem::replace(&mut self.screen, next.screen),
            focus: mem::replace(&mut self.focus, next.focus),
            scroll: mem::replace(&mut self.scroll, next.scroll),
            scrolling: mem::replace(&mut self.scrolling, next.scrolling),
        }
    }

    fn note_pause(&mut self) {
        self.paused = self.screen == PAUSE || self.below.iter().any(|covered| covered.screen == PAUSE);
    }
}

/// Each tick.
impl Menu {
    /// Acts on the player's input. Call it once a tick, before the scene, with the page of the present
    /// [`screen`](Self::screen), or [`Page::scene`] if there is none.
    pub fn update<'p>(&mut self, input: &Input, page: &'p Page) -> Option<Event<'p>> {
        self.gate.begin(input);
        (self.device, self.cue) = (input.device(), None);
        let mut input = self.gate.pass(input);
        let pointer_moved = mem::replace(&mut self.pointer, input.pointer()) != input.pointer();

        if let Some(cause) = self.pause_cause(&input, page) {
            self.open(PAUSE);
            self.cue = (cause == PauseCause::Asked).then_some(Cue::Accept);
            return Some(Event::Paused(cause));
        }
        // Both let go of everything, which must not pass for the end of a click.
        if !input.focused() || input.pad_unplugged() {
            input.hide_all();
            (self.grip, self.listening) = (None, false);
        }
        if self.listening {
            return self.listen(&input, page);
        }
        let resumes = self.screen == PAUSE && controls::pressed(&input, START);
        if resumes || !page.stays && controls::pressed(&input, BACK) {
            self.close();
            self.cue = Some(Cue::Back);
            return Some(Event::Closed);
        }
        if page.is_scene {
            return None;
        }
        let layout =
            Layout::new(page, input.screen(), &mut |text, size, wrap| self.ruler.0.measure_text(text, size, wrap));
        Turn::new(self, page, &layout).play(&input, pointer_moved && input.focused())
    }

    /// The input for the scene: none while a screen is open, and after that without what is still down from it.
    pub fn scene_input(&self, input: &Input) -> Input {
        let mut passed = self.gate.pass(input);
        if self.is_open() {
            passed.hide_all();
        }
        passed
    }

    /// The sound that goes with this tick's update.
    pub fn cue(&self) -> Option<Cue> {
        self.cue
    }

    /// What the player used last, for hints of the game's own.
    pub fn device(&self) -> Device {
        self.device
    }

    /// Draws `page` into the current layer, which should have no camera and no sorting.
    pub fn draw(&self, frame: &mut Frame, page: &Page, theme: &Theme) {
        if page.is_scene {
            return;
        }
        let layout = Layout::new(page, frame.size(), &mut |text, size, wrap| frame.measure_text(text, size, wrap));
        let (focus, scroll) = self.place(page, &layout);
        let look = Look {
            focus,
            scroll,
            is_pushed: self.grip == Some(Grip::Widget),
            wait: self.listening.then_some(1.0 - self.waited / WAIT_SECONDS),
            is_pad: self.device != Device::Keyboard,
        };
        paint::page(&mut Brush { frame, theme }, page, &layout, &look);
    }

    /// Where the widget called `name` is on a screen of that size, unless it is scrolled out of sight.
    pub fn area_of(&self, page: &Page, screen: Vec2, name: &str) -> Option<Rect> {
        let mut ruler = Ruler::default();
        let layout = Layout::new(page, screen, &mut |text, size, wrap| ruler.measure_text(text, size, wrap));
        let (at, scroll) = (page.widgets.iter().position(|widget| widget.name == name)?, self.place(page, &layout).1);
        layout.shows(page, at, scroll).then(|| layout.area(page, at, scroll))
    }

    fn pause_cause(&self, input: &Input, page: &Page) -> Option<PauseCause> {
        let is_asked = controls::pressed(input, START) || page.stays && input.pressed(Key::Escape);
        let causes = [
            (!input.focused(), PauseCause::LostFocus),
            (input.pad_unplugged(), PauseCause::PadUnplugged),
            (is_asked && !self.listening, PauseCause::Asked),
        ];
        causes.into_iter().find(|cause| cause.0 && page.is_pausable && !self.paused).map(|cause| cause.1)
    }

    pub(super) fn start_listening(&mut self) {
        (self.listening, self.waited) = (true, 0.0);
        self.gate.shut();
    }

    fn listen<'p>(&mut self, input: &Input, page: &'p Page) -> Option<Event<'p>> {
        self.waited += input.dt();
        let control = match Rebind::of(input) {
            Rebind::Waiting if self.waited < WAIT_SECONDS => return None,
            Rebind::Bound(control) => Some(control),
            _ => None,
        };
        let binding = page.widgets.iter().find(|widget| widget.name == self.focus);
        let event = binding.zip(control).map(|(binding, control)| Event::Bound(&binding.name, control));
        (self.listening, self.cue) = (false, Some(if event.is_some() { Cue::Accept } else { Cue::Back }));
        self.gate.shut();
        event
    }
}
