//! Reading a property list, XML or binary, within a limit.

use std::io::Cursor;

use plist::Value;
use plist::stream::{Event, Reader};

use crate::assets::Asset;
use crate::{Error, Result, limits};

/// How much text weighs as much as one more value.
const BYTES_PER_VALUE: u64 = 64;

pub(super) fn read(file: &Asset) -> Result<Value> {
    let mut watch = Watch::default();
    let events = Reader::new(Cursor::new(file.bytes()?)).take_while(|event| {
        event.iter().for_each(|event| watch.note(event));
        watch.values <= limits::SHEET_VALUES
    });
    let value = Value::from_events(events);
    let values = format_args!("the number of values in {file}");
    Error::check_limit(values, watch.values, limits::SHEET_VALUES)?;
    value.map_err(|error| {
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

/// Follows the parser, to say where it stopped, and to stop it when a small binary file unfolds
/// into a huge tree by sharing its objects.
#[derive(Default)]
struct Watch {
    values: u64,
    last_string: String,
    /// The key of the dictionary that was opened last.
    entry: Option<String>,
}

impl Watch {
    fn note(&mut self, event: &Event<'_>) {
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
