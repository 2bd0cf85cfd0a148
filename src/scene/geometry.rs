//! What a custom node describes its picture to.

use std::cell::Cell;

use super::mesh::Mesh;
use super::{Label, Paint, Sprite, Vertex};
use crate::geometry::Bounds;
use crate::limits::NODE_QUADS;
use crate::program::FrameCoords;
use crate::{Affine2, AlphaMode, Color4B, Error, Rect, Result, Vec2};

/// Where and how a node shows: all that it can learn from a [`Geometry`].
#[derive(Clone, Copy)]
pub(crate) struct DrawConditions {
    pub to_world: Affine2,
    pub color: Color4B,
    pub visible_world: Bounds,
    pub pixels_per_point: Vec2,
}

/// What a node looked at of its conditions. The surface is the same for as long as this is kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Reads {
    transform: bool,
    color: bool,
    /// The visible rectangle as it was when the node read it with a margin, and that margin.
    surroundings: Option<(Bounds, f32)>,
}

impl DrawConditions {
    /// What can be seen, in the node's coordinates. It has no size for a node scaled to nothing.
    fn visible(&self) -> Bounds {
        let visible = self.visible_world.transformed(self.to_world.inverse());
        match visible.size().is_finite() && !visible.is_empty() {
            true => visible,
            false => Rect::default().into(),
        }
    }
}

impl Reads {
    /// Whether a node that read this much can keep its picture when its conditions change.
    pub fn are_alike(self, before: &DrawConditions, now: &DrawConditions) -> bool {
        let still_serves = |(then, margin): (Bounds, f32)| {
            let (drawn, visible) = (then.padded(margin), now.visible());
            let area = |bounds: Bounds| bounds.size().element_product();
            drawn.union(visible) == drawn && area(visible.padded(margin)) >= area(drawn) / 2.0
        };
        (!self.transform || before.to_world == now.to_world)
            && (!self.color || before.color == now.color)
            && self.surroundings.is_none_or(still_serves)
    }
}

/// Takes the picture of a [`CustomNode`](super::CustomNode). Later shapes cover earlier ones.
///
/// Bad input fails the frame, with an error that names the node: an index past the vertices, a
/// coordinate that is not finite, or more than [`NODE_QUADS`] quads and triangles.
#[doc(alias("TrianglesCommand", "QuadCommand"))]
pub struct Geometry<'a> {
    mesh: &'a mut Mesh,
    conditions: &'a DrawConditions,
    reads: Cell<Reads>,
    /// The first mistake in what was given.
    mistake: Option<String>,
}

impl<'a> Geometry<'a> {
    pub(super) fn new(mesh: &'a mut Mesh, conditions: &'a DrawConditions) -> Self {
        mesh.clear();
        Self {
            mesh,
            conditions,
            reads: Cell::default(),
            mistake: None,
        }
    }

    /// Adds a quad: top left, bottom left, top right, bottom right. It is drawn as the triangles
    /// 0 1 2 and 3 2 1, so it may have any shape.
    #[inline]
    pub fn quad(&mut self, paint: Paint<'_>, corners: [Vertex; 4]) {
        self.quads(paint, [corners]);
    }

    /// Adds [quads](Self::quad) of one paint. This is the fastest way to add many.
    #[inline]
    pub fn quads(&mut self, paint: Paint<'_>, quads: impl IntoIterator<Item = [Vertex; 4]>) {
        self.add(paint, FrameCoords::WHOLE_TEXTURE, quads.into_iter());
    }

    /// Adds a triangle for every three `indices` into `vertices`, in either winding.
    pub fn triangles(&mut self, paint: Paint<'_>, vertices: &[Vertex], indices: &[u16]) {
        let (triangles, rest) = indices.as_chunks::<3>();
        let count = vertices.len();
        if let Some(index) = indices.iter().find(|&&it| usize::from(it) >= count) {
            let mistake = format!("the index {index}, which is past its {count} vertices");
            self.mistake.get_or_insert(mistake);
        } else if !rest.is_empty() {
            let mistake = format!("{} indices, but a triangle takes three", indices.len());
            self.mistake.get_or_insert(mistake);
        } else {
            let quad = |&[a, b, c]: &[u16; 3]| [a, b, c, c].map(|it| vertices[usize::from(it)]);
            self.quads(paint, triangles.iter().map(quad));
        }
    }

    /// Adds a sprite that the node keeps for itself, outside the tree. It looks as it would as a
    /// child that colour and opacity cascade to, but for any effect of its own.
    pub fn sprite(&mut self, sprite: &Sprite) {
        if !sprite.is_visible() {
            return;
        }
        let paint = Paint::textured(sprite.texture())
            .with_blend_func(sprite.blend_func())
            .with_gl_program_state(sprite.gl_program_state());
        let (to_node, frame) = (sprite.node_to_parent_transform(), sprite.frame_coords());
        let color = sprite.displayed(Color4B::WHITE);
        sprite.for_each_quad(|quad| {
            let corners =
                (quad.0).map(|it| Vertex::new(to_node.transform_point2(it.position), it.uv, color));
            self.add(paint, frame, std::iter::once(corners));
        });
    }

