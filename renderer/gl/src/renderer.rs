//! The back end's face: drawing a frame, taking one from the CPU, and showing either.

use crate::Error;
use crate::context::Context;
use crate::device::{Canvas, Device};
use crate::painter::Painter;
use crate::tables::Tables;
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
use rushlight_commands::raw::{Atlas, Bounds, CommandBuffer, OPAQUE};

/// An OpenGL context with a frame in it. It stays on the thread that made it.
pub struct Gl {
    device: Device,
    painter: Painter,
    /// The game's tables and the overlay's, so that neither is uploaded again because of the other.
    tables: [Tables; 2],
    frame: Canvas,
    /// The frame's size, which unlike a texture's may be zero.
    size: [u32; 2],
    /// Whether the frame is as the last [`upload`](Self::upload) left it.
    is_uploaded: bool,
    /// The stretched frame with an overlay on it.
    screen: Canvas,
}

/// What the back end has asked of the driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Draw calls for the last command buffer.
    pub draw_calls: usize,
    /// The quads in them: one for each command that was not found to be hidden.
    pub quads: usize,
    /// Bytes uploaded into textures since the start.
    pub uploaded_bytes: u64,
    /// The pages of the index texture.
    pub pages: u32,
}

impl Gl {
    /// Starts OpenGL with no window, through EGL.
    pub fn headless() -> Result<Self, Error> {
        Self::new(Context::headless()?)
    }

    /// Starts OpenGL on a window of `size` pixels.
    ///
    /// # Safety
    ///
    /// Both handles must be valid until the result is dropped.
    #[allow(unsafe_code)]
    pub unsafe fn on_window(display: RawDisplayHandle, window: RawWindowHandle, size: [u32; 2]) -> Result<Self, Error> {
        // SAFETY: the caller makes the same promise.
        Self::new(unsafe { Context::on_window(display, window, size) }?)
    }

    fn new(context: Context) -> Result<Self, Error> {
        Ok(Self {
            device: Device::new(context)?,
            painter: Painter::new(),
            tables: [Tables::new(), Tables::new()],
            frame: Canvas::new(),
            size: [0; 2],
            is_uploaded: false,
            screen: Canvas::new(),
        })
    }

    /// Acts as if no texture could be larger than `side`, which is at least 1,024, to try a game as a lesser driver
    /// would run it. Call it before drawing.
    #[must_use]
    pub fn with_texture_limit(mut self, side: u32) -> Self {
        self.device.limits[0] = self.device.limits[0].min(side.max(1_024));
        self
    }

    /// The name of the graphics chip, and the version of OpenGL.
    pub fn driver(&self) -> &str {
        &self.device.driver
    }

    /// Whether the driver runs on the CPU, where it is far slower than our own rasterizer.
    pub fn is_software(&self) -> bool {
        self.device.is_software
    }

    /// What has been asked of the driver.
    pub fn statistics(&self) -> Statistics {
        let Painter { draw_calls, quads, ref page_texture, .. } = self.painter;
        Statistics { draw_calls, quads, uploaded_bytes: self.device.uploaded_bytes, pages: page_texture.size[2] }
    }

    /// Draws the frame. Commands that are malformed are skipped.
    pub fn draw(&mut self, buffer: &CommandBuffer, atlas: Atlas) -> Result<(), Error> {
        let screen = buffer.screen();
        self.is_uploaded = false;
        self.aim_at_frame([screen.right as u32, screen.bottom as u32])?;
        self.painter.pages.begin();
        self.painter.paint(&mut self.device, &mut self.tables[0], buffer, atlas, self.size, Some(buffer.background()))
    }

    /// Makes the frame a copy of `pixels`, sending only the `changed` rectangles if it has the rest already.
    ///
    /// # Panics
    ///
    /// If there are fewer pixels than `size` says.
    pub fn upload(&mut self, pixels: &[u32], size: [u32; 2], changed: &[Bounds]) -> Result<(), Error> {
        let is_new = self.aim_at_frame(size)? | !std::mem::replace(&mut self.is_uploaded, true);
        let whole = [Bounds::new(0, 0, size[0] as i32, size[1] as i32)];
        let areas = if is_new { &whole } else { changed }.iter().map(|area| area.intersect(whole[0]));
        for [left, top, right, bottom] in
            areas.filter(|area| !area.is_empty()).map(|area| area.edges().map(i32::cast_unsigned))
        {
            let bytes = bytemuck::cast_slice(&pixels[(top * size[0] + left) as usize..]);
            self.device.upload(&self.frame.colors, [left, top, 0], [right - left, bottom - top], size[0], bytes);
        }
        self.device.check()
    }

    fn aim_at_frame(&mut self, size: [u32; 2]) -> Result<bool, Error> {
        self.device.context.bind()?;
        self.size = size;
        self.device.aim_at(&mut self.frame, size.map(|side| side.max(1)))
    }

    /// Copies the frame into `pixels`, as `0xFFRRGGBB` row by row.
    pub fn read(&mut self, pixels: &mut Vec<u32>) -> Result<(), Error> {
        self.aim_at_frame(self.size)?;
        self.read_target(self.size, pixels)
    }

    fn read_target(&mut self, size: [u32; 2], pixels: &mut Vec<u32>) -> Result<(), Error> {
        self.device.read(size, pixels);
        pixels.iter_mut().for_each(|pixel| *pixel |= OPAQUE);
        self.device.check()
    }

    /// Waits until the driver has done all that it was asked.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.device.context.bind()?;
        self.device.finish();
        self.device.check()
    }

    /// Shows the frame in the window, whose size is `window`: stretched over `area` (left, top, width and height),
    /// with black around it. An `overlay` of the window's size is drawn on top.
    pub fn present(
        &mut self,
        window: [u32; 2],
        area: [i32; 4],
        overlay: Option<(&CommandBuffer, Atlas)>,
    ) -> Result<(), Error> {
        self.aim_at_frame(self.size)?;
        if window.contains(&0) || !self.device.context.resize(window) {
            return Ok(());
        }
        let (source, area) = match overlay {
            Some(_) => {
                self.compose(window, area, overlay)?;
                (&self.screen, [0, 0, window[0] as i32, window[1] as i32])
            }
            None => (&self.frame, area),
        };
        self.device.aim_at_window(window);
        self.device.stretch(source, area, window[1])?;
        self.device.context.swap()?;
        self.device.check()
    }

    /// Copies what [`present`](Self::present) would show into `pixels`. It needs no window.
    pub fn read_presented(
        &mut self,
        window: [u32; 2],
        area: [i32; 4],
        overlay: Option<(&CommandBuffer, Atlas)>,
        pixels: &mut Vec<u32>,
    ) -> Result<(), Error> {
        self.aim_at_frame(self.size)?;
        self.compose(window, area, overlay)?;
        self.read_target(window, pixels)
    }

    fn compose(
        &mut self,
        window: [u32; 2],
        area: [i32; 4],
        overlay: Option<(&CommandBuffer, Atlas)>,
    ) -> Result<(), Error> {
        self.device.aim_at(&mut self.screen, window.map(|side| side.max(1)))?;
        self.device.stretch(&self.frame, area, 0)?;
        let Some((buffer, atlas)) = overlay else { return Ok(()) };
        self.painter.pages.make_room();
        self.painter.paint(&mut self.device, &mut self.tables[1], buffer, atlas, window, None)
    }
}
