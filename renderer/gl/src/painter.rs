//! Draws one command buffer: lays it out, uploads what the driver lacks, and makes the draw calls.

use crate::Error;
use crate::batch::{Batch, DEPTHS};
use crate::device::{Device, Format, Texture, Unit};
use crate::pages::Pages;
use crate::tables::Tables;
use rushlight_commands::raw::{Atlas, CommandBuffer};

/// Commands go to the driver in parts of this many, so that the GPU draws one while we lay out the next.
const PART: usize = 16_384;
const TOO_LARGE: &str = "the frame is too large for OpenGL";

pub(crate) struct Painter {
    pub pages: Pages,
    pub page_texture: Texture,
    batch: Batch,
    record_texture: Texture,
    pub draw_calls: usize,
    pub quads: usize,
}

impl Painter {
    pub fn new() -> Self {
        Self {
            pages: Pages::default(),
            page_texture: Texture::new(Unit::Pages, Format::Index),
            batch: Batch::default(),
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
        // Shaders count addresses in 31 bits.
        let capacity =
            (device.limits[1] as usize).saturating_mul(device.page_side().pow(2) as usize).min(i32::MAX as usize);
        // If stale images fill the pages, the frame starts again. All that it has drawn by then is opaque.
        'attempts: for _ in 0..2 {
            device.clear(background);
            self.batch.begin(buffer, atlas, device.is_software);
            (self.draw_calls, self.quads) = (0, 0);
            for start in (0..buffer.commands.len()).step_by(PART).rev() {
                let (part, records) = (start..buffer.commands.len().min(start + PART), self.batch.records.len());
                self.batch.fill(buffer, part, atlas, &tables.soft, &mut self.pages);
                if self.pages.bytes.len() > capacity {
                    self.pages.clear();
                    continue 'attempts;
                }
                self.upload(device, records)?;
                device.draw_quads(size, &self.batch.instances, &self.batch.runs)?;
                self.draw_calls += self.batch.runs.len();
                self.quads += self.batch.instances.len();
                if start > 0 {
                    device.flush();
                }
            }
            return device.check();
        }
        Err(Error::new(TOO_LARGE, format_args!("its images take more than {} MB", capacity >> 20)))
    }

    /// Uploads the new images, and the records after the first `old_records`.
    fn upload(&mut self, device: &mut Device, old_records: usize) -> Result<(), Error> {
        let side = device.page_side();
        let pages = self.pages.bytes.len().div_ceil(side.pow(2) as usize).next_power_of_two() as u32;
        if device.grow(&mut self.page_texture, [side, side, pages.min(device.limits[1])])? {
            self.pages.uploaded = 0;
        }
        device.upload_run(&self.page_texture, &self.pages.bytes, self.pages.uploaded);
        self.pages.uploaded = self.pages.bytes.len();
        let rows = self.batch.records.len().div_ceil(side as usize).next_power_of_two();
        let is_new = device.grow(&mut self.record_texture, [side, rows.try_into().unwrap_or(u32::MAX), 1])?;
        let records = bytemuck::cast_slice(&self.batch.records);
        device.upload_run(&self.record_texture, records, if is_new { 0 } else { old_records });
        Ok(())
    }
}
