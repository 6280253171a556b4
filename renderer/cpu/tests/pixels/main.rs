//! The reference against worked examples, and every tuned path against the reference.

mod allocation;
mod drawing;
mod hostile;
mod mistakes;
mod random;
mod sorting;
mod surfaces;
mod text;
mod triangles;
mod tuned;
mod views;

use random::TestArt;
use rushlight_commands::RenderGroup;
use rushlight_commands::raw::{GroupStore, OPAQUE};
use rushlight_cpu::{Rasterizer, Simd, reference};

/// Art whose palette entry `n` is the colour `n`, so that unlit pixels can be read as characters: `.` is 0.
fn plain_art() -> TestArt {
    let mut art = TestArt::default();
    art.add_palette(std::array::from_fn(|index| OPAQUE | index as u32));
    art.add("flag", 3, b"abcd\0\0", [0, 0]);
    art.add("post", 3, b"abcd\0\0", [1, 2]);
    art.add("dot", 1, b"o", [0, 0]);
    art.add("frame", 3, b"1^2<+>3v4", [0, 0]);
    art
}

struct Drawn {
    width: usize,
    pixels: Vec<u32>,
    problems: Vec<String>,
    commands: usize,
}

impl Drawn {
    /// The rows as characters, with a space between them.
    fn picture(&self) -> String {
        let character = |pixel: &u32| if *pixel == OPAQUE { '.' } else { char::from(*pixel as u8) };
        self.pixels.chunks(self.width).map(|row| row.iter().map(character).collect()).collect::<Vec<String>>().join(" ")
    }

    fn colors(&self) -> Vec<u32> {
        self.pixels.iter().map(|pixel| pixel & !OPAQUE).collect()
    }
}

/// Draws one frame with the reference, and checks on the way that the tuned rasterizer agrees.
fn draw_in(store: &mut GroupStore, art: &TestArt, size: [u32; 2], push: impl FnOnce(&mut RenderGroup)) -> Drawn {
    let art = art.art();
    let mut group = RenderGroup::new(store, art, size[0], size[1]);
    push(&mut group);
    group.finish();
    let pixels = reference::draw(store.buffer(), art.atlas);
    let mut tuned = Rasterizer::new(Simd::best());
    tuned.draw(store.buffer(), art.atlas);
    assert!(tuned.pixels() == pixels, "the tuned rasterizer differs from the reference");
    Drawn { width: size[0] as usize, pixels, commands: store.buffer().commands.len(), problems: store.take_problems() }
}

fn draw(width: u32, height: u32, push: impl FnOnce(&mut RenderGroup)) -> Drawn {
    draw_in(&mut GroupStore::default(), &plain_art(), [width, height], push)
}

/// The picture of a frame that has no mistakes in it.
#[track_caller]
fn picture(width: u32, height: u32, push: impl FnOnce(&mut RenderGroup)) -> String {
    let drawn = draw(width, height, push);
    assert_eq!(drawn.problems, [""; 0]);
    drawn.picture()
}

#[track_caller]
fn assert_same(actual: &[u32], expected: &[u32], width: u32, context: impl std::fmt::Debug) {
    assert_eq!(actual.len(), expected.len(), "{context:?}");
    if let Some(at) = actual.iter().zip(expected).position(|(actual, expected)| actual != expected) {
        let (x, y) = (at as u32 % width, at as u32 / width);
        panic!("{context:?}: ({x}, {y}) is {:08x}, not {:08x}", actual[at], expected[at]);
    }
}
