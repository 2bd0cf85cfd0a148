//! Values that reach a shader in another form than they were given in.

use cocos_gles::*;

use crate::canvas::Canvas;

#[test]
fn any_number_sets_a_bool() {
    let text = "uniform bool a; uniform bvec2 b; void main() { gl_FragColor = vec4(a, b, 1.0); }";
    for mut canvas in Canvas::each_api() {
        let state = GLProgramState::new(&GLProgram::with_fragment(&canvas.gpu, text).unwrap());
        state.set_uniform_int("a", -3).unwrap();
        state.set_uniform_components("b", &[0.0, 0.5]).unwrap();
        assert_eq!(canvas.shade(&state), Color4B::MAGENTA, "{canvas}");
        state.set_uniform_float("a", 0.0).unwrap();
        state.set_uniform_vec2("b", [2.0, 0.0]).unwrap();
        assert_eq!(canvas.shade(&state), Color4B::GREEN, "{canvas}");
        assert!(state.set_uniform_int("b", 1).is_err());
    }
}
