//! The offscreen passes of effects. All the cells of a page share each pass.

use std::rc::Rc;

use bytemuck::Zeroable;

use super::atlas::{Cell, Page};
use super::band::FieldSpec;
use super::cell_view::Framing;
use crate::geometry::Bounds;
use crate::render::list::GroupKey;
use crate::render::painter::{Brush, Painter};
use crate::render::region::inner_rect;
use crate::render::shaders::{DistancePass, Shader};
use crate::render::traversal::Traversal;
use crate::render::vertex::EffectVertex;
use crate::{Affine2, BlendFunc, Color3B, Color4B, Filter, Result, Texture2D, Vec2};

/// A cell to fill.
pub(super) struct Job {
    pub cell: Rc<Cell>,
    pub framing: Framing,
    pub source: Source,
    pub process: Process,
}

pub(super) enum Source {
    Group(GroupKey),
    /// A rectangle of texels, which are this job's world.
    Frame(Texture2D, Bounds),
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

/// Covers a job's cell, with texture coordinates that lead to the same place in another layer.
fn cover(painter: &mut Painter, job: &Job, brush: &Brush, shared: EffectVertex) -> Result<()> {
    let corners = Bounds::from(job.cell.rect(job.framing.size)).corners();
    let size = job.cell.page.size().to_vec2();
    let vertex = |position| EffectVertex {
        position,
        uv: position / size,
        ..shared
    };
    painter.quad(brush, corners.map(vertex))
}

fn replacing(shader: Shader, texture: &Texture2D, filter: Option<Filter>) -> Brush {
    Brush {
        shader,
        blend: BlendFunc::DISABLE,
        first: (texture.clone(), filter),
        second: None,
    }
}

fn capture(painter: &mut Painter, traversal: Traversal, page: &Page, jobs: &[Job]) -> Result<()> {
    let list = traversal.list;
    let clips =
        |job: &Job| matches!(job.source, Source::Group(key) if list.groups[key].body_clips());
    let stencil = jobs.iter().any(clips);
    page.uses_stencil.update(|used| used || stencil);
    begin_pass(painter, &page.content, None, stencil)?;
    let erase = replacing(Shader::Erase, &list.materials.white, None);
    (jobs.iter()).try_for_each(|job| cover(painter, job, &erase, Zeroable::zeroed()))?;

    for job in jobs {
        painter.set_viewport(job.cell.rect(job.framing.size), job.framing.world_to_cell)?;
        match (&job.source, job.process) {
            (Source::Group(key), Process::Blur { .. }) => {
                traversal.body(painter, *key)?;
            }
            (Source::Group(key), _) => {
                traversal.isolating_frames().body(painter, *key)?;
            }
            (Source::Frame(texture, texels), _) => {
                let size = texture.content_size_in_pixels().to_vec2();
                let vertex = |position| EffectVertex {
                    position,
                    uv: position / size,
                    rect: inner_rect(texture, texels.scaled(size.recip())),
                    color: Color4B::WHITE,
                    ..Zeroable::zeroed()
                };
                painter.quad(
                    &replacing(Shader::Picture, texture, None),
                    texels.corners().map(vertex),
                )?;
            }
        }
    }
    Ok(())
}

fn blur(painter: &mut Painter, page: &Page, jobs: &[Job]) -> Result<()> {
    let mut begun = false;
    for job in jobs {
        let Process::Blur { span, stroke } = job.process else {
            continue;
        };
        if !std::mem::replace(&mut begun, true) {
            begin_pass(painter, &page.product, None, false)?;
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
            rect: inner_rect(&page.content, job.cell.uv_rect(job.framing.size)),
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

/// Passes are numbered back from the last, so that fields of any reach end in the same layer.
fn flood(painter: &mut Painter, page: &Page, jobs: &[Job]) -> Result<()> {
    let fields = jobs.iter().filter_map(|job| match job.process {
        Process::Distance(spec) => Some((job, spec)),
        _ => None,
    });
    // Jumps of 2^(n-1), ..., 2, 1, 1 reach 2^n pixels, and the seeds come one pass before them.
    let seed_pass = |spec: FieldSpec| spec.reach().next_power_of_two().ilog2() + 1;
    let Some(first_pass) = fields.clone().map(|(_, spec)| seed_pass(spec)).max() else {
        return Ok(());
    };
    page.uses_scratch.set(true);
    let layer = |pass: u32| [&page.product, &page.scratch][pass as usize % 2];

    for pass in (0..=first_pass).rev() {
        begin_pass(painter, layer(pass), None, false)?;
        for (job, spec) in fields.clone().filter(|&(_, spec)| seed_pass(spec) >= pass) {
            let (kind, source, jump) = match pass {
                _ if pass == seed_pass(spec) => (DistancePass::Seed, &page.content, 1),
                0 => (DistancePass::Resolve, layer(1), 1),
                _ => (DistancePass::Flood, layer(pass + 1), 1 << (pass - 1)),
            };
            let brush = Brush {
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
                rect: job.cell.uv_rect(job.framing.size),
                params: [x, y, jump as f32, spec.edge_alpha()],
                field: [spec.unit().into(), 0.0, scale, bias],
                ..Zeroable::zeroed()
            };
            cover(painter, job, &brush, shared)?;
        }
    }
    Ok(())
}
