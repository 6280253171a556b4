//! A shooter with over 20,000 bullets on the screen: burn down the flower before its petals wear down your shields.
//!
//! Each bullet is tested, destroyed and drawn by itself, but takes one bit of the state. `rushlight dev` saves the
//! state at every reload and about once a second, so what can be worked out again is better left out of it.

use rushlight_api::prelude::*;
use rushlight_kit::{Burst, Particles};
use std::f32::consts::TAU;

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
const FLOWER_RADIUS: f32 = 44.0;
/// The ticks of beam that the flower can take.
const FLOWER_HEALTH: u32 = 700;
const PETALS_IN_A_RING: u32 = 48;
const TICKS_TO_A_RING: u32 = 58;
/// The ship is only hurt this near to its middle, in pixels. That is what leaves room to dodge.
const SHIP_RADIUS: f32 = 3.0;
/// How far above the ship's middle the beam starts.
const NOSE: f32 = 24.0;
/// A sprite's name is hashed on every call, and a handle only once.
const BULLET: Handle = Handle::new("bullet");
// Entries of `data/palette.gpl`.
const INK: u8 = 249;
const RED: u8 = 252;
const GOLD: u8 = 253;
const WHITE: u8 = 255;

/// 64 bullets that fly in formation.
#[derive(Serialize, Deserialize)]
struct Petal {
    origin: Vec2,
    ring: u32,
    angle: f32,
    distance: f32,
    /// A bit for each bullet.
    alive: u64,
}

