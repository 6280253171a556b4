//! The reference rasterizer. It defines every command's pixels, and all faster paths must equal it.

use rushlight_commands::raw::{Atlas, CommandBuffer, Drawable, FULL_LIGHT, OPAQUE, blend};

/// Draws a whole frame, and returns its `0xFFRRGGBB` pixels row by row.
pub fn draw(buffer: &CommandBuffer, atlas: Atlas) -> Vec<u32> {
    let screen = buffer.screen();
    let background = buffer.palettes.first().map_or(OPAQUE, |palette| palette.color(0));
    let mut pixels = vec![background; screen.right as usize * screen.bottom as usize];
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
