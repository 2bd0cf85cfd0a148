//! The widgets' keys in scene files. `tests/reference/ui` has their pictures.

use cocos_gles::fidelity::{Playback, SceneFile};

use crate::*;

fn scene(keys: &str) -> Result<SceneFile> {
    let json = format!(r#"{{"version": 1, "size": [100, 100], {keys}}}"#);
    let mut assets = Assets::new();
    assets.embed("scene.json", json.into_bytes().leak());
    SceneFile::with_assets(&assets, "scene.json")
}

#[test]
fn touches_come_before_their_frame_in_any_order() -> Result<()> {
    for (frames, scrolled) in [(2, 10.0), (3, 30.0)] {
        let file = scene(&format!(
            r#""frames": {frames}, "touches": [
                {{"frame": 3, "do": "move", "at": [50, 40]}},
                {{"frame": 1, "do": "down", "at": [50, 10]}},
                {{"frame": 1, "do": "move", "at": [50, 20]}}],
            "nodes": [{{"type": "scroll_view", "name": "view", "content_size": [100, 100],
                "inner_size": [100, 200]}}]"#
        ))?;
        let mut playback = Playback::new(&Gpu::headless(None)?, &file)?;
        playback.play()?;
        let (scene, cx) = playback.director_mut().game_and_context();
        let view = cx
            .nodes
            .cast::<ScrollView>(scene.node_by_name("view").unwrap())?;
        assert_near(cx[view].scrolled_percent(), [0.0, scrolled]);
    }
    Ok(())
}

#[test]
fn a_wrong_key_is_named() -> Result<()> {
    let gpu = Gpu::headless(None)?;
    let node = |keys| format!(r#""nodes": [{{{keys}}}]"#);
    let touch = |keys| format!(r#""nodes": [], "touches": [{{{keys}, "at": [0, 0]}}]"#);
    for (keys, cause) in [
        (touch(r#""frame": 0, "do": "down""#), "frame"),
        (touch(r#""frame": 1, "do": "dawn""#), "down"),
        (node(r#""type": "list_view", "direction": "both""#), "both"),
        (node(r#""type": "slider", "percentage": 101"#), "100"),
        (
            node(r#""type": "button", "normal": "gone.png""#),
            "gone.png",
        ),
    ] {
        let error = scene(&keys).and_then(|it| it.render(&gpu)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    Ok(())
}
