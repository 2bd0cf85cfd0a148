//! JUnit XML: a suite for each API, and a case for each scene.

use std::fmt::{self, Display, Formatter};

use super::{Bases, Report, count, escaped, name_and_message};
use crate::fidelity::{SceneResult, Verdict};

pub(super) struct Xml<'a>(pub &'a Report, pub &'a Bases);

impl Display for Xml<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        let all = totals(&self.0.results);
        writeln!(f, r#"<testsuites name="cocos-gles" {all}>"#)?;
        for run in self.0.runs() {
            let (api, driver) = (run[0].api, escaped(&run[0].driver));
            writeln!(f, r#"  <testsuite name="{api}" {}>"#, totals(run))?;
            let property = format_args!(r#"<property name="driver" value="{driver}"/>"#);
            writeln!(f, "    <properties>{property}</properties>")?;
            run.iter().try_for_each(|result| case(f, result, self.1))?;
            writeln!(f, "  </testsuite>")?;
        }
        writeln!(f, "</testsuites>")
    }
}

fn totals(results: &[SceneResult]) -> String {
    let [failures, errors] = [Verdict::Failed, Verdict::Broken].map(|it| count(results, it));
    let tests = results.len();
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#)
}

fn case(f: &mut Formatter<'_>, result: &SceneResult, bases: &Bases) -> fmt::Result {
    let ([name, message], api) = (name_and_message(result, bases), result.api);
    let summary = message.lines().next().unwrap_or_default();
    writeln!(f, r#"    <testcase name="{name}" classname="{api}">"#)?;
    match result.verdict {
        Verdict::Passed | Verdict::Updated => {
            writeln!(f, "      <system-out>{message}</system-out>")
        }
        Verdict::Failed => writeln!(
            f,
            r#"      <failure message="{summary}">{message}</failure>"#
        ),
        Verdict::Broken => writeln!(f, r#"      <error message="{summary}">{message}</error>"#),
    }?;
    writeln!(f, "    </testcase>")
}
