//! The design resolution: how a scene's points land on a frame's pixels.

use crate::{Error, PixelRect, PixelSize, Rect, Result, Size, Vec2};

/// How a design size is fitted to a frame of another shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResolutionPolicy {
    /// Stretches the design to the frame.
    ExactFit,
    /// Fills the frame, cutting off two edges of the design.
    NoBorder,
    /// Shows the whole design, with bars in the clear colour.
    ShowAll,
    /// Keeps the design's height, and takes its width from the frame's shape.
    FixedHeight,
    /// Keeps the design's width, and takes its height from the frame's shape.
    FixedWidth,
}

/// A frame's size in pixels and the design resolution drawn into it.
#[doc(alias = "GLView")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    frame: PixelSize,
    design: Option<Design>,
    safe_insets: Insets,
}

/// Distances inwards from the four edges of the frame, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Insets {
    /// From the left edge.
    pub left: u32,
    /// From the top edge.
    pub top: u32,
    /// From the right edge.
    pub right: u32,
    /// From the bottom edge.
    pub bottom: u32,
}

impl Insets {
    /// Insets in Android's order: clockwise from the left.
    pub const fn new(left: u32, top: u32, right: u32, bottom: u32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Design {
    size: Size,
    policy: ResolutionPolicy,
}

impl View {
    /// A view in which a point is a pixel.
    pub fn new(frame_size: impl Into<PixelSize>) -> Self {
        Self {
            frame: frame_size.into(),
            design: None,
            safe_insets: Insets::default(),
        }
    }

    /// The frame's size in pixels.
    #[doc(alias = "getFrameSize")]
    pub fn frame_size(&self) -> PixelSize {
        self.frame
    }

    /// Follows a resize or a rotation. The design size and policy stay.
    #[doc(alias = "setFrameSize")]
    pub fn set_frame_size(&mut self, size: impl Into<PixelSize>) {
        self.frame = size.into();
    }

    /// Sets the size in points that the game is laid out for. It must be positive and finite.
    #[doc(alias = "setDesignResolutionSize")]
    pub fn set_design_resolution_size(
        &mut self,
        size: impl Into<Size>,
        policy: ResolutionPolicy,
    ) -> Result<()> {
        let size = size.into();
        if !(size.to_vec2().is_finite() && size.to_vec2().min_element() > 0.0) {
            return Err(Error::Invalid(format!(
                "a design size must be positive, not {} x {}",
                size.width, size.height
            )));
        }
        self.design = Some(Design { size, policy });
        Ok(())
    }

    /// The policy, if a design size was set.
    #[doc(alias = "getResolutionPolicy")]
    pub fn resolution_policy(&self) -> Option<ResolutionPolicy> {
        self.design.map(|design| design.policy)
    }

    /// The size of the world in points, after the policy has had its say.
    #[doc(alias("getDesignResolutionSize", "getWinSize"))]
    pub fn design_resolution_size(&self) -> Size {
        let Some(Design { size, policy }) = self.design else {
            return self.frame_extent().into();
        };
        let filling = (self.frame_extent() / self.scale()).ceil();
        match policy {
            ResolutionPolicy::FixedHeight => Size::new(filling.x, size.height),
            ResolutionPolicy::FixedWidth => Size::new(size.width, filling.y),
            _ => size,
        }
    }

    /// Pixels per point on each axis.
    #[doc(alias("getScaleX", "getScaleY"))]
    pub fn scale(&self) -> Vec2 {
        let Some(Design { size, policy }) = self.design else {
            return Vec2::ONE;
        };
        let stretch = self.frame_extent() / size.to_vec2();
        match policy {
            ResolutionPolicy::ExactFit => stretch,
            ResolutionPolicy::NoBorder => Vec2::splat(stretch.max_element()),
            ResolutionPolicy::ShowAll => Vec2::splat(stretch.min_element()),
            ResolutionPolicy::FixedHeight => Vec2::splat(stretch.y),
            ResolutionPolicy::FixedWidth => Vec2::splat(stretch.x),
        }
    }

    /// The pixels that the world is drawn to, counted from the frame's bottom left.
    #[doc(alias = "getViewPortRect")]
    pub fn viewport(&self) -> PixelRect {
        let Rect { origin, size } = self.exact_viewport();
        PixelRect::new(
            origin.x as i32,
            origin.y as i32,
            size.width as u32,
            size.height as u32,
        )
    }

    /// The part of the world that is on screen, in points.
    #[doc(alias("getVisibleRect", "getVisibleOrigin", "getVisibleSize"))]
    pub fn visible_rect(&self) -> Rect {
        let design = self.design_resolution_size();
        if self.resolution_policy() != Some(ResolutionPolicy::NoBorder) {
            return design.into();
        }
        let visible = self.frame_extent() / self.scale();
        Rect {
            origin: (design.to_vec2() - visible) / 2.0,
            size: visible.into(),
        }
    }

    /// The part of the [visible rectangle](Self::visible_rect) that no notch or camera hole hides.
    #[doc(alias = "getSafeAreaRect")]
    pub fn safe_area_rect(&self) -> Rect {
        let visible = self.visible_rect();
        let Insets {
            left,
            top,
            right,
            bottom,
        } = self.safe_insets;
        let (low, high) = (visible.origin, visible.origin + visible.size.to_vec2());
        let inset = |x: u32, y: u32| Vec2::new(x as f32, y as f32);
        let to_world = |pixel| (pixel - self.exact_viewport().origin) / self.scale();
        let min = to_world(inset(left, bottom)).max(low).min(high);
        let max = to_world(self.frame_extent() - inset(right, top))
            .max(min)
            .min(high);
        Rect {
            origin: min,
            size: (max - min).into(),
        }
    }

    /// Records what the screen's shape hides, and says whether that is news.
    pub(crate) fn set_safe_insets(&mut self, insets: Insets) -> bool {
        std::mem::replace(&mut self.safe_insets, insets) != insets
    }

    /// Converts pixels from the frame's top left, as windows report them, to world points.
    #[doc(alias = "convertToGL")]
    pub fn convert_to_gl(&self, pixel: impl Into<Vec2>) -> Vec2 {
        (self.flip_rows(pixel.into()) - self.exact_viewport().origin) / self.scale()
    }

    /// Converts world points to pixels from the frame's top left.
    #[doc(alias = "convertToUI")]
    pub fn convert_to_ui(&self, point: impl Into<Vec2>) -> Vec2 {
        self.flip_rows(point.into() * self.scale() + self.exact_viewport().origin)
    }

    fn flip_rows(&self, pixel: Vec2) -> Vec2 {
        Vec2::new(pixel.x, self.frame_extent().y - pixel.y)
    }

    fn exact_viewport(&self) -> Rect {
        let size = self.design_resolution_size().to_vec2() * self.scale();
        Rect {
            origin: (self.frame_extent() - size) / 2.0,
            size: size.into(),
        }
    }

    /// A minimised window has no pixels; counting one keeps every ratio finite.
    fn frame_extent(&self) -> Vec2 {
        self.frame.to_vec2().max(Vec2::ONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn view(policy: ResolutionPolicy) -> View {
        let mut view = View::new([300, 200]);
        view.set_design_resolution_size([100.0, 100.0], policy)
            .unwrap();
        view
    }

    #[test]
    fn policies_place_the_viewport() {
        use ResolutionPolicy::*;
        assert_eq!(view(ExactFit).viewport(), PixelRect::new(0, 0, 300, 200));
        assert_eq!(view(ShowAll).viewport(), PixelRect::new(50, 0, 200, 200));
        assert_eq!(view(NoBorder).viewport(), PixelRect::new(0, -50, 300, 300));
        let sizes = [FixedHeight, FixedWidth].map(|policy| view(policy).design_resolution_size());
        assert_eq!(sizes, [Size::new(150.0, 100.0), Size::new(100.0, 67.0)]);
    }

    #[test]
    fn window_pixels_convert_to_points_and_back() {
        let view = view(ResolutionPolicy::ShowAll);
        assert_eq!(view.convert_to_gl([50.0, 0.0]), Vec2::new(0.0, 100.0));
        assert_eq!(view.convert_to_ui([100.0, 0.0]), Vec2::new(250.0, 200.0));
    }

    #[test]
    fn a_design_size_must_be_positive() {
        let mut view = View::new([10, 10]);
        for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
            let result = view.set_design_resolution_size([bad, 1.0], ResolutionPolicy::ShowAll);
            assert!(result.is_err(), "{bad}");
        }
    }
}
