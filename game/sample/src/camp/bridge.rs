//! The bridge, which can be walked over and under. It runs along x, so its near side has the greater y.

use super::World;
use rushlight_api::pack::MapObject;
use rushlight_api::prelude::*;
use rushlight_kit::Obstacle;

/// The most that a floor can be above or below a walker's feet and still be stepped onto, in pixels.
const STEP: f32 = 24.0;
const POST_RADIUS: f32 = 0.08;
/// In cells: more than a run covers in a tick, even at one tick a second.
const REACH: f32 = 4.5;

/// A ramp or the deck.
struct Span {
    area: Rect,
    /// In pixels, at the low and the high end of x.
    heights: [f32; 2],
}

fn parts(world: World<'_>) -> impl Iterator<Item = MapObject<'_>> {
    world.map.layer("bridge").into_iter().flat_map(|layer| layer.objects())
}

fn spans(world: World) -> impl Iterator<Item = Span> {
    parts(world).filter(|part| part.rect().width > 0.0).map(|part| Span {
        area: part.rect(),
        heights: ["height0", "height1"].map(|name| part.properties().number(name).unwrap_or(0.0)),
    })
}

/// The height of the floor at `place` for someone whose feet were at `height`: the bridge's, or else the ground's.
pub fn floor(world: World, place: Vec2, height: f32) -> f32 {
    let surface = |Span { area, heights: [low, high] }| low + (high - low) * (place.x - area.x) / area.width;
    let mut floors = spans(world).filter(|span| span.area.contains(place)).map(surface);
    floors.find(|floor| (floor - height).abs() <= STEP).unwrap_or(0.0)
}

/// Adds what stops someone at `place` who is `overhead`, or else on or near the ground.
pub fn add_obstacles(obstacles: &mut Vec<Obstacle>, world: World, place: Vec2, overhead: bool) {
    if spans(world).all(|span| Obstacle::Rect(span.area).distance(place).0 > REACH) {
        return;
    }
    for Span { area, heights } in spans(world) {
        let is_ramp = heights[0] != heights[1];
        if is_ramp || overhead {
            obstacles.extend([area.y, area.max().y].map(|y| Obstacle::Rect(Rect { y, height: 0.0, ..area })));
        }
        // A ramp is entered only at its foot.
        if is_ramp && !overhead {
            let x = if heights[1] > heights[0] { area.max().x } else { area.x };
            obstacles.push(Obstacle::Rect(Rect { x, width: 0.0, ..area }));
        }
    }
    if !overhead {
        obstacles.extend(posts(world));
    }
}

/// Adds what a path over the ground must go around: the ramps and the posts.
pub fn add_footprint(obstacles: &mut Vec<Obstacle>, world: World) {
    let ramps = spans(world).filter(|span| span.heights[0] != span.heights[1]);
    obstacles.extend(ramps.map(|ramp| Obstacle::Rect(ramp.area)).chain(posts(world)));
}

fn posts(world: World<'_>) -> impl Iterator<Item = Obstacle> {
    pieces(world).filter(|piece| piece.role == Role::Post).map(|post| Obstacle::Circle(post.place, POST_RADIUS))
}

/// The ground just beyond whichever end of the bridge makes the shorter way from `place`, on it, to `goal`.
pub fn way_down(world: World, place: Vec2, goal: Vec2) -> Option<Vec2> {
    let feet = spans(world).filter_map(|Span { area, heights }| match heights {
        [0.0, _] => Some(Vec2::new(area.x - 0.5, area.center().y)),
        [_, 0.0] => Some(Vec2::new(area.max().x + 0.5, area.center().y)),
        _ => None,
    });
    let length = |foot: &Vec2| place.distance(*foot) + foot.distance(goal);
    feet.min_by(|a, b| length(a).total_cmp(&length(b)))
}

/// One sprite of the bridge.
pub struct Piece<'a> {
    pub sprite: &'a str,
    pub place: Vec2,
    pub height: f32,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Floor,
    Rail,
    Post,
}

