//! What a font's name asks for, and which families may stand in.

use fontdb::{FaceInfo, Stretch};

/// Each group's families stand in for one another, in this order. Names are [`normalised`].
const SANS_SERIF: &[&str] = &[
    "arial",
    "helvetica",
    "liberationsans",
    "arimo",
    "roboto",
    "helveticaneue",
    "segoeui",
    "notosans",
    "dejavusans",
    "droidsans",
    "freesans",
];
const SERIF: &[&str] = &[
    "timesnewroman",
    "times",
    "liberationserif",
    "tinos",
    "georgia",
    "notoserif",
    "dejavuserif",
    "droidserif",
    "freeserif",
];
const MONOSPACE: &[&str] = &[
    "couriernew",
    "courier",
    "liberationmono",
    "cousine",
    "consolas",
    "menlo",
    "monaco",
    "dejavusansmono",
    "notosansmono",
    "droidsansmono",
    "freemono",
];

/// The systems' own Chinese, Japanese and Korean fonts.
const EAST_ASIAN: &[&str] = &[
    "microsoftyahei",
    "pingfangsc",
    "hiraginosansgb",
    "heitisc",
    "notosanscjksc",
    "notosanssc",
    "sourcehansanssc",
    "wenquanyimicrohei",
    "droidsansfallback",
    "yugothic",
    "hiraginosans",
    "malgungothic",
    "applesdgothicneo",
];

/// Names that ask for any family of a kind.
const GENERIC: [(&str, &[&str]); 5] = [
    ("", SANS_SERIF),
    ("sans", SANS_SERIF),
    ("sansserif", SANS_SERIF),
    ("serif", SERIF),
    ("monospace", MONOSPACE),
];

/// The words that may follow a family in a font's name. A word comes before any that it ends in.
const STYLE_WORDS: [(&str, Restyle); 15] = [
    ("semibold", |it| it.weight = 600),
    ("extrabold", |it| it.weight = 800),
    ("bold", |it| it.weight = 700),
    ("black", |it| it.weight = 900),
    ("medium", |it| it.weight = 500),
    ("extralight", |it| it.weight = 200),
    ("light", |it| it.weight = 300),
    ("thin", |it| it.weight = 100),
    ("italic", |it| it.is_italic = true),
    ("oblique", |it| it.is_italic = true),
    ("condensed", |it| it.stretch = Stretch::Condensed),
    ("narrow", |it| it.stretch = Stretch::Condensed),
    ("regular", |_| {}),
    // As in the PostScript name TimesNewRomanPS-BoldMT.
    ("mt", |_| {}),
    ("ps", |_| {}),
];

type Restyle = fn(&mut Style);

/// Which member of a family.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Style {
    pub weight: u16,
    is_italic: bool,
    stretch: Stretch,
}

impl Style {
    const REGULAR: Self = Self {
        weight: 400,
        is_italic: false,
        stretch: Stretch::Normal,
    };

    /// Orders faces from the most alike: by width, then slant, then weight.
    pub fn distance(self, face: &FaceInfo) -> impl Ord + use<> {
        (
            (self.stretch.to_number()).abs_diff(face.stretch.to_number()),
            self.is_italic == (face.style == fontdb::Style::Normal),
            self.weight.abs_diff(face.weight.0),
        )
    }
}

/// One way to read a font's name.
pub(super) struct Reading {
    pub family: String,
    pub style: Style,
}

/// A font's name as a game spells it: a family, perhaps with a style, or a PostScript name.
pub(super) struct Request {
    /// Those with more taken for the style come later.
    shortened: Vec<Reading>,
    whole: Reading,
}

impl Request {
    pub fn new(name: &str) -> Self {
        let whole = Reading {
            family: normalised(name),
            style: Style::REGULAR,
        };
        let (mut rest, mut style) = (whole.family.as_str(), whole.style);
        let shortened = std::iter::from_fn(|| {
            let mut words = STYLE_WORDS.iter();
            let apply;
            (rest, apply) =
                words.find_map(|(word, apply)| Some((rest.strip_suffix(word)?, apply)))?;
            apply(&mut style);
            let family = rest.to_owned();
            Some(Reading { family, style })
        });
        let shortened = shortened.take(STYLE_WORDS.len()).collect();
        Self { shortened, whole }
    }

    /// The whole name as a family first, and then with more and more of its end as a style.
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        [&self.whole].into_iter().chain(&self.shortened)
    }

    pub fn post_script_name(&self) -> &str {
        &self.whole.family
    }

    pub fn style(&self) -> Style {
        self.shortest().style
    }

    /// Whether it names a kind of family, so that a stand-in is what was asked for.
    pub fn is_generic(&self) -> bool {
        GENERIC.iter().any(|it| it.0 == self.shortest().family)
    }

    /// The families that look most like the one that is named.
    pub fn similar_families(&self) -> &'static [&'static str] {
        let family = self.shortest().family.as_str();
        let generic = GENERIC.iter().find(|it| it.0 == family).map(|it| it.1);
        let listed = [SERIF, MONOSPACE]
            .into_iter()
            .find(|it| it.contains(&family));
        generic.or(listed).unwrap_or(SANS_SERIF)
    }

    fn shortest(&self) -> &Reading {
        self.shortened.last().unwrap_or(&self.whole)
    }
}

/// The families that are tried first for a missing character.
pub(super) fn preferred_fallbacks() -> impl Iterator<Item = &'static str> {
    SANS_SERIF.iter().chain(EAST_ASIAN).copied()
}

/// A name in lower case, without spaces or punctuation.
pub(super) fn normalised(name: &str) -> String {
    let letters = name.chars().filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
