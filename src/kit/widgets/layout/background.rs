//! What a container draws behind its children.

use crate::kit::widgets::picture::Picture;
use crate::{BlendFunc, Color3B, Color4B, Geometry, Paint, Rect, Vec2, Vec4, Vertex};

/// What colours a container's background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackGroundColorType {
    /// Nothing.
    #[default]
    None,
    /// One colour.
    Solid,
    /// A fade from the start colour to the end colour.
    Gradient,
}

#[derive(Clone, Debug)]
pub struct Background {
    pub color_type: BackGroundColorType,
    pub color: Color3B,
    pub start_color: Color3B,
    pub end_color: Color3B,
    pub vector: Vec2,
    pub opacity: u8,
    pub image: Picture,
    pub sliced: bool,
    pub image_color: Color3B,
    pub image_opacity: u8,
}

impl Default for Background {
    fn default() -> Self {
        Self {
            color_type: BackGroundColorType::None,
            color: Color3B::WHITE,
            start_color: Color3B::WHITE,
            end_color: Color3B::WHITE,
            vector: Vec2::NEG_Y,
            opacity: 255,
            image: Picture::default(),
            sliced: false,
            image_color: Color3B::WHITE,
            image_opacity: 255,
        }
    }
}

impl Background {
    pub fn draw(&self, geometry: &mut Geometry<'_>, size: Vec2) {
        match self.color_type {
            BackGroundColorType::None => {}
            BackGroundColorType::Solid => self.draw_color(geometry, size, self.color, None),
            BackGroundColorType::Gradient => {
                self.draw_color(geometry, size, self.start_color, Some(self.end_color));
            }
        }
        let image_size = match self.sliced {
            true => size,
            false => self.image.size().to_vec2(),
        };
        if let Some(mut image) = self.image.sprite(image_size, self.sliced) {
            (image.set_position(size / 2.0))
                .set_color(self.image_color)
                .set_opacity(self.image_opacity);
            geometry.sprite(&image);
        }
    }

    /// As with a `LayerGradient`, the node's colour tints the start alone.
    fn draw_color(
        &self,
        geometry: &mut Geometry<'_>,
        size: Vec2,
        start: Color3B,
        end: Option<Color3B>,
    ) {
        let start = tinted(start.with_alpha(self.opacity), geometry);
        let end = end.map_or(start, |end| end.with_alpha(start.a));
        let slope = self.vector / self.vector.abs().element_sum();
        let corners = CORNERS.map(|corner| {
            let share = Some(0.5 + slope.dot(corner - 0.5)).filter(|it| it.is_finite());
            let color = start.to_vec4().lerp(end.to_vec4(), share.unwrap_or(0.0));
            Vertex::colored(corner * size, premultiplied(color))
        });
        geometry.quad(flat_paint(), corners);
    }
}

/// The corners of the unit square, in a quad's order.
pub const CORNERS: [Vec2; 4] = [Vec2::Y, Vec2::ZERO, Vec2::ONE, Vec2::X];

/// Fills a rectangle with a colour, tinted and faded with the node.
pub fn fill_rect(geometry: &mut Geometry<'_>, rect: Rect, color: Color4B) {
    let color = premultiplied(tinted(color, geometry).to_vec4());
    let corner = |corner: Vec2| Vertex::colored(rect.origin + corner * rect.size.to_vec2(), color);
    geometry.quad(flat_paint(), CORNERS.map(corner));
}

/// Flat colours blend as the pictures of a sheet do, so that both share a draw call.
fn flat_paint() -> Paint<'static> {
    (Paint::solid().with_raw_colors()).with_blend_func(BlendFunc::ALPHA_PREMULTIPLIED)
}

fn tinted(color: Color4B, geometry: &Geometry<'_>) -> Color4B {
    let by = geometry.displayed_color();
    let times = |a: u8, b: u8| (u16::from(a) * u16::from(b) / 255) as u8;
    let rgb = [(color.r, by.r), (color.g, by.g), (color.b, by.b)].map(|(a, b)| times(a, b));
    Color3B::from(rgb).with_alpha(times(color.a, by.a))
}

fn premultiplied(color: Vec4) -> [u8; 4] {
    let color = (color.truncate() * color.w).extend(color.w);
    (color * 255.0).round().to_array().map(|it| it as u8)
}
