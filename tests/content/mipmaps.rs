use cocos_gles::*;

use crate::stage::Stage;

/// One column in four is white, which a linear filter misses at a quarter of the size.
fn stripes(gpu: &Gpu, side: u32) -> Texture2D {
    let texel = |at| {
        if at % 4 == 0 {
            [255; 4]
        } else {
            [0, 0, 0, 255]
        }
    };
    let rgba = (0..side * side).flat_map(texel).collect();
    Texture2D::with_pixels(gpu, [side, side], rgba, AlphaMode::Premultiplied).unwrap()
}

/// The red of a pixel inside the texture, drawn at a quarter of its size.
fn small_red(stage: &mut Stage, texture: &Texture2D) -> u8 {
    let mut sprite = Sprite::with_texture(texture);
    sprite.set_scale(0.25);
    stage.show_alone(sprite);
    stage.draw(&View::new([8, 8])).pixel(4, 4).unwrap().r
}

#[test]
fn mipmaps_average_a_texture_of_any_size_on_any_gpu() {
    let small = Stage::on(Api::Gles2);
    small.gpu.restrict(Capabilities::SMALL_GPU);
    for mut stage in Api::ALL.map(Stage::on).into_iter().chain([small]) {
        for side in [32, 40] {
            let texture = stripes(&stage.gpu, side);
            let picture = texture.to_image(&stage.gpu).unwrap();
            assert_eq!(small_red(&mut stage, &texture), 0);
            texture.generate_mipmap();
            assert!(small_red(&mut stage, &texture).abs_diff(64) <= 16, "{side}");
            assert_eq!(texture.to_image(&stage.gpu).unwrap(), picture);
            stage.gpu.simulate_context_loss().unwrap();
            assert!(small_red(&mut stage, &texture).abs_diff(64) <= 16, "{side}");

            let white = vec![255; (side * side * 4) as usize];
            (texture.update_with_data(PixelRect::new(0, 0, side, side), &white)).unwrap();
            assert_eq!(small_red(&mut stage, &texture), 255);
        }
    }
}

#[test]
fn a_render_target_s_mipmaps_follow_its_picture() {
    let mut stage = Stage::new();
    let target = Texture2D::render_target(&stage.gpu, [32.0, 32.0]).unwrap();
    target.generate_mipmap();
    let empty = stage.nodes.insert(Node::new());
    for color in [Color4B::WHITE, Color4B::BLACK] {
        (stage.renderer)
            .draw_to_texture(&mut stage.nodes, empty, &target, Some(color))
            .unwrap();
        assert_eq!(small_red(&mut stage, &target), color.r);
    }
}

#[test]
fn a_texture_shares_no_batch_while_it_has_mipmaps() {
    let mut stage = Stage::new();
    let textures = [4, 4].map(|side| stripes(&stage.gpu, side));
    for texture in &textures {
        (stage
            .nodes
            .add_child(stage.scene, Sprite::with_texture(texture)))
        .unwrap();
    }
    for (filter, calls) in [(None, 1), (Some(Filter::Linear), 2), (None, 1)] {
        textures[1].set_mipmap_filter(filter);
        stage.draw(&View::new([64, 64]));
        assert_eq!(stage.renderer.stats().draw_calls, calls);
    }
}
