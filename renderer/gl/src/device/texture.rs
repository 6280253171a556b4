//! Textures, and canvases to draw into.

use super::{Device, refused};
use crate::Error;
use glow::HasContext;

/// A texture unit, named as its sampler is in the shaders.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Pages,
    Shades,
    Light,
    Records,
    Frame,
}

pub(super) const SAMPLERS: [&str; 5] = ["pages", "shades", "light", "records", "frame"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Index,
    Color,
    Record,
}

impl Format {
    /// The internal format, the format and type of an upload, and the bytes in a texel.
    fn facts(self) -> (u32, u32, u32, usize) {
        match self {
            Self::Index => (glow::R8UI, glow::RED_INTEGER, glow::UNSIGNED_BYTE, 1),
            Self::Color => (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE, 4),
            Self::Record => (glow::RGBA32I, glow::RGBA_INTEGER, glow::INT, 16),
        }
    }
}

pub(crate) struct Texture {
    name: Option<glow::Texture>,
    unit: Unit,
    format: Format,
    /// Width, height and pages.
    pub size: [u32; 3],
}

impl Texture {
    pub fn new(unit: Unit, format: Format) -> Self {
        Self { name: None, unit, format, size: [0; 3] }
    }

    fn target(&self) -> u32 {
        if matches!(self.unit, Unit::Pages) { glow::TEXTURE_2D_ARRAY } else { glow::TEXTURE_2D }
    }
}

/// Something to draw into, with a depth buffer. That holds floats, as the reference's does for a view.
pub(crate) struct Canvas {
    pub colors: Texture,
    names: Option<(glow::Framebuffer, glow::Renderbuffer)>,
}

impl Canvas {
    pub fn new() -> Self {
        Self { colors: Texture::new(Unit::Frame, Format::Color), names: None }
    }
}

impl Device {
    pub(super) fn bind(&self, texture: &Texture) {
        driver!({
            self.gl.active_texture(glow::TEXTURE0 + texture.unit as u32);
            self.gl.bind_texture(texture.target(), texture.name);
        });
    }

    /// Binds `texture` and makes it at least `size`. Returns whether its contents were lost.
    pub fn grow(&mut self, texture: &mut Texture, size: [u32; 3]) -> Result<bool, Error> {
        self.resize(texture, [0, 1, 2].map(|axis| size[axis].max(texture.size[axis])))
    }

    /// Binds `texture` and makes it exactly `size`. Returns whether its contents were lost.
    pub fn resize(&mut self, texture: &mut Texture, size: [u32; 3]) -> Result<bool, Error> {
        let is_new = size != texture.size;
        if size[0].max(size[1]) > self.limits[0] || size[2] > self.limits[1] {
            let (wanted, limit) = (format!("{}×{}", size[0], size[1]), self.limits[0]);
            return Err(Error::new(
                "the frame is too large for OpenGL",
                format_args!("it needs a texture of {wanted}, past the driver's {limit}"),
            ));
        }
        if texture.name.is_none() {
            texture.name = Some(driver!(self.gl.create_texture()).map_err(refused)?);
        }
        self.bind(texture);
        if is_new {
            texture.size = size;
            let ((internal, format, kind, _), target) = (texture.format.facts(), texture.target());
            let ([width, height, pages], nothing) = (size.map(u32::cast_signed), glow::PixelUnpackData::Slice(None));
            let filter = if matches!(texture.unit, Unit::Frame) { glow::LINEAR } else { glow::NEAREST };
            driver!({
                match target {
                    glow::TEXTURE_2D => {
                        self.gl.tex_image_2d(target, 0, internal as i32, width, height, 0, format, kind, nothing)
                    }
                    _ => {
                        self.gl.tex_image_3d(target, 0, internal as i32, width, height, pages, 0, format, kind, nothing)
                    }
                }
                let settings =
                    [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER, glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T];
                for (setting, value) in
                    settings.into_iter().zip([filter, filter, glow::CLAMP_TO_EDGE, glow::CLAMP_TO_EDGE])
                {
                    self.gl.tex_parameter_i32(target, setting, value as i32);
                }
            });
        }
        Ok(is_new)
    }

    /// Writes a rectangle of `texture` from `bytes`, whose rows are `pitch` texels apart.
    pub fn upload(&mut self, texture: &Texture, at: [u32; 3], size: [u32; 2], pitch: u32, bytes: &[u8]) {
        let ((_, format, kind, texel), target) = (texture.format.facts(), texture.target());
        let [across, down] = size.map(|side| side as usize);
        assert!(size[0] <= pitch && down > 0 && bytes.len() >= ((down - 1) * pitch as usize + across) * texel);
        self.uploaded_bytes += (across * down * texel) as u64;
        let ([x, y, page], [width, height]) = (at.map(u32::cast_signed), size.map(u32::cast_signed));
        let bytes = glow::PixelUnpackData::Slice(Some(bytes));
        self.bind(texture);
        driver!({
            self.gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, pitch as i32);
            match target {
                glow::TEXTURE_2D => self.gl.tex_sub_image_2d(target, 0, x, y, width, height, format, kind, bytes),
                _ => self.gl.tex_sub_image_3d(target, 0, x, y, page, width, height, 1, format, kind, bytes),
            }
        });
    }

    /// Uploads `bytes` from texel `first` on, treating `texture` as one long row that wraps at each row and page.
    pub fn upload_run(&mut self, texture: &Texture, bytes: &[u8], mut first: usize) {
        let (texel, [width, height, _]) = (texture.format.facts().3, texture.size.map(|side| side as usize));
        while first < bytes.len() / texel {
            let (x, y, left) = (first % width, first / width % height, bytes.len() / texel - first);
            let size =
                if x > 0 || left < width { [left.min(width - x), 1] } else { [width, (left / width).min(height - y)] };
            let at = [x, y, first / width / height].map(|at| at as u32);
            self.upload(texture, at, size.map(|side| side as u32), width as u32, &bytes[first * texel..]);
            first += size[0] * size[1];
        }
    }

    /// Makes `canvas` the target, at `size`. Returns whether its pixels were lost.
    pub fn aim_at(&mut self, canvas: &mut Canvas, [width, height]: [u32; 2]) -> Result<bool, Error> {
        let is_new = self.resize(&mut canvas.colors, [width, height, 1])?;
        let gl = &self.gl;
        let (framebuffer, depths) = match canvas.names {
            Some(names) => names,
            None => driver!((gl.create_framebuffer().map_err(refused)?, gl.create_renderbuffer().map_err(refused)?)),
        };
        canvas.names = Some((framebuffer, depths));
        driver!({
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.viewport(0, 0, width as i32, height as i32);
            if is_new {
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(depths));
                gl.renderbuffer_storage(glow::RENDERBUFFER, glow::DEPTH_COMPONENT32F, width as i32, height as i32);
                gl.framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    glow::DEPTH_ATTACHMENT,
                    glow::RENDERBUFFER,
                    Some(depths),
                );
                gl.framebuffer_texture_2d(
                    glow::FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    glow::TEXTURE_2D,
                    canvas.colors.name,
                    0,
                );
            }
        });
        Ok(is_new)
    }
}
