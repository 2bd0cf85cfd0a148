//! Adapting a desktop shader of 500 lines for a small GPU, against compiling it.

use cocos_gles::{Capabilities, GLProgram, Gpu};

use crate::Result;

/// Ten lines, most of which need mending. `#` is the function's number, and `@` the one before.
const FUNCTION: &str = "vec4 stage#(vec2 uv, int taps) {
    float weights[3] = float[](0.25f, 0.5f, 0.25f);
    vec4 sum = stage@(uv * 0.99, taps);
    int i = 0;
    while (i < taps) {
        vec2 offset = vec2(cos(i * 0.7 + #), sin(i * 0.7)) / u_size;
        sum += texture2D(CC_Texture0, uv + offset * 2) * weights[i++ % 3];
    }
    return clamp(sum / (1 + taps), 0, 1);
}
";

/// Makes a program in each call. A context that is lost leaves only the adapter's work.
pub fn contender(compiles: bool) -> Result<impl FnMut() -> Result<u32>> {
    let gpu = Gpu::headless(None)?;
    gpu.restrict(Capabilities::SMALL_GPU);
    if !compiles {
        gpu.lose_context();
    }
    let function = |n: u32| {
        let text = FUNCTION.replace('#', &n.to_string());
        text.replace('@', &(n - 1).to_string())
    };
    let functions: String = (1..=50).map(function).collect();
    Ok(move || {
        // A new number each time keeps the driver from finding the shader in its cache.
        let text = format!(
            "varying vec2 v_texCoord; uniform vec2 u_size; uniform int u_taps = 4;
            vec4 stage0(vec2 uv, int taps) {{ return vec4({:?}); }}
            {functions} void main() {{ gl_FragColor = stage50(v_texCoord, u_taps); }}",
            fastrand::f32()
        );
        GLProgram::with_fragment(&gpu, text)?;
        Ok(0)
    })
}