impl Petal {
    /// Calls `visit` with the number and place of each live bullet.
    ///
    /// Under `dev` this crate is not optimised, and every `Vec2` operator and iterator step is a real call. So the
    /// one hot loop is plain arithmetic.
    fn each_bullet(&self, mut visit: impl FnMut(u32, Vec2)) {
        let outward = Vec2::from_angle(self.angle);
        let middle = self.origin + outward * self.distance;
        let along = outward * self.distance.sqrt() * tweak!(1.5);
        let across = Vec2::new(-outward.y, outward.x) * self.distance * tweak!(0.05);
        let mut bullet = 0;
        while bullet < 64 {
            if self.alive >> bullet & 1 == 1 {
                // A square of 8 by 8, stood on its corner and filled out into a leaf.
                let (column, row) = ((bullet % 8) as f32 / 7.0, (bullet / 8) as f32 / 7.0);
                let u = column + row - 1.0;
                let v = (column - row) * (1.0 + 0.9 * u.abs());
                let (x, y) = (middle.x + along.x * u + across.x * v, middle.y + along.y * u + across.y * v);
                visit(bullet, Vec2 { x, y });
            }
            bullet += 1;
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Shooter {
    ticks: u32,
    ship: Vec2,
    shields: u32,
    /// The ticks for which the ship cannot be hurt again.
    mercy: u32,
    is_firing: bool,
    flower_health: u32,
    petals: Vec<Petal>,
    /// How many are alive. One that leaves the screen is not.
    bullets: u32,
    sparks: Particles,
}

impl Default for Shooter {
    fn default() -> Self {
        // These start at zero, false or empty.
        let (ticks, mercy, is_firing, petals, bullets, sparks) = Default::default();
        let ship = Vec2::new(640.0, 630.0);
        Self { ticks, ship, shields: 3, mercy, is_firing, flower_health: FLOWER_HEALTH, petals, bullets, sparks }
    }
}

impl Shooter {
    fn flower(&self) -> Vec2 {
        Vec2::new(640.0 + 60.0 * math::sin(self.ticks as f32 * 0.004), 280.0)
    }

    fn is_over(&self) -> bool {
        self.shields == 0 || self.flower_health == 0
    }

    fn is_on_target(&self) -> bool {
        self.is_firing && (self.ship.x - self.flower().x).abs() < FLOWER_RADIUS && self.ship.y > self.flower().y
    }

    /// The beam ends at the flower, or else at the top of the screen.
    fn beam_end(&self) -> Vec2 {
        Vec2::new(self.ship.x, if self.is_on_target() { self.flower().y + 20.0 } else { 0.0 })
    }

    /// Sends out a ring of petals, turned by half a petal from the last.
    fn bloom(&mut self, ring: u32) {
        for petal in 0..PETALS_IN_A_RING {
            let angle = TAU * (petal as f32 + ring as f32 / 2.0) / PETALS_IN_A_RING as f32;
            self.petals.push(Petal { origin: self.flower(), ring, angle, distance: 20.0, alive: u64::MAX });
        }
    }

    /// Moves the bullets, and returns whether one has hit the ship.
    fn move_bullets(&mut self) -> bool {
        scope!("move bullets");
        let (ship, is_firing, mut is_hit) = (self.ship, self.is_firing, false);
        for petal in &mut self.petals {
            // A speed that depends on the direction gives each ring its lobes, and rings turn left and right in turn.
            let lobes = [6.0, 8.0, 5.0][petal.ring as usize % 3];
            petal.distance += tweak!(1.15) * (1.0 + tweak!(0.09) * math::cos(petal.angle * lobes));
            petal.angle += tweak!(0.0012) * if petal.ring.is_multiple_of(2) { 1.0 } else { -1.0 };
            let mut gone = 0;
            petal.each_bullet(|bullet, Vec2 { x, y }| {
                let (dx, dy) = (x - ship.x, y - ship.y);
                is_hit |= dx * dx + dy * dy < SHIP_RADIUS * SHIP_RADIUS;
                // Only the beam's first stretch is hot enough to burn bullets.
                let is_burnt = is_firing && dx * dx < 64.0 && dy < -NOSE && dy > -NOSE - 100.0;
                if is_burnt || x < 0.0 || y < 0.0 || x >= SCREEN.x || y >= SCREEN.y {
                    gone |= 1 << bullet;
                }
            });
            petal.alive &= !gone;
        }
        self.petals.retain(|petal| petal.alive != 0);
        self.bullets = self.petals.iter().map(|petal| petal.alive.count_ones()).sum();
        is_hit
    }
}

impl Game for Shooter {
    fn config() -> Config {
        Config::new().title("Shooter").resolution(Resolution::Fixed(SCREEN.x as u32, SCREEN.y as u32))
    }

    fn update(&mut self, input: &Input, _host: &mut Host) {
        if input.pressed(Key::R) || input.pressed(PadButton::Start) {
            *self = Self::default();
        }
        self.is_firing = !self.is_over() && (input.held(Key::Space) || input.held(PadButton::South));
        // Firing slows the ship, for fine dodging.
        let to = self.ship + input.movement() * if self.is_firing { 110.0 } else { 240.0 } * input.dt();
        self.ship = Vec2::new(to.x.clamp(16.0, SCREEN.x - 16.0), to.y.clamp(24.0, SCREEN.y - 40.0));
        if self.flower_health > 0 && self.ticks.is_multiple_of(TICKS_TO_A_RING) {
            self.bloom(self.ticks / TICKS_TO_A_RING);
        }

        let (mut random, blast) = (input.random(), Burst::new(120).speed(40.0..420.0).life(0.4..1.2).drag(2.0));
        if self.move_bullets() && self.mercy == 0 && !self.is_over() {
            (self.shields, self.mercy) = (self.shields - 1, 120);
            self.sparks.emit(&blast, self.ship, &mut random);
        }
        if self.is_on_target() {
            self.flower_health -= 1;
            let burst = if self.flower_health == 0 { blast } else { Burst::new(2).speed(60.0..220.0) };
            self.sparks.emit(&burst, self.beam_end(), &mut random);
        }
        self.sparks.update(input.dt());
        self.mercy = self.mercy.saturating_sub(1);
        self.ticks += 1;
    }

    fn draw(&self, frame: &mut Frame) {
        frame.sprite("space", (0, 0));
        for petal in &self.petals {
            // The sheet has three colours of 15 shades, which run from a petal's root to its tip.
            let first = petal.ring % 3 * 15;
            petal.each_bullet(|bullet, place| {
                frame.sprite(BULLET, place).frame(first + bullet % 8 + bullet / 8);
            });
        }
        if self.flower_health > 0 {
            frame.sprite("flower", self.flower()).frame(self.ticks / 4);
        }
        if self.is_firing {
            let (end, length) = (self.beam_end(), (self.ship.y - NOSE - self.beam_end().y).max(1.0));
            frame.sprite("beam", end).frame(self.ticks / 2).stretch((1.0, length));
        }
        if self.shields > 0 {
            frame.sprite("ship", self.ship).frame(self.ticks / 3).opacity(if self.mercy % 8 < 4 { 1.0 } else { 0.3 });
            frame.circle(self.ship, SHIP_RADIUS + 2.0, INK);
            frame.circle(self.ship, SHIP_RADIUS, WHITE);
        }
        self.sparks.draw(frame, 0, &[WHITE, GOLD, RED], 3.0);

        frame.rect((0, 0, 1280, 30), INK).opacity(0.8);
        frame.rect((438, 10, 404, 10), GOLD).stroke(1.0);
        frame.rect((440.0, 12.0, 400.0 * self.flower_health as f32 / FLOWER_HEALTH as f32, 6.0), RED);
        frame.text(&format!("Shields {}", self.shields), (16, 3), GOLD).size(24);
        frame.text(&format!("Bullets {:5}", self.bullets), (1108, 3), GOLD).size(24);
        frame.rect((0, 694, 1280, 26), INK).opacity(0.8);
        let controls = "Arrows or stick: fly    Space or (A): fire    R or Start: restart";
        frame.text(controls, (640, 699), WHITE).size(16).align(Align::Center);
        if self.is_over() {
            let verdict = if self.flower_health == 0 { "The flower is burnt!" } else { "Shot down" };
            frame.rect((0, 400, 1280, 80), INK).opacity(0.8);
            frame.text(verdict, (640, 416), GOLD).size(48).align(Align::Center);
        }
    }
}

export_game!(Shooter);
