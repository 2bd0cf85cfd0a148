//! Parsing expressions.

use smallvec::{SmallVec, smallvec};

use super::declarations::UNSIZED;
use super::parser::{CHAIN, Parsed, Parser, Stop};
use super::{Expr, ExprId, ExprKind, Operator, Type, VariableId};
use crate::shader::constant::{NESTING, integer};
use crate::shader::finding::Gap;
use crate::shader::token::Kind;

/// Words that are never a variable's name.
const KEYWORDS: [&str; 15] = [
    "if", "else", "for", "while", "do", "return", "break", "continue", "discard", "switch",
    "struct", "const", "in", "out", "inout",
];

impl<'t> Parser<'t> {
    pub(super) fn expression(&mut self) -> Parsed<ExprId> {
        let mut left = self.assignment()?;
        while self.eat(",") {
            let (line, right) = (self.line, self.assignment()?);
            left = self.binary(line, Operator::Comma, left, right)?;
        }
        Ok(left)
    }

    /// Reads an expression that has no comma outside brackets.
    pub(super) fn assignment(&mut self) -> Parsed<ExprId> {
        self.nested(|this| {
            let left = this.operation(0)?;
            if !this.eat("?") {
                return this.rest_of_assignment(left);
            }
            let chosen = this.expression()?;
            this.expect(":")?;
            let otherwise = this.assignment()?;
            this.select([left, chosen, otherwise])
        })
    }

    /// Reads `= value` or `+= value`, if that comes next.
    pub(super) fn rest_of_assignment(&mut self, target: ExprId) -> Parsed<ExprId> {
        let operator = match self.peek().strip_suffix('=') {
            Some("") => None,
            Some(text) => Operator::spelled(text),
            None => return Ok(target),
        };
        let line = self.next()?.line;
        let value = self.assignment()?;
        self.assign(line, operator, target, value)
    }

