//! Drawing a page.

use super::brush::{Brush, inset, middle};
use super::hints;
use super::label::Typesetter;
use super::layout::Layout;
use super::page::{Hint, Kind, Page, Place, Widget};
use super::rows::{ARROW, Cell, INSET};
use rushlight_api::{Rect, Vec2};

/// What the menu's state adds to a page's picture.
pub(super) struct Look {
    pub focus: Option<usize>,
    pub scroll: f32,
    /// Whether the pointer is holding the focused button down.
    pub is_pushed: bool,
    /// How much is left of the focused binding's wait, from 1 to 0.
    pub wait: Option<f32>,
    pub is_pad: bool,
}

pub(super) fn page(brush: &mut Brush, page: &Page, layout: &Layout, look: &Look) {
    let theme = brush.theme;
    if page.place == Place::Middle {
        let screen = brush.frame.size();
        brush.wash(Rect::new(0.0, 0.0, screen.x, screen.y), theme.shadow, 0.5);
    }
    brush.panel(layout.panel);
    if let Some((area, sprite)) = layout.portrait.zip(page.portrait.as_deref()) {
        portrait(brush, area, sprite);
    }
    if let Some(title) = &layout.title {
        brush.label(title, theme.gold);
        brush.rule(Rect { y: title.area.max().y + 5.0, height: 1.0, ..title.area });
    }
    rows(brush, page, layout, look);
    if let Some(status) = &layout.status {
        brush.label(status, if page.is_warning { theme.warning } else { theme.faint });
    }
    for (at, footer) in page.widgets.iter().enumerate().filter(|(_, widget)| !widget.is_row()) {
        widget(brush, footer, &layout.cells[at], (look.focus == Some(at)).then_some(look));
    }
    if let Some(area) = layout.hints {
        hint_line(brush, page, area, layout.bar.is_some(), look);
    }
}

fn portrait(brush: &mut Brush, area: Rect, name: &str) {
    brush.fill(area, brush.theme.shadow);
    brush.bevel(area, brush.theme.gold, brush.theme.brass);
    let bounds = brush.frame.assets().sprite(name).map(|sprite| sprite.bounds(0, 0)).unwrap_or_default();
    // The palette's cycles would otherwise ripple over the face.
    let game = brush.frame.default_palette();
    let still = brush.frame.fork_palette(game);
    brush.frame.push_clip(inset(area, 2.0));
    brush.frame.sprite(name, middle(area) - middle(bounds)).palette(still);
    brush.frame.pop_clip();
}

fn rows(brush: &mut Brush, page: &Page, layout: &Layout, look: &Look) {
    let (theme, view) = (brush.theme, layout.view);
    brush.frame.push_clip(view);
    for (at, row) in page.widgets.iter().enumerate().filter(|(_, widget)| widget.is_row()) {
        let area = layout.area(page, at, look.scroll);
        if area.max().y > view.y && area.y < view.max().y {
            let cell = layout.cells[at].clone().moved(0.0, -look.scroll.round());
            widget(brush, row, &cell, (look.focus == Some(at)).then_some(look));
        }
    }
    // Rows sink into shadow at an edge that has more beyond it.
    if look.scroll > 0.0 {
        brush.fade(Rect { height: 8.0, ..view }, theme.ink, 0.9, true);
    }
    if look.scroll < layout.max_scroll {
        brush.fade(Rect { y: view.max().y - 8.0, height: 8.0, ..view }, theme.ink, 0.9, false);
    }
    brush.frame.pop_clip();
    if let Some((bar, thumb)) = layout.bar.zip(layout.thumb(look.scroll)) {
        groove(brush, Rect { x: bar.x + 1.0, width: bar.width - 2.0, ..bar });
        knob(brush, thumb);
        brush.diamond(middle(thumb), 1, theme.trim);
    }
}

