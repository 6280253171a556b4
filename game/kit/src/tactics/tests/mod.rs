mod brute_force;
mod movement;
mod opponent;
mod sample;
mod tables;
mod turns;

use super::*;
use crate::table::{Table, TableError};

const SKILLS: &str = "id,name,kind,shape,reach,radius,power,growth,mana,stamina,poison,effect
jab,,strike,point,1,,10,5,4,10,,spark
lance,,strike,line,3,,10,,,,
spin,,strike,cross,2,,10,,,,
blast,,strike,area,2,1,10,,,,
mend,,heal,point,2,,30,,,,
cleanse,,cure,point,2,,15,,,,
venom,,poison,point,2,,21,,,,";
const ITEMS: &str = "id,name,reach,damage,poison,health,mana,stamina,cure
knife,,4,20,5
tonic,,,,,50,,,99
ether,,,,,,20
bread,,,,,,,40";
const UNITS: &str = "id,name,health,mana,attack,defence,speed,skills,items\nfighter,,100,20,8,3,60,,";

fn rules_of(units: &str, skills: &str, items: &str) -> Result<Rules, TableError> {
    let table = Table::parse;
    Rules::from_tables(&table("units.csv", units)?, &table("skills.csv", skills)?, &table("items.csv", items)?)
}

fn rules() -> Rules {
    rules_of(UNITS, SKILLS, ITEMS).unwrap()
}

/// A battle from a picture, on the turn of `S`, who is unit 0 and has the skills and items named. `A` is an ally, `E`
/// an enemy and `#` an obstacle. `adjust` gets the units in reading order after `S`.
fn staged(picture: &[&str], has: &[&str], adjust: impl FnOnce(&mut [Unit])) -> Battle {
    let rules = rules();
    let mut field = Field::new(picture[0].len() as i32, picture.len() as i32);
    let mut units = Vec::new();
    for (y, row) in (0..).zip(picture) {
        for (x, mark) in (0..).zip(row.chars()) {
            let unit = |side| rules.unit("fighter", side, (x, y)).unwrap();
            match mark {
                'S' => units.insert(0, Unit { gauge: FULL_GAUGE, ..unit(Side::Party) }),
                'A' => units.push(unit(Side::Party)),
                'E' => units.push(unit(Side::Foes)),
                '#' => field.set_open((x, y), false),
                _ => {}
            }
        }
    }
    units[0].skills = has.iter().filter_map(|id| rules.skill(id, 3)).collect();
    units[0].items = has.iter().filter_map(|id| rules.item(id, 1)).collect();
    adjust(&mut units);
    let mut battle = Battle::new(field, units).unwrap();
    assert_eq!(battle.advance(), Some(0));
    battle
}

fn skill(skill: usize, aim: Cell) -> Action {
    Action::Skill { skill, aim }
}

fn item(item: usize, aim: Cell) -> Action {
    Action::Item { item, aim }
}
