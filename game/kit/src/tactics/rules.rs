//! Units, skills and items, from their tables.

use super::unit::{MAX_POISON, MAX_STAMINA};
use super::{Cell, Extra, Item, Shape, Side, Skill, SkillKind, Unit};
use crate::table::{Row, Table, TableError};
use rushlight_api::Assets;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const AMOUNT: RangeInclusive<i32> = 0..=9999;
const DISTANCE: RangeInclusive<i32> = 0..=512;
const MAX_LEVEL: i32 = 10;
/// The most skills, and the most kinds of item, that one unit may have.
const MAX_LIST: usize = 64;

const UNIT_COLUMNS: &[&str] = &["id", "name", "health", "mana", "attack", "defence", "speed", "skills", "items"];
const SKILL_COLUMNS: &[&str] =
    &["id", "name", "kind", "shape", "reach", "radius", "power", "growth", "mana", "stamina", "poison"];
const ITEM_COLUMNS: &[&str] = &["id", "name", "reach", "damage", "poison", "health", "mana", "stamina", "cure"];

/// Every kind of unit, skill and item. A battle holds copies, so it needs these only to start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    units: BTreeMap<String, Unit>,
    skills: BTreeMap<String, Skill>,
    items: BTreeMap<String, Item>,
}

impl Rules {
    /// Reads `rules/units.csv`, `rules/skills.csv` and `rules/items.csv` from the game's data.
    pub fn load(assets: &Assets) -> Result<Self, TableError> {
        let table = |name: &str| Table::load(assets, &format!("rules/{name}.csv"));
        Self::from_tables(&table("units")?, &table("skills")?, &table("items")?)
    }

    /// Reads tables from anywhere.
    pub fn from_tables(units: &Table, skills: &Table, items: &Table) -> Result<Self, TableError> {
        let mut rules = Self {
            units: BTreeMap::new(),
            skills: by_id(skills, SKILL_COLUMNS, read_skill)?,
            items: by_id(items, ITEM_COLUMNS, read_item)?,
        };
        rules.units = by_id(units, UNIT_COLUMNS, |row, extra| rules.read_unit(row, extra))?;
        Ok(rules)
    }

    /// A fresh unit of the row `id`.
    pub fn unit(&self, id: &str, side: Side, cell: Cell) -> Option<Unit> {
        Some(Unit { side, cell, ..self.units.get(id)?.clone() })
    }

    /// The skill of the row `id`, at a level from 1 to 10.
    pub fn skill(&self, id: &str, level: i32) -> Option<Skill> {
        Some(Skill { level: level.clamp(1, MAX_LEVEL), ..self.skills.get(id)?.clone() })
    }

    /// A stack of the item of the row `id`.
    pub fn item(&self, id: &str, count: i32) -> Option<Item> {
        Some(Item { count, ..self.items.get(id)?.clone() })
    }

    fn read_unit(&self, row: Row, extra: Extra) -> Result<Unit, TableError> {
        let (health, mana) = (row.number("health", 1..=9999)?, row.number_or("mana", AMOUNT, 0)?);
        Ok(Unit {
            id: row.text("id").into(),
            name: name(row),
            health,
            max_health: health,
            mana,
            max_mana: mana,
            stamina: MAX_STAMINA,
            attack: row.number_or("attack", AMOUNT, 0)?,
            defence: row.number_or("defence", AMOUNT, 0)?,
            speed: row.number("speed", 1..=999)?,
            skills: list(row, "skills", MAX_LEVEL, |id, level| self.skill(id, level))?,
            items: list(row, "items", 99, |id, count| self.item(id, count))?,
            extra,
            ..Unit::default()
        })
    }
}

/// Reads each row. All of `columns` must be there, or a misspelt one would pass for the game's own.
fn by_id<T>(
    table: &Table,
    columns: &[&str],
    read: impl Fn(Row, Extra) -> Result<T, TableError>,
) -> Result<BTreeMap<String, T>, TableError> {
    table.require(columns)?;
    let others: Vec<&str> = table.columns().filter(|name| !name.is_empty() && !columns.contains(name)).collect();
    let mut all = BTreeMap::new();
    for row in table.rows() {
        let id = row.required("id")?;
        if id.contains(|c: char| c.is_whitespace() || ":,;".contains(c)) {
            return Err(row.error("id", &format!("`{id}` cannot be listed; write it without spaces or any of : , ;")));
        }
        let extra = Extra(others.iter().map(|&name| (name.into(), row.text(name).into())).collect());
        if all.insert(id.into(), read(row, extra)?).is_some() {
            return Err(row.error("id", &format!("an earlier row is also `{id}`; rename or remove one")));
        }
    }
    Ok(all)
}

