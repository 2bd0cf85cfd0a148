//! What the library logs on a test's own thread.

use std::cell::RefCell;

thread_local! {
    static LINES: RefCell<Vec<String>> = RefCell::default();
}

pub struct Logged;

impl Logged {
    pub fn start() -> Self {
        // Another test may have been first.
        let _ = log::set_logger(&Self);
        log::set_max_level(log::LevelFilter::Debug);
        LINES.take();
        Self
    }

    /// Those of the lines since the last call that contain `text`.
    pub fn lines_with(&self, text: &str) -> Vec<String> {
        let mut lines = LINES.take();
        lines.retain(|line| line.contains(text));
        lines
    }
}

impl log::Log for Logged {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        let line = record.args().to_string();
        LINES.with_borrow_mut(|lines| lines.push(line));
    }

    fn flush(&self) {}
}
