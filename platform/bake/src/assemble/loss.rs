//! Measures how far a file's pixels were changed, so that nothing changes silently.

use crate::report::Fault;
use rushlight_commands::raw::hash::QuickMap;

#[derive(Default)]
pub struct Loss {
    /// The visible pixels, changed or not.
    pub pixels: usize,
    /// The highest index that lay beyond the end of the palette.
    pub stray_index: Option<u8>,
    changed: usize,
    colors: QuickMap<u32, ()>,
    total: usize,
    worst: u8,
    /// A colour, and where it was.
    first: Option<(u32, [usize; 2])>,
}

impl Loss {
    /// Notes that `length` pixels from `place` on were `from` and are now `to`.
    pub fn add(&mut self, from: u32, to: u32, length: usize, place: [usize; 2]) {
        let premultiplied = |color: u32| {
            let [alpha, red, green, blue] = color.to_be_bytes();
            [255, red, green, blue].map(|level| (u32::from(level) * u32::from(alpha) / 255) as u8)
        };
        let error = premultiplied(from).into_iter().zip(premultiplied(to)).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max);
        self.changed += length;
        self.total += usize::from(error) * length;
        self.worst = self.worst.max(error);
        self.colors.insert(from, ());
        self.first = self.first.or(Some((from, place)));
    }

    pub fn warning(&self, derived: bool) -> Option<Fault> {
        if let Some(index) = self.stray_index {
            let cause = format!("it uses index {index}, which is beyond the end of the palette");
            return Some(Fault::new(cause, "give it the palette that it was painted with"));
        }
        let (color, [x, y]) = self.first?;
        let Self { pixels, changed, worst, .. } = self;
        let (colors, mean, rgba) = (self.colors.len(), self.total as f64 / *changed as f64, color.rotate_left(8));
        let cause = format!(
            "{colors} {} lost: {changed} of {pixels} pixels moved, by {mean:.1} of 255 on average and {worst} at most, \
             the first #{rgba:08x} at {x},{y}",
            if colors == 1 { "colour was" } else { "colours were" }
        );
        let remedy = match derived {
            true => "keep a file to 255 colours to have it exact",
            false => {
                "paint with the palette, add the colours after its first entry, or delete it to keep the art's own"
            }
        };
        Some(Fault::new(cause, remedy))
    }
}
