//! Mesa's llvmpipe, drawing a view as a game written for graphics hardware would: real triangles, with the driver's own
//! depth test and perspective, from buffers that are uploaded beforehand.
//!
//! Objects are never deleted one by one: they go with the context.

#![allow(unsafe_code)]

mod driver;
mod geometry;

pub use driver::Llvmpipe;

use crate::check::Tolerance;
use crate::{Contender, FRAMES, HEIGHT, Scene, WIDTH};
use bytemuck::{cast_slice, cast_slice_mut};
use geometry::{Corner, Geometry};
use glow::HasContext;
use rushlight_commands::raw::{Palette, Texture, paint};
use std::collections::BTreeMap;

/// A way to write the shader: its name in the report, and what `view.frag` is compiled with.
pub type Setup = (&'static str, &'static [&'static str]);

pub const SETUPS: &[Setup] = &[
    ("llvmpipe-table", &["CHAIN", "TABLE"]),
    ("llvmpipe-multiply", &["CHAIN"]),
    ("llvmpipe-lod", &[]),
    ("llvmpipe-own-mips", &["OWN_MIPS"]),
    ("llvmpipe-undithered", &["CHAIN", "SMOOTH"]),
];

const MADE: &str = "llvmpipe could not make an object";

pub struct ViewPainter<'a> {
    gl: &'a glow::Context,
    options: &'static [&'static str],
    target: glow::Framebuffer,
    /// Without holes and with, since a shader that may discard loses the early depth test.
    programs: [(glow::Program, Option<glow::UniformLocation>); 2],
    shades: glow::Texture,
    /// By their place in the atlas, each with its smallest level.
    textures: BTreeMap<u32, (glow::Texture, f32)>,
    frames: [(Geometry, glow::VertexArray); FRAMES],
    sky: [f32; 4],
    pixels: Vec<u32>,
}

fn channels(color: u32) -> [f32; 4] {
    color.to_le_bytes().map(|channel| f32::from(channel) / 255.0)
}

impl<'a> ViewPainter<'a> {
    /// Sets up to draw `scene`, which is a clear and one view of solid, textured triangles.
    pub fn new(Llvmpipe { gl, .. }: &'a Llvmpipe, scene: &Scene, options: &'static [&'static str]) -> Self {
        let (atlas, first) = (scene.art().atlas, &scene.frames()[0]);
        let (palette, mut table, mut textures) = (&first.palettes[0], [[0; 256]; 32], BTreeMap::new());
        palette.fill_table(&mut table);
        for triangle in scene.frames().iter().flat_map(|frame| &frame.triangles) {
            textures.entry(triangle.paint.image).or_insert_with(|| {
                let texture = Texture::new(&triangle.paint, first, atlas).expect("the street is textured");
                (image(gl, &texture, palette, options), texture.last_level as f32)
            });
        }
        Self {
            gl,
            options,
            target: target(gl),
            programs: ["SOLID", "CUT_OUT"].map(|kind| program(gl, &[options, &[kind]].concat(), palette)),
            shades: upload(gl, &[([256, 32], cast_slice(&table).to_vec())]),
            textures,
            frames: scene.frames().each_ref().map(|frame| {
                let geometry = Geometry::new(frame, atlas);
                let array = vertex_array(gl, &geometry.corners);
                (geometry, array)
            }),
            sky: channels(palette.color(first.commands[0].color)),
            pixels: vec![0; WIDTH * HEIGHT],
        }
    }
}

fn target(gl: &glow::Context) -> glow::Framebuffer {
    // SAFETY: the context is current, and the objects are new.
    unsafe {
        let target = gl.create_framebuffer().expect(MADE);
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(target));
        // Depths of 16 bits were no faster, and floats were slower. So was a pass for depth alone.
        let formats = [(glow::COLOR_ATTACHMENT0, glow::RGBA8), (glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24)];
        for (attachment, format) in formats {
            let buffer = gl.create_renderbuffer().ok();
            gl.bind_renderbuffer(glow::RENDERBUFFER, buffer);
            gl.renderbuffer_storage(glow::RENDERBUFFER, format, WIDTH as i32, HEIGHT as i32);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, buffer);
        }
        gl.viewport(0, 0, WIDTH as i32, HEIGHT as i32);
        gl.disable(glow::DITHER);
        gl.enable(glow::DEPTH_TEST);
        gl.depth_func(glow::LEQUAL);
        target
    }
}

