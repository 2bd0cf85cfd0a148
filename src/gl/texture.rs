//! RGBA8 textures and how they are sampled.

use std::ops::Range;

use glow::{HasContext, PixelUnpackData};

use super::Device;
use super::framebuffer::Attachments;
use super::objects::{Name, Owned};
use super::state::{MAX_UNITS, changes};
use crate::{Error, PixelSize, Result};

/// How a texture is read between its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Blends the four nearest texels.
    #[default]
    Linear,
    /// Takes the nearest texel, for pixel art.
    Nearest,
}

/// What a texture holds beyond its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Its edge texels.
    #[default]
    Clamp,
    /// Itself again. ES 2 allows this only when both sides are powers of two.
    Repeat,
}

/// A texture's filter and wrapping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TexParams {
    /// For both magnification and minification.
    pub filter: Filter,
    /// For both axes.
    pub wrap: Wrap,
}

pub(crate) struct GlTexture {
    pub(super) name: Owned<glow::Texture>,
    pub(super) size: PixelSize,
    pub(super) attachments: Option<Attachments>,
    params: Option<TexParams>,
}

impl GlTexture {
    /// Makes a texture from tightly packed RGBA rows, or with undefined contents.
    pub fn new(device: &mut Device, size: PixelSize, pixels: Option<&[u8]>) -> Result<Self> {
        let capabilities = device.capabilities();
        capabilities.check_texture_size("a texture", size)?;
        assert!(pixels.is_none_or(|bytes| bytes.len() as u64 == size.area() * 4));
        device.discard_errors("before a texture was made");
        // SAFETY: current.
        let raw = unsafe { device.gl.create_texture() }.map_err(Error::Gl)?;
        let mut texture = Self {
            name: device.ledger.adopt(raw, Name::Texture),
            size,
            attachments: None,
            params: None,
        };
        texture.bind(device, 0, TexParams::default());
        // SAFETY: current, and the assertion above shows that `pixels` covers the texture.
        unsafe {
            device.gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                glow::RGBA as i32,
                size.width as i32,
                size.height as i32,
                0,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                PixelUnpackData::Slice(pixels),
            );
        }
        match device.take_error() {
            None => Ok(texture),
            Some(glow::OUT_OF_MEMORY) => Err(Error::Gl(format!("no memory for {size} texels"))),
            Some(code) => Err(Error::Gl(format!("error {code:#06x} at a {size} texture"))),
        }
    }

    pub fn belongs_to(&self, device: &Device) -> bool {
        self.name.belongs_to(&device.ledger)
    }

    /// Uploads whole `rows` of `pixels`, which is the entire image. ES 2 has no row stride, so
    /// a narrower block would need a copy.
    pub fn upload_rows(&mut self, device: &mut Device, rows: Range<u32>, pixels: &[u8]) {
        let row_bytes = self.size.width as usize * 4;
        let bytes = &pixels[rows.start as usize * row_bytes..rows.end as usize * row_bytes];
        self.bind(device, 0, self.params.unwrap_or_default());
        device.activate_unit(0);
        // SAFETY: current, and `bytes` was sliced to exactly these rows.
        unsafe {
            device.gl.tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                0,
                rows.start as i32,
                self.size.width as i32,
                rows.len() as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                PixelUnpackData::Slice(Some(bytes)),
            );
        }
    }

    /// Binds to `unit`, which must be below [`Device::texture_units`].
    pub fn bind(&mut self, device: &mut Device, unit: u32, params: TexParams) {
        if changes(&mut device.cache.textures[unit as usize], self.name.raw) {
            device.activate_unit(unit);
            // SAFETY: current.
            unsafe { (device.gl).bind_texture(glow::TEXTURE_2D, Some(self.name.raw)) }
        }
        if !changes(&mut self.params, params) {
            return;
        }
        let filter = match params.filter {
            Filter::Linear => glow::LINEAR,
            Filter::Nearest => glow::NEAREST,
        };
        let wrap = match params.wrap {
            Wrap::Clamp => glow::CLAMP_TO_EDGE,
            Wrap::Repeat => glow::REPEAT,
        };
        device.activate_unit(unit);
        for (name, value) in [
            (glow::TEXTURE_MIN_FILTER, filter),
            (glow::TEXTURE_MAG_FILTER, filter),
            (glow::TEXTURE_WRAP_S, wrap),
            (glow::TEXTURE_WRAP_T, wrap),
        ] {
            // SAFETY: current.
            unsafe { (device.gl).tex_parameter_i32(glow::TEXTURE_2D, name, value as i32) }
        }
    }
}

impl Device {
    /// How many units a draw may bind.
    pub fn texture_units(&self) -> u32 {
        self.capabilities().texture_units.min(MAX_UNITS as u32)
    }

    pub(super) fn activate_unit(&mut self, unit: u32) {
        if changes(&mut self.cache.active_unit, unit) {
            // SAFETY: current.
            unsafe { self.gl.active_texture(glow::TEXTURE0 + unit) }
        }
    }
}

#[cfg(all(test, feature = "headless"))]
mod tests {
    use super::*;
    use crate::Gpu;

    fn raise_error(device: &Device) {
        // SAFETY: current. An unknown feature is only an error.
        unsafe { device.gl.enable(0) }
    }

    #[test]
    fn a_pending_error_is_blamed_on_no_later_texture_or_frame() {
        let gpu = Gpu::headless(None).unwrap();
        let made = gpu.with_device(|device| {
            raise_error(device);
            GlTexture::new(device, PixelSize::new(2, 2), None).map(drop)
        });
        made.unwrap();

        let gl = gpu.with_device(|device| Ok(device.gl.clone())).unwrap();
        // SAFETY: the context is still current.
        unsafe { gl.enable(0) };
        gpu.finish().unwrap();
    }
}
