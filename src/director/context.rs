//! What a game's callbacks work with.

use std::ops::{Index, IndexMut};

use slotmap::SecondaryMap;

use super::actions::Running;
use super::errors::Errors;
use super::events::Events;
use super::input::InputState;
use super::lifecycle::Notices;
use super::listeners::Listener;
use super::menu::Menus;
use super::node_state::NodeStates;
use super::resources::Load;
use super::scenes::Scenes;
use super::scheduler::Scheduler;
use super::stats_display::StatsDisplay;
use super::table::Table;
use crate::action::seconds;
use crate::scene::{NodeKey, Watch};
use crate::{
    AnimationCache, Assets, FontCache, GLProgramCache, Gpu, Id, Node, NodeId, NodeType, Nodes,
    Rect, Renderer, ResolutionPolicy, Result, Size, SpriteFrameCache, TextureCache, Vec2, View,
};

/// Everything that cocos2d-x keeps in singletons: nodes, caches, the view, the scene stack,
/// actions, timers and listeners. `G` is the game's own state, which every callback also gets.
///
/// ```
/// use cocos_gles::{Action, Context, NodeId, Result};
///
/// struct Game {
///     score: u32,
/// }
///
/// fn add_coin(cx: &mut Context<Game>, level: NodeId) -> Result<()> {
///     let coin = cx.add_sprite(level, "coin.png")?;
///     cx[coin].set_position([120.0, 80.0]);
///     cx.run_action(coin, Action::rotate_by(1.0, 360.0).repeat_forever())?;
///     cx.on_click(coin, move |game, cx, _touch| {
///         game.score += 1;
///         cx.nodes.remove_from_parent(coin)
///     })?;
///     Ok(())
/// }
/// ```
///
/// `cx[id]` is `cx.nodes[id]`. A node's actions, timers and listeners wait until it is in a
/// running scene, and end when it is freed. Starting one on a stale id is an error; stopping one
/// that is gone is not.
///
/// The methods are grouped by subject:
/// [the view and time](#the-view-and-time), [assets](#assets), [scenes](#scenes),
/// [entering and exiting](#entering-and-exiting), [state](#state-that-a-node-owns),
/// [actions](#actions), [timers](#updates-and-timers), [touches](#touches), [the mouse](#the-mouse),
/// [keys](#keys), [text input](#text-input), [events](#events-of-your-own),
/// [listeners](#all-listeners), [menus](#menus), [menu items](#menu-items), [errors](#errors) and
/// [statistics](#statistics). Shapes, particles, maps and widgets have their calls in the
/// [`kit`](crate::kit).
#[doc(alias("ActionManager", "EventDispatcher", "Scheduler"))]
pub struct Context<G> {
    /// Every node of every scene.
    pub nodes: Nodes,
    /// The frame size and the design resolution.
    pub view: View,
    /// The GL context.
    pub gpu: Gpu,
    /// Textures by name.
    pub textures: TextureCache,
    /// Programs by name.
    pub programs: GLProgramCache,
    /// Sprite frames by name.
    pub frames: SpriteFrameCache,
    /// Animations by name.
    pub animations: AnimationCache,
    /// Fonts by name.
    pub fonts: FontCache,
    /// Files by name.
    pub assets: Assets,
    /// What draws the scenes.
    pub renderer: Renderer,

    pub(super) scenes: Scenes,
    pub(super) actions: Table<Running>,
    pub(super) scheduler: Scheduler<G>,
    pub(super) listeners: Table<Listener<G>>,
    pub(super) notices: Notices,
    pub(super) input: InputState,
    pub(super) menus: Menus<G>,
    pub(super) loads: Table<Load<G>>,
    pub(super) states: NodeStates,
    pub(super) errors: Errors<G>,
    #[cfg(feature = "text_input")]
    pub(super) text: super::text_input::TextInput<G>,
    pub(super) events: Events,
    pub(super) stats_display: Option<Id<StatsDisplay>>,
    pub(super) time: f64,
    app_node: NodeId,
    paused_nodes: SecondaryMap<NodeKey, ()>,
    paused: bool,
    time_scale: f32,
    window_title: Option<String>,
    animation_interval: Option<f32>,
}

