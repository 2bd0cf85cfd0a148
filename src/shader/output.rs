//! The text for the driver, and the way back from its complaints to the user's lines.

use super::names::user_name;
use super::source::ShaderSource;
use super::token::{Token, join};
use crate::Error;

/// One stage, ready for `glShaderSource`.
#[derive(Clone, Debug)]
pub(crate) struct AdaptedShader {
    pub text: String,
    source: ShaderSource,
    /// For each line of `text`, the user's line that it came from. `#line` would do this job, but
    /// versions of GLSL disagree by one on what it means.
    origins: Vec<Option<u32>>,
}

impl AdaptedShader {
    pub(super) fn new(source: &ShaderSource) -> Self {
        Self {
            text: String::new(),
            source: source.clone(),
            origins: Vec::new(),
        }
    }

    pub(super) fn push_line(&mut self, line: &str, origin: Option<u32>) {
        self.text.push_str(line);
        self.text.push('\n');
        self.origins.push(origin);
    }

    pub(super) fn push_code(&mut self, tokens: &[Token]) {
        for line in tokens.chunk_by(|token, next| token.line == next.line) {
            self.push_line(&join(line), Some(line[0].line));
        }
    }

    /// The error for a failed compilation, in terms of the user's file, lines and names.
    pub fn compile_error(&self, driver_log: &str) -> Error {
        let name = self.source.name();
        let entries = driver_log
            .lines()
            .map(|entry| entry.trim_matches(|c: char| c <= ' '));
        let mut log: Vec<_> = entries
            .filter(|entry| !entry.is_empty())
            .map(|entry| match parse_entry(&user_name(entry)) {
                Some((line, message)) => match self.origin(line) {
                    Some(line) => self.source.locate(line, message),
                    None => format!("{name}: {message}"),
                },
                None => format!("{name}: {}", user_name(entry)),
            })
            .collect();
        if log.is_empty() {
            log.push(format!("{name}: the driver gave no reason"));
        }
        self.source.compile_error(log.join("\n"))
    }

    fn origin(&self, line: usize) -> Option<u32> {
        match self.origins.get(line.checked_sub(1)?) {
            Some(&origin) => origin,
            // An unexpected end of the text.
            None => self.origins.iter().rev().find_map(|&origin| origin),
        }
    }
}

/// The line and message of `0:12(5): error: …` (Mesa), `0:12: L0002: …` (Mali), `ERROR: 0:12: …`
/// (ANGLE, Adreno, Apple) or `0(12) : error C1008: …` (NVIDIA).
fn parse_entry(entry: &str) -> Option<(usize, String)> {
    let (severity, rest) = [("ERROR:", "error: "), ("WARNING:", "warning: ")]
        .into_iter()
        .find_map(|(prefix, severity)| Some((severity, entry.strip_prefix(prefix)?)))
        .unwrap_or(("", entry));
    let rest = rest
        .trim_start()
        .strip_prefix('0')?
        .strip_prefix([':', '('])?;
    let (place, message) = rest.split_once(':')?;
    let line = place.split(['(', ')']).next()?.parse().ok()?;
    Some((line, format!("{severity}{}", message.trim())))
}
