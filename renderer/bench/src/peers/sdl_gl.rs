//! SDL2's OpenGL renderer, drawing from one ready-shaded atlas into a target texture.

#![allow(unsafe_code)]

use super::DrawList;
use super::library::{Library, SDL2};
use super::list::Blit;
use crate::{Contender, FRAMES, HEIGHT, WIDTH};
use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::{ManuallyDrop, transmute};
use std::ptr::{null, null_mut};

type Object = *mut c_void;
type Rect = [c_int; 4];

const INIT_VIDEO: u32 = 0x20;
const WINDOW_OPENGL: u32 = 2;
const RENDERER_TARGET_TEXTURE: u32 = 8;
const ARGB8888: u32 = 0x1636_2004;
const ACCESS_STATIC: c_int = 0;
const ACCESS_TARGET: c_int = 2;
const BLEND_ALPHA: u32 = 1;
const GL_RENDERER: u32 = 0x1f01;
const ATLAS_WIDTH: c_int = 2_048;
/// The offscreen driver works through EGL with no display, as our own back end does.
const HINTS: [[&CStr; 2]; 3] =
    [[c"SDL_VIDEODRIVER", c"offscreen"], [c"SDL_RENDER_DRIVER", c"opengl"], [c"SDL_RENDER_BATCHING", c"1"]];

/// How sprites are handed to SDL.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Call {
    /// One `SDL_RenderCopy` each.
    Copy,
    /// One `SDL_RenderGeometry` for all.
    Geometry,
}

#[repr(C)]
struct Vertex {
    position: [f32; 2],
    color: [u8; 4],
    source: [f32; 2],
}

/// The library with a renderer. Status results are left out, since a failure shows in the pixels.
pub struct SdlGl {
    /// The name of the graphics chip.
    pub chip: String,
    window: Object,
    renderer: Object,
    context: Object,
    make_current: unsafe extern "C" fn(Object, Object),
    create_texture: unsafe extern "C" fn(Object, u32, c_int, c_int, c_int) -> Object,
    destroy_texture: unsafe extern "C" fn(Object),
    update_texture: unsafe extern "C" fn(Object, *const Rect, *const u32, c_int),
    set_blend: unsafe extern "C" fn(Object, u32),
    set_target: unsafe extern "C" fn(Object, Object),
    set_color: unsafe extern "C" fn(Object, u8, u8, u8, u8),
    clear: unsafe extern "C" fn(Object),
    copy: unsafe extern "C" fn(Object, Object, *const Rect, *const Rect),
    geometry: unsafe extern "C" fn(Object, Object, *const Vertex, c_int, *const c_int, c_int),
    flush: unsafe extern "C" fn(Object),
    read: unsafe extern "C" fn(Object, *const Rect, u32, *mut u32, c_int),
    egl_current_context: unsafe extern "system" fn() -> Object,
    gl_finish: unsafe extern "system" fn(),
}

impl SdlGl {
    /// Starts SDL for the rest of the process: stopping it would close the EGL display that our back end shares.
    pub fn start() -> Result<Self, String> {
        let library = Library::open("SDL2", SDL2)?;
        let library = ManuallyDrop::new(library);
        // SAFETY: the signatures follow the headers of SDL, EGL and OpenGL, the library is never unloaded, and each
        // pointer is checked before it is used.
        unsafe {
            let error: unsafe extern "C" fn() -> *const c_char = library.function("SDL_GetError")?;
            let set_hint: unsafe extern "C" fn(*const c_char, *const c_char) = library.function("SDL_SetHint")?;
            let init: unsafe extern "C" fn(u32) = library.function("SDL_Init")?;
            let create_window: unsafe extern "C" fn(*const c_char, c_int, c_int, c_int, c_int, u32) -> Object =
                library.function("SDL_CreateWindow")?;
            let create_renderer: unsafe extern "C" fn(Object, c_int, u32) -> Object =
                library.function("SDL_CreateRenderer")?;
            let current_context: unsafe extern "C" fn() -> Object = library.function("SDL_GL_GetCurrentContext")?;
            let address: unsafe extern "C" fn(*const c_char) -> Object = library.function("SDL_GL_GetProcAddress")?;
            let checked = |object: Object| match object.is_null() {
                true => Err(format!("SDL2's OpenGL renderer is absent: {}", CStr::from_ptr(error()).to_string_lossy())),
                false => Ok(object),
            };
            let function = |name: &CStr| checked(address(name.as_ptr()));

            HINTS.iter().for_each(|[name, value]| set_hint(name.as_ptr(), value.as_ptr()));
            init(INIT_VIDEO);
            let window = checked(create_window(c"".as_ptr(), 0, 0, WIDTH as c_int, HEIGHT as c_int, WINDOW_OPENGL))?;
            let renderer = checked(create_renderer(window, -1, RENDERER_TARGET_TEXTURE))?;
            let context = checked(current_context())?;
            let string = transmute::<Object, unsafe extern "system" fn(u32) -> Object>(function(c"glGetString")?);
            Ok(Self {
                chip: CStr::from_ptr(checked(string(GL_RENDERER))?.cast()).to_string_lossy().into_owned(),
                window,
                renderer,
                context,
                make_current: library.function("SDL_GL_MakeCurrent")?,
                create_texture: library.function("SDL_CreateTexture")?,
                destroy_texture: library.function("SDL_DestroyTexture")?,
                update_texture: library.function("SDL_UpdateTexture")?,
                set_blend: library.function("SDL_SetTextureBlendMode")?,
                set_target: library.function("SDL_SetRenderTarget")?,
                set_color: library.function("SDL_SetRenderDrawColor")?,
                clear: library.function("SDL_RenderClear")?,
                copy: library.function("SDL_RenderCopy")?,
                geometry: library.function("SDL_RenderGeometry")?,
                flush: library.function("SDL_RenderFlush")?,
                read: library.function("SDL_RenderReadPixels")?,
                egl_current_context: transmute::<Object, unsafe extern "system" fn() -> Object>(function(
                    c"eglGetCurrentContext",
                )?),
                gl_finish: transmute::<Object, unsafe extern "system" fn()>(function(c"glFinish")?),
            })
        }
    }

