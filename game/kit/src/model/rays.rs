//! Finds what stands between two points, for shadows.
//!
//! The body's queries would serve, but they are an optional feature, and a level is lit without it.

use rushlight_api::Vec3;

const LEAF: usize = 4;

/// A triangle that casts a shadow.
#[derive(Clone, Copy)]
pub(super) struct Caster {
    pub corners: [Vec3; 3],
    /// The node of the door that it belongs to.
    pub door: Option<u32>,
}

/// How a ray fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passage {
    Clear,
    /// Only this door is in the way.
    Door(u32),
    Blocked,
}

/// Nodes are stored depth first, so a ray that enters one goes on to the next, and needs no stack.
struct Node {
    min: Vec3,
    max: Vec3,
    /// Where a ray that misses goes on.
    after: u32,
    /// Of its casters. Only a leaf has any.
    first: u32,
    count: u32,
}

/// A tree of boxes around triangles.
pub(super) struct Casters {
    nodes: Vec<Node>,
    casters: Vec<Caster>,
}

impl Casters {
    pub fn new(mut casters: Vec<Caster>) -> Self {
        casters.retain(|caster| caster.corners.iter().all(|corner| corner.is_finite()));
        let mut nodes = Vec::with_capacity(casters.len());
        split(&mut nodes, &mut casters, 0);
        Self { nodes, casters }
    }

    /// What lies on the way from `from` to `to`. Triangles block from both sides.
    pub fn between(&self, from: Vec3, to: Vec3) -> Passage {
        let way = to - from;
        // A huge number instead of infinity, which would give NaN for a ray in the plane of a box's side.
        let over = |along: f32| if along.abs() < 1e-12 { 1e12 } else { 1.0 / along };
        let scale = Vec3::new(over(way.x), over(way.y), over(way.z));
        let (mut at, mut passage) = (0, Passage::Clear);
        while let Some(node) = self.nodes.get(at) {
            let (enter_x, leave_x) = slab(node.min.x, node.max.x, from.x, scale.x);
            let (enter_y, leave_y) = slab(node.min.y, node.max.y, from.y, scale.y);
            let (enter_z, leave_z) = slab(node.min.z, node.max.z, from.z, scale.z);
            let (enter, leave) = (most(most(enter_x, enter_y), enter_z), least(least(leave_x, leave_y), leave_z));
            if most(enter, 0.0) > least(leave, 1.0) {
                at = node.after as usize;
                continue;
            }
            for caster in &self.casters[node.first as usize..][..node.count as usize] {
                if crosses(&caster.corners, from, way) {
                    let Some(door) = caster.door else { return Passage::Blocked };
                    passage = Passage::Door(door);
                }
            }
            at += 1;
        }
        passage
    }
}

// `f32::min` and `max` take three instructions each to deal with NaN, and these take one.
#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn slab(min: f32, max: f32, from: f32, scale: f32) -> (f32, f32) {
    let (a, b) = ((min - from) * scale, (max - from) * scale);
    (least(a, b), most(a, b))
}

/// Halves `casters` along their longest side, so the depth is logarithmic whatever the model.
fn split(nodes: &mut Vec<Node>, casters: &mut [Caster], first: usize) {
    let corners = casters.iter().flat_map(|caster| caster.corners);
    let (min, max) =
        corners.fold((Vec3::splat(f32::MAX), Vec3::splat(f32::MIN)), |(min, max), at| (min.min(at), max.max(at)));
    let (own, count, margin) = (nodes.len(), casters.len(), Vec3::splat(1e-4));
    nodes.push(Node { min: min - margin, max: max + margin, after: 0, first: first as u32, count: count as u32 });
    if count > LEAF {
        let size = max - min;
        let sides = [(size.x, Vec3::X), (size.y, Vec3::Y), (size.z, Vec3::Z)];
        let (_, axis) = sides.into_iter().fold(sides[0], |best, side| if side.0 > best.0 { side } else { best });
        let along = |&Caster { corners: [a, b, c], .. }: &Caster| (a + b + c).dot(axis);
        casters.select_nth_unstable_by(count / 2, |a, b| along(a).total_cmp(&along(b)));
        let (near, far) = casters.split_at_mut(count / 2);
        nodes[own].count = 0;
        split(nodes, near, first);
        split(nodes, far, first + count / 2);
    }
    nodes[own].after = nodes.len() as u32;
}

/// Möller and Trumbore's test, a little generous so that no ray slips between two triangles.
#[inline]
fn crosses(&[a, b, c]: &[Vec3; 3], from: Vec3, way: Vec3) -> bool {
    const SLACK: f32 = 1e-4;
    let (first, second, start) = (b - a, c - a, from - a);
    let across = way.cross(second);
    let scale = 1.0 / first.dot(across);
    let u = start.dot(across) * scale;
    if !(-SLACK..=1.0 + SLACK).contains(&u) {
        return false;
    }
    let along = start.cross(first);
    let v = way.dot(along) * scale;
    v >= -SLACK && u + v <= 1.0 + SLACK && (0.0..=1.0).contains(&(second.dot(along) * scale))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::Random;

    #[test]
    fn the_tree_finds_what_testing_every_triangle_finds() {
        let mut random = Random::new(7);
        let mut near = |center: Vec3, reach: f32| center + Vec3::from([(); 3].map(|()| random.range(-reach..reach)));
        let casters: Vec<_> = (0..500)
            .map(|_| {
                let center = near(Vec3::ZERO, 10.0);
                Caster { corners: [(); 3].map(|()| near(center, 1.5)), door: None }
            })
            .collect();
        let (tree, mut blocked) = (Casters::new(casters.clone()), 0);
        for ray in 0..1000 {
            let from = near(Vec3::ZERO, 10.0);
            let to = if ray % 4 == 0 { from + Vec3::Y * 8.0 } else { near(from, 8.0) };
            let is_blocked = casters.iter().any(|caster| crosses(&caster.corners, from, to - from));
            assert_eq!(tree.between(from, to) == Passage::Blocked, is_blocked);
            blocked += u32::from(is_blocked);
        }
        assert!((100..900).contains(&blocked), "{blocked}");
        assert_eq!(Casters::new(Vec::new()).between(Vec3::ZERO, Vec3::X), Passage::Clear);
    }
}