fn program(gl: &glow::Context, options: &[&str], palette: &Palette) -> (glow::Program, Option<glow::UniformLocation>) {
    let defines: String = options.iter().map(|option| format!("#define {option}\n")).collect();
    let stages = [(glow::VERTEX_SHADER, include_str!("view.vert")), (glow::FRAGMENT_SHADER, include_str!("view.frag"))];
    // SAFETY: the context is current, and the program is used only once it has linked.
    unsafe {
        let program = gl.create_program().expect(MADE);
        for (stage, source) in stages {
            let shader = gl.create_shader(stage).expect(MADE);
            gl.shader_source(shader, &format!("#version 330 core\n{defines}{source}"));
            gl.compile_shader(shader);
            assert!(gl.get_shader_compile_status(shader), "{}", gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        assert!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
        gl.use_program(Some(program));
        gl.uniform_1_i32(gl.get_uniform_location(program, "shades").as_ref(), 1);
        let dark = channels(palette.dark).map(|channel| channel - 0.49 / 255.0);
        gl.uniform_3_f32_slice(gl.get_uniform_location(program, "dark").as_ref(), &dark[..3]);
        (program, gl.get_uniform_location(program, "lastLevel"))
    }
}

/// Uploads `texture` as indices or as colours, and as one chain or level by level.
fn image(gl: &glow::Context, texture: &Texture, palette: &Palette, options: &[&str]) -> glow::Texture {
    let part = |left: i32, [width, height]: [i32; 2]| {
        let indices = (0..height).flat_map(|y| &texture.image.row(y)[left as usize..][..width as usize]);
        let color = |&index: &u8| if index == 0 { [0; 4] } else { palette.color(index).to_le_bytes() };
        let bytes =
            if options.contains(&"TABLE") { indices.copied().collect() } else { indices.flat_map(color).collect() };
        ([width, height], bytes)
    };
    if options.contains(&"CHAIN") {
        return upload(gl, &[part(0, [texture.image.width, texture.image.height])]);
    }
    let level = |level| part(texture.left >> level, texture.size.map(|side| side >> level));
    upload(gl, &(0..=texture.last_level).map(level).collect::<Vec<_>>())
}

/// Makes a texture of `levels`, each a size and one or four bytes a texel.
fn upload(gl: &glow::Context, levels: &[([i32; 2], Vec<u8>)]) -> glow::Texture {
    let filter = if levels.len() == 1 { glow::NEAREST } else { glow::NEAREST_MIPMAP_NEAREST };
    // SAFETY: the context is current, and each level's format is chosen to fit its bytes.
    unsafe {
        let texture = gl.create_texture().expect(MADE);
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
        for (level, &([width, height], ref bytes)) in (0..).zip(levels) {
            let is_color = bytes.len() == (4 * width * height) as usize;
            let (internal, format) = if is_color { (glow::RGBA8, glow::RGBA) } else { (glow::R8, glow::RED) };
            let (internal, bytes) = (internal as i32, glow::PixelUnpackData::Slice(Some(bytes)));
            gl.tex_image_2d(glow::TEXTURE_2D, level, internal, width, height, 0, format, glow::UNSIGNED_BYTE, bytes);
        }
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAX_LEVEL, levels.len() as i32 - 1);
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, filter as i32);
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
        texture
    }
}

fn vertex_array(gl: &glow::Context, corners: &[Corner]) -> glow::VertexArray {
    let stride = size_of::<Corner>() as i32;
    // SAFETY: the context is current, and the attributes are the fields of a corner.
    unsafe {
        let array = gl.create_vertex_array().expect(MADE);
        gl.bind_vertex_array(Some(array));
        gl.bind_buffer(glow::ARRAY_BUFFER, gl.create_buffer().ok());
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, cast_slice(corners), glow::STATIC_DRAW);
        gl.vertex_attrib_pointer_f32(0, 4, glow::FLOAT, false, stride, 0);
        gl.vertex_attrib_pointer_f32(1, 3, glow::FLOAT, false, stride, 16);
        gl.vertex_attrib_pointer_i32(2, 1, glow::INT, stride, 28);
        (0..3).for_each(|attribute| gl.enable_vertex_attrib_array(attribute));
        array
    }
}

impl Contender for ViewPainter<'_> {
    fn draw(&mut self, frame: usize) {
        let (gl, (geometry, array), [blue, green, red, _]) = (self.gl, &self.frames[frame], self.sky);
        // SAFETY: the context is current, the objects are its own, and the runs lie within the array's buffer.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.target));
            gl.bind_vertex_array(Some(*array));
            gl.active_texture(glow::TEXTURE1);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.shades));
            gl.active_texture(glow::TEXTURE0);
            gl.clear_color(blue, green, red, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            for (paint, corners) in &geometry.runs {
                let (program, location) = &self.programs[usize::from(paint.has(paint::CUT_OUT))];
                let (texture, last_level) = self.textures[&paint.image];
                gl.use_program(Some(*program));
                gl.uniform_1_f32(location.as_ref(), last_level);
                gl.bind_texture(glow::TEXTURE_2D, Some(texture));
                gl.draw_arrays(glow::TRIANGLES, corners.start, corners.len() as i32);
            }
            gl.finish();
        }
    }

    fn read_back(&mut self) {
        let bytes = glow::PixelPackData::Slice(Some(cast_slice_mut(&mut self.pixels)));
        // SAFETY: the target has the size of the pixels, and is still bound from drawing.
        unsafe { self.gl.read_pixels(0, 0, WIDTH as i32, HEIGHT as i32, glow::RGBA, glow::UNSIGNED_BYTE, bytes) };
    }

    fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    fn tolerance(&self) -> Tolerance {
        let is_ours = !self.options.contains(&"OWN_MIPS") && !self.options.contains(&"SMOOTH");
        if is_ours { Tolerance::Edges(0.01) } else { Tolerance::Likeness(4.0) }
    }
}
