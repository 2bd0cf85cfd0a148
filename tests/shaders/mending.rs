//! Desktop GLSL on every GPU: each shader here works out a truth, and shows it as white.

use cocos_gles::*;

use crate::canvas::Canvas;

const GLOBALS: &str = "uniform int two = 2; uniform float half_ = 0.5; uniform sampler2D maps[2];\n\
    bool near(vec4 a, vec4 b) { return distance(a, b) < 0.02; }\n";

fn compile(canvas: &Canvas, globals: &str, body: &str, defines: &[&str]) -> Result<GLProgram> {
    let text = format!(
        "{GLOBALS}{globals}\nbool holds() {{ {body} }}\n\
         void main() {{ gl_FragColor = vec4(vec3(holds()), 1.0); }}"
    );
    GLProgram::with_sources(&canvas.gpu, None, ShaderSource::new("a.fsh", text), defines)
}

/// Each case has its globals, and the body of a function that must return true.
#[track_caller]
fn assert_hold(cases: &[(&str, &str)]) {
    for mut canvas in Canvas::each_gpu() {
        for (globals, body) in cases {
            let program = compile(&canvas, globals, body, &[]);
            let program = program.unwrap_or_else(|error| panic!("{canvas}: {error}"));
            let color = canvas.shade(&GLProgramState::new(&program));
            assert_eq!(color, Color4B::WHITE, "{canvas}: {body}");
        }
    }
}

#[test]
fn conversions_that_no_desktop_of_ours_takes() {
    assert_hold(&[
        (
            "float one() { return 1; } vec2 both(int n) { return ivec2(n); }",
            "return one() / 2 == half_ && both(two).y / 4 == half_;",
        ),
        ("", "const float k = half_ * 2F; return k == 1;"),
    ]);
}

#[test]
fn later_built_ins_are_spelled_out() {
    assert_hold(&[
        (
            "",
            "return near(vec4(sinh(half_), cosh(half_), tanh(-half_), tanh(99.0 * half_)), vec4(0.521, 1.128, -0.462, 1));",
        ),
        (
            "",
            "return near(vec4(asinh(-half_), acosh(4.0 * half_), atanh(half_), 0), vec4(-0.481, 1.317, 0.549, 0));",
        ),
        (
            "",
            "vec2 whole, part = modf(vec2(2.75, -half_), whole); return vec4(whole, part) == vec4(2, 0, 0.75, -0.5) && !isinf(half_);",
        ),
        (
            "",
            "mat3 m = mat3(1, two, 0, 0, 1, 3, 4, 0, 1); return near(vec4(inverse(m) * m * vec3(1, 2, 3), determinant(m) / 25), vec4(1, 2, 3, 1));",
        ),
        (
            "",
            "mat4 m = mat4(half_); m[3].xy = vec2(1, 2); return near(inverse(m)[3], vec4(-4, -8, 0, 2));",
        ),
        (
            "",
            "return (two - 9 & 12) == 8 && (two | -8) == -6 && -5 * two >> 2 == -3 && (two + 5) % 4 == 3;",
        ),
        (
            "",
            "return texture(CC_Texture0, vec2(0.5)) == texture2DLod(CC_Texture0, vec2(0.5), 0);",
        ),
    ]);
}

#[test]
fn overloads_of_built_ins_live_beside_them() {
    assert_hold(&[(
        "int max(int a, int b) { return a > b ? a : b; } float round(int n) { return 7.0; }",
        "return max(two, 5) / 2 == 2 && round(two) == 7.0;",
    )]);
}

#[test]
fn declarations_keep_their_meaning() {
    assert_hold(&[
        (
            "struct A { struct B { float x[2]; } b; }; ; const int N = 7 % 4; float g[N];",
            "struct C { A a; } c, d; c.a.b.x[1] = 3.0; d = c; return d.a.b.x[two - 1] == 3.0 && g.length() == 3;",
        ),
        (
            "float a__b = half_, webgl_c = a__b + 1, cc_t1 = 4;",
            "vec2 v = vec2(0); v[two - 1] = cc_t1; return webgl_c + v.y == 5.5;",
        ),
        (
            "float late(); float first = half_; float late() { return first * 2; } float second = late(), mod = 3, floor = 1;",
            "return second == 1 && round(half_ + 0.25) == floor;",
        ),
        (
            "uniform bool on = true; uniform mat2 turn = mat2(0, 1, -1, 0) * 2;",
            "return on && turn[1].x == -2;",
        ),
    ]);
}

#[test]
fn a_variable_may_choose_a_sampler() {
    for mut canvas in Canvas::each_gpu().filter(|it| !it.gpu.capabilities().dynamic_loops) {
        let body = "return texture2D(maps[two - 1], vec2(0.5)).r == 0.0;";
        let state = GLProgramState::new(&compile(&canvas, "", body, &[]).unwrap());
        let black = canvas.sprite(&crate::canvas::image([1, 1], |_, _| [0, 0, 0, 255]));
        state
            .set_uniform_texture("maps[1]", black.texture())
            .unwrap();
        assert_eq!(canvas.shade(&state), Color4B::WHITE, "{canvas}");
        state.set_uniform_int("two", 1).unwrap();
        assert_eq!(canvas.shade(&state), Color4B::BLACK, "{canvas}");
    }
}

