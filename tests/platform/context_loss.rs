//! Replacing the EGL context under a running director.

use cocos_gles::{Api, Capabilities, Director, Gpu, View};

use crate::scene;

fn survives(gpu: &Gpu, losses: u32) {
    let mut director = Director::new(gpu, View::new(scene::SIZE), scene::setup).unwrap();
    let mut frame = || {
        director.update(0.0).unwrap();
        let picture = director.draw_to_image().unwrap();
        gpu.finish().unwrap();
        (picture, gpu.live_objects(), *director.game())
    };
    frame();
    let (first, objects_at_first, _) = frame();
    scene::assert_complete(&first);

    let mut steady_objects = None;
    for loss in 1..=losses {
        gpu.simulate_context_loss().unwrap();
        assert_eq!(gpu.live_objects(), 0);
        let (picture, objects, events) = frame();
        assert!(picture == first, "{gpu:?}: the picture after loss {loss}");
        assert!(objects <= objects_at_first, "{objects} after loss {loss}");
        assert_eq!(objects, *steady_objects.get_or_insert(objects));
        assert_eq!(events, loss);
    }
}

#[test]
fn a_hundred_losses_give_the_same_picture_and_no_more_objects() {
    survives(&Gpu::headless(Some(Api::Gles2)).unwrap(), 100);
}

#[test]
fn desktop_gl_comes_back_too() {
    for api in [Api::Gl2, Api::Gl3] {
        survives(&Gpu::headless(Some(api)).unwrap(), 3);
    }
}

#[test]
fn a_small_gpu_comes_back_as_small() {
    let gpu = Gpu::headless(Some(Api::Gles2)).unwrap();
    gpu.restrict(Capabilities::SMALL_GPU);
    survives(&gpu, 3);
    assert_eq!(gpu.capabilities(), Capabilities::SMALL_GPU);
}

#[test]
fn a_loss_during_a_suspend_keeps_what_was_just_painted() {
    let gpu = Gpu::headless(None).unwrap();
    let mut director = Director::new(&gpu, View::new(scene::SIZE), scene::setup).unwrap();
    director.suspend().unwrap();
    gpu.simulate_context_loss().unwrap();
    director.resume().unwrap();

    let other = Gpu::headless(None).unwrap();
    let mut unharmed = Director::new(&other, View::new(scene::SIZE), scene::setup).unwrap();
    assert!(director.draw_to_image().unwrap() == unharmed.draw_to_image().unwrap());
}
