//! The table in `examples/README.md`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const README: &str = include_str!("../../examples/README.md");

pub struct Row {
    pub name: &'static str,
    pub picture: PathBuf,
    source: PathBuf,
    command: &'static str,
}

/// A file or folder under `examples`.
pub fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "examples", name]
        .iter()
        .collect()
}

pub fn rows() -> impl Iterator<Item = Row> {
    let lines = README.lines().filter(|line| line.starts_with("| <img"));
    lines.map(|line| {
        let between = |start, end| {
            let found = line
                .split_once(start)
                .and_then(|(_, it)| it.split_once(end));
            found
                .unwrap_or_else(|| panic!("no {start}…{end} in {line}"))
                .0
        };
        Row {
            name: between("| [", "]"),
            picture: path(between("src=\"", "\"")),
            source: path(between("](", ")")),
            command: between("| `", "`"),
        }
    })
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

#[test]
fn every_example_is_listed_with_its_source_and_its_command() {
    // Cargo's rule: `NAME.rs` or `NAME/main.rs`.
    let sources: BTreeSet<_> = files_in(&path(""))
        .map(|it| if it.is_dir() { it.join("main.rs") } else { it })
        .filter(|it| it.is_file() && it.extension().is_some_and(|it| it == "rs"))
        .filter(|it| !it.ends_with("skirmish_android.rs"))
        .collect();
    assert_eq!(sources, rows().map(|row| row.source).collect());

    for Row {
        name,
        source,
        command,
        ..
    } in rows()
    {
        assert!([path(&format!("{name}.rs")), path(name).join("main.rs")].contains(&source));
        assert_eq!(command, format!("cargo run --example {name}"));
    }
}

#[test]
fn every_picture_is_held_by_a_test() {
    let held = crate::pictures::PLAYED
        .iter()
        .copied()
        .chain(["host_context"]);
    let listed: BTreeSet<_> = rows().map(|row| row.name).collect();
    assert_eq!(listed, held.collect());

    for file in files_in(&path("pictures")) {
        assert!(
            rows().any(|row| row.picture == file),
            "{file:?} is not listed"
        );
    }
}
