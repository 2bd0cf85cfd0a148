//! A file as people really save it reads like a clean one.

use crate::level::{Level, colored, layer, map, sheet};

const TMX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="sets/colors.tsx"/>
 <layer name="ground" width="2" height="2">
  <data encoding="csv">
1,2,
3,4
</data>
 </layer>
 <layer name="top" width="2" height="2">
  <data encoding="base64" compression="zlib">
   eJxjYGBgYGJAAAAAKAAD
  </data>
 </layer>
</map>
"#;

const TSX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset name="colors" tilewidth="8" tileheight="8">
 <image source="../colors.png" width="32" height="8"/>
</tileset>
"#;

#[test]
fn other_spellings_read_the_same() {
    let forms = [
        ("", ""),
        ("<?xml", "\u{feff}<?xml"),
        ("<?xml", "\n\n<?xml"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", ""),
        ("\"", "'"),
        ("=\"", " = \""),
        ("UTF-8", "GB2312"),
        (r#"<?xml version="1.0" encoding="UTF-8"?>"#, ""),
        ("?>", r#"?><!DOCTYPE map SYSTEM "map.dtd"><!-- <map> -->"#),
        (
            r#"tilewidth="8" tileheight="8""#,
            r#"tileheight="8.0" tilewidth=" 8""#,
        ),
        (
            r#"width="32" height="8""#,
            r#"width="64" height="64" trans="ff0000""#,
        ),
        ("sets/", r"sets\"),
        ("../", r".\..\"),
        ("zlib", "gzip"),
        ("YGJA", "YG\n  JA"),
        ("1,2,\n3,4", "<![CDATA[1, 2\n3, 4,]]>"),
        (" <layer", "<editorsettings><layer/></editorsettings><layer"),
        ("</map>", "</map>\0\0junk"),
    ];
    let mut level = Level::new([16, 16]);
    for (from, to) in forms {
        level.file("sets/colors.tsx", TSX.replace(from, to));
        let shown = level.try_show(TMX.replace(from, to));
        assert!(shown.is_ok(), "{to:?}: {shown:?}");
        assert_eq!(level.letters(), "RG BY", "{to:?}");
    }
}

#[test]
fn another_encoding_is_named_with_its_line() {
    let mut level = Level::new([8, 8]);
    let latin_1: Vec<_> = TMX
        .replace("ground", "décor")
        .chars()
        .map(|it| it as u8)
        .collect();
    let utf_16 = ("\u{feff}".encode_utf16().chain(TMX.encode_utf16())).flat_map(u16::to_le_bytes);
    for (bytes, line) in [(latin_1, 4), (utf_16.collect(), 1)] {
        assert_eq!(
            level.try_show(bytes).unwrap_err().to_string(),
            format!("level.tmx: line {line}: this is not UTF-8 text; save the file as UTF-8")
        );
    }
}

/// cocos2d-x loads such maps, and games ship them.
#[test]
fn an_image_that_no_visible_layer_needs_may_be_missing() {
    let mut level = Level::new([8, 8]);
    let gone = sheet("gone.png", [8, 8]).replace(r#"firstgid="1""#, r#"firstgid="5""#);
    let layers = layer("", [1]) + &layer(r#"name="walls" visible="0""#, [6]);
    let id = level.show(colored([1, 1], &(gone + &layers)));
    let cx = level.cx();
    let walls = cx[id].layer("walls").unwrap();
    assert_eq!(cx[walls].tile_gid_at([0, 0]), Some(6));
    let error = cx[walls].set_tile_gid(5, [0, 0]).unwrap_err().to_string();
    assert!(error.contains("gone.png"), "{error}");
    cx[walls].set_visible(true);
    assert_eq!(level.letters(), "R");
}

#[test]
fn files_are_found_beside_the_map_that_names_them() {
    let mut level = Level::new([8, 8]);
    level.cx().assets.set_search_paths(["first", "second"]);
    level.image("first/tile.png", [8, 8], |_, _| cocos_gles::Color4B::RED);
    level.image("second/tile.png", [8, 8], |_, _| cocos_gles::Color4B::BLUE);
    let contents = sheet("tile.png", [8, 8]) + &layer("", [1]);
    level.file("second/cave.tmx", map([1, 1], &contents));
    level.show_file("cave.tmx").unwrap();
    assert_eq!(level.letters(), "B");
}
