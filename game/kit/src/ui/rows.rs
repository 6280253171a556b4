//! Where the parts of each widget go.

use super::label::{BODY, Label, Typesetter};
use super::page::{Kind, Slider, Widget};
use rushlight_api::{Align, Rect};

/// Between a row's edge and its words, which leaves room for the mark of the focus.
pub(super) const INSET: f32 = 12.0;
/// The room for each of a choice's arrows.
pub(super) const ARROW: f32 = 12.0;
const GAP: f32 = 8.0;

/// One widget, laid out.
#[derive(Clone, Debug)]
pub(super) struct Cell<'p> {
    pub area: Rect,
    pub label: Label<'p>,
    /// A choice's arrows and what is between them, a slider's track, or a binding's box.
    pub control: Rect,
    pub value: Option<Label<'p>>,
    /// What a binding shows in place of its value while it waits.
    pub prompt: Option<Label<'p>>,
}

impl<'p> Cell<'p> {
    /// A row `width` wide, with its corner at the origin.
    pub fn row(widget: &'p Widget, width: f32, setter: &mut Typesetter) -> Self {
        match &widget.kind {
            Kind::Text => Self::paragraph(setter.wrap(&widget.label, width), 0.0, 4.0),
            Kind::Heading => Self::paragraph(setter.wrap(&widget.label, width), 4.0, 3.0),
            Kind::Button | Kind::Footer => {
                let label = setter.wrap(&widget.label, width - 2.0 * INSET);
                Self::button(label, 0.0)
            }
            Kind::Choice { options, chosen } => Self::choice(widget, options, *chosen, width, setter),
            Kind::Slider(slider) => Self::slider(widget, slider, width, setter),
            Kind::Binding { bound, prompt } => {
                let [bound, prompt] = [bound, prompt].map(|text| setter.wrap(text, control_width(width) - GAP));
                let cell = Self::pair(widget, width, bound.area.height.max(prompt.area.height), setter);
                let place = |label: Label<'p>| Some(label.in_row(cell.control.x + GAP / 2.0, cell.area, Align::Center));
                Self { value: place(bound), prompt: place(prompt), ..cell }
            }
        }
    }

    /// Buttons side by side, all of one size, centred in `width`.
    pub fn footer(widgets: &[&'p Widget], width: f32, lines: u16, setter: &mut Typesetter) -> Vec<Self> {
        let count = widgets.len() as f32;
        let least = setter.scaled(64.0);
        let widest = widgets.iter().map(|widget| setter.width(&widget.label)).fold(least, f32::max);
        let each = (widest + 2.0 * INSET).min(((width + GAP) / count - GAP).floor());
        let labels: Vec<_> = widgets.iter().map(|it| setter.fit(&it.label, BODY, each - 2.0 * INSET, lines)).collect();
        let tallest = labels.iter().map(|label| label.area.height).fold(0.0, f32::max);
        let left = ((width + GAP - count * (each + GAP)) / 2.0).floor();
        let place = |(number, label)| Self::button(label, tallest).moved(left + number as f32 * (each + GAP), 0.0);
        labels.into_iter().enumerate().map(place).collect()
    }

    pub fn moved(mut self, x: f32, y: f32) -> Self {
        let labels = [Some(&mut self.label), self.value.as_mut(), self.prompt.as_mut()];
        for area in labels.into_iter().flatten().map(|label| &mut label.area).chain([&mut self.area, &mut self.control])
        {
            (area.x, area.y) = (area.x + x, area.y + y);
        }
        self
    }

    fn plain(area: Rect, label: Label<'p>) -> Self {
        Self { area, label, control: area, value: None, prompt: None }
    }

    fn paragraph(label: Label<'p>, above: f32, below: f32) -> Self {
        let area = Rect { height: above + label.area.height + below, ..label.area };
        Self::plain(area, label.at(0.0, above, Align::Left))
    }

    fn button(label: Label<'p>, least_height: f32) -> Self {
        let area = Rect::new(0.0, 0.0, label.area.width + 2.0 * INSET, label.area.height.max(least_height) + 8.0);
        Self::plain(area, label.in_row(INSET, area, Align::Center))
    }

    /// A label at the left, and at the right a control whose words are `height` tall.
    fn pair(widget: &'p Widget, width: f32, height: f32, setter: &mut Typesetter) -> Self {
        let right = control_width(width);
        let label = setter.wrap(&widget.label, width - right - INSET - GAP - 4.0);
        let area = Rect::new(0.0, 0.0, width, label.area.height.max(height) + 6.0);
        let control = Rect::new(width - right - 4.0, 0.0, right, area.height);
        Self { control, ..Self::plain(area, label.in_row(INSET, area, Align::Left)) }
    }

    /// It is as tall as its tallest option, so that choosing moves nothing.
    fn choice(widget: &'p Widget, options: &'p [String], chosen: usize, width: f32, setter: &mut Typesetter) -> Self {
        let room = control_width(width) - 2.0 * ARROW;
        let tallest = options.iter().map(|option| setter.wrap(option, room).area.height).fold(0.0, f32::max);
        let cell = Self::pair(widget, width, tallest, setter);
        let value = options.get(chosen).map(|option| setter.wrap(option, room));
        Self { value: value.map(|value| value.in_row(cell.control.x + ARROW, cell.area, Align::Center)), ..cell }
    }

    fn slider(widget: &'p Widget, slider: &Slider, width: f32, setter: &mut Typesetter) -> Self {
        let widest = [slider.min, slider.max].map(|end| setter.width(&slider.words(end)));
        let room = widest[0].max(widest[1]).max(setter.width("100%")).min((control_width(width) / 2.0).floor());
        let value = setter.owned(slider.words(slider.value), room);
        let cell = Self::pair(widget, width, value.area.height, setter);
        let value = value.in_row(cell.control.max().x - room - 2.0, cell.area, Align::Right);
        let track = Rect { x: cell.control.x + 4.0, width: cell.control.width - room - GAP - 6.0, ..cell.control };
        Self { control: track, value: Some(value), ..cell }
    }
}

fn control_width(row_width: f32) -> f32 {
    (row_width * 0.48).floor()
}
