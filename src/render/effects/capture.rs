//! A group's picture in a cell of the atlas, drawn again only when it would differ.

use std::rc::Rc;

use super::atlas::{Atlas, Cell};
use super::jobs::{Job, Process, Source};
use super::{Planner, Subject};
use crate::geometry::Bounds;
use crate::render::surface::Surface;
use crate::{Affine2, PixelSize, Result, Vec2};

/// Which part of the world a cell shows, and how finely.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Framing {
    pub world_to_cell: Affine2,
    pub size: PixelSize,
    /// Cell pixels for each pixel of the grid: 1, unless the GPU has no texture that large.
    pub density: f32,
}

#[derive(Clone)]
pub(super) struct Capture {
    pub cell: Rc<Cell>,
    pub framing: Framing,
    contents: u64,
    process: Process,
}

impl Capture {
    /// The texture coordinate that shows a point of the world.
    pub fn uv(&self, world: Vec2) -> Vec2 {
        (self.cell).uv(self.framing.world_to_cell.transform_point2(world))
    }

    pub fn uv_rect(&self) -> Bounds {
        self.cell.uv_rect(self.framing.size)
    }
}

/// The whole pixels that an effect of this reach shows on, and those that it must read for that.
/// `None` if it shows nowhere.
pub(super) fn regions(
    body: Bounds,
    surface: Surface,
    shows: f32,
    reads: f32,
) -> Option<[Bounds; 2]> {
    let body = body.rounded_out();
    let shown = body.padded(shows.ceil()).intersection(surface.visible);
    let read = body
        .padded(reads.ceil())
        .intersection(surface.visible.padded(reads.ceil()));
    (!body.is_empty() && !shown.is_empty()).then_some([shown, read])
}

impl Planner<'_> {
    /// Frames `region`, which is in whole pixels of the grid that `world_to_grid` leads to.
    pub(super) fn framing(&self, world_to_grid: Affine2, region: Bounds) -> Framing {
        let longest = Atlas::longest_side(self.device.capabilities()) as f32;
        let density = (longest / region.size().max_element()).min(1.0);
        let size = (region.size() * density)
            .ceil()
            .max(Vec2::ONE)
            .min(Vec2::splat(longest));
        let grid_to_cell =
            Affine2::from_scale(Vec2::splat(density)) * Affine2::from_translation(-region.min);
        Framing {
            world_to_cell: grid_to_cell * world_to_grid,
            size: PixelSize::new(size.x as u32, size.y as u32),
            density,
        }
    }

    /// Makes `kept` a capture of the subject. `inner` is the surface for effects inside it.
    pub(super) fn capture(
        &mut self,
        subject: Subject,
        kept: &mut Option<Capture>,
        inner: Surface,
        framing: Framing,
        process: Process,
    ) -> Result<Capture> {
        let contents = subject.contents;
        let is_current = |it: &&Capture| {
            it.cell.is_live()
                && (it.contents, it.framing, it.process) == (contents, framing, process)
        };
        if let Some(capture) = kept.as_ref().filter(is_current) {
            self.effects.atlas.touch(&capture.cell);
            return Ok(capture.clone());
        }
        let level = self.steps(subject.group.body_steps(), inner)?.above();
        let cell = match kept
            .take()
            .map(|it| it.cell)
            .filter(|it| it.suits(framing.size, level))
        {
            Some(cell) => cell,
            None => {
                (self.effects.atlas).allocate(framing.size, level, self.device.capabilities())?
            }
        };
        self.effects.atlas.touch(&cell);
        self.effects.jobs.push(Job {
            cell: Rc::clone(&cell),
            framing,
            source: Source::Group(subject.key),
            process,
        });
        let capture = Capture {
            cell,
            framing,
            contents,
            process,
        };
        Ok(kept.insert(capture).clone())
    }
}
