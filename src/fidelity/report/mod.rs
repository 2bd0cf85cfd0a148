//! Test results as a page for people and as JUnit XML for CI servers.

mod html;
mod junit;
mod paths;

use std::path::Path;
use std::{fmt, fs};

use super::protected::{Output, ProtectedFiles};
use super::{Comparison, ExpectedPicture, SceneResult, Verdict};
use crate::{Error, Image, PixelSize, Result, files};
use paths::Bases;
pub(super) use paths::common_folder;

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
    /// Neither replaces a file of one of the scenes.
    pub fn save_to_folder(&self, folder: &Path) -> Result<()> {
        let [page, xml] = [Self::HTML_FILE, Self::JUNIT_FILE].map(|name| folder.join(name));
        let files = self.results.iter().flat_map(|it| it.files.iter().cloned());
        let protected: ProtectedFiles = files.collect();
        protected.check(&page, Output::Other)?;
        protected.check(&xml, Output::Other)?;

        fs::create_dir_all(folder).map_err(|error| Error::io(folder, error))?;
        let scenes = self.results.iter().map(|it| it.scene.with_file_name(""));
        let scenes = common_folder(scenes.filter(|it| it.is_absolute()));
        let bases = Bases::new(scenes.into_iter().chain([folder.to_owned()]));
        files::write(&page, html::Page(self, &bases).to_string().as_bytes())?;
        files::write(&xml, junit::Xml(self, &bases).to_string().as_bytes())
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

/// A result's scene and message, as a report shows them.
fn name_and_message(result: &SceneResult, bases: &Bases) -> [String; 2] {
    [&*result.scene.to_string_lossy(), &result.message].map(|text| escaped(bases.shorten(text)))
}
