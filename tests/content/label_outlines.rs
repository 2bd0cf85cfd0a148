//! `Label::enable_outline`.

use cocos_gles::*;

use crate::label_layout::label;
use crate::stage::{Stage, png, scaled_view};
use crate::truetype::{stage_with_font, stage_with_small_pages, ubuntu};
use crate::{bitmap_fonts, tiny_font};

const PANGRAM: &str = "Sphinx of black quartz, judge my vow. ";

fn outlined(font: &Font, text: &str, width: f32) -> Label {
    label(font, text, |it| it.enable_outline(Color3B::BLUE, width))
}

fn places(image: &Image) -> impl Iterator<Item = (Vec2, Color4B)> {
    let width = image.size().width as usize;
    let center = move |at: usize| Vec2::new((at % width) as f32, (at / width) as f32) + 0.5;
    (image.pixels().iter().enumerate()).map(move |(at, &pixel)| (center(at), pixel))
}

/// How far each channel differs, after the first picture is faded to `opacity`.
fn differences(first: &Image, opacity: f32, second: &Image) -> Vec<f32> {
    let [first, second] =
        [first, second].map(|it| it.clone().into_alpha_mode(AlphaMode::Premultiplied));
    let pairs = first.bytes().iter().zip(second.bytes());
    (pairs.map(|(&a, &b)| (f32::from(a) * opacity - f32::from(b)).abs())).collect()
}

fn difference(first: &Image, second: &Image) -> f32 {
    differences(first, 1.0, second)
        .into_iter()
        .fold(0.0, f32::max)
}

#[test]
fn the_outline_ends_at_its_width_from_the_glyph_at_any_density() {
    let (mut stage, font) = stage_with_font();
    for (width, scale) in [(0.5, 1.0), (1.0, 1.0), (2.5, 2.0), (7.0, 3.0), (40.0, 1.0)] {
        stage.nodes.remove_all_children(stage.scene).unwrap();
        let id = stage.add_label(outlined(&font, "A", width));
        assert_eq!(
            stage.nodes[id].content_size(),
            Size::new(4.0, 4.0 + 2.0 * width)
        );
        stage.nodes[id]
            .set_anchor_point([0.5, 0.5])
            .set_position([50.0, 50.0]);
        let image = stage.draw(&scaled_view([100.0, 100.0], scale));
        let ink = places(&image)
            .filter(|it| it.1 == Color4B::WHITE)
            .map(|it| it.0);
        let (min, max) = ink.fold((Vec2::MAX, Vec2::MIN), |(min, max), it| {
            (min.min(it - 0.5), max.max(it + 0.5))
        });
        assert_eq!(max - min, Vec2::new(2.0, 3.0) * scale);
        for (point, pixel) in places(&image) {
            let distance = point.distance(point.clamp(min, max));
            let expected = 255.0 * (width * scale + 0.5 - distance).clamp(0.0, 1.0);
            assert!(
                (f32::from(pixel.a) - expected).abs() <= 2.0,
                "{width} at {point}"
            );
        }
    }
}

/// Checks that a label's outline of two pixels is solid next to all of its ink, and ends near it.
#[track_caller]
fn assert_surrounded(stage: &mut Stage, font: &Font, text: &str) {
    stage.nodes.remove_all_children(stage.scene).unwrap();
    let id = stage
        .nodes
        .add_child(stage.scene, Label::new(font, text))
        .unwrap();
    let size = stage.nodes[id].content_size().to_vec2() + 16.0;
    stage.nodes[id].set_position(size / 2.0);
    let view = View::new(size.as_uvec2().to_array());
    let plain = stage.draw(&view);
    stage.nodes[id].enable_outline(Color3B::BLUE, 2.0);
    let image = stage.draw(&view);
    let ink: Vec<_> = places(&plain).filter(|it| it.1.a > 0).collect();
    assert!(!ink.is_empty());
    for (point, pixel) in places(&image) {
        let near = |reach| ink.iter().filter(move |it| it.0.distance(point) <= reach);
        assert!(
            pixel.a > 200 || near(1.0).all(|it| it.1.a < 20),
            "a gap at {point}"
        );
        assert!(pixel.a == 0 || near(3.6).count() > 0, "a stray at {point}");
    }
}

