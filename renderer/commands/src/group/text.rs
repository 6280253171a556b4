//! Text: measuring, wrapping and drawing.

use super::font::Glyph;
use super::place::Piece;
use super::style::{Draw, Figure, Style};
use super::{GroupStore, RenderGroup};
use crate::command::{Command, flag};
use crate::geometry::Vec2;
use crate::sort::SortKey;

/// Which point of each line is put at the text's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// The options of [`RenderGroup::text`]. They are set through [`Draw`].
pub struct Text<'t> {
    text: &'t str,
    position: Vec2,
    color: u8,
    outline: Option<u8>,
    align: Align,
    format: Format,
}

#[derive(Clone, Copy)]
struct Format {
    size: u16,
    width: i32,
}

impl Format {
    fn new(size: u16, wrap: Option<f32>) -> Self {
        Self {
            size: size.clamp(8, 256),
            width: wrap.filter(|width| !width.is_nan()).map_or(i32::MAX, |width| width as i32),
        }
    }

    fn leading(self) -> i32 {
        i32::from(self.size / 8)
    }
}

struct Line<'t> {
    text: &'t str,
    width: i32,
    height: i32,
    /// What follows the line, unless it is the last.
    rest: Option<&'t str>,
}

impl<'a> RenderGroup<'a> {
    /// Draws `text` with the top of its first line at `position`. It is 12 pixels high unless told otherwise.
    #[track_caller]
    pub fn text<'t>(&mut self, text: &'t str, position: impl Into<Vec2>, color: u8) -> Draw<'_, 'a, Text<'t>> {
        let format = Format::new(12, None);
        Draw::new(self, Text { text, position: position.into(), color, outline: None, align: Align::Left, format })
    }

    /// The width and height of `text` at `size`, wrapped to a width if one is given.
    pub fn measure_text(&mut self, text: &str, size: u16, wrap: Option<f32>) -> Vec2 {
        self.store.measure(text, Format::new(size, wrap))
    }
}

/// Measures text where there is no frame, as in a game's `update`.
///
/// It holds only a cache of glyphs, so keep it in a `#[serde(skip)]` field.
#[derive(Default)]
pub struct Ruler(Box<GroupStore>);

impl Ruler {
    /// The same as [`RenderGroup::measure_text`].
    pub fn measure_text(&mut self, text: &str, size: u16, wrap: Option<f32>) -> Vec2 {
        self.0.measure(text, Format::new(size, wrap))
    }
}

impl GroupStore {
    fn measure(&mut self, text: &str, format: Format) -> Vec2 {
        let (mut width, mut height, mut rest) = (0, -format.leading(), Some(text));
        while let Some(line) = rest.map(|text| self.first_line(text, format)) {
            (width, height, rest) =
                (width.max(line.width), height.saturating_add(line.height + format.leading()), line.rest);
        }
        (width, height).into()
    }

    /// Nothing for a control character.
    fn glyph(&mut self, character: char, format: Format) -> Option<Glyph> {
        let is_drawn = character == '\t' || !character.is_control();
        let glyph = is_drawn.then(|| self.font.glyph(character, format.size, &mut self.pictures))?;
        Some(if character == '\t' { Glyph { advance: glyph.advance * 4, ..glyph } } else { glyph })
    }

    fn first_line<'t>(&mut self, text: &'t str, format: Format) -> Line<'t> {
        let mut line = Line { text: "", width: 0, height: format.size.into(), rest: None };
        let (mut pen, mut previous, mut last_break) = (0i32, '\n', None);
        for (at, character) in text.char_indices() {
            if character == '\n' {
                return Line { rest: Some(&text[at + 1..]), ..line };
            }
            let Some(glyph) = self.glyph(character, format) else { continue };
            // Spaces at the end of a line take no room.
            if !is_space(character) {
                let right = pen.saturating_add(glyph.size[0].into());
                if !line.text.is_empty() {
                    let here = Line { rest: Some(&text[at..]), ..line };
                    if may_break(previous, character) {
                        last_break = Some(Line { ..here });
                    }
                    if right > format.width {
                        return last_break.unwrap_or(here);
                    }
                }
                let height = line.height.max(glyph.size[1].into());
                line = Line { text: &text[..at + character.len_utf8()], width: right, height, rest: None };
            }
            (pen, previous) = (pen.saturating_add(glyph.advance), character);
        }
        line
    }
}

