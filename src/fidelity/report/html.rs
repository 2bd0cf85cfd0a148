//! One page with its style, script and pictures inside it. Failures come first, unfolded.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Bases, Exhibit, Exhibits, Report, escaped, name_and_message};
use crate::PixelSize;
use crate::fidelity::{SceneResult, Verdict};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
const HOW_TO_ACCEPT: &str = "If the new pictures are right, accept them: run the same \
    <code>cocos-gles test</code> again with <code>--update</code>, and commit what it writes. \
    To accept only one, name its scene file in place of the folder.";

pub(super) struct Page<'a>(pub &'a Report, pub &'a Bases);

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let report = self.0;
        writeln!(
            f,
            r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>cocos-gles: {report}</title>
<style>{STYLE}</style>
<h1>{report}</h1>
<dl>"#
        )?;
        for run in report.runs() {
            let (api, driver) = (run[0].api, escaped(&run[0].driver));
            writeln!(f, "<dt>{api}</dt><dd>{driver}</dd>")?;
        }
        writeln!(
            f,
            "</dl>\n<p>In a diff, <b>magenta</b> pixels differ and dark blue ones are off within \
             the tolerance. Click a picture to zoom in on that spot; the arrow keys then scroll it.</p>"
        )?;
        if report
            .results
            .iter()
            .any(|it| it.verdict == Verdict::Failed)
        {
            writeln!(f, "<p>{HOW_TO_ACCEPT}</p>")?;
        }
        let mut results: Vec<_> = report.results.iter().collect();
        results.sort_by_key(|it| Reverse(it.verdict));
        results
            .into_iter()
            .try_for_each(|it| section(f, it, self.1))?;
        writeln!(f, "<script>{SCRIPT}</script>\n</html>")
    }
}

fn section(f: &mut Formatter<'_>, result: &SceneResult, bases: &Bases) -> fmt::Result {
    let (verdict, api) = (result.verdict, result.api);
    let [name, message] = name_and_message(result, bases);
    let class = verdict.to_string().to_lowercase();
    let comparison = result.exhibits.as_ref().and_then(|it| it.comparison);
    let is_suspect = verdict != Verdict::Passed || comparison.is_some_and(|it| it.patch.is_some());
    let open = if is_suspect { " open" } else { "" };
    writeln!(
        f,
        r#"<details class="{class}"{open}>
<summary><span class="verdict">{verdict}</span> {name} <small>{api}</small></summary>
<pre>{message}</pre>"#
    )?;
    if let Some(exhibits) = &result.exhibits {
        viewer(f, exhibits)?;
    }
    writeln!(f, "</details>")
}

fn viewer(f: &mut Formatter<'_>, exhibits: &Exhibits) -> fmt::Result {
    let [x, y] = exhibits.comparison.map_or([0, 0], |it| it.worst_pixel);
    writeln!(f, r#"<div class="viewer" data-x="{x}" data-y="{y}">"#)?;
    write!(f, r#"<nav>zoom <button value="0">fit</button>"#)?;
    for zoom in [1, 2, 4, 8, 16] {
        write!(f, r#" <button value="{zoom}">{zoom}×</button>"#)?;
    }
    writeln!(f, "</nav>")?;
    for Exhibit { caption, size, png } in &exhibits.pictures {
        let (PixelSize { width, height }, data) = (size, BASE64_STANDARD.encode(png));
        writeln!(
            f,
            r#"<figure><figcaption>{caption}</figcaption>
<div class="pane" tabindex="0" role="group" aria-label="{caption}">
<img alt="{caption}" width="{width}" height="{height}" src="data:image/png;base64,{data}">
</div></figure>"#
        )?;
    }
    writeln!(f, "</div>")
}
