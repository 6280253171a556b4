//! What each frame draws and in what order, and what that will cost, worked out before any pixel is unpacked.

use super::blend::{Blend, multiply};
use super::cel::{Cel, Tileset};
use super::document::{Document, Frame, Layer};
use crate::report::Fault;

/// Over all layers and frames. Linked cels let a small file ask for any amount.
const MAX_DRAWN_PIXELS: u64 = 1 << 28;
const MAX_LAYER_FRAMES: usize = 1 << 22;
/// For the tilesets, and again for the canvases of the groups that are open at once.
const MAX_HELD_PIXELS: u64 = 1 << 24;

pub struct Step<'a> {
    pub layer: &'a Layer,
    /// The layer's and the cel's together.
    pub opacity: u8,
    pub source: Source<'a>,
}

pub enum Source<'a> {
    Cel(&'a Cel<'a>),
    Group(Vec<Step<'a>>),
}

/// What all the frames need.
#[derive(Default)]
pub struct Needs {
    pub background: bool,
    /// Whether any colours are mixed, by opacity or a blend mode.
    pub mixing: bool,
    drawn_pixels: u64,
    nesting: u64,
}

/// The steps that draw these layers, from the back.
pub fn steps<'a>(document: &'a Document, frame: &'a Frame, layers: &[usize]) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    gather(document, frame, layers, &mut 0, &mut steps);
    steps.sort_by_key(|&(order, _)| order);
    steps.into_iter().map(|(_, step)| step).collect()
}

/// A z-index counts layers, empty and hidden ones too. Of two cels in one place, the one moved further up is in front.
fn gather<'a>(
    document: &'a Document,
    frame: &'a Frame,
    layers: &[usize],
    place: &mut i32,
    found: &mut Vec<([i32; 2], Step<'a>)>,
) {
    for number in layers {
        let layer = &document.layers[*number];
        *place += 1;
        match (&layer.members, frame.cels.get(number)) {
            _ if !layer.shown => {}
            (Some(members), _) if document.groups_blend => {
                let inner = steps(document, frame, members);
                if !inner.is_empty() {
                    found.push(([*place, 0], Step { layer, opacity: layer.opacity, source: Source::Group(inner) }));
                }
            }
            (Some(members), _) => gather(document, frame, members, place, found),
            (None, Some(cel)) => {
                let opacity = multiply(layer.opacity.into(), cel.opacity.into()) as u8;
                found.push(([*place + cel.z_index, cel.z_index], Step { layer, opacity, source: Source::Cel(cel) }));
            }
            (None, None) => {}
        }
    }
}

/// The tileset of a cel that holds tiles, with its number.
pub fn tileset<'a>(document: &'a Document, layer: &Layer, cel: &Cel) -> Result<(u32, &'a Tileset<'a>), Fault> {
    match layer.tileset.and_then(|number| Some((number, document.tilesets.get(&number)?))) {
        Some((_, Tileset { grid: None, .. })) => {
            Err(cel.grid.data.fault("uses a tileset in another file", "save it with its tiles inside"))
        }
        found => found.ok_or_else(|| cel.grid.data.damaged("uses a tileset that does not exist")),
    }
}

impl Needs {
    /// Refuses a document that would take too long or too much memory.
    pub fn of(document: &Document) -> Result<Self, Fault> {
        let within = |amount: u64, limit: u64, what: &str| {
            let refusal = || Fault::new(format!("it has more than {limit} {what}"), "split it into smaller files");
            if amount > limit { Err(refusal()) } else { Ok(()) }
        };
        let layer_frames = document.layers.len() * document.frames.len();
        within(layer_frames as u64, MAX_LAYER_FRAMES as u64, "layers times frames")?;
        let tilesets = document.tilesets.values().filter_map(|tileset| tileset.grid);
        within(tilesets.map(|grid| grid.area()).fold(0, u64::saturating_add), MAX_HELD_PIXELS, "pixels of tiles")?;

        let mut needs = Self::default();
        for frame in &document.frames {
            needs.add(document, &steps(document, frame, &document.outermost), 0)?;
        }
        within(needs.drawn_pixels, MAX_DRAWN_PIXELS, "pixels in its visible cels")?;
        within(needs.nesting * area(document.size), MAX_HELD_PIXELS, "pixels in groups that are inside one another")?;
        Ok(needs)
    }

    fn add(&mut self, document: &Document, steps: &[Step], nesting: u64) -> Result<(), Fault> {
        self.nesting = self.nesting.max(nesting);
        for Step { layer, opacity, source } in steps {
            self.background |= layer.background;
            self.mixing |= *opacity < 255 || !matches!(layer.blend, Blend::Normal);
            let pixels = match source {
                Source::Cel(cel) if cel.tile_bits.is_none() => cel.grid.area(),
                // Tiles beyond the canvas are unpacked but not drawn.
                Source::Cel(cel) => {
                    let covered = cel.grid.area().saturating_mul(area(tileset(document, layer, cel)?.1.tile_size));
                    cel.grid.area() + covered.min(area(document.size))
                }
                Source::Group(inner) => {
                    self.add(document, inner, nesting + 1)?;
                    area(document.size)
                }
            };
            self.drawn_pixels += pixels;
        }
        Ok(())
    }
}

fn area([width, height]: [usize; 2]) -> u64 {
    width as u64 * height as u64
}
