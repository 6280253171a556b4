//! A platformer: lead the fox over thorns and water to the campfire, and gather embers on the way.
//!
//! The whole level is `data/level.tmx`, which Tiled opens. Places are in its cells, and speeds in cells a second.

use rushlight_api::pack::Map;
use rushlight_api::prelude::*;
use rushlight_kit::{Burst, Camera, Collider, Particles, Projection, Solids, draw_map_layer, slide};

/// The box that collides. It is smaller than the fox looks, which forgives a near miss.
const FOX: Vec2 = Vec2::new(0.7, 0.7);
/// A jump still works for this many ticks after the ground has ended ("coyote time"), and a press waits this long
/// for the ground to come. Without them, players feel that the game drops their jumps.
const GRACE: u32 = 6;
// Entries of `data/palette.gpl`.
const INK: u8 = 249;
const RED: u8 = 252;
const GOLD: u8 = 253;
const CREAM: u8 = 254;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Playing,
    Lost,
    Won,
}

#[derive(Default, Serialize, Deserialize)]
struct Platformer {
    phase: Phase,
    ticks: u32,
    /// The middle of its box.
    fox: Vec2,
    velocity: Vec2,
    faces_left: bool,
    /// Both count down from `GRACE`: one since it stood on the ground, and one since jump was pressed.
    footing: u32,
    jump_wish: u32,
    /// The ids that Tiled gave the gathered embers. They stay right while the map is edited.
    gathered: OrderedSet<u32>,
    camera: Camera,
    sparks: Particles,
    /// This follows from the map, so it is left out of the state.
    #[serde(skip)]
    solids: Solids,
}

impl Platformer {
    fn restart(&mut self, map: Map) {
        let start = map.objects().find(|object| object.class() == "start");
        *self = Self { fox: start.map_or(Vec2::new(1.0, 1.0), |start| start.position()), ..Self::default() };
    }

    fn run_and_jump(&mut self, input: &Input) {
        // Easing toward the wanted speed gives the fox a little weight.
        let way = input.movement().x;
        self.velocity.x += (way * tweak!(7.0) - self.velocity.x) * tweak!(0.25);
        if way != 0.0 {
            self.faces_left = way < 0.0;
        }

        if input.pressed(Key::Space) || input.pressed(PadButton::South) {
            self.jump_wish = GRACE;
        }
        if self.jump_wish > 0 && self.footing > 0 {
            (self.velocity.y, self.jump_wish, self.footing) = (-tweak!(18.5), 0, 0);
        }
        self.jump_wish = self.jump_wish.saturating_sub(1);

        // Letting go on the way up makes gravity stronger, so a tap is a hop.
        let is_cut_short = self.velocity.y < 0.0 && !input.held(Key::Space) && !input.held(PadButton::South);
        let gravity = tweak!(50.0) * if is_cut_short { 3.0 } else { 1.0 };
        self.velocity.y = (self.velocity.y + gravity * input.dt()).min(20.0);
    }

    fn collide(&mut self, map: Map, dt: f32) {
        // The kit finds the tiles whose `solid` or `one_way` property is set, and walls in the map's edges.
        let mut obstacles = Vec::new();
        self.solids.update(map);
        self.solids.add_near(&mut obstacles, map, self.fox, 1.0);
        let moved = slide(self.fox, Collider::Box(FOX), self.velocity * dt, &obstacles);
        (self.fox, self.velocity) = (moved.position, moved.deflect(self.velocity));
        self.footing = if moved.is_on_ground() { GRACE } else { self.footing.saturating_sub(1) };
    }

    fn touch_things(&mut self, map: Map, random: &mut Random) {
        let (projection, burst) = (Projection::of(map), Burst::new(24).speed(30.0..110.0).gravity((0, 160)));
        for object in map.objects() {
            let distance = object.position().distance(self.fox);
            match object.class() {
                // `insert` is true only the first time, so an ember bursts once.
                "ember" if distance < 0.9 && self.gathered.insert(object.id()) => {}
                "campfire" if distance < 1.9 => self.phase = Phase::Won,
                _ => continue,
            }
            self.sparks.emit(&burst, projection.to_pixels(object.position()), random);
        }
        // Thorns and water fill only the lower part of their cells, so a point above the fox's middle is tested.
        if map.tiles_at(self.fox.x as i32, (self.fox.y - 0.15) as i32).any(|tile| tile.class() == "deadly") {
            self.phase = Phase::Lost;
            self.camera.shake(6.0, 0.4);
        }
    }

