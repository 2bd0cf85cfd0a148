//! `cocos-gles test --report`

use cocos_gles::Gpu;

use crate::folder::{assert_contains, finish, scene};
use crate::test_command::with_a_shifted_square;

#[test]
fn a_report_holds_everything_and_the_scenes_folder_nothing() {
    let folder = with_a_shifted_square();
    folder.write("scenes/more/a.json", scene(""));
    folder.write("scenes/more/b.json", "{");
    folder
        .run("test scenes --report out/report", 2)
        .says("index.html");
    for picture in ["a.actual.png", "a.diff.png", "more/a.actual.png"] {
        assert!(folder.has(&format!("out/report/{picture}")), "{picture}");
        assert!(!folder.has(&format!("scenes/{picture}")), "{picture}");
    }

    let page = folder.text("out/report/index.html");
    assert_eq!(page.matches(" src=").count(), 4);
    assert_eq!(
        page.matches(" src=\"data:image/png;base64,iVBOR").count(),
        4
    );
    assert_contains(&page, &Gpu::headless(None).unwrap().driver_name());
    assert_contains(&page, "20 of 3072 pixels differ");

    let xml = folder.text("out/report/junit.xml");
    assert_contains(&xml, r#"tests="3" failures="2" errors="1""#);
    assert_contains(&xml, r#"<failure message="20 of 3072 pixels differ"#);
}

#[test]
fn a_report_shows_no_absolute_path_and_says_how_to_accept() {
    let folder = with_a_shifted_square();
    folder.write("scenes/b.json", scene(r#"{"image": "none.png"}"#));
    let top = folder.path("");
    for working_directory in ["", "art"] {
        let mut command = folder.command("test --report");
        command.args([folder.path("report"), folder.path("scenes")]);
        finish(command.current_dir(folder.path(working_directory)), 2);
        for file in ["report/index.html", "report/junit.xml"] {
            let text = folder.text(file).replace('\\', "/");
            assert!(
                !text.contains(top.file_name().unwrap().to_str().unwrap()),
                "{text}"
            );
            assert_contains(&text, "wrote report/a.diff.png");
            assert_contains(&text, "`scenes/none.png`");
        }
    }
    assert_contains(&folder.text("report/index.html"), "<code>--update</code>");
}

#[test]
#[cfg(unix)]
fn names_and_logs_stay_text() {
    use quick_xml::events::Event;

    let folder = with_a_shifted_square();
    folder.write(
        "scenes/<i>\"&'\x1b[2J.json",
        scene(r#"{"<i>]]>\u0000\uffff": 1}"#),
    );
    folder.write("scenes/bad.fsh", "void main() { </pre><i>; }");
    let programs = r#""programs": {"p": {"fragment": "bad.fsh"}}, "nodes""#;
    folder.write("scenes/bad.json", scene("").replace("\"nodes\"", programs));
    let printed = folder.run("test scenes --report report", 2);

    let (page, xml) = (
        folder.text("report/index.html"),
        folder.text("report/junit.xml"),
    );
    for text in [&page, &xml] {
        assert!(!text.contains("<i>"));
        assert_contains(text, r"&lt;i&gt;&quot;&amp;&apos;\u{1b}[2J.json");
        assert_contains(text, "&lt;/pre&gt;&lt;i&gt;");
    }
    for text in [&page, &xml, &printed.all] {
        assert!(!text.contains(['\0', '\x1b', '\u{ffff}']));
    }
    let mut reader = quick_xml::Reader::from_str(&xml);
    let events = std::iter::repeat_with(|| reader.read_event().unwrap());
    let elements =
        (events.take_while(|it| *it != Event::Eof)).filter(|it| matches!(it, Event::End(_)));
    // The root, a suite, its properties, and three cases with a message each.
    assert_eq!(elements.count(), 9);
}
