//! Drawing text.

use super::RenderGroup;
use super::place::Piece;
use super::style::{Draw, Figure, Style};
use super::wrap::Format;
use crate::command::{Command, flag};
use crate::geometry::Vec2;
use crate::sort::SortKey;
use serde::{Deserialize, Serialize};

/// Which point of each line is put at the text's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
        let placement = group.placement(&brush, self.position, Vec2::ONE, 0.0)?;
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
