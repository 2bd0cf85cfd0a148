//! Parsing the declarations of variables, structs and functions.

use super::parser::{Parsed, Parser, Stop, Symbol};
use super::{Element, Item, Member, Storage, Struct, StructId, Type, Variable, VariableId};
use crate::shader::constant::NESTING;
use crate::shader::declaration::{bracketed, is_qualifier};
use crate::shader::finding::Gap;
use crate::shader::source::Problem;

/// The length of an array that is declared with `[]`, until its initialiser gives it one.
pub(super) const UNSIZED: Option<usize> = Some(0);

/// What precedes the names of a declaration.
#[derive(Clone, Copy)]
pub(super) struct Head<'t> {
    pub ty: Type,
    storage: Storage,
    pub precision: Option<&'t str>,
    is_const: bool,
    is_invariant: bool,
}

impl<'t> Parser<'t> {
    pub(super) fn item(&mut self) -> Parsed<()> {
        let item = match self.rest {
            [first, ..] if first.is("precision") => Item::Verbatim(self.through_semicolon()?),
            [first, name, ..] if first.is("invariant") && !is_qualifier(name) => {
                Item::Verbatim(self.through_semicolon()?)
            }
            [only] if only.is(";") => {
                self.next()?;
                self.note(Gap::Spelling("semicolon by itself outside a function"));
                return Ok(());
            }
            _ => Item::Variables(self.declaration(Storage::Global)?),
        };
        if !matches!(&item, Item::Variables(none) if none.is_empty()) {
            self.tree.items.push(item);
        }
        match self.rest {
            [] => Ok(()),
            _ => Err(self.unexpected()),
        }
    }

    /// Tells `float x` and `float[2] x` from `float(x)` and `float[2](x, y)`.
    pub(super) fn at_declaration(&self) -> bool {
        let Some((first, rest)) = self.rest.split_first() else {
            return false;
        };
        if self.element_named(&first.text).is_none() {
            return first.is("struct") || is_qualifier(first) && !first.is("centroid");
        }
        let (_, rest) = bracketed(rest, "[");
        !rest.first().is_some_and(|next| next.is("("))
    }

    /// Reads a whole declaration. Structs and functions become items, and variables are returned.
    pub(super) fn declaration(&mut self, storage: Storage) -> Parsed<Vec<VariableId>> {
        let head = self.head(storage)?;
        let mut variables = Vec::new();
        if self.rest.get(1).is_some_and(|second| second.is("(")) {
            self.function(head)?;
        } else if !self.eat(";") {
            variables = self.separated(|this| this.declarator(head))?;
            self.expect(";")?;
        }
        Ok(variables)
    }

    /// Reads one thing or more, with commas between them.
    pub(super) fn separated<T>(
        &mut self,
        mut parse: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut list = vec![parse(self)?];
        while self.eat(",") {
            list.push(parse(self)?);
        }
        Ok(list)
    }

    /// Reads what is left of a list of parameters or arguments after its `(`.
    pub(super) fn parenthesised<T>(
        &mut self,
        parse: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let list = match self.eat("void") || self.peek() == ")" {
            true => Vec::new(),
            false => self.separated(parse)?,
        };
        self.expect(")")?;
        Ok(list)
    }

    /// Reads the declaration in `while (bool more = …)`, up to the `=`.
    pub(super) fn condition_variable(&mut self) -> Parsed<VariableId> {
        let head = self.head(Storage::Local)?;
        let name = self.name()?;
        let id = self.add_variable(self.headed(head, name));
        self.declare(name, Symbol::Variable(id));
        self.note(Gap::Spelling("declarations in a loop's condition"));
        Ok(id)
    }

