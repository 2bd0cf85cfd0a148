use cocos_gles::*;

use crate::bitmap_fonts::stage_with_font;
use crate::stage::Stage;

pub fn label(font: &Font, text: &str, set: impl FnOnce(&mut Label) -> &mut Label) -> Label {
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

/// The text with a `|` wherever it wraps, in a font of equal cells with room for `columns`.
fn breaks(text: &str, columns: f32, anywhere: bool) -> String {
    let stage = Stage::new();
    let cells = Texture2D::with_pixels(
        &stage.gpu,
        [256, 256],
        vec![0; 4 << 16],
        AlphaMode::Straight,
    );
    let font = Font::with_char_map(&cells.unwrap(), [1, 1], '\0').unwrap();
    let mut label = wrapped(&font, text, columns);
    label.set_line_break_without_space(anywhere);
    let starts_line = |index| index > 0 && label.caret_rect(index).origin.x == 0.0;
    let marked = |(index, it)| [starts_line(index).then_some('|'), Some(it)];
    text.chars()
        .enumerate()
        .flat_map(marked)
        .flatten()
        .collect()
}

#[test]
fn no_line_begins_with_closing_punctuation_or_ends_with_opening() {
    for expected in [
        "月月月|月。",
        "月月月|月，月",
        "月月|月！？|月。」",
        "月月月|「月」",
        "月月月|（月）",
        "月月月|月,",
        "月月|月……”",
        "あああ|あっ",
        "月月月月|月。",
    ] {
        for anywhere in [false, true] {
            assert_eq!(breaks(&expected.replace('|', ""), 4.0, anywhere), expected);
        }
    }
}

#[test]
fn latin_text_breaks_only_at_spaces_even_among_chinese() {
    for expected in [
        "a |b-cd",
        "a |b/cd",
        "a b |! c",
        "月 |a-bc|月",
        "月月|abc月",
    ] {
        assert_eq!(breaks(&expected.replace('|', ""), 4.0, false), expected);
    }
}

#[test]
fn a_caret_stands_at_every_index_and_is_found_from_a_point() {
    let (_, font) = stage_with_font();
    let mut label = wrapped(&font, "AV B?中\n\nA ", 8.0);
    label.set_alignment(TextAlignment::Right);
    let lines = [
        &[1.0, 3.0, 6.0][..],
        &[0.0, 3.0, 3.0, 6.0],
        &[6.0],
        &[3.0, 6.0, 8.0],
    ];
    let rows = lines.iter().zip([6.0, 4.0, 2.0, 0.0]);
    let expected = rows.flat_map(|(line, y)| line.iter().map(move |&x| Rect::new(x, y, 0.0, 2.0)));
    let carets: Vec<_> = (0..=10).map(|index| label.caret_rect(index)).collect();
    assert_eq!(carets, expected.collect::<Vec<_>>());
    assert_eq!(label.caret_rect(usize::MAX), carets[10]);

    let points = [
        [-9.0, 99.0],
        [2.1, 7.0],
        [99.0, 6.1],
        [99.0, 5.9],
        [0.0, 3.0],
        [99.0, -9.0],
    ];
    assert_eq!(
        points.map(|it| label.caret_index_at(it)),
        [0, 1, 2, 6, 7, 10]
    );
    assert_eq!(wrapped(&font, "中中中", 6.0).caret_index_at([99.0, 3.0]), 2);

    label.set_string("").set_dimensions([10.0, 6.0]);
    assert_eq!(label.caret_rect(0), Rect::new(10.0, 4.0, 0.0, 2.0));
    assert_eq!(label.caret_index_at([f32::NAN; 2]), 0);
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
        stage.add_label(label(&font, "A B\nV", |it| {
            it.set_dimensions([value, 1.0])
                .set_overflow(Overflow::Shrink)
                .set_additional_kerning(value)
                .set_text_color([9; 4])
                .enable_outline(Color3B::RED, value)
                .enable_shadow(Color3B::RED, [value, 0.0])
                .enable_underline()
        }));
    }
    assert_eq!(stage.draw(&View::new([4, 4])).size(), PixelSize::new(4, 4));

    let long = wrapped(&font, &"A".repeat(2 * limits::LABEL_CHARACTERS), 30.0);
    assert_eq!(long.string_num_lines(), limits::LABEL_CHARACTERS / 10);
}
