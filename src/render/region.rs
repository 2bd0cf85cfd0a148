//! Texture regions: the rectangle of a texture that a quad shows, such as a sprite frame.

use super::vertex::{Corners, SpriteVertex};
use crate::geometry::Bounds;
use crate::{Capabilities, Color4B, Texture2D, Vec2};

/// The longest side of a texture whose texels a `mediump` coordinate can tell apart well.
pub(super) const MEDIUMP_TEXTURE_SIDE: u32 = 512;

/// The rectangle of texture coordinates that a quad shows, if the quad is that rectangle under an
/// affine transform, as a sprite's is. A triangle or a bent quad has none.
pub(super) fn region_of(corners: &Corners<SpriteVertex>) -> Option<Bounds> {
    let [a, b, c, d] = corners.map(|corner| corner.uv);
    let is_upright = [a.x, c.x, a.y, b.y] == [b.x, d.x, c.y, d.y];
    let is_turned = [a.y, c.y, a.x, b.x] == [b.y, d.y, c.x, d.x];
    let positions = corners.map(|corner| corner.position);
    let rounding = 1e-3
        + 1e-5
            * positions
                .iter()
                .map(|it| it.abs().max_element())
                .sum::<f32>();
    let is_parallelogram =
        (positions[0] + positions[3]).abs_diff_eq(positions[1] + positions[2], rounding);
    let is_triangle = corners[2] == corners[3];
    ((is_upright || is_turned) && is_parallelogram && !is_triangle).then(|| Bounds::around([a, d]))
}

/// The limits to clamp texture coordinates to, so that filtering reads nothing outside `rect`:
/// its outermost texel centres.
pub(super) fn inner_rect(texture: &Texture2D, rect: Bounds) -> Bounds {
    let inset = (0.5 / texture.content_size_in_pixels().to_vec2()).min(rect.size() / 2.0);
    Bounds::new(rect.min + inset, rect.max - inset)
}

/// Whether a fragment shader can compute with this texture's coordinates and still hit its texels.
/// If not, it must pass the varying to `texture2D` untouched, which GPUs without `highp` do finely.
pub(super) fn shader_can_address(texture: &Texture2D, capabilities: Capabilities) -> bool {
    capabilities.fragment_highp
        || texture.content_size_in_pixels().longest_side() <= MEDIUMP_TEXTURE_SIDE
}

/// Clamps a quad's texture coordinates to `inner` with no help from the shader: it is cut into a
/// middle and eight borders, across which the coordinates stand still.
pub(super) fn clamped_slices(
    corners: Corners<SpriteVertex>,
    inner: Bounds,
) -> impl Iterator<Item = Corners<SpriteVertex>> {
    let [origin, below, beside, opposite] = corners;
    let clamp = move |uv: Vec2| uv.max(inner.min).min(inner.max);
    let cuts = |end: SpriteVertex| {
        let side = end.uv - origin.uv;
        let border = (clamp(origin.uv) - origin.uv).dot(side) / side.length_squared();
        let border = border.max(0.0);
        [0.0, border, 1.0 - border, 1.0]
    };
    let (across, down) = (cuts(beside), cuts(below));
    let vertex = move |column: usize, row: usize| {
        let [top, bottom] = [(origin, beside), (below, opposite)];
        let [top, bottom] = [top, bottom].map(|(left, right)| lerp(left, right, across[column]));
        let vertex = lerp(top, bottom, down[row]);
        SpriteVertex {
            uv: clamp(vertex.uv),
            ..vertex
        }
    };
    (0..9).map(move |at| {
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| vertex(at % 3 + x, at / 3 + y))
    })
}

fn lerp(from: SpriteVertex, to: SpriteVertex, t: f32) -> SpriteVertex {
    let color = from.color.to_vec4().lerp(to.color.to_vec4(), t) * 255.0;
    SpriteVertex {
        position: from.position.lerp(to.position, t),
        uv: from.uv.lerp(to.uv, t),
        color: Color4B::from(color.round().to_array().map(|it| it as u8)),
        ..from
    }
}
