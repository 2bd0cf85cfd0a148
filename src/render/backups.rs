//! Copying painted render targets to main memory, so that they outlive the context.
//!
//! Reading back stalls the GPU, so a target that is painted frame after frame waits until it rests.

use crate::gl::Device;
use crate::texture::WeakTexture;
use crate::{Result, Texture2D};

#[derive(Default)]
pub(super) struct Backups(Vec<Painted>);

struct Painted {
    texture: WeakTexture,
    in_this_frame: bool,
    in_last_frame: bool,
    is_copied: bool,
}

impl Backups {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn note_painted(&mut self, texture: &Texture2D) {
        let texture = texture.downgrade();
        let known = self.0.iter().position(|it| it.texture == texture);
        let in_last_frame = known.is_some_and(|at| self.0.swap_remove(at).in_last_frame);
        self.0.retain(|it| it.texture.upgrade().is_some());
        self.0.push(Painted {
            texture,
            in_this_frame: true,
            in_last_frame,
            is_copied: false,
        });
    }

    pub fn end_frame(&mut self, device: &mut Device) -> Result<()> {
        for painted in &mut self.0 {
            if !(painted.in_this_frame && painted.in_last_frame) {
                painted.copy(device)?;
            }
            painted.in_last_frame = std::mem::take(&mut painted.in_this_frame);
        }
        self.0.retain(|it| it.in_last_frame);
        Ok(())
    }

    pub fn copy_all(&mut self, device: &mut Device) -> Result<()> {
        self.0.iter_mut().try_for_each(|it| it.copy(device))
    }
}

impl Painted {
    fn copy(&mut self, device: &mut Device) -> Result<()> {
        if let Some(texture) = self.texture.upgrade().filter(|_| !self.is_copied) {
            texture.back_up(device)?;
        }
        self.is_copied = true;
        Ok(())
    }
}
