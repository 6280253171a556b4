//! A body let loose in the town.

#[path = "../../../kit/src/body/tests/wander.rs"]
mod wander;

use crate::play::PACK;
use rushlight_api::Vec3;
use rushlight_api::pack::Role;
use rushlight_kit::body::{Body, Intent, Movers, Orbit, World};
use std::collections::BTreeMap;
use wander::{Judged, wander};

#[test]
fn a_random_walk_through_the_town_passes_through_nothing() {
    let (assets, mut world) = (PACK.assets(), World::default());
    let town = assets.model("town").unwrap();
    world.update(town);

    let mut objects = BTreeMap::<&str, Vec<[Vec3; 3]>>::new();
    for part in town.parts().filter(|part| part.node().is_solid()) {
        let mover = part.node().within(Role::Door).or(part.node().within(Role::Lift));
        let triangles = part.triangles().iter().map(|corners| corners.map(|at| part.positions()[at as usize]));
        objects.entry(mover.map_or("the town", |mover| mover.label())).or_default().extend(triangles);
    }
    let objects: Vec<_> = objects.into_iter().map(|(name, triangles)| Judged::new(name, triangles)).collect();

    // The street, the three rooms, the yard, the square, the lift, both landings and the lookout.
    let starts = [
        (0.0, 0.0, 16.0),
        (-7.0, 0.0, 8.0),
        (-13.0, 0.0, 4.0),
        (-6.0, 0.0, 1.0),
        (13.0, 0.0, 4.0),
        (0.0, 0.0, -16.0),
        (6.0, 0.1, -16.8),
        (0.0, 4.5, -28.0),
        (12.0, 9.0, -28.0),
        (6.0, 9.0, -20.0),
    ];
    let walk = wander(&world, &objects, &starts.map(Vec3::from), 1, 100_000);
    assert!(walk.metres > 3000.0 && walk.bumps > 10_000 && walk.rides > 100, "too tame: {walk:?}");
}
