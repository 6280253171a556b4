//! Every call into the driver. [`Gl`](crate::Gl) makes the context current before it uses any of them.
//!
//! Objects are never deleted one by one: they go with the context.

#![allow(unsafe_code)]

use crate::Error;
use crate::context::Context;
use crate::instance::{Instance, Run};
use glow::HasContext;
use rushlight_commands::raw::Bounds;

/// Pages of 4 MB. Every driver that we accept has textures this large.
const PAGE_SIDE: u32 = 2_048;

macro_rules! driver {
    ($calls:expr) => {
        // SAFETY: the device's context is current, its objects are its own, and each slice is checked against the
        // size that the driver is told.
        unsafe { $calls }
    };
}

mod program;
mod texture;

pub(crate) use texture::{Canvas, Format, Texture, Unit};

pub(crate) struct Device {
    gl: glow::Context,
    pub context: Context,
    pub driver: String,
    pub is_software: bool,
    /// The longest side of a texture, and the most pages in one.
    pub limits: [u32; 2],
    /// Compiled when first needed, since most games use only two or three.
    command_programs: [Option<glow::Program>; 7],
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
        let software = ["llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render"];
        let is_software = software.iter().any(|word| name.to_lowercase().contains(word));
        Ok(Self {
            gl,
            context,
            driver,
            is_software,
            limits,
            command_programs: [None; 7],
            stretch_program: None,
            uploaded_bytes: 0,
        })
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
            glow::INVALID_FRAMEBUFFER_OPERATION => {
                Err(Error::new("the OpenGL driver failed", "it cannot draw into a texture with a depth buffer"))
            }
            glow::OUT_OF_MEMORY => Err(Error::new("the OpenGL driver failed", "it is out of memory")),
            code => Err(Error::new("the OpenGL driver failed", format_args!("error {code:#06x}"))),
        }
    }

    pub fn aim_at_window(&self, [width, height]: [u32; 2]) {
        driver!({
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            self.gl.viewport(0, 0, width as i32, height as i32);
        });
    }

    pub fn clear_colors(&self, background: u32) {
        let [blue, green, red, _] = background.to_le_bytes().map(|channel| f32::from(channel) / 255.0);
        driver!({
            self.gl.clear_color(blue, green, red, 1.0);
            self.gl.clear(glow::COLOR_BUFFER_BIT);
        });
    }

    /// Readies the depth buffer for quads.
    pub fn clear_depths(&self) {
        self.start_depth_test(1.0, glow::LESS);
    }

    fn start_depth_test(&self, farthest: f32, passes: u32) {
        driver!({
            self.gl.enable(glow::DEPTH_TEST);
            self.gl.depth_func(passes);
            self.gl.depth_mask(true);
            self.gl.clear_depth(farthest.into());
            self.gl.clear(glow::DEPTH_BUFFER_BIT);
        });
    }

    /// Chooses the shader and the blend of `run`, for a target whose size is `screen`.
    fn prepare(&mut self, screen: [u32; 2], run: &Run) -> Result<(), Error> {
        let (program, is_blended) = (self.command_program(run.shader)?, run.shader.is_blended());
        let gl = &self.gl;
        driver!({
            gl.use_program(Some(program));
            gl.uniform_2_f32(gl.get_uniform_location(program, "screen").as_ref(), screen[0] as f32, screen[1] as f32);
            gl.depth_mask(!is_blended);
            if is_blended {
                gl.enable(glow::BLEND)
            } else {
                gl.disable(glow::BLEND)
            }
            gl.blend_equation(if run.subtracts { glow::FUNC_REVERSE_SUBTRACT } else { glow::FUNC_ADD });
        });
        Ok(())
    }

    /// Draws `runs` of `instances` into the target, whose size is `screen`.
    pub fn draw_quads(&mut self, screen: [u32; 2], instances: &[Instance], runs: &[Run]) -> Result<(), Error> {
        driver!(self.gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(instances), glow::STREAM_DRAW));
        for run in runs {
            self.prepare(screen, run)?;
            let (gl, stride, count) = (&self.gl, size_of::<Instance>() as i32, instances[run.instances.clone()].len());
            driver!({
                for attribute in 0..2 {
                    gl.enable_vertex_attrib_array(attribute);
                    let offset = run.instances.start as i32 * stride + attribute as i32 * 12;
                    gl.vertex_attrib_pointer_i32(attribute, 3, glow::INT, stride, offset);
                }
                gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, count as i32);
            });
        }
        Ok(())
    }

    /// Draws `runs` of the triangles in the record texture, within `bounds` and against fresh depths.
    pub fn draw_view(&mut self, screen: [u32; 2], bounds: Bounds, runs: &[Run]) -> Result<(), Error> {
        let [left, top, right, bottom] = bounds.edges();
        driver!({
            self.gl.enable(glow::SCISSOR_TEST);
            self.gl.scissor(left, top, right - left, bottom - top);
            (0..2).for_each(|attribute| self.gl.disable_vertex_attrib_array(attribute));
        });
        self.start_depth_test(0.0, glow::GEQUAL);
        for run in runs {
            self.prepare(screen, run)?;
            let [first, count] = [run.instances.start, run.instances.len()].map(|triangles| 3 * triangles as i32);
            driver!(self.gl.draw_arrays(glow::TRIANGLES, first, count));
        }
        driver!(self.gl.disable(glow::SCISSOR_TEST));
        Ok(())
    }

    /// Fills the target with `source` over `area`, and black around it. `window_height` is 0 for a canvas.
    pub fn stretch(&mut self, source: &Canvas, area: [i32; 4], window_height: u32) -> Result<(), Error> {
        let program = self.stretch_program()?;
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

    /// Sets the driver to work on what it has so far.
    pub fn flush(&self) {
        driver!(self.gl.flush());
    }

    pub fn finish(&self) {
        driver!(self.gl.finish());
    }
}
