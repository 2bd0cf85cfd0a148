//! The adapter as text in and text out. `tests/shaders` puts its output to real drivers.

#[cfg(all(feature = "headless", target_os = "linux"))]
mod equivalence;
mod hostile;
mod mending;
mod preprocessor;
mod program;
#[cfg(not(target_arch = "wasm32"))]
mod properties;
#[cfg(all(feature = "headless", target_os = "linux"))]
mod random;

use super::{AdaptedProgram, Dialect, Mending, ShaderSource};
use crate::Result;

const ES: Dialect = Dialect::Es100 {
    fragment_highp: true,
};
const ES_MEDIUMP: Dialect = Dialect::Es100 {
    fragment_highp: false,
};
const DIALECTS: [Dialect; 4] = [ES, ES_MEDIUMP, Dialect::Glsl120, Dialect::Glsl330];

/// Adapts a program as for a driver's first try.
fn adapt(
    vertex: Option<&ShaderSource>,
    fragment: &ShaderSource,
    defines: &[&str],
    dialect: Dialect,
) -> Result<AdaptedProgram> {
    let mending = match dialect {
        Dialect::Es100 { .. } => Mending::Language,
        Dialect::Glsl120 | Dialect::Glsl330 => Mending::Nothing,
    };
    super::adapt(vertex, fragment, defines, dialect, mending)
}

fn fragment(text: impl AsRef<[u8]>, dialect: Dialect) -> Result<AdaptedProgram> {
    adapt(None, &ShaderSource::new("a.fsh", text), &[], dialect)
}

fn pair(vertex: &str, fragment: &str, dialect: Dialect) -> Result<AdaptedProgram> {
    let vertex = ShaderSource::new("a.vsh", vertex);
    adapt(
        Some(&vertex),
        &ShaderSource::new("a.fsh", fragment),
        &[],
        dialect,
    )
}

/// The adapted code on one line, in the dialect that adds the least to it.
fn code(text: impl AsRef<[u8]>) -> String {
    let adapted = fragment(text, Dialect::Glsl120).unwrap().fragment.text;
    adapted.lines().skip(1).collect::<Vec<_>>().join(" ")
}

fn error(text: impl AsRef<[u8]>) -> String {
    fragment(text, ES).unwrap_err().to_string()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}
