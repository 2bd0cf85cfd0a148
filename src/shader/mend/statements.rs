//! Statements other than loops.

use super::writer::{Writer, as_statements};
use crate::shader::syntax::{ExprId, Statement, StatementKind, VariableId};

impl Writer<'_> {
    pub(super) fn statements(&mut self, list: &[Statement]) -> String {
        list.iter().map(|it| self.statement(it)).collect()
    }

    /// A statement in braces, since it may have become several.
    pub(super) fn braced(&mut self, statement: &Statement) -> String {
        match statement.kind {
            StatementKind::Block(_) => self.statement(statement),
            _ => format!("{{ {} }}", self.statement(statement)),
        }
    }

    pub(super) fn statement(&mut self, statement: &Statement) -> String {
        self.mark(statement.line)
            + &match statement.kind {
                StatementKind::Block(ref list) => format!("{{ {} }}", self.statements(list)),
                StatementKind::Variables(ref list) => as_statements(&self.locals(list)),
                StatementKind::Expression(id) => as_statements(&self.effects(id)),
                StatementKind::If(ref branches, ref otherwise) => {
                    self.branches(branches, otherwise.as_deref())
                }
                StatementKind::Loop(ref it) => self.repetition(statement.line, it),
                StatementKind::Return(value) => self.exit(value),
                StatementKind::Verbatim(tokens) => self.verbatim(tokens),
            }
    }

    /// The statements of a declaration, without their semicolons.
    pub(super) fn locals(&mut self, variables: &[VariableId]) -> Vec<String> {
        let mut statements: Vec<String> = Vec::new();
        let mut open_head = None;
        for &id in variables {
            let declared = self.declare(id);
            match statements.last_mut() {
                Some(last) if open_head.as_ref() == Some(&declared.head) => {
                    *last += &format!(", {}", declared.declarator);
                }
                _ => statements.push(format!("{} {}", declared.head, declared.declarator)),
            }
            open_head = declared.steps.is_empty().then_some(declared.head);
            statements.extend(declared.steps);
        }
        statements
    }

    fn branches(&mut self, list: &[(ExprId, Statement)], otherwise: Option<&Statement>) -> String {
        let mut parts = Vec::new();
        for (condition, body) in list {
            let condition = self.expression(*condition).text;
            parts.push(format!("if ({condition}) {}", self.braced(body)));
        }
        parts.extend(otherwise.map(|body| self.braced(body)));
        parts.join(" else ")
    }

    fn exit(&mut self, value: Option<ExprId>) -> String {
        match value {
            None => "return;".to_owned(),
            Some(value) if self.tree.holds_array(self.result) => {
                as_statements(&self.fill("$result", value)) + "return;"
            }
            Some(value) => format!("return {};", self.expression(value).text),
        }
    }
}
