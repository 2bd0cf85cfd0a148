//! GL calls of one's own between two sprites: a turning triangle, over one star and under another.

#![allow(unsafe_code, reason = "the node calls GL itself")]

mod common;

use cocos_gles::glow::HasContext;
use cocos_gles::*;

cocos_gles::main!(App::new("Raw GL").with_size([640, 400]), setup);

const VERTEX: &str = "
attribute vec4 a_position;
attribute vec4 a_color;
varying vec4 v_color;
void main() {
    v_color = a_color;
    gl_Position = CC_MVPMatrix * a_position;
}";
const FRAGMENT: &str = "varying vec4 v_color; void main() { gl_FragColor = v_color; }";

/// x, y, red, green and blue.
const CORNERS: [[f32; 5]; 3] = [
    [0.0, 150.0, 1.0, 0.0, 0.0],
    [-130.0, -75.0, 0.0, 1.0, 0.0],
    [130.0, -75.0, 0.0, 0.0, 1.0],
];

struct Triangle {
    node: Node,
    program: GLProgramState,
    /// The vertex buffer, and the generation of the context that it belongs to.
    buffer: Option<(glow::Buffer, u64)>,
}

deref_to_node!(Triangle, node);

impl CustomNode for Triangle {
    fn draw(&self, geometry: &mut Geometry) {
        geometry.raw_gl();
    }

    fn draw_gl(&mut self, raw: &RawGl) -> Result<()> {
        // This sets CC_MVPMatrix to the node's own.
        raw.use_program(&self.program, None)?;
        let gl = raw.gl();
        // SAFETY: the context is current, and the buffer holds the three vertices that are drawn.
        unsafe {
            match self.buffer {
                Some((buffer, generation)) if generation == raw.generation() => {
                    gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                }
                _ => {
                    let buffer = gl.create_buffer().map_err(Error::Gl)?;
                    let bytes = CORNERS.map(|corner| corner.map(f32::to_ne_bytes));
                    let bytes = bytes.as_flattened().as_flattened();
                    gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                    gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STATIC_DRAW);
                    self.buffer = Some((buffer, raw.generation()));
                }
            }
            for (location, floats, offset) in [(0, 2, 0), (1, 3, 8)] {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, floats, glow::FLOAT, false, 20, offset);
            }
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
        Ok(())
    }
}

/// Builds the scene.
pub fn setup(cx: &mut Context<()>) -> Result<()> {
    common::embed_art(&mut cx.assets);
    let scene = cx.scene();
    let beneath = cx.add_sprite(scene, "star.png")?;
    cx[beneath].set_position([240.0, 200.0]).set_scale(2.0);

    let program = GLProgramState::new(&GLProgram::with_byte_arrays(&cx.gpu, VERTEX, FRAGMENT)?);
    let triangle = Triangle {
        node: Node::new(),
        program,
        buffer: None,
    };
    let triangle = cx.add_child(scene, triangle)?;
    cx[triangle].set_position([320.0, 200.0]);
    cx.run_action(triangle, Action::rotate_by(6.0, 360.0).repeat_forever())?;

    let above = cx.add_sprite(scene, "star.png")?;
    cx[above].set_position([400.0, 200.0]).set_scale(2.0);
    cx.run_with_scene(scene)
}
