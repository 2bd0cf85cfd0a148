//! Working out constant expressions, in the 32-bit arithmetic of a driver's compiler.

use std::rc::Rc;

use super::{Expr, ExprId, ExprKind, Operator, Scalar, Tree, Type, arrange, product_terms};
use crate::shader::constant::integer;

/// A constant's components: matrices by columns, structs and arrays part after part, true as 1.
pub(in crate::shader) type Value = Rc<[f64]>;

/// The component that a letter of a swizzle selects.
pub(super) fn swizzle_index(letter: char) -> Option<usize> {
    Some("xyzwrgbastpq".find(letter)? % 4)
}

impl Tree<'_> {
    /// The value of a constant expression whose operands are in the tree.
    pub(super) fn evaluate(&self, expr: &Expr) -> Option<Value> {
        let of = |id: ExprId| self[id].value.as_deref();
        let numbers = match expr.kind {
            ExprKind::Literal("true") => vec![1.0],
            ExprKind::Literal("false") => vec![0.0],
            ExprKind::Literal(text) if expr.ty == Type::INT => vec![(integer(text)? as i32).into()],
            ExprKind::Literal(text) => vec![text.parse().ok()?],
            ExprKind::Variable(id) => {
                let value = self[self[id].initialiser?].value.clone();
                return value.filter(|it| it.len() == self.components(expr.ty));
            }
            ExprKind::Unary(operator, operand) => {
                let apply = |&x: &f64| match operator {
                    Operator::Subtract => -x,
                    Operator::Not => 1.0 - x,
                    Operator::BitNot => -1.0 - x,
                    _ => x,
                };
                of(operand)?.iter().map(apply).collect()
            }
            ExprKind::Binary(operator, left, right) => self.binary(operator, left, right)?,
            ExprKind::Select([condition, a, b]) => of(if *of(condition)?.first()? != 0.0 {
                a
            } else {
                b
            })?
            .to_vec(),
            ExprKind::Index(base, index) => {
                let index = *of(index)?.first().filter(|&&it| it >= 0.0)? as usize;
                let each = self.components(expr.ty).max(1);
                of(base)?.chunks(each).nth(index)?.to_vec()
            }
            ExprKind::Member(base, member) => {
                let super::Element::Struct(id) = self[base].ty.element else {
                    return None;
                };
                let value = of(base)?;
                let start = self[id].members[member].offset;
                value
                    .get(start..)?
                    .get(..self.components(expr.ty))?
                    .to_vec()
            }
            ExprKind::Swizzle(base, letters) => {
                let component = |letter| of(base)?.get(swizzle_index(letter)?).copied();
                letters.chars().map(component).collect::<Option<_>>()?
            }
            ExprKind::Length(array) => vec![self[array].ty.length? as f64],
            ExprKind::Construct(ref arguments) => {
                let given = self.values(arguments)?.concat();
                match expr.ty.scalar() {
                    Some(_) => arrange(expr.ty, self[*arguments.first()?].ty, given, [0.0, 1.0])?,
                    None => given,
                }
            }
            ExprKind::BuiltIn(name, ref arguments) => call(name, &self.values(arguments)?)?,
            _ => return None,
        };
        let fitted = |number: f64| {
            let number = match expr.ty.scalar() {
                Some(Scalar::Float) => (number as f32).into(),
                Some(Scalar::Int) => (number as i64 as i32).into(),
                Some(Scalar::Bool) => (number != 0.0).into(),
                None => number,
            };
            number.is_finite().then_some(number)
        };
        let is_whole = !numbers.is_empty() && numbers.len() == self.components(expr.ty);
        is_whole.then(|| numbers.into_iter().map(fitted).collect())?
    }

    fn values(&self, ids: &[ExprId]) -> Option<Vec<&[f64]>> {
        ids.iter().map(|&id| self[id].value.as_deref()).collect()
    }

    fn binary(&self, operator: Operator, left: ExprId, right: ExprId) -> Option<Vec<f64>> {
        let (left, right) = (&self[left], &self[right]);
        let (a, b) = (left.value.as_deref()?, right.value.as_deref()?);
        if let Some(truth) = operator.compare(a, b) {
            return Some(vec![truth.into()]);
        }
        if operator == Operator::Multiply
            && let Some((_, terms)) = product_terms(left.ty, right.ty)
        {
            let sum = |pairs: Vec<[usize; 2]>| pairs.iter().map(|&[l, r]| a[l] * b[r]).sum();
            return Some(terms.into_iter().map(sum).collect());
        }
        let is_float = left.used_type().scalar() == Some(Scalar::Float);
        each_component(&[a, b], |operands| match (operator, operands) {
            (_, &[x, y]) if !is_float => Some(operator.on_ints(x as i64, y as i64)? as f64),
            (Operator::Add, [x, y]) => Some(x + y),
            (Operator::Subtract, [x, y]) => Some(x - y),
            (Operator::Multiply, [x, y]) => Some(x * y),
            (Operator::Divide, [x, y]) => Some(x / y),
            _ => None,
        })
    }
}

