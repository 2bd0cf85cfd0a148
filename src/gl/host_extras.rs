//! State that ES 2 lacks, but that the host of a newer context may have set.
//!
//! The renderer never touches it, so it is reset on the way in and put back on the way out. That
//! matters for soundness too: a row length or a pixel buffer changes what memory a transfer reads.

use glow::HasContext;

use super::{Api, Device};

const UNPACK_LAYOUT: [u32; 3] = [
    glow::UNPACK_ROW_LENGTH,
    glow::UNPACK_SKIP_PIXELS,
    glow::UNPACK_SKIP_ROWS,
];
const PACK_LAYOUT: [u32; 3] = [
    glow::PACK_ROW_LENGTH,
    glow::PACK_SKIP_PIXELS,
    glow::PACK_SKIP_ROWS,
];

/// One piece of state, with the host's value.
pub(super) enum Extra {
    PixelStore { name: u32, value: i32 },
    Buffer { target: u32, buffer: glow::Buffer },
    Sampler { unit: u32, sampler: glow::Sampler },
    Enabled(u32),
    ReadFramebuffer(Option<glow::Framebuffer>),
}

impl Extra {
    /// Resets whatever differs from a fresh context, and returns how it was. Changes the active
    /// texture unit.
    pub fn take_all(device: &Device) -> Vec<Self> {
        let gl = &device.gl;
        let version = (gl.version().major, gl.version().minor);
        let (is_desktop, is_3) = (device.driver.api != Api::Gles2, version >= (3, 0));
        let has = |extension| is_desktop || is_3 || gl.supported_extensions().contains(extension);
        let layouts = [
            (UNPACK_LAYOUT, has("GL_EXT_unpack_subimage")),
            (PACK_LAYOUT, has("GL_NV_pack_subimage")),
        ];
        let buffers = [
            (glow::PIXEL_PACK_BUFFER, glow::PIXEL_PACK_BUFFER_BINDING),
            (glow::PIXEL_UNPACK_BUFFER, glow::PIXEL_UNPACK_BUFFER_BINDING),
        ];
        let features = [
            (glow::RASTERIZER_DISCARD, is_3),
            (glow::FRAMEBUFFER_SRGB, is_3 && is_desktop),
        ];
        let has_samplers = version >= (3, if is_desktop { 3 } else { 0 });

        let mut taken = Vec::new();
        // SAFETY: current, and each name is used only where the version or an extension has it.
        unsafe {
            for name in layouts.into_iter().filter(|it| it.1).flat_map(|it| it.0) {
                let value = gl.get_parameter_i32(name);
                gl.pixel_store_i32(name, 0);
                taken.extend((value != 0).then_some(Self::PixelStore { name, value }));
            }
            for (target, binding) in buffers
                .into_iter()
                .filter(|_| has("GL_NV_pixel_buffer_object"))
            {
                if let Some(buffer) = gl.get_parameter_buffer(binding) {
                    gl.bind_buffer(target, None);
                    taken.push(Self::Buffer { target, buffer });
                }
            }
            for (feature, exists) in features {
                if exists && gl.is_enabled(feature) {
                    gl.disable(feature);
                    taken.push(Self::Enabled(feature));
                }
            }
            for unit in (0..device.texture_units()).filter(|_| has_samplers) {
                gl.active_texture(glow::TEXTURE0 + unit);
                if let Some(sampler) = gl.get_parameter_sampler(glow::SAMPLER_BINDING) {
                    gl.bind_sampler(unit, None);
                    taken.push(Self::Sampler { unit, sampler });
                }
            }
            if is_3 {
                let read = gl.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING);
                let is_apart = read != gl.get_parameter_framebuffer(glow::FRAMEBUFFER_BINDING);
                taken.extend(is_apart.then_some(Self::ReadFramebuffer(read)));
            }
        }
        taken
    }

    pub fn put_back(self, device: &Device) {
        let gl = &device.gl;
        // SAFETY: current, and the value is one that this context reported.
        unsafe {
            match self {
                Self::PixelStore { name, value } => gl.pixel_store_i32(name, value),
                Self::Buffer { target, buffer } => gl.bind_buffer(target, Some(buffer)),
                Self::Sampler { unit, sampler } => gl.bind_sampler(unit, Some(sampler)),
                Self::Enabled(feature) => gl.enable(feature),
                Self::ReadFramebuffer(read) => gl.bind_framebuffer(glow::READ_FRAMEBUFFER, read),
            }
        }
    }
}
