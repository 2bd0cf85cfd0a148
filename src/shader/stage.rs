//! One stage on its way from a source to the text for a driver.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::analysis::Analyzer;
use super::dialect::{DERIVATIVES, Dialect};
use super::finding::{Finding, Gap};
use super::interface::{Interface, Varying};
use super::mend::{InitialValue, Mended, Target};
use super::output::AdaptedShader;
use super::position::Placement;
use super::preprocess::{Assumption, Code, Variant, preprocess};
use super::source::{Problem, ShaderSource};
use super::sprite_data::SpriteInput;
use super::token::join;
use super::translate::Translator;
use crate::Result;

/// The stock vertex stage's varyings and their types.
const STOCK_VARYINGS: [(&str, &str); 2] = [("v_texCoord", "vec2"), ("v_fragmentColor", "vec4")];

/// A stage in a dialect, and what was learnt on the way from all its variants.
pub(super) struct Adapted {
    pub shader: AdaptedShader,
    pub placements: Vec<Placement>,
    pub initial_values: Vec<InitialValue>,
    pub sprite_inputs: BTreeSet<SpriteInput>,
}

/// A preprocessed source.
pub(super) struct Stage<'a> {
    pub source: &'a ShaderSource,
    /// Each variant with its interface, which is empty where the variant has no code.
    variants: Vec<(Variant<'a>, Interface)>,
}

impl<'a> Stage<'a> {
    pub fn new(source: &'a ShaderSource, variants: Vec<Variant<'a>>) -> Result<Self> {
        let with_interface = |variant: Variant<'a>| {
            let tokens = variant.code.as_ref().map_or(&[][..], |code| &code.tokens);
            let interface = Interface::read(tokens).map_err(|problem| source.error(&problem))?;
            Ok((variant, interface))
        };
        let variants = variants
            .into_iter()
            .map(with_interface)
            .collect::<Result<_>>()?;
        Ok(Self { source, variants })
    }

    pub fn stock_for(fragment: &Stage, stock: &'a ShaderSource, dialect: Dialect) -> Result<Self> {
        let renamed: HashMap<_, _> = STOCK_VARYINGS
            .into_iter()
            .filter_map(|(name, ty)| Some((name, fragment.only_varying_of_type(ty)?)))
            .collect();
        let mut variants = preprocess(stock, &[], dialect)?;
        let code = variants.iter_mut().flat_map(|variant| &mut variant.code);
        for token in code.flat_map(|code| &mut code.tokens) {
            if let Some(&name) = renamed.get(&*token.text) {
                token.text = name.to_owned().into();
            }
        }
        Self::new(stock, variants)
    }

    pub fn units(&self) -> impl Iterator<Item = (&Code<'a>, &Interface)> {
        self.variants
            .iter()
            .filter_map(|(variant, interface)| Some((variant.code.as_ref().ok()?, interface)))
    }

    pub fn interfaces(&self) -> impl Iterator<Item = &Interface> {
        self.units().map(|(_, interface)| interface)
    }

    pub fn linked_names(&self) -> HashSet<&str> {
        self.interfaces()
            .flat_map(|interface| &interface.linked_names)
            .map(String::as_str)
            .collect()
    }

    /// The name of the varying of a type that the code uses, if there is just one and it is not
    /// a stock name.
    fn only_varying_of_type(&self, ty: &str) -> Option<&str> {
        let mut names = self.interfaces().flat_map(|interface| {
            let fits = |varying: &&Varying| {
                varying.ty.as_deref() == Some(ty) && interface.mentions(&varying.name)
            };
            interface
                .varyings
                .iter()
                .filter(fits)
                .map(|varying| &*varying.name)
        });
        let first = names.next()?;
        let is_stock = STOCK_VARYINGS.iter().any(|(name, _)| *name == first);
        (!is_stock && names.all(|name| name == first)).then_some(first)
    }

    pub fn adapt(
        &self,
        target: Target,
        translator: &Translator,
        analyze: Analyzer,
    ) -> Result<Adapted> {
        let mut adapted = Adapted {
            shader: AdaptedShader::new(self.source),
            placements: Vec::new(),
            initial_values: Vec::new(),
            sprite_inputs: BTreeSet::new(),
        };
        let blame = |problem| self.source.error(&problem);
        let mut mended = Vec::new();
        for (code, interface) in self.units() {
            let analysis = analyze(code, interface, target).map_err(blame)?;
            let mut unit = analysis.mended;
            adapted.placements.extend(analysis.placement);
            // The first variant is the one for a driver with the fewest extensions.
            if mended.is_empty() {
                adapted.shader.obstacles =
                    unit.findings.iter().filter_map(Finding::obstacle).collect();
                adapted.shader.syntax_errors = analysis.syntax_errors;
            }
            adapted.initial_values.append(&mut unit.initial_values);
            adapted.sprite_inputs.append(&mut unit.sprite_inputs);
            mended.push(unit);
        }
        self.write(&mut adapted.shader, &mended, translator)
            .map_err(blame)?;
        Ok(adapted)
    }

    /// `mended` has an entry for each variant that has code.
    fn write(
        &self,
        shader: &mut AdaptedShader,
        mended: &[Mended],
        translator: &Translator,
    ) -> Result<(), Problem> {
        let mut mended = mended.iter();
        let variants: Vec<_> = (self.variants.iter())
            .map(|(variant, interface)| {
                let mended = variant.code.as_ref().ok().and_then(|_| mended.next());
                (variant, interface, mended)
            })
            .collect();
        shader.push_line(translator.dialect.version_line(), None);
        // WebGL wants every `#extension` ahead of all code.
        for &(variant, _, mended) in &variants {
            guarded(shader, &variant.assumptions, |shader| {
                let directives = variant.code.iter().flat_map(|code| &code.directives);
                for directive in directives.filter_map(|it| translator.directive(it)) {
                    shader.push_line(&format!("#{}", join(&directive)), Some(directive[0].line));
                }
                let mut findings = mended.iter().flat_map(|it| &it.findings);
                if let Some(first) = findings.find(|it| matches!(it.gap, Gap::Derivative(_)))
                    && let Some(name) = translator.dialect.extension(DERIVATIVES)
                {
                    shader.push_line(&format!("#extension {name} : enable"), Some(first.line));
                }
            });
        }
        for (variant, interface, mended) in variants {
            let new_tokens = mended.and_then(|it| it.tokens.as_deref());
            let new_interface = new_tokens.map(Interface::read).transpose()?;
            guarded(shader, &variant.assumptions, |shader| match &variant.code {
                Ok(code) => {
                    for line in translator.prelude(new_interface.as_ref().unwrap_or(interface)) {
                        shader.push_line(&line, None);
                    }
                    shader.push_code(&translator.code(new_tokens.unwrap_or(&code.tokens)));
                }
                Err(problem) => shader.push_line(
                    "#error not valid with the extensions of this driver",
                    Some(problem.line),
                ),
            });
        }
        Ok(())
    }
}

/// Writes lines that count only on a driver that meets the assumptions.
fn guarded(
    shader: &mut AdaptedShader,
    assumptions: &[Assumption],
    write: impl FnOnce(&mut AdaptedShader),
) {
    for Assumption { name, defined } in assumptions {
        let directive = if *defined { "#ifdef" } else { "#ifndef" };
        shader.push_line(&format!("{directive} {name}"), None);
    }
    write(shader);
    for _ in assumptions {
        shader.push_line("#endif", None);
    }
}
