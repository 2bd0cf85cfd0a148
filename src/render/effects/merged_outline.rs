//! Outlines that cannot be painted straight onto the surface, such as a glow around several sprites
//! or anything that fades. They are put together offscreen from fields that exist already.
//!
//! The distance to a union is the least of the distances to its parts, so its outline is the
//! strongest of theirs. Core ES 2 has no blend for the greater of two colours, but subtracting one,
//! which stops at zero, and adding it again gives just that.

use std::rc::Rc;

use super::band::Band;
use super::cache::{GroupCache, Kept, Plan};
use super::capture::roomy_area;
use super::cell_view::CellView;
use super::jobs::{self, Job, Work};
use super::motion::Pace;
use super::page::{AtlasCell, AtlasPage, Level, PageKind};
use super::picture::{Extent, Picture};
use super::sprites::Sprites;
use super::{EffectOwner, Planner};
use crate::geometry::Bounds;
use crate::gl::Blend;
use crate::render::list::GroupKey;
use crate::render::painter::{EffectMaterial, EffectQuad, Painter};
use crate::render::shaders::Shader;
use crate::render::surface::Surface;
use crate::render::traversal::{Content, Traversal};
use crate::render::vertex::EffectVertex;
use crate::{Affine2, BlendFactor, BlendFunc, Color3B, Outline, Result, Vec2};

const ADD: BlendFunc = BlendFunc {
    src: BlendFactor::One,
    dst: BlendFactor::One,
};

const ERASE: BlendFunc = BlendFunc {
    src: BlendFactor::Zero,
    dst: BlendFactor::OneMinusSrcAlpha,
};

/// The last step of a picture.
const CONTENT_STEP: u32 = u32::MAX;

/// An outline, alone or with its content, that is kept while the group only moves or fades.
pub(super) struct MergedPicture {
    pub picture: Picture,
    look: Look,
    /// Whether the content is in the picture, as it must be for the two to fade as one.
    holds_content: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Look {
    outline: Outline,
    width: f32,
}

impl Look {
    fn of(owner: EffectOwner, outline: &Outline) -> Self {
        Self {
            outline: *outline,
            width: Band::width_in_pixels(outline, owner.group, owner.surface),
        }
    }
}

/// What to draw into a cell: quads in the order of their steps, and then a group's content.
pub(super) struct MergeJob {
    pub quads: Vec<(u32, EffectQuad)>,
    pub content: Option<(GroupKey, Content)>,
    /// The quads reach beyond the cell.
    is_cut: bool,
}

impl Planner<'_> {
    /// Plans the outline from the picture that is kept, if the group has only moved or faded.
    pub(super) fn kept_merged_outline(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        outline: &Outline,
    ) -> bool {
        if let Kept::Merged(merged) = &cache.kept
            && merged.picture.cell.is_live()
            && merged.look == Look::of(owner, outline)
            && (merged.holds_content || owner.fade == 255 || outline.knockout)
            && let Some(shift) = self.shift_of(owner, &merged.picture)
        {
            self.show_merged(owner, &mut cache.plan, merged, shift);
            return true;
        }
        false
    }

