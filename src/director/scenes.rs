//! The scene stack. A request changes the stack at once, and the scenes follow at the frame's end.

use super::crossing::Crossing;
use super::{AnyContext, AnyDirector, Context, TransitionScene};
use crate::{Error, Node, NodeId, Result, View};

#[derive(Default)]
pub(super) struct Scenes {
    stack: Vec<NodeId>,
    /// During a transition, the incoming scene.
    pub running: Option<NodeId>,
    /// How the top of the stack is to come in.
    transition: Option<TransitionScene>,
    pub crossing: Option<Crossing>,
    /// Scenes that have left the stack, to be freed once they have exited.
    discarded: Vec<NodeId>,
    pub ended: bool,
}

impl Scenes {
    fn truncate(&mut self, depth: usize) {
        (self.discarded).extend(self.stack.drain(depth.min(self.stack.len())..));
    }
}

/// # Scenes
impl<G: 'static> Context<G> {
    /// A new, empty scene of the design size. It lives until it leaves the scene stack.
    #[doc(alias = "Scene")]
    pub fn scene(&mut self) -> NodeId {
        self.erased().scene()
    }

    /// A node of the design size, placed by its corner and turned about its middle.
    #[doc(alias = "Layer")]
    pub fn layer(&self) -> Node {
        layer(&self.view)
    }

    /// Adds a new [`layer`](Self::layer) under `parent`.
    pub fn add_layer(&mut self, parent: impl Into<NodeId>) -> Result<NodeId> {
        self.erased().add_layer(parent.into())
    }

    /// The scene that is running, or during a transition the one that is coming in.
    #[doc(alias = "getRunningScene")]
    pub fn running_scene(&self) -> Option<NodeId> {
        self.runtime.scenes.running
    }

    /// Runs the first scene, at once.
    #[doc(alias = "runWithScene")]
    pub fn run_with_scene(&mut self, scene: impl Into<TransitionScene>) -> Result<()> {
        self.erased().run_with_scene(scene.into())
    }

    /// Swaps the running scene for another at the frame's end, and frees it with all that is
    /// still in it. To keep a node, [`attach`](crate::Nodes::attach) it to the new scene. From
    /// this call on, the old scene gets no further input.
    #[doc(alias = "replaceScene")]
    pub fn replace_scene(&mut self, scene: impl Into<TransitionScene>) -> Result<()> {
        self.erased().replace_scene(scene.into())
    }

    /// Runs another scene from the frame's end. The present one exits, and waits beneath.
    #[doc(alias = "pushScene")]
    pub fn push_scene(&mut self, scene: impl Into<TransitionScene>) -> Result<()> {
        self.erased().push_scene(scene.into())
    }

    /// Frees the running scene at the frame's end, and goes back to the one beneath. With none
    /// beneath, the game ends.
    #[doc(alias = "popScene")]
    pub fn pop_scene(&mut self) {
        self.pop_to_scene_stack_level(self.runtime.scenes.stack.len().saturating_sub(1));
    }

    /// Pops all scenes but the first.
    #[doc(alias = "popToRootScene")]
    pub fn pop_to_root_scene(&mut self) {
        self.pop_to_scene_stack_level(1);
    }

    /// Pops scenes until `level` are left. At 0 the game ends.
    #[doc(alias = "popToSceneStackLevel")]
    pub fn pop_to_scene_stack_level(&mut self, level: usize) {
        if level == 0 {
            self.end();
        } else if level < self.runtime.scenes.stack.len() {
            self.runtime.scenes.truncate(level);
            self.runtime.scenes.transition = None;
        }
    }

    /// Ends the game. The running scene's exit callbacks are still called.
    pub fn end(&mut self) {
        self.runtime.scenes.ended = true;
    }
}

fn layer(view: &View) -> Node {
    let mut layer = Node::centered(view.design_resolution_size());
    layer.set_ignore_anchor_point_for_position(true);
    layer
}

