//! The node types of the kit's `widgets`.

use super::resources::Resources;
use super::values::{NonNegative, rgba};
use crate::fidelity::json::Object;
use crate::kit::widgets::{
    BackGroundColorType, Button, CheckBox, Container, Direction, ItemList, Layout, LayoutType,
    ListView, LoadingBar, LoadingBarDirection, PageView, ScrollView, Scrollable, Slider, Widget,
    Widgets,
};
use crate::{Context, NodeId, Rect, Result, Size, SpriteFrame};

/// Adds a blank widget, and has `configure` read its keys.
pub(super) fn add<G: 'static, W: Widget>(
    resources: &mut Resources,
    keys: &Object,
    cx: &mut Context<G>,
    parent: NodeId,
    configure: fn(&mut Resources, &Object, &mut W) -> Result<()>,
) -> Result<NodeId> {
    let id = cx.add_widget(parent)?;
    configure(resources, keys, &mut cx[id]).map(|()| id.into())
}

/// The picture that a key names, if it is given: a frame of the scene's atlases, or an image.
fn picture(resources: &mut Resources, keys: &Object, key: &str) -> Result<Option<SpriteFrame>> {
    let Some(value) = keys.get(key) else {
        return Ok(None);
    };
    let name: String = value.read()?;
    if resources.frames.contains(&name) {
        return resources.frames.sprite_frame_by_name(&name).map(Some);
    }
    let texture = resources.texture(value)?;
    Ok(Some(SpriteFrame::with_texture(
        &texture,
        texture.content_size(),
    )))
}

fn percentage(keys: &Object) -> Result<Option<f32>> {
    let value = keys.get("percentage").map(|it| it.number_in(0.0..=100.0));
    Ok(value.transpose()?.map(|it| it as f32))
}

pub(super) fn button(resources: &mut Resources, keys: &Object, it: &mut Button) -> Result<()> {
    it.load_texture_normal(picture(resources, keys, "normal")?)
        .load_texture_pressed(picture(resources, keys, "pressed")?)
        .load_texture_disabled(picture(resources, keys, "disabled")?);
    keys.apply("center_rect", |middle: Rect| {
        it.set_scale9_enabled(true).set_cap_insets(middle)
    })?;
    keys.apply("enabled", |enabled| it.set_enabled(enabled))
}

pub(super) fn check_box(resources: &mut Resources, keys: &Object, it: &mut CheckBox) -> Result<()> {
    it.load_texture_back_ground(picture(resources, keys, "box")?)
        .load_texture_front_cross(picture(resources, keys, "cross")?);
    keys.apply("selected", |selected| it.set_selected(selected))
}

pub(super) fn loading_bar(
    resources: &mut Resources,
    keys: &Object,
    it: &mut LoadingBar,
) -> Result<()> {
    it.load_texture(picture(resources, keys, "image")?)
        .set_percent(percentage(keys)?.unwrap_or(100.0));
    if keys.optional("reverse")? == Some(true) {
        it.set_direction(LoadingBarDirection::Right);
    }
    Ok(())
}

pub(super) fn slider(resources: &mut Resources, keys: &Object, it: &mut Slider) -> Result<()> {
    it.load_bar_texture(picture(resources, keys, "bar")?)
        .load_progress_bar_texture(picture(resources, keys, "fill")?)
        .load_slid_ball_texture_normal(picture(resources, keys, "ball")?)
        .set_percent(percentage(keys)?.unwrap_or(0.0) as i32);
    Ok(())
}

fn background(keys: &Object, it: &mut impl Container) -> Result<()> {
    if let Some(color) = keys.get("background").map(rgba).transpose()? {
        it.set_back_ground_color_type(BackGroundColorType::Solid)
            .set_back_ground_color(color.rgb())
            .set_back_ground_color_opacity(color.a);
    }
    Ok(())
}

pub(super) fn layout(_: &mut Resources, keys: &Object, it: &mut Layout) -> Result<()> {
    if let Some(value) = keys.get("direction") {
        let lines = [
            ("vertical", LayoutType::Vertical),
            ("horizontal", LayoutType::Horizontal),
        ];
        it.set_layout_type(value.choice("direction", &lines)?);
    }
    keys.apply("clip", |clips| it.set_clipping_enabled(clips))?;
    background(keys, it)
}

const DIRECTIONS: &[(&str, Direction)] = &[
    ("vertical", Direction::Vertical),
    ("horizontal", Direction::Horizontal),
    ("both", Direction::Both),
];

fn view(keys: &Object, it: &mut impl Scrollable, directions: &[(&str, Direction)]) -> Result<()> {
    if let Some(value) = keys.get("direction") {
        it.set_direction(value.choice("direction", directions)?);
    }
    background(keys, it.set_scroll_bar_enabled(false))
}

pub(super) fn scroll_view(_: &mut Resources, keys: &Object, it: &mut ScrollView) -> Result<()> {
    keys.apply("inner_size", |size: Size| it.set_inner_container_size(size))?;
    view(keys, it, DIRECTIONS)
}

pub(super) fn list_view(_: &mut Resources, keys: &Object, it: &mut ListView) -> Result<()> {
    keys.apply("gap", |NonNegative(gap)| it.set_items_margin(gap))?;
    view(keys, it, &DIRECTIONS[..2])
}

pub(super) fn page_view(_: &mut Resources, keys: &Object, it: &mut PageView) -> Result<()> {
    view(keys, it, &DIRECTIONS[..2])
}
