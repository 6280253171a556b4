//! The light map, or the light that each pixel was really given.

use super::{cover, legend, pointed};
use crate::picker::paint::Swatches;
use crate::{Ui, theme};
use rushlight_commands::Blend;
use rushlight_commands::raw::{CommandBuffer, FULL_LIGHT, OPAQUE, Palette, flag};

/// Whatever is drawn with this shows only its light: from night blue to candle white.
pub(super) const BARE: Palette = Palette { colors: [0xff_ffdc96; 256], dark: 0x00_0040, snapped: 0 };
/// The map lets a little of the game through, to show what each light belongs to.
pub(super) const OPACITY: u8 = 190;
/// The levels in one bar of the legend.
const BAND: usize = 4;

#[derive(Default)]
pub(super) struct Lighting {
    /// Whether to show the commands, each with the light that it takes, rather than the map.
    pub is_applied: bool,
    /// How many of the map's pixels have each level.
    pub histogram: [usize; FULL_LIGHT as usize + 1],
}

impl Lighting {
    /// Returns the picture.
    pub fn study(&mut self, frame: &CommandBuffer) -> CommandBuffer {
        self.histogram = Default::default();
        for &level in frame.light().unwrap_or_default() {
            self.histogram[usize::from(level.min(FULL_LIGHT))] += 1;
        }
        let mut picture = frame.clone();
        if self.is_applied || frame.light().is_none() {
            // Glows and soft shadows are paint rather than light.
            picture.commands.retain(|command| command.blend == Blend::Normal as u8 && command.opacity == 255);
            picture.triangles.iter_mut().filter(|it| !it.paint.is_solid()).for_each(|it| it.paint.opacity = 0);
            for palette in &mut picture.palettes {
                let bare = |index: usize| if palette.color(index as u8) >= OPAQUE { BARE.colors[index] } else { 0 };
                *palette = Palette { colors: std::array::from_fn(bare), ..BARE };
            }
        } else {
            let map = cover(&mut picture, BARE);
            (map.flags, map.opacity) = (flag::LIGHT_MAP, OPACITY);
        }
        picture
    }

    /// Returns whether the picture must be made again.
    pub fn panel(&mut self, ui: &mut Ui, frame: &CommandBuffer) -> bool {
        let Some(map) = frame.light() else {
            legend::figure(ui, "No", "light map in this frame", theme::DIM);
            let advice = "The picture shows the light of each command and triangle. A map is made by calling ambient \
                          or point_light.";
            ui.paragraph(advice, theme::DIM);
            return false;
        };
        let sum: usize = self.histogram.iter().enumerate().map(|(level, pixels)| level * pixels).sum();
        let mean = format!("{:.1}", sum as f32 / map.len() as f32);
        legend::figure(ui, &mean, &format!("mean level, of {FULL_LIGHT}"), theme::AMBER);
        let shares = self.histogram.chunks(BAND).map(|band| band.iter().sum::<usize>() as f32 / map.len() as f32);
        let (largest, mut swatches) = (shares.clone().fold(0.0, f32::max), Swatches::default());
        for (band, share) in shares.enumerate() {
            let (least, most) = (band * BAND, band * BAND + BAND - 1);
            legend::bar(ui, &mut swatches, BARE.shade(most as u8, 0), &format!("{least}-{most}"), share, largest);
        }
        ui.gap();
        let level = pointed(ui).and_then(|[x, y]| map.get(y as usize * frame.width as usize + x as usize));
        legend::fact(
            ui,
            "Under the pointer",
            &level.map_or("-".into(), |level| format!("level {}", level.min(&FULL_LIGHT))),
        );
        let row = ui.row();
        ui.toggle(row, "Show the light that each sprite takes", &mut self.is_applied)
    }
}
