//! Telling a page's visitor why there is no game to see.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::CANVAS_ID;
use crate::platform::canvas::document;

/// A page may have an element of this id, to say that the game is loading. Otherwise one is made
/// when there is something to say.
const NOTICE_ID: &str = "cocos-gles-status";

const STYLE: &str = "margin: 0; padding: 1em; background: #222; color: #fff; font: 16px/1.4 sans-serif; \
     white-space: pre-wrap; overflow-wrap: anywhere";

/// Shows `text`, if there is a page to show it in.
pub(super) fn show(text: &str) {
    if let Some(notice) = find().or_else(insert) {
        notice.set_text_content(Some(text));
        notice.set_hidden(false);
    }
}

pub(super) fn hide() {
    if let Some(notice) = find() {
        notice.set_hidden(true);
    }
}

pub(super) fn is_shown() -> bool {
    find().is_some_and(|notice| !notice.hidden())
}

fn find() -> Option<HtmlElement> {
    let element = document().ok()?.get_element_by_id(NOTICE_ID);
    element?.dyn_into().ok()
}

fn insert() -> Option<HtmlElement> {
    let document = document().ok()?;
    let notice: Element = document.create_element("p").ok()?;
    for (name, value) in [("id", NOTICE_ID), ("role", "alert"), ("style", STYLE)] {
        notice.set_attribute(name, value).ok()?;
    }
    match document.get_element_by_id(CANVAS_ID) {
        Some(canvas) => canvas.before_with_node_1(&notice).ok()?,
        None => document.body()?.append_with_node_1(&notice).ok()?,
    }
    notice.dyn_into().ok()
}
