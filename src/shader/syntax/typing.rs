//! The type of each kind of expression, the conversions that it implies, and what it changes.

use super::built_ins::resolve;
use super::parser::{Parsed, Parser};
use super::value::swizzle_index;
use super::{
    Change, Element, ExprId, ExprKind, FunctionId, Operator, Scalar, Storage, Type, Write,
    product_terms,
};
use crate::shader::names::is_later_function;
use crate::shader::sprite_data::FRAME_FUNCTIONS;

/// How many overloads of a name are tried with conversions. It keeps parsing linear.
const OVERLOADS: usize = 64;

impl<'t> Parser<'t> {
    /// Notes that an expression is used as a value of a type.
    pub(super) fn convert(&mut self, id: ExprId, to: Type) {
        let expr = &mut self.tree.expressions[id.0];
        expr.is_converted = expr.ty.converts_to(to);
    }

    /// Converts one of two operands if it is made of ints and the other of floats.
    fn balance(&mut self, a: ExprId, b: ExprId) -> [Type; 2] {
        for (id, other) in [(a, b), (b, a)] {
            if self.tree[other].ty.scalar() == Some(Scalar::Float) {
                self.convert(id, self.tree[id].ty.with_scalar(Scalar::Float));
            }
        }
        [a, b].map(|id| self.tree[id].used_type())
    }

    pub(super) fn binary(
        &mut self,
        line: u32,
        operator: Operator,
        left: ExprId,
        right: ExprId,
    ) -> Parsed<ExprId> {
        let ty = match operator {
            Operator::Comma => self.tree[right].ty,
            _ => operation_type(operator, self.balance(left, right)).unwrap_or(Type::UNKNOWN),
        };
        self.push_at(line, ExprKind::Binary(operator, left, right), ty)
    }

    pub(super) fn select(&mut self, operands @ [_, a, b]: [ExprId; 3]) -> Parsed<ExprId> {
        let [a, b] = self.balance(a, b);
        let ty = if a == b { a } else { Type::UNKNOWN };
        self.push(ExprKind::Select(operands), ty)
    }

    pub(super) fn assign(
        &mut self,
        line: u32,
        operator: Option<Operator>,
        target: ExprId,
        value: ExprId,
    ) -> Parsed<ExprId> {
        let ty = self.tree[target].ty;
        let given = match ty.scalar() {
            Some(Scalar::Float) if self.tree[value].ty.scalar() == Some(Scalar::Int) => {
                self.tree.expressions[value.0].is_converted = true;
                self.tree[value].used_type()
            }
            _ => self.tree[value].ty,
        };
        let result = operator.map_or(Some(given), |it| operation_type(it, [ty, given]));
        let ty = result.filter(|&it| it == ty).unwrap_or(Type::UNKNOWN);
        let id = self.push_at(line, ExprKind::Assign(operator, target, value), ty)?;

        let is_target = |operand: ExprId| match (&self.tree[operand].kind, &self.tree[target].kind)
        {
            (ExprKind::Variable(a), ExprKind::Variable(b)) => a == b,
            _ => false,
        };
        let change = match (operator, &self.tree[value].kind) {
            (Some(operator), _) => Change::Apply(operator, Some(value)),
            (None, &ExprKind::Binary(operator, left, right)) if is_target(left) => {
                Change::Apply(operator, Some(right))
            }
            (None, _) => Change::Set(value),
        };
        self.write(id, target, change);
        Ok(id)
    }

    pub(super) fn increment(
        &mut self,
        kind: fn(Operator, ExprId) -> ExprKind<'t>,
        operator: Operator,
        target: ExprId,
    ) -> Parsed<ExprId> {
        let id = self.push(kind(operator, target), self.tree[target].ty)?;
        self.write(id, target, Change::Apply(operator, None));
        Ok(id)
    }

    fn write(&mut self, at: ExprId, target: ExprId, change: Change) {
        let change = match self.tree[target].kind {
            ExprKind::Variable(_) => change,
            _ => Change::Other,
        };
        if let Some(root) = self.tree.root(target) {
            let writes = &mut self.tree.variables[root.0].writes;
            writes.push(Write { at, change });
        }
    }

    pub(super) fn index(&mut self, base: ExprId, index: ExprId) -> Parsed<ExprId> {
        let ty = match (self.tree[base].ty.indexed(), self.tree[index].ty) {
            (Some((ty, _)), Type::INT) => ty,
            _ => Type::UNKNOWN,
        };
        self.push(ExprKind::Index(base, index), ty)
    }

    pub(super) fn field(&mut self, base: ExprId, name: &'t str) -> Parsed<ExprId> {
        let of = self.tree[base].ty;
        let selects = |size| {
            name.chars()
                .all(|c| swizzle_index(c).is_some_and(|at| at < size))
        };
        let ty = match (of.element, of.length) {
            (Element::Struct(id), None) => match self.members.get(&(id, name)) {
                Some(&at) => {
                    return self.push(ExprKind::Member(base, at), self.tree[id].members[at].ty);
                }
                None => Type::UNKNOWN,
            },
            (Element::Vector(scalar, size @ 2..), None) if name.len() <= 4 && selects(size) => {
                Type::vector(scalar, name.len())
            }
            _ => Type::UNKNOWN,
        };
        self.push(ExprKind::Swizzle(base, name), ty)
    }

