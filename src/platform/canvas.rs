//! A canvas's WebGL 1 context, through its losses.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use wasm_bindgen::prelude::*;
use web_sys::{
    Document, Event, HtmlCanvasElement, WebGlContextAttributes, WebGlRenderingContext,
    WebglLoseContext,
};

use super::opening::{FreshContext, error};
use crate::gl::ContextOwner;
use crate::{Api, Error, Result};

const LOST_EVENT: &str = "webglcontextlost";
const NO_WEBGL: &str =
    "this browser offers no WebGL; turn on its graphics acceleration, or try another browser";

pub(super) fn document() -> Result<Document> {
    let document = web_sys::window().and_then(|window| window.document());
    document.ok_or_else(|| error("a canvas needs a page's main thread"))
}

pub(super) fn script_error(thrown: JsValue) -> Error {
    error(format_args!("{thrown:?}"))
}

/// A browser hands back the same object after a loss, so losses are counted to tell its lives apart.
pub(super) struct Canvas {
    pub element: HtmlCanvasElement,
    webgl: WebGlRenderingContext,
    losses: Rc<Cell<u64>>,
    on_loss: Closure<dyn Fn(Event)>,
}

impl Canvas {
    /// Takes over `element`, or a new canvas that is not in the page.
    pub fn new(api: Api, element: Option<HtmlCanvasElement>) -> Result<Rc<Self>> {
        if api != Api::Gles2 {
            return Err(error("a browser has no desktop OpenGL"));
        }
        let element = match element {
            Some(element) => element,
            None => (document()?.create_element("canvas").map_err(script_error)?).unchecked_into(),
        };
        let attributes = WebGlContextAttributes::new();
        // Blends may read it. A finished frame is made opaque.
        attributes.set_alpha(true);
        attributes.set_antialias(false);
        attributes.set_depth(false);
        attributes.set_stencil(true);
        let webgl = element.get_context_with_context_options("webgl", &attributes);
        let webgl = webgl.map_err(script_error)?;
        let webgl = webgl.ok_or_else(|| error(NO_WEBGL))?;

        let losses = Rc::new(Cell::new(0));
        let counter = Rc::clone(&losses);
        let on_loss = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            // The default is never to restore the context.
            event.prevent_default();
            counter.set(counter.get() + 1);
        });
        element
            .add_event_listener_with_callback(LOST_EVENT, on_loss.as_ref().unchecked_ref())
            .map_err(script_error)?;
        Ok(Rc::new(Self {
            element,
            webgl: webgl.unchecked_into(),
            losses,
            on_loss,
        }))
    }

    /// Whether the browser has taken the context and not yet given it back.
    pub fn is_lost(&self) -> bool {
        self.webgl.is_context_lost()
    }

    /// The context's present life.
    pub fn load(self: &Rc<Self>) -> Result<FreshContext> {
        if self.is_lost() {
            return Err(error("the WebGL context is lost"));
        }
        #[allow(
            clippy::arc_with_non_send_sync,
            reason = "glow's users share it by Arc"
        )]
        let gl = Arc::new(glow::Context::from_webgl1_context(self.webgl.clone()));
        let owner = Rc::new(Life {
            canvas: Rc::clone(self),
            earlier_losses: self.losses.get(),
        });
        Ok(FreshContext { gl, owner })
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        let listener = self.on_loss.as_ref().unchecked_ref();
        let _ = (self.element).remove_event_listener_with_callback(LOST_EVENT, listener);
        // A page may hold only a few contexts, and would otherwise count this one until collected.
        if let Ok(Some(extension)) = self.webgl.get_extension("WEBGL_lose_context") {
            extension
                .unchecked_into::<WebglLoseContext>()
                .lose_context();
        }
    }
}

/// The context from one loss to the next.
struct Life {
    canvas: Rc<Canvas>,
    earlier_losses: u64,
}

impl ContextOwner for Life {
    fn make_current(&self) -> Result<()> {
        Ok(())
    }

    fn is_lost(&self) -> bool {
        self.canvas.losses.get() != self.earlier_losses || self.canvas.is_lost()
    }
}
