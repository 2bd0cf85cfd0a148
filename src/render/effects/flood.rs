//! Making distance fields by jump flooding. See `glsl/distance.fsh`.

use bytemuck::Zeroable;

use super::band::FieldSpec;
use super::jobs::{CaptureJob, Job, Process, begin_pass, captures, cover, replacing};
use super::page::AtlasPage;
use super::tiles::Tile;
use crate::geometry::Bounds;
use crate::render::painter::{EffectMaterial, Painter};
use crate::render::shaders::{DistancePass, Shader};
use crate::render::vertex::EffectVertex;
use crate::{Color4B, Filter, Result, Vec2};

/// While flooding, a pixel that knows of no edge. In a finished field, one that is far outside.
const FAR: Color4B = Color4B::WHITE;

/// In a finished field, a pixel that is deep inside.
const DEEP: Color4B = Color4B::TRANSPARENT;

/// Floods the fields among a page's jobs.
///
/// Passes are numbered back from the last, so that fields of any range end in the same texture.
pub(super) fn flood(painter: &mut Painter, page: &AtlasPage, jobs: &[Job]) -> Result<()> {
    let fields = captures(jobs).filter_map(|(job, capture)| match capture.process {
        Process::Distance(spec) => Some((job, capture, spec)),
        _ => None,
    });
    // Jumps of 2^(n-1), ..., 2, 1, 1 reach 2^n pixels, and the seeds come one pass before them.
    let seed_pass = |spec: FieldSpec| spec.range().next_power_of_two().ilog2() + 1;
    let Some(first_pass) = fields.clone().map(|(.., spec)| seed_pass(spec)).max() else {
        return Ok(());
    };
    let (content, scratch) = (page.content(), page.scratch());
    let layer = |pass: u32| [&page.processed, &scratch][pass as usize % 2];

    for pass in (0..=first_pass).rev() {
        begin_pass(painter, layer(pass), None, false)?;
        let begun = fields.clone().filter(|&(.., spec)| seed_pass(spec) >= pass);
        // Away from the edge, each of the two textures is filled once with what flooding would give.
        for (job, capture, spec) in begun.clone() {
            for (pixels, tile) in tiles(job, capture) {
                let color = match tile {
                    Tile::Edge => continue,
                    Tile::Solid | Tile::Opaque if pass == 0 => DEEP,
                    _ if pass + 1 >= seed_pass(spec) => FAR,
                    _ => continue,
                };
                painter.fill(&content, pixels.corners(), color)?;
            }
        }
        for (job, capture, spec) in begun {
            let (kind, source, jump) = match pass {
                _ if pass == seed_pass(spec) => (DistancePass::Seed, &content, 1),
                0 => (DistancePass::Resolve, layer(1), 1),
                _ => (DistancePass::Flood, layer(pass + 1), 1 << (pass - 1)),
            };
            let material = EffectMaterial {
                second: (pass == 0).then(|| (content.clone(), Filter::Nearest)),
                ..replacing(Shader::Distance(kind, spec.metric), source, Filter::Nearest)
            };
            let [scale, bias] = spec.encoding();
            let Vec2 { x, y } = jump as f32 / page.size().to_vec2();
            let shared = EffectVertex {
                rect: job.cell.uv_rect(job.view.size),
                params: [x, y, jump as f32, spec.edge_alpha()],
                field: [spec.unit().into(), 0.0, scale, bias],
                ..Zeroable::zeroed()
            };
            for (pixels, _) in tiles(job, capture).filter(|&(_, tile)| tile == Tile::Edge) {
                cover(painter, pixels, &material, shared)?;
            }
        }
    }
    Ok(())
}

/// A job's tiles, in the page's pixels.
fn tiles(job: &Job, capture: &CaptureJob) -> impl Iterator<Item = (Bounds, Tile)> {
    let cell = Bounds::from(job.cell.rect(job.view.size));
    let in_page = move |it: Bounds| Bounds::new(it.min + cell.min, it.max + cell.min);
    let tiles = capture.tiles.iter().flat_map(|tiles| &tiles.0);
    let whole = capture.tiles.is_none().then_some((cell, Tile::Edge));
    (tiles.map(move |&(bounds, tile)| (in_page(bounds), tile))).chain(whole)
}
