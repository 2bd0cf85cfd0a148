//! The types of uniforms, and the uniforms that every shader may use undeclared.

use std::fmt;

/// The GLSL type of a uniform, or of each element of a uniform array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UniformType {
    /// `float`
    Float,
    /// `vec2`
    Vec2,
    /// `vec3`
    Vec3,
    /// `vec4`
    Vec4,
    /// `int`
    Int,
    /// `ivec2`
    IVec2,
    /// `ivec3`
    IVec3,
    /// `ivec4`
    IVec4,
    /// `bool`
    Bool,
    /// `bvec2`
    BVec2,
    /// `bvec3`
    BVec3,
    /// `bvec4`
    BVec4,
    /// `mat2`
    Mat2,
    /// `mat3`
    Mat3,
    /// `mat4`
    Mat4,
    /// `sampler2D`
    Sampler2D,
    /// `samplerCube`
    SamplerCube,
}

const NAMES: [(UniformType, &str); 17] = [
    (UniformType::Float, "float"),
    (UniformType::Vec2, "vec2"),
    (UniformType::Vec3, "vec3"),
    (UniformType::Vec4, "vec4"),
    (UniformType::Int, "int"),
    (UniformType::IVec2, "ivec2"),
    (UniformType::IVec3, "ivec3"),
    (UniformType::IVec4, "ivec4"),
    (UniformType::Bool, "bool"),
    (UniformType::BVec2, "bvec2"),
    (UniformType::BVec3, "bvec3"),
    (UniformType::BVec4, "bvec4"),
    (UniformType::Mat2, "mat2"),
    (UniformType::Mat3, "mat3"),
    (UniformType::Mat4, "mat4"),
    (UniformType::Sampler2D, "sampler2D"),
    (UniformType::SamplerCube, "samplerCube"),
];

impl UniformType {
    /// How many numbers make one value: 3 for a `vec3`, 16 for a `mat4`, 1 for a sampler.
    pub fn components(self) -> usize {
        match self {
            Self::Float | Self::Int | Self::Bool | Self::Sampler2D | Self::SamplerCube => 1,
            Self::Vec2 | Self::IVec2 | Self::BVec2 => 2,
            Self::Vec3 | Self::IVec3 | Self::BVec3 => 3,
            Self::Vec4 | Self::IVec4 | Self::BVec4 | Self::Mat2 => 4,
            Self::Mat3 => 9,
            Self::Mat4 => 16,
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        NAMES
            .iter()
            .find(|entry| entry.1 == name)
            .map(|entry| entry.0)
    }

    pub(super) fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub(crate) fn is_boolean(self) -> bool {
        matches!(self, Self::Bool | Self::BVec2 | Self::BVec3 | Self::BVec4)
    }

    pub(super) fn is_sampler(self) -> bool {
        matches!(self, Self::Sampler2D | Self::SamplerCube)
    }
}

impl fmt::Display for UniformType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A uniform that a user's shader declares, or one member of a uniform struct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UniformDeclaration {
    pub name: String,
    pub ty: UniformType,
    pub array_len: Option<usize>,
}

/// The uniforms that the renderer sets.
pub(super) const BUILT_INS: [(&str, UniformType); 13] = [
    ("CC_PMatrix", UniformType::Mat4),
    ("CC_MVMatrix", UniformType::Mat4),
    ("CC_MVPMatrix", UniformType::Mat4),
    ("CC_NormalMatrix", UniformType::Mat3),
    ("CC_Time", UniformType::Vec4),
    ("CC_SinTime", UniformType::Vec4),
    ("CC_CosTime", UniformType::Vec4),
    ("CC_Random01", UniformType::Vec4),
    ("CC_FrameRect", UniformType::Vec4),
    ("CC_Texture0", UniformType::Sampler2D),
    ("CC_Texture1", UniformType::Sampler2D),
    ("CC_Texture2", UniformType::Sampler2D),
    ("CC_Texture3", UniformType::Sampler2D),
];

pub(super) fn built_in_type(name: &str) -> Option<UniformType> {
    BUILT_INS
        .iter()
        .find(|entry| entry.0 == name)
        .map(|entry| entry.1)
}
