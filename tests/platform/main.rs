//! The ways in: no window, a window, and a context that the caller owns.

#![cfg(all(feature = "window", feature = "truetype", target_os = "linux"))]

mod context_loss;
mod examples;
mod headless;
mod host;
mod scene;
mod window;
mod xvfb;
