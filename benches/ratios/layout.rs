//! What every contender draws, and how it is timed. Macroquad's package includes this file too.

use std::time::{Duration, Instant};

pub const FRAME: [u32; 2] = [1280, 720];
pub const CLEAR: [u8; 3] = [40, 44, 60];
pub const SPRITES: usize = 10_000;
pub const DOT: &[u8] = include_bytes!("../../tests/reference/art/dot.png");

/// A moving sprite turns once in two seconds.
pub const DEGREES_A_FRAME: f32 = 3.0;

/// The same whole-pixel places for everyone, well inside the frame.
pub fn places(count: usize) -> impl Iterator<Item = [f32; 2]> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| FRAME.map(|side| rng.u32(60..side - 60) as f32))
}

/// Times one round of frames, each of which returns its draw calls. The line holds the last
/// frame's calls, then the times in milliseconds.
pub fn time_round(mut frame: impl FnMut() -> u32) -> String {
    // The first frame refills the caches that other contenders emptied.
    let mut calls = frame();
    let (round, mut times) = (Instant::now(), String::new());
    for _ in 0..8 {
        let start = Instant::now();
        calls = frame();
        times += &format!(" {}", start.elapsed().as_secs_f64() * 1e3);
        if round.elapsed() > Duration::from_millis(250) {
            break;
        }
    }
    format!("{calls}{times}")
}