pub fn pieces(world: World<'_>) -> impl Iterator<Item = Piece<'_>> {
    parts(world).filter_map(|part| {
        let (sprite, height) = (part.properties().text("sprite")?, part.properties().number("height").unwrap_or(0.0));
        let role = match part.properties().text("kind") {
            Some("flat") => Role::Floor,
            _ if height > 0.0 => Role::Rail,
            _ => Role::Post,
        };
        Some(Piece { sprite, place: part.position(), height, role })
    })
}

/// Where something is in a cross-section of the bridge, from back to front.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tier {
    Behind,
    FarSide,
    Beneath,
    NearPosts,
    Floor,
    Above,
    NearRail,
    InFront,
}

/// Makes sort keys that put things on the right side of the bridge.
///
/// The bridge slants across the screen, so no one row says what is in front of it. But a flat key is compared by
/// height with everything in its range of rows, while upright keys are compared with each other by row. So the pieces
/// are flat, all else is upright, and every height is a [`Tier`].
pub struct Sorter<'a> {
    world: World<'a>,
    /// The corners of the ground that the bridge covers.
    min: Vec2,
    max: Vec2,
}

impl<'a> Sorter<'a> {
    pub fn new(world: World<'a>) -> Self {
        let corners = spans(world).map(|span| (span.area.min(), span.area.max()));
        let join = |(min, max): (Vec2, Vec2), (start, end): (Vec2, Vec2)| {
            (Vec2::new(min.x.min(start.x), min.y), Vec2::new(max.x.max(end.x), max.y))
        };
        let (min, max) = corners.reduce(join).unwrap_or_default();
        Self { world, min, max }
    }

    /// Whether something at `place`, with its feet at `height`, can be covered by the bridge's floors.
    pub fn is_covered(&self, place: Vec2, height: f32) -> bool {
        self.tier(place, height) < Tier::Floor
    }

    /// The key of a person or an object.
    pub fn standing(&self, place: Vec2, height: f32) -> SortKey {
        let tier = self.tier(place, height);
        // On or under the bridge, one counts as standing at its far edge. Otherwise a long shadow could put one in
        // front of a torch that is itself in front of the bridge, and no order would satisfy all three.
        let within = tier == Tier::Beneath || height > 0.0;
        let row = self.row(if within { Vec2::new(place.x, self.min.y) } else { place });
        // For the same reason, one about to step onto the first ramp is never behind its far corner.
        let row = if tier == Tier::Above { row.max(self.row(self.min)) } else { row };
        SortKey::upright(row, f32::from(tier as u8))
    }

    pub fn piece(&self, piece: &Piece) -> SortKey {
        let tier = match piece.role {
            Role::Floor => Tier::Floor,
            _ if piece.place.y < self.min.y.midpoint(self.max.y) => Tier::FarSide,
            Role::Post => Tier::NearPosts,
            Role::Rail => Tier::NearRail,
        };
        // Within a tier the nearer piece is on top, where it hides the ends of the last one's beams.
        let along = (piece.place.x - self.min.x) / (self.max.x - self.min.x + 1.0);
        let margin = Vec2::new(1.0, 1.0);
        SortKey::flat(self.row(self.min - margin), self.row(self.max + margin), f32::from(tier as u8) + along)
    }

    fn tier(&self, place: Vec2, height: f32) -> Tier {
        if place.y >= self.max.y && self.row(place) > self.row(self.min) {
            Tier::InFront
        } else if place.y < self.min.y || place.x < self.min.x - 0.5 {
            Tier::Behind
        } else if height == 0.0 && place.x > self.min.x && place.x < self.max.x {
            Tier::Beneath
        } else {
            Tier::Above
        }
    }

    fn row(&self, place: Vec2) -> f32 {
        self.world.projection.to_pixels(place).y
    }
}
