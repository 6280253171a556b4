//! Sprites as textures.

use super::coat::Coat;
use crate::art::{ImageView, MAX_SIDE, Sheet, SheetFrame};
use crate::command::FULL_LIGHT;
use crate::group::RenderGroup;
use crate::hash::{self, QuickMap};
use crate::shade::Palette;
use crate::triangle::{Paint, mip_chain, paint};

const REPEATS: u8 = paint::TEXTURED | paint::REPEAT_U | paint::REPEAT_V;

impl RenderGroup<'_> {
    /// Gives `paint` a frame of `sheet` as its texture, and returns the texture's size.
    pub(super) fn texture(&mut self, sheet: &Sheet, frame: u32, paint: &mut Paint) -> Option<[u32; 2]> {
        let frame = self.art.frame(sheet, 0, frame)?;
        let (image, size) = (self.art.atlas.view(frame.image), frame.cell_size.map(u32::from));
        let is_mipped = size.iter().all(|&side| side.is_power_of_two() && side <= MAX_SIDE / 2);
        paint.flags |= if is_mipped { REPEATS | paint::MIPPED } else { paint::TEXTURED };
        // A sprite is trimmed to fit its cell. Only a chain that the baker made is wider.
        let wanted = [size[0] << u32::from(is_mipped), size[1]];
        if image.is_some_and(|image| [image.width as u32, image.height as u32] == wanted) {
            paint.image = frame.image;
            return Some(size);
        }
        let id = hash::bytes(hash::mix(self.art.id, sheet.palette.into()), bytemuck::bytes_of(frame));
        let id = hash::mix(id, image.map_or(0, |image| image.id));
        if !self.store.pictures.keep(id) {
            let mut pixels = untrimmed(frame, image)?;
            if is_mipped {
                let named = self.art.palettes.get(sheet.palette as usize);
                pixels = with_mips(pixels, size, &named.map_or_else(Palette::built_in, |it| Palette::new(it.colors)));
            }
            self.store.pictures.insert(id, wanted.map(|side| side as u16), pixels);
        }
        paint.image = self.picture(id)?;
        Some(size)
    }

    /// Makes `coat` the chequers that stand in for a missing sprite, and returns their size.
    pub(super) fn missing_texture(&mut self, coat: &mut Coat) -> Option<[u32; 2]> {
        let id = self.placeholder_picture();
        let paint = Paint { palette: self.store.palettes.placeholder(), ..Paint::textured(self.picture(id)?, REPEATS) };
        *coat = Coat { paint, level: FULL_LIGHT.into(), is_lit: false };
        Some([16, 16])
    }
}

/// The frame's whole cell, with the clear margins that the baker cut off.
fn untrimmed(frame: &SheetFrame, image: Option<ImageView>) -> Option<Vec<u8>> {
    let [width, height] = frame.cell_size.map(i32::from);
    let [left, top] = [0, 1].map(|axis| i32::from(frame.offset[axis]) - i32::from(frame.cell_offset[axis]));
    let texel = |at: i32| image.map_or(0, |image| image.get(at % width - left, at / width - top));
    (width.max(height) as u32 <= MAX_SIDE).then(|| (0..width * height).map(texel).collect())
}

/// Each texel of a smaller level is the mean of the four above it, or clear if three of those are.
fn with_mips(pixels: Vec<u8>, [width, height]: [u32; 2], palette: &Palette) -> Vec<u8> {
    let mut nearest = QuickMap::<u32, u8>::default();
    let mut levels = vec![pixels];
    for level in 1..=width.min(height).ilog2() {
        let (above, across) = (&levels[level as usize - 1], (width >> level) as usize);
        let texel = |at: usize| {
            let four =
                [0, 1, 2 * across, 2 * across + 1].map(|step| above[at / across * 4 * across + at % across * 2 + step]);
            let colors = four.iter().filter(|&&index| index != 0).map(|&index| palette.color(index));
            let count = colors.clone().count() as u32;
            if count < 2 || four == [four[0]; 4] {
                return if count < 2 { 0 } else { four[0] };
            }
            let channel = |shift: u32| (colors.clone().map(|color| color >> shift & 255).sum::<u32>() / count) << shift;
            let mean = channel(24) | channel(16) | channel(8) | channel(0);
            *nearest.entry(mean).or_insert_with(|| palette.nearest_visible(mean))
        };
        let smaller = (0..across * (height >> level) as usize).map(texel).collect();
        levels.push(smaller);
    }
    mip_chain(width, height, |level, x, y| levels[level as usize][(y * (width >> level) + x) as usize])
}
