//! Things made from named assets.

use cocos_gles::{Result, Size, SpriteFrame};

use crate::{Rig, assert_fails};

/// Updates until the game notes something that ends in `last`, and returns the errors on the way.
fn load_until(rig: &mut Rig, last: &str) -> Vec<String> {
    let mut errors = Vec::new();
    for _ in 0..60_000 {
        errors.extend(rig.director.step(1).err().map(|error| error.to_string()));
        if rig.director.game().log.last().is_some_and(|it| it == last) {
            return errors;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("the game never noted `{last}`");
}

#[test]
fn a_sprite_is_a_frame_or_else_an_image() -> Result<()> {
    let mut rig = Rig::new()?;
    let cx = rig.cx();
    cx.set_content_scale_factor(2.0)?;
    assert_eq!(cx.sprite("star.png")?.content_size(), Size::new(32.0, 32.0));
    let frame = SpriteFrame::with_texture(&cx.texture("tile.png")?, Size::new(3.0, 4.0));
    cx.frames.add_sprite_frame(&frame, "star.png");
    assert_eq!(cx.sprite("star.png")?.content_size(), Size::new(3.0, 4.0));
    assert_fails(cx.sprite("stra.png"), "the nearest is `star.png`");
    assert_fails(cx.sprite("stra.png"), "no such asset");
    Ok(())
}

#[test]
fn a_sprite_takes_a_frame_by_name() -> Result<()> {
    let mut rig = Rig::new()?;
    let scene = rig.scene;
    let cx = rig.cx();
    let frame = SpriteFrame::with_texture(&cx.texture("tile.png")?, Size::new(3.0, 4.0));
    cx.frames.add_sprite_frame(&frame, "corner");
    let sprite = cx.add_sprite(scene, "star.png")?;
    cx.set_sprite_frame(sprite, "corner")?;
    assert_eq!(cx[sprite].content_size(), Size::new(3.0, 4.0));
    assert_fails(cx.set_sprite_frame(sprite, "cornet"), "`corner`");
    cx.nodes.remove_from_parent(sprite)?;
    assert!(cx.set_sprite_frame(sprite, "corner").is_err());
    Ok(())
}

#[cfg(feature = "sheets")]
#[test]
fn a_sheet_gives_an_animation_by_names() -> Result<()> {
    let mut rig = Rig::new()?;
    rig.cx().add_sprite_frames_with_file("sheet2.plist")?;
    let names = |count| (0..count).map(|n| format!("spin{n}.png"));
    assert_eq!(rig.cx().animation(names(4), 0.25)?.duration(), 1.0);
    assert_fails(rig.cx().animation(names(5), 0.25), "spin4.png");
    Ok(())
}

#[test]
fn an_image_arrives_in_an_update_even_when_it_was_cached() -> Result<()> {
    let mut rig = Rig::new()?;
    let scene = rig.scene;
    for _ in 0..2 {
        (rig.cx()).add_image_async(scene, "star.png", |game, _, it| {
            game.note(it.content_size_in_pixels())
        })?;
        assert!(load_until(&mut rig, "64x64").is_empty());
        rig.director.step(3)?;
        assert_eq!(rig.log(), "64x64");
    }
    assert_fails(
        rig.cx()
            .add_image_async(scene, "none.png", |_, _, _| Ok(())),
        "none.png",
    );
    Ok(())
}

#[test]
fn loading_reports_progress_past_a_damaged_image_and_ends_with_its_node() -> Result<()> {
    let mut rig = Rig::new()?;
    let (scene, doomed) = (rig.scene, rig.node()?);
    let cx = rig.cx();
    cx.assets.embed("torn.png", b"\x89PNG");
    cx.add_images_async(doomed, ["dot.png"], |game, _, _| game.note(9))?;
    cx.nodes.remove_from_parent(doomed)?;
    let names = ["star.png", "torn.png", "tile.png"];
    cx.add_images_async(scene, names, |game, _, progress| {
        game.note(progress.finished)
    })?;
    let errors = load_until(&mut rig, "3");
    assert!(
        matches!(&errors[..], [only] if only.contains("torn.png")),
        "{errors:?}"
    );
    assert!(rig.director.game().log.is_sorted_by(|a, b| a < b));
    Ok(())
}
