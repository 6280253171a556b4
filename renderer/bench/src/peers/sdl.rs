//! The surface blitters of SDL2 and SDL3, which differ here in little but their functions' names.

#![allow(unsafe_code)]

use super::library::{Library, SDL2};
use super::list::{Blit, Look};
use super::{Canvas, DrawList, light};
use crate::check::Tolerance;
use crate::{Contender, FRAMES, HEIGHT, Kind, WIDTH};
use rushlight_commands::raw::OPAQUE;
use std::ffi::{c_int, c_void};
use std::{iter, ptr};

type Surface = *mut c_void;
type Palette = *mut c_void;
type Rect = [c_int; 4];

const INDEX8: u32 = 0x1300_0801;
const XRGB8888: u32 = 0x1616_1804;
const ARGB8888: u32 = 0x1636_2004;
const BLEND_NONE: u32 = 0;
const BLEND_ALPHA: u32 = 1;
const SCREEN: Rect = [0, 0, WIDTH as c_int, HEIGHT as c_int];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Two,
    Three,
}

/// A way of setting SDL up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// 8-bit sprites with a colour key and run-length encoding, then one conversion to 32 bits.
    Indexed,
    /// 32-bit sprites with a colour key and run-length encoding.
    Direct,
    /// The same, but translucent sprites have an alpha channel and no runs, which reaches SDL's SIMD blenders.
    DirectAlpha,
}

impl Method {
    /// An 8-bit surface cannot be blended into, and no surface blit rotates.
    pub fn suited_to(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::Glow => &[Self::Direct, Self::DirectAlpha],
            Kind::Spin => &[],
            _ => &[Self::Indexed, Self::Direct],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Indexed => "8bit-rle",
            Self::Direct => "32bit-rle",
            Self::DirectAlpha => "32bit-alpha",
        }
    }

    fn has_alpha(self, look: &Look) -> bool {
        self == Self::DirectAlpha && look.opacity != u8::MAX
    }

    /// The width of a sprite's surface. The SIMD blenders finish a row pixel by pixel, so theirs are whole vectors.
    fn width(self, look: &Look) -> c_int {
        if self.has_alpha(look) { (look.image.width + 7) & !7 } else { look.image.width }
    }
}

#[derive(Clone, Copy)]
enum CreateSurface {
    Two(unsafe extern "C" fn(*mut c_void, c_int, c_int, c_int, c_int, u32) -> Surface),
    Three(unsafe extern "C" fn(c_int, c_int, u32, *mut c_void, c_int) -> Surface),
}

/// The library. Status results are left out: they differ between the versions, and a failure shows in the pixels.
/// SDL3's flags are `bool`s, which travel in a register just as SDL2's `int`s do.
pub struct Sdl {
    create_surface: CreateSurface,
    destroy_surface: unsafe extern "C" fn(Surface),
    create_palette: unsafe extern "C" fn(c_int) -> Palette,
    destroy_palette: unsafe extern "C" fn(Palette),
    set_colors: unsafe extern "C" fn(Palette, *const [u8; 4], c_int, c_int),
    set_palette: unsafe extern "C" fn(Surface, Palette),
    set_key: unsafe extern "C" fn(Surface, c_int, u32),
    set_rle: unsafe extern "C" fn(Surface, c_int),
    set_alpha: unsafe extern "C" fn(Surface, u8),
    set_blend: unsafe extern "C" fn(Surface, u32),
    fill: unsafe extern "C" fn(Surface, *const Rect, u32),
    /// The blit that trusts its rectangles, which are clipped already.
    blit: unsafe extern "C" fn(Surface, *mut Rect, Surface, *mut Rect),
    _library: Library,
}

