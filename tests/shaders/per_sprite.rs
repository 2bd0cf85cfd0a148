//! What a sprite's vertices tell its program: per-sprite uniforms, and where its frame lies.

use cocos_gles::*;

use crate::canvas::{Canvas, difference, image};

const PAINT: &str = "#define CC_PER_SPRITE u_red, u_rest
    uniform float u_red, u_gain = 1.0; uniform vec2 u_rest = vec2(0, 1);
    void main() { gl_FragColor = vec4(vec3(u_red, u_rest) * u_gain, 1.0); }";

/// A row of sprites of one pixel each, with a state each.
fn row(canvas: &Canvas, program: &GLProgram, count: u8) -> (Nodes, NodeId, Vec<GLProgramState>) {
    let mut nodes = Nodes::new();
    let scene = nodes.insert(Node::new());
    let pixel = canvas.sprite(&image([1, 1], |_, _| [255; 4]));
    let states: Vec<_> = (0..count).map(|_| GLProgramState::new(program)).collect();
    for (x, state) in (0_u8..).zip(&states) {
        let mut sprite = pixel.clone();
        sprite
            .set_gl_program_state(state)
            .set_position([x.into(), 0.0]);
        nodes.add_child(scene, sprite).unwrap();
    }
    (nodes, scene, states)
}

#[test]
fn a_hundred_sprites_with_their_own_values_take_one_draw_call() {
    for mut canvas in Canvas::each_gpu() {
        let program = GLProgram::with_fragment(&canvas.gpu, PAINT).unwrap();
        let (mut nodes, scene, states) = row(&canvas, &program, 100);
        for factor in [1, 2] {
            for (x, state) in (0_u8..).zip(&states) {
                state
                    .set_uniform_float("u_red", f32::from(x * factor) / 255.0)
                    .unwrap();
            }
            let drawn = canvas.draw_scene([100, 1], &mut nodes, scene);
            let expected: Vec<_> = (0..100)
                .map(|x| Color4B::new(x * factor, 0, 255, 255))
                .collect();
            assert_eq!(drawn.pixels(), expected, "{canvas}");
            assert_eq!(canvas.renderer.stats().draw_calls, 1, "{canvas}");
        }
        // Any other uniform still parts them.
        states[50].set_uniform_float("u_gain", 0.0).unwrap();
        let drawn = canvas.draw_scene([100, 1], &mut nodes, scene);
        assert_eq!(drawn.pixels()[50], Color4B::BLACK, "{canvas}");
        assert_eq!(canvas.renderer.stats().draw_calls, 3, "{canvas}");
    }
}

#[test]
fn a_define_marks_uniforms_of_either_stage_in_unedited_sources() {
    let vertex = "attribute vec4 a_position; uniform vec3 u_shift;
        void main() { gl_Position = CC_PMatrix * (a_position + vec4(u_shift, 0.0)); }";
    let fragment = "uniform vec4 u_color; void main() { gl_FragColor = u_color; }";
    let [vertex, fragment] = [vertex, fragment].map(|text| ShaderSource::new("a", text));
    for mut canvas in Canvas::each_gpu() {
        let defines = ["CC_PER_SPRITE u_shift, u_color"];
        let program = GLProgram::with_sources(
            &canvas.gpu,
            Some(vertex.clone()),
            fragment.clone(),
            &defines,
        );
        let (mut nodes, scene, states) = row(&canvas, &program.unwrap(), 2);
        for (state, (shift, color)) in states
            .iter()
            .zip([(1.0, Color4B::RED), (-1.0, Color4B::BLUE)])
        {
            state.set_uniform_vec3("u_shift", Vec3::X * shift).unwrap();
            state.set_uniform_vec4("u_color", color.to_vec4()).unwrap();
        }
        let drawn = canvas.draw_scene([2, 1], &mut nodes, scene);
        assert_eq!(drawn.pixels(), [Color4B::BLUE, Color4B::RED], "{canvas}");
        assert_eq!(canvas.renderer.stats().draw_calls, 1, "{canvas}");
    }
}

