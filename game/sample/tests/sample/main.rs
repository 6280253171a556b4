//! The sample, played by ordinary input on the real data. The scripts in `captures/` test its menus through the host.

mod camp;
mod chinese;
mod menus;
mod play;
mod senses;
mod skirmish;
mod story;
mod town;
mod town_walk;
mod walking;
