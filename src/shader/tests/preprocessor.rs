use super::*;

#[test]
fn macros_expand_as_in_c() {
    for (source, expanded) in [
        ("#define A B\n#define B 2\nA", "2"),
        ("#define A A + 1\nA", "A + 1"),
        ("#define A B\n#define B A\nA B", "A B"),
        ("#define F(x) (x * x)\nF(F(y))", "((y * y) * (y * y))"),
        ("#define F (x)\nF", "(x)"),
        ("#define F(x) x\nF + F\n(1)", "F + 1"),
        ("#define F(a, b) b a\nF(g(1, 2), 3)", "3 g(1, 2)"),
        ("#define F() 1\nF()", "1"),
        ("#define F(x) x\n#define G F\nG(1)", "1"),
        ("#define F(x) x\n#define A F(A)\nA", "A"),
        (
            "#define J(a, b) a ## b\n#define x 1\nJ(x, 2) J(, y) J(z, )",
            "x2 y z",
        ),
        ("#define MINUS -\n1 -MINUS 2", "1 - - 2"),
        ("#define A 1\nA\n#undef A\nA", "1 A"),
        ("#define A 1 \\\n + 2\nA", "1 + 2"),
        ("#define A 1 /* one\n */ + 2\nA", "1 + 2"),
        ("#define A 1\n#define A 1\nA", "1"),
        ("\n\n__LINE__ __VERSION__", "3 120"),
        ("1e+5 0xe+5 .5.x", "1e+5 0xe + 5 .5.x"),
    ] {
        assert_eq!(code(source), expanded, "{source}");
    }
}

#[test]
fn conditions_follow_c() {
    for (condition, holds) in [
        ("1 + 2 * 3 == 7", true),
        ("10 - 4 - 3 == 3", true),
        ("010 == 8 && 0x10 == 16", true),
        ("1 << 3 > 7 && -1 < 0 && ~0 == -1", true),
        ("defined TWO && defined(TWO) && !defined(THREE)", true),
        ("TWO % 2", false),
        ("NEVER_DEFINED", false),
        ("defined(N) && 6 / N == 2", false),
        ("1 || 1 / 0", true),
        ("defined(GL_ES) || GL_ES", false),
        ("HAS_TWO", true),
    ] {
        let source = format!(
            "#define TWO 2\n#define HAS_TWO defined(GL_ES) == 0\n#if {condition}\ntrue\n#else\nfalse\n#endif"
        );
        assert_eq!(code(source), holds.to_string(), "{condition}");
    }
}

#[test]
fn one_branch_of_a_group_is_live() {
    let source = "#if 0\n#if 1 /\na\n#else\nb\n#endif\n#bogus it's\n#elif 1\nc\n#elif 1\nd\n#else\ne\n#endif";
    assert_eq!(code(source), "c");
}

#[test]
fn comments_may_end_in_any_byte() {
    // The second bytes of these GBK and Shift JIS characters are backslashes.
    assert_eq!(
        code(b"// \xd5\x5c\na /* \x95\x5c*/ b // \x95\x5c\r\nc\0"),
        "a b c"
    );
}

#[test]
fn faults_name_the_line() {
    for (source, message) in [
        ("\n/* open", "a.fsh:2: error: this comment has no closing"),
        (
            "\n#ifdef A\n",
            "a.fsh:2: error: this conditional has no `#endif`",
        ),
        (
            "#if 1\n#else\n#else\n#endif",
            "a.fsh:3: error: this `#else` has no `#if`",
        ),
        ("#if 1 +\n#endif", "a.fsh:1: error: this condition is not"),
        ("#include <a.h>", "no directive `#include`"),
        ("\r\r#error Not here", "a.fsh:3: error: #error Not here"),
        ("#version 300 es", "GLSL ES 1.00 or GLSL 1.10 or 1.20"),
        (
            "#define A 1\n#define A 2",
            "a.fsh:2: error: `A` is already defined",
        ),
        ("#define F(a) a\nF(1, 2)", "takes 1 arguments, but has 2"),
        (
            "/*\n*/\nfloat a\u{ff1b}",
            "a.fsh:3: error: the character '\u{ff1b}' (U+FF1B)",
        ),
        (
            "uniform float CC_Time;",
            "`CC_Time` is a built-in uniform, and its type is vec4",
        ),
    ] {
        assert_has(&error(source), message);
    }
}

#[test]
fn defines_are_checked() {
    let source = ShaderSource::new("a.fsh", "GAIN");
    let with = |define| adapt(None, &source, &[define], Dialect::Glsl120);
    assert_eq!(
        with("GAIN 1.5 * 2.0").unwrap().fragment.text,
        "#version 120\n1.5 * 2.0\n"
    );
    for bad in ["", "3D", "GAIN=2", "A;B", "A\nvoid", "A \u{4e00}", "A /*"] {
        assert_has(&with(bad).unwrap_err().to_string(), "is not valid");
    }
}

#[test]
fn the_driver_decides_about_extensions() {
    let source = "float a;\n#ifdef GL_X\n#extension GL_X : enable\n#define N 2\n#else\n#define N 1\n#endif\nfloat b[N];";
    let expected = "#ifndef GL_X #endif #ifdef GL_X #extension GL_X : enable #endif \
        #ifndef GL_X float a; float b[1]; #endif #ifdef GL_X float a; float b[2]; #endif";
    assert_eq!(code(source), expected);
}

#[test]
fn an_error_that_depends_on_an_extension_is_left_to_the_driver() {
    assert_has(
        &code("#if !GL_X\n#error no X\n#endif\na"),
        "#ifndef GL_X #error ",
    );
}

#[test]
fn without_highp_the_fragment_stage_never_sees_it() {
    let source = "#ifdef GL_FRAGMENT_PRECISION_HIGH\nfloat has;\n#endif\nhighp float a;";
    let text = fragment(source, ES_MEDIUMP).unwrap().fragment.text;
    assert!(!text.contains("highp") && !text.contains("has"), "{text}");
    assert_has(
        &fragment(source, ES).unwrap().fragment.text,
        "float has;\nhighp float a;",
    );
}
