//! A group's picture in a cell of the atlas, drawn again only when it would differ.

use std::rc::Rc;

use super::cache::Capture;
use super::cell_view::Framing;
use super::jobs::{Job, Process, Source};
use super::{Planner, Subject};
use crate::Result;
use crate::geometry::Bounds;
use crate::render::surface::Surface;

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
