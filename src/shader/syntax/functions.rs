//! Parsing prototypes and definitions of functions.

use super::declarations::Head;
use super::parser::{Parsed, Parser, Stop};
use super::{Function, FunctionId, Item, Storage};
use crate::shader::finding::Gap;
use crate::shader::source::Problem;

impl<'t> Parser<'t> {
    /// Reads a prototype or a definition, from its name on.
    pub(super) fn function(&mut self, head: Head<'t>) -> Parsed<()> {
        let (name, line, is_local) = (self.name()?, self.line, self.result.is_some());
        self.expect("(")?;
        self.scoped(|this| {
            let parameters = this.parenthesised(|this| {
                let head = this.head(Storage::In)?;
                this.declarator(head)
            })?;
            let id = this.add_function(Function {
                name,
                line,
                result: head.ty,
                precision: head.precision,
                parameters,
                body: None,
                last_line: line,
            })?;
            if is_local {
                this.note(Gap::Spelling("prototypes inside a function"));
            }
            if is_local || this.peek() == ";" {
                this.tree.items.push(Item::Prototype(id));
                return this.expect(";");
            }
            this.result = Some(head.ty);
            this.expect("{")?;
            this.tree.functions[id.0].body = Some(this.block()?);
            this.tree.functions[id.0].last_line = this.line;
            this.tree.items.push(Item::Definition(id));
            Ok(())
        })
    }

    /// Lists a function, or lets it take the place of its prototype.
    fn add_function(&mut self, new: Function<'t>) -> Parsed<FunctionId> {
        let types = new.parameters.iter().map(|&id| self.tree[id].ty).collect();
        let next = FunctionId(self.tree.functions.len());
        let id = *self.signatures.entry((new.name, types)).or_insert(next);
        if id == next {
            self.overloads.entry(new.name).or_default().push(id);
            self.tree.functions.push(new);
        } else if self.peek() == "{" {
            if self.tree[id].body.is_some() {
                let message = format!("`{}` is defined twice", new.name);
                return Err(Stop::Syntax(Problem::new(new.line, message)));
            }
            for (old, new) in self.tree[id].parameters.clone().iter().zip(&new.parameters) {
                let calls = std::mem::take(&mut self.tree.variables[old.0].writes);
                self.tree.variables[new.0].writes = calls;
            }
            self.tree.functions[id.0] = new;
        }
        Ok(id)
    }
}
