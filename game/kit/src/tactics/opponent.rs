//! Choosing a turn.

use super::field::distance;
use super::search::{Search, Target};
use super::{Action, Battle, Cell, Change, Item, Plan, Shape, SkillKind, Unit};
use rushlight_api::Random;

impl Battle {
    /// A turn for the active unit, of either side: support by chance, or else the best attack, or else a walk
    /// towards the nearest enemy and a rest.
    pub fn decide(&self, random: &mut Random) -> Option<Plan> {
        let mind = Mind::new(self)?;
        let user = mind.user;
        let mut by_chance = |percent: u32, plan: &dyn Fn() -> Option<Plan>| (random.below(100) < percent).then(plan)?;
        let low = |now: i32, most: i32| now * 5 < most;
        let rest = Plan { to: user.cell, action: Action::Rest };
        let heal_self =
            || mind.take(|item| item.health).or_else(|| mind.on_self(SkillKind::Heal).map(|(_, plan)| plan));
        by_chance(70, &|| low(user.health, user.max_health).then(|| heal_self().unwrap_or(rest)))
            .or_else(|| by_chance(60, &|| low(user.mana, user.max_mana).then(|| mind.take(|i| i.mana).unwrap_or(rest))))
            .or_else(|| by_chance(80, &|| (user.stamina < 20).then(|| mind.take(|i| i.stamina).unwrap_or(rest))))
            .or_else(|| by_chance(50, &|| mind.best_skill(SkillKind::Heal)))
            .or_else(|| by_chance(50, &|| mind.best_skill(SkillKind::Cure)))
            .or_else(|| by_chance(50, &|| mind.best_skill(SkillKind::Poison)))
            .or_else(|| by_chance(50, &|| mind.best_throw()))
            .or_else(|| mind.best_skill(SkillKind::Strike))
            .or_else(|| mind.approach())
    }

    /// The move, strike and aim that do the most damage, a lethal blow counting half as much again. Of equals it is
    /// the first skill, then the lowest cell, then the lowest aim. It is `None` if no enemy can be hit.
    pub fn best_attack(&self) -> Option<Plan> {
        Mind::new(self)?.best_skill(SkillKind::Strike)
    }
}

struct Mind<'a> {
    battle: &'a Battle,
    user: &'a Unit,
    search: Search<'a>,
}

impl<'a> Mind<'a> {
    fn new(battle: &'a Battle) -> Option<Self> {
        let user = &battle.units()[battle.active()?];
        Some(Self { battle, user, search: Search::new(battle.field(), &battle.reachable()) })
    }

    fn best_skill(&self, kind: SkillKind) -> Option<Plan> {
        // The search leaves out the user, whose cell is not fixed, so helping oneself is the plan to beat.
        let mut best = self.on_self(kind);
        for (index, skill) in self.user.skills.iter().enumerate().filter(|(_, skill)| skill.kind == kind) {
            let Ok(level) = self.user.level_for(skill) else { continue };
            let targets = self.targets(kind.is_friendly(), &|target| skill.effect(level, self.user, target));
            self.improve(&mut best, skill.shape, &targets, &|aim| Action::Skill { skill: index, aim });
        }
        best.map(|(_, plan)| plan)
    }

    fn best_throw(&self) -> Option<Plan> {
        let mut best = None;
        for (index, item) in self.user.items.iter().enumerate().filter(|(_, item)| item.count > 0 && item.is_thrown()) {
            let targets = self.targets(false, &|target| item.effect(self.user, target));
            self.improve(&mut best, item.shape, &targets, &|aim| Action::Item { item: index, aim });
        }
        best.map(|(_, plan)| plan)
    }

    fn improve(&self, best: &mut Option<(i32, Plan)>, shape: Shape, targets: &[Target], act: &dyn Fn(Cell) -> Action) {
        if let Some(shot) = self.search.best(shape, targets, best.map_or(0, |(score, _)| score)) {
            *best = Some((shot.score, Plan { to: shot.from, action: act(shot.aim) }));
        }
    }

    fn targets(&self, friendly: bool, effect: &dyn Fn(&Unit) -> Change) -> Vec<Target> {
        let others = self.battle.living().map(|(_, unit)| unit).filter(|unit| unit.cell != self.user.cell);
        let affected = others.filter(|unit| (unit.side == self.user.side) == friendly);
        affected.map(|unit| (unit.cell, worth(effect(unit), unit))).collect()
    }

    /// The best healing or curing that the user can give itself where it stands.
    fn on_self(&self, kind: SkillKind) -> Option<(i32, Plan)> {
        let user = self.user;
        let plans = user.skills.iter().enumerate().filter_map(|(index, skill)| {
            let covers_self = matches!(skill.shape, Shape::Point { .. } | Shape::Area { .. });
            let level =
                user.level_for(skill).ok().filter(|_| skill.kind == kind && kind.is_friendly() && covers_self)?;
            let action = Action::Skill { skill: index, aim: user.cell };
            Some((worth(skill.effect(level, user, user), user), Plan { to: user.cell, action }))
        });
        plans.filter(|&(score, _)| score > 0).min_by_key(|&(score, _)| -score)
    }

    /// Uses the first item that restores some of `amount`.
    fn take(&self, amount: fn(&Item) -> i32) -> Option<Plan> {
        let (items, aim) = (&self.user.items, self.user.cell);
        let usable = |item: &Item| item.count > 0 && item.shape.can_aim(self.battle.field(), aim, aim);
        let item = items.iter().position(|item| usable(item) && amount(item) > 0)?;
        Some(Plan { to: aim, action: Action::Item { item, aim } })
    }

    fn approach(&self) -> Option<Plan> {
        let enemies = self.battle.living().filter(|(_, unit)| unit.side != self.user.side).map(|(_, unit)| unit.cell);
        let nearest = enemies.min_by_key(|&cell| distance(cell, self.user.cell))?;
        let to = *self.search.cells.iter().min_by_key(|&&cell| distance(cell, nearest))?;
        Some(Plan { to, action: Action::Rest })
    }
}

/// How much the opponent wants `change` to befall `target`. Support is kept for those who need it.
fn worth(change: Change, target: &Unit) -> i32 {
    match (change.health, change.poison) {
        (..=-1, _) if -change.health >= target.health => -change.health * 3 / 2,
        (..=-1, _) => -change.health,
        (1.., _) if target.health * 3 < target.max_health * 2 => change.health.min(target.max_health - target.health),
        (0, 1..) if target.poison == 0 => change.poison,
        (0, ..=-1) => target.poison.min(-change.poison),
        _ => 0,
    }
}
