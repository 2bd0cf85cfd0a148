//! The example's own program, played with a mouse and a keyboard in a real window.

use std::process::Command;

use cocos_gles::{Color3B, Vec2};

use crate::screen::{BUTTON, KNIGHT, PLAY, PLAY_AGAIN, PORTRAITS, SIZE, find, points_of};
use crate::skirmish::figure::{HOVERED_HERO, SELECTED};
use crate::xvfb::{self, Window};

const PANEL: Color3B = Color3B::new(77, 53, 82);
/// Too far from the patch to delay the goblins.
const CORNER: Vec2 = Vec2::new(220.0, 370.0);

fn pixel(point: Vec2) -> [u32; 2] {
    [point.x as u32, SIZE[1] - point.y as u32]
}

fn click(window: &Window, point: Vec2) {
    let [x, y] = pixel(point);
    window.click(x, y);
}

fn wait_to_see(window: &mut Window, what: &str, color: Color3B, place: Vec2) {
    window.wait_for_picture(what, |picture| {
        find(picture, color).is_some_and(|found| found.distance(place) < 50.0)
    });
}

/// Starts a battle, and sends the heroes away from it.
fn play(api: &str) -> Window {
    let mut window = Window::open(Command::new(xvfb::example("skirmish")).args(["--api", api]));
    wait_to_see(&mut window, "the menu", BUTTON, PLAY);
    click(&window, PLAY);
    window.wait_for_title("the battle", |title| title.contains("wave"));

    let [x, y] = pixel(KNIGHT);
    window.hover(x, y);
    wait_to_see(&mut window, "a hovered knight", HOVERED_HERO, KNIGHT);
    click(&window, KNIGHT);
    wait_to_see(&mut window, "a selected knight", SELECTED, KNIGHT);
    for (portrait, step) in PORTRAITS.into_iter().zip([0.0, 90.0, 180.0]).rev() {
        click(&window, portrait);
        click(&window, CORNER - Vec2::X * step);
    }
    wait_to_see(&mut window, "the knight's arrival", SELECTED, CORNER);
    window
}

fn leave(mut window: Window) {
    window.press("Escape");
    window.wait_for_title("the title", |title| title == "Skirmish");
    window.press("Escape");
    assert!(window.wait_for_exit().success());
}

#[test]
fn plays_from_the_menu_to_game_over_on_gles() {
    let mut window = play("gles2");
    // A small window keeps software rendering up to speed while the goblins do their work.
    window.resize(SIZE[0] / 10, SIZE[1] / 10);
    window.wait_for_title("game over", |title| title.contains("game over"));
    window.resize(SIZE[0], SIZE[1]);
    window.wait_for_picture("the score's panel", |picture| {
        points_of(picture, PANEL).len() > 50_000
    });
    window.wait_for_picture("its buttons", |picture| {
        let points = points_of(picture, BUTTON);
        points.iter().any(|it| it.distance(PLAY_AGAIN) < 25.0)
    });
    click(&window, PLAY_AGAIN);
    window.wait_for_title("another battle", |title| title.contains("wave"));
    leave(window);
}

#[test]
fn plays_on_desktop_gl() {
    leave(play("gl3"));
}
