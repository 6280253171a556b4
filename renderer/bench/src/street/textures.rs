//! The street's textures. Each is one ramp of the palette, in a pattern with noise over it.

use crate::random::Random;
use libm::hypotf;
use rushlight_commands::Handle;
use rushlight_commands::raw::mip_chain;

pub const WALLS: [Handle; 4] = [Handle::new("brick"), Handle::new("stone"), Handle::new("tile"), Handle::new("wood")];
pub const GROUND: [Handle; 2] = [Handle::new("cobbles"), Handle::new("paving")];
pub const CLOTHES: [Handle; 2] = [Handle::new("coat"), Handle::new("cloak")];
pub const LEAVES: Handle = Handle::new("leaves");
pub const SKY: Handle = Handle::new("sky");
pub const FENCE: Handle = Handle::new("fence");

/// Each texture's handle, side and mip chain.
pub fn generate() -> Vec<(Handle, u32, Vec<u8>)> {
    let mut random = Random(7);
    let handles = WALLS.into_iter().chain(GROUND).chain(CLOTHES).chain([LEAVES, FENCE, SKY]);
    let texture = |(number, handle): (u32, Handle)| {
        let side = if CLOTHES.contains(&handle) || handle == FENCE { 64 } else { 128 };
        let chain = mip_chain(side, side, |level, x, y| {
            let (x, y, course) = (x << level, y << level, 8 << (number % 2));
            let is_joint = y % course == 0 || (x + y / course * course).is_multiple_of(2 * course);
            let is_there = match handle {
                LEAVES => x.abs_diff(64) < 4 || hypotf(x as f32 - 64.0, y as f32 - 40.0) < random.between(10.0, 70.0),
                FENCE => x % 16 < 7 || y % 32 / 4 == 3,
                _ => true,
            };
            // Averaging would leave less noise and fainter joints at each smaller level.
            let shade = 9 + random.below(6 >> level.min(2)) - if is_joint { 6 >> level } else { 0 };
            if is_there { (16 * (1 + 4 * number % 15) + shade) as u8 } else { 0 }
        });
        (handle, side, chain)
    };
    (0..).zip(handles).map(texture).collect()
}
