//! The scene after a battle.

use cocos_gles::{Action, Context, Ease, LayerColor, Result, Transition};

use super::figure::Figure;
use super::unit::Kind;
use super::widgets::{self, CREAM, GOLD, INK};
use super::{FADE, Game, battle, field, title};

/// Fades to the score of the battle that has just been lost.
pub fn show(game: &mut Game, cx: &mut Context<Game>) -> Result<()> {
    let (score, wave) = (game.battle.score, game.battle.wave);
    let verdict = if score > game.best_score {
        format!("Wave {wave}. Your best yet!")
    } else {
        format!("Wave {wave}. Your best is {}.", game.best_score)
    };
    game.best_score = game.best_score.max(score);

    let scene = cx.scene();
    field::add(cx, scene)?;
    let dusk = LayerColor::new(INK.with_alpha(140), cx.win_size());
    cx.add_child(scene, dusk)?;

    // The winners dance beside the panel.
    for x in [130.0, 215.0, 745.0, 830.0] {
        let goblin = Figure::new(cx, scene, Kind::Goblin)?;
        cx[goblin.node].set_position([x, 215.0]);
        goblin.face(cx, field::PATCH.x - x);
        goblin.carry(cx)?;
        let hop = Action::jump_by(0.4 + x / 8000.0, [0.0, 0.0], 18.0, 1);
        cx.run_action(goblin.doll, hop.repeat_forever())?;
    }

    let panel = widgets::add_panel(cx, scene, [400.0, 240.0])?;
    cx[panel].set_position([480.0, 400.0]);
    let drop = Action::move_to(1.0, [480.0, 290.0]).ease(Ease::BounceOut);
    cx.run_action(panel, drop)?;
    for (text, size, color, y) in [
        ("Game over", 38.0, CREAM, 188.0),
        (&score.to_string(), 72.0, GOLD, 118.0),
        (&verdict, 22.0, CREAM, 50.0),
    ] {
        let label = widgets::add_label(cx, panel, text, size, color)?;
        cx[label].set_position([200.0, y]);
    }

    let again = widgets::button(cx, "Play again", battle::start)?;
    let leave = widgets::button(cx, "Menu", title::show)?;
    let menu = cx.add_menu(scene, [again, leave])?;
    cx[menu].set_position([480.0, 120.0]);
    cx.align_items_horizontally(menu, 24.0)?;

    widgets::on_back(cx, scene, title::show)?;
    widgets::name_window(cx, scene, format!("Skirmish: game over, score {score}"))?;
    cx.replace_scene(Transition::fade(FADE, scene))
}
