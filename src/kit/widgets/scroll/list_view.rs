//! A scroll view that puts its items in a line.

use super::scroll_view::send;
use super::scroller::Goal;
use super::{MagneticType, Scrollable, View, scrollable};
use crate::kit::widgets::widget::shared_properties;
use crate::kit::widgets::{Gravity, Margin};
use crate::{NodeId, Vec2};

/// A column or row of items that scrolls. Widgets that are added to it become its items. See
/// [`ItemList`] and [`Scrollable`] for its methods.
///
/// A frame's cost follows the items in sight. A [`TableView`](super::TableView) also spares the
/// memory of the others, and the time to make them.
#[derive(Clone, Debug)]
pub struct ListView {
    view: View,
}

scrollable!(ListView, List);

impl ItemList for ListView {}

/// What a [`ListView`] has, and a [`PageView`](super::PageView), whose items are its pages.
///
/// The methods that add and remove items change the tree just before the next draw.
pub trait ItemList: Scrollable {
    /// The items, in order.
    #[doc(alias("getItems", "getPages"))]
    fn items(&self) -> &[NodeId] {
        &self.view().items.ids
    }

    /// An item's place among the [items](Self::items).
    #[doc(alias = "getIndex")]
    fn index_of(&self, item: impl Into<NodeId>) -> Option<usize> {
        let item = item.into();
        self.items().iter().position(|&it| it == item)
    }

    /// Makes any node the last item, wherever it is now.
    #[doc(alias("pushBackCustomItem", "addPage"))]
    fn push_back_custom_item(&mut self, item: impl Into<NodeId>) -> &mut Self {
        self.insert_custom_item(item, usize::MAX)
    }

    /// Makes any node the item at `index`, or the last if there are not so many.
    #[doc(alias("insertCustomItem", "insertPage"))]
    fn insert_custom_item(&mut self, item: impl Into<NodeId>, index: usize) -> &mut Self {
        self.view_mut().items.insert(item.into(), index);
        self.request_do_layout()
    }

    /// Frees the item at `index`, if there is one. Removing an item's node does the same.
    #[doc(alias("removeItem", "removeLastItem", "removePage", "removePageAtIndex"))]
    fn remove_item(&mut self, index: usize) -> &mut Self {
        self.view_mut().items.discard(index);
        self.request_do_layout()
    }

    /// Frees all the items.
    #[doc(alias("removeAllItems", "removeAllPages"))]
    fn remove_all_items(&mut self) -> &mut Self {
        (0..self.items().len()).rev().fold(self, Self::remove_item)
    }

    /// Where items lie across the list.
    #[doc(alias = "getGravity")]
    fn gravity(&self) -> Gravity {
        self.view().items.gravity
    }

    /// Sets where items lie across the list: by default at a column's left, or in a row's middle.
    #[doc(alias = "setGravity")]
    fn set_gravity(&mut self, gravity: Gravity) -> &mut Self {
        self.view_mut().items.gravity = gravity;
        self.request_do_layout()
    }

    /// The room between items.
    #[doc(alias = "getItemsMargin")]
    fn items_margin(&self) -> f32 {
        self.view().items.gap
    }

    /// Sets the room between items.
    #[doc(alias = "setItemsMargin")]
    fn set_items_margin(&mut self, margin: f32) -> &mut Self {
        self.view_mut().items.gap = margin;
        self.request_do_layout()
    }

    /// The room around all the items.
    #[doc(alias(
        "getLeftPadding",
        "getTopPadding",
        "getRightPadding",
        "getBottomPadding"
    ))]
    fn padding(&self) -> Margin {
        self.view().items.padding
    }

    /// Sets the room around all the items.
    #[doc(alias = "setPadding")]
    fn set_padding(&mut self, padding: Margin) -> &mut Self {
        self.view_mut().items.padding = padding;
        self.request_do_layout()
    }

    /// Where an item comes to rest after a drag.
    #[doc(alias = "getMagneticType")]
    fn magnetic_type(&self) -> MagneticType {
        self.view().scroller.magnet
    }

    /// Sets where an item comes to rest after a drag, and draws the nearest one there.
    #[doc(alias = "setMagneticType")]
    fn set_magnetic_type(&mut self, magnet: MagneticType) -> &mut Self {
        self.view_mut().scroller.magnet = magnet;
        self.view_mut().scroller.settle_on_item();
        self
    }

    shared_properties! {
        view, view_mut;
        /// Whether the first and last items can reach the magnet too, as they can by default.
        is_magnetic_allowed_out_of_boundary, set_magnetic_allowed_out_of_boundary: bool =
            scroller.magnet_overhangs,
            "getMagneticAllowedOutOfBoundary", "setMagneticAllowedOutOfBoundary";
        /// The seconds that the way to an item takes: 1 by default.
        scroll_duration, set_scroll_duration: f32 = scroller.item_seconds,
            "getScrollDuration", "setScrollDuration";
        /// The item that was last touched.
        cur_selected_index, set_cur_selected_index: Option<usize> = items.selected,
            "getCurSelectedIndex", "setCurSelectedIndex";
    }

    /// The index of the item whose middle is nearest to a point of the view, given as fractions.
    #[doc(alias("getClosestItemToPositionInCurrentView", "getCenterItemInCurrentView"))]
    #[doc(alias("getTopmostItemInCurrentView", "getBottommostItemInCurrentView"))]
    #[doc(alias("getLeftmostItemInCurrentView", "getRightmostItemInCurrentView"))]
    fn closest_item_in_view(&self, in_view: impl Into<Vec2>) -> Option<usize> {
        let (scroller, in_view) = (&self.view().scroller, in_view.into());
        let place = scroller.offset + scroller.view * in_view.with_y(1.0 - in_view.y);
        scroller.strip.nearest(place[scroller.axis()], 0.5)
    }

    /// Puts a point of an item on a point of the view. Both are fractions, as anchor points are.
    #[doc(alias = "jumpToItem")]
    fn jump_to_item(
        &mut self,
        index: usize,
        in_view: impl Into<Vec2>,
        in_item: impl Into<Vec2>,
    ) -> &mut Self {
        send(self, item(index, in_view, in_item), 0.0, false)
    }

    /// Like [`jump_to_item`](Self::jump_to_item), in the [`scroll_duration`](Self::scroll_duration).
    #[doc(alias = "scrollToItem")]
    fn scroll_to_item(
        &mut self,
        index: usize,
        in_view: impl Into<Vec2>,
        in_item: impl Into<Vec2>,
    ) -> &mut Self {
        let seconds = self.scroll_duration();
        send(self, item(index, in_view, in_item), seconds, true)
    }
}

pub(super) fn item(index: usize, in_view: impl Into<Vec2>, in_item: impl Into<Vec2>) -> Goal {
    Goal::Item {
        index,
        in_view: in_view.into(),
        in_item: in_item.into(),
    }
}
