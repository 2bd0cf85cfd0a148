use super::*;
use crate::shader::{UniformType, user_name};

fn uniforms(text: &str) -> String {
    let listed = fragment(text, ES)
        .unwrap()
        .uniforms
        .into_iter()
        .map(|it| match it.array_len {
            Some(len) => format!("{} {}[{len}]", it.ty, it.name),
            None => format!("{} {}", it.ty, it.name),
        });
    listed.collect::<Vec<_>>().join(", ")
}

#[test]
fn live_uniforms_are_listed() {
    for (source, listed) in [
        (
            "uniform lowp vec3 a, b[2]; uniform bool c;",
            "vec3 a, vec3 b[2], bool c",
        ),
        ("uniform sampler2D CC_Texture0, sample;", "sampler2D sample"),
        (
            "// uniform int a;\n#ifndef GL_ES\nuniform int b;\n#endif",
            "",
        ),
        ("#define U(n) uniform mat3 u_##n\nU(turn);", "mat3 u_turn"),
        (
            "const int R = 2, N = R * 2 + 1; uniform float w[N];",
            "float w[5]",
        ),
        (
            "void f() { } uniform vec2 a = vec2(1, 2), b;",
            "vec2 a, vec2 b",
        ),
        (
            "uniform float[2] a; uniform int b[] = int[](1, 2, 3);",
            "float a[2], int b[3]",
        ),
        (
            "#ifdef GL_X\nuniform int a;\n#else\nuniform int b;\n#endif",
            "int b, int a",
        ),
        ("uniform struct { int n; } s;", "int s.n"),
        (
            "struct A { vec2 p[3]; }; struct B { A a; float k; }; uniform B b[2];",
            "vec2 b[0].a.p[3], float b[0].k, vec2 b[1].a.p[3], float b[1].k",
        ),
    ] {
        assert_eq!(uniforms(source), listed, "{source}");
    }
}

#[test]
fn every_uniform_type_prints_its_own_name() {
    let names = "float vec2 vec3 vec4 int ivec2 ivec3 ivec4 bool bvec2 bvec3 bvec4 mat2 mat3 mat4 sampler2D samplerCube";
    for name in names.split(' ') {
        assert_eq!(UniformType::named(name).unwrap().to_string(), name);
    }
}

#[test]
fn only_the_built_ins_in_use_are_declared() {
    let source =
        "uniform sampler2D CC_Texture1, mask, CC_Texture2; void main() { CC_Texture1; CC_Time; }";
    let expected = "uniform vec4 CC_Time; uniform sampler2D CC_Texture1; \
        uniform sampler2D mask; void main() { CC_Texture1; CC_Time; }";
    assert_eq!(code(source), expected);
}

#[test]
fn what_both_stages_declare_has_one_precision() {
    let vertex =
        "struct S { float k; bool on; }; uniform S s; uniform lowp float a, own; uniform int n;
        void main() { CC_Time; CC_PMatrix; }";
    let fragment = "precision mediump float; struct S { lowp float k; bool on; }; uniform S s;
        uniform float a; uniform int n; uniform lowp vec4 CC_Time; void main() { CC_Time; }";
    for (dialect, precision) in [(ES, "highp"), (ES_MEDIUMP, "mediump")] {
        let program = pair(vertex, fragment, dialect).unwrap();
        for text in [&program.vertex.text, &program.fragment.text] {
            for shared in ["vec4 CC_Time;", "float k; bool on;", "float a;", "int n;"] {
                assert_has(text, &format!("{precision} {shared}"));
            }
        }
        assert_has(&program.vertex.text, "uniform lowp float own;");
        assert_has(&program.vertex.text, "uniform mat4 CC_PMatrix;");
    }
}

