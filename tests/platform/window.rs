//! `App` in a real window.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use cocos_gles::{Api, Color4B, Image, PixelRect, PixelSize};

use crate::xvfb::{Window, example, wait_for};

const CLEAR: Color4B = Color4B::new(0, 0, 128, 255);
/// Mid-tones, which an sRGB conversion would brighten.
const FILL: Color4B = Color4B::new(128, 64, 32, 255);

struct Probe {
    window: Window,
    lines: Receiver<String>,
}

impl Probe {
    fn open(api: Api, scale_factor: u32) -> Self {
        let mut window = Window::open(
            Command::new(example("window_probe"))
                .args(["--api", api.name()])
                .env("WINIT_X11_SCALE_FACTOR", scale_factor.to_string())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped()),
        );
        let output = BufReader::new(window.program().stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || output.lines().try_for_each(|it| sender.send(it.unwrap())));
        window.wait_for_title("a frame", |title| title.starts_with(api.name()));
        Self { window, lines }
    }

    /// Skips to the next line that starts so, and gives the rest of it.
    fn expect(&self, start: &str) -> String {
        wait_for(start, || {
            let mut lines = self.lines.try_iter();
            lines.find_map(|line| Some(line.strip_prefix(start)?.to_owned()))
        })
    }

    /// Waits for a frame that is drawn after this call, and that fills exactly `block`.
    fn expect_picture(&mut self, size: [u32; 2], block: PixelRect) {
        for _ in 0..2 {
            let earlier = self.window.title();
            self.window.wait_for_title("a frame", |it| it != earlier);
        }
        let is_right = |picture: &Image| {
            let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
            let expected = places.map(|(x, y)| {
                let inside = x.wrapping_sub(block.x as u32) < block.size.width
                    && y.wrapping_sub(block.y as u32) < block.size.height;
                if inside { &FILL } else { &CLEAR }
            });
            picture.size() == PixelSize::from(size) && expected.eq(picture.pixels())
        };
        self.window.wait_for_picture("the picture", is_right);
    }

    fn expect_first_picture(&mut self) {
        self.expect_picture([200, 100], PixelRect::new(0, 0, 100, 100));
    }
}

#[test]
fn a_window_clips_keeps_its_colours_and_follows_a_resize() {
    for api in Api::ALL {
        let mut probe = Probe::open(api, 1);
        probe.expect_first_picture();
        probe.window.resize(400, 600);
        probe.expect("Resized");
        probe.expect_picture([400, 600], PixelRect::new(0, 200, 200, 200));
        probe.window.click(20, 240);
        assert_eq!(probe.expect("click "), "[10, 80]");
        assert!(probe.window.close().success());
    }
}

#[test]
fn input_arrives_in_points_on_a_dense_screen() {
    let mut probe = Probe::open(Api::Gles2, 2);
    probe.expect_picture([400, 200], PixelRect::new(0, 0, 200, 200));
    probe.window.click(60, 40);
    probe.expect("hover true");
    assert_eq!(probe.expect("click "), "[30, 80]");
    probe.window.hover(500, 40);
    probe.expect("hover false");
    for (key, code) in [("a", "A"), ("7", "Digit7"), ("Left", "ArrowLeft")] {
        probe.window.press(key);
        assert_eq!(probe.expect("key "), code);
    }
}

#[test]
fn a_hidden_game_gives_up_its_surface_and_resumes_where_it_was() {
    let Probe { mut window, lines } = Probe::open(Api::Gles2, 1);
    window.cover_while(|_| {
        wait_for("a suspend", || {
            lines.try_iter().find(|it| it == "Suspended")
        });
    });
    let mut probe = Probe { window, lines };
    probe.expect("Resumed");
    assert_eq!(probe.expect("dt "), "0");
    // Old pixels would pass for a new frame, but not at a new size.
    probe.window.resize(100, 50);
    probe.expect_picture([100, 50], PixelRect::new(0, 0, 50, 50));
}

#[test]
fn a_stall_is_cut_short() {
    let probe = Probe::open(Api::Gles2, 1);
    probe.window.press("s");
    assert_eq!(probe.expect("dt "), "0.25");
}

#[test]
fn a_lost_context_is_replaced_with_no_help_from_the_game() {
    for api in Api::ALL {
        let mut probe = Probe::open(api, 1);
        for side in [50, 80, 120] {
            probe.window.press("l");
            probe.expect("ContextRestored");
            probe.window.resize(2 * side, side);
            probe.expect_picture([2 * side, side], PixelRect::new(0, 0, side, side));
        }
        assert!(probe.window.close().success());
    }
}

#[test]
fn a_game_can_end_itself() {
    let probe = Probe::open(Api::Gles2, 1);
    probe.window.press("q");
    assert!(probe.window.wait_for_exit().success());
}

#[test]
fn a_failing_callback_ends_the_game_with_its_message() {
    let mut probe = Probe::open(Api::Gles2, 1);
    let mut stderr = probe.window.program().stderr.take().unwrap();
    probe.window.press("f");
    assert_eq!(probe.window.wait_for_exit().code(), Some(1));
    let mut message = String::new();
    stderr.read_to_string(&mut message).unwrap();
    assert!(message.contains("the game's own failure"), "{message}");
}
