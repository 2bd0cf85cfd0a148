//! The plain values of the views that scroll.

use crate::Vec2;

/// Which way a view scrolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// Not at all.
    None,
    /// Up and down.
    #[default]
    Vertical,
    /// Sideways.
    Horizontal,
    /// Both ways. The items of a list then lie in a column.
    Both,
}

impl Direction {
    /// 1 on each axis that scrolls, and 0 on the others.
    pub(in crate::kit::widgets) fn axes(self) -> Vec2 {
        match self {
            Self::None => Vec2::ZERO,
            Self::Vertical => Vec2::Y,
            Self::Horizontal => Vec2::X,
            Self::Both => Vec2::ONE,
        }
    }
}

/// Where in a list an item comes to rest after a drag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MagneticType {
    /// Anywhere.
    #[default]
    None,
    /// In the middle.
    Center,
    /// At the end that the list is scrolling towards.
    BothEnd,
    /// At the left of a row.
    Left,
    /// At the right of a row.
    Right,
    /// At the top of a column.
    Top,
    /// At the bottom of a column.
    Bottom,
}

impl MagneticType {
    /// How far through the view items are drawn to, while the offset changes by `travel`.
    pub(super) fn share(self, travel: f32) -> Option<f32> {
        match self {
            Self::None => None,
            Self::Center => Some(0.5),
            Self::BothEnd => Some(f32::from(travel > 0.0)),
            Self::Left | Self::Top => Some(0.0),
            Self::Right | Self::Bottom => Some(1.0),
        }
    }
}

/// Something that happened in a view that scrolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScrollViewEvent {
    /// A drag began to move the content.
    ScrollingBegan,
    /// A drag or the wheel moved the content.
    Scrolling,
    /// The drag is over. The content may still be gliding.
    ScrollingEnded,
    /// The content moved, for any reason.
    ContainerMoved,
    /// The content has stopped gliding.
    AutoscrollEnded,
    /// Scrolling has reached the top.
    ScrollToTop,
    /// Scrolling has reached the bottom.
    ScrollToBottom,
    /// Scrolling has reached the left.
    ScrollToLeft,
    /// Scrolling has reached the right.
    ScrollToRight,
    /// The content moved, and is pulled past its top.
    BounceTop,
    /// The content moved, and is pulled past its bottom.
    BounceBottom,
    /// The content moved, and is pulled past its left.
    BounceLeft,
    /// The content moved, and is pulled past its right.
    BounceRight,
    /// A touch began on this item, page or cell.
    #[doc(alias("ON_SELECTED_ITEM_START", "tableCellHighlight"))]
    SelectedItemStart(usize),
    /// A touch on this item, page or cell lifted without having scrolled.
    #[doc(alias("ON_SELECTED_ITEM_END", "tableCellTouched"))]
    SelectedItemEnd(usize),
    /// A page view has come to rest on another page.
    Turning(usize),
}
