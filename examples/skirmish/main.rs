//! Skirmish: three heroes keep goblins out of a pumpkin patch.
//!
//! ```sh
//! cargo run --release --example skirmish
//! ```
//!
//! Tap a hero, then the ground to walk there or an enemy to chase it. Heroes fight whatever comes
//! within reach. Escape or Back leaves. The same source runs on a desktop, Android and the web.
//!
//! | File | Shows |
//! |---|---|
//! | `title.rs`, `game_over.rs` | scenes, menus and transitions |
//! | `widgets.rs`, `hud.rs` | labels, nine-slice sprites and a `ClippingNode` |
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
mod tactics;
mod title;
pub(crate) mod unit;
mod widgets;

use battle::Battle;
use cocos_gles::{App, Context, ResolutionPolicy, Result};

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
    /// The highest score so far.
    pub best_score: u32,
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

    cx.set_design_resolution_size([960.0, 540.0], ResolutionPolicy::ShowAll)?;
    cx.set_content_scale_factor(2.0)?;
    cx.add_sprite_frames_with_file("skirmish.plist")?;

    let scene = title::scene(cx)?;
    cx.run_with_scene(scene)?;
    Ok(Game::default())
}
