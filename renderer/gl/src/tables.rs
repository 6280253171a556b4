//! The frame's shade tables and light map as textures. Only what has changed is uploaded.

use crate::Error;
use crate::device::{Device, Format, Texture, Unit};
use rushlight_commands::raw::{CommandBuffer, IndexSet, Palette, ShadeTable};

const LEVELS: u32 = 32;

pub(crate) struct Tables {
    shades: Texture,
    palettes: Vec<Palette>,
    /// The translucent entries of each palette.
    pub soft: Vec<IndexSet>,
    table: Box<ShadeTable>,
    light: Texture,
    light_map: Vec<u8>,
}

impl Tables {
    pub fn new() -> Self {
        Self {
            shades: Texture::new(Unit::Shades, Format::Color),
            palettes: Vec::new(),
            soft: Vec::new(),
            table: Box::new([[0; 256]; 32]),
            light: Texture::new(Unit::Light, Format::Index),
            light_map: Vec::new(),
        }
    }

    /// Where a palette's table is in the texture: down the first column of tables, then down the next.
    #[inline]
    pub fn corner(palette: u16, tables_down: u32) -> [u32; 2] {
        [u32::from(palette) / tables_down * 256, u32::from(palette) % tables_down * LEVELS]
    }

    /// How many tables fit one above another: a power of two.
    pub fn tables_down(device: &Device) -> u32 {
        device.page_side() / LEVELS
    }

    /// Brings the textures up to date with `buffer`, and binds them.
    pub fn update(&mut self, device: &mut Device, buffer: &CommandBuffer) -> Result<(), Error> {
        let palettes = &buffer.palettes[..buffer.palettes.len().min(1 << 16)];
        let (room, down) = ((palettes.len() as u32).next_power_of_two().max(8), Self::tables_down(device));
        if device.grow(&mut self.shades, [room.div_ceil(down) * 256, room.min(down) * LEVELS, 1])? {
            self.palettes.clear();
        }
        self.soft.resize(self.soft.len().max(palettes.len()), IndexSet::default());
        for (slot, palette) in palettes.iter().enumerate() {
            match self.palettes.get_mut(slot) {
                Some(known) if known == palette => continue,
                Some(known) => *known = *palette,
                None => self.palettes.push(*palette),
            }
            palette.fill_table(&mut self.table);
            self.soft[slot] = palette.soft_entries();
            let [x, y] = Self::corner(slot as u16, down);
            device.upload(&self.shades, [x, y, 0], [256, LEVELS], 256, bytemuck::cast_slice(self.table.as_flattened()));
        }

        let size = if buffer.light().is_some() { [buffer.width, buffer.height, 1] } else { [1; 3] };
        if device.resize(&mut self.light, size)? {
            self.light_map.clear();
        }
        if let Some(map) = buffer.light() {
            let width = buffer.width as usize;
            let differs =
                |y: &usize| self.light_map.get(y * width..(y + 1) * width) != Some(&map[y * width..][..width]);
            let mut changed = (0..buffer.height as usize).filter(differs);
            if let Some(first) = changed.next() {
                let rows = first * width..(changed.next_back().unwrap_or(first) + 1) * width;
                device.upload(
                    &self.light,
                    [0, first as u32, 0],
                    [buffer.width, (rows.len() / width) as u32],
                    buffer.width,
                    &map[rows.clone()],
                );
                self.light_map.resize(map.len(), 0);
                self.light_map[rows.clone()].copy_from_slice(&map[rows]);
            }
        }
        Ok(())
    }
}
