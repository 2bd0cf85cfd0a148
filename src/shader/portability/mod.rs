//! Warnings about what desktop drivers forgive and phones or WebGL do not.

use std::fmt;

use super::dialect::Dialect;
use super::preprocess::preprocess;
use super::source::{Problem, ShaderSource, ShaderStage};
use super::token::Kind;

/// One place where a shader goes beyond minimal GLSL ES 1.00.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PortabilityWarning {
    /// The shader's name.
    pub file: String,
    /// The line, counted from 1.
    pub line: u32,
    /// What is not portable, and what to write instead.
    pub message: String,
    /// The text of the line.
    pub text: String,
}

impl fmt::Display for PortabilityWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            file,
            line,
            message,
            text,
        } = self;
        write!(f, "{file}:{line}: warning: {message}\n    {text}")
    }
}

/// Finds what would stop a shader on a phone or in WebGL 1, in order of lines.
pub fn portability_warnings(
    source: &ShaderSource,
    _stage: ShaderStage,
    defines: &[&str],
) -> Vec<PortabilityWarning> {
    let dialect = Dialect::Es100 {
        fragment_highp: true,
    };
    let variants = preprocess(source, defines, dialect).unwrap_or_default();
    let tokens = variants
        .iter()
        .flat_map(|variant| &variant.code)
        .flat_map(|code| &code.tokens);
    tokens
        .filter(|token| {
            token.kind == Kind::Number && token.text.contains('.') && token.text.ends_with('f')
        })
        .map(|token| Problem::new(token.line, "GLSL ES 1.00 has no `f` suffix"))
        .map(|Problem { line, message }| PortabilityWarning {
            file: source.name().to_owned(),
            line,
            message,
            text: source.quote(line),
        })
        .collect()
}
