//! The ornaments that menus are made of.

use super::label::Label;
use super::theme::Theme;
use rushlight_api::{Align, Frame, Rect, Vec2};

/// A frame, and the theme to paint it in.
pub(super) struct Brush<'b, 'f> {
    pub frame: &'b mut Frame<'f>,
    pub theme: &'b Theme,
}

/// `area` with `by` taken off every side.
pub(super) fn inset(area: Rect, by: f32) -> Rect {
    Rect::new(area.x + by, area.y + by, (area.width - 2.0 * by).max(0.0), (area.height - 2.0 * by).max(0.0))
}

/// The pixel in the middle of `area`.
pub(super) fn middle(area: Rect) -> Vec2 {
    Vec2::new(area.x + (area.width / 2.0).floor(), area.y + (area.height / 2.0).floor())
}

impl Brush<'_, '_> {
    pub fn fill(&mut self, area: Rect, color: u8) {
        self.wash(area, color, 1.0);
    }

    pub fn wash(&mut self, area: Rect, color: u8, opacity: f32) {
        if area.width > 0.0 && area.height > 0.0 {
            self.frame.rect(area, color).palette(self.theme.palette).opacity(opacity);
        }
    }

    /// A border lit from the top left.
    pub fn bevel(&mut self, area: Rect, light: u8, dark: u8) {
        self.fill(Rect { height: 1.0, ..area }, light);
        self.fill(Rect { width: 1.0, ..area }, light);
        self.fill(Rect { y: area.max().y - 1.0, height: 1.0, ..area }, dark);
        self.fill(Rect { x: area.max().x - 1.0, width: 1.0, ..area }, dark);
    }

    /// A wash that is strongest at the top of `area`, or at its bottom, and fades in bands.
    pub fn fade(&mut self, area: Rect, color: u8, opacity: f32, from_top: bool) {
        const BANDS: u8 = 8;
        let edge = |band: u8| area.y + (area.height * f32::from(band) / f32::from(BANDS)).round();
        for band in 0..BANDS {
            let strength = f32::from(if from_top { BANDS - band } else { band + 1 }) / f32::from(BANDS);
            self.wash(Rect { y: edge(band), height: edge(band + 1) - edge(band), ..area }, color, opacity * strength);
        }
    }

    /// A triangle `size` pixels long with its tip at `tip`, pointing left if `direction` is -1 and right if it is 1.
    pub fn arrow(&mut self, tip: Vec2, direction: f32, size: u8, color: u8) {
        for back in (0..size).map(f32::from) {
            self.fill(Rect::new(tip.x - direction * back, tip.y - back, 1.0, 2.0 * back + 1.0), color);
        }
    }

    pub fn diamond(&mut self, center: Vec2, radius: u8, color: u8) {
        let reach = Vec2::new(radius.into(), 0.0);
        self.arrow(center - reach, -1.0, radius + 1, color);
        self.arrow(center + reach, 1.0, radius, color);
    }

    /// A stone in a setting.
    pub fn jewel(&mut self, center: Vec2) {
        let theme = self.theme;
        for (radius, color) in [(5, theme.shadow), (4, theme.gold), (3, theme.brass), (2, theme.highlight)] {
            self.diamond(center, radius, color);
        }
        self.diamond(center - Vec2::new(0.0, 1.0), 0, theme.warning);
    }

    /// Dark leather in a frame of brass, with a mount at each corner.
    pub fn panel(&mut self, area: Rect) {
        let theme = self.theme;
        self.wash(Rect { x: area.x + 2.0, y: area.y + 3.0, ..inset(area, -1.0) }, theme.shadow, 0.4);
        self.wash(area, theme.ink, 0.93);
        self.fade(Rect { height: area.height.min(48.0), ..area }, theme.trim, 0.26, true);
        self.bevel(inset(area, -1.0), theme.shadow, theme.shadow);
        self.bevel(area, theme.brass, theme.trim);
        self.bevel(inset(area, 1.0), theme.trim, theme.brass);
        self.bevel(inset(area, 2.0), theme.shadow, theme.shadow);
        self.bevel(inset(area, 4.0), theme.trim, theme.trim);
        let arm = (area.height / 4.0).floor().min(14.0);
        for (x, arm_x) in [(area.x, area.x), (area.max().x - 2.0, area.max().x - arm)] {
            for (y, arm_y) in [(area.y, area.y), (area.max().y - 2.0, area.max().y - arm)] {
                for strip in [Rect::new(arm_x, y, arm, 2.0), Rect::new(x, arm_y, 2.0, arm)] {
                    self.bevel(strip, theme.gold, theme.brass);
                }
                self.jewel(Vec2::new(
                    x + if x == area.x { 2.0 } else { -1.0 },
                    y + if y == area.y { 2.0 } else { -1.0 },
                ));
            }
        }
    }

    /// A line that brightens toward a diamond in its middle.
    pub fn rule(&mut self, line: Rect) {
        let (theme, center) = (self.theme, middle(line));
        self.fill(line, theme.trim);
        let reach = (line.width / 4.0).floor();
        self.fill(Rect { x: center.x - reach, width: 2.0 * reach + 1.0, ..line }, theme.brass);
        self.diamond(center, 3, theme.gold);
        self.diamond(center, 1, theme.highlight);
        for side in [-8.0, 8.0] {
            self.diamond(center + Vec2::new(side, 0.0), 1, theme.gold);
        }
    }

    /// Words with a shadow under them.
    pub fn label(&mut self, label: &Label, color: u8) {
        self.words(label, 1.0, self.theme.shadow, None);
        self.words(label, 0.0, color, None);
    }

    pub fn words(&mut self, label: &Label, drop: f32, color: u8, outline: Option<u8>) {
        let area = label.area;
        let x = match label.align {
            Align::Center => middle(area).x,
            Align::Right => area.max().x,
            _ => area.x,
        };
        let mut text = self.frame.text(&label.text, (x, area.y + drop), color);
        text.size(label.size).wrap(area.width).align(label.align).palette(self.theme.palette);
        if let Some(outline) = outline {
            text.outline(outline);
        }
    }
}
