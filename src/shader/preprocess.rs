//! Directives and conditionals.
//!
//! Only the driver knows which extension macros it defines. So a source that asks is preprocessed
//! once for each answer, and the driver picks among the [`Variant`]s.

use super::constant::evaluate;
use super::dialect::Dialect;
use super::macros::{Budget, Macros};
use super::mend::CEILING_MACRO;
use super::source::{Problem, ShaderSource};
use super::sprite_data::PER_SPRITE_MACRO;
use super::token::{Kind, Token, join, tokenize};
use crate::{Error, Result};

/// The most variants of one source: enough for six independent extensions.
const VARIANTS: u64 = 64;

/// The longest token that WebGL 1 takes. It also keeps later passes linear in the source.
const TOKEN_BYTES: usize = 256;

/// Whether the driver defines an extension's macro.
#[derive(Clone, Debug)]
pub(super) struct Assumption {
    pub name: String,
    pub defined: bool,
}

/// What a source comes to on drivers that meet the assumptions.
pub(super) struct Variant<'a> {
    pub assumptions: Vec<Assumption>,
    pub code: Result<Code<'a>, Problem>,
}

/// Live, expanded code.
#[derive(Default)]
pub(super) struct Code<'a> {
    /// The lines that only the driver can act on, `extension` and `pragma`, without their `#`.
    pub directives: Vec<Vec<Token<'a>>>,
    pub tokens: Vec<Token<'a>>,
    settings: Vec<(&'static str, Setting<'a>)>,
}

/// What a macro that instructs the adapter stands for at the end of the source.
pub(super) struct Setting<'a> {
    /// Where it was defined.
    pub line: u32,
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Code<'a> {
    pub fn setting(&self, name: &str) -> Option<&Setting<'a>> {
        self.settings.iter().find(|it| it.0 == name).map(|it| &it.1)
    }

    /// Whether an `#extension` line names an extension.
    pub fn enables(&self, extension: &str) -> bool {
        self.directives.iter().flatten().any(|it| it.is(extension))
    }
}

/// Every variant of a source. At least one of them has code.
pub(super) fn preprocess<'a>(
    source: &'a ShaderSource,
    defines: &[&'a str],
    dialect: Dialect,
) -> Result<Vec<Variant<'a>>> {
    let tokens = tokenize(source.text()?).map_err(|problem| source.error(&problem))?;
    let macros = predefine(dialect.macros().iter().chain(defines))?;
    let mut budget = Budget::new();
    let mut variants: Vec<Variant> = Vec::new();
    let mut assumptions = Vec::new();
    loop {
        let preprocessor = Preprocessor {
            macros: macros.clone(),
            budget: &mut budget,
            assumptions: &mut assumptions,
            groups: Vec::new(),
            unexpanded: Vec::new(),
            code: Code::default(),
        };
        let code = match preprocessor.run(&tokens) {
            Err(problem) if budget.is_spent() => return Err(source.error(&problem)),
            code => code,
        };
        variants.push(Variant {
            assumptions: assumptions.clone(),
            code,
        });
        let what = format_args!(
            "the number of extension combinations that {} tests",
            source.name()
        );
        Error::check_limit(what, variants.len() as u64, VARIANTS)?;

        // Each run assumes "undefined" for what it meets first. Revisit the last such choice.
        let Some(last) = assumptions
            .iter()
            .rposition(|assumption| !assumption.defined)
        else {
            break;
        };
        assumptions.truncate(last + 1);
        assumptions[last].defined = true;
    }
    match &variants[0].code {
        Err(problem) if variants.iter().all(|variant| variant.code.is_err()) => {
            Err(source.error(problem))
        }
        _ => Ok(variants),
    }
}

fn predefine<'d, 'a: 'd>(defines: impl Iterator<Item = &'d &'a str>) -> Result<Macros<'a>> {
    let mut macros = Macros::default();
    for &define in defines {
        let mut add = || {
            let tokens = tokenize(define).map_err(|problem| problem.message)?;
            let misplaced = |token: &Token| token.starts_line || token.kind == Kind::Stray;
            if tokens.iter().skip(1).any(misplaced)
                || tokens.get(1).is_some_and(|t| t.is_any(&["=", ";"]))
            {
                return Err("write `NAME` or `NAME value`, one to an entry".to_owned());
            }
            macros.define(&tokens)
        };
        add().map_err(|problem| {
            Error::Invalid(format!(
                "the shader define {define:?} is not valid: {problem}"
            ))
        })?;
    }
    Ok(macros)
}

