//! Seeded random art and frames that use every command. The GL back end's tests draw the same ones.

use rushlight_commands::raw::*;
use rushlight_commands::*;

#[derive(Clone)]
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    pub fn byte(&mut self) -> u8 {
        self.next() as u8
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 20) as f32 / (1 << 20) as f32)
    }

    /// Mostly on or near a screen of `size`, and now and then very far off.
    pub fn point(&mut self, size: Vec2) -> Vec2 {
        let margin = if self.one_in(25) { [300.0, 40_000.0, 9e6][self.below(3)] } else { 30.0 };
        Vec2::new(self.between(-margin, size.x + margin), self.between(-margin, size.y + margin))
    }

    pub fn rect(&mut self, size: Vec2) -> Rect {
        let corner = self.point(size);
        Rect::new(corner.x, corner.y, self.between(0.0, size.x), self.between(0.0, size.y))
    }
}

/// Art that owns its memory.
#[derive(Default)]
pub struct TestArt {
    images: Vec<Image>,
    pixels: Vec<u8>,
    sheets: Vec<Sheet>,
    frames: Vec<SheetFrame>,
    pub palettes: Vec<NamedPalette>,
    text: Vec<u8>,
}

impl TestArt {
    /// Adds a one-frame sprite, in rows with a gap after each as on an atlas page.
    pub fn add(&mut self, name: &str, width: u16, pixels: &[u8], anchor: [i16; 2]) {
        let height = (pixels.len() / usize::from(width)) as u16;
        let (id, offset) = (Image::content_id(width, height, pixels), self.pixels.len() as u64);
        pixels.chunks(width.into()).for_each(|row| self.pixels.extend(row.iter().chain(&[99, 98, 97])));
        let corner = anchor.map(|at| -at);
        let frame = SheetFrame {
            image: self.images.len() as u32,
            offset: corner,
            cell_offset: corner,
            cell_size: [width, height],
        };
        self.images.push(Image { id, offset, stride: u32::from(width) + 3, width, height });
        let range = TextRange { start: self.text.len() as u32, length: name.len() as u32 };
        self.text.extend(name.bytes());
        let first_frame = self.frames.len() as u32;
        self.sheets.push(Sheet {
            handle: Handle::new(name),
            name: range,
            first_frame,
            frames: 1,
            directions: 1,
            palette: 0,
        });
        self.sheets.sort_by_key(|sheet| sheet.handle);
        self.frames.push(frame);
    }

    pub fn add_palette(&mut self, colors: [u32; 256]) {
        self.palettes.push(NamedPalette { handle: Handle::new("palette"), name: TextRange::default(), colors });
    }

    /// Sprites named by number, from 1×1 to larger than the tests' screens. With `has_soft`, some entries have alpha.
    pub fn random(random: &mut Random, has_soft: bool) -> Self {
        let mut art = Self::default();
        let fixed = [[1, 1], [1, 40], [40, 1], [32, 8], [33, 9], [64, 64], [260, 200]];
        for number in 0..SPRITES {
            let [width, height] = fixed.get(number).copied().unwrap_or_else(|| [0; 2].map(|_| 1 + random.below(70)));
            let (holes, colors) = ([2, 4, 1000][random.below(3)], [30, 239, 255][random.below(3)]);
            let pixels: Vec<u8> = (0..width * height)
                .map(|_| if random.one_in(holes) { 0 } else { 1 + random.below(colors) as u8 })
                .collect();
            art.add(
                &number.to_string(),
                width as u16,
                &pixels,
                [width, height].map(|side| random.below(side + 1) as i16),
            );
        }
        art.add_palette(std::array::from_fn(|index| {
            random.next() as u32 | if has_soft && index >= 240 { 0 } else { OPAQUE }
        }));
        art
    }

    pub fn art(&self) -> Art<'_> {
        let atlas = Atlas { images: &self.images, pixels: &self.pixels };
        let id = hash::bytes(0, &self.pixels);
        Art { id, atlas, sheets: &self.sheets, frames: &self.frames, palettes: &self.palettes, text: &self.text }
    }
}

