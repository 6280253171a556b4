//! pixman, the compositor under Cairo and the X server.

#![allow(unsafe_code)]

use super::library::Library;
use super::{Canvas, DrawList, light};
use crate::check::Tolerance;
use crate::{Contender, FRAMES, HEIGHT, WIDTH};
use std::ffi::{c_int, c_void};
use std::ptr;

type Image = *mut c_void;
/// Rows of 16.16 fixed-point numbers.
type Transform = [[i32; 3]; 3];
/// An image, the pixel of it to start from, and the area of the screen.
type Composite = (Image, [i32; 2], [i32; 4]);

const A8R8G8B8: u32 = 0x2002_8888;
const OP_OVER: c_int = 3;

/// The library. Status results are left out, since a failure shows in the pixels.
pub struct Pixman {
    create: unsafe extern "C" fn(u32, c_int, c_int, *mut u32, c_int) -> Image,
    destroy: unsafe extern "C" fn(Image),
    set_transform: unsafe extern "C" fn(Image, *const Transform),
    composite: unsafe extern "C" fn(c_int, Image, Image, Image, i32, i32, i32, i32, i32, i32, i32, i32),
    _library: Library,
}

impl Pixman {
    pub fn load() -> Result<Self, String> {
        let library = Library::open("pixman", ["libpixman-1.so.0", "libpixman-1.0.dylib", "pixman-1-0.dll"])?;
        // SAFETY: the signatures follow pixman's header, and the pointers are kept with the library.
        unsafe {
            Ok(Self {
                create: library.function("pixman_image_create_bits")?,
                destroy: library.function("pixman_image_unref")?,
                set_transform: library.function("pixman_image_set_transform")?,
                composite: library.function("pixman_image_composite32")?,
                _library: library,
            })
        }
    }
}

pub struct PixmanBlitter<'a> {
    pixman: &'a Pixman,
    images: Vec<Image>,
    screen: Image,
    frames: [Vec<Composite>; FRAMES],
    clear: Option<u32>,
    light_map: Option<&'a [u8]>,
    has_blends: bool,
    canvas: Canvas,
    _sprites: Vec<Vec<u32>>,
}

impl<'a> PixmanBlitter<'a> {
    pub fn new(pixman: &'a Pixman, list: &DrawList<'a>) -> Self {
        let (mut canvas, mut images) = (Canvas::new(), Vec::new());
        let mut sprites: Vec<_> = list.looks.iter().map(|look| list.premultiplied(look)).collect();
        let mut wrap = |pixels: *mut u32, width: i32, height: i32| {
            // SAFETY: the pixels are those of the canvas or a sprite, which are on the heap and outlive the images.
            let image = unsafe { (pixman.create)(A8R8G8B8, width, height, pixels, 4 * width) };
            assert!(!image.is_null(), "pixman could not make an image");
            images.push(image);
            image
        };
        let screen = wrap(canvas.as_mut_ptr(), WIDTH as i32, HEIGHT as i32);
        let mut wrap_look = |number: usize| {
            let image = list.looks[number].image;
            wrap(sprites[number].as_mut_ptr(), image.width, image.height)
        };
        let straight: Vec<_> = (0..list.looks.len()).map(&mut wrap_look).collect();
        let frames = list.frames.each_ref().map(|blits| {
            let prepared = blits.iter().map(|blit| {
                let Some(geometry) = blit.warp else { return (straight[blit.look], blit.source, blit.area) };
                // An image of its own over the shared pixels, so that even setting the transform is not timed.
                let image = wrap_look(blit.look);
                // SAFETY: the image is alive, and pixman copies the transform.
                unsafe { (pixman.set_transform)(image, &transform(geometry)) };
                (image, [0, 0], blit.area)
            });
            prepared.collect()
        });
        let (clear, light_map, has_blends) = (list.clear_color(), list.light_map, list.has_blends());
        Self { pixman, images, screen, frames, clear, light_map, has_blends, canvas, _sprites: sprites }
    }
}

/// pixman measures from a pixel's corner, not its centre, and takes off one unit before it rounds down.
fn transform([u, v, ux, vx, uy, vy]: [i32; 6]) -> Transform {
    let row = |start: i32, across: i32, down: i32| [across, down, start - ((across + down + 1) >> 1) + 1];
    [row(u, ux, uy), row(v, vx, vy), [0, 0, 1 << 16]]
}

impl Drop for PixmanBlitter<'_> {
    fn drop(&mut self) {
        for &image in &self.images {
            // SAFETY: each was made here, and is destroyed once.
            unsafe { (self.pixman.destroy)(image) };
        }
    }
}

impl Contender for PixmanBlitter<'_> {
    fn draw(&mut self, frame: usize) {
        if let Some(color) = self.clear {
            self.canvas.fill(color);
        }
        let (composite, no_mask) = (self.pixman.composite, ptr::null_mut());
        for &(image, [u, v], [x, y, width, height]) in &self.frames[frame] {
            // SAFETY: the images are alive, and pixman clips to them.
            unsafe { composite(OP_OVER, image, no_mask, self.screen, u, v, 0, 0, x, y, width, height) };
        }
        if let Some(levels) = self.light_map {
            light::multiply(&mut self.canvas, levels);
        }
    }

    fn pixels(&self) -> &[u32] {
        &self.canvas
    }

    fn tolerance(&self) -> Tolerance {
        super::blend_tolerance(self.has_blends)
    }
}
