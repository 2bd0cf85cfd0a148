//! Loops. Appendix A allows only `for (T i = constant; i < constant; i += constant)`, with a body
//! that leaves `i` alone. Any other loop becomes one of those that ends by `break`.

use super::Mending;
use super::writer::{Known, Writer, as_statements};
use crate::shader::finding::{Ceiling, Gap, LoopFault};
use crate::shader::syntax::{
    Change, ExprId, ExprKind, Loop, LoopKeyword, Operator, StatementKind, Type, VariableId,
};

/// The largest int that every fragment stage can hold.
const MEDIUMP_INT: u32 = 1023;

/// A loop's own index, where its start and its step never vary and nothing else changes it.
struct Stride {
    index: VariableId,
    start: f64,
    step: f64,
}

impl Writer<'_> {
    pub(super) fn repetition(&mut self, line: u32, it: &Loop) -> String {
        if self.target.mending < Mending::AppendixA {
            return self.as_written(it);
        }
        // This is asked of every loop, since it learns what inner loops need to know.
        let proven = self.proven_ceiling(it);
        let fault = match self.allowed_index(it) {
            Ok(index) => {
                self.known.insert(index, Known::WhenUnrolled);
                return self.as_written(it);
            }
            Err(fault) => fault,
        };
        let stride = self.stride(it);
        if let Some(stride) = &stride
            && let Some((comparison, bound)) = self.fixed_bound(it, stride.index)
        {
            self.note(line, Gap::Loop(fault, Ceiling::Needless));
            return self.header(stride, comparison, bound) + &self.braced(&it.body);
        }
        let rounds = proven.unwrap_or(self.default_ceiling);
        let ceiling = proven.map_or(Ceiling::Imposed(rounds), Ceiling::Proven);
        self.note(line, Gap::Loop(fault, ceiling));
        let has_pure_test = it.condition.is_none_or(|id| self.is_pure(id));
        stride
            .filter(|stride| has_pure_test && self.tree[stride.index].ty == Type::INT)
            .and_then(|stride| self.with_own_index(it, &stride, rounds))
            .unwrap_or_else(|| self.with_counter(it, rounds))
    }

    fn index_of(&self, it: &Loop) -> Option<VariableId> {
        match &it.start.as_ref()?.kind {
            StatementKind::Variables(list) => match list[..] {
                [only] if matches!(self.tree[only].ty, Type::INT | Type::FLOAT) => Some(only),
                _ => None,
            },
            _ => None,
        }
    }

    fn is_index(&self, id: ExprId, index: VariableId) -> bool {
        let expr = &self.tree[id];
        matches!(expr.kind, ExprKind::Variable(it) if it == index) && !expr.is_converted
    }

    fn is_pure(&self, id: ExprId) -> bool {
        use ExprKind::*;
        !self.tree.parts(id).any(|part| {
            let kind = &self.tree[part].kind;
            matches!(
                kind,
                Assign(..) | Prefix(..) | Postfix(..) | Call(..) | BuiltIn("modf", _)
            )
        })
    }

    fn is_constant_in_es(&mut self, id: ExprId) -> bool {
        let expr = &self.tree[id];
        expr.is_constant && (expr.value.is_some() || self.expression(id).known == Known::Constant)
    }

    /// The index of a loop that Appendix A allows.
    fn allowed_index(&mut self, it: &Loop) -> Result<VariableId, LoopFault> {
        if it.keyword != LoopKeyword::For {
            return Err(LoopFault::NotFor);
        }
        let index = self.index_of(it).ok_or(LoopFault::NoIndex)?;
        let (tree, name) = (self.tree, self.tree[index].name.to_owned());
        if !tree[index]
            .initialiser
            .is_some_and(|start| self.is_constant_in_es(start))
        {
            return Err(LoopFault::Start(name));
        }
        match it.condition.map(|id| &tree[id].kind) {
            Some(&ExprKind::Binary(operator, left, bound))
                if operator.is_comparison()
                    && self.is_index(left, index)
                    && self.is_constant_in_es(bound) => {}
            _ => return Err(LoopFault::Bound(name)),
        }
        match it.step.map(|id| &tree[id].kind) {
            Some(&(ExprKind::Prefix(_, target) | ExprKind::Postfix(_, target)))
                if self.is_index(target, index) => {}
            Some(&ExprKind::Assign(Some(Operator::Add | Operator::Subtract), target, step))
                if self.is_index(target, index) && self.is_constant_in_es(step) => {}
            _ => return Err(LoopFault::Step(name)),
        }
        match tree[index].writes.len() {
            1 => Ok(index),
            _ => Err(LoopFault::Changed(name)),
        }
    }

    /// The value of an expression that has only one, and no effects. It may be made of variables.
    fn fixed(&mut self, id: ExprId) -> Option<f64> {
        self.intervals.of(id).only().filter(|_| self.is_pure(id))
    }

    fn stride(&mut self, it: &Loop) -> Option<Stride> {
        let index = self.index_of(it)?;
        let [write] = self.tree[index].writes[..] else {
            return None;
        };
        let is_pure = !matches!(write.change, Change::Apply(_, Some(by)) if !self.is_pure(by));
        let step = self.intervals.addend(write.change)?.only()?;
        (Some(write.at) == it.step && is_pure && step != 0.0).then_some(Stride {
            index,
            start: self.fixed(self.tree[index].initialiser?)?,
            step,
        })
    }

    fn fixed_bound(&mut self, it: &Loop, index: VariableId) -> Option<(Operator, f64)> {
        match self.tree[it.condition?].kind {
            ExprKind::Binary(operator, ..) if !operator.is_comparison() => None,
            ExprKind::Binary(operator, left, right) if self.is_index(left, index) => {
                Some((operator, self.fixed(right)?))
            }
            ExprKind::Binary(operator, left, right) if self.is_index(right, index) => {
                Some((operator.mirrored(), self.fixed(left)?))
            }
            _ => None,
        }
    }

    /// A header that Appendix A allows, with the user's own index.
    fn header(&mut self, stride: &Stride, comparison: Operator, bound: f64) -> String {
        self.known.insert(stride.index, Known::WhenUnrolled);
        let index = &self.tree[stride.index];
        let [start, bound, step] =
            [stride.start, bound, stride.step].map(|it| self.literal(index.ty, &[it]));
        let (name, declared) = (
            index.name,
            self.typed(index.precision, index.ty, index.name),
        );
        format!("for ({declared} = {start}; {name} {comparison} {bound}; {name} += {step})")
    }

    fn condition(&mut self, it: &Loop) -> String {
        it.condition
            .map_or("true".to_owned(), |id| self.expression(id).text)
    }

    /// The statements that start a loop, without their semicolons.
    fn start(&mut self, it: &Loop) -> Vec<String> {
        match it.start.as_ref().map(|start| &start.kind) {
            Some(StatementKind::Variables(list)) => self.locals(list),
            Some(&StatementKind::Expression(id)) => vec![self.effects(id).join(", ")],
            _ => Vec::new(),
        }
    }

    fn as_written(&mut self, it: &Loop) -> String {
        let mut start = self.start(it);
        let condition = self.condition(it);
        let step = match it.step.map(|id| (id, &self.tree[id].kind)) {
            // Appendix A lists `i++` and not `++i`, and some validators take it at its word.
            Some((_, &ExprKind::Prefix(sign, index)))
                if self.target.mending == Mending::AppendixA =>
            {
                self.is_changed = true;
                format!("{}{sign}{sign}", self.expression(index).text)
            }
            Some((id, _)) => self.effects(id).join(", "),
            None => String::new(),
        };
        let body = self.braced(&it.body);
        let text = match it.keyword {
            LoopKeyword::For => {
                let own = if start.len() == 1 {
                    start.remove(0)
                } else {
                    String::new()
                };
                format!("for ({own}; {condition}; {step}) {body}")
            }
            LoopKeyword::While => format!("while ({condition}) {body}"),
            LoopKeyword::Do => format!("do {body} while ({condition});"),
        };
        match start.is_empty() {
            true => text,
            false => format!("{{ {} {text} }}", as_statements(&start)),
        }
    }

    /// Lets the index itself count to the ceiling, so that it may still index arrays.
    fn with_own_index(&mut self, it: &Loop, stride: &Stride, rounds: u32) -> Option<String> {
        let last = stride.start + stride.step * (f64::from(rounds) - 1.0);
        if last.abs() > MEDIUMP_INT.into() {
            return None;
        }
        let comparison = if stride.step > 0.0 {
            Operator::AtMost
        } else {
            Operator::AtLeast
        };
        let (header, condition) = (self.header(stride, comparison, last), self.condition(it));
        Some(format!(
            "{header} {{ if (!({condition})) break; {} }}",
            self.braced(&it.body)
        ))
    }

    /// Counts the rounds in a new index. Each round begins with the step and the test that ended
    /// the one before, so `continue` still reaches them, and one more round holds the last pair.
    fn with_counter(&mut self, it: &Loop, rounds: u32) -> String {
        let start = as_statements(&self.start(it));
        let (round, condition) = (self.new_name("round"), self.condition(it));
        // Starting below zero doubles how far a `mediump` int can count.
        let first = if rounds < MEDIUMP_INT {
            0
        } else {
            -i64::from(rounds / 2)
        };
        let (last, is_later) = (first + i64::from(rounds), format!("{round} > {first}"));
        let step = it.step.map_or(String::new(), |id| {
            format!("if ({is_later}) {{ {} }}", as_statements(&self.effects(id)))
        });
        let ends = match it.keyword {
            LoopKeyword::Do => format!("{is_later} && !({condition})"),
            _ => format!("!({condition})"),
        };
        format!(
            "{{ {start} for (highp int {round} = {first}; {round} <= {last}; {round}++) \
             {{ {step} if ({ends} || {round} == {last}) break; {} }} }}",
            self.braced(&it.body)
        )
    }
}
