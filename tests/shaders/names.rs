//! Random programs whose names are legal in GLSL ES 1.00 and taken in later versions.

use cocos_gles::*;
use fastrand::Rng;

use crate::canvas::Canvas;

const NAMES: &str = "texture textureLod textureSize texelFetch sample smooth layout uint uvec2 case \
    centroid noperspective patch buffer shared precise active filter common partition resource \
    subroutine round trunc inverse transpose determinant tanh isnan modf fma noise1 outerProduct \
    fwidth ccu_sample ccu_texture FragColor fragColor result";

/// A shader that adds up one number under each name, with the uniforms to set and the sum.
struct Sum {
    globals: String,
    body: String,
    uniforms: Vec<(String, f32)>,
    total: u8,
}

impl Sum {
    fn random(rng: &mut Rng) -> Self {
        let mut sum = Self {
            globals: String::new(),
            body: String::new(),
            uniforms: Vec::new(),
            total: 0,
        };
        for (index, name) in NAMES.split(' ').enumerate() {
            let number = rng.u8(1..=6);
            let value = f32::from(number);
            let mut uniform = |name: String| {
                sum.uniforms.push((name.clone(), value));
                name
            };
            let (global, term) = match rng.u8(..7) {
                0 => (format!("const float {name} = {value:?};"), name.to_owned()),
                1 => (
                    format!("float {name}(float x) {{ return x + {value:?}; }}"),
                    format!("{name}(0.0)"),
                ),
                2 => (
                    format!("#define {name}(x) (x * {value:?})"),
                    format!("{name}(1.0)"),
                ),
                3 => (
                    format!("struct {name} {{ float x; }};"),
                    format!("{name}({value:?}).x"),
                ),
                4 => (
                    format!("uniform float u{index}, {name};"),
                    uniform(name.to_owned()),
                ),
                5 => (
                    format!("struct S{index} {{ float {name}; }}; uniform S{index} s{index}[2];"),
                    uniform(format!("s{index}[1].{name}")),
                ),
                _ => {
                    sum.body += &format!("float v{index}, {name} = {value:?};\n");
                    (String::new(), name.to_owned())
                }
            };
            sum.globals += &format!("{global}\n");
            sum.body += &format!("sum += {term};\n");
            sum.total += number;
        }
        sum
    }
}

#[test]
fn names_that_later_glsl_takes_keep_their_meaning() {
    for mut canvas in Canvas::each_dialect() {
        for seed in 0..12 {
            let Sum {
                globals,
                body,
                uniforms,
                total,
            } = Sum::random(&mut Rng::with_seed(seed));
            let text = format!(
                "{globals}void main() {{\nfloat sum = 0.0;\n{body}\
                 gl_FragColor = vec4(sum / 255.0, 0.0, 0.0, 1.0) * texture2D(CC_Texture0, vec2(0.5));\n}}"
            );
            let program = GLProgram::with_fragment(&canvas.gpu, &text);
            let state =
                GLProgramState::new(&program.unwrap_or_else(|error| panic!("{canvas}: {error}")));
            for (name, value) in &uniforms {
                state.set_uniform_float(name, *value).unwrap();
            }
            assert_eq!(canvas.shade(&state).r, total, "{canvas}:\n{text}");
        }
    }
}
