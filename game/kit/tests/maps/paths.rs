//! Paths, against a search that only relaxes every cell until nothing changes.

use super::{bake, collision};
use rushlight_api::prelude::*;
use rushlight_kit::walk::{Grid, Moves, Route};
use rushlight_kit::{Cell, Obstacle, Projection, Solids, move_and_slide};

fn step_cost(open: &OrderedSet<Cell>, moves: Moves, from: Cell, to: Cell) -> Option<u32> {
    let is_clear = open.contains(&(from.0, to.1)) && open.contains(&(to.0, from.1));
    match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        _ if !open.contains(&to) => None,
        (0, 1) | (1, 0) => Some(5),
        (1, 1) if moves == Moves::Eight && is_clear => Some(7),
        _ => None,
    }
}

fn costs(open: &OrderedSet<Cell>, moves: Moves, from: Cell) -> OrderedMap<Cell, u32> {
    let (mut costs, mut changed) = (OrderedMap::from([(from, 0)]), std::collections::VecDeque::from([from]));
    while let Some(cell) = changed.pop_front() {
        for next in (0..9).map(|at| (cell.0 - 1 + at % 3, cell.1 - 1 + at / 3)) {
            let cost = step_cost(open, moves, cell, next).map(|step| costs[&cell] + step);
            if let Some(cost) = cost.filter(|cost| costs.get(&next).is_none_or(|old| cost < old)) {
                costs.insert(next, cost);
                changed.push_back(next);
            }
        }
    }
    costs
}

#[test]
fn a_path_is_the_shortest_to_the_nearest_reachable_cell() {
    let (mut random, mut seen) = (Random::new(5), [0; 2]);
    for round in 0..120 {
        // On the large ones, A* runs out of its budget behind a long wall.
        let (columns, rows) = if round < 4 { (90, 70) } else { (random.between(1..=14), random.between(1..=14)) };
        let (mut grid, mut open) = (Grid::new(columns as u32, rows as u32), OrderedSet::new());
        let blocked = if round < 4 { 0.1 } else { random.range(0.0..0.5) };
        for cell in (0..columns * rows).map(|at| (at % columns, at / columns)) {
            match random.chance(blocked) || (cell.0 == 45 && cell.1 < 66) {
                true => grid.set_open(cell, false),
                false => _ = open.insert(cell),
            }
        }
        let (moves, from) = ([Moves::Four, Moves::Eight][round % 2], (random.between(0..=columns - 1), 0));
        let costs = costs(&open, moves, from);
        for _ in 0..12 {
            let to = (random.between(-1..=columns), random.between(-1..=rows));
            let away = |cell: Cell| (cell.0 - to.0).pow(2) + (cell.1 - to.1).pow(2);
            let walk = |(at, cost), next| (next, cost + step_cost(&open, moves, at, next).unwrap());
            let (end, cost) = grid.path(from, to, moves).into_iter().fold((from, 0), walk);
            assert_eq!(Some((away(end), cost)), costs.iter().map(|(&cell, &cost)| (away(cell), cost)).min(), "{round}");
            seen[usize::from(end == to)] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

#[test]
fn places_far_off_the_grid_and_empty_grids_do_no_harm() {
    assert_eq!(Grid::new(3, 1).path((0, 0), (i32::MAX, 0), Moves::Four), [(1, 0), (2, 0)]);
    assert_eq!(Grid::new(3, 1).path((i32::MIN, 0), (1, 0), Moves::Four), []);
    assert!(Grid::default().route(Vec2::ZERO, Vec2::new(f32::NAN, 1e30)).is_finished());
    assert!(Grid::new(3, 1).route(Vec2::new(2.5, 0.5), Vec2::new(f32::NAN, 0.5)).is_finished());
}

#[test]
fn a_circle_that_follows_a_route_among_shapes_gets_there() {
    let pack =
        bake(&[("map.tmx", r#"<map orientation="orthogonal" width="12" height="12" tilewidth="8" tileheight="8"/>"#)]);
    let (assets, mut solids, mut random, mut arrivals) = (pack.assets(), Solids::default(), Random::new(6), 0);
    let map = assets.map("map").unwrap();
    solids.update(map);
    for round in 0..40 {
        let (mut grid, mut position) = (Grid::of(map, &solids, 0.25, 1 + round % 4), Vec2::new(0.4, 0.3));
        let centers = [(); 9].map(|()| Vec2::new(random.range(3.0..9.0), random.range(3.0..9.0)));
        let shapes = centers.map(|center| collision::obstacle(&mut random, center));
        shapes.iter().for_each(|shape| grid.block(shape));
        let goal = grid.cell_center(grid.cell_at(Vec2::new(random.range(4.0..12.0), random.range(4.0..12.0))));
        let mut route = grid.route(position, goal);
        let end = route.end().unwrap();
        while !route.is_finished() {
            position = move_and_slide(position, 0.25, route.motion(position, 0.06), &shapes);
        }
        assert!(position.distance(end) < 0.01, "{round}: {position:?} is not {end:?}");
        arrivals += u32::from(end == goal);
    }
    assert!((20..40).contains(&arrivals), "{arrivals}");
}

#[test]
fn a_route_that_meets_something_new_is_given_up() {
    let (mut route, mut position) = (Route::new(vec![Vec2::new(9.0, 0.0)]), Vec2::ZERO);
    for _ in 0..45 {
        position = move_and_slide(position, 0.5, route.motion(position, 0.1), &[Obstacle::Rect((2, -5, 1, 10).into())]);
    }
    assert!(route.is_finished() && position.distance(Vec2::new(1.5, 0.0)) < 0.01, "{position:?}");
}

#[test]
fn a_route_goes_round_a_wall_of_hexagons_or_staggered_diamonds() {
    for kind in [r#""hexagonal" hexsidelength="4""#, r#""staggered""#] {
        for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
            let cells = format!("{}0,0,0,0,0,0,0{}", "0,0,0,1,1,0,0,".repeat(4), ",0".repeat(21));
            let map = format!(
                r#"<map orientation={kind} staggeraxis="{axis}" staggerindex="{index}" width="7" height="8"
                tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="1" tileheight="1"><image source="a.png"/>
                <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
                <layer><data encoding="csv">{cells}</data></layer></map>"#
            );
            let (pack, mut solids, mut obstacles) =
                (bake(&[("a.png", "1"), ("map.tmx", &map)]), Solids::default(), vec![]);
            let assets = pack.assets();
            let map = assets.map("map").unwrap();
            solids.update(map);
            let projection = Projection::of(map);
            let [mut position, goal] = [0, 6].map(|column| projection.to_cells(projection.cell_center((column, 1))));
            solids.add_near(&mut obstacles, map, position, 20.0);
            let (mut route, mut lowest) = (Grid::of(map, &solids, 0.1, 4).route(position, goal), 0);
            while !route.is_finished() {
                position = move_and_slide(position, 0.1, route.motion(position, 0.06), &obstacles);
                lowest = lowest.max(projection.cell_at(projection.to_pixels(position)).1);
            }
            assert!(position.distance(goal) < 0.01 && lowest >= 4, "{kind} {axis} {index}: {position:?} {lowest}");
        }
    }
}