    /// Has [`CustomNode::draw_gl`](super::CustomNode::draw_gl) called at this point of the
    /// picture, whenever it is drawn. A second call adds nothing.
    #[doc(alias("CustomCommand", "addCommand"))]
    pub fn raw_gl(&mut self) {
        self.mesh.add_raw_gl();
    }

    /// Adds a label that the node keeps for itself, as [`sprite`](Self::sprite) does a sprite. It
    /// has its outline, glow and shadow, but no [`Effect`](crate::Effect).
    pub fn label(&mut self, label: &Label) {
        if !label.is_visible() {
            return;
        }
        let (mut to_node, density) = (label.node_to_parent_transform(), self.pixels_per_point());
        if label.snaps_to_pixels() {
            let to_world = self.node_to_world_transform();
            let placed = to_world * to_node;
            let shift = label.snapped(placed, density).translation - placed.translation;
            if shift != Vec2::ZERO {
                to_node.translation += to_world.matrix2.inverse() * shift;
            }
        }
        let tint = label.displayed(self.displayed_color());
        let mut held = std::mem::take(&mut self.mesh.glyphs);
        label.for_each_quad(
            density.max_element(),
            tint,
            &mut held,
            |texture, quad, color| {
                let color = match texture.map(|it| it.alpha_mode()) {
                    Some(AlphaMode::Premultiplied) => color.premultiplied(),
                    _ => color,
                };
                let corners = (quad.0)
                    .map(|it| Vertex::new(to_node.transform_point2(it.position), it.uv, color));
                if corners.iter().all(|it| it.position.is_finite()) {
                    let paint = texture.map_or(Paint::solid(), Paint::textured);
                    self.quad(paint.with_raw_colors(), corners);
                }
            },
        );
        self.mesh.glyphs = held;
    }

    /// The part of the node that can be seen, in its own coordinates, so that a large picture can
    /// leave out the rest. Under an effect it has a margin for what reaches in from outside.
    ///
    /// A node that reads this is asked again whenever it changes.
    pub fn visible_rect(&self) -> Rect {
        self.note(|reads| reads.transform = true);
        self.conditions.visible().into()
    }

    /// The [visible rectangle](Self::visible_rect), grown by `margin` points of the node on every
    /// side. The node is asked again only when the view leaves this rectangle, or zooms in until
    /// half of it would do. A map that scrolls is therefore redrawn only now and then.
    pub fn visible_rect_with_margin(&self, margin: f32) -> Rect {
        let (visible, margin) = (self.conditions.visible(), margin.clamp(0.0, 1e18).max(0.0));
        self.note(|reads| {
            let (_, least) = reads.surroundings.get_or_insert((visible, margin));
            *least = least.min(margin);
        });
        visible.padded(margin).into()
    }

    /// From the node's coordinates to the world's. Inside a render texture, the world is the
    /// texture. A node that reads this is asked again whenever it changes.
    pub fn node_to_world_transform(&self) -> Affine2 {
        self.note(|reads| reads.transform = true);
        self.conditions.to_world
    }

    /// The pixels that one point of the world covers on each axis, for lines of a width in pixels.
    pub fn pixels_per_point(&self) -> Vec2 {
        self.conditions.pixels_per_point
    }

    /// The node's displayed colour and opacity, for a paint [with raw
    /// colours](Paint::with_raw_colors). A node that reads this is asked again whenever it changes.
    #[doc(alias("getDisplayedColor", "getDisplayedOpacity"))]
    pub fn displayed_color(&self) -> Color4B {
        self.note(|reads| reads.color = true);
        self.conditions.color
    }

    fn note(&self, read: impl FnOnce(&mut Reads)) {
        let mut reads = self.reads.get();
        read(&mut reads);
        self.reads.set(reads);
    }

    #[inline]
    fn add(
        &mut self,
        paint: Paint<'_>,
        frame: FrameCoords,
        quads: impl Iterator<Item = [Vertex; 4]>,
    ) {
        // One quad too many shows the limit to be passed, and ends an endless iterator.
        let room = (NODE_QUADS + 1) - self.mesh.len();
        self.mesh.extend(paint, frame, quads.take(room));
    }

    /// Checks what was given, and returns its bounds and what the node read. `node` names the node
    /// for an error.
    pub(super) fn finish(self, node: impl Fn() -> String) -> Result<(Bounds, Reads)> {
        if self.mesh.len() > NODE_QUADS {
            let what = format!("the number of quads and triangles in {}", node());
            Error::check_limit(what, self.mesh.len() as u64, NODE_QUADS as u64)?;
        }
        let mistake = match (self.mistake, self.mesh.bounds()) {
            (None, Ok(bounds)) => return Ok((bounds, self.reads.get())),
            (Some(mistake), _) => mistake,
            (None, Err(Vertex { position, uv, .. })) => {
                format!("a vertex that is not finite: position {position}, uv {uv}")
            }
        };
        Err(Error::Invalid(format!("{} drew {mistake}", node())))
    }
}
