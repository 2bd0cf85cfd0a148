//! What a faulty scene file is told.

use cocos_gles::fidelity::SceneFile;
use cocos_gles::{Director, Gpu, View};

use crate::folder::{Folder, assert_contains, scene, scene_with};

struct Loader(Folder, Gpu);

impl Loader {
    fn new() -> Self {
        let folder = Folder::new();
        let shader = "uniform vec3 u_color;\nvoid main() { gl_FragColor = vec4(u_color, 1.0); }";
        folder.write("flat.fsh", shader);
        folder.write(
            "broken.fsh",
            "void main() {\n    gl_FragColor = mystery;\n}",
        );
        Self(folder, Gpu::headless(None).unwrap())
    }

    /// The error, after the file's name.
    #[track_caller]
    fn error(&self, json: impl AsRef<[u8]>) -> String {
        let path = self.0.write("faulty.json", &json);
        let drawn = SceneFile::with_file(&path).and_then(|it| it.render(&self.1));
        let error = drawn
            .expect_err(&String::from_utf8_lossy(json.as_ref()))
            .to_string();
        let rest = error.strip_prefix(&format!("{}: ", path.display()));
        rest.expect(&error).to_owned()
    }

    /// Each line of `table` is a piece of JSON, the place of its fault, and part of the message.
    #[track_caller]
    fn refuses(&self, table: &str, complete: impl Fn(&str) -> String) {
        for line in table.trim().lines() {
            let [json, place, problem] = line.split(" | ").collect::<Vec<_>>()[..] else {
                panic!("{line}");
            };
            let error = self.error(complete(json));
            assert_contains(&error, &format!("{place}: "));
            assert_contains(&error, problem);
        }
    }
}

#[test]
fn an_error_names_the_line_the_path_and_the_nearest_key() {
    let json = "\u{feff}{\"version\": 1, \"size\": [8, 8], \"nodes\": [\r\n  {\"type\": \"node\"},\r\n  \
        {\"type\": \"node\", \"name\": \"星\", \"children\": [{\"imgae\": \"a.png\"}]}\r\n]}";
    assert_eq!(
        Loader::new().error(json),
        "line 3, column 56, at nodes[1].children[0].imgae: unknown key `imgae`; the nearest is `image`"
    );
}

