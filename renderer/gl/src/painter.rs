//! Draws one command buffer: lays it out, uploads what the driver lacks, and makes the draw calls.

use crate::Error;
use crate::batch::Batch;
use crate::device::{Device, Format, Texture, Unit};
use crate::instance::DEPTHS;
use crate::pages::Pages;
use crate::tables::Tables;
use crate::view::View;
use bytemuck::cast_slice;
use rushlight_commands::raw::{Atlas, CommandBuffer, Drawable, kind};
use std::ops::Range;

/// Commands go to the driver in parts of this many, so that the GPU draws one while we lay out the next.
const PART: usize = 16_384;
const TOO_LARGE: &str = "the frame is too large for OpenGL";

pub(crate) struct Painter {
    pub pages: Pages,
    pub page_texture: Texture,
    batch: Batch,
    view: View,
    record_texture: Texture,
    pub draw_calls: usize,
    pub quads: usize,
}

/// What is being drawn, and the size of the target.
#[derive(Clone, Copy)]
struct Job<'a> {
    buffer: &'a CommandBuffer,
    atlas: Atlas<'a>,
    tables: &'a Tables,
    size: [u32; 2],
}

/// The most bytes that the pages can hold. Shaders count addresses in 31 bits.
fn capacity(device: &Device) -> usize {
    (device.limits[1] as usize).saturating_mul(device.page_side().pow(2) as usize).min(i32::MAX as usize)
}

fn too_many_images(device: &Device) -> Error {
    Error::new(TOO_LARGE, format_args!("its images take more than {} MB", capacity(device) >> 20))
}

impl Painter {
    pub fn new() -> Self {
        Self {
            pages: Pages::default(),
            page_texture: Texture::new(Unit::Pages, Format::Index),
            batch: Batch::default(),
            view: View::default(),
            record_texture: Texture::new(Unit::Records, Format::Record),
            draw_calls: 0,
            quads: 0,
        }
    }

    /// Draws `buffer` at the top left of the device's target, whose `size` need not be the buffer's.
    pub fn paint(
        &mut self,
        device: &mut Device,
        tables: &mut Tables,
        buffer: &CommandBuffer,
        atlas: Atlas,
        size: [u32; 2],
        background: Option<u32>,
    ) -> Result<(), Error> {
        if buffer.commands.len() > DEPTHS {
            return Err(Error::new(TOO_LARGE, format_args!("it has more than {DEPTHS} commands")));
        }
        tables.update(device, buffer)?;
        if let Some(color) = background {
            device.clear_colors(color);
        }
        (self.draw_calls, self.quads) = (0, 0);
        // A view needs the depth buffer for itself, so all that lies behind it is finished first.
        let (job, mut start) = (Job { buffer, atlas, tables, size }, 0);
        for (number, command) in buffer.commands.iter().enumerate() {
            if command.kind == kind::TRIANGLES
                && let Some(view) = Drawable::new(command, buffer, atlas)
            {
                self.paint_quads(device, job, start..number)?;
                self.paint_view(device, job, &view)?;
                start = number + 1;
            }
        }
        self.paint_quads(device, job, start..buffer.commands.len())?;
        device.check()
    }

    /// Draws some `commands`, among which there is no view.
    fn paint_quads(&mut self, device: &mut Device, job: Job, commands: Range<usize>) -> Result<(), Error> {
        if commands.is_empty() {
            return Ok(());
        }
        // If stale images fill the pages, these commands start again. All that they have drawn by then is opaque.
        'attempts: for _ in 0..2 {
            device.clear_depths();
            self.batch.begin(job.buffer, commands.clone(), job.atlas, device.is_software);
            for start in commands.clone().step_by(PART).rev() {
                let (part, records) = (start..commands.end.min(start + PART), self.batch.records.len());
                self.batch.fill(job.buffer, part, job.atlas, &job.tables.soft, &mut self.pages);
                if self.pages.bytes.len() > capacity(device) {
                    self.pages.clear();
                    continue 'attempts;
                }
                self.upload_pages(device)?;
                upload_records(device, &mut self.record_texture, &self.batch.records, records)?;
                device.draw_quads(job.size, &self.batch.instances, &self.batch.runs)?;
                self.draw_calls += self.batch.runs.len();
                self.quads += self.batch.instances.len();
                if start > commands.start {
                    device.flush();
                }
            }
            return Ok(());
        }
        Err(too_many_images(device))
    }

    fn paint_view(&mut self, device: &mut Device, job: Job, view: &Drawable) -> Result<(), Error> {
        for _ in 0..2 {
            self.view.fill(view, job.buffer, job.atlas, &mut self.pages);
            if self.pages.bytes.len() <= capacity(device) {
                self.upload_pages(device)?;
                upload_records(device, &mut self.record_texture, cast_slice(&self.view.records), 0)?;
                self.draw_calls += self.view.runs.len();
                return device.draw_view(job.size, view.bounds, &self.view.runs);
            }
            self.pages.clear();
        }
        Err(too_many_images(device))
    }

    /// Uploads the new images.
    fn upload_pages(&mut self, device: &mut Device) -> Result<(), Error> {
        let side = device.page_side();
        let pages = self.pages.bytes.len().div_ceil(side.pow(2) as usize).next_power_of_two() as u32;
        if device.grow(&mut self.page_texture, [side, side, pages.min(device.limits[1])])? {
            self.pages.uploaded = 0;
        }
        device.upload_run(&self.page_texture, &self.pages.bytes, self.pages.uploaded);
        self.pages.uploaded = self.pages.bytes.len();
        Ok(())
    }
}

/// Uploads the `records` after the first `old`.
fn upload_records(device: &mut Device, texture: &mut Texture, records: &[[i32; 4]], old: usize) -> Result<(), Error> {
    let side = device.page_side();
    let rows = records.len().div_ceil(side as usize).next_power_of_two();
    let is_new = device.grow(texture, [side, rows.try_into().unwrap_or(u32::MAX), 1])?;
    device.upload_run(texture, cast_slice(records), if is_new { 0 } else { old });
    Ok(())
}
