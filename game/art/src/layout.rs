//! Where everything in the camp stands.
//!
//! Spots are screen pixels from the middle of the map, which is also the middle of the opening
//! view, since that view is what they are composed for.

use crate::math::{Dice, V3, noise, v};
use crate::models::TILE;

pub type Spot = (f32, f32);

/// Cells along each side of the map.
pub const SIZE: i32 = 38;
/// The radius in tiles of the clearing that people can walk in.
pub const CLEARING: f32 = 12.;
pub const BONFIRE: Spot = (-52., -6.);
pub const WAYPOINT: Spot = (176., 78.);
/// The bridge runs along +x through this row of cells, from this column.
pub const BRIDGE_START: (i32, i32) = (SIZE / 2 - 4, SIZE / 2 - 7);

pub const VILLAGERS: [(&str, Spot); 3] = [("smith", (-168., 8.)), ("seer", (104., 62.)), ("herbalist", (62., -40.))];

const TORCHES: [Spot; 12] = [
    (-118., -66.),
    (-238., 22.),
    (120., -30.),
    (226., -8.),
    (-146., 102.),
    (76., 150.),
    (194., -72.),
    (300., 128.),
    (-372., -66.),
    (396., -118.),
    (44., -182.),
    (446., 56.),
];

const FURNITURE: &[(&str, Spot)] = &[
    ("pavilion", (-52., -96.)),
    ("tent-x", (-208., -58.)),
    ("tent-y", (106., -92.)),
    ("pavilion-blue", (388., 92.)),
    ("tent-x", (-346., -108.)),
    ("banner", (-132., -84.)),
    ("banner", (44., -82.)),
    ("banner-blue", (250., 62.)),
    ("banner-blue", (320., 70.)),
    ("stash", (-12., -60.)),
    ("bench-y", (-104., -26.)),
    ("bench-x", (-98., 26.)),
    ("cauldron", (-22., 44.)),
    ("anvil", (-198., 16.)),
    ("woodpile", (-222., 44.)),
    ("barrels", (-146., -52.)),
    ("rack", (160., -60.)),
    ("crates", (292., -6.)),
    ("cart", (6., 112.)),
    ("barrels", (452., 108.)),
    ("crates", (-416., -88.)),
    ("birch", (-286., 34.)),
    ("oak", (-262., -128.)),
    ("pine", (-146., -160.)),
    ("pine-tall", (-196., -176.)),
    ("pine-young", (196., -218.)),
    ("birch", (-12., -204.)),
    ("pine", (-92., -196.)),
    ("pine-young", (286., 206.)),
    ("pine", (-304., 236.)),
    ("pine-young", (-236., 226.)),
    ("oak", (486., 196.)),
    ("boulder", (-196., 72.)),
    ("rocks", (-78., 132.)),
    ("rocks", (-236., 132.)),
    ("boulder", (118., 176.)),
    ("rocks", (236., 122.)),
    ("bush", (-306., 44.)),
    ("bush", (170., 170.)),
    ("bush", (-168., 172.)),
    ("bush", (292., 44.)),
    ("bush", (-306., 150.)),
    ("fern", (-168., 86.)),
    ("fern", (46., 162.)),
    ("fern", (-256., 52.)),
    ("fern", (222., 150.)),
    ("fern", (-206., 152.)),
    ("fern", (-52., 146.)),
];

/// Each path's half width, and its course.
const PATHS: &[(f32, &[Spot])] = &[
    (92., &[(-62., -8.), (-30., -4.)]),
    (30., &[(-10., 10.), (70., 14.), (150., -24.), (256., -80.), (400., -150.), (520., -190.), (760., -300.)]),
    (24., &[(20., 14.), (90., 52.), (176., 78.), (270., 104.), (350., 122.)]),
    (27., &[(-60., 0.), (-170., -8.), (-240., 0.), (-310., -54.), (-306., -84.)]),
    (24., &[(-50., -10.), (-44., -74.)]),
    (20., &[(0., -20.), (76., -72.)]),
    (15., &[(-60., 30.), (-84., 76.), (-112., 116.)]),
    (15., &[(270., 100.), (400., 30.), (440., 6.)]),
    (14., &[(14., -50.), (26., -130.), (86., -172.)]),
];

const STREAM: &[Spot] = &[
    (-1000., -30.),
    (-720., 30.),
    (-540., 10.),
    (-400., 62.),
    (-290., 88.),
    (-200., 112.),
    (-120., 150.),
    (-30., 182.),
    (60., 214.),
    (150., 280.),
    (170., 370.),
    (280., 520.),
];

