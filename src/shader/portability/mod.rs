//! Warnings about what desktop drivers forgive and phones or WebGL do not.
//!
//! One pass parses the code and works out just enough about each expression: its scalar type and
//! how constant it is. Whatever it cannot work out draws no warning.

mod checker;
mod expression;
mod statement;
mod words;

use std::collections::BTreeSet;
use std::fmt;

use super::dialect::Dialect;
use super::preprocess::preprocess;
use super::source::{Problem, ShaderSource, ShaderStage};
use checker::Checker;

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

/// Finds what would stop a shader on a phone or in WebGL 1, in order of lines: loops and indices
/// outside Appendix A of GLSL ES 1.00, and features of desktop GLSL.
///
/// It looks at the code that is live on ES with these `defines`, with and without `highp`. It does
/// not report syntax errors; compiling does.
pub fn portability_warnings(
    source: &ShaderSource,
    stage: ShaderStage,
    defines: &[&str],
) -> Vec<PortabilityWarning> {
    let mut problems = BTreeSet::new();
    for fragment_highp in [true, false] {
        let variants = preprocess(source, defines, Dialect::Es100 { fragment_highp });
        for code in variants.iter().flatten().flat_map(|variant| &variant.code) {
            problems.extend(words::check(code, stage));
            problems.extend(Checker::check(&code.tokens, stage));
        }
    }
    let warning = |Problem { line, message }| PortabilityWarning {
        file: source.name().to_owned(),
        line,
        message,
        text: source.quote(line),
    };
    problems.into_iter().map(warning).collect()
}
