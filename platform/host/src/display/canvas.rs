//! The window's pixels when OpenGL does not show them: composed on the CPU, and sent by the cheapest way there is.

use super::Renderer;
use super::enlarge::Enlarger;
use super::overlay::Overlay;
use super::scale::Viewport;
use super::x11::Connection;
use crate::profile;
use rushlight_commands::raw::Bounds;
use std::time::{Duration, Instant};

/// Where the system does not say when an uncovered window needs repainting, a still picture is sent again this often.
const REPAINT: Duration = Duration::from_millis(500);

pub(super) struct Canvas {
    x11: Option<Connection>,
    /// False once the server has refused.
    shares_memory: bool,
    /// The pixels, unless they are in shared memory.
    pixels: Vec<u32>,
    /// `None` while the pixels are of no use.
    enlarger: Option<Enlarger>,
    repainted: Instant,
}

impl Canvas {
    pub(super) fn new(window: &minifb::Window, shares_memory: bool) -> Self {
        let x11 = Connection::open(window);
        let shares_memory = shares_memory && x11.is_some();
        Self { x11, shares_memory, pixels: Vec::new(), enlarger: None, repainted: Instant::now() }
    }

    pub(super) fn shares_memory(&self) -> bool {
        self.shares_memory
    }

    /// Whether the window may have lost what it showed since the last call.
    pub(super) fn take_exposed(&mut self) -> bool {
        match &mut self.x11 {
            Some(x11) => x11.take_exposed(),
            None if self.repainted.elapsed() < REPAINT => false,
            None => {
                self.repainted = Instant::now();
                true
            }
        }
    }

    /// Notes that a frame has gone by another way.
    pub(super) fn forget(&mut self) {
        self.enlarger = None;
    }

    /// Paints the `stale` parts of the window, and shows them.
    /// Returns true if it went through minifb, which reads input as it does so.
    pub(super) fn show(
        &mut self,
        window: &mut minifb::Window,
        renderer: &mut Renderer,
        viewport: Viewport,
        overlay: &Overlay,
        stale: &mut Vec<Bounds>,
    ) -> bool {
        let size = viewport.window();
        let whole = Bounds::new(0, 0, size[0] as i32, size[1] as i32);
        let enlarger = match &mut self.enlarger {
            Some(enlarger) if enlarger.viewport == viewport => enlarger,
            outdated => {
                stale.push(whole);
                outdated.insert(Enlarger::new(viewport))
            }
        };
        // An overlay is translucent, so all of it must go over fresh pixels, or none.
        let commands = overlay.commands(size).filter(|_| stale.iter().any(|&part| overlay.touches(part)));
        stale.extend(commands.map_or(&[][..], |_| &overlay.reach));
        simplify(stale, whole);

        let shared = self.x11.as_mut().filter(|_| self.shares_memory).and_then(|x11| x11.pixels(size));
        self.shares_memory = shared.is_some();
        let pixels = shared.unwrap_or_else(|| {
            self.pixels.resize(size[0] as usize * size[1] as usize, 0);
            &mut self.pixels
        });
        let (scope, picture) = (profile::scope("enlarge"), renderer.picture());
        stale.iter().for_each(|&part| enlarger.paint(picture, part, pixels));
        drop(scope);
        if let Some(commands) = commands {
            let _scope = profile::scope("paint debugger");
            renderer.draw_over(commands, pixels);
        }

        let _scope = profile::scope("send to window");
        match self.x11.as_mut().filter(|_| self.shares_memory) {
            Some(x11) => x11.show(stale),
            // It fails only for a buffer of the wrong length, or a display that has gone and closed the window.
            None => drop(window.update_with_buffer(&self.pixels, size[0] as usize, size[1] as usize)),
        }
        !self.shares_memory
    }
}

/// Clips `parts` to `whole`, and drops those that the largest holds. If they overlap so much that painting `whole`
/// is less work, as under the debugger, that takes their place.
fn simplify(parts: &mut Vec<Bounds>, whole: Bounds) {
    parts.iter_mut().for_each(|part| *part = part.intersect(whole));
    parts.retain(|part| !part.is_empty());
    let area = |part: &Bounds| i32::from(part.right - part.left) * i32::from(part.bottom - part.top);
    if let Some(largest) = parts.iter().copied().max_by_key(area) {
        parts.retain(|&part| part.intersect(largest) != part);
        parts.push(largest);
    }
    if parts.iter().map(|part| i64::from(area(part))).sum::<i64>() > i64::from(area(&whole)) {
        *parts = vec![whole];
    }
}
