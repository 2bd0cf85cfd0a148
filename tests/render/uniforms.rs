//! Every way to give a shader a value, read back as a colour.

use cocos_gles::*;

use crate::support::{Stage, at, gap};

/// Asserts that on each API a shader with these declarations computes `expected` for `color`.
#[track_caller]
fn shows(
    declarations: &str,
    color: &str,
    expected: [u8; 3],
    set: impl Fn(&mut Stage, &GLProgramState) -> Result<()>,
) {
    let source = format!("{declarations}\nvoid main() {{ gl_FragColor = vec4({color}, 1.0); }}");
    for mut stage in Stage::all([4, 4]) {
        let state = GLProgramState::new(&GLProgram::with_fragment(&stage.gpu, &source).unwrap());
        let sprite =
            Sprite::with_texture_rect(&stage.block([8, 10], Color4B::ORANGE), [2.0, 2.0, 4.0, 4.0]);
        let sprite = stage.nodes.add_child(stage.scene, sprite).unwrap();
        stage.nodes[sprite]
            .set_gl_program_state(&state)
            .set_position([2.0, 2.0]);
        set(&mut stage, &state).unwrap();
        let found = at(&stage.draw(), 1, 1);
        assert!(
            gap(found, Color3B::from(expected).into()) <= 1,
            "{color}: {found:?}"
        );
    }
}

#[test]
fn scalars_vectors_and_matrices() {
    shows(
        "uniform int i; uniform bool b; uniform float f;",
        "float(i) / 5.0, b, f",
        [51, 255, 102],
        |_, it| {
            it.set_uniform_int("i", 1)?;
            it.set_uniform_bool("b", true)?;
            it.set_uniform_float(it.gl_program().uniform_location("f")?, 0.4)
        },
    );
    shows(
        "uniform vec2 a; uniform vec3 b; uniform vec4 c;",
        "a.y, b.z, c.w",
        [51, 102, 153],
        |_, it| {
            it.set_uniform_vec2("a", [0.0, 0.2])?;
            it.set_uniform_vec3("b", Vec3::Z * 0.4)?;
            it.set_uniform_vec4("c", Vec4::W * 0.6)
        },
    );
    shows(
        "uniform mat3 m; uniform mat4 n;",
        "m[2].xy, n[3].y",
        [51, 102, 153],
        |_, it| {
            it.set_uniform_mat3("m", Mat3::from_translation(Vec2::new(0.2, 0.4)))?;
            it.set_uniform_mat4("n", Mat4::from_translation(Vec3::Y * 0.6))
        },
    );
}

#[test]
fn arrays_and_structs() {
    shows(
        "uniform float f[3]; uniform vec4 v[2];",
        "f[1], f[2], v[1].x",
        [51, 0, 255],
        |_, it| {
            it.set_uniform_floatv("f", &[1.0; 3])?;
            it.set_uniform_floatv("f", &[0.0, 0.2])?;
            it.set_uniform_vec4v("v", &[Vec4::ZERO, Vec4::X])
        },
    );
    let light = "struct Light { vec3 color; ivec2 at; }; uniform Light light;";
    shows(
        light,
        "light.color * float(light.at.y)",
        [0, 102, 0],
        |_, it| {
            it.set_uniform_vec3("light.color", Vec3::Y * 0.2)?;
            it.set_uniform_components("light.at", &[0.0, 2.0])
        },
    );
}

#[test]
fn extra_textures_and_the_sprites_own_for_a_sampler_never_set() {
    let reads = "texture2D(own, vec2(0.5)).g, texture2D(mask, vec2(0.5)).g, texture2D(CC_Texture1, vec2(0.5)).b";
    shows(
        "uniform sampler2D own, mask;",
        reads,
        [127, 255, 255],
        |stage, it| {
            it.set_uniform_texture("mask", &stage.block([1, 1], Color4B::GREEN))?;
            it.set_uniform_texture("CC_Texture1", &stage.block([1, 1], Color4B::BLUE))
        },
    );
}

#[test]
fn values_that_follow_the_frame_and_the_sprite() {
    shows(
        "uniform float f; uniform vec2 size;",
        "f, size / 10.0",
        [102, 204, 255],
        |stage, it| {
            stage.renderer.set_time(2.0);
            it.set_uniform_callback("f", |time| time / 5.0)?;
            it.set_uniform_texture_size("size")
        },
    );
    shows("", "CC_FrameRect.xyw", [64, 51, 153], |_, _| Ok(()));
}

#[test]
fn a_uniform_that_the_driver_dropped_can_be_set() {
    shows(
        "uniform vec3 unused;",
        "0.0, 1.0, 0.0",
        [0, 255, 0],
        |_, it| it.set_uniform_vec3("unused", Vec3::ONE),
    );
}

#[test]
fn a_shared_state_is_shared_and_another_does_not_inherit_its_values() {
    let mut stage = Stage::new(Api::Gles2, [3, 1]);
    let source = "uniform float u_red; void main() { gl_FragColor = vec4(u_red, 0.0, 1.0, 1.0); }";
    let program = GLProgram::with_fragment(&stage.gpu, source).unwrap();
    let pixel = stage.block([1, 1], Color4B::WHITE);
    let [a, b, c] = [0.5, 1.5, 2.5].map(|x| stage.sprite(&pixel, [x, 0.5]));
    stage.nodes[a].set_gl_program(&program);
    stage.nodes[b]
        .set_gl_program_state(&GLProgramState::new(&program))
        .set_gl_program(&program);
    stage.nodes[c].set_gl_program(&program);
    GLProgramState::get_or_create_with_gl_program(&program)
        .set_uniform_float("u_red", 1.0)
        .unwrap();
    assert_eq!(
        stage.draw().pixels(),
        [Color4B::MAGENTA, Color4B::BLUE, Color4B::MAGENTA]
    );
}