const SPRITES: usize = 16;

/// A frame as a list of seeds, so that a test can edit one call and leave the rest alone.
#[derive(Clone)]
pub struct Recipe {
    pub size: [u32; 2],
    pub palette_seed: u64,
    pub light_seed: u64,
    pub calls: Vec<u64>,
    /// Whether normal blending may have any opacity, rather than only a half or all.
    pub has_any_opacity: bool,
}

impl Recipe {
    pub fn random(random: &mut Random) -> Self {
        let size = [[1, 1], [32, 8], [64, 64], [33, 65], [7, 150]].get(random.below(25)).copied();
        let size = size.unwrap_or_else(|| [1 + random.below(230) as u32, 1 + random.below(170) as u32]);
        let calls = (0..random.below(60)).map(|_| random.next()).collect();
        Self { size, palette_seed: random.next(), light_seed: random.next(), calls, has_any_opacity: true }
    }

    pub fn push<'s>(&self, store: &'s mut GroupStore, art: Art) -> &'s CommandBuffer {
        let mut group = RenderGroup::new(store, art, self.size[0], self.size[1]);
        let palettes = palettes(&mut Random(self.palette_seed), &mut group);
        lights(&mut Random(self.light_seed), &mut group);
        for &seed in &self.calls {
            Caller { random: Random(seed), palettes: &palettes, has_any_opacity: self.has_any_opacity }
                .call(&mut group, true);
        }
        group.finish();
        store.buffer()
    }
}

fn palettes(random: &mut Random, group: &mut RenderGroup) -> Vec<PaletteId> {
    let mut palettes = vec![group.default_palette()];
    for _ in 1..[1, 2, 8, 9, 40][random.below(5)] {
        let colors: Vec<u32> = (0..256).map(|_| random.next() as u32 >> 8).collect();
        palettes.push(if random.one_in(3) { group.fork_palette(palettes[0]) } else { group.add_palette(&colors) });
    }
    for &palette in &palettes {
        let mut edit = group.edit_palette(palette);
        match random.below(8) {
            0 => edit.cycle(10..=25, random.next()),
            1 => edit.dark(random.next() as u32),
            2 => edit.fade(random.next() as u32, random.between(0.0, 1.0)),
            3 => edit.set(random.byte() % 4, random.next() as u32),
            _ => &mut edit,
        };
    }
    palettes
}

fn lights(random: &mut Random, group: &mut RenderGroup) {
    group.dither(random.one_in(2));
    if !random.one_in(3) {
        group.ambient(random.byte() % 20);
        for _ in 0..random.below(4) {
            let radius = (random.between(0.0, 150.0), random.between(0.0, 90.0));
            group.point_light(random.point(group.size()), radius, random.between(0.0, 40.0));
        }
    }
}

/// Adds any of the options that all calls share.
macro_rules! style {
    ($caller:ident, $draw:expr) => {{
        let (random, mut draw) = (&mut $caller.random, $draw);
        draw.palette($caller.palettes[if random.one_in(2) { 0 } else { random.below($caller.palettes.len()) }]);
        match random.below(8) {
            0 | 1 => draw.light(Light::Level(random.byte() % 32)),
            2 | 3 => draw.light(Light::Map),
            4 => draw.light(Light::Corners([0; 4].map(|_| random.byte() % 32))),
            5 => draw.light(Light::Unlit),
            _ => &mut draw,
        };
        let any = random.between(0.0, 1.3);
        match random.below(14) {
            0 => draw.opacity(0.5),
            1 if $caller.has_any_opacity => draw.opacity(any),
            2 => draw.opacity(any).blend(Blend::Add),
            3 => draw.opacity(any).blend(Blend::Darken),
            _ => &mut draw,
        };
        if random.one_in(4) {
            draw.depth(random.below(1000) as u16);
        }
        draw
    }};
}

struct Caller<'a> {
    random: Random,
    palettes: &'a [PaletteId],
    has_any_opacity: bool,
}

