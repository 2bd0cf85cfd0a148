//! Sprite sheets and animations.
