//! The most rounds that a loop can make, where its source shows that.
//!
//! It does where some counter moves one way in every round, and either a test ends the loop when
//! the counter passes a bound, or the counter indexes an array.

use super::interval::Interval;
use super::round::Round;
use super::writer::Writer;
use crate::shader::syntax::{
    Change, ExprId, ExprKind, Loop, Operator, Statement, StatementKind, Storage, Type, VariableId,
    Write,
};

/// The highest ceiling. A float counts exactly up to here, and some GPUs' ints are floats.
pub(super) const HIGHEST: u32 = 1 << 24;

/// How many tests of one loop, and how many changes to one counter, are looked at.
const LOOKED_AT: usize = 32;

/// The least that a counter moves in one round.
#[derive(Clone, Copy)]
enum Pace {
    Adds(f64),
    Multiplies(f64),
}

impl<'t> Writer<'t> {
    pub(super) fn proven_ceiling(&mut self, it: &Loop) -> Option<u32> {
        let round = self.round(it);
        let mut ceilings = Vec::new();
        for test in round.tests.iter().take(LOOKED_AT) {
            let [a, b] = test.operands;
            for (comparison, sides) in [
                (test.comparison, [a, b]),
                (test.comparison.mirrored(), [b, a]),
            ] {
                let rounds = self.rounds_to_bound(it, &round, comparison, sides);
                ceilings.extend(rounds.map(|rounds| rounds + f64::from(test.is_late)));
            }
        }
        let tree = self.tree;
        let indices = round.certain.iter().flat_map(|&(root, is_late)| {
            tree.parts(root).filter_map(move |id| match tree[id].kind {
                ExprKind::Index(base, index) => match tree[index].kind {
                    ExprKind::Variable(counter) => Some((counter, tree[base].ty.length?, is_late)),
                    _ => None,
                },
                _ => None,
            })
        });
        for (counter, length, is_late) in indices.take(LOOKED_AT) {
            if let Some(Pace::Adds(step)) = self.pace(it, &round, counter) {
                ceilings.push((length as f64 / step.abs()).ceil() + f64::from(is_late));
            }
        }
        let least = ceilings.into_iter().filter(|&it| it <= HIGHEST.into());
        least.map(|it| it as u32).min()
    }

