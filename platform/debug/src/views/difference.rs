//! Where OpenGL's pixels differ from the CPU's. Outside views in perspective, they never should.

use super::{cover, cover_with_image, legend};
use crate::picker::paint::{Swatches, crosshair, rect_of};
use crate::words::{grouped, hex};
use crate::{Cut, Ui, theme};
use rushlight_commands::raw::{Bounds, CommandBuffer, OPAQUE, Palette};

pub(super) const MARK: u32 = 0xff_ff40ff;

#[derive(Default)]
pub(super) struct Difference {
    /// Why there is no OpenGL.
    pub failure: Option<String>,
    pub last: Option<Outcome>,
    /// 1 for each pixel that differs.
    pub mask: Vec<u8>,
    /// The frames compared, and those that differed.
    pub frames: [usize; 2],
}

/// One frame's comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Outcome {
    pub count: usize,
    /// Holds all that differ.
    pub bounds: Bounds,
    /// The first that differs, with the CPU's colour and OpenGL's.
    pub first: ([i32; 2], [u32; 2]),
    /// The largest gap in one channel.
    pub gap: u8,
}

impl Difference {
    pub fn compare(&mut self, cpu: &[u32], gl: &[u32], width: usize) {
        let (mut outcome, mut edges) = (Outcome::default(), [i32::MAX, i32::MAX, 0, 0]);
        self.mask.clear();
        self.mask.resize(cpu.len(), 0);
        for (at, &ours) in cpu.iter().enumerate().filter(|&(at, ours)| gl.get(at) != Some(ours)) {
            let (x, y) = ((at % width.max(1)) as i32, (at / width.max(1)) as i32);
            let theirs = gl.get(at).copied().unwrap_or(0);
            if outcome.count == 0 {
                outcome.first = ([x, y], [ours, theirs]);
            }
            let gaps = [0, 8, 16].map(|shift| ((ours >> shift) as u8).abs_diff((theirs >> shift) as u8));
            edges = [edges[0].min(x), edges[1].min(y), edges[2].max(x + 1), edges[3].max(y + 1)];
            (outcome.count, outcome.gap) = (outcome.count + 1, gaps.into_iter().fold(outcome.gap, u8::max));
            outcome.bounds = Bounds::new(edges[0], edges[1], edges[2], edges[3]);
            self.mask[at] = 1;
        }
        self.frames = [self.frames[0] + 1, self.frames[1] + usize::from(outcome.count > 0)];
        (self.last, self.failure) = (Some(outcome), None);
    }

    pub fn picture(&self, frame: &CommandBuffer) -> CommandBuffer {
        let mut picture = frame.clone();
        cover(&mut picture, Palette::new([OPAQUE; 256])).opacity = 160;
        if self.mask.len() == frame.width as usize * frame.height as usize {
            cover_with_image(&mut picture, Palette::new([MARK; 256]), &self.mask);
        }
        picture
    }

    pub fn over_picture(&self, ui: &mut Ui) {
        if let Some(last) = self.last.filter(|last| last.count > 0) {
            let area = ui.picture().rect_to_window(rect_of(last.bounds)).inset(-4.0);
            ui.group.rect(area, theme::RED).stroke(2.0);
            crosshair(ui, last.first.0, theme::TEXT);
        }
    }

    pub fn panel(&self, ui: &mut Ui) {
        if let Some(cause) = &self.failure {
            legend::figure(ui, "No", "OpenGL to compare with", theme::AMBER);
            return ui.paragraph(cause, theme::DIM);
        }
        let Some(last) = self.last else { return ui.paragraph("Starting OpenGL...", theme::DIM) };
        let (meaning, color) = match last.count {
            0 => ("pixels differ", theme::GREEN),
            1 => ("pixel differs", theme::RED),
            _ => ("pixels differ", theme::RED),
        };
        legend::figure(ui, &grouped(last.count), meaning, color);
        let mut row = ui.row();
        Swatches::default().lead(ui, &mut row, MARK);
        ui.label(row, "Marks each pixel that differs", theme::TEXT);
        ui.gap();
        legend::fact(ui, "Pixels in a frame", &grouped(self.mask.len()));
        legend::fact(ui, "Frames compared", &grouped(self.frames[0]));
        legend::fact(ui, "Frames that differed", &grouped(self.frames[1]));
        if last.count > 0 {
            let (([x, y], [cpu, gl]), [left, top, right, bottom]) = (last.first, last.bounds.edges());
            legend::fact(ui, "Within", &format!("{} x {} at {left}, {top}", right - left, bottom - top));
            legend::fact(ui, "Largest gap", &format!("{} of 255", last.gap));
            legend::fact(ui, "First", &format!("{x}, {y}"));
            legend::fact(ui, "CPU, OpenGL", &format!("{}, {}", hex(cpu), hex(gl)));
        }
        ui.gap();
        let note = "Both back ends draw the frame afresh, out of sight. A few pixels of triangles may differ by \
                    rounding. Any other difference is a fault in the engine or in the graphics driver.";
        ui.paragraph(note, theme::DIM);
    }
}
