//! Draws a map's layers: tiles, tile objects and images.
//!
//! Nothing here draws from inside a closure, which would hide the game's line from `track_caller`.

use super::{Projection, visible};
use crate::show_ground;
use rushlight_api::pack::{Map, MapLayer, MapObject, Orientation, TilePicture};
use rushlight_api::{Rect, RenderGroup, Sort, Vec2, scope};
use std::ops::Range;

/// The most copies of a repeating image along each axis.
const MAX_COPIES: i32 = 2_048;

/// Draws what the current layer can see of `map`, as it looks `milliseconds` into its animations.
///
/// What is hidden in the editor is skipped, and so are the objects that are [`Scenery`](crate::Scenery). All is pushed
/// from back to front, so the layer needs no sort.
#[track_caller]
pub fn draw_map(group: &mut RenderGroup, map: Map, milliseconds: u64) {
    for layer in map.layers().filter(|layer| layer.is_visible()) {
        draw_map_layer(group, layer, milliseconds);
    }
}

/// Draws `map` as [`draw_map`] does, and sorts whatever is drawn next among its layer called `among`.
///
/// This takes the current [`Layer`](rushlight_api::Layer) and the two numbers after it. The map's lower layers go in
/// the first, and its higher ones in the third. The second, which stays current, is sorted by [`Sort::Y`]: there a tile
/// stands at the middle of its cell if that is a diamond or a hexagon, and otherwise at its bottom edge. If the map has
/// no such layer, actors go on top.
#[track_caller]
pub fn draw_map_with_actors(group: &mut RenderGroup, map: Map, milliseconds: u64, among: &str) {
    let below = group.current_layer();
    let (actors, above) = (below.next().sort(Sort::Y), below.next().next());
    let mut others = below;
    for layer in map.layers() {
        if layer.name() == among {
            group.layer(actors);
            others = above;
        } else {
            group.layer(others);
        }
        if layer.is_visible() {
            draw_map_layer(group, layer, milliseconds);
        }
    }
    group.layer(actors);
}

/// Draws one layer as [`draw_map`] does, even if it is hidden.
#[track_caller]
pub fn draw_map_layer(group: &mut RenderGroup, layer: MapLayer, milliseconds: u64) {
    show_ground(group, layer.map());
    let (view, lag) = (group.visible(), Vec2::ONE - layer.parallax());
    let away = (view.min() + view.max()) / 2.0 - layer.map().parallax_origin();
    let drift = away * lag;
    Painter { layer, milliseconds, drift, is_export: false }.draw(group);
}

/// Draws `map` as Tiled exports it to an image: at time 0, with every tile object, and without parallax. The export
/// covers [`map_canvas`](crate::map_canvas).
#[track_caller]
pub fn draw_map_still(group: &mut RenderGroup, map: Map) {
    for layer in map.layers().filter(|layer| layer.is_visible()) {
        Painter { layer, milliseconds: 0, drift: Vec2::ZERO, is_export: true }.draw(group);
    }
}

struct Painter<'a> {
    layer: MapLayer<'a>,
    milliseconds: u64,
    /// How far parallax has moved the layer.
    drift: Vec2,
    is_export: bool,
}

/// How a picture lies on the map.
pub(crate) struct Pose {
    /// Where its top-left corner is once it has been turned.
    pub corner: Vec2,
    pub scale: Vec2,
    pub rotation: f32,
    /// The `y` at which it stands among actors.
    foot: f32,
}

impl Pose {
    /// That of a tile object.
    pub fn of(map: Map, object: MapObject, picture: &TilePicture, drift: Vec2) -> Self {
        let (area, rect, anchor) = (object.rect(), picture.rect, object.anchor());
        // The pack holds cells. This takes away what the way there and back has added to the editor's pixels.
        let tidy = |pixels: f32| (pixels * 256.0).round() / 256.0;
        let cell = map.cell_size();
        let unit = if map.orientation() == Orientation::Isometric { Vec2::new(cell.y, cell.y) } else { cell };
        let length = |pixels: f32, natural: f32| if pixels == 0.0 { natural } else { tidy(pixels) };
        let size = Vec2::new(length(area.width * unit.x, rect.width), length(area.height * unit.y, rect.height));
        let scale = Vec2::new(size.x / rect.width, size.y / rect.height);

        let position = Projection::of(map).to_pixels(object.position());
        let position = Vec2::new(tidy(position.x), tidy(position.y)) + drift;
        let arm = Vec2::new(rect.x * scale.x - anchor.x * size.x, rect.max().y * scale.y - anchor.y * size.y);
        let (rotation, foot) = (object.rotation(), position.y + (1.0 - anchor.y) * size.y);
        Self { corner: position + arm.rotated(rotation), scale, rotation, foot }
    }
}