#[test]
fn strokes_that_cover_little_of_a_pixel_are_outlined() {
    let (mut stage, hairline) = stage_with_font();
    for size in [6.0, 9.0, 24.0] {
        let font = ubuntu(&stage, size);
        assert_surrounded(&mut stage, &font, "il.Wg@");
    }
    assert_surrounded(&mut stage, &hairline.with_size(2.0).unwrap(), "文");

    // A stem beside a diagonal and an upright hairline, each a quarter as strong.
    let alpha = |at: usize| match (at % 16, at / 16) {
        (0, _) => 255,
        (x, y) if x == y + 4 || x == 15 => 64,
        _ => 0,
    };
    let rgba = (0..16 * 8).flat_map(|at| [alpha(at); 4]).collect();
    let texture = Texture2D::with_pixels(&stage.gpu, [16, 8], rgba, AlphaMode::Premultiplied);
    let font = Font::with_char_map(&texture.unwrap(), [16, 8], 'A').unwrap();
    assert_surrounded(&mut stage, &font, "AA");
}

#[test]
fn a_bitmap_font_keeps_its_layout_and_its_outline_ignores_the_neighbours_on_its_page() {
    let (mut stage, font) = bitmap_fonts::stage_with_font();
    let id = stage.add_label(outlined(&font, "V", 1.0));
    assert_eq!(stage.nodes[id].content_size(), Size::new(3.0, 2.0));
    stage.nodes[id].set_position([2.0, 0.0]);
    stage.assert_shows(&[".?BB?.", ".BGGB.", ".?BB?."]);
}

#[test]
fn enlarged_pixel_art_is_outlined_along_its_texels() {
    let mut stage = Stage::new();
    stage.write("art.png", png(&["W.", ".W"]));
    let texture = stage.texture("art.png").unwrap();
    texture.set_filter(Filter::Nearest);
    let font = Font::with_char_map(&texture, [2, 2], 'A').unwrap();
    stage.add_label(outlined(&font.with_size(6.0).unwrap(), "A", 1.0));
    stage.assert_shows(&["WWWB..", "WWWB..", "WWWBBB", "BBBWWW", "..BWWW", "..BWWW"]);
}

#[test]
fn a_faded_label_is_the_opaque_one_faded_as_one_picture() {
    let mut stage = Stage::new();
    let id = stage.add_label(outlined(&ubuntu(&stage, 40.0), PANGRAM, 6.0));
    (stage.nodes[id].set_max_line_width(280.0)).set_position([8.0, 0.0]);
    let view = View::new([300, 180]);
    let opaque = stage.draw(&view);
    let covered = opaque.pixels().iter().filter(|it| it.a > 0).count();
    for opacity in [230, 128, 40] {
        stage.nodes[id].set_opacity(opacity);
        // The hole for the text and the text itself are rasterised apart, so a few edges differ.
        let differences = differences(&opaque, f32::from(opacity) / 255.0, &stage.draw(&view));
        let beyond = |levels| differences.iter().filter(|&&it| it > levels).count();
        assert!(
            beyond(64.0) == 0 && beyond(24.0) < covered / 50,
            "{} at {opacity}",
            beyond(24.0)
        );
    }
}

#[test]
fn a_translucent_outline_and_its_shadow_are_even_where_glyphs_and_tiles_meet() {
    let (mut stage, font) = stage_with_font();
    let id = stage.add_label(label(&font, &"文".repeat(100), |it| {
        it.enable_outline([0, 0, 255, 100], 4.0)
            .enable_shadow([255, 0, 0, 60], [0.0, -12.0])
    }));
    stage.nodes[id].set_position([-10.3, 12.0]).set_scale_x(1.1);
    let image = stage.draw(&View::new([400, 24]));
    for (y, alpha) in [(4, 100), (6, 255), (16, 60), (18, 60)] {
        let mut row = (0..400).map(|x| image.pixel(x, y).unwrap().a);
        assert!(
            if alpha == 255 {
                row.any(|it| it == 255)
            } else {
                row.all(|it| it == alpha)
            },
            "row {y}"
        );
    }
}

#[test]
fn clear_text_leaves_a_hollow_outline() {
    let (mut stage, font) = stage_with_font();
    let mut hollow = outlined(&font, "A", 1.0);
    hollow.set_text_color(Color4B::TRANSPARENT);
    stage.assert_label(hollow, &["BB?.", "..B.", "..B.", "..B.", "BB?.", "...."]);
}

