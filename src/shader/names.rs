//! Names that are a user's to take in one GLSL and the language's own in another.
//!
//! They get a prefix in every dialect, so a uniform has one name for all drivers.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

use super::source::ShaderStage;
use super::token::{Token, is_word_character};

/// A name that already starts with the prefix gets another, so no two names ever meet.
const PREFIX: &str = "ccu_";

/// Starts a name in which each `_` is written `_u`. No name of a user's starts with the digit.
const ESCAPED: &str = "ccu_0";

/// GLSL 3.30 has no built-in outputs, so the adapter declares these.
pub(super) const FRAG_COLOR: &str = "ccu_gl_FragColor";
pub(super) const FRAG_DATA: &str = "ccu_gl_FragData";

/// Keywords and reserved words that mean nothing in ES 1.00 or 1.20, up to those of GLSL 4.60:
/// drivers reserve later words early.
static KEYWORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "active atomic_uint buffer case cast centroid coherent common dmat2 dmat3 dmat4 external filter
     fixed flat half iimage1D iimage2D iimage3D iimageBuffer iimageCube image1D image1DArray image2D
     image2DArray image2DRect image3D imageBuffer imageCube input interface isampler1D isampler2D
     isampler3D isamplerBuffer isamplerCube layout long noperspective output packed partition patch
     precise readonly resource restrict row_major sample sampler1DArray sampler2DArray sampler2DMS
     samplerBuffer samplerCubeShadow shared short smooth subroutine superp uimage1D uimage2D uimage3D
     uimageBuffer uimageCube uint usampler1D usampler2D usampler3D usamplerBuffer usamplerCube uvec2
     uvec3 uvec4 writeonly"
        .split_whitespace()
        .collect()
});

/// Built-in functions that core ES 1.00 lacks in one stage or both, so shaders bring their own.
static FUNCTIONS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "acosh asinh atanh barrier bitCount cosh dFdx dFdy determinant findLSB findMSB floatBitsToInt
     floatBitsToUint fma frexp ftransform fwidth imageLoad imageSize imageStore intBitsToFloat inverse
     isinf isnan ldexp modf noise1 noise2 noise3 noise4 outerProduct packHalf2x16 packSnorm2x16
     packUnorm2x16 packUnorm4x8 round roundEven shadow1D shadow2D sinh tanh texelFetch
     texelFetchOffset texture texture1D texture2DLod texture2DProjLod texture3D textureCubeLod
     textureGather textureGrad textureGradOffset textureLod textureLodOffset textureOffset
     textureProj textureProjGrad textureProjGradOffset textureProjLod textureProjLodOffset
     textureProjOffset textureSize transpose trunc uintBitsToFloat unpackHalf2x16 unpackSnorm2x16
     unpackUnorm2x16 unpackUnorm4x8"
        .split_whitespace()
        .collect()
});

fn clashes(word: &str) -> bool {
    word.starts_with(PREFIX) || KEYWORDS.contains(word) || FUNCTIONS.contains(word)
}

/// Whether core ES 1.00 lacks a built-in function of this name, in one stage or both.
pub(super) fn is_later_function(name: &str) -> bool {
    FUNCTIONS.contains(name)
}

pub(super) fn is_reserved_in_webgl(word: &str) -> bool {
    word.contains("__") || word.starts_with("webgl_") || word.starts_with("_webgl_")
}

/// Spells the names that WebGL reserves in a way that it allows. It follows [`rename_clashes`].
pub(super) fn escape_reserved(tokens: &mut [Token]) {
    for token in tokens
        .iter_mut()
        .filter(|it| is_reserved_in_webgl(&it.text))
    {
        token.text = format!("{ESCAPED}{}", token.text.replace('_', "_u")).into();
    }
}

/// The uniform that tells a stage the size of a sampler's texture. Each stage has its own, since
/// their precisions may differ.
pub(super) fn size_uniform(sampler: &str, stage: ShaderStage) -> String {
    format!("CC_{stage:?}SizeOf_{sampler}")
}

/// The sampler whose size a uniform tells, if it is a [`size_uniform`].
pub(crate) fn measured_sampler(uniform: &str) -> Option<&str> {
    let prefixes = ["CC_VertexSizeOf_", "CC_FragmentSizeOf_"];
    prefixes.iter().find_map(|it| uniform.strip_prefix(it))
}

/// Undoes the renaming in a driver's name for a uniform, such as `lights[1].filter`, or in its log.
pub(crate) fn user_name(driver_name: &str) -> Cow<'_, str> {
    if !driver_name.contains(PREFIX) {
        return driver_name.into();
    }
    let words = driver_name.split_inclusive(|c| !is_word_character(c));
    let original = |word: &str| {
        let word = word
            .strip_prefix(ESCAPED)
            .map_or(word.to_owned(), |it| it.replace("_u", "_"));
        word.strip_prefix(PREFIX).unwrap_or(&word).to_owned()
    };
    words.map(original).collect()
}

/// Whether `name` is being declared, given the token before it: only a type precedes it directly.
pub(super) fn declares(before: &Token, name: &Token) -> bool {
    name.is_word() && before.is_word() && !before.is_any(&["return", "else", "do", "invariant"])
}

/// Those of the [`FUNCTIONS`] that a shader defines itself, as a function or a struct.
struct OwnFunctions(HashSet<&'static str>);

impl OwnFunctions {
    fn of(tokens: &[Token]) -> Self {
        let names = tokens
            .windows(3)
            .filter(|three| declares(&three[0], &three[1]) && three[2].is_any(&["(", "{"]))
            .filter_map(|three| FUNCTIONS.get(&*three[1].text).copied());
        Self(names.collect())
    }

    /// Whether `tokens` start with a call of a built-in that core ES 1.00 may lack.
    fn calls_built_in(&self, tokens: &[Token]) -> bool {
        matches!(tokens, [name, open, ..]
            if open.is("(") && FUNCTIONS.contains(&*name.text) && !self.0.contains(&*name.text))
    }
}

/// Prefixes the user's own names where they clash, and leaves calls of built-ins alone.
pub(super) fn rename_clashes(tokens: &mut [Token]) {
    let own_functions = OwnFunctions::of(tokens);
    for index in 0..tokens.len() {
        let rest = &tokens[index..];
        let qualifies_varying = matches!(rest, [a, b, ..] if a.is("centroid") && b.is("varying"));
        if clashes(&rest[0].text) && !own_functions.calls_built_in(rest) && !qualifies_varying {
            tokens[index].text = format!("{PREFIX}{}", rest[0].text).into();
        }
    }
}
