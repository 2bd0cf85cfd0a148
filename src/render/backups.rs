//! Copying painted render targets to main memory, so that they outlive the context.
//!
//! Reading back stalls the GPU, so a target that is painted again and again waits until it rests.

use crate::gl::Device;
use crate::texture::WeakTexture;
use crate::{Result, Texture2D};

/// Paintings at most this many frames apart belong to one run.
const LONGEST_PAUSE: u32 = 30;

#[derive(Default)]
pub(super) struct Backups(Vec<(WeakTexture, Run)>);

/// A run of paintings on one target.
#[derive(Default)]
struct Run {
    /// The frames that have ended since the last painting.
    idle_frames: u32,
    /// The most that have ended between two paintings.
    longest_pause: u32,
    is_copied: bool,
}

impl Run {
    fn paint(&mut self) {
        self.longest_pause = self.longest_pause.max(self.idle_frames);
        (self.idle_frames, self.is_copied) = (0, false);
    }

    /// Says whether the run seems to be over. The first painting may be the only one.
    fn end_frame(&mut self) -> bool {
        self.idle_frames += 1;
        self.idle_frames > self.longest_pause
    }

    /// Says whether the copy is out of date, and counts it as made.
    fn take_copy(&mut self) -> bool {
        !std::mem::replace(&mut self.is_copied, true)
    }
}

impl Backups {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn note_painted(&mut self, texture: &Texture2D) {
        self.0.retain(|(texture, _)| texture.upgrade().is_some());
        let texture = texture.downgrade();
        match self.0.iter_mut().find(|(known, _)| *known == texture) {
            Some((_, run)) => run.paint(),
            None => self.0.push((texture, Run::default())),
        }
    }

    pub fn end_frame(&mut self, device: &mut Device) -> Result<()> {
        self.copy(device, Run::end_frame)?;
        self.0.retain(|(_, run)| run.idle_frames <= LONGEST_PAUSE);
        Ok(())
    }

    pub fn copy_all(&mut self, device: &mut Device) -> Result<()> {
        self.copy(device, |_| true)
    }

    fn copy(&mut self, device: &mut Device, is_due: fn(&mut Run) -> bool) -> Result<()> {
        for (texture, run) in &mut self.0 {
            if is_due(run)
                && run.take_copy()
                && let Some(texture) = texture.upgrade()
            {
                texture.back_up(device)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames that end with a copy, when a target is painted in these.
    fn copies(painted: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut run = Run::default();
        let copies = (0..200).filter(|&frame| {
            if painted(frame) {
                run.paint();
            }
            run.end_frame() && run.take_copy()
        });
        copies.collect()
    }

    #[test]
    fn a_run_of_paintings_is_copied_at_its_start_and_when_it_rests() {
        assert_eq!(copies(|frame| frame == 0), [0]);
        for every in [1, 2, 3, 10] {
            let painted = |frame: u32| frame <= 90 && frame.is_multiple_of(every);
            assert_eq!(copies(painted), [0, 90 + every]);
        }
    }
}
