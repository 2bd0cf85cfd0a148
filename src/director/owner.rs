//! Making and dropping a context, with no code for that in the game's crate.
//!
//! Rust compiles a type's destructor wherever a value of it is dropped. A context's reaches every
//! table, cache and draw list, and took half of a small game's rebuild. So a context is made and
//! dropped here as a `Context<()>`, and has the game's type only in between.

use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};

use super::Context;
use crate::{Gpu, View};

/// Owns a context. It is empty only while it is dropped.
pub(super) struct ContextOwner<G>(Option<ManuallyDrop<Context<G>>>);

impl<G> ContextOwner<G> {
    pub fn new(gpu: &Gpu, view: View) -> Self {
        Self(Some(ManuallyDrop::new(Context::new(gpu, view).retyped())))
    }
}

impl<G> Drop for ContextOwner<G> {
    fn drop(&mut self) {
        if let Some(cx) = self.0.take() {
            drop_context(ManuallyDrop::into_inner(cx).retyped());
        }
    }
}

#[inline(never)]
fn drop_context(_: Context<()>) {}

impl<G> Deref for ContextOwner<G> {
    type Target = Context<G>;

    fn deref(&self) -> &Context<G> {
        self.0.as_ref().expect("it has not been dropped")
    }
}

impl<G> DerefMut for ContextOwner<G> {
    fn deref_mut(&mut self) -> &mut Context<G> {
        self.0.as_mut().expect("it has not been dropped")
    }
}
