//! The line under a panel that says which controls do what.

use super::brush::{Brush, inset, middle};
use super::label::{BODY, Label, Typesetter};
use super::page::{Hint, Page};
use rushlight_api::{Align, Rect, Vec2};

const ABOVE: f32 = 7.0;
const BETWEEN: f32 = 14.0;
const AFTER_CAP: f32 = 5.0;
/// The side of a picture of a pad's control.
const ICON: f32 = 15.0;

/// A hint, laid out.
pub(super) struct Item<'p> {
    hint: Hint,
    pub cap: Rect,
    /// The words on a key, or nothing for a pad.
    key: Option<Label<'static>>,
    pub label: Label<'p>,
}

fn key_name(hint: Hint) -> &'static str {
    match hint {
        Hint::Accept => "Enter",
        Hint::Back => "Esc",
        // Only for its width: arrows are painted.
        Hint::Adjust => "0 0",
        Hint::Scroll => "PgUp/Dn",
    }
}

/// The most room that the page's hints can need. Keys are wider than a pad's pictures, so changing hands moves nothing.
pub(super) fn height(page: &Page, width: f32, setter: &mut Typesetter) -> f32 {
    let items = flow(page, &|_| true, false, Rect::new(0.0, 0.0, width, 0.0), setter);
    items.iter().map(|item| item.cap.max().y.max(item.label.area.max().y)).fold(0.0, f32::max)
}

/// The hints that apply, in centred lines from the top of `area`.
pub(super) fn flow<'p>(
    page: &'p Page,
    applies: &dyn Fn(Hint) -> bool,
    is_pad: bool,
    area: Rect,
    setter: &mut Typesetter,
) -> Vec<Item<'p>> {
    let mut items: Vec<Item> = page.hints.iter().map(|it| Item::new(it.0, &it.1, is_pad, area.width, setter)).collect();
    let height = items.iter().map(|item| item.label.area.height).fold(ICON.max(setter.line() + 3.0), f32::max);
    items.retain(|item| applies(item.hint));
    let (mut rest, mut y) = (&mut items[..], area.y + ABOVE);
    while !rest.is_empty() {
        let width_of = |line: &[Item]| line.iter().map(|item| item.width() + BETWEEN).sum::<f32>() - BETWEEN;
        let count = (2..=rest.len()).take_while(|&count| width_of(&rest[..count]) <= area.width).last().unwrap_or(1);
        let (line, next) = rest.split_at_mut(count);
        let mut x = area.x + ((area.width - width_of(line)) / 2.0).floor();
        for item in line {
            item.place(Rect::new(x, y, 0.0, height));
            x += item.width() + BETWEEN;
        }
        (rest, y) = (next, y + height + 2.0);
    }
    items
}

impl<'p> Item<'p> {
    fn new(hint: Hint, words: &'p str, is_pad: bool, room: f32, setter: &mut Typesetter) -> Self {
        let key_width = setter.width(key_name(hint)) + 8.0;
        let key = (!is_pad).then(|| setter.wrap(key_name(hint), key_width));
        let size = if is_pad { (ICON, ICON) } else { (key_width, setter.line() + 3.0) };
        let width = setter.width(words).min(room - key_width - AFTER_CAP);
        Self { hint, cap: Rect::new(0.0, 0.0, size.0, size.1), key, label: setter.fit(words, BODY, width, 1) }
    }

    fn width(&self) -> f32 {
        self.cap.width + AFTER_CAP + self.label.area.width
    }

    fn place(&mut self, line: Rect) {
        (self.cap.x, self.cap.y) = (line.x, line.y + ((line.height - self.cap.height) / 2.0).floor());
        self.key = self.key.take().map(|key| key.in_row(line.x, self.cap, Align::Center));
        self.label = self.label.clone().in_row(self.cap.max().x + AFTER_CAP, line, Align::Left);
    }

    pub fn paint(&self, brush: &mut Brush) {
        match &self.key {
            Some(key) => self.paint_key(key, brush),
            None => self.paint_pad(brush),
        }
        brush.words(&self.label, 0.0, brush.theme.text, Some(brush.theme.shadow));
    }

    fn paint_key(&self, key: &Label, brush: &mut Brush) {
        let theme = brush.theme;
        brush.fill(self.cap, theme.ink);
        brush.bevel(self.cap, theme.brass, theme.trim);
        if self.hint == Hint::Adjust {
            for side in [-1.0, 1.0] {
                brush.arrow(middle(self.cap) + Vec2::new(6.0 * side, 0.0), side, 4, theme.gold);
            }
        } else {
            brush.words(key, 0.0, theme.gold, None);
        }
    }

    /// Makers letter their buttons differently, so a button is shown by its place among the four.
    fn paint_pad(&self, brush: &mut Brush) {
        let (theme, center) = (brush.theme, middle(self.cap));
        let dot = |at: Vec2| inset(Rect::new(center.x + at.x, center.y + at.y, 1.0, 1.0), -1.0);
        if self.hint == Hint::Scroll {
            for (radius, color) in [(7.5, theme.brass), (6.5, theme.ink)] {
                brush.frame.circle(center + Vec2::new(0.5, 0.5), radius, color).palette(theme.palette);
            }
            brush.frame.text("R", center - Vec2::new(2.0, 5.0), theme.gold).palette(theme.palette);
            return;
        }
        for (x, y) in [(0, -1), (-1, 0), (1, 0), (0, 1)] {
            let is_lit = match self.hint {
                Hint::Accept => y == 1,
                Hint::Back => x == 1,
                _ => y == 0,
            };
            let (place, color) = (Vec2::from((x, y)), if is_lit { theme.gold } else { theme.faint });
            if self.hint == Hint::Adjust {
                brush.fill(inset(dot(place * 4.0), -2.0), theme.shadow);
                brush.fill(dot(place * 3.0), color);
                brush.fill(dot(place * 5.0), color);
            } else {
                let center = center + place * 4.0 + Vec2::new(0.5, 0.5);
                for (radius, color) in [(3.5, theme.shadow), (if is_lit { 2.7 } else { 1.6 }, color)] {
                    brush.frame.circle(center, radius, color).palette(theme.palette);
                }
            }
        }
    }
}