    fn operation(&mut self, tighter_than: u8) -> Parsed<ExprId> {
        let mut left = self.unary()?;
        while let Some(operator) = Operator::spelled(self.peek())
            && let Some(binding) = operator.precedence().filter(|&it| it > tighter_than)
        {
            let line = self.next()?.line;
            let right = self.nested(|this| this.operation(binding))?;
            left = self.binary(line, operator, left, right)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<ExprId> {
        let text = self.peek();
        let operator = match text {
            "+" | "++" => Operator::Add,
            "-" | "--" => Operator::Subtract,
            "!" => Operator::Not,
            "~" => Operator::BitNot,
            _ => {
                let primary = self.primary()?;
                return self.postfixes(primary);
            }
        };
        self.next()?;
        let operand = self.nested(Self::unary)?;
        match text.len() {
            1 => self.push(ExprKind::Unary(operator, operand), self.tree[operand].ty),
            _ => self.increment(ExprKind::Prefix, operator, operand),
        }
    }

    fn postfixes(&mut self, mut base: ExprId) -> Parsed<ExprId> {
        loop {
            base = if self.eat("[") {
                let index = self.expression()?;
                self.expect("]")?;
                self.index(base, index)
            } else if self.eat(".") {
                let name = self.name()?;
                if name == "length" && self.eat("(") {
                    self.expect(")")?;
                    self.push(ExprKind::Length(base), Type::INT)
                } else {
                    self.field(base, name)
                }
            } else if self.eat("++") {
                self.increment(ExprKind::Postfix, Operator::Add, base)
            } else if self.eat("--") {
                self.increment(ExprKind::Postfix, Operator::Subtract, base)
            } else {
                return Ok(base);
            }?;
        }
    }

    fn primary(&mut self) -> Parsed<ExprId> {
        if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            self.tree.expressions[inner.0].is_parenthesised = true;
            return Ok(inner);
        }
        let word = self.peek();
        match self.rest.first().map(|token| token.kind) {
            Some(Kind::Number) => return self.number(),
            Some(Kind::Word) if !KEYWORDS.contains(&word) => {}
            _ => return Err(self.unexpected()),
        }
        if self.element_named(word).is_some() {
            let mut ty = self.type_name()?;
            let line = self.line;
            self.expect("(")?;
            let arguments = self.parenthesised(Self::assignment)?;
            if ty.length == UNSIZED {
                ty.length = Some(arguments.len());
            }
            return self.construct(line, ty, arguments);
        }
        let line = self.next()?.line;
        if self.eat("(") {
            let arguments = self.parenthesised(Self::assignment)?;
            return self.call(line, word, arguments);
        }
        match (word, self.variable(word)) {
            ("true" | "false", _) => self.push(ExprKind::Literal(word), Type::BOOL),
            (_, Some(variable)) => self.read_variable(variable),
            (_, None) => self.push(ExprKind::Undeclared(word), Type::UNKNOWN),
        }
    }

    pub(super) fn read_variable(&mut self, id: VariableId) -> Parsed<ExprId> {
        self.push(ExprKind::Variable(id), self.tree[id].ty)
    }

    fn number(&mut self) -> Parsed<ExprId> {
        let text = self.peek();
        let digits = text.strip_suffix(['f', 'F']).unwrap_or(text);
        let (literal, ty) = match integer(text) {
            Some(_) => (text, Type::INT),
            None if digits.parse::<f64>().is_ok() => (digits, Type::FLOAT),
            None => return Err(self.unexpected()),
        };
        self.next()?;
        if literal != text {
            self.note(Gap::Suffix(literal.to_owned()));
        }
        self.push(ExprKind::Literal(literal), ty)
    }

    /// Adds an expression on the current line, after its operands.
    pub(super) fn push(&mut self, kind: ExprKind<'t>, ty: Type) -> Parsed<ExprId> {
        self.push_at(self.line, kind, ty)
    }

    pub(super) fn push_at(&mut self, line: u32, kind: ExprKind<'t>, ty: Type) -> Parsed<ExprId> {
        let id = ExprId(self.tree.expressions.len());
        let mut expr = Expr {
            is_constant: self.may_be_constant(&kind),
            kind,
            ty,
            line,
            is_converted: false,
            is_parenthesised: false,
            value: None,
            first: id,
            depth: 0,
            height: 0,
        };
        for (at, operand) in expr.kind.operands().into_iter().enumerate() {
            let is_chained = at == 0 && matches!(expr.kind, ExprKind::Binary(..));
            let operand = &self.tree[operand];
            expr.first = expr.first.min(operand.first);
            expr.depth = expr.depth.max(operand.depth + usize::from(!is_chained));
            expr.height = expr.height.max(operand.height + 1);
            expr.is_constant &= operand.is_constant || matches!(expr.kind, ExprKind::Length(_));
        }
        if expr.depth > NESTING || expr.height > CHAIN {
            return Err(Stop::TooDeep(line));
        }
        // A variable shares its initialiser's value, which has been paid for.
        let cost = match expr.kind {
            ExprKind::Variable(_) => 0,
            ExprKind::Binary(..) | ExprKind::Construct(_) | ExprKind::BuiltIn(..) => {
                let operands = expr.kind.operands().into_iter();
                let values = operands.filter_map(|operand| self.tree[operand].value.as_ref());
                values.map(|value| value.len()).sum()
            }
            _ => self.tree.components(ty),
        };
        if expr.is_constant && ty != Type::UNKNOWN && cost <= self.value_budget {
            self.value_budget -= cost;
            expr.value = self.tree.evaluate(&expr);
        }
        self.tree.expressions.push(expr);
        Ok(id)
    }
}

impl ExprKind<'_> {
    pub(in crate::shader) fn operands(&self) -> SmallVec<[ExprId; 4]> {
        match *self {
            Self::Literal(_) | Self::Variable(_) | Self::Undeclared(_) => smallvec![],
            Self::Unary(_, only)
            | Self::Prefix(_, only)
            | Self::Postfix(_, only)
            | Self::Member(only, _)
            | Self::Swizzle(only, _)
            | Self::Length(only) => smallvec![only],
            Self::Binary(_, a, b) | Self::Assign(_, a, b) | Self::Index(a, b) => smallvec![a, b],
            Self::Select(ref list) => list[..].into(),
            Self::Construct(ref list) | Self::Call(_, ref list) | Self::BuiltIn(_, ref list) => {
                list[..].into()
            }
        }
    }
}
