//! The ways in which a shader goes beyond minimal GLSL ES 1.00, and what mending each one costs.

use std::fmt;

use super::source::Problem;
use super::syntax::Operator;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finding {
    pub line: u32,
    pub gap: Gap,
}

impl Finding {
    pub fn new(line: u32, gap: Gap) -> Self {
        Self { line, gap }
    }

    /// It as an error, if it cannot be mended.
    pub fn obstacle(&self) -> Option<Problem> {
        (self.gap.cost().is_none()).then(|| Problem::new(self.line, self.gap.to_string()))
    }
}

/// Something that desktop GLSL has and ES lacks. It prints as that, and what to write instead.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Conversion,
    /// An `f` after these digits.
    Suffix(String),
    Operator(Operator),
    WholeArray,
    Length,
    UniformInitialiser,
    GlobalInitialiser,
    VariableConst,
    /// A built-in that is spelled out.
    Function(String),
    LevelOfDetail(String),
    /// A function that counts in texels.
    Texels(String),
    Derivative(String),
    Matrix(String),
    MatrixFromMatrix,
    StructSelect,
    FragDepth,
    ReservedName(String),
    /// Syntax for which ES has only another spelling.
    Spelling(&'static str),
    /// A variable index into this many elements.
    Index(usize),
    Loop(LoopFault, Ceiling),

    // These cannot be mended.
    UnknownInitialiser,
    MissingFunction(String),
    MissingVariable(String),
    Sampler(String),
    SamplerIndex,
    /// A word of GLSL 1.30 or later.
    LaterSyntax(String),
}

/// Why Appendix A does not allow a loop. Each name is that of the loop's index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LoopFault {
    NotFor,
    NoIndex,
    Start(String),
    Bound(String),
    Step(String),
    Changed(String),
}

/// How many rounds a mended loop can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ceiling {
    /// Its start, bound and step never vary, so it needs none.
    Needless,
    /// The source shows that it makes no more.
    Proven(u32),
    /// It is cut short after this many.
    Imposed(u32),
}

impl Gap {
    /// What mending it costs, or `None` if it cannot be mended.
    pub fn cost(&self) -> Option<String> {
        Some(match self {
            Self::Loop(_, Ceiling::Proven(rounds)) => {
                format!(
                    "one more test in each round; the source shows a ceiling of {rounds} rounds"
                )
            }
            Self::Loop(_, Ceiling::Imposed(rounds)) => format!(
                "the loop stops at a ceiling of {rounds} rounds; define `CC_LOOP_CEILING` to \
                 change that"
            ),
            Self::Index(count) => format!("each use compares the index with {count} elements"),
            Self::WholeArray => "arrays are filled or copied element by element".into(),
            Self::Operator(Operator::BitAnd | Operator::BitOr | Operator::BitXor) => {
                "a loop over the bits".into()
            }
            Self::Operator(_) | Self::Function(_) | Self::Matrix(_) | Self::MatrixFromMatrix => {
                "a few instructions".into()
            }
            Self::LevelOfDetail(_) => "the GPU chooses the mipmap level".into(),
            Self::Texels(_) => "a uniform for the texture's size; the level is ignored".into(),
            Self::Derivative(_) => "the GPU must have that extension, as nearly all do".into(),
            Self::FragDepth => "the depth is dropped".into(),
            Self::UnknownInitialiser
            | Self::MissingFunction(_)
            | Self::MissingVariable(_)
            | Self::Sampler(_)
            | Self::SamplerIndex
            | Self::LaterSyntax(_) => return None,
            _ => "nothing".into(),
        })
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lacks = match self {
            Self::Conversion => {
                let advice = "write `1.0` for `1`, and `float(i)` for `i`";
                return write!(f, "GLSL ES 1.00 does not convert int to float; {advice}");
            }
            Self::GlobalInitialiser => {
                return f
                    .write_str("on ES a global must start from a constant; assign it in `main`");
            }
            Self::VariableConst => {
                return f.write_str("a `const` must have a constant value; remove the `const`");
            }
            Self::LevelOfDetail(name) => {
                return write!(f, "on ES, only the vertex stage has `{name}`");
            }
            Self::Derivative(name) => {
                let directive = "#extension GL_OES_standard_derivatives : enable";
                return write!(f, "on ES, `{name}` needs `{directive}`");
            }
            Self::ReservedName(name) => {
                return write!(
                    f,
                    "WebGL reserves the name `{name}`, for its `__` or `webgl_`"
                );
            }
            Self::StructSelect => return f.write_str("WebGL 1 has no `?:` for structs; use `if`"),
            Self::Index(_) | Self::SamplerIndex => {
                let advice = "loop over the elements and compare";
                return write!(
                    f,
                    "this index must be made of constants and loop indices; {advice}"
                );
            }
            Self::Loop(fault, _) => return fault.fmt(f),

            Self::Suffix(digits) if digits.contains(['.', 'e', 'E']) => {
                format!("`f` suffix; write `{digits}`")
            }
            Self::Suffix(digits) => format!("`f` suffix; write `{digits}.0`"),
            Self::Operator(operator) => {
                format!("operator `{operator}`; use `mod` and `floor` on floats")
            }
            Self::WholeArray => {
                "array constructors, and no array as a value; assign each element".into()
            }
            Self::Length => "`.length()`; use a constant".into(),
            Self::UniformInitialiser | Self::UnknownInitialiser => {
                "initial values for uniforms; set it from the game".into()
            }
            Self::Function(name) => format!("function `{name}`; define it in the shader"),
            Self::Texels(name) | Self::MissingFunction(name) => {
                format!("function `{name}`; {}", in_place_of(name))
            }
            Self::MissingVariable(name) => format!("variable `{name}`; {}", in_place_of(name)),
            Self::Matrix(name) => format!("type `{name}`; use a square matrix"),
            Self::MatrixFromMatrix => "constructor from a matrix to a matrix; give columns".into(),
            Self::FragDepth => "`gl_FragDepth`; sprites are drawn without a depth test".into(),
            Self::Spelling(what) => (*what).into(),
            Self::Sampler(name) => format!("type `{name}`; use a `sampler2D`"),
            Self::LaterSyntax(word) => format!("`{word}` here; {}", in_place_of(word)),
        };
        write!(f, "GLSL ES 1.00 has no {lacks}")
    }
}

