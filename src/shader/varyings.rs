//! Whether the two stages' varyings fit together.

use std::collections::HashMap;

use super::interface::{Interface, Varying};
use super::stage::Stage;
use crate::error::nearest;
use crate::{Error, Result};

/// How many mismatched varyings one error names.
const NAMED_MISMATCHES: usize = 8;

/// Refuses stages that fit together on no driver. Drivers' own messages often name nothing.
pub(super) fn check_varyings(vertex: &Stage, fragment: &Stage) -> Result<()> {
    let mut outputs: HashMap<&str, Vec<Option<&str>>> = HashMap::new();
    for varying in vertex
        .interfaces()
        .flat_map(|interface| &interface.varyings)
    {
        outputs
            .entry(&varying.name)
            .or_default()
            .push(varying.ty.as_deref());
    }
    let mut problems = Vec::new();
    for interface in fragment.interfaces() {
        let mismatches = interface
            .varyings
            .iter()
            .filter_map(|varying| mismatch(varying, interface, &outputs));
        problems = mismatches.take(NAMED_MISMATCHES).collect();
        if problems.is_empty() {
            return Ok(());
        }
    }
    Err(Error::ProgramLink {
        vertex: vertex.source.name().to_owned(),
        fragment: fragment.source.name().to_owned(),
        problem: problems.join("; "),
    })
}

fn mismatch(
    input: &Varying,
    fragment: &Interface,
    outputs: &HashMap<&str, Vec<Option<&str>>>,
) -> Option<String> {
    let name = &input.name;
    let Some(types) = outputs.get(name.as_str()) else {
        return fragment.certainly_uses(name).then(|| {
            let hint = nearest(name, outputs.keys().copied());
            let hint = hint.map_or(String::new(), |nearest| {
                format!(" (its nearest is `{nearest}`)")
            });
            format!(
                "the fragment stage reads the varying `{name}`, which the vertex stage lacks{hint}"
            )
        });
    };
    let (read, written) = (input.ty.as_deref()?, types[0]?);
    types.iter().all(|ty| ty.is_some_and(|ty| ty != read)).then(|| {
        format!("the varying `{name}` is {written} in the vertex stage but {read} in the fragment stage")
    })
}
