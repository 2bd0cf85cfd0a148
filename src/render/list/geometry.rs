//! From a node's quads to vertices.

use super::camera::Stage;
use super::material::Shading;
use super::quad::{Piece, Placed};
use super::{DrawList, Materials};
use crate::scene::{AnyNode, Corner, NodeKey, Placing, Quad};
use crate::{Affine2, AlphaMode, BlendFunc, Color4B, Mat2, Rect, Sprite, Texture2D, Vec2};
use crate::{Nodes, Result, Vertex};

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
            AnyNode::Node(_) | AnyNode::ClippingNode(_) | AnyNode::Custom(_) => {}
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

impl DrawList {
    /// Adds to `scratch.pieces` those of a custom node's quads that can be seen.
    pub(super) fn cut_mesh(
        &mut self,
        nodes: &Nodes,
        key: NodeKey,
        to_world: Affine2,
        color: Color4B,
        stage: Stage,
    ) -> Result<()> {
        let placing = Placing {
            to_world,
            color,
            visible_world: stage.sight,
            pixels_per_point: stage.pixels_per_point,
        };
        let mesh = self.meshes.entry(key).or_default();
        mesh.refresh(nodes, key, &placing)?;
        let white = self.materials.white.clone();
        for (paint, frame, quads) in mesh.parts() {
            let texture = paint.texture.unwrap_or(&white);
            let shading =
                (paint.program_state).map(|state| Shading::new(state, to_world, || frame));
            let needs = (paint.program_state)
                .map(|it| it.gl_program().needs())
                .unwrap_or_default();
            let material = self
                .materials
                .intern(texture, paint.blend_func, shading.as_ref());
            for vertices in quads {
                let quad =
                    Quad(vertices.map(|Vertex { position, uv, .. }| Corner { position, uv }));
                let mut placed = Placed::new(&quad, to_world, &stage);
                if !(placed.is_finite && (placed.is_in_sight || needs.moves_vertices)) {
                    continue;
                }
                if needs.node_space {
                    placed.positions = vertices.map(|it| it.position);
                }
                let mut piece = placed.piece(&quad, color, texture, material);
                for (corner, vertex) in piece.corners.iter_mut().zip(vertices) {
                    corner.color = match (paint.raw_colors, texture.alpha_mode()) {
                        (true, _) => vertex.color,
                        (_, AlphaMode::Straight) => vertex.color.modulated(color),
                        _ => vertex.color.modulated(color).premultiplied(),
                    };
                }
                piece.traits.is_tinted = piece.corners.iter().any(|it| it.color != Color4B::WHITE);
                self.scratch.pieces.push(piece);
            }
        }
        Ok(())
    }
}

impl Cutter<'_> {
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
        let mut placed = Placed::new(&quad, self.to_world, &self.stage);
        if !(placed.is_finite && (placed.is_in_sight || needs.moves_vertices)) {
            return;
        }
        if needs.node_space {
            placed.positions = quad.0.map(|corner| corner.position);
        }
        let material = self.materials.intern(texture, blend, shading);
        self.pieces
            .push(placed.piece(&quad, self.color, texture, material));
    }
}