fn is_space(character: char) -> bool {
    character.is_whitespace() && character != '\u{a0}'
}

/// Lines break after spaces and hyphens, and between any two Chinese, Japanese or Korean characters, so long as
/// punctuation stays with what it belongs to.
fn may_break(before: char, after: char) -> bool {
    const CJK: [(u32, u32); 5] =
        [(0x2e80, 0x9fff), (0xac00, 0xd7af), (0xf900, 0xfaff), (0xff00, 0xffef), (0x2_0000, u32::MAX)];
    let is_cjk = |character: char| CJK.iter().any(|&(first, last)| (first..=last).contains(&character.into()));
    let clings = "，。、；：？！）】》」』〉”’…ー々,.;:?!)]}".contains(after) || "（【《「『〈“‘([{".contains(before);
    is_space(before) || !clings && (is_cjk(before) || is_cjk(after) || before == '-' && after.is_alphabetic())
}

impl Draw<'_, '_, Text<'_>> {
    /// The height of a line, from 8 to 256 pixels. Multiples of 8 and 12 are crisp. Characters beyond Latin are
    /// never under 16, and make their line taller.
    pub fn size(&mut self, size: u16) -> &mut Self {
        self.figure.format.size = Format::new(size, None).size;
        self
    }

    /// Breaks lines that would be wider than `width`.
    pub fn wrap(&mut self, width: f32) -> &mut Self {
        self.figure.format = Format::new(self.figure.format.size, Some(width));
        self
    }

    /// Which point of each line is put at the position.
    pub fn align(&mut self, align: Align) -> &mut Self {
        self.figure.align = align;
        self
    }

    /// Draws a line around each letter, so that it reads on any background.
    pub fn outline(&mut self, color: u8) -> &mut Self {
        self.figure.outline = Some(color);
        self
    }
}

impl Text<'_> {
    fn push_lines(&self, group: &mut RenderGroup, style: &Style) -> Option<()> {
        // Past this, nothing can be on the screen, and sums could overflow.
        const FAR: i32 = 1 << 26;
        let brush = group.brush(style, SortKey::upright(self.position.y, 0.0), 0)?;
        let placement = group.placement(&brush, self.position, Vec2::new(1.0, 1.0), 0.0)?;
        let flags = brush.command.flags | flag::SOLID | self.outline.map_or(0, |_| flag::OUTLINE);
        let command = Command { flags, color: self.color, outline: self.outline.unwrap_or(0), ..brush.command };
        let (mut top, mut rest) = (0, self.text);
        while top < FAR {
            let line = group.store.first_line(rest, self.format);
            let width = line.width.min(FAR);
            let left = match self.align {
                Align::Left => 0,
                Align::Center => -width / 2,
                Align::Right => -width,
            };
            let mut pen = left;
            for character in line.text.chars() {
                let Some(glyph) = group.store.glyph(character, self.format).filter(|_| pen < FAR) else { continue };
                if !character.is_whitespace() {
                    let [glyph_width, height] = glyph.size.map(i32::from);
                    let y = top + (line.height - height) * 3 / 4;
                    let piece = Piece::whole(
                        [pen, y, pen + glyph_width, y + height],
                        [left, top, left + width, top + line.height],
                    );
                    group.place(&brush, command, &placement, &piece, |group| group.picture(glyph.picture));
                }
                pen += glyph.advance;
            }
            (top, rest) = (top + line.height + self.format.leading(), line.rest?);
        }
        None
    }
}

impl Figure for Text<'_> {
    fn push(&self, group: &mut RenderGroup, style: &Style) {
        self.push_lines(group, style);
    }
}
