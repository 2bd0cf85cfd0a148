use cocos_gles::*;

use crate::stage::{Stage, assert_fails_with, png};

/// Three frames whose x is their number.
fn frames() -> [SpriteFrame; 3] {
    let texture = Texture2D::with_bytes(&Stage::new().gpu, &png(&["RGB"])).unwrap();
    [0.0, 1.0, 2.0].map(|x| SpriteFrame::with_texture(&texture, [x, 0.0, 1.0, 1.0]))
}

/// The frames that show at each eighth of the way, both ends included.
fn eighths(animation: &Animation) -> [u8; 9] {
    let frame_at = |step| animation.sprite_frame_at(step as f32 / 8.0).unwrap();
    std::array::from_fn(|step| frame_at(step).layout().rect.origin.x as u8)
}

#[test]
fn frames_show_for_their_delay_units_in_every_loop_and_the_last_one_stays() {
    let frames = std::iter::zip(frames(), [2.0, 1.0, 1.0]);
    let frames = frames.map(|(frame, units)| AnimationFrame::new(&frame, units));
    let mut animation = Animation::with_animation_frames(frames, 0.25);
    assert_eq!(animation.duration(), 1.0);
    assert_eq!(eighths(&animation), [0, 0, 0, 0, 1, 1, 2, 2, 2]);
    assert_eq!(eighths(&animation.reverse()), [2, 2, 1, 1, 0, 0, 0, 0, 0]);
    animation.set_loops(2);
    assert_eq!(animation.duration(), 1.0);
    assert_eq!(eighths(&animation), [0, 0, 1, 2, 0, 0, 1, 2, 2]);
}

#[test]
fn an_animation_with_no_frames_or_no_time_is_harmless() {
    assert_eq!(
        Animation::with_sprite_frames([], 1.0).sprite_frame_at(0.5),
        None
    );
    assert_eq!(
        Animation::with_sprite_frames(frames(), f32::NAN).duration(),
        0.0
    );
    let instants = frames().map(|frame| AnimationFrame::new(&frame, 0.0));
    assert_eq!(
        eighths(&Animation::with_animation_frames(instants, 1.0)),
        [2; 9]
    );
}

#[test]
fn frames_come_from_a_cache_by_name() {
    let mut cache = SpriteFrameCache::new();
    for (number, frame) in frames().iter().enumerate() {
        cache.add_sprite_frame(frame, format!("walk{number}"));
    }
    let animation = Animation::with_sprite_frame_names(&cache, ["walk2", "walk0"], 0.5).unwrap();
    assert_eq!(eighths(&animation), [2, 2, 2, 2, 0, 0, 0, 0, 0]);
    let misspelt = Animation::with_sprite_frame_names(&cache, ["wakl1"], 0.5);
    assert_fails_with(misspelt, &["`wakl1`", "nearest is `walk1`"]);
}
