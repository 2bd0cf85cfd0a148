//! Choosing the cheapest route that an outline can take.

use super::atlas::Atlas;
use super::band::Band;
use super::cache::{GroupCache, Kept};
use super::motion::Pace;
use super::page::PageKind;
use super::sprites::{Fit, OutlinedSprite, Sprites};
use super::{EffectOwner, Planner};
use crate::{Outline, Placement, Result, Vec2};

/// At rest, one capture is cheaper than the overlapping outlines of more sprites than this.
const MAX_SPRITES_AT_REST: usize = 64;

/// The most sprites whose own fields stand in for a capture that is slow or coarse.
const MAX_SPRITES: usize = 4096;

/// Overlapping sprites can raise each other's edges over the threshold, by a fraction of a texel.
/// Up to this magnification that stays under a pixel.
const MAX_SHARED_MAGNIFICATION: f32 = 4.0;

impl Planner<'_> {
    pub(super) fn outline(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        outline: &Outline,
    ) -> Result<()> {
        let mut sprites = std::mem::take(&mut self.effects.sprites);
        let is_planned = self.kept_merged_outline(owner, cache, outline)
            || self.exactly_from_sprites(owner, cache, outline, &mut sprites)?
            || self.shifted_tree_outline(owner, cache, outline)
            || self.closely_from_sprites(owner, cache, outline, &mut sprites)?
            || self.moved_tree_outline(owner, cache, outline)?;
        sprites.clear();
        self.effects.sprites = sprites;
        match is_planned {
            true => Ok(()),
            false => self.tree_outline(owner, cache, outline),
        }
    }

    /// Plans the outline from its sprites' fields, unless a capture would give another picture.
    fn exactly_from_sprites(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        outline: &Outline,
        sprites: &mut Sprites,
    ) -> Result<bool> {
        let terms = (Fit::Exact, MAX_SPRITES_AT_REST);
        if self.take_apart(owner, outline, terms, sprites).is_none() {
            return Ok(false);
        }
        match &sprites.outlined[..] {
            [] if !sprites.has_others => {}
            [sprite] if !sprites.has_others => {
                self.lone_sprite_outline(owner, &mut cache.plan, sprite)?;
            }
            all if may_overlap(outline, owner.fade) && stay_apart(all, outline) => {
                self.follow_regions(cache, sprites);
                return (self.overlapping_outlines(owner, cache, outline, sprites)).map(|()| true);
            }
            _ => return Ok(false),
        }
        self.follow_regions(cache, sprites);
        cache.kept = Kept::Nothing;
        Ok(true)
    }

    /// Plans the outline from its sprites' fields, if they come near enough and a capture would be
    /// made again in every frame, or would be too large for the GPU.
    fn closely_from_sprites(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        outline: &Outline,
        sprites: &mut Sprites,
    ) -> Result<bool> {
        let is_moving = owner.pace == Pace::Moving;
        if outline.placement != Placement::Outside
            || !(is_moving || self.capture_would_be_coarse(owner, outline))
        {
            return Ok(false);
        }
        let underlay = outline.with_knockout(false).with_shows_through(true);
        let terms = (Fit::Close, MAX_SPRITES);
        if self.take_apart(owner, &underlay, terms, sprites).is_none() {
            return Ok(false);
        }
        self.tally.provisional += u32::from(is_moving);
        self.follow_regions(cache, sprites);
        let is_alone = sprites.outlined.len() <= 1 && outline.is_underlay() && owner.fade == 255;
        if is_alone || may_overlap(outline, owner.fade) {
            self.overlapping_outlines(owner, cache, outline, sprites)?;
        } else {
            self.merged_outline(owner, cache, outline, sprites, false)?;
        }
        Ok(true)
    }

    /// Plans each sprite's outline behind them all. Text that glides along becomes one picture
    /// instead, which has far fewer pixels to paint.
    fn overlapping_outlines(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        outline: &Outline,
        sprites: &Sprites,
    ) -> Result<()> {
        let is_text = owner.pace == Pace::Moving && self.small_sprites(owner).is_some();
        if let Kept::Shape(earlier) = cache.kept.take() {
            let shift = is_text.then(|| self.shift_since(&earlier, owner)).flatten();
            let glides =
                shift.is_some_and(|it| it != Vec2::ZERO) && earlier.common_phase().is_some();
            self.recycle(earlier);
            if glides {
                return self.merged_outline(owner, cache, outline, sprites, true);
            }
        }
        if is_text {
            cache.kept = Kept::Shape(self.content_shape(owner));
        }
        self.outlines_behind_sprites(owner, &mut cache.plan, sprites)
    }

    fn capture_would_be_coarse(&mut self, owner: EffectOwner, outline: &Outline) -> bool {
        let width = Band::width_in_pixels(outline, owner.group, owner.surface);
        let reach = f32::from(Band::new(outline, width, 1.0).field().range());
        let content = self.content_bounds(owner.group, owner.surface);
        let captured = content.rounded_out().intersection(owner.surface.visible);
        let longest = Atlas::longest_side(PageKind::Captures, self.capabilities);
        captured.padded(reach).size().max_element() > longest as f32
    }
}

/// Whether outlines of this look can be painted over one another, and the content over them.
fn may_overlap(outline: &Outline, fade: u8) -> bool {
    outline.is_underlay() && outline.color.a == 255 && fade == 255 && outline.softness <= 0.0
}

/// Whether the sprites make no silhouette together that they do not make each alone.
fn stay_apart(sprites: &[OutlinedSprite], outline: &Outline) -> bool {
    let faint_alphas: u32 = sprites.iter().map(|it| u32::from(it.faint_alpha)).sum();
    let is_fine =
        |it: &OutlinedSprite| outline.pixel_art || it.magnification <= MAX_SHARED_MAGNIFICATION;
    faint_alphas < Band::threshold(outline).into() && sprites.iter().all(is_fine)
}
