//! From a custom node's picture to vertices.

use super::camera::Camera;
use super::material::Shading;
use super::quad::{DrawQuad, Look, QuadFlags, WorldCorners, vertex_color};
use super::{DrawList, MaterialId};
use crate::render::vertex::SpriteVertex;
use crate::scene::{DrawConditions, Drawing, NodeKey};
use crate::{Affine2, Color4B, Nodes, Result, Vertex};

/// What the quads of one paint share on their way to the world.
struct Part<'a> {
    to_world: Affine2,
    camera: &'a Camera,
    /// The program may draw outside the quads, so none is culled.
    moves_vertices: bool,
    /// The program applies the node's matrix itself.
    node_space: bool,
    material: MaterialId,
}

impl DrawList {
    /// Adds to `scratch.quads` those of a custom node's quads that can be seen.
    pub(super) fn build_custom_quads(
        &mut self,
        nodes: &Nodes,
        key: NodeKey,
        to_world: Affine2,
        color: Color4B,
        camera: Camera,
    ) -> Result<()> {
        let conditions = DrawConditions {
            to_world,
            color,
            visible_world: camera.visible_bounds,
            pixels_per_point: camera.pixels_per_point,
        };
        let drawing = (self.drawings.entry(key)).or_insert_with(|| Drawing::new(conditions));
        drawing.refresh(nodes, key, conditions)?;
        let in_sight = (drawing.bounds.transformed(to_world)).intersection(camera.cull_bounds);

        let (output, white) = (&mut self.scratch.quads, self.materials.white.clone());
        let mut parts = drawing.mesh.parts();
        for index in 0.. {
            if drawing.mesh.raw_gl_after() == Some(index) {
                output.push(DrawQuad::marker(self.materials.intern_raw_gl(key)));
            }
            let Some((paint, frame, quads)) = parts.next() else {
                break;
            };
            let state = paint.program_state;
            let needs = state.map(|it| it.gl_program().needs()).unwrap_or_default();
            if in_sight.is_empty() && !needs.moves_vertices {
                continue;
            }
            let texture = paint.texture.unwrap_or(&white);
            let shading = state.map(|state| Shading::new(state, to_world, || frame));
            let part = Part {
                to_world,
                camera: &camera,
                moves_vertices: needs.moves_vertices,
                node_space: needs.node_space,
                material: (self.materials).intern(texture, paint.blend_func, shading.as_ref()),
            };
            let mode = texture.alpha_mode();
            match paint.raw_colors {
                true => part.build(quads, output, |own| own),
                false => part.build(quads, output, |own| {
                    vertex_color(own.modulated(color), mode)
                }),
            }
        }
        Ok(())
    }

    /// Where and how a custom node that is shown was last placed.
    pub fn conditions_of(&self, node: NodeKey) -> DrawConditions {
        self.drawings[&node].conditions
    }
}

impl Part<'_> {
    /// This loop runs for every particle, so each way of colouring gets a copy of its own.
    #[inline(never)]
    fn build(
        &self,
        quads: &[[Vertex; 4]],
        output: &mut Vec<DrawQuad>,
        color: impl Fn(Color4B) -> Color4B,
    ) {
        let material = self.material.to_f32();
        for [a, b, c, d] in quads {
            let own = [a.position, b.position, c.position, d.position];
            let world = WorldCorners::new(own, self.to_world, self.camera);
            if !(world.is_finite && (world.is_in_sight || self.moves_vertices)) {
                continue;
            }
            let positions = if self.node_space {
                own
            } else {
                world.positions
            };
            let colors = [
                color(a.color),
                color(b.color),
                color(c.color),
                color(d.color),
            ];
            let vertex = |at: usize, own: &Vertex| SpriteVertex {
                position: positions[at],
                uv: own.uv,
                color: colors[at],
                material,
            };
            output.push(DrawQuad {
                corners: [vertex(0, a), vertex(1, b), vertex(2, c), vertex(3, d)],
                look: Look {
                    material: Some(self.material),
                    flags: QuadFlags {
                        is_large: world.is_large,
                        is_tinted: bytemuck::cast::<_, u128>(colors) != u128::MAX,
                    },
                },
            });
        }
    }
}
