//! A program together with values for its uniforms.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{GLProgram, UniformValue};
use crate::shader::PER_SPRITE_FLOATS;
use crate::{Result, Texture2D, UniformType};

/// A cheap shared handle to a program and its uniforms' values. Handles are equal when they are
/// the same state.
///
/// Sprites whose states hold equal values are drawn together, even if the states are separate.
/// A uniform that was never set holds its initial value, or zero. Such a sampler reads the
/// sprite's texture.
#[derive(Clone)]
pub struct GLProgramState {
    pub(super) program: GLProgram,
    pub(super) values: Rc<Values>,
}

pub(super) struct Values {
    /// One for each of the program's uniforms.
    pub list: RefCell<Vec<Value>>,
    pub callbacks: RefCell<Vec<Callback>>,
    pub revision: Cell<u64>,
    /// The renderer's frame and time when the callbacks last ran.
    refreshed_at: Cell<Option<(u64, f32)>>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Value {
    Unset,
    Floats(Vec<f32>),
    Ints(Vec<i32>),
    Texture(Texture2D),
    /// The size in pixels of whichever texture is being drawn.
    TextureSize,
}

#[derive(Clone)]
pub(super) struct Callback {
    pub index: usize,
    pub compute: Rc<dyn Fn(f32) -> UniformValue>,
}

impl Values {
    pub fn unset(count: usize) -> Self {
        Self {
            list: RefCell::new(vec![Value::Unset; count]),
            callbacks: RefCell::default(),
            revision: Cell::new(0),
            refreshed_at: Cell::new(None),
        }
    }
}

impl GLProgramState {
    /// A fresh state, for values that belong to one sprite.
    #[doc(alias = "create")]
    pub fn new(program: &GLProgram) -> Self {
        Self {
            program: program.clone(),
            values: Rc::new(Values::unset(program.uniforms().len())),
        }
    }

    /// The one state that all callers share for this program.
    #[doc(alias = "getOrCreateWithGLProgram")]
    pub fn get_or_create_with_gl_program(program: &GLProgram) -> Self {
        Self {
            program: program.clone(),
            values: Rc::clone(&program.0.shared_values),
        }
    }

    /// A separate state with the same values. `clone` gives another handle to this one.
    pub fn duplicate(&self) -> Self {
        let copy = Self::new(&self.program);
        copy.values.list.replace(self.values.list.borrow().clone());
        (copy.values.callbacks).replace(self.values.callbacks.borrow().clone());
        copy
    }

    /// The program.
    #[doc(alias = "getGLProgram")]
    pub fn gl_program(&self) -> &GLProgram {
        &self.program
    }

    /// Points each sampler whose name ends in a digit at that unit, for a caller that binds them.
    pub(crate) fn use_numbered_units(&self) {
        let mut values = self.values.list.borrow_mut();
        for (uniform, value) in self.program.uniforms().iter().zip(values.iter_mut()) {
            let digit = uniform
                .name
                .chars()
                .next_back()
                .and_then(|it| it.to_digit(10));
            if let (UniformType::Sampler2D, Some(unit)) = (uniform.ty, digit) {
                *value = Value::Ints(vec![unit as i32]);
            }
        }
    }

    /// Runs the callbacks, unless they have run in this `frame`.
    pub(crate) fn refresh(&self, frame: u64, time: f32) -> Result<()> {
        if self.values.refreshed_at.replace(Some((frame, time))) == Some((frame, time)) {
            return Ok(());
        }
        // Nothing stays borrowed during a call, so a callback may use this state.
        let callback = |at: usize| self.values.callbacks.borrow().get(at).cloned();
        (0..)
            .map_while(callback)
            .try_for_each(|it| self.store_value(it.index, (it.compute)(time)))
    }

    /// Whether sprites with this state and with `other` can share a draw call.
    pub(crate) fn draws_like(&self, other: &Self) -> bool {
        if self == other || self.program != other.program {
            return self == other;
        }
        let (ours, theirs) = (self.values.list.borrow(), other.values.list.borrow());
        let is_per_sprite = |at| self.program.0.per_sprite.iter().any(|it| it.uniform == at);
        (0..ours.len()).all(|at| ours[at] == theirs[at] || is_per_sprite(at))
    }

    /// The floats of the per-sprite uniforms, as the vertices carry them.
    pub(crate) fn per_sprite_values(&self, texture: &Texture2D) -> [f32; PER_SPRITE_FLOATS] {
        let (values, mut packed) = (self.values.list.borrow(), [0.0; PER_SPRITE_FLOATS]);
        let size = texture.content_size_in_pixels().to_vec2().to_array();
        for it in &self.program.0.per_sprite {
            let floats: &[f32] = match &values[it.uniform] {
                Value::Floats(floats) => floats,
                Value::TextureSize => &size,
                _ => &it.initial,
            };
            packed[it.place..][..floats.len()].copy_from_slice(floats);
        }
        packed
    }

    /// Feeds `hasher` with everything that the state's picture depends on.
    pub(crate) fn hash_inputs(&self, frame: u64, time: f32, hasher: &mut impl Hasher) {
        let needs = self.program.needs();
        self.values.revision.get().hash(hasher);
        needs.time.then(|| time.to_bits()).hash(hasher);
        needs.random.then_some(frame).hash(hasher);
        for value in self.values.list.borrow().iter() {
            if let Value::Texture(texture) = value {
                texture.revision().hash(hasher);
            }
        }
    }

    /// Whether a sampler was given `texture`.
    pub(crate) fn samples(&self, texture: &Texture2D) -> bool {
        let values = self.values.list.borrow();
        (values.iter()).any(|value| matches!(value, Value::Texture(it) if it == texture))
    }
}

impl PartialEq for GLProgramState {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.values, &other.values)
    }
}

impl Eq for GLProgramState {}

impl Hash for GLProgramState {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.values).hash(state);
    }
}

impl fmt::Debug for GLProgramState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GLProgramState({:?})", self.program)
    }
}
