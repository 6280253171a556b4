//! The file's structure: a header, then frames made of chunks. No pixel is unpacked here.

use super::blend::Blend;
use super::cel::{Cel, NEWER, Tileset};
use super::colors::Colors;
use super::reader::Reader;
use crate::report::Fault;
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_NESTING: usize = 64;
const MAX_LAYERS: usize = 4096;

pub struct Document<'a> {
    pub size: [usize; 2],
    /// Bytes in a pixel: 1 if indexed, 2 if grey and 4 if RGBA.
    pub depth: usize,
    pub transparent_index: u8,
    /// A pixel's width and height. It is square if either is 0.
    pub pixel_shape: [u8; 2],
    /// Whether a group is flattened and then blended as one. Otherwise it only hides and shows its layers.
    pub groups_blend: bool,
    pub layers: Vec<Layer>,
    /// The layers that are in no group, from the bottom.
    pub outermost: Vec<usize>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    layers_have_opacity: bool,
    /// The groups that the next layer could be in, from the outermost.
    open_groups: Vec<usize>,
}

pub struct Layer {
    pub shown: bool,
    pub background: bool,
    pub blend: Blend,
    pub opacity: u8,
    pub tileset: Option<u32>,
    /// Present for a group, from the bottom.
    pub members: Option<Vec<usize>>,
}

pub struct Frame<'a> {
    pub milliseconds: u16,
    pub colors: Rc<Colors>,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

pub struct Tag {
    pub name: String,
    /// Both are included.
    pub frames: [u16; 2],
    pub direction: u8,
    /// 0 is for ever.
    pub repeat: u16,
}

