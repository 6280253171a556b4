//! Sliding, overlaps and rays, against references that only sample points.

use rushlight_api::prelude::*;
use rushlight_kit::{Collider, Obstacle, overlaps, raycast, slide};

fn point(random: &mut Random, range: f32) -> Vec2 {
    Vec2::new(random.range(-range..range), random.range(-range..range))
}

/// Any kind, within 1.5 of `center`. A polygon is a star, and so usually concave.
pub fn obstacle(random: &mut Random, center: Vec2) -> Obstacle {
    let star = (0..7).map(|at| center + Vec2::from_angle(at as f32 * 0.9) * random.range(0.3..1.5)).collect();
    match random.below(4) {
        0 => Obstacle::Circle(center, random.range(0.1..1.0)),
        1 => Obstacle::Rect(Rect::new(center.x, center.y, random.unit(), random.unit())),
        2 => Obstacle::Polygon(star),
        _ => Obstacle::Polyline(star[..4].into()),
    }
}

/// Points along its outline, under 0.02 apart.
fn rim(obstacle: &Obstacle) -> Vec<Vec2> {
    let line = match obstacle {
        &Obstacle::Circle(center, radius) => {
            return (0..630).map(|at| center + Vec2::from_angle(at as f32 / 100.0) * radius).collect();
        }
        Obstacle::Rect(r) => vec![r.min(), (r.max().x, r.y).into(), r.max(), (r.x, r.max().y).into(), r.min()],
        Obstacle::Polygon(points) => [&points[..], &points[..1]].concat(),
        Obstacle::Polyline(points) => points.to_vec(),
        _ => unreachable!(),
    };
    line.windows(2).flat_map(|ends| (0..=150).map(|at| ends[0].lerp(ends[1], at as f32 / 150.0))).collect()
}

/// By the angle that its outline winds through.
fn surrounds(obstacle: &Obstacle, rim: &[Vec2], point: Vec2) -> bool {
    let turns = rim.windows(2).map(|ends| [ends[0] - point, ends[1] - point]);
    let angle: f32 = turns.map(|[a, b]| math::atan2(a.cross(b), a.dot(b))).sum();
    !matches!(obstacle, Obstacle::Polyline(_)) && angle.abs() > 3.0
}

/// How far the nearest of `rim` is outside `body`.
fn gap(body: Collider, center: Vec2, rim: &[Vec2]) -> f32 {
    let gaps = rim.iter().map(|&point| match (body, point - center) {
        (Collider::Box(size), away) => (away.x.abs() - size.x / 2.0).max(away.y.abs() - size.y / 2.0),
        (Collider::Circle(radius), away) => away.length() - radius,
        _ => unreachable!(),
    });
    gaps.fold(f32::INFINITY, f32::min)
}

const BODIES: [Collider; 2] = [Collider::Circle(0.3), Collider::Box(Vec2::new(0.5, 0.9))];

#[test]
fn overlaps_equal_a_sampled_outline() {
    let (mut random, mut seen) = (Random::new(1), [0; 2]);
    for body in BODIES.repeat(400) {
        let (shape, center) = (obstacle(&mut random, Vec2::ZERO), point(&mut random, 1.6));
        let rim = rim(&shape);
        let gap = gap(body, center, &rim);
        if gap.abs() > 0.02 {
            let expected = gap < 0.0 || surrounds(&shape, &rim, center);
            assert_eq!(
                overlaps(center, body, std::slice::from_ref(&shape)) == [0],
                expected,
                "{body:?} {center:?} {shape:?}"
            );
            seen[usize::from(expected)] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 150), "{seen:?}");
}

#[test]
fn a_ray_ends_on_an_outline_and_crosses_none_before_it() {
    let (mut random, mut hits) = (Random::new(2), 0);
    for _ in 0..400 {
        let shapes = [(); 3].map(|()| point(&mut random, 2.0)).map(|center| obstacle(&mut random, center));
        let (from, to) = (random.direction() * 5.0, point(&mut random, 3.0));
        let (hit, direction) = (raycast(from, to, &shapes), (to - from).normalized());
        let clear = hit.map_or(from.distance(to), |hit| hit.distance);
        for rim in shapes.iter().map(rim) {
            let crossings =
                rim.windows(2).filter(|ends| direction.cross(ends[0] - from) * direction.cross(ends[1] - from) < 0.0);
            assert!(crossings.map(|ends| direction.dot(ends[0] - from)).all(|distance| distance > clear - 0.03));
        }
        if let Some(hit) = hit {
            assert!(gap(Collider::Circle(0.0), hit.point, &rim(&shapes[hit.obstacle])) < 0.02, "{hit:?}");
            assert!(hit.normal.dot(direction) <= 0.0 && (hit.normal.length() - 1.0).abs() < 1e-4, "{hit:?}");
            hits += 1;
        }
    }
    assert!((100..350).contains(&hits), "{hits}");
    let inside = raycast(Vec2::ZERO, Vec2::new(5.0, 0.0), &[Obstacle::Circle(Vec2::ZERO, 1.0)]);
    assert_eq!(inside.map(|hit| hit.distance), Some(0.0));
}

