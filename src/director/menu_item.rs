//! Menu items, and how they look when normal, pressed and disabled.

use super::callback::Callback;
use super::{ActionId, Context};
use crate::{Action, Color3B, Error, Id, Node, NodeId, NodeType, Nodes, Result, Vec2};

const PRESSED_ZOOM: f32 = 1.2;
const ZOOM_SECONDS: f32 = 0.1;
const DISABLED_TINT: Color3B = Color3B::new(126, 126, 126);

/// A new node, or the id of one that exists and may have children.
pub trait IntoNode {
    /// The node's type.
    type Node: NodeType;

    /// The node's id in `nodes`, where a new node is put.
    fn into_node(self, nodes: &mut Nodes) -> Id<Self::Node>;
}

impl<T: NodeType> IntoNode for T {
    type Node = T;

    fn into_node(self, nodes: &mut Nodes) -> Id<T> {
        nodes.insert(self)
    }
}

impl<T: NodeType> IntoNode for Id<T> {
    type Node = T;

    fn into_node(self, _: &mut Nodes) -> Self {
        self
    }
}

pub(super) struct Item<G> {
    look: Look,
    enabled: bool,
    pressed: bool,
    callback: Callback<G>,
}

enum Look {
    /// The item grows while it is pressed, and is grey while it is disabled.
    Zoom {
        resting_scale: Vec2,
        enabled_color: Color3B,
        zoom: ActionId,
    },
    /// One child is shown for each state.
    Swap {
        normal: NodeId,
        pressed: NodeId,
        disabled: Option<NodeId>,
    },
}

impl<G> Item<G> {
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }
}

