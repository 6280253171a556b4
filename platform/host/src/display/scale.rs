//! Fits a game's screen into a window: scaled by a whole number, centred, with black bars.

use super::Picture;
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

/// Where a screen lies in a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Viewport {
    screen: [i32; 2],
    window: [i32; 2],
    scale: i32,
    /// The window's pixel at the screen's top left.
    origin: [i32; 2],
}

impl Viewport {
    pub(super) fn new(screen: [u32; 2], window: [u32; 2]) -> Self {
        let scale = whole_scale(screen, window) as i32;
        let (screen, window) = (screen.map(|side| side as i32), window.map(|side| side as i32));
        Self { screen, window, scale, origin: [0, 1].map(|axis| (window[axis] - screen[axis] * scale) / 2) }
    }

    /// The point of the screen under a point of the window.
    pub(super) fn to_screen(self, point: Vec2) -> Vec2 {
        (point - Vec2::new(self.origin[0] as f32, self.origin[1] as f32)) / self.scale as f32
    }

    /// Copies `area` of `picture`, enlarged, to its place among the window's pixels.
    pub(super) fn enlarge(self, picture: Picture, area: Bounds, canvas: &mut [u32]) {
        let Self { screen, window, scale, origin: [x, y] } = self;
        // Only scale 1 can overhang the window, so cropping never splits a pixel.
        let shown =
            Bounds::new(0, 0, screen[0], screen[1]).intersect(Bounds::new(-x, -y, window[0] - x, window[1] - y));
        let area = area.intersect(shown);
        if area.is_empty() {
            return;
        }
        let [left, top, right, bottom] = area.edges();
        let (width, stride, times) = ((right - left) as usize, window[0] as usize, scale as usize);
        for row in top..bottom {
            let source = &picture.pixels[(row * screen[0] + left) as usize..][..width];
            let start = (y + row * scale) as usize * stride + (x + left * scale) as usize;
            let line = start..start + width * times;
            widen(source, &mut canvas[line.clone()], times);
            for repeat in 1..times {
                canvas.copy_within(line.clone(), start + repeat * stride);
            }
        }
    }
}

fn widen(source: &[u32], target: &mut [u32], times: usize) {
    // With the count known, the compiler turns the common scales into shuffles.
    fn by<const TIMES: usize>(source: &[u32], target: &mut [u32]) {
        target.as_chunks_mut().0.iter_mut().zip(source).for_each(|(run, &pixel)| *run = [pixel; TIMES]);
    }
    match times {
        1 => target.copy_from_slice(source),
        2 => by::<2>(source, target),
        3 => by::<3>(source, target),
        4 => by::<4>(source, target),
        _ => target.chunks_exact_mut(times).zip(source).for_each(|(run, &pixel)| run.fill(pixel)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::Random;

    #[test]
    fn every_window_pixel_shows_the_screen_pixel_that_the_pointer_would_name() {
        let mut random = Random::new(2);
        for _ in 0..500 {
            let screen = [(); 2].map(|()| 1 + random.below(12));
            let window = [(); 2].map(|()| 1 + random.below(70));
            let pixels: Vec<u32> = (1..=screen[0] * screen[1]).collect();
            let mut canvas = vec![0; (window[0] * window[1]) as usize];
            let viewport = Viewport::new(screen, window);
            let cut = random.below(12) as i32;
            for area in [Bounds::new(0, 0, cut, 99), Bounds::new(cut, 0, 99, 99)] {
                viewport.enlarge(Picture { size: screen, pixels: &pixels }, area, &mut canvas);
            }
            for (at, &pixel) in (0..).zip(&canvas) {
                let Vec2 { x, y } = viewport.to_screen(Vec2::new((at % window[0]) as f32, (at / window[0]) as f32));
                let inside = (0.0..screen[0] as f32).contains(&x) && (0.0..screen[1] as f32).contains(&y);
                assert_eq!(pixel, if inside { 1 + y as u32 * screen[0] + x as u32 } else { 0 });
            }
        }
    }

    #[test]
    fn a_fixed_screen_gets_bars_and_an_expanding_one_fills_them() {
        let viewport = Viewport::new([640, 360], [1400, 1000]);
        assert_eq!((viewport.scale, viewport.origin), (2, [60, 140]));
        assert_eq!(screen_size(Resolution::Fixed(640, 360), [1400, 1000]), [640, 360]);
        assert_eq!(screen_size(Resolution::Expanding(640, 360), [1400, 1000]), [700, 500]);
        assert_eq!(screen_size(Resolution::Expanding(640, 360), [100, 400]), [640, 400]);
    }
}
