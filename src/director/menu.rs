//! Menus: nodes that follow one touch across their items.

use rustc_hash::FxHashMap;

use super::menu_item::Item;
use super::{Context, Touch};
use crate::{Error, NodeId, Result, Vec2};

pub(super) struct Menus<G> {
    menus: FxHashMap<NodeId, Menu>,
    pub items: FxHashMap<NodeId, Item<G>>,
}

#[derive(Default)]
struct Menu {
    disabled: bool,
    /// Whether a touch that began on an item is still down.
    tracking: bool,
    pressed: Option<NodeId>,
}

impl<G> Menus<G> {
    pub fn new() -> Self {
        Self {
            menus: FxHashMap::default(),
            items: FxHashMap::default(),
        }
    }

    pub fn forget(&mut self, node: NodeId) {
        self.menus.remove(&node);
        self.items.remove(&node);
    }
}

/// # Menus
impl<G: 'static> Context<G> {
    /// Adds a menu of `items` under `parent`, with its origin in the middle of the screen. Items
    /// that are attached to it later join it.
    ///
    /// ```
    /// # use cocos_gles::{Context, Font, Label, NodeId, Result};
    /// # fn title(cx: &mut Context<()>, scene: NodeId, font: &Font) -> Result<()> {
    /// let back = cx.menu_item_label(Label::new(font, "Back"), |_, cx| Ok(cx.pop_scene()))?;
    /// let quit = cx.menu_item_image("quit.png", "quit_down.png", |_, cx| Ok(cx.end()))?;
    /// let menu = cx.add_menu(scene, [back.into(), quit])?;
    /// cx.align_items_vertically(menu, 20.0)?;
    /// # Ok(()) }
    /// ```
    ///
    /// A touch that begins on an item is swallowed. It presses whichever item it is over, and
    /// activates the one where it lifts. A menu that is hidden or disabled takes no touches.
    #[doc(alias = "Menu")]
    pub fn add_menu<I: Into<NodeId>>(
        &mut self,
        parent: impl Into<NodeId>,
        items: impl IntoIterator<Item = I>,
    ) -> Result<NodeId> {
        let items: Vec<NodeId> = items.into_iter().map(Into::into).collect();
        items
            .iter()
            .try_for_each(|&item| self.menu_item(item).map(drop))?;

        let middle = self.win_size() / 2.0;
        let menu = self.add_layer(parent)?;
        (self[menu].set_position(middle))
            .set_cascade_color_enabled(true)
            .set_cascade_opacity_enabled(true);
        items
            .into_iter()
            .try_for_each(|item| self.nodes.attach(menu, item))?;
        self.menus.menus.insert(menu, Menu::default());
        self.on_touch_began(menu, move |_, cx, touch| cx.begin_tracking(menu, touch))?
            .set_swallow_touches(true)
            .on_touch_moved(move |_, cx, touch| cx.press(menu, cx.item_at(menu, touch)))
            .on_touch_cancelled(move |_, cx, _| cx.end_tracking(menu).map(drop))
            .on_touch_ended(move |game, cx, touch| {
                cx.press(menu, cx.item_at(menu, touch))?;
                cx.end_tracking(menu)?
                    .map_or(Ok(()), |item| cx.activate(game, item))
            });
        Ok(menu)
    }

    /// Puts a node's children in a column about its origin, first at the top, `padding` apart.
    #[doc(alias("alignItemsVertically", "alignItemsVerticallyWithPadding"))]
    pub fn align_items_vertically(&mut self, menu: impl Into<NodeId>, padding: f32) -> Result<()> {
        self.align_items(menu.into(), Vec2::NEG_Y, padding)
    }

    /// Puts a node's children in a row about its origin, first on the left, `padding` apart.
    #[doc(alias("alignItemsHorizontally", "alignItemsHorizontallyWithPadding"))]
    pub fn align_items_horizontally(
        &mut self,
        menu: impl Into<NodeId>,
        padding: f32,
    ) -> Result<()> {
        self.align_items(menu.into(), Vec2::X, padding)
    }

    /// Lets a menu or an item take touches, or stops it. An item changes its look to match.
    #[doc(alias = "setEnabled")]
    pub fn set_enabled(&mut self, menu_or_item: impl Into<NodeId>, enabled: bool) -> Result<()> {
        let node = menu_or_item.into();
        match self.menus.menus.get_mut(&node) {
            Some(menu) => menu.disabled = !enabled,
            None => self.set_item_enabled(node, enabled)?,
        }
        Ok(())
    }

    /// Whether a node is a menu or an item that is enabled.
    #[doc(alias = "isEnabled")]
    pub fn is_enabled(&self, menu_or_item: impl Into<NodeId>) -> bool {
        let node = menu_or_item.into();
        match self.menus.menus.get(&node) {
            Some(menu) => self.nodes.contains(node) && !menu.disabled,
            None => self.menu_item(node).is_ok_and(Item::is_enabled),
        }
    }

    pub(super) fn menu_item(&self, node: NodeId) -> Result<&Item<G>> {
        let key = self.nodes.live(node)?;
        self.menus.items.get(&node).ok_or_else(|| {
            let node = self.nodes.describe(key);
            Error::Invalid(format!(
                "{node} is not a menu item: `menu_item_label` makes one of any node"
            ))
        })
    }

    fn align_items(&mut self, menu: NodeId, direction: Vec2, padding: f32) -> Result<()> {
        let extent = |item| Ok((item, self.item_size(menu, item)?.dot(direction.abs())));
        let items: Vec<_> = self
            .nodes
            .children(menu)?
            .map(extent)
            .collect::<Result<_>>()?;
        let total: f32 = items.iter().map(|(_, extent)| extent + padding).sum();
        let mut edge = (padding - total) / 2.0;
        for (item, extent) in items {
            self[item].set_position(direction * (edge + extent / 2.0));
            edge += extent + padding;
        }
        Ok(())
    }

    /// An item's size in its menu. A mere holder of other nodes is as large as they are.
    fn item_size(&self, menu: NodeId, item: NodeId) -> Result<Vec2> {
        let size = self[item].content_size().to_vec2();
        if size != Vec2::ZERO {
            return Ok((size * self[item].scale()).abs());
        }
        let to_menu = self.nodes.world_to_node_transform(menu)?;
        let around = self.nodes.cascade_bounding_box(item)?.transformed(to_menu);
        Ok(Some(around.size.to_vec2())
            .filter(|it| it.is_finite())
            .unwrap_or_default())
    }

    fn item_at(&self, menu: NodeId, touch: Touch) -> Option<NodeId> {
        let children = self
            .nodes
            .children(menu)
            .ok()
            .filter(|_| self.is_enabled(menu))?;
        children
            .filter(|&child| self.menus.items.get(&child).is_some_and(Item::is_enabled))
            .filter(|&item| self.nodes.hit_test(item, touch.location()))
            .last()
    }

    fn menu_state(&mut self, menu: NodeId) -> &mut Menu {
        self.menus.menus.entry(menu).or_default()
    }

    fn begin_tracking(&mut self, menu: NodeId, touch: Touch) -> Result<bool> {
        let item = self.item_at(menu, touch);
        let claims =
            item.is_some() && !std::mem::replace(&mut self.menu_state(menu).tracking, true);
        if claims {
            self.press(menu, item)?;
        }
        Ok(claims)
    }

    /// Lets go, and returns the item that was pressed.
    fn end_tracking(&mut self, menu: NodeId) -> Result<Option<NodeId>> {
        let state = self.menu_state(menu);
        state.tracking = false;
        let pressed = state.pressed;
        self.press(menu, None).map(|()| pressed)
    }

    fn press(&mut self, menu: NodeId, item: Option<NodeId>) -> Result<()> {
        let before = std::mem::replace(&mut self.menu_state(menu).pressed, item);
        if before != item {
            let before = before.filter(|&before| self.nodes.contains(before));
            before.map_or(Ok(()), |before| self.set_item_pressed(before, false))?;
            item.map_or(Ok(()), |item| self.set_item_pressed(item, true))?;
        }
        Ok(())
    }
}
