//! Arrays as values. ES can only index an array or pass it to a function, and the same goes for a
//! struct that holds one, so these are built, copied and compared part by part.

use super::expressions::Written;
use super::writer::{Helper, Writer};
use crate::shader::finding::Gap;
use crate::shader::syntax::{Element, ExprId, ExprKind, Storage, Type};

impl Writer<'_> {
    /// The steps that give a value to a new variable, which the value cannot depend on.
    pub(super) fn fill(&mut self, target: &str, value: ExprId) -> Vec<String> {
        let expr = &self.tree[value];
        if let ExprKind::Construct(parts) = &expr.kind
            && self.tree.holds_array(expr.ty)
        {
            self.note(expr.line, Gap::WholeArray);
            let mut steps = Vec::new();
            for (at, &part) in parts.iter().enumerate() {
                let selector = match (expr.ty.element, expr.ty.length) {
                    (Element::Struct(id), None) if at < self.tree[id].members.len() => {
                        format!(".{}", self.tree[id].members[at].name)
                    }
                    _ => format!("[{at}]"),
                };
                steps.extend(self.fill(&format!("{target}{selector}"), part));
            }
            return steps;
        }
        let Written {
            mut steps, text, ..
        } = self.expression(value);
        steps.push(self.copy(expr.ty, target, &text));
        steps
    }

    /// A constructor of something that holds an array.
    pub(super) fn construct_array(&mut self, id: ExprId) -> Written {
        let result = self.temporary(self.tree[id].ty);
        Written::after(self.fill(&result, id), result)
    }

    /// The step `target = value`.
    pub(super) fn copy(&mut self, ty: Type, target: &str, value: &str) -> String {
        if !self.tree.holds_array(ty) {
            return format!("{target} = {value}");
        }
        self.note(self.line, Gap::WholeArray);
        let helper = Helper {
            parameters: vec![(Storage::Out, ty), (Storage::In, ty)],
            ..Helper::new("copy", Type::VOID, &[])
        };
        let name = self.helper(helper, |this| this.for_each_part(ty, Self::copy));
        format!("{name}({target}, {value})")
    }

    /// The function that stands for `==` on a type, if ES needs one.
    pub(super) fn equality_helper(&mut self, ty: Type) -> Option<String> {
        if self.tree.holds_array(ty) {
            self.note(self.line, Gap::WholeArray);
        } else if !ty.is_oblong() {
            return None;
        }
        let compare = |this: &mut Self, ty: Type, a: &str, b: &str| match this.equality_helper(ty) {
            Some(equal) => format!("$r = $r && {equal}({a}, {b})"),
            None => format!("$r = $r && {a} == {b}"),
        };
        Some(
            self.helper(Helper::new("equal", Type::BOOL, &[ty, ty]), |this| {
                format!(
                    "bool $r = true; {} return $r;",
                    this.for_each_part(ty, compare)
                )
            }),
        )
    }

    /// Statements that take a step with each pair of elements or members of `$x` and `$y`.
    fn for_each_part(
        &mut self,
        ty: Type,
        step: impl Fn(&mut Self, Type, &str, &str) -> String,
    ) -> String {
        match (ty.indexed(), ty.element) {
            (Some((each, count)), _) => {
                let [a, b] = ["$x", "$y"].map(|whole| super::places::element(ty, whole, "$k"));
                format!(
                    "for (int $k = 0; $k < {count}; $k++) {};",
                    step(self, each, &a, &b)
                )
            }
            (None, Element::Struct(id)) => (self.tree[id].members.iter())
                .map(|it| {
                    step(
                        self,
                        it.ty,
                        &format!("$x.{}", it.name),
                        &format!("$y.{}", it.name),
                    ) + ";"
                })
                .collect(),
            (None, _) => String::new(),
        }
    }
}
