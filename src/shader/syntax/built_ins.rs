//! The types of GLSL's own functions and variables.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::types::{Element, Scalar, Type};
use crate::shader::uniform::built_in_type;

/// Names, then their overloads as `parameters>result`, with a letter for each type.
///
/// `F`, `I` and `B` are floats, ints and bools of one size, whichever it is. `f`, `i` and `b` are
/// scalars, a digit is a `vec` of that size, `p` is an `ivec2` and `s` a sampler.
const FUNCTIONS: [(&str, &str); 37] = [
    (
        "radians degrees sin cos tan asin acos exp log exp2 log2 sqrt inversesqrt floor ceil fract \
         normalize dFdx dFdy fwidth round roundEven trunc sinh cosh tanh asinh acosh atanh",
        "F>F",
    ),
    ("abs sign", "F>F I>I"),
    ("atan", "F>F FF>F"),
    ("pow reflect modf", "FF>F"),
    ("mod", "FF>F Ff>F"),
    ("min max", "FF>F Ff>F II>I Ii>I"),
    ("clamp", "FFF>F Fff>F III>I Iii>I"),
    ("mix", "FFF>F FFf>F FFB>F"),
    ("step", "FF>F fF>F"),
    ("smoothstep", "FFF>F ffF>F"),
    ("length noise1", "F>f"),
    ("noise2", "F>2"),
    ("noise3", "F>3"),
    ("noise4", "F>4"),
    ("distance dot", "FF>f"),
    ("cross", "33>3"),
    ("faceforward fma", "FFF>F"),
    ("refract", "FFf>F"),
    ("isnan isinf", "F>B"),
    (
        "lessThan lessThanEqual greaterThan greaterThanEqual",
        "II>B FF>B",
    ),
    ("equal notEqual", "II>B BB>B FF>B"),
    ("any all", "B>b"),
    ("not", "B>B"),
    ("texture2D", "s2>4 s2f>4"),
    ("texture2DLod texture2DLodEXT", "s2f>4"),
    ("textureCube texture3D", "s3>4 s3f>4"),
    ("textureCubeLod textureCubeLodEXT", "s3f>4"),
    ("texture texture2DProj textureProj", "sF>4 sFf>4"),
    (
        "textureLod texture2DProjLod texture2DProjLodEXT textureProjLod",
        "sFf>4",
    ),
    ("texture2DGradEXT texture2DGradARB", "s222>4"),
    ("textureGrad textureCubeGradEXT", "sFFF>4"),
    ("texture2DProjGradEXT", "sF22>4"),
    ("textureSize", "si>p"),
    ("texelFetch", "spi>4"),
    ("CC_SpriteCoord CC_SheetCoord", "2>2"),
    ("CC_SpriteColor", "2>4"),
    // `matrix_call` has their types.
    (
        "matrixCompMult outerProduct transpose inverse determinant",
        "",
    ),
];

static OVERLOADS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let each = |(names, overloads): (&'static str, _)| {
        names.split_whitespace().map(move |name| (name, overloads))
    };
    FUNCTIONS.into_iter().flat_map(each).collect()
});

pub(super) struct Signature {
    pub parameters: Vec<Type>,
    pub result: Type,
}

pub(in crate::shader) fn is_built_in_function(name: &str) -> bool {
    OVERLOADS.contains_key(name)
}

/// The overload that a call means. `max(1, 2)` is an int: GLSL 1.20 would make it a float, but
/// Mesa takes the int overloads of later versions in every version.
pub(super) fn resolve(name: &str, arguments: &[Type]) -> Option<Signature> {
    let overloads = OVERLOADS.get(name)?.split_whitespace();
    let fitting = overloads.filter_map(|overload| fit(overload, arguments));
    let signature = fitting.min_by_key(|it| it.parameters != arguments);
    signature.or_else(|| matrix_call(name, arguments))
}

fn fit(overload: &str, arguments: &[Type]) -> Option<Signature> {
    let (letters, result) = overload.split_once('>')?;
    let pairs = || letters.chars().zip(arguments);
    let generic = pairs().find(|(letter, _)| letter.is_ascii_uppercase());
    let size = generic.map_or(Some(1), |(_, argument)| argument.size())?;
    let ty = |letter: char| match letter {
        'F' => Type::vector(Scalar::Float, size),
        'I' => Type::vector(Scalar::Int, size),
        'B' => Type::vector(Scalar::Bool, size),
        'i' => Type::INT,
        'b' => Type::BOOL,
        'p' => Type::vector(Scalar::Int, 2),
        _ => Type::vector(Scalar::Float, letter.to_digit(10).unwrap_or(1) as usize),
    };
    let parameter = |(letter, &argument): (char, &Type)| match (letter, argument.element) {
        ('s', Element::Sampler(_)) => Some(argument),
        ('s', _) => None,
        _ => Some(ty(letter)).filter(|&ty| argument == ty || argument.converts_to(ty)),
    };
    (letters.len() == arguments.len()).then_some(())?;
    Some(Signature {
        parameters: pairs().map(parameter).collect::<Option<_>>()?,
        result: ty(result.chars().next()?),
    })
}

fn matrix_call(name: &str, arguments: &[Type]) -> Option<Signature> {
    let is_square = |ty: Type| ty.shape().is_some() && !ty.is_oblong();
    let result = match (name, arguments) {
        ("matrixCompMult", &[a, b]) if a == b && a.shape().is_some() => a,
        ("outerProduct", &[column, row]) if column.size()?.min(row.size()?) > 1 => {
            Type::matrix(row.size()?, column.size()?)
        }
        ("transpose", &[a]) => Type::matrix(a.shape()?.1, a.shape()?.0),
        ("inverse", &[a]) if is_square(a) => a,
        ("determinant", &[a]) if is_square(a) => Type::FLOAT,
        _ => return None,
    };
    let parameters = arguments.iter().map(|it| it.with_scalar(Scalar::Float));
    Some(Signature {
        parameters: parameters.collect(),
        result,
    })
}

/// The type of a variable that needs no declaration.
pub(super) fn variable_type(name: &str) -> Option<Type> {
    let float = |size| Type::vector(Scalar::Float, size);
    Some(match name {
        "gl_Position" | "gl_FragCoord" | "gl_FragColor" => float(4),
        "gl_PointCoord" => float(2),
        "gl_PointSize" | "gl_FragDepth" | "gl_FragDepthEXT" => Type::FLOAT,
        "gl_FrontFacing" => Type::BOOL,
        "gl_FragData" | "gl_LastFragData" => Type {
            length: Some(1),
            ..float(4)
        },
        _ if name.starts_with("gl_Max") => Type::INT,
        _ => Element::named(built_in_type(name)?.name())?.into(),
    })
}
