//! The custom properties that Tiled lets an author put on almost anything.

use std::collections::BTreeMap;

/// Custom properties by name. Each is kept as text, and read as the type that the caller expects.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(alias("getProperty", "getPropertyNamed"))]
pub struct TMXProperties {
    pub(super) values: BTreeMap<String, String>,
    pub(super) classes: BTreeMap<String, TMXProperties>,
}

impl TMXProperties {
    pub(super) const NONE: &Self = &Self {
        values: BTreeMap::new(),
        classes: BTreeMap::new(),
    };

    /// A property as the file spells it.
    #[doc(alias = "asString")]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    /// A property that is a number.
    #[doc(alias("asInt", "asFloat", "asDouble"))]
    pub fn number(&self, name: &str) -> Option<f64> {
        let number: f64 = self.get(name)?.trim().parse().ok()?;
        number.is_finite().then_some(number)
    }

    /// Whether there is such a property, and it is neither `0` nor `false` in any letter case.
    #[doc(alias = "asBool")]
    pub fn is_true(&self, name: &str) -> bool {
        self.get(name).is_some_and(is_true)
    }

    /// The members of a property whose type is a class.
    pub fn class(&self, name: &str) -> Option<&Self> {
        self.classes.get(name)
    }

    /// Every property that is not a class, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.values.iter()).map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

pub(super) fn is_true(text: &str) -> bool {
    let text = text.trim();
    text != "0" && !text.eq_ignore_ascii_case("false")
}
