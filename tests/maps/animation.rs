//! Animated tiles.

use crate::level::{COLOR_SET, Level, layer, map};

/// A map in which tile 1 shows `frames`: ids within the set, and milliseconds.
fn animated(frames: &[[u32; 2]], gids: [u32; 3]) -> String {
    let frame = |[id, millis]: &[u32; 2]| format!(r#"<frame tileid="{id}" duration="{millis}"/>"#);
    let frames: String = frames.iter().map(frame).collect();
    let tile = format!(r#"<tile id="0"><animation>{frames}</animation></tile></tileset>"#);
    map(
        [3, 1],
        &(COLOR_SET.replace("</tileset>", &tile) + &layer("", gids)),
    )
}

fn after(level: &mut Level, frames: u32) -> String {
    level.director.step(frames).unwrap();
    level.letters()
}

#[test]
fn frames_show_for_their_durations_and_loop() {
    let mut level = Level::new([24, 8]);
    let tiles = level.show_layer(animated(&[[1, 110], [2, 200], [0, 100]], [1, 4, 1]));
    let seen = [0, 6, 1, 11, 1, 6].map(|frames| after(&mut level, frames));
    assert_eq!(seen, ["GYG", "GYG", "BYB", "BYB", "RYR", "GYG"]);
    assert_eq!(level.cx()[tiles].tile_gid_at([0, 0]), Some(1));
}

#[test]
fn a_frame_of_no_duration_stays() {
    let mut level = Level::new([8, 8]);
    level.show(animated(&[[1, 50], [2, 0], [3, 50]], [1, 0, 0]));
    assert_eq!([0, 4, 600].map(|it| after(&mut level, it)), ["G", "B", "B"]);
}

#[test]
fn a_tile_that_is_set_later_joins_in_step() {
    let mut level = Level::new([16, 8]);
    let tiles = level.show_layer(animated(&[[1, 110], [2, 110]], [4, 4, 4]));
    assert_eq!(after(&mut level, 7), "YY");
    level.cx()[tiles].set_tile_gid(1, [1, 0]).unwrap();
    assert_eq!([0, 7].map(|it| after(&mut level, it)), ["YB", "YG"]);
}

#[test]
fn a_layer_is_drawn_anew_only_when_a_frame_changes() {
    let mut level = Level::new([24, 8]);
    level.show(animated(&[[1, 260], [2, 260]], [1, 4, 1]));
    after(&mut level, 1);
    let is_redrawn = |_: &u32| {
        after(&mut level, 1);
        level.cx().renderer.stats().nodes_updated > 0
    };
    assert_eq!((2..60).filter(is_redrawn).collect::<Vec<_>>(), [16, 32, 47]);
}

#[test]
fn time_goes_on_while_the_map_is_hidden() {
    let mut level = Level::new([8, 8]);
    level.show(animated(&[[1, 110], [2, 110]], [1, 0, 0]));
    let scene = level.scene;
    assert_eq!(after(&mut level, 1), "G");
    level.cx()[scene].set_visible(false);
    assert_eq!(after(&mut level, 7), ".");
    level.cx()[scene].set_visible(true);
    assert_eq!([0, 7].map(|it| after(&mut level, it)), ["B", "G"]);
}
