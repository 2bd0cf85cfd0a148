//! The frame loop, and the game's life within the system's events.

use std::time::Duration;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::stage::{self, Stage};
use super::{App, input};
use crate::{Context, Director, Error, PixelSize, Result};

/// After a longer stall the game runs late, instead of leaping ahead.
const LONGEST_STEP: Duration = Duration::from_millis(250);

pub(super) type Setup<G> = Box<dyn FnOnce(&mut Context<G>) -> Result<G>>;

pub(super) struct Runner<G: 'static> {
    app: App,
    /// Waits for the first frame: only then is the size known everywhere.
    setup: Option<Setup<G>>,
    director: Option<Director<G>>,
    stage: Option<Stage>,
    /// Whether the system lends us a window. Android takes it back in the background.
    resumed: bool,
    covered: bool,
    /// `None` when the time since then was not spent playing.
    last_frame: Option<Instant>,
    pub failure: Option<Error>,
}

impl<G: 'static> Runner<G> {
    pub fn new(app: App, setup: Setup<G>) -> Self {
        Self {
            app,
            setup: Some(setup),
            director: None,
            stage: None,
            resumed: false,
            covered: false,
            last_frame: None,
            failure: None,
        }
    }

    /// The frame's size, while there is anything to see.
    fn visible_size(&self) -> Option<PixelSize> {
        let shown = self.resumed && !self.covered;
        let size = self.stage.as_ref().filter(|_| shown).map(Stage::size);
        size.filter(|size| size.area() > 0)
    }

    /// Asks for frames while the window can be seen, and suspends the game while it cannot.
    fn follow_visibility(&mut self) -> Result<()> {
        let visible = self.visible_size().is_some();
        let Some(stage) = &mut self.stage else {
            return Ok(());
        };
        if visible {
            stage.window().request_redraw();
            return Ok(());
        }
        self.last_frame = None;
        // The game goes first, because it may save render textures.
        let told = self.director.as_mut().map_or(Ok(()), Director::suspend);
        stage.suspend();
        told
    }

    fn frame(&mut self) -> Result<()> {
        let (Some(size), Some(stage)) = (self.visible_size(), &mut self.stage) else {
            return self.follow_visibility();
        };
        stage.window().request_redraw();
        let generation = stage.gpu.generation();
        if !stage.prepare(size)? {
            self.last_frame = None;
            return Ok(());
        }
        if stage.gpu.generation() != generation {
            self.last_frame = None;
        }
        if let Some(setup) = self.setup.take() {
            self.director = Some(self.app.start(&stage.gpu, size, setup)?);
        }
        let Some(director) = &mut self.director else {
            return Ok(());
        };
        director.resize(size)?;
        director.resume()?;

        let now = Instant::now();
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        director.update(elapsed.min(LONGEST_STEP).as_secs_f32())?;
        if director.is_ended() || stage.gpu.is_lost() {
            return Ok(());
        }
        director.draw()?;
        stage.present()?;

        if let Some(title) = director.context().window_title()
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
            Err(Error::Gl(_)) if lost && self.director.is_some() => {}
            Err(error) => {
                stage::report(&error);
                self.failure.get_or_insert(error);
                event_loop.exit();
            }
            Ok(()) => {}
        }
        if self.director.as_ref().is_some_and(Director::is_ended) {
            event_loop.exit();
        }
    }
}

impl<G: 'static> ApplicationHandler for Runner<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.resumed = true;
        let opened = match self.stage {
            Some(_) => Ok(()),
            None => Stage::open(event_loop, &self.app).map(|stage| self.stage = Some(stage)),
        };
        let outcome = opened.and_then(|()| self.follow_visibility());
        self.settle(event_loop, outcome);
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.resumed = false;
        let outcome = self.follow_visibility();
        self.settle(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event_loop.exiting() {
            return;
        }
        let outcome = match (event, &mut self.director) {
            (WindowEvent::RedrawRequested, _) => self.frame(),
            (WindowEvent::Resized(_), _) => self.follow_visibility(),
            (WindowEvent::Occluded(covered), _) => {
                self.covered = covered;
                self.follow_visibility()
            }
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => return event_loop.exit(),
            (WindowEvent::Focused(false), Some(director)) => director.cancel_input(),
            (event, Some(director)) => {
                input::translate(&event).map_or(Ok(()), |input| director.handle_input(input))
            }
            (_, None) => Ok(()),
        };
        self.settle(event_loop, outcome);
    }

    /// The context must go while the connection to the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.director = None;
        self.stage = None;
    }
}
