//! What a user reads when a shader is wrong.

use cocos_gles::*;

use crate::canvas::Canvas;

const VERTEX: &str = "attribute vec4 a_position;\nvarying vec2 v_texCoord;\n\
    void main() { v_texCoord = a_position.xy; gl_Position = CC_PMatrix * a_position; }";

fn compile(canvas: &Canvas, vertex: Option<&str>, fragment: &str) -> Result<GLProgram> {
    let vertex = vertex.map(|text| ShaderSource::new("glow.vsh", text));
    GLProgram::with_sources(
        &canvas.gpu,
        vertex,
        ShaderSource::new("glow.fsh", fragment),
        &["GAIN 2.0"],
    )
}

#[track_caller]
fn assert_fails_with(vertex: Option<&str>, fragment: &str, parts: &[&str]) {
    for canvas in Canvas::each_api() {
        let error = compile(&canvas, vertex, fragment).unwrap_err().to_string();
        for part in parts {
            assert!(error.contains(part), "{canvas}: no `{part}` in:\n{error}");
        }
        assert!(!error.contains("ccu_"), "{canvas}: {error}");
    }
}

#[test]
fn a_compile_error_has_the_users_file_line_and_text() {
    let fragment = "\u{feff}#version 100\r\n/* two\r\nthree */\r\nuniform sampler2D CC_Texture0;\r\n\
        #ifdef GL_EXT_imaginary\r\n#line 90\r\n#endif\r\nvoid main() {\r\n\
        \u{a0}\u{a0}gl_FragColor = CC_Time * GAIN * sample; // \u{4eae}\r\n}";
    let text = "\n    gl_FragColor = CC_Time * GAIN * sample; // \u{4eae}";
    assert_fails_with(None, fragment, &["glow.fsh:9: ", "sample", text]);
}

#[test]
fn a_fault_in_a_macro_is_shown_where_it_is_used() {
    let fragment =
        "#define HALF(x) \\\n (x * oops)\nvoid main() {\ngl_FragColor = HALF(vec4(1.0));\n}";
    assert_fails_with(None, fragment, &["glow.fsh:4: ", "oops"]);
}

#[test]
fn a_fault_in_the_vertex_stage_names_that_file() {
    let vertex = VERTEX.replace("a_position.xy", "a_texCoord");
    assert_fails_with(
        Some(&vertex),
        "void main() {}",
        &["glow.vsh:3: ", "a_texCoord"],
    );
}

#[test]
fn a_missing_brace_points_at_the_end() {
    assert_fails_with(
        None,
        "void main() {\ngl_FragColor = vec4(1.0);\n\n",
        &["glow.fsh:2: "],
    );
}

#[test]
fn a_missing_extension_is_an_error_on_its_line() {
    let required = "\n#extension GL_EXT_imaginary : require\nvoid main() {}";
    assert_fails_with(None, required, &["glow.fsh:2: ", "GL_EXT_imaginary"]);
    let tested = "#ifndef GL_EXT_imaginary\n#error Needs imagination\n#endif\nvoid main() {}";
    assert_fails_with(None, tested, &["glow.fsh:2: ", "Needs imagination"]);
}

#[test]
fn mismatched_varyings_are_named() {
    let fragment = "varying vec2 v_texcoord; varying vec3 v_texCoord;\n\
        void main() { gl_FragColor = vec4(v_texCoord, v_texcoord.x); }";
    assert_fails_with(
        Some(VERTEX),
        fragment,
        &[
            "glow.vsh and glow.fsh do not link",
            "`v_texcoord`, which the vertex stage lacks (its nearest is `v_texCoord`)",
            "`v_texCoord` is vec2 in the vertex stage but vec3 in the fragment stage",
        ],
    );
}

#[test]
fn the_stock_vertex_stage_does_not_guess_between_two_varyings() {
    let fragment = "varying vec2 uv, mask; void main() { gl_FragColor = vec4(uv, mask); }";
    assert_fails_with(
        None,
        fragment,
        &["the stock vertex stage", "`uv`", "`mask`"],
    );
}

#[test]
fn a_varying_that_is_never_read_need_not_match() {
    let fragment = "varying vec4 unread, hidden; void main() { vec4 hidden = vec4(1.0); gl_FragColor = hidden; }";
    for mut canvas in Canvas::each_api() {
        let state = GLProgramState::new(&compile(&canvas, Some(VERTEX), fragment).unwrap());
        assert_eq!(canvas.shade(&state), Color4B::WHITE, "{canvas}");
    }
}

#[test]
fn a_shader_with_no_main_is_an_error() {
    for text in ["", "// nothing", "uniform float x;"] {
        assert_fails_with(None, text, &["glow.fsh"]);
    }
}
