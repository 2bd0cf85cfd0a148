//! The state of a context that someone else owns, saved around our use of it.

use glow::HasContext;

use super::Device;
use super::host_extras::Extra;

const FEATURES: [u32; 6] = [
    glow::BLEND,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::DITHER,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
];

const FRONT_STENCIL: [u32; 7] = [
    glow::STENCIL_FUNC,
    glow::STENCIL_REF,
    glow::STENCIL_VALUE_MASK,
    glow::STENCIL_WRITEMASK,
    glow::STENCIL_FAIL,
    glow::STENCIL_PASS_DEPTH_FAIL,
    glow::STENCIL_PASS_DEPTH_PASS,
];

const BACK_STENCIL: [u32; 7] = [
    glow::STENCIL_BACK_FUNC,
    glow::STENCIL_BACK_REF,
    glow::STENCIL_BACK_VALUE_MASK,
    glow::STENCIL_BACK_WRITEMASK,
    glow::STENCIL_BACK_FAIL,
    glow::STENCIL_BACK_PASS_DEPTH_FAIL,
    glow::STENCIL_BACK_PASS_DEPTH_PASS,
];

const BLEND: [u32; 6] = [
    glow::BLEND_SRC_RGB,
    glow::BLEND_DST_RGB,
    glow::BLEND_SRC_ALPHA,
    glow::BLEND_DST_ALPHA,
    glow::BLEND_EQUATION_RGB,
    glow::BLEND_EQUATION_ALPHA,
];

const ALIGNMENTS: [u32; 2] = [glow::PACK_ALIGNMENT, glow::UNPACK_ALIGNMENT];

/// Everything that the renderer changes and ES 2 lets it read back.
pub(super) struct HostState {
    framebuffer: Option<glow::Framebuffer>,
    renderbuffer: Option<glow::Renderbuffer>,
    program: Option<glow::Program>,
    array_buffer: Option<glow::Buffer>,
    index_buffer: Option<glow::Buffer>,
    vertex_array: Option<glow::VertexArray>,
    active_texture: u32,
    textures: [Option<glow::Texture>; super::state::MAX_UNITS],
    features: [bool; FEATURES.len()],
    viewport: [i32; 4],
    scissor: [i32; 4],
    color_mask: [bool; 4],
    clear_color: [f32; 4],
    clear_stencil: i32,
    blend: [u32; BLEND.len()],
    stencil: [[u32; FRONT_STENCIL.len()]; 2],
    alignments: [i32; ALIGNMENTS.len()],
    extras: Vec<Extra>,
}

impl HostState {
    pub fn save(device: &Device) -> Self {
        let gl = &device.gl;
        let units = device.capabilities().texture_units;
        // SAFETY: current. Each array is as long as the state that it receives.
        unsafe {
            let word = |name| gl.get_parameter_i32(name) as u32;
            let rectangle = |name| {
                let mut values = [0; 4];
                gl.get_parameter_i32_slice(name, &mut values);
                values
            };
            let mut clear_color = [0.0; 4];
            gl.get_parameter_f32_slice(glow::COLOR_CLEAR_VALUE, &mut clear_color);
            Self {
                framebuffer: gl.get_parameter_framebuffer(glow::FRAMEBUFFER_BINDING),
                renderbuffer: gl.get_parameter_renderbuffer(glow::RENDERBUFFER_BINDING),
                program: gl.get_parameter_program(glow::CURRENT_PROGRAM),
                array_buffer: gl.get_parameter_buffer(glow::ARRAY_BUFFER_BINDING),
                index_buffer: gl.get_parameter_buffer(glow::ELEMENT_ARRAY_BUFFER_BINDING),
                vertex_array: (gl.version().major >= 3)
                    .then(|| gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING))
                    .flatten(),
                active_texture: word(glow::ACTIVE_TEXTURE),
                textures: std::array::from_fn(|unit| {
                    ((unit as u32) < units).then_some(())?;
                    gl.active_texture(glow::TEXTURE0 + unit as u32);
                    gl.get_parameter_texture(glow::TEXTURE_BINDING_2D)
                }),
                features: FEATURES.map(|feature| gl.is_enabled(feature)),
                viewport: rectangle(glow::VIEWPORT),
                scissor: rectangle(glow::SCISSOR_BOX),
                color_mask: gl.get_parameter_bool_array(glow::COLOR_WRITEMASK),
                clear_color,
                clear_stencil: gl.get_parameter_i32(glow::STENCIL_CLEAR_VALUE),
                blend: BLEND.map(word),
                stencil: [FRONT_STENCIL.map(word), BACK_STENCIL.map(word)],
                alignments: ALIGNMENTS.map(|name| gl.get_parameter_i32(name)),
                extras: Extra::take_all(device),
            }
        }
    }

    pub fn framebuffer(&self) -> Option<glow::Framebuffer> {
        self.framebuffer
    }

    pub fn restore(self, device: &Device) {
        let gl = &device.gl;
        let units = 0..device.capabilities().texture_units;
        // SAFETY: current, and every value is one that this context reported.
        unsafe {
            if device.has_vertex_array() {
                gl.bind_vertex_array(self.vertex_array);
            } else {
                gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, self.index_buffer);
                (0..super::buffer::LOCATIONS).for_each(|at| gl.disable_vertex_attrib_array(at));
            }
            gl.bind_framebuffer(glow::FRAMEBUFFER, self.framebuffer);
            gl.bind_renderbuffer(glow::RENDERBUFFER, self.renderbuffer);
            gl.use_program(self.program);
            gl.bind_buffer(glow::ARRAY_BUFFER, self.array_buffer);
            for (unit, texture) in units.zip(self.textures) {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, texture);
            }
            gl.active_texture(self.active_texture);
            for (feature, enabled) in FEATURES.into_iter().zip(self.features) {
                device.switch(feature, enabled);
            }
            let [x, y, width, height] = self.viewport;
            gl.viewport(x, y, width, height);
            let [x, y, width, height] = self.scissor;
            gl.scissor(x, y, width, height);
            let [r, g, b, a] = self.color_mask;
            gl.color_mask(r, g, b, a);
            let [r, g, b, a] = self.clear_color;
            gl.clear_color(r, g, b, a);
            gl.clear_stencil(self.clear_stencil);
            let [src, dst, src_alpha, dst_alpha, equation, alpha_equation] = self.blend;
            gl.blend_func_separate(src, dst, src_alpha, dst_alpha);
            gl.blend_equation_separate(equation, alpha_equation);
            for (face, state) in [glow::FRONT, glow::BACK].into_iter().zip(self.stencil) {
                let [
                    func,
                    reference,
                    read_mask,
                    write_mask,
                    fail,
                    depth_fail,
                    pass,
                ] = state;
                gl.stencil_func_separate(face, func, reference as i32, read_mask);
                gl.stencil_mask_separate(face, write_mask);
                gl.stencil_op_separate(face, fail, depth_fail, pass);
            }
            for (name, alignment) in ALIGNMENTS.into_iter().zip(self.alignments) {
                gl.pixel_store_i32(name, alignment);
            }
        }
        self.extras.into_iter().for_each(|it| it.put_back(device));
    }
}
