//! Ownership of GL names.
//!
//! Dropping an object only queues its name, because its context may not be current just then.
//! The queue belongs to one context, so a lost context's names go with it, undeleted.

use std::cell::RefCell;
use std::rc::Rc;

use glow::HasContext;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Buffer(glow::Buffer),
    Framebuffer(glow::Framebuffer),
    Program(glow::Program),
    Renderbuffer(glow::Renderbuffer),
    Texture(glow::Texture),
    VertexArray(glow::VertexArray),
}

/// The objects of one context.
#[derive(Default)]
pub(super) struct Ledger {
    live: RefCell<FxHashSet<Name>>,
    dropped: RefCell<Vec<Name>>,
    created: std::cell::Cell<u64>,
}

impl Ledger {
    pub fn adopt<T: Copy>(self: &Rc<Self>, raw: T, kind: fn(T) -> Name) -> Owned<T> {
        let name = kind(raw);
        self.live.borrow_mut().insert(name);
        self.created.set(self.created.get() + 1);
        let ledger = Rc::clone(self);
        Owned { raw, name, ledger }
    }

    pub fn live_count(&self) -> usize {
        self.live.borrow().len()
    }

    pub fn created_count(&self) -> u64 {
        self.created.get()
    }

    /// Queues every object, whoever still holds it.
    pub fn drop_all(&self) {
        *self.dropped.borrow_mut() = self.live.borrow().iter().copied().collect();
    }

    /// Deletes the queued objects, and says whether there were any.
    ///
    /// # Safety
    /// `gl` must be this ledger's context, and current.
    pub unsafe fn delete_dropped(&self, gl: &glow::Context) -> bool {
        let mut dropped = self.dropped.borrow_mut();
        let any = !dropped.is_empty();
        for name in dropped.drain(..) {
            self.live.borrow_mut().remove(&name);
            // SAFETY: the caller vouches for the context, and each name is queued once.
            unsafe {
                match name {
                    Name::Buffer(raw) => gl.delete_buffer(raw),
                    Name::Framebuffer(raw) => gl.delete_framebuffer(raw),
                    Name::Program(raw) => gl.delete_program(raw),
                    Name::Renderbuffer(raw) => gl.delete_renderbuffer(raw),
                    Name::Texture(raw) => gl.delete_texture(raw),
                    Name::VertexArray(raw) => gl.delete_vertex_array(raw),
                }
            }
        }
        any
    }
}

/// A GL name that is deleted after it is dropped.
pub(super) struct Owned<T> {
    pub raw: T,
    name: Name,
    ledger: Rc<Ledger>,
}

impl<T> Owned<T> {
    pub fn belongs_to(&self, ledger: &Rc<Ledger>) -> bool {
        Rc::ptr_eq(&self.ledger, ledger)
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        self.ledger.dropped.borrow_mut().push(self.name);
    }
}
