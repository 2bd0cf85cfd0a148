//! Uniforms as users see them: their declarations, names and values.

use std::fmt;

use crate::{Mat3, Mat4, UniformType, Vec2, Vec3, Vec4};

/// A uniform that a program declares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Uniform {
    /// Its name. Members of structs and elements of sampler arrays are listed one by one, as
    /// `light.color` and `layers[1]`.
    pub name: String,
    /// Its type, or that of its elements.
    pub ty: UniformType,
    /// The number of elements, if it is an array.
    pub array_len: Option<usize>,
}

/// Prints the type as GLSL writes it.
impl fmt::Display for Uniform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.array_len {
            Some(len) => write!(f, "{}[{len}]", self.ty),
            None => write!(f, "{}", self.ty),
        }
    }
}

/// A uniform of one program, found ahead of time. It stays valid after a lost context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UniformLocation {
    pub(super) program: usize,
    pub(super) index: usize,
}

/// A uniform's name or location. Setters take either.
#[derive(Clone, Copy, Debug)]
pub enum UniformKey<'a> {
    /// The name in the shader.
    Name(&'a str),
    /// From [`GLProgram::uniform_location`](super::GLProgram::uniform_location).
    Location(UniformLocation),
}

impl<'a> From<&'a str> for UniformKey<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a> From<&'a String> for UniformKey<'a> {
    fn from(name: &'a String) -> Self {
        Self::Name(name)
    }
}

impl From<UniformLocation> for UniformKey<'_> {
    fn from(location: UniformLocation) -> Self {
        Self::Location(location)
    }
}

macro_rules! uniform_values {
    ($($(#[$doc:meta])* $variant:ident($type:ty),)*) => {
        /// What a uniform callback returns.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum UniformValue {
            $($(#[$doc])* $variant($type),)*
        }

        $(impl From<$type> for UniformValue {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        })*
    };
}

uniform_values! {
    /// For a `bool`.
    Bool(bool),
    /// For an `int`.
    Int(i32),
    /// For a `float`.
    Float(f32),
    /// For a `vec2`.
    Vec2(Vec2),
    /// For a `vec3`.
    Vec3(Vec3),
    /// For a `vec4`.
    Vec4(Vec4),
    /// For a `mat3`.
    Mat3(Mat3),
    /// For a `mat4`.
    Mat4(Mat4),
}
