//! Reads and checks `town.toml`. `docs/town-plan.md` describes it.

use super::props;
use crate::math::{V3, v};
use serde::Deserialize;
use toml::Spanned;

const VERSION: u32 = 1;
const MAX_BYTES: usize = 1 << 20;
/// How far from the origin anything may be. The sky is not much further.
const REACH: f32 = 100.;
/// The highest step that a body climbs.
const MAX_RISER: f32 = 0.26;

/// A coordinate, in metres.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f32")]
pub struct Metres(pub f32);

/// A size, in metres.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f32")]
pub struct Length(pub f32);

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f32")]
pub struct Degrees(pub f32);

/// A whole number up to `MOST`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "i64")]
pub struct UpTo<const MOST: i64>(pub i32);

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<Metres>")]
pub struct Point(pub V3);

/// A rectangle on the map, as its north-west and south-east corners.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<Metres>")]
pub struct Area(pub [V3; 2]);

fn within(value: f32, low: f32, high: f32) -> Result<f32, String> {
    let fault = || format!("{value} is out of range; write a number from {low} to {high}");
    (low..=high).contains(&value).then_some(value).ok_or_else(fault)
}

macro_rules! checked {
    ($($name:ident($low:expr, $high:expr)),*) => {$(
        impl TryFrom<f32> for $name {
            type Error = String;
            fn try_from(value: f32) -> Result<Self, String> {
                within(value, $low, $high).map(Self)
            }
        }
    )*};
}
checked!(Metres(-REACH, REACH), Length(0.5, REACH), Degrees(-360., 360.));

impl<const MOST: i64> TryFrom<i64> for UpTo<MOST> {
    type Error = String;
    fn try_from(value: i64) -> Result<Self, String> {
        within(value as f32, 0., MOST as f32).map(|n| Self(n as i32))
    }
}

impl TryFrom<Vec<Metres>> for Point {
    type Error = &'static str;
    fn try_from(numbers: Vec<Metres>) -> Result<Self, Self::Error> {
        let [x, y, z] = numbers[..] else { return Err("a point is three numbers; write [x, y, z]") };
        Ok(Point(v(x.0, y.0, z.0)))
    }
}

impl TryFrom<Vec<Metres>> for Area {
    type Error = &'static str;
    fn try_from(numbers: Vec<Metres>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [w, n, e, s] if w.0 < e.0 && n.0 < s.0 => Ok(Area([v(w.0, 0., n.0), v(e.0, 0., s.0)])),
            _ => Err("an area is four numbers, the lesser x and z first; write [west, north, east, south]"),
        }
    }
}

impl Area {
    /// Its middle at a height.
    pub fn middle(self, y: f32) -> V3 {
        self.0[0].mix(self.0[1], 0.5) + v(0., y, 0.)
    }

    pub fn size(self, height: f32) -> V3 {
        self.0[1] - self.0[0] + v(0., height, 0.)
    }
}

macro_rules! choices {
    ($($name:ident: $($choice:ident)*;)*) => {$(
        #[derive(Clone, Copy, PartialEq, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum $name { $($choice),* }
    )*};
}

choices! {
    Compass: South East North West;
    Paving: Street Cobbles Flags Dirt;
    Walls: Ashlar Rubble Brick White Ochre Rose;
    Roof: Slate Tile;
    Front: Door Shop Plain;
    Sign: Candle Tankard Key Boot;
    Fixture: Post Bracket Torch Brazier Chandelier Candle Bare;
}

impl Compass {
    pub fn degrees(self) -> f32 {
        self as i32 as f32 * 90.
    }
}

