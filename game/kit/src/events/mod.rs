//! Conversations and cut-scenes, from Lua scripts or plain lists of commands.
//!
//! ```
//! use rushlight_api::prelude::*;
//! use rushlight_kit::events::{Events, Order, SCREEN};
//! use rushlight_kit::ui::{Event, Menu, Page};
//!
//! fn play(events: &mut Events, menu: &mut Menu, hero: &mut Vec2, input: &Input, host: &mut Host) {
//!     let page = events.page("Continue").filter(|_| menu.screen() == SCREEN).unwrap_or_else(Page::scene);
//!     if let Some(Event::Pressed(button)) = menu.update(input, &page) {
//!         events.press(button);
//!     }
//!     events.update(input, host, &[]);
//!     while let Some(order) = events.next_order(host) {
//!         match order {
//!             Order::Move { to, .. } => {
//!                 *hero = to;
//!                 events.finish(());
//!             }
//!             _ => events.fail("this game has no scenes or battles"),
//!         }
//!     }
//!     events.show(menu);
//! }
//! ```

mod call;
mod commands;
mod list;
mod look;
#[cfg(feature = "lua")]
mod lua;
mod program;
mod run;
mod story;
mod talk;
#[cfg(test)]
mod tests;

pub use story::{Story, Value};
pub use talk::SCREEN;

use call::COMMANDS;
use commands::Outcome;
use look::Look;
use program::Source;
use run::Run;
use rushlight_api::pack::MapObject;
use rushlight_api::{Assets, Frame, Host, Input, Random, Vec2, debug};
use serde::{Deserialize, Serialize};

/// The most in one tick.
const MAX_JUMPS: u32 = 8;

/// A command that only the game can carry out. The script waits for [`Events::finish`] or [`Events::fail`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Take an actor to a place.
    Move {
        /// Its name.
        actor: String,
        /// In cells.
        to: Vec2,
    },
    /// Go to this scene.
    Scene(String),
    /// Fight this battle, and finish with its result.
    Battle(String),
    /// One of the game's own commands.
    Own {
        /// In lower case.
        name: String,
        /// As the script gave them.
        arguments: Vec<Value>,
    },
}

/// Runs one script at a time. It is plain data, a running script included, so keep it in the game's state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Events {
    /// Flags, variables and items.
    pub story: Story,
    run: Option<Run>,
    look: Look,
    line: Option<String>,
    error: Option<String>,
    #[serde(skip)]
    tick: Tick,
}

/// Made afresh by each update.
#[derive(Clone, Debug, Default)]
struct Tick {
    rate: u32,
    random: Random,
    /// Every command's name, in lower case.
    commands: Vec<String>,
    jumps: u32,
    /// For the game to collect.
    order: Option<Order>,
}

impl PartialEq for Tick {
    /// It is no part of the state.
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Starting and stopping.
impl Events {
    /// Starts the Lua script at this path in `data/`, in place of any that is running. It runs from the next update.
    pub fn start(&mut self, path: &str) {
        self.begin(Source::File(path.into()));
    }

    /// Starts what the `script` or `commands` property of an object on the map called `map` gives, if it has either.
    pub fn start_object(&mut self, map: &str, object: MapObject) -> bool {
        let has = |name| object.properties().text(name).is_some_and(|text| !text.is_empty());
        let has_script = has("script") || has("commands");
        if has_script {
            self.begin(Source::Object { map: map.into(), id: object.id() });
        }
        has_script
    }

    /// Starts a list of commands, one a line. Errors call it `name`.
    pub fn start_list(&mut self, name: &str, text: &str) {
        self.begin(Source::List { name: name.into(), text: text.into() });
    }

    /// Ends the script, and undoes all that scripts have done to the screen. The story stays.
    pub fn stop(&mut self) {
        self.end();
        (self.look, self.error) = Default::default();
    }

    /// Whether a script is under way.
    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// The file, line and cause of what ended the last script, until the player dismisses it or another starts.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    fn begin(&mut self, source: Source) {
        self.end();
        (self.run, self.error) = (Some(Run::new(source)), None);
    }

    fn end(&mut self) {
        (self.run, self.line, self.tick.order) = (None, None, None);
        self.look.end_script();
    }