#[test]
fn a_wandering_body_never_enters_a_shape_or_leaves_its_pen() {
    for (seed, body) in (0..).zip(BODIES.repeat(3)) {
        let mut random = Random::new(seed);
        let mut shapes: Vec<_> = (0..8).map(|at| obstacle(&mut random, Vec2::from_angle(at as f32) * 3.0)).collect();
        shapes.push(Obstacle::Polyline([(0, -6), (6, 0), (0, 6), (-6, 0), (0, -6)].map(Vec2::from).into()));
        let rims: Vec<Vec2> = shapes.iter().flat_map(rim).collect();
        let (mut position, mut travelled) = (Vec2::ZERO, 0.0);
        for _ in 0..300 {
            let next = slide(position, body, point(&mut random, 3.0), &shapes).position;
            (travelled, position) = (travelled + next.distance(position), next);
            assert!(gap(body, position, &rims) > -0.002, "{seed} {position:?}");
            assert!(position.x.abs() + position.y.abs() < 6.0 && !shapes.iter().any(|shape| shape.contains(position)));
        }
        assert!(travelled > 200.0, "{seed} was stuck, and went only {travelled}");
    }
}

#[test]
fn a_platformer_runs_over_seams_and_knows_ground_wall_and_ceiling() {
    let tile = |x: i32, y: i32| Obstacle::Rect((x, y, 1, 1).into());
    let mut tiles: Vec<_> = (0..20).flat_map(|x| [tile(x, 0), tile(x, 5)]).collect();
    tiles.extend((0..5).map(|y| tile(19, y)));
    for (body, rate) in BODIES.into_iter().flat_map(|body| [30, 60, 480].map(|rate| (body, rate))) {
        let (mut position, mut velocity, dt) = (Vec2::new(1.0, 3.0), Vec2::ZERO, 1.0 / rate as f32);
        let mut tick = |run: f32, jump: f32| {
            velocity = Vec2::new(run, velocity.y + 30.0 * dt - jump);
            let moved = slide(position, body, velocity * dt, &tiles);
            (position, velocity) = (moved.position, moved.deflect(velocity));
            moved
        };
        assert!(!tick(0.0, 0.0).is_on_ground());
        (0..rate).for_each(|_| _ = tick(0.0, 0.0));
        for _ in 0..2 * rate {
            let moved = tick(8.0, 0.0);
            assert!(moved.is_on_ground() && !moved.is_on_wall(), "{body:?} {rate} {moved:?}");
        }
        assert!((tick(0.0, 0.0).position.x - 17.0).abs() < 0.05, "{body:?} {rate}");
        assert!((0..rate).map(|_| tick(8.0, 0.0)).last().unwrap().is_on_wall());
        // Pressed against the wall, it must find no ledge between two tiles.
        tick(8.0, 20.0);
        let mut flight = (0..rate).map(|_| tick(8.0, 0.0));
        let head = flight.find(|moved| moved.is_on_ceiling()).unwrap().position.y;
        let foot = flight.find(|moved| moved.is_on_ground()).unwrap().position.y;
        assert!(head < 1.46 && foot > 4.54, "{body:?} {rate} {head} {foot}");
    }
}

#[test]
fn a_box_climbs_a_ramp_and_is_told_which_obstacle_that_is() {
    let ramp = Obstacle::Polygon([(0, 0), (8, -4), (8, 0)].map(Vec2::from).into());
    let shapes = [Obstacle::Circle(Vec2::new(0.0, 9.0), 1.0), ramp];
    let moved = slide(Vec2::new(-0.5, -0.5), Collider::Box(Vec2::new(1.0, 1.0)), Vec2::new(5.0, 0.0), &shapes);
    // The part of (5, 0) that lies along the slope is (4, -2).
    assert!(moved.position.distance(Vec2::new(3.5, -2.5)) < 0.01 && moved.is_on_ground(), "{moved:?}");
    assert_eq!(moved.hits.iter().map(|hit| hit.obstacle).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_walked_off() {
    let platforms = [0, 2].map(|x| Obstacle::OneWay((x, 100).into(), 2.0));
    for ((body, foot), rate) in BODIES.into_iter().zip([0.3, 0.45]).flat_map(|it| [30, 60, 480].map(|rate| (it, rate)))
    {
        // At 12 a second against a gravity of 30, it rises by 2.4.
        let (mut position, mut velocity, dt) = (Vec2::new(1.0, 101.0), Vec2::new(0.0, -12.0), 1.0 / rate as f32);
        let mut tick = |run: f32| {
            velocity = Vec2::new(run, velocity.y + 30.0 * dt);
            let moved = slide(position, body, velocity * dt, &platforms);
            (position, velocity) = (moved.position, moved.deflect(velocity));
            moved
        };
        assert!((0..rate / 2).all(|_| tick(0.0).hits.is_empty()), "{body:?} {rate}");
        (0..rate).for_each(|_| _ = tick(0.0));
        for _ in 0..rate {
            let moved = tick(3.0);
            assert!(
                moved.is_on_ground() && (moved.position.y + foot - 100.0).abs() < 0.001,
                "{body:?} {rate} {moved:?}"
            );
        }
        assert!((0..rate).map(|_| tick(3.0)).last().unwrap().position.y > 105.0, "{body:?} {rate}");

        assert!(slide(Vec2::new(-1.0, 100.0), body, Vec2::new(6.0, 0.1), &platforms).hits.is_empty());
        assert!(slide(Vec2::new(1.0, 60.0), body, Vec2::new(0.0, 80.0), &platforms).position.y < 100.0);
    }
}