    /// Takes the thread back from our back end. SDL trusts its own note of what is current, so that is wiped first.
    fn bind(&self) {
        // SAFETY: the window and the context are never destroyed.
        unsafe {
            if (self.egl_current_context)() != self.context {
                (self.make_current)(self.window, null_mut());
                (self.make_current)(self.window, self.context);
            }
        }
    }
}

/// One frame's sprites in both forms.
#[derive(Default)]
struct Sprites {
    copies: Vec<[Rect; 2]>,
    vertices: Vec<Vertex>,
    indices: Vec<c_int>,
}

impl Sprites {
    fn new(blits: &[Blit], corners: &[[c_int; 2]], atlas_height: c_int) -> Self {
        let mut sprites = Self::default();
        for &Blit { look, area: area @ [x, y, width, height], source, .. } in blits {
            let [u, v] = [0, 1].map(|axis| corners[look][axis] + source[axis]);
            sprites.copies.push([[u, v, width, height], area]);
            sprites.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| sprites.vertices.len() as c_int + corner));
            sprites.vertices.extend([[0, 0], [width, 0], [width, height], [0, height]].map(|[dx, dy]| Vertex {
                position: [(x + dx) as f32, (y + dy) as f32],
                color: [255; 4],
                source: [(u + dx) as f32 / ATLAS_WIDTH as f32, (v + dy) as f32 / atlas_height as f32],
            }));
        }
        sprites
    }
}

/// Puts the looks in rows. Returns the top left of each, and the height of the atlas.
fn pack(list: &DrawList) -> (Vec<[c_int; 2]>, c_int) {
    let (mut x, mut y, mut bottom, mut corners) = (0, 0, 1, Vec::new());
    for image in list.looks.iter().map(|look| look.image) {
        if x + image.width > ATLAS_WIDTH {
            (x, y) = (0, bottom);
        }
        corners.push([x, y]);
        (x, bottom) = (x + image.width, bottom.max(y + image.height));
    }
    (corners, bottom)
}

pub struct SdlRenderer<'a> {
    sdl: &'a SdlGl,
    call: Call,
    atlas: Object,
    target: Object,
    frames: [Sprites; FRAMES],
    clear: Option<u32>,
    pixels: Vec<u32>,
}

impl<'a> SdlRenderer<'a> {
    pub fn new(sdl: &'a SdlGl, list: &DrawList, call: Call) -> Self {
        let (corners, height) = pack(list);
        sdl.bind();
        // SAFETY: the textures are checked, and each update's pixels fill its rectangle.
        let (atlas, target) = unsafe {
            let atlas = (sdl.create_texture)(sdl.renderer, ARGB8888, ACCESS_STATIC, ATLAS_WIDTH, height);
            let target = (sdl.create_texture)(sdl.renderer, ARGB8888, ACCESS_TARGET, WIDTH as c_int, HEIGHT as c_int);
            assert!(!atlas.is_null() && !target.is_null(), "SDL could not make a texture");
            (sdl.set_blend)(atlas, BLEND_ALPHA);
            for (look, &[x, y]) in list.looks.iter().zip(&corners) {
                let (area, colors) = ([x, y, look.image.width, look.image.height], list.colors(look));
                (sdl.update_texture)(atlas, &area, colors.as_ptr(), 4 * look.image.width);
            }
            (atlas, target)
        };
        let frames = list.frames.each_ref().map(|blits| Sprites::new(blits, &corners, height));
        Self { sdl, call, atlas, target, frames, clear: list.clear_color(), pixels: vec![0; WIDTH * HEIGHT] }
    }
}

impl Drop for SdlRenderer<'_> {
    fn drop(&mut self) {
        self.sdl.bind();
        // SAFETY: each was made here, and is destroyed once.
        [self.atlas, self.target].into_iter().for_each(|texture| unsafe { (self.sdl.destroy_texture)(texture) });
    }
}

impl Contender for SdlRenderer<'_> {
    fn draw(&mut self, frame: usize) {
        let (sdl, Sprites { copies, vertices, indices }) = (self.sdl, &self.frames[frame]);
        sdl.bind();
        // SAFETY: the textures are alive, SDL's context is current, and the counts are those of the slices.
        unsafe {
            (sdl.set_target)(sdl.renderer, self.target);
            if let Some([blue, green, red, _]) = self.clear.map(u32::to_le_bytes) {
                (sdl.set_color)(sdl.renderer, red, green, blue, 255);
                (sdl.clear)(sdl.renderer);
            }
            match self.call {
                Call::Copy => copies.iter().for_each(|[from, to]| (sdl.copy)(sdl.renderer, self.atlas, from, to)),
                Call::Geometry => {
                    let [points, corners] = [vertices.len(), indices.len()].map(|count| count as c_int);
                    (sdl.geometry)(sdl.renderer, self.atlas, vertices.as_ptr(), points, indices.as_ptr(), corners);
                }
            }
            (sdl.flush)(sdl.renderer);
            (sdl.gl_finish)();
        }
    }

    fn read_back(&mut self) {
        // SAFETY: the target has the size of the pixels, and is still set from drawing.
        unsafe { (self.sdl.read)(self.sdl.renderer, null(), ARGB8888, self.pixels.as_mut_ptr(), 4 * WIDTH as c_int) };
    }

    fn pixels(&self) -> &[u32] {
        &self.pixels
    }
}
