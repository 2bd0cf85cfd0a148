//! The nine-sample blur, and the stroke made from it.

use bytemuck::Zeroable;

use super::cache::GroupCache;
use super::capture::effect_areas;
use super::cell_view::CellView;
use super::jobs::Process;
use super::{EffectOwner, Planner};
use crate::render::painter::EffectMaterial;
use crate::render::region::inner_rect;
use crate::render::shaders::Shader;
use crate::render::surface::Surface;
use crate::render::vertex::EffectVertex;
use crate::{BlendFunc, Color3B, Color4B, Filter, Result};

impl Planner<'_> {
    /// The blurred picture is kept, so a tree at rest costs one plain quad.
    pub(super) fn blur(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        span: f32,
        stroke: Option<Color3B>,
    ) -> Result<()> {
        let (surface, span) = (owner.surface, span.max(0.0));
        let content = self.content_bounds(owner.group, surface);
        let Some([shown, read]) = effect_areas(content, surface, span, span + 1.0) else {
            return Ok(());
        };
        let view = CellView::new(surface.world_to_pixels(), read, self.capabilities);
        let process = Process::Blur {
            span: span * view.density,
            stroke,
        };
        let inner = Surface {
            visible: read,
            ..surface
        };
        cache.captures.on_texels = None;
        let capture = self.capture(owner, &mut cache.captures.on_surface, inner, view, process)?;

        let processed = &capture.cell.page.processed;
        let filter = if view.density == 1.0 {
            Filter::Nearest
        } else {
            Filter::Linear
        };
        let material = EffectMaterial {
            shader: Shader::Picture,
            blend: BlendFunc::ALPHA_PREMULTIPLIED,
            first: (processed.clone(), Some(filter)),
            second: None,
        };
        let corners = shown.scaled(surface.pixels_per_point.recip()).corners();
        let vertex = |position| EffectVertex {
            position,
            uv: capture.uv(position),
            rect: inner_rect(processed, capture.uv_rect()),
            color: Color4B::WHITE,
            ..Zeroable::zeroed()
        };
        cache
            .plan
            .composite
            .quads
            .push((material, corners.map(vertex)));
        cache.plan.cells.push(capture.cell);
        Ok(())
    }
}
