//! The ways in which people write cocos shaders. Every shader in `styles/` tints its sprite, then
//! swaps red and blue. A `.vsh` file beside a `.fsh` file is its vertex stage.

use std::path::{Path, PathBuf};

use cocos_gles::*;

use crate::canvas::{Canvas, difference, image};

const TINT: Color3B = Color3B::new(255, 200, 100);

fn fragment_files(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/shaders")
        .join(folder);
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|it| it == "fsh"))
        .collect();
    assert!(!files.is_empty());
    files
}

fn compile(canvas: &Canvas, fragment: &Path) -> Result<GLProgram> {
    let vertex = Some(fragment.with_extension("vsh")).filter(|path| path.exists());
    let vertex = vertex.map(ShaderSource::with_file).transpose()?;
    GLProgram::with_sources(&canvas.gpu, vertex, ShaderSource::with_file(fragment)?, &[])
}

/// Draws two by two texels away from the origin, where a transform applied twice would show.
#[track_caller]
fn assert_swaps(canvas: &mut Canvas, program: Result<GLProgram>, what: &dyn std::fmt::Debug) {
    let texels = image([2, 2], |x, y| {
        [40 + 200 * x as u8, 30 + 150 * y as u8, 120, 255]
    });
    let program = program.unwrap_or_else(|error| panic!("{canvas}, {what:?}: {error}"));
    let mut sprite = canvas.sprite(&texels);
    sprite
        .set_gl_program(&program)
        .set_position([2.0, 2.0])
        .set_color(TINT);
    let drawn = canvas.draw([8, 4], [sprite]);
    for (at, &actual) in (0_u32..).zip(drawn.pixels()) {
        let texel = (at % 8)
            .checked_sub(2)
            .and_then(|x| texels.pixel(x, at / 8));
        let tinted = texel.map_or(Vec4::ZERO, Color4B::to_vec4) * Color4B::from(TINT).to_vec4();
        let expected = tinted.with_x(tinted.z).with_z(tinted.x);
        assert!(
            difference(actual, expected) <= 1.0,
            "{canvas}, {what:?}, pixel {at}: {actual:?}"
        );
    }
}

#[test]
fn portable_styles_draw_everywhere() {
    for mut canvas in Canvas::each_dialect() {
        for file in fragment_files("styles") {
            let program = compile(&canvas, &file);
            assert_swaps(&mut canvas, program, &file);
        }
    }
}

#[test]
fn portable_styles_draw_no_warning() {
    for file in fragment_files("styles") {
        let source = ShaderSource::with_file(file).unwrap();
        assert_eq!(
            portability_warnings(&source, ShaderStage::Fragment, &[]),
            []
        );
    }
}

#[test]
fn desktop_styles_draw_everywhere() {
    for mut canvas in Canvas::each_gpu() {
        for file in fragment_files("styles/desktop") {
            let program = compile(&canvas, &file);
            assert_swaps(&mut canvas, program, &file);
        }
    }
}

#[test]
fn desktop_styles_are_reported_as_mended() {
    for file in fragment_files("styles/desktop") {
        let source = ShaderSource::with_file(&file).unwrap();
        let warnings = portability_warnings(&source, ShaderStage::Fragment, &[]);
        let is_mended = warnings.iter().all(|it| it.mending_cost.is_some());
        assert!(is_mended && !warnings.is_empty(), "{file:?}: {warnings:?}");
    }
}

#[test]
fn text_may_be_saved_or_pasted_in_any_way() {
    let clean = include_str!("styles/cocos_2x.fsh");
    let with_comments = |comment: &[u8]| {
        let lines = clean
            .lines()
            .map(|line| [line.as_bytes(), comment, b"\n"].concat());
        lines.collect::<Vec<_>>().concat()
    };
    let ways: [(&str, Vec<u8>); 8] = [
        (
            "BOM and CRLF",
            format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        ),
        ("CR", clean.replace('\n', "\r").into()),
        (
            "pasted spaces",
            clean
                .replace(' ', "\u{a0}\u{3000}")
                .replace('\n', "\u{200b}\n\u{2003}")
                .into(),
        ),
        ("no final newline", format!("{clean}// the end").into()),
        ("a C string", format!("{}\0", clean.trim_end()).into()),
        (
            "UTF-8 comments",
            with_comments(" // \u{63cf}\u{8fb9} \"$@`'".as_bytes()),
        ),
        ("GBK comments", with_comments(b" // \xc3\xe8\xd5\x5c")),
        (
            "Shift JIS comments",
            with_comments(b" /* \x95\x5c*/ // \x94\x5c"),
        ),
    ];
    for mut canvas in Canvas::each_api() {
        for (way, text) in &ways {
            let program = GLProgram::with_fragment(&canvas.gpu, text);
            assert_swaps(&mut canvas, program, way);
        }
    }
}
