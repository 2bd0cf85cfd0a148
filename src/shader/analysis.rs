//! What is learnt from a stage's syntax tree.

use super::interface::Interface;
use super::mend::{Mended, Target, mend};
use super::position::Placement;
use super::preprocess::Code;
use super::source::{Problem, ShaderStage};
use super::syntax::parse;

pub(super) struct Analysis {
    pub mended: Mended,
    pub syntax_errors: Vec<Problem>,
    /// Where a vertex stage puts its vertices.
    pub placement: Option<Placement>,
}

/// [`analyze`] or [`assume_portable`]. Only the one that a program names is linked into it.
pub(super) type Analyzer = fn(&Code, &Interface, Target) -> Result<Analysis, Problem>;

/// Parses and mends.
pub(super) fn analyze(
    code: &Code,
    interface: &Interface,
    target: Target,
) -> Result<Analysis, Problem> {
    let tree = parse(&code.tokens)?;
    let mended = mend(code, &tree, target)?;
    let is_vertex = target.stage == ShaderStage::Vertex;
    Ok(Analysis {
        mended,
        placement: is_vertex.then(|| Placement::of(&code.tokens, Some(&tree), interface)),
        syntax_errors: tree.syntax_errors,
    })
}

/// Takes the code to need no mending, and builds no tree.
pub(super) fn assume_portable(
    code: &Code,
    interface: &Interface,
    target: Target,
) -> Result<Analysis, Problem> {
    let is_vertex = target.stage == ShaderStage::Vertex;
    Ok(Analysis {
        mended: Mended::default(),
        placement: is_vertex.then(|| Placement::of(&code.tokens, None, interface)),
        syntax_errors: Vec::new(),
    })
}
