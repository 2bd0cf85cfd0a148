//! Contexts with no window.

use cocos_gles::{AlphaMode, Api, Gpu, Image, Texture2D};

/// A texture on `gpu`, and a check that the GPU still holds its pixels.
fn round_trip(gpu: &Gpu, shade: u8) -> impl Fn() + use<> {
    let image = Image::with_pixels([1, 1], vec![shade, 2, 3, 255], AlphaMode::Straight).unwrap();
    let texture = Texture2D::with_image(gpu, image.clone()).unwrap();
    let gpu = gpu.clone();
    move || assert_eq!(texture.to_image(&gpu).unwrap().bytes(), image.bytes())
}

#[test]
fn each_api_is_the_one_asked_for() {
    for api in Api::ALL {
        assert_eq!(Gpu::headless(Some(api)).unwrap().api(), api);
    }
    assert_eq!(Gpu::headless(None).unwrap().api(), Api::Gles2);
}

#[test]
fn contexts_share_a_thread_and_outlive_each_other() {
    let apis = Api::ALL.into_iter().chain(Api::ALL);
    let mut checks: Vec<_> = (apis.zip(0..))
        .map(|(api, shade)| round_trip(&Gpu::headless(Some(api)).unwrap(), shade))
        .collect();
    while !checks.is_empty() {
        checks.iter().for_each(|check| check());
        drop(checks.swap_remove(0));
    }
}

#[test]
fn threads_open_and_drop_contexts_side_by_side() {
    std::thread::scope(|scope| {
        for shade in 0..4 {
            scope.spawn(move || {
                for api in Api::ALL {
                    round_trip(&Gpu::headless(Some(api)).unwrap(), shade)();
                }
            });
        }
    });
}

#[test]
fn a_simulated_loss_empties_the_context_and_spares_others() {
    let [gpu, other] = [(); 2].map(|()| Gpu::headless(None).unwrap());
    let checks = [round_trip(&gpu, 1), round_trip(&other, 2)];
    checks.iter().for_each(|check| check());
    gpu.simulate_context_loss().unwrap();
    assert_eq!((gpu.generation(), gpu.live_objects()), (1, 0));
    assert_eq!(other.generation(), 0);
    checks.iter().for_each(|check| check());
}
