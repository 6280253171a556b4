//! Turns a material into the one kind of texture that the rasterizer draws: a repeating one, with sides that are
//! powers of two, in which a texel is either solid or a hole.

use super::Part;
use super::data::Data;
use super::material::{Look, Material};
use super::texels::Texels;
use crate::formats::sprite::{Picture, Pixels, Sprite};
use crate::gamma::srgb;
use crate::report::Fault;
use gltf_json::material::AlphaMode;
use gltf_json::texture::WrappingMode;
use rushlight_api::pack::layout::part_flag;
use std::collections::BTreeMap;
use std::rc::Rc;

/// In all the textures of one model.
const MAX_TEXELS: usize = 1 << 26;
/// Keeps a coordinate of exactly 0 or 1 from rounding into the far edge, where the texture should not repeat.
const INSET: f32 = 1.0 / 4096.0;

/// All that decides a texture: its material, its tint and its windows.
type Recipe = (Look, [u8; 4], [Window; 2]);

/// The textures so far.
pub struct Textures<'a> {
    data: &'a Data<'a>,
    pub max_side: usize,
    /// Each image at no more than that size, and its indices if it kept both them and its size.
    images: BTreeMap<usize, Rc<(Texels, Option<Picture>)>>,
    known: BTreeMap<Recipe, Finish>,
    all: Vec<Sprite>,
    texels: usize,
}

/// What a part takes from its texture.
#[derive(Clone, Copy)]
pub struct Finish {
    texture: usize,
    flags: u32,
    opacity: f32,
}

/// The copies of an image, along one axis, that make up its texture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Window {
    first: i32,
    copies: usize,
}

impl<'a> Textures<'a> {
    pub fn new(data: &'a Data<'a>, max_side: u32) -> Self {
        let max_side = max_side as usize;
        Self { data, max_side, images: BTreeMap::new(), known: BTreeMap::new(), all: Vec::new(), texels: 0 }
    }

    pub fn finish(self) -> Vec<Sprite> {
        self.all
    }

    /// Gives `part` its texture, and fits its coordinates to that. Its vertex `colors`, if any, tint and shade it.
    pub fn dress(&mut self, part: &mut Part, material: &Material, colors: &[[f32; 4]]) -> Result<(), Fault> {
        if !part.uvs.iter().all(|uv| uv.x.is_finite() && uv.y.is_finite()) {
            return Err(Fault::new("its texture lies at infinity", "check the texture's transform"));
        }
        let wraps = material.map().map_or([WrappingMode::Repeat; 2], |map| map.wraps);
        let windows = [
            Window::fit(wraps[0], part.uvs.iter_mut().map(|uv| &mut uv.x).collect()),
            Window::fit(wraps[1], part.uvs.iter_mut().map(|uv| &mut uv.y).collect()),
        ];
        let tint = split(colors, &mut part.shades);
        let key = (material.look(), tint.map(srgb), windows);
        if !self.known.contains_key(&key) {
            let image = material.color_map.map(|map| self.image(map.image)).transpose()?;
            let glow = material.glow_map.map(|map| self.image(map.image)).transpose()?;
            let mut texels = match (&image, &glow) {
                (Some(image), _) => image.0.clone(),
                (None, Some(glow)) => Texels::filled(glow.0.size, u32::MAX),
                (None, None) => Texels::filled([1, 1], u32::MAX),
            };
            texels.tint([0, 1, 2, 3].map(|at| material.color[at] * tint[at]));
            texels.add_glow(material.glow, glow.map(|glow| glow.0.resized(texels.size)).as_ref());
            let finish = self.add(self.lay_out(texels, windows, wraps), material, image.as_deref())?;
            self.known.insert(key, finish);
        }
        self.known[&key].apply(part);
        Ok(())
    }

    /// Settles which texels are holes, and stores them. If they are still the `original`, they keep its indices.
    pub fn add(
        &mut self,
        mut texels: Texels,
        material: &Material,
        original: Option<&(Texels, Option<Picture>)>,
    ) -> Result<Finish, Fault> {
        self.spend(texels.colors.len().max(256))?;
        let alphas = || texels.colors.iter().map(|color| color >> 24);
        let least = match material.alpha {
            AlphaMode::Opaque => 0,
            AlphaMode::Mask => (material.cutoff * 255.0).ceil() as u32,
            // A triangle has one opacity, so the fainter half of a texture is dropped and the rest is averaged.
            AlphaMode::Blend => alphas().max().unwrap_or(0) / 2 + 1,
        };
        let (mut kept, mut total) = (0u32, 0u32);
        for color in &mut texels.colors {
            if *color >> 24 >= least {
                (kept, total) = (kept + 1, total + (*color >> 24));
                *color |= 0xff00_0000;
            } else {
                *color = 0;
            }
        }
        let (mut flags, mut opacity) = (material.flags, total as f32 / kept.max(1) as f32 / 255.0);
        if (kept as usize) < texels.colors.len() {
            flags |= part_flag::CUT_OUT;
        }
        // The soft edge of a leaf does not make all of it translucent.
        let solid = if flags & part_flag::CUT_OUT == 0 { 0.99 } else { 0.9 };
        if material.alpha == AlphaMode::Blend && opacity < solid {
            flags |= part_flag::TRANSLUCENT;
        } else {
            opacity = 1.0;
        }
        let indexed = original.filter(|(own, _)| *own == texels).and_then(|(_, indexed)| indexed.clone());
        self.all.push(texels.into_levels(indexed)?);
        Ok(Finish { texture: self.all.len() - 1, flags, opacity })
    }

