//! What a screen shows on one tick.

use super::Words;
use std::ops::RangeInclusive;

/// One screen's words and widgets, made afresh from the game's state whenever they are needed.
///
/// A widget has a `name`, by which events and the focus know it, and a `label`, which is only shown. Names must differ
/// within a page. Rows scroll, while the title, the status line and the footer stay put.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Page {
    pub(super) is_scene: bool,
    pub(super) title: String,
    pub(super) widgets: Vec<Widget>,
    pub(super) status: Option<String>,
    pub(super) is_warning: bool,
    pub(super) hints: Vec<(Hint, String)>,
    pub(super) portrait: Option<String>,
    pub(super) percent: u32,
    pub(super) width: Option<f32>,
    pub(super) place: Place,
    pub(super) stays: bool,
    pub(super) is_pausable: bool,
}

/// A control that a page can explain. It is shown as a key or as a pad's button, by the device last used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// Enter or South.
    Accept,
    /// Esc or East.
    Back,
    /// Left and right. It shows while a choice or a slider has the focus.
    Adjust,
    /// The Page keys or the right stick. It shows if there is more than fits.
    Scroll,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Place {
    #[default]
    Middle,
    Below(f32),
    Bottom,
}

#[derive(Clone, Debug)]
pub(super) struct Widget {
    pub name: String,
    pub label: String,
    pub kind: Kind,
    pub is_enabled: bool,
    pub is_default: bool,
    pub closes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Text,
    Heading,
    Button,
    Footer,
    Choice { options: Vec<String>, chosen: usize },
    Slider(Slider),
    Binding { bound: String, prompt: String },
}

/// In 64 bits, so that no range of 32 can overflow.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Slider {
    pub value: i64,
    pub min: i64,
    pub max: i64,
    pub step: i64,
    pub unit: String,
}

impl Slider {
    pub fn words(&self, value: i64) -> String {
        format!("{value}{}", self.unit)
    }

    /// How far along its track it is, from 0 to 1.
    pub fn share(&self) -> f32 {
        (self.value - self.min) as f32 / (self.max - self.min).max(1) as f32
    }

    /// The step nearest to `share` of the way along. The far end counts as one, even if the steps miss it.
    pub fn value_at(&self, share: f32) -> i64 {
        let steps = (f64::from(share.max(0.0)) * (self.max - self.min) as f64 / self.step as f64).round() as i64;
        if share >= 1.0 { self.max } else { (self.min + steps * self.step).min(self.max) }
    }
}

impl Widget {
    pub fn takes_focus(&self) -> bool {
        self.is_enabled && !matches!(self.kind, Kind::Text | Kind::Heading)
    }

    pub fn is_row(&self) -> bool {
        self.kind != Kind::Footer
    }
}

/// Kinds of page.
impl Page {
    /// The page for when no screen is open. It shows nothing, and can be paused.
    pub fn scene() -> Self {
        Self { is_scene: true, ..Self::new("").stays().pausable() }
    }

    /// An empty page, which Esc and East close. An empty `title` takes no room.
    pub fn new(title: &str) -> Self {
        Self { title: title.into(), percent: 100, ..Self::default() }
    }

    /// A question with two answers, each a name and a label. Either closes the screen, and `safe` has the focus.
    pub fn confirm(title: &str, question: &str, safe: (&str, &str), risky: (&str, &str)) -> Self {
        let page = Self::new(title).width(300.0).text(question);
        page.footer(safe.0, safe.1).closes().focused().footer(risky.0, risky.1).closes()
    }
}

/// Contents.
impl Page {
    /// A paragraph.
    pub fn text(self, text: &str) -> Self {
        self.with("", text, Kind::Text)
    }

    /// A heading over the rows that follow.
    pub fn heading(self, text: &str) -> Self {
        self.with("", text, Kind::Heading)
    }

    /// A button, which gives [`Event::Pressed`](super::Event::Pressed).
    pub fn button(self, name: &str, label: &str) -> Self {
        self.with(name, label, Kind::Button)
    }

    /// One of several `options`. It gives [`Event::Chose`](super::Event::Chose).
    pub fn choice(self, name: &str, label: &str, options: &[&str], chosen: usize) -> Self {
        let chosen = chosen.min(options.len().saturating_sub(1));
        let kind = Kind::Choice { options: options.iter().map(|&option| option.into()).collect(), chosen };
        self.with(name, label, kind).enabled(!options.is_empty())
    }

    /// A number, shown with `unit` after it. It gives [`Event::Slid`](super::Event::Slid).
    pub fn slider(
        self,
        name: &str,
        label: &str,
        value: i32,
        range: RangeInclusive<i32>,
        step: i32,
        unit: &str,
    ) -> Self {
        let (min, max) = (i64::from(*range.start()), i64::from(*range.end().max(range.start())));
        let (value, step) = (i64::from(value).clamp(min, max), step.max(1).into());
        self.with(name, label, Kind::Slider(Slider { value, min, max, step, unit: unit.into() }))
    }

