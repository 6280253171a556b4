//! Joins the picker and the views to the game's frame, and measures what only a back end can.
//!
//! The measuring is done out of sight, by a rasterizer and a context of its own. The display's would be disturbed by
//! the very views that it shows, and only one of its back ends draws at a time.

use crate::display::Display;
use crate::game::session::Session;
use crate::profile;
use rushlight_commands::raw::{Atlas, CommandBuffer, Image};
use rushlight_cpu::{Rasterizer, Simd};
use rushlight_debug::picker::{Picker, Scene};
use rushlight_debug::views::{View, Views};
use rushlight_debug::{Tab, Ui};
use std::time::Instant;

/// Comparing the back ends rests this many times as long as it took, so a slow driver leaves the game playable.
const REST: u32 = 3;

/// The Pick and Views tabs.
#[derive(Default)]
pub(super) struct Pixels {
    picker: Picker,
    views: Views,
    frames: Frames,
    rasterizer: Option<Rasterizer>,
    /// The view and frame that were last measured.
    measured: Option<(View, u64)>,
    gl: Hidden,
    next_comparison: Option<Instant>,
    wishes_to_pause: bool,
}

/// The last two frames that were seen, each with its tick.
#[derive(Default)]
struct Frames {
    before: Option<(u64, CommandBuffer)>,
    now: Option<(u64, CommandBuffer)>,
    /// An image's entry changes with its pixels.
    images: Vec<Image>,
    serial: u64,
}

impl Frames {
    fn see(&mut self, tick: u64, frame: &CommandBuffer, atlas: Atlas) {
        if self.now.as_ref().is_none_or(|now| now.0 != tick || now.1 != *frame) || self.images != atlas.images {
            self.before = self.now.replace((tick, frame.clone()));
            atlas.images.clone_into(&mut self.images);
            self.serial += 1;
        }
    }

    fn scene<'a>(&self, session: &'a Session) -> Scene<'a> {
        let (frame, atlas) = session.last_frame();
        Scene::new(frame, atlas, self.serial).with_insight(session.report().insight.as_ref())
    }
}

impl Pixels {
    pub(super) fn wants_insight(&self, tab: Tab) -> bool {
        if tab == Tab::Pick { self.picker.is_in_use() } else { self.views.view() == View::Order }
    }

    /// Whether the picture is the game's, rather than a map whose colours have meanings of their own.
    pub(super) fn shows_game(&self, tab: Tab) -> bool {
        tab == Tab::Pick || !matches!(self.views.view(), View::Overdraw | View::Light | View::Wireframe | View::Depth)
    }

    /// Whether a pixel was picked or a command stepped to, since neither holds still in a running game.
    pub(super) fn take_wish_to_pause(&mut self) -> bool {
        std::mem::take(&mut self.wishes_to_pause)
    }

    /// Gives the display the game's frame, or the view of it that is chosen.
    pub(super) fn draw(&mut self, tab: Tab, session: &Session, display: &mut dyn Display) {
        let (scope, (frame, atlas)) = (profile::scope("debugger"), session.last_frame());
        self.frames.see(session.ticks(), frame, atlas);
        let scene = self.frames.scene(session);
        let picture = if tab == Tab::Pick {
            let has_magnifier = self.picker.is_in_use();
            let picture = self.picker.picture(&scene);
            if has_magnifier {
                self.rasterizer.get_or_insert_with(new_rasterizer).draw(picture, atlas);
            }
            picture
        } else {
            self.measure(frame, atlas);
            self.views.picture(&scene)
        };
        drop(scope);
        let _scope = profile::scope("rasterize");
        display.draw(picture, atlas);
    }

    fn measure(&mut self, frame: &CommandBuffer, atlas: Atlas) {
        let (view, began) = (self.views.view(), Instant::now());
        let is_resting = view == View::Difference && self.next_comparison.is_some_and(|next| began < next);
        if is_resting || self.measured == Some((view, self.frames.serial)) {
            return;
        }
        if self.measured.replace((view, self.frames.serial)).is_none_or(|measured| measured.0 != view) {
            self.gl.has_failed = false;
        }
        match view {
            View::Tiles => {
                let rasterizer = match &self.frames.before {
                    Some((_, before)) => {
                        let rasterizer = self.rasterizer.get_or_insert_with(new_rasterizer);
                        // While the game plays this is the frame that it drew last, so it costs little.
                        rasterizer.draw(before, atlas);
                        rasterizer
                    }
                    None => self.rasterizer.insert(new_rasterizer()),
                };
                rasterizer.draw(frame, atlas);
                let since = self.frames.before.as_ref().map(|before| before.0);
                self.views.set_redrawn(rasterizer.redrawn(), frame.screen(), since);
            }
            View::Difference if !self.gl.has_failed => match self.gl.draw(frame, atlas) {
                Ok(pixels) => {
                    let rasterizer = self.rasterizer.get_or_insert_with(new_rasterizer);
                    rasterizer.draw(frame, atlas);
                    self.views.compare(rasterizer.pixels(), &pixels, frame.width);
                    self.next_comparison = Some(began + began.elapsed() * (REST + 1));
                }
                Err(cause) => {
                    self.gl = Hidden::default();
                    self.gl.has_failed = true;
                    let remedy = "It needs a driver with OpenGL 3.3 and EGL, such as Mesa";
                    self.views.set_no_gl(format!("There is none because {cause}.\n\n{remedy}."));
                }
            },
            _ => {}
        }
    }

    pub(super) fn panel(&mut self, ui: &mut Ui, tab: Tab, session: &Session) {
        let scene = self.frames.scene(session);
        if tab == Tab::Pick {
            let pixels = self.rasterizer.as_ref().map_or(&[][..], Rasterizer::pixels);
            self.wishes_to_pause |= self.picker.panel(ui, &scene, pixels);
        } else {
            self.views.panel(ui, &scene, &session.report().shapes);
        }
    }

    pub(super) fn over_picture(&mut self, ui: &mut Ui, tab: Tab, session: &Session) {
        let scene = self.frames.scene(session);
        if tab == Tab::Pick {
            self.wishes_to_pause |= self.picker.over_picture(ui, &scene);
        } else {
            self.views.over_picture(ui, &scene, &session.report().shapes, tab == Tab::Views);
        }
    }
}

fn new_rasterizer() -> Rasterizer {
    Rasterizer::new(Simd::best())
}

/// OpenGL with no window, started when it is first needed.
#[derive(Default)]
struct Hidden {
    #[cfg(feature = "gl")]
    gl: Option<rushlight_gl::Gl>,
    /// It is tried again only when the view is chosen again.
    has_failed: bool,
}

impl Hidden {
    #[cfg(feature = "gl")]
    fn draw(&mut self, frame: &CommandBuffer, atlas: Atlas) -> Result<Vec<u32>, rushlight_gl::Error> {
        let gl = match &mut self.gl {
            Some(gl) => gl,
            none => none.insert(rushlight_gl::Gl::headless()?),
        };
        let mut pixels = Vec::new();
        gl.draw(frame, atlas)?;
        gl.read(&mut pixels)?;
        Ok(pixels)
    }

    #[cfg(not(feature = "gl"))]
    fn draw(&mut self, _: &CommandBuffer, _: Atlas) -> Result<Vec<u32>, &'static str> {
        Err("this build was made without Cargo's feature `gl`")
    }
}