pub struct Slice {
    pub name: String,
    pub has_pivot: bool,
    /// Its pivot, or else its centre, on the canvas, by the frame from which that holds.
    pub points: BTreeMap<usize, [i64; 2]>,
}

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut file = Reader::new(bytes);
        file.bytes(6)?;
        let (frames, size, bits, flags) = (file.word()?, file.size()?, file.word()?, file.dword()?);
        let default_milliseconds = file.word()?;
        file.bytes(8)?;
        let transparent_index = file.byte()?;
        file.bytes(5)?;
        let pixel_shape = file.array()?;
        file.bytes(92)?;
        if !matches!(bits, 8 | 16 | 32) {
            return Err(file.damaged(&format!("claims {bits} bits in a pixel")));
        }
        if frames == 0 || size.contains(&0) {
            return Err(file.damaged("has no frames, or a canvas of no size"));
        }
        let mut document = Self {
            size,
            depth: usize::from(bits / 8),
            transparent_index,
            pixel_shape,
            groups_blend: flags & 2 != 0,
            layers: Vec::new(),
            outermost: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            layers_have_opacity: flags & 1 != 0,
            open_groups: Vec::new(),
        };
        for _ in 0..frames {
            document.read_frame(file.part("the frame")?, default_milliseconds)?;
        }
        Ok(document)
    }

    fn read_frame(&mut self, mut part: Reader<'a>, default_milliseconds: u16) -> Result<(), Fault> {
        if part.word()? != 0xf1fa {
            return Err(part.damaged("lacks the mark that starts a frame"));
        }
        let (short_count, milliseconds, _, long_count) = (part.word()?, part.word()?, part.word()?, part.dword()?);
        let mut frame = Frame {
            milliseconds: if milliseconds == 0 { default_milliseconds } else { milliseconds },
            colors: self.frames.last().map_or_else(|| Rc::new(Colors::NONE), |last| last.colors.clone()),
            cels: BTreeMap::new(),
        };
        for _ in 0..if long_count == 0 { short_count.into() } else { long_count } {
            let mut chunk = part.part("the chunk")?;
            match chunk.word()? {
                kind @ (0x0004 | 0x0011) => {
                    Rc::make_mut(&mut frame.colors).read_old(chunk.named("the palette"), kind == 0x0011)?
                }
                0x2019 => Rc::make_mut(&mut frame.colors).read_new(chunk.named("the palette"))?,
                0x2004 => self.read_layer(chunk.named("the layer"))?,
                0x2005 => self.read_cel(chunk.named("the cel"), &mut frame)?,
                0x2018 => self.read_tags(chunk.named("the list of tags"))?,
                0x2022 => self.read_slice(chunk.named("the slice"))?,
                0x2023 => {
                    let number = chunk.dword()?;
                    self.tilesets.insert(number, Tileset::read(chunk.named("the tileset"), self.depth)?);
                }
                // Colour profiles, user data and whatever comes later.
                _ => {}
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Reader) -> Result<(), Fault> {
        let (flags, kind, level) = (chunk.word()?, chunk.word()?, usize::from(chunk.word()?));
        let (_, mode, opacity) = (chunk.size()?, chunk.word()?, chunk.byte()?);
        chunk.bytes(3)?;
        chunk.string()?;
        let (visible, background, reference, group) = (flags & 1 != 0, flags & 8 != 0, flags & 64 != 0, kind == 1);
        if kind > 2 && visible {
            return Err(chunk.fault(&format!("is of the unknown type {kind}"), NEWER));
        }
        if level > MAX_NESTING {
            return Err(chunk.fault(&format!("is inside more than {MAX_NESTING} groups"), "flatten some of them"));
        }
        if self.layers.len() == MAX_LAYERS {
            return Err(chunk.fault(&format!("is beyond the limit of {MAX_LAYERS} layers"), "merge some of them"));
        }

        let blends = if group { self.groups_blend } else { !background };
        let blend = Blend::numbered(if blends { mode } else { 0 });
        let number = self.layers.len();
        self.layers.push(Layer {
            shown: visible && !reference,
            background,
            blend: blend.ok_or_else(|| chunk.fault(&format!("has the unknown blend mode {mode}"), NEWER))?,
            opacity: if blends && self.layers_have_opacity { opacity } else { 255 },
            tileset: if kind == 2 { Some(chunk.dword()?) } else { None },
            members: group.then(Vec::new),
        });
        self.open_groups.truncate(level);
        let parent = self.open_groups.last().and_then(|&parent| self.layers[parent].members.as_mut());
        parent.unwrap_or(&mut self.outermost).push(number);
        self.open_groups.extend(group.then_some(number));
        Ok(())
    }

    fn read_cel(&self, mut chunk: Reader<'a>, frame: &mut Frame<'a>) -> Result<(), Fault> {
        let layer = usize::from(chunk.word()?);
        if layer >= self.layers.len() {
            return Err(chunk.damaged(&format!("is on layer {}, which does not exist", layer + 1)));
        }
        let earlier = |frame: usize| self.frames.get(frame)?.cels.get(&layer).copied();
        frame.cels.insert(layer, Cel::read(chunk, self.depth, earlier)?);
        Ok(())
    }

    fn read_tags(&mut self, mut chunk: Reader) -> Result<(), Fault> {
        let count = chunk.word()?;
        chunk.bytes(8)?;
        for _ in 0..count {
            let (frames, direction, repeat) = ([chunk.word()?, chunk.word()?], chunk.byte()?, chunk.word()?);
            chunk.bytes(10)?;
            self.tags.push(Tag { name: chunk.string()?, frames, direction, repeat });
        }
        Ok(())
    }

    fn read_slice(&mut self, mut chunk: Reader) -> Result<(), Fault> {
        let (count, flags, _, name) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.string()?);
        let (nine_patch, has_pivot) = (flags & 1 != 0, flags & 2 != 0);
        let mut points = BTreeMap::new();
        for _ in 0..count {
            let frame = chunk.dword()? as usize;
            let corner = [chunk.long()?, chunk.long()?].map(i64::from);
            let size = [chunk.dword()?, chunk.dword()?].map(i64::from);
            chunk.bytes(16 * usize::from(nine_patch))?;
            let point = if has_pivot { [chunk.long()?, chunk.long()?].map(i64::from) } else { size.map(|n| n / 2) };
            // A slice of no size is hidden in those frames.
            if !size.contains(&0) {
                points.insert(frame, [corner[0] + point[0], corner[1] + point[1]]);
            }
        }
        self.slices.extend((!points.is_empty()).then_some(Slice { name, has_pivot, points }));
        Ok(())
    }
}
