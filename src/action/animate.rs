//! The step that shows an animation's frames.

use super::tick::Target;
use crate::{Animation, Id, Result, Sprite, SpriteFrame};

#[derive(Clone, Debug)]
pub(super) struct Animate {
    animation: Animation,
    /// The frame that this step last set.
    shown: Option<SpriteFrame>,
    /// The latest time so far. As in cocos2d-x, an ease cannot take the frames backwards.
    reached: f32,
    /// What the sprite showed at the start, if it is to be restored.
    original: Option<SpriteFrame>,
}

impl Animate {
    pub fn new(animation: &Animation) -> Self {
        Self {
            animation: animation.clone(),
            shown: None,
            reached: 0.0,
            original: None,
        }
    }

    pub fn duration(&self) -> f32 {
        self.animation.duration() * self.animation.loops() as f32
    }

    pub fn start(&mut self, target: &Target) -> Result<()> {
        (self.shown, self.reached) = (None, 0.0);
        if target.node().is_some() {
            let sprite = &target.nodes[target.nodes.cast::<Sprite>(target.id)?];
            self.original =
                (self.animation.restore_original_frame()).then(|| sprite.sprite_frame());
        }
        Ok(())
    }

    pub fn update(&mut self, target: &mut Target, t: f32) {
        if t < self.reached {
            return;
        }
        self.reached = t;
        let frame = self.animation.sprite_frame_at(t);
        if let Some(frame) = frame.filter(|&frame| self.shown.as_ref() != Some(frame)) {
            show(target, self.shown.insert(frame.clone()));
        }
    }

    pub fn stop(&mut self, target: &mut Target) {
        if let Some(original) = self.original.take() {
            show(target, &original);
        }
    }

    pub fn reversed(&self) -> Self {
        Self::new(&self.animation.reverse())
    }
}

/// The sprite keeps its blend function, even across textures.
fn show(target: &mut Target, frame: &SpriteFrame) {
    if let Ok(sprite) = target.nodes.get_mut(Id::<Sprite>::new(target.id.key)) {
        let blend_func = sprite.blend_func();
        sprite.set_sprite_frame(frame).set_blend_func(blend_func);
    }
}
