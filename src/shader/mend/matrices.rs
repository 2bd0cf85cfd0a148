//! Constructors, and what ES lacks for matrices.
//!
//! A matrix that is not square lies in the top left of a square one. The rest of that is never
//! read, so operators that work component by component stay as they are.

use super::calls::Callee;
use super::expressions::Written;
use super::writer::{Helper, Known, Writer, parameter};
use crate::shader::finding::Gap;
use crate::shader::syntax::{ExprId, Type, arrange, product_terms};

impl Writer<'_> {
    /// A constructor call with one argument for each component or member.
    pub(super) fn composed(&self, ty: Type, mut parts: Vec<String>) -> String {
        if let Some((columns, rows)) = ty.shape() {
            let side = columns.max(rows);
            let at = |k: usize| match (k / side, k % side) {
                (column, row) if column < columns && row < rows => {
                    parts[column * rows + row].clone()
                }
                _ => "0.0".to_owned(),
            };
            parts = (0..side * side).map(at).collect();
        }
        format!("{}({})", self.type_name(ty.element), parts.join(", "))
    }

    pub(super) fn construct(&mut self, id: ExprId, arguments: &[ExprId]) -> Written {
        let ty = self.tree[id].ty;
        if self.tree.holds_array(ty) {
            return self.construct_array(id);
        }
        let types: Vec<_> = arguments
            .iter()
            .map(|&it| self.tree[it].used_type())
            .collect();
        let callee = match self.constructor_helper(ty, &types) {
            Some(helper) => Callee::pure(helper, ty, Known::AtRunTime),
            None => Callee::pure(self.type_name(ty.element), ty, Known::Constant),
        };
        self.call(&callee, arguments)
    }

    fn constructor_helper(&mut self, ty: Type, arguments: &[Type]) -> Option<String> {
        let first = *arguments.first()?;
        let resizes = ty.shape().is_some() && first.shape().is_some();
        let is_needed = resizes || ty.is_oblong() || arguments.iter().any(|it| it.is_oblong());
        if !is_needed || ty.scalar().is_none() || arguments.iter().any(|it| it.scalar().is_none()) {
            return None;
        }
        let given = arguments
            .iter()
            .enumerate()
            .flat_map(|(at, &ty)| components(at, ty));
        let parts = arrange(ty, first, given.collect(), ["0.0", "1.0"].map(String::from))?;
        if resizes {
            self.note(self.line, Gap::MatrixFromMatrix);
        }
        Some(self.formula(Helper::new("make", ty, arguments), || parts))
    }

    /// The function for a matrix times a matrix or a vector.
    pub(super) fn product(&mut self, types @ [left, right]: [Type; 2]) -> Option<String> {
        let (ty, terms) = product_terms(left, right)?;
        Some(self.formula(Helper::new("times", ty, &types), || {
            let (x, y) = (components(0, left), components(1, right));
            let term = |&[l, r]: &[usize; 2]| format!("{} * {}", x[l], y[r]);
            let sum = |pairs: &Vec<_>| pairs.iter().map(term).collect::<Vec<_>>().join(" + ");
            terms.iter().map(sum).collect()
        }))
    }

    pub(super) fn matrix_function(&mut self, name: &str, ty: Type, of: &[Type]) -> Option<String> {
        let (columns, rows) = ty.shape().or(of.first()?.shape())?;
        let each = |part: &dyn Fn(usize, usize) -> String| -> Vec<_> {
            (0..columns * rows)
                .map(|at| part(at / rows, at % rows))
                .collect()
        };
        let all: Vec<_> = (0..rows).collect();
        Some(match name {
            "transpose" => self.formula(Helper::new("transpose", ty, of), || {
                each(&|column, row| format!("$x[{row}][{column}]"))
            }),
            "outerProduct" => self.formula(Helper::new("outer", ty, of), || {
                each(&|column, row| format!("$x[{row}] * $y[{column}]"))
            }),
            "determinant" => self.formula(Helper::new("determinant", ty, of), || {
                vec![determinant(&all, &all)]
            }),
            "inverse" => self.helper(Helper::new("inverse", ty, of), |this| {
                let cofactor = |column: usize, row: usize| {
                    let minor = determinant(&without(&all, row), &without(&all, column));
                    format!("{}({minor})", sign(column + row))
                };
                let adjugate = this.composed(ty, each(&cofactor));
                format!("return {adjugate} / ({});", determinant(&all, &all))
            }),
            _ => return None,
        })
    }

    /// A helper that has an expression for each component of its result.
    fn formula(&mut self, helper: Helper, parts: impl FnOnce() -> Vec<String>) -> String {
        let ty = helper.result;
        self.helper(helper, |this| {
            format!("return {};", this.composed(ty, parts()))
        })
    }
}

/// Each component of a helper's parameter, by columns.
fn components(at: usize, ty: Type) -> Vec<String> {
    let name = parameter(at);
    let each = |k: usize| match (ty.shape(), ty.size()) {
        (Some((_, rows)), _) => format!("{name}[{}][{}]", k / rows, k % rows),
        (_, Some(1)) => name.clone(),
        _ => format!("{name}[{k}]"),
    };
    (0..ty.element.components()).map(each).collect()
}

/// The determinant of some columns and rows of `$x`, expanded along the first column.
fn determinant(columns: &[usize], rows: &[usize]) -> String {
    let [first, others @ ..] = columns else {
        return "1.0".to_owned();
    };
    let term = |(at, row): (usize, &usize)| {
        let minor = determinant(others, &without(rows, at));
        format!(" {} $x[{first}][{row}] * ({minor})", sign(at))
    };
    rows.iter().enumerate().map(term).collect()
}

fn without(list: &[usize], at: usize) -> Vec<usize> {
    [&list[..at], &list[at + 1..]].concat()
}

fn sign(power: usize) -> char {
    if power.is_multiple_of(2) { '+' } else { '-' }
}
