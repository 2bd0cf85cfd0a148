//! The checker's place in the code, and what it knows about the names in scope.

use std::collections::HashMap;

use crate::shader::constant::NESTING;
use crate::shader::declaration::{bracketed, statements};
use crate::shader::source::{Problem, ShaderStage};
use crate::shader::token::Token;
use crate::shader::uniform::{UniformType, built_in_type};

pub(super) type Tokens<'t> = &'t [Token<'t>];

/// What a value is made of, whether it is a scalar, a vector, a matrix or an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar<'t> {
    Float,
    Int,
    Bool,
    Sampler,
    Struct(&'t str),
    Unknown,
}

impl From<UniformType> for Scalar<'_> {
    fn from(ty: UniformType) -> Self {
        match ty {
            UniformType::Int | UniformType::IVec2 | UniformType::IVec3 | UniformType::IVec4 => {
                Self::Int
            }
            _ if ty.is_boolean() => Self::Bool,
            _ if ty.is_sampler() => Self::Sampler,
            _ => Self::Float,
        }
    }
}

/// When a value is known. An expression is known as late as the latest of its parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Known {
    Constant,
    /// It depends only on constants and loop indices: Appendix A's constant-index-expression.
    WhenUnrolled,
    AtRunTime,
}

/// Which kind of variable an expression names, or names a part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place<'t> {
    Uniform,
    LoopIndex(&'t str),
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Value<'t> {
    pub scalar: Scalar<'t>,
    pub known: Known,
    pub place: Place<'t>,
}

impl<'t> Value<'t> {
    pub fn new(scalar: Scalar<'t>, known: Known) -> Self {
        Self {
            scalar,
            known,
            place: Place::Other,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Parameter<'t> {
    pub scalar: Scalar<'t>,
    /// It is `out` or `inout`.
    pub written: bool,
}

/// What all overloads with one name and number of parameters agree on.
#[derive(Clone)]
pub(super) struct Signature<'t> {
    pub result: Scalar<'t>,
    pub parameters: Vec<Parameter<'t>>,
}

impl<'t> Signature<'t> {
    pub fn merge(&mut self, overload: &Self) {
        let agreed = |a, b| if a == b { a } else { Scalar::Unknown };
        self.result = agreed(self.result, overload.result);
        for (ours, theirs) in self.parameters.iter_mut().zip(&overload.parameters) {
            ours.scalar = agreed(ours.scalar, theirs.scalar);
            ours.written &= theirs.written;
        }
    }
}

/// Its parsing methods return `None` at a syntax error, which ends the check of that function.
pub(super) struct Checker<'t> {
    pub stage: ShaderStage,
    pub rest: Tokens<'t>,
    /// The line of the last token that was read.
    pub line: u32,
    /// The result type of the function that is being checked.
    pub result: Scalar<'t>,
    pub functions: HashMap<(&'t str, usize), Signature<'t>>,
    /// Each struct's members in order, as the parameters of its constructor.
    pub structs: HashMap<&'t str, Signature<'t>>,
    pub members: HashMap<(&'t str, &'t str), Scalar<'t>>,
    /// For each name, its meanings from the outermost scope to the innermost.
    variables: HashMap<&'t str, Vec<Value<'t>>>,
    declared: Vec<&'t str>,
    depth: usize,
    problems: Vec<Problem>,
}

impl<'t> Checker<'t> {
    pub fn check(tokens: Tokens<'t>, stage: ShaderStage) -> Vec<Problem> {
        let mut checker = Self {
            stage,
            rest: &[],
            line: 0,
            result: Scalar::Unknown,
            functions: HashMap::new(),
            structs: HashMap::new(),
            members: HashMap::new(),
            variables: HashMap::new(),
            declared: Vec::new(),
            depth: 0,
            problems: Vec::new(),
        };
        for statement in statements(tokens) {
            checker.global(statement);
        }
        checker.problems
    }

    pub fn warn(&mut self, line: u32, message: impl Into<String>) {
        self.problems.push(Problem::new(line, message));
    }

    pub fn next(&mut self) -> Option<&'t Token<'t>> {
        let token = self.rest.split_off_first()?;
        self.line = token.line;
        Some(token)
    }

    pub fn eat(&mut self, texts: &[&str]) -> bool {
        self.rest.first().is_some_and(|token| token.is_any(texts)) && self.next().is_some()
    }

    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(&[text]).then_some(())
    }

    /// Reads a pair of brackets if one comes next, and returns what they enclose.
    pub fn brackets(&mut self, open: &str) -> Option<Tokens<'t>> {
        let (inside, rest) = bracketed(self.rest, open);
        self.rest = rest;
        inside
    }

    /// Parses all of `tokens`, then goes on from where it was.
    pub fn within<T>(
        &mut self,
        tokens: Tokens<'t>,
        parse: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let after = std::mem::replace(&mut self.rest, tokens);
        let parsed = parse(self).filter(|_| self.rest.is_empty());
        self.rest = after;
        parsed
    }

    /// Parses one level further in, unless that is too deep for the stack.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let parsed = if self.depth <= NESTING {
            parse(self)
        } else {
            None
        };
        self.depth -= 1;
        parsed
    }

    /// Parses, then forgets the variables that were declared meanwhile.
    pub fn scoped(&mut self, parse: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let outer = self.declared.len();
        let parsed = parse(self);
        for name in self.declared.drain(outer..) {
            self.variables.entry(name).or_default().pop();
        }
        parsed
    }

    pub fn declare(&mut self, name: &'t str, value: Value<'t>) {
        self.variables.entry(name).or_default().push(value);
        self.declared.push(name);
    }

    pub fn variable(&self, name: &str) -> Value<'t> {
        if let Some(&value) = self
            .variables
            .get(name)
            .and_then(|meanings| meanings.last())
        {
            return value;
        }
        if let Some(ty) = built_in_type(name) {
            return Value {
                place: Place::Uniform,
                ..Value::new(ty.into(), Known::AtRunTime)
            };
        }
        match name {
            "true" | "false" => Value::new(Scalar::Bool, Known::Constant),
            "gl_FrontFacing" => Value::new(Scalar::Bool, Known::AtRunTime),
            _ if name.starts_with("gl_Max") => Value::new(Scalar::Int, Known::Constant),
            _ if name.starts_with("gl_") => Value::new(Scalar::Float, Known::AtRunTime),
            _ => Value::new(Scalar::Unknown, Known::Constant),
        }
    }

    pub fn scalar_of(&self, type_name: &'t str) -> Scalar<'t> {
        match UniformType::named(type_name) {
            Some(ty) => ty.into(),
            None if self.structs.contains_key(type_name) => Scalar::Struct(type_name),
            None => Scalar::Unknown,
        }
    }
}
