//! Bakes small folders of our own making, and reads the packs as a game would.

mod errors;
mod folder;
mod maps;
mod rebake;
mod sprites;
mod tables;