#[test]
fn fifty_outlined_labels_are_one_draw_call_while_they_change_and_fade() {
    let (mut stage, bitmap) = bitmap_fonts::stage_with_font();
    for font in [ubuntu(&stage, 20.0), bitmap] {
        stage.nodes.remove_all_children(stage.scene).unwrap();
        let labels: Vec<_> = (0..50)
            .map(|at| stage.add_label(outlined(&font, "AV", 1.0 + (at % 3) as f32)))
            .collect();
        for frame in 0..3 {
            for (at, &id) in (0..).zip(&labels) {
                (stage.nodes[id].set_string(format!("A{}", at * frame)))
                    .set_opacity(255 - at * frame)
                    .set_position([at.into(), frame.into()]);
            }
            stage.draw(&View::new([100, 40]));
            let stats = stage.renderer.stats();
            assert_eq!((stats.draw_calls, stats.offscreen_passes), (1, 0));
        }
    }
}

#[test]
fn long_outlined_text_is_the_same_on_a_small_gpu_and_after_a_lost_context() {
    let draw = |is_small, opacity| {
        let mut stage = Stage::new();
        if is_small {
            stage.gpu.restrict(Capabilities::SMALL_GPU);
        }
        let id = stage.add_label(outlined(&ubuntu(&stage, 14.0), &PANGRAM.repeat(8), 1.5));
        stage.nodes[id].set_opacity(opacity);
        let view = View::new([1900, 20]);
        let image = stage.draw(&view);
        stage.gpu.simulate_context_loss().unwrap();
        assert!(stage.draw(&view) == image);
        image
    };
    for opacity in [255, 200] {
        let difference = difference(&draw(false, opacity), &draw(true, opacity));
        assert!(difference <= 8.0, "{difference} at an opacity of {opacity}");
    }
}

#[test]
fn an_outline_larger_than_a_page_is_stretched() {
    let mut stage = stage_with_small_pages();
    stage.write("tiny.ttf", tiny_font::bytes());
    let font = Font::with_ttf(&stage.assets, &stage.gpu, "tiny.ttf", 4000.0).unwrap();
    let id = stage.add_label(outlined(&font, "文", 40.0));
    stage.nodes[id].set_position([-1190.0, -500.0]);
    for opacity in [255, 254] {
        stage.nodes[id].set_opacity(opacity);
        let image = stage.draw(&View::new([100, 1]));
        let blue = |x| image.pixel(x, 0).map(|it| (it.r, it.a));
        assert_eq!([blue(30), blue(70)], [Some((0, opacity)), Some((0, 0))]);
    }
}

#[test]
fn more_faded_labels_than_the_atlas_has_tiles_for_keep_their_text_and_outlines() {
    let draw_after = |others: u32| {
        let mut stage = stage_with_small_pages();
        let font = ubuntu(&stage, 60.0);
        let out_of_sight = (1000..1000 + others).map(|number| (number.to_string(), -500.0));
        for (text, x) in out_of_sight.chain([("Last".to_owned(), 10.0)]) {
            let id = stage.add_label(outlined(&font, &text, 3.0));
            stage.nodes[id].set_opacity(250).set_position([x, 0.0]);
        }
        stage.draw(&View::new([200, 80]))
    };
    let difference = difference(&draw_after(0), &draw_after(400));
    assert!(difference < 80.0, "{difference}");
}

#[test]
fn a_custom_node_draws_a_label_as_the_tree_does() {
    struct Sign {
        node: Node,
        label: Label,
    }

    deref_to_node!(Sign, node);

    impl CustomNode for Sign {
        fn draw(&self, geometry: &mut Geometry<'_>) {
            geometry.label(&self.label);
        }
    }
    let mut stage = Stage::new();
    let mut label = outlined(&ubuntu(&stage, 14.0), "Sign", 1.5);
    (label
        .enable_shadow(Color3B::RED, [2.0, -2.0])
        .enable_underline())
    .set_position([20.3, 12.4]);
    let scene = stage.scene;
    (stage.nodes[scene].set_cascade_opacity_enabled(true))
        .set_opacity(200)
        .set_position([0.4, 0.4]);
    let view = View::new([44, 28]);
    stage.nodes.add_child(scene, label.clone()).unwrap();
    let in_tree = stage.draw(&view);
    stage.nodes.remove_all_children(scene).unwrap();
    stage
        .nodes
        .add_child(
            scene,
            Sign {
                node: Node::new(),
                label,
            },
        )
        .unwrap();
    assert!(difference(&in_tree, &stage.draw(&view)) <= 1.0);
}
