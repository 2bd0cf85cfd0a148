//! Telling a `.csb` layout from Cocos Studio's other files.

use super::flat_buffer::Buffer;
use super::schema::{Document, NodeTree};
use crate::{Error, Result};

/// The version of the format, which Studio has written ever since 2.1.
const VERSION: &str = "2.1.0.0";

const REMEDY: &str = "publish the project as .csb with Cocos Studio 2.1 or later";

/// Refuses Studio's other formats by name.
pub fn buffer<'a>(name: &'a str, bytes: &'a [u8]) -> Result<Buffer<'a>> {
    match other_format(bytes) {
        Some(problem) => Err(Error::format(name, problem)),
        None => Ok(Buffer::new(name, bytes)),
    }
}

fn other_format(bytes: &[u8]) -> Option<String> {
    // A layout starts with a small offset, so it has a zero where text has none.
    if bytes.iter().take(4).any(|&byte| byte == 0) {
        return None;
    }
    let holds = |word: &[u8]| bytes.windows(word.len()).any(|it| it == word);
    let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let format = match start.trim_ascii_start() {
        _ if holds(b"armature_data") => {
            return Some("this is an Armature animation, which is not supported".into());
        }
        [b'{', ..] => "Cocos Studio's JSON form",
        [b'<', ..] => "XML, such as the editor's own .csd file",
        start
            if start
                .get(..5)
                .is_some_and(|it| it.eq_ignore_ascii_case(b"cocos")) =>
        {
            "the older binary form, of Cocos Studio 1's layouts and Armature animations"
        }
        _ => return None,
    };
    Some(format!(
        "this is {format}, which is not supported; {REMEDY}"
    ))
}

/// The file's top table and its root node, if the file has the right version.
pub fn open<'a>(buffer: &'a Buffer<'a>) -> Result<(Document<'a>, NodeTree<'a>)> {
    let document: Document = buffer.root();
    let refuse = |problem: &str| Error::format(buffer.name(), format_args!("{problem}; {REMEDY}"));
    if let Some(version) = document.version().filter(|it| it != VERSION) {
        let is_version =
            (1..32).contains(&version.len()) && version.bytes().all(|byte| byte.is_ascii_graphic());
        return Err(refuse(&match is_version {
            true => format!("its format has version {version}, and only {VERSION} is supported"),
            false => "it has no version, so it is corrupted or from Cocos Studio 2.0".into(),
        }));
    }
    let root = document.root();
    buffer.check()?;
    Ok((document, root.ok_or_else(|| refuse("it holds no layout"))?))
}

/// The size of a layout's root. It is zero unless the layout is a scene or a layer.
#[cfg(feature = "fidelity")]
pub fn stage_size(name: &str, bytes: &[u8]) -> Result<crate::Size> {
    let buffer = buffer(name, bytes)?;
    let size = super::nodes::common_options(open(&buffer)?.1).size();
    buffer.check().map(|()| size)
}
