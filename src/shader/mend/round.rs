//! What is sure to happen in each round of a loop.

use super::writer::Writer;
use crate::shader::syntax::{
    ExprId, ExprKind, Loop, LoopKeyword, Operator, Statement, StatementKind,
};

/// A comparison that holds for as long as a loop goes on.
pub(super) struct Test {
    pub comparison: Operator,
    pub operands: [ExprId; 2],
    /// A round may begin without it.
    pub is_late: bool,
}

/// What happens in every round of a loop that goes on to another.
#[derive(Default)]
pub(super) struct Round {
    pub tests: Vec<Test>,
    /// Expressions of which every part is evaluated, and whether the loop may have ended before.
    pub certain: Vec<(ExprId, bool)>,
}

impl Writer<'_> {
    pub(super) fn round(&self, it: &Loop) -> Round {
        let mut round = Round::default();
        let is_late = it.keyword == LoopKeyword::Do;
        for part in it
            .condition
            .iter()
            .flat_map(|&it| self.split(it, Operator::And))
        {
            round.certain.push((part, true));
            if let ExprKind::Binary(comparison, a, b) = self.tree[part].kind {
                round.tests.push(Test {
                    comparison,
                    operands: [a, b],
                    is_late,
                });
            }
        }
        round.certain.extend(it.step.map(|step| (step, true)));
        let is_reached = |id: &ExprId| it.first_continue.is_none_or(|first| *id < first);
        let mut may_have_ended = false;
        for statement in flattened(&it.body) {
            let expressions = match &statement.kind {
                StatementKind::Expression(id) => vec![*id],
                StatementKind::Variables(list) => list
                    .iter()
                    .filter_map(|&id| self.tree[id].initialiser)
                    .collect(),
                StatementKind::If(branches, _) if is_reached(&branches[0].0) => {
                    let (condition, body) = &branches[0];
                    let exits = self.split(*condition, Operator::Or).into_iter();
                    let exits = exits.filter(|_| flattened(body).first().is_some_and(ends_loop));
                    round.tests.extend(exits.filter_map(|id| self.negation(id)));
                    Vec::new()
                }
                _ => Vec::new(),
            };
            may_have_ended |= expressions.is_empty();
            let reached = expressions.into_iter().filter(is_reached);
            round.certain.extend(reached.map(|id| (id, may_have_ended)));
        }
        let is_conditional = |id: ExprId| {
            use Operator::{And, Or};
            matches!(
                self.tree[id].kind,
                ExprKind::Select(_) | ExprKind::Binary(And | Or, ..)
            )
        };
        round
            .certain
            .retain(|&(root, _)| !self.tree.parts(root).any(is_conditional));
        round
    }

    /// The operands of a chain such as `a && b && c`.
    fn split(&self, mut id: ExprId, joint: Operator) -> Vec<ExprId> {
        let mut operands = Vec::new();
        while let ExprKind::Binary(operator, left, right) = self.tree[id].kind
            && operator == joint
        {
            operands.push(right);
            id = left;
        }
        operands.push(id);
        operands
    }

    fn negation(&self, exit: ExprId) -> Option<Test> {
        let ExprKind::Binary(comparison, a, b) = self.tree[exit].kind else {
            return None;
        };
        Some(Test {
            comparison: comparison.negated()?,
            operands: [a, b],
            is_late: true,
        })
    }
}

/// The statements of a block, or the one statement.
fn flattened<'s, 't>(statement: &'s Statement<'t>) -> &'s [Statement<'t>] {
    match &statement.kind {
        StatementKind::Block(list) => list,
        _ => std::slice::from_ref(statement),
    }
}

fn ends_loop(statement: &Statement) -> bool {
    match statement.kind {
        StatementKind::Verbatim(tokens) => tokens[0].is("break"),
        StatementKind::Return(_) => true,
        _ => false,
    }
}