impl Caller<'_> {
    fn call(&mut self, group: &mut RenderGroup, is_outermost: bool) {
        let random = &mut self.random;
        let (size, number) = (group.size(), random.below(3));
        let mut layer = Layer::new(number as i32).sort([Sort::Submission, Sort::Y, Sort::Graph][number]);
        layer = match random.below(16) {
            0 => layer.zoom(random.between(0.3, 3.0)).scroll(random.point(size) / 4.0),
            1 => layer.scroll(random.point(size)).parallax((0.25, 0.5)),
            2 => layer.shade(random.byte() % 40),
            3 if self.has_any_opacity => layer.opacity(random.between(0.0, 1.0)),
            _ => layer,
        };
        group.layer(layer);
        let is_clipped = random.one_in(6);
        if is_clipped {
            group.push_clip(random.rect(size));
        }
        let (at, color, name) = (random.point(size), random.byte(), random.below(SPRITES).to_string());
        let (area, stroke) = (random.rect(size), random.one_in(2).then(|| random.between(0.5, 9.0)));
        let points: Vec<Vec2> = (0..3 + random.below(5)).map(|_| random.point(size)).collect();
        match random.below(40) {
            0 => group.clear(color),
            shape @ 1..=10 => {
                let draw = match shape {
                    1..=3 => group.rect(area, color),
                    4..=5 => group.line(at, points[0], color),
                    6..=7 => group.circle(at, area.width / 2.0, color),
                    _ => group.polygon(&points, color),
                };
                let mut draw = style!(self, draw);
                stroke.map(|width| draw.stroke(width));
            }
            11 => drop(style!(self, group.panel(&name, area))),
            12 | 13 => {
                let mut draw = style!(self, group.text("Rush 灯心草, é-42", at, color));
                draw.size(8 + u16::from(color % 20)).wrap(area.width);
                stroke.map(|_| draw.outline(color / 2));
            }
            14 => {
                let mut framebuffer = group.framebuffer();
                (0..200)
                    .for_each(|_| framebuffer.set(random.below(230) as i32, random.below(170) as i32, random.byte()));
            }
            15 | 16 if is_outermost => {
                let seed = random.next();
                let palettes = &[group.default_palette()];
                let surface =
                    group.surface((seed, self.has_any_opacity), (1 + random.below(200) as i32, 140), |group| {
                        let mut inner =
                            Caller { random: Random(seed), palettes, has_any_opacity: self.has_any_opacity };
                        (0..6).for_each(|_| inner.call(group, false));
                    });
                if color % 2 == 0 {
                    group.draw_surface(surface, at - size / 2.0).occludes();
                } else {
                    let mut draw = style!(self, group.draw_surface(surface, at));
                    self.transform(&mut draw);
                }
            }
            _ => {
                let mut draw = style!(self, group.sprite(&name, at));
                self.transform(&mut draw);
            }
        }
        if is_clipped {
            group.pop_clip();
        }
    }

    fn transform(&mut self, draw: &mut Draw<Sprite>) {
        let random = &mut self.random;
        draw.flip_x(random.one_in(4)).flip_y(random.one_in(6));
        for _ in 0..random.below(4) {
            match random.below(8) {
                0 => draw.scale(random.between(0.2, 4.0)),
                1 => draw.stretch((random.between(-3.0, 3.0), random.between(0.01, 30.0))),
                2 => {
                    draw.rotate(if random.one_in(3) { std::f32::consts::FRAC_PI_2 } else { random.between(-7.0, 7.0) })
                }
                3 => draw.part(random.rect(Vec2::new(40.0, 40.0))),
                4 => draw.remap(&[0; 9].map(|_| (random.byte() % 30, random.byte() % 16 * 17))),
                5 => draw.flash(random.byte() % 16 * 17),
                6 => draw.outline(random.byte() % 16 * 17),
                _ => draw.anchor(random.point(Vec2::ZERO)),
            };
        }
    }
}
