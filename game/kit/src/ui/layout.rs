//! Where everything on a page goes. `update` and `draw` both work it out, so neither has to keep it.

use super::hints;
use super::label::{BODY, Label, Measure, TITLE, Typesetter};
use super::page::{Kind, Page, Place, Widget};
use super::rows::{Cell, INSET};
use rushlight_api::{Align, Rect, Vec2};

/// Between the screen's edge and the panel.
const MARGIN: f32 = 8.0;
/// Between the panel's edge and its contents.
const PADDING: f32 = 12.0;
/// The room for the line under the title.
const RULE: f32 = 13.0;
const GAP: f32 = 6.0;
const ROW_GAP: f32 = 2.0;
const BAR: f32 = 7.0;
const PORTRAIT: f32 = 68.0;

/// How many lines the parts that do not scroll may take.
#[derive(Clone, Copy)]
struct Limits {
    title: u16,
    status: u16,
    footer: u16,
    has_hints: bool,
}

/// Tried in turn, until one leaves the rows enough room.
const LIMITS: [Limits; 4] = [
    Limits { title: 2, status: 8, footer: 3, has_hints: true },
    Limits { title: 2, status: 5, footer: 2, has_hints: false },
    Limits { title: 1, status: 2, footer: 2, has_hints: false },
    Limits { title: 1, status: 1, footer: 1, has_hints: false },
];

/// A page on a screen, before any scrolling.
pub(super) struct Layout<'p> {
    pub panel: Rect,
    pub portrait: Option<Rect>,
    pub title: Option<Label<'p>>,
    /// The window through which the rows are seen.
    pub view: Rect,
    /// One for each of the page's widgets.
    pub cells: Vec<Cell<'p>>,
    pub max_scroll: f32,
    pub bar: Option<Rect>,
    pub status: Option<Label<'p>>,
    pub hints: Option<Rect>,
    /// The height of a line of text.
    pub line: f32,
}

/// The parts that do not scroll, each at the origin.
struct Fixed<'p> {
    title: Option<Label<'p>>,
    status: Option<Label<'p>>,
    footer: Vec<Cell<'p>>,
    hints: f32,
}

impl<'p> Fixed<'p> {
    fn new(page: &'p Page, width: f32, hints_width: f32, limits: Limits, setter: &mut Typesetter) -> Self {
        let footer: Vec<&Widget> = page.widgets.iter().filter(|widget| !widget.is_row()).collect();
        Self {
            title: (!page.title.is_empty()).then(|| setter.fit(&page.title, TITLE, width, limits.title)),
            status: page.status.as_ref().map(|status| setter.fit(status, BODY, width, limits.status)),
            footer: Cell::footer(&footer, width, limits.footer, setter),
            hints: if limits.has_hints { hints::height(page, hints_width, setter) } else { 0.0 },
        }
    }

    fn above(&self) -> f32 {
        PADDING + self.title.as_ref().map_or(0.0, |title| title.area.height + RULE)
    }

    fn below(&self) -> f32 {
        let status = self.status.as_ref().map_or(0.0, |status| GAP + status.area.height);
        status + self.footer.first().map_or(0.0, |cell| GAP + cell.area.height) + PADDING
    }

    fn height(&self) -> f32 {
        self.above() + self.below() + self.hints
    }
}

impl<'p> Layout<'p> {
    pub fn new(page: &'p Page, screen: Vec2, measure: Measure) -> Self {
        let setter = &mut Typesetter { measure, percent: page.percent };
        let whole = Rect::new(MARGIN, MARGIN, screen.x - 2.0 * MARGIN, screen.y - 2.0 * MARGIN);
        let panel_width = panel_width(page, setter).min(whole.width);
        let has_portrait = page.portrait.is_some() && panel_width >= 4.0 * PORTRAIT;
        let indent = PADDING + if has_portrait { PORTRAIT + PADDING } else { 0.0 };
        let width = panel_width - indent - PADDING;

        let (mut rows, mut content) = stack(page, width, setter);
        let enough = content.min(4.0 * setter.line() + 16.0);
        let mut attempts = LIMITS.iter().map(|&limits| Fixed::new(page, width, whole.width, limits, setter));
        let fixed = attempts.find(|fixed| fixed.height() + enough <= whole.height);
        let fixed = fixed.unwrap_or_else(|| Fixed::new(page, width, whole.width, LIMITS[3], setter));

        // The wish to leave room at the top gives way to the need to see the rows.
        let top = if let Place::Below(y) = page.place { y.floor() } else { 0.0 };
        let top = top.max(MARGIN).min(whole.max().y - fixed.height() - enough).max(MARGIN);
        let tallest = if page.place == Place::Bottom { (screen.y * 0.6).floor() } else { whole.max().y - top };
        let room = (tallest - fixed.height()).max(enough).min(whole.height - fixed.height()).max(0.0);
        let scrolls = content > room;
        let rows_width = if scrolls { width - BAR - GAP } else { width };
        if scrolls {
            (rows, content) = stack(page, rows_width, setter);
        }

        let beside_portrait = if has_portrait { PORTRAIT + 2.0 * PADDING - fixed.above() - fixed.below() } else { 0.0 };
        let view_height = content.max(beside_portrait).min(room);
        let height = fixed.above() + view_height + fixed.below();
        let spare = whole.max().y - top - height - fixed.hints;
        let y = top + if page.place == Place::Bottom { spare } else { (spare / 2.0).floor() };
        let panel = Rect::new(((screen.x - panel_width) / 2.0).floor(), y, panel_width, height);
        let view = Rect::new(panel.x + indent, y + fixed.above(), rows_width, view_height);

        let footer_y = panel.max().y - PADDING - fixed.footer.first().map_or(0.0, |cell| cell.area.height);
        let mut rows = rows.into_iter().map(|cell| cell.moved(view.x, view.y));
        let mut footer = fixed.footer.into_iter().map(|cell| cell.moved(view.x, footer_y));
        let portrait = Rect::new(panel.x + PADDING, y + PADDING, PORTRAIT, PORTRAIT);
        let align = if has_portrait { Align::Left } else { Align::Center };
        Self {
            panel,
            portrait: (has_portrait && height >= PORTRAIT + 2.0 * PADDING).then_some(portrait),
            title: fixed.title.map(|title| title.at(view.x, y + PADDING, align)),
            view,
            cells: page.widgets.iter().filter_map(|it| if it.is_row() { rows.next() } else { footer.next() }).collect(),
            max_scroll: (content - view_height).max(0.0),
            bar: scrolls.then_some(Rect { x: view.max().x + GAP, width: BAR, ..view }),
            status: fixed.status.map(|status| status.at(view.x, view.max().y + GAP, Align::Center)),
            hints: (fixed.hints > 0.0).then_some(Rect { y: panel.max().y, height: fixed.hints, ..whole }),
            line: setter.line(),
        }
    }

