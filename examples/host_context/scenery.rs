//! The host's own drawing. It sets its state up once and counts on finding it there.

use std::sync::Arc;

use cocos_gles::glow::{self, HasContext};
use cocos_gles::{Api, PixelSize};

/// Two strips of corners: x and y, then red, green and blue.
const CORNERS: [[f32; 5]; 8] = [
    [-1.0, -1.0, 1.0, 0.6, 0.4],
    [1.0, -1.0, 1.0, 0.6, 0.4],
    [-1.0, 1.0, 0.1, 0.2, 0.6],
    [1.0, 1.0, 0.1, 0.2, 0.6],
    [-1.0, -1.0, 0.2, 0.6, 0.2],
    [1.0, -1.0, 0.2, 0.6, 0.2],
    [-1.0, -0.6, 0.2, 0.6, 0.2],
    [1.0, -0.45, 0.2, 0.6, 0.2],
];

const VERTEX: &str = "IN vec2 place; IN vec3 color; OUT vec3 shade;
    void main() { shade = color; gl_Position = vec4(place, 0.0, 1.0); }";
const FRAGMENT: &str = "IN vec3 shade; void main() { COLOR = vec4(shade, 1.0); }";

pub struct Scenery(Arc<glow::Context>);

impl Scenery {
    /// # Safety
    /// `gl` must be current on this thread for as long as the scenery lives.
    pub unsafe fn new(gl: Arc<glow::Context>, api: Api) -> Result<Self, String> {
        let [vertex_start, fragment_start] = match api {
            Api::Gl3 => [
                "#version 330\n#define IN in\n#define OUT out\n",
                "#version 330\n#define IN in\nout vec4 COLOR;\n",
            ],
            Api::Gles2 | Api::Gl2 => [
                "#define IN attribute\n#define OUT varying\n",
                "#ifdef GL_ES\nprecision mediump float;\n#endif\n\
                 #define IN varying\n#define COLOR gl_FragColor\n",
            ],
        };
        // SAFETY: the caller keeps the context current.
        unsafe {
            let program = gl.create_program()?;
            for (stage, source) in [
                (glow::VERTEX_SHADER, [vertex_start, VERTEX]),
                (glow::FRAGMENT_SHADER, [fragment_start, FRAGMENT]),
            ] {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, &source.concat());
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.bind_attrib_location(program, 0, "place");
            gl.bind_attrib_location(program, 1, "color");
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program));
            }
            gl.use_program(Some(program));
            if api == Api::Gl3 {
                gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            }
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::bytes_of(&CORNERS),
                glow::STATIC_DRAW,
            );
        }
        Ok(Self(gl))
    }

    pub fn draw_sky(&self, size: PixelSize) {
        // SAFETY: the context is current.
        unsafe { self.0.viewport(0, 0, size.width as i32, size.height as i32) };
        self.draw_strip(0);
    }

    pub fn draw_grass(&self) {
        self.draw_strip(4);
    }

    fn draw_strip(&self, first: i32) {
        let (gl, stride) = (&self.0, size_of::<[f32; 5]>() as i32);
        // SAFETY: the context is current, and the bound buffer holds both strips.
        unsafe {
            // Attribute arrays are the one thing that is not put back, where there is no vertex
            // array object to keep them in.
            for (location, components, offset) in [(0, 2, 0), (1, 3, 8)] {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(
                    location,
                    components,
                    glow::FLOAT,
                    false,
                    stride,
                    offset,
                );
            }
            gl.draw_arrays(glow::TRIANGLE_STRIP, first, 4);
        }
    }
}
