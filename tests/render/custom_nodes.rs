//! Node types of one's own draw as sprites do.

use std::cell::Cell;

use cocos_gles::*;

use crate::support::{Stage, at, differing};

/// A node that draws what its closure says, and counts how often it is asked.
pub struct Sketch {
    node: Node,
    picture: Box<dyn Fn(&mut Geometry)>,
    pub asked: Cell<u32>,
    pub clip: Option<Rect>,
}

deref_to_node!(Sketch, node);

impl CustomNode for Sketch {
    fn draw(&self, geometry: &mut Geometry) {
        self.asked.update(|count| count + 1);
        (self.picture)(geometry);
    }

    fn clip_rect(&self) -> Option<Rect> {
        self.clip
    }
}

impl Sketch {
    pub fn new(picture: impl Fn(&mut Geometry) + 'static) -> Self {
        Self {
            node: Node::new(),
            picture: Box::new(picture),
            asked: Cell::new(0),
            clip: None,
        }
    }

    pub fn add(stage: &mut Stage, picture: impl Fn(&mut Geometry) + 'static) -> Id<Self> {
        (stage.nodes.add_child(stage.scene, Self::new(picture))).unwrap()
    }
}

#[test]
fn a_custom_node_is_cast_like_any_other() {
    let mut stage = Stage::new(Api::Gles2, [8, 8]);
    let sketch = Sketch::add(&mut stage, |_| {});
    stage.nodes[sketch].set_name("sketch");
    let found = stage.nodes.child_by_name(stage.scene, "sketch").unwrap();
    assert_eq!(stage.nodes.cast::<Sketch>(found).unwrap(), sketch);
    assert!(stage.nodes.cast::<Sprite>(found).is_err());
    let error = stage.nodes.cast::<Sketch>(stage.scene).unwrap_err();
    assert!(error.to_string().ends_with("Sketch"), "{error}");
}

#[test]
fn colours_run_from_vertex_to_vertex() {
    for mut stage in Stage::all([64, 64]) {
        Sketch::add(&mut stage, |geometry| {
            let vertices = [
                Vertex::colored([0.5, 0.0], Color4B::RED),
                Vertex::colored([0.5, 64.0], Color4B::RED),
                Vertex::colored([60.5, 0.0], Color4B::BLUE),
            ];
            geometry.triangles(Paint::solid(), &vertices, &[0, 1, 2]);
        });
        let image = stage.draw();
        assert_eq!(at(&image, 20, 5), Color4B::new(170, 0, 85, 255));
        assert_eq!(at(&image, 50, 50), Color4B::BLACK);
    }
}

#[test]
fn a_textured_quad_is_tinted_and_faded_as_a_sprite_is() {
    let mut stage = Stage::new(Api::Gles2, [64, 64]);
    let texture = stage.paint([16, 16], |x, y| {
        Color4B::new(255, x as u8 * 16, 9, y as u8 * 16)
    });
    let sprite = stage.sprite(&texture, [30.0, 30.0]);
    let quad = stage.nodes[sprite].quad();
    (stage.nodes[sprite].set_rotation(20.0).set_scale(2.0))
        .set_color([200, 255, 100])
        .set_opacity(150);
    let expected = stage.draw();

    let sketch = Sketch::add(&mut stage, move |it| {
        it.quad(Paint::textured(&texture), quad)
    });
    **stage.nodes.get_mut(sketch).unwrap() = Node::clone(&stage.nodes[sprite]);
    stage.nodes.remove_from_parent(sprite).unwrap();
    assert_eq!(differing(&stage.draw(), &expected, 0), 0);
}
