//! Times the opponent's decision on a 64×64 field with 20 units, 15 steps and 10 skills.
//!
//! `cargo run --release -p rushlight-kit --example tactics_speed`

use rushlight_api::Random;
use rushlight_kit::Cell;
use rushlight_kit::table::Table;
use rushlight_kit::tactics::{Battle, FULL_GAUGE, Field, Rules, Side};
use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

const SHAPES: [&str; 4] = ["point", "line", "cross", "area"];

/// Each skill is stronger than the last, so that none can be passed over.
fn rules(shape: &str, reach: i32, radius: i32) -> Result<Rules, Box<dyn Error>> {
    let mut skills = String::from("id,name,kind,shape,reach,radius,power,growth,mana,stamina,poison\n");
    for n in 0..10 {
        let shape = if shape == "mixed" { SHAPES[n % 4] } else { shape };
        let radius = if shape == "area" { radius } else { 0 };
        skills += &format!("s{n},,strike,{shape},{reach},{radius},{}\n", 10 + n);
    }
    let units =
        "id,name,health,mana,attack,defence,speed,skills,items\nu,,100,50,9,3,225,s0 s1 s2 s3 s4 s5 s6 s7 s8 s9";
    let items = "id,name,reach,damage,poison,health,mana,stamina,cure";
    let table = Table::parse;
    Ok(Rules::from_tables(&table("units", units)?, &table("skills", &skills)?, &table("items", items)?)?)
}

/// One unit in the middle of an open field, against 19.
fn battle(rules: &Rules, place: fn(i32) -> Cell) -> Result<Battle, Box<dyn Error>> {
    let foes = (0..19).filter_map(|n| rules.unit("u", Side::Foes, place(n)));
    let mut units: Vec<_> = rules.unit("u", Side::Party, (32, 32)).into_iter().chain(foes).collect();
    units[0].gauge = FULL_GAUGE;
    let mut battle = Battle::new(Field::new(64, 64), units)?;
    battle.advance();
    Ok(battle)
}

fn main() -> Result<(), Box<dyn Error>> {
    let places: [fn(i32) -> Cell; 4] = [
        |n| (45 + n, 63 - n % 2),                // far off, which leaves all 481 cells to try
        |n| (32 + n, 50 - n),                    // just beyond the last step
        |n| (20 + n * 7 % 25, 20 + n * 11 % 23), // scattered within reach
        |n| (36 + n % 5, 30 + n / 5),            // in a block
    ];
    let mut worst = 0.0_f64;
    println!("Median milliseconds a decision, in the slowest of {} arrangements", places.len());
    for shape in SHAPES.into_iter().chain(["mixed"]) {
        for (reach, radius) in [(3, 1), (15, 7), (40, 2), (128, 0), (128, 64)] {
            let (rules, mut slowest) = (rules(shape, reach, radius)?, 0.0_f64);
            for place in places {
                let (battle, mut random) = (battle(&rules, place)?, Random::new(1));
                let mut times = [(); 51].map(|()| {
                    let start = Instant::now();
                    black_box(black_box(&battle).decide(&mut random));
                    start.elapsed()
                });
                times.sort();
                slowest = slowest.max(times[25].as_secs_f64() * 1e3);
            }
            println!("{shape:6} reach {reach:3}, radius {radius:2}: {slowest:.3}");
            worst = worst.max(slowest);
        }
    }
    println!("worst: {worst:.3} ms");
    Ok(())
}
