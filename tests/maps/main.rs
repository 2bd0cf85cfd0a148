//! Tile maps: their files, their pictures and what games ask of them.

#![cfg(all(feature = "headless", feature = "tile_map"))]

#[path = "../support/mod.rs"]
mod support;

mod animation;
mod cost;
mod drawing;
mod errors;
mod level;
mod objects;
mod queries;
mod saved_forms;
mod seams;