/// Applies a function of scalars to vectors. A scalar among those stands for each component.
fn each_component(operands: &[&[f64]], apply: impl Fn(&[f64]) -> Option<f64>) -> Option<Vec<f64>> {
    let size = operands.iter().map(|it| it.len()).max()?;
    let at = |k: usize| -> Vec<_> { operands.iter().map(|it| it[k % it.len()]).collect() };
    (0..size).map(|k| apply(&at(k))).collect()
}

fn call(name: &str, arguments: &[&[f64]]) -> Option<Vec<f64>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(x, y)| x * y).sum::<f64>();
    Some(match (name, arguments) {
        ("dot", [a, b]) => vec![dot(a, b)],
        ("length", [a]) => vec![dot(a, a).sqrt()],
        ("distance", [a, b]) => vec![(dot(a, a) + dot(b, b) - 2.0 * dot(a, b)).max(0.0).sqrt()],
        ("normalize", [a]) => a.iter().map(|x| x / dot(a, a).sqrt()).collect(),
        ("cross", [a, b]) => [(1, 2), (2, 0), (0, 1)]
            .map(|(j, k)| a[j] * b[k] - a[k] * b[j])
            .to_vec(),
        _ => each_component(arguments, |operands| scalar_call(name, operands))?,
    })
}

fn scalar_call(name: &str, operands: &[f64]) -> Option<f64> {
    Some(match (name, operands) {
        ("radians", [x]) => x.to_radians(),
        ("degrees", [x]) => x.to_degrees(),
        ("sin", [x]) => x.sin(),
        ("cos", [x]) => x.cos(),
        ("tan", [x]) => x.tan(),
        ("asin", [x]) => x.asin(),
        ("acos", [x]) => x.acos(),
        ("atan", [x]) => x.atan(),
        ("atan", [y, x]) => y.atan2(*x),
        ("pow", [x, y]) => x.powf(*y),
        ("exp", [x]) => x.exp(),
        ("exp2", [x]) => x.exp2(),
        ("log", [x]) => x.ln(),
        ("log2", [x]) => x.log2(),
        ("sqrt", [x]) => x.sqrt(),
        ("inversesqrt", [x]) => x.sqrt().recip(),
        ("abs", [x]) => x.abs(),
        ("sign", [0.0]) => 0.0,
        ("sign", [x]) => x.signum(),
        ("floor", [x]) => x.floor(),
        ("ceil", [x]) => x.ceil(),
        ("trunc", [x]) => x.trunc(),
        ("round" | "roundEven", [x]) => x.round_ties_even(),
        ("fract", [x]) => x - x.floor(),
        ("mod", [x, y]) => x - y * f64::from((x / y) as f32).floor(),
        ("min", [x, y]) => x.min(*y),
        ("max", [x, y]) => x.max(*y),
        ("clamp", [x, low, high]) => x.max(*low).min(*high),
        ("mix", [x, y, share]) => x * (1.0 - share) + y * share,
        ("step", [edge, x]) => (x >= edge).into(),
        ("smoothstep", [low, high, x]) => {
            let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        _ => return None,
    })
}
