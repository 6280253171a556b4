//! A scene's sorted commands, in the form that suits a conventional blitter: clipped, and with each image shaded
//! ahead of time. None of this work is timed.

use crate::{FRAMES, Scene};
use rushlight_commands::raw::{FULL_LIGHT, ImageView, OPAQUE, Palette, ShadeTable, kind};
use std::collections::HashMap;

/// An image at one light level and opacity.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    /// The image's place in the atlas.
    pub number: usize,
    pub image: ImageView<'a>,
    pub level: u8,
    pub opacity: u8,
}

impl Look<'_> {
    /// The image's indices, row by row.
    pub fn indices(&self) -> impl Iterator<Item = u8> {
        (0..self.image.height).flat_map(|y| self.image.row(y)).copied()
    }
}

/// One sprite to draw.
#[derive(Clone, Copy)]
pub struct Blit {
    pub look: usize,
    /// The screen's x, y, width and height that it may touch.
    pub area: [i32; 4],
    /// The pixel of the image at the area's top left, unless it is warped.
    pub source: [i32; 2],
    /// `[u, v, du/dx, dv/dx, du/dy, dv/dy]` in 16.16 fixed point, from the centre of the area's top left pixel.
    pub warp: Option<[i32; 6]>,
}

pub struct DrawList<'a> {
    pub looks: Vec<Look<'a>>,
    pub frames: [Vec<Blit>; FRAMES],
    /// The index to clear with. A scene whose floor covers the screen has none.
    pub clear: Option<u8>,
    /// A level for each pixel, to apply when all is drawn.
    pub light_map: Option<&'a [u8]>,
    pub palette: Palette,
    pub shades: Box<ShadeTable>,
}

impl<'a> DrawList<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let (atlas, first) = (scene.art().atlas, &scene.frames()[0]);
        let (mut looks, mut known, mut clear) = (Vec::new(), HashMap::new(), None);
        let frames = scene.frames().each_ref().map(|frame| {
            let mut blits = Vec::new();
            for command in &frame.commands {
                if command.kind == kind::RECT {
                    clear = Some(command.color);
                    continue;
                }
                let (number, level, opacity) = (command.image as usize, command.level, command.opacity);
                let look = *known.entry((number, level, opacity)).or_insert_with(|| {
                    let image = atlas.view(command.image).expect("scenes draw only their own images");
                    looks.push(Look { number, image, level, opacity });
                    looks.len() - 1
                });
                let ([left, top, right, bottom], [x, y]) = (command.bounds.edges(), command.origin.map(i32::from));
                let warp = (command.kind == kind::WARP).then(|| frame.details[command.detail as usize - 1].geometry);
                blits.push(Blit {
                    look,
                    area: [left, top, right - left, bottom - top],
                    source: [left - x, top - y],
                    warp,
                });
            }
            blits
        });
        let (palette, mut shades) = (first.palettes[0], Box::new([[0; 256]; 32]));
        palette.fill_table(&mut shades);
        Self { looks, frames, clear, light_map: first.light(), palette, shades }
    }

    pub fn clear_color(&self) -> Option<u32> {
        self.clear.map(|index| self.palette.color(index))
    }

    pub fn has_blends(&self) -> bool {
        self.looks.iter().any(|look| look.opacity != u8::MAX)
    }

    /// A look's shaded colours at full alpha, with 0 where it is transparent.
    pub fn colors(&self, look: &Look) -> Vec<u32> {
        let shades = &self.shades[usize::from(look.level)];
        look.indices().map(|index| if index == 0 { 0 } else { shades[usize::from(index)] }).collect()
    }

    /// The same, premultiplied by its opacity.
    pub fn premultiplied(&self, look: &Look) -> Vec<u32> {
        let faded = |color: u32| {
            color.to_le_bytes().map(|channel| ((u32::from(channel) * u32::from(look.opacity) + 127) / 255) as u8)
        };
        self.colors(look).into_iter().map(|color| u32::from_le_bytes(faded(color))).collect()
    }

    /// For each level, the palette index that shows each index's shade.
    pub fn shade_indices(&self) -> Vec<[u8; 256]> {
        let row = |level: u8| self.shades[usize::from(level)].map(|shade| self.palette.nearest(shade & !OPAQUE));
        (0..=FULL_LIGHT).map(row).collect()
    }
}
