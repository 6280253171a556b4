//! Keeps the sample's tables in balance, by playing them on a bare field.

use super::*;
use rushlight_api::Random;
use std::collections::{BTreeMap, BTreeSet};

const PARTY: [(&str, Cell); 3] = [("knight", (7, 10)), ("seer", (6, 11)), ("herbalist", (8, 11))];
const FOES: [(&str, Cell); 4] = [("brigand", (6, 4)), ("brigand", (8, 4)), ("knifer", (4, 3)), ("hexer", (7, 2))];

fn sample() -> Battle {
    let read = |name| std::fs::read_to_string(format!("{}/../../data/rules/{name}.csv", env!("CARGO_MANIFEST_DIR")));
    let [units, skills, items] = ["units", "skills", "items"].map(|name| read(name).unwrap());
    let rules = rules_of(&units, &skills, &items).unwrap();
    let party = PARTY.map(|(id, cell)| rules.unit(id, Side::Party, cell));
    let foes = FOES.map(|(id, cell)| rules.unit(id, Side::Foes, cell));
    Battle::new(Field::new(14, 14), party.into_iter().chain(foes).flatten().collect()).unwrap()
}

/// Plays 200 battles. Gives the party's wins, its mean number of turns, and the battles in which each deed was done.
fn play(party: fn(&Battle, &mut Random) -> Plan) -> (usize, usize, BTreeMap<String, BTreeSet<u64>>) {
    let (start, mut wins, mut turns, mut used) = (sample(), 0, 0, BTreeMap::<_, BTreeSet<_>>::new());
    for seed in 0..200 {
        let (mut battle, mut random) = (start.clone(), Random::new(seed));
        for turn in 0.. {
            let Some(index) = battle.advance() else { break };
            assert!(turn < 1000, "seed {seed} does not end");
            let unit = &battle.units()[index];
            let plan = if unit.side == Side::Party {
                party(&battle, &mut random)
            } else {
                battle.decide(&mut random).unwrap()
            };
            turns += usize::from(unit.side == Side::Party);
            let deed = match plan.action {
                Action::Skill { skill, .. } => format!("{} {}", unit.id, unit.skills[skill].id),
                Action::Item { item, .. } => format!("{} {}", unit.id, unit.items[item].id),
                _ => format!("{} rest", unit.id),
            };
            used.entry(deed).or_default().insert(seed);
            battle.act(Action::Move(plan.to)).unwrap();
            battle.act(plan.action).unwrap();
        }
        wins += usize::from(battle.winner() == Some(Side::Party));
    }
    (wins, turns / 200, used)
}

#[test]
fn sensible_play_wins_soon_and_shows_everything() {
    let (wins, turns, used) = play(|battle, random| battle.decide(random).unwrap());

    assert!(wins >= 190 && (10..=15).contains(&turns), "{wins} wins in {turns} turns");
    let shapes = ["knight slash", "knight thrust", "knight whirl", "seer fire"];
    for deed in shapes.into_iter().chain(["knifer knife", "knifer venom", "hexer cleanse", "hexer mend", "hexer hex"]) {
        let battles = used.get(deed).map_or(0, BTreeSet::len);
        assert!(battles >= 10, "{deed} is seen in only {battles} battles");
    }
}

#[test]
fn resting_every_turn_loses() {
    let (wins, turns, _) =
        play(|battle, _| Plan { to: battle.units()[battle.active().unwrap()].cell, action: Action::Rest });
    assert!(wins == 0 && turns < 40, "{wins} wins in {turns} turns");
}
