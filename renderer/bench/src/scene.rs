//! The eight scenes, drawn as a game would draw them.

use crate::art::{ACTOR, FLOOR, Family, GLOW, IMAGES, MOTE, Pack};
use crate::random::Random;
use crate::street::Street;
use rushlight_commands::raw::{Art, CommandBuffer, FULL_LIGHT, GroupStore, Triangle};
use rushlight_commands::{Layer, Light, RenderGroup, Sort, Vec2};

/// The width of every scene.
pub const WIDTH: usize = 1280;
/// The height of every scene.
pub const HEIGHT: usize = 720;
/// The number of frames through which a scene cycles.
pub const FRAMES: usize = 4;

const FLOOR_COLUMNS: i32 = 21;
const FLOOR_ROWS: i32 = 47;
/// The floor covers the screen for any scroll up to (32, 16).
const SCROLLS: [(i32, i32); FRAMES] = [(3, 2), (10, 5), (21, 11), (28, 14)];
/// The round that a moving sprite walks in `still`.
const STROLL: [(i32, i32); FRAMES] = [(0, 0), (3, 2), (6, 0), (3, -2)];
const BACKGROUND: u8 = 3;

/// Which scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// A scrolling floor of diamonds and 1,000 sprites of 48×64, each with its own light level.
    Camp,
    /// A clear and 20,000 sprites of 32×32.
    Swarm,
    /// The camp and 200 unlit sprites of 96×96 at half opacity.
    Glow,
    /// The camp, lit only by a light map.
    Lightmap,
    /// The camp with 100 sprites.
    Sparse,
    /// The camp with every sprite rotated and scaled.
    Spin,
    /// The camp with a fixed camera and 2% of the sprites moving.
    Still,
    /// A view in perspective of 5,000 triangles.
    Street,
}

impl Kind {
    /// All of them, in the order of the report.
    pub const ALL: [Self; 8] =
        [Self::Camp, Self::Swarm, Self::Glow, Self::Lightmap, Self::Sparse, Self::Spin, Self::Still, Self::Street];

    /// Its name in the report and on the command line.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// One sprite in one frame.
#[derive(Clone, Copy)]
struct Thing {
    family: Family,
    image: u32,
    light: Light,
    opacity: f32,
    scale: f32,
    angle: f32,
    center: Vec2,
}

impl Thing {
    fn random(family: Family, kind: Kind, random: &mut Random) -> Self {
        let (image, level) = (random.below(IMAGES), random.below(32) as u8);
        let light = if kind == Kind::Lightmap { Light::Map } else { Light::Level(level) };
        Self { family, image, light, opacity: 1.0, scale: 1.0, angle: 0.0, center: Vec2::ZERO }
    }
}

/// A scene's art and sprites, and the command buffers that they make.
pub struct Scene {
    kind: Kind,
    pack: Pack,
    floor: Vec<Thing>,
    sprites: [Vec<Thing>; FRAMES],
    /// In eighths of a level, or empty.
    light_map: Vec<u8>,
    street: Option<Street>,
    frames: [CommandBuffer; FRAMES],
}

impl Scene {
    /// Generates a scene. It is the same on every run and every machine.
    pub fn new(kind: Kind) -> Self {
        let count = match kind {
            Kind::Swarm => 20_000,
            Kind::Sparse => 100,
            Kind::Street => 0,
            _ => 1_000,
        };
        Self::with_sprites(kind, count)
    }

    /// Generates a scene with another number of opaque sprites.
    pub fn with_sprites(kind: Kind, count: usize) -> Self {
        let mut scene = Self {
            kind,
            pack: Pack::generate(),
            floor: if matches!(kind, Kind::Swarm | Kind::Street) { Vec::new() } else { floor(kind) },
            sprites: sprites(kind, count),
            light_map: if kind == Kind::Lightmap { light_map() } else { Vec::new() },
            street: (kind == Kind::Street).then(Street::generate),
            frames: Default::default(),
        };
        let mut store = GroupStore::default();
        scene.frames = std::array::from_fn(|frame| {
            scene.push(&mut store, frame, Sort::Y).finish();
            store.buffer().clone()
        });
        scene
    }

    /// Which scene it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its palette and images.
    pub fn art(&self) -> Art<'_> {
        self.pack.art()
    }

    /// Its frames, sorted by y and ready for any back end.
    pub fn frames(&self) -> &[CommandBuffer; FRAMES] {
        &self.frames
    }

