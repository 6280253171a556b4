//! The choice of back end, and the way back to the CPU when OpenGL fails.

use super::gl::{self, Gl, Target};
use super::scale::Viewport;
use crate::error::{Error, Result};
use crate::{Backend, Options, Presenter};
use rushlight_commands::raw::{Atlas, Bounds, CommandBuffer, Image};
use rushlight_cpu::{Rasterizer, Simd};

/// All of any picture.
pub(super) const EVERYTHING: Bounds = Bounds { left: 0, top: 0, right: i16::MAX, bottom: i16::MAX };

/// Both back ends, and the last frame that either drew.
pub(crate) struct Renderer {
    rasterizer: Rasterizer,
    /// The size of the rasterizer's last frame.
    size: [u32; 2],
    /// What is to draw the next frame.
    backend: Backend,
    /// Whether the player has yet to hear which back end they got.
    is_news: bool,
    /// Whether OpenGL is to stretch the CPU's frames. `Auto` is settled at the first frame.
    presenter: Presenter,
    target: Target,
    /// On Wayland, the size of the window that the context is made for. Elsewhere a surface follows its window.
    surface_size: Option<[u32; 2]>,
    /// While there is a context, it holds the last frame, whichever back end drew it.
    gl: Option<Gl>,
    /// What the last frame was made of, if OpenGL drew it.
    drawn_by_gl: Option<(CommandBuffer, Vec<Image>)>,
    read_back: Vec<u32>,
    /// Why OpenGL was given up, until someone has been told.
    failure: Option<String>,
    messages: Vec<String>,
}

/// A finished frame: `0xFFRRGGBB`, row after row.
#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    pub size: [u32; 2],
    pub pixels: &'a [u32],
}

impl Renderer {
    /// OpenGL starts with the first frame that needs it.
    pub(crate) fn new(options: &Options) -> Result<Self> {
        let simd = options.simd.unwrap_or_else(Simd::best);
        if !simd.is_supported() {
            let best = Simd::best();
            return Err(Error::Unusable(format!("this processor has no {simd}; leave --simd out to use {best}")));
        }
        let mut rasterizer = Rasterizer::new(simd);
        rasterizer.set_threads(options.threads.unwrap_or(1));
        Ok(Self {
            rasterizer,
            size: [0; 2],
            backend: options.backend.unwrap_or_default(),
            is_news: options.backend == Some(Backend::Gl),
            presenter: options.presenter,
            target: Target::default(),
            surface_size: None,
            gl: None,
            drawn_by_gl: None,
            read_back: Vec::new(),
            failure: None,
            messages: Vec::new(),
        })
    }

    /// Gives OpenGL a window, before the first frame.
    pub(super) fn aim_at(&mut self, target: Target) {
        self.target = target;
    }

    /// On Wayland, lets go of a context that is not for a window of `size`, and returns true. The window must then
    /// confirm its size, or the compositor may end the game at the next frame.
    pub(super) fn refit(&mut self, size: [u32; 2]) -> bool {
        let fitted = (self.target.is_wayland() && self.wants_gl()).then_some(size);
        let is_new = std::mem::replace(&mut self.surface_size, fitted) != fitted && fitted.is_some();
        if is_new {
            (self.gl, self.drawn_by_gl) = (None, None);
        }
        is_new
    }

    pub(super) fn backend(&self) -> Backend {
        self.backend
    }

    pub(super) fn set_threads(&mut self, threads: usize) {
        self.rasterizer.set_threads(threads);
    }

    /// Takes the other back end from the next frame on. OpenGL gets another chance even if it has failed.
    pub(super) fn switch(&mut self) {
        self.backend = if self.backend == Backend::Gl { Backend::Cpu } else { Backend::Gl };
        self.is_news = true;
    }

    /// Draws a frame, and returns the parts that differ from the one before.
    pub(crate) fn draw(&mut self, commands: &CommandBuffer, atlas: Atlas) -> &[Bounds] {
        self.start_or_stop_gl();
        if self.backend == Backend::Gl {
            // The rasterizer notices a still frame by itself. An image's entry changes with its pixels.
            if self.drawn_by_gl.as_ref().is_some_and(|last| last.0 == *commands && last.1 == atlas.images) {
                self.announce();
                return &[];
            }
            if self.with_gl(|gl| gl.draw(commands, atlas)) {
                self.drawn_by_gl = Some((commands.clone(), atlas.images.to_vec()));
                self.announce();
                return &[EVERYTHING];
            }
        }
        self.size = [commands.width, commands.height];
        self.rasterizer.draw(commands, atlas);
        let (pixels, changed) = (self.rasterizer.pixels(), self.rasterizer.changed());
        if let Some(Err(cause)) = self.gl.as_mut().map(|gl| gl.upload(pixels, self.size, changed)) {
            self.give_up(&cause);
        }
        self.announce();
        if self.drawn_by_gl.take().is_some() { &[EVERYTHING] } else { self.rasterizer.changed() }
    }

