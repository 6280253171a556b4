//! Writes indexed PNG sheets, their settings and other files.

use crate::canvas::{Canvas, positions, shared_cell};
use crate::palette::Palette;
use std::path::PathBuf;
use std::{fs, io};

pub struct Output {
    pub folder: PathBuf,
    pub palette: Palette,
}

impl Output {
    pub fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let path = self.folder.join(name);
        // Even rewriting the same bytes would make Cargo bake the data and link the program again.
        if fs::read(&path).is_ok_and(|old| old == bytes.as_ref()) {
            return Ok(());
        }
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))
            .and_then(|()| fs::write(&path, bytes))
            .map_err(|e| io::Error::new(e.kind(), format!("cannot write {}: {e}", path.display())))
    }

    /// Writes the part of each frame within `cell` to `NAME.png`, and returns the image's size.
    pub fn grid(&self, name: &str, frames: &[Canvas], cell: [i32; 4], columns: usize) -> io::Result<(usize, usize)> {
        let (w, h) = ((cell[2] - cell[0]) as usize, (cell[3] - cell[1]) as usize);
        let (width, height) = (w * columns, h * frames.len().div_ceil(columns));
        let mut indices = vec![0; width * height];
        for (i, frame) in frames.iter().enumerate() {
            let corner = i / columns * h * width + i % columns * w;
            for (n, (x, y)) in positions(cell).enumerate() {
                indices[corner + n / w * width + n % w] = frame.index(x, y, &self.palette);
            }
        }
        self.file(&format!("{name}.png"), self.png(width, height, &indices)?)?;
        Ok((width, height))
    }

    /// Encodes palette indices, of which 0 is clear.
    pub fn png(&self, width: usize, height: usize, indices: &[u8]) -> io::Result<Vec<u8>> {
        let entries = &self.palette.entries;
        let mut alphas: Vec<u8> = entries.iter().map(|e| e[3]).collect();
        alphas[0] = 0;
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(entries.iter().flat_map(|e| &e[..3]).copied().collect::<Vec<u8>>());
        encoder.set_trns(alphas);
        encoder.set_compression(png::Compression::High);
        // Differences between palette indices mean nothing, so filters only make the file larger.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(indices)?;
        writer.finish()?;
        Ok(bytes)
    }

    /// Writes a sheet with one row for each direction, and its settings.
    pub fn sheet(&self, name: &str, frames: &[Canvas], cell: [i32; 4], directions: usize) -> io::Result<()> {
        self.sheet_with(name, frames, cell, directions, "")
    }

    /// Writes an animation in the smallest cell that holds it, with `duration` milliseconds to a frame.
    pub fn clip(&self, name: &str, frames: &[Canvas], directions: usize, duration: u32) -> io::Result<()> {
        self.sheet_with(name, frames, shared_cell(frames), directions, &format!("duration = {duration}\n"))
    }

    /// Writes a sheet with `more` lines of settings.
    pub fn sheet_with(
        &self,
        name: &str,
        frames: &[Canvas],
        cell: [i32; 4],
        directions: usize,
        more: &str,
    ) -> io::Result<()> {
        let count = frames.len() / directions;
        self.grid(name, frames, cell, count)?;
        let [left, top, right, bottom] = cell;
        let mut settings = format!(
            "version = 1\nframe = [{}, {}]\nframes = {count}\nanchor = [{}, {}]\n",
            right - left,
            bottom - top,
            -left,
            -top
        );
        if directions > 1 {
            settings += &format!("directions = {directions}\n");
        }
        self.file(&format!("{name}.toml"), settings + more)
    }

    pub fn sprite(&self, name: &str, frame: Canvas) -> io::Result<()> {
        let cell = shared_cell([&frame]);
        self.sheet(name, &[frame], cell, 1)
    }
}