#[test]
fn texels_are_counted_in_each_samplers_own_texture() {
    let body = "return textureSize(CC_Texture0, 0) + textureSize(mask, 0) == ivec2(5, 3) \
        && texelFetch(mask, ivec2(two, 1), 0).rg == vec2(1, 0);";
    let texels = crate::canvas::image([4, 2], |x, y| {
        [255 * u8::from(x == 2), 255 * (1 - y as u8), 0, 255]
    });
    for mut canvas in Canvas::each_gpu() {
        let program = compile(&canvas, "uniform sampler2D mask;", body, &[]).unwrap();
        assert!(
            program
                .uniforms()
                .iter()
                .all(|it| !it.name.contains("Size"))
        );
        let state = GLProgramState::new(&program);
        state
            .set_uniform_texture("mask", canvas.sprite(&texels).texture())
            .unwrap();
        assert_eq!(canvas.shade(&state), Color4B::WHITE, "{canvas}");
    }
}

#[test]
fn a_mended_uniform_is_set_by_its_own_name_and_starts_anew_in_each_state() {
    for mut canvas in Canvas::each_gpu() {
        let program = compile(
            &canvas,
            "uniform float a__b = 3.0;",
            "return a__b == 3.0;",
            &[],
        )
        .unwrap();
        let changed = GLProgramState::new(&program);
        changed.set_uniform_float("a__b", 1.0).unwrap();
        assert_eq!(canvas.shade(&changed), Color4B::BLACK, "{canvas}");
        assert_eq!(
            canvas.shade(&GLProgramState::new(&program)),
            Color4B::WHITE,
            "{canvas}"
        );
    }
}

#[test]
fn only_a_gpu_that_needs_a_ceiling_gets_one() {
    for mut canvas in Canvas::each_gpu() {
        let takes_any_loop = canvas.gpu.capabilities().dynamic_loops;
        for (defines, ceiling) in [(&[][..], 1024), (&["CC_LOOP_CEILING 3 * 500"], 1500)] {
            let rounds = if takes_any_loop { 2000 } else { ceiling };
            for start in [
                "for (int i = 0; i < 1000 * two; i++)",
                "while (n * 1 < 1000 * two)",
            ] {
                let body = format!("int n = 0; float f = 1; {start} n++; return n == {rounds};");
                let program = compile(&canvas, "", &body, defines).unwrap();
                let color = canvas.shade(&GLProgramState::new(&program));
                assert_eq!(color, Color4B::WHITE, "{canvas}: {body}");
            }
        }
    }
}

#[test]
fn what_cannot_be_mended_says_what_to_write() {
    for canvas in Canvas::each_gpu() {
        let is_minimal = canvas.gpu.api() == Api::Gles2 || !canvas.gpu.capabilities().dynamic_loops;
        for (body, advice) in [
            (
                "return textureSize(maps[0], 0).x > 1;",
                "`set_uniform_texture_size`",
            ),
            ("return gl_TexCoord[0].x > 0.0;", "`v_texCoord`"),
            (
                "switch (two) { case 2: return true; } return false;",
                "use `if` and `else`",
            ),
        ] {
            if is_minimal {
                let error = compile(&canvas, "", body, &[]).unwrap_err().to_string();
                let has_all = ["a.fsh:4: error: ", advice, body]
                    .iter()
                    .all(|it| error.contains(it));
                assert!(has_all, "{canvas}: {error}");
            }
        }
    }
}

#[test]
fn an_error_in_a_mended_shader_is_on_its_own_line_and_stands_alone() {
    let body = "float f = 1;\nwhile (f < 9) f += half_ *\n  oops;\nreturn f > 2;";
    for canvas in Canvas::each_gpu() {
        let error = compile(&canvas, "", body, &[]).unwrap_err().to_string();
        assert!(
            error.contains("a.fsh:6: ") && error.contains("\n    oops;"),
            "{canvas}: {error}"
        );
        assert!(
            !error.contains("a.fsh:4: ") && !error.contains("a.fsh:7: "),
            "{canvas}: {error}"
        );
    }
}

#[test]
fn a_vertex_stage_is_mended_too() {
    let vertex = "attribute vec4 a_position; uniform int count = 3; uniform float gains[] = float[](0.25, 0.5, 0.25);
        varying float v_sums[3]; mat4 projection = CC_PMatrix;
        void main() { float sum = 0; int i = 0; while (i < count) { sum += gains[i]; v_sums[i++] = sum; }
        gl_Position = projection * a_position; }";
    let fragment = "varying float v_sums[3]; void main() { gl_FragColor = vec4(v_sums[2]); }";
    for mut canvas in Canvas::each_gpu() {
        let program = GLProgram::with_byte_arrays(&canvas.gpu, vertex, fragment).unwrap();
        assert_eq!(
            canvas.shade(&GLProgramState::new(&program)),
            Color4B::WHITE,
            "{canvas}"
        );
    }
}

#[cfg(feature = "fidelity")]
#[test]
fn scenes_with_such_shaders_match_cocos2d_x() {
    use cocos_gles::fidelity::{Suite, Verdict};

    let suite = Suite::find(&[crate::support::reference("mended")]).unwrap();
    let suite = suite.with_report_folder(Some(env!("CARGO_TARGET_TMPDIR").into()));
    assert!(!suite.scenes().is_empty());
    for canvas in Canvas::each_gpu() {
        for scene in suite.scenes() {
            let result = suite.test(&canvas.gpu, scene);
            assert_eq!(
                result.verdict,
                Verdict::Passed,
                "{canvas}, {scene:?}: {}",
                result.message
            );
        }
    }
}