    fn image(&mut self, index: usize) -> Result<Rc<(Texels, Option<Picture>)>, Fault> {
        if !self.images.contains_key(&index) {
            let picture = self.data.image(index)?;
            let whole = Texels::of(&picture)?;
            // Shrinking is quick beside matching colours, so large images count for less.
            self.spend(whole.colors.len() / 16)?;
            let texels = whole.resized(whole.size.map(|side| side.next_power_of_two().min(self.max_side)));
            let is_kept = texels.size == whole.size && matches!(picture.pixels, Pixels::Indexed { .. });
            self.images.insert(index, Rc::new((texels, is_kept.then(|| picture.into_owned()))));
        }
        Ok(self.images[&index].clone())
    }

    /// Spells out mirroring and clamping, which the rasterizer does not do.
    fn lay_out(&self, texels: Texels, windows: [Window; 2], wraps: [WrappingMode; 2]) -> Texels {
        if windows.iter().all(|window| window.copies == 1) {
            return texels;
        }
        let room = |axis: usize| (2 * self.max_side / windows[axis].copies).max(1);
        let texels = texels.resized([0, 1].map(|axis| texels.size[axis].min(room(axis))));
        let [columns, rows] = [0, 1].map(|axis| windows[axis].sources(wraps[axis], texels.size[axis]));
        texels.pick(&columns, &rows)
    }

    fn spend(&mut self, texels: usize) -> Result<(), Fault> {
        self.texels += texels;
        if self.texels > MAX_TEXELS {
            let cause = format!("the textures come to more than {MAX_TEXELS} pixels");
            return Err(Fault::new(cause, "lower `texture_size` in its settings file, or use fewer"));
        }
        Ok(())
    }
}

impl Finish {
    pub fn apply(self, part: &mut Part) {
        (part.texture, part.flags, part.opacity) = (self.texture, self.flags, self.opacity);
    }
}

impl Window {
    /// Chooses the copies that `coordinates` need, and makes them span 0 to 1.
    fn fit(wrap: WrappingMode, coordinates: Vec<&mut f32>) -> Self {
        /// How many copies out a clamped edge is drawn. Coordinates further off are pulled in.
        const REACH: f32 = 7.0;
        const SLACK: f32 = 0.01;
        let (least, most) =
            coordinates.iter().fold((0f32, 1f32), |(least, most), at| (least.min(**at), most.max(**at)));
        let (first, end) = ((least + SLACK).floor().max(-REACH), (most - SLACK).ceil().min(1.0 + REACH));
        let window = match wrap {
            WrappingMode::Repeat => return Self { first: 0, copies: 1 },
            WrappingMode::MirroredRepeat if end - first > 1.0 => {
                coordinates.into_iter().for_each(|at| *at /= 2.0);
                return Self { first: 0, copies: 2 };
            }
            _ => Self { first: first as i32, copies: ((end - first) as usize).next_power_of_two() },
        };
        coordinates.into_iter().for_each(|at| *at = ((*at - first) / window.copies as f32).clamp(INSET, 1.0 - INSET));
        window
    }

    /// For each texel, the one of the image's `side` that it shows.
    fn sources(self, wrap: WrappingMode, side: usize) -> Vec<usize> {
        let source = |at: usize| match wrap {
            WrappingMode::ClampToEdge => (at as i32 + self.first * side as i32).clamp(0, side as i32 - 1) as usize,
            _ => at.min(2 * side - 1 - at),
        };
        (0..self.copies * side).map(source).collect()
    }
}

/// Parts vertex colours into one tint, and each vertex's brightness if that varies.
fn split(colors: &[[f32; 4]], shades: &mut Vec<u8>) -> [f32; 4] {
    if colors.iter().all(|&color| color == colors[0]) {
        return colors.first().copied().unwrap_or([1.0; 4]);
    }
    let peak = |color: &[f32; 4]| color[0].max(color[1]).max(color[2]);
    shades.extend(colors.iter().map(|color| srgb(peak(color))));
    let mean = [0, 1, 2, 3].map(|at| colors.iter().map(|color| color[at]).sum::<f32>() / colors.len() as f32);
    // In coarse steps, so that parts of much the same tint share a texture.
    let step = |level: f32| (level / peak(&mean).max(f32::MIN_POSITIVE) * 16.0).round() / 16.0;
    [step(mean[0]), step(mean[1]), step(mean[2]), mean[3]]
}