impl Sdl {
    pub fn load(version: Version) -> Result<Self, String> {
        let library = match version {
            Version::Two => Library::open("SDL2", SDL2)?,
            Version::Three => Library::open("SDL3", ["libSDL3.so.0", "libSDL3.0.dylib", "SDL3.dll"])?,
        };
        let name = |two, three| if version == Version::Two { two } else { three };
        // SAFETY: the signatures follow SDL's headers, and the pointers are kept with the library.
        unsafe {
            Ok(Self {
                create_surface: match version {
                    Version::Two => CreateSurface::Two(library.function("SDL_CreateRGBSurfaceWithFormatFrom")?),
                    Version::Three => CreateSurface::Three(library.function("SDL_CreateSurfaceFrom")?),
                },
                destroy_surface: library.function(name("SDL_FreeSurface", "SDL_DestroySurface"))?,
                create_palette: library.function(name("SDL_AllocPalette", "SDL_CreatePalette"))?,
                destroy_palette: library.function(name("SDL_FreePalette", "SDL_DestroyPalette"))?,
                set_colors: library.function("SDL_SetPaletteColors")?,
                set_palette: library.function("SDL_SetSurfacePalette")?,
                set_key: library.function(name("SDL_SetColorKey", "SDL_SetSurfaceColorKey"))?,
                set_rle: library.function("SDL_SetSurfaceRLE")?,
                set_alpha: library.function("SDL_SetSurfaceAlphaMod")?,
                set_blend: library.function("SDL_SetSurfaceBlendMode")?,
                fill: library.function(name("SDL_FillRect", "SDL_FillSurfaceRect"))?,
                blit: library.function(name("SDL_LowerBlit", "SDL_BlitSurfaceUnchecked"))?,
                _library: library,
            })
        }
    }

    pub fn name(&self) -> &'static str {
        match self.create_surface {
            CreateSurface::Two(_) => "sdl2",
            CreateSurface::Three(_) => "sdl3",
        }
    }
}

/// Surfaces that share a palette, with the pixels of those that are sprites.
struct Surfaces<'a> {
    sdl: &'a Sdl,
    palette: Palette,
    all: Vec<Surface>,
    indices: Vec<Vec<u8>>,
    colors: Vec<Vec<u32>>,
}

impl<'a> Surfaces<'a> {
    fn new(sdl: &'a Sdl, colors: [u32; 256]) -> Self {
        let colors = colors.map(|color| color.rotate_left(8).to_be_bytes());
        // SAFETY: the palette is checked, and has room for the 256 colours.
        let palette = unsafe {
            let palette = (sdl.create_palette)(256);
            assert!(!palette.is_null(), "SDL could not make a palette");
            (sdl.set_colors)(palette, colors.as_ptr(), 0, 256);
            palette
        };
        Self { sdl, palette, all: Vec::new(), indices: Vec::new(), colors: Vec::new() }
    }

    /// A surface over `pixels`.
    ///
    /// # Safety
    ///
    /// `T` must be one pixel of `format`, and the pixels must stay where they are until `self` is dropped.
    unsafe fn wrap<T>(&mut self, pixels: &mut [T], width: c_int, format: u32) -> Surface {
        let (height, bytes) = (pixels.len() as c_int / width, size_of::<T>() as c_int);
        let pixels = pixels.as_mut_ptr().cast();
        // SAFETY: the size and pitch describe the slice, and the surface is checked before it is used.
        unsafe {
            let surface = match self.sdl.create_surface {
                CreateSurface::Two(create) => create(pixels, width, height, 8 * bytes, width * bytes, format),
                CreateSurface::Three(create) => create(width, height, format, pixels, width * bytes),
            };
            assert!(!surface.is_null(), "SDL could not make a surface");
            if format == INDEX8 {
                (self.sdl.set_palette)(surface, self.palette);
            }
            (self.sdl.set_blend)(surface, BLEND_NONE);
            self.all.push(surface);
            surface
        }
    }

    fn indexed_sprite(&mut self, look: &Look, shades: &[u8; 256]) -> Surface {
        // A dark shade may well be index 0, so each sprite is keyed by an index that it does not show.
        let mut is_shown = [false; 256];
        look.indices().for_each(|index| is_shown[usize::from(shades[usize::from(index)])] = true);
        let key = is_shown.iter().position(|is_shown| !is_shown).expect("an image has only three ramps") as u8;
        let shaded = |index: u8| if index == 0 { key } else { shades[usize::from(index)] };
        let mut pixels: Vec<u8> = look.indices().map(shaded).collect();
        // SAFETY: the pixels are bytes, and are kept below.
        let surface = unsafe {
            let surface = self.wrap(&mut pixels, look.image.width, INDEX8);
            (self.sdl.set_key)(surface, 1, key.into());
            (self.sdl.set_rle)(surface, 1);
            surface
        };
        self.indices.push(pixels);
        surface
    }

