//! Shader programs, the values of their uniforms, and the stock ones.

mod binding;
mod built_in;
mod cache;
mod frame_coords;
mod gl_program;
mod ring_outline;
mod setters;
mod sources;
mod state;
mod uniform;

pub(crate) use binding::DrawInputs;
pub use cache::{GLProgramCache, StockProgram};
pub(crate) use frame_coords::FrameCoords;
pub use gl_program::GLProgram;
pub use ring_outline::*;
pub use state::GLProgramState;
pub use uniform::{Uniform, UniformKey, UniformLocation, UniformValue};
