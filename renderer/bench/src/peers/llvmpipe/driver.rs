//! Starting Mesa's llvmpipe on the calling thread alone.

#![allow(unsafe_code)]

use glow::HasContext;
use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, Robustness, Version};
use glutin::prelude::*;
use std::error::Error;

/// A context that is current for as long as this lives.
pub struct Llvmpipe {
    pub gl: glow::Context,
    _context: PossiblyCurrentContext,
}

impl Llvmpipe {
    /// The error is a line for the report.
    pub fn start() -> Result<Self, String> {
        Self::open().map_err(|cause| format!("llvmpipe is absent: {cause}"))
    }

    fn open() -> Result<Self, Box<dyn Error>> {
        if std::env::var_os("LP_NUM_THREADS").is_none_or(|count| count != "0") {
            return Err("it would use several threads; set LP_NUM_THREADS=0".into());
        }
        let device = Device::query_devices()
            .ok()
            .and_then(|mut devices| devices.find(|device| device.extensions().contains("EGL_MESA_device_software")));
        let device = device.ok_or("EGL has no software device; install Mesa")?;
        let template =
            ConfigTemplateBuilder::new().with_api(Api::OPENGL).with_surface_type(ConfigSurfaceTypes::empty()).build();
        // A context that checks for no errors is the quickest kind.
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .with_robustness(Robustness::NoError);
        // SAFETY: no native display or window is passed, and the addresses come from the current context's display.
        let (gl, context, name) = unsafe {
            let display = Display::with_device(&device, None)?;
            let config = display.find_configs(template)?.next().ok_or("it has no pixel format")?;
            let context = display.create_context(&config, &attributes.build(None))?.make_current_surfaceless()?;
            let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let name = gl.get_parameter_string(glow::RENDERER);
            (gl, context, name)
        };
        if !name.starts_with("llvmpipe") {
            return Err(format!("Mesa chose {name}").into());
        }
        Ok(Self { gl, _context: context })
    }
}
