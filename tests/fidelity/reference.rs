//! Every scene that cocos2d-x drew, on every API.

use std::fs;
use std::path::Path;

use cocos_gles::fidelity::{ExpectedPicture, SceneFile, Suite, Verdict};
use cocos_gles::{Api, Assets, Gpu};

use crate::folder::{Folder, finish, reference};

/// A failure's pictures go under `target/tmp`, never beside the references.
fn all_match(api: Api) {
    let evidence = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("reference")
        .join(api.name());
    let suite = Suite::find(&[reference("")])
        .unwrap()
        .with_report_folder(Some(evidence));
    assert!(!suite.scenes().is_empty());
    let gpu = Gpu::headless(Some(api)).unwrap();
    let results = suite.scenes().iter().map(|scene| suite.test(&gpu, scene));
    let failures: Vec<_> = (results.filter(|it| it.verdict != Verdict::Passed))
        .map(|it| format!("{}: {}", it.scene.display(), it.message))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn all_match_on_gles2() {
    all_match(Api::Gles2);
}

#[test]
fn all_match_on_gl2() {
    all_match(Api::Gl2);
}

#[test]
fn all_match_on_gl3() {
    all_match(Api::Gl3);
}

#[test]
#[cfg(target_os = "linux")]
fn programs_match_on_softpipe() {
    let folder = Folder::new();
    let mut command = folder.command("test --api all --report report");
    command.arg(reference("programs"));
    command
        .env("LIBGL_ALWAYS_SOFTWARE", "1")
        .env("GALLIUM_DRIVER", "softpipe");
    let scenes = Suite::find(&[reference("programs")])
        .unwrap()
        .scenes()
        .len();
    (finish(&mut command, 0).says("gles2: softpipe"))
        .says(&format!("{} passed, 0 failed", 3 * scenes));
}

#[test]
fn a_scene_loads_from_embedded_files() {
    let mut assets = Assets::new();
    for name in ["sheets/format3.json", "art/sheet3.plist", "art/sheet3.png"] {
        assets.embed(name, fs::read(reference(name)).unwrap().leak());
    }
    let file = SceneFile::with_assets(&assets, "sheets/format3.json").unwrap();
    let actual = file.render(&Gpu::headless(None).unwrap()).unwrap();
    let expected = ExpectedPicture::with_file(reference("sheets/format3.png")).unwrap();
    let comparison = expected.compare(&actual, file.tolerance());
    assert!(comparison.matches(), "{comparison}");
}
