//! No line shows between tiles, although the tile sets here have no padding.

use cocos_gles::{Api, Capabilities, Color4B, Filter, Gpu, Vec2};

use crate::level::{ARRANGEMENTS, Level, arranged, layer, sheet, speckle};
use crate::support::at;

/// Each API, and a small GPU.
fn gpus() -> impl Iterator<Item = Gpu> {
    let limited = |(api, is_small)| {
        let gpu = Gpu::headless(Some(api)).unwrap();
        if is_small {
            gpu.restrict(Capabilities::SMALL_GPU);
        }
        gpu
    };
    let all = Api::ALL.into_iter().map(|api| (api, false));
    all.chain([(Api::Gles2, true)]).map(limited)
}

/// Shows the middle of a map at many zooms, turns and fractions of a pixel. All must be green.
fn assert_seamless(level: &mut Level, tmx: String, filters: &[Filter]) {
    let map = level.show(tmx);
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..48 {
        let mut fraction = || [0.0, 0.5, 0.499, 0.501, random.f32()][random.usize(..5)];
        let position = Vec2::new(fraction(), fraction()) + 24.0;
        let scale = [1.0, 0.5, 1.5, 0.25, 3.0, 0.2 + 3.0 * random.f32()][round % 6];
        let rotation = [0.0, 0.0, 0.0, 90.0, 360.0 * random.f32()][round % 5];
        let node = &mut level.cx()[map];
        node.set_filter(filters[round / 24 % filters.len()]);
        node.set_anchor_point([0.5, 0.5]).set_position(position);
        node.set_scale(scale).set_rotation(rotation);
        let image = level.draw();
        let wrong = image.pixels().iter().find(|it| **it != Color4B::GREEN);
        assert_eq!(wrong, None, "at {position}, scale {scale}, {rotation}°");
    }
}

#[test]
fn no_neighbour_in_the_tile_set_bleeds_in() {
    for gpu in gpus() {
        let mut level = Level::on(&gpu, [48, 48]);
        // The green tile lies far along a wide image, where coordinates are coarsest.
        level.image("wide.png", [2000, 30], |x, y| match (x / 10, y / 10) {
            (198, 1) => Color4B::GREEN,
            _ => Color4B::RED,
        });
        let gids = (0..1600).map(|it| (it % 7) << 29 | 399);
        let contents = sheet("wide.png", [10, 10]) + &layer("", gids);
        let tmx = arranged(ARRANGEMENTS[0], [40, 40], [10, 10], &contents);
        assert_seamless(&mut level, tmx, &[Filter::Nearest, Filter::Linear]);
    }
}

#[test]
fn diamonds_leave_no_holes() {
    for gpu in gpus() {
        let mut level = Level::on(&gpu, [48, 48]);
        level.image("diamond.png", [32, 16], |x, y| {
            let from_center = (Vec2::new(x as f32 - 15.5, y as f32 - 7.5)).abs();
            match from_center.x + 2.0 * from_center.y <= 16.0 {
                true => Color4B::GREEN,
                false => Color4B::TRANSPARENT,
            }
        });
        let contents = sheet("diamond.png", [32, 16]) + &layer("", [1; 2500]);
        let tmx = arranged(ARRANGEMENTS[1], [50, 50], [32, 16], &contents);
        assert_seamless(&mut level, tmx, &[Filter::Nearest]);
    }
}

/// Left to rounding, some would take one and some the other, and straight lines would fray.
#[test]
fn pixels_between_two_texels_all_take_the_second() {
    let mut level = Level::new([1280, 16]);
    level.image("set.png", [240, 240], speckle);
    let id = |column: u32| column * 37 % 100;
    let contents = sheet("set.png", [24, 24]) + &layer("", (0..2 * 107).map(|it| id(it % 107) + 1));
    let map = level.show(arranged(ARRANGEMENTS[0], [107, 2], [24, 24], &contents));
    for (scale, left) in [(0.5, 0.0), (1.0, -0.5), (2.0, -0.5)] {
        level.cx()[map].set_scale(scale).set_position_x(left);
        let image = level.draw();
        for (x, y) in (0..1280 * 16).map(|it| (it % 1280, it / 1280)) {
            let across = ((x as f32 + 0.5 - left) / scale) as u32;
            let down = (48.0 - (y as f32 + 0.5) / scale) as u32;
            let id = id(across / 24);
            let expected = speckle(id % 10 * 24 + across % 24, id / 10 * 24 + down % 24);
            assert_eq!(at(&image, x, y), expected, "scale {scale} at {x}, {y}");
        }
    }
}
