//! Variables, structs and functions, and the initial values that ES does not allow.

use super::InitialValue;
use super::writer::{Known, Writer, as_statements, brackets, keyword};
use crate::shader::finding::Gap;
use crate::shader::names::is_later_function;
use crate::shader::syntax::{
    Element, FunctionId, Item, Storage, StructId, Tokens, Type, VariableId, is_built_in_function,
};

/// Words that show a later GLSL where they stop the parser.
const LATER_SYNTAX: [&str; 9] = [
    "switch", "uint", "uvec2", "uvec3", "uvec4", "layout", "flat", "in", "out",
];

/// A variable's declaration, in the parts that a list of names shares and does not share.
pub(super) struct Declared {
    /// Such as `const vec2`.
    pub head: String,
    /// Such as `size = vec2(1.0)`.
    pub declarator: String,
    /// The steps that give it a value which the declarator could not.
    pub steps: Vec<String>,
}

impl Writer<'_> {
    pub(super) fn items(&mut self) {
        for item in &self.tree.items {
            let text = match *item {
                Item::Struct(id) => self.structure(id),
                Item::Variables(ref variables) => {
                    variables.iter().for_each(|&id| self.global(id));
                    continue;
                }
                Item::Prototype(id) => self.signature(id) + ";",
                Item::Definition(id) => {
                    self.definition(id);
                    continue;
                }
                Item::Verbatim(tokens) => self.verbatim(tokens),
                Item::Unparsed(tokens) => self.unparsed(tokens),
            };
            self.text += &text;
        }
    }

    fn unparsed(&mut self, tokens: Tokens) -> String {
        // Only at the start of a declaration are `in` and `out` foreign.
        let is_later = |at: usize| match &*tokens[at].text {
            "in" | "out" => at == 0,
            word => LATER_SYNTAX.contains(&word),
        };
        if let Some(token) = (0..tokens.len())
            .find(|&at| is_later(at))
            .map(|at| &tokens[at])
        {
            self.note(token.line, Gap::LaterSyntax(token.text.to_string()));
        }
        self.verbatim(tokens)
    }

    fn structure(&mut self, id: StructId) -> String {
        let (mark, name) = (
            self.mark(self.tree[id].line),
            self.type_name(Element::Struct(id)),
        );
        let members = self.tree[id].members.iter();
        let members: Vec<_> = members
            .map(|it| self.typed(it.precision, it.ty, it.name))
            .collect();
        format!("{mark}struct {name} {{ {} }};", as_statements(&members))
    }

    /// Steps go into a function right after the declaration, where names mean what they meant.
    fn global(&mut self, id: VariableId) {
        let Declared {
            head,
            declarator,
            steps,
        } = self.declare(id);
        let temporaries = self.take_temporaries();
        self.text += &format!("{head} {declarator};");
        if !steps.is_empty() {
            let name = self.new_name("start");
            self.text += &format!(
                "void {name}() {{ {temporaries} {} }}",
                as_statements(&steps)
            );
            self.starters += &format!("{name}();");
        }
    }

    pub(super) fn variable_name(&self, id: VariableId) -> String {
        let variable = &self.tree[id];
        // Its elements are assigned after the declaration, where the name would be its own.
        let is_filled = variable.initialiser.is_some() && self.tree.holds_array(variable.ty);
        match variable.hides && is_filled && variable.storage == Storage::Local {
            true => format!("$v{}_{}", id.0, variable.name),
            false => variable.name.to_owned(),
        }
    }

    pub(super) fn declare(&mut self, id: VariableId) -> Declared {
        let variable = &self.tree[id];
        let (mark, name) = (self.mark(variable.line), self.variable_name(id));
        let mut declarator = format!("{name}{}", brackets(variable.ty));
        let (mut steps, mut is_const) = (Vec::new(), variable.is_const);
        match variable.initialiser {
            None => {}
            Some(_) if variable.storage == Storage::Uniform && self.keep_initial_value(id) => {}
            Some(value) if self.tree.holds_array(variable.ty) => {
                is_const = false;
                steps = self.fill(&name, value);
            }
            Some(value) => {
                let code = self.expression(value);
                let is_late = code.known != Known::Constant;
                if is_late && !self.tree[value].is_constant {
                    if is_const {
                        self.note(variable.line, Gap::VariableConst);
                    } else if variable.storage == Storage::Global {
                        self.note(variable.line, Gap::GlobalInitialiser);
                    }
                }
                is_const &= !is_late;
                match is_late && variable.storage == Storage::Global {
                    true => steps.push(format!("{name} = {}", code.text)),
                    false => declarator += &format!(" = {}", code.text),
                }
                if is_const {
                    self.known.insert(id, Known::Constant);
                }
            }
        }
        let mut storage = variable.storage;
        if let Some(value) = self.per_sprite_value(id) {
            (storage, steps) = (Storage::Global, vec![format!("{name} = {value}")]);
        }
        let head = [
            if variable.is_invariant {
                "invariant"
            } else {
                ""
            },
            if is_const { "const" } else { "" },
            keyword(storage),
            &self.typed(variable.precision, variable.ty.element.into(), ""),
        ];
        Declared {
            head: mark + &head.join(" "),
            declarator,
            steps,
        }
    }

    /// Sets a uniform's initial value aside, for the program to upload, if it can be worked out.
    fn keep_initial_value(&mut self, id: VariableId) -> bool {
        let uniform = &self.tree[id];
        let value = (uniform.initialiser.map(|it| &self.tree[it]))
            .filter(|it| it.used_type() == uniform.ty)
            .and_then(|it| it.value.as_deref());
        match value {
            Some(value) => {
                self.note(uniform.line, Gap::UniformInitialiser);
                self.list_initial_values(uniform.name.to_owned(), uniform.ty, value);
            }
            None => self.note(uniform.line, Gap::UnknownInitialiser),
        }
        value.is_some()
    }

    fn list_initial_values(&mut self, name: String, ty: Type, value: &[f64]) {
        let Element::Struct(id) = ty.element else {
            let components = value.to_vec();
            return self.initial_values.push(InitialValue { name, components });
        };
        for (at, element) in value.chunks(self.tree[id].components.max(1)).enumerate() {
            let index = ty.length.map_or(String::new(), |_| format!("[{at}]"));
            for member in &self.tree[id].members {
                let part = &element[member.offset..][..self.tree.components(member.ty)];
                self.list_initial_values(format!("{name}{index}.{}", member.name), member.ty, part);
            }
        }
    }

    /// Drivers disagree on what overloading a built-in means, so such a function gets a new name.
    /// So does one that returns an array, which takes one more parameter in its place.
    pub(super) fn function_name(&mut self, id: FunctionId) -> String {
        let function = &self.tree[id];
        let overloads = is_built_in_function(function.name);
        self.is_changed |= overloads && !is_later_function(function.name);
        match overloads || self.tree.holds_array(function.result) {
            true => format!("$f{}_{}", id.0, function.name),
            false => function.name.to_owned(),
        }
    }

    fn signature(&mut self, id: FunctionId) -> String {
        let function = &self.tree[id];
        let mut parameters = Vec::new();
        for &parameter in &function.parameters {
            let it = self.declare(parameter);
            parameters.push(format!("{} {}", it.head, it.declarator));
        }
        let (mark, name) = (self.mark(function.line), self.function_name(id));
        let mut head = self.typed(function.precision, function.result, &name);
        if self.tree.holds_array(function.result) {
            self.note(function.line, Gap::WholeArray);
            parameters.push(format!("out {}", self.precise(function.result, "$result")));
            head = format!("void {name}");
        }
        format!("{mark}{head}({})", parameters.join(", "))
    }

    fn definition(&mut self, id: FunctionId) {
        let function = &self.tree[id];
        self.result = function.result;
        let signature = self.signature(id);
        let body = self.statements(function.body.as_deref().unwrap_or_default());
        let temporaries = self.take_temporaries();
        self.text += &format!("{signature} {{ {temporaries}");
        if function.name == "main" {
            self.main = Some(self.text.len());
        }
        self.text += &format!("{body} @{} }}", function.last_line);
    }
}
