//! Fitting words into boxes.

use rushlight_api::{Align, Rect, Vec2};
use std::borrow::Cow;

pub(super) const BODY: u16 = 12;
pub(super) const TITLE: u16 = 16;
/// The font draws Chinese and the like no smaller.
const IDEOGRAPH: u16 = 16;
/// Other sizes have strokes of uneven width.
const CRISP: [u16; 4] = [12, 16, 24, 32];

/// `measure_text`, of a frame or of a ruler.
pub(super) type Measure<'m> = &'m mut dyn FnMut(&str, u16, Option<f32>) -> Vec2;

/// Words, and the box in which they wrap.
#[derive(Clone, Debug)]
pub(super) struct Label<'p> {
    pub text: Cow<'p, str>,
    pub size: u16,
    pub align: Align,
    pub area: Rect,
}

impl Label<'_> {
    /// Puts it at `x`, halfway down `row`.
    pub fn in_row(self, x: f32, row: Rect, align: Align) -> Self {
        let y = row.y + ((row.height - self.area.height) / 2.0).floor();
        Self { area: Rect { x, y, ..self.area }, align, ..self }
    }

    pub fn at(self, x: f32, y: f32, align: Align) -> Self {
        Self { area: Rect { x, y, ..self.area }, align, ..self }
    }
}

/// Measures words at a page's text size.
pub(super) struct Typesetter<'m> {
    pub measure: Measure<'m>,
    pub percent: u32,
}

impl Typesetter<'_> {
    /// A length given for 100%, in whole pixels.
    pub fn scaled(&self, pixels: f32) -> f32 {
        (pixels * self.percent as f32 / 100.0).round()
    }

    /// The height of a line of ordinary Latin text.
    pub fn line(&self) -> f32 {
        self.size("", BODY).into()
    }

    /// Ideographs start out larger than `base`, and would not grow at all if they took the next crisp size.
    fn size(&self, text: &str, base: u16) -> u16 {
        let grown = |size: u16| self.scaled(size.into()) as u16;
        if self.percent > 100 && text.chars().any(|character| character >= '\u{2e80}') {
            return grown(IDEOGRAPH);
        }
        CRISP.into_iter().rev().min_by_key(|size| size.abs_diff(grown(base))).unwrap_or(base)
    }

    /// The width of ordinary text that is not wrapped.
    pub fn width(&mut self, text: &str) -> f32 {
        let size = self.size(text, BODY);
        (self.measure)(text, size, None).x
    }

    /// Ordinary text, as tall as it needs to be.
    pub fn wrap<'p>(&mut self, text: &'p str, width: f32) -> Label<'p> {
        self.label(text.into(), self.size(text, BODY), width)
    }

    /// Text of at most `lines` lines. An ellipsis stands for the rest.
    pub fn fit<'p>(&mut self, text: &'p str, base: u16, width: f32, lines: u16) -> Label<'p> {
        let size = self.size(text, base);
        let tallest = self.line_height(text, size);
        let limit = f32::from(lines) * (tallest + f32::from(size / 8));
        let whole = self.label(text.into(), size, width);
        if whole.area.height <= limit {
            return whole;
        }
        let cut = |end: usize| Cow::from(format!("{}...", text[..end].trim_end()));
        let ends: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let fitting = ends.partition_point(|&end| self.label(cut(end), size, width).area.height <= limit);
        self.label(cut(ends.get(fitting.saturating_sub(1)).copied().unwrap_or(0)), size, width)
    }

    fn line_height(&mut self, text: &str, size: u16) -> f32 {
        (self.measure)(&text.replace('\n', ""), size, None).y
    }

    pub fn owned(&mut self, text: String, width: f32) -> Label<'static> {
        let size = self.size(&text, BODY);
        self.label(text.into(), size, width)
    }

    fn label<'p>(&mut self, text: Cow<'p, str>, size: u16, width: f32) -> Label<'p> {
        let height = (self.measure)(&text, size, Some(width)).y;
        Label { text, size, align: Align::Left, area: Rect::new(0.0, 0.0, width, height) }
    }
}
