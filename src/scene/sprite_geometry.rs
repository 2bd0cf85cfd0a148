//! Cutting a sprite into quads: one, nine slices, or a polygon's triangles.

use super::{Corner, Quad, Sprite, Vertex};
use crate::geometry::Bounds;
use crate::program::FrameCoords;
use crate::{Polygon, Rect, SpriteFrameLayout, Vec2};

impl Sprite {
    /// The rectangle of the frame as it shows, trimmed and flipped, in the sprite's own coordinates
    /// and colour: top left, bottom left, top right, bottom right. Slices and polygons are ignored.
    #[doc(alias = "getQuad")]
    pub fn quad(&self) -> [Vertex; 4] {
        let whole = SpriteFrameLayout::new(self.texture.content_size());
        let layout = self.frame.as_ref().map_or(&whole, |frame| frame.layout());
        let color = self.color().with_alpha(self.opacity());
        (self.whole_frame(layout).0).map(|it| Vertex::new(it.position, it.uv, color))
    }

    /// Emits the picture's pieces in node space.
    pub(crate) fn for_each_quad(&self, mut emit: impl FnMut(Quad)) {
        if let Some(quad) = self.single_quad() {
            return emit(quad);
        }
        let whole = SpriteFrameLayout::new(self.texture.content_size());
        let layout = self.frame.as_ref().map_or(&whole, |frame| frame.layout());
        if let Some(center) = self.center_rect() {
            self.nine_slices(layout, center, &mut emit);
        } else if let Some(polygon) = &layout.polygon {
            self.triangles(layout, polygon, &mut emit);
        }
    }

    /// The picture, unless it is sliced or polygonal.
    #[inline(always)]
    pub(crate) fn single_quad(&self) -> Option<Quad> {
        if self.center_rect().is_some() {
            return None;
        }
        let Some(layout) = self.frame.as_ref().map(|frame| frame.layout()) else {
            let place = Bounds::new(Vec2::ZERO, self.content_size().to_vec2().max(Vec2::ZERO));
            let left = f32::from(self.is_flipped_x());
            let bottom = f32::from(self.is_flipped_y() == self.texture.is_render_target());
            let bottom_left = Vec2::new(left, bottom);
            return Some(Quad::new(
                place,
                Bounds::new(bottom_left, 1.0 - bottom_left).corners(),
            ));
        };
        (layout.polygon.is_none()).then(|| self.whole_frame(layout))
    }

    #[inline(always)]
    fn whole_frame(&self, layout: &SpriteFrameLayout) -> Quad {
        let (origin, size) = (trimmed_origin(layout), layout.rect.size.to_vec2());
        let place = Bounds::new(origin, origin + size).scaled(self.stretch(layout));
        self.piece(layout, place, Bounds::new(Vec2::ZERO, size))
    }

    /// Where the frame lies on the texture.
    pub(crate) fn frame_coords(&self) -> FrameCoords {
        let whole = SpriteFrameLayout::new(self.texture.content_size());
        let layout = self.frame.as_ref().map_or(&whole, |frame| frame.layout());
        let uv = |point: Vec2| self.texture.uv(on_sheet(layout, point));
        let top_left = Vec2::new(0.0, layout.original_size.height) - trimmed_origin(layout);
        let bottom_right = Vec2::new(layout.original_size.width, 0.0) - trimmed_origin(layout);
        FrameCoords {
            origin: uv(top_left),
            extent: uv(bottom_right) - uv(top_left),
            rect: Bounds::around([Vec2::ZERO, layout.rect.size.to_vec2()].map(uv)),
        }
    }

    #[inline]
    fn stretch(&self, layout: &SpriteFrameLayout) -> Vec2 {
        (self.content_size().to_vec2() / layout.original_size.to_vec2()).max(Vec2::ZERO)
    }

    /// Shows `part` of the trimmed picture, measured from its bottom left, at `place`.
    #[inline]
    fn piece(&self, layout: &SpriteFrameLayout, place: Bounds, part: Bounds) -> Quad {
        // Reversing both boxes mirrors the picture and keeps the corners in a quad's order.
        let (mut place, mut part) = (place, part);
        let content = self.content_size().to_vec2();
        for (axis, flipped) in [self.is_flipped_x(), self.is_flipped_y()]
            .into_iter()
            .enumerate()
        {
            if flipped {
                let side = content[axis];
                (place.min[axis], place.max[axis]) =
                    (side - place.max[axis], side - place.min[axis]);
                (part.min[axis], part.max[axis]) = (part.max[axis], part.min[axis]);
            }
        }
        Quad::new(
            place,
            part.corners()
                .map(|it| self.texture.uv(on_sheet(layout, it))),
        )
    }

    fn nine_slices(&self, layout: &SpriteFrameLayout, center: Rect, emit: &mut impl FnMut(Quad)) {
        let (original, size) = (layout.original_size.to_vec2(), layout.rect.size.to_vec2());
        let content = self.content_size().to_vec2().max(Vec2::ZERO);
        // The centre counts from the top, and keeps its proportions on a trimmed frame.
        let low = Vec2::new(center.origin.x, original.y - center.max().y);
        let [low, high] = [low, low + center.size.to_vec2()]
            .map(|point| (point / original).max(Vec2::ZERO).min(Vec2::ONE) * size);
        let cuts = [Vec2::ZERO, low, high, size];

        // Borders that do not fit share the room equally.
        let borders = low + size - high;
        let cramped = content.cmplt(borders);
        let [first, last] = [low, size - high].map(|it| Vec2::select(cramped, content / 2.0, it));
        let middle = (content - (original - size) - borders).max(Vec2::ZERO);
        let origin = trimmed_origin(layout);
        let edges =
            [Vec2::ZERO, first, first + middle, first + middle + last].map(|it| origin + it);

        let slice = |lines: [Vec2; 4], column: usize, row: usize| {
            let corner = |step: usize| Vec2::new(lines[column + step].x, lines[row + step].y);
            Bounds::new(corner(0), corner(1))
        };
        for (column, row) in (0..9).map(|at| (at % 3, at / 3)) {
            emit(self.piece(layout, slice(edges, column, row), slice(cuts, column, row)));
        }
    }

    fn triangles(
        &self,
        layout: &SpriteFrameLayout,
        polygon: &Polygon,
        emit: &mut impl FnMut(Quad),
    ) {
        let (content, stretch) = (self.content_size().to_vec2(), self.stretch(layout));
        let flipped = glam::BVec2::new(self.is_flipped_x(), self.is_flipped_y());
        for triangle in polygon.triangles() {
            emit(Quad::triangle(triangle.map(|vertex| {
                let position = vertex.position * stretch;
                Corner {
                    position: Vec2::select(flipped, content - position, position),
                    uv: self.texture.uv(vertex.on_sheet),
                }
            })));
        }
    }
}

/// Where the trimmed picture's bottom left lies in the untrimmed one.
#[inline]
fn trimmed_origin(layout: &SpriteFrameLayout) -> Vec2 {
    (layout.original_size.to_vec2() - layout.rect.size.to_vec2()) / 2.0 + layout.offset
}

/// Where a point of the trimmed picture, measured from its bottom left, is stored.
#[inline(always)]
fn on_sheet(layout: &SpriteFrameLayout, point: Vec2) -> Vec2 {
    let Rect { origin, size } = layout.rect;
    match layout.rotated {
        true => origin + Vec2::new(point.y, point.x),
        false => origin + Vec2::new(point.x, size.height - point.y),
    }
}