#[test]
fn a_file_that_is_no_scene_is_refused() {
    let loader = Loader::new();
    let faults: [(&[u8], &str); 9] = [
        (b"", "not valid JSON"),
        (b"{\"version\": 1,\n}", "line 2 column 1"),
        (b"\xff\xfe{\0}\0", "not UTF-8"),
        (
            b"[1, 2]",
            "at the top level: expected an object, found [1, 2]",
        ),
        (br#"{"size": [8, 8], "nodes": []}"#, "`version` is missing"),
        (br#"{"version": 2, "lights": []}"#, "at version: expected 1"),
        (br#"{"version": 1, "nodes": []}"#, "`size` is missing"),
        (
            br#"{"version": 1, "size": [8, 0], "nodes": []}"#,
            "at least 1",
        ),
        (br#"{"version": 1, "size": [8, 8]}"#, "`nodes` is missing"),
    ];
    for (json, problem) in faults {
        assert_contains(&loader.error(json), problem);
    }
}

#[test]
fn faults_at_the_top_level() {
    let table = r#"
"colour": [0, 0, 0] | colour | the nearest is `clear`
"clear": [0, 0] | clear | expected [r, g, b] or [r, g, b, a], found [0, 0]
"clear": [0, 256, 0] | clear[1] | a whole number from 0 to 255, found 256
"size": [9, 9] | size | given twice
"design": {"size": [8, 8], "policy": "showall"} | design.policy | the nearest is `show_all`
"design": {"size": [0, 8]} | design.size[0] | above 0
"content_scale": -1 | content_scale | above 0
"frames": 1.5 | frames | a whole number
"frames": -1 | frames | from 0 to 36000
"tolerance": {"pixels": 5} | tolerance.pixels | from 0 to 1
"tolerance": {"chanel": 5} | tolerance.chanel | the nearest is `channel`
"atlases": ["art/none.plist"] | atlases[0] | none.plist
"atlases": "art/sheet0.plist" | atlases | expected a list
"programs": {"p": {"vertex": "flat.fsh"}} | programs.p | `fragment` is missing
"programs": {"p": {"fragment": "none.fsh"}} | programs.p.fragment | none.fsh
"programs": {"p": {"fragment": "broken.fsh"}} | programs.p | broken.fsh:2"#;
    Loader::new().refuses(table, |key| scene_with(&format!("{key},"), ""));
}

const RESOURCES: &str =
    r#""atlases": ["art/sheet3.plist"], "programs": {"flat": {"fragment": "flat.fsh"}},"#;

#[test]
fn faults_in_a_node() {
    let table = r#"
7 | nodes[0] | expected an object, found 7
{} | nodes[0] | needs an `image` or a `frame`
{"type": "sprit"} | type | the nearest is `sprite`
{"type": "node", "image": "art/dot.png"} | image | (`sprite` has `image`, but this is `node`)
{"image": "art/none.png"} | image | none.png
{"image": "flat.fsh"} | image | not a readable PNG
{"frame": "starr.png"} | frame | the nearest is `star.png`
{"frame": "star.png", "image": "art/dot.png"} | frame | not both
{"frame": "star.png", "rect": [0, 0, 1, 1]} | rect | goes with `image`
{"image": "art/tile.png", "wrap": "repeat"} | wrap | powers of two
{"type": "render_texture", "size": [0, 4]} | size | no pixels
{"type": "clipping"} | nodes[0] | `stencil` is missing
{"type": "clipping", "stencil": {"typ": "node"}} | stencil.typ | the nearest is `type`
{"type": "label", "text": "a", "font": "none.fnt"} | font | none.fnt"#;
    Loader::new().refuses(table, |node| scene_with(RESOURCES, node));
}

#[test]
fn faults_in_a_sprites_keys() {
    let table = r#"
"position": [1, 2, 3] | position | expected [x, y], found [1, 2, 3]
"position": [1, "2"] | position[1] | a finite number, found "2"
"position": [1e39, 0] | position[0] | a finite number
"scale": "big" | scale | a number or [x, y]
"opacity": 0.5 | opacity | a whole number from 0 to 255
"visible": 1 | visible | true or false
"name": null | name | expected a string, found null
"content_size": [-1, 1] | content_size[0] | 0 or more
"blend": ["one", "one_minus_alpha"] | blend[1] | the nearest is `one_minus_dst_alpha`
"blend": ["one", "src_alpha_saturate"] | blend | only be the source
"filter": "near" | filter | unknown filter `near`
"program": "grey" | program | the nearest is `gray`
"program": "falt" | program | the nearest is `flat`
"uniforms": {} | uniforms | need a `program`
"program": "flat", "uniforms": {"u_colour": 1} | uniforms.u_colour | the nearest is `u_color`
"program": "flat", "uniforms": {"u_color": [1, 1]} | uniforms.u_color | declared as vec3
"program": "flat", "uniforms": {"u_color": [[1]]} | uniforms.u_color[0] | a flat list
"effect": {"kind": "outlined"} | effect.kind | the nearest is `outline`
"effect": {"knid": "blur", "span": 1} | effect.knid | the nearest is `kind`
"effect": {"kind": "blur", "width": 1} | effect.width | `outline` has `width`
"effect": {"kind": "blur", "span": -1} | effect.span | 0 or more
"effect": {"kind": "outline", "width": 1, "color": [0, 0, 0], "softness": 2} | softness | from 0 to 1
"effect": {"kind": "outline", "width": 1, "color": [0, 0, 0], "threshold": 0} | threshold | above 0
"effect": {"kind": "outline", "width": 1, "color": [0, 0, 0], "placement": "centre"} | placement | `center`"#;
    let sprite = |keys: &str| format!(r#"{{"image": "art/dot.png", {keys}}}"#);
    Loader::new().refuses(table, |keys| scene_with(RESOURCES, &sprite(keys)));
}

#[test]
fn faults_in_an_action() {
    let table = r#"
{"do": "moveby"} | actions[0].do | the nearest is `move_by`
{"duration": 1} | actions[0] | `do` is missing
{"do": "move_by", "value": [1, 1]} | actions[0] | `duration` is missing
{"do": "delay", "duration": -1} | duration | 0 or more
{"do": "hide", "duration": 1} | duration | takes no time
{"do": "fade_in", "duration": 1, "value": 9} | value | but this is `fade_in`
{"do": "fade_in", "duration": 1, "ease": "sin_in"} | ease | the nearest is `sine_in`
{"do": "fade_in", "duration": 1, "ease": "in"} | actions[0] | `rate` is missing
{"do": "fade_in", "duration": 1, "ease": "sine_in", "rate": 2} | rate | only the eases
{"do": "tint_by", "duration": 1, "value": [0, -256, 0]} | value[1] | from -255 to 255
{"do": "animate", "delay": 1, "frames": []} | frames | at least one
{"do": "animate", "delay": 1, "frames": ["spin9.png"]} | frames[0] | the nearest is `spin0.png`
{"do": "spawn", "actions": [{"do": "hid"}]} | actions[0].actions[0].do | the nearest is `hide`
{"do": "reverse", "action": {"do": "move_to", "duration": 1, "value": [1, 1]}} | actions[0] | reverse"#;
    let sprite = |action: &str| format!(r#"{{"image": "art/dot.png", "actions": [{action}]}}"#);
    Loader::new().refuses(table, |action| scene_with(RESOURCES, &sprite(action)));
}

#[test]
fn a_failed_load_leaves_the_context_alone_and_lists_its_files() {
    let Loader(folder, gpu) = Loader::new();
    let nodes = r#"{"image": "art/dot.png", "children": [{"image": "art/later.png"}]}"#;
    let keys = format!(r#"{RESOURCES} "content_scale": 2,"#);
    let file = SceneFile::with_file(folder.write("a.json", scene_with(&keys, nodes))).unwrap();
    let mut director = Director::new(&gpu, View::new([8, 8]), |_| Ok(())).unwrap();
    let context = director.context_mut();
    let before = context.nodes.len();

    assert!(file.load(context).is_err());
    assert_eq!(
        (context.nodes.len(), gpu.content_scale_factor()),
        (before, 1.0)
    );
    let named = [
        "art/dot.png",
        "art/later.png",
        "art/sheet3.plist",
        "art/sheet3.png",
        "flat.fsh",
    ];
    assert_eq!(file.files_read(), named.map(|it| folder.path(it)));
}

#[test]
fn a_failed_render_leaves_the_output_as_it_was() {
    let folder = Folder::new();
    folder.write("a.json", scene(r#"{"image": "none.png"}"#));
    folder.write("out.png", "earlier");
    folder
        .run("render a.json -o out.png", 2)
        .says("error: a.json: line 1");
    assert_eq!(folder.text("out.png"), "earlier");
}
