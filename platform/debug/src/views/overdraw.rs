//! How many commands and triangles touch each pixel.

use super::{blank, cover_with_image, legend, pointed};
use crate::picker::Scene;
use crate::picker::hits::{area, weight};
use crate::picker::paint::Swatches;
use crate::words::{counted, grouped};
use crate::{Ui, theme};
use rushlight_commands::raw::{Bounds, CommandBuffer, OPAQUE, Palette, kind};

/// The most pixels of commands that are looked at for one frame. Past it they are sampled on a grid.
const BUDGET: u64 = 2_000_000;

/// From cold to white hot, and lighter at each step, so that it survives a stream's compression.
pub(super) const HEAT: [u32; 9] =
    [0x0b_0d1a, 0x22_2a5c, 0x2f_5a9e, 0x27_9aa0, 0x5c_c46c, 0xe0_d84a, 0xff_a34f, 0xff_b8b0, 0xff_ffff];

#[derive(Default)]
pub(super) struct Overdraw {
    /// One for each `step` by `step` pixels, taken at their top left.
    pub counts: Vec<u32>,
    pub step: usize,
    columns: usize,
    /// How many counts have each colour.
    histogram: [usize; HEAT.len()],
    /// The counts that each colour but the first spans, so that a crowded frame is not all white.
    span: u32,
    pub mean: f64,
    pub most: u32,
}

impl Overdraw {
    pub fn of(scene: &Scene) -> Self {
        let numbers = || 0..scene.frame.commands.len();
        let is_view = |number: &usize| scene.frame.commands[*number].kind == kind::TRIANGLES;
        let drawables = || numbers().filter(|number| !is_view(number)).filter_map(|number| scene.drawable(number));
        let faces = || numbers().filter(is_view).flat_map(|number| scene.faces(number));
        let work: u64 = drawables().map(|drawable| area(drawable.bounds) * weight(&drawable)).sum();
        let work = work + faces().map(|(.., bounds)| area(bounds)).sum::<u64>();
        let step = ((work as f64 / BUDGET as f64).sqrt().ceil() as usize).max(1);
        let samples = |from: i16, to: i16| (from as usize).div_ceil(step)..(to as usize).div_ceil(step);
        let screen = scene.frame.screen();
        let columns = samples(0, screen.right).end;
        let mut counts = vec![0u32; columns * samples(0, screen.bottom).end];
        let mut add = |bounds: Bounds, index: &dyn Fn(i32, i32) -> Option<u8>| {
            let across = samples(bounds.left, bounds.right);
            for row in samples(bounds.top, bounds.bottom) {
                for (count, column) in counts[row * columns..][across.clone()].iter_mut().zip(across.clone()) {
                    *count += u32::from(index((column * step) as i32, (row * step) as i32).is_some());
                }
            }
        };
        drawables().for_each(|drawable| add(drawable.bounds, &|x, y| drawable.index(x, y)));
        faces().for_each(|(_, face, bounds)| add(bounds, &|x, y| face.index(x, y)));
        let mean = counts.iter().map(|&count| u64::from(count)).sum::<u64>() as f64 / counts.len().max(1) as f64;
        let (most, span) =
            (counts.iter().copied().max().unwrap_or(0), ((mean / 5.0).ceil() as u32).next_power_of_two());
        let mut overdraw = Self { counts, step, columns, histogram: Default::default(), span, mean, most };
        for at in 0..overdraw.counts.len() {
            overdraw.histogram[overdraw.heat(overdraw.counts[at])] += 1;
        }
        overdraw
    }

    fn heat(&self, count: u32) -> usize {
        (((count + self.span - 1) >> self.span.ilog2()) as usize).min(HEAT.len() - 1)
    }

    pub fn picture(&self, frame: &CommandBuffer) -> CommandBuffer {
        let (mut picture, [_, _, width, height]) = (blank(frame), frame.screen().edges().map(|edge| edge as usize));
        let mut indices = Vec::with_capacity(width * height);
        let columns: Vec<usize> = (0..width).map(|x| x / self.step).collect();
        for y in 0..height {
            let counts = &self.counts[y / self.step * self.columns..];
            indices.extend(columns.iter().map(|&column| self.heat(counts[column]) as u8));
        }
        let palette = Palette::new(std::array::from_fn(|index| OPAQUE | HEAT[index.min(HEAT.len() - 1)]));
        cover_with_image(&mut picture, palette, &indices);
        picture
    }

    pub fn panel(&self, ui: &mut Ui) {
        let digits = if self.mean < 100.0 { 2 } else { 0 };
        legend::figure(ui, &format!("{:.digits$}", self.mean), "commands to a pixel", theme::AMBER);
        let share = |samples: usize| samples as f32 / self.counts.len().max(1) as f32;
        let (largest, mut swatches) = (share(self.histogram.into_iter().max().unwrap_or(0)), Swatches::default());
        for (heat, (color, samples)) in (0u32..).zip(HEAT.into_iter().zip(self.histogram)) {
            let least = (heat * self.span + 1).saturating_sub(self.span);
            let name = match heat {
                0 => "none".into(),
                _ if heat as usize == HEAT.len() - 1 || self.span > 16 => format!("{least}+"),
                _ if self.span == 1 => least.to_string(),
                _ => format!("{least}-{}", heat * self.span),
            };
            legend::bar(ui, &mut swatches, color, &name, share(samples), largest);
        }
        ui.gap();
        legend::fact(ui, "Most", &counted(self.most as usize, "command"));
        let step = self.step.max(1);
        let count =
            pointed(ui).and_then(|[x, y]| self.counts.get(y as usize / step * self.columns + x as usize / step));
        legend::fact(ui, "Under the pointer", &count.map_or("-".into(), |&count| grouped(count as usize)));
        let note = match step {
            1 => {
                "Each triangle counts as a command. So do hidden ones, though the rasterizer skips their pixels.".into()
            }
            _ => format!("The frame is crowded, so one pixel in each {step} x {step} is counted."),
        };
        ui.paragraph(&note, theme::DIM);
    }
}
