//! What the depth test left at each pixel of the views in perspective: as a wireframe, or as distance.

use super::{cover, cover_with_image, legend, pointed};
use crate::picker::Scene;
use crate::picker::hits::area;
use crate::picker::paint::Swatches;
use crate::words::grouped;
use crate::{Ui, theme};
use rushlight_commands::raw::{CommandBuffer, OPAQUE, Palette, kind};

/// The most pixels of triangles that are looked at for one frame.
const BUDGET: u64 = 30_000_000;
const NONE: u32 = u32::MAX;

/// The colours of a solid triangle's edge, and of a blended one's.
pub(super) const WIRES: [u32; 2] = [0x4f_d6c8, 0xff_a53d];
/// From near to far. Each is twice as far as the one before.
const RAMP: [u32; 8] = [0xff_ffff, 0xff_e9a8, 0xff_a34f, 0xe0_5a6a, 0x9a_3f9e, 0x4a_44a8, 0x22_2a5c, 0x0b_0d1a];
/// The steps from each of those to the next.
const STEPS: usize = 32;
/// How many near planes away the first is.
const NEAREST: f32 = 8.0;

#[derive(Default)]
pub(super) struct Solids {
    /// For each pixel: the solid triangle that shows, and the last one that is blended over it.
    shown: Vec<[u32; 2]>,
    /// The depth of that solid one.
    depths: Vec<f32>,
    width: usize,
    /// One past the last command that is a view.
    end: usize,
    views: usize,
    /// How many triangles have a pixel that shows.
    pub seen: usize,
    is_cut_short: bool,
}