    /// Where widget number `at` is on the screen, seen or not.
    pub fn area(&self, page: &Page, at: usize, scroll: f32) -> Rect {
        let area = self.cells[at].area;
        if page.widgets[at].is_row() { Rect { y: area.y - scroll.round(), ..area } } else { area }
    }

    /// Whether enough of the widget shows for a player to know what pressing it would do.
    pub fn shows(&self, page: &Page, at: usize, scroll: f32) -> bool {
        let area = self.area(page, at, scroll);
        let seen = area.max().y.min(self.view.max().y) - area.y.max(self.view.y);
        !page.widgets[at].is_row() || seen >= (area.height.min(self.view.height) * 0.75).floor()
    }

    /// The widget under `point`, if it can be used.
    pub fn widget_at(&self, page: &Page, point: Vec2, scroll: f32) -> Option<usize> {
        (0..self.cells.len()).find(|&at| {
            let widget = &page.widgets[at];
            let is_seen = !widget.is_row() || self.view.contains(point);
            widget.takes_focus() && is_seen && self.area(page, at, scroll).contains(point)
        })
    }

    pub fn clamp(&self, scroll: f32) -> f32 {
        scroll.min(self.max_scroll).max(0.0)
    }

    /// The scroll nearest to `scroll` that shows widget number `at`, with a glimpse of its neighbours.
    pub fn reveal(&self, page: &Page, at: usize, scroll: f32) -> f32 {
        if !page.widgets[at].is_row() {
            return self.clamp(scroll);
        }
        let area = self.cells[at].area;
        let top = area.y - self.view.y;
        let glimpse = ((self.view.height - area.height) / 2.0).floor().min(2.0 * self.line + 4.0).max(0.0);
        self.clamp(scroll.max(top + area.height + glimpse - self.view.height).min(top - glimpse))
    }

    /// The part of the bar that is dragged.
    pub fn thumb(&self, scroll: f32) -> Option<Rect> {
        let bar = self.bar?;
        let height = (bar.height * bar.height / (bar.height + self.max_scroll)).round().max(14.0).min(bar.height);
        Some(Rect { y: bar.y + ((bar.height - height) * scroll / self.max_scroll.max(1.0)).round(), height, ..bar })
    }
}

/// A page of nothing but buttons is narrow, unless their labels are long.
fn panel_width(page: &Page, setter: &mut Typesetter) -> f32 {
    let (narrow, wide) = (setter.scaled(200.0), setter.scaled(380.0));
    if let Some(width) = page.width {
        return setter.scaled(width).max(narrow * 0.6).floor();
    }
    if page.widgets.iter().any(|widget| widget.kind != Kind::Button) {
        return wide;
    }
    let labels = page.widgets.iter().map(|widget| setter.width(&widget.label) + 2.0 * INSET).fold(0.0, f32::max);
    // A title is at most half as large again as ordinary text.
    let title = (setter.width(&page.title) * 1.5).ceil();
    let status = page.status.as_ref().map_or(0.0, |status| (setter.width(status) / 3.0).ceil());
    (labels.max(title).max(status) + 2.0 * PADDING).clamp(narrow, wide)
}

/// The rows one under another from the origin, and their height.
fn stack<'p>(page: &'p Page, width: f32, setter: &mut Typesetter) -> (Vec<Cell<'p>>, f32) {
    let (mut cells, mut y) = (Vec::new(), 0.0);
    for widget in page.widgets.iter().filter(|widget| widget.is_row()) {
        let cell = Cell::row(widget, width, setter).moved(0.0, y);
        y = cell.area.max().y + ROW_GAP;
        cells.push(cell);
    }
    (cells, (y - ROW_GAP).max(0.0))
}
