//! The uniforms that the renderer sets.

/// A `CC_` uniform. `CC_Texture1` to `CC_Texture3` are not here: users set those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BuiltIn {
    PMatrix,
    MVMatrix,
    MVPMatrix,
    NormalMatrix,
    Time,
    SinTime,
    CosTime,
    Random01,
    Texture0,
    FrameRect,
}

/// Samplers that every shader may use without declaring them.
pub(super) const SPARE_SAMPLERS: [&str; 3] = ["CC_Texture1", "CC_Texture2", "CC_Texture3"];

impl BuiltIn {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.strip_prefix("CC_")? {
            "PMatrix" => Self::PMatrix,
            "MVMatrix" => Self::MVMatrix,
            "MVPMatrix" => Self::MVPMatrix,
            "NormalMatrix" => Self::NormalMatrix,
            "Time" => Self::Time,
            "SinTime" => Self::SinTime,
            "CosTime" => Self::CosTime,
            "Random01" => Self::Random01,
            "Texture0" => Self::Texture0,
            "FrameRect" => Self::FrameRect,
            _ => return None,
        })
    }
}

/// What a program's picture depends on, beyond its vertices, textures and uniforms.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    /// Vertices must stay in node space, because the vertex stage applies the node's matrix.
    pub node_space: bool,
    /// The vertex stage may draw outside the sprite's quad.
    pub moves_vertices: bool,
    /// The vertex stage is not the stock one, so it may hand on places in the world.
    pub own_vertex_stage: bool,
    pub node_matrix: bool,
    pub frame_rect: bool,
    /// Its vertices must carry the sprite's frame and its per-sprite values.
    pub sprite_data: bool,
    pub time: bool,
    pub random: bool,
}

impl Needs {
    /// Whether moving a sprite changes nothing for the program but its vertices' positions.
    #[inline]
    pub fn ignores_placement(self) -> bool {
        !(self.node_space || self.moves_vertices || self.node_matrix)
    }

    pub(super) fn note(&mut self, built_in: BuiltIn) {
        use BuiltIn::*;
        match built_in {
            MVMatrix | MVPMatrix | NormalMatrix => self.node_matrix = true,
            Time | SinTime | CosTime => self.time = true,
            Random01 => self.random = true,
            FrameRect => self.frame_rect = true,
            PMatrix | Texture0 => {}
        }
    }
}
