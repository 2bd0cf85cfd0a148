//! What a running action can reach.

use std::any::Any;

use crate::scene::Change;
use crate::{Error, Node, NodeId, Nodes, Vec2, limits};

/// Whoever runs actions.
pub(crate) trait Host {
    fn nodes(&mut self) -> &mut Nodes;

    /// Makes the call that [`Action::call`](super::Action::call) was given.
    fn call(&mut self, callback: &dyn Any, target: NodeId) -> Flow;
}

/// Enough of a host for an action that makes no calls.
impl Host for Nodes {
    #[inline]
    fn nodes(&mut self) -> &mut Nodes {
        self
    }

    fn call(&mut self, _: &dyn Any, _: NodeId) -> Flow {
        Ok(())
    }
}

/// Whether an action may go on.
pub(crate) type Flow = Result<(), Halt>;

/// Why an action goes no further.
pub(crate) enum Halt {
    /// It finished, was stopped, or lost its node.
    Ended,
    /// Boxed, to keep every step's result small.
    Failed(Box<Error>),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

/// The opacities that the latest fades began at, for their reverses to return to.
#[derive(Clone, Copy)]
pub(super) struct FadeOrigins {
    pub fade_in: u8,
    pub fade_out: u8,
}

impl FadeOrigins {
    pub const EXTREMES: Self = Self {
        fade_in: 0,
        fade_out: 255,
    };
}

/// The node that a step changes. It may be gone, and then the step does nothing.
pub(super) struct Target<'a> {
    pub nodes: &'a mut Nodes,
    pub id: NodeId,
    pub fade_origins: &'a mut FadeOrigins,
}

impl Target<'_> {
    pub fn redirected(&mut self, id: NodeId) -> Target<'_> {
        Target {
            nodes: self.nodes,
            id,
            fade_origins: self.fade_origins,
        }
    }

    #[inline]
    pub fn node(&self) -> Option<&Node> {
        self.nodes.get(self.id).ok()
    }

    /// Sets a property, unless the node has the value already.
    #[inline(always)]
    pub fn set<V: PartialEq>(
        &mut self,
        get: impl FnOnce(&Node) -> V,
        set: impl FnOnce(&mut Node, V) -> &mut Node,
        value: V,
    ) {
        self.nodes.set(self.id, Change::Edited, get, set, value);
    }

    /// The same for a part of the transform, which costs the renderer less.
    #[inline(always)]
    pub fn transform(
        &mut self,
        get: impl FnOnce(&Node) -> Vec2,
        set: impl FnOnce(&mut Node, Vec2) -> &mut Node,
        value: Vec2,
    ) {
        self.nodes.set(self.id, Change::Moved, get, set, value);
    }
}

/// One frame of one action.
pub(super) struct Tick<'a> {
    pub host: &'a mut dyn Host,
    /// The node that runs the action.
    pub owner: NodeId,
    /// The owner, except inside a targeted action.
    pub target: NodeId,
    pub fade_origins: &'a mut FadeOrigins,
    pub rounds: u32,
}

impl Tick<'_> {
    #[inline]
    pub fn target(&mut self) -> Target<'_> {
        Target {
            nodes: self.host.nodes(),
            id: self.target,
            fade_origins: self.fade_origins,
        }
    }

    pub fn require_owner(&mut self) -> Flow {
        let exists = self.host.nodes().contains(self.owner);
        exists.then_some(()).ok_or(Halt::Ended)
    }

    /// Admits another round of a repeat.
    pub fn begin_round(&mut self) -> Flow {
        self.require_owner()?;
        self.rounds += 1;
        let what = "the number of times that an action repeats in one frame";
        let limit = limits::REPEATS_PER_FRAME;
        Ok(Error::check_limit(what, self.rounds.into(), limit.into())?)
    }
}
