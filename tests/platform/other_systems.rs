//! The probe on Windows and on Wayland. `.ci/systems` installs what these need, and runs them.

use std::process::{Command, Stdio};

use crate::probed::{CLEAR, FILL, Probe, probe};
use crate::xvfb::{Process, Window, wait_for};

#[test]
#[ignore = "needs Wine, and the Windows build in WINDOWS_PROBE"]
fn under_wine_a_window_opens_by_default_takes_a_click_and_closes() {
    let program = std::env::var_os("WINDOWS_PROBE").expect("WINDOWS_PROBE is not set");
    let mut command = Command::new("wine");
    command.arg(program).stdout(Stdio::piped());
    let mut probe = Probe::start(&mut command);
    // This WGL refuses an ES context, so the first window was dropped.
    assert!(probe.window.title().starts_with("gl2 "));
    probe.expect_first_picture();
    probe.window.click(30, 20);
    assert_eq!(probe.expect("click "), "[30, 80]");
    assert!(probe.window.close().success());
}

#[test]
#[ignore = "needs weston"]
fn under_wayland_a_window_is_opaque_takes_a_click_and_ends() {
    let runtime = tempfile::tempdir().unwrap();
    let mut weston = Command::new("weston");
    (weston.args([
        "--backend=x11-backend.so",
        "--shell=kiosk-shell.so",
        "--use-pixman",
    ]))
    .args([
        "--width=400",
        "--height=200",
        "--socket=test",
        "--no-config",
    ])
    .env("XDG_RUNTIME_DIR", runtime.path())
    .stderr(Stdio::null());
    let screen = Window::open(&mut weston);
    wait_for("weston", || {
        runtime.path().join("test").exists().then_some(())
    });

    let mut client = probe();
    (client.env("XDG_RUNTIME_DIR", runtime.path()))
        .env("WAYLAND_DISPLAY", "test")
        .env_remove("DISPLAY");
    let mut client = Process(client.spawn().unwrap());
    let mut probe = Probe::watch(screen, client.0.stdout.take().unwrap());
    // weston draws its pointer into the picture, so only some pixels are compared. The first lies
    // where the frame's alpha was zero.
    probe.window.wait_for_picture("the picture", |it| {
        [it.pixel(20, 180), it.pixel(180, 20), it.pixel(300, 20)] == [FILL, FILL, CLEAR].map(Some)
    });
    probe.window.click(60, 40);
    assert_eq!(probe.expect("click "), "[30, 80]");
    probe.window.press("q");
    assert!(wait_for("the game to end", || client.0.try_wait().unwrap()).success());
}
