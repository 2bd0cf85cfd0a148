//! Art for the tests.

use cocos_gles::{Color4B, Id, Sprite, Texture2D, Vec2};

use crate::support::Stage;

impl Stage {
    pub fn block(&self, size: [u32; 2], color: Color4B) -> Texture2D {
        self.paint(size, |_, _| color)
    }

    /// A body with a head in front of it and a sword behind.
    pub fn unit(&mut self, position: impl Into<Vec2>) -> Unit {
        let art = ["body.png", "head.png", "sword.png"].map(|file| self.art(file));
        self.unit_of(&art, position)
    }

    pub fn unit_of(
        &mut self,
        [body, head, sword]: &[Texture2D; 3],
        position: impl Into<Vec2>,
    ) -> Unit {
        let body = self.sprite(body, position);
        let head = self.sprite_in(body, head, [24.0, 62.0]);
        let sword = self.sprite_in(body, sword, [38.0, 34.0]);
        self.nodes[sword]
            .set_anchor_point([0.5, 0.2])
            .set_rotation(35.0)
            .set_local_z_order(-1);
        Unit { body, head, sword }
    }

    /// Discs, boxes, one-pixel lines and lone pixels, in opaque red with hard edges.
    pub fn random_shape(&self, side: u32, seed: u64) -> Texture2D {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut point = || Vec2::new(rng.f32(), rng.f32()) * side as f32;
        let parts: Vec<_> = (0..6).map(|kind| (kind, point(), point())).collect();
        self.paint([side, side], |x, y| {
            let here = Vec2::new(x as f32, y as f32) + 0.5;
            let covers = |&(kind, a, b): &(u32, Vec2, Vec2)| match kind {
                0 | 1 => here.distance(a) < b.x / 4.0,
                2 => (here - a).abs().cmplt(b / 4.0).all(),
                3 | 4 => {
                    let along = ((here - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
                    here.distance(a.lerp(b, along)) < 0.5
                }
                _ => here.floor() == a.floor(),
            };
            if parts.iter().any(covers) {
                Color4B::RED
            } else {
                Color4B::TRANSPARENT
            }
        })
    }
}

pub struct Unit {
    pub body: Id<Sprite>,
    pub head: Id<Sprite>,
    pub sword: Id<Sprite>,
}
