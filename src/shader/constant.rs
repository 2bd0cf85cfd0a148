//! Integer constant expressions, as in `#if` and in the length of an array.

use super::syntax::Operator;
use super::token::{Kind, Token};

/// How deeply an expression may nest. It keeps recursion within the stack.
pub(super) const NESTING: usize = 100;

/// The value of `tokens`, or `None` if they are not one integer expression.
pub(super) fn evaluate(tokens: &[Token], name: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    let mut evaluator = Evaluator { rest: tokens, name };
    let value = evaluator.conditional(0).ok()?;
    value.filter(|_| evaluator.rest.is_empty())
}

/// The value of a decimal, octal or hexadecimal integer.
pub(super) fn integer(text: &str) -> Option<i64> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => i64::from_str_radix(&text[2..], 16).ok(),
        [b'0', ..] => i64::from_str_radix(text, 8).ok(),
        _ => text.parse().ok(),
    }
}

struct Malformed;

/// `Ok(None)` is well formed but has no value, which is fine in an operand that `&&` or `||` skips.
type Value = Result<Option<i64>, Malformed>;

struct Evaluator<'t, 'a> {
    rest: &'t [Token<'a>],
    name: &'t dyn Fn(&str) -> Option<i64>,
}

impl Evaluator<'_, '_> {
    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest.first().is_some_and(|token| token.is(text));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn conditional(&mut self, depth: usize) -> Value {
        let condition = self.binary(0, depth)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let chosen = self.conditional(depth + 1)?;
        self.eat(":").then_some(()).ok_or(Malformed)?;
        let otherwise = self.conditional(depth + 1)?;
        Ok(condition.and_then(|value| if value != 0 { chosen } else { otherwise }))
    }

    fn binary(&mut self, tighter_than: u8, depth: usize) -> Value {
        let mut left = self.operand(depth)?;
        while let Some((token, rest)) = self.rest.split_first()
            && let Some(operator) = Operator::spelled(&token.text)
            && let Some(binding) = operator.precedence()
            && binding > tighter_than
        {
            self.rest = rest;
            let right = self.binary(binding, depth + 1)?;
            left = left.and_then(|left| apply(operator, left, right));
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Value {
        let (token, rest) = self
            .rest
            .split_first()
            .filter(|_| depth < NESTING)
            .ok_or(Malformed)?;
        self.rest = rest;
        let is_call = rest.first().is_some_and(|next| next.is("("));
        Ok(match &*token.text {
            "+" => self.operand(depth + 1)?,
            "int" if is_call => self.operand(depth + 1)?,
            "-" => self.operand(depth + 1)?.map(i64::wrapping_neg),
            "~" => self.operand(depth + 1)?.map(|value| !value),
            "!" => self.operand(depth + 1)?.map(|value| (value == 0).into()),
            "(" => {
                let value = self.conditional(depth + 1)?;
                self.eat(")").then_some(value).ok_or(Malformed)?
            }
            text if token.kind == Kind::Number => integer(text),
            text if token.is_word() => (self.name)(text),
            _ => return Err(Malformed),
        })
    }
}

fn apply(operator: Operator, left: i64, right: Option<i64>) -> Option<i64> {
    match (operator, left != 0) {
        (Operator::Or, true) => Some(1),
        (Operator::And, false) => Some(0),
        _ => operator.on_ints(left, right?),
    }
}
