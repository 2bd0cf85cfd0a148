//! A chain of users' shaders over a group's picture.
//!
//! Every picture in the chain has a texture to itself, since a shader may read anywhere in it. Only
//! the last is kept; the others go back to the pool as soon as they have been read.

use std::rc::Rc;

use bytemuck::Zeroable;

use super::atlas::Atlas;
use super::cache::{GroupCache, Kept, Options};
use super::capture::roomy_area;
use super::cell_view::CellView;
use super::jobs::{Job, Work, begin_pass, replacing};
use super::page::{AtlasCell, Level, PageKind};
use super::picture::{Extent, Picture};
use super::{EffectOwner, Planner};
use crate::geometry::Bounds;
use crate::render::list::GroupKey;
use crate::render::painter::Painter;
use crate::render::shaders::Shader;
use crate::render::surface::Surface;
use crate::render::traversal::Traversal;
use crate::render::vertex::EffectVertex;
use crate::scene::FilterPass;
use crate::{
    Color4B, Filter, GLProgramState, PixelRect, PixelSize, Result, ShaderFilter, Texture2D,
    UniformType, Vec2,
};

/// A picture is halved at most this many times.
const MAX_HALVINGS: u32 = 8;

/// The end of a chain, which is kept while the group only moves or fades.
pub(super) struct FilteredPicture {
    pub picture: Picture,
    options: Options,
}

pub(super) struct FilterJob {
    group: GroupKey,
    filters: Rc<[ShaderFilter]>,
    /// Texels of the capture for each point, along the denser axis.
    texels_per_point: f32,
    /// These two are in texture coordinates.
    point_size: Vec2,
    tree_bounds: Bounds,
}

/// How often the capture can be halved before its texels are wider than a pass allows.
fn halvings(pass: &FilterPass, texels_per_point: f32) -> u32 {
    ((pass.texel_size * texels_per_point).log2() as u32).min(MAX_HALVINGS)
}

fn halved(size: PixelSize, times: u32) -> PixelSize {
    PixelSize::from([size.width, size.height].map(|side| side.div_ceil(1 << times)))
}

impl Planner<'_> {
    pub(super) fn filters(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        options: &Options,
    ) -> Result<()> {
        if let Kept::Filtered(kept) = cache.kept.take()
            && kept.options == *options
            && let Some(shift) = self.shift_of(owner, &kept.picture)
        {
            self.show(owner, &mut cache.plan, &kept.picture, shift);
            cache.kept = Kept::Filtered(kept);
            return Ok(());
        }
        let EffectOwner { group, surface, .. } = owner;
        let Some(filters) = group.settings.filters.clone() else {
            return Ok(());
        };
        let scale = surface.pixels_per_point;
        let tree = self.unfiltered_bounds(group, surface);
        let margin = Self::filter_margin(group, surface);
        let whole = tree.padded(margin).rounded_out();
        if tree.is_empty() || whole.intersection(surface.visible).is_empty() {
            return Ok(());
        }
        // What may draw anywhere gets just the surface.
        let valid = match tree.size().is_finite() {
            true => roomy_area(whole, surface),
            false => surface.visible,
        };
        let mut area = whole.intersection(valid.padded(margin));
        let passes = || filters.iter().flat_map(ShaderFilter::passes);
        // Sides that halve evenly keep the texels of every size in line.
        let most = passes().map(|it| halvings(it, scale.max_element())).max();
        let step = (1 << most.unwrap_or(0)) as f32;
        area.max = area.min + (area.size() / step).ceil() * step;

        let to_pixels = surface.world_to_pixels();
        let view = CellView::new(PageKind::Whole, to_pixels, area, self.capabilities);
        // A coarse view is rounded up to whole texels.
        area.max = area.min + view.size.to_vec2() / view.density;
        let provisional = self.tally.provisional;
        let inner = Surface {
            visible: area.rounded_out(),
            ..surface
        };
        let level = self.unfiltered(owner.key, inner)?.above();
        let texels_per_point = scale.max_element() * view.density;
        let last = (passes().last()).map_or(0, |it| halvings(it, texels_per_point));
        let cell = (self.effects.atlas).allocate_whole(halved(view.size, last), level)?;
        let tree = tree.intersection(area.padded(area.size().max_element() * 64.0));
        self.queue(Job {
            cell: Rc::clone(&cell),
            view,
            work: Work::Filter(FilterJob {
                group: owner.key,
                filters: Rc::clone(&filters),
                texels_per_point,
                point_size: scale / area.size(),
                tree_bounds: Bounds::new(tree.min - area.min, tree.max - area.min)
                    .scaled(area.size().recip()),
            }),
        });
        let picture = Picture {
            cell,
            area,
            shown: area,
            uv: Bounds::UNIT,
            is_full_size: view.density == 1.0 && last == 0,
            extent: Extent {
                whole,
                valid,
                pixels_per_point: scale,
            },
            shape: self.content_shape(owner),
            is_provisional: self.tally.provisional > provisional,
        };
        self.show(owner, &mut cache.plan, &picture, Vec2::ZERO);
        let options = options.clone();
        cache.kept = Kept::Filtered(FilteredPicture { picture, options });
        Ok(())
    }
}

