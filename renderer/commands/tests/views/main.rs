//! Views in perspective, checked on the triangles that they leave in the buffer.

mod billboards;
mod geometry;
mod mistakes;
mod options;

use rushlight_commands::raw::*;
use rushlight_commands::*;
use std::f32::consts::FRAC_PI_2;

/// A square two metres wide that faces +z.
const SQUARE: Mesh = Mesh::new(
    &[Vec3::new(-1.0, 1.0, 0.0), Vec3::new(-1.0, -1.0, 0.0), Vec3::new(1.0, -1.0, 0.0), Vec3::new(1.0, 1.0, 0.0)],
    &[[0, 1, 2], [0, 2, 3]],
)
.uvs(&[Vec2::new(0.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(1.0, 1.0), Vec2::new(1.0, 0.0)]);

/// On a screen 4 pixels high, a metre at the origin spans a pixel.
fn front() -> Perspective {
    Perspective::look_at((0, 0, 2), Vec3::ZERO).fov(FRAC_PI_2)
}

#[derive(Default)]
struct Sprites {
    images: Vec<Image>,
    pixels: Vec<u8>,
    sheets: Vec<Sheet>,
    frames: Vec<SheetFrame>,
}

impl Sprites {
    fn new() -> Self {
        let mut art = Self::default();
        art.add("tile", &[b"abcd"], 2, [0, 0], [0, 0], [2, 2]);
        art.add("leaf", &[b"e\0\0h"], 2, [0, 0], [0, 0], [2, 2]);
        art.add("trimmed", &[b"t"], 1, [1, 1], [0, 0], [2, 2]);
        art.add("odd", &[b"xyz"], 3, [0, 0], [0, 0], [3, 1]);
        art.add("chain", &[b"\0mab\0\0cd"], 4, [-2, 0], [0, 0], [2, 2]);
        art.add("post", &[b"pqrs"], 2, [-1, -2], [-2, -4], [4, 4]);
        art.add("walker", &[b"S", b"W", b"N", b"E"], 1, [0, -1], [0, -1], [1, 1]);
        art.sheets.sort_by_key(|sheet| sheet.handle);
        art
    }

    fn add(&mut self, name: &str, directions: &[&[u8]], width: u16, offset: [i16; 2], cell: [i16; 2], size: [u16; 2]) {
        let (handle, first_frame) = (Handle::new(name), self.frames.len() as u32);
        self.sheets.push(Sheet {
            handle,
            first_frame,
            frames: 1,
            directions: directions.len() as u32,
            ..Sheet::default()
        });
        for &pixels in directions {
            let (height, image) = (pixels.len() as u16 / width, self.images.len() as u32);
            let id = Image::content_id(width, height, pixels);
            self.frames.push(SheetFrame { image, offset, cell_offset: cell, cell_size: size });
            self.images.push(Image { id, offset: self.pixels.len() as u64, stride: width.into(), width, height });
            self.pixels.extend(pixels);
        }
    }

    fn art(&self) -> Art<'_> {
        let atlas = Atlas { images: &self.images, pixels: &self.pixels };
        Art { atlas, sheets: &self.sheets, frames: &self.frames, ..Art::default() }
    }
}

struct Drawn {
    store: GroupStore,
    sprites: Sprites,
    problems: Vec<String>,
}

fn draw(width: u32, height: u32, push: impl FnOnce(&mut RenderGroup)) -> Drawn {
    let (mut store, sprites) = (GroupStore::default(), Sprites::new());
    let mut group = RenderGroup::new(&mut store, sprites.art(), width, height);
    push(&mut group);
    group.finish();
    Drawn { problems: store.take_problems(), store, sprites }
}

impl Drawn {
    fn triangles(&self) -> &[Triangle] {
        &self.store.buffer().triangles
    }

    /// The index and level of whatever is drawn last at a pixel.
    fn top(&self, x: i32, y: i32) -> Option<(u8, u8)> {
        let (buffer, atlas) = (self.store.buffer(), self.sprites.art().atlas);
        let drawables = buffer.commands.iter().rev().filter_map(|command| Drawable::new(command, buffer, atlas));
        drawables.filter(|drawable| drawable.bounds.contains(x, y)).find_map(|drawable| {
            match drawable.pick(buffer, atlas, x, y) {
                Some(face) => Some((face.index(x, y)?, face.level(x, y))),
                None => Some((drawable.index(x, y)?, drawable.level(x, y, FULL_LIGHT))),
            }
        })
    }

    /// The indices as characters, with a space between rows.
    fn picture(&self) -> String {
        let [_, _, width, height] = self.store.buffer().screen().edges();
        let row = |y| (0..width).map(|x| self.top(x, y).map_or('.', |(index, _)| index.into())).collect::<String>();
        (0..height).map(row).collect::<Vec<_>>().join(" ")
    }
}

/// The picture of a frame 4 pixels square, seen from the front, that has no mistakes in it.
#[track_caller]
fn picture(push: impl FnOnce(&mut RenderGroup)) -> String {
    let drawn = draw(4, 4, |group| {
        group.view(front());
        push(group);
    });
    assert_eq!(drawn.problems, [""; 0]);
    drawn.picture()
}

/// Seeded numbers from −1 to 1.
struct Noise(u64);

impl Noise {
    fn number(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 40) as f32 / (1 << 23) as f32 - 1.0
    }

    fn vector(&mut self) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number())
    }
}
