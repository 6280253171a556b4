//! The window's settings: what a game may ask for, and how it learns what it got.

use crate::{Host, Input, Request};
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// How the screen is enlarged to the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scaling {
    /// By the largest whole number that fits, so that all pixels are equal.
    #[default]
    Integer,
    /// As far as it fits, keeping its shape.
    Fit,
    /// Over the whole window.
    Stretch,
}

impl Scaling {
    /// Every one, in order.
    pub const ALL: &[Self] = &[Self::Integer, Self::Fit, Self::Stretch];

    /// The one after this, going round.
    #[must_use]
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

impl fmt::Display for Scaling {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(["integer", "fit", "stretch"][*self as usize])
    }
}

impl FromStr for Scaling {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let named = Self::ALL.iter().copied().find(|scaling| scaling.to_string() == name);
        named.ok_or_else(|| "choose `integer`, `fit` or `stretch`".into())
    }
}

/// What draws the frames. The pixels are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Backend {
    /// The rasterizer.
    #[default]
    Cpu,
    /// OpenGL.
    Gl,
}

impl Backend {
    /// Every one, in order.
    pub const ALL: &[Self] = &[Self::Cpu, Self::Gl];
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(["cpu", "gl"][*self as usize])
    }
}

impl FromStr for Backend {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let named = Self::ALL.iter().copied().find(|backend| backend.to_string() == name);
        named.ok_or_else(|| "choose `cpu` or `gl`".into())
    }
}

/// Everything about the window that a player may choose. It is made to be a field of a game's saved settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct WindowSettings {
    /// Whether it fills the monitor.
    pub fullscreen: bool,
    /// How the screen is enlarged to it.
    pub scaling: Scaling,
    /// What draws the frames.
    pub backend: Backend,
    /// The most frames a second, within [`Self::FRAME_CAPS`], or 0 for one a tick.
    pub frame_cap: u32,
    /// The rasterizer's threads, within [`Self::THREADS`].
    pub threads: u32,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self { fullscreen: false, scaling: Scaling::Integer, backend: Backend::Cpu, frame_cap: 0, threads: 1 }
    }
}

impl WindowSettings {
    /// The frame caps that a game may ask for, besides 0.
    pub const FRAME_CAPS: RangeInclusive<u32> = 10..=1000;

    /// The numbers of threads that a game may ask for.
    pub const THREADS: RangeInclusive<u32> = 1..=64;

    /// Checks settings that came from a file.
    ///
    /// # Errors
    /// Which value is impossible, and what it may be.
    pub fn check(&self) -> Result<(), String> {
        let span = |range: RangeInclusive<u32>| format!("{} to {}", range.start(), range.end());
        if self.frame_cap != 0 && !Self::FRAME_CAPS.contains(&self.frame_cap) {
            Err(format!("`frame_cap` is {}; use {}, or 0 for none", self.frame_cap, span(Self::FRAME_CAPS)))
        } else if !Self::THREADS.contains(&self.threads) {
            Err(format!("`threads` is {}; use {}", self.threads, span(Self::THREADS)))
        } else {
            Ok(())
        }
    }
}

/// [`WindowSettings`] as part of an [`Input`].
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(crate) struct Report {
    revision: u32,
    frame_cap: u16,
    threads: u16,
    is_known: u8,
    fullscreen: u8,
    scaling: u8,
    backend: u8,
}

/// The window. The kit's `WindowControl` makes these calls for a settings screen.
impl Host<'_> {
    /// Asks for the settings that the player saved, except where the command line says otherwise. Call it in
    /// [`Game::start`](crate::Game::start), so that they hold from the first frame.
    pub fn prefer_window(&mut self, settings: WindowSettings) {
        self.push(Request::PreferWindow(settings));
    }

    /// Asks to fill the monitor, or to go back to a window. Ask once, since the player may also press Alt+Enter.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.push(Request::SetFullscreen(is_fullscreen));
    }

    /// Asks to enlarge the screen in this way. Ask once, since the player may also press F10.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.push(Request::SetScaling(scaling));
    }

    /// Asks to draw with this back end. Without OpenGL, the host tells the player why and stays with the CPU.
    ///
    /// Ask once: the player may also press F9, and a driver that has failed is tried again at each request.
    pub fn set_backend(&mut self, backend: Backend) {
        self.push(Request::SetBackend(backend));
    }

    /// Asks for at most this many frames a second, or with 0 for one a tick. Every tick still runs.
    pub fn set_frame_cap(&mut self, frame_cap: u32) {
        self.push(Request::SetFrameCap(frame_cap));
    }

    /// Asks to rasterize on this many threads, within [`WindowSettings::THREADS`]. The pixels are the same.
    pub fn set_threads(&mut self, threads: u32) {
        self.push(Request::SetThreads(threads));
    }
}

/// The window.
impl Input {
    /// How the window really is, and a number that changes whenever it has changed or a request has been answered.
    ///
    /// It is `None` until the game has called [`Host::prefer_window`], and wherever there is no window, so that a
    /// capture does not depend on what draws it.
    pub fn window(&self) -> Option<(WindowSettings, u32)> {
        let report = self.outside.window;
        let settings = WindowSettings {
            fullscreen: report.fullscreen != 0,
            scaling: Scaling::ALL.get(usize::from(report.scaling)).copied().unwrap_or_default(),
            backend: Backend::ALL.get(usize::from(report.backend)).copied().unwrap_or_default(),
            frame_cap: report.frame_cap.into(),
            threads: report.threads.into(),
        };
        (report.is_known != 0).then_some((settings, report.revision))
    }

    /// Sets what [`window`](Self::window) returns. It is for hosts and tests.
    pub fn set_window(&mut self, window: Option<(WindowSettings, u32)>) {
        self.outside.window = window.map_or(Report::zeroed(), |(settings, revision)| Report {
            revision,
            frame_cap: settings.frame_cap as u16,
            threads: settings.threads as u16,
            is_known: 1,
            fullscreen: settings.fullscreen.into(),
            scaling: settings.scaling as u8,
            backend: settings.backend as u8,
        });
    }
}
