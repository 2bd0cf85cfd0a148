//! A group's picture in a cell of the atlas, drawn again only when it would differ.

use std::rc::Rc;

use super::cache::Capture;
use super::cell_view::CellView;
use super::jobs::{Job, Process, Source};
use super::{EffectOwner, Planner};
use crate::Result;
use crate::geometry::Bounds;
use crate::render::surface::Surface;

/// The pixels that an effect covers, and those that it must read. It `shows` and `reads` that far
/// beyond its content. `None` if it is out of sight.
pub(super) fn effect_areas(
    content: Bounds,
    surface: Surface,
    shows: f32,
    reads: f32,
) -> Option<[Bounds; 2]> {
    let content = content.rounded_out();
    let shown = content.padded(shows.ceil()).intersection(surface.visible);
    let read = content
        .padded(reads.ceil())
        .intersection(surface.visible.padded(reads.ceil()));
    (!content.is_empty() && !shown.is_empty()).then_some([shown, read])
}

impl Planner<'_> {
    /// Makes `kept` a capture of the owner's content. `inner` is the surface for effects inside it.
    pub(super) fn capture(
        &mut self,
        owner: EffectOwner,
        kept: &mut Option<Capture>,
        inner: Surface,
        view: CellView,
        process: Process,
    ) -> Result<Capture> {
        let content_hash = owner.content_hash;
        let is_current = |it: &&Capture| {
            it.cell.is_live()
                && (it.content_hash, it.view, it.process) == (content_hash, view, process)
        };
        if let Some(capture) = kept.as_ref().filter(is_current) {
            self.effects.atlas.touch(&capture.cell);
            return Ok(capture.clone());
        }
        let level = self
            .commands(owner.group.content_commands(), inner)?
            .above();
        let cell = match kept
            .take()
            .map(|it| it.cell)
            .filter(|it| it.suits(view.size, level))
        {
            Some(cell) => cell,
            None => (self.effects.atlas).allocate(view.size, level, self.capabilities)?,
        };
        self.effects.atlas.touch(&cell);
        self.effects.jobs.push(Job {
            cell: Rc::clone(&cell),
            view,
            source: Source::Group(owner.key),
            process,
        });
        let capture = Capture {
            cell,
            view,
            content_hash,
            process,
        };
        Ok(kept.insert(capture).clone())
    }
}
