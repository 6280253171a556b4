//! Loading the system's OpenGL and making a context, on a window or with none.

#![allow(unsafe_code)]

use crate::Error;
use glutin::config::{Api, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, PossiblyCurrentContext, Robustness, Version,
};
use glutin::display::{Display, DisplayApiPreference, GetGlDisplay};
use glutin::error::ErrorKind;
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
use std::num::NonZeroU32;

const NO_LIBRARY: &str = "no OpenGL driver could be loaded";

fn not_loaded(cause: glutin::error::Error) -> Error {
    match cause.error_kind() {
        ErrorKind::NotFound => Error::new(NO_LIBRARY, "its library is missing or damaged"),
        _ => Error::new(NO_LIBRARY, cause),
    }
}

pub(crate) struct Context {
    /// Declared first, so that it is dropped before its context.
    surface: Option<(Surface<WindowSurface>, [u32; 2])>,
    context: PossiblyCurrentContext,
}

/// The kinds of context to ask for, in order. Setting `RUSHLIGHT_GL=es` leaves only OpenGL ES.
fn wanted() -> impl Iterator<Item = (ContextApi, Robustness)> {
    let apis = [ContextApi::OpenGl(Some(Version::new(3, 3))), ContextApi::Gles(Some(Version::new(3, 0)))];
    let is_only_es = std::env::var_os("RUSHLIGHT_GL").is_some_and(|api| api.eq_ignore_ascii_case("es"));
    // Only a robust context is told when the driver resets.
    let robustness = [Robustness::RobustLoseContextOnReset, Robustness::NotRobust];
    apis.into_iter().skip(is_only_es.into()).flat_map(move |api| robustness.map(|robustness| (api, robustness)))
}

/// # Safety
///
/// The window, if there is one, must be alive.
unsafe fn create(display: &Display, window: Option<RawWindowHandle>) -> Result<(Config, NotCurrentContext), Error> {
    let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
    let template = match window {
        Some(window) => template.compatible_with_native_window(window),
        None => template.with_surface_type(ConfigSurfaceTypes::empty()),
    };
    // SAFETY: the caller vouches for the window.
    let find = |template: ConfigTemplateBuilder| unsafe { display.find_configs(template.build()) };
    // EGL is asked for formats that suit OpenGL ES unless told otherwise, and Mesa can be built without that.
    let for_desktop = find(template.clone().with_api(Api::OPENGL)).into_iter().flatten();
    let configs = find(template).map_err(not_loaded)?.chain(for_desktop);
    let is_plain = |config: &Config| {
        config.num_samples() == 0
            && config.color_buffer_type()
                == Some(glutin::config::ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 })
    };
    let config = configs.min_by_key(|config| (!is_plain(config), config.alpha_size(), config.depth_size()));
    let config =
        config.ok_or_else(|| Error::new("OpenGL cannot draw here", "the driver has no matching pixel format"))?;
    let mut refusal = String::new();
    for (api, robustness) in wanted() {
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(api)
            .with_robustness(robustness)
            .with_profile(GlProfile::Core);
        // SAFETY: as above.
        match unsafe { display.create_context(&config, &attributes.build(window)) } {
            Ok(context) => return Ok((config, context)),
            // EGL's own words for a version that it lacks are "arguments are inconsistent".
            Err(cause) if cause.error_kind() == ErrorKind::BadMatch => refusal = "it is too old".into(),
            Err(cause) => refusal = cause.to_string(),
        }
    }
    Err(Error::new("the graphics driver offers neither OpenGL 3.3 nor OpenGL ES 3.0", refusal))
}

fn sides(size: [u32; 2]) -> [NonZeroU32; 2] {
    size.map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN))
}

