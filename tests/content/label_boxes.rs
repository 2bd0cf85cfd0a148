//! Text that does not fit its label's dimensions.

use cocos_gles::*;

use crate::bitmap_fonts::stage_with_font;
use crate::label_layout::label;

fn boxed(font: &Font, text: &str, size: [f32; 2], overflow: Overflow) -> Label {
    label(font, text, |it| {
        it.set_dimensions(size).set_overflow(overflow)
    })
}

#[test]
fn a_line_that_does_not_wrap_runs_on_or_is_clamped_by_its_glyphs_middles() {
    let (mut stage, font) = stage_with_font();
    let id = stage.add_label(boxed(&font, "ABVB", [7.0, 2.0], Overflow::None));
    stage.nodes[id].enable_wrap(false);
    stage.assert_shows(&["RR.BB.GG.BB.", "............"]);
    stage.nodes[id].set_overflow(Overflow::Clamp);
    stage.assert_shows(&["RR.BB.GG....", "............"]);
    stage.nodes[id].set_dimensions([6.0, 2.0]);
    stage.assert_shows(&["RR.BB.......", "............"]);
    (stage.nodes[id].set_alignment(TextAlignment::Right)).set_position([6.0, 0.0]);
    stage.assert_shows(&["......GG.BB.", "............"]);
}

#[test]
fn the_cut_spares_as_much_as_glyphs_reach_outside_their_lines() {
    let (mut stage, _) = stage_with_font();
    let font = "common lineHeight=2\npage id=0 file=\"page 1.png\"\n\
        char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=-1 xadvance=1\n";
    stage.write("tall.fnt", font);
    let font = stage.bm_font("tall.fnt").unwrap();
    let id = stage.add_label(boxed(&font, "A\nA\nA", [1.0, 2.0], Overflow::None));
    stage.nodes[id].set_position([0.0, 2.0]);
    stage.assert_shows(&[".", "B", ".", "B", ".", "."]);
}

#[test]
fn shrinking_takes_the_largest_size_that_fits_and_is_undone_when_the_text_fits_again() {
    let (mut stage, font) = stage_with_font();
    let font = font.with_size(20.0).unwrap();
    let mut label = boxed(&font, "AB AB", [100.0, 30.0], Overflow::Shrink);
    assert_eq!(
        (label.rendering_font_size(), label.string_num_lines()),
        (15.0, 1)
    );
    assert_eq!(label.set_dimensions([70.0, 30.0]).string_num_lines(), 2);
    assert_eq!(label.enable_wrap(false).rendering_font_size(), 11.0);
    assert_eq!(label.set_string("A").rendering_font_size(), 20.0);
    assert_eq!(label.font(), &font);

    let small = boxed(&font, "AB", [6.0, 2.0], Overflow::Shrink);
    stage.assert_label(small, &["RR.BB.", "......"]);
    let hopeless = boxed(&font, "A\nA\nA", [6.0, 2.0], Overflow::Shrink);
    assert_eq!(hopeless.rendering_font_size(), 1.0);
}

#[test]
fn resizing_the_height_always_wraps() {
    let (mut stage, font) = stage_with_font();
    let mut label = boxed(&font, "A B", [4.0, 1.0], Overflow::ResizeHeight);
    assert!(label.enable_wrap(false).is_wrap_enabled());
    stage.assert_label(label, &["RR..", "....", "BB..", "...."]);
}
