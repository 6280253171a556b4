//! The scenes' palette and images, laid out as a baked pack lays them out.

use crate::random::Random;
use crate::street::textures;
use libm::{atan2f, hypotf, sincosf, sinf};
use rushlight_commands::Handle;
use rushlight_commands::raw::{Art, Atlas, Image, NamedPalette, OPAQUE, Sheet, SheetFrame, TextRange, hash};

/// The number of images in each sheet.
pub const IMAGES: u32 = 64;

/// A sheet of images that share a size. Each is anchored at its centre.
#[derive(Clone, Copy)]
pub struct Family {
    pub handle: Handle,
    pub size: [i32; 2],
}

pub const FLOOR: Family = Family { handle: Handle::new("floor"), size: [64, 32] };
pub const ACTOR: Family = Family { handle: Handle::new("actor"), size: [48, 64] };
pub const MOTE: Family = Family { handle: Handle::new("mote"), size: [32, 32] };
pub const GLOW: Family = Family { handle: Handle::new("glow"), size: [96, 96] };

#[derive(Default)]
pub struct Pack {
    id: u64,
    images: Vec<Image>,
    pixels: Vec<u8>,
    sheets: Vec<Sheet>,
    frames: Vec<SheetFrame>,
    palettes: Vec<NamedPalette>,
}

impl Pack {
    pub fn generate() -> Self {
        let (mut pack, mut random) = (Self::default(), Random(1));
        pack.palettes.push(NamedPalette { handle: Handle::new("ramps"), name: TextRange::default(), colors: ramps() });
        for family in [FLOOR, ACTOR, MOTE, GLOW] {
            let (handle, first_frame) = (family.handle, pack.frames.len() as u32);
            pack.sheets.push(Sheet { handle, first_frame, frames: IMAGES, directions: 1, ..Sheet::default() });
            for _ in 0..IMAGES {
                let cell = if handle == FLOOR.handle {
                    paint(family.size, |x, y| x.abs() + y.abs() < 1.0, &mut random)
                } else {
                    paint(family.size, blob(&mut random), &mut random)
                };
                pack.add_trimmed(&cell, family.size);
            }
        }
        for (handle, side, chain) in textures::generate() {
            pack.add_texture(handle, side as u16, &chain);
        }
        pack.sheets.sort_by_key(|sheet| sheet.handle);
        pack.id = hash::bytes(0, &pack.pixels);
        pack
    }

    pub fn art(&self) -> Art<'_> {
        let atlas = Atlas { images: &self.images, pixels: &self.pixels };
        Art { id: self.id, atlas, sheets: &self.sheets, frames: &self.frames, palettes: &self.palettes, text: &[] }
    }

    fn add_texture(&mut self, handle: Handle, side: u16, chain: &[u8]) {
        let (first_frame, image, width) = (self.frames.len() as u32, self.images.len() as u32, 2 * side);
        self.sheets.push(Sheet { handle, first_frame, frames: 1, directions: 1, ..Sheet::default() });
        self.frames.push(SheetFrame {
            image,
            offset: [-(side as i16), 0],
            cell_size: [side; 2],
            ..SheetFrame::default()
        });
        let (id, offset) = (Image::content_id(width, side, chain), self.pixels.len() as u64);
        self.images.push(Image { id, offset, stride: width.into(), width, height: side });
        self.pixels.extend_from_slice(chain);
    }

    fn add_trimmed(&mut self, cell: &[u8], [cell_width, cell_height]: [i32; 2]) {
        let [mut left, mut top, mut right, mut bottom] = [cell_width, cell_height, 0, 0];
        for (at, _) in (0..).zip(cell).filter(|&(_, &index)| index != 0) {
            let (x, y) = (at % cell_width, at / cell_width);
            [left, top, right, bottom] = [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)];
        }
        let (start, width, height) = (self.pixels.len(), (right - left) as u16, (bottom - top) as u16);
        for y in top..bottom {
            self.pixels.extend_from_slice(&cell[(y * cell_width + left) as usize..][..width.into()]);
        }
        self.frames.push(SheetFrame {
            image: self.images.len() as u32,
            offset: [(left - cell_width / 2) as i16, (top - cell_height / 2) as i16],
            cell_offset: [(-cell_width / 2) as i16, (-cell_height / 2) as i16],
            cell_size: [cell_width as u16, cell_height as u16],
        });
        let id = Image::content_id(width, height, &self.pixels[start..]);
        self.images.push(Image { id, offset: start as u64, stride: width.into(), width, height });
    }
}

/// Sixteen ramps of sixteen shades: greys from black, then fifteen hues.
fn ramps() -> [u32; 256] {
    std::array::from_fn(|index| {
        let (ramp, shade) = (index as u32 / 16, index as u32 % 16);
        let channel = |third: u32| {
            let from_peak = (ramp + 5 * third) % 15;
            if ramp == 0 { shade * 17 } else { (255 - 28 * from_peak.min(15 - from_peak)) * (shade + 1) / 16 }
        };
        OPAQUE | channel(0) << 16 | channel(1) << 8 | channel(2)
    })
}

/// A ragged disc with one hole, on the square from -1 to 1.
fn blob(random: &mut Random) -> impl Fn(f32, f32) -> bool + use<> {
    let [a, b, c, hole] = [(); 4].map(|()| random.angle());
    let (sin, cos) = sincosf(hole);
    move |x, y| {
        let angle = atan2f(y, x);
        let rim = 0.83 + 0.12 * sinf(3.0 * angle + a) + 0.09 * sinf(5.0 * angle + b) + 0.06 * sinf(11.0 * angle + c);
        hypotf(x, y) < rim && hypotf(x - 0.4 * cos, y - 0.4 * sin) >= 0.15
    }
}

/// Fills a shape with noise from three ramps. Noise leaves a rasterizer no runs of one colour to exploit.
fn paint([width, height]: [i32; 2], is_opaque: impl Fn(f32, f32) -> bool, random: &mut Random) -> Vec<u8> {
    let ramps = [(); 3].map(|()| random.below(16));
    let centered = |at: i32, side: i32| (2 * at + 1 - side) as f32 / side as f32;
    let pixel = |at: i32| {
        let index = (ramps[random.below(3) as usize] * 16 + random.below(16)).max(1) as u8;
        if is_opaque(centered(at % width, width), centered(at / width, height)) { index } else { 0 }
    };
    (0..width * height).map(pixel).collect()
}
