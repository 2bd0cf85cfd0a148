//! The outline of ordinary sprites, from a distance field kept for each texture region.
//!
//! A field moves, turns and scales with its sprite, so nothing is drawn offscreen as they do. And
//! what is near a union is the union of what is near its parts, so an opaque outline around
//! several sprites is just each one's outline, drawn behind them all.

use std::rc::Rc;

use super::alpha::{RegionKey, TexelMapping};
use super::atlas::{Atlas, AtlasCell, Level};
use super::band::{Band, FieldSpec};
use super::cache::Plan;
use super::cell_view::CellView;
use super::jobs::{Job, Process, Source};
use super::{EffectOwner, Planner};
use crate::geometry::{Bounds, mean_scale};
use crate::render::list::{Command, GroupKind, Material};
use crate::render::painter::EffectMaterial;
use crate::render::region::shader_can_address;
use crate::render::shaders::{Compositing, Shader};
use crate::render::vertex::{EffectVertex, SpriteVertex};
use crate::{
    Affine2, AlphaMode, BlendFunc, Color3B, Filter, Outline, Placement, Result, Texture2D, Vec2,
};

/// Beyond this many sprites, their outlines overlap so much that one capture is cheaper.
const MAX_SPRITES: usize = 64;

/// The longest side of a field, in its own pixels.
const LARGEST_FIELD: u32 = 1024;

/// Overlapping sprites can raise each other's edges over the threshold, by a fraction of a texel.
/// Up to this magnification that stays under a pixel.
const MAX_SHARED_MAGNIFICATION: f32 = 4.0;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct FieldKey {
    pub region: RegionKey,
    spec: FieldSpec,
    pixels_per_texel: u32,
}

/// A distance field of one texture region, which every sprite that shows the region shares.
#[derive(Clone)]
pub(super) struct Field {
    pub cell: Rc<AtlasCell>,
    texels_to_cell: Affine2,
}

/// One sprite of an outlined group.
pub(super) struct OutlinedSprite {
    texture: Texture2D,
    tint: Color3B,
    mapping: TexelMapping,
    /// The texels that are not transparent.
    covered: Bounds,
    faint_alpha: u8,
    band: Band,
    /// Pixels of the surface, and of the field, for each texel.
    magnification: f32,
    pixels_per_texel: f32,
}

impl OutlinedSprite {
    /// The field's extent, in its own pixels.
    fn field_bounds(&self) -> Bounds {
        let covered = self
            .covered
            .scaled(Vec2::splat(self.pixels_per_texel))
            .rounded_out();
        covered.padded(f32::from(self.band.field().outward) + 1.0)
    }
}

