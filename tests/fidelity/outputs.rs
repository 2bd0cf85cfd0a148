//! No command destroys a file that it should only read.

use std::fs;

use crate::folder::{Folder, scene, scene_with, square_at, white_png};
use crate::test_command::with_a_shifted_square;

fn showing(image: &str) -> String {
    scene(&format!(r#"{{"image": "{image}"}}"#))
}

impl Folder {
    /// Runs the command, and insists that it explains itself and leaves `file` as it was.
    #[track_caller]
    fn assert_spares(&self, file: &str, arguments: &str, status: i32, reason: &str) {
        let before = fs::read(self.path(file)).unwrap();
        self.run(arguments, status).says(reason);
        assert!(fs::read(self.path(file)).unwrap() == before, "{arguments}");
    }

    fn hard_link(&self, file: &str, link: &str) {
        fs::create_dir_all(self.path(link).parent().unwrap()).unwrap();
        fs::hard_link(self.path(file), self.path(link)).unwrap();
    }
}

#[test]
fn render_and_outline_spare_their_inputs_by_any_name() {
    let folder = Folder::new();
    folder.write(
        "a.json",
        scene_with(r#""atlases": ["art/sheet3.plist"],"#, ""),
    );
    folder.write("other.json", scene(""));
    folder.hard_link("a.json", "scene.png");
    folder.hard_link("art/sheet3.png", "hard.png");
    let mut cases = vec![
        ("a.json", "a.json"),
        ("a.json", "scene.png"),
        ("other.json", "other.json"),
        ("art/sheet3.png", "art/../art/sheet3.png"),
        ("art/sheet3.png", "hard.png"),
    ];
    #[cfg(unix)]
    for (file, link) in [("art/sheet3.png", "soft.png"), ("other.json", "stray.png")] {
        std::os::unix::fs::symlink(file, folder.path(link)).unwrap();
        cases.push((file, link));
    }
    for (file, output) in cases {
        let render = format!("render a.json -o {output}");
        folder.assert_spares(file, &render, 2, "would overwrite");
    }
    let outline = "outline art/dot.png -o ./art/dot.png";
    folder.assert_spares("art/dot.png", outline, 2, "would overwrite");
    // A file of the same length and contents is still another file.
    fs::copy(folder.path("art/sheet3.png"), folder.path("copy.png")).unwrap();
    folder.run("render a.json -o copy.png", 0);
}

#[test]
fn update_spares_the_art_that_has_the_scenes_name() {
    let folder = Folder::new();
    folder.write("hero.png", white_png([5, 5]));
    folder.write("hero.json", showing("hero.png"));
    let reason = "hero.png, which hero.json draws from";
    folder.assert_spares("hero.png", "test hero.json", 1, reason);
    folder.assert_spares("hero.png", "test hero.json --update", 2, reason);
}

#[test]
fn update_spares_the_art_of_any_scene_in_the_run_even_a_broken_one() {
    let atlas = r#""atlases": ["sheet3.plist"],"#;
    for other in [
        showing("sheet3.png"),
        scene_with(atlas, ""),
        scene(r#"{"image": "none.png"}, {"image": "..\\art\/sheet3.png"}"#),
        scene_with(atlas, "{"),
    ] {
        let folder = Folder::new();
        folder.write("art/sheet3.json", square_at(1));
        folder.write("art/z.json", other);
        folder.assert_spares(
            "art/sheet3.png",
            "test art --update",
            2,
            "z.json draws from",
        );
    }
}

#[test]
fn a_frame_with_the_pictures_name_does_not_stop_an_update() {
    let folder = Folder::new();
    let sheet = folder
        .text("art/sheet3.plist")
        .replace("alias_body", "a.png");
    folder.write("art/sheet3.plist", sheet);
    let atlas = r#""atlases": ["art/sheet3.plist"],"#;
    folder.write("a.json", scene_with(atlas, r#"{"frame": "a.png"}"#));
    folder.write("a.png", white_png([5, 5]));
    folder.run("test a.json --update", 0).says("1 updated");
}

#[test]
fn a_failures_pictures_neither_replace_nor_remove_another_scenes_files() {
    let folder = with_a_shifted_square();
    folder.write("scenes/a.diff.png", white_png([5, 5]));
    folder.write("scenes/a.actual.json", showing("a.diff.png"));
    folder.run("test scenes/a.actual.json --update", 0);
    folder.assert_spares("scenes/a.diff.png", "test scenes", 1, "draws from");
    folder.assert_spares("scenes/a.actual.png", "test scenes", 1, "expects");
    folder.assert_spares("scenes/a.diff.png", "test scenes --update", 0, "1 updated");

    fs::remove_file(folder.path("scenes/a.actual.png")).unwrap();
    folder.run("test scenes --update", 0).says("1 updated");
    folder.assert_spares("scenes/a.actual.png", "test scenes", 0, "2 passed");
}

#[test]
fn a_trace_or_a_report_replaces_no_input() {
    for (output, arguments) in [
        ("a.trace", "test a.json --update"),
        ("out/index.html", "test a.json --report out"),
        ("out/junit.xml", "test a.json --report out"),
    ] {
        let folder = Folder::new();
        folder.write(
            "a.json",
            scene(r#"{"name": "dot", "image": "art/dot.png"}"#),
        );
        folder.hard_link("art/dot.png", output);
        folder.assert_spares(output, arguments, 2, "a.json draws from");
    }
}

#[test]
fn a_read_only_output_is_refused() {
    for (output, arguments, status) in [
        ("out.png", "render scenes/a.json -o out.png", 2),
        ("out.png", "outline art/dot.png -o out.png", 2),
        ("scenes/a.png", "test scenes --update", 2),
        ("scenes/a.diff.png", "test scenes", 1),
        ("out/index.html", "test scenes --report out", 2),
    ] {
        let folder = with_a_shifted_square();
        let path = folder.write(output, white_png([5, 5]));
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
        folder.assert_spares(output, arguments, status, "is read-only");
    }
}

#[test]
fn the_outputs_name_decides_its_format_and_its_folder_must_exist() {
    let folder = Folder::new();
    folder.write("a.json", scene(""));
    folder.run("render a.json -o a.jpg", 0);
    assert!(
        fs::read(folder.path("a.jpg"))
            .unwrap()
            .starts_with(b"\xff\xd8")
    );
    folder
        .run("outline art/dot.png -o b.jpg", 0)
        .says("has no alpha");
    folder
        .run("render a.json -o a.gif", 2)
        .says("end the name in .png");
    let printed = folder.run("render a.json -o no/where/a.png", 2);
    printed.says("the folder no/where does not exist");
}