#[test]
fn the_vertex_space_follows_the_matrix() {
    for (body, node_space, keeps_position) in [
        ("gl_Position = CC_PMatrix * a_position;", false, true),
        (
            "gl_Position = CC_PMatrix * vec4(a_position.xyz, 1.);",
            false,
            true,
        ),
        (
            "gl_Position = CC_PMatrix * a_position; origin = CC_MVMatrix[3];",
            false,
            true,
        ),
        ("gl_Position = MVP * a_position;", true, true),
        (
            "gl_Position = (CC_PMatrix * CC_MVMatrix) * a_position;",
            true,
            true,
        ),
        (
            "gl_Position = CC_PMatrix * a_position; /* CC_MVPMatrix */",
            false,
            true,
        ),
        (
            "gl_Position = CC_PMatrix * (a_position + shift);",
            false,
            false,
        ),
        (
            "gl_Position = CC_PMatrix * vec4(a_position.xyz, 2.0);",
            false,
            false,
        ),
        ("gl_Position = a_position * MVP;", true, false),
        (
            "gl_Position = MVP * a_position; gl_Position.x += 0.1;",
            true,
            false,
        ),
        (
            "vec4 a_position = a_position * 2.0; gl_Position = MVP * a_position;",
            true,
            false,
        ),
        ("gl_Position = a_position;", false, false),
        (
            "gl_Position = a_position.x * MVP[0] + a_position.y * MVP[1] + a_position.w * MVP[3];",
            true,
            false,
        ),
        (
            "vec4 p = a_position; p.x += sin(CC_MVMatrix[3].x); gl_Position = CC_PMatrix * p;",
            false,
            false,
        ),
        (
            "vec4 p = a_position; p.x += 0.1 * (CC_MVMatrix * p).y; gl_Position = CC_PMatrix * p;",
            false,
            false,
        ),
        (
            "vec4 p = a_position; gl_Position = CC_PMatrix * p; p = CC_MVMatrix * p;",
            false,
            false,
        ),
        (
            "gl_Position = CC_PMatrix * (a_position + CC_MVMatrix * vec4(1, 0, 0, 0));",
            false,
            false,
        ),
        (
            "vec4 p = a_position; p = CC_MVMatrix * p; gl_Position = CC_PMatrix * p;",
            true,
            false,
        ),
        (
            "vec4 p = CC_MVMatrix * a_position; p.x += a_position.y; gl_Position = CC_PMatrix * p;",
            true,
            false,
        ),
        (
            "mat4 m = CC_PMatrix; m *= CC_MVMatrix; gl_Position = m * a_position;",
            true,
            false,
        ),
        (
            "gl_Position = CC_PMatrix * (CC_MVMatrix[3] + vec4(a_position.xy, 0, 0));",
            true,
            false,
        ),
        ("gl_Position = moved(MVP, a_position);", true, false),
        (
            "moved(MVP, a_position); gl_Position = moved(CC_PMatrix, a_position);",
            false,
            false,
        ),
    ] {
        let vertex = format!(
            "#define MVP CC_MVPMatrix\nuniform mat4 CC_MVPMatrix; attribute vec4 a_position;
            vec4 moved(mat4 by, vec4 point) {{ return by * point; }} void main() {{ {body} }}"
        );
        let program = pair(&vertex, "", ES).unwrap();
        assert_eq!(
            (program.node_space, program.keeps_position),
            (node_space, keeps_position),
            "{body}"
        );
    }
}

#[test]
fn renaming_can_be_undone() {
    let source = "samples, sample, ccu_sample, lights[1].filter, texture.input[0]";
    let renamed =
        "samples, ccu_sample, ccu_ccu_sample, lights[1].ccu_filter, ccu_texture.ccu_input[0]";
    assert_eq!(code(source), renamed);
    assert_eq!(user_name(renamed), source);
}

#[test]
fn every_drivers_log_leads_to_the_users_line() {
    let shader = fragment("// one\n\n\u{a0} vec4 texture = oops;\r\n", ES)
        .unwrap()
        .fragment;
    let line = shader.text.lines().count();
    for entry in [
        format!("0:{line}(7): error: `ccu_texture' is wrong"),
        format!("ERROR: 0:{line}: `ccu_texture' is wrong\0"),
        format!("0:{line}: L0002: `ccu_texture' is wrong"),
        format!("0({line}) : error C1008: `ccu_texture' is wrong"),
    ] {
        let message = shader.compile_error(&entry).to_string();
        assert_has(&message, "\na.fsh:3: ");
        assert!(
            message.ends_with("`texture' is wrong\n    vec4 texture = oops;"),
            "{message}"
        );
    }
    assert_has(
        &shader.compile_error("Out of registers").to_string(),
        "a.fsh: Out of registers",
    );
    assert_has(
        &shader.compile_error("").to_string(),
        "a.fsh: the driver gave no reason",
    );
}
