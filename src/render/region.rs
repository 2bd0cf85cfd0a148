//! Texture regions: the rectangle of a texture that a quad shows, such as a sprite frame.

use super::vertex::SpriteVertex;
use crate::Texture2D;
use crate::geometry::Bounds;

/// The rectangle of texture coordinates that a quad shows. A polygon's triangle has none.
pub(super) fn region_of(corners: &[SpriteVertex; 4]) -> Option<Bounds> {
    (corners[2] != corners[3]).then(|| Bounds::around(corners.map(|corner| corner.uv)))
}

/// The limits to clamp texture coordinates to, so that filtering reads nothing outside `rect`:
/// its outermost texel centres.
pub(super) fn inner_rect(texture: &Texture2D, rect: Bounds) -> Bounds {
    let inset = (0.5 / texture.content_size_in_pixels().to_vec2()).min(rect.size() / 2.0);
    Bounds::new(rect.min + inset, rect.max - inset)
}
