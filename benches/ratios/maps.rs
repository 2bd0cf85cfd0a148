//! Tile maps of ten thousand and of a million tiles, which fill the frame alike.

use cocos_gles::kit::tile_map::TMXTiledMap;
use cocos_gles::{Action, Context, Error, NodeId, Result};

/// `name` is `map_100`, `map_1000`, or the latter with a variation after it.
pub fn build(cx: &mut Context<()>, scene: NodeId, name: &str) -> Result<()> {
    let file = if name == "map_100" { name } else { "map_1000" };
    let art = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/art");
    let map = TMXTiledMap::create(cx, &format!("{art}/{file}.tmx"))?;
    cx.nodes.attach(scene, map)?;
    let to_and_fro = |action: [Action; 2]| Action::sequence(action).repeat_forever();
    let scroll = |seconds, far: f32| [-far, far].map(|it| Action::move_by(seconds, [it, it]));
    let action = match &name[file.len()..] {
        "" => scroll(20.0, 300.0),
        "_racing" => scroll(10.0, 10_000.0),
        "_zooming" => [1.3, 1.0].map(|it| Action::scale_to(1.0, it)),
        "_fading" => {
            cx[map].set_cascade_opacity_enabled(true);
            [50, 255].map(|it| Action::fade_to(1.0, it))
        }
        "_edited" => {
            let (layer, mut frame) = (cx[map].layer("layer0")?, 0);
            let edit = move |(): &mut (), cx: &mut Context<()>, _| {
                frame += 1;
                cx[layer].set_tile_gid(frame % 7 + 1, [frame as i32 % 80, 980])
            };
            return cx.schedule_update(scene, edit).map(drop);
        }
        _ => return Err(Error::Invalid(format!("no scene is named {name}"))),
    };
    cx.run_action(map, to_and_fro(action)).map(drop)
}