impl Planner<'_> {
    /// Plans the outline from fields, unless that would give another picture than a capture.
    pub(super) fn sprite_outline(
        &mut self,
        owner: EffectOwner,
        plan: &mut Plan,
        outline: &Outline,
    ) -> Result<bool> {
        let mut sprites = std::mem::take(&mut self.effects.sprites);
        let suits = self.collect_sprites(owner, outline, &mut sprites)
            && (sprites.len() <= 1 || can_share(&sprites, outline, owner.group.settings.fade));
        if suits {
            plan.composite.content_on_top = sprites.len() > 1;
            for sprite in sprites.iter().filter(|sprite| !sprite.covered.is_empty()) {
                self.add_quad(owner, plan, sprite, outline)?;
            }
        }
        sprites.clear();
        self.effects.sprites = sprites;
        Ok(suits)
    }

    /// Says whether the group is nothing but sprites that fields can outline.
    fn collect_sprites(
        &mut self,
        owner: EffectOwner,
        outline: &Outline,
        sprites: &mut Vec<OutlinedSprite>,
    ) -> bool {
        for command in owner.group.content_commands() {
            let Command::Draw(batch) = command else {
                return false;
            };
            if sprites.len() + batch.quads as usize > MAX_SPRITES {
                return false;
            }
            for (material, corners) in self.list.quads(batch) {
                match self.sprite(owner, outline, material, &corners) {
                    Some(sprite) => sprites.push(sprite),
                    None => return false,
                }
            }
        }
        owner.group.settings.kind == GroupKind::Plain
    }

    fn sprite(
        &mut self,
        owner: EffectOwner,
        outline: &Outline,
        material: &Material,
        corners: &[SpriteVertex; 4],
    ) -> Option<OutlinedSprite> {
        let color = corners[0].color;
        let is_plain =
            material.is_ordinary() && color.a == 255 && corners.iter().all(|it| it.color == color);
        let mapping = TexelMapping::of(material, corners).filter(|_| is_plain)?;
        let matrix = (owner.surface.world_to_pixels() * mapping.to_world).matrix2;
        let magnification = mean_scale(matrix);
        let width = Band::width_in_pixels(outline, owner.group, owner.surface);

        // A field is round only while the sprite is neither stretched nor skewed. Twice the
        // smaller of these lengths is the gap between the longest and shortest radius.
        let [turned, mirrored] =
            [1.0, -1.0].map(|it| (matrix.x_axis.perp() * it - matrix.y_axis).length());
        let distortion = turned.min(mirrored) / magnification * (width + 1.0) / 2.0;
        let is_round = outline.pixel_art || distortion < 0.1;
        let pixels_per_texel = match outline.pixel_art {
            true => 1.0,
            false => (magnification * 0.99).max(1.0).log2().ceil().exp2(),
        };
        let field_pixel = magnification / pixels_per_texel;
        // A sprite this small would need a field of mostly margin.
        if !is_round || (width + 2.0) / field_pixel > 256.0 {
            return None;
        }
        let longest = Atlas::longest_side(self.capabilities).min(LARGEST_FIELD);
        let summary = self
            .effects
            .alpha_summaries
            .get(&material.texture, mapping.texels);
        let sprite = summary.map(|summary| OutlinedSprite {
            texture: material.texture.clone(),
            tint: color.rgb(),
            mapping,
            covered: summary.bounds,
            faint_alpha: summary.faint_alpha(Band::threshold(outline)),
            band: Band::new(outline, width, field_pixel),
            magnification,
            pixels_per_texel,
        });
        sprite.filter(|it| {
            it.covered.is_empty() || it.field_bounds().size().max_element() <= longest as f32
        })
    }

    fn add_quad(
        &mut self,
        owner: EffectOwner,
        plan: &mut Plan,
        sprite: &OutlinedSprite,
        outline: &Outline,
    ) -> Result<()> {
        let TexelMapping { texels, to_world } = sprite.mapping;
        let shown = sprite
            .covered
            .padded(sprite.band.overhang() / sprite.pixels_per_texel);
        let on_screen = shown
            .transformed(to_world)
            .intersection(owner.surface.visible_world());
        if on_screen.is_empty() {
            return Ok(());
        }
        let field = self.field(sprite)?;
        let processed = field.cell.page.processed.clone();
        // Where the shader cannot address the texture, it reads the copy that the field was made from.
        let (texture, texels_to_texture) =
            match shader_can_address(&sprite.texture, self.capabilities) {
                true => (&sprite.texture, Affine2::IDENTITY),
                false => (
                    &field.cell.page.content,
                    Affine2::from_translation(field.cell.origin()) * field.texels_to_cell,
                ),
            };
        let (compositing, content) = match plan.composite.content_on_top {
            // No content is read, so naming no sprite's texture lets all the outlines batch.
            true => (Compositing::Alone, &self.list.materials.white),
            false => (sprite.band.compositing(), texture),
        };
        let filter =
            (!plan.composite.content_on_top).then(|| sprite.texture.tex_parameters().filter);
        let is_straight = sprite.texture.alpha_mode() == AlphaMode::Straight;
        let material = EffectMaterial {
            shader: Shader::outline(compositing),
            blend: BlendFunc::ALPHA_PREMULTIPLIED,
            first: (content.clone(), filter),
            second: Some((
                processed,
                if outline.pixel_art {
                    Filter::Nearest
                } else {
                    Filter::Linear
                },
            )),
        };

        // The rasteriser gives a pixel on a quad's edge to the left or bottom side. Moving the
        // edges that way by a hair makes the shader's test agree.
        let to_pixels = owner.surface.world_to_pixels() * to_world;
        let hair = to_pixels.matrix2.inverse() * Vec2::splat(-1.0 / 512.0);
        let size = texture.content_size_in_pixels().to_vec2();
        let texels = match *texture == sprite.texture {
            true => texels,
            false => texels.intersection(
                sprite
                    .field_bounds()
                    .scaled(Vec2::splat(sprite.pixels_per_texel.recip())),
            ),
        };
        let rect = Bounds::new(texels.min + hair, texels.max + hair)
            .transformed(texels_to_texture)
            .scaled(size.recip());
        let shared = sprite.band.vertex(sprite.tint, owner.group.settings.fade);
        let vertex = |texel: Vec2| {
            let Vec2 { x, y } = field.texels_to_cell.transform_point2(texel);
            EffectVertex {
                position: to_world.transform_point2(texel),
                uv: texels_to_texture.transform_point2(texel) / size,
                field_origin: field.cell.origin(),
                field: [x, y, shared.field[2], f32::from(is_straight)],
                rect,
                ..shared
            }
        };
        plan.composite
            .quads
            .push((material, shown.corners().map(vertex)));
        plan.cells.push(field.cell);
        Ok(())
    }

    fn field(&mut self, sprite: &OutlinedSprite) -> Result<Field> {
        let key = FieldKey {
            region: RegionKey::new(&sprite.texture, sprite.mapping.texels),
            spec: sprite.band.field(),
            pixels_per_texel: sprite.pixels_per_texel as u32,
        };
        if let Some(field) = self.effects.fields.get(&key).filter(|it| it.cell.is_live()) {
            self.effects.atlas.touch(&field.cell);
            return Ok(field.clone());
        }
        let texels_to_grid = Affine2::from_scale(Vec2::splat(sprite.pixels_per_texel));
        let capabilities = self.capabilities;
        let view = CellView::new(texels_to_grid, sprite.field_bounds(), capabilities);
        let cell = (self.effects.atlas).allocate(view.size, Level::NONE.above(), capabilities)?;
        self.effects.jobs.push(Job {
            cell: Rc::clone(&cell),
            view,
            source: Source::Region(sprite.texture.clone(), sprite.mapping.texels),
            process: Process::Distance(key.spec),
        });
        let field = Field {
            cell,
            texels_to_cell: view.world_to_cell,
        };
        self.effects.fields.insert(key, field.clone());
        Ok(field)
    }
}

/// Whether the sprites' separate outlines add up to the outline of the whole.
fn can_share(sprites: &[OutlinedSprite], outline: &Outline, fade: u8) -> bool {
    let is_opaque = outline.color.a == 255 && fade == 255 && outline.softness <= 0.0;
    let is_behind = outline.placement == Placement::Outside && !outline.knockout;
    // Faint parts that overlap could reach the threshold where neither does alone.
    let faint_alphas: u32 = sprites.iter().map(|it| u32::from(it.faint_alpha)).sum();
    let is_fine =
        |it: &OutlinedSprite| outline.pixel_art || it.magnification <= MAX_SHARED_MAGNIFICATION;
    is_opaque
        && is_behind
        && faint_alphas < Band::threshold(outline).into()
        && sprites.iter().all(is_fine)
}
