//! The outline of ordinary sprites, from a distance field kept for each frame.
//!
//! A field moves, turns and scales with its sprite, so nothing is drawn offscreen as they do. And
//! what is near a union is the union of what is near its parts, so an opaque outline around
//! several sprites is just each one's outline, drawn behind them all.

use std::rc::Rc;

use super::art::{FrameKey, Mapping};
use super::atlas::{Atlas, Cell, Level};
use super::band::{Band, FieldSpec};
use super::cache::Plan;
use super::cell_view::Framing;
use super::jobs::{Job, Process, Source};
use super::{Planner, Subject};
use crate::geometry::{Bounds, mean_scale};
use crate::render::list::{Body, Material, Step};
use crate::render::painter::Brush;
use crate::render::shaders::{Compositing, Shader};
use crate::render::vertex::{EffectVertex, SpriteVertex};
use crate::{
    Affine2, AlphaMode, BlendFunc, Color3B, Filter, Outline, Placement, Result, Texture2D, Vec2,
};

/// Beyond this many sprites, their outlines overlap so much that one capture is cheaper.
const MOST_MEMBERS: usize = 64;

/// The longest side of a field, in its own pixels.
const LARGEST_FIELD: u32 = 1024;

/// Overlapping sprites can raise each other's edges over the threshold, by a fraction of a texel.
/// Up to this magnification that stays under a pixel.
const MOST_SHARED_MAGNIFICATION: f32 = 4.0;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct FieldKey {
    pub frame: FrameKey,
    spec: FieldSpec,
    pixels_per_texel: u32,
}

#[derive(Clone)]
pub(super) struct Field {
    pub cell: Rc<Cell>,
    texels_to_cell: Affine2,
}

/// One sprite of an outlined group.
pub(super) struct Member {
    texture: Texture2D,
    tint: Color3B,
    mapping: Mapping,
    art: Bounds,
    stray_alpha: u8,
    band: Band,
    /// Pixels of the surface, and of the field, for each texel.
    magnification: f32,
    pixels_per_texel: f32,
}

impl Member {
    /// The field's extent, in its own pixels.
    fn region(&self) -> Bounds {
        let art = self
            .art
            .scaled(Vec2::splat(self.pixels_per_texel))
            .rounded_out();
        art.padded(f32::from(self.band.field().outward) + 1.0)
    }
}