/// One `#if` … `#endif`.
struct Group {
    line: u32,
    branch: Branch,
    seen_else: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Live,
    /// No condition has held yet.
    Waiting,
    /// An earlier branch was taken, or the whole group is in dead code.
    Done,
}

struct Preprocessor<'p, 'a> {
    macros: Macros<'a>,
    budget: &'p mut Budget,
    assumptions: &'p mut Vec<Assumption>,
    groups: Vec<Group>,
    /// Live tokens since the macros last changed.
    unexpanded: Vec<Token<'a>>,
    code: Code<'a>,
}

impl<'a> Preprocessor<'_, 'a> {
    fn run(mut self, tokens: &[Token<'a>]) -> Result<Code<'a>, Problem> {
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            line.iter().try_for_each(|token| self.budget.spend(token))?;
            match line {
                [hash] if hash.is("#") => {}
                [hash, directive @ ..] if hash.is("#") => self.directive(directive)?,
                _ if self.is_live() => self.unexpanded.extend_from_slice(line),
                _ => {}
            }
        }
        if let Some(group) = self.groups.last() {
            return Err(Problem::new(group.line, "this conditional has no `#endif`"));
        }
        self.flush()?;
        for name in [CEILING_MACRO, PER_SPRITE_MACRO] {
            if let Some(body) = self.macros.body(name) {
                let line = body.first().map_or(1, |token| token.line);
                let tokens = self.macros.expand(body.to_vec(), self.budget)?;
                self.code.settings.push((name, Setting { line, tokens }));
            }
        }
        let everything = self
            .code
            .directives
            .iter()
            .flatten()
            .chain(&self.code.tokens);
        everything.into_iter().try_for_each(check_token)?;
        Ok(self.code)
    }

    fn is_live(&self) -> bool {
        self.groups
            .last()
            .is_none_or(|group| group.branch == Branch::Live)
    }

    fn flush(&mut self) -> Result<(), Problem> {
        let unexpanded = std::mem::take(&mut self.unexpanded);
        self.code
            .tokens
            .extend(self.macros.expand(unexpanded, self.budget)?);
        Ok(())
    }

    fn directive(&mut self, directive: &[Token<'a>]) -> Result<(), Problem> {
        let (name, operands) = (&directive[0], &directive[1..]);
        let problem = |message: String| Problem::new(name.line, message);
        let starts_with = |words| operands.first().is_some_and(|first| first.is_any(words));
        match &*name.text {
            "if" | "ifdef" | "ifndef" => {
                let branch = if self.is_live() {
                    self.branch(name, operands)?
                } else {
                    Branch::Done
                };
                self.groups.push(Group {
                    line: name.line,
                    branch,
                    seen_else: false,
                });
            }
            "elif" | "else" | "endif" => {
                let group = self
                    .groups
                    .pop()
                    .filter(|group| name.is("endif") || !group.seen_else);
                let mut group =
                    group.ok_or_else(|| problem(format!("this `#{}` has no `#if`", name.text)))?;
                if !name.is("endif") {
                    group.seen_else = name.is("else");
                    group.branch = match group.branch {
                        Branch::Waiting => self.branch(name, operands)?,
                        Branch::Live | Branch::Done => Branch::Done,
                    };
                    self.groups.push(group);
                }
            }
            _ if !self.is_live() => {}
            "define" => {
                self.flush()?;
                self.macros.define(operands).map_err(problem)?;
            }
            "undef" => {
                self.flush()?;
                self.macros.undefine(macro_name(name, operands)?);
            }
            "extension" => self.code.directives.push(directive.to_vec()),
            "pragma" if starts_with(&["optimize", "debug", "STDGL"]) => {
                self.code.directives.push(directive.to_vec());
            }
            // Messages give the lines of the file, whatever `#line` says.
            "pragma" | "line" => {}
            "version" if starts_with(&["100", "110", "120"]) => {}
            "version" => {
                let message = "a cocos shader is GLSL ES 1.00 or GLSL 1.10 or 1.20, with `attribute`, `varying` and `gl_FragColor`";
                return Err(problem(message.to_owned()));
            }
            "error" => return Err(problem(format!("#{}", join(directive)))),
            other => return Err(problem(format!("GLSL has no directive `#{other}`"))),
        }
        Ok(())
    }

    fn branch(&mut self, directive: &Token, operands: &[Token<'a>]) -> Result<Branch, Problem> {
        let holds = match &*directive.text {
            "else" => true,
            "ifdef" => self.is_defined(macro_name(directive, operands)?),
            "ifndef" => !self.is_defined(macro_name(directive, operands)?),
            _ => self.condition(directive, operands)?,
        };
        Ok(if holds { Branch::Live } else { Branch::Waiting })
    }

    fn condition(&mut self, directive: &Token, operands: &[Token<'a>]) -> Result<bool, Problem> {
        // Once before expansion, which must not touch the names, and once for what macros produce.
        let resolved = self.resolve_defined(operands);
        let expanded = self.macros.expand(resolved, self.budget)?;
        let mut tokens = self.resolve_defined(&expanded);
        for token in tokens.iter_mut().filter(|token| token.is_word()) {
            *token = truth(token, self.driver_defines(&token.text));
        }
        let malformed = || {
            Problem::new(
                directive.line,
                "this condition is not an integer expression",
            )
        };
        Ok(evaluate(&tokens, &|_| None).ok_or_else(malformed)? != 0)
    }

    fn resolve_defined(&mut self, mut rest: &[Token<'a>]) -> Vec<Token<'a>> {
        let mut resolved = Vec::new();
        while let Some((first, after)) = rest.split_first() {
            let (token, after) = match after {
                _ if !first.is("defined") => (first.clone(), after),
                [open, name, close, after @ ..] if open.is("(") && close.is(")") => {
                    (truth(first, self.is_defined(&name.text)), after)
                }
                [name, after @ ..] => (truth(first, self.is_defined(&name.text)), after),
                [] => (first.replaced(Kind::Stray, "defined"), after),
            };
            resolved.push(token);
            rest = after;
        }
        resolved
    }

    fn is_defined(&mut self, name: &str) -> bool {
        self.macros.contains(name) || name == "__LINE__" || self.driver_defines(name)
    }

    fn driver_defines(&mut self, name: &str) -> bool {
        if !name.starts_with("GL_") || Dialect::DECIDED_MACROS.contains(&name) {
            return false;
        }
        if let Some(known) = self.assumptions.iter().find(|known| known.name == name) {
            return known.defined;
        }
        // Each assumption adds a variant, so with this many the source is refused anyway.
        if self.assumptions.len() as u64 <= VARIANTS {
            self.assumptions.push(Assumption {
                name: name.to_owned(),
                defined: false,
            });
        }
        false
    }
}

fn truth<'a>(place: &Token<'a>, value: bool) -> Token<'a> {
    place.replaced(Kind::Number, if value { "1" } else { "0" })
}

fn macro_name<'t>(directive: &Token, operands: &'t [Token]) -> Result<&'t str, Problem> {
    match operands.first() {
        Some(name) if name.is_word() => Ok(&name.text),
        _ => Err(Problem::new(
            directive.line,
            format!("`#{}` needs a name", directive.text),
        )),
    }
}

fn check_token(token: &Token) -> Result<(), Problem> {
    if token.text.len() > TOKEN_BYTES {
        let message =
            format!("a name or number is longer than the limit of {TOKEN_BYTES} characters");
        return Err(Problem::new(token.line, message));
    }
    if token.kind != Kind::Stray && !token.is_any(&["#", "##"]) {
        return Ok(());
    }
    let message = match token.text.chars().next().unwrap_or_default() {
        char::REPLACEMENT_CHARACTER | '\0' => {
            "this is not UTF-8; only comments may be in another encoding".to_owned()
        }
        c => format!(
            "the character {c:?} (U+{:04X}) cannot appear here",
            u32::from(c)
        ),
    };
    Err(Problem::new(token.line, message))
}
