//! The options that every game and example can take.

use lexopt::prelude::*;

use super::{App, Output};
use crate::{Error, Result};

const USAGE: &str = "\
Options:
  --api gles2|gl2|gl3  the flavour of OpenGL (default: gles2, or what the system has)
  --screenshot FILE    open no window, and save the first frame as a PNG
  --help               print this";

impl App {
    /// Obeys the process's arguments: `--api gles2|gl2|gl3`, `--screenshot FILE`, and `--help`,
    /// which prints these and exits.
    ///
    /// With no display, [`run`](Self::run) then saves the first frame beside the executable, and
    /// prints where.
    pub fn with_command_line(mut self) -> Result<Self> {
        if let (Output::Window, Ok(program)) = (&self.output, std::env::current_exe()) {
            self.output = Output::WindowOr(program.with_extension("png"));
        }
        let misuse = |error| Error::Invalid(format!("{error}\n\n{USAGE}"));
        let mut arguments = lexopt::Parser::from_env();
        while let Some(argument) = arguments.next().map_err(misuse)? {
            self = match argument {
                Long("api") => {
                    let name = arguments.value().map_err(misuse)?;
                    self.with_api(Some(name.to_string_lossy().parse()?))
                }
                Long("screenshot") => self.with_screenshot(arguments.value().map_err(misuse)?),
                Long("help") | Short('h') => {
                    println!("{}\n\n{USAGE}", self.title);
                    std::process::exit(0);
                }
                other => return Err(misuse(other.unexpected())),
            };
        }
        Ok(self)
    }
}
