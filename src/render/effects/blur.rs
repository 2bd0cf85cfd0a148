//! The nine-sample blur, and the stroke made from it.

use bytemuck::Zeroable;

use super::cache::GroupCache;
use super::capture::regions;
use super::cell_view::Framing;
use super::jobs::Process;
use super::{Planner, Subject};
use crate::render::painter::Brush;
use crate::render::region::inner_rect;
use crate::render::shaders::Shader;
use crate::render::surface::Surface;
use crate::render::vertex::EffectVertex;
use crate::{BlendFunc, Color3B, Color4B, Filter, Result};

impl Planner<'_> {
    /// The blurred picture is kept, so a tree at rest costs one plain quad.
    pub(super) fn blur(
        &mut self,
        subject: Subject,
        cache: &mut GroupCache,
        span: f32,
        stroke: Option<Color3B>,
    ) -> Result<()> {
        let (surface, span) = (subject.surface, span.max(0.0));
        let body = self.body_bounds(subject.group, surface)?;
        let Some([shown, read]) = regions(body, surface, span, span + 1.0) else {
            return Ok(());
        };
        let framing = Framing::new(surface.world_to_pixels(), read, self.device.capabilities());
        let process = Process::Blur {
            span: span * framing.density,
            stroke,
        };
        let inner = Surface {
            visible: read,
            ..surface
        };
        cache.captures.on_texels = None;
        let capture = self.capture(
            subject,
            &mut cache.captures.on_surface,
            inner,
            framing,
            process,
        )?;

        let product = &capture.cell.page.product;
        let filter = if framing.density == 1.0 {
            Filter::Nearest
        } else {
            Filter::Linear
        };
        let brush = Brush {
            shader: Shader::Picture,
            blend: BlendFunc::ALPHA_PREMULTIPLIED,
            first: (product.clone(), Some(filter)),
            second: None,
        };
        let corners = shown.scaled(surface.pixels_per_point.recip()).corners();
        let vertex = |position| EffectVertex {
            position,
            uv: capture.uv(position),
            rect: inner_rect(product, capture.uv_rect()),
            color: Color4B::WHITE,
            ..Zeroable::zeroed()
        };
        cache
            .plan
            .composite
            .quads
            .push((brush, corners.map(vertex)));
        cache.plan.cells.push(capture.cell);
        Ok(())
    }
}