impl Solids {
    pub fn of(scene: &Scene) -> Self {
        let [_, _, width, height] = scene.frame.screen().edges().map(|edge| edge as usize);
        let (shown, depths) = (vec![[NONE; 2]; width * height], vec![0.0; width * height]);
        let (mut solids, mut work) = (Self { shown, depths, width, ..Self::default() }, 0);
        for (number, command) in scene.frame.commands.iter().enumerate() {
            if command.kind != kind::TRIANGLES {
                continue;
            }
            (solids.end, solids.views) = (number + 1, solids.views + 1);
            let mut nearest = vec![0.0; width * height];
            let pass = |is_solid| scene.faces(number).filter(move |face| face.1.triangle.paint.is_solid() == is_solid);
            for (triangle, face, bounds) in pass(true).chain(pass(false)) {
                work += area(bounds);
                if work > BUDGET {
                    solids.is_cut_short = true;
                    break;
                }
                let [left, top, right, bottom] = bounds.edges();
                for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
                    let (at, depth) = (y as usize * width + x as usize, face.triangle.depth_at(x, y));
                    if depth < nearest[at] || face.index(x, y).is_none() {
                        continue;
                    }
                    if face.triangle.paint.is_solid() {
                        (solids.shown[at], solids.depths[at], nearest[at]) = ([triangle as u32, NONE], depth, depth);
                    } else {
                        solids.shown[at][1] = triangle as u32;
                    }
                }
            }
        }
        let mut is_seen = vec![false; scene.frame.triangles.len()];
        solids.shown.as_flattened().iter().filter(|&&it| it != NONE).for_each(|&it| is_seen[it as usize] = true);
        Self { seen: is_seen.into_iter().filter(|&is_seen| is_seen).count(), ..solids }
    }

    /// The frame, dimmed, with a line wherever one triangle gives way to another. Hidden edges do not show.
    pub fn wireframe(&self, frame: &CommandBuffer) -> CommandBuffer {
        let wire = |at: usize| {
            let beside = [(!at.is_multiple_of(self.width)).then(|| at - 1), at.checked_sub(self.width)];
            let is_edge =
                |pass: &usize| beside.iter().flatten().any(|&it| self.shown[it][*pass] != self.shown[at][*pass]);
            [1, 0].into_iter().find(is_edge).map_or(0, |pass| pass as u8 + 1)
        };
        let palette = Palette::new(std::array::from_fn(|index| OPAQUE | WIRES[usize::from(index == 2)]));
        self.lay_over(frame, palette, &(0..self.shown.len()).map(wire).collect::<Vec<_>>(), 170)
    }

    /// The frame, with each solid triangle coloured by its distance.
    pub fn distances(&self, frame: &CommandBuffer) -> CommandBuffer {
        let last = (RAMP.len() - 1) * STEPS;
        let step = |depth: f32| ((-(depth * NEAREST).log2() * STEPS as f32) as usize).min(last) as u8;
        let indices: Vec<u8> = self.depths.iter().map(|&depth| if depth > 0.0 { 1 + step(depth) } else { 0 }).collect();
        let color = |index: usize| {
            let step = index.saturating_sub(1).min(last);
            let [from, to] = [step / STEPS, step.div_ceil(STEPS)].map(|stop| OPAQUE | RAMP[stop]);
            rushlight_commands::raw::blend(from, to, (step % STEPS * 255 / STEPS) as u8, Default::default())
        };
        self.lay_over(frame, Palette::new(std::array::from_fn(color)), &indices, 255)
    }

    /// Dims the views and draws `indices` over them, but under the HUD and whatever else comes after.
    fn lay_over(&self, frame: &CommandBuffer, palette: Palette, indices: &[u8], dimming: u8) -> CommandBuffer {
        let mut picture = frame.clone();
        if self.views > 0 {
            cover(&mut picture, Palette::new([OPAQUE; 256])).opacity = dimming;
            cover_with_image(&mut picture, palette, indices);
            picture.commands[self.end..].rotate_right(2);
        }
        picture
    }

    pub fn wireframe_panel(&self, ui: &mut Ui, frame: &CommandBuffer) {
        if self.heading(ui, frame) {
            let solid = frame.triangles.iter().filter(|triangle| triangle.paint.is_solid()).count();
            legend::key(ui, theme::nearest(WIRES[0]), &format!("Solid: {}", grouped(solid)));
            legend::key(ui, theme::nearest(WIRES[1]), &format!("Blended: {}", grouped(frame.triangles.len() - solid)));
            ui.gap();
            legend::fact(ui, "With a pixel that shows", &grouped(self.seen));
            legend::fact(ui, "Views", &grouped(self.views));
            ui.paragraph("These are what is left after culling and clipping.", theme::DIM);
        }
    }

    pub fn depth_panel(&self, ui: &mut Ui, frame: &CommandBuffer) {
        if !self.heading(ui, frame) {
            return;
        }
        let mut counts = [0; RAMP.len()];
        for depth in self.depths.iter().filter(|&&depth| depth > 0.0) {
            counts[((0.5 - (depth * NEAREST).log2()) as usize).min(RAMP.len() - 1)] += 1;
        }
        let shares = counts.map(|count| count as f32 / self.depths.len() as f32);
        let (largest, mut swatches) = (shares.into_iter().fold(0.0, f32::max), Swatches::default());
        for (stop, (color, share)) in RAMP.into_iter().zip(shares).enumerate() {
            legend::bar(ui, &mut swatches, color, &grouped((NEAREST as usize) << stop), share, largest);
        }
        ui.gap();
        let depth = pointed(ui).and_then(|[x, y]| self.depths.get(y as usize * self.width + x as usize));
        let distance = depth.filter(|&&depth| depth > 0.0).map_or("-".into(), |depth| format!("{:.1}", 1.0 / depth));
        legend::fact(ui, "Under the pointer", &distance);
        ui.paragraph("Distances are in near planes: 10 is a metre, unless the view sets its own.", theme::DIM);
    }

    /// Returns whether there is more to say.
    fn heading(&self, ui: &mut Ui, frame: &CommandBuffer) -> bool {
        if self.views == 0 {
            legend::figure(ui, "No", "view in this frame", theme::DIM);
            ui.paragraph("This shows meshes and billboards, which are drawn after calling view.", theme::DIM);
            return false;
        }
        let count = frame.triangles.len();
        legend::figure(ui, &grouped(count), if count == 1 { "triangle" } else { "triangles" }, theme::TEAL);
        if self.is_cut_short {
            ui.paragraph("The frame is crowded, so the last triangles are left out.", theme::AMBER);
        }
        true
    }
}
