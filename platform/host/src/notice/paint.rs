//! How notices look.

use super::{Card, Progress, Toast};
use rushlight_commands::raw::{Art, GroupStore, NamedPalette, OPAQUE, TextRange};
use rushlight_commands::{Align, Handle, Rect, RenderGroup, Vec2};

const COLORS: [u32; 10] =
    [0x000000, 0x0b0d14, 0x151824, 0x2c3246, 0x8790a8, 0xe6e9f2, 0xff6b5e, 0xffb454, 0x7fd88f, 0x7cb8ff];
const SHADOW: u8 = 0;
const NIGHT: u8 = 1;
const PANEL: u8 = 2;
const RULE: u8 = 3;
const DIM: u8 = 4;
const TEXT: u8 = 5;
const RED: u8 = 6;
const AMBER: u8 = 7;
const GREEN: u8 = 8;
const BLUE: u8 = 9;

pub(super) struct Contents<'a> {
    pub card: Option<&'a Card>,
    pub progress: Option<&'a Progress>,
    pub status: Option<&'a str>,
    pub toasts: &'a [Toast],
    /// Whether there is a game behind the notices, rather than an empty window.
    pub over_game: bool,
}

pub(super) fn paint(store: &mut GroupStore, [width, height]: [u32; 2], contents: Contents) {
    let colors = std::array::from_fn(|index| OPAQUE | COLORS.get(index).unwrap_or(&0));
    let palettes = [NamedPalette { handle: Handle::new("notices"), name: TextRange::default(), colors }];
    let group = RenderGroup::new(store, Art { id: 1, palettes: &palettes, ..Art::default() }, width, height);
    let em = match width.min(height * 16 / 9) {
        ..900 => 12.0,
        900..1800 => 16.0,
        1800..2500 => 24.0,
        _ => 32.0,
    };
    let mut painter = Painter { window: group.size(), group, em };

    if !contents.over_game {
        painter.group.rect((0, 0, width as i32, height as i32), NIGHT);
    }
    if let Some(card) = contents.card {
        painter.card(card);
    }
    let mut bottom = painter.window.y - em;
    if let Some(status) = contents.status.filter(|_| contents.card.is_none()) {
        bottom = painter.pill(status, BLUE, None, bottom);
    }
    match contents.progress {
        Some(progress) if !contents.over_game && contents.card.is_none() => painter.splash(progress),
        Some(progress) => bottom = painter.pill(&progress.label, AMBER, fraction(progress), bottom),
        None => {}
    }
    for toast in contents.toasts.iter().rev() {
        bottom = painter.pill(&toast.text, if toast.is_warning { RED } else { GREEN }, None, bottom);
    }
    painter.group.finish();
}

fn fraction(progress: &Progress) -> Option<f32> {
    (progress.total > 0).then(|| (progress.done as f32 / progress.total as f32).min(1.0))
}

struct Painter<'a> {
    group: RenderGroup<'a>,
    window: Vec2,
    /// The height of text. Every other length is a multiple of it.
    em: f32,
}

