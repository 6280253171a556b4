//! Where a game's screen lies in a window, and the way between their coordinates.

use crate::Scaling;
use rushlight_api::{Resolution, Vec2};
use rushlight_commands::raw::Bounds;

/// The largest whole scale at which `screen` fits `window`. A window that is too small crops at scale 1.
pub(super) fn whole_scale(screen: [u32; 2], window: [u32; 2]) -> u32 {
    (window[0] / screen[0].max(1)).min(window[1] / screen[1].max(1)).max(1)
}

/// The size at which a game with this resolution draws for `window`.
pub(super) fn screen_size(resolution: Resolution, window: [u32; 2]) -> [u32; 2] {
    let least = resolution.size();
    match resolution {
        Resolution::Expanding(..) => [0, 1].map(|axis| (window[axis] / whole_scale(least, window)).max(least[axis])),
        _ => least,
    }
}

/// Where a screen lies in a window: centred, with black bars around it. No side is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Viewport {
    screen: [i32; 2],
    window: [i32; 2],
    /// The window's pixel at the screen's top left.
    origin: [i32; 2],
    /// The screen's size in the window's pixels.
    size: [i32; 2],
}

impl Viewport {
    pub(super) fn new(screen: [u32; 2], window: [u32; 2], scaling: Scaling) -> Self {
        let [screen, window] = [screen, window].map(|size| size.map(|side| side.max(1)));
        let size = match scaling {
            Scaling::Fit => [(0, 1), (1, 0)].map(|(axis, other)| {
                ((screen[axis] * window[other] + screen[other] / 2) / screen[other]).clamp(1, window[axis])
            }),
            Scaling::Stretch => window,
            _ => screen.map(|side| side * whole_scale(screen, window)),
        };
        let [screen, window, size] = [screen, window, size].map(|size| size.map(u32::cast_signed));
        Self { screen, window, origin: [0, 1].map(|axis| (window[axis] - size[axis]) / 2), size }
    }

    /// The same screen, fitted into the `stage` at the window's top left. A whole scale is taken if it is near.
    pub(super) fn on_stage(self, stage: [u32; 2]) -> Self {
        let [fitted, whole] = [Scaling::Fit, Scaling::Integer].map(|scaling| Self::new(self.screen(), stage, scaling));
        let is_near = (fitted.size[0] * 9 / 10..=fitted.size[0]).contains(&whole.size[0]);
        Self { window: self.window, ..if is_near { whole } else { fitted } }
    }

    pub(super) fn screen(self) -> [u32; 2] {
        self.screen.map(i32::cast_unsigned)
    }

    pub(super) fn window(self) -> [u32; 2] {
        self.window.map(i32::cast_unsigned)
    }

    /// The screen's left, top, width and height in the window.
    pub(super) fn area(self) -> [i32; 4] {
        [self.origin[0], self.origin[1], self.size[0], self.size[1]]
    }

    /// The window's pixels for each of the screen's, across and down, if both are whole numbers.
    pub(super) fn whole_scales(self) -> Option<[i32; 2]> {
        let Self { screen, size, .. } = self;
        (size[0] % screen[0] == 0 && size[1] % screen[1] == 0).then(|| [size[0] / screen[0], size[1] / screen[1]])
    }

    /// The point of the screen under a point of the window.
    pub(super) fn to_screen(self, point: Vec2) -> Vec2 {
        let along = |axis: usize, at: f32| {
            (f64::from(at - self.origin[axis] as f32) * f64::from(self.screen[axis]) / f64::from(self.size[axis]))
                as f32
        };
        Vec2::new(along(0, point.x), along(1, point.y))
    }

    /// The window's pixels that show anything of this part of the screen.
    pub(super) fn to_window(self, part: Bounds) -> Bounds {
        let Self { screen, window, origin, size } = self;
        let [left, top, right, bottom] = part.intersect(Bounds::new(0, 0, screen[0], screen[1])).edges();
        let down = |axis: usize, at: i32| origin[axis] + at * size[axis] / screen[axis];
        let up = |axis: usize, at: i32| origin[axis] + (at * size[axis] + screen[axis] - 1) / screen[axis];
        Bounds::new(down(0, left), down(1, top), up(0, right), up(1, bottom))
            .intersect(Bounds::new(0, 0, window[0], window[1]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_scaling_places_the_screen_and_maps_the_pointer() {
        for (scaling, window, area) in [
            (Scaling::Integer, [1400, 1000], [60, 140, 1280, 720]),
            (Scaling::Integer, [100, 400], [-270, 20, 640, 360]),
            (Scaling::Fit, [1600, 1000], [0, 50, 1600, 900]),
            (Scaling::Fit, [1000, 180], [340, 0, 320, 180]),
            (Scaling::Fit, [0, 0], [0, 0, 1, 1]),
            (Scaling::Stretch, [16_384, 3], [0, 0, 16_384, 3]),
        ] {
            let viewport = Viewport::new([640, 360], window, scaling);
            assert_eq!(viewport.area(), area);
            let [left, top, width, height] = area.map(|side| side as f32);
            assert_eq!(viewport.to_screen(Vec2::new(left + width / 4.0, top + height)), Vec2::new(160.0, 360.0));
        }
    }

    #[test]
    fn a_stage_holds_the_whole_screen() {
        let area = |stage| Viewport::new([640, 360], [1920, 1080], Scaling::Stretch).on_stage(stage).area();
        assert_eq!(area([880, 496]), [0, 0, 880, 495]);
        assert_eq!(area([1320, 744]), [20, 12, 1280, 720]);
        assert_eq!(area([320, 400]), [0, 110, 320, 180]);
    }

    #[test]
    fn an_expanding_screen_fills_the_bars() {
        assert_eq!(screen_size(Resolution::Fixed(640, 360), [1400, 1000]), [640, 360]);
        assert_eq!(screen_size(Resolution::Expanding(640, 360), [1400, 1000]), [700, 500]);
        assert_eq!(screen_size(Resolution::Expanding(640, 360), [100, 400]), [640, 400]);
    }
}
