//! The director and its context, with the game's type hidden.
//!
//! Generic code is compiled in the game's own crate, again after every edit. So [`Director`] and
//! [`Context`] are thin, and the work is done by these two, which are compiled once. What may call
//! the game is a method of [`AnyDirector`], and the rest of [`AnyContext`].

use std::any::{Any, type_name};

use super::runtime::Runtime;
use super::{Context, Director};
use crate::action::Host;
use crate::{Assets, GLProgramCache, Gpu, Nodes, Renderer, SpriteFrameCache, TextureCache, View};

/// A [`Director`] of any game.
pub(crate) trait AnyDirector: Any + Host {
    fn cx(&mut self) -> AnyContext<'_>;

    fn game_type_name(&self) -> &'static str;
}

/// What the director needs of a [`Context`], on loan.
pub(crate) struct AnyContext<'a> {
    pub(super) nodes: &'a mut Nodes,
    pub(super) view: &'a mut View,
    pub(super) gpu: &'a Gpu,
    pub(super) textures: &'a mut TextureCache,
    pub(super) programs: &'a mut GLProgramCache,
    pub(super) frames: &'a SpriteFrameCache,
    pub(super) assets: &'a Assets,
    pub(super) renderer: &'a mut Renderer,
    pub(super) runtime: &'a mut Runtime,
}

impl<G: 'static> AnyDirector for Director<G> {
    fn cx(&mut self) -> AnyContext<'_> {
        self.context_mut().erased()
    }

    fn game_type_name(&self) -> &'static str {
        type_name::<G>()
    }
}

impl<G: 'static> Director<G> {
    pub(super) fn erased(&mut self) -> &mut dyn AnyDirector {
        self
    }
}

impl<G> Context<G> {
    pub(crate) fn erased(&mut self) -> AnyContext<'_> {
        AnyContext {
            nodes: &mut self.nodes,
            view: &mut self.view,
            gpu: &self.gpu,
            textures: &mut self.textures,
            programs: &mut self.programs,
            frames: &self.frames,
            assets: &self.assets,
            renderer: &mut self.renderer,
            runtime: &mut self.runtime,
        }
    }
}
