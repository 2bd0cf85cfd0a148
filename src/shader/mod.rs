//! GLSL as text: turning any source into a context's dialect, and checking it for portability.
//!
//! The adapter runs the preprocessor itself, so it sees exactly the declarations that the driver
//! will, and the driver never sees a comment, a macro or a character outside ASCII:
//!
//! source → `token` → `preprocess` → `declaration` and `interface` → `translate` → `output`

mod adapt;
mod constant;
mod declaration;
mod dialect;
mod interface;
mod macros;
mod names;
mod output;
mod portability;
mod position;
mod preprocess;
mod source;
#[cfg(test)]
mod tests;
mod token;
mod translate;
mod uniform;

pub use portability::{PortabilityWarning, portability_warnings};
pub use source::{ShaderSource, ShaderStage};
pub use uniform::UniformType;

pub(crate) use adapt::{AdaptedProgram, adapt};
pub(crate) use dialect::Dialect;
pub(crate) use names::user_name;
