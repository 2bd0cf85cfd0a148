//! Users' shaders and the library's own, on real drivers.
#![cfg(feature = "headless")]

mod blur;
mod canvas;
mod errors;
mod mending;
mod model;
mod names;
mod per_sprite;
#[cfg(feature = "fidelity")]
mod ring_references;
mod rings;
mod styles;
#[path = "../support/mod.rs"]
mod support;
mod uniforms;
mod warnings;