    /// The changes to a variable in a loop's condition, step and body.
    pub(super) fn writes_in(&self, it: &Loop, id: VariableId) -> &'t [Write] {
        let writes = &self.tree[id].writes;
        let before = |end: ExprId| writes.partition_point(|write| write.at < end);
        &writes[before(it.repeated.start)..before(it.repeated.end)]
    }

    fn pace(&mut self, it: &Loop, round: &Round, id: VariableId) -> Option<Pace> {
        let (counter, writes) = (&self.tree[id], self.writes_in(it, id));
        let is_new_in_each_round = counter
            .initialiser
            .is_some_and(|id| it.repeated.contains(&id));
        let is_private = matches!(counter.storage, Storage::Local | Storage::In);
        if is_new_in_each_round || !is_private || counter.ty.size()? > 1 || writes.len() > LOOKED_AT
        {
            return None;
        }
        let is_certain = |write: &Write| {
            let holds =
                |root: ExprId| self.tree.parts(root).next() <= Some(write.at) && write.at <= root;
            round.certain.iter().any(|&(root, _)| holds(root))
        };
        if let [only] = writes
            && let Change::Apply(operator @ (Operator::Multiply | Operator::Divide), Some(by)) =
                only.change
        {
            // An int that grows by a fraction may not grow at all, but GLSL has no such product.
            let factor = self
                .intervals
                .of(by)
                .only()
                .filter(|&it| it > 0.0 && is_certain(only))?;
            return Some(Pace::Multiplies(match operator {
                Operator::Multiply => factor,
                _ => factor.recip(),
            }));
        }
        let (mut up, mut down) = (Some(0.0), Some(0.0));
        for write in writes {
            let (addend, share) = (
                self.intervals.addend(write.change)?,
                f64::from(is_certain(write)),
            );
            up = up
                .filter(|_| addend.min >= 0.0)
                .map(|sum| sum + share * addend.min);
            down = down
                .filter(|_| addend.max <= 0.0)
                .map(|sum| sum + share * addend.max);
        }
        up.into_iter()
            .chain(down)
            .find(|&sum| sum != 0.0)
            .map(Pace::Adds)
    }

    /// What a counter holds when a loop begins.
    fn start_of(&mut self, it: &Loop, id: VariableId) -> Interval {
        let given = match it.start.as_ref().map(|start| &start.kind) {
            Some(StatementKind::Variables(list)) if list[..] == [id] => self.tree[id].initialiser,
            Some(&StatementKind::Expression(root)) => match self.tree[root].kind {
                ExprKind::Assign(None, target, value) if self.tree.root(target) == Some(id) => {
                    Some(value)
                }
                _ => None,
            },
            _ => None,
        };
        match given {
            Some(value) => self.intervals.of(value),
            None => self.intervals.of_variable(id),
        }
    }

    /// How often `counter comparison bound` can hold.
    fn rounds_to_bound(
        &mut self,
        it: &Loop,
        round: &Round,
        comparison: Operator,
        [counter, bound]: [ExprId; 2],
    ) -> Option<f64> {
        let counter = match self.tree[counter].kind {
            ExprKind::Prefix(_, target) | ExprKind::Postfix(_, target) => target,
            _ => counter,
        };
        let ExprKind::Variable(id) = self.tree[counter].kind else {
            return None;
        };
        let (pace, is_int) = (self.pace(it, round, id)?, self.tree[id].ty == Type::INT);
        let (start, bound) = (self.start_of(it, id), self.intervals.of(bound));
        let rises = matches!(comparison, Operator::Less | Operator::AtMost);
        let falls = matches!(comparison, Operator::Greater | Operator::AtLeast);
        let steps = match pace {
            Pace::Adds(step) => {
                // Only a counter that takes every value is sure to meet its bound.
                let meets = comparison == Operator::NotEqual
                    && is_int
                    && matches!(self.writes_in(it, id), [only] if self.intervals.addend(only.change)?.only()?.abs() == 1.0);
                let (from, to) = match step > 0.0 {
                    true if rises || meets => (start.min, bound.max),
                    false if falls || meets => (start.max, bound.min),
                    _ => return None,
                };
                self.confine(it, id, Interval::new(from.min(to), from.max(to)), start);
                (to - from) / step
            }
            Pace::Multiplies(factor) => {
                let (from, to) = match factor > 1.0 {
                    true if rises => (start.min, bound.max),
                    // An int that is divided again and again passes 1 on its way to 0.
                    false if is_int && comparison == Operator::Greater && bound.min == 0.0 => {
                        (start.max, 1.0)
                    }
                    false if falls => (start.max, bound.min),
                    _ => return None,
                };
                (from > 0.0 && to > 0.0 && factor != 1.0).then(|| (to / from).log(factor) + 1.0)?
            }
        };
        let steps = Some(steps).filter(|it| it.is_finite())?.max(0.0);
        Some(match comparison {
            // Sums in `mediump` are coarse, and may take longer than exact ones.
            _ if !is_int => (steps * 1.125).ceil() + 1.0,
            Operator::AtMost | Operator::AtLeast => steps.floor() + 1.0,
            _ => steps.ceil(),
        })
    }

    /// Remembers how far a loop's own index goes, for the loops inside that count up to it.
    fn confine(&mut self, it: &Loop, id: VariableId, passed: Interval, start: Interval) {
        let declares = matches!(&it.start, Some(Statement { kind: StatementKind::Variables(list), .. }) if list[..] == [id]);
        if let ([only], true) = (&self.tree[id].writes[..], declares)
            && let Some(addend) = self.intervals.addend(only.change)
        {
            let min = passed.min.min(start.min) + addend.min.min(0.0);
            let max = passed.max.max(start.max) + addend.max.max(0.0);
            self.intervals.assume(id, Interval::new(min, max));
        }
    }
}
