//! Writes frames as PNG and GIF files.

use crate::display::Picture;
use crate::error::{Error, Result};
use color_quant::NeuQuant;
use rushlight_commands::raw::hash::QuickMap;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

fn rgb(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}

/// Squared.
fn distance(color: &[u8; 3], pixel: u32) -> u32 {
    color.iter().zip(rgb(pixel)).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

pub(crate) fn write_png(path: &Path, picture: Picture) -> Result<()> {
    let write = || {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, picture.size[0], picture.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&picture.pixels.iter().flat_map(|&pixel| rgb(pixel)).collect::<Vec<u8>>())?;
        writer.finish()?;
        std::fs::write(path, bytes)
    };
    write().map_err(|error| Error::write(path, error))
}

/// The index that leaves a pixel as the last frame had it. The other 255 are colours.
const UNCHANGED: u8 = 255;

/// The squared distance between colours that the eye passes over.
const UNNOTICED: u32 = 100;

/// Writes a looping GIF, a frame at a time.
pub(crate) struct GifWriter {
    path: PathBuf,
    encoder: gif::Encoder<BufWriter<File>>,
    size: [u16; 2],
    palette: Option<Palette>,
    /// The indices on show, if they are in the present palette.
    previous: Vec<u8>,
}

impl GifWriter {
    pub(crate) fn create(path: &Path, size: [u32; 2]) -> Result<Self> {
        let size = size.map(|side| side as u16);
        let create = || {
            let mut encoder = gif::Encoder::new(BufWriter::new(File::create(path)?), size[0], size[1], &[])?;
            encoder.set_repeat(gif::Repeat::Infinite).map(|()| encoder)
        };
        let encoder = create().map_err(|error| Error::write(path, error))?;
        Ok(Self { path: path.into(), encoder, size, palette: None, previous: Vec::new() })
    }

    /// Adds a frame that shows for `hundredths` of a second.
    pub(crate) fn add(&mut self, picture: Picture, hundredths: u16) -> Result<()> {
        // A palette is kept while it serves: choosing one is slow, and a new one for each frame would shimmer.
        let kept = self.palette.take().and_then(|mut palette| palette.serves(picture.pixels).then_some(palette));
        if kept.is_none() {
            self.previous.clear();
        }
        let palette = self.palette.insert(kept.unwrap_or_else(|| Palette::choose(picture.pixels)));
        let choose = |(at, &pixel)| palette.choose_for(pixel, self.previous.get(at).copied());
        let indices: Vec<u8> = picture.pixels.iter().enumerate().map(choose).collect();
        let change = |(at, index)| if self.previous.get(at) == Some(index) { UNCHANGED } else { *index };
        let frame = gif::Frame {
            width: self.size[0],
            height: self.size[1],
            delay: hundredths,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: indices.iter().enumerate().map(change).collect(),
            palette: Some(palette.colors.iter().flatten().copied().chain(std::iter::repeat(0)).take(768).collect()),
            ..Default::default()
        };
        self.previous = indices;
        self.encoder.write_frame(&frame).map_err(|error| Error::write(&self.path, error))
    }

    pub(crate) fn finish(self) -> Result<()> {
        let mut file = self.encoder.into_inner().map_err(|error| Error::write(&self.path, error))?;
        file.flush().map_err(|error| Error::write(&self.path, error))
    }
}

struct Palette {
    colors: Vec<[u8; 3]>,
    /// Each colour met so far, with its nearest index and the squared distance to it.
    nearest: QuickMap<u32, (u8, u32)>,
    /// The total error in the frame that it was chosen for.
    first_error: u64,
}

impl Palette {
    fn choose(pixels: &[u32]) -> Self {
        let distinct: BTreeSet<u32> = pixels.iter().copied().collect();
        let colors = if distinct.len() <= UNCHANGED.into() {
            distinct.into_iter().map(rgb).collect()
        } else {
            // Each distinct colour is added again, or a small bright flame would lose out to a wide dark field.
            let rare = distinct.iter().cycle().take(pixels.len() / 4);
            let samples: Vec<u8> = (pixels.iter().chain(rare)).flat_map(|&p| p.rotate_left(8).to_be_bytes()).collect();
            NeuQuant::new(3, UNCHANGED.into(), &samples).color_map_rgb().as_chunks().0.to_vec()
        };
        let mut palette = Self { colors, nearest: QuickMap::default(), first_error: 0 };
        palette.first_error = palette.error(pixels);
        palette
    }

    /// The index for `pixel`. Where colours are approximate anyway, the one `shown` stays if it is nearly as good:
    /// flickering light changes most pixels slightly, and those would be most of the file.
    fn choose_for(&mut self, pixel: u32, shown: Option<u8>) -> u8 {
        let (nearest, least) = self.find(pixel);
        let will_do = |&shown: &u8| distance(&self.colors[usize::from(shown)], pixel) <= least + UNNOTICED;
        shown.filter(|_| self.first_error > 0).filter(will_do).unwrap_or(nearest)
    }

    fn serves(&mut self, pixels: &[u32]) -> bool {
        self.error(pixels) <= self.first_error * 2
    }

    fn error(&mut self, pixels: &[u32]) -> u64 {
        pixels.iter().map(|&pixel| u64::from(self.find(pixel).1)).sum()
    }

    fn find(&mut self, pixel: u32) -> (u8, u32) {
        *self.nearest.entry(pixel).or_insert_with(|| {
            (0..=u8::MAX)
                .zip(self.colors.iter().map(|color| distance(color, pixel)))
                .min_by_key(|&(_, distance)| distance)
                .unwrap_or_default()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gif_of_few_colours_decodes_to_the_same_frames() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.gif");
        let frames = [[1, 2, 3, 4], [1, 2, 4, 4], [9, 2, 4, 0xabcdef]].map(|frame| frame.map(|p| p | 0xff00_0000));
        let mut writer = GifWriter::create(&path, [2, 2]).unwrap();
        for pixels in &frames {
            writer.add(Picture { size: [2, 2], pixels }, 5).unwrap();
        }
        writer.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(File::open(&path).unwrap()).unwrap();
        let mut shown = [0; 4];
        for expected in frames {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            for (pixel, &rgba) in shown.iter_mut().zip(frame.buffer.as_chunks().0).filter(|(_, rgba)| rgba[3] != 0) {
                *pixel = u32::from_be_bytes(rgba).rotate_right(8);
            }
            assert_eq!(shown, expected);
        }
    }
}
