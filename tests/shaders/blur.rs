//! The tree effects against their models.

use cocos_gles::*;
use fastrand::Rng;

use crate::canvas::{Canvas, difference};
use crate::model;

const SCREEN: [u32; 2] = [72, 64];

/// A sprite with a child, at fractional places and clear of the screen's edges.
fn draw_tree(canvas: &mut Canvas, seed: u64, effect: Option<Effect>) -> Image {
    let rng = &mut Rng::with_seed(seed);
    let mut nodes = Nodes::new();
    let scene = nodes.insert(Node::new());
    let mut random_sprite = |corner: f32| {
        let mut sprite = canvas.sprite(&model::random_shape(rng, [24, 20], 1.0));
        sprite
            .set_position(corner + 4.0 * Vec2::new(rng.f32(), rng.f32()))
            .set_opacity(rng.u8(150..));
        sprite
    };
    let (mut parent, child) = (random_sprite(12.0), random_sprite(8.0));
    if let Some(effect) = effect {
        parent.set_effect(effect);
    }
    let parent = nodes.add_child(scene, parent).unwrap();
    nodes.add_child(parent, child).unwrap();
    canvas.draw_scene(SCREEN, &mut nodes, scene)
}

fn follows_its_model(
    effect: fn(f32, Color3B) -> Effect,
    shade: fn(&Image, Vec2, f32, Vec4) -> Vec4,
) {
    for mut canvas in Canvas::each_dialect() {
        for seed in 0..6 {
            let rng = &mut Rng::with_seed(seed);
            let span = if seed == 0 {
                2.0
            } else {
                0.5 + 8.0 * rng.f32()
            };
            let color = Color3B::new(rng.u8(..), rng.u8(..), rng.u8(..));
            let plain = draw_tree(&mut canvas, seed, None);
            let drawn = draw_tree(&mut canvas, seed, Some(effect(span, color)));
            assert_ne!(drawn.pixels(), plain.pixels());
            for (place, actual) in model::pixels(&drawn) {
                let expected = shade(&plain, place, span, Color4B::from(color).to_vec4());
                assert!(
                    difference(actual, expected) <= 2.0,
                    "{canvas}, seed {seed}, span {span} at {place}: {actual:?}, not {}",
                    expected * 255.0
                );
            }
        }
    }
}

#[test]
fn blur_follows_its_model() {
    follows_its_model(
        |span, _| Blur::new(span).into(),
        |screen, place, span, _| model::blur(screen, place, span),
    );
}

#[test]
fn blur_stroke_follows_its_model() {
    follows_its_model(
        |span, color| BlurStroke::new(span, color).into(),
        model::blur_stroke,
    );
}
