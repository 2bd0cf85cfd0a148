//! The game as the shared library that Android's native activity loads. docs/platforms.md has the
//! commands that package it.

#![cfg(target_os = "android")]

// Its `main!` defines `android_main`.
#[path = "skirmish/main.rs"]
mod game;