    /// Stopping also lifts a fade, which the script would have lifted later.
    fn abort(&mut self, error: String) {
        self.stop();
        self.error = Some(error);
    }
}

/// Each tick.
impl Events {
    /// Runs the script until it has to wait. Call it once on every tick that is not paused.
    ///
    /// `own` names the game's own commands. They arrive as [`Order::Own`], and cannot replace the kit's.
    pub fn update(&mut self, input: &Input, host: &mut Host, own: &[&str]) {
        self.tick = Tick::default();
        let Some(run) = &mut self.run else { return };
        let commands = COMMANDS.iter().map(|command| &command.0).chain(own).map(|name| name.to_lowercase()).collect();
        self.tick = Tick { rate: input.tick_rate(), random: input.random(), commands, ..Tick::default() };
        run.ticks = run.ticks.saturating_add(run.call.is_some().into());
        self.look.poses.values_mut().for_each(|pose| pose.seconds += f64::from(input.dt()));
        self.proceed(host);
    }

    /// What the script wants of the game. Call it after [`update`](Self::update) until it gives `None`.
    ///
    /// An order that the game does not finish comes again, once a tick, so the game need not remember it.
    pub fn next_order(&mut self, host: &mut Host) -> Option<Order> {
        if !self.tick.commands.is_empty() && self.run.as_ref().is_some_and(|run| run.call.is_none()) {
            self.proceed(host);
        }
        self.tick.order.take()
    }

    /// Completes the present order. The script gets `result` from its command.
    pub fn finish(&mut self, result: impl Into<Value>) {
        let is_order =
            |call: &call::Call| matches!(&*call.name, "move" | "scene") || call.is_question() && !call.is_page();
        if let Some(run) = self.run.as_mut().filter(|run| run.call.as_ref().is_some_and(is_order)) {
            run.finish(result.into());
            self.tick.order = None;
        }
    }

    /// Ends the script with an error at the line of its present command.
    pub fn fail(&mut self, cause: &str) {
        if let Some(call) = self.run.as_ref().and_then(|run| run.call.as_ref()) {
            self.abort(format!("{}: {cause}", call.place));
        }
    }

    fn proceed(&mut self, host: &mut Host) {
        (self.line, self.look.animation) = (None, None);
        while let Some(run) = &mut self.run {
            run.seed.get_or_insert_with(|| self.tick.random.bits());
            let mut printed = Vec::new();
            let advanced = run.advance(&self.tick.commands, &self.story, &host.assets(), &mut printed);
            for line in printed {
                debug::expansion::print(format_args!("{}", line.text), &line.file, line.line);
            }
            if let Err(error) = advanced {
                return self.abort(error);
            }
            let Some(call) = &run.call else { return self.end() };
            let seconds = f64::from(run.ticks) / f64::from(self.tick.rate.max(1));
            match commands::carry_out(call, seconds, &mut self.story, &mut self.look, host) {
                Ok(Outcome::Done(result)) => run.finish(result),
                Ok(Outcome::Wait) => {
                    self.line = call.speech().ok().filter(|_| call.is_page()).map(|speech| speech.2.into());
                    return;
                }
                Ok(Outcome::Order(order)) => return self.tick.order = Some(order),
                // Each jump gets new budgets, so a ring of them would otherwise never let the tick end.
                Ok(Outcome::Jump(_)) if self.tick.jumps >= MAX_JUMPS => {
                    return self.fail(&format!("scripts have jumped {MAX_JUMPS} times without waiting; add a wait"));
                }
                Ok(Outcome::Jump(path)) => {
                    *run = Run::new(Source::File(path));
                    self.tick.jumps += 1;
                }
                Err(cause) => return self.fail(&cause),
            }
        }
    }
}

/// Drawing.
impl Events {
    /// The sprite and frame to draw in place of an actor's or object's own, during `animate` or `pose`.
    pub fn sprite_of(&self, assets: &Assets, target: &str) -> Option<(&str, u32)> {
        self.look.sprite_of(assets, target)
    }

    /// Applies `palette` and `fade` to the default palette.
    pub fn paint_palette(&self, frame: &mut Frame) {
        self.look.paint_palette(frame);
    }

    /// Draws `text` and `box` into the current layer, which should have no camera.
    pub fn draw(&self, frame: &mut Frame) {
        self.look.draw(frame);
    }
}
