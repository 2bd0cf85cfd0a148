//! Turns each Rust block of the manual's recipes into the module that its first line names.

use std::path::Path;
use std::{env, fs};

const MANUAL: &str = "../../docs/recipes.md";

fn main() {
    println!("cargo::rerun-if-changed={MANUAL}");
    println!("cargo::rerun-if-changed=Cargo.toml");
    let manual = fs::read_to_string(MANUAL).unwrap();
    let manifest = fs::read_to_string("Cargo.toml").unwrap();

    for line in blocks(&manual, "toml")
        .filter(|block| !block.starts_with("[profile"))
        .flat_map(str::lines)
    {
        let is_used = manifest.lines().any(|it| it == line);
        assert!(is_used, "Cargo.toml lacks the manual's `{line}`");
    }

    let modules: String = blocks(&manual, "rust").map(module).collect();
    let folder = env::var_os("OUT_DIR").unwrap();
    fs::write(Path::new(&folder).join("recipes.rs"), modules).unwrap();
}

/// The contents of the fenced blocks in one language.
fn blocks<'a>(markdown: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = markdown.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| Some(block.strip_prefix(language)?.split_once('\n')?.1))
}

fn module(code: &str) -> String {
    let (name, _) = (code.strip_prefix("// src/"))
        .and_then(|rest| rest.split_once(".rs"))
        .expect("each Rust block should begin with `// src/NAME.rs`");
    format!("pub mod {name} {{\n{code}}}\n")
}
