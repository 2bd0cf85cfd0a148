use cocos_gles::*;

use crate::stage::{Stage, assert_picture, png, scaled_view};

/// A frame named `dot`, in format 1 or 2.
pub const DOT: &str = "<key>dot</key><dict><key>frame</key><string>{{0,0},{1,1}}</string></dict>";

/// One picture upright at (0, 0), and turned clockwise at (4, 0).
pub const PAGE: [&str; 3] = ["RGB.YR", "YWW.WG", "....WB"];

/// That picture in its untrimmed 5x3 frame.
const UNTRIMMED: [&str; 3] = ["..RGB", "..YWW", "....."];

pub fn plist(root: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>{root}</dict>\n</plist>\n"
    )
}

pub fn sheet(format: u8, texture: &str, frames: &str) -> String {
    plist(&format!(
        "<key>frames</key><dict>\n{frames}\n</dict><key>metadata</key><dict>\n\
        <key>format</key><integer>{format}</integer><key>size</key><string>{{64,64}}</string>\n\
        <key>textureFileName</key><string>{texture}</string></dict>"
    ))
}

/// A frame from `key=value` fields. A value that is not XML becomes a string.
pub fn frame(name: &str, fields: &[&str]) -> String {
    let field = |field: &&str| match field.split_once('=').unwrap() {
        (key, value) if value.starts_with('<') => format!("<key>{key}</key>{value}\n"),
        (key, value) => format!("<key>{key}</key><string>{value}</string>\n"),
    };
    format!(
        "<key>{name}</key><dict>\n{}</dict>\n",
        fields.iter().map(field).collect::<String>()
    )
}

const FORMAT_0: [&str; 8] = [
    "x=<integer>0</integer>",
    "y=<integer>0</integer>",
    "width=<integer>3</integer>",
    "height=<integer>2</integer>",
    "offsetX=<real>1</real>",
    "offsetY=<real>0.5</real>",
    "originalWidth=<integer>-5</integer>",
    "originalHeight=<integer>3</integer>",
];
const FORMAT_1: [&str; 3] = ["frame={{0,0},{3,2}}", "offset={1,0.5}", "sourceSize={5,3}"];
const FORMAT_2: [&str; 4] = [
    "frame={{4,0},{3,2}}",
    "rotated=<true/>",
    FORMAT_1[1],
    FORMAT_1[2],
];
pub const FORMAT_3: [&str; 6] = [
    "textureRect={{4,0},{2,3}}",
    "spriteSize={3,2}",
    "textureRotated=<true/>",
    "spriteOffset={1,0.5}",
    "spriteSourceSize={5,3}",
    "aliases=<array><string>alias</string></array>",
];

pub fn binary(xml: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let value = plist::Value::from_reader_xml(xml.as_bytes()).unwrap();
    value.to_writer_binary(&mut bytes).unwrap();
    bytes
}

impl Stage {
    fn load(&mut self, contents: impl AsRef<[u8]>) {
        self.write("sheet.png", png(&PAGE));
        self.write("sheet.plist", contents);
        self.frames.remove_sprite_frames();
        self.add_sheet("sheet.plist").unwrap();
    }

    /// Shows one frame alone, with its anchor at `position`.
    fn show(&mut self, name: &str, position: [f32; 2]) -> Id<Sprite> {
        let mut sprite =
            Sprite::with_sprite_frame(&self.frames.sprite_frame_by_name(name).unwrap());
        sprite.set_position(position);
        self.nodes.remove_all_children(self.scene).unwrap();
        self.nodes.add_child(self.scene, sprite).unwrap()
    }

    #[track_caller]
    fn assert_loads_untrimmed(&mut self, contents: impl AsRef<[u8]>, name: &str) {
        self.load(contents);
        let sprite = self.show(name, [2.5, 1.5]);
        assert_eq!(self.nodes[sprite].content_size(), Size::new(5.0, 3.0));
        self.assert_shows(&UNTRIMMED);
    }

    fn sorted_names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.frames.names().collect();
        names.sort();
        names
    }
}

#[test]
fn every_format_draws_the_same_from_xml_and_binary() {
    let mut stage = Stage::new();
    for (format, fields) in (0..).zip([&FORMAT_0[..], &FORMAT_1, &FORMAT_2, &FORMAT_3]) {
        let xml = sheet(format, "sheet.png", &frame("hero", fields));
        stage.assert_loads_untrimmed(&xml, "hero");
        stage.assert_loads_untrimmed(binary(&xml), "hero");
    }
}

#[test]
fn a_sheet_as_people_save_it_draws_the_same() {
    let mut stage = Stage::new();
    let clean = sheet(3, "sheet.png", &frame("hero", &FORMAT_3));
    stage.write("图 集/héros.png", png(&PAGE));
    for contents in [
        format!("\u{feff}{clean}"),
        format!("\n\n{clean}\n\n"),
        clean.replace('\n', "\r\n"),
        clean
            .replace('{', " { ")
            .replace(',', " ,\t")
            .replace('}', " } "),
        clean.replace("{4,0}", "{4.0,-0.0}").replace("2}", "2.000}"),
        clean.replace("<integer>3</integer>", "<string>3</string>"),
        clean.replace("<true/>", "<string>true</string>"),
        clean.replace("<true/>", "<integer>1</integer>"),
        clean.replace("sheet.png", "图 集/héros.png"),
    ] {
        stage.assert_loads_untrimmed(contents, "hero");
    }
    stage.assert_loads_untrimmed(clean.replace("hero", "英雄 &amp; é.png"), "英雄 & é.png");
    let as_strings = sheet(0, "sheet.png", &frame("hero", &FORMAT_0))
        .replace("integer>", "string>")
        .replace("real>", "string>");
    stage.assert_loads_untrimmed(as_strings, "hero");
}

