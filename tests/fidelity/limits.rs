//! Input past a limit is refused before it costs memory or time.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::Command;

use cocos_gles::limits;

use crate::folder::{COMMAND, Folder, Printed, finish, scene, scene_with};

/// Runs the command with 2 GB of address space and 30 s of processor time.
#[track_caller]
fn capped(folder: &Folder, arguments: &str, status: i32) -> Printed {
    let script = format!(r#"ulimit -v 2000000 && ulimit -t 30 && exec "$0" {arguments}"#);
    let mut command = Command::new("sh");
    command
        .args(["-c", &script, COMMAND])
        .current_dir(folder.path(""));
    // Each of the driver's threads would reserve address space of its own.
    command
        .env("LP_NUM_THREADS", "1")
        .env("MALLOC_ARENA_MAX", "1");
    finish(&mut command, status)
}

#[track_caller]
fn render(json: &str, status: i32) -> Printed {
    let folder = Folder::new();
    folder.write("a.json", json);
    let printed = capped(&folder, "render a.json -o out.png", status);
    assert_eq!(folder.has("out.png"), status == 0);
    printed
}

fn nested(opening: &str, depth: usize, middle: &str, closing: &str) -> String {
    [opening.repeat(depth), middle.into(), closing.repeat(depth)].concat()
}

fn nested_nodes(depth: usize, innermost: &str) -> String {
    scene(&nested(
        r#"{"type": "node", "children": ["#,
        depth - 1,
        innermost,
        "]}",
    ))
}

fn with_nested_actions(depth: usize) -> String {
    let action = nested(
        r#"{"do": "sequence", "actions": ["#,
        depth - 1,
        r#"{"do": "hide"}"#,
        "]}",
    );
    format!(r#"{{"type": "node", "actions": [{action}]}}"#)
}

#[test]
fn nesting_is_allowed_up_to_the_limit() {
    let most = limits::SCENE_NESTING;
    render(&nested_nodes(most, &with_nested_actions(most)), 0);
    render(&nested_nodes(most + 1, "{}"), 2).says("the nesting of nodes is 51");
    render(&scene(&with_nested_actions(most + 1)), 2).says("the nesting of actions is 51");
    render(&nested_nodes(100_000, "{}"), 2).says("the nesting of lists and objects");
    let brackets = format!(r#"\"{}"#, "[".repeat(1000));
    render(
        &scene(&format!(r#"{{"type": "node", "name": "{brackets}"}}"#)),
        0,
    );
}

#[test]
fn huge_values_are_refused() {
    let sized = |size| format!(r#"{{"version": 1, "size": {size}, "nodes": []}}"#);
    let label = format!(r#"{{"type": "label", "text": "{}"}}"#, "a".repeat(100_001));
    let many = "0,".repeat(limits::SCENE_NODES as usize) + "0";
    for json in [
        sized("[100000, 1]"),
        sized("[16000, 16000]"),
        scene_with(r#""frames": 36001,"#, ""),
        scene_with(r#""frames": 1e15,"#, ""),
        scene(r#"{"type": "render_texture", "size": [1e9, 1e9]}"#),
        scene(r#"{"type": "node", "effect": {"kind": "blur", "span": 1e30}}"#),
        scene(&label),
        scene(&many),
        scene(&"0,".repeat(limits::SCENE_VALUES as usize)),
        scene(&[r#"{"type": "render_texture", "size": [2048, 2048]}"#; 1000].join(",")),
    ] {
        render(&json, 2).says("above the limit of").says("a.json");
    }
}

#[test]
fn huge_files_are_refused() {
    let folder = Folder::new();
    folder.write("names.json", scene(r#"{"image": "huge"}"#));
    // Sparse, so they cost no disk.
    for (name, length) in [("huge", 8 << 30), ("large", limits::SCENE_BYTES + 1)] {
        File::create(folder.path(name))
            .unwrap()
            .set_len(length)
            .unwrap();
    }
    for arguments in [
        "render huge",
        "render large",
        "render names.json",
        "outline huge",
    ] {
        capped(&folder, &format!("{arguments} -o out.png"), 2).says("above the limit of");
    }
}

#[test]
fn a_huge_trace_is_refused() {
    let folder = Folder::new();
    let nodes: Vec<_> = (0..100)
        .map(|n| format!(r#"{{"type": "node", "name": "{n}"}}"#))
        .collect();
    folder.write(
        "a.json",
        scene_with(r#""frames": 36000,"#, &nodes.join(",")),
    );
    folder.write("a.trace", "{}");
    capped(&folder, "test a.json", 2).says("the number of rows in the trace is 3600100");
}
