//! Test results as a page for people and as JUnit XML for CI servers.

mod html;
mod junit;

use std::path::Path;
use std::{fmt, fs};

use super::{Comparison, ExpectedPicture, SceneResult, Verdict};
use crate::{Error, Image, PixelSize, Result, files};

/// The results of a run. It prints as one line of totals.
#[derive(Clone, Debug, Default)]
pub struct Report {
    results: Vec<SceneResult>,
}

impl Report {
    /// The name of the page in a report's folder.
    pub const HTML_FILE: &str = "index.html";
    /// The name of the JUnit file in a report's folder.
    pub const JUNIT_FILE: &str = "junit.xml";

    /// Adds a result.
    pub fn push(&mut self, result: SceneResult) {
        self.results.push(result);
    }

    /// The worst verdict. A run with no scenes has failed.
    pub fn verdict(&self) -> Verdict {
        let verdicts = self.results.iter().map(|it| it.verdict);
        verdicts.max().unwrap_or(Verdict::Failed)
    }

    /// Writes one self-contained page and the JUnit XML into `folder`, which is made if need be.
    pub fn save_to_folder(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder).map_err(|error| Error::io(folder, error))?;
        let (page, xml) = (html::Page(self), junit::Xml(self));
        files::write(&folder.join(Self::HTML_FILE), page.to_string().as_bytes())?;
        files::write(&folder.join(Self::JUNIT_FILE), xml.to_string().as_bytes())
    }

    /// The results in runs of one API each.
    fn runs(&self) -> impl Iterator<Item = &[SceneResult]> {
        self.results.chunk_by(|a, b| a.api == b.api)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.results.is_empty() {
            return f.write_str("FAILED: no scene files (*.json) were found");
        }
        let count = |verdict| count(&self.results, verdict);
        let (passed, failed) = (count(Verdict::Passed), count(Verdict::Failed));
        write!(f, "{passed} passed, {failed} failed")?;
        for (verdict, word) in [(Verdict::Broken, "broken"), (Verdict::Updated, "updated")] {
            if count(verdict) > 0 {
                write!(f, ", {} {word}", count(verdict))?;
            }
        }
        Ok(())
    }
}

fn count(results: &[SceneResult], verdict: Verdict) -> usize {
    results.iter().filter(|it| it.verdict == verdict).count()
}

/// The pictures that the page shows for one result, kept encoded as there may be thousands.
#[derive(Clone, Debug)]
pub(super) struct Exhibits {
    pictures: Vec<Exhibit>,
    comparison: Option<Comparison>,
}

#[derive(Clone, Debug)]
struct Exhibit {
    caption: &'static str,
    size: PixelSize,
    png: Vec<u8>,
}

impl Exhibits {
    pub fn new(actual: &Image, compared: Option<&(ExpectedPicture, Comparison)>) -> Result<Self> {
        let exhibit = |caption, image: &Image| -> Result<_> {
            let (size, png) = (image.size(), image.to_png()?);
            Ok(Exhibit { caption, size, png })
        };
        let pictures = match compared {
            Some((expected, found)) if !found.matches() || found.differing_pixels > 0 => vec![
                exhibit("expected", expected.image())?,
                exhibit("actual", actual)?,
                exhibit("diff", &expected.diff(actual, found.tolerance)?)?,
            ],
            _ => vec![exhibit("actual", actual)?],
        };
        Ok(Self {
            pictures,
            comparison: compared.map(|it| it.1),
        })
    }
}

/// Text with its control characters spelled out, apart from line feeds and tabs. A terminal would
/// obey them, and XML cannot hold them at all.
pub fn printable(text: &str) -> String {
    let mut printed = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => printed.push(character),
            '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => {
                printed.extend(character.escape_default());
            }
            _ => printed.push(character),
        }
    }
    printed
}

/// Text that stays text in an element or a quoted attribute, in HTML and in XML.
fn escaped(text: impl fmt::Display) -> String {
    quick_xml::escape::escape(printable(&text.to_string())).into_owned()
}
