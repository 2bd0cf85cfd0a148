//! The new code so far, and the functions and variables that it needs beyond the user's.
//!
//! It is written as text with two signs of its own. `$` starts a new name, and becomes a prefix
//! that no name in the source has. `@12` says that what follows comes from line 12.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::interval::Intervals;
use super::{InitialValue, Mended, Target};
use crate::shader::finding::{Finding, Gap};
use crate::shader::preprocess::Code;
use crate::shader::source::Problem;
use crate::shader::sprite_data::SpriteInput;
use crate::shader::syntax::{Element, Scalar, Storage, Tokens, Tree, Type, VariableId};
use crate::shader::token::{Token, tokenize};

/// When ES can know a value. An expression is known as late as the latest of its parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Known {
    Constant,
    /// It depends only on constants and loop indices: Appendix A's constant-index-expression.
    WhenUnrolled,
    AtRunTime,
}

/// A function that the new code calls. Its parameters are `$x`, `$y` and `$z`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Helper {
    pub purpose: &'static str,
    pub result: Type,
    pub parameters: Vec<(Storage, Type)>,
    /// A global that it uses.
    pub global: Option<VariableId>,
}

impl Helper {
    pub fn new(purpose: &'static str, result: Type, inputs: &[Type]) -> Self {
        Self {
            purpose,
            result,
            parameters: inputs.iter().map(|&ty| (Storage::In, ty)).collect(),
            global: None,
        }
    }
}

/// The name of a helper's parameter.
pub(super) fn parameter(at: usize) -> String {
    match at {
        0..3 => ["$x", "$y", "$z"][at].to_owned(),
        _ => format!("$p{at}"),
    }
}

pub(super) struct Writer<'t> {
    pub code: &'t Code<'t>,
    pub tree: &'t Tree<'t>,
    pub target: Target<'t>,
    pub default_ceiling: u32,
    pub intervals: Intervals<'t>,
    /// The variables that are known before run time.
    pub known: FxHashMap<VariableId, Known>,
    /// The user's line that is being rewritten.
    pub line: u32,
    /// The result type of the function that is being rewritten.
    pub result: Type,
    /// What precedes the user's code, where no name of theirs can hide a built-in.
    pub prelude: String,
    /// The finished items.
    pub text: String,
    /// Where in `text` the statements of `main` begin.
    pub main: Option<usize>,
    /// The calls that give globals their first values.
    pub starters: String,
    pub initial_values: Vec<InitialValue>,
    pub sprite_inputs: BTreeSet<SpriteInput>,
    /// The samplers whose size the new code reads.
    pub measured: FxHashSet<&'t str>,
    /// The code must be rewritten for a reason that is no finding.
    pub is_changed: bool,
    findings: Vec<Finding>,
    helpers: FxHashMap<Helper, String>,
    /// The declarations of the current function's temporaries.
    temporaries: String,
    names: usize,
}

impl<'t> Writer<'t> {
    pub fn new(
        code: &'t Code<'t>,
        tree: &'t Tree<'t>,
        target: Target<'t>,
        default_ceiling: u32,
    ) -> Self {
        Self {
            code,
            tree,
            target,
            default_ceiling,
            intervals: Intervals::new(tree),
            known: FxHashMap::default(),
            line: 1,
            result: Type::VOID,
            prelude: String::new(),
            text: String::new(),
            main: None,
            starters: String::new(),
            initial_values: Vec::new(),
            sprite_inputs: BTreeSet::new(),
            measured: FxHashSet::default(),
            is_changed: false,
            findings: tree.findings.clone(),
            helpers: FxHashMap::default(),
            temporaries: String::new(),
            names: 0,
        }
    }

    pub fn note(&mut self, line: u32, gap: Gap) {
        self.findings.push(Finding::new(line, gap));
    }

    /// Goes on to a line, and returns its mark.
    pub fn mark(&mut self, line: u32) -> String {
        self.line = line;
        format!("@{line} ")
    }

    pub fn verbatim(&mut self, tokens: Tokens) -> String {
        let each = |token: &Token| format!("{}{} ", self.mark(token.line), token.text);
        tokens.iter().map(each).collect()
    }

    pub fn new_name(&mut self, purpose: &str) -> String {
        self.names += 1;
        format!("${purpose}{}", self.names)
    }

    /// A new variable of the current function.
    pub fn temporary(&mut self, ty: Type) -> String {
        let name = self.new_name("t");
        self.temporaries += &(self.precise(ty, &name) + ";");
        name
    }

