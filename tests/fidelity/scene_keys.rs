//! The keys that no reference scene uses, and the ways that people save a scene.

use cocos_gles::fidelity::{Playback, SceneFile};
use cocos_gles::{
    Blur, Color4B, Director, Effect, Gpu, Image, Label, Outline, Placement, Size, TextAlignment,
    View,
};

use crate::folder::{Folder, scene, scene_with};

struct Studio(Folder, Gpu);

impl Studio {
    fn new() -> Self {
        Self(Folder::new(), Gpu::headless(None).unwrap())
    }

    fn open(&self, json: &str) -> SceneFile {
        SceneFile::with_file(self.0.write("a.json", json)).unwrap()
    }

    fn render(&self, json: &str) -> Image {
        self.open(json).render(&self.1).unwrap()
    }

    fn play(&self, json: &str) -> Playback {
        Playback::new(&self.1, &self.open(json)).unwrap()
    }
}

const STAR: &str = r#"{"image": "art/star.png", "position": [32, 24], "opacity": 200}"#;

#[test]
fn a_scene_draws_the_same_however_it_was_saved() {
    let studio = Studio::new();
    let clean = scene(STAR);
    let expected = studio.render(&clean);
    assert_ne!(expected, studio.render(&scene("")));
    for saved in [
        format!("\u{feff}{}\r\n", clean.replace(", ", ",\r\n\t")),
        clean
            .replace("200", "2.0e2")
            .replace("[64, 48]", "[64.0, 48.0]"),
        clean.replace("art/", r"art\\"),
        clean.replace("art/", r".\/art\/..\/art\/"),
    ] {
        assert_eq!(studio.render(&saved), expected, "{saved}");
    }
}

#[test]
fn one_scene_leaves_nothing_behind_for_the_next() {
    let studio = Studio::new();
    let plain = scene(&STAR.replace("\"opacity\": 200", "\"scale\": 3"));
    let before = studio.render(&plain);
    let other = STAR.replace("\"opacity\": 200", "\"filter\": \"nearest\"");
    studio.render(&scene_with(
        r#""content_scale": 2, "clear": [9, 9, 9],"#,
        &other,
    ));
    assert_eq!(studio.render(&plain), before);
}

