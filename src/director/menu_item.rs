//! Menu items, and how they look when normal, pressed and disabled.

use super::callback::Callback;
use super::{ActionId, AnyContext, AnyDirector, Context};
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

#[derive(Clone)]
pub(super) struct Item {
    look: Look,
    enabled: bool,
    pressed: bool,
    callback: Callback,
}

#[derive(Clone, Copy)]
enum Look {
    Zoom(Zoom),
    Faces(Faces),
}

/// The item grows while it is pressed, and is grey while it is disabled.
#[derive(Clone, Copy)]
struct Zoom {
    resting_scale: Vec2,
    enabled_color: Color3B,
    action: ActionId,
}

/// The item shows one of its children in each state.
#[derive(Clone, Copy)]
struct Faces {
    normal: NodeId,
    pressed: NodeId,
    disabled: Option<NodeId>,
}

impl Zoom {
    fn press(&mut self, cx: &mut AnyContext, node: NodeId, pressed: bool) -> Result<()> {
        // While it is still shrinking from the last press, its scale is not its own.
        if pressed && cx.runtime.actions.is_done(cx.nodes, self.action) {
            self.resting_scale = cx.nodes[node].scale();
        }
        cx.stop_action(self.action);
        let scale = self.resting_scale * if pressed { PRESSED_ZOOM } else { 1.0 };
        self.action = cx.run_action(node, Action::scale_to_xy(ZOOM_SECONDS, scale))?;
        Ok(())
    }

    fn enable(&mut self, node: &mut Node, enabled: bool) {
        if enabled {
            node.set_color(self.enabled_color);
        } else {
            self.enabled_color = node.color();
            node.set_color(DISABLED_TINT);
        }
    }
}

impl Item {
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn show_face(&self, nodes: &mut Nodes) {
        let Look::Faces(faces) = &self.look else {
            return;
        };
        let shown = match (self.enabled, self.pressed) {
            (false, _) => faces.disabled.unwrap_or(faces.normal),
            (true, true) => faces.pressed,
            (true, false) => faces.normal,
        };
        for face in [faces.normal, faces.pressed]
            .into_iter()
            .chain(faces.disabled)
        {
            if let Ok(node) = nodes.get_mut(face) {
                node.set_visible(face == shown);
            }
        }
    }
}

/// # Menu items
impl<G: 'static> Context<G> {
    /// Makes a menu item of a label or any other node. It grows while it is pressed, and is grey
    /// while it is disabled. The item is that node, so its text can be changed through the id.
    #[doc(alias("MenuItemLabel"))]
    pub fn menu_item_label<N: IntoNode>(
        &mut self,
        label: N,
        callback: impl FnMut(&mut G, &mut Self) -> Result<()> + 'static,
    ) -> Result<Id<N::Node>> {
        let label = label.into_node(&mut self.nodes);
        let look = Look::Zoom(Zoom {
            resting_scale: Vec2::ONE,
            enabled_color: Color3B::WHITE,
            action: ActionId::default(),
        });
        self.erased()
            .add_item(NodeId::new(label.key), look, Callback::plain(callback))?;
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
        let normal = existing(&mut self.nodes, normal)?;
        let pressed = existing(&mut self.nodes, pressed)?;
        self.erased()
            .add_sprite_item(normal, pressed, Callback::plain(callback))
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
        self.erased().change_item(item, |state, cx| {
            let Look::Faces(faces) = &mut state.look else {
                let item = cx.nodes.describe(item.key);
                let message = format!("{item} is a label item: it turns grey, and takes no image");
                return Err(Error::Invalid(message));
            };
            let image = existing(cx.nodes, image)?;
            cx.add_face(item, image)?;
            let earlier = faces.disabled.replace(image);
            (earlier.filter(|&it| it != image && cx.nodes.contains(it)))
                .map_or(Ok(()), |earlier| cx.nodes.remove_from_parent(earlier))
        })
    }
}

fn existing(nodes: &mut Nodes, node: impl IntoNode) -> Result<NodeId> {
    let node = NodeId::new(node.into_node(nodes).key);
    nodes.live(node).map(NodeId::new)
}

impl AnyContext<'_> {
    fn add_sprite_item(
        &mut self,
        normal: NodeId,
        pressed: NodeId,
        callback: Callback,
    ) -> Result<NodeId> {
        let size = self.nodes[normal].content_size();
        let item = self.nodes.insert(Node::centered(size));
        self.add_face(item, normal)?;
        self.add_face(item, pressed)?;
        let faces = Faces {
            normal,
            pressed,
            disabled: None,
        };
        self.add_item(item, Look::Faces(faces), callback)?;
        Ok(item)
    }

    fn add_face(&mut self, item: NodeId, face: NodeId) -> Result<()> {
        self.nodes.attach(item, face)?;
        self.nodes[face].set_anchor_point(Vec2::ZERO);
        Ok(())
    }

    fn add_item(&mut self, node: NodeId, look: Look, callback: Callback) -> Result<()> {
        self.watch(node)?;
        (self.nodes[node].set_cascade_color_enabled(true)).set_cascade_opacity_enabled(true);
        let item = Item {
            look,
            enabled: true,
            pressed: false,
            callback,
        };
        item.show_face(self.nodes);
        self.runtime.menus.items.insert(node, item);
        Ok(())
    }

    /// Lends out an item together with the context, then shows the state that it is left in.
    fn change_item(
        &mut self,
        node: NodeId,
        change: impl FnOnce(&mut Item, &mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut item = self.runtime.menus.item(self.nodes, node)?.clone();
        change(&mut item, self)?;
        item.show_face(self.nodes);
        self.runtime.menus.items.insert(node, item);
        Ok(())
    }

    pub(super) fn set_item_enabled(&mut self, node: NodeId, enabled: bool) -> Result<()> {
        self.change_item(node, |item, cx| {
            if std::mem::replace(&mut item.enabled, enabled) != enabled
                && let Look::Zoom(zoom) = &mut item.look
            {
                zoom.enable(&mut cx.nodes[node], enabled);
            }
            Ok(())
        })
    }

    pub(super) fn set_item_pressed(&mut self, node: NodeId, pressed: bool) -> Result<()> {
        self.change_item(node, |item, cx| {
            item.pressed = pressed;
            match &mut item.look {
                Look::Zoom(zoom) => zoom.press(cx, node, pressed),
                Look::Faces(_) => Ok(()),
            }
        })
    }
}

impl dyn AnyDirector {
    pub(super) fn activate(&mut self, node: NodeId) -> Result<()> {
        let mut cx = self.cx();
        let item = cx.runtime.menus.item(cx.nodes, node)?.clone();
        if let Look::Zoom(zoom) = item.look {
            cx.stop_action(zoom.action);
            cx.nodes[node].set_scale_xy(zoom.resting_scale);
        }
        item.callback.try_call(self, ())
    }
}