    /// The declarations of the temporaries since the last call.
    pub fn take_temporaries(&mut self) -> String {
        std::mem::take(&mut self.temporaries)
    }

    pub fn type_name(&self, element: Element) -> String {
        match element {
            Element::Struct(id) => match self.tree[id].name {
                Some(name) => name.to_owned(),
                None => format!("$struct{}", id.0),
            },
            _ => element.to_string(),
        }
    }

    /// Such as `lowp vec4 colors[2]`.
    pub fn typed(&self, precision: Option<&str>, ty: Type, name: &str) -> String {
        let (precision, element) = (precision.unwrap_or(""), self.type_name(ty.element));
        format!("{precision} {element} {name}{}", brackets(ty))
    }

    /// The same with the best precision, so that nothing is lost whatever the user's default is.
    pub fn precise(&self, ty: Type, name: &str) -> String {
        let scalar = Type::from(ty.element).scalar();
        let has_precision = matches!(scalar, Some(Scalar::Float | Scalar::Int));
        self.typed(has_precision.then_some("highp"), ty, name)
    }

    /// The name of a helper. The first time, `body` gives its statements.
    pub fn helper(&mut self, helper: Helper, body: impl FnOnce(&mut Self) -> String) -> String {
        if let Some(name) = self.helpers.get(&helper) {
            return name.clone();
        }
        let (name, body) = (self.new_name(helper.purpose), body(self));
        let declare = |(at, &(storage, ty)): (usize, &(Storage, Type))| {
            format!("{} {}", keyword(storage), self.precise(ty, &parameter(at)))
        };
        let parameters: Vec<_> = helper.parameters.iter().enumerate().map(declare).collect();
        let (line, head) = (self.line, self.precise(helper.result, &name));
        let definition = format!("@{line} {head}({}) {{ {body} }}", parameters.join(", "));
        let mut types = helper.parameters.iter().map(|&(_, ty)| ty.element);
        match helper.global.is_some() || types.any(|it| matches!(it, Element::Struct(_))) {
            true => self.text += &definition,
            false => self.prelude += &definition,
        }
        self.helpers.insert(helper, name.clone());
        name
    }

    pub fn finish(mut self) -> Result<Mended, Problem> {
        if let Some(main) = self.main.filter(|_| !self.starters.is_empty()) {
            self.prelude += "void $start();";
            self.text.insert_str(main, "$start();");
            self.text += &format!("void $start() {{ {} }}", self.starters);
        }
        self.findings.sort();
        self.findings.dedup();
        let is_mended = self.findings.iter().any(|it| it.gap.cost().is_some());
        Ok(Mended {
            tokens: (self.is_changed || is_mended)
                .then(|| self.tokens())
                .transpose()?,
            findings: self.findings,
            initial_values: self.initial_values,
            sprite_inputs: self.sprite_inputs,
        })
    }

    fn tokens(&self) -> Result<Vec<Token<'static>>, Problem> {
        let words = self.code.tokens.iter();
        let taken: FxHashSet<_> = words
            .filter_map(|it| Some(it.text.split_once('_')?.0))
            .collect();
        let mut prefix = "cc".to_owned();
        while taken.contains(prefix.as_str()) {
            prefix.push('c');
        }
        let text = format!("{}{}", self.prelude, self.text).replace('$', &(prefix + "_"));
        let mut tokens = Vec::new();
        let mut rest = tokenize(&text)?.into_iter();
        let mut line = 1;
        while let Some(token) = rest.next() {
            if token.is("@") {
                line = rest
                    .next()
                    .and_then(|it| it.text.parse().ok())
                    .unwrap_or(line);
            } else {
                tokens.push(token.owned_at(line));
            }
        }
        Ok(tokens)
    }
}

/// An array's `[4]`, or nothing.
pub(super) fn brackets(ty: Type) -> String {
    ty.length
        .map_or(String::new(), |length| format!("[{length}]"))
}

/// The qualifier that declares a storage, or nothing.
pub(super) fn keyword(storage: Storage) -> &'static str {
    match storage {
        Storage::Uniform => "uniform",
        Storage::Attribute => "attribute",
        Storage::Varying => "varying",
        Storage::Out => "out",
        Storage::InOut => "inout",
        Storage::Local | Storage::Global | Storage::In | Storage::BuiltIn => "",
    }
}

/// Each step as a statement.
pub(super) fn as_statements(steps: &[String]) -> String {
    steps.iter().flat_map(|step| [step, ";"]).collect()
}
