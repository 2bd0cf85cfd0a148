//! A context that the caller owns, and leaves in an awkward state.

#![allow(unsafe_code, reason = "the host calls GL itself")]

use std::sync::Arc;

use cocos_gles::glow::{self, HasContext};
use cocos_gles::{Api, Director, Gpu, Image, View};

use crate::egl::OwnContext;
use crate::scene::{self, SIZE};

/// Switches that a 3D game might leave on, each of which would spoil our picture.
const SWITCHES: [u32; 6] = [
    glow::BLEND,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::DITHER,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
];

const QUERIES: [u32; 30] = [
    glow::ACTIVE_TEXTURE,
    glow::ARRAY_BUFFER_BINDING,
    glow::BLEND_DST_ALPHA,
    glow::BLEND_DST_RGB,
    glow::BLEND_EQUATION_ALPHA,
    glow::BLEND_EQUATION_RGB,
    glow::BLEND_SRC_ALPHA,
    glow::BLEND_SRC_RGB,
    glow::COLOR_CLEAR_VALUE,
    glow::COLOR_WRITEMASK,
    glow::CURRENT_PROGRAM,
    glow::ELEMENT_ARRAY_BUFFER_BINDING,
    glow::FRAMEBUFFER_BINDING,
    glow::PACK_ALIGNMENT,
    glow::PIXEL_PACK_BUFFER_BINDING,
    glow::PIXEL_UNPACK_BUFFER_BINDING,
    glow::RENDERBUFFER_BINDING,
    glow::SCISSOR_BOX,
    glow::STENCIL_BACK_FUNC,
    glow::STENCIL_BACK_REF,
    glow::STENCIL_CLEAR_VALUE,
    glow::STENCIL_FUNC,
    glow::STENCIL_PASS_DEPTH_PASS,
    glow::STENCIL_REF,
    glow::STENCIL_VALUE_MASK,
    glow::STENCIL_WRITEMASK,
    glow::UNPACK_ALIGNMENT,
    glow::UNPACK_ROW_LENGTH,
    glow::VERTEX_ARRAY_BINDING,
    glow::VIEWPORT,
];

/// A context in an awkward state.
struct Host(OwnContext);

impl Host {
    fn new(api: Api) -> Self {
        let host = Self(OwnContext::new(api, SIZE));
        host.make_a_mess();
        host
    }

    fn make_a_mess(&self) {
        let gl = &self.0.gl;
        // SAFETY: the context is current, and nothing is drawn from these buffers.
        unsafe {
            gl.bind_vertex_array(gl.create_vertex_array().ok());
            for target in [
                glow::ARRAY_BUFFER,
                glow::ELEMENT_ARRAY_BUFFER,
                glow::PIXEL_UNPACK_BUFFER,
            ] {
                gl.bind_buffer(target, gl.create_buffer().ok());
            }
            gl.enable_vertex_attrib_array(1);
            gl.vertex_attrib_pointer_f32(1, 3, glow::FLOAT, false, 28, 4);
            for unit in 0..3 {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, gl.create_texture().ok());
            }
            SWITCHES.into_iter().for_each(|switch| gl.enable(switch));
            gl.cull_face(glow::FRONT_AND_BACK);
            gl.depth_func(glow::NEVER);
            gl.blend_func_separate(glow::DST_COLOR, glow::ONE, glow::ZERO, glow::SRC_ALPHA);
            gl.blend_equation_separate(glow::FUNC_SUBTRACT, glow::FUNC_REVERSE_SUBTRACT);
            gl.stencil_func_separate(glow::FRONT, glow::NEVER, 3, 0x0f);
            gl.stencil_func_separate(glow::BACK, glow::LESS, 5, 0x3f);
            gl.stencil_op(glow::INCR, glow::DECR, glow::INVERT);
            gl.stencil_mask(0x55);
            gl.clear_stencil(9);
            gl.clear_color(1.0, 0.5, 0.25, 0.125);
            gl.color_mask(true, false, true, false);
            gl.viewport(1, 2, 3, 4);
            gl.scissor(5, 6, 7, 8);
            gl.pixel_store_i32(glow::PACK_ALIGNMENT, 8);
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 8);
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 3);
            assert_eq!(gl.get_error(), glow::NO_ERROR);
        }
    }

    /// Each piece of state, by its GL name.
    fn state(&self) -> Vec<(u32, [i32; 4])> {
        let gl = &self.0.gl;
        // SAFETY: the context is current, and no query has more than four values.
        unsafe {
            let query = |name| {
                let mut values = [0; 4];
                gl.get_parameter_i32_slice(name, &mut values);
                (name, values)
            };
            let mut state: Vec<_> = QUERIES.into_iter().chain(SWITCHES).map(query).collect();
            let active = gl.get_parameter_i32(glow::ACTIVE_TEXTURE);
            for unit in 0..8 {
                gl.active_texture(glow::TEXTURE0 + unit);
                state.push(query(glow::TEXTURE_BINDING_2D));
            }
            gl.active_texture(active as u32);
            for name in [
                glow::VERTEX_ATTRIB_ARRAY_ENABLED,
                glow::VERTEX_ATTRIB_ARRAY_STRIDE,
            ] {
                let mut values = [0.0; 4];
                gl.get_vertex_attrib_parameter_f32_slice(1, name, &mut values);
                state.push((name, values.map(|value| value as i32)));
            }
            assert_eq!(gl.get_error(), glow::NO_ERROR);
            state
        }
    }

    fn gpu(&self) -> Gpu {
        // SAFETY: each test drops the handle, or says that it is lost, before making another context.
        unsafe { Gpu::from_glow(Arc::clone(&self.0.gl)) }.unwrap()
    }
}

fn director(gpu: &Gpu) -> Director<u32> {
    Director::new(gpu, View::new(SIZE), scene::setup).unwrap()
}

fn headless_picture(api: Api) -> Image {
    let picture = director(&Gpu::headless(Some(api)).unwrap())
        .draw_to_image()
        .unwrap();
    scene::assert_complete(&picture);
    picture
}

#[test]
fn neither_side_disturbs_the_other() {
    for api in Api::ALL {
        let expected = headless_picture(api);
        let host = Host::new(api);
        let state = host.state();
        let mut director = director(&host.gpu());
        assert_eq!(director.context().gpu.api(), api);
        assert_eq!(host.state(), state, "{api}: after loading");
        for frame in 0..2 {
            director.draw().unwrap();
            assert_eq!(host.state(), state, "{api}: after frame {frame}");
            assert!(host.0.picture() == expected, "{api}: frame {frame}");
        }
        drop(director);
        assert_eq!(host.state(), state, "{api}: after dropping");
    }
}

#[test]
fn a_host_can_replace_its_context() {
    let expected = headless_picture(Api::Gles2);
    let first = Host::new(Api::Gles2);
    let gpu = first.gpu();
    let mut director = director(&gpu);
    director.suspend().unwrap();
    assert!(gpu.simulate_context_loss().is_err());
    gpu.lose_context();
    assert!(gpu.simulate_context_loss().is_err());
    drop(first);

    let second = Host::new(Api::Gles2);
    // SAFETY: the new context is current, and outlives every use of the handle.
    unsafe { gpu.replace_context(Arc::clone(&second.0.gl)) }.unwrap();
    director.resume().unwrap();
    director.draw().unwrap();
    assert!(second.0.picture() == expected);
    drop((director, gpu));
}
