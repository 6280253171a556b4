//! Between sRGB levels and light, with the same result on every machine.

use std::sync::LazyLock;

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| match level as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4),
    })
});

/// The light that an sRGB level stands for.
pub fn linear(level: u8) -> f32 {
    LINEAR[usize::from(level)]
}

/// The sRGB level nearest to `light`.
pub fn srgb(light: f32) -> u8 {
    let above = LINEAR[..255].partition_point(|&level| level < light);
    (above - usize::from(above > 0 && light - LINEAR[above - 1] < LINEAR[above] - light)) as u8
}