#[test]
fn no_texture_name_means_the_sheets_own_and_no_metadata_means_format_0() {
    let mut stage = Stage::new();
    stage.assert_loads_untrimmed(sheet(1, "", &frame("hero", &FORMAT_1)), "hero");
    let frames = format!("<key>frames</key><dict>{}</dict>", frame("hero", &FORMAT_0));
    stage.assert_loads_untrimmed(plist(&frames), "hero");
}

#[test]
fn an_alias_finds_its_frame_unless_a_frame_has_that_name() {
    let mut stage = Stage::new();
    stage.assert_loads_untrimmed(sheet(3, "sheet.png", &frame("hero", &FORMAT_3)), "alias");
    let other = SpriteFrame::with_texture(&stage.texture("sheet.png").unwrap(), [0.0; 4]);
    stage.frames.add_sprite_frame(&other, "alias");
    assert_eq!(stage.frames.sprite_frame_by_name("alias").unwrap(), other);
}

#[test]
fn a_frames_anchor_places_its_sprite() {
    let mut stage = Stage::new();
    let fields = [&FORMAT_3[..], &["anchor={0.4,1}"]].concat();
    stage.load(sheet(3, "sheet.png", &frame("hero", &fields)));
    stage.show("hero", [1.0, 2.0]);
    stage.assert_shows(&[".....", ".RGB.", ".YWW."]);
}

/// An L on a 3x2 rectangle, one pixel from the left and the top of a 5x4 source.
pub const POLYGON: [&str; 6] = [
    "textureRect={{0,0},{3,2}}",
    "spriteSize={3,2}",
    "spriteSourceSize={5,4}",
    "vertices=1 1  2 1  2 2  4 2  4 3  1 3",
    "verticesUV=0 0  1 0  1 1  3 1  3 2  0 2",
    "triangles=0 1 2  0 2 5  2 3 4  2 4 5",
];

#[test]
fn a_polygon_frame_draws_nothing_outside_its_triangles() {
    let mut stage = Stage::new();
    stage.load(sheet(3, "sheet.png", &frame("ell", &POLYGON)));
    let sprite = stage.show("ell", [2.5, 2.0]);
    stage.assert_shows(&[".....", ".R...", ".YWW.", "....."]);
    stage.nodes[sprite].set_flipped_x(true).set_flipped_y(true);
    stage.assert_shows(&[".....", ".WWY.", "...R.", "....."]);
}

#[test]
fn the_content_scale_turns_pixels_into_points() {
    let mut stage = Stage::new();
    stage.gpu.set_content_scale_factor(2.0).unwrap();
    let frames = frame("hero", &FORMAT_3) + &frame("ell", &POLYGON);
    stage.load(sheet(3, "sheet.png", &frames));

    let sprite = stage.show("hero", [1.25, 0.75]);
    assert_eq!(stage.nodes[sprite].content_size(), Size::new(2.5, 1.5));
    assert_picture(&stage.draw(&scaled_view([2.5, 1.5], 2.0)), &UNTRIMMED);
    stage.show("ell", [1.25, 1.0]);
    let image = stage.draw(&scaled_view([2.5, 2.0], 2.0));
    assert_picture(&image, &[".....", ".R...", ".YWW.", "....."]);
}

#[test]
fn a_given_texture_outranks_the_named_one() {
    let mut stage = Stage::new();
    stage.write("sheet.plist", sheet(2, "missing.pvr.ccz", DOT));
    let texture = Texture2D::with_bytes(&stage.gpu, &png(&["G"])).unwrap();
    (stage
        .frames
        .add_sprite_frames_with_texture(&stage.assets, "sheet.plist", &texture))
    .unwrap();
    stage.show("dot", [0.5, 0.5]);
    stage.assert_shows(&["G"]);
}

#[test]
fn a_name_that_is_taken_keeps_its_frame() {
    let mut stage = Stage::new();
    stage.load(sheet(2, "sheet.png", DOT));
    stage.write("late.png", png(&["B"]));
    stage.write("late.plist", sheet(2, "late.png", DOT));
    stage.add_sheet("late.plist").unwrap();
    stage.show("dot", [0.5, 0.5]);
    stage.assert_shows(&["R"]);
}

#[test]
fn frames_are_removed_by_file_by_name_or_when_unused_and_can_come_back() {
    let mut stage = Stage::new();
    let frames = frame("hero", &FORMAT_3) + &frame("ell", &POLYGON);
    stage.load(sheet(3, "sheet.png", &frames));
    stage.write("other.plist", sheet(2, "sheet.png", DOT));
    stage.add_sheet("other.plist").unwrap();

    (stage
        .frames
        .remove_sprite_frames_from_file(&stage.assets, "./sheet.plist"))
    .unwrap();
    assert_eq!(stage.sorted_names(), ["dot"]);
    assert!(stage.frames.contains("dot") && !stage.frames.contains("alias"));

    stage.add_sheet("sheet.plist").unwrap();
    stage.show("ell", [0.0, 0.0]);
    stage.frames.remove_unused_sprite_frames();
    assert_eq!(stage.sorted_names(), ["ell"]);
    assert!(
        !stage
            .frames
            .is_sprite_frames_with_file_loaded(&stage.assets, "sheet.plist")
    );

    stage.add_sheet("sheet.plist").unwrap();
    assert!(
        stage
            .frames
            .is_sprite_frames_with_file_loaded(&stage.assets, "sheet.plist")
    );
    stage.frames.remove_sprite_frame_by_name("alias");
    assert_eq!(stage.sorted_names(), ["ell"]);

    let texture = stage.texture("sheet.png").unwrap();
    stage.frames.remove_sprite_frames_from_texture(&texture);
    assert_eq!(stage.frames.names().count(), 0);
}
