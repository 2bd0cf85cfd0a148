//! Parsing the statements of a function.

use super::parser::{CHAIN, Parsed, Parser, Stop};
use super::{ExprId, Loop, LoopKeyword, Statement, StatementKind, Storage, Type};

impl<'t> Parser<'t> {
    /// Reads what follows `{`.
    pub(super) fn block(&mut self) -> Parsed<Vec<Statement<'t>>> {
        let mut statements = Vec::new();
        while !self.eat("}") {
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Parsed<Statement<'t>> {
        let line = self.rest.first().map_or(self.line, |token| token.line);
        let kind = match self.peek() {
            "{" => self.nested(|this| {
                this.next()?;
                this.scoped(Self::block).map(StatementKind::Block)
            }),
            "if" => self.nested(Self::branches),
            "for" | "while" | "do" => self.nested(|this| this.scoped(Self::repetition)),
            _ => self.simple_statement(),
        }?;
        Ok(Statement { line, kind })
    }

    fn simple_statement(&mut self) -> Parsed<StatementKind<'t>> {
        if self.peek() == "continue" {
            let next = self.next_id();
            if let Some(first) = self.continues.last_mut() {
                first.get_or_insert(next);
            }
        }
        if ["break", "continue", "discard", "precision", ";"].contains(&self.peek()) {
            return self.through_semicolon().map(StatementKind::Verbatim);
        }
        if self.at_declaration() {
            return self
                .declaration(Storage::Local)
                .map(StatementKind::Variables);
        }
        let kind = if self.eat("return") {
            let value = self.expression_before(";")?;
            if let (Some(value), Some(ty)) = (value, self.result) {
                self.convert(value, ty);
            }
            StatementKind::Return(value)
        } else {
            StatementKind::Expression(self.expression()?)
        };
        self.expect(";")?;
        Ok(kind)
    }

    fn expression_before(&mut self, end: &str) -> Parsed<Option<ExprId>> {
        (self.peek() != end).then(|| self.expression()).transpose()
    }

    fn next_id(&self) -> ExprId {
        ExprId(self.tree.expressions.len())
    }

    fn condition(&mut self) -> Parsed<ExprId> {
        self.expect("(")?;
        let condition = self.expression()?;
        self.expect(")")?;
        Ok(condition)
    }

    /// Reads `if` and all its `else`s. A chain of them is a loop here, and a list in the tree.
    fn branches(&mut self) -> Parsed<StatementKind<'t>> {
        let mut branches = Vec::new();
        while self.eat("if") {
            branches.push((self.condition()?, self.scoped(Self::statement)?));
            if branches.len() > CHAIN {
                return Err(Stop::TooDeep(self.line));
            }
            if !self.eat("else") {
                return Ok(StatementKind::If(branches, None));
            }
        }
        let otherwise = self.scoped(Self::statement)?;
        Ok(StatementKind::If(branches, Some(Box::new(otherwise))))
    }

    fn repetition(&mut self) -> Parsed<StatementKind<'t>> {
        let keyword = match &*self.next()?.text {
            "for" => LoopKeyword::For,
            "while" => LoopKeyword::While,
            _ => LoopKeyword::Do,
        };
        let (mut start, mut condition, mut step) = (None, None, None);
        if keyword != LoopKeyword::Do {
            self.expect("(")?;
        }
        let line = self.line;
        if keyword == LoopKeyword::For && !self.eat(";") {
            let kind = self.simple_statement()?;
            start = Some(Statement { line, kind });
        }
        let first = self.next_id();
        match keyword {
            LoopKeyword::For => {
                condition = self.expression_before(";")?;
                self.expect(";")?;
                step = self.expression_before(")")?;
                self.expect(")")?;
            }
            LoopKeyword::While => {
                condition = Some(if self.at_declaration() {
                    let variable = self.condition_variable()?;
                    let kind = StatementKind::Variables(vec![variable]);
                    start = Some(Statement { line, kind });
                    let target = self.read_variable(variable)?;
                    self.rest_of_assignment(target)?
                } else {
                    self.expression()?
                });
                self.expect(")")?;
            }
            LoopKeyword::Do => {}
        }
        self.continues.push(None);
        let body = self.scoped(Self::statement);
        let first_continue = self.continues.pop().flatten();
        let body = body?;
        if keyword == LoopKeyword::Do {
            self.expect("while")?;
            condition = Some(self.condition()?);
            self.expect(";")?;
        }
        if let Some(condition) = condition {
            self.convert(condition, Type::BOOL);
        }
        Ok(StatementKind::Loop(Box::new(Loop {
            keyword,
            start,
            condition,
            step,
            body,
            repeated: first..self.next_id(),
            first_continue,
        })))
    }
}
