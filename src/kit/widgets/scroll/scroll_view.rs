//! The plain scroll view, and the methods that every view shares with it.

use super::scroller::Goal;
use super::{Direction, HasView, ScrollViewEvent, View, scrollable};
use crate::kit::widgets::widget::shared_properties;
use crate::kit::widgets::{Container, Layout};
use crate::{Color3B, Id, Size, Vec2};

/// A window on a larger container, which a drag or the wheel moves. Children that are added to it
/// go into that container. See [`Scrollable`] for its methods.
#[derive(Clone, Debug)]
pub struct ScrollView {
    view: View,
}

scrollable!(ScrollView, Free);

impl ScrollView {
    /// Sets the size of the content, which fills the view at least, and shows its top left.
    #[doc(alias = "setInnerContainerSize")]
    pub fn set_inner_container_size(&mut self, size: impl Into<Size>) -> &mut Self {
        let scroller = &mut self.view.scroller;
        scroller.resize(scroller.view, size.into().to_vec2());
        scroller.glide = None;
        scroller.move_to(Vec2::ZERO);
        self
    }
}

/// Writes the pair of methods that send the content to one edge.
macro_rules! edges {
    ($($edge:literal: $jump:ident, $scroll:ident = $percents:expr, $jump_alias:literal, $scroll_alias:literal;)*) => {$(
        #[doc = concat!("Shows the ", $edge, " of the content at once.")]
        #[doc(alias = $jump_alias)]
        fn $jump(&mut self) -> &mut Self {
            self.$scroll(0.0, false)
        }

        #[doc = concat!("Scrolls to the ", $edge, " in `seconds`, slowing down if `attenuated`.")]
        #[doc(alias = $scroll_alias)]
        fn $scroll(&mut self, seconds: f32, attenuated: bool) -> &mut Self {
            send(self, Goal::Percent($percents), seconds, attenuated)
        }
    )*};
}

/// What a [`ScrollView`] has, and every list, page view and table.
///
/// A jump or scroll counts the items that were added before it, and never passes the content's end.
pub trait Scrollable: Container + HasView {
    /// Which way it scrolls.
    #[doc(alias = "getDirection")]
    fn direction(&self) -> Direction {
        self.view().scroller.direction
    }

    /// Sets which way it scrolls. A page view starts horizontal, and the others vertical.
    #[doc(alias = "setDirection")]
    fn set_direction(&mut self, direction: Direction) -> &mut Self {
        self.view_mut().scroller.direction = direction;
        self.request_do_layout()
    }

    shared_properties! {
        view, view_mut;
        /// Whether the content can be pulled past its end, and springs back. By default it cannot.
        is_bounce_enabled, set_bounce_enabled: bool = scroller.bounces,
            "isBounceEnabled", "setBounceEnabled";
        /// Whether the content glides on after a fling, as it does by default.
        is_inertia_scroll_enabled, set_inertia_scroll_enabled: bool = scroller.has_inertia,
            "isInertiaScrollEnabled", "setInertiaScrollEnabled";
        /// Whether it has scroll bars. All but page views start with them.
        is_scroll_bar_enabled, set_scroll_bar_enabled: bool = bars.enabled,
            "isScrollBarEnabled", "setScrollBarEnabled";
        /// The width of the bars: 12 points by default.
        scroll_bar_width, set_scroll_bar_width: f32 = bars.width,
            "getScrollBarWidth", "setScrollBarWidth";
        /// The colour of the bars.
        scroll_bar_color, set_scroll_bar_color: Color3B as impl Into<Color3B> = bars.color,
            "getScrollBarColor", "setScrollBarColor";
        /// The opacity of the bars: 102 by default.
        scroll_bar_opacity, set_scroll_bar_opacity: u8 = bars.opacity,
            "getScrollBarOpacity", "setScrollBarOpacity";
        /// How far the bars keep from the view's edges: 20 points by default.
        scroll_bar_position_from_corner, set_scroll_bar_position_from_corner:
            Vec2 as impl Into<Vec2> = bars.from_corner,
            "getScrollBarPositionFromCornerForVertical", "setScrollBarPositionFromCorner";
        /// Whether the bars fade when the content rests, as they do by default.
        is_scroll_bar_auto_hide_enabled, set_scroll_bar_auto_hide_enabled: bool = bars.hides,
            "isScrollBarAutoHideEnabled", "setScrollBarAutoHideEnabled";
        /// The seconds that the bars take to fade: 0.2 by default.
        scroll_bar_auto_hide_time, set_scroll_bar_auto_hide_time: f32 = bars.hide_seconds,
            "getScrollBarAutoHideTime", "setScrollBarAutoHideTime";
    }

    /// The node that moves, and holds what was added to the view.
    #[doc(alias("getInnerContainer", "getContainer"))]
    fn inner_container(&self) -> Id<Layout> {
        self.view().inner
    }

    /// The size of the content.
    #[doc(alias = "getInnerContainerSize")]
    fn inner_container_size(&self) -> Size {
        self.view().scroller.inner_size().into()
    }

