//! Runs the scripts in `data/scripts/`, and carries out the commands that the kit leaves to the game.

use crate::camp::{self, Camp};
use crate::skirmish::Outcome;
use crate::{CAMP, PLACES, SKIRMISH, Sample, TITLE, town};
use rushlight_api::prelude::*;
use rushlight_kit::events::Order;

impl Sample {
    /// The hero explores until there is a script to run, and then the script has the stage.
    pub(crate) fn update_camp(&mut self, input: &Input, host: &mut Host) {
        let Some(camp) = &mut self.camp else { return };
        let (assets, is_free) = (host.assets(), !self.events.is_running() && !self.menu.is_open());
        let used = camp.update(input, host, &self.settings, is_free);
        self.progress.waypoint_woken |= camp.waypoint_woken;
        match used.and_then(|id| assets.map(camp::MAP)?.objects().find(|object| object.id() == id)) {
            Some(object) if object.class() == camp::WAYPOINT => self.menu.open(camp::WAYPOINT),
            Some(object) => _ = self.events.start_object(camp::MAP, object),
            None => {}
        }

        let last_line = self.events.line().map(str::to_owned);
        if let Some(scene) = self.run_script(input, host) {
            self.progress.remember(&self.events, OrderedMap::new());
            return self.travel(&scene, host);
        }
        self.events.show(&mut self.menu);
        self.progress.battle_won = None;

        // Only a new line and the end are saved, or a fade would write the file on every tick.
        if !self.events.is_running() {
            self.progress.remember(&self.events, OrderedMap::new());
        } else if self.events.line().is_some_and(|line| Some(line) != last_line.as_deref()) {
            self.progress.remember(&self.events, self.camp.as_ref().map(Camp::places).unwrap_or_default());
        }
    }

    /// Returns the scene that the script leads to, if it does on this tick.
    fn run_script(&mut self, input: &Input, host: &mut Host) -> Option<String> {
        let (camp, events, assets) = (self.camp.as_mut()?, &mut self.events, host.assets());
        events.update(input, host, &camp::COMMANDS);
        // An order that is not finished comes again on the next tick.
        while let Some(order) = events.next_order(host) {
            match order {
                Order::Move { actor, to } => match camp.direct(&assets, &actor, to) {
                    Ok(true) => events.finish(()),
                    Ok(false) => {}
                    Err(why) => events.fail(&why),
                },
                Order::Own { name, arguments } => match camp.perform(&assets, &name, &arguments, input) {
                    Ok(()) => events.finish(()),
                    Err(why) => events.fail(&why),
                },
                Order::Scene(scene) if scene == TITLE || PLACES.contains(&scene.as_str()) => {
                    events.finish(());
                    return Some(scene);
                }
                // The script stands still while the hero is away, and asks again when the hero is back.
                Order::Battle(scene) if scene == SKIRMISH => match self.progress.battle_won.take() {
                    Some(won) => events.finish(won),
                    None => return Some(scene),
                },
                Order::Battle(name) => events.fail(&format!("there is no battle {name:?}; use {SKIRMISH:?}")),
                Order::Scene(name) => {
                    events.fail(&format!("there is no scene {name:?}; use {TITLE}, {}", PLACES.join(", ")))
                }
                _ => events.fail("this game cannot do that"),
            }
        }
        None
    }

    pub(crate) fn update_town(&mut self, input: &Input, host: &mut Host) {
        let Some(town) = &mut self.town else { return };
        if town.update(input, host, &self.settings, &self.progress.errand) {
            self.progress.errand.examine(&town.examined);
            self.menu.open(town::PANEL);
            host.play_sound("sounds/menu-accept");
        }
        // The lock lasts for one tick, so any screen frees the cursor, and closing it takes the cursor back.
        if !self.menu.is_open() && !town.is_mouse_free {
            host.lock_cursor();
        }
    }

    /// Only a victory uses up items, so that a second try starts with the same bag.
    pub(crate) fn update_skirmish(&mut self, input: &Input, host: &mut Host) {
        let Some(skirmish) = &mut self.skirmish else { return };
        match skirmish.update(input, host, &self.settings) {
            Some(Outcome::Victory) => {
                self.events.story.items = skirmish.items();
                self.events.story.set_flag("won", true);
                self.progress.remember(&self.events, OrderedMap::new());
                (self.progress.scene, self.progress.battle_won) = (Some(CAMP.into()), Some(true));
                self.menu.open("victory");
            }
            Some(Outcome::Defeat) => self.menu.open("defeat"),
            None => {}
        }
    }
}
