//! A game's closures, as the tables hold them.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use super::{AnyDirector, Context, Director};
use crate::{Error, Result};

type Closure<A, R> = dyn FnMut(&mut dyn AnyDirector, A) -> Result<R>;

/// A shared closure. The caller holds a clone, so the closure may remove its own row.
pub(crate) struct Callback<A = (), R = ()>(Rc<RefCell<Closure<A, R>>>);

impl<A, R: Default> Callback<A, R> {
    /// A closure of the game's, which gets its state and its context.
    pub fn new<G: 'static>(
        mut closure: impl FnMut(&mut G, &mut Context<G>, A) -> Result<R> + 'static,
    ) -> Self {
        Self::for_any_game(move |director, argument| {
            match (director as &mut dyn Any).downcast_mut::<Director<G>>() {
                Some(director) => {
                    let (game, cx) = director.game_and_context();
                    closure(game, cx, argument)
                }
                None => Err(wrong_game(director)),
            }
        })
    }

    /// A closure of the library's.
    pub fn for_any_game(
        closure: impl FnMut(&mut dyn AnyDirector, A) -> Result<R> + 'static,
    ) -> Self {
        Self(Rc::new(RefCell::new(closure)))
    }

    /// Only a `Director` makes calls, and a game's closure cannot reach one, so a closure is never
    /// called inside itself.
    pub fn try_call(&self, director: &mut dyn AnyDirector, argument: A) -> Result<R> {
        self.0.borrow_mut()(director, argument)
    }

    /// Calls the closure, and keeps its error for the end of the frame.
    pub fn call(&self, director: &mut dyn AnyDirector, argument: A) -> R {
        self.try_call(director, argument).unwrap_or_else(|error| {
            director.cx().report(error);
            R::default()
        })
    }
}

impl Callback {
    pub fn plain<G: 'static>(
        mut closure: impl FnMut(&mut G, &mut Context<G>) -> Result<()> + 'static,
    ) -> Self {
        Self::new(move |game, cx, ()| closure(game, cx))
    }
}

impl<A, R> Clone for Callback<A, R> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

/// Only an action can bring such a closure: all others are given to the context of their own game.
#[cold]
fn wrong_game(director: &dyn AnyDirector) -> Error {
    let game = director.game_type_name();
    Error::Invalid(format!(
        "`call_func` was given a function that does not take `{game}`"
    ))
}
