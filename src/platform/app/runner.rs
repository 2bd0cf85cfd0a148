//! The frame loop, and the game's life within the system's events.

use std::time::Duration;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::game::{Game, Setup};
use super::pacing::{DEFAULT_INTERVAL, Pacer, display_interval};
use super::stage::{self, Stage};
use super::visibility::Visibility;
use super::{App, input};
use crate::{Error, PixelSize, Result};

/// How often the display is asked for what it has no event for: its rate and its safe area.
const DISPLAY_POLL: Duration = Duration::from_secs(1);

pub(super) struct Runner {
    app: App,
    /// Waits for the first frame: only then is the size known everywhere.
    setup: Option<Setup>,
    game: Option<Box<dyn Game>>,
    stage: Option<Stage>,
    visibility: Visibility,
    pacer: Pacer,
    #[cfg(feature = "text_input")]
    typing: super::typing::Typing,
    display_interval: Duration,
    display_polled: Option<Instant>,
    pub failure: Option<Error>,
}

impl Runner {
    pub fn new(app: App, setup: Setup) -> Self {
        Self {
            app,
            setup: Some(setup),
            game: None,
            stage: None,
            visibility: Visibility::default(),
            pacer: Pacer::default(),
            #[cfg(feature = "text_input")]
            typing: Default::default(),
            display_interval: Duration::ZERO,
            display_polled: None,
            failure: None,
        }
    }

    /// The frame's size, while there is anything to see.
    fn visible_size(&self) -> Option<PixelSize> {
        let stage = self.stage.as_ref().filter(|_| self.visibility.is_visible());
        stage.map(Stage::size).filter(|size| size.area() > 0)
    }

    /// Suspends the game if its window cannot be seen. The next frame resumes it.
    fn suspend_if_hidden(&mut self) -> Result<()> {
        let (None, Some(stage)) = (self.visible_size(), &mut self.stage) else {
            return Ok(());
        };
        self.pacer.stop_clock();
        // The game goes first, because it may save render textures.
        let told = self.game.as_mut().map_or(Ok(()), |it| it.suspend());
        stage.suspend();
        told
    }

    /// Asks for a frame if one is due, and says how long the loop may sleep.
    fn ask_for_frame(&self) -> ControlFlow {
        let (Some(_), Some(stage)) = (self.visible_size(), &self.stage) else {
            return ControlFlow::Wait;
        };
        match self.pacer.deadline(Instant::now()) {
            Some(due) => ControlFlow::WaitUntil(due),
            None => {
                stage.window().request_redraw();
                ControlFlow::Wait
            }
        }
    }

    fn poll_display(&mut self, now: Instant) {
        let is_old = (self.display_polled).is_none_or(|polled| now - polled >= DISPLAY_POLL);
        let Some(stage) = self.stage.as_ref().filter(|_| is_old) else {
            return;
        };
        self.display_polled = Some(now);
        let monitor = stage.window().current_monitor();
        self.display_interval =
            display_interval(monitor.and_then(|it| it.refresh_rate_millihertz()));
        #[cfg(target_os = "android")]
        self.app.poll_system_bars();
    }

    fn frame(&mut self) -> Result<()> {
        let now = Instant::now();
        if self.pacer.deadline(now).is_some() {
            return Ok(());
        }
        self.poll_display(now);
        let (Some(size), Some(stage)) = (self.visible_size(), &mut self.stage) else {
            return self.suspend_if_hidden();
        };
        let generation = stage.gpu.generation();
        if !stage.prepare(size)? {
            self.pacer.retry_later(now);
            return Ok(());
        }
        if stage.gpu.generation() != generation {
            self.pacer.stop_clock();
        }
        if let Some(setup) = self.setup.take() {
            self.game = Some(self.app.start(&stage.gpu, size, setup)?);
        }
        let Some(game) = &mut self.game else {
            return Ok(());
        };
        game.resize(size)?;
        #[cfg(target_os = "android")]
        game.set_safe_insets(self.app.safe_insets())?;
        game.resume()?;

        game.update(self.pacer.step(Instant::now()).as_secs_f32())?;
        if game.is_ended() || stage.gpu.is_lost() {
            return Ok(());
        }
        let interval = game.animation_interval();
        let mut interval = interval.map_or(self.display_interval, Duration::from_secs_f32);
        match game.try_draw()? {
            Some(_) => stage.present()?,
            // The window keeps its last whole picture, so no vsync paces this frame.
            None => interval = interval.max(DEFAULT_INTERVAL),
        }
        self.pacer.schedule(interval);

        if let Some(title) = game.window_title()
            && title != self.app.title
        {
            stage.set_title(title);
            self.app.title = title.to_owned();
        }
        Ok(())
    }

