//! `#define` and its expansion.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::constant::NESTING;
use super::source::Problem;
use super::token::{Kind, Token, tokenize};
use crate::limits;

/// How many more bytes one shader's preprocessing may handle. Macros can grow a few lines
/// exponentially, so the limit on the source does not bound the work.
pub(super) struct Budget(u64);

impl Budget {
    pub const BYTES: u64 = 4 * limits::SHADER_BYTES;

    pub fn new() -> Self {
        Self(Self::BYTES)
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    pub fn spend(&mut self, token: &Token) -> Result<(), Problem> {
        self.0 = self.0.saturating_sub(token.text.len() as u64);
        if self.is_spent() {
            let message = format!("preprocessing goes past the limit of {} bytes", Self::BYTES);
            return Err(Problem::new(token.line, message));
        }
        Ok(())
    }
}

struct Macro<'a> {
    /// Each parameter's position, if the macro takes arguments.
    parameters: Option<HashMap<Cow<'a, str>, usize>>,
    body: Vec<Token<'a>>,
}

impl Macro<'_> {
    fn same_as(&self, other: &Self) -> bool {
        let body = self.body.iter().map(|token| &token.text);
        self.parameters == other.parameters && body.eq(other.body.iter().map(|token| &token.text))
    }
}

/// The macros that are defined at one point of a source.
#[derive(Clone, Default)]
pub(super) struct Macros<'a>(HashMap<Cow<'a, str>, Rc<Macro<'a>>>);

impl<'a> Macros<'a> {
    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn body(&self, name: &str) -> Option<&[Token<'a>]> {
        Some(&self.0.get(name)?.body)
    }

    pub fn undefine(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// Adds a macro, given what follows `#define`.
    pub fn define(&mut self, definition: &[Token<'a>]) -> Result<(), String> {
        let (name, rest) = match definition {
            [name, rest @ ..] if name.is_word() => (name, rest),
            _ => return Err("a definition must start with a name".into()),
        };
        let (parameters, body) = match rest {
            [open, rest @ ..] if open.is("(") && !open.spaced => {
                let malformed = || format!("the parameters of `{}` are malformed", name.text);
                let close = rest.iter().position(|token| token.is(")"));
                let close = close.ok_or_else(malformed)?;
                let parameters = parameters(&rest[..close]).ok_or_else(malformed)?;
                (Some(parameters), &rest[close + 1..])
            }
            _ => (None, rest),
        };
        let body = body.to_vec();
        let new = Rc::new(Macro { parameters, body });
        match self.0.insert(name.text.clone(), Rc::clone(&new)) {
            Some(old) if !old.same_as(&new) => Err(format!(
                "`{}` is already defined as something else; `#ifndef` gives it a default",
                name.text
            )),
            _ => Ok(()),
        }
    }

    pub fn expand(
        &self,
        tokens: Vec<Token<'a>>,
        budget: &mut Budget,
    ) -> Result<Vec<Token<'a>>, Problem> {
        let mut expander = Expander {
            macros: self,
            budget,
            active: HashSet::new(),
        };
        let pieces = tokens.into_iter().map(Piece::new).collect();
        let expanded = expander.expand(pieces, 0)?;
        Ok(expanded.into_iter().map(|piece| piece.token).collect())
    }
}

fn parameters<'a>(list: &[Token<'a>]) -> Option<HashMap<Cow<'a, str>, usize>> {
    let mut positions = HashMap::new();
    for (position, parameter) in list.split(|token| token.is(",")).enumerate() {
        match parameter {
            [] if list.is_empty() => {}
            [name] if name.is_word() && !positions.contains_key(&name.text) => {
                positions.insert(name.text.clone(), position);
            }
            _ => return None,
        }
    }
    Some(positions)
}

#[derive(Clone)]
struct Piece<'a> {
    token: Token<'a>,
    /// It names a macro but came out of that macro, so it is never expanded.
    finished: bool,
}

impl<'a> Piece<'a> {
    fn new(token: Token<'a>) -> Self {
        Self {
            token,
            finished: false,
        }
    }
}

