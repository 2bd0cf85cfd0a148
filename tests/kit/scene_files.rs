//! The kit's keys in scene files. The reference scenes cover what they draw.

use cocos_gles::fidelity::SceneFile;

use crate::*;

fn render(gpu: &Gpu, top: &str, nodes: &str) -> Result<Image> {
    let json =
        format!(r#"{{"version": 1, "size": [64, 64], "frames": 9, {top} "nodes": [{nodes}]}}"#);
    let mut assets = Assets::new();
    assets
        .add_search_path(support::reference("art"))
        .embed("scene.json", json.into_bytes().leak());
    SceneFile::with_assets(&assets, "scene.json")?.render(gpu)
}

#[test]
fn the_seed_fixes_the_picture_and_is_zero_by_default() -> Result<()> {
    let gpu = Gpu::headless(None)?;
    let sun = r#"{"type": "particles", "preset": "sun", "image": "spark.png"}"#;
    let seeded = |seed: &str| render(&gpu, &format!(r#""seed": {seed},"#), sun);
    assert!(render(&gpu, "", sun)? == seeded("0")? && seeded("7")? == seeded("7.0")?);
    for other in ["1", "-1", "12345678901234567890"] {
        assert!(seeded(other)? != seeded("0")?, "{other}");
    }
    assert_fails(seeded("0.5"), "at seed: expected a whole number");

    let hidden = sun.replace('}', r#", "visible": false}"#);
    let second = render(&gpu, "", &format!("{hidden}, {sun}"))?;
    assert!(second != seeded("0")?, "two emitters are alike");
    Ok(())
}

#[test]
fn a_faulty_key_is_an_error_that_says_where() -> Result<()> {
    let gpu = Gpu::headless(None)?;
    let table = r#"
        "draw", "shapes": [{"draw": "polygon", "points": [[0, 0], [9, 9]]}] | shapes[0]: a polygon needs at least 3
        "draw", "shapes": [{"draw": "line", "points": [[0, 0]]}] | points: expected [[x, y], [x, y]]
        "draw", "shapes": [{"draw": "dot", "points": [[0, 1e99]], "radius": 1}] | expected a finite number
        "draw", "shapes": [{"draw": "dots"}] | the nearest is `dot`
        "draw", "shapes": [{"draw": "circle", "points": [[0, 0]], "radius": 1, "segments": 4000000000}] | above the limit
        "progress" | the key `sprite` is missing
        "progress", "sprite": {"type": "label"} | sprite.type: unknown `type` `label`
        "progress", "sprite": {"image": "star.png"}, "shape": "ring" | unknown shape `ring`
        "motion_streak", "image": "star.png", "fade": 0, "stroke": 1 | fade: expected a number above 0
        "node", "parallax_ratio": [1, 1] | only the children of a `parallax` node
        "node", "actions": [{"do": "spline_to", "duration": 1, "points": [], "tension": 0}] | points: a spline needs
        "node", "actions": [{"do": "progress_to", "duration": 1, "value": 9}] | ProgressTimer
        "particles" | need a `file` or a `preset`
        "particles", "preset": "sun", "file": "jet.plist" | not both
        "particles", "preset": "smog" | the nearest is `smoke`
        "particles", "file": "sheet0.plist" | file: sheet0.plist: not a particle file"#;
    for (keys, cause) in table.lines().filter_map(|line| line.split_once(" | ")) {
        assert_fails(render(&gpu, "", &format!(r#"{{"type": {keys}}}"#)), cause);
    }
    let crowd = [r#"{"type": "particles", "file": "swarm.plist"}"#; 2001].join(",");
    assert_fails(
        render(&gpu, "", &crowd),
        "particles and segments in the scene is 2001000",
    );
    Ok(())
}
