//! Runs the real `rushlight` program as a user would. One binary holds every test, because each would take seconds to link.

mod bad_input;
mod capture;
mod fixture;
mod play;
mod program;
mod reload;
mod window;