/// # The view and time
impl<G: 'static> Context<G> {
    pub(super) fn new(gpu: &Gpu, view: View) -> Result<Self> {
        let mut nodes = Nodes::new();
        let app_node = nodes.insert(Node::new());
        nodes[app_node].set_global_z_order(f32::INFINITY);
        nodes.set_running(app_node, true)?;
        Ok(Self {
            nodes,
            view,
            gpu: gpu.clone(),
            textures: TextureCache::new(gpu),
            programs: GLProgramCache::new(gpu),
            frames: SpriteFrameCache::new(),
            animations: AnimationCache::new(),
            fonts: FontCache::new(),
            assets: Assets::new(),
            renderer: Renderer::new(gpu),
            scenes: Scenes::default(),
            actions: Table::default(),
            scheduler: Scheduler::new(),
            listeners: Table::default(),
            notices: Notices::default(),
            input: InputState::default(),
            menus: Menus::new(),
            loads: Table::default(),
            states: NodeStates::default(),
            errors: Errors::default(),
            #[cfg(feature = "text_input")]
            text: Default::default(),
            events: Events::new(),
            stats_display: None,
            time: 0.0,
            app_node,
            paused_nodes: SecondaryMap::new(),
            paused: false,
            time_scale: 1.0,
            window_title: None,
            animation_interval: None,
        })
    }

    /// A node that always runs and is never drawn, for timers and listeners that outlive scenes.
    /// Its listeners come before all others.
    #[doc(alias = "addEventListenerWithFixedPriority")]
    pub fn app_node(&self) -> NodeId {
        self.app_node
    }

    /// Adds a new node under `parent`: see [`Nodes::add_child`].
    #[doc(alias = "addChild")]
    pub fn add_child<T: NodeType>(&mut self, parent: impl Into<NodeId>, child: T) -> Result<Id<T>> {
        self.nodes.add_child(parent, child)
    }

    /// Stops all actions and timers. Input, drawing and scene changes go on.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Undoes [`pause`](Self::pause).
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Whether [`pause`](Self::pause) is in force.
    #[doc(alias = "isPaused")]
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops one node's actions, timers and input listeners. Its children's go on.
    #[doc(alias = "pauseTarget")]
    pub fn pause_node(&mut self, node: impl Into<NodeId>) -> Result<()> {
        self.paused_nodes.insert(self.nodes.live(node)?, ());
        Ok(())
    }

    /// Undoes [`pause_node`](Self::pause_node).
    #[doc(alias = "resumeTarget")]
    pub fn resume_node(&mut self, node: impl Into<NodeId>) {
        self.paused_nodes.remove(node.into().key);
    }

    /// How fast time passes for actions and timers.
    #[doc(alias = "getTimeScale")]
    pub fn time_scale(&self) -> f32 {
        self.time_scale
    }

    /// Makes actions and timers run `scale` times as fast. Below zero it counts as zero.
    #[doc(alias = "setTimeScale")]
    pub fn set_time_scale(&mut self, scale: f32) {
        self.time_scale = seconds(scale);
    }

    /// The least time from one frame to the next, if the game has set one.
    #[doc(alias = "getAnimationInterval")]
    pub fn animation_interval(&self) -> Option<f32> {
        self.animation_interval
    }

    /// Has an `App` begin a frame no more often than every `interval` seconds: `1.0 / 30.0` saves
    /// battery, and zero leaves only vsync to wait for. It is a minute at most. Until this is
    /// called, frames come at the display's rate, or 60 a second where that is unknown.
    #[doc(alias = "setAnimationInterval")]
    pub fn set_animation_interval(&mut self, interval: f32) {
        self.animation_interval = Some(seconds(interval).min(60.0));
    }

    /// The sum of every frame's `dt`, neither paused nor scaled. Shaders get it as `CC_Time`.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The size of the world in points.
    #[doc(alias = "getWinSize")]
    pub fn win_size(&self) -> Size {
        self.view.design_resolution_size()
    }

    /// The size of the part of the world that is on screen.
    #[doc(alias = "getVisibleSize")]
    pub fn visible_size(&self) -> Size {
        self.view.visible_rect().size
    }

    /// The bottom left of the part of the world that is on screen.
    #[doc(alias = "getVisibleOrigin")]
    pub fn visible_origin(&self) -> Vec2 {
        self.view.visible_rect().origin
    }

    /// The part of the world that is on screen and clear of any notch: the place for buttons.
    #[doc(alias = "getSafeAreaRect")]
    pub fn safe_area_rect(&self) -> Rect {
        self.view.safe_area_rect()
    }

    /// The middle of the screen, in the world.
    pub fn visible_center(&self) -> Vec2 {
        self.view.visible_rect().center()
    }

    /// Sets the size in points that the game is laid out for. Do it before making scenes.
    #[doc(alias = "setDesignResolutionSize")]
    pub fn set_design_resolution_size(
        &mut self,
        size: impl Into<Size>,
        policy: ResolutionPolicy,
    ) -> Result<()> {
        self.view.set_design_resolution_size(size, policy)
    }

    /// Sets how many pixels of an image make a point. Do it before loading images.
    #[doc(alias = "setContentScaleFactor")]
    pub fn set_content_scale_factor(&mut self, factor: f32) -> Result<()> {
        self.gpu.set_content_scale_factor(factor)
    }

    /// The title that the game has asked for, if any.
    pub fn window_title(&self) -> Option<&str> {
        self.window_title.as_deref()
    }

    /// Asks for a title on the window, where there is one.
    pub fn set_window_title(&mut self, title: impl Into<String>) {
        self.window_title = Some(title.into());
    }

    /// Whether a node's actions, timers and input listeners should run.
    #[inline]
    pub(super) fn is_active(&self, node: NodeId) -> bool {
        self.nodes.is_running(node) && !self.paused_nodes.contains_key(node.key)
    }

    /// Moves on the nodes that live by themselves.
    pub(super) fn update_custom_nodes(&mut self, dt: f32) {
        let is_paused = |node: NodeId| self.paused_nodes.contains_key(node.key);
        if let Err(error) = self.nodes.update_custom_nodes(dt, is_paused) {
            self.report(error);
        }
    }

    /// Lets nodes place their children, so that input finds them there even if nothing is drawn.
    pub(super) fn lay_out(&mut self) {
        let scene = self
            .running_scene()
            .filter(|&scene| self.nodes.contains(scene));
        if let Err(error) = self.nodes.lay_out_custom_nodes(scene.as_slice()) {
            self.report(error);
        }
    }

    /// Makes sure that the tables hear when this node is freed.
    pub(super) fn watched(&mut self, node: impl Into<NodeId>) -> Result<NodeId> {
        let node = node.into();
        self.nodes.watch(node, Watch::Freeing).map(|()| node)
    }

    /// Tidies up before the director returns to its caller.
    pub(super) fn settle(&mut self, game: &mut G) -> Result<()> {
        #[cfg(feature = "text_input")]
        self.settle_text_input(game);
        self.deliver_notices(game);
        if !self.events.is_empty() {
            self.deliver_events(game);
            self.deliver_notices(game);
        }
        self.actions.compact();
        self.scheduler.compact();
        self.listeners.compact();
        self.loads.compact();
        self.handle_errors(game)
    }

    pub(super) fn forget(&mut self, node: NodeId) {
        self.stop_all_actions(node);
        self.unschedule_all_callbacks(node);
        self.remove_event_listeners_for_target(node);
        self.loads.remove_of_node(node, |_| true);
        self.menus.forget(node);
        self.states.forget(node);
    }
}

impl<G, T: NodeType> Index<Id<T>> for Context<G> {
    type Output = T;

    #[track_caller]
    fn index(&self, id: Id<T>) -> &T {
        &self.nodes[id]
    }
}

impl<G, T: NodeType> IndexMut<Id<T>> for Context<G> {
    #[track_caller]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.nodes[id]
    }
}
