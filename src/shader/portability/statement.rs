//! Declarations, functions and statements, and the loops that Appendix A allows.

use super::checker::{Checker, Known, Parameter, Place, Scalar, Signature, Tokens, Value};
use crate::shader::declaration::{Declaration, Declarator, is_qualifier, statements};
use crate::shader::names::declares;
use crate::shader::token::{Token, split_outside_brackets};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Global,
    Local,
}

impl<'t> Checker<'t> {
    pub fn global(&mut self, statement: Tokens<'t>) -> Option<()> {
        match Declaration::parse(statement) {
            Some(declaration) => self.declaration(&declaration, Scope::Global),
            None => self.within(statement, |this| this.scoped(Self::function)),
        }
    }

    fn function(&mut self) -> Option<()> {
        let start = self.rest.iter().position(|token| !is_qualifier(token))?;
        self.rest = &self.rest[start..];
        let (type_name, name) = (self.next()?, self.next()?);
        self.result = self.scalar_of(&type_name.text);
        let parameters = split_outside_brackets(self.brackets("(")?, ",");
        let parameters = parameters
            .filter_map(|tokens| self.parameter(tokens))
            .collect();
        let signature = Signature {
            result: self.result,
            parameters,
        };
        self.functions
            .entry((&name.text, signature.parameters.len()))
            .and_modify(|others| others.merge(&signature))
            .or_insert(signature);
        self.statement()
    }

