//! Writes the skirmish's field, a ruined shrine in a clearing, as a Tiled map.

mod floor;

use crate::canvas::{Pixel, positions};
use crate::ground::{self, CELL};
use crate::layout;
use crate::map::{Layers, float, solid, text, tileset};
use crate::math::Dice;
use crate::output::Output;
use std::io;

/// Cells along each side of the map.
const SIZE: i32 = 26;
/// Cells of scenery on each side of the field.
const BORDER: i32 = 6;

/// The field, with +x to the right. `.` is open, `~` is water, `#` is thicket, and [`piece`] names the rest.
const FIELD: [&str; 14] = [
    "###C...A...C##",
    "##...B...B...#",
    "#.x..........f",
    "..c..........o",
    "o.s........s..",
    "..............",
    ".~~..B...B....",
    "~~~....s...xx.",
    "~~~.y.........",
    ".~..y.....f...",
    "..............",
    "b...B.....B..r",
    "#.r..........#",
    "##b.......o.##",
];

const UNITS: [(&str, &str, (i32, i32)); 7] = [
    ("knight", "ally", (13, 16)),
    ("seer", "ally", (12, 17)),
    ("herbalist", "ally", (14, 16)),
    ("brigand", "foe", (12, 10)),
    ("brigand", "foe", (14, 10)),
    ("knifer", "foe", (10, 9)),
    ("hexer", "foe", (13, 8)),
];

/// What [`FIELD`] shows at a cell of the map.
fn mark(x: i32, y: i32) -> u8 {
    let row = FIELD.get((y - BORDER) as usize);
    row.and_then(|row| row.as_bytes().get((x - BORDER) as usize)).copied().unwrap_or(b'#')
}

/// The sprite that a mark stands for, and the radius of its light in cells.
fn piece(mark: u8) -> Option<(&'static str, i32)> {
    Some(match mark {
        b'A' => ("shrine/altar", 3),
        b'B' => ("shrine/brazier", 4),
        b'C' => ("shrine/column", 0),
        b'c' => ("shrine/column-broken", 0),
        b's' => ("shrine/stump", 0),
        b'f' => ("shrine/fallen", 0),
        b'x' => ("shrine/wall-x", 0),
        b'y' => ("shrine/wall-y", 0),
        b'o' => ("objects/boulder-nu", 0),
        b'r' => ("objects/rocks-nu", 0),
        b'b' => ("objects/bush-nu", 0),
        _ => return None,
    })
}

fn middle(x: i32, y: i32) -> (f32, f32) {
    (x as f32 + 0.5, y as f32 + 0.5)
}

fn scenery(map: &mut Layers) {
    let mut place = |sprite: &str, at, light| {
        let mut properties = vec![text("sprite", sprite)];
        properties.extend((light > 0).then(|| float("light", light)));
        map.point("piece", at, &properties);
    };
    place("shrine/arch", (13.5, 5.4), 0);
    for (sprite, x) in [("wall-x", 9), ("wall-x", 10), ("wall-x", 16), ("wall-x", 17)] {
        place(&format!("shrine/{sprite}"), middle(x, 5), 0);
    }
    let mut dice = Dice::new(8);
    for (x, y) in positions([0, 0, SIZE, SIZE]) {
        let at = middle(x, y);
        if let Some((sprite, light)) = piece(mark(x, y)) {
            place(sprite, at, light);
        }
        let behind_altar = (9..18).contains(&x) && (4..6).contains(&y);
        let on_path = (12..15).contains(&x) && y > 19;
        if mark(x, y) != b'#' || behind_altar || on_path || (at.0 - 13.).hypot(at.1 - 13.) > 12. {
            continue;
        }
        // A tree stands only where its crown, which reaches four cells up the screen, hides no open cell.
        let hides = (0..=4).any(|up| [(0, 0), (1, 0), (0, 1)].iter().any(|d| mark(x - up - d.0, y - up - d.1) == b'.'));
        let by_field = positions([-1, -1, 2, 2]).any(|(dx, dy)| mark(x + dx, y + dy) != b'#');
        let (kinds, share): (&[&str], f32) = if hides || by_field {
            (
                &["bush", "bush", "bush", "fern", "fern", "fern", "fern", "rocks", "boulder"],
                if by_field { 0.9 } else { 0.4 },
            )
        } else if x + y > SIZE - 4 {
            // Broad crowns would lean over the field from its sides.
            (&["pine", "pine-young"], 0.55)
        } else {
            (&["pine", "pine", "pine-tall", "pine-young", "pine-young", "oak", "birch"], 0.5)
        };
        if dice.chance(share) {
            let at = (at.0 + dice.range(-0.25, 0.25), at.1 + dice.range(-0.25, 0.25));
            place(&format!("objects/{}-nu", dice.pick(kinds)), at, 0);
        }
    }
}

fn units(map: &mut Layers) {
    for (unit, side, (x, y)) in UNITS {
        map.point("unit", middle(x, y), &[text("unit", unit), text("side", side)]);
    }
}

pub fn write(out: &Output) -> io::Result<()> {
    // Tiles are cut by the camp's cell numbers, and the two maps share their middle.
    const SHIFT: i32 = (layout::SIZE - SIZE) / 2;
    let painting = floor::paint();
    let (mut tiles, mut notes, mut ids) = (Vec::new(), String::new(), Vec::new());
    for (x, y) in positions([0, 0, SIZE, SIZE]) {
        let tile = ground::tile(&painting, x + SHIFT, y + SHIFT);
        if positions(CELL).all(|(x, y)| tile.get(x, y) == Pixel::Clear) {
            ids.push(0);
            continue;
        }
        if mark(x, y) != b'.' {
            notes += &solid(tiles.len());
        }
        tiles.push(tile);
        ids.push(tiles.len());
    }
    tileset(out, "shrine", &tiles, 24, &notes)?;
    let mut map = Layers::default();
    map.tiles("ground", &ids);
    map.group("scenery", scenery);
    map.group("units", units);
    out.file("skirmish.tmx", map.finished(SIZE, &[(1, "shrine")]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_can_walk_to_every_other() {
        let mut reached = vec![UNITS[0].2];
        let mut next = 0;
        while let Some(&(x, y)) = reached.get(next) {
            next += 1;
            for cell in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
                if mark(cell.0, cell.1) == b'.' && !reached.contains(&cell) {
                    reached.push(cell);
                }
            }
        }
        for (name, _, (x, y)) in UNITS {
            assert!(mark(x, y) == b'.' && reached.contains(&(x, y)), "{name}");
        }
    }
}
