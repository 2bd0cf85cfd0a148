//! Skirmish: three heroes keep goblins out of a pumpkin patch.
//!
//! ```sh
//! cargo run --release --example skirmish
//! ```
//!
//! Tap a hero, then the ground to walk there or an enemy to chase it. Heroes fight whatever comes
//! within reach. P or Space pauses, and Escape or Back leaves. The same source runs on a desktop,
//! Android and the web.
//!
//! | File | Shows |
//! |---|---|
//! | `title.rs`, `game_over.rs` | scenes, menus and transitions |
//! | `widgets.rs`, `hud.rs` | labels, nine-slice sprites and a `ClippingNode` |
//! | `screen.rs`, `pause.rs` | the design resolution, rotation, pausing and going to the background |
//! | `figure.rs` | a character made of several sprites, its animations and its outline |
//! | `orders.rs` | touch, hover and selection |
//! | `battle.rs`, `combat.rs` | the game's state in updates, timers and `CallFunc` |
//! | `field.rs`, `flourish.rs` | draw order, and sprites that remove themselves |
//! | `unit.rs`, `tactics.rs` | the rules, which need nothing of the engine |
//!
//! `art/source/build.py` draws the art.

pub(crate) mod battle;
mod combat;
pub(crate) mod field;
pub(crate) mod figure;
mod flourish;
mod game_over;
mod hud;
mod orders;
mod pause;
mod screen;
mod tactics;
mod title;
pub(crate) mod unit;
mod widgets;

use battle::Battle;
use cocos_gles::{App, Context, Result};

cocos_gles::main!(App::new("Skirmish").with_size([960, 540]), setup);

/// The seconds that a change of scene takes.
const FADE: f32 = 0.6;

/// Everything that the game remembers. Every callback gets it as `&mut`.
#[derive(Default)]
pub struct Game {
    /// The battle that is being fought, or was last.
    pub battle: Battle,
    /// How many battles have begun. It seeds the next, so that the same input gives the same game.
    pub battles: u64,
    /// The score of the last battle, whether it was lost or left.
    pub last_score: Option<u32>,
    /// The highest score so far.
    pub best_score: u32,
}

impl Game {
    /// Stops the battle, and records its score.
    fn end_battle(&mut self, cx: &mut Context<Self>) {
        // A scene runs on while it fades out, and this one must not be lost meanwhile.
        cx.unschedule_all_callbacks(self.battle.field);
        self.last_score = Some(self.battle.score);
        self.best_score = self.best_score.max(self.battle.score);
    }
}

/// Loads the art and shows the title.
pub fn setup(cx: &mut Context<Game>) -> Result<Game> {
    // On Android these come from the APK.
    #[cfg(not(target_os = "android"))]
    cocos_gles::embed_assets!(
        cx.assets,
        "examples/skirmish/art",
        ["ground.png", "skirmish.plist", "skirmish.png"]
    );
    (cx.assets).embed(widgets::FONT, epaint_default_fonts::UBUNTU_LIGHT);

    cx.set_content_scale_factor(2.0)?;
    cx.add_sprite_frames_with_file("skirmish.plist")?;

    let game = Game::default();
    let scene = title::scene(&game, cx)?;
    cx.run_with_scene(scene)?;
    Ok(game)
}