    fn parameter(&mut self, tokens: Tokens<'t>) -> Option<Parameter<'t>> {
        let start = tokens
            .iter()
            .position(|t| !is_qualifier(t) && !t.is_any(&["in", "out", "inout", "void"]))?;
        let scalar = self.scalar_of(&tokens[start].text);
        if let Some(name) = tokens.get(start + 1).filter(|name| name.is_word()) {
            self.declare(&name.text, Value::new(scalar, Known::AtRunTime));
        }
        let written = tokens[..start]
            .iter()
            .any(|token| token.is_any(&["out", "inout"]));
        Some(Parameter { scalar, written })
    }

    fn declaration(&mut self, declaration: &Declaration<'t, 't>, scope: Scope) -> Option<()> {
        if let Some(members) = declaration.members {
            self.define_struct(declaration.type_name, members);
        }
        let scalar = self.scalar_of(declaration.type_name);
        let is_uniform = declaration.has_qualifier("uniform");
        let known = if declaration.has_qualifier("const") {
            Known::Constant
        } else {
            Known::AtRunTime
        };
        let place = if is_uniform {
            Place::Uniform
        } else {
            Place::Other
        };
        for declarator in &declaration.declarators {
            let line = declarator.tokens[0].line;
            let initial = self.initialiser(declarator, scalar);
            self.declare(
                declarator.name,
                Value {
                    scalar,
                    known,
                    place,
                },
            );
            match initial {
                Some(_) if is_uniform => {
                    self.warn(
                        line,
                        "GLSL ES 1.00 has no initial values for uniforms; set it from the game",
                    );
                }
                Some(Known::AtRunTime | Known::WhenUnrolled) if known == Known::Constant => {
                    self.warn(
                        line,
                        "a `const` must have a constant value; remove the `const`",
                    );
                }
                Some(Known::AtRunTime) if scope == Scope::Global => {
                    self.warn(
                        line,
                        "on ES a global must start from a constant; assign it in `main`",
                    );
                }
                _ => {}
            }
        }
        Some(())
    }

    /// Checks a declarator's initial value, if it has one.
    fn initialiser(
        &mut self,
        declarator: &Declarator<'t, 't>,
        scalar: Scalar<'t>,
    ) -> Option<Known> {
        let value = self.within(declarator.initialiser, Self::expression)?;
        self.convert(declarator.tokens[0].line, value.scalar, scalar);
        Some(value.known)
    }

    fn define_struct(&mut self, name: &'t str, members: Tokens<'t>) {
        let mut parameters = Vec::new();
        for member in statements(members).filter_map(Declaration::parse) {
            let scalar = self.scalar_of(member.type_name);
            for declarator in &member.declarators {
                self.members.insert((name, declarator.name), scalar);
                parameters.push(Parameter {
                    scalar,
                    written: false,
                });
            }
        }
        self.structs.insert(
            name,
            Signature {
                result: Scalar::Struct(name),
                parameters,
            },
        );
    }

    fn statement(&mut self) -> Option<()> {
        if let Some(block) = self.brackets("{") {
            return self.scoped(|this| this.within(block, Self::block));
        }
        let first = self.rest.first()?;
        if self.eat(&["if"]) {
            return self.branches();
        }
        if self.eat(&["for"]) {
            return self.scoped(Self::for_loop);
        }
        if self.eat(&["while", "do"]) {
            let message =
                "WebGL 1 and some phones have only `for` loops; count to a constant and `break`";
            self.warn(first.line, message);
            return self.unbounded_loop(first.is("do"));
        }
        let statement = statements(self.rest).next()?;
        self.rest = &self.rest[statement.len()..];
        self.simple_statement(statement)
    }

    fn block(&mut self) -> Option<()> {
        while !self.rest.is_empty() {
            self.nested(Self::statement)?;
        }
        Some(())
    }

    fn body(&mut self) -> Option<()> {
        self.scoped(|this| this.nested(Self::statement))
    }

    /// A declaration, an expression or a jump, with its semicolon.
    fn simple_statement(&mut self, statement: Tokens<'t>) -> Option<()> {
        if let Some(declaration) = local_declaration(statement) {
            return self.declaration(&declaration, Scope::Local);
        }
        match &statement[..statement.len() - 1] {
            [] | [_] => {}
            [keyword, ..] if keyword.is("precision") => {}
            [keyword, result @ ..] if keyword.is("return") => {
                let result = self.within(result, Self::expression)?;
                self.convert(keyword.line, result.scalar, self.result);
            }
            expression => drop(self.within(expression, Self::expression)?),
        }
        Some(())
    }

    /// What follows `if`. A chain of `else if` is a loop here, however long it is.
    fn branches(&mut self) -> Option<()> {
        loop {
            let condition = self.brackets("(")?;
            self.within(condition, Self::expression)?;
            self.body()?;
            if !self.eat(&["else"]) {
                return Some(());
            }
            if !self.eat(&["if"]) {
                return self.body();
            }
        }
    }

    fn unbounded_loop(&mut self, body_first: bool) -> Option<()> {
        if body_first {
            self.body()?;
            self.expect("while")?;
        }
        let condition = self.brackets("(")?;
        self.within(condition, Self::expression);
        self.body()
    }

    fn for_loop(&mut self) -> Option<()> {
        let line = self.line;
        let header = self.brackets("(")?;
        let [start, condition, step] = split_outside_brackets(header, ";")
            .take(4)
            .collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let start = &header[..=start.len()];
        let declaration = local_declaration(start);
        let index =
            declaration
                .as_ref()
                .and_then(|declaration| match &declaration.declarators[..] {
                    [index] if ["int", "float"].contains(&declaration.type_name) => {
                        Some((index, declaration.type_name))
                    }
                    _ => None,
                });
        let Some((index, type_name)) = index else {
            self.warn(
                line,
                "a loop must declare one int or float index, as in `for (int i = 0; …`",
            );
            self.simple_statement(start)?;
            return self.body();
        };

        let (name, scalar) = (index.name, self.scalar_of(type_name));
        if index.initialiser.is_empty() || self.initialiser(index, scalar)? != Known::Constant {
            self.warn(
                line,
                format!("the loop's index `{name}` must start from a constant"),
            );
        }
        self.declare(
            name,
            Value {
                scalar,
                known: Known::WhenUnrolled,
                place: Place::LoopIndex(name),
            },
        );
        if !self.applies_constant(condition, name, &["<", "<=", ">", ">=", "==", "!="])? {
            let message = format!(
                "the loop must compare `{name}` with a constant; count to the most it can be and `break`"
            );
            self.warn(condition.first().map_or(line, |token| token.line), message);
        }
        let steps_by_one =
            |index: &Token, operator: &Token| index.is(name) && operator.is_any(&["++", "--"]);
        if !matches!(step, [a, b] if steps_by_one(a, b) || steps_by_one(b, a))
            && !self.applies_constant(step, name, &["+=", "-="])?
        {
            let message = format!(
                "the loop must step `{name}` by a constant, with `++`, `--`, `+=` or `-=`; a variable counts only if it is `const`"
            );
            self.warn(step.first().map_or(line, |token| token.line), message);
        }
        self.body()
    }

    /// Whether `tokens` are the index, one of the operators, and a constant.
    fn applies_constant(
        &mut self,
        mut tokens: Tokens<'t>,
        index: &str,
        operators: &[&str],
    ) -> Option<bool> {
        while let [open, inner @ .., close] = tokens
            && open.is("(")
            && close.is(")")
        {
            tokens = inner;
        }
        let [name, operator, operand @ ..] = tokens else {
            return Some(false);
        };
        if !name.is(index) || !operator.is_any(operators) {
            return Some(false);
        }
        let operand = self.within(operand, Self::expression)?;
        self.convert(operator.line, operand.scalar, self.variable(index).scalar);
        Some(operand.known == Known::Constant)
    }
}

/// Tells `float x;` from `return x;` and `x[0];`, which have the shape of a declaration too.
fn local_declaration<'t>(statement: Tokens<'t>) -> Option<Declaration<'t, 't>> {
    Declaration::parse(statement).filter(|declaration| match declaration.declarators.first() {
        Some(first) => declares(&statement[0], &first.tokens[0]),
        None => declaration.members.is_some(),
    })
}