    /// A row that shows the words `bound`. Once pressed it shows `prompt`, and the next control to go down gives
    /// [`Event::Bound`](super::Event::Bound). Esc, Tab, Start or five seconds call that off.
    pub fn binding(self, name: &str, label: &str, bound: &str, prompt: &str) -> Self {
        self.with(name, label, Kind::Binding { bound: bound.into(), prompt: prompt.into() })
    }

    /// A button in the row at the bottom, which does not scroll.
    pub fn footer(self, name: &str, label: &str) -> Self {
        self.with(name, label, Kind::Footer)
    }

    /// Sets the line above the footer. Even an empty one takes room, so that nothing jumps when it has news.
    pub fn status(self, text: &str) -> Self {
        Self { status: Some(text.into()), is_warning: false, ..self }
    }

    /// Sets the status line to bad news.
    pub fn warning(self, text: &str) -> Self {
        Self { is_warning: true, ..self.status(text) }
    }

    /// Explains a control, under the panel.
    pub fn hint(mut self, hint: Hint, label: &str) -> Self {
        self.hints.push((hint, label.into()));
        self
    }

    /// Shows a sprite of up to 64 by 64 pixels at the left.
    pub fn portrait(self, sprite: &str) -> Self {
        Self { portrait: Some(sprite.into()), ..self }
    }

    fn with(mut self, name: &str, label: &str, kind: Kind) -> Self {
        let (name, label) = (name.into(), label.into());
        self.widgets.push(Widget { name, label, kind, is_enabled: true, is_default: false, closes: false });
        self
    }
}

/// Options of the widget that was added last.
impl Page {
    /// Pressing the button also closes the screen.
    pub fn closes(self) -> Self {
        self.with_last(|widget| widget.closes = true)
    }

    /// Unless `enabled`, it is greyed and the focus passes over it.
    pub fn enabled(self, enabled: bool) -> Self {
        self.with_last(|widget| widget.is_enabled &= enabled)
    }

    /// It has the focus when the screen opens. Otherwise the first widget has.
    pub fn focused(self) -> Self {
        self.with_last(|widget| widget.is_default = true)
    }

    fn with_last(mut self, change: impl FnOnce(&mut Widget)) -> Self {
        if let Some(widget) = self.widgets.last_mut() {
            change(widget);
        }
        self
    }
}

/// Options of the whole page.
impl Page {
    /// The size of its text, from 100 to 200 percent. Latin letters take the nearest size at which they are crisp.
    pub fn text_size(self, percent: u32) -> Self {
        Self { percent: percent.clamp(100, 200), ..self }
    }

    /// The panel's width at 100%, if the screen has room. Otherwise its contents decide.
    pub fn width(self, pixels: f32) -> Self {
        Self { width: Some(pixels), ..self }
    }

    /// Centres the panel in the part of the screen under `y`, and leaves what is behind it undimmed.
    pub fn below(self, y: f32) -> Self {
        Self { place: Place::Below(y), ..self }
    }

    /// Puts the panel at the bottom of the screen, and leaves what is behind it undimmed.
    pub fn at_bottom(self) -> Self {
        Self { place: Place::Bottom, ..self }
    }

    /// Esc and East do not close it.
    pub fn stays(self) -> Self {
        Self { stays: true, ..self }
    }

    /// It is a part of play, such as a conversation, so the pause screen can open over it. Esc pauses only if the page
    /// also [`stays`](Self::stays).
    pub fn pausable(self) -> Self {
        Self { is_pausable: true, ..self }
    }

    /// Takes the title, labels, options, prompts, status and hints so far as keys, and puts their `words` in place.
    pub fn translated(mut self, words: &Words) -> Self {
        let translate = |text: &mut String| *text = words.say(text).to_owned();
        translate(&mut self.title);
        self.status.iter_mut().for_each(translate);
        self.hints.iter_mut().for_each(|(_, label)| translate(label));
        for widget in &mut self.widgets {
            translate(&mut widget.label);
            match &mut widget.kind {
                Kind::Choice { options, .. } => options.iter_mut().for_each(translate),
                Kind::Binding { prompt, .. } => translate(prompt),
                _ => {}
            }
        }
        self
    }

    /// The widget called `name`, or else the one that starts with the focus.
    pub(super) fn find_focus(&self, name: &str) -> Option<usize> {
        let find = |test: &dyn Fn(&Widget) -> bool| self.widgets.iter().position(|it| it.takes_focus() && test(it));
        find(&|it| it.name == name).or_else(|| find(&|it| it.is_default)).or_else(|| find(&|_| true))
    }
}