#[test]
fn a_filter_belongs_to_the_texture() {
    let studio = Studio::new();
    let shown = r#"{"image": "art/pixel.png", "position": [32, 24], "scale": 4"#;
    let hidden = r#"{"image": "art/../art/pixel.png", "visible": false, "filter": "nearest"}"#;
    let nearest = studio.render(&scene(&format!(r#"{shown}, "filter": "nearest"}}"#)));
    assert_eq!(
        studio.render(&scene(&format!("{shown}}}, {hidden}"))),
        nearest
    );
    assert_ne!(studio.render(&scene(&format!("{shown}}}"))), nearest);
}

#[test]
fn a_clear_colour_may_be_transparent_and_a_layer_covers_the_design() {
    let studio = Studio::new();
    let layer = r#"{"type": "layer_color", "color": [255, 0, 0], "position": [1, 0]}"#;
    let picture = studio.render(&scene_with(r#""clear": [0, 0, 0, 0],"#, layer));
    assert_eq!(picture.pixel(0, 0), Some(Color4B::TRANSPARENT));
    assert_eq!(picture.pixel(63, 0), Some(Color4B::RED));
}

#[test]
fn a_bool_takes_true_and_false_or_a_number() {
    let studio = Studio::new();
    let shader = "uniform bvec2 u_on; void main() { gl_FragColor = vec4(vec2(u_on), 0.0, 1.0); }";
    studio.0.write("on.fsh", shader);
    let star = |keys: &str| STAR.replace("\"opacity\": 200", keys);
    let sprite = star(r#""program": "on", "uniforms": {"u_on": [false, true]}"#);
    let json = scene_with(r#""programs": {"on": {"fragment": "on.fsh"}},"#, &sprite);
    assert_eq!(studio.render(&json).pixel(32, 24), Some(Color4B::GREEN));

    let numbers = json.replace("[false, true]", "[0, 0.5]");
    assert_eq!(studio.render(&numbers).pixel(32, 24), Some(Color4B::GREEN));
}

#[test]
fn a_built_in_ring_needs_no_my_size() {
    let studio = Studio::new();
    let star = |keys: &str| STAR.replace("\"opacity\": 200", keys);
    let sized = star(r#""program": "outline_inner", "uniforms": {"my_size": [64, 64]}"#);
    let automatic = star(r#""program": "outline_inner""#);
    assert_eq!(
        studio.render(&scene(&sized)),
        studio.render(&scene(&automatic))
    );
}

#[test]
fn every_key_of_an_effect_arrives() {
    let outline = Outline::new(2.5, [1, 2, 3, 4])
        .with_softness(0.25)
        .with_threshold(0.75)
        .with_placement(Placement::Center)
        .with_knockout(true)
        .with_pixel_art(true)
        .with_scales_with_node(true);
    let cases: [(&str, Effect); 3] = [
        (r#""kind": "blur", "span": 1.5"#, Blur::new(1.5).into()),
        (
            r#""kind": "outline", "width": 3, "color": [255, 0, 0]"#,
            Outline::new(3.0, Color4B::RED).into(),
        ),
        (
            r#""kind": "outline", "width": 2.5, "color": [1, 2, 3, 4], "softness": 0.25,
            "threshold": 0.75, "placement": "center", "knockout": true, "pixel_art": true,
            "scales_with_node": true"#,
            outline.into(),
        ),
    ];
    let studio = Studio::new();
    for (keys, effect) in cases {
        let node = format!(r#"{{"type": "node", "name": "it", "effect": {{{keys}}}}}"#);
        let mut playback = studio.play(&scene(&node));
        let director = playback.director_mut();
        let node = director.game().node_by_name("it").unwrap();
        assert_eq!(director.context().nodes[node].effect(), Some(&effect));
    }
}

#[test]
fn a_truetype_label_takes_its_size_alignment_and_width() {
    let studio = Studio::new();
    studio
        .0
        .write("hack.ttf", epaint_default_fonts::HACK_REGULAR);
    let label = r#"{"type": "label", "name": "it", "font": "hack.ttf", "font_size": 20,
        "text": "ab cde", "align": "right", "max_width": 50, "position": [32, 24]}"#;
    let mut playback = studio.play(&scene(label));
    assert!(
        playback
            .draw_to_image()
            .unwrap()
            .pixels()
            .contains(&Color4B::WHITE)
    );
    let director = playback.director_mut();
    let (nodes, id) = (
        &director.context().nodes,
        director.game().node_by_name("it"),
    );
    let label = &nodes[nodes.cast::<Label>(id.unwrap()).unwrap()];
    assert_eq!(
        (label.font().size(), label.alignment()),
        (20.0, TextAlignment::Right)
    );
    assert_eq!(
        label.content_size(),
        Size::new(36.0, 2.0 * label.font().line_height())
    );
}

const LEAVER: &str = r#"{"type": "node", "position": [100, 0], "opacity": 51, "cascade_opacity": true,
    "actions": [{"do": "move_by", "duration": 1, "value": [0, 60]}],
    "children": [{"type": "node", "name": "leaver", "actions": [{"do": "sequence", "actions": [
        {"do": "move_by", "duration": 0.01, "value": [5, 0]}, {"do": "remove_self"}]}]}]}"#;

#[test]
fn a_removed_node_keeps_its_last_values_in_the_trace() {
    let mut playback = Studio::new().play(&scene_with(r#""frames": 3,"#, LEAVER));
    let json = playback.play_traced().unwrap().to_json();
    let last = "[1, 0, 0, 1, 105, 1.0001, 255, 255, 255, 51, 0]";
    assert!(
        json.ends_with(&format!("51, 1],\n    {last},\n    {last}\n  ]\n}}\n")),
        "{json}"
    );
}

#[test]
fn a_scene_loads_into_a_callers_director_and_unloads_completely() {
    let studio = Studio::new();
    let file = studio.open(&scene(LEAVER));
    let mut director = Director::new(&studio.1, View::new([8, 8]), |context| {
        let stage = context.scene();
        context.run_with_scene(stage).map(|()| stage)
    })
    .unwrap();
    let (stage, before) = (*director.game(), director.context().nodes.len());
    let loaded = file.load(director.context_mut()).unwrap();
    director
        .context_mut()
        .nodes
        .attach(stage, loaded.root())
        .unwrap();
    director.step(3).unwrap();

    let nodes = &mut director.context_mut().nodes;
    assert!(!nodes.is_running(loaded.node_by_name("leaver").unwrap()));
    loaded.unload(nodes).unwrap();
    assert_eq!(nodes.len(), before);
}
