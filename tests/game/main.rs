//! Plays the Skirmish example: in fixed steps with no window, and as a program in a real one.

#![cfg(feature = "game")]

mod context_loss;
mod controls;
mod phone;
mod player;
mod rounds;
mod screen;
#[path = "../../examples/skirmish/main.rs"]
mod skirmish;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
#[path = "../platform/xvfb.rs"]
mod xvfb;
