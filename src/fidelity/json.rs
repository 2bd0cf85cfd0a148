//! JSON read one value at a time, so that any complaint can point into the file.
//!
//! A [`Value`] is a slice of the document's text. Its line, column and path are worked out from
//! that slice's offset, and only when there is an error to report.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::nearest;
use crate::{Error, Result, limits};

/// The text of a JSON file, and its name for errors.
#[derive(Debug)]
pub(super) struct Document {
    name: String,
    text: String,
}

impl Document {
    pub fn new(name: impl Into<String>, bytes: &[u8]) -> Result<Self> {
        let name = name.into();
        let size = format_args!("the size of {name} in bytes");
        Error::check_limit(size, bytes.len() as u64, limits::SCENE_BYTES)?;
        let text = str::from_utf8(bytes)
            .map_err(|error| Error::format(&name, format_args!("not UTF-8 text ({error})")))?;
        let text = text.trim_start_matches('\u{feff}').to_owned();
        Ok(Self { name, text })
    }

    /// Checks the syntax of the whole file.
    pub fn root(&self) -> Result<Value<'_>> {
        let invalid = |error| Error::format(&self.name, format_args!("not valid JSON: {error}"));
        Ok(self.value(serde_json::from_str(&self.text).map_err(invalid)?))
    }

    fn value<'a>(&'a self, raw: &'a RawValue) -> Value<'a> {
        Value {
            document: self,
            text: raw.get(),
        }
    }
}

/// A value of any kind, not yet interpreted.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    document: &'a Document,
    text: &'a str,
}

impl<'a> Value<'a> {
    /// An error that says where this value is.
    pub fn error(self, problem: impl Display) -> Error {
        let before = &self.document.text[..self.offset()];
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        let path = self.path().unwrap_or_else(|| "the top level".into());
        let problem = format_args!("line {line}, column {column}, at {path}: {problem}");
        Error::format(&self.document.name, problem)
    }

    /// Lays the blame for a failure on this value.
    pub fn blame<T>(self, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.error(error))
    }

    /// An error that says what should have been here instead.
    pub fn expected(self, what: impl Display) -> Error {
        self.error(format_args!("expected {what}, found {}", self.excerpt()))
    }

    pub fn read<T: FromJson>(self) -> Result<T> {
        T::from_json(self)
    }

    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_text(self) -> bool {
        self.text.starts_with('"')
    }

    pub fn list(self) -> Result<Vec<Self>> {
        let items: Vec<&RawValue> = self.parse("a list")?;
        Ok(items.iter().map(|raw| self.document.value(raw)).collect())
    }

    /// A list of exactly `N` values, which errors describe as `shape`.
    pub fn tuple<T: FromJson, const N: usize>(self, shape: impl Display) -> Result<[T; N]> {
        let wrong = || self.expected(&shape);
        let items = self.list().ok().filter(|items| items.len() == N);
        let items: Result<Vec<T>> = items
            .ok_or_else(wrong)?
            .into_iter()
            .map(Self::read)
            .collect();
        items?.try_into().map_err(|_| wrong())
    }

    pub fn object(self) -> Result<Object<'a>> {
        let Members(members) = self.parse("an object")?;
        let mut entries: Vec<_> = (members.into_iter())
            .map(|(key, raw)| (key, self.document.value(raw)))
            .collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(Object {
            value: self,
            entries,
        })
    }

    /// A number inside `range`.
    pub fn number_in<T: Number>(self, range: RangeInclusive<T>) -> Result<T> {
        let number = self.text.parse().ok().and_then(T::exactly);
        number.filter(|it| range.contains(it)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.expected(format_args!("{} from {least} to {most}", T::KIND))
        })
    }

    /// The meaning of one of several names.
    pub fn choice<T: Copy>(self, kind: &str, choices: &[(&str, T)]) -> Result<T> {
        let name: String = self.read()?;
        let found = choices.iter().find(|(known, _)| *known == name);
        let found = found.ok_or_else(|| self.unknown(kind, &name, choices.iter().map(|it| it.0)));
        Ok(found?.1)
    }

    /// An error that offers the nearest of the `known` names.
    pub fn unknown<'k>(
        self,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Error {
        let advice = nearest(name, known).map(|it| format!("; the nearest is `{it}`"));
        let (name, advice) = (shortened(name), advice.unwrap_or_default());
        self.error(format_args!("unknown {kind} `{name}`{advice}"))
    }

    /// Refuses a count above one of the [`limits`].
    pub fn within(self, what: &str, count: u64, limit: u64) -> Result<()> {
        self.blame(Error::check_limit(what, count, limit))
    }

    fn parse<T: Deserialize<'a>>(self, what: &str) -> Result<T> {
        serde_json::from_str(self.text).map_err(|_| self.expected(what))
    }

    fn offset(self) -> usize {
        self.text.as_ptr().addr() - self.document.text.as_ptr().addr()
    }

    fn contains(self, other: Self) -> bool {
        (self.offset()..self.offset() + self.text.len()).contains(&other.offset())
    }

    /// The way down from the root, as `nodes[2].effect.width`.
    fn path(self) -> Option<String> {
        let (mut at, mut path) = (self.document.root().ok()?, String::new());
        while at.offset() != self.offset() {
            if at.is_list() {
                let mut items = at.list().ok()?.into_iter().enumerate();
                let (index, item) = items.find(|(_, item)| item.contains(self))?;
                (at, path) = (item, format!("{path}[{index}]"));
            } else {
                let mut entries = at.object().ok()?.entries.into_iter();
                let (key, value) = entries.find(|(_, value)| value.contains(self))?;
                (at, path) = (value, format!("{path}.{}", shortened(&key)));
            }
        }
        path.strip_prefix('.').map(str::to_owned)
    }

    fn excerpt(self) -> String {
        let words: Vec<_> = self.text.split_whitespace().take(EXCERPT_LENGTH).collect();
        shortened(&words.join(" "))
    }
}