    /// How many triangles cover a pixel, on average over the screen and the frames.
    pub fn overdraw(&self) -> f64 {
        let covered = |triangle: &Triangle| {
            let [left, top, right, bottom] = triangle.bounds().intersect(self.frames[0].screen()).edges();
            (top..bottom).map(|y| (left..right).filter(|&x| triangle.covers(x, y)).count()).sum::<usize>()
        };
        let total: usize = self.frames.iter().flat_map(|frame| &frame.triangles).map(covered).sum();
        total as f64 / (FRAMES * WIDTH * HEIGHT) as f64
    }

    /// Pushes frame number `frame` into a new render group, which the caller then finishes.
    pub fn push<'a>(&'a self, store: &'a mut GroupStore, frame: usize, sort: Sort) -> RenderGroup<'a> {
        let mut group = RenderGroup::new(store, self.art(), WIDTH as u32, HEIGHT as u32);
        if let Some(street) = &self.street {
            group.clear(BACKGROUND);
            street.push(&mut group, frame);
            return group;
        }
        if self.light_map.is_empty() {
            // With every shade in the palette, an 8-bit peer can give the very same pixels.
            group.edit_palette(group.default_palette()).snap(true);
        } else {
            group.ambient(0);
            group.light_map().copy_from_slice(&self.light_map);
        }
        if self.floor.is_empty() {
            group.clear(BACKGROUND);
        }
        group.layer(Layer::new(1).scroll(SCROLLS[if self.kind == Kind::Still { 0 } else { frame }]));
        for tile in &self.floor {
            group.sprite(tile.family.handle, tile.center).frame(tile.image).light(tile.light);
        }
        group.layer(Layer::new(2).sort(sort));
        for thing in &self.sprites[frame] {
            let bottom = thing.center.y + thing.scale * (thing.family.size[1] / 2) as f32;
            let mut sprite = group.sprite(thing.family.handle, thing.center);
            sprite.frame(thing.image).light(thing.light).opacity(thing.opacity).sort_y(bottom);
            sprite.scale(thing.scale).rotate(thing.angle);
        }
        group
    }
}

fn floor(kind: Kind) -> Vec<Thing> {
    let mut random = Random(2);
    let tile = |at: i32| {
        let (column, row) = (at % FLOOR_COLUMNS, at / FLOOR_COLUMNS);
        Thing { center: (column * 64 + row % 2 * 32, row * 16).into(), ..Thing::random(FLOOR, kind, &mut random) }
    };
    (0..FLOOR_COLUMNS * FLOOR_ROWS).map(tile).collect()
}

fn sprites(kind: Kind, count: usize) -> [Vec<Thing>; FRAMES] {
    // Separate streams, so that the scenes built on the camp put its sprites in the same places.
    let (mut looks, mut turns) = (Random(3), Random(4));
    let family = if kind == Kind::Swarm { MOTE } else { ACTOR };
    let mut cast: Vec<_> = (0..count).map(|_| Thing::random(family, kind, &mut looks)).collect();
    if kind == Kind::Glow {
        cast.extend((0..200).map(|_| Thing {
            light: Light::Unlit,
            opacity: 0.5,
            ..Thing::random(GLOW, kind, &mut looks)
        }));
    }
    std::array::from_fn(|frame| {
        let mut places = Random(5 + if kind == Kind::Still { 0 } else { frame as u64 });
        let mut things = cast.clone();
        for (number, thing) in things.iter_mut().enumerate() {
            thing.center = Vec2::new(places.below(WIDTH as u32) as f32, places.below(HEIGHT as u32) as f32);
            match kind {
                Kind::Spin => (thing.scale, thing.angle) = (turns.between(0.5, 2.0), turns.angle()),
                Kind::Still if number % 50 == 0 => thing.center += Vec2::from(STROLL[frame]),
                _ => {}
            }
        }
        things
    })
}

fn light_map() -> Vec<u8> {
    let eighths = |at: usize| {
        let (x, y) = ((at % WIDTH) as f32 - 640.0, (at / WIDTH) as f32 - 360.0);
        ((f32::from(FULL_LIGHT) - libm::hypotf(x, 2.0 * y) / 32.0).max(0.0) * 8.0) as u8
    };
    (0..WIDTH * HEIGHT).map(eighths).collect()
}
