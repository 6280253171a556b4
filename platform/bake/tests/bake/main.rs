//! Bakes small folders of our own making, and reads the packs as a game would.

mod classic;
mod colors;
mod errors;
mod files;
mod folder;
mod gltf;
mod map_files;
mod maps;
mod model_errors;
mod model_looks;
mod models;
mod mods;
mod palettes;
mod rebake;
mod sound;
mod sprites;
mod tables;
mod texts;
