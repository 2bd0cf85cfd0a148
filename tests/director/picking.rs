//! A touch goes to what is drawn on top at its place.

use cocos_gles::{
    Blur, ClippingNode, Color3B, Color4B, CustomNode, Geometry, LayerColor, Node, NodeId, Paint,
    Result, Sprite, Texture2D, Vertex, deref_to_node,
};

use crate::Rig;

/// A stencil that no rectangle describes.
struct Wedge(Node);

deref_to_node!(Wedge, 0);

impl CustomNode for Wedge {
    fn draw(&self, geometry: &mut Geometry) {
        let corners = [[0.0, 0.0], [123.0, 0.0], [0.0, 77.0]];
        let vertices = corners.map(|corner| Vertex::colored(corner, Color4B::WHITE));
        geometry.triangles(Paint::solid(), &vertices, &[0, 1, 2]);
    }
}

/// A sprite of 80 by 80 points whose top right quarter is transparent.
fn notched(rig: &mut Rig) -> Result<Sprite> {
    let alpha = |at: u32| {
        if at % 80 >= 40 && at / 80 < 40 {
            0
        } else {
            255
        }
    };
    let rgba = (0..80 * 80).flat_map(|at| [alpha(at); 4]).collect();
    let mode = cocos_gles::AlphaMode::Premultiplied;
    let texture = Texture2D::with_pixels(&rig.cx().gpu, [80, 80], rgba, mode)?;
    Ok(Sprite::with_texture(&texture))
}

fn add_clip(rig: &mut Rig, parent: NodeId, random: &mut fastrand::Rng) -> Result<NodeId> {
    let stencil: NodeId = match random.u8(..3) {
        0 => rig.cx().nodes.insert(Wedge(Node::new())).into(),
        1 => {
            let sprite = notched(rig)?;
            rig.cx().nodes.insert(sprite).into()
        }
        _ => {
            let layer = LayerColor::new(Color3B::WHITE, [70.0, 50.0]);
            rig.cx().nodes.insert(layer).into()
        }
    };
    let cx = rig.cx();
    cx[stencil].set_position([10.0 * f32::from(random.u8(..6)), 20.0]);
    let clip = cx.add_child(parent, ClippingNode::new())?;
    let threshold = if random.bool() { 0.5 } else { 1.0 };
    cx[clip]
        .set_inverted(random.bool())
        .set_alpha_threshold(threshold);
    cx.nodes.set_stencil(clip, stencil)?;
    Ok(clip.into())
}

/// Groups with coloured leaves. A leaf notes its red channel when it is clicked.
fn random_tree(seed: u64) -> Result<Rig> {
    let (mut rig, random) = (Rig::new()?, &mut fastrand::Rng::with_seed(seed));
    let mut parents = vec![rig.scene];
    for red in 1..=16 {
        let parent = parents[random.usize(..parents.len())];
        let node = match random.u8(..6) {
            0 => add_clip(&mut rig, parent, random)?,
            1 => {
                let node = rig.cx().add_child(parent, Node::new())?;
                rig.cx()[node].set_effect(Blur::new(0.0));
                node
            }
            2 => rig.cx().add_child(parent, Node::new())?,
            _ => {
                let color = Color3B::new(red * 10, 0, 0);
                let leaf = rig
                    .cx()
                    .add_child(parent, LayerColor::new(color, [90.0, 60.0]))?;
                let place = [random.u8(..10), random.u8(..5)].map(|it| 10.0 * f32::from(it));
                rig.cx()[leaf].set_position(place);
                rig.cx()
                    .on_click(leaf, move |game, _, _| game.note(red * 10))?;
                leaf.into()
            }
        };
        rig.cx()[node]
            .set_local_z_order(random.i32(-1..=1))
            .set_global_z_order(f32::from(random.i8(-1..=2)));
        if rig.cx().nodes.cast::<LayerColor>(node).is_err() {
            parents.push(node);
        }
    }
    Ok(rig)
}

#[test]
fn a_click_goes_to_the_node_whose_colour_shows() -> Result<()> {
    for seed in 0..40 {
        let mut rig = random_tree(seed)?;
        let picture = rig.director.draw_to_image()?;
        for (x, y) in (5..200)
            .step_by(10)
            .flat_map(|x| (5..100).step_by(10).map(move |y| (x, y)))
        {
            rig.director.tap([x as f32 + 0.5, y as f32 + 0.5])?;
            let shown = picture.pixel(x, 99 - y).map_or(0, |it| it.r);
            let clicked = rig.log().parse().unwrap_or(0);
            assert_eq!(clicked, shown, "seed {seed} at ({x}, {y})");
        }
    }
    Ok(())
}

#[test]
fn a_container_is_not_hit_through_what_its_clip_hides() -> Result<()> {
    let mut rig = Rig::new()?;
    let list = rig.node()?;
    let cx = rig.cx();
    let clip = cx.add_child(list, ClippingNode::new())?;
    let stencil = cx
        .nodes
        .insert(LayerColor::new(Color3B::WHITE, [20.0, 20.0]));
    cx.nodes.set_stencil(clip, stencil)?;
    cx.add_child(clip, LayerColor::new(Color3B::RED, [90.0, 90.0]))?;
    assert!(cx.nodes.hit_test(list, [10.0, 10.0]));
    assert!(!cx.nodes.hit_test(list, [50.0, 50.0]));
    assert!(cx.nodes.hit_test(stencil, [10.0, 10.0]));
    Ok(())
}