const EXCERPT_LENGTH: usize = 60;

fn shortened(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// One kind of object among several: its name, its own keys, and what to do with it.
pub(super) type Variant<T> = (&'static str, &'static [&'static str], T);

/// An object, with its entries sorted by key.
pub(super) struct Object<'a> {
    pub value: Value<'a>,
    entries: Vec<(String, Value<'a>)>,
}

impl<'a> Object<'a> {
    /// The entries of an object whose keys are the user's own names.
    pub fn entries(&self) -> Result<&[(String, Value<'a>)]> {
        match self.entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some([_, (_, second)]) => Err(second.error("this key is given twice")),
            _ => Ok(&self.entries),
        }
    }

    /// The entry of `table` that `key` names, after checking the object's keys against the
    /// `common` ones and that entry's own. With no `default`, `key` is required.
    pub fn variant<T: Copy>(
        &self,
        key: &str,
        default: Option<&str>,
        common: &[&str],
        table: &[Variant<T>],
    ) -> Result<T> {
        let names = || table.iter().map(|it| it.0);
        let Some(name) = self.optional::<String>(key)?.or(default.map(str::to_owned)) else {
            // The likeliest cause is that `key` itself is misspelled.
            let groups: Vec<_> = table.iter().map(|it| it.1).chain([common]).collect();
            self.allow(&groups)?;
            return Err(self.missing(key));
        };
        let Some(&(_, own, variant)) = table.iter().find(|it| it.0 == name) else {
            return Err(self.need(key)?.unknown(&format!("`{key}`"), &name, names()));
        };
        let Some((stranger, value)) = self.stranger(&[common, own])? else {
            return Ok(variant);
        };
        let mut error = value.unknown("key", stranger, [common, own].concat());
        let owner = table.iter().find(|it| it.1.contains(&stranger.as_str()));
        if let (Some((owner, ..)), Error::Format { problem, .. }) = (owner, &mut error) {
            *problem += &format!(" (`{owner}` has `{stranger}`, but this is `{name}`)");
        }
        Err(error)
    }

    /// The first entry whose key is in none of the groups.
    fn stranger(&self, groups: &[&[&str]]) -> Result<Option<&(String, Value<'a>)>> {
        let is_known = |key: &str| groups.iter().any(|group| group.contains(&key));
        Ok(self.entries()?.iter().find(|(key, _)| !is_known(key)))
    }

    /// Refuses any key that is in none of the groups.
    pub fn allow(&self, groups: &[&[&str]]) -> Result<()> {
        match self.stranger(groups)? {
            Some((key, value)) => Err(value.unknown("key", key, groups.concat())),
            None => Ok(()),
        }
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        let index = (self.entries).binary_search_by(|entry| entry.0.as_str().cmp(key));
        Some(self.entries[index.ok()?].1)
    }

    pub fn need(&self, key: &str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| self.missing(key))
    }

    fn missing(&self, key: &str) -> Error {
        self.value.error(format_args!("the key `{key}` is missing"))
    }

    pub fn optional<T: FromJson>(&self, key: &str) -> Result<Option<T>> {
        self.get(key).map(Value::read).transpose()
    }

    pub fn required<T: FromJson>(&self, key: &str) -> Result<T> {
        self.need(key)?.read()
    }

    /// Calls `set` with the key's value, if it has one.
    pub fn apply<T: FromJson, R>(&self, key: &str, set: impl FnOnce(T) -> R) -> Result<()> {
        self.optional(key)?.map(set);
        Ok(())
    }

    /// The items of a list that may be left out.
    pub fn items(&self, key: &str) -> Result<Vec<Value<'a>>> {
        self.get(key).map_or(Ok(Vec::new()), Value::list)
    }
}

/// Every member of an object. A map would silently drop a repeated key.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// A type with one spelling in JSON.
pub(super) trait FromJson: Sized {
    fn from_json(value: Value) -> Result<Self>;
}

impl FromJson for bool {
    fn from_json(value: Value) -> Result<Self> {
        value.parse("true or false")
    }
}

impl FromJson for String {
    fn from_json(value: Value) -> Result<Self> {
        value.parse("a string")
    }
}

impl FromJson for f32 {
    fn from_json(value: Value) -> Result<Self> {
        let number = value.text.parse().ok().filter(|it: &f32| it.is_finite());
        number.ok_or_else(|| value.expected("a finite number"))
    }
}

impl<T: FromJson, const N: usize> FromJson for [T; N] {
    fn from_json(value: Value) -> Result<Self> {
        value.tuple(format_args!("a list of {N} values"))
    }
}

/// A type that [`Value::number_in`] can read.
pub(super) trait Number: Copy + Display + PartialOrd {
    const KIND: &str;

    /// `None` if the type has no such value.
    fn exactly(number: f64) -> Option<Self>;
}

impl Number for f64 {
    const KIND: &str = "a number";

    fn exactly(number: f64) -> Option<Self> {
        Some(number)
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            const KIND: &str = "a whole number";

            // Scripts often write 255 as 255.0.
            fn exactly(number: f64) -> Option<Self> {
                Some(number as Self).filter(|&whole| f64::from(whole) == number)
            }
        }

        impl FromJson for $type {
            fn from_json(value: Value) -> Result<Self> {
                value.number_in(Self::MIN..=Self::MAX)
            }
        }
    )*};
}

whole_numbers!(u8, u32, i32);