/// Captures a group, and runs its chain into the job's cell.
pub(super) fn run(
    painter: &mut Painter,
    traversal: Traversal,
    atlas: &mut Atlas,
    job: &Job,
    work: &FilterJob,
) -> Result<()> {
    let full_size = job.view.size;
    let mut target = |times| atlas.allocate_whole(halved(full_size, times), Level::NONE);
    let (mut picture, mut times_halved) = (target(0)?, 0);
    let stencil = traversal.list.groups[work.group].content_clips();
    picture.page.uses_stencil.update(|used| used || stencil);
    begin_pass(
        painter,
        texture(&picture),
        Some(Color4B::TRANSPARENT),
        stencil,
    )?;
    painter.set_viewport(full_size.into(), job.view.world_to_cell)?;
    traversal.unfiltered(painter, work.group)?;

    let mut passes_left = work.filters.iter().flat_map(ShaderFilter::passes).count();
    for filter in work.filters.iter() {
        let input = Rc::clone(&picture);
        for pass in filter.passes() {
            // Halving a step at a time averages every texel. Enlarging takes one step.
            let wanted = halvings(pass, work.texels_per_point);
            while times_halved != wanted {
                times_halved = wanted.min(times_halved + 1);
                let resized = target(times_halved)?;
                resize(painter, texture(&picture), texture(&resized))?;
                picture = resized;
            }
            passes_left -= 1;
            let output = match passes_left {
                0 => Rc::clone(&job.cell),
                _ => target(times_halved)?,
            };
            let state = work.state_for(pass, texture(&picture), texture(&input))?;
            // A shader may discard pixels.
            begin_pass(painter, texture(&output), Some(Color4B::TRANSPARENT), false)?;
            painter.filter_pass(&state, texture(&picture))?;
            picture = output;
        }
    }
    Ok(())
}

fn texture(cell: &AtlasCell) -> &Texture2D {
    &cell.page.processed
}

fn resize(painter: &mut Painter, from: &Texture2D, to: &Texture2D) -> Result<()> {
    begin_pass(painter, to, None, false)?;
    let pixels = Bounds::from(PixelRect::from(to.content_size_in_pixels()));
    let vertex = |position| EffectVertex {
        position,
        uv: position / pixels.max,
        color: Color4B::WHITE,
        ..Zeroable::zeroed()
    };
    let material = replacing(Shader::UnclampedPicture, from, Filter::Linear);
    painter.quad(&material, pixels.corners().map(vertex))
}

impl FilterJob {
    /// A copy of a pass's state, with those of the renderer's uniforms that its shader declares.
    fn state_for(
        &self,
        pass: &FilterPass,
        source: &Texture2D,
        input: &Texture2D,
    ) -> Result<GLProgramState> {
        let state = pass.state.duplicate();
        let texel_size = source.content_size_in_pixels().to_vec2().recip();
        for uniform in pass.state.gl_program().uniforms() {
            let name = uniform.name.as_str();
            match (name, uniform.ty) {
                ("u_texelSize", UniformType::Vec2) => state.set_uniform_vec2(name, texel_size),
                ("u_pointSize", UniformType::Vec2) => state.set_uniform_vec2(name, self.point_size),
                ("u_treeBounds", UniformType::Vec4) => {
                    state.set_uniform_components(name, bytemuck::cast_slice(&[self.tree_bounds]))
                }
                ("u_filterInput", UniformType::Sampler2D) => state.set_uniform_texture(name, input),
                _ => Ok(()),
            }?;
        }
        Ok(state)
    }
}
