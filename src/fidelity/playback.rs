//! A scene file running at a fixed step, with no window.

use super::scene::Touches;
use super::trace::Recorder;
use super::{LoadedScene, SceneFile, Trace};
use crate::{Director, FrameStats, Gpu, Image, Result};

/// A scene file in a director of its own, stepped 1/60 s at a time.
pub struct Playback {
    director: Director<LoadedScene>,
    frames: u32,
    touches: Touches,
    played: u32,
}

impl Playback {
    /// Loads the scene, and stops before its first update.
    pub fn new(gpu: &Gpu, file: &SceneFile) -> Result<Self> {
        let director = Director::new(gpu, file.view(), |context| {
            let scene = file.load(context)?;
            file.configure(context);
            context.run_with_scene(scene.root())?;
            Ok(scene)
        })?;
        Ok(Self {
            director,
            frames: file.frames(),
            touches: file.touches().clone(),
            played: 0,
        })
    }

    /// The director, whose game is the loaded scene.
    pub fn director_mut(&mut self) -> &mut Director<LoadedScene> {
        &mut self.director
    }

    /// Runs the updates that the file's `frames` asks for.
    pub fn play(&mut self) -> Result<()> {
        (0..self.frames).try_for_each(|_| self.step())
    }

    /// As [`play`](Self::play), following every named node.
    pub fn play_traced(&mut self) -> Result<Trace> {
        let (nodes, scene) = (&self.director.context().nodes, self.director.game());
        let mut recorder = Recorder::new(nodes, &scene.named, self.frames)?;
        recorder.record(nodes)?;
        for _ in 0..self.frames {
            self.step()?;
            recorder.record(&self.director.context().nodes)?;
        }
        Ok(recorder.finish())
    }

    /// Draws the scene as it stands and reads the picture back.
    pub fn draw_to_image(&mut self) -> Result<Image> {
        self.director.draw_to_image()
    }

    /// One whole frame: an update, a draw, and the wait until the GPU has finished.
    pub fn frame(&mut self) -> Result<FrameStats> {
        self.step()?;
        let stats = self.director.draw()?;
        self.director.context().gpu.finish()?;
        Ok(stats)
    }

    /// One update, after the touches that the file has for it.
    fn step(&mut self) -> Result<()> {
        self.played = self.played.saturating_add(1);
        self.touches.play(&mut self.director, self.played)?;
        self.director.step(1)
    }
}
