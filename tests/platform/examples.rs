//! The examples, run as a user runs them.

use std::ops::Range;
use std::process::{Command, Output};

use cocos_gles::{Api, Color4B, Image, PixelSize};

use crate::xvfb::{Window, example};

const SELECTED: Color4B = Color4B::new(110, 255, 150, 255);

/// How many pixels of these columns are exactly `color`.
fn count(picture: &Image, color: Color4B, columns: Range<usize>) -> usize {
    let rows = picture.pixels().chunks(picture.size().width as usize);
    let pixels = rows.flat_map(|row| row.get(columns.clone()).unwrap_or_default());
    pixels.filter(|&&pixel| pixel == color).count()
}

fn without_display(command: &mut Command) -> Output {
    let command = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env_remove("WAYLAND_SOCKET").output().unwrap()
}

fn screenshot(name: &str, api: Api) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.png");
    let mut command = Command::new(example(name));
    let output = without_display(
        command
            .args(["--api", api.name(), "--screenshot"])
            .arg(&path),
    );
    assert!(output.status.success(), "{output:?}");
    Image::with_file(path).unwrap()
}

fn click_resize_and_close(api: Api) {
    let (first_unit, last_unit) = (780..920, 1090..1260);
    let mut window = Window::open(Command::new(example("outlines")).args(["--api", api.name()]));
    let start = window.wait_for_picture("a frame", |it| {
        count(it, SELECTED, last_unit.clone()) > 1000
    });
    assert_eq!(count(&start, SELECTED, first_unit.clone()), 0);

    window.click(850, 550);
    window.wait_for_picture("the stroke to move", |it| {
        count(it, SELECTED, first_unit.clone()) > 1000
            && count(it, SELECTED, last_unit.clone()) == 0
    });

    window.press("Up");
    window.wait_for_title("a wider outline", |title| title.contains("width 7"));

    window.resize(640, 480);
    window.wait_for_picture("the stroke at half the size", |it| {
        it.size() == PixelSize::new(640, 480) && count(it, SELECTED, 390..460) > 250
    });
    assert!(window.close().success());
}

#[test]
fn outlines_in_a_gles_window() {
    click_resize_and_close(Api::Gles2);
}

#[test]
fn outlines_in_a_desktop_gl_window() {
    click_resize_and_close(Api::Gl3);
}

#[test]
fn with_no_display_an_example_says_where_its_picture_is() {
    let program = example("outlines");
    let path = program.with_extension("png");
    let _ = std::fs::remove_file(&path);
    let output = without_display(&mut Command::new(program));
    assert!(output.status.success(), "{output:?}");
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(
        said.contains(path.canonicalize().unwrap().to_str().unwrap()),
        "{said}"
    );
    let picture = Image::with_file(path).unwrap();
    assert_eq!(picture.size(), PixelSize::new(1280, 720));
    assert!(count(&picture, SELECTED, 0..1280) > 1000);
}

#[test]
fn with_no_driver_an_example_says_what_to_install() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(example("ring_article"));
    command.env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.path().join("none"));
    let output = without_display(&mut command);
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(said.contains("apt install libegl1"), "{said}");
}

#[test]
fn bad_options_are_named() {
    let program = example("ring_article");
    for (arguments, complaint) in [
        (&["--api", "gles"][..], "the nearest is `gles2`"),
        (&["--api"], "missing argument for option '--api'"),
        (&["--screenshoot"], "--screenshot FILE"),
        (
            &["--screenshot", "no/such/folder.png"],
            "no/such/folder.png",
        ),
    ] {
        let output = without_display(Command::new(&program).args(arguments));
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{said}");
        assert!(said.contains(complaint), "{said}");
    }
}

#[test]
fn the_ring_article_outlines_each_star() {
    for api in Api::ALL {
        let picture = screenshot("ring_article", api);
        for (star, pixels) in [0, 240, 480, 720].into_iter().map(|x| (x, x..x + 240)) {
            // The borders are light grey or white, and neither the art nor the background is. Captions
            // lie below row 230.
            let places = (0..230).flat_map(|y| pixels.clone().map(move |x| (x, y)));
            let grey = |Color4B { r, g, b, .. }| r > 110 && r.abs_diff(g).max(r.abs_diff(b)) < 20;
            let border = places.filter(|&(x, y)| picture.pixel(x, y).is_some_and(grey));
            assert!(border.count() > 1000, "{api}: the star at {star}");
        }
    }
}

#[test]
fn the_stroke_article_draws_the_same_both_ways() {
    for api in Api::ALL {
        let picture = screenshot("stroke_article", api);
        let (mut stroke, half) = (0, picture.size().width / 2);
        for (x, y) in (0..290).flat_map(|y| (0..half).map(move |x| (x, y))) {
            let [a, b] = [x, x + half].map(|x| picture.pixel(x, y).unwrap());
            let difference = (a.to_vec4() - b.to_vec4()).abs().max_element() * 255.0;
            assert!(difference < 3.5, "{api} at {x}, {y}: {a:?} and {b:?}");
            stroke += usize::from(a.g > a.r.saturating_add(40) && a.g > a.b.saturating_add(20));
        }
        assert!(stroke > 500, "{api}: {stroke} pixels of stroke");
    }
}

#[test]
fn a_host_draws_behind_and_in_front() {
    for api in Api::ALL {
        let mut command = Command::new(example("host_context"));
        let mut window = Window::open(command.args(["--api", api.name()]));
        let picture =
            window.wait_for_picture("a frame", |it| count(it, Color4B::WHITE, 0..480) > 1000);
        let sky = picture.pixel(240, 0).unwrap();
        assert!(sky.b > 140 && sky.r < 40, "{api}: {sky:?}");
        // The grass hides the unit's feet.
        assert_eq!(
            picture.pixel(230, 252),
            Some(Color4B::new(51, 153, 51, 255)),
            "{api}"
        );
        assert!(window.close().success());
    }
}
