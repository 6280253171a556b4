//! Every call into the driver, behind an interface that cannot be misused.
//!
//! Objects are never deleted one by one: they go with the context.

#![allow(unsafe_code)]

use crate::Error;
use crate::batch::{Instance, Run, Shader};
use crate::context::Context;
use glow::HasContext;

/// Pages of 4 MB. Every driver that we accept has textures this large.
const PAGE_SIDE: u32 = 2_048;

macro_rules! driver {
    ($calls:expr) => {
        // SAFETY: the device's context is current, its objects are its own, and each slice is checked against the
        // size that the driver is told.
        unsafe { $calls }
    };
}

/// A texture unit, named as its sampler is in the shaders.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Pages,
    Shades,
    Light,
    Records,
    Frame,
}

const SAMPLERS: [&str; 5] = ["pages", "shades", "light", "records", "frame"];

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

/// Something to draw into, with a depth buffer.
pub(crate) struct Canvas {
    pub colors: Texture,
    names: Option<(glow::Framebuffer, glow::Renderbuffer)>,
}

impl Canvas {
    pub fn new() -> Self {
        Self { colors: Texture::new(Unit::Frame, Format::Color), names: None }
    }
}

pub(crate) struct Device {
    gl: glow::Context,
    pub context: Context,
    pub driver: String,
    /// The longest side of a texture, and the most pages in one.
    pub limits: [u32; 2],
    /// Compiled when first needed, since most games use only two or three.
    quad_programs: [Option<glow::Program>; 5],
    stretch_program: Option<glow::Program>,
    pub uploaded_bytes: u64,
}

fn refused(cause: String) -> Error {
    Error::new("the OpenGL driver refused to make an object", cause)
}

