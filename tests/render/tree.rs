//! The node tree by itself.

use cocos_gles::*;

fn named(nodes: &mut Nodes, parent: NodeId, name: &str) -> NodeId {
    let id = nodes.add_child(parent, Node::new()).unwrap();
    nodes[id].set_name(name);
    id
}

fn names(nodes: &Nodes, parent: NodeId) -> String {
    nodes
        .children(parent)
        .unwrap()
        .map(|id| nodes[id].name())
        .collect()
}

fn scene() -> (Nodes, NodeId) {
    let mut nodes = Nodes::new();
    let scene = nodes.insert(Node::new());
    (nodes, scene)
}

#[test]
fn children_sort_by_z_and_then_by_arrival() {
    let (mut nodes, scene) = scene();
    let [a, b, c, _] = ["a", "b", "c", "d"].map(|name| named(&mut nodes, scene, name));
    for (id, order) in [(b, 1), (a, 1), (c, -1), (b, 1)] {
        nodes[id].set_local_z_order(order);
    }
    named(&mut nodes, scene, "e");
    assert_eq!(names(&nodes, scene), "cdeba");
}

#[test]
fn children_are_found_by_name_and_tag() {
    let (mut nodes, scene) = scene();
    let layer = nodes
        .add_child(scene, LayerColor::new(Color4B::RED, [1.0, 1.0]))
        .unwrap();
    nodes[layer].set_name("veil").set_tag(7);
    assert_eq!(nodes.child_by_tag(scene, 7), Some(layer.into()));
    let found = nodes.child_by_name(scene, "veil").unwrap();
    assert_eq!(nodes.cast::<LayerColor>(found).unwrap(), layer);
    assert_eq!(nodes.child_by_name(scene, "vale"), None);
}

#[test]
fn detaching_keeps_a_subtree_and_removing_frees_it() {
    let (mut nodes, scene) = scene();
    let [a, b] = ["a", "b"].map(|name| named(&mut nodes, scene, name));
    let leaf = named(&mut nodes, a, "leaf");
    nodes.detach(a).unwrap();
    assert_eq!(
        (names(&nodes, scene), nodes.parent(a).unwrap()),
        ("b".into(), None)
    );
    nodes.attach(b, a).unwrap();
    assert_eq!(nodes.parent(a).unwrap(), Some(b));
    nodes.remove_from_parent(b).unwrap();
    assert!(matches!(nodes.get(leaf), Err(Error::StaleNode { .. })));
    assert_eq!(nodes.len(), 1);
}

#[test]
fn points_boxes_and_hits_go_through_every_transform() {
    let (mut nodes, scene) = scene();
    let parent = named(&mut nodes, scene, "parent");
    nodes[parent]
        .set_position([100.0, 50.0])
        .set_rotation(90.0)
        .set_scale(2.0);
    let child = named(&mut nodes, parent, "child");
    nodes[child]
        .set_position([10.0, 0.0])
        .set_content_size([4.0, 2.0])
        .set_anchor_point([0.5, 0.5]);

    let world = nodes.convert_to_world_space(child, [0.0, 0.0]).unwrap();
    assert!(world.abs_diff_eq(Vec2::new(98.0, 34.0), 1e-4), "{world}");
    assert!(nodes.convert_to_node_space(child, world).unwrap().length() < 1e-4);
    assert_eq!(nodes[child].bounding_box(), Rect::new(8.0, -1.0, 4.0, 2.0));
    let whole = nodes.cascade_bounding_box(scene).unwrap();
    assert!(
        whole.origin.abs_diff_eq(Vec2::new(98.0, 26.0), 1e-4),
        "{whole:?}"
    );
    assert!(
        whole.max().abs_diff_eq(Vec2::new(102.0, 34.0), 1e-4),
        "{whole:?}"
    );

    assert!(nodes.hit_test(parent, [101.0, 27.0]) && !nodes.hit_test(parent, [103.0, 30.0]));
    nodes[child].set_visible(false);
    assert!(!nodes.hit_test(parent, [101.0, 27.0]));
}

#[test]
fn colour_and_opacity_cascade_only_where_enabled_and_truncate() {
    let (mut nodes, scene) = scene();
    let parent = named(&mut nodes, scene, "parent");
    let child = named(&mut nodes, parent, "child");
    nodes[scene]
        .set_opacity(150)
        .set_color([100, 255, 255])
        .set_cascade_opacity_enabled(true);
    nodes[parent].set_opacity(200);
    assert_eq!(
        [parent, child].map(|id| nodes.displayed_opacity(id).unwrap()),
        [117, 255]
    );
    assert_eq!(nodes.displayed_color(parent).unwrap(), Color3B::WHITE);
    nodes[scene].set_cascade_color_enabled(true);
    assert_eq!(
        nodes.displayed_color(parent).unwrap(),
        Color3B::new(100, 255, 255)
    );
}
