//! Operators, conversions and constants.

use super::writer::{Known, Writer};
use crate::shader::finding::Gap;
use crate::shader::syntax::{
    Element, ExprId, ExprKind, Operator, Scalar, Storage, Type, VariableId,
};

/// An expression in the new code.
pub(super) struct Written {
    /// Expressions to evaluate first, for their effects.
    pub steps: Vec<String>,
    /// Where it holds an array, this names a variable or a part of one, and has no effects.
    pub text: String,
    pub known: Known,
}

impl Written {
    pub fn new(text: String, known: Known) -> Self {
        let steps = Vec::new();
        Self { steps, text, known }
    }

    pub fn after(steps: Vec<String>, text: String) -> Self {
        let known = Known::AtRunTime;
        Self { steps, text, known }
    }
}

impl Writer<'_> {
    /// An expression. Only one that holds an array keeps its steps apart from its text.
    pub(super) fn expression(&mut self, id: ExprId) -> Written {
        let written = self.with_steps(id);
        self.joined(id, written)
    }

    fn joined(&self, id: ExprId, written: Written) -> Written {
        if written.steps.is_empty() || self.tree.holds_array(self.tree[id].ty) {
            return written;
        }
        let text = format!("({}, {})", written.steps.join(", "), written.text);
        Written::new(text, Known::AtRunTime)
    }

    /// The steps of an expression whose value is not used.
    pub(super) fn effects(&mut self, id: ExprId) -> Vec<String> {
        let written = self.with_steps(id);
        self.without_value(id, written)
    }

    fn without_value(
        &self,
        id: ExprId,
        Written {
            mut steps, text, ..
        }: Written,
    ) -> Vec<String> {
        if !self.tree.holds_array(self.tree[id].ty) {
            steps.push(text);
        }
        steps
    }

    /// Follows a chain such as `a + b + c` with a loop, since it may be too long for the stack.
    fn with_steps(&mut self, mut id: ExprId) -> Written {
        let mut chain = Vec::new();
        while let ExprKind::Binary(operator, left, right) = self.tree[id].kind {
            chain.push((id, operator, right));
            id = left;
        }
        let first = self.operand(id);
        let mut written = self.as_used(id, first);
        for (whole, operator, right) in chain.into_iter().rev() {
            written = match operator {
                Operator::Comma => self.sequence((id, written), right),
                _ => self.binary(whole, operator, (id, written), right),
            };
            (id, written) = (whole, self.as_used(whole, written));
        }
        written
    }

    /// Adds an expression's conversion and parentheses. A constant that is none in ES, such as
    /// `7 % 2`, becomes its value.
    fn as_used(&mut self, id: ExprId, mut written: Written) -> Written {
        let expr = &self.tree[id];
        if expr.is_converted {
            self.note(expr.line, Gap::Conversion);
        }
        let is_int_literal = expr.is_converted && matches!(expr.kind, ExprKind::Literal(_));
        if let Some(value) = &expr.value
            && (written.known != Known::Constant || is_int_literal)
            && !self.tree.holds_array(expr.ty)
        {
            return Written::new(self.literal(expr.used_type(), value), Known::Constant);
        }
        if expr.is_converted {
            written.text = format!("{}({})", expr.used_type().element, written.text);
        } else if expr.is_parenthesised && !self.tree.holds_array(expr.ty) {
            written.text = format!("({})", written.text);
        }
        written
    }

    /// A constant that holds no array.
    pub(super) fn literal(&self, ty: Type, value: &[f64]) -> String {
        let parts: Vec<_> = match ty.element {
            Element::Struct(id) => (self.tree[id].members.iter())
                .map(|it| self.literal(it.ty, &value[it.offset..][..self.tree.components(it.ty)]))
                .collect(),
            _ => value.iter().map(|&it| number(ty.scalar(), it)).collect(),
        };
        match ty.size() {
            Some(1) => parts.concat(),
            _ => self.composed(ty, parts),
        }
    }

    fn operand(&mut self, id: ExprId) -> Written {
        let expr = &self.tree[id];
        let mark = match expr.line == self.line {
            true => String::new(),
            false => self.mark(expr.line),
        };
        let mut written = match expr.kind {
            ExprKind::Literal(text) => {
                let lacks_point = expr.ty == Type::FLOAT && !text.contains(['.', 'e', 'E']);
                let point = if lacks_point { ".0" } else { "" };
                Written::new(format!("{text}{point}"), Known::Constant)
            }
            ExprKind::Variable(variable) => self.variable(variable),
            ExprKind::Undeclared(name) => self.undeclared(name),
            ExprKind::Unary(operator, operand) => self.unary(operator, operand),
            ExprKind::Prefix(..) | ExprKind::Postfix(..) => self.increment(id),
            ExprKind::Binary(..) => self.expression(id),
            ExprKind::Assign(operator, target, value) => self.assign(id, operator, target, value),
            ExprKind::Select(operands) => self.select(id, operands),
            ExprKind::Index(..) | ExprKind::Member(..) | ExprKind::Swizzle(..) => self.part(id),
            ExprKind::Length(array) => self.length(array),
            ExprKind::Construct(ref arguments) => self.construct(id, arguments),
            ExprKind::Call(function, ref arguments) => self.own_call(function, arguments),
            ExprKind::BuiltIn(name, ref arguments) => self.built_in_call(id, name, arguments),
        };
        written.text.insert_str(0, &mark);
        written
    }

    fn variable(&mut self, id: VariableId) -> Written {
        let variable = &self.tree[id];
        let known = match variable.storage {
            Storage::BuiltIn if variable.is_const => Known::Constant,
            _ => self.known.get(&id).copied().unwrap_or(Known::AtRunTime),
        };
        if variable.name == "gl_FragDepth" {
            self.note(self.line, Gap::FragDepth);
            if self.known.insert(id, known).is_none() {
                self.prelude += "float $depth;";
            }
            return Written::new("$depth".to_owned(), known);
        }
        Written::new(self.variable_name(id), known)
    }

    fn undeclared(&mut self, name: &str) -> Written {
        let is_from_extension = ["EXT", "OES", "ARM", "NV"]
            .iter()
            .any(|it| name.ends_with(it));
        if name.starts_with("gl_") && name != "gl_DepthRange" && !is_from_extension {
            self.note(self.line, Gap::MissingVariable(name.to_owned()));
        }
        Written::new(name.to_owned(), Known::Constant)
    }

    fn unary(&mut self, operator: Operator, operand: ExprId) -> Written {
        let Written { text, known, .. } = self.expression(operand);
        if operator == Operator::BitNot && self.tree[operand].ty.scalar() == Some(Scalar::Int) {
            self.note(self.line, Gap::Operator(operator));
            return Written::new(format!("(-1 - {text})"), known);
        }
        Written::new(format!("{operator} {text}"), known)
    }

    fn length(&mut self, array: ExprId) -> Written {
        let Some(length) = self.tree[array].ty.length else {
            return Written::new(self.expression(array).text + ".length()", Known::Constant);
        };
        self.note(self.line, Gap::Length);
        Written::new(length.to_string(), Known::Constant)
    }

    fn sequence(&mut self, (left, first): (ExprId, Written), right: ExprId) -> Written {
        let (mut steps, last) = (self.without_value(left, first), self.with_steps(right));
        steps.extend(last.steps);
        Written::after(steps, last.text)
    }

    fn binary(
        &mut self,
        id: ExprId,
        operator: Operator,
        (left, first): (ExprId, Written),
        right: ExprId,
    ) -> Written {
        let (mut first, second) = (self.joined(left, first), self.expression(right));
        first.steps.extend(second.steps);
        let types = [left, right].map(|it| self.tree[it].used_type());
        match self.operator_helper(id, operator, types) {
            Some(helper) => {
                let not = if operator == Operator::NotEqual {
                    "!"
                } else {
                    ""
                };
                let call = format!("{not}{helper}({}, {})", first.text, second.text);
                Written::after(first.steps, call)
            }
            None => {
                first.text += &format!(" {operator} {}", second.text);
                first.known = first.known.max(second.known);
                first
            }
        }
    }

    /// The function that stands for an operator which ES lacks for these operands.
    pub(super) fn operator_helper(
        &mut self,
        id: ExprId,
        operator: Operator,
        types @ [left, right]: [Type; 2],
    ) -> Option<String> {
        let expr = &self.tree[id];
        match operator {
            _ if expr.ty == Type::UNKNOWN => None,
            _ if operator.is_reserved() => {
                self.note(expr.line, Gap::Operator(operator));
                Some(self.int_operator(operator, expr.ty, types))
            }
            Operator::Equal | Operator::NotEqual => self.equality_helper(left),
            Operator::Multiply if left.is_oblong() || right.is_oblong() => self.product(types),
            _ => None,
        }
    }

    fn select(&mut self, id: ExprId, [condition, a, b]: [ExprId; 3]) -> Written {
        let ty = self.tree[id].ty;
        let condition = self.expression(condition);
        if ty.length.is_none() && !matches!(ty.element, Element::Struct(_)) {
            let (a, b) = (self.expression(a), self.expression(b));
            let text = format!("{} ? {} : {}", condition.text, a.text, b.text);
            return Written::new(text, condition.known.max(a.known).max(b.known));
        }
        if !self.tree.holds_array(ty) {
            self.note(self.line, Gap::StructSelect);
        }
        let result = self.temporary(ty);
        let [a, b] = [a, b].map(|value| self.fill(&result, value).join(", "));
        let choice = format!("({} ? ({a}, true) : ({b}, true))", condition.text);
        Written::after(vec![choice], result)
    }
}

fn number(scalar: Option<Scalar>, value: f64) -> String {
    let text = match scalar {
        Some(Scalar::Bool) => (value != 0.0).to_string(),
        Some(Scalar::Int) => (value as i32).to_string(),
        _ => format!("{:?}", value as f32),
    };
    match text.starts_with('-') {
        true => format!("({text})"),
        false => text,
    }
}
