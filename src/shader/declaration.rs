//! The outermost statements of a shader, and the declarations among them.
//!
//! Whatever is not understood here goes to the driver as it is.

use super::token::{Token, closing_bracket, split_outside_brackets};

/// Splits code into declarations, precision statements and whole functions.
pub(super) fn statements<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    let (mut depth, mut after_parenthesis, mut in_function) = (0, false, false);
    tokens.split_inclusive(move |token| {
        if depth == 0 {
            in_function = after_parenthesis && token.is("{");
        }
        after_parenthesis = token.is(")");
        depth += token.nesting();
        depth == 0 && (in_function || token.is(";"))
    })
}

/// Such as `uniform lowp vec4 tint, colors[2];`.
pub(super) struct Declaration<'t, 'a> {
    /// Everything before the first declarator.
    pub head: &'t [Token<'a>],
    qualifiers: &'t [Token<'a>],
    /// Empty for a struct with no name.
    pub type_name: &'t str,
    /// What stands between the braces, if the declaration defines a struct.
    pub members: Option<&'t [Token<'a>]>,
    pub declarators: Vec<Declarator<'t, 'a>>,
}

/// Such as `colors[2]` or `gain = 1.0`.
pub(super) struct Declarator<'t, 'a> {
    pub tokens: &'t [Token<'a>],
    pub name: &'t str,
    /// What stands between the square brackets, after the name or after the type.
    pub length: Option<&'t [Token<'a>]>,
    /// What follows `=`, or nothing.
    pub initialiser: &'t [Token<'a>],
}

impl<'t, 'a> Declaration<'t, 'a> {
    pub fn parse(statement: &'t [Token<'a>]) -> Option<Self> {
        let (_, tokens) = statement.split_last().filter(|(last, _)| last.is(";"))?;
        let (qualifiers, rest) = tokens.split_at(tokens.iter().position(|t| !is_qualifier(t))?);
        let (type_name, members, rest) = match rest {
            [keyword, rest @ ..] if keyword.is("struct") => {
                let name = rest.first().filter(|name| name.is_word());
                let (members, rest) = bracketed(&rest[usize::from(name.is_some())..], "{");
                (name.map_or("", |name| &name.text), Some(members?), rest)
            }
            [name, rest @ ..] if name.is_word() && !name.is("precision") => {
                (&*name.text, None, rest)
            }
            _ => return None,
        };
        let (type_length, rest) = bracketed(rest, "[");
        let declarators = split_outside_brackets(rest, ",")
            .filter(|_| !rest.is_empty())
            .map(|tokens| Declarator::parse(tokens, type_length))
            .collect::<Option<_>>()?;
        let head = &tokens[..tokens.len() - rest.len()];
        Some(Self {
            head,
            qualifiers,
            type_name,
            members,
            declarators,
        })
    }

    pub fn has_qualifier(&self, qualifier: &str) -> bool {
        self.qualifiers.iter().any(|token| token.is(qualifier))
    }
}

impl<'t, 'a> Declarator<'t, 'a> {
    fn parse(tokens: &'t [Token<'a>], type_length: Option<&'t [Token<'a>]>) -> Option<Self> {
        let (name, rest) = tokens.split_first().filter(|(name, _)| name.is_word())?;
        let (length, rest) = bracketed(rest, "[");
        let initialiser = match rest {
            [] => rest,
            [equals, value @ ..] if equals.is("=") => value,
            _ => return None,
        };
        Some(Self {
            tokens,
            name: &name.text,
            length: length.or(type_length),
            initialiser,
        })
    }
}

pub(super) fn is_qualifier(token: &Token) -> bool {
    token.is_precision_qualifier()
        || token.is_any(&[
            "const",
            "uniform",
            "attribute",
            "varying",
            "invariant",
            "centroid",
        ])
}

/// If `tokens` start with the bracket `open`, what it encloses. Then the tokens that are left.
pub(super) fn bracketed<'t, 'a>(
    tokens: &'t [Token<'a>],
    open: &str,
) -> (Option<&'t [Token<'a>]>, &'t [Token<'a>]) {
    if tokens.first().is_some_and(|first| first.is(open))
        && let Some(close) = closing_bracket(tokens)
    {
        return (Some(&tokens[1..close]), &tokens[close + 1..]);
    }
    (None, tokens)
}