impl Painter<'_> {
    #[track_caller]
    fn draw(&self, group: &mut RenderGroup) {
        if self.layer.has_tiles() {
            self.tiles(group);
        } else if let Some(image) = self.layer.image() {
            self.image(group, &image);
        } else {
            self.objects(group);
        }
    }

    #[track_caller]
    fn tiles(&self, group: &mut RenderGroup) {
        scope!("tile layer");
        let (map, offset, view) = (self.layer.map(), self.layer.offset() + self.drift, group.visible());
        let projection = Projection::of(map);
        let to_bottom = offset + Vec2::new(0.0, projection.cell_box().y);
        let rise = if map.orientation() == Orientation::Orthogonal { 0.0 } else { projection.cell_box().y / 2.0 };
        for (column, row) in visible::cells(map, view.moved(-offset)) {
            let tile = self.layer.tile(column, row);
            let Some(picture) = tile.and_then(|tile| tile.picture(self.milliseconds)) else { continue };
            let bottom_left = projection.cell_corner(column, row) + to_bottom;
            let mut corner = bottom_left + picture.rect.min();
            if picture.rotation != 0.0 {
                let half = picture.rect.size() / 2.0;
                corner += half - half.rotated(picture.rotation);
            }
            let pose = Pose { corner, scale: Vec2::ONE, rotation: picture.rotation, foot: bottom_left.y - rise };
            self.paint(group, &picture, &pose);
        }
    }

    #[track_caller]
    fn image(&self, group: &mut RenderGroup, image: &TilePicture) {
        let (view, Rect { width, height, .. }) = (group.visible(), image.rect);
        let (first, (across, down)) = (image.rect.min() + self.layer.offset() + self.drift, self.layer.repeats());
        for row in copies(down, view.y - first.y, view.height, height) {
            for column in copies(across, view.x - first.x, view.width, width) {
                let corner = first + Vec2::new(column as f32 * width, row as f32 * height);
                self.paint(group, image, &Pose { corner, scale: Vec2::ONE, rotation: 0.0, foot: corner.y + height });
            }
        }
    }

    #[track_caller]
    fn objects(&self, group: &mut RenderGroup) {
        let (map, view) = (self.layer.map(), group.visible());
        let is_shown = |object: &MapObject| {
            object.is_visible() && (self.is_export || map.assets().object(object.class()).is_none())
        };
        let seen = self.layer.objects().filter_map(|object| {
            let picture = object.tile()?.picture(self.milliseconds)?;
            let pose = Pose::of(map, object, &picture, self.drift);
            let radius = picture.rect.width * pose.scale.x.abs() + picture.rect.height * pose.scale.y.abs();
            // The editor orders objects by their height on the screen, and its export by their row.
            let order = if self.is_export { object.position().y } else { pose.foot };
            (view.grown(radius).contains(pose.corner) && is_shown(&object)).then_some((order, picture, pose))
        });
        let mut seen: Vec<_> = seen.collect();
        if self.layer.sorts_objects() {
            seen.sort_by(|one, other| one.0.total_cmp(&other.0));
        }
        for (_, picture, pose) in &seen {
            self.paint(group, picture, pose);
        }
    }

    #[track_caller]
    #[inline]
    fn paint(&self, group: &mut RenderGroup, picture: &TilePicture, pose: &Pose) {
        let tint = self.layer.tint();
        group
            .sprite(picture.sprite, pose.corner)
            .frame(picture.frame)
            .flip_x(picture.flip_x)
            .flip_y(picture.flip_y)
            .stretch(pose.scale * picture.scale)
            .rotate(pose.rotation)
            .tint(tint)
            .opacity(self.layer.opacity() * ((tint >> 24) as f32 / 255.0))
            .sort_y(pose.foot);
    }
}

/// Which copies of an image, each `size` long, meet a view that begins `start` after copy 0.
fn copies(repeats: bool, start: f32, length: f32, size: f32) -> Range<i32> {
    let (first, end) = ((start / size).floor() as i32, ((start + length) / size).ceil() as i32);
    if repeats { first..end.min(first.saturating_add(MAX_COPIES)) } else { 0..1 }
}
