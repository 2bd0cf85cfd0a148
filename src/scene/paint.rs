//! What a custom node's triangles are made of: vertices, and the paint that fills them.

use crate::{BlendFunc, Color4B, GLProgramState, Texture2D, Vec2};

/// A corner of a triangle or quad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[repr(C)]
#[doc(alias("V2F_C4B_T2F", "V3F_C4B_T2F"))]
pub struct Vertex {
    /// Where it lies in the node, in points.
    pub position: Vec2,
    /// The texture coordinate. (0, 0) is an image's top left, and a render target's bottom left.
    pub uv: Vec2,
    /// What the texture is multiplied by, with straight alpha.
    pub color: Color4B,
}

impl Vertex {
    /// A vertex from its parts.
    #[inline]
    pub fn new(position: impl Into<Vec2>, uv: impl Into<Vec2>, color: impl Into<Color4B>) -> Self {
        Self {
            position: position.into(),
            uv: uv.into(),
            color: color.into(),
        }
    }

    /// A vertex for a paint with no texture.
    #[inline]
    pub fn colored(position: impl Into<Vec2>, color: impl Into<Color4B>) -> Self {
        Self::new(position, Vec2::ZERO, color)
    }
}

/// How triangles are filled: a texture or none, a blend function, and perhaps a program.
///
/// Vertex colours are treated as a sprite's colour is. They are multiplied by the node's displayed
/// colour and opacity, and then premultiplied if the texture is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint<'a> {
    pub(crate) texture: Option<&'a Texture2D>,
    pub(crate) blend_func: BlendFunc,
    pub(crate) program_state: Option<&'a GLProgramState>,
    pub(crate) raw_colors: bool,
}

impl<'a> Paint<'a> {
    /// The vertex colours alone, blended with [`BlendFunc::ALPHA_NON_PREMULTIPLIED`].
    #[inline]
    pub const fn solid() -> Self {
        Self {
            texture: None,
            blend_func: BlendFunc::ALPHA_NON_PREMULTIPLIED,
            program_state: None,
            raw_colors: false,
        }
    }

    /// A texture, with ordinary transparency for its alpha mode.
    #[inline]
    pub fn textured(texture: &'a Texture2D) -> Self {
        Self {
            texture: Some(texture),
            blend_func: texture.blend_func(),
            ..Self::solid()
        }
    }

    /// This paint with another blend function.
    #[doc(alias = "setBlendFunc")]
    #[inline]
    #[must_use]
    pub fn with_blend_func(self, blend_func: BlendFunc) -> Self {
        Self { blend_func, ..self }
    }

    /// This paint with a program, or with `None` the stock one. The program is given what a
    /// sprite's would be.
    #[doc(alias("setGLProgramState", "setGLProgram"))]
    #[inline]
    #[must_use]
    pub fn with_gl_program_state(self, state: impl Into<Option<&'a GLProgramState>>) -> Self {
        Self {
            program_state: state.into(),
            ..self
        }
    }

    /// This paint with vertex colours that reach the GPU exactly as given: not tinted, faded or
    /// premultiplied. [`Geometry::displayed_color`](super::Geometry::displayed_color) is there for
    /// a node that fades in its own way.
    #[inline]
    #[must_use]
    pub fn with_raw_colors(self) -> Self {
        Self {
            raw_colors: true,
            ..self
        }
    }
}