enum Pending<'a> {
    Piece(Piece<'a>),
    EndOfMacro(Cow<'a, str>),
}

struct Expander<'m, 'a> {
    macros: &'m Macros<'a>,
    budget: &'m mut Budget,
    /// The macros whose bodies are being read.
    active: HashSet<Cow<'a, str>>,
}

impl<'a> Expander<'_, 'a> {
    fn expand(&mut self, pieces: Vec<Piece<'a>>, depth: usize) -> Result<Vec<Piece<'a>>, Problem> {
        let mut pending: Vec<_> = pieces.into_iter().rev().map(Pending::Piece).collect();
        let mut expanded = Vec::new();
        while let Some(piece) = self.next(&mut pending) {
            let token = &piece.token;
            let Some(definition) = self.macros.0.get(&token.text).filter(|_| !piece.finished)
            else {
                expanded.push(match &*token.text {
                    "__LINE__" => Piece::new(token.replaced(Kind::Number, token.line.to_string())),
                    _ => piece,
                });
                continue;
            };
            let mut arguments = Vec::new();
            if let Some(parameters) = &definition.parameters {
                match self.next(&mut pending) {
                    Some(open) if open.token.is("(") => {}
                    other => {
                        pending.extend(other.map(Pending::Piece));
                        expanded.push(piece);
                        continue;
                    }
                }
                arguments = self.arguments(token, parameters.len(), &mut pending)?;
            }
            let body = self.substitute(token, definition, &arguments, depth)?;
            self.active.insert(token.text.clone());
            pending.push(Pending::EndOfMacro(piece.token.text));
            pending.extend(body.into_iter().rev().map(Pending::Piece));
        }
        Ok(expanded)
    }

    fn next(&mut self, pending: &mut Vec<Pending<'a>>) -> Option<Piece<'a>> {
        loop {
            match pending.pop()? {
                Pending::EndOfMacro(name) => self.active.remove(&name),
                Pending::Piece(mut piece) => {
                    piece.finished |= self.active.contains(&piece.token.text);
                    return Some(piece);
                }
            };
        }
    }

    /// Reads a call's arguments, up to and including its closing parenthesis.
    fn arguments(
        &mut self,
        name: &Token,
        count: usize,
        pending: &mut Vec<Pending<'a>>,
    ) -> Result<Vec<Vec<Piece<'a>>>, Problem> {
        let problem = |what| Problem::new(name.line, format!("the macro `{}` {what}", name.text));
        let (mut arguments, mut argument) = (Vec::new(), Vec::new());
        let mut depth = 0;
        loop {
            let piece = self.next(pending);
            let piece = piece.ok_or_else(|| problem("lacks its closing `)`".to_owned()))?;
            self.budget.spend(&piece.token)?;
            match &*piece.token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 => arguments.push(std::mem::take(&mut argument)),
                text => {
                    depth += isize::from(text == "(") - isize::from(text == ")");
                    argument.push(piece);
                }
            }
        }
        if count > 0 || !argument.is_empty() {
            arguments.push(argument);
        }
        match arguments.len() {
            given if given == count => Ok(arguments),
            given => Err(problem(format!("takes {count} arguments, but has {given}"))),
        }
    }

    /// A macro's body with its arguments filled in.
    fn substitute(
        &mut self,
        name: &Token<'a>,
        definition: &Macro<'a>,
        arguments: &[Vec<Piece<'a>>],
        depth: usize,
    ) -> Result<Vec<Piece<'a>>, Problem> {
        if depth > NESTING {
            let message = format!("macro calls nest deeper than the limit of {NESTING}");
            return Err(Problem::new(name.line, message));
        }
        let mut result: Vec<Piece> = Vec::new();
        let (mut pasting, mut operand_start) = (false, 0);
        for (index, token) in definition.body.iter().enumerate() {
            let token = Token {
                line: name.line,
                ..token.clone()
            };
            self.budget.spend(&token)?;
            if token.is("##") {
                pasting = true;
                continue;
            }
            let parameters = definition.parameters.as_ref();
            let pieces = match parameters.and_then(|positions| positions.get(&token.text)) {
                None => vec![Piece::new(token)],
                Some(&position) => {
                    let argument = arguments[position].clone();
                    argument
                        .iter()
                        .try_for_each(|piece| self.budget.spend(&piece.token))?;
                    let pasted_to_next = definition.body.get(index + 1).is_some_and(|t| t.is("##"));
                    if pasting || pasted_to_next {
                        argument
                    } else {
                        self.expand(argument, depth + 1)?
                    }
                }
            };
            let mut pieces = pieces.into_iter();
            if !std::mem::take(&mut pasting) {
                operand_start = result.len();
            } else if let Some(left) = result[operand_start..].last_mut()
                && let Some(right) = pieces.next()
            {
                *left = Piece::new(paste(&left.token, &right.token)?);
                self.budget.spend(&left.token)?;
            }
            result.extend(pieces);
        }
        Ok(result)
    }
}

fn paste<'a>(left: &Token<'a>, right: &Token) -> Result<Token<'a>, Problem> {
    let text = format!("{}{}", left.text, right.text);
    let kind = match tokenize(&text).as_deref() {
        Ok([only]) => only.kind,
        _ => {
            return Err(Problem::new(
                left.line,
                format!("`##` makes `{text}`, which is not one token"),
            ));
        }
    };
    Ok(left.replaced(kind, text))
}