impl AnyContext<'_> {
    fn scene(&mut self) -> NodeId {
        self.nodes.insert(layer(self.view))
    }

    pub(super) fn add_layer(&mut self, parent: NodeId) -> Result<NodeId> {
        self.nodes.add_child(parent, layer(self.view))
    }

    fn run_with_scene(&mut self, scene: TransitionScene) -> Result<()> {
        if !self.runtime.scenes.stack.is_empty() {
            let message = "a scene is running already: use `replace_scene` or `push_scene`";
            return Err(Error::Invalid(message.into()));
        }
        self.push_scene(scene)
    }

    fn replace_scene(&mut self, scene: TransitionScene) -> Result<()> {
        self.put_scene(self.runtime.scenes.stack.len().saturating_sub(1), scene)
    }

    fn push_scene(&mut self, scene: TransitionScene) -> Result<()> {
        self.put_scene(self.runtime.scenes.stack.len(), scene)
    }

    fn put_scene(&mut self, depth: usize, transition: TransitionScene) -> Result<()> {
        let scene = transition.scene;
        if self.nodes.parent(scene)?.is_some() {
            let scene = self.nodes.describe(scene.key);
            return Err(Error::Invalid(format!(
                "{scene} has a parent, so it cannot be a scene"
            )));
        }
        self.runtime.scenes.truncate(depth);
        self.runtime.scenes.stack.push(scene);
        self.runtime.scenes.transition = Some(transition).filter(|it| it.duration > 0.0);
        if self.runtime.scenes.running.is_none() {
            self.hand_over_to(scene);
            self.set_scene_running(Some(scene), true);
        }
        Ok(())
    }

    /// The scene that is to take over at the frame's end.
    pub(super) fn next_scene(&self) -> Option<NodeId> {
        (self.runtime.scenes.stack.last().copied())
            .filter(|&top| Some(top) != self.runtime.scenes.running)
    }

    fn hand_over_to(&mut self, scene: NodeId) {
        let outgoing = self.runtime.scenes.running.replace(scene);
        match self.runtime.scenes.transition.take() {
            Some(transition) => {
                self.note_transition_started(outgoing);
                self.runtime.scenes.crossing =
                    Some(Crossing::begin(transition, outgoing, self.nodes));
            }
            None => self.set_scene_running(outgoing, false),
        }
    }

    fn set_scene_running(&mut self, scene: Option<NodeId>, running: bool) {
        // The only failure is a scene that the game has freed itself.
        scene.and_then(|scene| self.nodes.set_running(scene, running).ok());
    }
}

impl dyn AnyDirector {
    /// Makes the running scene follow the stack, and moves a transition on by `dt`.
    pub(super) fn change_scene(&mut self, dt: f32) {
        self.deliver_notices();
        let cx = self.cx();
        if let Some(crossing) = &mut cx.runtime.scenes.crossing {
            crossing.advance(dt);
            if crossing.is_over() || cx.next_scene().is_some() || cx.runtime.scenes.ended {
                self.finish_crossing();
            }
        }
        if self.cx().next_scene().is_some() {
            self.cancel_touches();
        }
        let mut cx = self.cx();
        if cx.runtime.scenes.ended {
            return cx.set_scene_running(cx.runtime.scenes.running, false);
        }
        if let Some(scene) = cx.next_scene() {
            cx.hand_over_to(scene);
            // The old scene goes first, so that the new one's enter callbacks find its textures unused.
            self.free_discarded();
            self.cx().set_scene_running(Some(scene), true);
        }
        self.free_discarded();
    }

    fn finish_crossing(&mut self) {
        let mut cx = self.cx();
        if let Some(crossing) = cx.runtime.scenes.crossing.take() {
            cx.runtime.scenes.discarded.push(crossing.canvas.into());
            cx.set_scene_running(crossing.outgoing, false);
            self.free_discarded();
            self.cx().note_transition_finished();
            self.deliver_notices();
        }
    }

    /// Frees the scenes that have left the stack and exited, with all that holds their textures.
    fn free_discarded(&mut self) {
        // Exit callbacks get to see their nodes.
        self.deliver_notices();
        let AnyContext { nodes, runtime, .. } = self.cx();
        let scenes = &mut runtime.scenes;
        if scenes.discarded.is_empty() {
            return;
        }
        scenes.discarded.retain(|&scene| {
            let reused = scenes.stack.contains(&scene) || !matches!(nodes.parent(scene), Ok(None));
            let waits = nodes.is_running(scene) || Some(scene) == scenes.running;
            !reused && (waits || nodes.remove_from_parent(scene).is_err())
        });
        self.deliver_notices();
        let cx = self.cx();
        cx.renderer.forget_freed_trees(cx.nodes);
    }
}
