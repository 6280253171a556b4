//! A data folder to fill and bake.

use png::{BitDepth, ColorType, Encoder};
use rushlight_bake::{Baked, bake};
use std::fs;
use tempfile::TempDir;

/// Entries 2 and 3 are the same colour, and entry 5 is translucent.
pub const PALETTE: [[u8; 4]; 6] =
    [[0, 0, 0, 255], [255, 0, 0, 255], [0, 255, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 128]];

pub struct Folder(pub TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder whose project palette is [`PALETTE`].
    pub fn new() -> Self {
        let rows = PALETTE.map(|[r, g, b, a]| format!("{r:3} {g:3} {b:3} {a:3}\tUntitled\n")).concat();
        Self::empty().file("palette.gpl", format!("GIMP Palette\nChannels: RGBA\n#\n{rows}"))
    }

    pub fn file(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Adds an indexed image in [`PALETTE`], with a digit for each pixel and spaces between rows.
    pub fn picture(self, path: &str, rows: &str) -> Self {
        let indices: Vec<u8> = rows.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        let height = rows.split(' ').count();
        self.file(path, indexed([indices.len() / height, height], BitDepth::Eight, &clear_at(0), &indices))
    }

    pub fn bake(&self) -> Baked {
        bake(self.0.path()).unwrap_or_else(|errors| panic!("{errors}"))
    }

    /// The lines of the error, with paths from this folder.
    pub fn errors(&self) -> Vec<String> {
        let errors = bake(self.0.path()).expect_err("the bake should fail").to_string();
        errors.lines().map(|line| line[self.0.path().to_str().unwrap().len() + 1..].replace('\\', "/")).collect()
    }

    #[track_caller]
    pub fn fails_with(&self, start: &str) {
        let errors = self.errors();
        assert!(errors.len() == 1 && errors[0].starts_with(start), "{errors:#?}");
    }
}

/// [`PALETTE`] with one entry transparent.
pub fn clear_at(index: usize) -> [[u8; 4]; 6] {
    let mut palette = PALETTE;
    palette[index][3] = 0;
    palette
}

pub fn indexed([width, height]: [usize; 2], depth: BitDepth, palette: &[[u8; 4]], samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette.iter().flat_map(|color| &color[..3]).copied().collect::<Vec<_>>());
    encoder.set_trns(palette.iter().map(|color| color[3]).collect::<Vec<_>>());
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

pub fn rgba(width: usize, pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    bytes
}

/// A GIF of one frame.
pub fn gif(width: u16, palette: &[[u8; 4]], transparent: Option<u8>, indices: &[u8]) -> Vec<u8> {
    let (height, buffer) = (indices.len() as u16 / width, indices.into());
    let palette: Vec<u8> = palette.iter().flat_map(|color| &color[..3]).copied().collect();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette).unwrap();
    encoder.write_frame(&gif::Frame { width, height, transparent, buffer, ..Default::default() }).unwrap();
    encoder.into_inner().unwrap()
}

/// The indices of a frame, put back into its untrimmed cell.
pub fn cell(baked: &Baked, sprite: rushlight_api::Handle, direction: u32, frame: u32) -> Vec<Vec<u8>> {
    let art = baked.pack().assets().art();
    let frame = art.frame(art.sheet(sprite).unwrap(), direction, frame).unwrap();
    let [left, top] = [0, 1].map(|axis| i32::from(frame.offset[axis] - frame.cell_offset[axis]));
    let index = |x: u16, y: u16| {
        art.atlas.view(frame.image).map_or(0, |view| view.get(i32::from(x) - left, i32::from(y) - top))
    };
    (0..frame.cell_size[1]).map(|y| (0..frame.cell_size[0]).map(|x| index(x, y)).collect()).collect()
}

/// A [`cell`] in the notation of [`Folder::picture`].
pub fn digits(cell: Vec<Vec<u8>>) -> String {
    cell.iter().map(|row| row.iter().map(u8::to_string).collect::<String>()).collect::<Vec<_>>().join(" ")
}
