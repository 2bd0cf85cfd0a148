//! Object layers.

use cocos_gles::kit::tile_map::{TMXShape, TMXTileFlags};
use cocos_gles::{Rect, Vec2};

use crate::level::{Level, colored, map};

#[test]
fn objects_have_cocos2d_xs_numbers() {
    let group = r#"<objectgroup name="places">
        <properties><property name="wave" value="3"/></properties>
        <object id="4" name="door" type="exit" x="10.9" y="20" width="6.5" height="4" rotation="45">
          <properties><property name="to" value="cellar"/></properties>
        </object>
        <object name="path" x="2" y="4" visible="0"><polyline points="0,0 7.5,-3 9,12"/></object>
        </objectgroup>
        <objectgroup name="moved" x="1" y="1" offsetx="2"><object x="0" y="0"/></objectgroup>"#;
    let mut level = Level::new([8, 8]);
    for scale in [1.0, 2.0] {
        level.cx().gpu.set_content_scale_factor(scale).unwrap();
        let id = level.show(colored([10, 10], group));
        let map = &level.cx()[id];
        let places = map.object_group("places").unwrap();
        assert_eq!(places.properties.number("wave"), Some(3.0));
        let door = places.object("door").unwrap();
        let [x, y, width, height] = [10.0, 56.0, 6.0, 4.0].map(|it| it / scale);
        assert_eq!(door.rect(), Rect::new(x, y, width, height));
        assert_eq!((door.id, &*door.class, door.rotation), (4, "exit", 45.0));
        assert_eq!(door.properties.get("to"), Some("cellar"));

        let path = places.object("path").unwrap();
        let points = [[0.0, 0.0], [7.0, -3.0], [9.0, 12.0]].map(Vec2::from);
        assert_eq!(path.shape, TMXShape::Polyline(points.into()));
        assert!(path.is_hidden && !door.is_hidden);
        let moved = &map.object_group("moved").unwrap().objects[0];
        assert_eq!(moved.position * scale, Vec2::new(10.0, 72.0));
        let error = places.object("dor").unwrap_err().to_string();
        assert_eq!(error, "no object is named `dor`; the nearest is `door`");
    }
}

#[test]
fn every_shape_is_told_apart_and_none_is_drawn() {
    let group = r#"<group><objectgroup><object/><object><ellipse/></object><object><point/></object>
        <object><polygon points="0,0 1,1"/></object><object><text wrap="1">Hi</text></object>
        <object gid="2147483650" y="8" width="8" height="8"/></objectgroup></group>"#;
    let mut level = Level::new([8, 8]);
    let id = level.show(colored([1, 1], group));
    assert_eq!(level.letters(), ".");
    let objects = &level.cx()[id].object_groups()[0].objects;
    assert_eq!(
        objects
            .iter()
            .map(|it| it.shape.clone())
            .collect::<Vec<_>>(),
        [
            TMXShape::Rectangle,
            TMXShape::Ellipse,
            TMXShape::Point,
            TMXShape::Polygon(vec![Vec2::ZERO, Vec2::ONE]),
            TMXShape::Text("Hi".into()),
            TMXShape::Tile(2, TMXTileFlags::new(true, false, false)),
        ]
    );
}

#[test]
fn an_object_takes_what_it_lacks_from_its_template() {
    let mut level = Level::new([8, 8]);
    let tsx = r#"<tileset tilewidth="8" tileheight="8"><image source="colors.png"/></tileset>"#;
    level.file("colors.tsx", tsx);
    let template = r#"<template><tileset firstgid="1" source="../colors.tsx"/>
        <object name="slime" class="enemy" gid="3" width="8" height="8"><properties>
        <property name="health" value="5"/><property name="speed" value="1"/>
        </properties></object></template>"#;
    level.file("kinds/slime.tx", template);
    let contents = r#"<tileset firstgid="11" source="colors.tsx"/><objectgroup>
        <object template="kinds/slime.tx" name="king" x="3" y="8">
        <properties><property name="health" value="50"/></properties></object></objectgroup>"#;
    let id = level.show(map([4, 4], contents));
    let king = level.cx()[id].object_groups()[0].object("king").unwrap();
    assert_eq!(
        (&*king.class, king.rect()),
        ("enemy", Rect::new(3.0, 16.0, 8.0, 8.0))
    );
    assert_eq!(king.shape, TMXShape::Tile(13, TMXTileFlags::default()));
    let properties: Vec<_> = king.properties.iter().collect();
    assert_eq!(properties, [("health", "50"), ("speed", "1")]);
}
