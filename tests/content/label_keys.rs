//! The keys of labels in scene files.

use cocos_gles::fidelity::SceneFile;
use cocos_gles::*;

use crate::label_layout::label;
use crate::stage::{Stage, assert_fails_with};
use crate::truetype::stage_with_font;

fn render(stage: &Stage, top: &str, keys: &str) -> Result<Image> {
    let scene = format!(
        r#"{{"version": 1, "size": [24, 16], "clear": [0, 0, 0, 0], {top}
        "nodes": [{{"type": "label", "text": "AV 中\nA", "font_size": 10, "anchor": [0, 0], {keys}}}]}}"#
    );
    stage.write("scene.json", scene);
    SceneFile::with_file(stage.folder.path().join("scene.json"))?.render(&stage.gpu)
}

#[test]
fn each_key_does_what_its_method_does() {
    type Set = fn(&mut Label) -> &mut Label;
    let cases: [(&str, Set); 11] = [
        (
            r#""dimensions": [20, 14], "vertical_align": "center""#,
            |it| (it.set_dimensions([20.0, 14.0])).set_vertical_alignment(TextVAlignment::Center),
        ),
        (
            r#""dimensions": [6, 8], "overflow": "clamp", "wrap_lines": false"#,
            |it| (it.set_dimensions([6.0, 8.0]).set_overflow(Overflow::Clamp)).enable_wrap(false),
        ),
        (r#""letter_spacing": 2, "line_spacing": -1"#, |it| {
            it.set_additional_kerning(2.0).set_line_spacing(-1.0)
        }),
        (
            r#""text_color": [255, 0, 0], "outline": {"width": 1.5}"#,
            |it| (it.set_text_color(Color3B::RED)).enable_outline(Color3B::BLACK, 1.5),
        ),
        (r#""glow": [0, 255, 0, 200]"#, |it| {
            it.enable_glow([0, 255, 0, 200])
        }),
        (r#""shadow": {}"#, |it| {
            it.enable_shadow(Color3B::BLACK, [2.0, -2.0])
        }),
        (
            r#""shadow": {"color": [0, 0, 255], "offset": [1, 3]}"#,
            |it| it.enable_shadow(Color3B::BLUE, [1.0, 3.0]),
        ),
        (r#""bold": true, "italics": false"#, Label::enable_bold),
        (r#""italics": true"#, Label::enable_italics),
        (r#""underline": true"#, Label::enable_underline),
        (r#""strikethrough": true"#, Label::enable_strikethrough),
    ];
    let (mut stage, font) = stage_with_font();
    for (keys, set) in cases {
        stage.nodes.remove_all_children(stage.scene).unwrap();
        stage.add_label(label(&font, "AV 中\nA", set));
        let image = render(&stage, "", &format!(r#""font": "tiny.ttf", {keys}"#)).unwrap();
        assert!(
            image.pixels() == stage.draw(&View::new([24, 16])).pixels(),
            "{keys}"
        );
    }
}

#[test]
fn a_scene_that_names_fallback_fonts_uses_no_others() {
    let (stage, _) = stage_with_font();
    let expected = render(&stage, "", r#""font": "tiny.ttf""#).unwrap();
    let (family, file) = (
        r#""font_family": "DejaVu Sans""#,
        r#""font_family": "tiny.ttf""#,
    );
    let (one, none) = (
        r#""fallback_fonts": ["tiny.ttf"],"#,
        r#""fallback_fonts": [],"#,
    );
    assert!(render(&stage, one, family).unwrap() == expected);
    assert!(render(&stage, none, file).unwrap() == expected);
    assert_fails_with(render(&stage, none, family), &["font_family", "no font"]);
}

#[test]
fn a_bad_key_is_named() {
    let (stage, _) = stage_with_font();
    for (keys, words) in [
        (
            r#""font_family": "Arial""#,
            &["font_family", "not both"][..],
        ),
        (r#""outline": {"width": 257}"#, &["outline.width", "256"]),
        (
            r#""outline": {"width": 1}, "glow": [0, 0, 0]"#,
            &["glow", "not both"],
        ),
        (r#""shadow": {"ofset": [1, 1]}"#, &["`offset`"]),
        (r#""overflow": "shrunk""#, &["`shrink`"]),
    ] {
        assert_fails_with(
            render(&stage, "", &format!(r#""font": "tiny.ttf", {keys}"#)),
            words,
        );
    }
}
