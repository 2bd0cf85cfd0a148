//! A group's picture in a cell of the atlas, drawn again only when it would differ.

use std::rc::Rc;

use super::cell_view::CellView;
use super::jobs::{CaptureJob, Job, Process, Source, Work};
use super::motion::Pace;
use super::page::{AtlasCell, PageKind};
use super::tiles::Tiles;
use super::{EffectOwner, Planner};
use crate::geometry::Bounds;
use crate::render::surface::Surface;
use crate::{Result, Vec2};

/// How far beyond the surface's edges a large group in motion is captured, in pixels.
const ROOM_TO_MOVE: f32 = 128.0;

/// A group's content, drawn into an atlas cell and processed there.
#[derive(Clone)]
pub(super) struct Capture {
    pub cell: Rc<AtlasCell>,
    pub view: CellView,
    pub process: Process,
    /// An effect inside it is good enough only in motion.
    pub is_provisional: bool,
    /// The hash of what was drawn.
    content_hash: u64,
    content_generation: u32,
}

impl Capture {
    /// The texture coordinate that shows a point of the world.
    pub fn uv(&self, world: Vec2) -> Vec2 {
        (self.cell).uv(self.view.world_to_cell.transform_point2(world))
    }

    pub fn uv_rect(&self) -> Bounds {
        self.cell.uv_rect(self.view.size)
    }

    /// Whether the picture itself is still there, and not only what was made from it.
    pub fn has_content(&self) -> bool {
        self.content_generation == self.cell.page.content_generation()
    }
}

/// The pixels that an effect covers, and those that it must read. It `shows` and `reads` that far
/// beyond its content. `None` if it is out of sight.
pub(super) fn effect_areas(
    content: Bounds,
    visible: Bounds,
    shows: f32,
    reads: f32,
) -> Option<[Bounds; 2]> {
    let content = content.rounded_out();
    let shown = content.padded(shows.ceil()).intersection(visible);
    let read = content
        .padded(reads.ceil())
        .intersection(visible.padded(reads.ceil()));
    (!content.is_empty() && !shown.is_empty()).then_some([shown, read])
}

/// The pixels to draw offscreen so that something with these bounds can move about: all of it if
/// it is no larger than the surface, or else what is near being in sight.
pub(super) fn roomy_area(bounds: Bounds, surface: Surface) -> Bounds {
    let near = surface.visible.padded(ROOM_TO_MOVE);
    match bounds.size().cmple(near.size()).all() {
        true => Bounds::EVERYTHING,
        false => near,
    }
}

impl Planner<'_> {
    /// A capture of the owner's content: the one that is `kept`, if that is up to date. `inner` is
    /// the surface for effects inside it.
    pub(super) fn capture(
        &mut self,
        owner: EffectOwner,
        kept: Option<Capture>,
        inner: Surface,
        view: CellView,
        (process, tiles): (Process, Option<Rc<Tiles>>),
    ) -> Result<Capture> {
        let content_hash = owner.content_hash;
        let is_current = |it: &&Capture| {
            it.cell.is_live()
                && (it.content_hash, it.view, it.process) == (content_hash, view, process)
                && (owner.pace == Pace::Moving || !it.is_provisional)
        };
        if let Some(capture) = kept.as_ref().filter(is_current) {
            self.effects.atlas.touch(&capture.cell);
            self.tally.provisional += u32::from(capture.is_provisional);
            return Ok(capture.clone());
        }
        let provisional = self.tally.provisional;
        let level = (self.commands(owner.group.content_commands(), inner)?).above();
        let (kind, capabilities) = (PageKind::Captures, self.capabilities);
        let cell = match (kept.map(|it| it.cell)).filter(|it| it.suits(view.size, level)) {
            Some(cell) => cell,
            None => (self.effects.atlas).allocate(kind, view.size, level, capabilities)?,
        };
        self.queue(Job {
            cell: Rc::clone(&cell),
            view,
            work: Work::Capture(CaptureJob {
                source: Source::Group(owner.key),
                process,
                tiles,
            }),
        });
        Ok(Capture {
            content_generation: cell.page.content_generation(),
            cell,
            view,
            process,
            is_provisional: self.tally.provisional > provisional,
            content_hash,
        })
    }
}