    fn direct_sprite(&mut self, look: &Look, mut pixels: Vec<u32>, method: Method) -> Surface {
        let (is_translucent, has_alpha, width) = (look.opacity != u8::MAX, method.has_alpha(look), method.width(look));
        if has_alpha {
            let (mask, rows) = (u32::from(look.opacity) << 24 | !OPAQUE, pixels.chunks(look.image.width as usize));
            let padded = rows.flat_map(|row| row.iter().chain(iter::repeat(&0)).take(width as usize));
            pixels = padded.map(|pixel| pixel & mask).collect();
        }
        // SAFETY: the pixels have 32 bits, and are kept below.
        let surface = unsafe {
            let surface = self.wrap(&mut pixels, width, if has_alpha { ARGB8888 } else { XRGB8888 });
            if !has_alpha {
                (self.sdl.set_key)(surface, 1, 0);
                (self.sdl.set_rle)(surface, 1);
                (self.sdl.set_alpha)(surface, look.opacity);
            }
            (self.sdl.set_blend)(surface, if is_translucent { BLEND_ALPHA } else { BLEND_NONE });
            surface
        };
        self.colors.push(pixels);
        surface
    }
}

impl Drop for Surfaces<'_> {
    fn drop(&mut self) {
        // SAFETY: each was made here, and is destroyed once.
        unsafe {
            self.all.iter().rev().for_each(|&surface| (self.sdl.destroy_surface)(surface));
            (self.sdl.destroy_palette)(self.palette);
        }
    }
}

pub struct SdlBlitter<'a> {
    /// First, so that it is dropped before the canvases that it points into.
    surfaces: Surfaces<'a>,
    /// Where sprites go: the screen, or an 8-bit plane.
    target: Surface,
    screen: Surface,
    frames: [Vec<(Surface, Rect, Rect)>; FRAMES],
    clear: Option<u32>,
    light_map: Option<&'a [u8]>,
    has_blends: bool,
    canvas: Canvas,
    _plane: Canvas<u8>,
}

impl<'a> SdlBlitter<'a> {
    pub fn new(sdl: &'a Sdl, list: &DrawList<'a>, method: Method) -> Self {
        let (mut canvas, mut plane) = (Canvas::<u32>::new(), Canvas::<u8>::new());
        let (mut surfaces, is_indexed) = (Surfaces::new(sdl, list.palette.colors), method == Method::Indexed);
        // SAFETY: the formats match the canvases, whose pixels are on the heap and outlive the surfaces.
        let (screen, target) = unsafe {
            let screen = surfaces.wrap(&mut canvas, SCREEN[2], XRGB8888);
            (screen, if is_indexed { surfaces.wrap(&mut plane, SCREEN[2], INDEX8) } else { screen })
        };
        let shades = list.shade_indices();
        let sprite = |look: &Look| match method {
            Method::Indexed => surfaces.indexed_sprite(look, &shades[usize::from(look.level)]),
            _ => surfaces.direct_sprite(look, list.colors(look), method),
        };
        let sprites: Vec<_> = list.looks.iter().map(sprite).collect();
        let place = |&Blit { look, area: [x, y, _, height], source: [u, v], .. }: &Blit| {
            let width = (method.width(&list.looks[look]) - u).min(SCREEN[2] - x);
            (sprites[look], [u, v, width, height], [x, y, width, height])
        };
        let frames = list.frames.each_ref().map(|blits| blits.iter().map(place).collect());
        let clear = if is_indexed { list.clear.map(u32::from) } else { list.clear_color() };
        let (light_map, has_blends) = (list.light_map, list.has_blends());
        Self { surfaces, target, screen, frames, clear, light_map, has_blends, canvas, _plane: plane }
    }
}

impl Contender for SdlBlitter<'_> {
    fn draw(&mut self, frame: usize) {
        let sdl = self.surfaces.sdl;
        // SAFETY: the surfaces are alive, and each rectangle lies within its own.
        unsafe {
            if let Some(color) = self.clear {
                (sdl.fill)(self.target, ptr::null(), color);
            }
            for &(sprite, mut from, mut to) in &self.frames[frame] {
                (sdl.blit)(sprite, &mut from, self.target, &mut to);
            }
            if self.target != self.screen {
                (sdl.blit)(self.target, &mut { SCREEN }, self.screen, &mut { SCREEN });
            }
        }
        if let Some(levels) = self.light_map {
            light::multiply(&mut self.canvas, levels);
        }
    }

    fn pixels(&self) -> &[u32] {
        &self.canvas
    }

    fn tolerance(&self) -> Tolerance {
        super::blend_tolerance(self.has_blends)
    }
}
