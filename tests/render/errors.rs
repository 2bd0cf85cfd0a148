//! Each mistake is an error that names its cause, and the next frame draws normally.

use std::fmt::Debug;

use cocos_gles::*;

use crate::support::{Stage, reference};

/// Makes a mistake on a stage that shows a star, and checks the message and the next frame.
#[track_caller]
fn refused<T: Debug>(words: &[&str], mistake: impl FnOnce(&mut Stage, Id<Sprite>) -> Result<T>) {
    let mut stage = Stage::new(Api::Gles2, [64, 64]);
    let star = stage.sprite(&stage.art("star.png"), [32.0, 32.0]);
    stage.nodes[star]
        .set_name("star")
        .set_effect(BlurStroke::new(2.0, Color3B::RED));
    let before = stage.draw();
    let message = mistake(&mut stage, star).unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
    assert_eq!(stage.draw(), before);
}

/// Draws with something more in the scene, and takes it out again.
fn draw_with(
    stage: &mut Stage,
    build: impl FnOnce(&mut Stage, NodeId) -> Result<()>,
) -> Result<Image> {
    let extra = stage.nodes.add_child(stage.scene, Node::new())?;
    build(stage, extra)?;
    let result = stage.try_draw();
    stage.nodes.remove_from_parent(extra).and(result)
}

fn state(stage: &Stage) -> GLProgramState {
    let source = "uniform vec2 my_size; uniform float u_steps[2]; void main() { gl_FragColor = vec4(my_size, 0, 1); }";
    GLProgramState::new(&GLProgram::with_fragment(&stage.gpu, source).unwrap())
}

#[test]
fn a_missing_or_broken_image() {
    refused(&["nowhere.png"], |stage, _| {
        Texture2D::with_file(&stage.gpu, "nowhere.png")
    });
    let png = std::fs::read(reference("art/star.png")).unwrap();
    for broken in [&png[..png.len() / 2], b"", b"GIF89a"] {
        refused(&["hero.png", "not a readable"], |stage, _| {
            TextureCache::new(&stage.gpu).add_image_bytes("hero.png", broken)
        });
    }
}

#[test]
fn a_shader_that_does_not_compile() {
    refused(&["fragment shader:2", "nonsense"], |stage, _| {
        GLProgram::with_fragment(&stage.gpu, "void main() {\n gl_FragColor = nonsense;\n}")
    });
}

#[test]
fn a_wrong_uniform() {
    refused(&["`my_sise`", "`my_size`"], |stage, _| {
        state(stage).set_uniform_vec2("my_sise", Vec2::ONE)
    });
    refused(&["`my_size`", "vec2", "float"], |stage, _| {
        state(stage).set_uniform_float("my_size", 1.0)
    });
    refused(&["float[2]", "float[3]"], |stage, _| {
        state(stage).set_uniform_floatv("u_steps", &[0.0; 3])
    });
    refused(&["CC_Time", "built in"], |stage, _| {
        state(stage).set_uniform_vec4("CC_Time", Vec4::ONE)
    });
    refused(&["another program"], |stage, _| {
        let (one, other) = (state(stage), state(stage));
        one.set_uniform_vec2(other.gl_program().uniform_location("my_size")?, Vec2::ONE)
    });
}

#[test]
fn a_stale_id() {
    let stale = |stage: &mut Stage| {
        let id = stage.nodes.insert(Node::new());
        stage.nodes.remove_from_parent(id).unwrap();
        stage.nodes.insert(Node::new());
        id
    };
    refused(&["stale"], |stage, _| {
        let id = stale(stage);
        stage.nodes.add_child(id, Node::new())
    });
    refused(&["stale"], |stage, _| {
        let id = stale(stage);
        stage.renderer.draw(&mut stage.nodes, id, &stage.view)
    });
    refused(&["not a Label"], |stage, star| {
        stage.nodes.cast::<Label>(star)
    });
}

#[test]
fn a_node_added_to_itself_or_its_descendant() {
    refused(&["`star`", "descendant"], |stage, star| {
        stage.nodes.attach(star, stage.scene)
    });
    refused(&["`star`", "itself"], |stage, star| {
        stage.nodes.attach(star, star)
    });
}

#[test]
fn a_texture_or_target_above_the_drivers_limit() {
    let too_long = |stage: &Stage| stage.gpu.capabilities().max_texture_size + 1;
    refused(&["a texture", "limit"], |stage, _| {
        let side = too_long(stage);
        Texture2D::with_pixels(
            &stage.gpu,
            [side, 1],
            vec![0; side as usize * 4],
            AlphaMode::Straight,
        )
    });
    refused(&["render texture", "limit"], |stage, _| {
        RenderTexture::new(&stage.gpu, [too_long(stage) as f32, 1.0])
    });
    refused(&["no pixels"], |stage, _| {
        RenderTexture::new(&stage.gpu, [f32::NAN, 1.0])
    });
    refused(&["the frame", "limit"], |stage, _| {
        let view = View::new([too_long(stage), 1]);
        stage.renderer.draw(&mut stage.nodes, stage.scene, &view)
    });
}

#[test]
fn repeating_a_texture_whose_sides_are_not_powers_of_two() {
    let repeat = TexParams {
        wrap: Wrap::Repeat,
        ..TexParams::default()
    };
    refused(&["48x32", "powers of two"], |stage, _| {
        stage.art("tile.png").set_tex_parameters(repeat)
    });
}

#[test]
fn a_render_texture_drawn_into_itself() {
    refused(&["render texture", "drawn into it"], |stage, _| {
        draw_with(stage, |stage, parent| {
            let target = stage
                .nodes
                .add_child(parent, RenderTexture::new(&stage.gpu, [8.0, 8.0])?)?;
            stage.sprite_in(target, &stage.nodes[target].texture().clone(), [4.0, 4.0]);
            Ok(())
        })
    });
}

#[test]
fn effects_and_clips_nested_past_their_limits() {
    refused(&["nesting of effects", "32"], |stage, _| {
        draw_with(stage, |stage, mut parent| {
            for _ in 0..1000 {
                parent = stage.nodes.add_child(parent, Node::new())?;
                stage.nodes[parent].set_effect(Blur::new(1.0));
            }
            Ok(())
        })
    });
    refused(&["nesting of clipping nodes", "8"], |stage, _| {
        draw_with(stage, |stage, mut parent| {
            for _ in 0..9 {
                parent = stage.nodes.add_child(parent, ClippingNode::new())?.into();
            }
            Ok(())
        })
    });
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("taken.png")).unwrap();
    refused(&["taken.png"], |stage, _| {
        stage.draw().save_to_file(folder.path().join("taken.png"))
    });
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
