//! The parser's place in the code, and the names that are in scope there.

use rustc_hash::FxHashMap;

use super::built_ins::variable_type;
use super::{
    ExprId, FunctionId, Item, Storage, StructId, Tokens, Tree, Type, Variable, VariableId,
};
use crate::limits;
use crate::shader::constant::NESTING;
use crate::shader::declaration::statements;
use crate::shader::finding::{Finding, Gap};
use crate::shader::names::is_reserved_in_webgl;
use crate::shader::source::Problem;
use crate::shader::token::Token;

/// How many operators, or branches of an `if`, may follow each other. Drivers recurse over them.
pub(super) const CHAIN: usize = 2000;

/// Parses a stage. The only error is code that nests too deeply to be given to a driver.
pub(in crate::shader) fn parse(tokens: Tokens<'_>) -> Result<Tree<'_>, Problem> {
    Parser::run(tokens)
}

/// Why parsing stopped.
pub(super) enum Stop {
    Syntax(Problem),
    TooDeep(u32),
}

pub(super) type Parsed<T> = Result<T, Stop>;

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Variable(VariableId),
    Struct(StructId),
}

pub(super) struct Parser<'t> {
    pub tree: Tree<'t>,
    pub rest: Tokens<'t>,
    /// The line of the last token that was read.
    pub line: u32,
    /// The result type of the function that is being read. `None` outside functions.
    pub result: Option<Type>,
    /// For each loop that is being read, its [`first_continue`](super::Loop::first_continue).
    pub continues: Vec<Option<ExprId>>,
    pub overloads: FxHashMap<&'t str, Vec<FunctionId>>,
    pub signatures: FxHashMap<(&'t str, Vec<Type>), FunctionId>,
    pub members: FxHashMap<(StructId, &'t str), usize>,
    /// How many more components of constants may be worked out. Structs of structs multiply.
    pub value_budget: usize,
    /// For each name, its meanings from the outermost scope to the innermost.
    symbols: FxHashMap<&'t str, Vec<Symbol>>,
    declared: Vec<&'t str>,
    depth: usize,
}

impl<'t> Parser<'t> {
    fn run(tokens: Tokens<'t>) -> Result<Tree<'t>, Problem> {
        let mut parser = Self {
            tree: Tree::default(),
            rest: &[],
            line: 0,
            result: None,
            continues: Vec::new(),
            overloads: FxHashMap::default(),
            signatures: FxHashMap::default(),
            members: FxHashMap::default(),
            value_budget: 2 * limits::SHADER_BYTES as usize,
            symbols: FxHashMap::default(),
            declared: Vec::new(),
            depth: 0,
        };
        for statement in statements(tokens) {
            (parser.rest, parser.result) = (statement, None);
            let (items, findings) = (parser.tree.items.len(), parser.tree.findings.len());
            match parser.item() {
                Ok(()) => {}
                Err(Stop::Syntax(problem)) => {
                    parser.tree.items.truncate(items);
                    parser.tree.findings.truncate(findings);
                    parser.tree.items.push(Item::Unparsed(statement));
                    parser.tree.syntax_errors.push(problem);
                }
                Err(Stop::TooDeep(line)) => {
                    let message = format!(
                        "this nests deeper than the limit of {NESTING}, or chains more than \
                         {CHAIN} operators or branches; split it with variables or functions"
                    );
                    return Err(Problem::new(line, message));
                }
            }
        }
        Ok(parser.tree)
    }

    /// The text of the next token, or nothing at the end.
    pub fn peek(&self) -> &'t str {
        self.rest.first().map_or("", |token| &token.text)
    }

    pub fn next(&mut self) -> Parsed<&'t Token<'t>> {
        let token = self.rest.split_off_first();
        let token = token.ok_or_else(|| self.unexpected())?;
        self.line = token.line;
        Ok(token)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.peek() == text && self.next().is_ok()
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        match self.eat(text) {
            true => Ok(()),
            false => Err(self.unexpected()),
        }
    }

    /// Reads a name that is being declared.
    pub fn name(&mut self) -> Parsed<&'t str> {
        if !self.rest.first().is_some_and(Token::is_word) {
            return Err(self.unexpected());
        }
        let name = &*self.next()?.text;
        if is_reserved_in_webgl(name) {
            self.note(Gap::ReservedName(name.to_owned()));
        }
        Ok(name)
    }

    /// Reads up to and including the next semicolon.
    pub fn through_semicolon(&mut self) -> Parsed<Tokens<'t>> {
        let start = self.rest;
        while !self.next()?.is(";") {}
        Ok(&start[..start.len() - self.rest.len()])
    }

    pub fn unexpected(&self) -> Stop {
        Stop::Syntax(match self.rest.first() {
            Some(token) => Problem::new(token.line, format!("`{}` cannot come here", token.text)),
            None => Problem::new(self.line, "the code ends too early"),
        })
    }

    pub fn note(&mut self, gap: Gap) {
        self.tree.findings.push(Finding::new(self.line, gap));
    }

    /// Parses one level further in, unless that is too deep for the stack.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == NESTING {
            return Err(Stop::TooDeep(self.line));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses, then forgets the names that were declared meanwhile.
    pub fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = self.declared.len();
        let parsed = parse(self);
        for name in self.declared.drain(outer..) {
            self.symbols.entry(name).or_default().pop();
        }
        parsed
    }

    pub fn declare(&mut self, name: &'t str, symbol: Symbol) {
        self.symbols.entry(name).or_default().push(symbol);
        self.declared.push(name);
    }

    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(name)?.last().copied()
    }

    /// A variable on the current line, with no qualifiers. It is not yet in the tree.
    pub fn plain_variable(&self, name: &'t str, ty: Type, storage: Storage) -> Variable<'t> {
        Variable {
            name,
            line: self.line,
            ty,
            storage,
            precision: None,
            is_const: false,
            is_invariant: false,
            hides: self.symbol(name).is_some(),
            initialiser: None,
            writes: Vec::new(),
        }
    }

    pub fn add_variable(&mut self, variable: Variable<'t>) -> VariableId {
        self.tree.variables.push(variable);
        VariableId(self.tree.variables.len() - 1)
    }

    /// The variable that a name means here. Built-ins join the tree when they are first used.
    pub fn variable(&mut self, name: &'t str) -> Option<VariableId> {
        match self.symbol(name) {
            Some(Symbol::Variable(id)) => return Some(id),
            Some(Symbol::Struct(_)) => return None,
            None => {}
        }
        let storage = match name.starts_with("gl_") {
            true => Storage::BuiltIn,
            false => Storage::Uniform,
        };
        let id = self.add_variable(Variable {
            is_const: name.starts_with("gl_Max"),
            ..self.plain_variable(name, variable_type(name)?, storage)
        });
        self.symbols.insert(name, vec![Symbol::Variable(id)]);
        Some(id)
    }
}
