//! Makes a battle from the map and the tables, and keeps up with edits to them.

use super::{Figure, MAP, Phase, Skirmish};
use rushlight_api::prelude::*;
use rushlight_kit::tactics::{Battle, Field, Rules, Side, Unit};
use rushlight_kit::ui::Words;

type Bag = OrderedMap<String, u32>;

impl Skirmish {
    /// The first of the party carries the `bag`. The error says what is wrong with the data.
    pub fn new(assets: &Assets, bag: &Bag) -> Result<Self, String> {
        let battle = muster(assets, bag)?;
        let mut skirmish = Self { bag: bag.clone(), source: fingerprint(&battle), ..Self::default() };
        skirmish.stage(battle);
        skirmish.camera.jump_to(skirmish.view());
        Ok(skirmish)
    }

    /// What is left of the bag. Its bearer uses up what is their own first.
    pub fn items(&self) -> Bag {
        let bearer = self.battle.units().iter().find(|unit| unit.side == Side::Party);
        let mut bag = self.bag.clone();
        for item in bearer.iter().flat_map(|unit| &unit.items) {
            if let Some(count) = bag.get_mut(&item.id) {
                *count = item.count.unsigned_abs().min(*count);
            }
        }
        bag
    }

    /// Under `rushlight dev`, the battle goes on with the new numbers if it can, and otherwise starts again.
    pub(super) fn follow_edits(&mut self, assets: &Assets) {
        let pack = Some(assets.id());
        if std::mem::replace(&mut self.checked_pack, pack) == pack || self.phase == Phase::Over {
            return;
        }
        let fresh = match muster(assets, &self.bag) {
            Ok(fresh) => fresh,
            Err(why) => return self.trouble = why,
        };
        self.trouble.clear();
        let source = fingerprint(&fresh);
        if std::mem::replace(&mut self.source, source) != source {
            console!("the skirmish has new rules");
            // The turn begins again, so its moves are taken back.
            let old = self.undo.take().unwrap_or_else(|| self.battle.clone());
            self.stage(carry_on(&old, &fresh).unwrap_or(fresh));
        }
    }

    fn stage(&mut self, battle: Battle) {
        let units = battle.units();
        self.figures = units.iter().map(|unit| Figure::new(unit, units)).collect();
        (self.battle, self.phase, self.actor, self.walk, self.deed) = (battle, Phase::Wait, 0, None, None);
    }
}

fn muster(assets: &Assets, bag: &Bag) -> Result<Battle, String> {
    let words = Words::of(assets);
    let map = assets.map(MAP).ok_or_else(|| words.fill("failure.no_map", &[MAP]))?;
    let rules = Rules::load(assets).map_err(|error| error.to_string())?;
    let (columns, rows) = (map.columns().clamp(1, 256) as i32, map.rows().clamp(1, 256) as i32);
    let mut field = Field::new(columns, rows);
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let mut tiles = map.tiles_at(column, row).peekable();
        if tiles.peek().is_none() || tiles.any(|tile| tile.properties().flag("solid")) {
            field.set_open((column, row), false);
        }
    }

    let mut units = Vec::new();
    for object in map.objects().filter(|object| object.class() == "unit") {
        let (properties, place) = (object.properties(), object.position());
        let side = if properties.text("side") == Some("ally") { Side::Party } else { Side::Foes };
        let id = properties.text("unit").unwrap_or_default();
        let unit = rules.unit(id, side, (place.x.floor() as i32, place.y.floor() as i32));
        units.push(unit.ok_or_else(|| words.fill("skirmish.no_unit", &[MAP, id]))?);
    }
    let has_foes = units.iter().any(|unit| unit.side == Side::Foes);
    let bearer = units.iter_mut().find(|unit| unit.side == Side::Party && has_foes);
    pack(bearer.ok_or_else(|| words.fill("skirmish.no_side", &[MAP]))?, bag, &rules);
    Battle::new(field, units).map_err(|why| format!("data/{MAP}.tmx: {why}"))
}

/// What the rules do not know, such as a key, stays in the bag.
fn pack(bearer: &mut Unit, bag: &Bag, rules: &Rules) {
    for item in bag.iter().filter(|each| *each.1 > 0).filter_map(|(id, &count)| rules.item(id, count.min(99) as i32)) {
        match bearer.items.iter_mut().find(|own| own.id == item.id) {
            Some(own) => own.count += item.count,
            None => bearer.items.push(item),
        }
    }
}

/// The units of `fresh` in the places and with the wounds that they have in `old`, if they are the same units.
fn carry_on(old: &Battle, fresh: &Battle) -> Option<Battle> {
    if !old.units().iter().map(|unit| &unit.id).eq(fresh.units().iter().map(|unit| &unit.id)) {
        return None;
    }
    let mut units = fresh.units().to_vec();
    for (unit, old) in units.iter_mut().zip(old.units()) {
        (unit.cell, unit.gauge, unit.stamina, unit.poison) = (old.cell, old.gauge, old.stamina, old.poison);
        unit.health = if old.is_alive() { (unit.max_health - (old.max_health - old.health)).max(1) } else { 0 };
        unit.mana = (unit.max_mana - (old.max_mana - old.mana)).max(0);
        for item in &mut unit.items {
            item.count = old.items.iter().find(|old| old.id == item.id).map_or(item.count, |old| old.count);
        }
    }
    Battle::new(fresh.field().clone(), units).ok()
}

fn fingerprint(battle: &Battle) -> u64 {
    Handle::new(&format!("{battle:?}")).bits()
}
