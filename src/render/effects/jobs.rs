//! The offscreen passes of effects. All the cells of a page share each pass.

use std::rc::Rc;

use bytemuck::Zeroable;

use super::atlas::{AtlasCell, AtlasPage};
use super::band::FieldSpec;
use super::cell_view::CellView;
use crate::geometry::Bounds;
use crate::render::list::GroupKey;
use crate::render::painter::{EffectMaterial, Painter};
use crate::render::region::inner_rect;
use crate::render::shaders::{DistancePass, Shader};
use crate::render::traversal::Traversal;
use crate::render::vertex::{EffectVertex, SpriteVertex};
use crate::{Affine2, BlendFunc, Color3B, Color4B, Filter, Result, Texture2D, Vec2};

/// An atlas cell that is out of date: what to draw into it, and what to make of that.
pub(super) struct Job {
    pub cell: Rc<AtlasCell>,
    pub view: CellView,
    pub source: Source,
    pub process: Process,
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
pub(super) fn run(jobs: &mut Vec<Job>, painter: &mut Painter, traversal: Traversal) -> Result<()> {
    jobs.sort_unstable_by_key(|job| (job.cell.page.level, Rc::as_ptr(&job.cell.page)));
    for jobs in jobs.chunk_by(|a, b| Rc::ptr_eq(&a.cell.page, &b.cell.page)) {
        let page = &jobs[0].cell.page;
        capture(painter, traversal, page, jobs)?;
        blur(painter, page, jobs)?;
        flood(painter, page, jobs)?;
    }
    jobs.clear();
    painter.flush()
}

fn begin_pass(
    painter: &mut Painter,
    target: &Texture2D,
    clear: Option<Color4B>,
    stencil: bool,
) -> Result<()> {
    painter.stats.offscreen_passes += 1;
    painter.begin_pass(Some(target), clear, stencil)?;
    painter.set_viewport(target.content_size_in_pixels().into(), Affine2::IDENTITY)
}

/// Draws a quad over a job's cell, which reads the same place in another of the page's textures.
fn cover(
    painter: &mut Painter,
    job: &Job,
    material: &EffectMaterial,
    shared: EffectVertex,
) -> Result<()> {
    let corners = Bounds::from(job.cell.rect(job.view.size)).corners();
    let size = job.cell.page.size().to_vec2();
    let vertex = |position| EffectVertex {
        position,
        uv: position / size,
        ..shared
    };
    painter.quad(material, corners.map(vertex))
}

/// A material that overwrites what is beneath.
fn replacing(shader: Shader, texture: &Texture2D, filter: Option<Filter>) -> EffectMaterial {
    EffectMaterial {
        shader,
        blend: BlendFunc::DISABLE,
        first: (texture.clone(), filter),
        second: None,
    }
}

/// Clears each job's cell, and draws its source there.
fn capture(
    painter: &mut Painter,
    traversal: Traversal,
    page: &AtlasPage,
    jobs: &[Job],
) -> Result<()> {
    let list = traversal.list;
    let clips =
        |job: &Job| matches!(job.source, Source::Group(key) if list.groups[key].content_clips());
    let stencil = jobs.iter().any(clips);
    page.uses_stencil.update(|used| used || stencil);
    begin_pass(painter, &page.content, None, stencil)?;
    for job in jobs {
        let cell = Bounds::from(job.cell.rect(job.view.size));
        painter.blank(&list.materials.white, cell.corners())?;
    }

    for job in jobs {
        painter.set_viewport(job.cell.rect(job.view.size), job.view.world_to_cell)?;
        match (&job.source, job.process) {
            (Source::Group(key), Process::Blur { .. }) => {
                traversal.content(painter, *key)?;
            }
            (Source::Group(key), _) => {
                traversal.clamping_regions().content(painter, *key)?;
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
    let mut begun = false;
    for job in jobs {
        let Process::Blur { span, stroke } = job.process else {
            continue;
        };
        if !std::mem::replace(&mut begun, true) {
            begin_pass(painter, &page.processed, None, false)?;
        }
        // A whole span lands on texel centres, where filtering changes nothing.
        let filter = if span.fract() == 0.0 {
            Filter::Nearest
        } else {
            Filter::Linear
        };
        let shader = Shader::Blur {
            stroke: stroke.is_some(),
        };
        let Vec2 { x, y } = span / page.size().to_vec2();
        let shared = EffectVertex {
            rect: inner_rect(&page.content, job.cell.uv_rect(job.view.size)),
            params: [x, y, 0.0, 0.0],
            paint: stroke.map(Color4B::from).unwrap_or_default(),
            ..Zeroable::zeroed()
        };
        cover(
            painter,
            job,
            &replacing(shader, &page.content, Some(filter)),
            shared,
        )?;
    }
    Ok(())
}

/// Makes distance fields by jump flooding.
///
/// Passes are numbered back from the last, so that fields of any range end in the same texture.
fn flood(painter: &mut Painter, page: &AtlasPage, jobs: &[Job]) -> Result<()> {
    let fields = jobs.iter().filter_map(|job| match job.process {
        Process::Distance(spec) => Some((job, spec)),
        _ => None,
    });
    // Jumps of 2^(n-1), ..., 2, 1, 1 reach 2^n pixels, and the seeds come one pass before them.
    let seed_pass = |spec: FieldSpec| spec.range().next_power_of_two().ilog2() + 1;
    let Some(first_pass) = fields.clone().map(|(_, spec)| seed_pass(spec)).max() else {
        return Ok(());
    };
    page.uses_scratch.set(true);
    let layer = |pass: u32| [&page.processed, &page.scratch][pass as usize % 2];

    for pass in (0..=first_pass).rev() {
        begin_pass(painter, layer(pass), None, false)?;
        for (job, spec) in fields.clone().filter(|&(_, spec)| seed_pass(spec) >= pass) {
            let (kind, source, jump) = match pass {
                _ if pass == seed_pass(spec) => (DistancePass::Seed, &page.content, 1),
                0 => (DistancePass::Resolve, layer(1), 1),
                _ => (DistancePass::Flood, layer(pass + 1), 1 << (pass - 1)),
            };
            let material = EffectMaterial {
                second: (pass == 0).then(|| (page.content.clone(), Filter::Nearest)),
                ..replacing(
                    Shader::Distance(kind, spec.metric),
                    source,
                    Some(Filter::Nearest),
                )
            };
            let [scale, bias] = spec.encoding();
            let Vec2 { x, y } = jump as f32 / page.size().to_vec2();
            let shared = EffectVertex {
                rect: job.cell.uv_rect(job.view.size),
                params: [x, y, jump as f32, spec.edge_alpha()],
                field: [spec.unit().into(), 0.0, scale, bias],
                ..Zeroable::zeroed()
            };
            cover(painter, job, &material, shared)?;
        }
    }
    Ok(())
}