    /// Plans the outline of the sprites' union. Their bands must reach under the content.
    /// `with_content` puts that into the picture even if it does not fade.
    pub(super) fn merged_outline(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        outline: &Outline,
        sprites: &Sprites,
        with_content: bool,
    ) -> Result<()> {
        let holds_content = (with_content || owner.fade < 255) && !outline.knockout;
        let look = Look::of(owner, outline);
        let whole = self.content_bounds(owner.group, owner.surface);
        let surface = Surface {
            visible: roomy_area(whole.padded(look.width + 2.0), owner.surface),
            ..owner.surface
        };
        let (mut quads, mut layers) = (Vec::new(), Layers::default());
        let mut level = Level::NONE;
        for sprite in &sprites.outlined {
            let Some(field) = self.field_in_sight(EffectOwner { surface, ..owner }, sprite)? else {
                continue;
            };
            level = level.max(field.cell.page.level.get());
            let mut add = |step, blend, shared| {
                let (material, corners) = self.field_quad(sprite, &field, shared);
                quads.push((step, (EffectMaterial { blend, ..material }, corners)));
            };
            let layer = layers.place(sprite.shown().transformed(sprite.mapping.to_world));
            let band = sprite.band.vertex(Color3B::WHITE, 255);
            if layer > 0 {
                add(layer * 2 - 1, Blend::subtracting(ADD), band);
            }
            add(layer * 2, ADD.into(), band);
            if !outline.is_underlay() {
                // Under content, half a pixel of the outline stays so that no seam shows.
                let inset = if outline.knockout { 0.0 } else { 0.5 };
                add(
                    CONTENT_STEP - 1,
                    ERASE.into(),
                    sprite.band.silhouette_vertex(inset),
                );
            }
        }
        let kept = match cache.kept.take() {
            Kept::Merged(it) => {
                self.recycle(it.picture.shape);
                Some(it.picture.cell)
            }
            _ => None,
        };
        let content = holds_content.then_some(Content::OnTop);
        if let Some(picture) = self.merge(owner, quads, level, content, kept)? {
            let merged = MergedPicture {
                picture,
                look,
                holds_content,
            };
            self.show_merged(owner, &mut cache.plan, &merged, Vec2::ZERO);
            cache.kept = Kept::Merged(merged);
        }
        Ok(())
    }

    fn show_merged(
        &mut self,
        owner: EffectOwner,
        plan: &mut Plan,
        merged: &MergedPicture,
        shift: Vec2,
    ) {
        self.show(owner, plan, &merged.picture, shift);
        if !(merged.holds_content || merged.look.outline.knockout) {
            plan.composite.content = Content::OnTop;
        }
    }

    /// Queues a picture of `quads`, which read pages up to `level`, under the group's `content`.
    /// `None` if it is out of sight.
    pub(super) fn merge(
        &mut self,
        owner: EffectOwner,
        mut quads: Vec<(u32, EffectQuad)>,
        mut level: Level,
        mut content: Option<Content>,
        kept: Option<Rc<AtlasCell>>,
    ) -> Result<Option<Picture>> {
        let (surface, provisional) = (owner.surface, self.tally.provisional);
        let corners = quads.iter().flat_map(|(_, (_, corners))| corners);
        let mut whole = Bounds::around(corners.map(|it| it.position * surface.pixels_per_point));
        // Quads out of sight were left out, but the content says how far the group goes.
        let content_bounds = self.content_bounds(owner.group, surface);
        if content.is_some() {
            whole = whole.union(content_bounds);
        }
        let valid = roomy_area(whole.union(content_bounds), surface);
        let shape = self.content_shape(owner);
        // Art that is drawn on whole pixels is filtered only once, when the picture is shown.
        let phase = shape.common_phase().filter(|_| content.is_some());
        let phase = phase.unwrap_or(Vec2::ZERO);
        let to_grid = Affine2::from_translation(-phase);
        let cut = whole.intersection(valid);
        if cut.is_empty() {
            return Ok(None);
        }
        // A clear border keeps filtering from the cell's neighbours.
        let area = cut.transformed(to_grid).rounded_out().padded(1.0);
        let (kind, capabilities) = (PageKind::Pictures, self.capabilities);
        let view = CellView::new(
            kind,
            to_grid * surface.world_to_pixels(),
            area,
            capabilities,
        );
        if content.is_some() {
            level = level.max(self.commands(owner.group.content_commands(), surface)?);
        }
        // Glyphs go with the outlines' quads, so that all the labels of a page share a draw call.
        if content == Some(Content::OnTop)
            && let Some((material, sprites)) = self.small_sprites(owner)
        {
            let material = EffectMaterial {
                shader: Shader::UnclampedPicture,
                blend: material.blend.into(),
                first: (material.texture.clone(), None),
                second: None,
            };
            quads.extend(sprites.map(|corners| (CONTENT_STEP, (material.clone(), corners))));
            content = None;
        }
        let cell = match kept.filter(|it| it.suits(view.size, level.above())) {
            Some(cell) => cell,
            None => (self.effects.atlas).allocate(kind, view.size, level.above(), capabilities)?,
        };
        self.queue(Job {
            cell: Rc::clone(&cell),
            view,
            work: Work::Merge(MergeJob {
                quads,
                content: content.map(|it| (owner.key, it)),
                is_cut: cut != whole,
            }),
        });
        let inner = Bounds::new(Vec2::ZERO, area.size() * view.density).padded(-0.5);
        let area = Bounds::new(area.min + phase, area.max + phase);
        Ok(Some(Picture {
            area,
            shown: area.padded(-0.5 / view.density),
            uv: Bounds::new(cell.uv(inner.min), cell.uv(inner.max)),
            cell,
            is_full_size: view.density == 1.0,
            extent: Extent {
                whole: whole.union(content_bounds),
                valid,
                pixels_per_point: surface.pixels_per_point,
            },
            shape,
            is_provisional: owner.pace == Pace::Moving || self.tally.provisional > provisional,
        }))
    }
}

