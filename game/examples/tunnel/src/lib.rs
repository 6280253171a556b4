//! A tunnel that is written into the framebuffer, pixel by pixel: roll around it to fly through the gap in each gate.
//!
//! A pixel is a palette index and a level of light. This game writes both itself, and leaves the rest to the palette:
//! the walls' colours flow, and the gates' arrows run toward the gap, only because ranges of it are cycled.

use rushlight_api::prelude::*;
use std::cell::OnceCell;
use std::f32::consts::TAU;

const WIDTH: i32 = 320;
const HEIGHT: i32 = 180;
/// Where the tunnel vanishes.
const MIDDLE: Vec2 = Vec2::new(160.0, 72.0);

// Places on the wall are in texels: around it, and along it. Its texture is 256 by 256, and repeats.
const AROUND: i32 = 1024;
/// Nothing is seen past this depth.
const FAR: i32 = 1400;
const SHIP_DEPTH: i32 = 170;
const BETWEEN_GATES: i32 = 560;
/// The middle of each gate's gap, and half of its width.
const GAPS: [i32; 10] = [0, 170, -90, 240, 560, 330, 760, 1000, 620, 130];
const HALF_GAP: i32 = 95;

// Entries of `data/palette.gpl`: a loop of 64 colours for the walls, one of 16 for the gates, and two for text.
const WALL: u8 = 1;
const GATE: u8 = 65;
const INK: u8 = 81;
const WHITE: u8 = 82;

/// What is too slow to work out for every pixel of every frame.
struct Tables {
    /// For each pixel of the screen, the place on the wall that it sees: how far around, and how deep.
    rays: Vec<(i32, i32)>,
    /// For each texel, a palette index and a brightness.
    wall: Vec<(u8, u8)>,
}

