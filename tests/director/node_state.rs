//! Values that a node owns.

use std::rc::Rc;

use cocos_gles::Result;

use crate::{Rig, assert_fails};

struct Health(u32);

#[test]
fn a_node_holds_one_value_of_each_type() -> Result<()> {
    let mut rig = Rig::new()?;
    let (hero, other) = (rig.node()?, rig.node()?);
    let cx = rig.cx();
    cx.set_state(hero, Health(1))?;
    cx.set_state(hero, Health(3))?;
    cx.set_state(hero, "Ada")?;
    cx.state_mut::<Health>(hero)?.0 += 1;
    assert_eq!(cx.state::<Health>(hero)?.0, 4);
    assert_eq!(*cx.state::<&str>(hero)?, "Ada");
    assert_fails(cx.state::<Health>(other), "Health`");
    assert_fails(cx.state_mut::<u8>(hero), "has no `u8`");
    Ok(())
}

#[test]
fn a_value_is_dropped_after_its_nodes_exit_callback() -> Result<()> {
    let mut rig = Rig::new()?;
    let (parent, child) = (rig.node()?, rig.node()?);
    let witness = Rc::new(7);
    let cx = rig.cx();
    cx.nodes.attach(parent, child)?;
    cx.set_state(child, Rc::clone(&witness))?;
    cx.on_exit(child, move |game, cx| {
        game.note(cx.state::<Rc<i32>>(child)?)
    })?;
    rig.update(0.0)?;

    rig.cx().nodes.remove_from_parent(parent)?;
    assert_eq!(rig.cx().states::<Rc<i32>>().count(), 0);
    rig.update(0.0)?;
    assert_eq!(rig.log(), "7");
    assert_eq!(Rc::strong_count(&witness), 1);
    assert_fails(rig.cx().state::<Rc<i32>>(child), "stale");
    Ok(())
}

#[test]
fn a_value_outlasts_a_pushed_scene_and_a_detach() -> Result<()> {
    let mut rig = Rig::new()?;
    let (waiting, detached) = (rig.node()?, rig.node()?);
    let cx = rig.cx();
    cx.set_state(waiting, Health(1))?;
    cx.set_state(detached, Health(2))?;
    cx.nodes.detach(detached)?;
    let over = cx.scene();
    cx.push_scene(over)?;
    rig.update(0.0)?;
    let all: Vec<_> = rig
        .cx()
        .states::<Health>()
        .map(|(id, it)| (id, it.0))
        .collect();
    assert_eq!(all, [(waiting, 1), (detached, 2)]);
    Ok(())
}

#[test]
fn a_method_may_use_the_context_and_free_its_own_node() -> Result<()> {
    let mut rig = Rig::new()?;
    let node = rig.node()?;
    let witness = Rc::new(());
    rig.cx().set_state(node, Rc::clone(&witness))?;
    rig.cx().with_state(node, |_: &mut Rc<()>, cx| {
        assert_fails(cx.state::<Rc<()>>(node), "`with_state` has it");
        cx.nodes.remove_from_parent(node)
    })?;
    rig.update(0.0)?;
    assert_eq!(Rc::strong_count(&witness), 1);
    Ok(())
}
