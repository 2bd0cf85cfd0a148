//! Reading a property list, XML or binary, within a limit.

use std::io::Cursor;

use plist::Value;
use plist::stream::{Event, Reader};

use crate::assets::Asset;
use crate::{Error, Result, limits};

/// How much text weighs as much as one more value.
const BYTES_PER_VALUE: u64 = 64;

/// Far deeper than any tool writes, and shallow enough to walk by recursion.
const DEEPEST: u64 = 128;

pub(super) fn read(file: &Asset) -> Result<Value> {
    let bytes = file.bytes()?;
    parse(file, &bytes).or_else(|error| {
        let text = bytes.utf8_chunks().next().map_or("", |it| it.valid());
        match error {
            Error::Format { .. } => parse(file, numbers_as_text(text).as_bytes()).or(Err(error)),
            _ => Err(error),
        }
    })
}

/// cocos2d-x takes any text for a number, so tools get away with `<integer>1.0</integer>`. As text,
/// such a value troubles only a reader that needs it.
fn numbers_as_text(xml: &str) -> String {
    let tags = [
        ("<integer>", "<string>"),
        ("</integer>", "</string>"),
        ("<real>", "<string>"),
        ("</real>", "</string>"),
    ];
    (tags.iter()).fold(xml.to_owned(), |xml, (from, to)| xml.replace(from, to))
}

fn parse(file: &Asset, bytes: &[u8]) -> Result<Value> {
    let mut watch = Watch::default();
    let events = Reader::new(Cursor::new(bytes)).take_while(|event| {
        // Whatever follows the outermost value is junk.
        let is_past_the_end = watch.values > 0 && watch.depth == 0;
        event.iter().for_each(|event| watch.note(event));
        !is_past_the_end && watch.values <= limits::SHEET_VALUES && watch.depth <= DEEPEST
    });
    let value = Value::from_events(events);
    let values = format_args!("the number of values in {file}");
    Error::check_limit(values, watch.values, limits::SHEET_VALUES)?;
    Error::check_limit(format_args!("the nesting of {file}"), watch.depth, DEEPEST)?;
    value.map_err(|error| {
        if let Some(slip) = slip_in(bytes) {
            return Error::format(file, slip);
        }
        // Reading from memory fails only at the end.
        let error = match error.is_io() {
            true => "it ends too soon".to_owned(),
            false => error.to_string(),
        };
        let problem = match watch.entry {
            Some(entry) => format!("cut short or damaged in or after `{entry}`: {error}"),
            None => format!("cut short, or not a property list in UTF-8 XML or binary: {error}"),
        };
        Error::format(file, problem)
    })
}

/// Names the faults that come of a sprite's file name being pasted into XML as it is.
fn slip_in(file: &[u8]) -> Option<String> {
    if !file.windows(6).any(|it| it == b"<plist") {
        return None;
    }
    let is_bare = |after: &str| {
        let name = after.trim_start_matches(|it: char| it.is_alphanumeric() || it == '#');
        !name.starts_with(';')
    };
    let mut lines = (1..).zip(file.split(|&byte| byte == b'\n'));
    lines.find_map(|(number, line)| {
        let problem = match str::from_utf8(line) {
            Err(_) => "this is not UTF-8 text; save the file as UTF-8",
            Ok(text) if text.split('&').skip(1).any(is_bare) => "write a bare `&` as `&amp;`",
            Ok(_) => return None,
        };
        Some(format!("line {number}: {problem}"))
    })
}

/// Follows the parser, to say where it stopped, and to stop it when a small binary file unfolds
/// into a huge tree by sharing its objects.
#[derive(Default)]
struct Watch {
    values: u64,
    depth: u64,
    last_string: String,
    /// The key of the dictionary that was opened last.
    entry: Option<String>,
}

impl Watch {
    fn note(&mut self, event: &Event<'_>) {
        match event {
            Event::StartArray(_) | Event::StartDictionary(_) => self.depth += 1,
            Event::EndCollection => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        let extra = match event {
            Event::String(text) => {
                text.as_ref().clone_into(&mut self.last_string);
                text.len() as u64 / BYTES_PER_VALUE
            }
            Event::Data(bytes) => bytes.len() as u64 / BYTES_PER_VALUE,
            // Room for the declared length is set aside before any of it is read.
            Event::StartArray(length) => length.unwrap_or(0),
            Event::StartDictionary(length) => {
                self.entry =
                    Some(std::mem::take(&mut self.last_string)).filter(|it| !it.is_empty());
                length.unwrap_or(0)
            }
            _ => 0,
        };
        self.values += 1 + extra;
    }
}
