//! Pausing the battle: by its button, by P or Space, and when the game goes to the background.

use cocos_gles::{AppEvent, Context, KeyCode, LayerColor, NodeId, Result};

use super::widgets::{self, CREAM, INK};
use super::{Game, battle, screen};

pub fn listen(cx: &mut Context<Game>, scene: NodeId) -> Result<()> {
    cx.on_key_pressed(scene, |game, cx, key| match key {
        KeyCode::P | KeyCode::Space if cx.is_paused() => resume(game, cx),
        KeyCode::P | KeyCode::Space => pause(game, cx),
        _ => Ok(()),
    })?;
    cx.on_app_event(scene, |game, cx, event| match event {
        AppEvent::Suspended => pause(game, cx),
        _ => Ok(()),
    })?;
    Ok(())
}

pub fn pause(game: &mut Game, cx: &mut Context<Game>) -> Result<()> {
    // A pause would also hold a fade, which takes no input.
    let can_pause = game.battle.is_raging(cx) && !cx.is_paused();
    let Some(scene) = cx.running_scene().filter(|_| can_pause) else {
        return Ok(());
    };
    let veil = cx.add_child(scene, LayerColor::new(INK.with_alpha(160), screen::SIZE))?;
    cx.on_touch_began(veil, |_, _, _| Ok(true))?
        .set_swallow_touches(true);
    let heading = widgets::add_caption(cx, veil, "Paused", 56.0, CREAM)?;
    cx[heading].set_position([480.0, 330.0]);

    let go_on = widgets::button(cx, "Resume", resume)?;
    let leave = widgets::button(cx, "Menu", battle::leave)?;
    let menu = cx.add_menu(veil, [go_on, leave])?;
    cx[menu].set_position([480.0, 220.0]);
    cx.align_items_horizontally(menu, 24.0)?;

    // Their global z order would put them over the veil.
    for unit in &game.battle.units {
        unit.figure.hide_health(cx);
    }
    game.battle.pause_veil = Some(veil.into());
    cx.pause();
    Ok(())
}

pub fn resume(game: &mut Game, cx: &mut Context<Game>) -> Result<()> {
    cx.resume();
    let veil = game.battle.pause_veil.take();
    veil.map_or(Ok(()), |veil| cx.nodes.remove_from_parent(veil))
}
