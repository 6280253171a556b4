//! The reference rasterizer. It defines every command's pixels, and all faster paths must equal it.

use rushlight_commands::raw::{Atlas, CommandBuffer, Drawable, FULL_LIGHT, Face, OPAQUE, blend, kind};

/// Draws a whole frame, and returns its `0xFFRRGGBB` pixels row by row.
pub fn draw(buffer: &CommandBuffer, atlas: Atlas) -> Vec<u32> {
    let screen = buffer.screen();
    let mut pixels = vec![buffer.background(); screen.right as usize * screen.bottom as usize];
    draw_over(buffer, atlas, &mut pixels);
    pixels
}

/// Draws the commands, back to front, over `pixels`.
///
/// # Panics
///
/// If there are fewer pixels than the buffer's width times its height.
pub fn draw_over(buffer: &CommandBuffer, atlas: Atlas, pixels: &mut [u32]) {
    let width = buffer.screen().right as usize;
    for command in &buffer.commands {
        let Some(drawable) = Drawable::new(command, buffer, atlas) else { continue };
        if command.kind == kind::TRIANGLES {
            draw_view(&drawable, buffer, atlas, pixels);
            continue;
        }
        let palette = &buffer.palettes[usize::from(command.palette)];
        let [left, top, right, bottom] = drawable.bounds.edges();
        for y in top..bottom {
            for x in left..right {
                let Some(index) = drawable.index(x, y) else { continue };
                let at = y as usize * width + x as usize;
                let level = drawable.level(x, y, buffer.light().map_or(FULL_LIGHT, |map| map[at]));
                pixels[at] = blend(pixels[at], palette.shade(level, index), command.opacity, drawable.blend);
            }
        }
    }
}

/// Draws the solid triangles of `view` and then the others, against a depth buffer of their own.
fn draw_view(view: &Drawable, buffer: &CommandBuffer, atlas: Atlas, pixels: &mut [u32]) {
    let width = buffer.screen().right as usize;
    let mut depths = vec![0.0; pixels.len()];
    for is_solid in [true, false] {
        for triangle in view.triangles.iter().filter(|triangle| triangle.paint.is_solid() == is_solid) {
            let Some(face) = Face::new(triangle, buffer, atlas) else { continue };
            let palette = &buffer.palettes[usize::from(triangle.paint.palette)];
            let [left, top, right, bottom] = triangle.bounds().intersect(view.bounds).edges();
            for y in top..bottom {
                for x in left..right {
                    let (at, depth) = (y as usize * width + x as usize, triangle.depth_at(x, y));
                    let Some(index) = face.index(x, y).filter(|_| depth >= depths[at]) else { continue };
                    let color = palette.shade(face.level(x, y), index);
                    if is_solid {
                        (pixels[at], depths[at]) = (color | OPAQUE, depth);
                    } else {
                        pixels[at] = blend(pixels[at], color, triangle.paint.opacity, face.blend);
                    }
                }
            }
        }
    }
}
