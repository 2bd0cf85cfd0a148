//! GL calls of one's own, at a node's place in the order.

#![allow(unsafe_code, reason = "the node calls GL itself")]

use cocos_gles::glow::HasContext;
use cocos_gles::*;

use crate::clipping::{clip, row};
use crate::custom_nodes::square;
use crate::support::Stage;

/// A green bar two points wide, after which the context is left in a mess.
struct Bar {
    node: Node,
    state: GLProgramState,
    buffer: Option<(u64, glow::Buffer)>,
    width: f32,
    /// Whether it has a red quad before its raw GL, and another after.
    framed: bool,
}

deref_to_node!(Bar, node);

impl CustomNode for Bar {
    fn draw(&self, geometry: &mut Geometry) {
        let red = |x: f32| self.framed.then(|| square([x, 0.0], 2.0, Color4B::RED));
        geometry.quads(Paint::solid(), red(-1.0));
        geometry.raw_gl();
        geometry.quads(Paint::solid(), red(1.0));
    }

    fn draw_gl(&mut self, raw: &RawGl) -> Result<()> {
        let gl = raw.gl();
        raw.use_program(&self.state, None)?;
        let corners = [0.0, -9.0, 0.0, 9.0, self.width, -9.0, self.width, 9.0];
        // SAFETY: the context is current, and the buffer holds the four vertices that are drawn.
        unsafe {
            self.buffer
                .take_if(|(generation, _)| *generation != raw.generation());
            let fresh = || (raw.generation(), gl.create_buffer().unwrap());
            gl.bind_buffer(
                glow::ARRAY_BUFFER,
                Some(self.buffer.get_or_insert_with(fresh).1),
            );
            let bytes = corners.map(f32::to_ne_bytes);
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes.as_flattened(), glow::STREAM_DRAW);
            gl.enable_vertex_attrib_array(0);
            gl.vertex_attrib_pointer_f32(0, 2, glow::FLOAT, false, 0, 0);
            gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
        }
        make_a_mess(gl);
        Ok(())
    }
}

fn make_a_mess(gl: &glow::Context) {
    // SAFETY: the context is current, and nothing is drawn or transferred.
    unsafe {
        for feature in [
            glow::CULL_FACE,
            glow::DEPTH_TEST,
            glow::SCISSOR_TEST,
            glow::STENCIL_TEST,
        ] {
            gl.enable(feature);
        }
        gl.cull_face(glow::FRONT_AND_BACK);
        gl.depth_func(glow::NEVER);
        gl.scissor(0, 0, 1, 1);
        gl.viewport(0, 0, 1, 1);
        gl.stencil_func(glow::NEVER, 0, 0);
        gl.color_mask(false, false, false, false);
        gl.blend_equation(glow::FUNC_REVERSE_SUBTRACT);
        gl.blend_func(glow::ZERO, glow::ZERO);
        gl.bind_texture(glow::TEXTURE_2D, None);
        gl.active_texture(glow::TEXTURE3);
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 8);
        gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        gl.use_program(None);
        gl.enable(0);
        if gl.version().major >= 3 {
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 1);
            gl.enable(glow::RASTERIZER_DISCARD);
            gl.bind_vertex_array(gl.create_vertex_array().ok());
        }
    }
}

fn bar(stage: &mut Stage, parent: impl Into<NodeId>, x: f32) -> Id<Bar> {
    let vertex =
        "attribute vec4 a_position; void main() { gl_Position = CC_MVPMatrix * a_position; }";
    let fragment = "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }";
    let program = GLProgram::with_byte_arrays(&stage.gpu, vertex, fragment).unwrap();
    let mut bar = Bar {
        node: Node::new(),
        state: GLProgramState::new(&program),
        buffer: None,
        width: 2.0,
        framed: false,
    };
    bar.set_position_x(x);
    stage.nodes.add_child(parent, bar).unwrap()
}

#[test]
fn raw_gl_runs_at_its_place_in_the_order_and_spoils_nothing() {
    for mut stage in Stage::all([8, 4]) {
        let scene = stage.scene;
        stage.sprite(&stage.block([4, 4], Color4B::RED), [2.0, 2.0]);
        let bar = bar(&mut stage, scene, 3.0);
        stage.sprite(&stage.block([3, 4], Color4B::RED), [5.5, 2.0]);
        assert_eq!(row(&mut stage), "rrrgrrr.");
        assert_eq!(row(&mut stage), "rrrgrrr.");
        stage.gpu.simulate_context_loss().unwrap();
        stage.nodes[bar].set_global_z_order(1.0);
        assert_eq!(row(&mut stage), "rrrggrr.");
        stage.nodes[scene].set_position_x(1.0);
        assert_eq!(row(&mut stage), ".rrrggrr");
        stage.nodes[bar].framed = true;
        assert_eq!(row(&mut stage), ".rrrgrrr");
        stage.nodes[bar].set_visible(false);
        assert_eq!(row(&mut stage), ".rrrrrrr");
    }
}

#[test]
fn raw_gl_is_clipped_outlined_and_drawn_into_render_textures() {
    for mut stage in Stage::all([8, 4]) {
        let scene = stage.scene;
        let clipping = clip(&mut stage, scene, 2.0, 5.0);
        let first = bar(&mut stage, clipping, 1.0);
        bar(&mut stage, clipping, 4.0);
        assert_eq!(row(&mut stage), "..g.g...");
        stage.nodes[clipping].set_alpha_threshold(1.0);
        assert_eq!(row(&mut stage), "..g.g...");

        stage.nodes.attach(scene, first).unwrap();
        stage.nodes.remove_from_parent(clipping).unwrap();
        stage.nodes[first].set_effect(Outline::new(1.0, Color3B::RED));
        assert_eq!(row(&mut stage), "rggr....");
        // No vertex of the renderer's changes with this.
        stage.nodes[first].width = 4.0;
        assert_eq!(row(&mut stage), "rggggr..");

        let target = RenderTexture::new(&stage.gpu, [8.0, 4.0]).unwrap();
        let target = stage.nodes.add_child(scene, target).unwrap();
        stage.nodes[target].set_position([5.0, 2.0]);
        stage.nodes.attach(target, first).unwrap();
        assert_eq!(row(&mut stage), ".rggggr.");
        stage.nodes[first].width = 1.0;
        assert_eq!(row(&mut stage), ".rgr....");
    }
}
