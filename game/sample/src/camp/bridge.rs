//! The bridge, which can be walked over and under. It runs along x, so its near side has the greater y.

use super::World;
use rushlight_api::SortKey;
use rushlight_api::pack::MapObject;
use rushlight_api::prelude::*;
use rushlight_kit::Obstacle;

/// The most that a floor can be above or below a walker's feet and still be stepped onto, in pixels.
const STEP: f32 = 24.0;
const POST_RADIUS: f32 = 0.08;
/// A height for sorting that is above every floor.
const OVER_ALL: f32 = 1e6;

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

/// Adds what stops someone who is `overhead`, or else someone on or near the ground.
pub fn add_obstacles(obstacles: &mut Vec<Obstacle>, world: World, overhead: bool) {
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
        let posts = pieces(world).filter(|piece| piece.role == Role::Post);
        obstacles.extend(posts.map(|post| Obstacle::Circle(post.place, POST_RADIUS)));
    }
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

/// Makes sort keys that put things on the right side of the bridge.
///
/// A flat key covers whatever is lower than itself within its range of screen rows. On isometric ground that range
/// also takes in things beside the floor, on both sides. So those on the near side count as taller than any floor, and
/// the rest as having no height.
pub struct Sorter<'a> {
    world: World<'a>,
    middle: f32,
    near_edge: f32,
}

impl<'a> Sorter<'a> {
    pub fn new(world: World<'a>) -> Self {
        let area = spans(world).next().map(|span| span.area).unwrap_or_default();
        Self { world, middle: area.y + area.height / 2.0, near_edge: area.max().y }
    }

    /// Whether something at `place`, with its feet at `height`, can be covered by the bridge's floors.
    pub fn is_beneath(&self, place: Vec2, height: f32) -> bool {
        height == 0.0 && place.y < self.near_edge
    }

    /// The key of a person or an object.
    pub fn standing(&self, place: Vec2, height: f32) -> SortKey {
        SortKey::upright(self.row(place), if self.is_beneath(place, height) { 0.0 } else { OVER_ALL })
    }

    pub fn piece(&self, piece: &Piece) -> SortKey {
        let (row, cell) = (self.row(piece.place), self.world.map.cell_size().y);
        match piece.role {
            // Twice the floor's own range, to take in everyone whose sprite can reach it. A nearer floor counts as
            // higher even on the way down, because it must hide the ends of the last one's beams.
            Role::Floor => SortKey::flat(row - cell, row + cell, row),
            Role::Rail => SortKey::upright(row, if piece.place.y > self.middle { OVER_ALL } else { 0.0 }),
            // A post stands where two rails meet, and goes under both.
            Role::Post => SortKey::upright(row - cell / 2.0, 0.0),
        }
    }

    fn row(&self, place: Vec2) -> f32 {
        self.world.projection.to_pixels(place).y
    }
}
