//! The director: one game, and the order of its frames.

use super::{AppEvent, Context, Input};
use crate::action::seconds;
use crate::{FrameStats, Gpu, Image, Insets, PixelSize, Renderer, Result, View};

const FRAMES_PER_SECOND: u8 = 60;
pub(super) const FIXED_STEP: f32 = 1.0 / FRAMES_PER_SECOND as f32;

/// Runs a game: input, then [`update`](Self::update), then [`draw`](Self::draw). It knows nothing
/// of windows, so a test or a host application can drive it as well as `App` does.
///
/// ```
/// # #[cfg(feature = "headless")] {
/// use cocos_gles::{Action, Director, Gpu, Node, View};
///
/// let gpu = Gpu::headless(None)?;
/// let mut director = Director::new(&gpu, View::new([320, 240]), |cx| {
///     let scene = cx.scene();
///     let hero = cx.add_child(scene, Node::new())?;
///     cx.run_action(hero, Action::move_by(0.5, [100.0, 0.0]))?;
///     cx.run_with_scene(scene)?;
///     Ok(hero)
/// })?;
/// director.step(60)?;
/// assert_eq!(director.context()[*director.game()].position().x, 100.0);
/// # }
/// # Ok::<(), cocos_gles::Error>(())
/// ```
///
/// When a callback fails, the rest of the frame still runs, and the director can carry on. The
/// method that ran it returns the first error that no [handler](Context::set_error_handler) takes.
pub struct Director<G> {
    game: G,
    cx: Context<G>,
    presence: Presence,
    /// The GL context that the game last heard of.
    generation: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Active,
    Suspended,
    /// Back, and the next `dt` may include the time away.
    Resumed,
}