#[test]
fn a_wrong_list_is_an_error_on_its_line() {
    let gpu = Gpu::headless(None).unwrap();
    for (list, problem) in [
        ("a, oops", "`oops`, which is no uniform"),
        ("n", "`n`, which is no uniform of the type float"),
        ("a, b, c", "more than the limit of 8 floats"),
    ] {
        let text = format!(
            "uniform vec3 a, b, c; uniform int n;\n#define CC_PER_SPRITE {list}\nvoid main() {{}}"
        );
        let error = GLProgram::with_fragment(&gpu, text)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(":2: error: ") && error.contains(problem),
            "{error}"
        );
    }
}

/// A picture of 8 by 4 texels, of which only 4 by 2 are not clear.
fn picture(x: u32, y: u32) -> [u8; 4] {
    match (1..5).contains(&x) && (0..2).contains(&y) {
        true => [60 * x as u8, 200 * y as u8, 0, 255],
        false => [0; 4],
    }
}

/// That picture alone, trimmed on a sheet, and also turned. The rest of the sheet is white.
fn packings(canvas: &Canvas) -> [Sprite; 3] {
    let sheet = canvas.sprite(&image([16, 16], |x, y| match (x, y) {
        (2..6, 3..5) => picture(x - 1, y - 3),
        (9..11, 6..10) => picture(y - 5, 10 - x),
        _ => [255; 4],
    }));
    let packed = |origin: [f32; 2], rotated| {
        let mut layout = SpriteFrameLayout::new([origin[0], origin[1], 4.0, 2.0]);
        (layout.rotated, layout.offset) = (rotated, Vec2::new(-1.0, 1.0));
        layout.original_size = Size::new(8.0, 4.0);
        let mut sprite =
            Sprite::with_sprite_frame(&SpriteFrame::with_layout(sheet.texture(), layout));
        sprite.set_anchor_point(Vec2::ZERO);
        sprite
    };
    [
        canvas.sprite(&image([8, 4], picture)),
        packed([2.0, 3.0], false),
        packed([9.0, 6.0], true),
    ]
}

#[test]
fn a_sprites_own_coordinates_do_not_depend_on_its_packing() {
    type Expected = fn(u32, u32) -> Vec4;
    fn texel(x: u32, y: u32) -> Vec4 {
        Vec4::from(picture(x, y).map(f32::from)) / 255.0
    }
    let cases: [(&str, Expected); 3] = [
        ("vec4(own, 0.0, 1.0)", |x, y| {
            Vec4::new((x as f32 + 0.5) / 8.0, (y as f32 + 0.5) / 4.0, 0.0, 1.0)
        }),
        (
            "texture2D(CC_Texture0, CC_SheetCoord(vec2(0.75 - own.x, own.y)))",
            |x, y| texel(5 - x, y),
        ),
        ("CC_SpriteColor(own + vec2(0.25, 0.0))", |x, y| {
            texel(x + 2, y)
        }),
    ];
    for mut canvas in Canvas::each_gpu() {
        for (color, expected) in cases {
            let text = format!(
                "varying vec2 v_texCoord; void main() {{ vec2 own = CC_SpriteCoord(v_texCoord); gl_FragColor = {color}; }}"
            );
            let program = GLProgram::with_fragment(&canvas.gpu, text).unwrap();
            let mut sprites = packings(&canvas);
            for (left, sprite) in [0.0, 8.0, 16.0].into_iter().zip(&mut sprites) {
                sprite.set_gl_program(&program).set_position([left, 0.0]);
            }
            let drawn = canvas.draw([24, 4], sprites);
            for (left, x, y) in (0..24).map(|at| (at / 8 * 8, 1 + at % 4, at / 4 % 2)) {
                let actual = drawn.pixel(left + x, y).unwrap();
                assert!(
                    difference(actual, expected(x, y)) <= 2.0,
                    "{canvas}, {color}, {left} + {x}, {y}: {actual:?}"
                );
            }
            // The two frames of the sheet share a call.
            assert_eq!(canvas.renderer.stats().draw_calls, 2, "{canvas}");
        }
    }
}