impl fmt::Display for LoopFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::NotFor => {
                "WebGL 1 and some phones have only `for` loops; count to a constant and `break`"
                    .into()
            }
            Self::NoIndex => {
                "a loop must declare one int or float index, as in `for (int i = 0; …`".into()
            }
            Self::Start(name) => format!("the loop's index `{name}` must start from a constant"),
            Self::Bound(name) => format!(
                "the loop must compare `{name}` with a constant; count to the most it can be and \
                 `break`"
            ),
            Self::Step(name) => format!(
                "the loop must step `{name}` by a constant, with `++`, `--`, `+=` or `-=`; a \
                 variable counts only if it is `const`"
            ),
            Self::Changed(name) => format!("the loop's body must not change its index `{name}`"),
        })
    }
}

/// What to write in place of a word that ES lacks.
fn in_place_of(word: &str) -> &'static str {
    match word {
        "textureSize" => "pass the size as a uniform, with `set_uniform_texture_size`",
        "texelFetch" => "use `texture2D` at `(vec2(texel) + 0.5) / size`",
        "ftransform" => "write `CC_PMatrix * a_position`",
        "gl_Vertex" => "use the attribute `a_position`",
        "gl_Color" | "gl_FrontColor" => "use `a_color` and `v_fragmentColor`",
        "gl_TexCoord" | "gl_MultiTexCoord0" => "use `a_texCoord` and `v_texCoord`",
        "gl_ModelViewProjectionMatrix" => "use `CC_MVPMatrix`",
        "gl_ModelViewMatrix" => "use `CC_MVMatrix`",
        "gl_ProjectionMatrix" => "use `CC_PMatrix`",
        "switch" => "use `if` and `else`",
        "uint" | "uvec2" | "uvec3" | "uvec4" => "use ints",
        "in" | "out" | "layout" | "flat" => "use `attribute`, `varying` and `gl_FragColor`",
        _ if word.starts_with("gl_") => "pass the value as a uniform or a varying",
        _ if word.starts_with("tex") => "use `texture2D`",
        _ => "define it in the shader",
    }
}
