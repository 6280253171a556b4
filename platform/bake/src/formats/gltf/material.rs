//! What a palette renderer can use of a material: its colour, its glow and its holes.

use super::data::{Data, valid};
use super::{extras, item};
use crate::formats::properties::Properties;
use crate::report::Fault;
use gltf_json::material::AlphaMode;
use gltf_json::texture::{Info, WrappingMode};
use gltf_json::{self as json, Index, Root};
use rushlight_api::pack::layout::part_flag;
use rushlight_commands::Vec2;
use serde_json::Value;
use std::collections::BTreeSet;

pub struct Material {
    pub name: String,
    pub properties: Properties,
    /// In linear light.
    pub color: [f32; 4],
    pub color_map: Option<Map>,
    pub glow: [f32; 3],
    pub glow_map: Option<Map>,
    pub alpha: AlphaMode,
    pub cutoff: f32,
    /// Those that do not depend on the texture's pixels.
    pub flags: u32,
}

/// All of a material that its texture is made from, in a form that can be compared.
pub type Look = ([u32; 7], [Option<(usize, [u32; 2])>; 2], [u32; 3]);

/// An image, and how it lies on a mesh.
#[derive(Clone, Copy, PartialEq)]
pub struct Map {
    pub image: usize,
    pub wraps: [WrappingMode; 2],
    /// Which texture coordinates.
    pub set: u32,
    /// Where u and v go, and then the origin.
    transform: [Vec2; 3],
}

impl Material {
    pub fn read(data: &Data, index: Option<Index<json::Material>>) -> Result<Self, Fault> {
        let (default, index) = (json::Material::default(), index.map(|index| index.value()));
        let source = index.map_or(Ok(&default), |index| item(&data.root.materials, index, "material"))?;
        data.spend(extras::cost(&source.extras) + source.name.as_ref().map_or(0, |name| name.len() as u64))?;
        let (color, color_map) = base(source);
        let read_map = |info: Option<&Info>| info.map_or(Ok(None), |info| Map::read(data, info));
        let (color, color_map) = (color.map(|level| level.clamp(0.0, 1.0)), read_map(color_map.as_ref())?);

        let is_unlit = extension(source, "KHR_materials_unlit").is_some();
        let strength = extension(source, "KHR_materials_emissive_strength");
        let strength = strength.and_then(|strength| strength["emissiveStrength"].as_f64()).unwrap_or(1.0) as f32;
        let mut glow = source.emissive_factor.0.map(|level| if is_unlit { 0.0 } else { level * strength });
        // Scaled rather than clipped, a strong glow keeps its hue.
        let peak = glow.into_iter().fold(0.0, f32::max);
        glow = glow.map(|level| (level / peak.max(1.0)).max(0.0));
        let mut glow_map = read_map(source.emissive_texture.as_ref().filter(|_| peak > 0.0))?;
        if color_map.zip(glow_map).is_some_and(|(a, b)| (a.set, a.transform) != (b.set, b.transform)) {
            data.warn("an emissive texture was left out", "give it the coordinates of the base colour");
            (glow, glow_map) = ([0.0; 3], None);
        }
        // A glow map of its own usually lights a few details of a surface that is otherwise shaded.
        let is_black = color[..3].iter().all(|&level| level < 0.01);
        let is_whole = glow_map.is_none_or(|map| is_black || color_map.is_some_and(|own| own.image == map.image));
        let glows = is_whole && glow.iter().any(|&level| level >= 0.25 || (is_black && level > 0.0));
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        Ok(Self {
            name: source.name.clone().unwrap_or_default(),
            properties: extras::read([&source.extras]),
            color,
            color_map,
            glow,
            glow_map,
            alpha: valid(&source.alpha_mode, "alpha mode")?,
            cutoff: source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0),
            flags: flag(source.double_sided, part_flag::TWO_SIDED) | flag(is_unlit || glows, part_flag::UNLIT),
        })
    }

    /// Exporters often write one material many times over, and each copy would otherwise cost a texture.
    pub fn look(&self) -> Look {
        let ([red, green, blue, alpha], glow) = (self.color, self.glow);
        let levels = [red, green, blue, alpha, glow[0], glow[1], glow[2]].map(f32::to_bits);
        let source = |map: Map| (map.image, map.wraps.map(|wrap| wrap as u32));
        let maps = [self.color_map, self.glow_map].map(|map| map.map(source));
        (levels, maps, [self.alpha as u32, self.cutoff.to_bits(), self.flags])
    }

    /// The map that decides the texture's size and coordinates.
    pub fn map(&self) -> Option<Map> {
        self.color_map.or(self.glow_map)
    }
}

impl Map {
    fn read(data: &Data, info: &Info) -> Result<Option<Self>, Fault> {
        let texture = item(&data.root.textures, info.index.value(), "texture")?;
        // The crate's mark for no source.
        if texture.source.value() == u32::MAX as usize {
            data.warn("a texture with no PNG or JPEG image was left out", "export it as one of those");
            return Ok(None);
        }
        let mut wraps = [WrappingMode::Repeat; 2];
        if let Some(index) = texture.sampler {
            let sampler = item(&data.root.samplers, index.value(), "sampler")?;
            wraps = [valid(&sampler.wrap_s, "wrap mode")?, valid(&sampler.wrap_t, "wrap mode")?];
        }
        let given = info.extensions.as_ref().and_then(|all| all.others.get("KHR_texture_transform"));
        let given = given.unwrap_or(&Value::Null);
        let ([x, y], [width, height]) = (numbers(&given["offset"], 0.0), numbers(&given["scale"], 1.0));
        let angle = given["rotation"].as_f64().unwrap_or(0.0) as f32;
        let (sine, cosine) = (libm::sinf(angle), libm::cosf(angle));
        let transform = [Vec2::new(cosine, -sine) * width, Vec2::new(sine, cosine) * height, Vec2::new(x, y)];
        let set = given["texCoord"].as_u64().map_or(info.tex_coord, |set| set as u32);
        Ok(Some(Self { image: texture.source.value(), wraps, set, transform }))
    }

    pub fn place(&self, [u, v]: [f32; 2]) -> Vec2 {
        self.transform[0] * u + self.transform[1] * v + self.transform[2]
    }
}

/// The images that materials take their colour or glow from.
pub fn images(root: &Root) -> BTreeSet<usize> {
    let maps = root.materials.iter().flat_map(|material| [base(material).1, material.emissive_texture.clone()]);
    maps.flatten().filter_map(|info| Some(root.textures.get(info.index.value())?.source.value())).collect()
}

/// The base colour, which older files give as a diffuse one.
fn base(material: &json::Material) -> ([f32; 4], Option<Info>) {
    let own = &material.pbr_metallic_roughness;
    match extension(material, "KHR_materials_pbrSpecularGlossiness") {
        Some(old) => (numbers(&old["diffuseFactor"], 1.0), serde_json::from_value(old["diffuseTexture"].clone()).ok()),
        None => (own.base_color_factor.0, own.base_color_texture.clone()),
    }
}

fn extension<'a>(material: &'a json::Material, name: &str) -> Option<&'a Value> {
    material.extensions.as_ref()?.others.get(name)
}

fn numbers<const N: usize>(list: &Value, default: f32) -> [f32; N] {
    std::array::from_fn(|at| list[at].as_f64().map_or(default, |number| number as f32))
}
