//! The offscreen passes of effects. All the cells of a page share each pass.

use std::rc::Rc;

use bytemuck::Zeroable;

use super::atlas::Atlas;
use super::band::FieldSpec;
use super::cell_view::CellView;
use super::filters::{self, FilterJob};
use super::flood::flood;
use super::merged_outline::{self, MergeJob};
use super::page::{AtlasCell, AtlasPage};
use super::tiles::Tiles;
use crate::geometry::Bounds;
use crate::render::list::GroupKey;
use crate::render::painter::{EffectMaterial, Painter};
use crate::render::region::inner_rect;
use crate::render::shaders::Shader;
use crate::render::traversal::{Content, Traversal};
use crate::render::vertex::{EffectVertex, SpriteVertex};
use crate::{Affine2, BlendFunc, Color3B, Color4B, Filter, Result, Texture2D, Vec2};

/// An atlas cell that is out of date.
pub(super) struct Job {
    pub cell: Rc<AtlasCell>,
    pub view: CellView,
    pub work: Work,
}

/// Each kind of work has pages of its own kind.
pub(super) enum Work {
    Capture(CaptureJob),
    Merge(MergeJob),
    Filter(FilterJob),
}

/// What to draw into a cell, and what to make of that.
pub(super) struct CaptureJob {
    pub source: Source,
    pub process: Process,
    /// Where a distance field need not be flooded.
    pub tiles: Option<Rc<Tiles>>,
}

pub(super) enum Source {
    Group(GroupKey),
    /// A rectangle of texels, which are this job's world.
    Region(Texture2D, Bounds),
}

/// What is made of a captured picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Process {
    /// Nothing: it is an outline's content, and the field is in another cell.
    Silhouette,
    Blur {
        span: f32,
        stroke: Option<Color3B>,
    },
    Distance(FieldSpec),
}

/// Runs and removes the jobs, inner effects first.
pub(super) fn run(
    jobs: &mut Vec<Job>,
    atlas: &mut Atlas,
    painter: &mut Painter,
    traversal: Traversal,
) -> Result<()> {
    jobs.sort_unstable_by_key(|job| (job.cell.page.level.get(), Rc::as_ptr(&job.cell.page)));
    painter.is_in_effect = true;
    for jobs in jobs.chunk_by(|a, b| Rc::ptr_eq(&a.cell.page, &b.cell.page)) {
        let page = &jobs[0].cell.page;
        match &jobs[0].work {
            Work::Capture(_) => {
                capture(painter, traversal, page, jobs)?;
                blur(painter, page, jobs)?;
                flood(painter, page, jobs)?;
            }
            Work::Merge(_) => merged_outline::run(painter, traversal, page, jobs)?,
            Work::Filter(work) => filters::run(painter, traversal, atlas, &jobs[0], work)?,
        }
    }
    jobs.clear();
    painter.is_in_effect = false;
    painter.flush()
}

pub(super) fn captures(jobs: &[Job]) -> impl Iterator<Item = (&Job, &CaptureJob)> + Clone {
    jobs.iter().filter_map(|job| match &job.work {
        Work::Capture(capture) => Some((job, capture)),
        _ => None,
    })
}

/// Starts a pass whose world is the target's own pixels.
pub(super) fn begin_pass(
    painter: &mut Painter,
    target: &Texture2D,
    clear: Option<Color4B>,
    stencil: bool,
) -> Result<()> {
    painter.stats.offscreen_passes += 1;
    painter.begin_pass(Some(target), clear, stencil)?;
    painter.set_viewport(target.content_size_in_pixels().into(), Affine2::IDENTITY)
}

/// Starts the pass that draws `groups` into one of a page's textures, and clears the jobs' cells.
pub(super) fn begin_capture(
    painter: &mut Painter,
    traversal: Traversal,
    page: &AtlasPage,
    target: &Texture2D,
    mut groups: impl Iterator<Item = GroupKey>,
    jobs: &[Job],
) -> Result<()> {
    let list = traversal.list;
    let stencil = groups.any(|key| list.groups[key].content_clips());
    page.uses_stencil.update(|used| used || stencil);
    begin_pass(painter, target, None, stencil)?;
    jobs.iter().try_for_each(|job| {
        let cell = Bounds::from(job.cell.rect(job.view.size));
        painter.fill(&list.materials.white, cell.corners(), Color4B::TRANSPARENT)
    })
}

/// Draws a quad over some pixels of a page, which reads the same place in another of its textures.
pub(super) fn cover(
    painter: &mut Painter,
    pixels: Bounds,
    material: &EffectMaterial,
    shared: EffectVertex,
) -> Result<()> {
    let size = material.first.0.content_size_in_pixels().to_vec2();
    let vertex = |position| EffectVertex {
        position,
        uv: position / size,
        ..shared
    };
    painter.quad(material, pixels.corners().map(vertex))
}

/// A material that overwrites what is beneath.
pub(super) fn replacing(shader: Shader, texture: &Texture2D, filter: Filter) -> EffectMaterial {
    EffectMaterial {
        shader,
        blend: BlendFunc::DISABLE.into(),
        first: (texture.clone(), Some(filter)),
        second: None,
    }
}

/// Draws each job's source into its cell.
fn capture(
    painter: &mut Painter,
    traversal: Traversal,
    page: &AtlasPage,
    jobs: &[Job],
) -> Result<()> {
    let groups = captures(jobs).filter_map(|(_, capture)| match capture.source {
        Source::Group(key) => Some(key),
        Source::Region(..) => None,
    });
    begin_capture(painter, traversal, page, &page.content(), groups, jobs)?;
    for (job, capture) in captures(jobs) {
        painter.set_viewport(job.cell.rect(job.view.size), job.view.world_to_cell)?;
        match (&capture.source, capture.process) {
            (Source::Group(key), Process::Blur { .. }) => traversal.content(painter, *key)?,
            (Source::Group(key), _) => {
                traversal.content_as(Content::ClampedOnTop, painter, *key)?
            }
            (Source::Region(texture, texels), _) => {
                let size = texture.content_size_in_pixels().to_vec2();
                let vertex = |position| SpriteVertex {
                    position,
                    uv: position / size,
                    color: Color4B::WHITE,
                    material: 0.0,
                };
                painter.region(texture, BlendFunc::DISABLE, texels.corners().map(vertex))?;
            }
        }
    }
    Ok(())
}

fn blur(painter: &mut Painter, page: &AtlasPage, jobs: &[Job]) -> Result<()> {
    let (content, mut begun) = (page.content(), false);
    for (job, capture) in captures(jobs) {
        let Process::Blur { span, stroke } = capture.process else {
            continue;
        };
        if !std::mem::replace(&mut begun, true) {
            begin_pass(painter, &page.processed, None, false)?;
        }
        // A whole span lands on texel centres.
        let filter = super::picture::filter_for(span.fract() == 0.0);
        let shader = Shader::Blur {
            stroke: stroke.is_some(),
        };
        let Vec2 { x, y } = span / page.size().to_vec2();
        let shared = EffectVertex {
            rect: inner_rect(&content, job.cell.uv_rect(job.view.size)),
            params: [x, y, 0.0, 0.0],
            paint: stroke.map(Color4B::from).unwrap_or_default(),
            ..Zeroable::zeroed()
        };
        let cell = job.cell.rect(job.view.size).into();
        cover(painter, cell, &replacing(shader, &content, filter), shared)?;
    }
    Ok(())
}
