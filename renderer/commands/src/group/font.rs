//! Glyphs at any size: Spleen for Latin, and GNU Unifont for Chinese, Japanese, Korean and the rest.

use super::picture::Pictures;
use crate::art::Image;
use crate::hash::QuickMap;
use unifont_bitmap::Unifont;

/// Unifont's height. Its glyphs are never drawn smaller, since they would lose strokes.
const FALLBACK_SIZE: u16 = 16;

/// A glyph's measures, and the picture of its ink.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub picture: u64,
    pub size: [u16; 2],
    pub advance: i32,
}

#[derive(Default)]
pub(super) struct Font {
    glyphs: QuickMap<u64, Glyph>,
    /// Opened on first use, and unpacked a page at a time.
    fallback: Option<Box<Unifont>>,
}

/// One byte a pixel, 1 for ink.
struct Bitmap {
    width: usize,
    height: usize,
    ink: Vec<u8>,
}

impl Font {
    /// The glyph of `character` in a line `size` pixels high. Its picture is in `pictures` for this frame.
    pub fn glyph(&mut self, character: char, size: u16, pictures: &mut Pictures) -> Glyph {
        let key = u64::from(character) << 16 | u64::from(size);
        if let Some(glyph) = self.glyphs.get(&key).filter(|glyph| pictures.keep(glyph.picture)) {
            return *glyph;
        }
        let gap = i32::from(size / 12).max(1);
        let (bitmap, gap) = match latin(character, size) {
            Some(bitmap) if character.is_whitespace() => (Bitmap::blank(usize::from(size / 4), bitmap.height), gap),
            // Digits keep one width, so that a changing number holds still.
            Some(bitmap) if character.is_ascii_digit() || is_box_drawing(character) => (bitmap, 0),
            Some(bitmap) => (bitmap.trimmed(), gap),
            None => {
                let bitmap =
                    self.fallback.get_or_insert_with(|| Box::new(Unifont::open())).load_bitmap(character.into());
                let width = bitmap.get_dimensions::<usize>().0;
                (Bitmap::from_bits(bitmap.get_bytes(), width).resized(size.max(FALLBACK_SIZE).into()), 0)
            }
        };
        let size = [bitmap.width as u16, bitmap.height as u16];
        let glyph = Glyph {
            picture: Image::content_id(size[0], size[1], &bitmap.ink),
            size,
            advance: i32::from(size[0]) + gap,
        };
        pictures.insert(glyph.picture, size, bitmap.ink);
        self.glyphs.insert(key, glyph);
        glyph
    }
}

fn is_box_drawing(character: char) -> bool {
    ('\u{2500}'..='\u{259f}').contains(&character)
}

/// The Latin glyph, from the face that fits `size` a whole number of times if one does.
fn latin(character: char, size: u16) -> Option<Bitmap> {
    let faces = [
        (24, 12, spleen_font::FONT_12X24),
        (16, 8, spleen_font::FONT_8X16),
        (12, 6, spleen_font::FONT_6X12),
        (8, 5, spleen_font::FONT_5X8),
    ];
    let fitting = faces.iter().find(|face| size.is_multiple_of(face.0));
    let &(height, width, data) = fitting.or(faces.iter().find(|face| face.0 <= size)).unwrap_or(&faces[3]);
    let shown = if character.is_whitespace() && character != '\u{3000}' { ' ' } else { character };
    let bits = console_glyph(data, usize::from(height) * usize::div_ceil(width, 8), shown)?;
    // The small faces have empty cells for some characters that they lack.
    (shown == ' ' || bits.iter().any(|&byte| byte != 0)).then(|| Bitmap::from_bits(bits, width).resized(size.into()))
}

/// Finds a glyph of `length` bytes in a PSF console font of 512 glyphs, which are followed by the list of characters
/// that each stands for. The font crate's own reader refuses version 1, and misses glyphs that have two characters.
fn console_glyph(font: &[u8], length: usize, character: char) -> Option<&[u8]> {
    let is_version_1 = font.starts_with(&[0x36, 0x04]);
    let (glyphs, lists) = font.get(if is_version_1 { 4 } else { 32 }..)?.split_at_checked(512 * length)?;
    let number = if is_version_1 {
        let code = u16::try_from(character).ok()?.to_le_bytes();
        lists.as_chunks().0.split(|unit| *unit == [0xff; 2]).position(|list| list.contains(&code))?
    } else {
        lists
            .split(|&byte| byte == 0xff)
            .position(|list| str::from_utf8(list).is_ok_and(|list| list.contains(character)))?
    };
    glyphs.chunks_exact(length).nth(number)
}

impl Bitmap {
    fn new(width: usize, height: usize, is_ink: impl Fn(usize, usize) -> bool) -> Self {
        Self { width, height, ink: (0..width * height).map(|at| is_ink(at % width, at / width).into()).collect() }
    }

    fn blank(width: usize, height: usize) -> Self {
        Self::new(width, height, |_, _| false)
    }

    /// From rows of whole bytes, with the leftmost pixel in the highest bit.
    fn from_bits(bits: &[u8], width: usize) -> Self {
        let pitch = width.div_ceil(8);
        Self::new(width, bits.len() / pitch, |x, y| bits[y * pitch + x / 8] << (x % 8) >= 0x80)
    }

    fn is_ink(&self, x: usize, y: usize) -> bool {
        self.ink[y * self.width + x] != 0
    }

    fn resized(self, height: usize) -> Self {
        let width = (self.width * height).div_ceil(self.height);
        let nearest = |at: usize, side: usize| ((2 * at + 1) * self.height / (2 * height)).min(side - 1);
        Self::new(width, height, |x, y| self.is_ink(nearest(x, self.width), nearest(y, self.height)))
    }

    /// Without the empty columns at its sides, which makes a terminal's font proportional.
    fn trimmed(self) -> Self {
        let has_ink = |x: &usize| (0..self.height).any(|y| self.is_ink(*x, y));
        let first = (0..self.width).find(has_ink).unwrap_or(0);
        let last = (0..self.width).rfind(has_ink).unwrap_or(0);
        Self::new(last + 1 - first, self.height, |x, y| self.is_ink(first + x, y))
    }
}
