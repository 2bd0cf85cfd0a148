//! Backgrounds, clipping, and the placing of children.

use crate::support::{at, gap};
use crate::*;

#[test]
fn a_column_keeps_gravity_and_margins_and_closes_a_gap() -> Result<()> {
    let (mut rig, scene) = Rig::new()?;
    let column = rig.add_layout(scene, [100.0, 200.0])?;
    rig[column].set_layout_type(LayoutType::Vertical);
    let first = rig.add_image_view(column, "button.png")?;
    let ornament = rig.add_sprite(column, "dot.png")?;
    let second = rig.add_layout(column, [20.0, 20.0])?;
    let third = rig.add_layout(column, [20.0, 20.0])?;
    let margin = Margin::new(0.0, 4.0, 0.0, 6.0);
    rig[second].set_layout_parameter(LayoutParameter::linear(Gravity::Right).with_margin(margin));
    rig[third].set_layout_parameter(LayoutParameter::linear(Gravity::CenterHorizontal));
    force_do_layout(&mut rig.nodes, scene)?;
    assert_near(rig.corner(first), [0.0, 172.0]);
    assert_near(rig.corner(second), [80.0, 148.0]);
    assert_near(rig.corner(third), [40.0, 122.0]);
    assert_eq!(rig[ornament].position(), Vec2::ZERO);

    // An action may move a child, until something calls for a new layout.
    rig[third].set_position([1.0, 2.0]);
    rig.step(1)?;
    assert_near(rig.corner(third), [1.0, 2.0]);
    rig.nodes.remove_from_parent(second)?;
    rig.step(1)?;
    assert_near(rig.corner(third), [40.0, 152.0]);
    Ok(())
}

#[test]
fn relative_children_wait_for_their_siblings_and_a_circle_ends() -> Result<()> {
    use RelativeAlign::*;
    let (mut rig, scene) = Rig::new()?;
    let panel = rig.add_layout(scene, [200.0, 200.0])?;
    rig[panel].set_layout_type(LayoutType::Relative);
    let children = [
        ("c", LocationRightOfBottomAlign, "b", [112.0, 118.0]),
        ("b", LocationAboveCenter, "a", [90.0, 114.0]),
        ("a", CenterInParent, "", [90.0, 90.0]),
        ("d", ParentTopRight, "", [177.0, 179.0]),
        ("e", LocationBelowRightAlign, "d", [174.0, 158.0]),
        ("f", LocationLeftOfTopAlign, "a", [67.0, 89.0]),
        ("g", ParentLeftBottom, "", [2.0, 4.0]),
        ("x", LocationAboveCenter, "y", [0.0, 0.0]),
        ("y", LocationAboveCenter, "x", [0.0, 0.0]),
    ];
    for (name, align, sibling, _) in children {
        let child = rig.add_layout(panel, [20.0, 20.0])?;
        let parameter = LayoutParameter::relative_to(align, sibling);
        (rig[child].set_layout_parameter(parameter.with_margin(Margin::new(2.0, 1.0, 3.0, 4.0))))
            .set_name(name);
    }
    rig.step(1)?;
    for (name, .., corner) in children {
        assert_near(
            rig.corner(rig.nodes.child_by_name(panel, name).unwrap()),
            corner,
        );
    }
    Ok(())
}

#[test]
fn percentages_follow_the_parent_at_any_depth_in_one_frame() -> Result<()> {
    let (mut rig, scene) = Rig::new()?;
    let outer = rig.add_layout(scene, [1.0, 1.0])?;
    let inner = rig.block(outer, [1.0, 1.0], Color3B::RED)?;
    rig[outer].set_size_percent([1.0, 0.5]);
    rig[inner]
        .set_size_percent([0.5, 0.5])
        .set_position_percent([0.25, 0.5]);
    assert_eq!(ink(&rig.shot()?), Rect::new(50.0, 50.0, 100.0, 50.0));
    rig[scene].set_content_size([80.0, 80.0]);
    assert_eq!(ink(&rig.shot()?), Rect::new(20.0, 20.0, 40.0, 20.0));
    Ok(())
}

