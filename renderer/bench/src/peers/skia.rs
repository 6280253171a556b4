//! tiny-skia, the usual choice for drawing on the CPU in Rust.
//!
//! It takes bytes as red, green, blue and alpha, where ours are blue first. No blend tells red from blue, so the
//! colours are handed over as they are and never need swapping.

use super::list::Blit;
use super::{Canvas, DrawList, light};
use crate::check::Tolerance;
use crate::{Contender, FRAMES, HEIGHT, WIDTH};
use bytemuck::{cast_slice, cast_slice_mut};
use tiny_skia::{IntSize, Pixmap, PixmapMut, PixmapPaint, Transform};

pub struct Skia<'a> {
    sprites: Vec<Pixmap>,
    frames: [Vec<(usize, [i32; 2], Transform)>; FRAMES],
    clear: Option<u32>,
    light_map: Option<&'a [u8]>,
    tolerance: Tolerance,
    canvas: Canvas,
}

impl<'a> Skia<'a> {
    pub fn new(list: &DrawList<'a>) -> Self {
        let sprites = list.looks.iter().map(|look| {
            let size = IntSize::from_wh(look.image.width as u32, look.image.height as u32)?;
            Pixmap::from_vec(cast_slice(&list.premultiplied(look)).to_vec(), size)
        });
        let is_warped = list.frames[0].iter().any(|blit| blit.warp.is_some());
        Self {
            sprites: sprites.collect::<Option<_>>().expect("no image is empty"),
            frames: list.frames.each_ref().map(|blits| blits.iter().map(place).collect()),
            clear: list.clear_color(),
            light_map: list.light_map,
            tolerance: if is_warped { Tolerance::Edges(0.001) } else { super::blend_tolerance(list.has_blends()) },
            canvas: Canvas::new(),
        }
    }
}

fn place(blit: &Blit) -> (usize, [i32; 2], Transform) {
    let ([x, y, ..], [u, v]) = (blit.area, blit.source);
    let Some(geometry) = blit.warp else { return (blit.look, [x - u, y - v], Transform::identity()) };
    let [u, v, ux, vx, uy, vy] = geometry.map(|fixed| fixed as f32 / 65_536.0);
    let to_screen = Transform::from_row(ux, vx, uy, vy, u, v).invert().expect("no scale is zero");
    (blit.look, [0, 0], to_screen.post_translate(x as f32 + 0.5, y as f32 + 0.5))
}

impl Contender for Skia<'_> {
    fn draw(&mut self, frame: usize) {
        if let Some(color) = self.clear {
            self.canvas.fill(color);
        }
        let screen = PixmapMut::from_bytes(cast_slice_mut(&mut self.canvas), WIDTH as u32, HEIGHT as u32);
        let (mut screen, paint) = (screen.expect("the canvas is the screen's size"), PixmapPaint::default());
        for &(look, [x, y], transform) in &self.frames[frame] {
            screen.draw_pixmap(x, y, self.sprites[look].as_ref(), &paint, transform, None);
        }
        if let Some(levels) = self.light_map {
            light::multiply(&mut self.canvas, levels);
        }
    }

    fn pixels(&self) -> &[u32] {
        &self.canvas
    }

    fn tolerance(&self) -> Tolerance {
        self.tolerance
    }
}