    /// Where the content's bottom left lies in the view.
    #[doc(alias("getInnerContainerPosition", "getContentOffset"))]
    fn inner_container_position(&self) -> Vec2 {
        self.view().scroller.position()
    }

    /// Moves the content's bottom left.
    #[doc(alias("setInnerContainerPosition", "setContentOffset"))]
    fn set_inner_container_position(&mut self, position: impl Into<Vec2>) -> &mut Self {
        send(self, Goal::Position(position.into()), 0.0, false)
    }

    /// How far it is scrolled from the left and from the top, each from 0 to 100.
    #[doc(alias("getScrolledPercentVertical", "getScrolledPercentHorizontal"))]
    #[doc(alias = "getScrolledPercentBothDirection")]
    fn scrolled_percent(&self) -> Vec2 {
        let scroller = &self.view().scroller;
        (scroller.offset / scroller.range()).map(|it| if it.is_finite() { it * 100.0 } else { 0.0 })
    }

    edges! {
        "top": jump_to_top, scroll_to_top = [None, Some(0.0)], "jumpToTop", "scrollToTop";
        "bottom": jump_to_bottom, scroll_to_bottom = [None, Some(100.0)], "jumpToBottom", "scrollToBottom";
        "left": jump_to_left, scroll_to_left = [Some(0.0), None], "jumpToLeft", "scrollToLeft";
        "right": jump_to_right, scroll_to_right = [Some(100.0), None], "jumpToRight", "scrollToRight";
    }

    /// Jumps to a percentage of the way from the top.
    #[doc(alias = "jumpToPercentVertical")]
    fn jump_to_percent_vertical(&mut self, percent: f32) -> &mut Self {
        self.scroll_to_percent_vertical(percent, 0.0, false)
    }

    /// Jumps to a percentage of the way from the left.
    #[doc(alias = "jumpToPercentHorizontal")]
    fn jump_to_percent_horizontal(&mut self, percent: f32) -> &mut Self {
        self.scroll_to_percent_horizontal(percent, 0.0, false)
    }

    /// Jumps to percentages of the way from the top left.
    #[doc(alias("jumpToPercentBothDirection", "jumpToTopLeft", "jumpToTopRight"))]
    #[doc(alias("jumpToBottomLeft", "jumpToBottomRight"))]
    fn jump_to_percent_both_direction(&mut self, percent: impl Into<Vec2>) -> &mut Self {
        self.scroll_to_percent_both_direction(percent, 0.0, false)
    }

    /// Scrolls to a percentage of the way from the top.
    #[doc(alias = "scrollToPercentVertical")]
    fn scroll_to_percent_vertical(
        &mut self,
        percent: f32,
        seconds: f32,
        attenuated: bool,
    ) -> &mut Self {
        let goal = Goal::Percent([None, Some(percent)]);
        send(self, goal, seconds, attenuated)
    }

    /// Scrolls to a percentage of the way from the left.
    #[doc(alias = "scrollToPercentHorizontal")]
    fn scroll_to_percent_horizontal(
        &mut self,
        percent: f32,
        seconds: f32,
        attenuated: bool,
    ) -> &mut Self {
        let goal = Goal::Percent([Some(percent), None]);
        send(self, goal, seconds, attenuated)
    }

    /// Scrolls to percentages of the way from the top left.
    #[doc(alias("scrollToPercentBothDirection", "scrollToTopLeft", "scrollToTopRight"))]
    #[doc(alias("scrollToBottomLeft", "scrollToBottomRight"))]
    fn scroll_to_percent_both_direction(
        &mut self,
        percent: impl Into<Vec2>,
        seconds: f32,
        attenuated: bool,
    ) -> &mut Self {
        let goal = Goal::Percent(percent.into().to_array().map(Some));
        send(self, goal, seconds, attenuated)
    }

    /// Whether a finger is moving the content.
    #[doc(alias("isScrolling", "isDragging"))]
    fn is_scrolling(&self) -> bool {
        (self.view().scroller.drag.as_ref()).is_some_and(|drag| drag.has_moved)
    }

    /// Whether the content is moving by itself.
    #[doc(alias = "isAutoScrolling")]
    fn is_auto_scrolling(&self) -> bool {
        self.view().scroller.glide.is_some()
    }

    /// Stops content that is moving by itself. If it is past its end, it springs back.
    #[doc(alias("stopAutoScroll", "stopOverallScroll"))]
    fn stop_auto_scroll(&mut self) -> &mut Self {
        let scroller = &mut self.view_mut().scroller;
        scroller.order = None;
        if scroller.glide.take().is_some() && !scroller.bounce_back() {
            scroller.tell(ScrollViewEvent::AutoscrollEnded);
        }
        self
    }
}

pub(super) fn send<V: HasView>(view: &mut V, goal: Goal, seconds: f32, attenuated: bool) -> &mut V {
    view.view_mut().scroller.send(goal, seconds, attenuated);
    view
}
