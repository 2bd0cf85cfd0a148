use cocos_gles::*;

use crate::bitmap_fonts::stage_with_font;

fn label(font: &Font, text: &str, set: impl FnOnce(&mut Label) -> &mut Label) -> Label {
    let mut label = Label::new(font, text);
    set(&mut label);
    label
}

fn wrapped(font: &Font, text: &str, width: f32) -> Label {
    label(font, text, |it| it.set_max_line_width(width))
}

#[test]
fn a_label_is_placed_by_its_middle_and_follows_its_text() {
    let (mut stage, font) = stage_with_font();
    let label = stage
        .nodes
        .add_child(stage.scene, Label::new(&font, "AB"))
        .unwrap();
    stage.nodes[label].set_position([4.0, 1.0]);
    stage.assert_shows(&[".RR.BB..", "........"]);
    stage.nodes[label].set_string("Vj");
    stage.assert_shows(&["..GG....", "....YY.."]);
    stage.nodes[label].set_string("");
    assert_eq!(stage.nodes[label].content_size(), Size::ZERO);
    stage.assert_shows(&["........", "........"]);
}

#[test]
fn setting_the_same_string_does_not_lay_it_out_again() {
    let (_, font) = stage_with_font();
    let mut label = Label::new(&font, "AB");
    label.set_content_size([1.0, 1.0]);
    assert_eq!(label.set_string("AB").content_size(), Size::new(1.0, 1.0));
    assert_eq!(label.set_string("BA").content_size(), Size::new(6.0, 2.0));
}

#[test]
fn lines_are_aligned_within_the_widest() {
    let (mut stage, font) = stage_with_font();
    for (alignment, line) in [
        (TextAlignment::Left, "GG......."),
        (TextAlignment::Center, "...GG...."),
        (TextAlignment::Right, "......GG."),
    ] {
        for text in ["ABA\nV", "ABA\r\nV"] {
            let label = label(&font, text, |it| it.set_alignment(alignment));
            stage.assert_label(label, &["RR.BB.RR.", ".........", line, "........."]);
        }
    }
}

#[test]
fn a_word_wraps_when_a_glyphs_right_edge_passes_the_width() {
    let (mut stage, font) = stage_with_font();
    stage.assert_label(
        wrapped(&font, "A BB", 10.0),
        &["RR...BB.BB.", "..........."],
    );
    stage.assert_label(
        wrapped(&font, "A BB", 9.9),
        &["RR....", "......", "BB.BB.", "......"],
    );
}

#[test]
fn trailing_spaces_count_only_where_cocos_counts_them() {
    let (mut stage, font) = stage_with_font();
    let mut right = wrapped(&font, "A  BB ", 9.0);
    right.set_alignment(TextAlignment::Right);
    stage.assert_label(right, &["...RR.", "......", "BB.BB.", "......"]);
    assert_eq!(Label::new(&font, "A ").content_size(), Size::new(5.0, 2.0));
    assert_eq!(
        Label::new(&font, "A \nA").content_size(),
        Size::new(5.0, 4.0)
    );
    assert_eq!(Label::new(&font, "A\n").content_size(), Size::new(3.0, 4.0));
}

#[test]
fn a_word_wider_than_the_line_starts_its_own_and_is_broken() {
    let (mut stage, font) = stage_with_font();
    let gap = ".........";
    let picture = ["GG.......", gap, "BB.BB.RR.", gap, "GG.......", gap];
    stage.assert_label(wrapped(&font, "V BBAV", 8.0), &picture);
    assert_eq!(wrapped(&font, "ABA", 0.5).string_num_lines(), 3);
}

#[test]
fn lines_break_around_chinese_but_not_at_a_no_break_space() {
    let (mut stage, font) = stage_with_font();
    let gap = "........";
    stage.assert_label(
        wrapped(&font, "A 中中", 8.0),
        &["RR...WW.", gap, "WW......", gap],
    );
    stage.assert_label(
        wrapped(&font, "V A\u{a0}B", 8.0),
        &["GG......", gap, "RR...BB.", gap],
    );
    let mut anywhere = wrapped(&font, "A BB", 8.0);
    anywhere.set_line_break_without_space(true);
    stage.assert_label(anywhere, &["RR...BB.", gap, "BB......", gap]);
}

#[test]
fn spacing_is_added_between_lines_and_after_letters() {
    let (mut stage, font) = stage_with_font();
    let label = label(&font, "AB\nV", |it| {
        it.set_line_spacing(-1.0).set_additional_kerning(1.0)
    });
    stage.assert_label(label, &["RR..BB..", "GG......", "........"]);
}

#[test]
fn the_letter_after_a_backspace_does_not_move_the_pen() {
    let (mut stage, font) = stage_with_font();
    stage.assert_label(Label::new(&font, "A\u{8}jB"), &["RR.BB.", "..YY.."]);
}

#[test]
fn dimensions_are_the_box_that_text_is_aligned_wrapped_and_cut_in() {
    let (mut stage, font) = stage_with_font();
    let centered = label(&font, "A", |it| {
        it.set_dimensions([5.0, 4.0])
            .set_alignment(TextAlignment::Center)
            .set_vertical_alignment(TextVAlignment::Center)
    });
    stage.assert_label(centered, &[".....", ".RR..", ".....", "....."]);

    stage.nodes.remove_all_children(stage.scene).unwrap();
    let cut = stage.add_label(label(&font, "A B V", |it| it.set_dimensions([4.0, 3.0])));
    stage.nodes[cut].set_position([0.0, 2.0]);
    stage.assert_shows(&["RR..", "....", "BB..", "....", "...."]);
}

#[test]
fn absurd_formats_and_long_texts_are_harmless() {
    let (mut stage, font) = stage_with_font();
    for value in [f32::NAN, f32::INFINITY, f32::MIN, f32::MAX] {
        stage.add_label(label(&font, "A B\nV", |it| {
            it.set_dimensions([value, value])
                .set_max_line_width(value)
                .set_line_spacing(value)
                .set_additional_kerning(value)
        }));
    }
    assert_eq!(stage.draw(&View::new([4, 4])).size(), PixelSize::new(4, 4));

    let long = wrapped(&font, &"A".repeat(2 * limits::LABEL_CHARACTERS), 30.0);
    assert_eq!(long.string_num_lines(), limits::LABEL_CHARACTERS / 10);
}