    fn wants_gl(&self) -> bool {
        self.backend != Backend::Cpu || self.presenter == Presenter::Gl && self.target.is_window()
    }

    fn start_or_stop_gl(&mut self) {
        let size = self.surface_size.unwrap_or([1, 1]);
        if self.presenter == Presenter::Auto {
            // Nobody asked for OpenGL, so nobody is told if there is none. On Wayland it makes resizing slow.
            let is_worth_trying = self.target.is_window() && !self.target.is_wayland() && gl::may_have_hardware();
            self.gl = is_worth_trying.then(|| self.target.start(size).ok()).flatten();
            let is_hardware = self.gl.as_ref().is_some_and(|gl| !gl.is_software());
            self.presenter = if is_hardware { Presenter::Gl } else { Presenter::Shared };
        }
        if !self.wants_gl() {
            self.gl = None;
        } else if self.gl.is_none() {
            match self.target.start(size) {
                Ok(gl) => self.gl = Some(gl),
                Err(cause) => self.give_up(&cause),
            }
        }
    }

    /// Makes a call if there is a context, and returns whether it worked.
    fn with_gl(&mut self, call: impl FnOnce(&mut Gl) -> Result<(), gl::Error>) -> bool {
        self.gl.as_mut().map(call).is_some_and(|outcome| outcome.inspect_err(|cause| self.give_up(cause)).is_ok())
    }

    fn give_up(&mut self, cause: &gl::Error) {
        (self.gl, self.drawn_by_gl, self.failure) = (None, None, Some(cause.to_string()));
        (self.backend, self.presenter, self.is_news) = (Backend::Cpu, Presenter::Shared, false);
    }

    fn announce(&mut self) {
        if std::mem::take(&mut self.is_news) {
            self.messages.push(match (&self.gl, self.backend) {
                (Some(gl), Backend::Gl) => format!("Drawing with OpenGL ({})", gl.driver()),
                _ => "Drawing with the CPU".into(),
            });
        }
    }

    /// Fails if OpenGL was asked for and could not be had, or has failed since.
    pub(crate) fn refuse_fallback(&mut self) -> Result<()> {
        self.start_or_stop_gl();
        let remedy = "use --backend cpu, or install a driver with OpenGL 3.3 and EGL, such as Mesa";
        self.failure.take().map_or(Ok(()), |cause| Err(Error::Unusable(format!("{cause}; {remedy}"))))
    }

    /// Which back end has taken over, and why.
    pub(crate) fn take_messages(&mut self) -> Vec<String> {
        self.messages.extend(self.failure.take().map(|cause| format!("Going on with the CPU, because {cause}")));
        std::mem::take(&mut self.messages)
    }

    /// Whether the frame is in OpenGL's hands, so that it must also show it.
    pub(super) fn has_gl(&self) -> bool {
        self.gl.is_some()
    }

    /// Shows the frame through OpenGL, and returns whether that worked.
    pub(super) fn present(&mut self, viewport: Viewport, overlay: Option<&CommandBuffer>) -> bool {
        let overlay = overlay.map(|overlay| (overlay, Atlas::default()));
        self.with_gl(|gl| gl.present(viewport.window(), viewport.area(), overlay))
    }

    /// Waits until the frame is really drawn.
    pub(super) fn finish(&mut self) {
        self.with_gl(Gl::finish);
    }

    /// Draws `overlay`, which uses no sprites, over `pixels` of its own size.
    pub(super) fn draw_over(&mut self, overlay: &CommandBuffer, pixels: &mut [u32]) {
        self.rasterizer.draw_over(overlay, Atlas::default(), pixels);
    }

    /// The size of the last frame.
    pub(super) fn size(&self) -> [u32; 2] {
        self.drawn_by_gl.as_ref().map_or(self.size, |(commands, _)| [commands.width, commands.height])
    }

    /// The last frame. If OpenGL drew it, it has to be read back.
    pub(crate) fn picture(&mut self) -> Picture<'_> {
        let mut pixels = std::mem::take(&mut self.read_back);
        let is_read = self.drawn_by_gl.is_some() && self.with_gl(|gl| gl.read(&mut pixels));
        self.read_back = pixels;
        Picture { size: self.size(), pixels: if is_read { &self.read_back } else { self.rasterizer.pixels() } }
    }

    /// A copy of the last frame, if there has been one.
    pub(super) fn screenshot(&mut self) -> Option<([u32; 2], Vec<u32>)> {
        let Picture { size, pixels } = self.picture();
        (!pixels.is_empty()).then(|| (size, pixels.to_vec()))
    }
}
