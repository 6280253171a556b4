use super::*;

#[test]
fn turns_come_in_proportion_to_speed() {
    let mut battle = staged(&["S.A.E"], &[], |units| (units[1].speed, units[2].speed) = (90, 31));
    let mut turns = [0; 3];
    while turns[2] < 31 {
        turns[battle.act(Action::Rest).unwrap().actor] += 1;
        battle.advance();
    }
    assert_eq!(turns, [61, 90, 31], "the first began with a full gauge");
}

#[test]
fn a_skill_drops_to_the_level_that_can_be_paid_for() {
    for (mana, level, damage, left) in [(20, 3, 25, 8), (11, 2, 20, 3), (4, 1, 15, 0)] {
        let mut battle = staged(&["SE"], &["jab"], |units| units[0].mana = mana);
        let outcome = battle.act(skill(0, (1, 0))).unwrap();
        assert_eq!((outcome.level, outcome.changes[0].health), (level, -damage));
        let [user, target] = battle.units() else { panic!() };
        assert_eq!((user.mana, user.stamina, target.health, battle.active()), (left, 90, 100 - damage, None));
    }
}

#[test]
fn strikes_pass_walls_and_spare_friends() {
    let mut battle = staged(&["S#AEE"], &["lance"], |_| {});
    let changes = battle.act(skill(0, (1, 0))).unwrap().changes;
    assert_eq!(changes, [Change { unit: 2, health: -15, ..Change::default() }]);
}

#[test]
fn a_refusal_changes_nothing() {
    let refused = |adjust: fn(&mut [Unit]), action| {
        let mut battle = staged(&["SE#."], &["jab", "knife"], adjust);
        let before = battle.clone();
        let refusal = battle.act(action).unwrap_err();
        assert_eq!(battle, before);
        refusal
    };
    assert_eq!(refused(|_| {}, Action::Move((3, 0))), Refusal::Unreachable);
    assert_eq!(refused(|_| {}, skill(1, (1, 0))), Refusal::NoSuchSkill);
    assert_eq!(refused(|_| {}, skill(0, (2, 0))), Refusal::BadAim);
    assert_eq!(refused(|_| {}, item(0, (i32::MIN, i32::MAX))), Refusal::BadAim);
    assert_eq!(refused(|units| units[0].mana = 3, skill(0, (1, 0))), Refusal::NoMana);
    assert_eq!(refused(|units| units[0].stamina = 9, skill(0, (1, 0))), Refusal::NoStamina);
    assert_eq!(refused(|units| units[0].items[0].count = 0, item(0, (1, 0))), Refusal::NoSuchItem);
    assert_eq!(Battle::default().act(Action::Rest), Err(Refusal::NoTurn));
    assert_eq!(Battle::default().advance(), None);
}

#[test]
fn a_unit_may_start_on_the_fallen_but_not_on_the_living_or_an_obstacle() {
    let start = |field: &Field, healths: [i32; 2]| {
        Battle::new(field.clone(), healths.map(|health| Unit { health, ..Unit::default() }).into()).err()
    };
    let (mut field, refused) = (Field::new(1, 1), Some(Refusal::BadPlace((0, 0))));
    field.set_open((0, 0), false);
    assert_eq!(start(&field, [1, 0]), refused);
    field.set_open((0, 0), true);
    assert_eq!([[1, 0], [0, 1], [1, 1]].map(|healths| start(&field, healths)), [None, None, refused]);
}

#[test]
fn poison_costs_health_each_turn_but_never_the_last_point() {
    for (health, lost) in [(100, 5), (3, 2), (1, 0)] {
        let mut battle = staged(&["SE"], &["venom"], |units| (units[0].health, units[0].poison) = (health, 21));
        assert_eq!(battle.act(skill(0, (1, 0))).unwrap().poison_damage, lost);
        assert_eq!((battle.units()[0].health, battle.units()[1].poison), (health - lost, 21));
    }
}

#[test]
fn help_stops_at_what_is_missing() {
    let after = |action| {
        let mut battle = staged(&["S.E"], &["mend", "cleanse", "tonic"], |units| {
            (units[0].health, units[0].mana, units[0].stamina, units[0].poison) = (80, 5, 60, 20);
        });
        battle.act(action).unwrap();
        let unit = &battle.units()[0];
        [unit.health, unit.mana, unit.stamina, unit.poison, unit.items[0].count]
    };
    assert_eq!(after(skill(0, (0, 0))), [100 - 4, 5, 60, 20, 1]);
    assert_eq!(after(skill(1, (0, 0))), [80 - 1, 5, 60, 5, 1]);
    assert_eq!(after(item(0, (0, 0))), [100, 5, 60, 0, 0]);
    assert_eq!(after(Action::Rest), [85 - 4, 7, 85, 20, 1]);
}

#[test]
fn the_last_to_fall_ends_the_battle() {
    let mut battle = staged(&["S...E"], &["knife"], |units| units[1].health = 25);
    assert_eq!(battle.winner(), None);
    let changes = battle.act(item(0, (4, 0))).unwrap().changes;
    assert_eq!(changes, [Change { unit: 1, health: -25, poison: 5, fell: true, ..Change::default() }]);
    assert_eq!((battle.winner(), battle.advance(), battle.unit_at((4, 0))), (Some(Side::Party), None, None));
}

#[test]
fn a_battle_is_saved_in_the_middle_of_a_turn() {
    let mut battle = staged(&["..#..", "S.E.."], &["jab", "knife"], |_| {});
    battle.act(Action::Move((1, 1))).unwrap();
    assert_eq!(serde_json::from_str::<Battle>(&serde_json::to_string(&battle).unwrap()).unwrap(), battle);
}
