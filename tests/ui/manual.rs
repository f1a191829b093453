//! Keeps the docs true where they show errors or generated code.

use std::fs;
use std::path::Path;

#[test]
fn the_readme_quotes_a_real_error() {
    let readme = fs::read_to_string("../../README.md").unwrap();
    let quoted = readme.split("```text\n").find(|block| block.starts_with("error")).unwrap();
    let snapshot = fs::read_to_string("types/undeclared_push.stderr").unwrap();
    for line in quoted.lines().take_while(|line| *line != "```") {
        assert!(snapshot.lines().any(|real| real == line), "{line}");
    }
}

#[test]
fn the_manual_quotes_the_real_expansion_of_the_readmes_program() {
    let read = |path| fs::read_to_string(Path::new("../..").join(path)).unwrap();
    let program = read("state-stack-derive/expansions/herb.rs");
    assert!(read("README.md").contains(&program));

    let unindented = |code: &str| code.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let expansion = unindented(&read("state-stack-derive/expansions/herb.expanded.rs"));
    for block in read("docs/expansion.md").split("```rust\n").skip(1) {
        let quote = unindented(block.split("```").next().unwrap());
        assert!(expansion.contains(&quote), "{quote}");
    }
}