/// Sorts quads into layers, in each of which none overlaps another.
#[derive(Default)]
struct Layers(Vec<Vec<Bounds>>);

impl Layers {
    fn place(&mut self, bounds: Bounds) -> u32 {
        let is_apart = |other: &Bounds| other.intersection(bounds).is_empty();
        let free = (self.0.iter()).position(|layer| layer.iter().rev().all(is_apart));
        let at = free.unwrap_or_else(|| {
            self.0.push(Vec::new());
            self.0.len() - 1
        });
        self.0[at].push(bounds);
        at as u32
    }
}

/// Draws a page's pictures. Each step of all of them is one draw call.
pub(super) fn run(
    painter: &mut Painter,
    traversal: Traversal,
    page: &AtlasPage,
    jobs: &[Job],
) -> Result<()> {
    let merges = jobs.iter().filter_map(|job| match &job.work {
        Work::Merge(merge) => Some((job, merge)),
        _ => None,
    });
    let groups = merges.clone().filter_map(|(_, it)| Some(it.content?.0));
    jobs::begin_capture(painter, traversal, page, &page.processed, groups, jobs)?;

    let mut quads = Vec::new();
    for (job, merge) in merges.clone().filter(|(_, merge)| !merge.is_cut) {
        let to_page = Affine2::from_translation(job.cell.origin()) * job.view.world_to_cell;
        quads.extend(merge.quads.iter().map(|quad| (quad, to_page)));
    }
    draw_steps(painter, &mut quads)?;
    for (job, merge) in merges.filter(|(_, it)| it.is_cut || it.content.is_some()) {
        painter.set_viewport(job.cell.rect(job.view.size), job.view.world_to_cell)?;
        if merge.is_cut {
            quads.extend(merge.quads.iter().map(|quad| (quad, Affine2::IDENTITY)));
            draw_steps(painter, &mut quads)?;
        }
        if let Some((key, content)) = merge.content {
            traversal.content_as(content, painter, key)?;
        }
    }
    Ok(())
}

/// Draws and removes quads, each with the transform that places it.
fn draw_steps(painter: &mut Painter, quads: &mut Vec<(&(u32, EffectQuad), Affine2)>) -> Result<()> {
    quads.sort_by_key(|((step, _), _)| *step);
    quads.drain(..).try_for_each(|((_, quad), place)| {
        let placed = |corner: EffectVertex| EffectVertex {
            position: place.transform_point2(corner.position),
            ..corner
        };
        painter.quad(&quad.0, quad.1.map(placed))
    })
}
