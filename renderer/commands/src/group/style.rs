//! The options that every drawing call shares.

use super::RenderGroup;
use super::layer::opacity_byte;
use super::light::Light;
use super::palette::PaletteId;
use super::problems::Caller;
use crate::command::Blend;
use crate::sort::{SortKey, Tag};

/// A drawing call that is still taking options. It is pushed when it is dropped, at the end of the statement.
///
/// Some options are for every kind of call. The rest are listed below under `Draw<Sprite>`, `Draw<Text>` and so on.
/// Inside a view depth decides the order, so keys and tags do nothing.
///
/// To give an option only sometimes, keep the call in a variable. It is then pushed where the variable ends:
///
/// ```
/// # fn draw(frame: &mut rushlight_commands::RenderGroup, is_hurt: bool) {
/// let mut hero = frame.sprite("hero", (100, 80));
/// if is_hurt {
///     hero.flash(15);
/// }
/// drop(hero);
/// frame.text("Ouch", (100, 40), 15);
/// # }
/// ```
pub struct Draw<'g, 'a, T: Figure> {
    pub(super) group: &'g mut RenderGroup<'a>,
    pub(super) style: Style,
    pub(super) figure: T,
}

/// A kind of thing to draw. It is not exported, so that there are no others.
pub trait Figure {
    /// Turns the figure into commands.
    fn push(&self, group: &mut RenderGroup, style: &Style);
}

/// The shared options.
pub struct Style {
    pub(super) caller: Caller,
    pub(super) palette: Option<PaletteId>,
    pub(super) light: Option<Light>,
    pub(super) opacity: u8,
    pub(super) blend: Blend,
    pub(super) key: Option<SortKey>,
    pub(super) front_tag: u32,
    pub(super) behind_tag: u32,
    pub(super) depth: Option<u16>,
}

impl Style {
    #[inline]
    pub(super) fn new(caller: Caller) -> Self {
        Self {
            caller,
            palette: None,
            light: None,
            opacity: 255,
            blend: Blend::Normal,
            key: None,
            front_tag: 0,
            behind_tag: 0,
            depth: None,
        }
    }
}

impl<'g, 'a, T: Figure> Draw<'g, 'a, T> {
    #[track_caller]
    #[inline]
    pub(super) fn new(group: &'g mut RenderGroup<'a>, figure: T) -> Self {
        Self { group, style: Style::new(Caller::here()), figure }
    }

    /// Draws with `palette` instead of the sprite's own or the default.
    pub fn palette(&mut self, palette: PaletteId) -> &mut Self {
        self.style.palette = Some(palette);
        self
    }

    /// Lights it differently from the rest of its layer.
    pub fn light(&mut self, light: Light) -> &mut Self {
        self.style.light = Some(light);
        self
    }

    /// From 0, unseen, to 1, opaque.
    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        if opacity.is_nan() {
            self.group.report(self.style.caller, "an opacity is NaN, so this is not drawn");
        }
        self.style.opacity = opacity_byte(opacity);
        self
    }

    /// How it is combined with what lies behind.
    pub fn blend(&mut self, blend: Blend) -> &mut Self {
        self.style.blend = blend;
        self
    }

    /// Sorts it by `key`. Otherwise a sprite stands upright at its position, and a shape at its bottom edge.
    pub fn key(&mut self, key: SortKey) -> &mut Self {
        self.style.key = Some(key);
        self
    }

    /// Sorts it as standing on the ground at `y`.
    pub fn sort_y(&mut self, y: f32) -> &mut Self {
        self.key(SortKey::upright(y, 0.0))
    }

    /// In a [`Sort::Graph`](crate::Sort::Graph) layer, draws it over whatever is [`under`](Self::under) the same tag.
    pub fn over(&mut self, tag: Tag) -> &mut Self {
        self.style.front_tag = tag.0;
        self
    }

    /// The other half of [`over`](Self::over).
    pub fn under(&mut self, tag: Tag) -> &mut Self {
        self.style.behind_tag = tag.0;
        self
    }

    /// Inside a surface, records `depth` for each of its pixels. Elsewhere, hides it wherever the surface that
    /// [`occludes`](Draw::occludes) has recorded a greater one.
    pub fn depth(&mut self, depth: u16) -> &mut Self {
        self.style.depth = Some(depth);
        self
    }
}

impl<T: Figure> Drop for Draw<'_, '_, T> {
    fn drop(&mut self) {
        self.figure.push(self.group, &self.style);
    }
}
