//! The renderer's public face.

use crate::{Color4B, Error, Gpu, Image, NodeId, Nodes, Result, Texture2D, View};

/// What drawing a frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// GL draw calls, offscreen ones included.
    pub draw_calls: u32,
    /// Vertices of what was drawn, six to a quad.
    pub vertices: u64,
    /// Passes into effect targets and render textures.
    pub offscreen_passes: u32,
}

/// Draws node trees.
pub struct Renderer {
    gpu: Gpu,
}

#[allow(unused_variables)]
impl Renderer {
    /// A renderer that clears to opaque black.
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone() }
    }

    /// The GPU that it draws with.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Sets what a frame starts as, with straight alpha. `None` draws over what is there.
    pub fn set_clear_color(&mut self, color: Option<Color4B>) {}

    /// Sets the shader time, in seconds.
    pub fn set_time(&mut self, seconds: f32) {}

    /// What the last frame took.
    pub fn stats(&self) -> FrameStats {
        FrameStats::default()
    }

    /// Draws a frame to the window or the host's framebuffer. With neither it draws offscreen.
    pub fn draw(
        &mut self,
        nodes: &mut Nodes,
        scene: impl Into<NodeId>,
        view: &View,
    ) -> Result<FrameStats> {
        self.draw_scenes(nodes, &[scene.into()], view)
    }

    /// Draws a frame of several trees, each over the one before.
    pub fn draw_scenes(
        &mut self,
        nodes: &mut Nodes,
        scenes: &[NodeId],
        view: &View,
    ) -> Result<FrameStats> {
        Err(Error::Invalid("not written yet".into()))
    }

    /// Draws a frame offscreen and reads it back, upright and with straight alpha.
    pub fn draw_to_image(
        &mut self,
        nodes: &mut Nodes,
        scene: impl Into<NodeId>,
        view: &View,
    ) -> Result<Image> {
        self.draw_scenes_to_image(nodes, &[scene.into()], view)
    }

    /// Draws a frame of several trees offscreen and reads it back.
    pub fn draw_scenes_to_image(
        &mut self,
        nodes: &mut Nodes,
        scenes: &[NodeId],
        view: &View,
    ) -> Result<Image> {
        Err(Error::Invalid("not written yet".into()))
    }

    /// Draws a subtree into a render target.
    pub fn draw_to_texture(
        &mut self,
        nodes: &mut Nodes,
        root: impl Into<NodeId>,
        target: &Texture2D,
        clear: Option<Color4B>,
    ) -> Result<FrameStats> {
        Err(Error::Invalid("not written yet".into()))
    }

    /// Copies painted render targets to main memory now. Call it before a suspend.
    pub fn back_up_render_textures(&mut self) -> Result<()> {
        Ok(())
    }
}
