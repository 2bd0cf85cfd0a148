//! A shader's text as the user wrote it, and messages that point into it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::token::is_blank;
use crate::{Error, Result, files, limits};

/// How much of a line a message quotes, in characters. Minified shaders are one long line.
const QUOTED_CHARACTERS: usize = 200;

/// One of a program's two shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShaderStage {
    /// Places each vertex: a `.vsh` file.
    Vertex,
    /// Colours each pixel: a `.fsh` file.
    Fragment,
}

/// The text of one shader, with a name for messages.
///
/// It may be saved or pasted in the usual ways: with a byte order mark, any line endings,
/// no-break spaces, or comments in any encoding that keeps ASCII as it is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ShaderSource {
    name: Arc<str>,
    text: Arc<str>,
    line_starts: Arc<[usize]>,
}

impl ShaderSource {
    /// A shader from memory. Messages call it `name`.
    pub fn new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        let text = String::from_utf8_lossy(bytes.as_ref())
            .trim_end_matches('\0')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        // Past the limit the text is refused, so its lines are never quoted.
        let line_ends = text.match_indices('\n').take(limits::SHADER_BYTES as usize);
        let line_starts = std::iter::once(0).chain(line_ends.map(|(at, _)| at + 1));
        Self {
            name: name.into().into(),
            line_starts: line_starts.collect(),
            text: text.into(),
        }
    }

    /// Reads a shader from a file. Messages call it by its path.
    pub fn with_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = files::read(path)?;
        let name = path.display().to_string();
        check_size(&name, bytes.len())?;
        Ok(Self::new(name, bytes))
    }

    /// The name that messages give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, unless it is longer than [`limits::SHADER_BYTES`].
    pub(super) fn text(&self) -> Result<&str> {
        check_size(&self.name, self.text.len())?;
        Ok(&self.text)
    }

    /// A line, counted from 1, made fit to print.
    pub(super) fn quote(&self, line: u32) -> String {
        let start = (line as usize).checked_sub(1);
        let Some(&start) = start.and_then(|index| self.line_starts.get(index)) else {
            return String::new();
        };
        let plain = |c: char| {
            if is_blank(c) || c.is_control() {
                ' '
            } else {
                c
            }
        };
        let characters = self.text[start..].chars().take_while(|&c| c != '\n');
        let quoted: String = characters.take(QUOTED_CHARACTERS).map(plain).collect();
        quoted.trim().to_owned()
    }

    /// `message`, with the place it is about and the text there.
    pub(super) fn locate(&self, line: u32, message: impl fmt::Display) -> String {
        format!("{}:{line}: {message}\n    {}", self.name, self.quote(line))
    }

    pub(super) fn compile_error(&self, log: String) -> Error {
        let file = self.name.to_string();
        Error::ShaderCompile { file, log }
    }

    pub(super) fn describe(&self, problem: &Problem) -> String {
        self.locate(problem.line, format_args!("error: {}", problem.message))
    }

    pub(super) fn error(&self, problem: &Problem) -> Error {
        self.compile_error(self.describe(problem))
    }
}

impl fmt::Debug for ShaderSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ShaderSource").field(&self.name).finish()
    }
}

fn check_size(name: &str, bytes: usize) -> Result<()> {
    let what = format_args!("the size of the shader {name} in bytes");
    Error::check_limit(what, bytes as u64, limits::SHADER_BYTES)
}

/// Something wrong with one line of a source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Problem {
    pub line: u32,
    pub message: String,
}

impl Problem {
    pub fn new(line: u32, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { line, message }
    }
}
