//! Subtrees that are drawn as a unit.

use super::camera::Camera;
use super::{Batch, DrawList};
use crate::geometry::{Bounds, mean_scale};
use crate::render::surface::Surface;
use crate::render::vertex::Corners;
use crate::scene::AnyNode;
use crate::{Affine2, Color4B, Effect, Texture2D, Vec2};

slotmap::new_key_type! {
    pub(in crate::render) struct GroupKey;
}

/// The subtree of a node that has an effect, clips, is a stencil, or is a render texture.
pub(in crate::render) struct Group {
    pub settings: Settings,
    /// What is inside, in drawing order. For a render texture, its children.
    pub commands: Vec<Command>,
    /// A render texture's own picture.
    pub picture: Vec<Command>,
    pub stencil: Option<GroupKey>,
    /// Whether there is a clip among `commands`, at any depth.
    pub commands_clip: bool,
    /// Changes with the geometry that the group shows.
    pub revision: u64,
    /// Changes with a render texture's children.
    pub children_revision: u64,
    pub(super) parent: Option<GroupKey>,
    pub(super) depth: usize,
    pub(super) is_stencil: bool,
    pub(super) open_slot: u32,
    pub(super) close_slot: u32,
    /// What the group's own node is culled against, and what its children are.
    pub(super) own_camera: Camera,
    pub(super) children_camera: Camera,
}

/// One thing to draw, in a group's final order.
#[derive(Clone)]
pub(in crate::render) enum Command {
    Draw(Batch),
    Group(GroupKey),
}

/// What a group takes from its node.
#[derive(Clone, Default, PartialEq)]
pub(in crate::render) struct Settings {
    pub kind: GroupKind,
    /// The corners in the world of a custom node's clip, which it has in place of a stencil.
    pub clip_rect: Option<Corners<Vec2>>,
    pub effect: Option<Effect>,
    /// The displayed opacity that an outline applies last.
    pub fade: u8,
    /// The node's scale in the world, if an outline's width follows it; otherwise 1.
    pub width_scale: f32,
    pub shown: bool,
    pub global_z: f32,
}

/// What a group does with its content, apart from any effect.
#[derive(Clone, Default, PartialEq)]
pub(in crate::render) enum GroupKind {
    #[default]
    Plain,
    Clip {
        alpha_threshold: f32,
        inverted: bool,
    },
    Target {
        texture: Texture2D,
        /// `None` leaves the texture to whoever paints on it.
        clear: Option<Color4B>,
    },
}

impl Settings {
    pub(super) fn of(node: &AnyNode, to_world: Affine2, fade: u8, shown: bool) -> Self {
        let effect = node.base().effect().copied();
        let clip_rect = (node.clip_rect()).map(|rect| {
            Bounds::from(rect)
                .corners()
                .map(|it| to_world.transform_point2(it))
        });
        let kind = match node {
            AnyNode::ClippingNode(clipping) => GroupKind::Clip {
                alpha_threshold: clipping.alpha_threshold(),
                inverted: clipping.is_inverted(),
            },
            AnyNode::RenderTexture(target) => GroupKind::Target {
                texture: target.texture().clone(),
                clear: target.automatic_clear(),
            },
            _ if clip_rect.is_some() => GroupKind::Clip {
                alpha_threshold: 1.0,
                inverted: false,
            },
            _ => GroupKind::Plain,
        };
        let width_scale = match effect {
            Some(Effect::Outline(it)) if it.scales_with_node => mean_scale(to_world.matrix2),
            _ => 1.0,
        };
        Self {
            kind,
            clip_rect,
            effect,
            fade,
            width_scale,
            shown,
            global_z: node.base().global_z_order() + 0.0,
        }
    }

    /// The texture that the children are drawn into, if this is a render texture.
    pub fn target(&self) -> Option<&Texture2D> {
        match &self.kind {
            GroupKind::Target { texture, .. } => Some(texture),
            _ => None,
        }
    }
}

impl Group {
    pub(super) fn top(surface: Surface) -> Self {
        Self {
            settings: Settings::default(),
            commands: Vec::new(),
            picture: Vec::new(),
            stencil: None,
            commands_clip: false,
            revision: 0,
            children_revision: 0,
            parent: None,
            depth: 0,
            is_stencil: false,
            open_slot: 0,
            close_slot: 0,
            own_camera: surface.into(),
            children_camera: surface.into(),
        }
    }

    pub(super) fn inside(
        list: &DrawList,
        parent: GroupKey,
        node: &AnyNode,
        is_stencil: bool,
    ) -> Self {
        let mut own_camera = list.groups[parent].children_camera;
        if node.base().effect().is_some() {
            own_camera = own_camera.under_effect();
        }
        Self {
            parent: Some(parent),
            depth: list.groups[parent].depth + 1,
            is_stencil,
            own_camera,
            children_camera: match node {
                AnyNode::RenderTexture(target) => Surface::of_texture(target.texture()).into(),
                _ => own_camera,
            },
            ..Self::top(list.surface)
        }
    }

    /// What shows of the group from outside, before its effect.
    pub fn content_commands(&self) -> &[Command] {
        match self.settings.kind {
            GroupKind::Target { .. } => &self.picture,
            _ => &self.commands,
        }
    }

    /// Whether that is clipped anywhere.
    pub fn content_clips(&self) -> bool {
        match self.settings.kind {
            GroupKind::Plain => self.commands_clip,
            GroupKind::Clip { .. } => true,
            GroupKind::Target { .. } => false,
        }
    }
}

impl DrawList {
    /// Notes a change to the children of `group`. It ends at a render texture, whose redrawing
    /// is what the outside sees.
    #[inline]
    pub(super) fn children_changed(&mut self, group: GroupKey) {
        let mut next = Some(group);
        while let Some(group) = next.and_then(|key| self.groups.get_mut(key)) {
            if group.settings.target().is_some() {
                group.children_revision += 1;
                return;
            }
            group.revision += 1;
            next = group.parent;
        }
    }
}
