//! The actions that are running, and those that call the game.

use std::any::{Any, type_name};
use std::rc::Rc;

use super::Context;
use super::callback::Callback;
use super::table::Serial;
use crate::action::{Flow, Halt, Host, Playback};
use crate::{Action, Error, NodeId, Nodes, Result};

/// Names one run of an action. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ActionId(Serial);

pub(super) struct Running {
    /// One that makes calls is taken out while it advances, since they may change the table.
    playback: Option<Playback>,
    speed: f32,
    tag: Option<i32>,
}

impl Action {
    /// Calls a function, such as a method of the game. Clones of the action share it.
    /// For a closure, [`Context::call_func`] infers the parameters' types.
    #[doc(alias = "CallFunc")]
    pub fn call_func<G: 'static>(
        mut callback: impl FnMut(&mut G, &mut Context<G>) -> Result<()> + 'static,
    ) -> Self {
        Self::call_func_n(move |game, cx, _| callback(game, cx))
    }

    /// Calls a function with the node that the action is changing.
    #[doc(alias = "CallFuncN")]
    pub fn call_func_n<G: 'static>(
        callback: impl FnMut(&mut G, &mut Context<G>, NodeId) -> Result<()> + 'static,
    ) -> Self {
        Self::call(Rc::new(Callback::new(callback)))
    }
}

/// # Actions
impl<G: 'static> Context<G> {
    /// Starts an action from the node's present values. It moves once the node is in a running
    /// scene, and its first frame shows its beginning, whatever that frame's `dt`.
    #[doc(alias = "runAction")]
    pub fn run_action(&mut self, node: impl Into<NodeId>, action: Action) -> Result<ActionId> {
        let node = self.watched(node)?;
        let running = Running {
            speed: action.speed,
            tag: action.tag(),
            playback: Some(Playback::start(action, &mut self.nodes, node)?),
        };
        Ok(ActionId(self.actions.insert(node, running)))
    }

    /// An action that calls a closure: [`Action::call_func`], with the game's type known.
    ///
    /// ```
    /// # use cocos_gles::{Action, Context, NodeId, Result};
    /// # struct Game { lives: u32 }
    /// # fn die(cx: &mut Context<Game>, hero: NodeId) -> Result<()> {
    /// let count = cx.call_func(|game, _cx| {
    ///     game.lives -= 1;
    ///     Ok(())
    /// });
    /// cx.run_action(hero, Action::sequence([Action::fade_out(0.3), count, Action::remove_self()]))?;
    /// # Ok(()) }
    /// ```
    pub fn call_func(
        &self,
        callback: impl FnMut(&mut G, &mut Self) -> Result<()> + 'static,
    ) -> Action {
        Action::call_func(callback)
    }

    /// [`Action::call_func_n`], with the game's type known.
    pub fn call_func_n(
        &self,
        callback: impl FnMut(&mut G, &mut Self, NodeId) -> Result<()> + 'static,
    ) -> Action {
        Action::call_func_n(callback)
    }

    /// Stops an action where it is.
    #[doc(alias = "stopAction")]
    pub fn stop_action(&mut self, action: ActionId) {
        self.actions.remove(action.0);
    }

    /// Stops a node's oldest action with this tag.
    #[doc(alias = "stopActionByTag")]
    pub fn stop_action_by_tag(&mut self, node: impl Into<NodeId>, tag: i32) {
        self.stop_action(self.action_by_tag(node, tag).unwrap_or_default());
    }

    /// Stops all of a node's actions with this tag.
    #[doc(alias = "stopAllActionsByTag")]
    pub fn stop_all_actions_by_tag(&mut self, node: impl Into<NodeId>, tag: i32) {
        (self.actions).remove_of_node(node.into(), |running| running.tag == Some(tag));
    }

    /// Stops all of a node's actions.
    #[doc(alias = "stopAllActions")]
    pub fn stop_all_actions(&mut self, node: impl Into<NodeId>) {
        self.actions.remove_of_node(node.into(), |_| true);
    }

    /// A node's oldest action with this tag.
    #[doc(alias = "getActionByTag")]
    pub fn action_by_tag(&self, node: impl Into<NodeId>, tag: i32) -> Option<ActionId> {
        let mut actions = self.actions_of(node.into());
        let tagged = actions.find(|(_, running)| running.tag == Some(tag));
        tagged.map(|(serial, _)| ActionId(serial))
    }

    /// How many actions a node has, those that wait for a running scene included.
    #[doc(alias = "getNumberOfRunningActions")]
    pub fn number_of_running_actions(&self, node: impl Into<NodeId>) -> usize {
        self.actions_of(node.into()).count()
    }

    /// Whether an action has finished, was stopped, or lost its node.
    #[doc(alias = "isDone")]
    pub fn is_action_done(&self, action: ActionId) -> bool {
        (self.actions.get(action.0)).is_none_or(|(node, _)| !self.nodes.contains(node))
    }

    /// Makes a running action go `speed` times as fast from now on. Zero holds it.
    #[doc(alias = "setSpeed")]
    pub fn set_action_speed(&mut self, action: ActionId, speed: f32) {
        if let Some(running) = self.actions.get_mut(action.0) {
            running.speed = speed;
        }
    }

    fn actions_of(&self, node: NodeId) -> impl Iterator<Item = (Serial, &Running)> {
        let exists = self.nodes.contains(node);
        self.actions.of_node(node).filter(move |_| exists)
    }

    pub(super) fn advance_actions(&mut self, game: &mut G, dt: f32) {
        let mut turn = Turn {
            game,
            cx: self,
            row: 0,
        };
        // An action that a callback starts has its first frame at once, so that a chain of them
        // does not stall. Those that it starts in turn wait, or the frame might never end.
        for _generation in 0..2 {
            let end = turn.cx.actions.end();
            while turn.row < end {
                turn.advance(dt);
                turn.row += 1;
            }
        }
    }
}

/// The turn of one row of the action table.
struct Turn<'a, G> {
    game: &'a mut G,
    cx: &'a mut Context<G>,
    row: usize,
}

impl<G: 'static> Turn<'_, G> {
    fn advance(&mut self, dt: f32) {
        let Some(Err(halt)) = self.try_advance(dt) else {
            return;
        };
        self.cx.actions.remove_at(self.row);
        if let Halt::Failed(error) = halt {
            self.cx.report(*error);
        }
    }

    #[inline]
    fn try_advance(&mut self, dt: f32) -> Option<Flow> {
        let (node, _) = self.cx.actions.at(self.row)?;
        self.cx.is_active(node).then_some(())?;
        let (_, running) = self.cx.actions.at(self.row)?;
        let dt = dt * running.speed;
        let Some(mut playback) = running.playback.take_if(|it| it.makes_calls()) else {
            return Some((running.playback.as_mut()?).advance(&mut self.cx.nodes, node, dt));
        };
        let flow = playback.advance(self, node, dt);
        if let Some((_, running)) = self.cx.actions.at(self.row) {
            running.playback = Some(playback);
        }
        Some(flow)
    }
}

impl<G: 'static> Host for Turn<'_, G> {
    fn nodes(&mut self) -> &mut Nodes {
        &mut self.cx.nodes
    }

    fn call(&mut self, callback: &dyn Any, target: NodeId) -> Flow {
        let callback: &Callback<G, NodeId> = callback.downcast_ref().ok_or_else(|| {
            let game = type_name::<G>();
            Error::Invalid(format!(
                "`call_func` was given a function that does not take `{game}`"
            ))
        })?;
        callback.try_call(self.game, self.cx, target)?;
        self.cx.actions.at(self.row).map(drop).ok_or(Halt::Ended)
    }
}
