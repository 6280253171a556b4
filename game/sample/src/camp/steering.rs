//! Turns keys, sticks and clicks into the hero's steps, either freely or from tile to tile.

use super::walker::{RADIUS, Walker};
use super::{World, bridge};
use crate::controls::{RUN, WALK};
use crate::settings::{Settings, Walking};
use rushlight_api::prelude::*;
use rushlight_kit::walk::{Grid, Moves, Route, Steer, Stepper};
use rushlight_kit::{Cell, Obstacle, Solids};

/// A path for free walking is found on this many squares along each side of a tile, to fit between small things.
pub const FINE: u32 = 4;
/// The seconds after which a click becomes a hold, which leads the hero straight toward the pointer.
const HOLD: f32 = 0.3;

#[derive(Default, Serialize, Deserialize)]
pub struct Steering {
    /// Where a click has sent the hero.
    goal: Option<Vec2>,
    route: Route,
    /// There is one while the hero walks by tiles.
    stepper: Option<Stepper>,
    /// Whether the path only leads off the bridge, and another must be found from there.
    is_descending: bool,
    /// The seconds for which the button has been down.
    held: f32,
}

/// What the hero walks among.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub world: World<'a>,
    pub solids: &'a Solids,
    pub crowd: &'a [Vec2],
}

impl Steering {
    /// Where the path that the hero is following ends.
    pub fn destination(&self) -> Option<Vec2> {
        let end = if self.is_descending { None } else { self.route.end() };
        self.goal.map(|goal| end.unwrap_or(goal))
    }

    /// Follows the setting. Call it first, on every tick.
    pub fn set_walking(&mut self, walking: Walking, hero: Vec2) {
        // Something may have kept the hero from the middle of the first tile, and then the stepper starts again.
        let kept = self.stepper.take().filter(|stepper| stepper.position().distance(hero) < 0.9);
        self.stepper = (walking == Walking::Tiles).then(|| kept.unwrap_or_else(|| Stepper::new(cell(hero))));
    }

    /// Finds a path to `goal`, or to the nearest place that can be reached.
    pub fn go_to(&mut self, Ground { world, solids, crowd }: Ground, hero: &Walker, goal: Vec2) {
        // A grid has one floor, which is the ground. The bridge is straight, so it needs none.
        let foot = bridge::way_down(world, hero.position(), goal).filter(|_| hero.height > 0.0);
        (self.goal, self.is_descending) = (Some(goal), foot.is_some());
        match (&mut self.stepper, foot) {
            (None, Some(foot)) => self.route = Route::new(vec![foot]),
            (None, None) => self.route = grid(world, solids, crowd, FINE).route(hero.position(), goal),
            (Some(stepper), _) => {
                let open = || Grid::new(world.map.columns(), world.map.rows());
                let grid = if foot.is_some() { open() } else { grid(world, solids, crowd, 1) };
                stepper.follow(&grid.path(stepper.destination(), cell(foot.unwrap_or(goal)), Moves::Four));
            }
        }
    }

    /// `pointer` is the place on the map that it is over.
    pub fn walk(
        &mut self,
        ground: Ground,
        hero: &mut Walker,
        input: &Input,
        settings: &Settings,
        pointer: Option<Vec2>,
    ) {
        // In cells a second. Along a path these are two pixels a tick and one, so the view scrolls evenly.
        let speed = if settings.bindings.held(input, RUN) { tweak!(3.75) } else { tweak!(1.875) };
        let (from, distance) = (hero.position(), speed * input.dt());
        let keys = ground.world.projection.to_motion(settings.bindings.direction(input, WALK));
        self.held = if input.held(MouseButton::Left) { self.held + input.dt() } else { 0.0 };
        let lead = pointer.filter(|_| self.held > HOLD && keys == Vec2::ZERO).map(|pointer| pointer - from);
        if keys != Vec2::ZERO || lead.is_some() {
            self.goal = None;
            self.route.clear();
        }

        let (motion, has_arrived) = if let Some(stepper) = &mut self.stepper {
            if let Some(way) = lead {
                stepper.follow(Vec::from_iter(toward(stepper.destination(), from + way)).as_slice());
            }
            let can_step = |from, to| hero.can_walk(ground, center(from), center(to));
            stepper.update(Steer::bound(input, &settings.bindings, WALK), distance, &can_step);
            // A hero who starts between tiles catches up with the stepper.
            let way = if stepper.is_moving() || hero.walking { stepper.position() - from } else { Vec2::ZERO };
            (way.at_most(1.5 * distance), !stepper.is_moving())
        } else {
            let motion = match lead {
                // With the pointer at the hero's feet, a pixel's difference would spin the hero round.
                Some(way) if way.length() > 0.25 => way.normalized() * distance,
                _ => keys * distance + self.route.motion(from, distance),
            };
            (motion, self.route.is_finished())
        };
        // Below this, it is only rounding.
        hero.walk(ground.world, ground.solids, if motion.length() > 1e-4 { motion } else { Vec2::ZERO }, ground.crowd);

        if let Some(goal) = self.goal.take_if(|_| has_arrived).filter(|_| self.is_descending && hero.height == 0.0) {
            self.go_to(ground, hero, goal);
        }
    }
}

/// Where someone can stand on the ground. The camp is small enough to work this out at each click.
pub fn grid(world: World, solids: &Solids, crowd: &[Vec2], per_cell: u32) -> Grid {
    let mut obstacles: Vec<_> = crowd.iter().map(|&place| Obstacle::Circle(place, RADIUS)).collect();
    bridge::add_footprint(&mut obstacles, world);
    let mut grid = Grid::of(world.map, solids, RADIUS, per_cell);
    obstacles.iter().for_each(|obstacle| grid.block(obstacle));
    grid
}

/// The neighbour of `from` that lies most nearly toward `place`, unless that is on `from` itself.
fn toward(from: Cell, place: Vec2) -> Option<Cell> {
    let (x, y) = (cell(place).0 - from.0, cell(place).1 - from.1);
    let next = if x.abs() > y.abs() { (from.0 + x.signum(), from.1) } else { (from.0, from.1 + y.signum()) };
    (next != from).then_some(next)
}

fn cell(place: Vec2) -> Cell {
    (place.x.floor() as i32, place.y.floor() as i32)
}

fn center(cell: Cell) -> Vec2 {
    Vec2::from(cell) + Vec2::new(0.5, 0.5)
}
