//! Sources that would exhaust the stack, the memory or the patience of a naive adapter.

use super::*;
use crate::shader::{ShaderStage, portability_warnings};
use crate::{Error, limits};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn a_source_past_the_limit_is_refused() {
    let source = " ".repeat(limits::SHADER_BYTES as usize + 1);
    assert!(matches!(fragment(&source, ES), Err(Error::Limit { .. })));
    assert_eq!(code(&source[1..]), "");
}

#[test]
fn exponential_macros_are_refused() {
    let name = "m".repeat(100);
    let doubling = lines(60, |n| {
        format!("#define {name}{n} {name}{0} {name}{0}", n + 1)
    });
    assert_has(&error(format!("{doubling}{name}0")), "past the limit");
}

#[test]
fn exponential_structs_are_refused() {
    let doubling = lines(60, |n| format!("struct S{} {{ S{n} a, b; }};", n + 1));
    assert_has(
        &error(format!("struct S0 {{ int n; }};{doubling}")),
        "too many members",
    );
    assert_has(
        &error("struct S { int n; }; uniform S s[2000000000];"),
        "too many members",
    );
}

#[test]
fn exponential_variants_are_refused() {
    let tests = lines(100, |n| format!("#ifdef GL_EXT_{n}\n#endif"));
    assert_has(&error(tests), "extension combinations that a.fsh tests");
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let nest = |open: &str, close: &str| format!("{}1{}", open.repeat(1000), close.repeat(1000));
    assert_has(
        &error(format!("#define F(x) x\n{}", nest("F(", ")"))),
        "nest deeper",
    );
    for (open, close) in [("(", ")"), ("- ", ""), ("1 ? 1 : ", ""), ("1 ? ", " : 1")] {
        assert_has(
            &error(format!("#if {}\n#endif", nest(open, close))),
            "not an integer expression",
        );
    }
    let brackets = [("(", ")"), ("f(", ")"), ("a[", "]"), ("{", ";}")];
    let prefixes = [
        "- ",
        "a = ",
        "a ? b : ",
        "if (a) ",
        "for (int i = 0; i < 1; i++) ",
    ];
    for (open, close) in brackets
        .into_iter()
        .chain(prefixes.map(|prefix| (prefix, "")))
    {
        let source =
            ShaderSource::new("a.fsh", format!("void main() {{ {}; }}", nest(open, close)));
        assert_eq!(
            portability_warnings(&source, ShaderStage::Fragment, &[]),
            []
        );
        let error = adapt(None, &source, &[], Dialect::Glsl120).unwrap_err();
        assert_has(&error.to_string(), "a.fsh:1: error: this nests deeper");
    }
    for link in ["1 + ", "1, ", "if (a) a; else ", "a[0].", "struct A {"] {
        let text = format!("void main() {{ {} a; }}", link.repeat(3000));
        assert_has(&error(text), "nests deeper");
    }
}

#[test]
fn code_as_deep_as_the_limits_is_mended() {
    let nest = |open: &str, close: &str| format!("{}n{};", open.repeat(95), close.repeat(95));
    for body in [
        format!("n{};", " + 1".repeat(1990)),
        "if (n == 1) n++; else ".repeat(1990) + ";",
        nest("(", ")"),
        nest("v[", "]"),
        nest("v[", "]++")
            .replacen("v[", "", 50)
            .replacen("]++", "", 50),
        nest("f(", ")"),
        nest("n = ", ""),
        nest("while (n < 2) ", ""),
    ] {
        let text = format!("int f(int n) {{ ivec3 v; {body} return n % 2; }}");
        let source = ShaderSource::new("a.fsh", text);
        let adapted = crate::shader::adapt(None, &source, &[], ES, Mending::AppendixA);
        assert!(!adapted.unwrap().fragment.text.contains('%'));
    }
}

#[test]
fn a_long_chain_of_macros_expands() {
    let chain = lines(10_000, |n| format!("#define M{n} M{}", n + 1));
    assert_eq!(code(chain + "M0"), "M10000");
}

#[test]
fn quoted_lines_are_short_and_inert() {
    let message = error(format!("\u{1b}[2J {}", "a ".repeat(10_000)));
    assert!(
        message.len() < 400 && !message.contains('\u{1b}'),
        "{message}"
    );
}

#[test]
fn one_long_type_is_not_copied_for_each_of_many_names() {
    let names = "v, ".repeat(20_000);
    let long_name = format!("varying {} {names} v;", "t".repeat(200_000));
    assert_has(&error(long_name), "longer than the limit of 256");
    let long_length = format!("uniform float[{}1] {names} v;", "1 + ".repeat(1000));
    assert_eq!(fragment(long_length, ES).unwrap().uniforms, []);
}

/// Each is a quarter of the limit or more, and would take minutes if the work were quadratic.
#[test]
fn large_sources_are_mended() {
    let in_main =
        |body: String| format!("uniform int n; float w[4]; void main() {{ int k; {body} }}");
    let doubling = lines(60, |n| format!("struct S{} {{ S{n} a, b; }};", n + 1));
    for text in [
        in_main("for (k = 0; k < n; k++) w[k] += 1;".repeat(8000)),
        in_main(lines(15_000, |n| format!("int v{} = v{n};", n + 1)) + "while (k < v15000) k++;"),
        lines(10_000, |n| {
            format!("float f(float a[{}]) {{ return 1; }}", n + 1)
        }),
        format!("struct S0 {{ int n[2]; }}; {doubling} void main() {{ S60 a, b; a = b; a == b; }}"),
    ] {
        let source = ShaderSource::new("a.fsh", text);
        assert!(!portability_warnings(&source, ShaderStage::Fragment, &[]).is_empty());
    }
}
