//! What each action does. An outcome is worked out whole and then applied, so a preview cannot differ from the deed.

use super::unit::{MAX_POISON, MAX_STAMINA};
use super::{Action, Battle, Cell, Change, Item, Outcome, Refusal, Shape, Skill, SkillKind, Unit};

const REST_STAMINA: i32 = 25;

impl Battle {
    /// What [`act`](Self::act) would do, without doing it.
    pub fn preview(&self, action: Action) -> Result<Outcome, Refusal> {
        let actor = self.active().ok_or(Refusal::NoTurn)?;
        let user = &self.units()[actor];
        let mut outcome =
            Outcome { actor, action, path: vec![], cells: vec![], level: 0, changes: vec![], poison_damage: 0 };
        match action {
            Action::Move(to) => {
                outcome.path = self.reachable().path(to).ok_or(Refusal::Unreachable)?;
                return Ok(outcome);
            }
            Action::Skill { skill, aim } => {
                let skill = user.skills.get(skill).ok_or(Refusal::NoSuchSkill)?;
                outcome.level = user.level_for(skill)?;
                let level = outcome.level;
                let effect = |target: &Unit| skill.effect(level, user, target);
                self.cover(&mut outcome, skill.shape, aim, skill.kind.is_friendly(), &effect)?;
            }
            Action::Item { item, aim } => {
                let item = user.items.get(item).filter(|item| item.count > 0).ok_or(Refusal::NoSuchItem)?;
                self.cover(&mut outcome, item.shape, aim, !item.is_thrown(), &|target| item.effect(user, target))?;
            }
            Action::Rest => {
                let (health, mana) = (user.max_health / 20, (user.max_mana + 9) / 10);
                let rest = Change { health, mana, stamina: REST_STAMINA, ..Change::default() };
                outcome.changes.push(rest.fitted(actor, user));
            }
        }
        let own = outcome.changes.iter().find(|change| change.unit == actor).copied().unwrap_or_default();
        outcome.poison_damage = ((user.poison + own.poison + 4) / 5).min(user.health + own.health - 1);
        Ok(outcome)
    }

    fn cover(
        &self,
        outcome: &mut Outcome,
        shape: Shape,
        aim: Cell,
        friendly: bool,
        effect: &dyn Fn(&Unit) -> Change,
    ) -> Result<(), Refusal> {
        let user = &self.units()[outcome.actor];
        if !shape.can_aim(self.field(), user.cell, aim) {
            return Err(Refusal::BadAim);
        }
        outcome.cells = shape.cells(self.field(), user.cell, aim);
        for (index, unit) in self.living() {
            if (unit.side == user.side) == friendly && outcome.cells.contains(&unit.cell) {
                outcome.changes.push(effect(unit).fitted(index, unit));
            }
        }
        Ok(())
    }
}

impl Skill {
    pub(super) fn effect(&self, level: i32, user: &Unit, target: &Unit) -> Change {
        let (power, none) = (self.power_at(level), Change::default());
        match self.kind {
            SkillKind::Strike => Change { health: -user.damage(power, target), poison: self.poison, ..none },
            SkillKind::Poison => Change { poison: power, ..none },
            SkillKind::Heal => Change { health: power, ..none },
            SkillKind::Cure => Change { poison: -power, ..none },
        }
    }
}

impl Item {
    pub(super) fn effect(&self, user: &Unit, target: &Unit) -> Change {
        let health = if self.damage > 0 { -user.damage(self.damage, target) } else { self.health };
        Change { health, mana: self.mana, stamina: self.stamina, poison: self.poison - self.cure, ..Change::default() }
    }
}

impl Change {
    /// This change, cut down to what `unit` has room for.
    fn fitted(self, index: usize, unit: &Unit) -> Self {
        let fit = |change: i32, now: i32, most: i32| change.min((most - now).max(0)).max(-now);
        let health = fit(self.health, unit.health, unit.max_health);
        Self {
            unit: index,
            health,
            mana: fit(self.mana, unit.mana, unit.max_mana),
            stamina: fit(self.stamina, unit.stamina, MAX_STAMINA),
            poison: fit(self.poison, unit.poison, MAX_POISON),
            fell: unit.health + health == 0,
        }
    }
}

impl Outcome {
    pub(super) fn apply(&self, units: &mut [Unit]) {
        for change in &self.changes {
            let unit = &mut units[change.unit];
            unit.health += change.health;
            unit.mana += change.mana;
            unit.stamina += change.stamina;
            unit.poison += change.poison;
        }
        let user = &mut units[self.actor];
        user.health -= self.poison_damage;
        match self.action {
            Action::Skill { skill, .. } => {
                user.mana -= user.skills[skill].mana * self.level;
                user.stamina -= user.skills[skill].stamina;
            }
            Action::Item { item, .. } => user.items[item].count -= 1,
            Action::Move(_) | Action::Rest => {}
        }
    }
}