    fn draw_things(&self, frame: &mut Frame, map: Map) {
        let projection = Projection::of(map);
        for object in map.objects().filter(|object| !self.gathered.contains(&object.id())) {
            if let name @ ("ember" | "campfire") = object.class() {
                frame.sprite(name, projection.to_pixels(object.position())).frame(self.ticks / 4 + object.id());
            }
        }
        // The sheet has 8 frames of a gallop. In the air the fox holds one that is stretched out.
        let (sheet, number) = match (self.footing == GRACE, self.velocity.x.abs() > 1.0) {
            (true, true) => ("fox-run", self.ticks / 3),
            (true, false) => ("fox-stand", self.ticks / 8),
            (false, _) => ("fox-run", 0),
        };
        let feet = projection.to_pixels(self.fox).round() + Vec2::new(0.0, 12.0);
        let tint = if self.phase == Phase::Lost { 0x80_5078 } else { 0xff_ffff };
        frame.sprite(sheet, feet).frame(number).flip_x(self.faces_left).tint(tint);
        self.sparks.draw(frame, 0, &[CREAM, GOLD, RED], 2.0);
    }
}

impl Game for Platformer {
    fn config() -> Config {
        Config::new().title("Platformer")
    }

    fn start(&mut self, _scene: &str, host: &mut Host) {
        if let Some(map) = host.assets().map("level") {
            self.restart(map);
        }
    }

    fn update(&mut self, input: &Input, host: &mut Host) {
        let assets = host.assets();
        let Some(map) = assets.map("level") else { return host.fail("data/level.tmx is missing") };
        if input.pressed(Key::R) || input.pressed(PadButton::Start) {
            self.restart(map);
        }
        match self.phase {
            Phase::Playing => {
                self.run_and_jump(input);
                self.collide(map, input.dt());
                self.touch_things(map, &mut input.random());
            }
            Phase::Won => {
                // The fox may have won in mid-jump, so it is let down to the ground.
                self.velocity = Vec2::new(0.0, 8.0);
                self.collide(map, input.dt());
            }
            Phase::Lost => {}
        }
        // The kit's `map_canvas` would take in the backdrops' offsets, and let the view sink below the ground.
        let size = Projection::of(map).to_pixels(Vec2::new(map.columns() as f32, map.rows() as f32));
        self.camera.set_bounds(Some(Rect::new(0.0, 0.0, size.x, size.y)));
        self.camera.follow(Projection::of(map).to_pixels(self.fox), 8.0, input.dt());
        self.sparks.update(input.dt());
        self.ticks += 1;
    }

    fn draw(&self, frame: &mut Frame) {
        let assets = frame.assets();
        let Some(map) = assets.map("level") else { return };
        let corner = self.camera.corner(frame.size());
        frame.layer(Layer::new(0).scroll(corner));
        // Each layer's parallax is set in Tiled. The fox goes at the depth of the layer called "things".
        for layer in map.layers().filter(|layer| layer.is_visible()) {
            // Animated tiles go by milliseconds.
            draw_map_layer(frame, layer, u64::from(self.ticks) * 1000 / 60);
            if layer.name() == "things" {
                self.draw_things(frame, map);
            }
        }

        frame.layer(Layer::new(1));
        let embers = map.objects().filter(|object| object.class() == "ember").count();
        frame.sprite("ember", (18, 19));
        frame.text(&format!("{}/{embers}", self.gathered.len()), (32, 10), GOLD).size(16).outline(INK);
        let controls = "Arrows or stick: run    Space or (A): jump    R or Start: restart";
        frame.text(controls, (320, 344), CREAM).size(12).align(Align::Center).outline(INK);
        if self.phase != Phase::Playing {
            let verdict = if self.phase == Phase::Won { "Home and warm!" } else { "Ouch!" };
            frame.text(verdict, (320, 90), GOLD).size(32).align(Align::Center).outline(INK);
        }
    }
}

export_game!(Platformer);
