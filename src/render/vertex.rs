//! The vertex formats.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use crate::geometry::Bounds;
use crate::gl::{Attribute, AttributeFormat, VertexFormat};
use crate::program::FrameCoords;
use crate::{Color4B, Vec2};

/// A quad's top left, bottom left, top right and bottom right.
pub(super) type Corners<V> = [V; 4];

/// The vertex of everything that nodes draw.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SpriteVertex {
    pub position: Vec2,
    pub uv: Vec2,
    pub color: Color4B,
    /// The material's number, by which a batch of several textures picks one. 0 draws nothing.
    pub material: f32,
}

/// A [`SpriteVertex`] with what a user's program may read of its sprite. Only such programs' quads
/// take this form, on their way to the GPU.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SpriteDataVertex {
    pub sprite: SpriteVertex,
    pub frame: FrameCoords,
    /// The first four floats of the per-sprite uniforms, and the rest.
    pub values: [f32; 4],
    pub more_values: [f32; 4],
}

/// The vertex of effects. Their options are here and not in uniforms, so that they batch.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct EffectVertex {
    pub position: Vec2,
    pub uv: Vec2,
    /// The corner of a cell in the second texture, in texels.
    pub field_origin: Vec2,
    /// A coordinate from that corner, then two numbers that each shader explains.
    pub field: [f32; 4],
    /// The part of the first texture that may be read.
    pub rect: Bounds,
    pub params: [f32; 4],
    pub color: Color4B,
    pub paint: Color4B,
}

impl EffectVertex {
    /// The last two `params` of an outline that goes on under its content.
    pub const NO_INNER_EDGE: [f32; 2] = [1.0, 0.0];
}

macro_rules! attributes {
    ($vertex:ty: $($name:literal = $($field:ident).+ as $format:expr,)*) => {
        impl VertexFormat for $vertex {
            const ATTRIBUTES: &[Attribute] = &[$(Attribute {
                name: $name,
                format: $format,
                offset: offset_of!(Self, $($field).+),
            }),*];
        }
    };
}

attributes! { SpriteVertex:
    "a_position" = position as AttributeFormat::Floats(2),
    "a_texCoord" = uv as AttributeFormat::Floats(2),
    "a_color" = color as AttributeFormat::Color,
    "a_batchMaterial" = material as AttributeFormat::Floats(1),
}

attributes! { SpriteDataVertex:
    "a_position" = sprite.position as AttributeFormat::Floats(2),
    "a_texCoord" = sprite.uv as AttributeFormat::Floats(2),
    "a_color" = sprite.color as AttributeFormat::Color,
    // This takes in the frame's `extent` too.
    "a_spriteFrame" = frame.origin as AttributeFormat::Floats(4),
    "a_spriteRect" = frame.rect as AttributeFormat::Floats(4),
    "a_spriteValues0" = values as AttributeFormat::Floats(4),
    "a_spriteValues1" = more_values as AttributeFormat::Floats(4),
}

attributes! { EffectVertex:
    "a_position" = position as AttributeFormat::Floats(2),
    // This takes in `field_origin` too: ES 2 promises only eight attributes.
    "a_texCoord" = uv as AttributeFormat::Floats(4),
    "a_color" = color as AttributeFormat::Color,
    "a_effectFieldCoord" = field as AttributeFormat::Floats(4),
    "a_effectRect" = rect as AttributeFormat::Floats(4),
    "a_effectParams" = params as AttributeFormat::Floats(4),
    "a_effectPaint" = paint as AttributeFormat::Color,
}