impl Tables {
    fn new() -> Self {
        let ray = |pixel: i32| {
            let way = Vec2::from((pixel % WIDTH, pixel / WIDTH)) + Vec2::new(0.5, 0.5) - MIDDLE;
            // A quarter turn puts 0 at the bottom, under the ship. Perspective makes the depth 1 over the radius.
            (((0.25 - way.angle() / TAU) * AROUND as f32).floor() as i32, ((16_000.0 / way.length()) as i32).min(FAR))
        };
        let texel = |texel: i32| {
            let (u, v) = (texel % 256, texel / 256);
            // A plasma is a sum of waves. These fit the texture a whole number of times, so that it has no seam.
            let wave = |at: i32| math::sin(at as f32 * TAU / 256.0);
            let plasma = 14.0 * wave(u + (30.0 * wave(v)) as i32) + 12.0 * wave(v - u) + 5.0 * wave(2 * u + 3 * v);
            // Tiles in a diamond pattern, each a pillow that darkens toward its edges.
            let pillow = (wave(2 * (u + v)) * wave(2 * (u - v))).abs();
            (WALL + (plasma + 64.0) as u8 % 64, (30.0 + 225.0 * pillow.sqrt()) as u8)
        };
        Self { rays: (0..WIDTH * HEIGHT).map(ray).collect(), wall: (0..256 * 256).map(texel).collect() }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Tunnel {
    ticks: u64,
    /// Where the ship is around the wall, and how fast that changes.
    roll: f32,
    spin: f32,
    /// How far the ship has come along the wall.
    travelled: i32,
    gates_passed: usize,
    has_crashed: bool,
    /// A flash that dies away, from 1 to 0.
    flash: f32,
    /// These follow from the code alone, so they are left out of the state. They are made again after a reload, and
    /// so an edit to the plasma shows at once.
    #[serde(skip)]
    tables: OnceCell<Tables>,
}

/// How far `around` is from `gap`, by the shorter way.
fn from_gap(around: i32, gap: i32) -> i32 {
    (((around - gap + AROUND / 2) & (AROUND - 1)) - AROUND / 2).abs()
}

impl Tunnel {
    fn depth_of_gate(&self, gate: usize) -> i32 {
        900 + gate as i32 * BETWEEN_GATES - self.travelled
    }

    /// For each depth of wall, the gate that stands in front of it: its gap, how far in from its rim, and its light.
    fn gates_by_depth(&self) -> Vec<Option<(i32, i32, i32)>> {
        let mut gates = vec![None; FAR as usize + 1];
        for (gate, &gap) in GAPS.iter().enumerate().rev() {
            let near = self.depth_of_gate(gate);
            // A gate reaches a third of the way to the middle, and so hides the wall up to 1.5 times its own depth.
            for depth in near..(near * 3 / 2).min(FAR) {
                gates[depth as usize] = Some((gap, 72 - 72 * near / depth, (330 - near / 3).clamp(0, 255)));
            }
        }
        gates
    }

    fn draw_tunnel(&self, frame: &mut Frame) {
        scope!("tunnel");
        // Slices, since a `Vec` is slow to index while `dev` leaves this crate unoptimised.
        let Tables { rays, wall } = self.tables.get_or_init(Tables::new);
        let (rays, wall, gates) = (&rays[..], &wall[..], &self.gates_by_depth()[..]);
        // The light map has a byte for each pixel, in eighths of a level. It is filled afterwards, since the
        // framebuffer borrows the frame.
        let light = &mut vec![0; rays.len()][..];

        frame.layer(Layer::new(0).light(Light::Map));
        frame.dither(true);
        let mut framebuffer = frame.framebuffer();
        for (at, pixel) in framebuffer.pixels().iter_mut().enumerate() {
            let (around, depth) = (rays[at].0 + self.roll as i32, rays[at].1);
            (*pixel, light[at]) = match gates[depth as usize] {
                Some((gap, inward, level)) if from_gap(around, gap) > HALF_GAP => {
                    let aside = from_gap(around, gap) - HALF_GAP;
                    let is_rim = !(2..22).contains(&inward) || aside < 4;
                    let arrow = (1024 - aside / 2 + (inward - 12).abs() / 2) % 16;
                    (if is_rim { WHITE } else { GATE + arrow as u8 }, level as u8)
                }
                _ => {
                    let (index, brightness) = wall[((depth + self.travelled) % 256 * 256 + (around & 255)) as usize];
                    let fog = (FAR - depth) * (FAR - depth) / FAR;
                    (index, (brightness as i32 * fog / FAR) as u8)
                }
            };
        }
        frame.light_map().copy_from_slice(light);
    }
}

impl Game for Tunnel {
    fn config() -> Config {
        Config::new().title("Tunnel").resolution(Resolution::Fixed(WIDTH as u32, HEIGHT as u32))
    }

    fn update(&mut self, input: &Input, _host: &mut Host) {
        if input.pressed(Key::R) || input.pressed(PadButton::Start) {
            *self = Self { tables: std::mem::take(&mut self.tables), ..Self::default() };
        }
        self.ticks += 1;
        self.flash *= 0.88;
        if self.has_crashed {
            return;
        }
        self.spin += (input.movement().x * tweak!(11.0) - self.spin) * 0.25;
        self.roll = (self.roll + self.spin).rem_euclid(AROUND as f32);
        self.travelled += 5 + self.gates_passed as i32 / 3;

        if let Some(&gap) = GAPS.get(self.gates_passed)
            && self.depth_of_gate(self.gates_passed) <= SHIP_DEPTH
        {
            self.has_crashed = from_gap(self.roll as i32, gap) > HALF_GAP - 15;
            self.gates_passed += usize::from(!self.has_crashed);
            self.flash = if self.has_crashed { 1.0 } else { 0.3 };
        }
    }

    fn draw(&self, frame: &mut Frame) {
        // Edits to a palette last for one frame, and cost the same however many pixels they change.
        let palette = frame.default_palette();
        frame
            .edit_palette(palette)
            .cycle(WALL..=WALL + 63, self.ticks / 3)
            .cycle(GATE..=GATE + 15, self.ticks / 2)
            .dark(0x06_0418)
            .fade(if self.has_crashed { 0xff_3018 } else { 0xff_ffff }, self.flash);
        self.draw_tunnel(frame);

        // The framebuffer is one more command, so sprites and text go over it as usual.
        frame.layer(Layer::new(1));
        if !self.has_crashed {
            frame.sprite("ship", (160, 146)).frame(self.ticks as u32 / 3).rotate(self.spin * 0.035);
        }
        frame.text(&format!("Gates {}/{}", self.gates_passed, GAPS.len()), (5, 3), WHITE).size(12).outline(INK);
        frame.rect((0, HEIGHT - 11, WIDTH, 11), INK).opacity(0.7);
        let controls = "Arrows or stick: roll    R or Start: restart";
        frame.text(controls, (WIDTH / 2, HEIGHT - 9), WHITE).size(8).align(Align::Center);
        if self.has_crashed || self.gates_passed == GAPS.len() {
            let verdict = if self.has_crashed { "Crashed" } else { "You are through!" };
            frame.text(verdict, (WIDTH / 2, 60), WHITE).size(24).align(Align::Center).outline(INK);
        }
    }
}

export_game!(Tunnel);