#[test]
fn a_layout_that_was_hidden_is_laid_out_when_it_shows_or_is_moved() -> Result<()> {
    let (mut rig, scene) = Rig::new()?;
    let curtain = rig.add_layer(scene)?;
    let block = rig.block(curtain, [1.0, 1.0], Color3B::RED)?;
    for (side, moves) in [(0.5, false), (0.25, true)] {
        rig[curtain].set_visible(false);
        rig.step(1)?;
        rig[block].set_size_percent([side; 2]);
        rig.step(1)?;
        match moves {
            true => rig.nodes.attach(scene, block)?,
            false => drop(rig[curtain].set_visible(true)),
        }
        assert_eq!(ink(&rig.shot()?).size.width, 200.0 * side);
    }
    Ok(())
}

#[test]
fn a_background_has_a_gradient_under_its_image() -> Result<()> {
    let (mut rig, scene) = Rig::new()?;
    let panel = rig.add_layout(scene, [200.0, 200.0])?;
    (rig[panel].set_back_ground_color_type(BackGroundColorType::Gradient))
        .set_back_ground_start_color(Color3B::RED)
        .set_back_ground_end_color(Color3B::BLUE)
        .set_back_ground_color_opacity(128);
    let shot = rig.shot()?;
    assert!(gap(at(&shot, 5, 199), Color4B::new(128, 0, 0, 255)) <= 1);
    assert!(gap(at(&shot, 5, 0), Color4B::new(0, 0, 128, 255)) <= 1);

    let image = rig.picture("button.png")?;
    (rig[panel].set_back_ground_color_type(BackGroundColorType::None)).set_back_ground_image(image);
    assert_eq!(ink(&rig.shot()?), Rect::new(72.0, 86.0, 56.0, 28.0));
    rig[panel].set_back_ground_image_scale9_enabled(true);
    assert_eq!(ink(&rig.shot()?).size, Size::new(200.0, 200.0));
    Ok(())
}

#[test]
fn an_upright_clip_costs_no_stencil_pass() -> Result<()> {
    let (mut rig, scene) = Rig::new()?;
    let panel = rig.add_layout(scene, [50.0, 40.0])?;
    rig.block(panel, [200.0, 200.0], Color3B::RED)?;
    let unclipped = rig.director.draw()?.draw_calls;
    rig[panel]
        .set_clipping_enabled(true)
        .set_position([30.0, 20.0]);
    assert_eq!(rig.director.draw()?.draw_calls, unclipped);
    assert_eq!(ink(&rig.shot()?), Rect::new(30.0, 20.0, 50.0, 40.0));
    rig[panel].set_rotation(-45.0);
    assert!(rig.director.draw()?.draw_calls > unclipped);
    assert_eq!(
        [rig.pixel(30, 50)?, rig.pixel(60, 25)?],
        [Color4B::RED, Color4B::BLACK]
    );
    Ok(())
}

#[test]
fn every_clipping_ancestor_keeps_touches_away_through_plain_nodes() -> Result<()> {
    let (mut rig, scene) = Rig::new()?;
    let outer = rig.add_scroll_view(scene, [110.0, 200.0])?;
    let plain = rig.add_child(outer, Node::new())?;
    let inner = rig.add_layout(plain, [200.0, 105.0])?;
    rig[inner].set_clipping_enabled(true);
    let holder = rig.add_child(inner, Node::new())?;
    rig.button(holder, [100.0, 100.0])?;
    rig.step(1)?;
    rig.tap([120.0, 100.0])?;
    rig.tap([100.0, 110.0])?;
    assert_eq!(rig.heard(), NOTHING);
    rig.tap([100.0, 100.0])?;
    assert_eq!(rig.heard(), ["click"]);
    Ok(())
}
