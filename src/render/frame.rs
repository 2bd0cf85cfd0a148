//! The order of a frame's passes.
//!
//! All offscreen work goes first, because coming back to a framebuffer is what costs on phones.

use super::effects::{Effects, TargetKey, signature};
use super::list::{Body, DrawList, Group};
use super::painter::Painter;
use super::surface::Surface;
use super::traversal::Traversal;
use crate::{Color4B, PixelRect, Result, Texture2D};

/// Where a frame goes.
pub(super) struct Destination<'a> {
    /// `None` is the screen.
    pub texture: Option<&'a Texture2D>,
    pub viewport: PixelRect,
    pub surface: Surface,
    pub clear: Option<Color4B>,
}

impl<'a> Destination<'a> {
    pub fn texture(texture: &'a Texture2D, clear: Option<Color4B>) -> Self {
        Self {
            texture: Some(texture),
            viewport: texture.content_size_in_pixels().into(),
            surface: Surface::of_texture(texture),
            clear,
        }
    }
}

/// Draws the lists over one another.
pub(super) fn draw<'a>(
    painter: &mut Painter<'a>,
    effects: &mut Effects,
    lists: &'a [DrawList],
    destination: &Destination,
) -> Result<()> {
    for list in lists {
        for &key in &list.targets {
            refresh_render_texture(painter, effects, list, &list.groups[key])?;
        }
    }
    let tops = lists.iter().map(|list| (list, &list.groups[list.top]));
    draw_groups(painter, effects, tops, destination)
}

fn draw_groups<'a>(
    painter: &mut Painter<'a>,
    effects: &mut Effects,
    mut groups: impl Iterator<Item = (&'a DrawList, &'a Group)> + Clone,
    to: &Destination,
) -> Result<()> {
    for (list, group) in groups.clone() {
        effects.prepare(painter, list, &group.steps, to.surface)?;
    }
    let stencil = groups.clone().any(|(_, group)| group.steps_clip);
    painter.begin_pass(to.texture, to.clear, stencil)?;
    painter.set_viewport(to.viewport, to.surface.world_to_pixels())?;
    groups.try_for_each(|(list, group)| Traversal::new(list).steps(painter, &group.steps))?;
    to.texture.inspect(|texture| texture.bump_revision());
    painter.flush()
}

fn refresh_render_texture<'a>(
    painter: &mut Painter<'a>,
    effects: &mut Effects,
    list: &'a DrawList,
    group: &'a Group,
) -> Result<()> {
    let Body::Target {
        texture,
        clear: Some(clear),
    } = &group.settings.body
    else {
        return Ok(());
    };
    let contents = signature(list, group.children_revision, &group.steps, painter.clock);
    let key = || TargetKey {
        contents,
        clear: *clear,
        texture_revision: texture.revision(),
    };
    if group.cache.borrow().target == Some(key()) {
        return Ok(());
    }
    let destination = Destination::texture(texture, Some(*clear));
    draw_groups(
        painter,
        effects,
        std::iter::once((list, group)),
        &destination,
    )?;
    painter.stats.offscreen_passes += 1;
    group.cache.borrow_mut().target = Some(key());
    Ok(())
}
