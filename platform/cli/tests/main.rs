//! Runs the real `rushlight` program as a user would. One binary holds every test, because each would take seconds to link.

#[cfg(feature = "gl")]
mod backends;
mod bad_input;
mod capture;
mod fixture;
mod input;
mod migration;
mod mistakes;
mod new_game;
mod play;
mod program;
mod reload;
mod watching;
mod window;
