//! Where things are in the game's picture, in points from the bottom left.

use cocos_gles::{Color3B, Image, Vec2};

use crate::support::gap;

pub const SIZE: [u32; 2] = [960, 540];

pub const BUTTON: Color3B = Color3B::new(220, 74, 72);

pub const PLAY: Vec2 = Vec2::new(480.0, 115.0);
pub const QUIT: Vec2 = Vec2::new(480.0, 53.0);
pub const PLAY_AGAIN: Vec2 = Vec2::new(378.0, 120.0);
pub const HOME: Vec2 = Vec2::new(920.0, 500.0);
pub const PAUSE: Vec2 = Vec2::new(856.0, 500.0);
pub const RESUME: Vec2 = Vec2::new(378.0, 220.0);
pub const GIVE_UP: Vec2 = Vec2::new(582.0, 220.0);
/// The knight's chest, until he is moved.
pub const KNIGHT: Vec2 = Vec2::new(480.0, 380.0);
/// The knight's, the archer's and the wizard's.
pub const PORTRAITS: [Vec2; 3] = [
    Vec2::new(42.0, 500.0),
    Vec2::new(110.0, 500.0),
    Vec2::new(178.0, 500.0),
];

/// The middle of what is painted in `color`, if there is enough of it for an outline.
pub fn find(picture: &Image, color: Color3B) -> Option<Vec2> {
    let points = points_of(picture, color);
    (points.len() > 300).then(|| points.iter().sum::<Vec2>() / points.len() as f32)
}

/// Every pixel of that colour, in a picture of [`SIZE`].
pub fn points_of(picture: &Image, color: Color3B) -> Vec<Vec2> {
    let [width, height] = SIZE;
    ((0..).zip(picture.pixels()))
        .filter(|(_, pixel)| gap(**pixel, color.into()) <= 2)
        .map(|(at, _)| Vec2::new((at % width) as f32, (height - 1 - at / width) as f32))
        .collect()
}