    pub(super) fn head(&mut self, storage: Storage) -> Parsed<Head<'t>> {
        let mut head = Head {
            ty: Type::VOID,
            storage,
            precision: None,
            is_const: false,
            is_invariant: false,
        };
        loop {
            match (self.peek(), storage) {
                ("const", _) => head.is_const = true,
                (word @ ("lowp" | "mediump" | "highp"), _) => head.precision = Some(word),
                ("invariant", Storage::Global) => head.is_invariant = true,
                ("centroid", Storage::Global) => self.note(Gap::Spelling("`centroid`")),
                ("uniform", Storage::Global) => head.storage = Storage::Uniform,
                ("attribute", Storage::Global) => head.storage = Storage::Attribute,
                ("varying", Storage::Global) => head.storage = Storage::Varying,
                ("in", Storage::In) => {}
                ("out", Storage::In) => head.storage = Storage::Out,
                ("inout", Storage::In) => head.storage = Storage::InOut,
                _ => break,
            }
            self.next()?;
        }
        head.ty = match self.eat("struct") {
            true => Element::Struct(self.nested(Self::structure)?).into(),
            false => self.type_name()?,
        };
        if head.ty.length.is_some() {
            self.note(Gap::WholeArray);
        }
        Ok(head)
    }

    pub(super) fn element_named(&self, word: &str) -> Option<Element> {
        Element::named(word).or_else(|| match self.symbol(word)? {
            Symbol::Struct(id) => Some(Element::Struct(id)),
            Symbol::Variable(_) => None,
        })
    }

    /// Reads a type such as `vec2` or `vec2[4]`.
    pub(super) fn type_name(&mut self) -> Parsed<Type> {
        let word = self.peek();
        let element = self.element_named(word).ok_or_else(|| self.unexpected())?;
        self.next()?;
        match element {
            Element::Matrix { .. } if word.contains('x') => self.note(Gap::Matrix(word.to_owned())),
            Element::Sampler("sampler1D" | "sampler1DShadow" | "sampler2DRect") => {
                self.note(Gap::Sampler(word.to_owned()));
            }
            _ => {}
        }
        self.with_length(element.into())
    }

    /// Makes a type an array, if brackets come next.
    fn with_length(&mut self, ty: Type) -> Parsed<Type> {
        if ty.length.is_some() || !self.eat("[") {
            return Ok(ty);
        }
        let mut length = UNSIZED;
        if self.peek() != "]" {
            let id = self.assignment()?;
            if self.tree.parts(id).any(|part| self.is_beyond_es(part)) {
                self.note(Gap::Spelling("such array lengths"));
            }
            length = match (self.tree[id].ty, self.tree[id].value.as_deref()) {
                (Type::INT, Some(&[length])) if length >= 1.0 => Some(length as usize),
                _ => return Err(self.unknown_length()),
            };
        }
        self.expect("]")?;
        Ok(Type { length, ..ty })
    }

    fn unknown_length(&self) -> Stop {
        let message = "this array needs a length that is a constant int above 0";
        Stop::Syntax(Problem::new(self.line, message))
    }

    fn headed(&self, head: Head<'t>, name: &'t str) -> Variable<'t> {
        Variable {
            precision: head.precision,
            is_const: head.is_const,
            is_invariant: head.is_invariant,
            ..self.plain_variable(name, head.ty, head.storage)
        }
    }

    pub(super) fn declarator(&mut self, head: Head<'t>) -> Parsed<VariableId> {
        let name = match (head.storage, self.peek()) {
            (Storage::In | Storage::Out | Storage::InOut, "," | ")" | "[") => "",
            _ => self.name()?,
        };
        let mut variable = self.headed(head, name);
        variable.ty = self.with_length(head.ty)?;
        if self.eat("=") {
            let value = self.assignment()?;
            if variable.ty.length == UNSIZED {
                variable.ty.length = self.tree[value].ty.length.or(UNSIZED);
            }
            self.convert(value, variable.ty);
            variable.initialiser = Some(value);
        }
        if variable.ty.length == UNSIZED {
            return Err(self.unknown_length());
        }
        let id = self.add_variable(variable);
        self.declare(name, Symbol::Variable(id));
        Ok(id)
    }

    /// Reads what follows `struct`.
    fn structure(&mut self) -> Parsed<StructId> {
        let name = (self.peek() != "{").then(|| self.name()).transpose()?;
        let mut new = Struct {
            name: name.filter(|_| self.result.is_none()),
            line: self.line,
            members: Vec::new(),
            holds_array: false,
            holds_sampler: false,
            components: 0,
            depth: 1,
        };
        self.expect("{")?;
        while !self.eat("}") {
            if self.peek() == "struct" {
                self.note(Gap::Spelling("structs that are defined inside a struct"));
            }
            let Head { ty, precision, .. } = self.head(Storage::Local)?;
            for (name, ty) in self.separated(|this| Ok((this.name()?, this.with_length(ty)?)))? {
                new.members.push(Member {
                    name,
                    ty,
                    precision,
                    offset: new.components,
                });
                new.components = new.components.saturating_add(self.tree.components(ty));
                new.holds_array |= self.tree.holds_array(ty);
                new.holds_sampler |= self.tree.holds_sampler(ty);
            }
            if let Element::Struct(inner) = ty.element {
                new.depth = new.depth.max(self.tree[inner].depth + 1);
            }
            self.expect(";")?;
        }
        if new.depth > NESTING {
            return Err(Stop::TooDeep(self.line));
        }
        let id = StructId(self.tree.structs.len());
        let places = new.members.iter().enumerate();
        (self.members).extend(places.map(|(at, member)| ((id, member.name), at)));
        self.tree.structs.push(new);
        self.tree.items.push(Item::Struct(id));
        if let Some(name) = name {
            self.declare(name, Symbol::Struct(id));
        }
        Ok(id)
    }
}
