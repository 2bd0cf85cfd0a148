//! Running `probe.rs`, and reading what it shows and prints.

use std::io::{BufRead, BufReader};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use cocos_gles::{Api, Color4B, Image, PixelRect, PixelSize};

use crate::xvfb::{Window, example, wait_for};

pub const CLEAR: Color4B = Color4B::new(0, 0, 128, 255);
/// Mid-tones, which an sRGB conversion would brighten.
pub const FILL: Color4B = Color4B::new(128, 64, 32, 255);

pub struct Probe {
    pub window: Window,
    pub lines: Receiver<String>,
}

impl Probe {
    pub fn open(api: Api, scale_factor: u32) -> Self {
        let probe = Self::start(
            probe()
                .args(["--api", api.name()])
                .env("WINIT_X11_SCALE_FACTOR", scale_factor.to_string()),
        );
        assert!(probe.window.title().starts_with(api.name()));
        probe
    }

    /// Runs a probe, and waits for its first frame.
    pub fn start(command: &mut Command) -> Self {
        let mut window = Window::open(command);
        window.wait_for_title("a frame", |title| title.starts_with("gl"));
        let output = window.program().stdout.take().unwrap();
        Self::watch(window, output)
    }

    /// A probe that shows in `window` and prints to `output`.
    pub fn watch(window: Window, output: ChildStdout) -> Self {
        let (sender, lines) = channel();
        let mut output = BufReader::new(output).lines();
        std::thread::spawn(move || output.try_for_each(|it| sender.send(it.unwrap())));
        Self { window, lines }
    }

    /// Skips to the next line that starts so, and gives the rest of it.
    pub fn expect(&self, start: &str) -> String {
        wait_for(start, || {
            let mut lines = self.lines.try_iter();
            lines.find_map(|line| Some(line.strip_prefix(start)?.to_owned()))
        })
    }

    /// Waits for a frame that is drawn after this call, and that fills exactly `block`.
    pub fn expect_picture(&mut self, size: [u32; 2], block: PixelRect) {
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

    pub fn expect_first_picture(&mut self) {
        self.expect_picture([200, 100], PixelRect::new(0, 0, 100, 100));
    }
}

/// The command that runs a probe.
pub fn probe() -> Command {
    let mut command = Command::new(example("window_probe"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}
