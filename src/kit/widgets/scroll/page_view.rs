//! A list that shows one item at a time.

use super::scroller::{Goal, Order};
use super::{ItemList, View, scrollable};
use crate::kit::properties::properties;
use crate::{Color3B, SpriteFrame, Vec2};

const MIDDLE: Vec2 = Vec2::splat(0.5);

/// Pages that a swipe turns. Widgets that are added to it become its pages, and take its size. See
/// [`ItemList`] and [`Scrollable`](super::Scrollable) for more of its methods.
#[derive(Clone, Debug)]
pub struct PageView {
    view: View,
}

scrollable!(PageView, Pages);

impl ItemList for PageView {}

impl PageView {
    /// The page that is most in sight, or 0 if there is none.
    #[doc(alias("getCurrentPageIndex", "getCurPageIndex"))]
    pub fn current_page_index(&self) -> usize {
        match self.view.scroller.order {
            // The page may have been added since the pages were last measured.
            Some(Order {
                goal: Goal::Item { index, .. },
                seconds: 0.0,
                ..
            }) if index < self.items().len() => index,
            _ => self.view.scroller.middle_item(),
        }
    }

    /// Shows a page at once. It sends no `Turning` event.
    #[doc(alias("setCurrentPageIndex", "setCurPageIndex"))]
    pub fn set_current_page_index(&mut self, index: usize) -> &mut Self {
        self.jump_to_item(index, MIDDLE, MIDDLE)
    }

    /// Turns to a page.
    #[doc(alias = "scrollToPage")]
    pub fn scroll_to_page(&mut self, index: usize) -> &mut Self {
        self.scroll_to_item(index, MIDDLE, MIDDLE)
    }

    /// Where the dots lie, as fractions of the view's size.
    #[doc(alias("getIndicatorPositionAsAnchorPoint", "getIndicatorPosition"))]
    pub fn indicator_position_as_anchor_point(&self) -> Vec2 {
        self.view.indicator.position(self.view.scroller.axis())
    }

    /// Moves the dots from (0.5, 0.1), or from (0.1, 0.5) in a vertical view.
    #[doc(alias("setIndicatorPositionAsAnchorPoint", "setIndicatorPosition"))]
    pub fn set_indicator_position_as_anchor_point(&mut self, at: impl Into<Vec2>) -> &mut Self {
        self.view.indicator.position = Some(at.into());
        self
    }

    /// Sets the picture of a dot, in place of a disc 32 points across.
    #[doc(alias = "setIndicatorIndexNodesTexture")]
    pub fn set_indicator_index_nodes_texture(
        &mut self,
        frame: impl Into<Option<SpriteFrame>>,
    ) -> &mut Self {
        self.view.indicator.frame = frame.into();
        self
    }

    properties! {
        /// Whether a dot shows for each page. By default none does.
        is_indicator_enabled, set_indicator_enabled: bool = view.indicator.enabled,
            "getIndicatorEnabled", "setIndicatorEnabled";
        /// The room between dots at their full size: 23 points by default.
        indicator_space_between_index_nodes, set_indicator_space_between_index_nodes: f32 =
            view.indicator.spacing,
            "getIndicatorSpaceBetweenIndexNodes", "setIndicatorSpaceBetweenIndexNodes";
        /// The scale of each dot about its own middle.
        indicator_index_nodes_scale, set_indicator_index_nodes_scale: f32 = view.indicator.scale,
            "getIndicatorIndexNodesScale", "setIndicatorIndexNodesScale";
        /// The colour of the other pages' dots.
        indicator_index_nodes_color, set_indicator_index_nodes_color: into Color3B =
            view.indicator.color, "getIndicatorIndexNodesColor", "setIndicatorIndexNodesColor";
        /// The opacity of the other pages' dots.
        indicator_index_nodes_opacity, set_indicator_index_nodes_opacity: u8 =
            view.indicator.opacity,
            "getIndicatorIndexNodesOpacity", "setIndicatorIndexNodesOpacity";
        /// The colour of the current page's dot.
        indicator_selected_index_color, set_indicator_selected_index_color: into Color3B =
            view.indicator.selected_color,
            "getIndicatorSelectedIndexColor", "setIndicatorSelectedIndexColor";
        /// The opacity of the current page's dot.
        indicator_selected_index_opacity, set_indicator_selected_index_opacity: u8 =
            view.indicator.selected_opacity,
            "getIndicatorSelectedIndexOpacity", "setIndicatorSelectedIndexOpacity";
    }
}
