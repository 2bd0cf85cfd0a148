//! One page with its style, script and pictures inside it. Failures come first, unfolded.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Exhibit, Exhibits, Report, escaped};
use crate::PixelSize;
use crate::fidelity::{SceneResult, Verdict};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

pub(super) struct Page<'a>(pub &'a Report);

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let report = self.0;
        writeln!(
            f,
            r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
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
             the tolerance. Click a picture to zoom in on that spot.</p>"
        )?;
        let mut results: Vec<_> = report.results.iter().collect();
        results.sort_by_key(|it| Reverse(it.verdict));
        results.into_iter().try_for_each(|it| section(f, it))?;
        writeln!(f, "<script>{SCRIPT}</script>\n</html>")
    }
}

fn section(f: &mut Formatter<'_>, result: &SceneResult) -> fmt::Result {
    let (verdict, api) = (result.verdict, result.api);
    let (name, message) = (escaped(result.scene.display()), escaped(&result.message));
    let class = verdict.to_string().to_lowercase();
    let open = if verdict == Verdict::Passed {
        ""
    } else {
        " open"
    };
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
            r#"<figure><figcaption>{caption}</figcaption><div class="pane">
<img alt="{caption}" width="{width}" height="{height}" src="data:image/png;base64,{data}">
</div></figure>"#
        )?;
    }
    writeln!(f, "</div>")
}
