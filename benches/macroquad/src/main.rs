//! The benchmark's sprites in macroquad, as a worker of `benches/ratios`.
//!
//! It draws into a texture and never swaps, like the other contenders.

#[path = "../../ratios/layout.rs"]
mod layout;

use layout::{CLEAR, DEGREES_A_FRAME, DOT, FRAME, SPRITES};
use macroquad::prelude::*;

/// Room for every sprite in one draw call.
fn settings() -> macroquad::conf::Conf {
    macroquad::conf::Conf {
        draw_call_vertex_capacity: SPRITES * 4 + 4,
        draw_call_index_capacity: SPRITES * 6 + 6,
        ..Default::default()
    }
}

#[macroquad::main(settings)]
async fn main() {
    let dot = Texture2D::from_file_with_format(DOT, None);
    let corners: Vec<_> = layout::places(SPRITES)
        .map(|it| Vec2::from(it) - dot.size() / 2.0)
        .collect();
    let [width, height] = FRAME;
    let single_sampled = RenderTargetParams {
        sample_count: 0,
        depth: false,
    };
    let camera = Camera2D {
        render_target: Some(render_target_ex(width, height, single_sampled)),
        ..Camera2D::from_display_rect(Rect::new(0.0, 0.0, width as f32, height as f32))
    };
    let ([r, g, b], mut turned) = (CLEAR, 0.0f32);

    for name in std::io::stdin().lines().map_while(Result::ok) {
        set_camera(&camera);
        let frame = || {
            turned = (turned + DEGREES_A_FRAME) % 360.0;
            let rotation = if name.ends_with("moving") {
                turned.to_radians()
            } else {
                0.0
            };
            clear_background(Color::from_rgba(r, g, b, 255));
            for corner in &corners {
                let params = DrawTextureParams {
                    rotation,
                    ..Default::default()
                };
                draw_texture_ex(&dot, corner.x, corner.y, WHITE, params);
            }
            // SAFETY: this is macroquad's own thread, where its context is current and unborrowed.
            unsafe {
                get_internal_gl().flush();
                macroquad::miniquad::gl::glFinish();
            }
            1
        };
        println!("{}", layout::time_round(frame));
    }
    // Returning would swap, which crashes Mesa with its rasteriser off.
    std::process::exit(0);
}
