//! Warnings that single tokens give away.

use crate::shader::names::OwnFunctions;
use crate::shader::preprocess::Code;
use crate::shader::source::{Problem, ShaderStage};
use crate::shader::token::{Kind, Token};

const RESERVED_OPERATORS: [&str; 13] = [
    "%", "%=", "&", "&=", "|", "|=", "^", "^=", "~", "<<", "<<=", ">>", ">>=",
];

const DESKTOP_TYPES: [&str; 12] = [
    "mat2x2",
    "mat2x3",
    "mat2x4",
    "mat3x2",
    "mat3x3",
    "mat3x4",
    "mat4x2",
    "mat4x3",
    "mat4x4",
    "sampler1D",
    "sampler1DShadow",
    "sampler2DRect",
];

pub(super) fn check(code: &Code, stage: ShaderStage) -> Vec<Problem> {
    let own_functions = OwnFunctions::of(&code.tokens);
    let enables = |extension| {
        code.directives
            .iter()
            .flatten()
            .any(|token| token.is(extension))
    };
    let derivatives = enables("GL_OES_standard_derivatives");
    let volumes = enables("GL_OES_texture_3D");
    let built_in_call = |name: &str| match name {
        "dFdx" | "dFdy" | "fwidth" => (!derivatives).then(|| {
            format!("on ES, `{name}` needs `#extension GL_OES_standard_derivatives : enable`")
        }),
        "texture2DLod" | "texture2DProjLod" | "textureCubeLod" => (stage == ShaderStage::Fragment)
            .then(|| format!("on ES, only the vertex stage has `{name}`")),
        "texture3D" if volumes => None,
        _ => Some(format!(
            "GLSL ES 1.00 has no function `{name}`; define it in the shader"
        )),
    };
    let problem = |(index, token): (usize, &Token)| {
        let message = match own_functions.calls_built_in(&code.tokens[index..]) {
            true => built_in_call(&token.text),
            false => spelling(token),
        };
        Some(Problem::new(token.line, message?))
    };
    code.tokens.iter().enumerate().filter_map(problem).collect()
}

fn spelling(token: &Token) -> Option<String> {
    let text = &*token.text;
    Some(match token.kind {
        Kind::Number => {
            let number = text.strip_suffix(['f', 'F'])?;
            let value: f64 = number.parse().ok()?;
            match number.contains(['.', 'e', 'E']) {
                true => format!("GLSL ES 1.00 has no `f` suffix; write `{number}`"),
                false => format!("GLSL ES 1.00 has no `f` suffix; write `{value:?}`"),
            }
        }
        Kind::Operator if token.is_any(&RESERVED_OPERATORS) => {
            format!("GLSL ES 1.00 has no operator `{text}`; use `mod` and `floor` on floats")
        }
        Kind::Word if token.is_any(&DESKTOP_TYPES) => format!("GLSL ES 1.00 has no type `{text}`"),
        Kind::Word
            if text.contains("__") || text.starts_with("webgl_") || text.starts_with("_webgl_") =>
        {
            format!("WebGL reserves the name `{text}`, for its `__` or `webgl_`")
        }
        _ => return None,
    })
}
