//! Text, panels and buttons in the game's style.

use cocos_gles::{
    Color3B, Context, Id, Label, Node, NodeId, Outline, Rect, Result, Size, Sprite, Vec2,
};

use super::Game;

pub const FONT: &str = "Ubuntu-Light.ttf";
pub const INK: Color3B = Color3B::new(51, 34, 59);
pub const CREAM: Color3B = Color3B::new(253, 240, 208);
pub const GOLD: Color3B = Color3B::new(246, 189, 69);

/// Adds a label. The font is a light one, so an outline in its own colour makes it bold.
pub fn add_label(
    cx: &mut Context<Game>,
    parent: impl Into<NodeId>,
    text: &str,
    size: f32,
    color: Color3B,
) -> Result<Id<Label>> {
    let mut label = Label::new(&cx.ttf(FONT, size)?, text);
    label
        .set_additional_kerning(size / 20.0)
        .set_color(color)
        .set_effect(Outline::new(size / 28.0, color).with_threshold(0.35));
    cx.add_child(parent, label)
}

/// Adds text with an inked edge, to be read over the scenery.
pub fn add_caption(
    cx: &mut Context<Game>,
    parent: impl Into<NodeId>,
    text: &str,
    size: f32,
    color: Color3B,
) -> Result<NodeId> {
    let caption = cx.add_child(parent, Node::new())?;
    cx[caption].set_effect(Outline::new(2.0 + size / 20.0, INK));
    add_label(cx, caption, text, size, color)?;
    Ok(caption)
}

/// Adds a nine-slice panel, whose corners keep their shape at any size.
pub fn add_panel(
    cx: &mut Context<Game>,
    parent: NodeId,
    size: impl Into<Size>,
) -> Result<Id<Sprite>> {
    let panel = cx.add_sprite(parent, "panel.png")?;
    cx[panel]
        .set_center_rect(Rect::new(22.0, 22.0, 20.0, 20.0))
        .set_content_size(size);
    Ok(panel)
}

/// Makes a menu item of a nine-slice sprite and a label.
pub fn button(
    cx: &mut Context<Game>,
    text: &str,
    on_press: fn(&mut Game, &mut Context<Game>) -> Result<()>,
) -> Result<Id<Sprite>> {
    let size = Vec2::new(180.0, 56.0);
    let mut face = cx.sprite("button.png")?;
    face.set_center_rect(Rect::new(20.0, 20.0, 16.0, 16.0))
        .set_content_size(size);
    let button = cx.menu_item_label(face, on_press)?;
    let label = add_label(cx, button, text, 26.0, CREAM)?;
    cx[label].set_position(size / 2.0 + Vec2::Y);
    Ok(button)
}

/// Calls `leave` on Escape, and on Android's Back.
pub fn on_back(
    cx: &mut Context<Game>,
    scene: NodeId,
    leave: fn(&mut Game, &mut Context<Game>) -> Result<()>,
) -> Result<()> {
    cx.on_key_pressed(scene, move |game, cx, key| match key.is_back() {
        true => leave(game, cx),
        false => Ok(()),
    })?;
    Ok(())
}

/// Names the window once `scene` has faded in, which is when it starts to take input.
pub fn name_window(cx: &mut Context<Game>, scene: NodeId, title: String) -> Result<()> {
    cx.on_enter_transition_did_finish(scene, move |_, cx| {
        cx.set_window_title(&title);
        Ok(())
    })?;
    Ok(())
}
