//! Leaving the browser its own keys. The game hears them too.
//!
//! winit cancels the default action of every key or of none, and arrows and Space must not scroll
//! the page. So its switch is turned off around each key that belongs to the browser.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, KeyboardEvent};
use winit::platform::web::WindowExtWebSys;
use winit::window::Window;

use crate::Result;
use crate::platform::canvas::script_error;

/// Call it once `window` has put its own listener on `canvas`.
pub(super) fn spare(canvas: &HtmlCanvasElement, window: &Rc<Window>) -> Result<()> {
    // A capturing listener runs before winit's, and the other after it.
    for is_before in [true, false] {
        let window = Rc::downgrade(window);
        let listener = Closure::<dyn Fn(KeyboardEvent)>::new(move |event: KeyboardEvent| {
            if let Some(window) = window.upgrade() {
                window.set_prevent_default(!(is_before && is_the_browsers(&event)));
            }
        });
        let listener = listener.into_js_value();
        canvas
            .add_event_listener_with_callback_and_bool(
                "keydown",
                listener.unchecked_ref(),
                is_before,
            )
            .map_err(script_error)?;
    }
    Ok(())
}

fn is_the_browsers(event: &KeyboardEvent) -> bool {
    let key = event.key();
    let is_function_key = key
        .strip_prefix('F')
        .is_some_and(|it| it.parse::<u8>().is_ok());
    // A game may fire with Control while it steers with these.
    let steers = key == " " || key.starts_with("Arrow");
    let is_chord = event.meta_key() || event.alt_key() || (event.ctrl_key() && !steers);
    key == "Tab" || is_function_key || is_chord
}
