//! Menus: nodes that follow one touch across their items.

use rustc_hash::FxHashMap;

use super::callback::Callback;
use super::listeners::Listener;
use super::menu_item::Item;
use super::touches::TouchHandlers;
use super::{AnyContext, Context, Touch};
use crate::{Error, NodeId, Nodes, Result, Vec2};

#[derive(Default)]
pub(super) struct Menus {
    menus: FxHashMap<NodeId, Menu>,
    pub items: FxHashMap<NodeId, Item>,
}

#[derive(Default)]
struct Menu {
    disabled: bool,
    /// Whether a touch that began on an item is still down.
    tracking: bool,
    pressed: Option<NodeId>,
}

impl Menus {
    pub fn item(&self, nodes: &Nodes, node: NodeId) -> Result<&Item> {
        let key = nodes.live(node)?;
        self.items.get(&node).ok_or_else(|| {
            let node = nodes.describe(key);
            Error::Invalid(format!(
                "{node} is not a menu item: `menu_item_label` makes one of any node"
            ))
        })
    }

    fn is_enabled(&self, nodes: &Nodes, menu_or_item: NodeId) -> bool {
        let is_enabled = match self.menus.get(&menu_or_item) {
            Some(menu) => !menu.disabled,
            None => self.items.get(&menu_or_item).is_some_and(Item::is_enabled),
        };
        is_enabled && nodes.contains(menu_or_item)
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
    /// # use cocos_gles::{Context, Font, Label, NodeId, Nodes, Result};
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
        self.erased().add_menu(parent.into(), &items)
    }

    /// Puts a node's children in a column about its origin, first at the top, `padding` apart.
    #[doc(alias("alignItemsVertically", "alignItemsVerticallyWithPadding"))]
    pub fn align_items_vertically(&mut self, menu: impl Into<NodeId>, padding: f32) -> Result<()> {
        self.erased().align_items(menu.into(), Vec2::NEG_Y, padding)
    }

    /// Puts a node's children in a row about its origin, first on the left, `padding` apart.
    #[doc(alias("alignItemsHorizontally", "alignItemsHorizontallyWithPadding"))]
    pub fn align_items_horizontally(
        &mut self,
        menu: impl Into<NodeId>,
        padding: f32,
    ) -> Result<()> {
        self.erased().align_items(menu.into(), Vec2::X, padding)
    }

    /// Lets a menu or an item take touches, or stops it. An item changes its look to match.
    #[doc(alias = "setEnabled")]
    pub fn set_enabled(&mut self, menu_or_item: impl Into<NodeId>, enabled: bool) -> Result<()> {
        let node = menu_or_item.into();
        match self.runtime.menus.menus.get_mut(&node) {
            Some(menu) => menu.disabled = !enabled,
            None => self.erased().set_item_enabled(node, enabled)?,
        }
        Ok(())
    }

    /// Whether a node is a menu or an item that is enabled.
    #[doc(alias = "isEnabled")]
    pub fn is_enabled(&self, menu_or_item: impl Into<NodeId>) -> bool {
        self.runtime
            .menus
            .is_enabled(&self.nodes, menu_or_item.into())
    }
}

impl AnyContext<'_> {
    fn add_menu(&mut self, parent: NodeId, items: &[NodeId]) -> Result<NodeId> {
        for &item in items {
            self.runtime.menus.item(self.nodes, item)?;
        }
        let middle = self.view.design_resolution_size() / 2.0;
        let menu = self.add_layer(parent)?;
        (self.nodes[menu].set_position(middle))
            .set_cascade_color_enabled(true)
            .set_cascade_opacity_enabled(true);
        for &item in items {
            self.nodes.attach(menu, item)?;
        }
        self.runtime.menus.menus.insert(menu, Menu::default());
        self.listen(menu, touch_listener(menu))?;
        Ok(menu)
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
            self.nodes[item].set_position(direction * (edge + extent / 2.0));
            edge += extent + padding;
        }
        Ok(())
    }

    /// An item's size in its menu. A mere holder of other nodes is as large as they are.
    fn item_size(&self, menu: NodeId, item: NodeId) -> Result<Vec2> {
        let size = self.nodes[item].content_size().to_vec2();
        if size != Vec2::ZERO {
            return Ok((size * self.nodes[item].scale()).abs());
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
            .filter(|_| self.runtime.menus.is_enabled(self.nodes, menu))?;
        children
            .filter(|&child| {
                self.runtime
                    .menus
                    .items
                    .get(&child)
                    .is_some_and(Item::is_enabled)
            })
            .filter(|&item| self.nodes.hit_test(item, touch.location()))
            .last()
    }

    fn menu_state(&mut self, menu: NodeId) -> &mut Menu {
        self.runtime.menus.menus.entry(menu).or_default()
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

    fn track(&mut self, menu: NodeId, touch: Touch) -> Result<()> {
        self.press(menu, self.item_at(menu, touch))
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

fn touch_listener(menu: NodeId) -> Listener {
    let began =
        Callback::for_any_game(move |director, touch| director.cx().begin_tracking(menu, touch));
    let mut handlers = TouchHandlers::new(began);
    handlers.swallows = true;
    handlers.moved = Some(Callback::for_any_game(move |director, touch| {
        director.cx().track(menu, touch)
    }));
    handlers.cancelled = Some(Callback::for_any_game(move |director, _| {
        director.cx().end_tracking(menu).map(drop)
    }));
    handlers.ended = Some(Callback::for_any_game(move |director, touch| {
        director.cx().track(menu, touch)?;
        let pressed = director.cx().end_tracking(menu)?;
        pressed.map_or(Ok(()), |item| director.activate(item))
    }));
    Listener::Touch(handlers)
}