    /// Ends the loop once the game has ended or failed.
    fn settle(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        let lost = self.stage.as_ref().is_some_and(|it| it.gpu.is_lost());
        match outcome {
            // The context went in the middle of the work, and the next frame replaces it.
            Err(Error::Gl(_)) if lost && self.game.is_some() => {}
            Err(error) => {
                stage::report(&error);
                self.failure.get_or_insert(error);
                event_loop.exit();
            }
            Ok(()) => {}
        }
        if self.game.as_ref().is_some_and(|it| it.is_ended()) {
            event_loop.exit();
        }
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        #[cfg(feature = "text_input")]
        if let Some(game) = &mut self.game {
            self.typing.deliver(&event, game.as_mut())?;
        }
        match (event, &mut self.game) {
            (WindowEvent::RedrawRequested, _) => {
                self.visibility.redraw_arrived();
                self.frame()?;
                // Windows does not come to `about_to_wait` in every turn while a window is dragged.
                event_loop.set_control_flow(self.ask_for_frame());
                Ok(())
            }
            (WindowEvent::Resized(_), _) => {
                self.pacer.hurry();
                self.display_polled = None;
                self.suspend_if_hidden()
            }
            (WindowEvent::Occluded(covered), _) => {
                self.visibility.covered = covered;
                self.suspend_if_hidden()
            }
            // Before the first frame, `Destroyed` is of a window that an API was tried on in vain.
            // On a Mac ours can have the same id.
            (WindowEvent::CloseRequested, _) | (WindowEvent::Destroyed, Some(_)) => {
                event_loop.exit();
                Ok(())
            }
            #[cfg(feature = "text_input")]
            (WindowEvent::Focused(false), _) if self.typing.holds_focus() => Ok(()),
            (WindowEvent::Focused(false), Some(game)) => game.cancel_input(),
            (event, Some(game)) => {
                let scale_factor = self
                    .stage
                    .as_ref()
                    .map_or(1.0, |it| it.window().scale_factor());
                input::translate(&event, scale_factor as f32)
                    .map_or(Ok(()), |input| game.handle_input(input))
            }
            (_, None) => Ok(()),
        }
    }
}

impl ApplicationHandler for Runner {
    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        if let (true, Some(stage)) = (cfg!(target_os = "android"), &self.stage) {
            stage.window().request_redraw();
            self.visibility.probe();
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.visibility.has_window = true;
        if self.stage.is_none() {
            let opened = Stage::open(event_loop, &self.app).map(|stage| self.stage = Some(stage));
            self.settle(event_loop, opened);
        }
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.visibility.has_window = false;
        let outcome = self.suspend_if_hidden();
        self.settle(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let is_ours = self.stage.as_ref().is_some_and(|it| it.window().id() == id);
        if is_ours && !event_loop.exiting() {
            let outcome = self.handle(event_loop, event);
            #[cfg(feature = "text_input")]
            if let (Some(stage), Some(game)) = (&self.stage, &mut self.game) {
                self.typing.follow(stage.window(), game.as_mut());
            }
            self.settle(event_loop, outcome);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if event_loop.exiting() {
            return;
        }
        self.visibility.turn_ended();
        if !self.visibility.is_visible() {
            let outcome = self.suspend_if_hidden();
            self.settle(event_loop, outcome);
            // winit has no event for `onDestroy`, which blocks until this loop has ended.
            #[cfg(target_os = "android")]
            if self.app.is_activity_destroyed() {
                event_loop.exit();
            }
        }
        event_loop.set_control_flow(self.ask_for_frame());
    }

    /// The context must go while the connection to the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.game = None;
        self.stage = None;
    }
}
