//! Who draws each scene through OpenGL: our back end, and SDL2's renderer on the same driver.

use crate::check::Tolerance;
use crate::peers::DrawList;
use crate::peers::sdl_gl::{Call, SdlGl, SdlRenderer};
use crate::{Contender, Entry, Kind, Role, Scene};
use rushlight_gl::{Error, Gl};
use std::cell::RefCell;

/// The OpenGL contenders that this machine can field.
pub struct GlLineup {
    gl: RefCell<Gl>,
    sdl: Result<SdlGl, String>,
}

impl GlLineup {
    /// Starts both with no window. Only a failure of ours is an error.
    pub fn start() -> Result<Self, Error> {
        let gl = Gl::headless()?;
        let sdl = SdlGl::start().and_then(|sdl| match gl.driver().starts_with(&sdl.chip) {
            true => Ok(sdl),
            false => Err(format!("SDL2 is absent: it chose another driver, {}; set SDL_HINT_EGL_DEVICE", sdl.chip)),
        });
        Ok(Self { gl: RefCell::new(gl), sdl })
    }

    /// The name of the graphics chip, and the version of OpenGL.
    pub fn driver(&self) -> String {
        self.gl.borrow().driver().to_owned()
    }

    /// A line that says why SDL2 cannot take part, if it cannot.
    pub fn absent(&self) -> Option<&String> {
        self.sdl.as_ref().err()
    }

    /// Sets up every contender that can draw `scene` and whose name is wanted.
    pub fn enter<'a>(&'a self, scene: &'a Scene, is_wanted: impl Fn(&str) -> bool) -> Vec<Entry<'a>> {
        let mut entries = Vec::new();
        if is_wanted("rushlight-gl") {
            let contender = Box::new(Ours { scene, gl: &self.gl, pixels: Vec::new() });
            entries.push(Entry { name: "rushlight-gl".to_owned(), role: Role::Ours, contender });
        }
        // SDL is set up only for plain, opaque sprites.
        if let (Ok(sdl), Kind::Camp | Kind::Swarm | Kind::Sparse | Kind::Still) = (&self.sdl, scene.kind()) {
            let list = DrawList::new(scene);
            for (name, call) in [("sdl2-gl-copy", Call::Copy), ("sdl2-gl-geometry", Call::Geometry)] {
                if is_wanted(name) {
                    let contender = Box::new(SdlRenderer::new(sdl, &list, call));
                    entries.push(Entry { name: name.to_owned(), role: Role::Peer, contender });
                }
            }
        }
        entries
    }
}

struct Ours<'a> {
    scene: &'a Scene,
    gl: &'a RefCell<Gl>,
    pixels: Vec<u32>,
}

impl Contender for Ours<'_> {
    fn draw(&mut self, frame: usize) {
        let mut gl = self.gl.borrow_mut();
        let drawn = gl.draw(&self.scene.frames()[frame], self.scene.art().atlas);
        drawn.and_then(|()| gl.finish()).expect("OpenGL failed during the race");
    }

    fn read_back(&mut self) {
        self.gl.borrow_mut().read(&mut self.pixels).expect("OpenGL failed during the check");
    }

    fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    fn tolerance(&self) -> Tolerance {
        if self.scene.kind() == Kind::Street { Tolerance::Edges(0.01) } else { Tolerance::Exact }
    }
}