/// `focus` is given to the one widget that has it.
fn widget(brush: &mut Brush, widget: &Widget, cell: &Cell, focus: Option<&Look>) {
    let theme = brush.theme;
    let (words, metal) = match (widget.is_enabled, focus) {
        (false, _) => (theme.faint, theme.trim),
        (true, None) => (theme.text, theme.brass),
        (true, Some(_)) => (theme.gold, theme.gold),
    };
    match &widget.kind {
        Kind::Text => return brush.label(&cell.label, words),
        Kind::Heading => return heading(brush, cell),
        Kind::Button | Kind::Footer => plate(brush, cell.area, widget.is_enabled, focus),
        _ if focus.is_some() => {
            glow(brush, cell.area);
            brush.diamond(Vec2::new(cell.area.x + INSET / 2.0, middle(cell.area).y), 2, theme.gold);
        }
        _ => {}
    }
    let (control, wait) = (cell.control, focus.and_then(|look| look.wait));
    match &widget.kind {
        Kind::Choice { .. } => {
            let y = middle(control).y;
            brush.arrow(Vec2::new(control.x + 2.0, y), -1.0, 5, metal);
            brush.arrow(Vec2::new(control.max().x - ARROW + 9.0, y), 1.0, 5, metal);
        }
        Kind::Slider(slider) => track(brush, control, slider.share(), metal),
        Kind::Binding { .. } => {
            let well = Rect { y: control.y + 1.0, height: control.height - 2.0, ..control };
            groove(brush, well);
            let width = (well.width * wait.unwrap_or(0.0)).round();
            brush.fill(Rect { y: well.max().y - 1.0, height: 1.0, width, ..well }, theme.gold);
        }
        _ => {}
    }
    brush.label(&cell.label, words);
    if let Some(value) = cell.prompt.as_ref().filter(|_| wait.is_some()).or(cell.value.as_ref()) {
        brush.label(value, words);
    }
}

fn heading(brush: &mut Brush, cell: &Cell) {
    brush.label(&cell.label, brush.theme.brass);
    brush.fill(Rect { y: cell.area.max().y - 1.0, height: 1.0, ..cell.area }, brush.theme.trim);
}

/// The velvet behind whatever has the focus.
fn glow(brush: &mut Brush, area: Rect) {
    let theme = brush.theme;
    brush.fill(area, theme.highlight);
    brush.fade(area, theme.shadow, 0.45, false);
    brush.bevel(area, theme.brass, theme.trim);
}

fn plate(brush: &mut Brush, area: Rect, is_enabled: bool, focus: Option<&Look>) {
    let theme = brush.theme;
    let Some(look) = focus else {
        brush.fade(area, theme.trim, if is_enabled { 0.34 } else { 0.1 }, true);
        return brush.bevel(area, theme.trim, if is_enabled { theme.trim } else { theme.shadow });
    };
    glow(brush, area);
    if look.is_pushed {
        brush.fade(area, theme.shadow, 0.6, true);
        brush.bevel(area, theme.trim, theme.gold);
    } else {
        brush.bevel(area, theme.gold, theme.brass);
    }
    for x in [area.x + INSET / 2.0, area.max().x - INSET / 2.0 - 1.0] {
        brush.diamond(Vec2::new(x, middle(area).y), 2, theme.gold);
    }
}

fn track(brush: &mut Brush, area: Rect, share: f32, metal: u8) {
    let (y, filled) = (middle(area).y, (area.width * share).round());
    groove(brush, Rect { y: y - 2.0, height: 5.0, ..area });
    brush.fill(Rect::new(area.x + 1.0, y - 1.0, filled - 1.0, 3.0), brush.theme.brass);
    brush.fill(Rect::new(area.x + 1.0, y - 1.0, filled - 1.0, 1.0), metal);
    knob(brush, Rect::new(area.x + filled - 3.0, y - 5.0, 6.0, 11.0));
}

fn groove(brush: &mut Brush, area: Rect) {
    brush.fill(area, brush.theme.shadow);
    brush.bevel(area, brush.theme.trim, brush.theme.trim);
}

fn knob(brush: &mut Brush, area: Rect) {
    brush.fill(area, brush.theme.brass);
    brush.bevel(area, brush.theme.gold, brush.theme.trim);
}

fn hint_line(brush: &mut Brush, page: &Page, area: Rect, scrolls: bool, look: &Look) {
    let focused = look.focus.map(|at| &page.widgets[at].kind);
    let applies = |hint| match hint {
        Hint::Accept => look.wait.is_none() && !matches!(focused, Some(Kind::Slider(_))),
        // Esc calls a binding off, but East would be bound.
        Hint::Back => look.wait.is_none() || !look.is_pad,
        Hint::Adjust => matches!(focused, Some(Kind::Choice { .. } | Kind::Slider(_))),
        Hint::Scroll => look.wait.is_none() && scrolls,
    };
    let measure = &mut |text: &str, size, wrap| brush.frame.measure_text(text, size, wrap);
    for item in hints::flow(page, &applies, look.is_pad, area, &mut Typesetter { measure, percent: page.percent }) {
        item.paint(brush);
    }
}
