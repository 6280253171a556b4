//! Gets pictures with alpha out of a rasterizer whose frames are opaque.

use rushlight_commands::RenderGroup;
use rushlight_commands::raw::{Art, GroupStore, NamedPalette, OPAQUE};
use rushlight_cpu::{Rasterizer, Simd};

pub(super) struct Matte<'a> {
    art: Art<'a>,
    /// The art's palettes, with every entry opaque.
    solid: Vec<NamedPalette>,
    rasterizer: Rasterizer,
    stores: [GroupStore; 2],
}

impl<'a> Matte<'a> {
    pub(super) fn new(art: Art<'a>) -> Self {
        let solidify = |palette: &NamedPalette| NamedPalette { colors: palette.colors.map(|c| c | OPAQUE), ..*palette };
        let solid = art.palettes.iter().map(solidify).collect();
        Self { art, solid, rasterizer: Rasterizer::new(Simd::best()), stores: Default::default() }
    }

    /// What `draw` draws, as RGBA bytes with straight alpha.
    pub(super) fn draw(&mut self, [width, height]: [u32; 2], draw: impl Fn(&mut RenderGroup)) -> Vec<u8> {
        let solid = Art { id: !self.art.id, palettes: &self.solid, ..self.art };
        for (store, art) in self.stores.iter_mut().zip([self.art, solid]) {
            let mut group = RenderGroup::new(store, art, width, height);
            draw(&mut group);
            group.finish();
        }
        let [black, white, solid] = [(0, OPAQUE), (0, u32::MAX), (1, OPAQUE)].map(|(store, ground)| {
            let mut pixels = vec![ground; width as usize * height as usize];
            self.rasterizer.draw_over(self.stores[store].buffer(), self.art.atlas, &mut pixels);
            pixels
        });
        black.into_iter().zip(white).zip(solid).flat_map(|((black, white), solid)| lift(black, white, solid)).collect()
    }
}

/// The colour and alpha of a pixel, from how it looks over black, over white, and drawn with opaque palettes.
fn lift(black: u32, white: u32, solid: u32) -> [u8; 4] {
    let [black, white, solid] = [black, white, solid].map(|pixel| [16, 8, 0].map(|shift| pixel >> shift & 255));
    let alpha = 255 - (0..3).map(|at| white[at].saturating_sub(black[at])).min().unwrap_or(0);
    if alpha == 0 {
        return [0; 4];
    }
    // Dividing by a faint alpha loses most of a colour's bits. Where only one thing was drawn, `solid` has them all.
    let is_alone = (0..3).all(|at| (solid[at] * alpha).abs_diff(black[at] * 255) < 255);
    let [red, green, blue] = if is_alone { solid } else { black.map(|c| ((c * 255 + alpha / 2) / alpha).min(255)) };
    [red, green, blue, alpha].map(|channel| channel as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_commands::Blend;
    use rushlight_commands::raw::blend;

    #[test]
    fn a_colour_comes_back_exactly_at_every_alpha() {
        for alpha in 1..=255 {
            let color = u32::from_be_bytes([alpha, 201, 7, 98]);
            let [black, white] = [OPAQUE, u32::MAX].map(|ground| blend(ground, color, 255, Blend::Normal));
            assert_eq!(lift(black, white, color), [201, 7, 98, alpha]);
        }
    }

    #[test]
    fn half_blue_over_half_red_is_a_mixture() {
        let over = |ground, color| blend(ground, color, 255, Blend::Normal);
        let [black, white] = [OPAQUE, u32::MAX].map(|ground| over(over(ground, 0x80ff_0000), 0x8000_00ff));
        assert_eq!(lift(black, white, 0xff00_00ff), [85, 0, 170, 192]);
    }
}