/// A spot as a point on the ground in model space.
pub fn ground((x, y): Spot) -> V3 {
    v(x, y * 2., 0.)
}

/// A spot in cells from the map's top corner.
pub fn cell((x, y): Spot) -> (f32, f32) {
    (SIZE as f32 / 2. + y / 32. + x / 64., SIZE as f32 / 2. + y / 32. - x / 64.)
}

pub fn spot(x: f32, y: f32) -> Spot {
    ((x - y) * 32., (x + y - SIZE as f32) * 16.)
}

/// The distance from a course, and how far along it the nearest point lies.
fn follow(course: &[Spot], p: V3) -> (f32, f32) {
    let (mut nearest, mut travelled) = ((f32::MAX, 0.), 0.);
    for pair in course.windows(2) {
        let (a, b) = (ground(pair[0]), ground(pair[1]));
        let t = (p - a).dot(b - a) / (b - a).dot(b - a);
        let distance = (p - a.mix(b, t)).length();
        if distance < nearest.0 {
            nearest = (distance, travelled + t * (b - a).length());
        }
        travelled += (b - a).length();
    }
    nearest
}

/// The distance outside the nearest path; negative on it.
pub fn path_distance(p: V3) -> f32 {
    PATHS.iter().map(|(half, course)| follow(course, p).0 - half).fold(f32::MAX, f32::min)
}

/// The distance outside the water, and the distance downstream.
pub fn stream(p: V3) -> (f32, f32) {
    let (distance, along) = follow(STREAM, p + v(0., 12. * noise(p * 0.012), 0.));
    (distance - 33. + 4. * noise(p * 0.04), along)
}

/// The lengths of palisade: the object, its first cell corner, and how many tiles it runs.
pub const PALISADES: [(&str, (i32, i32), i32); 2] = [("palisade-y", (13, 17), 4), ("palisade-x", (11, 21), 2)];

/// Every object, with its starting mode.
pub fn objects() -> Vec<(&'static str, &'static str, Spot)> {
    let mut all = vec![("bonfire", "on", BONFIRE), ("waypoint", "nu", WAYPOINT)];
    all.extend(TORCHES.map(|at| ("torch", "on", at)));
    all.extend(FURNITURE.iter().map(|&(name, at)| (name, "nu", at)));
    for (name, (x, y), length) in PALISADES {
        for along in (0..length).map(|i| i as f32 + 0.5) {
            let (dx, dy) = if name == "palisade-x" { (along, 0.) } else { (0., along) };
            all.push((name, "nu", spot(x as f32 + dx, y as f32 + dy)));
        }
    }
    let mut dice = Dice::new(21);
    for _ in 0..5000 {
        let at = (dice.range(-850., 850.).round(), dice.range(-425., 425.).round());
        let p = ground(at);
        let tiles = p.length() / TILE;
        // Trees to the south stand farther out, or their crowns would hide the clearing.
        let forest = tiles > CLEARING + 0.3 + 1.8 * p.unit().y.max(0.);
        let (x, y) = cell(at);
        let by_bridge = (y - BRIDGE_START.1 as f32).abs() < 2.2 && (x - BRIDGE_START.0 as f32 - 5.5).abs() < 7.;
        let room = if forest { 64. } else { 70. };
        let crowded = all.iter().any(|other| (ground(other.2) - p).length() < room);
        let in_view = at.0.abs() < 330. && at.1.abs() < 190.;
        if tiles > SIZE as f32 / 2. - 1.4
            || crowded
            || by_bridge
            || in_view
            || stream(p).0 < 14.
            || path_distance(p) < 20.
        {
            continue;
        }
        let kinds: &[&str] = if forest {
            &["pine", "pine", "pine-tall", "pine-tall", "pine-young", "pine", "oak", "oak", "birch"]
        } else {
            &["fern", "fern", "fern", "bush", "bush", "rocks", "pine-young"]
        };
        all.push((dice.pick(kinds), "nu", at));
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_64_by_32_pixels() {
        assert_eq!(cell((0., 0.)), (19., 19.));
        assert_eq!(spot(20., 19.), (32., 16.));
        assert_eq!(cell((-32., 16.)), (19., 20.));
    }

    #[test]
    fn twelve_torches_burn_and_nothing_stands_in_the_stream() {
        let objects = objects();
        assert_eq!(objects.iter().filter(|o| (o.0, o.1) == ("torch", "on")).count(), 12);
        for (name, _, at) in objects.into_iter().filter(|o| !["rocks", "boulder"].contains(&o.0)) {
            assert!(stream(ground(at)).0 > 0., "{name} at {at:?}");
        }
    }
}
