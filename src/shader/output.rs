//! The text for the driver, and the way back from its complaints to the user's lines.

use super::names::user_name;
use super::source::{Problem, ShaderSource};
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
    /// What a GPU with nothing but minimal ES 1.00 refuses, and could not be mended.
    pub(super) obstacles: Vec<Problem>,
    /// Where the code could not be understood, and so could not be held to Appendix A.
    pub(super) syntax_errors: Vec<Problem>,
}

impl AdaptedShader {
    pub(super) fn new(source: &ShaderSource) -> Self {
        Self {
            text: String::new(),
            source: source.clone(),
            origins: Vec::new(),
            obstacles: Vec::new(),
            syntax_errors: Vec::new(),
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

    /// The error that a GPU with nothing but minimal ES 1.00 would give, if it would.
    pub fn strict_error(&self) -> Option<Error> {
        let problems = [&self.obstacles, &self.syntax_errors];
        let problems = problems.into_iter().find(|it| !it.is_empty())?;
        let log: Vec<_> = problems.iter().map(|it| self.source.describe(it)).collect();
        Some(self.source.compile_error(log.join("\n")))
    }

    /// The error for a failed compilation, in terms of the user's file, lines and names. Where the
    /// driver stumbles on an obstacle, the remedy comes first.
    pub fn compile_error(&self, driver_log: &str) -> Error {
        let name = self.source.name();
        let entries = driver_log
            .lines()
            .map(|it| it.trim_matches(|c: char| c <= ' '));
        let (mut log, mut obstacles) = (Vec::new(), self.obstacles.clone());
        for entry in entries.filter(|entry| !entry.is_empty()).map(user_name) {
            let Some((line, message)) = parse_entry(&entry) else {
                log.push(format!("{name}: {entry}"));
                continue;
            };
            let Some(line) = self.origin(line) else {
                log.push(format!("{name}: {message}"));
                continue;
            };
            let here = obstacles.extract_if(.., |obstacle| obstacle.line == line);
            log.extend(here.map(|obstacle| self.source.describe(&obstacle)));
            log.push(self.source.locate(line, message));
        }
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
