//! From the library's own node types to vertices.

use super::camera::Camera;
use super::material::Shading;
use super::quad::{DrawQuad, WorldCorners};
use super::{DrawList, Materials};
use crate::scene::{AnyNode, NodeKey, Quad};
use crate::{Affine2, BlendFunc, Color4B, Rect, Sprite, Texture2D, Vec2};

/// Takes one node's quads to the world, and keeps those that can be seen.
struct QuadBuilder<'a> {
    quads: &'a mut Vec<DrawQuad>,
    materials: &'a mut Materials,
    to_world: Affine2,
    color: Color4B,
    camera: Camera,
}

impl DrawList {
    /// Adds to `scratch.quads` those of a node's quads that can be seen.
    #[inline]
    pub(super) fn build_quads(
        &mut self,
        key: NodeKey,
        node: &AnyNode,
        to_world: Affine2,
        color: Color4B,
        camera: Camera,
    ) {
        let mut builder = QuadBuilder {
            quads: &mut self.scratch.quads,
            materials: &mut self.materials,
            to_world,
            color,
            camera,
        };
        match node {
            AnyNode::Node(_) | AnyNode::ClippingNode(_) | AnyNode::Custom(_) => {}
            AnyNode::Sprite(sprite) => builder.sprite(sprite),
            AnyNode::RenderTexture(target) => {
                let sprite = target.sprite();
                builder.to_world *= sprite.node_to_parent_transform();
                builder.color = sprite.displayed(color);
                if sprite.is_visible() {
                    builder.sprite(sprite);
                }
            }
            AnyNode::LayerColor(layer) => {
                let white = builder.materials.white.clone();
                let quad = Quad::new(Rect::from(layer.content_size()).into(), [Vec2::ZERO; 4]);
                builder.quad(quad, &white, layer.blend_func(), None);
            }
            AnyNode::Label(label) => {
                let scale = camera.pixels_per_point;
                builder.to_world = label.snapped(to_world, scale);
                let white = builder.materials.white.clone();
                let held = self.glyphs.entry(key).or_default();
                held.clear();
                label.for_each_quad(scale.max_element(), color, held, |texture, quad, color| {
                    let texture = texture.unwrap_or(&white);
                    builder.color = color;
                    builder.quad(quad, texture, texture.blend_func(), None);
                });
            }
        }
    }
}

impl QuadBuilder<'_> {
    #[inline]
    fn sprite(&mut self, sprite: &Sprite) {
        let shading = Shading::of(sprite, self.to_world);
        sprite.for_each_quad(|quad| {
            self.quad(
                quad,
                sprite.texture(),
                sprite.blend_func(),
                shading.as_ref(),
            );
        });
    }

    fn quad(
        &mut self,
        quad: Quad,
        texture: &Texture2D,
        blend: BlendFunc,
        shading: Option<&Shading>,
    ) {
        let needs = shading
            .map(|it| it.state.gl_program().needs())
            .unwrap_or_default();
        let mut world = WorldCorners::new(quad.positions(), self.to_world, &self.camera);
        if !(world.is_finite && (world.is_in_sight || needs.moves_vertices)) {
            return;
        }
        if needs.node_space {
            world.positions = quad.positions();
        }
        let material = self.materials.intern(texture, blend, shading);
        self.quads
            .push(world.quad(&quad, self.color, texture, material));
    }
}
