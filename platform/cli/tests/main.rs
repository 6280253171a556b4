//! Runs the real `rushlight` program as a user would. One binary holds every test, because each would take seconds to link.

#[cfg(feature = "gl")]
mod backends;
mod bad_input;
mod capture;
mod debugger;
mod examples;
mod fixture;
mod help;
mod input;
mod menus;
mod migration;
mod mistakes;
mod mods;
mod new_game;
mod play;
mod program;
mod reload;
mod replay;
mod saves;
mod ship;
mod sound;
mod story;
mod talk;
mod timeline;
mod town;
mod tutorial;
mod tweaks;
mod view;
mod watching;
mod window;
