//! Char maps and `LabelAtlas`.

use cocos_gles::*;

use crate::stage::{Stage, assert_fails_with, assert_picture, png, scaled_view};

/// Two rows of two cells, and a column too narrow to be a third.
const CELLS: [&str; 2] = ["R.GGW", "B.YYW"];

pub fn director(stage: &Stage) -> Director<()> {
    let director = Director::new(&stage.gpu, View::new([8, 8]), |cx| {
        cx.assets = stage.assets.clone();
        let scene = cx.scene();
        cx.run_with_scene(scene)
    });
    director.unwrap()
}

fn stage_with_cells() -> Stage {
    let stage = Stage::new();
    stage.write("fonts/cells.png", png(&CELLS));
    stage
}

#[test]
fn cells_count_in_rows_from_the_first_character_and_others_take_no_room() {
    let mut stage = stage_with_cells();
    let font =
        Font::with_char_map(&stage.texture("fonts/cells.png").unwrap(), [2, 1], '0').unwrap();
    assert!(font.contains('3') && !font.contains('4') && !font.contains('/'));
    stage.assert_label(Label::new(&font, "3/40\n12"), &["YYR.", "GGB."]);
}

#[test]
fn a_label_atlas_has_cells_in_points_its_anchor_at_the_origin_and_gaps() {
    let mut stage = stage_with_cells();
    stage.gpu.set_content_scale_factor(2.0).unwrap();
    let mut director = director(&stage);
    let cx = director.context_mut();
    let label = cx
        .label_atlas("1 3", "fonts/cells.png", [1.0, 0.5], '0')
        .unwrap();
    assert_eq!(label.content_size(), Size::new(3.0, 0.5));
    stage.nodes.add_child(stage.scene, label).unwrap();
    assert_picture(&stage.draw(&scaled_view([3.0, 0.5], 2.0)), &["GG..YY"]);
}

fn property_list(width: i32) -> String {
    format!(
        "<plist><dict><key>version</key><integer>1</integer>\
        <key>textureFilename</key><string>cells.png</string>\
        <key>itemWidth</key><integer>{width}</integer><key>itemHeight</key><string>1</string>\
        <key>firstChar</key><integer>48</integer></dict></plist>"
    )
}

#[test]
fn a_property_list_gives_the_same_shared_font() {
    let stage = stage_with_cells();
    stage.write("fonts/cells.plist", property_list(2));
    let mut director = director(&stage);
    let cx = director.context_mut();
    let font = cx.char_map("fonts/cells.png", [2, 1], '0').unwrap();
    assert_eq!(cx.char_map_with_file("fonts/cells.plist").unwrap(), font);
}

#[test]
fn a_bad_cell_or_property_list_is_refused() {
    let stage = stage_with_cells();
    let mut director = director(&stage);
    let cx = director.context_mut();
    for cell in [[0, 1], [2, 3]] {
        assert_fails_with(cx.char_map("fonts/cells.png", cell, '0'), &["cell", "5x2"]);
    }
    for (contents, cause) in [
        (property_list(6), "6x1"),
        (property_list(-1), "`itemWidth`"),
        (
            property_list(2).replace("firstChar", "first"),
            "`firstChar`",
        ),
        (
            property_list(2).replace("cells.png", "gone.png"),
            "gone.png",
        ),
    ] {
        stage.write("fonts/bad.plist", contents);
        assert_fails_with(
            cx.char_map_with_file("fonts/bad.plist"),
            &["bad.plist", cause],
        );
    }
}
