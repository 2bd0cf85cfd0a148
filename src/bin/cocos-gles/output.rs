//! Printing that survives a closed pipe, and that a file's contents cannot turn into terminal codes.

use std::fmt::Display;
use std::io::{Write, stderr, stdout};

use cocos_gles::fidelity::printable;

/// Sends the library's warnings to standard error. `RUST_LOG` asks for more, or for none.
pub fn show_log() {
    let filter = env_logger::Env::default().default_filter_or("cocos_gles=warn");
    env_logger::Builder::from_env(filter)
        .format(|stream, record| {
            let level = match record.level() {
                log::Level::Warn => "warning".to_owned(),
                level => level.as_str().to_lowercase(),
            };
            print_to(stream, format_args!("{level}: {}", record.args()));
            Ok(())
        })
        .init();
}

/// Prints a line of results.
pub fn say(text: impl Display) {
    print_to(stdout(), text);
}

/// Prints a line on standard error.
pub fn complain(text: impl Display) {
    print_to(stderr(), text);
}

/// Sets the lines after the first in from the margin.
pub fn hanging(text: impl Display) -> String {
    text.to_string().replace('\n', "\n    ")
}

fn print_to(mut stream: impl Write, text: impl Display) {
    // With no reader left, the files and the exit status are still wanted.
    writeln!(stream, "{}", printable(&text.to_string())).ok();
}
