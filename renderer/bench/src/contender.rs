//! Who draws each scene: our rasterizer in its configurations, the two floors, and the peers.

use crate::check::Tolerance;
use crate::peers::classic::Classic;
#[cfg(target_os = "linux")]
use crate::peers::llvmpipe::{Llvmpipe, SETUPS, ViewPainter};
use crate::peers::pixman::{Pixman, PixmanBlitter};
use crate::peers::sdl::{Method, Sdl, SdlBlitter, Version};
use crate::peers::skia::Skia;
use crate::peers::{Canvas, DrawList};
use crate::{Kind, Scene};
use rushlight_cpu::{Rasterizer, Simd};
use std::hint::black_box;

/// Something that has been set up to draw one scene.
pub trait Contender {
    /// Draws frame number `frame`. This is all that is timed.
    fn draw(&mut self, frame: usize);

    /// Fetches the last frame, if it was drawn into a graphics card's memory.
    fn read_back(&mut self) {}

    /// The last frame, as `0xRRGGBB` row by row. The top byte may hold anything.
    fn pixels(&self) -> &[u32];

    /// How far its pixels may be from the reference's.
    fn tolerance(&self) -> Tolerance {
        Tolerance::Exact
    }
}

/// Why a contender is in the race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is Rushlight's rasterizer.
    Ours,
    /// It only writes a frame's worth of memory, to show what nothing can beat.
    Floor,
    /// It is another way to draw the same picture.
    Peer,
}

/// A contender with its name.
pub struct Entry<'a> {
    /// Its name in the report.
    pub name: String,
    /// Why it is in the race.
    pub role: Role,
    /// The contender.
    pub contender: Box<dyn Contender + 'a>,
}

/// The contenders that this machine can field.
pub struct Lineup {
    sdls: Vec<Sdl>,
    pixman: Option<Pixman>,
    #[cfg(target_os = "linux")]
    llvmpipe: Option<Llvmpipe>,
    absent: Vec<String>,
}

impl Lineup {
    /// Looks for the peers' libraries wherever the system's loader does.
    pub fn load() -> Self {
        let mut absent = Vec::new();
        let sdls = [Version::Two, Version::Three].map(|version| Sdl::load(version).map_err(|why| absent.push(why)));
        let pixman = Pixman::load().map_err(|why| absent.push(why)).ok();
        Self {
            sdls: sdls.into_iter().flatten().collect(),
            pixman,
            #[cfg(target_os = "linux")]
            llvmpipe: Llvmpipe::start().map_err(|why| absent.push(why)).ok(),
            absent,
        }
    }

    /// A line for each peer that could not be loaded.
    pub fn absent(&self) -> &[String] {
        &self.absent
    }

    /// Sets up every contender that can draw `scene` and whose name is wanted.
    pub fn enter<'a>(&'a self, scene: &'a Scene, is_wanted: impl Fn(&str) -> bool) -> Vec<Entry<'a>> {
        let (kind, mut entries) = (scene.kind(), Vec::new());
        let mut add = |name: &str, role, set_up: &dyn Fn() -> Box<dyn Contender + 'a>| {
            if is_wanted(name) {
                entries.push(Entry { name: name.to_owned(), role, contender: set_up() });
            }
        };
        let ours = |simd, threads, reuses_frames| {
            let mut rasterizer = Rasterizer::new(simd);
            rasterizer.set_threads(threads);
            rasterizer.set_reuse(reuses_frames);
            Box::new(Ours { scene, rasterizer })
        };
        add("rushlight", Role::Ours, &|| ours(Simd::best(), 1, false));
        if Simd::Sse2.is_supported() {
            add("rushlight-sse2", Role::Ours, &|| ours(Simd::Sse2, 1, false));
        }
        add("rushlight-scalar", Role::Ours, &|| ours(Simd::Scalar, 1, false));
        add("rushlight-2-threads", Role::Ours, &|| ours(Simd::best(), 2, false));
        if matches!(kind, Kind::Camp | Kind::Still) {
            add("rushlight-reuse", Role::Ours, &|| ours(Simd::best(), 1, true));
        }
        if kind == Kind::Street {
            #[cfg(target_os = "linux")]
            if let Some(llvmpipe) = &self.llvmpipe {
                for (name, options) in SETUPS {
                    add(name, Role::Peer, &|| Box::new(ViewPainter::new(llvmpipe, scene, options)));
                }
            }
        } else {
            let list = DrawList::new(scene);
            for sdl in &self.sdls {
                for method in Method::suited_to(kind) {
                    let name = format!("{}-{}", sdl.name(), method.name());
                    add(&name, Role::Peer, &|| Box::new(SdlBlitter::new(sdl, &list, *method)));
                }
            }
            if let Some(pixman) = &self.pixman {
                add("pixman", Role::Peer, &|| Box::new(PixmanBlitter::new(pixman, &list)));
            }
            add("tiny-skia", Role::Peer, &|| Box::new(Skia::new(&list)));
            add("classic", Role::Peer, &|| Box::new(Classic::new(&list)));
        }
        add("floor-fill", Role::Floor, &|| Box::new(Floor { source: None, canvas: Canvas::new() }));
        add("floor-copy", Role::Floor, &|| Box::new(Floor { source: Some(Canvas::new()), canvas: Canvas::new() }));
        entries
    }
}

struct Ours<'a> {
    scene: &'a Scene,
    rasterizer: Rasterizer,
}

impl Contender for Ours<'_> {
    fn draw(&mut self, frame: usize) {
        self.rasterizer.draw(&self.scene.frames()[frame], self.scene.art().atlas);
    }

    fn pixels(&self) -> &[u32] {
        self.rasterizer.pixels()
    }
}

struct Floor {
    source: Option<Canvas>,
    canvas: Canvas,
}

impl Contender for Floor {
    fn draw(&mut self, frame: usize) {
        match &self.source {
            Some(source) => self.canvas.copy_from_slice(source),
            None => self.canvas.fill(0xff10_2030 + frame as u32),
        }
        black_box(&mut self.canvas);
    }

    fn pixels(&self) -> &[u32] {
        &self.canvas
    }
}
