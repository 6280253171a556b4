//! The objects on a map that the object table describes.

use crate::Animator;
use crate::cache::source_id;
use rushlight_api::pack::{Animation, Map, MapObject, Mode, ObjectKind};
use rushlight_api::{Random, Vec2, scope};
use serde::{Deserialize, Serialize};

/// The state of a map's scenery: every object whose class is a name in the object table.
///
/// Only what moves, or has been switched to another mode, is held here. The rest is read from the map when it is drawn.
/// An object starts in the mode that its `mode` property names, or else in the first that it has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scenery {
    /// Sorted by id.
    playing: Vec<Playing>,
    /// Identifies the map and the data that `playing` was found in.
    source: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Playing {
    id: u32,
    kind: String,
    mode: Mode,
    animator: Animator,
    /// Whether the game chose the mode, which then outlives an edit of the map.
    switched: bool,
    random: Random,
}

/// One piece of [`Scenery`] as it is now.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Prop<'a> {
    /// Its place on the map.
    pub object: MapObject<'a>,
    /// Its row in the object table.
    pub kind: ObjectKind<'a>,
    /// Its mode.
    pub mode: Mode,
    /// The sprite and light of that mode.
    pub animation: Animation,
    /// The frame to draw.
    pub frame: u32,
}

impl Scenery {
    /// Advances by some [`beats`](crate::beats). It looks through `map` only when that, or any data, has changed.
    pub fn update(&mut self, map: Map, beats: u32) {
        scope!("scenery");
        self.follow(map);
        for playing in &mut self.playing {
            if let Some(kind) = map.assets().object(&playing.kind) {
                (0..beats).for_each(|_| playing.step(kind));
            }
        }
    }

    /// Starts `mode` from its beginning on the object `id`. Returns false if there is no such object or mode.
    pub fn set_mode(&mut self, map: Map, id: u32, mode: Mode) -> bool {
        self.follow(map);
        let Some(prop) = placed(map).find(|prop| prop.object.id() == id) else { return false };
        if prop.kind.animation(mode).is_none() {
            return false;
        }
        let at = self.find(id).unwrap_or_else(|at| {
            self.playing.insert(at, Playing::new(&prop));
            at
        });
        self.playing[at].switched = true;
        self.playing[at].enter(prop.kind, mode);
        true
    }

    /// All of the scenery, moving or not, in the map's order.
    pub fn props<'a>(&'a self, map: Map<'a>) -> impl Iterator<Item = Prop<'a>> {
        placed(map).map(|prop| {
            let now = self.find(prop.object.id()).ok().and_then(|at| {
                let Playing { mode, animator, .. } = self.playing[at];
                Some(Prop { mode, animation: prop.kind.animation(mode)?, frame: animator.frame(), ..prop })
            });
            now.unwrap_or(prop)
        })
    }

    fn find(&self, id: u32) -> Result<usize, usize> {
        self.playing.binary_search_by_key(&id, |playing| playing.id)
    }

    fn follow(&mut self, map: Map) {
        let source = source_id(&map.assets(), map.name());
        if source == self.source {
            return;
        }
        let old = std::mem::take(self);
        for prop in placed(map) {
            let before = old.find(prop.object.id()).ok().map(|at| &old.playing[at]);
            match before.filter(|before| before.switched && before.kind == prop.kind.name()) {
                Some(before) => self.playing.push(before.clone()),
                None if prop.animation.frames > 1 || prop.mode == Mode::Operating => {
                    self.playing.push(Playing::new(&prop))
                }
                None => {}
            }
        }
        self.playing.sort_by_key(|playing| playing.id);
        self.source = source;
    }
}

/// The scenery as the map places it.
fn placed(map: Map<'_>) -> impl Iterator<Item = Prop<'_>> {
    map.objects().filter_map(move |object| {
        let kind = map.assets().object(object.class())?;
        let mode = object.properties().text("mode").and_then(Mode::from_code).or_else(|| kind.modes().next())?;
        let animation = kind.animation(mode)?;
        Some(Prop { object, kind, mode, animation, frame: Animator::new(&animation).frame() })
    })
}

impl Playing {
    fn new(prop: &Prop) -> Self {
        // SplitMix64 of the position: an object keeps its phase when others are added, removed or renumbered.
        let Vec2 { x, y } = prop.object.position();
        let mut random = Random::new(u64::from(x.to_bits()) << 32 | u64::from(y.to_bits()));
        let mut animator = Animator::new(&prop.animation);
        if !prop.kind.is_synchronized() {
            animator = animator.phased(&prop.animation, &mut random).jittered(&mut random);
        }
        Self { id: prop.object.id(), kind: prop.kind.name().into(), mode: prop.mode, animator, switched: false, random }
    }

    fn step(&mut self, kind: ObjectKind) {
        let Some(animation) = kind.animation(self.mode) else { return };
        if self.animator.step(&animation) && self.mode == Mode::Operating {
            self.enter(kind, Mode::On);
        }
    }

    /// Does nothing if the object lacks `mode`.
    fn enter(&mut self, kind: ObjectKind, mode: Mode) {
        let Some(animation) = kind.animation(mode) else { return };
        let animator = Animator::new(&animation);
        self.animator = if kind.is_synchronized() { animator } else { animator.jittered(&mut self.random) };
        self.mode = mode;
    }
}