macro_rules! tables {
    ($($name:ident { $($(#[$meta:meta])? $field:ident: $kind:ty),* })*) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$meta])? pub $field: $kind),* }
    )*};
}

tables! {
    Road { area: Area, paving: Paving }
    Stair { foot: Point, facing: Compass, width: Length, run: Length, rise: Length, steps: UpTo<200> }
    Block { area: Area, top: Length, walls: Walls, #[serde(default)] battlements: bool }
    Railing { from: Point, to: Point }
    House {
        at: Point, facing: Compass, width: Length, depth: Length, storeys: UpTo<6>, ground: Option<Length>,
        below: Walls, above: Walls, roof: Roof, #[serde(default)] gable: bool, front: Front, sign: Option<Sign>
    }
    Room { name: String, area: Area, height: Length, darkness: UpTo<20> }
    Zone { name: String, area: Area, from: Metres, height: Length, darkness: UpTo<20> }
    Opening { at: Point, facing: Compass, width: Length, height: Length, door: Option<String> }
    Lift { name: String, area: Area, rise: Length }
    Mark { name: String, at: Point, #[serde(default)] turn: Degrees }
    Lamp {
        kind: Fixture, at: Point, #[serde(default)] turn: Degrees, radius: Length, #[serde(default)] darkness: UpTo<20>,
        #[serde(default)] pattern: UpTo<7>, #[serde(default)] strength: UpTo<16>
    }
    Prop { kind: String, at: Point, #[serde(default)] turn: Degrees }
    Plan {
        version: u32, darkness: UpTo<20>, anchors: Vec<Spanned<Mark>>, roads: Vec<Road>,
        #[serde(default)] stairs: Vec<Spanned<Stair>>, #[serde(default)] blocks: Vec<Block>,
        #[serde(default)] railings: Vec<Spanned<Railing>>, #[serde(default)] houses: Vec<Spanned<House>>,
        #[serde(default)] rooms: Vec<Spanned<Room>>, #[serde(default)] openings: Vec<Spanned<Opening>>,
        #[serde(default)] lifts: Vec<Lift>, #[serde(default)] places: Vec<Spanned<Mark>>,
        #[serde(default)] lamps: Vec<Lamp>, #[serde(default)] props: Vec<Spanned<Prop>>,
        #[serde(default)] zones: Vec<Zone>
    }
}

/// The items of a list, without their places in the file.
pub fn items<T>(list: &[Spanned<T>]) -> impl Iterator<Item = &T> + Clone {
    list.iter().map(Spanned::get_ref)
}

impl Plan {
    pub fn read(bytes: &[u8]) -> Result<Plan, String> {
        if bytes.len() > MAX_BYTES {
            return Err("it is larger than 1 MiB; make a smaller town".into());
        }
        let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        let text = text.ok_or("it is not UTF-8 text; save it as UTF-8")?;
        let on_line = |at: usize, fault: &str| format!("line {}: {fault}", text[..at].matches('\n').count() + 1);
        let located = |error: toml::de::Error| on_line(error.span().map_or(0, |span| span.start), error.message());
        // Another version may have other fields, so its number is looked at before they are.
        let table: toml::Table = toml::from_str(text).map_err(located)?;
        let plan: Result<Plan, _> = toml::from_str(text).map_err(located);
        if table.get("version").and_then(toml::Value::as_integer) != Some(VERSION.into()) {
            return Err(format!("this program reads plans of version {VERSION}; begin with `version = {VERSION}`"));
        }
        let plan = plan?;
        debug_assert_eq!(plan.version, VERSION);
        plan.check().map_err(|(at, fault)| on_line(at, &fault))?;
        Ok(plan)
    }

    /// Finds what is wrong between fields, and says at which byte.
    fn check(&self) -> Result<(), (usize, String)> {
        fn all<T>(list: &[Spanned<T>], fault: impl Fn(&T) -> Option<String>) -> Result<(), (usize, String)> {
            list.iter().find_map(|item| Some((item.span().start, fault(item.get_ref())?))).map_or(Ok(()), Err)
        }
        fn unique<T>(list: &[Spanned<T>], name: fn(&T) -> &String) -> Result<(), (usize, String)> {
            all(list, |item| {
                let twice = items(list).filter(|other| name(other) == name(item)).count() > 1;
                twice.then(|| format!("the name `{}` is used again below; rename one", name(item)))
            })
        }
        unique(&self.anchors, |mark| &mark.name)?;
        unique(&self.places, |mark| &mark.name)?;
        unique(&self.rooms, |room| &room.name)?;
        all(&self.stairs, |stair| {
            let least = (stair.rise.0 / MAX_RISER).ceil() as i32;
            (stair.steps.0 < least).then(|| format!("these steps are over {MAX_RISER} m high; make {least} or more"))
        })?;
        all(&self.railings, |railing| {
            let span = railing.to.0 - railing.from.0;
            (span.y != 0. || span.length() < 0.5).then(|| "a railing is level and 0.5 m or longer; move an end".into())
        })?;
        all(&self.houses, |house| (house.storeys.0 == 0).then(|| "a house needs a storey; write 1 or more".into()))?;
        all(&self.openings, |opening| {
            let touches = |room: &Room| {
                let out = (opening.at.0 - room.area.middle(0.)).map(f32::abs) - room.area.size(0.) * 0.5;
                (0. ..0.45).contains(&out.x.max(out.z))
            };
            let fault = "this opening is in no room's wall; put it 0.2 m outside a room's area";
            (!items(&self.rooms).any(touches)).then(|| fault.into())
        })?;
        all(&self.props, |prop| {
            let kinds: Vec<_> = props::ALL.iter().map(|kind| kind.0).collect();
            let fault = || format!("no prop is called `{}`; choose from {}", prop.kind, kinds.join(", "));
            (!kinds.contains(&prop.kind.as_str())).then(fault)
        })?;
        let spawns = items(&self.anchors).any(|anchor| anchor.name == "spawn");
        spawns.then_some(()).ok_or((0, "there is nowhere to start; add an anchor named `spawn`".into()))
    }
}
