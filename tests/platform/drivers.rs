//! A window on drivers that lack something or fail.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use cocos_gles::PixelRect;

use crate::probed::{Probe, probe};
use crate::xvfb::Server;

/// The probe, with `faulty_egl.c` in place of libEGL.
fn probe_with(fault: &str) -> Command {
    static FOLDER: LazyLock<&Path> = LazyLock::new(|| {
        let folder = Path::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/faulty_egl"));
        std::fs::create_dir_all(folder).unwrap();
        // Another test process may be running on the library that is there.
        let built = tempfile::NamedTempFile::new_in(folder).unwrap();
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/platform/faulty_egl.c");
        let mut compiler = Command::new("cc");
        compiler
            .args(["-shared", "-fPIC", source, "-o"])
            .arg(built.path());
        assert!(compiler.status().unwrap().success());
        built.persist(folder.join("libEGL.so.1")).unwrap();
        folder
    });
    let mut command = probe();
    command.env("FAULT", fault).env("LD_LIBRARY_PATH", *FOLDER);
    command
}

/// Sees the game draw a new picture, take a click and close.
fn plays_on(mut probe: Probe) {
    // Old pixels would pass for a new frame, but not at a new size.
    probe.window.resize(100, 50);
    probe.expect_picture([100, 50], PixelRect::new(0, 0, 50, 50));
    probe.window.click(10, 10);
    assert_eq!(probe.expect("click "), "[20, 80]");
    assert!(probe.window.close().success());
}

fn after(fault: &str) -> Probe {
    let probe = Probe::start(&mut probe_with(fault));
    probe.expect("fault");
    probe
}

/// What the program says as it fails.
fn failure(command: &mut Command) -> String {
    let server = Server::start();
    let output = server.serve(command).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(1), "{message}");
    message
}

#[test]
fn without_gles_the_window_stays_open_on_desktop_gl() {
    let old_mesa = Probe::start(probe().env("MESA_GLES_VERSION_OVERRIDE", "1.1"));
    for probe in [old_mesa, after("no_es")] {
        assert!(probe.window.title().starts_with("gl2 "));
        plays_on(probe);
    }
}

#[test]
fn without_egl_the_window_opens_through_glx() {
    plays_on(after("no_egl"));
}

#[test]
fn a_game_outlives_a_failed_swap() {
    for fault in ["surface", "withdrawn", "alloc"] {
        plays_on(after(fault));
    }
}

#[test]
fn a_game_outlives_a_lost_context_and_a_gpu_reset() {
    for fault in ["lost", "reset"] {
        let probe = after(fault);
        probe.expect("ContextRestored");
        plays_on(probe);
    }
}

#[test]
fn a_game_outlives_a_stray_gl_error_and_a_lack_of_highp() {
    let probe = after("glerr");
    probe.window.press("t");
    probe.expect("texture");
    plays_on(probe);
    plays_on(after("nohighp"));
}

#[test]
fn a_window_that_never_comes_back_is_an_error() {
    let message = failure(&mut probe_with("gone"));
    assert!(
        message.contains("could not be drawn to in 100 tries"),
        "{message}"
    );
}

#[test]
fn a_driver_without_framebuffer_objects_is_named_as_such() {
    let message = failure(&mut probe_with("nofbo"));
    assert!(message.contains("no framebuffer objects"), "{message}");
}
