//! Layout components.

use cocos_gles::kit::studio::{CSLoader, do_layout};
use cocos_gles::{Node, Rect, Result};

use crate::Rig;
use crate::csb::{Value, holding, layout, node, table};

/// A node of 20 by 10 points about (30, 40), with these rules.
fn ruled(class: &str, name: &str, rules: Value) -> Value {
    let common = table![7 => [30.0, 40.0], 9 => [0.5, 0.5], 11 => [20.0, 10.0], 20 => rules];
    node(class, name, common, table![])
}

fn filling(class: &str, name: &str) -> Value {
    ruled(
        class,
        name,
        table![8 => true, 9 => true, 10 => "BothEdge", 11 => "BothEdge"],
    )
}

#[test]
fn each_rule_follows_the_parent() -> Result<()> {
    // Margins: 1 left, 2 right, 3 top, 4 bottom.
    let numbers = table![2 => 0.5, 3 => 0.25, 6 => 0.25, 7 => 0.5, 12 => 1.0, 13 => 2.0, 14 => 3.0, 15 => 4.0];
    let (both, stretch) = (
        table![10 => "BothEdge", 11 => "BothEdge"],
        table![8 => true, 9 => true],
    );
    let cases = [
        (table![], [20.0, 35.0, 20.0, 10.0]),
        (table![0 => true, 1 => true], [190.0, 45.0, 20.0, 10.0]),
        (table![4 => true, 5 => true], [-20.0, -10.0, 100.0, 100.0]),
        (
            table![0 => true, 10 => "LeftEdge", 11 => "BottomEdge"],
            [1.0, 4.0, 20.0, 10.0],
        ),
        (
            table![10 => "RightEdge", 11 => "TopEdge"],
            [378.0, 187.0, 20.0, 10.0],
        ),
        (
            table![4 => true, 9 => true, 10 => "RightEdge", 11 => "TopEdge"],
            [298.0, 97.0, 100.0, 100.0],
        ),
        (stretch.clone(), [1.0, 4.0, 100.0, 100.0]),
        (both.clone(), [190.0, 45.0, 20.0, 10.0]),
        (both.with(stretch), [1.0, 4.0, 397.0, 193.0]),
    ];
    let mut rig = Rig::new()?;
    for (index, (rules, [x, y, width, height])) in cases.into_iter().enumerate() {
        let name = format!("case {index}");
        let root = rig.load(&layout(vec![ruled(
            "Panel",
            &name,
            numbers.clone().with(rules),
        )]))?;
        assert_eq!(
            rig.node(&name).bounding_box(),
            Rect::new(20.0, 35.0, 20.0, 10.0)
        );
        rig.cx()[root].set_content_size([400.0, 200.0]);
        do_layout(rig.cx(), root)?;
        assert_eq!(
            rig.node(&name).bounding_box(),
            Rect::new(x, y, width, height),
            "{name}"
        );
    }
    Ok(())
}

#[test]
fn a_layout_of_the_visible_size_follows_the_screen_at_any_depth() -> Result<()> {
    let mut rig = Rig::new()?;
    let page = holding(
        ruled("Panel", "page", table![]),
        vec![filling("ImageView", "art")],
    );
    let pages = holding(filling("PageView", "pages"), vec![page]);
    let view = holding(filling("ScrollView", "view"), vec![pages]);
    rig.save("screen.csb", layout(vec![view]).to_bytes());
    rig.director.resize([120, 80])?;
    let root = CSLoader::create_node_with_visible_size(rig.cx(), "screen.csb")?;
    let scene = rig.scene;
    rig.cx().nodes.attach(scene, root)?;
    assert_eq!(
        rig.node("art").bounding_box(),
        Rect::new(0.0, 0.0, 120.0, 80.0)
    );

    rig.director.resize([300, 200])?;
    assert_eq!(
        rig.node("art").bounding_box(),
        Rect::new(0.0, 0.0, 300.0, 200.0)
    );

    let cover = rig.cx().nodes.insert(Node::new());
    rig.cx().push_scene(cover)?;
    rig.director.step(1)?;
    rig.director.resize([400, 300])?;
    rig.cx().pop_scene();
    rig.director.step(1)?;
    assert_eq!(
        rig.node("art").bounding_box(),
        Rect::new(0.0, 0.0, 400.0, 300.0)
    );
    Ok(())
}
