//! Tests of the plan and of the town that it makes.

use super::*;
use crate::math::V3;

const PLAN: &str = include_str!("../../town.toml");

#[test]
fn a_mistake_is_reported_with_its_line_and_remedy() {
    for (right, wrong, remedy) in [
        ("steps = 20", "steps = 12", "make 18 or more"),
        ("kind = \"well\"", "kind = \"wel\"", "no prop is called `wel`; choose from arch,"),
        ("paving = \"dirt\"", "paving = \"mud\"", "expected one of `street`"),
        ("storeys = 3", "stories = 3", "unknown field `stories`"),
        ("storeys = 3", "storeys = 0", "write 1 or more"),
        ("[-2.8, -6, 2.8, 22]", "[2.8, -6, -2.8, 22]", "write [west, north, east, south]"),
        ("[0, 0, 16]", "[0, 16]", "write [x, y, z]"),
        ("[0, 0, 16]", "[0, nan, 16]", "from -100 to 100"),
        ("pattern = 6", "pattern = 8", "from 0 to 7"),
        ("[-11, 0, 1]", "[-14, 0, 1]", "in no room's wall"),
        ("name = \"stair\"", "name = \"yard\"", "`yard` is used again"),
    ] {
        let line = PLAN.lines().position(|line| line.contains(right)).unwrap() + 1;
        let fault = Plan::read(PLAN.replacen(right, wrong, 1).as_bytes()).err().unwrap();
        assert!(fault.starts_with(&format!("line {line}: ")) && fault.contains(remedy), "{wrong}: {fault}");
    }
    let fault = Plan::read(b"version = 2\nmoats = []").err().unwrap();
    assert!(fault.contains("plans of version 1"), "{fault}");
}

/// Whether a ray meets the front of a triangle.
fn meets([a, b, c]: [V3; 3], from: V3, along: V3) -> bool {
    let inside = |p: V3, q: V3| (p - from).cross(q - from).dot(along) <= 0.;
    (b - a).cross(c - a).dot(from - a) > 0. && inside(a, b) && inside(b, c) && inside(c, a)
}

#[test]
fn every_road_has_ground_and_is_walled_in_on_all_sides() {
    let plan = Plan::read(PLAN.as_bytes()).unwrap();
    let solid = build(&plan).faces.into_iter().filter(|face| face.material.solid);
    let triangles: Vec<_> =
        solid.flat_map(|face| weld::triangles(face.corners)).map(|t| t.map(|c| c.position)).collect();
    let level = (0..12).map(|i| (i as f32 * 0.52).sin_cos()).map(|(s, c)| v(s, 0., c));
    let eyes: Vec<_> = sight::viewpoints(&plan).into_iter().filter(|eye| eye.y < 1. && eye.z > -18.).collect();
    assert!(eyes.len() > 50);
    for eye in eyes {
        for along in level.clone().chain([v(0.01, -1., 0.02)]) {
            assert!(triangles.iter().any(|&t| meets(t, eye, along)), "open from {eye:?} towards {along:?}");
        }
    }
}
