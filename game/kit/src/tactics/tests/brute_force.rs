//! The rules as written, with no thought for speed and none of the search's code.

use super::*;
use rushlight_api::Random;
use std::collections::BTreeMap;

fn apart(a: Cell, b: Cell) -> i32 {
    (a.0.abs_diff(b.0) + a.1.abs_diff(b.1)) as i32
}

fn every_cell(battle: &Battle) -> Vec<Cell> {
    let (width, height) = battle.field().size();
    (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).collect()
}

fn enemies(battle: &Battle) -> impl Iterator<Item = &Unit> {
    battle.units().iter().filter(|unit| unit.health > 0 && unit.side == Side::Foes)
}

/// Unit 0 is up. Its numbers are drawn from few values, so that ties are common.
fn random_battle(random: &mut Random, rules: &Rules) -> Battle {
    let mut below = |bound: i32| random.below(bound as u32) as i32;
    let (width, height) = (2 + below(11), 2 + below(11));
    let mut cells: Vec<Cell> = (0..width * height).map(|n| (n % width, n / width)).collect();
    let (mut field, mut units) = (Field::new(width, height), Vec::new());
    for index in 0..(2 + below(8)).min(width * height) {
        let side = if index == 0 || index > 1 && below(3) == 0 { Side::Party } else { Side::Foes };
        let mut unit = rules.unit("fighter", side, cells.swap_remove(below(cells.len() as i32) as usize)).unwrap();
        unit.health = if index > 1 && below(6) == 0 { 0 } else { [13, 18, 100][below(3) as usize] };
        (unit.defence, unit.speed) = ([0, 5, 50][below(3) as usize], 1 + below(110));
        (unit.mana, unit.stamina, unit.poison) = (below(12), 8 + below(40), 10 * below(2));
        for _ in 0..1 + below(4) {
            let reach = if below(8) == 0 { 30 } else { below(5) };
            let area = Shape::Area { reach, radius: if below(8) == 0 { 20 } else { below(3) } };
            let shape =
                [Shape::Point { reach }, Shape::Line { reach }, Shape::Cross { reach }, area][below(4) as usize];
            let id = ["jab", "jab", "lance", "lance", "lance", "mend", "cleanse", "venom"][below(8) as usize];
            unit.skills.push(Skill { shape, ..rules.skill(id, 1 + below(3)).unwrap() });
        }
        unit.items = ["knife", "tonic", "ether"].map(|id| rules.item(id, below(2)).unwrap()).into();
        units.push(unit);
    }
    let density = below(4);
    cells.into_iter().filter(|_| below(10) < density).for_each(|cell| field.set_open(cell, false));
    units[0].gauge = FULL_GAUGE;
    let mut battle = Battle::new(field, units).unwrap();
    assert_eq!(battle.advance(), Some(0));
    battle
}

/// Walks every walk there is.
fn walks(battle: &Battle, budget: i32, allowed: &[Cell]) -> BTreeMap<Cell, i32> {
    let start = battle.units()[0].cell;
    let (mut costs, mut pending) = (BTreeMap::new(), vec![(start, 0)]);
    while let Some((at, cost)) = pending.pop() {
        costs.entry(at).and_modify(|best: &mut i32| *best = cost.min(*best)).or_insert(cost);
        if cost < budget && (at == start || enemies(battle).all(|enemy| apart(enemy.cell, at) > 1)) {
            let free = |cell: &Cell| battle.units().iter().all(|unit| unit.health == 0 || unit.cell != *cell);
            let next = [(at.0 + 1, at.1), (at.0 - 1, at.1), (at.0, at.1 + 1), (at.0, at.1 - 1)].into_iter();
            pending.extend(next.filter(|cell| allowed.contains(cell) && free(cell)).map(|cell| (cell, cost + 1)));
        }
    }
    costs
}

fn first_move(battle: &Battle) -> BTreeMap<Cell, i32> {
    let open: Vec<Cell> = every_cell(battle).into_iter().filter(|&cell| battle.field().is_open(cell)).collect();
    walks(battle, battle.units()[0].speed / 15, &open)
}

