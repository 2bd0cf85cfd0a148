//! The code of `docs/recipes.md`, as `build.rs` took it from there.

include!(concat!(env!("OUT_DIR"), "/recipes.rs"));
