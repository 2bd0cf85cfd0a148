//! What each kind of key does to its node.

use cocos_gles::kit::studio::ActionTimeline;
use cocos_gles::{BlendFunc, Color3B, Ease, Node, Result, Size, Sprite, Vec2};

use crate::Rig;
use crate::csb::{
    Value, file, frame, key, layout, mover, nested, node, plain, table, timeline, track,
};

#[test]
fn gradual_properties_move_between_keys() -> Result<()> {
    let pair = |property| {
        track(
            "it",
            property,
            vec![key(10, [0.0, 8.0]), key(30, [4.0, 0.0])],
        )
    };
    let mut tracks: Vec<_> = ["Position", "Scale", "RotationSkew", "AnchorPoint"]
        .map(pair)
        .into();
    tracks.push(track("it", "Alpha", vec![key(10, 255), key(30, 55)]));
    tracks.push(track(
        "it",
        "CColor",
        vec![key(10, [0, 40, 255, 255]), key(30, [100, 0, 255, 255])],
    ));
    let (mut rig, timeline) =
        Rig::showing(layout(vec![plain("it")]).with(timeline(40, tracks, &[])))?;
    assert_eq!(
        rig.node("it").position(),
        Vec2::ZERO,
        "loading plays nothing"
    );
    for (frame, vector, opacity, color) in [
        (15, [1.0, 6.0], 205, [25, 30, 255]),
        (40, [4.0, 0.0], 55, [100, 0, 255]),
        (0, [0.0, 8.0], 255, [0, 40, 255]),
    ] {
        timeline.goto_frame_and_pause(rig.cx(), frame)?;
        let it = rig.node("it");
        let vectors = [
            it.position(),
            it.scale(),
            it.rotation_skew(),
            it.anchor_point(),
        ];
        assert_eq!(vectors, [Vec2::from(vector); 4]);
        assert_eq!((it.opacity(), it.color()), (opacity, Color3B::from(color)));
    }
    Ok(())
}

#[test]
fn other_properties_change_at_their_keys() -> Result<()> {
    let pictures = vec![
        key(0, file("tile.png")),
        key(10, frame("spin0.png", "sheet3.plist")),
    ];
    let held = key(0, [1.0, 1.0]).with(table![1 => false]);
    let tracks = vec![
        track("it", "FileData", pictures),
        track("it", "VisibleForFrame", vec![key(0, false), key(10, true)]),
        track("it", "ZOrder", vec![key(0, 1), key(10, 11)]),
        track("it", "BlendFunc", vec![key(0, [0x302, 1])]),
        track("it", "Position", vec![held, key(10, [9.0, 9.0])]),
    ];
    // A sprite whose own picture is missing still shows those of its keys.
    let sprite = node("Sprite", "it", table![], table![]);
    let (mut rig, timeline) = Rig::showing(layout(vec![sprite]).with(timeline(10, tracks, &[])))?;
    for (frame, size, visible, z, x) in [
        (9, [48.0, 32.0], false, 1, 1.0),
        (10, [64.0; 2], true, 11, 9.0),
    ] {
        timeline.goto_frame_and_pause(rig.cx(), frame)?;
        let it = rig.get::<Sprite>("it");
        assert_eq!(
            (it.content_size(), it.is_visible()),
            (Size::from(size), visible)
        );
        assert_eq!((it.local_z_order(), it.position().x), (z, x));
        assert_eq!(it.blend_func(), BlendFunc::ADDITIVE);
    }
    Ok(())
}

#[test]
fn a_flipped_widget_stays_flipped_as_it_is_scaled() -> Result<()> {
    let image = node("ImageView", "it", table![12 => true], table![]);
    let tracks = vec![track("it", "Scale", vec![key(0, [2.0, 2.0])])];
    let (mut rig, timeline) = Rig::showing(layout(vec![image]).with(timeline(1, tracks, &[])))?;
    timeline.goto_frame_and_pause(rig.cx(), 0)?;
    assert_eq!(rig.node("it").scale(), Vec2::new(-2.0, 2.0));
    Ok(())
}

