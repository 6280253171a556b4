use super::*;
use crate::body::outline::{capsule, edges_near};

#[test]
fn the_capsules_outline_lies_on_it_from_end_to_end() {
    let mut trial = Trial::new(60, []);
    trial.put((3.0, 0.0, -2.0));
    let points = capsule(&trial.body).into_flattened();
    for point in &points {
        assert_near(point.distance(Vec3::new(3.0, point.y.clamp(0.32, 1.42), -2.0)), 0.3, 0.001);
    }
    assert_near(points.iter().map(|point| point.y).fold(f32::MAX, f32::min), 0.02, 0.001);
    assert_near(points.iter().map(|point| point.y).fold(f32::MIN, f32::max), 1.72, 0.001);
}

#[test]
fn near_edges_are_outlined_once_and_a_door_where_it_now_is() {
    let door = Object::sliding_door("door", wall((1.9, -1.0), (1.9, 1.0)), Vec3::X * -0.5, 0.1);
    let mut trial = Trial::new(60, [door, Object::fixed("far", wall((-2.1, -1.0), (-2.1, 1.0)))]);
    trial.wait(0.5);
    let edges = edges_near(&trial.world.at(&trial.movers), &trial.body);
    // Two triangles make four sides and a diagonal.
    let count = |x: f32| edges.iter().filter(|ends| ends.iter().all(|end| (end.x.abs() - x).abs() < 0.001)).count();
    assert_eq!((count(40.0), count(1.4), edges.len()), (5, 5, 10));
}