impl Planner<'_> {
    /// Plans the outline from fields, unless that would give another picture than a capture.
    pub(super) fn sprite_outline(
        &mut self,
        subject: Subject,
        plan: &mut Plan,
        outline: &Outline,
    ) -> Result<bool> {
        let mut members = std::mem::take(&mut self.effects.members);
        let suits = self.collect_members(subject, outline, &mut members)?
            && (members.len() <= 1 || can_share(&members, outline, subject.group.settings.fade));
        if suits {
            plan.composite.body_on_top = members.len() > 1;
            for member in members.iter().filter(|member| !member.art.is_empty()) {
                self.add_quad(subject, plan, member, outline)?;
            }
        }
        members.clear();
        self.effects.members = members;
        Ok(suits)
    }

    /// Says whether the group is nothing but sprites that fields can outline.
    fn collect_members(
        &mut self,
        subject: Subject,
        outline: &Outline,
        members: &mut Vec<Member>,
    ) -> Result<bool> {
        for step in subject.group.body_steps() {
            let Step::Draw(batch) = step else {
                return Ok(false);
            };
            if members.len() + batch.quads as usize > MOST_MEMBERS {
                return Ok(false);
            }
            for (material, corners) in self.list.quads(batch) {
                match self.member(subject, outline, material, &corners)? {
                    Some(member) => members.push(member),
                    None => return Ok(false),
                }
            }
        }
        Ok(subject.group.settings.body == Body::Plain)
    }

    fn member(
        &mut self,
        subject: Subject,
        outline: &Outline,
        material: &Material,
        corners: &[SpriteVertex; 4],
    ) -> Result<Option<Member>> {
        let is_plain = material.is_ordinary() && corners[0].color.a == 255;
        let Some(mapping) = Mapping::of(material, corners).filter(|_| is_plain) else {
            return Ok(None);
        };
        let matrix = (subject.surface.world_to_pixels() * mapping.to_world).matrix2;
        let magnification = mean_scale(matrix);
        let width = Band::width_in_pixels(outline, subject.group, subject.surface);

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
            return Ok(None);
        }
        let longest = Atlas::longest_side(self.device.capabilities()).min(LARGEST_FIELD);
        let art = self
            .effects
            .arts
            .get(self.device, &material.texture, mapping.texels)?;
        let member = art.map(|art| Member {
            texture: material.texture.clone(),
            tint: corners[0].color.rgb(),
            mapping,
            art: art.bounds,
            stray_alpha: art.stray_alpha(Band::threshold(outline)),
            band: Band::new(outline, width, field_pixel),
            magnification,
            pixels_per_texel,
        });
        Ok(member
            .filter(|it| it.art.is_empty() || it.region().size().max_element() <= longest as f32))
    }

    fn add_quad(
        &mut self,
        subject: Subject,
        plan: &mut Plan,
        member: &Member,
        outline: &Outline,
    ) -> Result<()> {
        let Mapping { texels, to_world } = member.mapping;
        let shown = member
            .art
            .padded(member.band.overhang() / member.pixels_per_texel);
        let on_screen = shown
            .transformed(to_world)
            .intersection(subject.surface.visible_world());
        if on_screen.is_empty() {
            return Ok(());
        }
        let field = self.field(member)?;
        let product = field.cell.page.product.clone();
        let (compositing, content) = match plan.composite.body_on_top {
            // No content is read, so naming no sprite's texture lets all the outlines batch.
            true => (Compositing::Alone, &self.list.materials.white),
            false => (member.band.compositing(), &member.texture),
        };
        let is_straight = member.texture.alpha_mode() == AlphaMode::Straight;
        let brush = Brush {
            shader: Shader::outline(compositing),
            blend: BlendFunc::ALPHA_PREMULTIPLIED,
            first: (content.clone(), None),
            second: Some((
                product,
                if outline.pixel_art {
                    Filter::Nearest
                } else {
                    Filter::Linear
                },
            )),
        };

        // The rasteriser gives a pixel on a quad's edge to the left or bottom side. Moving the
        // edges that way by a hair makes the shader's test agree.
        let to_pixels = subject.surface.world_to_pixels() * to_world;
        let hair = to_pixels.matrix2.inverse() * Vec2::splat(-1.0 / 512.0);
        let size = member.texture.content_size_in_pixels().to_vec2();
        let rect = Bounds::new(texels.min + hair, texels.max + hair).scaled(size.recip());
        let shared = member.band.vertex(member.tint, subject.group.settings.fade);
        let vertex = |texel: Vec2| {
            let Vec2 { x, y } = field.texels_to_cell.transform_point2(texel);
            EffectVertex {
                position: to_world.transform_point2(texel),
                uv: texel / size,
                field_origin: field.cell.origin(),
                field: [x, y, shared.field[2], f32::from(is_straight)],
                rect,
                ..shared
            }
        };
        plan.composite
            .quads
            .push((brush, shown.corners().map(vertex)));
        plan.cells.push(field.cell);
        Ok(())
    }

    fn field(&mut self, member: &Member) -> Result<Field> {
        let key = FieldKey {
            frame: FrameKey::new(&member.texture, member.mapping.texels),
            spec: member.band.field(),
            pixels_per_texel: member.pixels_per_texel as u32,
        };
        if let Some(field) = self.effects.fields.get(&key).filter(|it| it.cell.is_live()) {
            self.effects.atlas.touch(&field.cell);
            return Ok(field.clone());
        }
        let texels_to_grid = Affine2::from_scale(Vec2::splat(member.pixels_per_texel));
        let capabilities = self.device.capabilities();
        let framing = Framing::new(texels_to_grid, member.region(), capabilities);
        let cell =
            (self.effects.atlas).allocate(framing.size, Level::NONE.above(), capabilities)?;
        self.effects.jobs.push(Job {
            cell: Rc::clone(&cell),
            framing,
            source: Source::Frame(member.texture.clone(), member.mapping.texels),
            process: Process::Distance(key.spec),
        });
        let field = Field {
            cell,
            texels_to_cell: framing.world_to_cell,
        };
        self.effects.fields.insert(key, field.clone());
        Ok(field)
    }
}

/// Whether the members' separate outlines add up to the outline of the whole.
fn can_share(members: &[Member], outline: &Outline, fade: u8) -> bool {
    let is_opaque = outline.color.a == 255 && fade == 255 && outline.softness <= 0.0;
    let is_behind = outline.placement == Placement::Outside && !outline.knockout;
    // Faint parts that overlap could reach the threshold where neither does alone.
    let strays: u32 = members.iter().map(|it| u32::from(it.stray_alpha)).sum();
    let is_fine = |it: &Member| outline.pixel_art || it.magnification <= MOST_SHARED_MAGNIFICATION;
    is_opaque
        && is_behind
        && strays < Band::threshold(outline).into()
        && members.iter().all(is_fine)
}