impl Context {
    /// A context on the first of EGL's devices that can make one. Real ones come before software.
    #[cfg(not(target_vendor = "apple"))]
    pub fn headless() -> Result<Self, Error> {
        use glutin::api::egl;
        let mut devices: Vec<_> = egl::device::Device::query_devices().map_err(not_loaded)?.collect();
        devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
        let open = |device: &egl::device::Device| {
            // SAFETY: no native display is passed.
            let display = unsafe { egl::display::Display::with_device(device, None) }.map_err(not_loaded)?;
            #[allow(irrefutable_let_patterns, reason = "which kinds of context exist depends on the system")]
            // SAFETY: there is no window.
            let NotCurrentContext::Egl(context) = unsafe { create(&Display::Egl(display), None) }?.1 else {
                return Err(Error::new(NO_LIBRARY, "EGL gave another system's context"));
            };
            let context =
                context.make_current_surfaceless().map_err(|cause| Error::new("OpenGL needs a window here", cause))?;
            Ok(Self { surface: None, context: PossiblyCurrentContext::Egl(context) })
        };
        let none = Err(Error::new(NO_LIBRARY, "EGL lists no device"));
        devices.iter().fold(none, |so_far, device| so_far.or_else(|_| open(device)))
    }

    #[cfg(target_vendor = "apple")]
    pub fn headless() -> Result<Self, Error> {
        Err(Error::new("OpenGL needs a window here", "this system has no EGL"))
    }

    /// # Safety
    ///
    /// The display and the window must outlive the context.
    pub unsafe fn on_window(display: RawDisplayHandle, window: RawWindowHandle, size: [u32; 2]) -> Result<Self, Error> {
        #[cfg(windows)]
        let preference = DisplayApiPreference::WglThenEgl(Some(window));
        #[cfg(target_vendor = "apple")]
        let preference = DisplayApiPreference::Cgl;
        // Not GLX: it reports refusals through Xlib's one global handler, which ends the process by default.
        #[cfg(not(any(windows, target_vendor = "apple")))]
        let preference = DisplayApiPreference::Egl;

        let refused = |cause: glutin::error::Error| Error::new("OpenGL cannot draw into this window", cause);
        let [width, height] = sides(size);
        // SAFETY: the caller vouches for both handles.
        let (surface, context) = unsafe {
            let display = Display::new(display, preference).map_err(not_loaded)?;
            let (config, context) = create(&display, Some(window))?;
            let attributes =
                SurfaceAttributesBuilder::<WindowSurface>::new().with_srgb(Some(false)).build(window, width, height);
            (display.create_window_surface(&config, &attributes).map_err(refused)?, context)
        };
        let context = context.make_current(&surface).map_err(refused)?;
        // The host keeps its own pace, and a swap that waited would hold up the simulation. A driver may refuse.
        let _ = surface.set_swap_interval(&context, SwapInterval::DontWait);
        Ok(Self { surface: Some((surface, size)), context })
    }

    /// The driver's functions.
    pub fn load(&self) -> glow::Context {
        let display = self.context.display();
        // SAFETY: the context is current, and the addresses come from its own display.
        unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) }
    }

    /// Makes this the thread's context, in case another has been used since.
    pub fn bind(&self) -> Result<(), Error> {
        let bound = match (&self.surface, &self.context) {
            _ if self.context.is_current() => Ok(()),
            (Some((surface, _)), context) => context.make_current(surface),
            #[cfg(not(target_vendor = "apple"))]
            (None, PossiblyCurrentContext::Egl(context)) => context.make_current_surfaceless(),
            #[allow(unreachable_patterns, reason = "which kinds of context exist depends on the system")]
            _ => Ok(()),
        };
        bound.map_err(|cause| Error::new("the OpenGL context was lost", cause))
    }

    /// Tells the window's surface its size. Returns false if there is no window.
    pub fn resize(&mut self, size: [u32; 2]) -> bool {
        let Some((surface, known)) = &mut self.surface else { return false };
        if std::mem::replace(known, size) != size {
            let [width, height] = sides(size);
            surface.resize(&self.context, width, height);
        }
        true
    }

    pub fn swap(&self) -> Result<(), Error> {
        let swapped = self.surface.as_ref().map_or(Ok(()), |(surface, _)| surface.swap_buffers(&self.context));
        swapped.map_err(|cause| Error::new("the OpenGL context was lost", cause))
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // A context that is current is not really destroyed, and would keep its hold on the window.
        if self.context.is_current() {
            let _ = self.context.make_not_current_in_place();
        }
    }
}
