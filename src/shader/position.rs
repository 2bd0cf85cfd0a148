//! Which space a vertex stage expects its positions in, and whether it moves them.

use super::interface::Interface;
use super::space::wants_node_space;
use super::syntax::Tree;
use super::token::Token;

/// The ways to write `a_position` as a `vec4`, without parentheses.
const POSITIONS: [&str; 7] = [
    "a_position",
    "vec4a_position",
    "vec4a_position,1",
    "vec4a_position,0,1",
    "vec4a_position.xyz,1",
    "vec4a_position.xy,0,1",
    "vec4a_position.x,a_position.y,a_position.z,1",
];

#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The stage applies the node's transform itself.
    pub node_space: bool,
    /// Each vertex lands where the stock stage would put it.
    pub keeps_position: bool,
}

impl Placement {
    pub fn of(tokens: &[Token], tree: Option<&Tree>, interface: &Interface) -> Self {
        let product = position_expression(tokens).unwrap_or_default();
        let is_product_with = |matrices: &[&str]| {
            let position = matrices.iter().try_fold(&*product, |rest, matrix| {
                rest.strip_prefix(matrix)?.strip_prefix('*')
            });
            position.is_some_and(|position| POSITIONS.contains(&position))
                && matrices
                    .iter()
                    .chain(&["a_position"])
                    .all(|name| interface.certainly_uses(name))
        };
        let keeps_world = is_product_with(&["CC_PMatrix"]);
        let reads_matrix = interface.mentions("CC_MVPMatrix") || interface.mentions("CC_MVMatrix");
        Self {
            node_space: reads_matrix && tree.and_then(wants_node_space).unwrap_or(!keeps_world),
            keeps_position: keeps_world
                || is_product_with(&["CC_MVPMatrix"])
                || is_product_with(&["CC_PMatrix", "CC_MVMatrix"]),
        }
    }
}

/// What is assigned to `gl_Position`, if one plain assignment is its only use. Parentheses are
/// left out, as they do not change a product, and each number has one spelling.
fn position_expression(tokens: &[Token]) -> Option<String> {
    let mut parts = tokens.split(|token| token.is("gl_Position"));
    let (Some(_), Some([equals, rest @ ..]), None) = (parts.next(), parts.next(), parts.next())
    else {
        return None;
    };
    let expression = rest.iter().take_while(|token| !token.is(";"));
    let words = expression
        .filter(|token| !token.is_any(&["(", ")"]))
        .map(
            |token| match token.text.trim_end_matches('f').parse::<f32>() {
                Ok(number) => number.to_string(),
                Err(_) => token.text.to_string(),
            },
        );
    equals.is("=").then(|| words.collect())
}
