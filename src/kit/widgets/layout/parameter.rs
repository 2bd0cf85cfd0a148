//! The values that say where a container puts a child.

use std::hash::{Hash, Hasher};

use crate::Vec2;

/// How a container places the widgets among its children. Other nodes stay where they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayoutType {
    /// Each keeps its own position.
    #[default]
    Absolute,
    /// In a column, from the top.
    Vertical,
    /// In a row, from the left.
    Horizontal,
    /// Each against an edge of the container or of a sibling.
    Relative,
}

/// Where a child lies across a column or row. One for the other direction means left, or top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "LinearGravity")]
pub enum Gravity {
    /// At the left of a column.
    #[default]
    Left,
    /// At the right of a column.
    Right,
    /// In the middle of a column.
    CenterHorizontal,
    /// At the top of a row.
    Top,
    /// At the bottom of a row.
    Bottom,
    /// In the middle of a row.
    CenterVertical,
}

impl Gravity {
    /// The share of the spare room that lies to the child's left, and below it.
    pub(in crate::kit::widgets) fn shares(self) -> Vec2 {
        match self {
            Self::Left | Self::Top => Vec2::new(0.0, 1.0),
            Self::Right => Vec2::new(1.0, 1.0),
            Self::CenterHorizontal => Vec2::new(0.5, 1.0),
            Self::Bottom => Vec2::new(0.0, 0.0),
            Self::CenterVertical => Vec2::new(0.0, 0.5),
        }
    }
}

/// Room on each side, in points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Margin {
    /// On the left.
    pub left: f32,
    /// Above.
    pub top: f32,
    /// On the right.
    pub right: f32,
    /// Below.
    pub bottom: f32,
}

impl Margin {
    /// A margin from its sides.
    pub const fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }
}

/// Where a child lies on one axis, against another rectangle. Low is left, or below.
#[derive(Clone, Copy)]
pub(super) enum Side {
    OutsideLow,
    InsideLow,
    Center,
    InsideHigh,
    OutsideHigh,
}

macro_rules! relative_aligns {
    ($($(#[$attribute:meta])+ $name:ident = $x:ident, $y:ident;)*) => {
        /// Where a child of a relative layout lies: in the layout, or beside a sibling.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum RelativeAlign {
            $($(#[$attribute])+ $name,)*
        }

        impl RelativeAlign {
            pub(super) fn sides(self) -> [Side; 2] {
                match self {
                    $(Self::$name => [Side::$x, Side::$y],)*
                }
            }
        }
    };
}

relative_aligns! {
    /// In the top left corner.
    #[default]
    ParentTopLeft = InsideLow, InsideHigh;
    /// In the middle of the top edge.
    ParentTopCenterHorizontal = Center, InsideHigh;
    /// In the top right corner.
    ParentTopRight = InsideHigh, InsideHigh;
    /// In the middle of the left edge.
    ParentLeftCenterVertical = InsideLow, Center;
    /// In the middle.
    CenterInParent = Center, Center;
    /// In the middle of the right edge.
    ParentRightCenterVertical = InsideHigh, Center;
    /// In the bottom left corner.
    ParentLeftBottom = InsideLow, InsideLow;
    /// In the middle of the bottom edge.
    ParentBottomCenterHorizontal = Center, InsideLow;
    /// In the bottom right corner.
    ParentRightBottom = InsideHigh, InsideLow;
    /// Above the sibling, with their left edges in line.
    LocationAboveLeftAlign = InsideLow, OutsideHigh;
    /// Above the sibling's middle.
    LocationAboveCenter = Center, OutsideHigh;
    /// Above the sibling, with their right edges in line.
    LocationAboveRightAlign = InsideHigh, OutsideHigh;
    /// Left of the sibling, with their tops in line.
    LocationLeftOfTopAlign = OutsideLow, InsideHigh;
    /// Left of the sibling's middle.
    LocationLeftOfCenter = OutsideLow, Center;
    /// Left of the sibling, with their bottoms in line.
    LocationLeftOfBottomAlign = OutsideLow, InsideLow;
    /// Right of the sibling, with their tops in line.
    LocationRightOfTopAlign = OutsideHigh, InsideHigh;
    /// Right of the sibling's middle.
    LocationRightOfCenter = OutsideHigh, Center;
    /// Right of the sibling, with their bottoms in line.
    LocationRightOfBottomAlign = OutsideHigh, InsideLow;
    /// Below the sibling, with their left edges in line.
    LocationBelowLeftAlign = InsideLow, OutsideLow;
    /// Below the sibling's middle.
    LocationBelowCenter = Center, OutsideLow;
    /// Below the sibling, with their right edges in line.
    LocationBelowRightAlign = InsideHigh, OutsideLow;
}

impl RelativeAlign {
    pub(super) fn needs_sibling(self) -> bool {
        (self.sides().iter()).any(|side| matches!(side, Side::OutsideLow | Side::OutsideHigh))
    }
}

/// How a container places one child. A linear layout reads the gravity, a relative one the
/// alignment, and both the margin.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias("LinearLayoutParameter", "RelativeLayoutParameter"))]
pub struct LayoutParameter {
    /// Where the child lies across a column or row.
    pub gravity: Gravity,
    /// Where the child lies in a relative layout.
    pub align: RelativeAlign,
    /// The name of the sibling that a `Location` alignment refers to.
    #[doc(alias("setRelativeToWidgetName", "setRelativeName"))]
    pub relative_to: String,
    /// Room around the child.
    pub margin: Margin,
}

impl LayoutParameter {
    /// For a child of a column or row.
    pub fn linear(gravity: Gravity) -> Self {
        Self {
            gravity,
            ..Self::default()
        }
    }

    /// For a child at an edge or in the middle of a relative layout.
    pub fn relative(align: RelativeAlign) -> Self {
        Self::relative_to(align, "")
    }

    /// For a child beside the sibling whose node has this name. Without one, it stays where it is.
    pub fn relative_to(align: RelativeAlign, sibling: impl Into<String>) -> Self {
        Self {
            align,
            relative_to: sibling.into(),
            ..Self::default()
        }
    }

    /// This parameter with room around the child.
    #[doc(alias = "setMargin")]
    #[must_use]
    pub fn with_margin(self, margin: Margin) -> Self {
        Self { margin, ..self }
    }

    pub(super) fn hash_into(&self, hasher: &mut impl Hasher) {
        let margin = self.margin;
        let sides = [margin.left, margin.top, margin.right, margin.bottom].map(f32::to_bits);
        (self.gravity, self.align, &self.relative_to, sides).hash(hasher);
    }
}
