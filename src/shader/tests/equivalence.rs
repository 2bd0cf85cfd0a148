//! A mended shader is minimal GLSL ES 1.00, and draws what its source draws on a desktop.

use std::process::Command;

use super::random::{Language, shader};
use super::*;
use crate::gl::LinkedProgram;
use crate::{
    AlphaMode, Api, Capabilities, GLProgram, Gpu, Image, Nodes, Renderer, Sprite, Texture2D, Vec2,
    View,
};

/// How many seeds are tried. The default keeps `cargo test` quick.
const CASES: (&str, u64) = ("COCOS_GLES_SHADER_CASES", 8);

/// Mesa reads its choice of driver once, so the test runs in a process of its own.
#[test]
fn random_desktop_shaders_keep_their_meaning() {
    if std::env::var("GALLIUM_DRIVER").as_deref() == Ok("softpipe") {
        return try_seeds();
    }
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .env("GALLIUM_DRIVER", "softpipe")
        .output()
        .unwrap();
    assert_has(&String::from_utf8_lossy(&output.stdout), "ok. 1 passed");
}

fn try_seeds() {
    let cases = std::env::var(CASES.0).map_or(CASES.1, |it| it.parse().unwrap());
    let [gl2, gl3, gles, small] =
        [Api::Gl2, Api::Gl3, Api::Gles2, Api::Gles2].map(|api| Gpu::headless(Some(api)).unwrap());
    small.restrict(Capabilities::SMALL_GPU);
    assert_has(&small.driver_name(), "softpipe");
    let folder = tempfile::tempdir().unwrap();
    let mut files = Vec::new();
    for seed in 0..cases {
        let (language, desktop) =
            [(Language::Glsl120, &gl2), (Language::Later, &gl3)][seed as usize % 2];
        let text = shader(seed, language);
        let expected = draw_as_written(desktop, &text);
        for (gpu, name) in [(&small, "a small GPU"), (&gles, "GLES")] {
            assert!(
                draw(gpu, &text).pixels() == expected.pixels(),
                "seed {seed} on {name}:\n{text}"
            );
        }
        let source = ShaderSource::new("a.fsh", text);
        let mended = crate::shader::adapt(None, &source, &[], ES_MEDIUMP, Mending::AppendixA);
        files.push(folder.path().join(format!("seed_{seed}.frag")));
        std::fs::write(&files[seed as usize], mended.unwrap().fragment.text).unwrap();
    }
    let validator = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/glsl");
    let output = Command::new(validator).args(files).output().unwrap();
    let log = [output.stdout, output.stderr].concat();
    assert_has(
        &String::from_utf8_lossy(&log),
        &format!("{cases} shader variants checked, 0 failed"),
    );
}

fn draw_as_written(gpu: &Gpu, text: &str) -> Image {
    let written = fragment(text, gpu.dialect()).unwrap();
    let (vertex, fragment) = (&written.vertex.text, &written.fragment.text);
    let takes = gpu.with_device(|device| Ok(LinkedProgram::new(device, vertex, fragment).is_ok()));
    assert!(takes.unwrap(), "the driver refuses:\n{text}");
    let picture = draw(gpu, text);
    let first = picture.pixels()[0];
    assert!(
        picture.pixels().iter().any(|&it| it != first),
        "a flat picture:\n{text}"
    );
    picture
}

fn draw(gpu: &Gpu, text: &str) -> Image {
    let program = GLProgram::with_fragment(gpu, text).unwrap_or_else(|it| panic!("{it}\n{text}"));
    let white = Image::with_pixels([8, 8], vec![255; 256], AlphaMode::Premultiplied).unwrap();
    let mut sprite = Sprite::with_texture(&Texture2D::with_image(gpu, white).unwrap());
    sprite.set_gl_program(&program).set_anchor_point(Vec2::ZERO);
    let mut nodes = Nodes::new();
    let sprite = nodes.insert(sprite);
    (Renderer::new(gpu).draw_to_image(&mut nodes, sprite, &View::new([8, 8]))).unwrap()
}