impl<G: 'static> Context<G> {
    /// Makes a menu item of a label or any other node. It grows while it is pressed, and is grey
    /// while it is disabled. The item is that node, so its text can be changed through the id.
    #[doc(alias("MenuItemLabel", "MenuItemFont"))]
    pub fn menu_item_label<N: IntoNode>(
        &mut self,
        label: N,
        callback: impl FnMut(&mut G, &mut Self) -> Result<()> + 'static,
    ) -> Result<Id<N::Node>> {
        let label = label.into_node(&mut self.nodes);
        let look = Look::Zoom {
            resting_scale: Vec2::ONE,
            enabled_color: Color3B::WHITE,
            zoom: ActionId::default(),
        };
        self.add_item(NodeId::new(label.key), look, Callback::plain(callback))?;
        Ok(label)
    }

    /// Makes a menu item that shows `normal`, and `pressed` in its place while it is pressed.
    #[doc(alias = "MenuItemSprite")]
    pub fn menu_item_sprite(
        &mut self,
        normal: impl IntoNode,
        pressed: impl IntoNode,
        callback: impl FnMut(&mut G, &mut Self) -> Result<()> + 'static,
    ) -> Result<NodeId> {
        let normal = self.existing(normal)?;
        let pressed = self.existing(pressed)?;
        let item = self
            .nodes
            .insert(Node::centered(self[normal].content_size()));
        self.add_face(item, normal)?;
        self.add_face(item, pressed)?;
        let disabled = None;
        self.add_item(
            item,
            Look::Swap {
                normal,
                pressed,
                disabled,
            },
            Callback::plain(callback),
        )?;
        self.show_face(item);
        Ok(item)
    }

    /// A [`menu_item_sprite`](Self::menu_item_sprite) from two names of sprite frames or images.
    #[doc(alias = "MenuItemImage")]
    pub fn menu_item_image(
        &mut self,
        normal: &str,
        pressed: &str,
        callback: impl FnMut(&mut G, &mut Self) -> Result<()> + 'static,
    ) -> Result<NodeId> {
        let (normal, pressed) = (self.sprite(normal)?, self.sprite(pressed)?);
        self.menu_item_sprite(normal, pressed, callback)
    }

    /// Gives a sprite or image item a node to show while it is disabled, in place of its normal one.
    #[doc(alias = "setDisabledImage")]
    pub fn set_disabled_image(&mut self, item: NodeId, image: impl IntoNode) -> Result<()> {
        if let Look::Zoom { .. } = self.menu_item(item)?.look {
            let item = self.nodes.describe(item.key);
            let message =
                format!("{item} is a label item, which turns grey and has no disabled image");
            return Err(Error::Invalid(message));
        }
        let image = self.existing(image)?;
        self.add_face(item, image)?;
        if let Some(Item {
            look: Look::Swap { disabled, .. },
            ..
        }) = self.menus.items.get_mut(&item)
            && let Some(earlier) = disabled.replace(image)
            && earlier != image
            && self.nodes.contains(earlier)
        {
            self.nodes.remove_from_parent(earlier)?;
        }
        self.show_face(item);
        Ok(())
    }

    fn existing(&mut self, node: impl IntoNode) -> Result<NodeId> {
        let node = NodeId::new(node.into_node(&mut self.nodes).key);
        self.nodes.live(node).map(NodeId::new)
    }

    fn add_face(&mut self, item: NodeId, face: NodeId) -> Result<()> {
        self.nodes.attach(item, face)?;
        self[face].set_anchor_point(Vec2::ZERO);
        Ok(())
    }

    fn add_item(&mut self, node: NodeId, look: Look, callback: Callback<G>) -> Result<()> {
        let node = self.watched(node)?;
        (self[node].set_cascade_color_enabled(true)).set_cascade_opacity_enabled(true);
        let item = Item {
            look,
            enabled: true,
            pressed: false,
            callback,
        };
        self.menus.items.insert(node, item);
        Ok(())
    }

    pub(super) fn set_item_enabled(&mut self, node: NodeId, enabled: bool) -> Result<()> {
        if self.menu_item(node)?.enabled == enabled {
            return Ok(());
        }
        if let Some(item) = self.menus.items.get_mut(&node) {
            item.enabled = enabled;
            if let Look::Zoom { enabled_color, .. } = &mut item.look {
                let node = &mut self.nodes[node];
                if !enabled {
                    *enabled_color = node.color();
                }
                node.set_color(if enabled {
                    *enabled_color
                } else {
                    DISABLED_TINT
                });
            }
        }
        self.show_face(node);
        Ok(())
    }

    pub(super) fn set_item_pressed(&mut self, node: NodeId, pressed: bool) -> Result<()> {
        let item = self.menus.items.get_mut(&node);
        let Some(item) = item.filter(|_| self.nodes.contains(node)) else {
            return Ok(());
        };
        item.pressed = pressed;
        let Look::Zoom {
            mut resting_scale,
            zoom,
            ..
        } = item.look
        else {
            self.show_face(node);
            return Ok(());
        };
        if pressed && self.is_action_done(zoom) {
            resting_scale = self[node].scale();
        }
        self.stop_action(zoom);
        let scale = resting_scale * if pressed { PRESSED_ZOOM } else { 1.0 };
        let started = self.run_action(node, Action::scale_to_xy(ZOOM_SECONDS, scale))?;
        if let Some(Item {
            look:
                Look::Zoom {
                    resting_scale: kept,
                    zoom,
                    ..
                },
            ..
        }) = self.menus.items.get_mut(&node)
        {
            (*kept, *zoom) = (resting_scale, started);
        }
        Ok(())
    }

    pub(super) fn activate(&mut self, game: &mut G, node: NodeId) -> Result<()> {
        let item = self.menu_item(node)?;
        let callback = item.callback.clone();
        if let Look::Zoom {
            resting_scale,
            zoom,
            ..
        } = item.look
        {
            self.stop_action(zoom);
            self[node].set_scale_xy(resting_scale);
        }
        callback.try_call(game, self, ())
    }

    fn show_face(&mut self, node: NodeId) {
        let Some(item) = self.menus.items.get(&node) else {
            return;
        };
        let Look::Swap {
            normal,
            pressed,
            disabled,
        } = item.look
        else {
            return;
        };
        let shown = match (item.enabled, item.pressed) {
            (false, _) => disabled.unwrap_or(normal),
            (true, true) => pressed,
            (true, false) => normal,
        };
        for face in [normal, pressed].into_iter().chain(disabled) {
            if let Ok(node) = self.nodes.get_mut(face) {
                node.set_visible(face == shown);
            }
        }
    }
}
