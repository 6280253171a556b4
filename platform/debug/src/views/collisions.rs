//! The shapes that the game collides with.

use super::legend;
use crate::words::grouped;
use crate::{Ui, theme};
use rushlight_api::debug::Shape;

/// The colours that the kit gives its shapes.
const KINDS: [(u32, &str); 3] =
    [(0x4f_d6c8, "Blocking the way"), (0xff_a53d, "Tested in the last tick"), (0x8c_f06a, "Moving")];

fn colliding(shapes: &[Shape]) -> impl Iterator<Item = &Shape> {
    shapes.iter().filter(|shape| shape.is_collision)
}

pub(super) fn over_picture(ui: &mut Ui, shapes: &[Shape]) {
    legend::dim(ui);
    colliding(shapes).for_each(|shape| crate::shapes::draw(ui, shape));
}

pub(super) fn panel(ui: &mut Ui, shapes: &[Shape]) {
    let count = colliding(shapes).count();
    legend::figure(ui, &grouped(count), if count == 1 { "collision shape" } else { "collision shapes" }, theme::GREEN);
    let mut others = count;
    for (color, meaning) in KINDS {
        let count = colliding(shapes).filter(|shape| shape.color == color).count();
        legend::key(ui, theme::nearest(color), &format!("{meaning}: {}", grouped(count)));
        others -= count;
    }
    if others > 0 {
        legend::key(ui, theme::RAISED, &format!("The game's own: {}", grouped(others)));
    }
    ui.gap();
    ui.paragraph("The kit shows its own. To add one, call collision() on a debug shape.", theme::DIM);
}
