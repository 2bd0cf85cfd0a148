//! Rewriting desktop GLSL as GLSL ES 1.00 with the same meaning.
//!
//! One walk over the syntax tree writes the new code and notes each thing that it had to change.
//! Those notes are what `portability_warnings` reports, so the two cannot disagree.
//!
//! An expression always stays an expression: its extra steps are joined with commas, and keep
//! their values in temporaries at the top of the function. So each side effect happens where it
//! did, also in a loop's header or after `&&`.

mod arrays;
mod built_ins;
mod calls;
mod ceiling;
mod declarations;
mod expressions;
mod interval;
mod loops;
mod matrices;
mod places;
mod round;
mod sprites;
mod statements;
mod textures;
mod writer;

use std::collections::BTreeSet;

use super::finding::Finding;
use super::preprocess::Code;
use super::source::{Problem, ShaderStage};
use super::sprite_data::{SpriteInput, SpriteLayout};
use super::syntax::Tree;
use super::token::Token;
use writer::Writer;

/// The macro that sets the ceiling of loops whose source shows none.
pub(super) const CEILING_MACRO: &str = "CC_LOOP_CEILING";

/// The ceiling without that macro.
const DEFAULT_CEILING: u32 = 1024;

/// How much is rewritten for a driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mending {
    Nothing,
    /// What the language GLSL ES 1.00 lacks.
    Language,
    /// Also the loops and indices that its Appendix A lets a driver refuse.
    AppendixA,
}

/// What a stage is rewritten for.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub stage: ShaderStage,
    pub mending: Mending,
    pub layout: &'a SpriteLayout,
    /// The inputs that a vertex stage must hand to the fragment stage.
    pub passed_on: &'a BTreeSet<SpriteInput>,
}

/// The value that a uniform's declaration gave it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct InitialValue {
    /// As in [`UniformDeclaration`](super::uniform::UniformDeclaration).
    pub name: String,
    pub components: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Mended {
    /// The new code, unless the old needs no change.
    pub tokens: Option<Vec<Token<'static>>>,
    /// In order of lines.
    pub findings: Vec<Finding>,
    pub initial_values: Vec<InitialValue>,
    /// The inputs that the new code reads.
    pub sprite_inputs: BTreeSet<SpriteInput>,
}

pub(super) fn mend(code: &Code, tree: &Tree, target: Target) -> Result<Mended, Problem> {
    if target.mending == Mending::Nothing {
        return Ok(Mended::default());
    }
    let ceiling = match code.setting(CEILING_MACRO) {
        None => DEFAULT_CEILING,
        Some(setting) => super::constant::evaluate(&setting.tokens, &|_| None)
            .and_then(|rounds| u32::try_from(rounds).ok())
            .filter(|rounds| (1..=ceiling::HIGHEST).contains(rounds))
            .ok_or_else(|| {
                let most = ceiling::HIGHEST;
                let message = format!("`{CEILING_MACRO}` must be a whole number from 1 to {most}");
                Problem::new(setting.line, message)
            })?,
    };
    let mut writer = Writer::new(code, tree, target, ceiling);
    writer.pass_inputs_on();
    writer.items();
    writer.finish()
}