/// Whether the aim is legal and hits `cell`.
fn hits(shape: Shape, from: Cell, aim: Cell, cell: Cell) -> bool {
    let away = apart(from, cell);
    match shape {
        Shape::Point { reach } => apart(from, aim) <= reach && cell == aim,
        Shape::Line { reach } => {
            let along = (from.0 + (aim.0 - from.0) * away, from.1 + (aim.1 - from.1) * away);
            apart(from, aim) == 1 && (1..=reach).contains(&away) && cell == along
        }
        Shape::Cross { reach } => aim == from && (1..=reach).contains(&away) && (cell.0 == from.0 || cell.1 == from.1),
        Shape::Area { reach, radius } => {
            apart(from, aim) <= reach && (cell.0 - aim.0).abs() <= radius && (cell.1 - aim.1).abs() <= radius
        }
    }
}

fn best_attack(battle: &Battle) -> Option<Plan> {
    let user = &battle.units()[0];
    let (mut best, mut top) = (None, 0);
    let (cells, aims) = (first_move(battle), every_cell(battle));
    for (index, known) in user.skills.iter().enumerate() {
        let level = (1..=known.level).rev().find(|level| level * known.mana <= user.mana);
        let Some(level) = level.filter(|_| known.kind == SkillKind::Strike && user.stamina >= 10) else { continue };
        for (&to, &aim) in cells.keys().flat_map(|to| aims.iter().map(move |aim| (to, aim))) {
            let worth = |enemy: &Unit| {
                let damage = (user.attack + known.power + known.growth * (level - 1) - enemy.defence).max(1);
                if damage >= enemy.health { damage + damage / 2 } else { damage }
            };
            let score = enemies(battle).filter(|enemy| hits(known.shape, to, aim, enemy.cell)).map(worth).sum();
            if score > top {
                (best, top) = (Some(Plan { to, action: skill(index, aim) }), score);
            }
        }
    }
    best
}

#[test]
fn reachable_cells_equal_every_walk_over_three_moves() {
    let (mut random, rules) = (Random::new(1), rules());
    for case in 0..600 {
        let mut battle = random_battle(&mut random, &rules);
        let mut expected = first_move(&battle);
        let first: Vec<Cell> = expected.keys().copied().collect();
        let mut budget = battle.units()[0].speed / 15;
        for _ in 0..3 {
            let reach = battle.reachable();
            let found = reach.cells().map(|cell| (cell, reach.cost(cell).unwrap()));
            assert_eq!(found.collect::<BTreeMap<_, _>>(), expected, "case {case}");

            let (&to, &cost) = expected.iter().nth(random.below(expected.len() as u32) as usize).unwrap();
            let path = battle.act(Action::Move(to)).unwrap().path;
            assert!(path.iter().map(|cell| expected[cell]).eq(0..=cost) && path.last() == Some(&to), "case {case}");
            assert!(path.windows(2).all(|pair| apart(pair[0], pair[1]) == 1), "case {case}");
            budget -= cost;
            expected = walks(&battle, budget, &first);
        }
    }
}

#[test]
fn the_best_attack_equals_trying_everything() {
    let (mut random, rules) = (Random::new(2), rules());
    let mut doubles = 0;
    for case in 0..3000 {
        let mut battle = random_battle(&mut random, &rules);
        let plan = battle.best_attack();
        assert_eq!(plan, best_attack(&battle), "case {case}");
        let Some(plan @ Plan { to, action: Action::Skill { skill, aim } }) = plan else { continue };
        let shape = battle.units()[0].skills[skill].shape;
        let expected: Vec<Cell> = enemies(&battle).map(|unit| unit.cell).filter(|&c| hits(shape, to, aim, c)).collect();
        battle.act(Action::Move(to)).unwrap();
        let changes = battle.act(plan.action).unwrap().changes;
        assert_eq!(changes.iter().map(|change| battle.units()[change.unit].cell).collect::<Vec<_>>(), expected);
        doubles += usize::from(changes.len() > 1);
    }
    assert!(doubles > 300, "only {doubles} of the cases hit more than one");
}

#[test]
fn every_decision_is_legal_and_touches_someone() {
    let (mut random, rules) = (Random::new(3), rules());
    for case in 0..300 {
        let mut battle = random_battle(&mut random, &rules);
        for _ in 0..40 {
            let Some(plan) = battle.advance().and_then(|_| battle.decide(&mut random)) else { break };
            battle.act(Action::Move(plan.to)).unwrap();
            assert!(!battle.act(plan.action).unwrap().changes.is_empty(), "case {case}");
            let sound = |unit: &Unit| (0..=100).contains(&unit.health) && unit.mana >= 0 && unit.stamina >= 0;
            assert!(battle.units().iter().all(sound), "case {case}");
        }
    }
}
