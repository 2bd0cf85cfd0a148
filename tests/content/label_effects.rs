//! Text colour, shadow, glow, bold, italics and underline.

use cocos_gles::*;

use crate::label_layout::label;
use crate::stage::{assert_picture, scaled_view};
use crate::{bitmap_fonts, truetype};

#[test]
fn the_text_colour_spares_the_shadow_and_the_nodes_colour_tints_both() {
    let (mut stage, font) = truetype::stage_with_font();
    let id = stage.add_label(label(&font, "文", |it| {
        (it.set_text_color(Color3B::YELLOW)).enable_shadow(Color3B::MAGENTA, [1.0, -1.0])
    }));
    stage.nodes[id].set_color([0, 255, 255]);
    stage.assert_shows(&["GGG.", ".BBB"]);
}

#[test]
fn a_bitmap_fonts_shadow_takes_the_parents_tint_and_not_the_labels_own() {
    let (mut stage, font) = bitmap_fonts::stage_with_font();
    let id = stage.add_label(label(&font, "中", |it| {
        it.enable_shadow(Color3B::YELLOW, [1.0, -1.0])
    }));
    stage.nodes[id].set_color(Color3B::BLUE);
    stage.assert_shows(&["BB.", ".YY"]);
    let scene = stage.scene;
    stage.nodes[id].set_color(Color3B::MAGENTA);
    (stage.nodes[scene].set_cascade_color_enabled(true)).set_color([0, 255, 255]);
    stage.assert_shows(&["BB.", ".GG"]);
}

#[test]
fn a_shadows_offset_neither_turns_nor_scales_with_the_label() {
    let (mut stage, font) = bitmap_fonts::stage_with_font();
    stage
        .texture("page 0.png")
        .unwrap()
        .set_filter(Filter::Nearest);
    let id = stage.add_label(label(&font, "中", |it| {
        it.enable_shadow(Color3B::RED, [1.0, -1.0])
    }));
    stage.nodes[id].set_scale(2.0);
    stage.assert_shows(&["WWWW.", "WWWWR", ".RRRR", "....."]);
    (stage.nodes[id].set_scale(1.0).set_rotation(90.0)).set_position([0.0, 3.0]);
    stage.assert_shows(&[".W.", ".WR", "..R"]);
}

#[test]
fn bold_text_is_thicker_and_wider_and_keeps_its_shadow() {
    let (mut stage, font) = truetype::stage_with_font();
    let bold = label(&font, "文文", |it| {
        it.enable_shadow(Color3B::RED, [0.0, -1.0]).enable_bold()
    });
    stage.assert_label(
        bold,
        &["..........", "..........", "WWWW.WWWW.", "RRRR.RRRR."],
    );
}

#[test]
fn italics_lean_the_node_from_where_it_is_turned() {
    let (_, font) = bitmap_fonts::stage_with_font();
    let mut label = Label::new(&font, "A");
    label.set_rotation(30.0);
    assert_eq!(
        label.enable_italics().enable_italics().rotation_skew(),
        Vec2::new(42.0, 30.0)
    );
    assert_eq!(
        label.disable_effect(LabelEffect::Italics).rotation_skew(),
        Vec2::splat(30.0)
    );
}

#[test]
fn bars_follow_each_line_and_keep_their_thickness_in_pixels() {
    let (mut stage, font) = bitmap_fonts::stage_with_font();
    let id = stage.add_label(label(&font.with_size(12.0).unwrap(), " \n  \n", |it| {
        (it.set_alignment(TextAlignment::Right)
            .set_text_color(Color3B::GREEN))
        .enable_underline()
        .enable_strikethrough()
    }));
    stage.nodes[id].set_position([-11.0, -23.0]);
    let mut picture = [".."; 9];
    for row in [1, 2, 7, 8] {
        picture[row] = ".G";
    }
    stage.assert_shows(&picture);
    let image = stage.draw(&scaled_view([2.0, 2.0], 2.0));
    assert_picture(&image, &["....", "..GG", "..GG", "...."]);
}

#[test]
fn a_glow_falls_away_as_in_cocos_and_takes_the_place_of_an_outline() {
    let (mut stage, font) = truetype::stage_with_font();
    let id = stage.add_label(label(&font.with_size(30.0).unwrap(), "A", |it| {
        it.enable_outline(Color3B::BLUE, 2.0)
            .enable_glow(Color3B::RED)
    }));
    assert_eq!(stage.nodes[id].content_size(), Size::new(12.0, 12.0));
    let image = stage.draw(&View::new([12, 12]));
    assert_eq!(image.pixel(5, 4), Some(Color4B::WHITE));
    for x in 6..12 {
        // cocos2d-x's shader, on its distance map.
        let stored = (128.0 - 16.0 * (x as f32 - 5.5)) / 255.0;
        let t = (2.0 * stored.sqrt() - 1.0).max(0.0);
        let pixel = image.pixel(x, 4).unwrap();
        assert!(
            (f32::from(pixel.a) - 255.0 * t * t * (3.0 - 2.0 * t)).abs() < 5.0,
            "{x}: {pixel:?}"
        );
        assert_eq!([pixel.g, pixel.b], [0, 0]);
    }
}

#[test]
fn each_effect_is_disabled_alone_or_with_all() {
    type Enable = fn(&mut Label) -> &mut Label;
    let effects: [(LabelEffect, Enable); 7] = [
        (LabelEffect::Outline, |it| {
            it.enable_outline(Color3B::RED, 1.0)
        }),
        (LabelEffect::Glow, |it| it.enable_glow(Color3B::RED)),
        (LabelEffect::Shadow, |it| {
            it.enable_shadow(Color3B::RED, [1.0, 1.0])
        }),
        (LabelEffect::Bold, Label::enable_bold),
        (LabelEffect::Italics, Label::enable_italics),
        (LabelEffect::Underline, Label::enable_underline),
        (LabelEffect::Strikethrough, Label::enable_strikethrough),
    ];
    let (mut stage, font) = truetype::stage_with_font();
    let id = stage.add_label(Label::new(&font.with_size(20.0).unwrap(), "AV"));
    let view = View::new([20, 12]);
    let plain = stage.draw(&view);
    for (effect, enable) in effects {
        for way in [effect, LabelEffect::All] {
            enable(&mut stage.nodes[id]);
            for (other, _) in effects.into_iter().filter(|it| it.0 != effect) {
                stage.nodes[id].disable_effect(other);
            }
            assert!(stage.draw(&view) != plain, "{effect:?}");
            stage.nodes[id].disable_effect(way);
            assert!(stage.draw(&view) == plain, "{effect:?}");
        }
    }
}
