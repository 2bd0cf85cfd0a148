//! The nine-sample blur, and the stroke made from it.

use bytemuck::Zeroable;

use super::cache::{GroupCache, Kept};
use super::capture::effect_areas;
use super::cell_view::CellView;
use super::jobs::Process;
use super::page::PageKind;
use super::picture::filter_for;
use super::{EffectOwner, Planner};
use crate::render::painter::EffectMaterial;
use crate::render::region::inner_rect;
use crate::render::shaders::Shader;
use crate::render::surface::Surface;
use crate::render::vertex::EffectVertex;
use crate::{BlendFunc, Color3B, Color4B, Result};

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
        let Some([shown, read]) = effect_areas(content, surface.visible, span, span + 1.0) else {
            return Ok(());
        };
        let view = CellView::new(
            PageKind::Captures,
            surface.world_to_pixels(),
            read,
            self.capabilities,
        );
        let process = Process::Blur {
            span: span * view.density,
            stroke,
        };
        let inner = Surface {
            visible: read,
            ..surface
        };
        let kept = match cache.kept.take() {
            Kept::Blur(capture) => Some(capture),
            _ => None,
        };
        let capture = self.capture(owner, kept, inner, view, (process, None))?;

        let processed = &capture.cell.page.processed;
        let filter = filter_for(view.density == 1.0);
        let material = EffectMaterial {
            shader: Shader::Picture,
            blend: BlendFunc::ALPHA_PREMULTIPLIED.into(),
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
        cache.plan.cells.push(capture.cell.clone());
        cache.kept = Kept::Blur(capture);
        Ok(())
    }
}
