//! What becomes of the errors of callbacks and of drawing.

use super::callback::Callback;
use super::{AnyContext, AnyDirector, Context};
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Errors {
    handler: Option<Callback<Error>>,
    /// Those since the director last returned, oldest first.
    pending: Vec<Error>,
}

/// # Errors
impl<G: 'static> Context<G> {
    /// Sends every error of a callback or of drawing to `handler`, once the work in hand is done.
    /// Return `Ok` to play on, or an error to end the game with it.
    ///
    /// ```
    /// # use cocos_gles::{Context, Error};
    /// # fn setup(cx: &mut Context<()>) {
    /// cx.set_error_handler(|_game, _cx, error| match error {
    ///     Error::Gl(_) => Err(error),
    ///     _ => {
    ///         eprintln!("{error}");
    ///         Ok(())
    ///     }
    /// });
    /// # }
    /// ```
    ///
    /// With no handler the director returns the first error, and an `App` ends with it.
    /// `App::with_logged_errors` sets one that only prints, as cocos2d-x does.
    pub fn set_error_handler(
        &mut self,
        handler: impl FnMut(&mut G, &mut Self, Error) -> Result<()> + 'static,
    ) {
        self.erased().set_error_handler(Callback::new(handler));
    }
}

impl AnyContext<'_> {
    pub(crate) fn set_error_handler(&mut self, handler: Callback<Error>) {
        self.runtime.errors.handler = Some(handler);
    }

    /// Keeps an error for later. The frame goes on, so that nothing is left half done.
    pub(super) fn report(&mut self, error: Error) {
        self.runtime.errors.pending.push(error);
    }
}

impl dyn AnyDirector {
    /// Offers the kept errors to the handler. Of those that it leaves, the first is returned and
    /// the rest are logged.
    pub(super) fn handle_errors(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        for error in std::mem::take(&mut self.cx().runtime.errors.pending) {
            // A lost context is the platform's to replace, and no fault of the game's.
            let is_loss = matches!(error, Error::Gl(_)) && self.cx().gpu.is_lost();
            let handled = match self.cx().runtime.errors.handler.clone() {
                Some(handler) if !is_loss => handler.try_call(self, error),
                _ => Err(error),
            };
            match (&outcome, handled) {
                (Err(_), Err(later)) => log::error!("{later}"),
                (Ok(()), handled) => outcome = handled,
                (Err(_), Ok(())) => {}
            }
        }
        outcome
    }
}
