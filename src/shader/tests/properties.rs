use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::shader::{ShaderStage, portability_warnings, user_name};

const VALID: &str = "struct Light { vec3 color ; float filter ; } ; uniform Light light ; \
    uniform float sample [ 3 ] ; varying vec2 v_uv ; \
    float round ( in float x ) { return floor ( x + .5 ) - - 1e-3 ; } \
    void main ( ) { vec4 texture = vec4 ( v_uv . xy , 0. , 1.0 ) ; \
    for ( int i = 0 ; i <= 2 ; i ++ ) texture . rgb += light . color * round ( sample [ i ] ) ; \
    gl_FragColor = texture ; }";

const VOCABULARY: &str = "\n \n# \n#define \n#undef \n#if \n#ifdef \n#elif \n#else \n#endif \n#extension \
    \n#version defined ## GL_X GL_ES A F F( ( ) [ ] { } , ; . = += ++ - / < ? : 0 1 1.0f 99999999999999999999 \
    /* */ // \\ \u{a0} \u{4e00} \0 uniform varying const struct precision highp int float vec2 void main \
    for if else do while return texture CC_Time CC_PMatrix gl_Position gl_FragData";

fn soup() -> impl Strategy<Value = String> {
    let words: Vec<_> = VOCABULARY.split(' ').collect();
    prop::collection::vec(select(words), 0..24).prop_map(|words| words.join(" "))
}

/// [`VALID`] with a few of its tokens replaced.
fn damaged() -> impl Strategy<Value = String> {
    let words: Vec<_> = VOCABULARY.split(' ').collect();
    let edit = (any::<prop::sample::Index>(), select(words));
    prop::collection::vec(edit, 1..4).prop_map(|edits| {
        let mut tokens: Vec<_> = VALID.split(' ').collect();
        for (index, word) in edits {
            *index.get_mut(&mut tokens) = word;
        }
        tokens.join(" ")
    })
}

/// [`VALID`] with other things that mean nothing in place of its spaces.
fn disguised() -> impl Strategy<Value = Vec<u8>> {
    let gaps: Vec<&[u8]> = vec![
        b" ",
        b"\t",
        b"\r\n",
        b"\r",
        "\u{a0}".as_bytes(),
        "\u{3000}\u{feff}".as_bytes(),
        b"/* uniform vec4 CC_Time; \n#endif */",
        b" // \xd5\x5c\n",
        b"\n#if 0\n} it's \xff dead\n#endif\n",
        b"\n#define NOTHING\nNOTHING ",
    ];
    prop::collection::vec(select(gaps), VALID.split(' ').count()).prop_map(|gaps| {
        let pieces = gaps.into_iter().zip(VALID.split(' '));
        pieces
            .flat_map(|(gap, token)| [gap, token.as_bytes()].concat())
            .collect()
    })
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_ascii_or_an_error_that_names_the_file(
        text in prop_oneof![soup(), damaged(), any::<String>()],
        dialect in select(&DIALECTS[..]),
    ) {
        for adapted in [fragment(&text, dialect), pair(&text, &text, dialect)] {
            match adapted {
                Ok(program) => prop_assert!(program.vertex.text.is_ascii() && program.fragment.text.is_ascii()),
                Err(error) => prop_assert!(error.to_string().contains("a.fsh"), "{error}"),
            }
        }
        let source = ShaderSource::new("a.fsh", &text);
        for warning in portability_warnings(&source, ShaderStage::Fragment, &[]) {
            prop_assert!(!warning.text.is_empty(), "{warning}");
        }
    }

    #[test]
    fn spaces_comments_and_dead_code_change_nothing(text in disguised(), dialect in select(&DIALECTS[..])) {
        let (clean, disguised) = (fragment(VALID, dialect).unwrap(), fragment(&text, dialect).unwrap());
        prop_assert_eq!(without_spaces(&disguised.fragment.text), without_spaces(&clean.fragment.text));
        prop_assert_eq!(disguised.vertex.text, clean.vertex.text);
        prop_assert_eq!(disguised.uniforms, clean.uniforms);
    }

    #[test]
    fn valid_es_keeps_every_token(text in disguised()) {
        let adapted = fragment(&text, ES).unwrap().fragment.text;
        prop_assert!(without_spaces(&user_name(&adapted)).ends_with(&without_spaces(VALID)));
        let source = ShaderSource::new("a.fsh", text);
        prop_assert_eq!(portability_warnings(&source, ShaderStage::Fragment, &[]), []);
    }
}
