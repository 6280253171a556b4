//! Times paths across maps of 480 by 480 cells. Run it with `--release`.

use rushlight_api::Random;
use rushlight_kit::Cell;
use rushlight_kit::walk::{Grid, Moves};
use std::hint::black_box;
use std::time::Instant;

const SIDE: i32 = 480;
const FAR: Cell = (SIDE - 2, SIDE - 2);

fn main() {
    let maps = [
        ("open", grid(|_| true), FAR),
        ("a quarter blocked", scattered(), FAR),
        ("maze", maze(), FAR),
        ("one winding corridor", grid(|(x, y)| y % 2 == 0 || x == if y % 4 == 1 { SIDE - 1 } else { 0 }), FAR),
        ("open, goal walled in", walled(grid(|_| true)), FAR),
        ("a quarter blocked, goal walled in", walled(scattered()), FAR),
        ("maze, goal walled in", walled(maze()), FAR),
        ("a quarter blocked, a near goal", scattered(), (20, 12)),
    ];
    println!("{:36}{:8}{:>8}{:>10}{:>11}", "map", "moves", "steps", "least ms", "median ms");
    for (name, mut grid, goal) in maps {
        grid.set_open(goal, true);
        for (label, moves) in [("four", Moves::Four), ("eight", Moves::Eight)] {
            let mut times = [(); 21].map(|()| {
                let start = Instant::now();
                black_box(grid.path(black_box((0, 0)), goal, moves));
                start.elapsed().as_secs_f64() * 1000.0
            });
            times.sort_by(f64::total_cmp);
            let steps = grid.path((0, 0), goal, moves).len();
            println!("{name:36}{label:8}{steps:8}{:10.2}{:11.2}", times[0], times[times.len() / 2]);
        }
    }
}

fn grid(mut is_open: impl FnMut(Cell) -> bool) -> Grid {
    let mut grid = Grid::new(SIDE as u32, SIDE as u32);
    for cell in (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE)).filter(|&cell| !is_open(cell)) {
        grid.set_open(cell, false);
    }
    grid
}

/// The start and the goal have room around them, so that chance shuts neither in.
fn scattered() -> Grid {
    let mut random = Random::new(1);
    grid(|(x, y)| !random.chance(0.25) || x.max(y) < 4 || x.min(y) > SIDE - 6)
}

/// Dug depth first, which gives long dead ends and one way between any two cells.
fn maze() -> Grid {
    let (mut grid, mut random, mut trail) = (grid(|cell| cell == (0, 0)), Random::new(2), vec![(0, 0)]);
    while let Some(&(x, y)) = trail.last() {
        let is_new = |&(x, y): &Cell| x.min(y) >= 0 && x.max(y) < SIDE && !grid.is_open((x, y));
        let fresh: Vec<Cell> = [(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2)].into_iter().filter(is_new).collect();
        match random.pick(&fresh) {
            Some(&next) => {
                grid.set_open(((x + next.0) / 2, (y + next.1) / 2), true);
                grid.set_open(next, true);
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    grid
}

fn walled(mut grid: Grid) -> Grid {
    (0..9).for_each(|at| grid.set_open((FAR.0 - 1 + at % 3, FAR.1 - 1 + at / 3), false));
    grid
}
