//! The renderer's own programs, compiled when first needed.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::vertex::EffectVertex;
use crate::gl::Device;
use crate::{Color4B, GLProgram, GLProgramState, Result, ShaderSource};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shader {
    /// Sprites with no program of their own.
    Sprites {
        textures: usize,
        tinted: bool,
        alpha_test: bool,
    },
    /// A part of a texture, with none of what lies beside it.
    Picture,
    /// A texture, at coordinates that the shader leaves as they are.
    UnclampedPicture,
    /// One colour.
    Fill,
    Blur {
        stroke: bool,
    },
    Distance(DistancePass, Metric),
    /// The painter picks the plain one for a batch whose quads all allow it.
    Outline {
        compositing: Compositing,
        plain: bool,
    },
    /// A hard outline alone or a plain sprite, as each quad says.
    OutlineOrContent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum DistancePass {
    Seed,
    Flood,
    Resolve,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Metric {
    /// Euclidean, from an edge found between the pixels.
    Round,
    /// Chebyshev, in whole pixels.
    Square,
}

/// How an outline and its content are put together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Compositing {
    Behind,
    Over,
    Alone,
}

macro_rules! glsl {
    ($file:literal) => {
        ShaderSource::new(
            concat!("glsl/", $file),
            include_str!(concat!("../../glsl/", $file)),
        )
    };
}

impl Shader {
    /// A cheaper shader that draws these vertices alike, if there is one.
    pub fn simplified_for(self, vertices: &[EffectVertex]) -> Self {
        let is_plain = |it: &EffectVertex| it.color == Color4B::WHITE && it.field[2..] == [0.0; 2];
        match self {
            Self::Outline { compositing, .. } => Self::Outline {
                compositing,
                plain: vertices.iter().all(|it| {
                    is_plain(it)
                        && (compositing != Compositing::Behind
                            || it.params[2..] == EffectVertex::NO_INNER_EDGE)
                }),
            },
            other => other,
        }
    }

    pub fn outline(compositing: Compositing) -> Self {
        let plain = false;
        Self::Outline { compositing, plain }
    }

    fn compile(self, device: &Device) -> Result<GLProgram> {
        let count;
        let mut defines = Vec::new();
        let mut define = |wanted: bool, name| defines.extend(wanted.then_some(name));
        let (vertex, fragment) = match self {
            Self::Sprites {
                textures,
                tinted,
                alpha_test,
            } => {
                count = format!("TEXTURES {textures}");
                define(true, count.as_str());
                define(!tinted, "UNTINTED");
                define(alpha_test, "ALPHA_TEST");
                (glsl!("batch.vsh"), glsl!("batch.fsh"))
            }
            Self::Picture | Self::UnclampedPicture | Self::Fill => {
                define(self == Self::UnclampedPicture, "UNCLAMPED");
                define(self == Self::Fill, "FILL");
                (glsl!("effect.vsh"), glsl!("picture.fsh"))
            }
            Self::Blur { stroke } => {
                define(stroke, "STROKE");
                (glsl!("effect.vsh"), glsl!("blur.fsh"))
            }
            Self::Distance(pass, metric) => {
                define(metric == Metric::Square, "SQUARE");
                define(pass == DistancePass::Seed, "SEED");
                define(pass == DistancePass::Resolve, "RESOLVE");
                (glsl!("effect.vsh"), glsl!("distance.fsh"))
            }
            Self::OutlineOrContent => {
                define(true, "PLAIN");
                define(true, "ALONE");
                define(true, "OR_CONTENT");
                (glsl!("effect.vsh"), glsl!("outline.fsh"))
            }
            Self::Outline { compositing, plain } => {
                define(plain, "PLAIN");
                define(compositing == Compositing::Over, "OVER");
                define(compositing == Compositing::Alone, "ALONE");
                (glsl!("effect.vsh"), glsl!("outline.fsh"))
            }
        };
        GLProgram::on_device(device, vertex, fragment, &defines)
    }
}

#[derive(Default)]
pub(super) struct Shaders(FxHashMap<Shader, GLProgramState>);

impl Shaders {
    pub fn get(&mut self, device: &Device, shader: Shader) -> Result<&GLProgramState> {
        Ok(match self.0.entry(shader) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let state = GLProgramState::new(&shader.compile(device)?);
                state.use_numbered_units();
                entry.insert(state)
            }
        })
    }
}
