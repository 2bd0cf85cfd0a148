//! Getting a texture onto the GPU, in whichever context is there now.

use std::ops::Range;
use std::sync::Arc;

use super::pixels::Origin;
use super::{Image, Texture2D};
use crate::gl::{Device, GlTexture};
use crate::{PixelRect, PixelSize, Result, TexParams};

/// What a texture is rebuilt from.
pub(super) enum Backup {
    /// The file's bytes, and its pixels until their first upload.
    File {
        origin: Origin,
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
        if let Backup::File { origin, decoded } = &mut self.backup {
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
                Backup::File { origin, decoded } => {
                    GlTexture::new(device, size, Some(&take_decoded(origin, decoded)?))?
                }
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

    /// Reads a block of texels, in the GPU's row order.
    fn read(&self, device: &mut Device, block: PixelRect) -> Result<Vec<u8>> {
        self.bind_as_target(device, false)?;
        let pixels = device.read_pixels(block);
        if !self.0.is_target
            && let Some(texture) = &mut self.0.residency.borrow_mut().uploaded
        {
            texture.stop_being_a_target();
        }
        Ok(pixels)
    }

    /// The alpha of a block that lies inside the texture, from main memory if it is there.
    pub(crate) fn read_alpha(&self, device: &mut Device, block: PixelRect) -> Result<Vec<u8>> {
        let alpha =
            |rgba: &[u8], alphas: &mut Vec<u8>| alphas.extend(rgba.iter().skip(3).step_by(4));
        let mut alphas = Vec::new();
        if let Backup::Pixels(pixels)
        | Backup::File {
            decoded: Some(pixels),
            ..
        } = &self.0.residency.borrow().backup
            && !self.0.is_target
        {
            let rows = pixels.chunks(self.0.size.width as usize * 4);
            for row in rows.skip(block.y as usize).take(block.size.height as usize) {
                alpha(
                    &row[block.x as usize * 4..][..block.size.width as usize * 4],
                    &mut alphas,
                );
            }
            return Ok(alphas);
        }
        alpha(&self.read(device, block)?, &mut alphas);
        Ok(alphas)
    }

    /// Reads the whole picture, upright, in the texture's own alpha mode.
    pub(crate) fn read_image(&self, device: &mut Device) -> Result<Image> {
        let rgba = self.read(device, self.0.size.into())?;
        let image = Image::with_pixels(self.0.size, rgba, self.0.alpha_mode)?;
        Ok(if self.0.is_target {
            image.flipped()
        } else {
            image
        })
    }

    /// Copies a render target to main memory, from where it returns after a lost context.
    pub(crate) fn back_up(&self, device: &mut Device) -> Result<()> {
        let pixels = self.read(device, self.0.size.into())?;
        self.0.residency.borrow_mut().backup = Backup::Pixels(pixels);
        Ok(())
    }
}
