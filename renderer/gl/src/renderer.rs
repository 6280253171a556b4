//! The back end's face: drawing a frame, taking one from the CPU, and showing either.

use crate::Error;
use crate::batch::{Batch, DEPTHS};
use crate::context::Context;
use crate::device::{Canvas, Device, Format, Texture, Unit};
use crate::pages::Pages;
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

struct Painter {
    pages: Pages,
    page_texture: Texture,
    batch: Batch,
    record_texture: Texture,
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
            painter: Painter {
                pages: Pages::default(),
                page_texture: Texture::new(Unit::Pages, Format::Index),
                batch: Batch::default(),
                record_texture: Texture::new(Unit::Records, Format::Record),
            },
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
        let driver = self.driver().to_lowercase();
        ["llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render"]
            .iter()
            .any(|name| driver.contains(name))
    }

    /// What has been asked of the driver.
    pub fn statistics(&self) -> Statistics {
        let Painter { batch, page_texture, .. } = &self.painter;
        Statistics {
            draw_calls: batch.runs.len(),
            quads: batch.instances.len(),
            uploaded_bytes: self.device.uploaded_bytes,
            pages: page_texture.size[2],
        }
    }

    /// Draws the frame. Commands that are malformed are skipped.
    pub fn draw(&mut self, buffer: &CommandBuffer, atlas: Atlas) -> Result<(), Error> {
        let screen = buffer.screen();
        self.is_uploaded = false;
        self.aim_at_frame([screen.right as u32, screen.bottom as u32])?;
        let background = buffer.palettes.first().map_or(OPAQUE, |palette| palette.color(0));
        self.painter.pages.begin();
        self.painter.paint(&mut self.device, &mut self.tables[0], buffer, atlas, self.size, Some(background))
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

impl Painter {
    /// Draws `buffer` at the top left of the device's target, whose `size` need not be the buffer's.
    fn paint(
        &mut self,
        device: &mut Device,
        tables: &mut Tables,
        buffer: &CommandBuffer,
        atlas: Atlas,
        size: [u32; 2],
        background: Option<u32>,
    ) -> Result<(), Error> {
        if buffer.commands.len() > DEPTHS {
            let cause = format_args!("it has more than {DEPTHS} commands");
            return Err(Error::new("the frame is too large for OpenGL", cause));
        }
        tables.update(device, buffer)?;
        let side = device.page_side();
        let page_bytes = (side * side) as usize;
        // Shaders count addresses in 31 bits.
        let capacity = (device.limits[1] as usize).saturating_mul(page_bytes).min(i32::MAX as usize);
        self.batch.fill(buffer, atlas, &tables.soft, &mut self.pages);
        if self.pages.bytes.len() > capacity {
            self.pages.clear();
            self.batch.fill(buffer, atlas, &tables.soft, &mut self.pages);
        }
        if self.pages.bytes.len() > capacity {
            return Err(Error::new(
                "the frame is too large for OpenGL",
                format_args!("its images take more than {} MB", capacity >> 20),
            ));
        }

        let pages = (self.pages.bytes.len().div_ceil(page_bytes).next_power_of_two() as u32).min(device.limits[1]);
        if device.grow(&mut self.page_texture, [side, side, pages])? {
            self.pages.uploaded = 0;
        }
        device.upload_run(&self.page_texture, &self.pages.bytes, self.pages.uploaded);
        self.pages.uploaded = self.pages.bytes.len();
        let rows = self.batch.records.len().div_ceil(side as usize).next_power_of_two();
        device.grow(&mut self.record_texture, [side, rows.try_into().unwrap_or(u32::MAX), 1])?;
        device.upload_run(&self.record_texture, bytemuck::cast_slice(&self.batch.records), 0);

        device.draw_quads(size, background, &self.batch.instances, &self.batch.runs)?;
        device.check()
    }
}