impl Device {
    pub fn new(context: Context) -> Result<Self, Error> {
        let gl = context.load();
        let (version, name) = (gl.version(), driver!(gl.get_parameter_string(glow::RENDERER)));
        let driver = format!(
            "{name}, OpenGL{} {}.{}",
            if version.is_embedded { " ES" } else { "" },
            version.major,
            version.minor
        );
        if (version.major, version.minor) < (3, if version.is_embedded { 0 } else { 3 }) {
            return Err(Error::new("the graphics driver is older than OpenGL 3.3 and OpenGL ES 3.0", driver));
        }
        let limits = driver!({
            gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(refused)?));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer().map_err(refused)?));
            (0..2).for_each(|attribute| gl.vertex_attrib_divisor(attribute, 1));
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            gl.disable(glow::DITHER);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            let limit = |name: u32| gl.get_parameter_i32(name).cast_unsigned();
            [
                limit(glow::MAX_TEXTURE_SIZE).min(limit(glow::MAX_RENDERBUFFER_SIZE)),
                limit(glow::MAX_ARRAY_TEXTURE_LAYERS),
            ]
        });
        Ok(Self { gl, context, driver, limits, quad_programs: [None; 5], stretch_program: None, uploaded_bytes: 0 })
    }

    /// The side of a page: a power of two.
    pub fn page_side(&self) -> u32 {
        1 << self.limits[0].clamp(256, PAGE_SIDE).ilog2()
    }

    /// Reports whatever has gone wrong since the last check.
    pub fn check(&self) -> Result<(), Error> {
        match driver!(self.gl.get_error()) {
            glow::NO_ERROR => Ok(()),
            glow::CONTEXT_LOST => Err(Error::new("the OpenGL context was lost", "the driver was reset")),
            glow::OUT_OF_MEMORY => Err(Error::new("the OpenGL driver failed", "it is out of memory")),
            code => Err(Error::new("the OpenGL driver failed", format_args!("error {code:#06x}"))),
        }
    }

    fn bind(&self, texture: &Texture) {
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
                gl.renderbuffer_storage(glow::RENDERBUFFER, glow::DEPTH_COMPONENT24, width as i32, height as i32);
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

    pub fn aim_at_window(&self, [width, height]: [u32; 2]) {
        driver!({
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            self.gl.viewport(0, 0, width as i32, height as i32);
        });
    }

    /// Draws `runs` of `instances` into the target, whose size is `screen`, over a `background` if one is given.
    pub fn draw_quads(
        &mut self,
        screen: [u32; 2],
        background: Option<u32>,
        instances: &[Instance],
        runs: &[Run],
    ) -> Result<(), Error> {
        let [blue, green, red, _] = background.unwrap_or(0).to_le_bytes().map(|channel| f32::from(channel) / 255.0);
        driver!({
            self.gl.enable(glow::DEPTH_TEST);
            self.gl.depth_mask(true);
            self.gl.clear_color(blue, green, red, 1.0);
            self.gl.clear(glow::DEPTH_BUFFER_BIT | background.map_or(0, |_| glow::COLOR_BUFFER_BIT));
            self.gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(instances), glow::STREAM_DRAW);
        });
        for run in runs {
            let (program, count) = (self.quad_program(run.shader)?, instances[run.instances.clone()].len());
            let is_blended = matches!(run.shader, Shader::LitBlended | Shader::AnyBlended);
            let (gl, stride) = (&self.gl, size_of::<Instance>() as i32);
            driver!({
                gl.use_program(Some(program));
                gl.uniform_2_f32(
                    gl.get_uniform_location(program, "screen").as_ref(),
                    screen[0] as f32,
                    screen[1] as f32,
                );
                gl.depth_mask(!is_blended);
                (if is_blended { glow::Context::enable } else { glow::Context::disable })(gl, glow::BLEND);
                gl.blend_equation(if run.subtracts { glow::FUNC_REVERSE_SUBTRACT } else { glow::FUNC_ADD });
                for attribute in 0..2 {
                    gl.enable_vertex_attrib_array(attribute);
                    gl.vertex_attrib_pointer_i32(
                        attribute,
                        3,
                        glow::INT,
                        stride,
                        run.instances.start as i32 * stride + attribute as i32 * 12,
                    );
                }
                gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, count as i32);
            });
        }
        Ok(())
    }

    /// Fills the target with `source` over `area`, and black around it. `window_height` is 0 for a canvas.
    pub fn stretch(&mut self, source: &Canvas, area: [i32; 4], window_height: u32) -> Result<(), Error> {
        let program = match self.stretch_program {
            Some(program) => program,
            None => self.compile("", include_str!("shaders/stretch.vert"), include_str!("shaders/stretch.frag"))?,
        };
        self.stretch_program = Some(program);
        self.bind(&source.colors);
        let gl = &self.gl;
        driver!({
            gl.use_program(Some(program));
            gl.uniform_4_f32_slice(gl.get_uniform_location(program, "area").as_ref(), &area.map(|side| side as f32));
            gl.uniform_1_f32(gl.get_uniform_location(program, "windowHeight").as_ref(), window_height as f32);
            gl.disable(glow::DEPTH_TEST);
            gl.disable(glow::BLEND);
            (0..2).for_each(|attribute| gl.disable_vertex_attrib_array(attribute));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        });
        Ok(())
    }

    /// Copies the target, whose size is given, into `pixels`.
    pub fn read(&self, [width, height]: [u32; 2], pixels: &mut Vec<u32>) {
        pixels.resize(width as usize * height as usize, 0);
        let bytes = glow::PixelPackData::Slice(Some(bytemuck::cast_slice_mut(pixels)));
        driver!(self.gl.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, glow::UNSIGNED_BYTE, bytes));
    }

    pub fn finish(&self) {
        driver!(self.gl.finish());
    }

    fn quad_program(&mut self, shader: Shader) -> Result<glow::Program, Error> {
        if let Some(program) = self.quad_programs[shader as usize] {
            return Ok(program);
        }
        let options: &[&str] = match shader {
            Shader::Sprite => &[],
            Shader::Lit => &["LIT"],
            Shader::Any => &["LIT", "RECORDS"],
            Shader::LitBlended => &["LIT", "BLENDED"],
            Shader::AnyBlended => &["LIT", "RECORDS", "BLENDED"],
        };
        let sizes = [
            format!("PAGE_BITS {}", self.page_side().ilog2()),
            format!("TABLES_DOWN {}", crate::tables::Tables::tables_down(self)),
        ];
        let defines: String = sizes
            .iter()
            .map(String::as_str)
            .chain(options.iter().copied())
            .map(|name| format!("#define {name}\n"))
            .collect();
        let program = self.compile(&defines, include_str!("shaders/quad.vert"), include_str!("shaders/quad.frag"))?;
        Ok(*self.quad_programs[shader as usize].insert(program))
    }

    fn compile(&self, defines: &str, vertex: &str, fragment: &str) -> Result<glow::Program, Error> {
        let gl = &self.gl;
        let version =
            if gl.version().is_embedded { "300 es\nprecision highp float;\nprecision highp int;" } else { "330 core" };
        driver!({
            let program = gl.create_program().map_err(refused)?;
            for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(stage).map_err(refused)?;
                gl.shader_source(shader, &format!("#version {version}\n{defines}{source}"));
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    return Err(Error::new(
                        "the OpenGL driver could not compile a shader",
                        gl.get_shader_info_log(shader),
                    ));
                }
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(Error::new("the OpenGL driver could not link a shader", gl.get_program_info_log(program)));
            }
            gl.use_program(Some(program));
            for (unit, sampler) in (0..).zip(SAMPLERS) {
                gl.uniform_1_i32(gl.get_uniform_location(program, sampler).as_ref(), unit);
            }
            Ok(program)
        })
    }
}