impl Painter<'_> {
    fn text(&mut self, text: &str, x: f32, y: f32, color: u8) {
        self.group.text(text, (x, y), color).size(self.em as u16);
    }

    /// Text on a grid, as a terminal has it, so that the compiler's carets lie under what they point at. Returns
    /// where it ends.
    fn code(&mut self, text: &str, mut x: f32, y: f32, color: u8) -> f32 {
        let (cell, mut bytes) = (self.em / 2.0, [0; 4]);
        for character in text.chars() {
            let character = character.encode_utf8(&mut bytes);
            let width = (self.measure(character, None).x / cell).round().max(1.0) * cell;
            self.group.text(character, (x + width / 2.0, y), color).size(self.em as u16).align(Align::Center);
            x += width;
        }
        x
    }

    fn measure(&mut self, text: &str, wrap: Option<f32>) -> Vec2 {
        self.group.measure_text(text, self.em as u16, wrap)
    }

    fn panel(&mut self, area: Rect) {
        let Rect { x, y, width, height } = area;
        self.group.rect((x + 3.0, y + 4.0, width, height), SHADOW).opacity(0.4);
        self.group.rect(area, PANEL).opacity(0.96);
        self.group.rect(area, RULE).stroke(1.0);
    }

    /// One line in the bottom-left corner, ending at `bottom`. Returns where the next one up ends.
    fn pill(&mut self, text: &str, color: u8, fraction: Option<f32>, bottom: f32) -> f32 {
        let em = self.em;
        let wrap = (self.window.x - 5.0 * em).max(em);
        let size = self.measure(text, Some(wrap)) + Vec2::new(3.0 * em, em);
        let area = Rect::new(em, bottom - size.y, size.x, size.y);
        self.panel(area);
        self.group.circle((2.0 * em, area.y + em), em / 4.0, color);
        self.group.text(text, (3.0 * em, area.y + em / 2.0), TEXT).size(em as u16).wrap(wrap);
        if let Some(fraction) = fraction {
            self.group.rect((area.x, bottom - 2.0, area.width * fraction, 2.0), color);
        }
        area.y - em / 2.0
    }

    /// The whole window, while the first build runs.
    fn splash(&mut self, progress: &Progress) {
        let (em, Vec2 { x, y }) = (self.em, self.window / 2.0);
        let width = (24.0 * em).min(self.window.x - 2.0 * em);
        let flame = [(0.0, -2.5), (0.7, -1.0), (0.6, -0.35), (0.0, 0.0), (-0.6, -0.35), (-0.7, -1.0)];
        for (scale, color) in [(1.0, AMBER), (0.45, TEXT)] {
            self.group.polygon(&flame.map(|point| Vec2::from(point) * em * scale + Vec2::new(x, y - 4.5 * em)), color);
        }
        self.group.rect((x - em / 8.0, y - 4.25 * em, em / 4.0, 1.5 * em), DIM);
        self.group.text(&progress.label, (x, y - 1.5 * em), TEXT).size((1.5 * em) as u16).align(Align::Center);
        self.group.rect((x - width / 2.0, y + em, width, em / 4.0), RULE);
        self.group.rect((x - width / 2.0, y + em, width * fraction(progress).unwrap_or(0.0), em / 4.0), AMBER);
        let detail = match progress.total {
            0 => "Starting Cargo".into(),
            total => format!("{} of {total} crates. Only the first build is slow.", progress.done),
        };
        self.group.text(&detail, (x, y + 2.25 * em), DIM).size(em as u16).align(Align::Center);
    }

    /// A panel at the top, which leaves at least the lower third of the game in view.
    fn card(&mut self, card: &Card) {
        let (em, pitch) = (self.em, 1.25 * self.em);
        let width = (self.window.x - 2.0 * em).clamp(4.0 * em, 56.0 * em);
        let columns = ((width - 2.0 * em) / (em / 2.0)) as usize;
        let room = ((self.window.y * 2.0 / 3.0 - 7.0 * em) / pitch).max(2.0) as usize;
        let mut lines: Vec<(&str, &str)> = card
            .text
            .lines()
            .flat_map(|line| fold(line, columns).map(move |part| (line, part)))
            .take(room + 1)
            .collect();
        if lines.len() > room {
            lines.truncate(room - 1);
            lines.push(("", "... the terminal has the rest"));
        }

        let area =
            Rect::new(((self.window.x - width) / 2.0).floor(), em, width, 6.25 * em + pitch * lines.len() as f32);
        let (left, footer) = (area.x + em, area.max().y - 2.25 * em);
        self.panel(area);
        self.group.rect((area.x, area.y, width, 3.0), RED);
        self.text(card.title, left, area.y + em, RED);
        self.group.push_clip((left, area.y, width - 2.0 * em, area.height));
        if let Some(place) = &card.place {
            let after_title = left + self.measure(card.title, None).x + em;
            self.text(place, after_title, area.y + em, BLUE);
        }
        for (row, &(line, part)) in lines.iter().enumerate() {
            let y = area.y + 3.5 * em + pitch * row as f32;
            // The gutter of a quoted source line recedes, so that the code stands out.
            let gutter = part.find('|').filter(|&bar| part[..bar].chars().all(|c| c == ' ' || c.is_ascii_digit()));
            let (gutter, rest) = part.split_at(gutter.map_or(0, |bar| bar + 1));
            let x = self.code(gutter, left, y, DIM);
            self.code(rest, x, y, color_of(line));
        }
        self.text(card.hint, left, footer + 0.625 * em, AMBER);
        self.group.pop_clip();
        for y in [area.y + 2.75 * em, footer] {
            self.group.rect((area.x, y, width, 1.0), RULE);
        }
    }
}

/// Colours a line of the compiler's much as a terminal would.
fn color_of(line: &str) -> u8 {
    let line = line.trim_start();
    match line {
        _ if line.starts_with('|') && line.contains('^') => RED,
        _ if line.starts_with("help") || line.starts_with("= help") => GREEN,
        _ if line.is_empty() || ["-->", ":::", "|", "= note", "note"].iter().any(|mark| line.starts_with(mark)) => DIM,
        _ => TEXT,
    }
}

/// Splits `line` into parts of at most `columns` characters, after a space where there is one.
fn fold(line: &str, columns: usize) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some((limit, _)) = text.char_indices().nth(columns.max(1)) else { return Some(text) };
        let (part, after) = text.split_at(text[..limit].rfind(' ').map_or(limit, |space| space + 1));
        rest = Some(after);
        Some(part)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lines_fold_at_spaces_and_lose_nothing() {
        assert!(fold("one two thr\u{e9}\u{e9}\u{e9}\u{e9}\u{e9}\u{e9}", 8).eq([
            "one two ",
            "thr\u{e9}\u{e9}\u{e9}\u{e9}\u{e9}",
            "\u{e9}"
        ]));
        assert!(fold("", 8).eq([""]));
    }

    #[test]
    fn a_long_error_leaves_the_game_in_view_at_any_size() {
        let card = Card { title: "Build failed", place: None, text: "error: no\n".repeat(999), hint: "Save." };
        for [width, height] in [[1, 1], [40, 900], [640, 360], [1280, 720]] {
            let mut store = GroupStore::default();
            paint(
                &mut store,
                [width, height],
                Contents { card: Some(&card), progress: None, status: None, toasts: &[], over_game: true },
            );
            let mut pixels = vec![0; (width * height) as usize];
            rushlight_cpu::reference::draw_over(store.buffer(), Default::default(), &mut pixels);
            assert!(pixels[pixels.len() * 3 / 4..].iter().all(|&pixel| pixel == 0), "{width}x{height}");
            assert!(width == 1 || pixels.contains(&(OPAQUE | COLORS[RED as usize])), "{width}x{height}");
            assert_eq!(store.take_problems(), [""; 0]);
        }
    }
}
