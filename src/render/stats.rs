//! The counts that a frame reports.

/// What drawing a frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// GL draw calls, offscreen ones included. A node's raw GL counts as one.
    pub draw_calls: u32,
    /// Vertices of what was drawn, four to a quad.
    pub vertices: u64,
    /// Passes into effect targets and render textures.
    pub offscreen_passes: u32,
    /// Nodes whose transform and vertices were computed again.
    pub nodes_updated: u32,
}
