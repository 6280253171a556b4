//! Measuring text, and breaking it into lines.

use super::GroupStore;
use super::font::Glyph;
use crate::geometry::Vec2;
use std::fmt;

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub size: u16,
    width: i32,
}

impl Format {
    pub fn new(size: u16, wrap: Option<f32>) -> Self {
        Self {
            size: size.clamp(8, 256),
            width: wrap.filter(|width| !width.is_nan()).map_or(i32::MAX, |width| width as i32),
        }
    }

    pub fn leading(self) -> i32 {
        i32::from(self.size / 8)
    }
}

pub(super) struct Line<'t> {
    pub text: &'t str,
    pub width: i32,
    pub height: i32,
    /// What follows the line, unless it is the last.
    pub rest: Option<&'t str>,
}

/// Measures text where there is no frame, as in a game's `update`.
///
/// It holds only a cache of glyphs, so keep it in a `#[serde(skip)]` field.
#[derive(Default)]
pub struct Ruler(Box<GroupStore>);

impl Ruler {
    /// The same as [`RenderGroup::measure_text`](crate::RenderGroup::measure_text).
    pub fn measure_text(&mut self, text: &str, size: u16, wrap: Option<f32>) -> Vec2 {
        self.0.measure(text, Format::new(size, wrap))
    }
}

/// A copy measures alike, so it starts with an empty cache.
impl Clone for Ruler {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Ruler {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Ruler")
    }
}

impl GroupStore {
    pub(super) fn measure(&mut self, text: &str, format: Format) -> Vec2 {
        let (mut width, mut height, mut rest) = (0, -format.leading(), Some(text));
        while let Some(line) = rest.map(|text| self.first_line(text, format)) {
            (width, height, rest) =
                (width.max(line.width), height.saturating_add(line.height + format.leading()), line.rest);
        }
        (width, height).into()
    }

    /// Nothing for a control character.
    pub(super) fn glyph(&mut self, character: char, format: Format) -> Option<Glyph> {
        let is_drawn = character == '\t' || !character.is_control();
        let glyph = is_drawn.then(|| self.font.glyph(character, format.size, &mut self.pictures))?;
        Some(if character == '\t' { Glyph { advance: glyph.advance * 4, ..glyph } } else { glyph })
    }

    pub(super) fn first_line<'t>(&mut self, text: &'t str, format: Format) -> Line<'t> {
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
