//! The `transition` key.

use cocos_gles::fidelity::{Playback, SceneFile};

use crate::*;

fn play(transition: &str, frames: u32) -> Result<Playback> {
    let json = format!(
        r#"{{"version": 1, "size": [8, 8], "frames": {frames}, "transition": {transition},
            "nodes": [{{"type": "layer_color", "color": [255, 0, 0], "name": "old"}}]}}"#
    );
    let mut assets = Assets::new();
    assets.embed("scene.json", json.into_bytes().leak());
    Playback::new(
        &Gpu::headless(None)?,
        &SceneFile::with_assets(&assets, "scene.json")?,
    )
}

#[test]
fn a_scene_file_plays_and_traces_from_before_a_transition_to_after_it() -> Result<()> {
    let tiles = r#"{"kind": "turn_off_tiles", "duration": 0.1,
        "nodes": [{"type": "layer_color", "color": [0, 0, 255], "name": "new"}]}"#;
    for (frames, color) in [(0, Color3B::RED), (1, Color3B::RED), (20, Color3B::BLUE)] {
        let mut playback = play(tiles, frames)?;
        playback.play_traced()?;
        assert_eq!(count(&playback.draw_to_image()?, color), 64, "{frames}");
    }
    Ok(())
}

#[test]
fn a_bad_transition_is_named() {
    for (transition, cause) in [
        (
            r#"{"kind": "flipx", "duration": 1, "nodes": []}"#,
            "the nearest is `flip_x`",
        ),
        (
            r#"{"kind": "fade", "duration": -1, "nodes": []}"#,
            "transition.duration",
        ),
        (r#"{"kind": "fade", "duration": 1}"#, "`nodes` is missing"),
        (
            r#"{"kind": "fade", "time": 1, "nodes": []}"#,
            "unknown key `time`",
        ),
        (
            r#"{"kind": "fade", "duration": 1, "nodes": [7]}"#,
            "transition.nodes[0]",
        ),
    ] {
        assert_fails(play(transition, 0), cause);
    }
}
