use cocos_gles::*;

use crate::sheets::{binary, plist};
use crate::stage::assert_fails_with;

fn read(contents: impl Into<Vec<u8>>) -> Result<ValueMap> {
    let mut assets = Assets::new();
    assets.embed("a.plist", contents.into().leak());
    assets.value_map("a.plist")
}

#[test]
fn xml_and_binary_give_the_same_values() {
    let xml = plist(
        "<key>lives</key><integer>-3</integer><key>speed</key><string> 1.5 </string>\
         <key>more</key><array><true/><data>AQI=</data><dict/></array>",
    );
    let map = read(xml.clone()).unwrap();
    assert_eq!(map["lives"].as_number(), Some(-3.0));
    assert_eq!(map["speed"].as_number(), Some(1.5));
    let more = map["more"].as_array().unwrap();
    assert_eq!(more[0].as_bool(), Some(true));
    assert_eq!(more[1].as_data(), Some(&[1, 2][..]));
    assert_eq!(more[2].as_map(), Some(&ValueMap::new()));
    assert_eq!(read(binary(&xml)).unwrap(), map);
}

#[test]
fn junk_at_the_end_and_loosely_written_numbers_are_read() {
    for number in [
        "<integer>2.0</integer>",
        "<real> 2 </real>",
        "<real>2</real>",
    ] {
        for junk in [&b""[..], b"\0\0", b"t>\n</plist>", b"\xff", b"<dict>"] {
            let xml = plist(&format!("<key>scale</key>{number}"));
            let map = read([xml.as_bytes(), junk].concat()).unwrap();
            assert_eq!(map["scale"].as_number(), Some(2.0));
        }
    }
}

#[test]
fn other_files_are_refused() {
    assert_fails_with(read("<plist><array/></plist>"), &["a.plist", "dictionary"]);
    let named = |name: &[u8]| {
        read(
            [
                b"<plist><dict>\n<key>",
                name,
                b"</key><true/></dict></plist>",
            ]
            .concat(),
        )
    };
    assert_fails_with(named(b"cat & dog"), &["a.plist", "line 2", "`&amp;`"]);
    assert_fails_with(named(b"\xd0\xc7"), &["a.plist", "line 2", "UTF-8"]);
    let deep = "<array>".repeat(50_000) + &"</array>".repeat(50_000);
    assert_fails_with(read(plist(&format!("<key>a</key>{deep}"))), &["nesting"]);
}
