//! The tuned rasterizer's face: it owns the pixels and the caches, and shares the bands among threads.

use crate::BAND_HEIGHT;
use crate::band::{Band, Frame, Workspace};
use crate::damage::Damage;
use crate::plan::{Plan, Scene};
use crate::pool::{Pool, lock};
use crate::shades::Shades;
use crate::simd::Simd;
use crate::stencil::Stencils;
use rushlight_commands::raw::{Atlas, Bounds, CommandBuffer};
use std::ops::Range;
use std::sync::Mutex;

const MAX_THREADS: usize = 64;
/// With fewer cells and items than this, the frame is done before a sleeping thread could wake.
const WORTH_SHARING: usize = 1_200;

/// Draws command buffers into `0xFFRRGGBB` pixels, exactly as [`reference`](mod@crate::reference) does.
pub struct Rasterizer {
    painter: Painter,
    shades: Shades,
    damage: Damage,
    /// An overlay has its own palettes, and must not disturb what is known about the last frame.
    overlay: (Shades, Damage),
    reuses_frames: bool,
    storage: Vec<u32>,
    /// The frame's part of the storage, which starts on a cache line.
    pixels: Range<usize>,
}

struct Painter {
    simd: Simd,
    stencils: Stencils,
    plan: Plan,
    pool: Pool,
    /// One for each thread.
    workspaces: Vec<Mutex<Workspace>>,
}

impl Rasterizer {
    /// A rasterizer on one thread. If the processor lacks `simd`, it uses plain Rust.
    pub fn new(simd: Simd) -> Self {
        let workspaces = vec![Mutex::default()];
        Self {
            painter: Painter {
                simd,
                stencils: Stencils::default(),
                plan: Plan::default(),
                pool: Pool::default(),
                workspaces,
            },
            shades: Shades::default(),
            damage: Damage::default(),
            overlay: Default::default(),
            reuses_frames: true,
            storage: Vec::new(),
            pixels: 0..0,
        }
    }

    /// Draws on up to `threads` threads, counting the caller's. The others sleep between frames.
    pub fn set_threads(&mut self, threads: usize) {
        let (painter, threads) = (&mut self.painter, threads.clamp(1, MAX_THREADS));
        if threads != painter.pool.threads() {
            painter.pool = Pool::new(threads);
            painter.workspaces.resize_with(painter.pool.threads(), Mutex::default);
        }
    }

    /// Whether to redraw only what changed since the last frame. It does unless told otherwise.
    pub fn set_reuse(&mut self, reuses_frames: bool) {
        self.reuses_frames = reuses_frames;
    }

    /// Draws a frame. Commands that are malformed are skipped.
    pub fn draw(&mut self, buffer: &CommandBuffer, atlas: Atlas) {
        let screen = buffer.screen();
        let count = pixel_count(screen);
        if count != self.pixels.len() {
            self.storage = vec![0; count + 16];
            let start = self.storage.as_ptr().align_offset(64).min(16);
            self.pixels = start..start + count;
        }
        self.shades.update(&buffer.palettes);
        let has_new_background = self.shades.palettes[0].changed.contains(0);
        self.damage.begin(screen, !self.reuses_frames || has_new_background);

        let scene = Scene { buffer, atlas, shades: &self.shades, is_overlay: false };
        self.painter.stencils.begin();
        self.painter.plan.gather(&scene, &mut self.painter.stencils, self.reuses_frames.then_some(&mut self.damage));
        if self.reuses_frames {
            self.damage.compare(buffer);
        }
        self.damage.report();
        self.painter.paint(scene, &self.damage, &mut self.storage[self.pixels.clone()]);
    }

    /// The last frame's pixels, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.storage[self.pixels.clone()]
    }

    /// Rectangles that hold every pixel that the last [`draw`](Self::draw) may have changed. Often there are none.
    pub fn changed(&self) -> &[Bounds] {
        &self.damage.rectangles
    }

    /// The very tiles that the last [`draw`](Self::draw) painted, row by row. [`changed`](Self::changed) is coarser.
    pub fn redrawn(&self) -> impl Iterator<Item = Bounds> {
        self.damage.marked_cells()
    }

    /// Draws a second pass over `pixels`, leaving alone those that no command touches.
    ///
    /// # Panics
    ///
    /// If there are fewer pixels than the buffer's width times its height.
    pub fn draw_over(&mut self, buffer: &CommandBuffer, atlas: Atlas, pixels: &mut [u32]) {
        let (shades, damage) = &mut self.overlay;
        shades.update(&buffer.palettes);
        damage.begin(buffer.screen(), true);
        let scene = Scene { buffer, atlas, shades, is_overlay: true };
        self.painter.stencils.make_room();
        self.painter.plan.gather(&scene, &mut self.painter.stencils, None);
        self.painter.paint(scene, damage, &mut pixels[..pixel_count(buffer.screen())]);
    }
}

fn pixel_count(screen: Bounds) -> usize {
    screen.right as usize * screen.bottom as usize
}

impl Painter {
    fn paint(&mut self, scene: Scene, damage: &Damage, pixels: &mut [u32]) {
        if damage.cell_count() == 0 {
            return;
        }
        let screen = scene.buffer.screen();
        self.plan.bin(screen, damage);
        let frame = Frame {
            scene,
            screen,
            plan: &self.plan,
            arena: &self.stencils.arena,
            light_map: scene.buffer.light(),
            damage,
        };
        let bands = Mutex::new(pixels.chunks_mut(screen.right as usize * BAND_HEIGHT).enumerate());
        let job = |thread: usize| {
            let workspace = &mut *lock(&self.workspaces[thread]);
            loop {
                let Some((number, pixels)) = lock(&bands).next() else { break };
                self.simd.dispatch(Band { frame: &frame, number, pixels, workspace });
            }
        };
        let work = damage.cell_count() + self.plan.bins.iter().map(Vec::len).sum::<usize>();
        if work < WORTH_SHARING { job(0) } else { self.pool.run(&job) }
    }
}