    pub(super) fn construct(&mut self, line: u32, ty: Type, parts: Vec<ExprId>) -> Parsed<ExprId> {
        for (at, &part) in parts.iter().enumerate() {
            let wanted = match (ty.element, ty.length) {
                (element, Some(_)) => Some(element.into()),
                (Element::Struct(id), None) => self.tree[id].members.get(at).map(|it| it.ty),
                _ => None,
            };
            if let Some(wanted) = wanted {
                self.convert(part, wanted);
            }
        }
        self.push_at(line, ExprKind::Construct(parts), ty)
    }

    pub(super) fn call(&mut self, line: u32, name: &'t str, list: Vec<ExprId>) -> Parsed<ExprId> {
        let types: Vec<_> = list.iter().map(|&id| self.tree[id].ty).collect();
        if let Some(function) = self.own_function(name, &types) {
            let kind = ExprKind::Call(function, list.clone());
            let at = self.push_at(line, kind, self.tree[function].result)?;
            for (parameter, argument) in
                self.tree[function].parameters.clone().into_iter().zip(list)
            {
                let mut change = Change::Set(argument);
                if self.tree[parameter].storage.is_output() {
                    change = Change::Other;
                    self.write(at, argument, change);
                } else {
                    self.convert(argument, self.tree[parameter].ty);
                }
                let writes = &mut self.tree.variables[parameter.0].writes;
                writes.push(Write { at, change });
            }
            return Ok(at);
        }
        let Some(signature) = resolve(name, &types) else {
            return self.push_at(line, ExprKind::BuiltIn(name, list), Type::UNKNOWN);
        };
        for (&argument, ty) in list.iter().zip(signature.parameters) {
            self.convert(argument, ty);
        }
        let output = list.last().copied().filter(|_| name == "modf");
        let at = self.push_at(line, ExprKind::BuiltIn(name, list), signature.result)?;
        if let Some(output) = output {
            self.write(at, output, Change::Other);
        }
        Ok(at)
    }

    /// The shader's own function that a call means. As on desktops, it comes before any built-in.
    fn own_function(&self, name: &'t str, arguments: &[Type]) -> Option<FunctionId> {
        let overloads = self.overloads.get(name)?;
        if let Some(&exact) = self.signatures.get(&(name, arguments.to_vec())) {
            return Some(exact);
        }
        let conversions = |&id: &FunctionId| {
            let parameters = &self.tree[id].parameters;
            (parameters.len() == arguments.len()).then_some(())?;
            let each = parameters.iter().zip(arguments).map(|(&id, &given)| {
                let parameter = &self.tree[id];
                match parameter.storage {
                    _ if given == parameter.ty => Some(0),
                    Storage::In => given.converts_to(parameter.ty).then_some(1),
                    Storage::Out => parameter.ty.converts_to(given).then_some(1),
                    _ => None,
                }
            });
            Some((each.sum::<Option<usize>>()?, id))
        };
        let fitting = overloads.iter().take(OVERLOADS).filter_map(conversions);
        fitting.min().map(|(_, id)| id)
    }

    /// Whether an expression is constant if all its operands are.
    pub(super) fn may_be_constant(&self, kind: &ExprKind) -> bool {
        match *kind {
            ExprKind::Variable(id) => {
                let variable = &self.tree[id];
                let is_given = variable.storage == Storage::BuiltIn;
                let starts_constant = |value: ExprId| self.tree[value].is_constant;
                variable.is_const && variable.initialiser.map_or(is_given, starts_constant)
            }
            ExprKind::BuiltIn(name, _) => {
                !matches!(name, "dFdx" | "dFdy" | "fwidth") && !FRAME_FUNCTIONS.contains(&name)
            }
            ExprKind::Binary(Operator::Comma, ..)
            | ExprKind::Prefix(..)
            | ExprKind::Postfix(..)
            | ExprKind::Assign(..)
            | ExprKind::Call(..) => false,
            _ => true,
        }
    }

    /// Whether a part of a constant expression is one that ES lacks.
    pub(super) fn is_beyond_es(&self, id: ExprId) -> bool {
        let expr = &self.tree[id];
        expr.is_converted
            || match expr.kind {
                ExprKind::Unary(operator, _) | ExprKind::Binary(operator, ..) => {
                    operator.is_reserved()
                }
                ExprKind::BuiltIn(name, _) => is_later_function(name) || expr.ty == Type::INT,
                ExprKind::Construct(_) => expr.ty.length.is_some(),
                ExprKind::Length(_) => true,
                _ => false,
            }
    }
}

/// The type of a binary operation whose operands have been converted.
fn operation_type(operator: Operator, [left, right]: [Type; 2]) -> Option<Type> {
    if !operator.is_arithmetic() && !operator.is_reserved() {
        return (left == right && left != Type::UNKNOWN).then_some(Type::BOOL);
    }
    let scalar = left.scalar().filter(|&it| Some(it) == right.scalar())?;
    if scalar == Scalar::Bool || operator.is_reserved() && scalar != Scalar::Int {
        return None;
    }
    match (left.size(), right.size()) {
        (_, Some(1)) => Some(left),
        (Some(1), _) => Some(right),
        (None, _) | (_, None) if operator == Operator::Multiply => {
            product_terms(left, right).map(|(ty, _)| ty)
        }
        _ => (left == right).then_some(left),
    }
}
