//! From a node's quads to vertices.

use super::group::Stage;
use super::material::Shading;
use super::slots::Piece;
use super::{DrawList, Materials};
use crate::geometry::Bounds;
use crate::render::vertex::{SpriteVertex, triangulate};
use crate::scene::{AnyNode, Quad};
use crate::{Affine2, AlphaMode, BlendFunc, Color4B, Mat2, Rect, Sprite, Texture2D, Vec2};

/// The area in pixels above which a quad keeps out of batches of several textures.
const LARGE_QUAD: f32 = 256.0 * 256.0;

struct Cutter<'a> {
    pieces: &'a mut Vec<Piece>,
    materials: &'a mut Materials,
    to_world: Affine2,
    color: Color4B,
    stage: Stage,
}

impl DrawList {
    /// Adds to `scratch.pieces` those of a node's quads that can be seen.
    #[inline]
    pub(super) fn cut_pieces(
        &mut self,
        node: &AnyNode,
        to_world: Affine2,
        color: Color4B,
        stage: Stage,
    ) {
        let mut cutter = Cutter {
            pieces: &mut self.scratch.pieces,
            materials: &mut self.materials,
            to_world,
            color,
            stage,
        };
        match node {
            AnyNode::Node(_) | AnyNode::ClippingNode(_) => {}
            AnyNode::Sprite(sprite) => cutter.sprite(sprite),
            AnyNode::RenderTexture(target) => {
                let sprite = target.sprite();
                cutter.to_world *= sprite.node_to_parent_transform();
                cutter.color = sprite.displayed(color);
                if sprite.is_visible() {
                    cutter.sprite(sprite);
                }
            }
            AnyNode::LayerColor(layer) => {
                let white = cutter.materials.white.clone();
                let quad = Quad::new(Rect::from(layer.content_size()).into(), [Vec2::ZERO; 4]);
                cutter.quad(quad, &white, layer.blend_func(), None);
            }
            AnyNode::Label(label) => {
                let scale = stage.pixels_per_point;
                if label.snaps_to_pixels() && to_world.matrix2.abs_diff_eq(Mat2::IDENTITY, 1e-4) {
                    cutter.to_world.translation = (to_world.translation * scale).round() / scale;
                }
                label.for_each_quad(scale.max_element(), |texture, quad| {
                    cutter.quad(quad, texture, texture.blend_func(), None);
                });
            }
        }
    }
}

impl Cutter<'_> {
    #[inline]
    fn sprite(&mut self, sprite: &Sprite) {
        let state = sprite.gl_program_state();
        let shading = state.map(|it| Shading::new(it, self.to_world, sprite.frame_uv_bounds()));
        sprite.for_each_quad(|quad| {
            self.quad(
                quad,
                sprite.texture(),
                sprite.blend_func(),
                shading.as_ref(),
            );
        });
    }

    #[inline]
    fn quad(
        &mut self,
        Quad(corners): Quad,
        texture: &Texture2D,
        blend: BlendFunc,
        shading: Option<&Shading>,
    ) {
        let needs = shading
            .map(|it| it.state.gl_program().needs())
            .unwrap_or_default();
        let in_world = corners.map(|corner| self.to_world.transform_point2(corner.position));
        let bounds = Bounds::around(in_world);
        let is_finite = in_world.iter().sum::<Vec2>().is_finite();
        let in_sight = needs.moves_vertices || !bounds.intersection(self.stage.keep).is_empty();
        if !(is_finite && in_sight) {
            return;
        }
        let material = self.materials.intern(texture, blend, shading).to_f32();
        let color = match texture.alpha_mode() {
            AlphaMode::Premultiplied => self.color.premultiplied(),
            AlphaMode::Straight => self.color,
        };
        let vertices = std::array::from_fn(|at| SpriteVertex {
            position: if needs.node_space {
                corners[at].position
            } else {
                in_world[at]
            },
            uv: corners[at].uv,
            color,
            material,
        });
        self.pieces.push(Piece {
            triangles: triangulate(vertices),
            is_large: (bounds.size() * self.stage.pixels_per_point).element_product() > LARGE_QUAD,
        });
    }
}
