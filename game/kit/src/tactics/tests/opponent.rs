use super::*;
use rushlight_api::Random;

#[test]
fn it_walks_to_where_it_hits_two() {
    let battle = staged(&["E....", "S....", ".....", "..EE."], &["lance"], |_| {});
    assert_eq!(battle.best_attack(), Some(Plan { to: (0, 3), action: skill(0, (1, 3)) }));
}

#[test]
fn a_lethal_blow_counts_half_as_much_again() {
    // Unarmoured, the first takes 18. The second takes 15, which counts as 22 if it is lethal.
    let aim = |health| {
        let battle = staged(&["ESE"], &["lance"], |units| (units[1].defence, units[2].health) = (0, health));
        battle.best_attack().unwrap().action
    };
    assert_eq!([aim(16), aim(15)], [skill(0, (0, 0)), skill(0, (2, 0))]);
}

#[test]
fn with_nobody_in_reach_it_approaches_and_rests() {
    let battle = staged(&["E........S.......E"], &["jab"], |_| {});
    assert_eq!(battle.best_attack(), None);
    assert_eq!(battle.decide(&mut Random::new(1)), Some(Plan { to: (13, 0), action: Action::Rest }));
}

#[test]
fn support_comes_at_its_stated_chance() {
    type Adjust = fn(&mut [Unit]);
    let cases: [(&str, Adjust, Action, usize); 13] = [
        ("tonic", |units| units[0].health = 19, item(0, (1, 0)), 70),
        ("tonic", |units| units[0].health = 20, item(0, (1, 0)), 0),
        ("ether", |units| units[0].mana = 3, item(0, (1, 0)), 60),
        ("bread", |units| units[0].stamina = 19, item(0, (1, 0)), 80),
        ("", |units| units[0].stamina = 19, Action::Rest, 80),
        ("", |units| units[0].stamina = 9, Action::Rest, 100),
        ("mend", |units| units[1].health = 50, skill(1, (0, 0)), 50),
        ("mend", |units| units[0].health = 50, skill(1, (1, 0)), 50),
        ("mend", |units| units[1].health = 90, skill(0, (2, 0)), 100),
        ("cleanse", |units| units[1].poison = 9, skill(1, (0, 0)), 50),
        ("venom", |_| {}, skill(1, (2, 0)), 50),
        ("venom", |units| units[2].poison = 9, skill(1, (2, 0)), 0),
        ("knife", |_| {}, item(0, (2, 0)), 50),
    ];
    let mut random = Random::new(9);
    for (has, adjust, action, percent) in cases {
        let battle = staged(&["ASE"], &["lance", has], adjust);
        let count = (0..2000).filter(|_| battle.decide(&mut random).unwrap().action == action).count();
        let slack = if percent % 100 == 0 { 0 } else { 80 };
        assert!(count.abs_diff(percent * 20) <= slack, "{has} {action:?}: {count} of 2000");
    }
}
