//! Getting a texture onto the GPU, in whichever context is there now.

use std::ops::Range;
use std::sync::Arc;

use super::alpha::PackedAlpha;
use super::pixels::Origin;
use super::{Image, Texture2D};
use crate::gl::{Device, GlTexture};
use crate::{PixelRect, PixelSize, Result, TexParams, Vec2, Wrap};

/// What a texture is rebuilt from.
pub(super) enum Backup {
    /// The file's bytes, its alpha, and its pixels until their first upload.
    File {
        origin: Origin,
        alpha: PackedAlpha,
        decoded: Option<Vec<u8>>,
    },
    /// Rows in the GPU's order.
    Pixels(Vec<u8>),
    /// Nothing: the texture starts transparent.
    Blank,
}

pub(super) struct Residency {
    backup: Backup,
    uploaded: Option<GlTexture>,
    /// Rows of the backup that are newer than the GPU's.
    stale_rows: Option<Range<u32>>,
}

impl Residency {
    pub fn new(backup: Backup) -> Self {
        Self {
            backup,
            uploaded: None,
            stale_rows: None,
        }
    }

    /// Writes a block that the caller has checked to lie inside `size`.
    pub fn overwrite(&mut self, size: PixelSize, block: PixelRect, rgba: &[u8]) -> Result<()> {
        if let Backup::File {
            origin, decoded, ..
        } = &mut self.backup
        {
            self.backup = Backup::Pixels(take_decoded(origin, decoded)?);
        }
        if let (Backup::Pixels(pixels), 1..) = (&mut self.backup, rgba.len()) {
            let rows = pixels.chunks_mut(size.width as usize * 4);
            let new_rows = rgba.chunks(block.size.width as usize * 4);
            for (row, new) in rows.skip(block.y as usize).zip(new_rows) {
                row[block.x as usize * 4..][..new.len()].copy_from_slice(new);
            }
            let (start, end) = (block.y as u32, block.y as u32 + block.size.height);
            let stale = self.stale_rows.get_or_insert(start..end);
            *stale = stale.start.min(start)..stale.end.max(end);
        }
        Ok(())
    }

    fn on(&mut self, device: &mut Device, size: PixelSize) -> Result<&mut GlTexture> {
        let stale_rows = self.stale_rows.take();
        let texture = match self.uploaded.take().filter(|it| it.belongs_to(device)) {
            Some(mut texture) => {
                if let (Some(rows), Backup::Pixels(pixels)) = (stale_rows, &self.backup) {
                    texture.upload_rows(device, rows, pixels);
                }
                texture
            }
            None => match &mut self.backup {
                Backup::File {
                    origin, decoded, ..
                } => GlTexture::new(device, size, Some(&take_decoded(origin, decoded)?))?,
                Backup::Pixels(pixels) => GlTexture::new(device, size, Some(pixels))?,
                Backup::Blank => {
                    GlTexture::new(device, size, Some(&vec![0; size.area() as usize * 4]))?
                }
            },
        };
        Ok(self.uploaded.insert(texture))
    }
}

fn take_decoded(origin: &Origin, decoded: &mut Option<Vec<u8>>) -> Result<Vec<u8>> {
    match decoded.take() {
        Some(pixels) => Ok(pixels),
        None => Image::with_bytes(&origin.name, Arc::clone(&origin.encoded))
            .map(|image| image.into_alpha_mode(origin.texture_alpha_mode).rgba),
    }
}

impl Texture2D {
    /// Uploading goes through unit 0, so a draw binds that unit last.
    pub(crate) fn bind(&self, device: &mut Device, unit: u32) -> Result<()> {
        self.bind_with(device, unit, self.tex_parameters())
    }

    pub(crate) fn bind_with(
        &self,
        device: &mut Device,
        unit: u32,
        params: TexParams,
    ) -> Result<()> {
        let mut residency = self.0.residency.borrow_mut();
        residency
            .on(device, self.0.size)?
            .bind(device, unit, params);
        Ok(())
    }

    pub(crate) fn bind_as_target(&self, device: &mut Device, stencil: bool) -> Result<()> {
        let mut residency = self.0.residency.borrow_mut();
        (residency.on(device, self.0.size)?).bind_as_target(device, stencil)
    }

    /// Reads every texel back, in the GPU's row order.
    fn read(&self, device: &mut Device) -> Result<Vec<u8>> {
        self.bind_as_target(device, false)?;
        let pixels = device.read_pixels(self.0.size.into());
        if !self.0.is_target
            && let Some(texture) = &mut self.0.residency.borrow_mut().uploaded
        {
            texture.stop_being_a_target();
        }
        Ok(pixels)
    }

    /// The alpha of a block that lies inside the texture, row by row, from main memory. A render
    /// target's is only on the GPU, and counts as solid.
    pub(crate) fn alpha_of(&self, block: PixelRect, mut found: impl FnMut(u8)) {
        let residency = self.0.residency.borrow();
        for row in 0..block.size.height as usize {
            let start = (block.y as usize + row) * self.0.size.width as usize + block.x as usize;
            let texels = start..start + block.size.width as usize;
            match &residency.backup {
                Backup::File { alpha, .. } => alpha.get(texels).for_each(&mut found),
                Backup::Pixels(rgba) if !self.0.is_target => {
                    texels.for_each(|texel| found(rgba[texel * 4 + 3]));
                }
                _ => texels.for_each(|_| found(255)),
            }
        }
    }

    /// The alpha of the texel nearest to a texture coordinate, as [`alpha_of`](Self::alpha_of).
    pub(crate) fn alpha_at(&self, uv: Vec2) -> u8 {
        let size = self.0.size.to_vec2();
        let uv = match self.tex_parameters().wrap {
            Wrap::Clamp => uv,
            Wrap::Repeat => uv.fract_gl(),
        };
        let texel = (uv * size).min(size - 1.0).as_uvec2();
        let mut alpha = 0;
        let block = PixelRect::new(texel.x as i32, texel.y as i32, 1, 1);
        self.alpha_of(block, |found| alpha = found);
        alpha
    }

    /// Reads the whole picture, upright, in the texture's own alpha mode.
    pub(crate) fn read_image(&self, device: &mut Device) -> Result<Image> {
        let rgba = self.read(device)?;
        let image = Image::with_pixels(self.0.size, rgba, self.0.alpha_mode)?;
        Ok(if self.0.is_target {
            image.flipped()
        } else {
            image
        })
    }

    /// Copies a render target to main memory, from where it returns after a lost context.
    pub(crate) fn back_up(&self, device: &mut Device) -> Result<()> {
        let pixels = self.read(device)?;
        self.0.residency.borrow_mut().backup = Backup::Pixels(pixels);
        Ok(())
    }
}
