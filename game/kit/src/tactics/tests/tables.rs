use super::*;

#[test]
fn a_unit_gets_its_lists_and_the_games_own_columns() {
    let units = "id,name,health,mana,attack,defence,speed,skills,items,Sprite\nmonk,,50,,,,30,jab:2 spin,knife:4,old";
    let monk = rules_of(units, SKILLS, ITEMS).unwrap().unit("monk", Side::Foes, (1, 2)).unwrap();
    assert_eq!((monk.name.as_str(), monk.extra.get("sprite"), monk.extra.get("speed")), ("monk", "old", ""));
    let skills: Vec<_> =
        monk.skills.iter().map(|skill| (skill.shape, skill.level, skill.extra.get("effect"))).collect();
    assert_eq!(skills, [(Shape::Point { reach: 1 }, 2, "spark"), (Shape::Cross { reach: 2 }, 1, "")]);
    assert_eq!((monk.items[0].count, monk.items[0].damage), (4, 20));
}

#[test]
fn a_bad_row_is_named_by_line_and_column() {
    for (old, new, expected) in [
        ("60,,", "60,jab kick,", "units.csv, line 2, column 8 (skills): the table of skills has no `kick`"),
        ("60,,", "60,jab:11,", "units.csv, line 2, column 8 (skills): `jab:11` will not do; write jab:1 to jab:10"),
        ("60,,", "0,,", "units.csv, line 2, column 7 (speed): `0` will not do"),
        ("defence", "defense", "units.csv, line 1: the header has no column `defence`"),
        ("fighter", "old man", "units.csv, line 2, column 1 (id): `old man` cannot be listed"),
        ("spin,", "jab,", "skills.csv, line 4, column 1 (id): an earlier row is also `jab`"),
        ("cross", "ring", "skills.csv, line 4, column 4 (shape): `ring` is unknown; write one of area, point"),
        ("line,3,", "line,3,1", "skills.csv, line 3, column 6 (radius): only an area"),
        ("point,1,", "point,0,", "skills.csv, line 2, column 5 (reach): this skill could touch nobody"),
        ("heal,point,2", "heal,line,0", "skills.csv, line 6, column 5 (reach): this skill could touch nobody"),
        ("21,,,,", "21,,,,5", "skills.csv, line 8, column 11 (poison): only a strike"),
        ("4,20,5", "4,20,5,1", "items.csv, line 2, column 6 (health): an item cannot both"),
        ("4,20,5", ",20,5", "items.csv, line 2, column 3 (reach): a thrown item needs a reach"),
    ] {
        let [units, skills, items] = [UNITS, SKILLS, ITEMS].map(|text| text.replace(old, new));
        let error = rules_of(&units, &skills, &items).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
