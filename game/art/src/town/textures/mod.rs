//! The town's materials. They are painted bright, as under a lamp: the night comes from the engine's light.

mod fittings;
mod goods;
mod surfaces;

use super::paint::{self, Paint};
use crate::glb::Finish;

pub struct Material {
    pub name: &'static str,
    /// The size of one repeat, where it is tiled.
    pub metres: f32,
    pub finish: Finish,
    /// Whether a body is stopped by it.
    pub solid: bool,
    pub paint: fn() -> Paint,
}

pub type Mat = &'static Material;

const PLAIN: Finish = Finish { cut_out: false, two_sided: false, unlit: false };
const CUT: Finish = Finish { cut_out: true, two_sided: true, ..PLAIN };
const DECAL: Finish = Finish { cut_out: true, ..PLAIN };
const GLOWING: Finish = Finish { unlit: true, ..PLAIN };

macro_rules! materials {
    ($($name:ident: $metres:expr, $finish:expr, $solid:expr, $paint:expr;)*) => {$(
        pub const $name: Mat =
            &Material { name: stringify!($name), metres: $metres, finish: $finish, solid: $solid, paint: $paint };
    )*};
}

materials! {
    STREET: 5.6, PLAIN, true, surfaces::street;
    COBBLES: 3., PLAIN, true, surfaces::cobbles;
    FLAGS: 3., PLAIN, true, surfaces::flags;
    DIRT: 6., PLAIN, true, surfaces::dirt;
    FLOOR: 3., PLAIN, true, surfaces::floor;
    STEP: 3., PLAIN, true, surfaces::step;
    ASHLAR: 3., PLAIN, true, surfaces::ashlar;
    ASHLAR_FOOT: 3., PLAIN, true, || surfaces::footed(surfaces::ashlar());
    RUBBLE: 3., PLAIN, true, surfaces::rubble;
    RUBBLE_FOOT: 3., PLAIN, true, || surfaces::footed(surfaces::rubble());
    BRICK: 3., PLAIN, true, surfaces::brick;
    BRICK_FOOT: 3., PLAIN, true, || surfaces::footed(surfaces::brick());
    FRAME_FOOT: 3., PLAIN, true, surfaces::frame_foot;
    FRAME_WHITE: 3., PLAIN, true, || surfaces::frame((paint::CANVAS, 0.8), 0);
    FRAME_OCHRE: 3., PLAIN, true, || surfaces::frame((paint::EARTH, 0.9), 1);
    FRAME_ROSE: 3., PLAIN, true, || surfaces::frame((paint::CLAY, 0.7), 2);
    PANELLING: 3., PLAIN, true, surfaces::panelling;
    SLATES: 3., PLAIN, true, || surfaces::roof(&[(paint::STONE, 0.62), (paint::STONE, 0.52), (paint::STONE, 0.7)], 2.);
    TILES: 3., PLAIN, true, || surfaces::roof(&[(paint::CLAY, 0.4), (paint::CLAY, 0.3), (paint::WOOD, 0.7)], 6.);
    OAK: 1.5, PLAIN, true, || surfaces::planks((paint::WOOD, 0.52), 4);
    BOUGH: 1.5, PLAIN, false, || surfaces::planks((paint::WOOD, 0.4), 4);
    DEAL: 1.5, PLAIN, true, || surfaces::planks((paint::EARTH, 0.7), 8);
    IRON: 1., PLAIN, true, || surfaces::planks((paint::STONE, 0.4), 1);
    DOOR: 1., PLAIN, true, || fittings::door((paint::WOOD, 0.62));
    DOOR_GREEN: 1., PLAIN, true, || fittings::door((paint::PINE, 0.72));
    PANES: 1., GLOWING, false, || fittings::panes(true);
    PANES_DARK: 1., GLOWING, false, || fittings::panes(false);
    SHOPFRONT: 1., GLOWING, false, fittings::shopfront;
    GLASS: 1., GLOWING, false, fittings::glass;
    DIAL: 1., Finish { unlit: true, ..DECAL }, false, fittings::dial;
    SHUTTERS: 1., DECAL, false, fittings::shutters;
    SIGNS: 1., CUT, false, fittings::signs;
    SCROLL: 1., CUT, false, fittings::scroll;
    RAILING: 1., CUT, true, fittings::railing;
    WHEEL: 1., CUT, true, fittings::wheel;
    BANNER: 1., CUT, false, goods::banner;
    BUNTING: 1., CUT, false, goods::bunting;
    AWNING: 1., CUT, true, goods::awning;
    BARREL: 1., PLAIN, true, goods::barrel;
    CRATE: 1., PLAIN, true, goods::crate_side;
    SACK: 1., PLAIN, true, goods::sack;
    COPPER: 1., PLAIN, true, || surfaces::planks((paint::GOLD, 0.4), 1);
    WAX: 1., GLOWING, false, || surfaces::planks((paint::CANVAS, 0.9), 1);
    SHELVES: 1., PLAIN, true, goods::shelves;
    TAPERS: 1., CUT, false, goods::tapers;
    RUG: 1., PLAIN, false, goods::rug;
    COALS: 1., GLOWING, false, goods::coals;
    WATER: 1.5, GLOWING, false, goods::water;
    LEAVES: 1., CUT, false, || goods::foliage(false);
    FLOWERS: 1., CUT, false, || goods::foliage(true);
    IVY: 1., DECAL, false, goods::ivy;
    WEEDS: 1., CUT, false, goods::weeds;
    FIR: 1., CUT, false, goods::fir;
}
