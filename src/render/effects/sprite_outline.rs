//! The outline of ordinary sprites, from a distance field kept for each texture region.
//!
//! A field moves, turns and scales with its sprite, so nothing is drawn offscreen as they do. And
//! what is near a union is the union of what is near its parts, so an opaque outline around
//! several sprites is just each one's outline, drawn behind them all.

use bytemuck::Zeroable;

use super::cache::{GroupCache, Plan};
use super::fields::Field;
use super::regions::TexelMapping;
use super::sprites::{OutlinedSprite, Sprites};
use super::{EffectOwner, Planner};
use crate::geometry::Bounds;
use crate::render::list::{Command, Material};
use crate::render::painter::{EffectMaterial, EffectQuad};
use crate::render::region::shader_can_address;
use crate::render::shaders::{Compositing, Shader};
use crate::render::traversal::Content;
use crate::render::vertex::{Corners, EffectVertex, SpriteVertex};
use crate::{Affine2, AlphaMode, BlendFunc, Color3B, Result, Vec2};

/// Sprites up to this many pixels are drawn by the outline's shader, to save a draw call.
const SMALL_SPRITE: f32 = 128.0 * 128.0;

impl Planner<'_> {
    /// Plans one quad that shows a sprite and its outline.
    pub(super) fn lone_sprite_outline(
        &mut self,
        owner: EffectOwner,
        plan: &mut Plan,
        sprite: &OutlinedSprite,
    ) -> Result<()> {
        let Some(field) = self.field_in_sight(owner, sprite)? else {
            return Ok(());
        };
        let TexelMapping {
            mut texels,
            to_world,
        } = sprite.mapping;
        let (mut texture, mut texels_to_texture) = (sprite.texture.clone(), Affine2::IDENTITY);
        // Where the shader cannot address the texture, it reads the copy that the field was made from.
        if !shader_can_address(&texture, self.capabilities) {
            texture = field.cell.page.lasting_content();
            texels_to_texture =
                Affine2::from_translation(field.cell.origin()) * field.texels_to_cell;
            let copied = (sprite.field_bounds()).transformed(sprite.texels_to_grid().inverse());
            texels = texels.intersection(copied);
        }

        // The rasteriser gives a pixel on a quad's edge to the left or bottom side. Moving the
        // edges that way by a hair makes the shader's test agree.
        let to_pixels = owner.surface.world_to_pixels() * to_world;
        let hair = to_pixels.matrix2.inverse() * Vec2::splat(-1.0 / 512.0);
        let size = texture.content_size_in_pixels().to_vec2();
        let rect = Bounds::new(texels.min + hair, texels.max + hair)
            .transformed(texels_to_texture)
            .scaled(size.recip());
        let shared = sprite.band.vertex(sprite.tint, owner.fade);
        let (mut material, mut corners) = self.field_quad(sprite, &field, shared);
        material.shader = Shader::outline(sprite.band.compositing());
        material.first = (texture, Some(sprite.texture.tex_parameters().filter));
        for (corner, texel) in corners.iter_mut().zip(sprite.shown().corners()) {
            corner.uv = texels_to_texture.transform_point2(texel) / size;
            corner.field[3] = f32::from(sprite.texture.alpha_mode() == AlphaMode::Straight);
            corner.rect = rect;
        }
        plan.composite.quads.push((material, corners));
        plan.cells.push(field.cell);
        Ok(())
    }

    /// Plans each sprite's outline, and the group's content over them all.
    pub(super) fn outlines_behind_sprites(
        &mut self,
        owner: EffectOwner,
        plan: &mut Plan,
        sprites: &Sprites,
    ) -> Result<()> {
        plan.composite.content = Content::OnTop;
        for sprite in &sprites.outlined {
            if let Some(field) = self.field_in_sight(owner, sprite)? {
                let shared = sprite.band.vertex(Color3B::WHITE, 255);
                let quad = self.field_quad(sprite, &field, shared);
                plan.composite.quads.push(quad);
                plan.cells.push(field.cell);
            }
        }
        self.fold_content_in(owner, plan);
        Ok(())
    }

    /// Gives [small sprites](Self::small_sprites) the material of their outlines. Then any number
    /// of such groups are one draw call.
    fn fold_content_in(&self, owner: EffectOwner, plan: &mut Plan) -> Option<()> {
        let ((material, sprites), composite) = (self.small_sprites(owner)?, &mut plan.composite);
        let is_hard = |(_, corners): &EffectQuad| corners[0].field[2] == 0.0;
        composite.quads.iter().all(is_hard).then_some(())?;
        for (outline, _) in &mut composite.quads {
            outline.shader = Shader::OutlineOrContent;
            outline.first = (material.texture.clone(), None);
        }
        let shared = &composite.quads.last()?.0;
        let is_straight = material.texture.alpha_mode() == AlphaMode::Straight;
        let field = [0.0, 0.0, -1.0, is_straight.into()];
        let content = sprites.map(|it| (shared.clone(), it.map(|it| EffectVertex { field, ..it })));
        composite.content_quads.extend(content);
        Some(())
    }

    /// A group's material and quads, if it is only small, ordinary sprites of one texture, as text is.
    pub(super) fn small_sprites<'s>(
        &'s self,
        owner: EffectOwner<'s>,
    ) -> Option<(&'s Material, impl Iterator<Item = Corners<EffectVertex>>)> {
        let [Command::Draw(batch)] = owner.group.content_commands() else {
            return None;
        };
        let (&[id], list) = (batch.materials(), self.list) else {
            return None;
        };
        let (material, quads) = (&list.materials[id], || list.quads(batch));
        let is_small = |(_, corners): (_, Corners<SpriteVertex>)| {
            let bounds = Bounds::around(corners.map(|it| it.position));
            (bounds.size() * owner.surface.pixels_per_point).element_product() <= SMALL_SPRITE
        };
        let vertex = |corner: SpriteVertex| EffectVertex {
            position: corner.position,
            uv: corner.uv,
            color: corner.color,
            ..Zeroable::zeroed()
        };
        (material.is_ordinary() && material.can_share_batch() && quads().all(is_small)).then(|| {
            (
                material,
                quads().map(move |(_, corners)| corners.map(vertex)),
            )
        })
    }

    /// `None` if the sprite and its outline show nowhere on the surface.
    pub(super) fn field_in_sight(
        &mut self,
        owner: EffectOwner,
        sprite: &OutlinedSprite,
    ) -> Result<Option<Field>> {
        let shown = sprite.shown().transformed(sprite.mapping.to_world);
        let on_screen = shown.intersection(owner.surface.visible_world());
        let is_hidden = sprite.covered.is_empty() || on_screen.is_empty();
        (!is_hidden).then(|| self.field(sprite)).transpose()
    }

    /// A quad that paints a band of a sprite's field, and no content.
    pub(super) fn field_quad(
        &self,
        sprite: &OutlinedSprite,
        field: &Field,
        shared: EffectVertex,
    ) -> EffectQuad {
        let material = EffectMaterial {
            shader: Shader::outline(Compositing::Alone),
            blend: BlendFunc::ALPHA_PREMULTIPLIED.into(),
            // No content is read, so naming no sprite's texture lets all the outlines batch.
            first: (self.list.materials.white.clone(), None),
            second: Some((field.cell.page.processed.clone(), sprite.band.filter())),
        };
        let vertex = |texel: Vec2| {
            let Vec2 { x, y } = field.texels_to_cell.transform_point2(texel);
            EffectVertex {
                position: sprite.mapping.to_world.transform_point2(texel),
                field_origin: field.cell.origin(),
                field: [x, y, shared.field[2], 0.0],
                ..shared
            }
        };
        (material, sprite.shown().corners().map(vertex))
    }

    /// Drops the fields that a scrolling texture rectangle leaves behind.
    pub(super) fn follow_regions(&mut self, cache: &mut GroupCache, sprites: &Sprites) {
        let regions = || sprites.outlined.iter().map(OutlinedSprite::region);
        for (old, new) in cache.regions.iter().zip(regions()) {
            if *old != new && old.overlaps(&new) {
                self.effects.fields.forget(old);
            }
        }
        cache.regions.clear();
        cache.regions.extend(regions());
    }
}