fn name(row: Row) -> String {
    row.text(if row.text("name").is_empty() { "id" } else { "name" }).into()
}

/// Reads a cell such as `slash:3 thrust`, where a missing number is 1.
fn list<T>(row: Row, column: &str, most: i32, find: impl Fn(&str, i32) -> Option<T>) -> Result<Vec<T>, TableError> {
    let entries = row.text(column).split(|c: char| c.is_whitespace() || ",;".contains(c));
    let read = |(index, entry): (usize, &str)| {
        let fault = |message: String| row.error(column, &message);
        if index == MAX_LIST {
            return Err(fault(format!("there are over {MAX_LIST} entries; remove some")));
        }
        let (id, number) = entry.split_once(':').unwrap_or((entry, "1"));
        let number = number.parse().ok().filter(|number| (1..=most).contains(number));
        let number = number.ok_or_else(|| fault(format!("`{entry}` will not do; write {id}:1 to {id}:{most}")))?;
        find(id, number).ok_or_else(|| fault(format!("the table of {column} has no `{id}`; add it, or mend the name")))
    };
    entries.filter(|entry| !entry.is_empty()).enumerate().map(read).collect()
}

fn read_skill(row: Row, extra: Extra) -> Result<Skill, TableError> {
    use SkillKind::{Cure, Heal, Poison, Strike};
    let kind = [Strike, Poison, Heal, Cure][row.choice("kind", &["strike", "poison", "heal", "cure"])?];
    let (reach, radius) = (row.number("reach", DISTANCE)?, row.number_or("radius", DISTANCE, 0)?);
    let shapes = [Shape::Area { reach, radius }, Shape::Point { reach }, Shape::Line { reach }, Shape::Cross { reach }];
    let shape = shapes[row.choice("shape", &["area", "point", "line", "cross"])?];
    let poison = row.number_or("poison", 0..=MAX_POISON, 0)?;
    if radius > 0 && !matches!(shape, Shape::Area { .. }) {
        return Err(row.error("radius", "only an area has a radius; clear this cell, or make the shape `area`"));
    }
    let covers_user = matches!(shape, Shape::Point { .. } | Shape::Area { .. });
    if reach == 0 && radius == 0 && !(kind.is_friendly() && covers_user) {
        return Err(row.error("reach", "this skill could touch nobody; write 1 or more"));
    }
    if poison > 0 && kind != Strike {
        return Err(row.error("poison", "only a strike uses this column; clear it, and give the amount as `power`"));
    }
    Ok(Skill {
        id: row.text("id").into(),
        name: name(row),
        kind,
        shape,
        level: 1,
        power: row.number("power", AMOUNT)?,
        growth: row.number_or("growth", AMOUNT, 0)?,
        mana: row.number_or("mana", AMOUNT, 0)?,
        stamina: row.number_or("stamina", 0..=MAX_STAMINA, 0)?,
        poison,
        extra,
    })
}

fn read_item(row: Row, extra: Extra) -> Result<Item, TableError> {
    let amount = |column| row.number_or(column, AMOUNT, 0);
    let reach = row.number_or("reach", DISTANCE, 0)?;
    let item = Item {
        id: row.text("id").into(),
        name: name(row),
        count: 1,
        shape: Shape::Point { reach },
        damage: amount("damage")?,
        poison: row.number_or("poison", 0..=MAX_POISON, 0)?,
        health: amount("health")?,
        mana: amount("mana")?,
        stamina: amount("stamina")?,
        cure: amount("cure")?,
        extra,
    };
    let helps = [("health", item.health), ("mana", item.mana), ("stamina", item.stamina), ("cure", item.cure)];
    match helps.into_iter().find(|&(_, amount)| amount > 0) {
        _ if !item.is_thrown() => Ok(item),
        Some((column, _)) => Err(row.error(column, "an item cannot both harm and help; make it two items")),
        None if reach == 0 => Err(row.error("reach", "a thrown item needs a reach; write 1 or more")),
        None => Ok(item),
    }
}