#[test]
fn keys_ease_by_number_or_by_their_own_curve() -> Result<()> {
    let curve = [[0.0, 0.0], [0.9, 1.0], [0.9, 0.0], [1.0, 1.0]].map(Value::from);
    let cases = [
        (table![0 => 0], 0.25),
        (table![], 0.25),
        (table![0 => 1], Ease::SineIn.apply(0.25)),
        (table![0 => 4], 0.0625),
        (table![0 => 8], 1.0 - 0.75_f32.powi(3)),
        (table![0 => 15], 16.0 * 0.25_f32.powi(5)),
        (table![0 => 20], Ease::CircleOut.apply(0.25)),
        (table![0 => 24], Ease::ElasticInOut(0.3).apply(0.25)),
        (table![0 => 25], Ease::BackIn.apply(0.25)),
        (table![0 => 30], Ease::BounceInOut.apply(0.25)),
        (
            table![1 => curve.to_vec()],
            3.0 * 0.25 * 0.75 * 0.75 + 0.25_f32.powi(3),
        ),
    ];
    let mut rig = Rig::new()?;
    for (index, (easing, expected)) in cases.into_iter().enumerate() {
        let name = format!("case {index}");
        let keys = vec![
            key(0, [0.0, 0.0]).with(table![3 => easing]),
            key(4, [1.0, 0.0]),
        ];
        let tracks = vec![track(&name, "Position", keys)];
        let root = rig.load(&layout(vec![plain(&name)]).with(timeline(4, tracks, &[])))?;
        ActionTimeline::of(rig.cx(), root)?.goto_frame_and_pause(rig.cx(), 1)?;
        let x = rig.node(&name).position().x;
        assert!((x - expected).abs() < 1e-5, "{name}: {x} is not {expected}");
    }
    Ok(())
}

#[test]
fn keys_play_nested_timelines() -> Result<()> {
    let mut rig = Rig::new()?;
    rig.save("mover.csb", mover().to_bytes());
    let cues = vec![
        key(0, 2).with(table![4 => 7]),
        key(10, 1).with(table![3 => "back"]),
        key(40, 0).with(table![3 => "out"]),
        key(95, 1).with(table![3 => "-- ALL --"]),
    ];
    let tracks = vec![track("inner", "ActionValue", cues)];
    let copies = vec![nested("inner", "mover.csb"), nested("idle", "mover.csb")];
    let root = rig.load(&layout(copies).with(timeline(100, tracks, &[])))?;
    let (outer, inner) = (ActionTimeline::of(rig.cx(), root)?, rig.id::<Node>("inner"));
    let inner = ActionTimeline::of(rig.cx(), inner)?;
    for (frame, first, last) in [(0, 7, 7.0), (10, 20, 30.0), (95, 0, 5.0)] {
        outer.goto_frame_and_pause(rig.cx(), frame)?;
        assert_eq!(inner.current_frame(rig.cx())?, first);
        rig.director.step(30)?;
        assert_eq!(rig.node("mover").position().x, last);
        assert!(!inner.is_playing(rig.cx()));
    }
    outer.goto_frame_and_pause(rig.cx(), 40)?;
    rig.director.step(30)?;
    assert!(inner.is_playing(rig.cx()) && inner.current_frame(rig.cx())? <= 10);
    let idle = rig.id::<Node>("idle");
    let idle = rig.cx().nodes.descendant_by_name::<Node>(idle, "mover")?;
    assert_eq!(
        rig.cx()[idle].position().x,
        0.0,
        "each copy has a timeline of its own"
    );
    Ok(())
}

#[test]
fn of_two_nodes_with_one_tag_the_later_moves_as_in_cocos() -> Result<()> {
    let mut rig = Rig::new()?;
    rig.save("copy.csb", layout(vec![plain("twin")]).to_bytes());
    let tracks = vec![track("twin", "ZOrder", vec![key(0, 5)])];
    let nodes = vec![plain("twin"), nested("copy", "copy.csb")];
    let root = rig.load(&layout(nodes).with(timeline(1, tracks, &[])))?;
    ActionTimeline::of(rig.cx(), root)?.goto_frame_and_pause(rig.cx(), 0)?;
    let copy = rig.id::<Node>("copy");
    let later = rig.cx().nodes.descendant_by_name::<Node>(copy, "twin")?;
    assert_eq!(rig.cx()[later].local_z_order(), 5);
    assert_eq!(rig.node("twin").local_z_order(), 0);
    Ok(())
}
