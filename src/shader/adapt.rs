//! Adapting the two stages of a program together.

use std::collections::{HashMap, HashSet};

use super::dialect::Dialect;
use super::interface::{Interface, Varying};
use super::output::AdaptedShader;
use super::position::Placement;
use super::preprocess::{Assumption, Code, Variant, preprocess};
use super::source::{ShaderSource, ShaderStage};
use super::token::join;
use super::translate::Translator;
use super::uniform::UniformDeclaration;
use crate::error::nearest;
use crate::{Error, Result};

const STOCK_VERTEX_STAGE: &str = include_str!("../../glsl/sprite.vsh");

/// The stock vertex stage's varyings and their types.
const STOCK_VARYINGS: [(&str, &str); 2] = [("v_texCoord", "vec2"), ("v_fragmentColor", "vec4")];

/// How many mismatched varyings one error names.
const NAMED_MISMATCHES: usize = 8;

/// A program's two stages in one dialect, and what the renderer needs to know about them.
#[derive(Clone, Debug)]
pub(crate) struct AdaptedProgram {
    pub vertex: AdaptedShader,
    pub fragment: AdaptedShader,
    /// The user's live uniforms from both stages, under the user's names and without built-ins.
    /// Structs are flattened as GL names them: `light.color`, `lights[1].color`.
    pub uniforms: Vec<UniformDeclaration>,
    /// The vertex stage applies `CC_MVPMatrix` or `CC_MVMatrix`, so it wants node-space vertices.
    pub node_space: bool,
    /// `gl_Position` is provably the usual product of `a_position`, so the sprite's quad bounds
    /// what it draws.
    pub keeps_position: bool,
}

/// Adapts a program. With no `vertex` it gets the stock vertex stage, whose varyings take the
/// names that the fragment stage has for them. Each define is `NAME` or `NAME value`.
pub(crate) fn adapt(
    vertex: Option<&ShaderSource>,
    fragment: &ShaderSource,
    defines: &[&str],
    dialect: Dialect,
) -> Result<AdaptedProgram> {
    let fragment = Stage::new(fragment, preprocess(fragment, defines, dialect)?)?;
    let stock;
    let vertex = match vertex {
        Some(source) => Stage::new(source, preprocess(source, defines, dialect)?)?,
        None => {
            stock = ShaderSource::new("the stock vertex stage", STOCK_VERTEX_STAGE);
            Stage::stock_for(&fragment, &stock, dialect)?
        }
    };
    check_varyings(&vertex, &fragment)?;

    let shared = &(&vertex.linked_names() & &fragment.linked_names());
    let mut seen = HashSet::new();
    let uniforms = vertex
        .interfaces()
        .chain(fragment.interfaces())
        .flat_map(|interface| &interface.uniforms);
    let placements: Vec<_> = vertex
        .units()
        .map(|(code, interface)| Placement::of(&code.tokens, interface))
        .collect();
    let node_space = placements.iter().any(|placement| placement.node_space);
    Ok(AdaptedProgram {
        vertex: vertex.write(&Translator {
            dialect,
            stage: ShaderStage::Vertex,
            shared,
        }),
        fragment: fragment.write(&Translator {
            dialect,
            stage: ShaderStage::Fragment,
            shared,
        }),
        uniforms: uniforms
            .filter(|uniform| seen.insert(&uniform.name))
            .cloned()
            .collect(),
        node_space,
        keeps_position: placements
            .iter()
            .all(|each| each.keeps_position && each.node_space == node_space),
    })
}

struct Stage<'a> {
    source: &'a ShaderSource,
    /// Each variant with its interface, which is empty where the variant has no code.
    variants: Vec<(Variant<'a>, Interface)>,
}

impl<'a> Stage<'a> {
    fn new(source: &'a ShaderSource, variants: Vec<Variant<'a>>) -> Result<Self> {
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

    fn stock_for(fragment: &Stage, stock: &'a ShaderSource, dialect: Dialect) -> Result<Self> {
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

    fn units(&self) -> impl Iterator<Item = (&Code<'a>, &Interface)> {
        self.variants
            .iter()
            .filter_map(|(variant, interface)| Some((variant.code.as_ref().ok()?, interface)))
    }

    fn interfaces(&self) -> impl Iterator<Item = &Interface> {
        self.units().map(|(_, interface)| interface)
    }

    fn linked_names(&self) -> HashSet<&str> {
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

    fn write(&self, translator: &Translator) -> AdaptedShader {
        let mut shader = AdaptedShader::new(self.source);
        shader.push_line(translator.dialect.version_line(), None);
        // WebGL wants every `#extension` ahead of all code.
        for (variant, _) in &self.variants {
            guarded(&mut shader, &variant.assumptions, |shader| {
                let directives = variant.code.iter().flat_map(|code| &code.directives);
                for directive in directives.filter_map(|directive| translator.directive(directive))
                {
                    shader.push_line(&format!("#{}", join(&directive)), Some(directive[0].line));
                }
            });
        }
        for (variant, interface) in &self.variants {
            guarded(&mut shader, &variant.assumptions, |shader| {
                match &variant.code {
                    Ok(code) => {
                        for line in translator.prelude(interface) {
                            shader.push_line(&line, None);
                        }
                        shader.push_code(&translator.code(&code.tokens));
                    }
                    Err(problem) => shader.push_line(
                        "#error not valid with the extensions of this driver",
                        Some(problem.line),
                    ),
                }
            });
        }
        shader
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

/// Refuses stages that fit together on no driver. Drivers' own messages often name nothing.
fn check_varyings(vertex: &Stage, fragment: &Stage) -> Result<()> {
    let mut outputs: HashMap<&str, Vec<Option<&str>>> = HashMap::new();
    for varying in vertex
        .interfaces()
        .flat_map(|interface| &interface.varyings)
    {
        outputs
            .entry(&varying.name)
            .or_default()
            .push(varying.ty.as_deref());
    }
    let mut problems = Vec::new();
    for interface in fragment.interfaces() {
        let mismatches = interface
            .varyings
            .iter()
            .filter_map(|varying| mismatch(varying, interface, &outputs));
        problems = mismatches.take(NAMED_MISMATCHES).collect();
        if problems.is_empty() {
            return Ok(());
        }
    }
    Err(Error::ProgramLink {
        vertex: vertex.source.name().to_owned(),
        fragment: fragment.source.name().to_owned(),
        problem: problems.join("; "),
    })
}

fn mismatch(
    input: &Varying,
    fragment: &Interface,
    outputs: &HashMap<&str, Vec<Option<&str>>>,
) -> Option<String> {
    let name = &input.name;
    let Some(types) = outputs.get(name.as_str()) else {
        return fragment.certainly_uses(name).then(|| {
            let hint = nearest(name, outputs.keys().copied());
            let hint = hint.map_or(String::new(), |nearest| {
                format!(" (its nearest is `{nearest}`)")
            });
            format!(
                "the fragment stage reads the varying `{name}`, which the vertex stage lacks{hint}"
            )
        });
    };
    let (read, written) = (input.ty.as_deref()?, types[0]?);
    types.iter().all(|ty| ty.is_some_and(|ty| ty != read)).then(|| {
        format!("the varying `{name}` is {written} in the vertex stage but {read} in the fragment stage")
    })
}