impl<G: 'static> Director<G> {
    /// Calls `setup`, which builds the first scene, runs it, and returns the game's state.
    #[doc(alias = "applicationDidFinishLaunching")]
    pub fn new(
        gpu: &Gpu,
        view: View,
        setup: impl FnOnce(&mut Context<G>) -> Result<G>,
    ) -> Result<Self> {
        let mut cx = Context::new(gpu, view)?;
        let mut game = setup(&mut cx)?;
        cx.change_scene(&mut game, 0.0);
        cx.lay_out();
        cx.settle(&mut game)?;
        Ok(Self {
            game,
            cx,
            presence: Presence::Active,
            generation: gpu.generation(),
        })
    }

    /// Moves the game on by `dt` seconds: actions, per-frame updates, timers, then any change of
    /// scene. A `dt` that is negative or NaN counts as zero.
    #[doc(alias = "mainLoop")]
    pub fn update(&mut self, dt: f32) -> Result<()> {
        if self.is_suspended() || self.is_ended() {
            return self.settle();
        }
        let dt = match std::mem::replace(&mut self.presence, Presence::Active) {
            Presence::Resumed => seconds(dt).min(FIXED_STEP),
            _ => seconds(dt),
        };
        self.notice_new_context();
        let Self { game, cx, .. } = self;
        // No f32 is a sixtieth, and the difference would add up.
        cx.time += match dt == FIXED_STEP {
            true => f64::from(FRAMES_PER_SECOND).recip(),
            false => f64::from(dt),
        };
        cx.renderer.set_time(seconds(cx.time as f32));

        cx.deliver_images(game);
        cx.deliver_notices(game);
        if !cx.is_paused() {
            let dt = seconds(dt * cx.time_scale());
            cx.advance_actions(game, dt);
            cx.deliver_notices(game);
            cx.advance_scheduler(game, dt);
        }
        cx.change_scene(game, dt);
        cx.lay_out();
        cx.update_hover(game);
        self.settle()
    }

    /// Draws the running scene to the window or the host's framebuffer. If that fails and the
    /// [error handler](Context::set_error_handler) lets it pass, the statistics are all zero.
    #[doc(alias = "drawScene")]
    pub fn draw(&mut self) -> Result<FrameStats> {
        self.try_draw().map(Option::unwrap_or_default)
    }

    /// Draws, or gives `None` for a failure that the error handler lets pass.
    pub(crate) fn try_draw(&mut self) -> Result<Option<FrameStats>> {
        let cx = &mut self.cx;
        let drawn = cx.draw_with(Renderer::draw_placed);
        let stats = drawn.map_err(|error| cx.report(error)).ok();
        cx.handle_errors(&mut self.game).map(|()| stats)
    }

    /// Draws the running scene offscreen and reads it back.
    #[doc(alias = "captureScreen")]
    pub fn draw_to_image(&mut self) -> Result<Image> {
        self.cx.draw_with(Renderer::draw_placed_to_image)
    }

    /// Passes an event from the window to the game's listeners.
    pub fn handle_input(&mut self, input: Input) -> Result<()> {
        if !self.is_suspended() {
            self.cx.deliver_notices(&mut self.game);
            self.cx.dispatch_input(&mut self.game, input);
        }
        self.settle()
    }

    /// Cancels touches and releases keys, as when the window loses the focus.
    pub fn cancel_input(&mut self) -> Result<()> {
        self.cx.cancel_input(&mut self.game);
        self.settle()
    }

    /// Follows a resize or a rotation, keeping the design policy, and tells the game.
    #[doc(alias = "applicationScreenSizeChanged")]
    pub fn resize(&mut self, size: impl Into<PixelSize>) -> Result<()> {
        let size = size.into();
        if size != self.cx.view.frame_size() {
            self.cx.view.set_frame_size(size);
            self.cx.announce(&mut self.game, AppEvent::Resized);
        }
        self.settle()
    }

    /// Sets how far notches reach into the frame, for [`Context::safe_area_rect`]. The game hears
    /// of a change as [`AppEvent::Resized`]. An `App` does this by itself on Android.
    pub fn set_safe_insets(&mut self, insets: Insets) -> Result<()> {
        if self.cx.view.set_safe_insets(insets) {
            self.cx.announce(&mut self.game, AppEvent::Resized);
        }
        self.settle()
    }

    /// Stops time and input, tells the game, and backs up render textures. Call it while the GL
    /// context is still there.
    #[doc(alias = "stopAnimation")]
    pub fn suspend(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.presence, Presence::Suspended) != Presence::Suspended {
            self.cx.cancel_input(&mut self.game);
            self.cx.announce(&mut self.game, AppEvent::Suspended);
            if let Err(error) = self.cx.renderer.back_up_render_textures() {
                self.cx.report(error);
            }
        }
        self.settle()
    }

    /// Undoes [`suspend`](Self::suspend). The next update sees a sixtieth of a second at most.
    #[doc(alias = "startAnimation")]
    pub fn resume(&mut self) -> Result<()> {
        if self.is_suspended() {
            self.presence = Presence::Resumed;
            self.notice_new_context();
            self.cx.announce(&mut self.game, AppEvent::Resumed);
        }
        self.settle()
    }

    /// Whether the director is between [`suspend`](Self::suspend) and [`resume`](Self::resume).
    pub fn is_suspended(&self) -> bool {
        self.presence == Presence::Suspended
    }

    /// Whether the game has called [`Context::end`] or popped its last scene.
    pub fn is_ended(&self) -> bool {
        self.cx.scenes.ended
    }

    /// The context.
    pub fn context(&self) -> &Context<G> {
        &self.cx
    }

    /// The context, to change between frames.
    pub fn context_mut(&mut self) -> &mut Context<G> {
        &mut self.cx
    }

    /// The game's state.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game's state, to change between frames.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// Both at once, as a callback gets them.
    pub fn game_and_context(&mut self) -> (&mut G, &mut Context<G>) {
        (&mut self.game, &mut self.cx)
    }

    fn notice_new_context(&mut self) {
        let generation = self.cx.gpu.generation();
        if std::mem::replace(&mut self.generation, generation) != generation {
            self.cx.announce(&mut self.game, AppEvent::ContextRestored);
        }
    }

    pub(super) fn settle(&mut self) -> Result<()> {
        // There may be no later frame for the exit callbacks to run in.
        if self.is_ended() {
            self.cx.change_scene(&mut self.game, 0.0);
        }
        self.cx.settle(&mut self.game)
    }
}
