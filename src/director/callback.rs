//! A game's closures, as the tables hold them.

use std::cell::RefCell;
use std::rc::Rc;

use super::Context;
use crate::Result;

type Closure<G, A, R> = dyn FnMut(&mut G, &mut Context<G>, A) -> Result<R>;

/// A shared closure. The caller holds a clone, so the closure may remove its own row.
pub(super) struct Callback<G, A = (), R = ()>(Rc<RefCell<Closure<G, A, R>>>);

impl<G: 'static, A, R: Default> Callback<G, A, R> {
    pub fn new(closure: impl FnMut(&mut G, &mut Context<G>, A) -> Result<R> + 'static) -> Self {
        Self(Rc::new(RefCell::new(closure)))
    }

    /// Only a `Director` makes calls, and a callback cannot reach one, so calls never nest.
    pub fn try_call(&self, game: &mut G, cx: &mut Context<G>, argument: A) -> Result<R> {
        self.0.borrow_mut()(game, cx, argument)
    }

    /// Calls the closure, and keeps its error for the end of the frame.
    pub fn call(&self, game: &mut G, cx: &mut Context<G>, argument: A) -> R {
        self.try_call(game, cx, argument).unwrap_or_else(|error| {
            cx.report(error);
            R::default()
        })
    }
}

impl<G: 'static> Callback<G> {
    pub fn plain(mut closure: impl FnMut(&mut G, &mut Context<G>) -> Result<()> + 'static) -> Self {
        Self::new(move |game, cx, ()| closure(game, cx))
    }
}

impl<G, A, R> Clone for Callback<G, A, R> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}
