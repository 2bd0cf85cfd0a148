//! The indices that make two triangles of every four vertices.

use glow::HasContext;

use super::Device;
use super::objects::{Name, Owned};
use super::state::changes;
use crate::{Error, Result};

/// How many quads core ES 2's 16-bit indices can reach.
pub(super) const SHORT_QUADS: u32 = (1 << 16) / 4;

/// The corners run top left, bottom left, top right, bottom right. The diagonal is cocos2d-x's.
const TRIANGLES: [u32; 6] = [0, 1, 2, 3, 2, 1];

#[derive(Default)]
pub(crate) struct QuadIndices {
    short: Option<Indices>,
    wide: Option<Indices>,
}

struct Indices {
    name: Owned<glow::Buffer>,
    quads: u32,
}

impl QuadIndices {
    /// Draws `count` quads from number `first`. Beyond [`SHORT_QUADS`] that takes 32-bit indices.
    ///
    /// # Safety
    /// Every enabled attribute must have that many quads from its pointer on.
    pub(super) unsafe fn draw(
        &mut self,
        device: &mut Device,
        first: u32,
        count: u32,
    ) -> Result<()> {
        let is_wide = first + count > SHORT_QUADS;
        let held = if is_wide {
            self.wide.take()
        } else {
            self.short.take()
        };
        let indices = match held
            .filter(|it| it.quads >= first + count && it.name.belongs_to(&device.ledger))
        {
            Some(indices) => indices,
            None if is_wide => {
                device.make_indices((first + count).next_multiple_of(SHORT_QUADS), |it| it)?
            }
            None => device.make_indices(SHORT_QUADS, |it| it as u16)?,
        };
        device.bind_indices(&indices.name);
        let (slot, kind, bytes) = match is_wide {
            true => (&mut self.wide, glow::UNSIGNED_INT, 4),
            false => (&mut self.short, glow::UNSIGNED_SHORT, 2),
        };
        *slot = Some(indices);
        // SAFETY: current. The bound indices cover these quads, and the caller has their vertices.
        unsafe {
            (device.gl).draw_elements(
                glow::TRIANGLES,
                count as i32 * 6,
                kind,
                first as i32 * 6 * bytes,
            )
        }
        Ok(())
    }
}

impl Device {
    fn make_indices<T: bytemuck::Pod>(
        &mut self,
        quads: u32,
        narrow: fn(u32) -> T,
    ) -> Result<Indices> {
        let indices: Vec<_> = (0..quads)
            .map(|quad| TRIANGLES.map(|it| narrow(quad * 4 + it)))
            .collect();
        // SAFETY: current.
        let raw = unsafe { self.gl.create_buffer() }.map_err(Error::Gl)?;
        let name = self.ledger.adopt(raw, Name::Buffer);
        self.bind_indices(&name);
        let bytes = bytemuck::cast_slice(indices.as_flattened());
        // SAFETY: current; glow takes the length from the slice.
        unsafe {
            (self.gl).buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytes, glow::STATIC_DRAW)
        }
        Ok(Indices { name, quads })
    }

    fn bind_indices(&mut self, name: &Owned<glow::Buffer>) {
        if changes(&mut self.cache.index_buffer, name.raw) {
            // SAFETY: current.
            unsafe {
                self.gl
                    .bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(name.raw))
            }
        }
    }
}
