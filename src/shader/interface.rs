//! What one stage offers to the application and to the other stage.

use std::collections::{HashMap, HashSet};

use super::constant::evaluate;
use super::declaration::{Declaration, Declarator, bracketed, statements};
use super::names::declares;
use super::source::Problem;
use super::token::{Token, split_outside_brackets};
use super::uniform::{UniformDeclaration, UniformType, built_in_type};
use crate::limits;

/// Longer array lengths are left to the driver. One that follows the type is worked out again for
/// each name.
const LENGTH_TOKENS: usize = 64;

pub(super) struct Varying {
    pub name: String,
    /// Such as `vec2` or `vec2[4]`. `None` if the array's length could not be worked out.
    pub ty: Option<String>,
}

#[derive(Default)]
pub(super) struct Interface {
    /// The user's uniforms, with structs flattened.
    pub uniforms: Vec<UniformDeclaration>,
    pub varyings: Vec<Varying>,
    /// The uniforms and structs that it declares, and the built-ins that it uses. Where the other
    /// stage has the same name, ES wants the same precision.
    pub linked_names: HashSet<String>,
    /// The words in its code, other than fields and the declarations of its inputs and outputs.
    mentioned: HashSet<String>,
    /// The names that this code declares, which may hide a varying or a built-in.
    redeclared: HashSet<String>,
}

impl Interface {
    pub fn read(tokens: &[Token]) -> Result<Self, Problem> {
        let mut interface = Self::default();
        let mut types = Types::default();
        for statement in statements(tokens) {
            let declaration = Declaration::parse(statement);
            if let Some(declaration) = &declaration {
                interface.declare(declaration, &mut types)?;
            }
            let storage = ["uniform", "varying", "attribute"];
            if !declaration.is_some_and(|d| storage.iter().any(|word| d.has_qualifier(word))) {
                interface.note_words(statement);
            }
        }
        Ok(interface)
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.mentioned.contains(name)
    }

    /// Whether the code mentions the global `name`, and nothing else goes by that name.
    pub fn certainly_uses(&self, name: &str) -> bool {
        self.mentions(name) && !self.redeclared.contains(name)
    }

    fn note_words(&mut self, statement: &[Token]) {
        for pair in statement.windows(2) {
            let (before, word) = (&pair[0], &pair[1]);
            if !word.is_word() || before.is(".") {
                continue;
            }
            self.mentioned.insert(word.text.to_string());
            if declares(before, word) {
                self.redeclared.insert(word.text.to_string());
            }
            if built_in_type(&word.text).is_some() {
                self.linked_names.insert(word.text.to_string());
            }
        }
    }

    fn declare<'t>(
        &mut self,
        declaration: &Declaration<'t, '_>,
        types: &mut Types<'t>,
    ) -> Result<(), Problem> {
        let type_name = declaration.type_name;
        if let Some(members) = declaration.members {
            types.define_struct(type_name, members)?;
            self.linked_names.insert(type_name.to_owned());
        }
        for declarator in &declaration.declarators {
            let name = declarator.name;
            if declaration.has_qualifier("const") {
                let value = types.evaluate(declarator.initialiser);
                types.constants.extend(
                    value
                        .filter(|_| type_name == "int")
                        .map(|value| (name, value)),
                );
            } else if declaration.has_qualifier("varying") {
                let ty = match declarator.length {
                    None => Some(type_name.to_owned()),
                    Some(_) => types
                        .length(declarator)
                        .map(|length| format!("{type_name}[{length}]")),
                };
                self.varyings.push(Varying {
                    name: name.to_owned(),
                    ty,
                });
            } else if declaration.has_qualifier("uniform") {
                match built_in_type(name) {
                    None => {
                        self.uniforms.extend(types.flatten(type_name, declarator)?);
                        self.linked_names.insert(name.to_owned());
                    }
                    Some(ty)
                        if UniformType::named(type_name) == Some(ty)
                            && declarator.length.is_none() => {}
                    Some(ty) => {
                        let message =
                            format!("`{name}` is a built-in uniform, and its type is {ty}");
                        return Err(Problem::new(declarator.tokens[0].line, message));
                    }
                }
            }
        }
        Ok(())
    }
}

/// The integer constants and structs so far.
#[derive(Default)]
struct Types<'t> {
    constants: HashMap<&'t str, i64>,
    structs: HashMap<&'t str, Vec<UniformDeclaration>>,
    /// The length of all flattened names. Structs of arrays of structs multiply.
    name_bytes: u64,
}

impl<'t> Types<'t> {
    fn evaluate(&self, tokens: &[Token]) -> Option<i64> {
        evaluate(tokens, &|name| self.constants.get(name).copied())
    }

    fn length(&self, declarator: &Declarator) -> Option<usize> {
        let length = declarator.length.filter(|it| it.len() <= LENGTH_TOKENS)?;
        if length.is_empty() {
            // GLSL 1.20: `float weights[] = float[](0.25, 0.75)`.
            let (_, call) = bracketed(declarator.initialiser.get(1..)?, "[");
            return Some(split_outside_brackets(bracketed(call, "(").0?, ",").count());
        }
        self.evaluate(length)?.try_into().ok()
    }

    fn define_struct(&mut self, name: &'t str, members: &[Token]) -> Result<(), Problem> {
        let mut flattened = Vec::new();
        for member in statements(members).filter_map(Declaration::parse) {
            for declarator in &member.declarators {
                flattened.extend(self.flatten(member.type_name, declarator)?);
            }
        }
        self.structs.insert(name, flattened);
        Ok(())
    }

    /// A variable as GL lists it: itself, or each member of each element of a struct.
    fn flatten(
        &mut self,
        type_name: &str,
        declarator: &Declarator,
    ) -> Result<Vec<UniformDeclaration>, Problem> {
        let array_len = self.length(declarator);
        if declarator.length.is_some() && array_len.is_none() {
            return Ok(Vec::new());
        }
        if let Some(ty) = UniformType::named(type_name) {
            let name = declarator.name.to_owned();
            return Ok(vec![UniformDeclaration {
                name,
                ty,
                array_len,
            }]);
        }
        let mut flattened = Vec::new();
        let Some(members) = self
            .structs
            .get(type_name)
            .filter(|members| !members.is_empty())
        else {
            return Ok(flattened);
        };
        for element in 0..array_len.unwrap_or(1) {
            let index = array_len.map_or(String::new(), |_| format!("[{element}]"));
            for member in members {
                let name = format!("{}{index}.{}", declarator.name, member.name);
                self.name_bytes += name.len() as u64;
                if self.name_bytes > limits::SHADER_BYTES {
                    let message = format!("`{}` has too many members", declarator.name);
                    return Err(Problem::new(declarator.tokens[0].line, message));
                }
                flattened.push(UniformDeclaration { name, ..*member });
            }
        }
        Ok(flattened)
    }
}
