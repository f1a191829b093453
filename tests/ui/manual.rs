//! Keeps the docs true where they show errors or generated code.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use crate::{headlines, snapshots};

const SECTIONS: [(&str, &str); 5] = [
    ("types", "In your states and your loop"),
    ("calls", "In calls and scripts"),
    ("graph", "In the graph"),
    ("enum", "On the enum"),
    ("trait", "On the trait"),
];

/// The source line that the error points at.
fn offending_line(case: &str, snapshot: &str) -> String {
    let place = snapshot.lines().nth(1).unwrap();
    let number: usize = place.rsplit(':').nth(1).unwrap().parse().unwrap();
    case.lines().nth(number - 1).unwrap().trim().trim_end_matches(['{', ' ']).to_owned()
}

fn row(path: &Path, snapshot: &str) -> String {
    let source = path.with_extension("rs");
    let case = fs::read_to_string(&source).unwrap();
    let message = headlines(snapshot).next().unwrap();
    // Where the words are rustc's, the case states the fix.
    let fix = case.lines().find_map(|line| line.strip_prefix("// Fix: "));
    let note = snapshot.lines().find_map(|line| line.trim().strip_prefix("= note: "));
    let fix =
        fix.or(note.filter(|_| path.starts_with("types") || snapshot.starts_with("error[E0277]")));
    format!(
        "| [{}](../tests/ui/{}) | `{}` | {message}{} |",
        path.file_stem().unwrap().to_str().unwrap().replace('_', " "),
        source.to_str().unwrap().replace('\\', "/"),
        offending_line(&case, snapshot),
        fix.map(|fix| format!("<br>Fix: {fix}")).unwrap_or_default(),
    )
}

#[test]
fn the_manual_lists_every_error() {
    let mut tables = String::new();
    for (folder, title) in SECTIONS {
        writeln!(tables, "\n## {title}\n\n| Case | At | Error |\n|---|---|---|").unwrap();
        for (path, snapshot) in snapshots().filter(|(path, _)| path.starts_with(folder)) {
            writeln!(tables, "{}", row(&path, &snapshot)).unwrap();
        }
    }
    let page = fs::read_to_string("../../docs/errors.md").unwrap();
    let (prose, listed) = page.split_at(page.find(&format!("\n## {}", SECTIONS[0].1)).unwrap());
    if env::var("TRYBUILD").is_ok_and(|mode| mode == "overwrite") {
        return fs::write("../../docs/errors.md", format!("{prose}{tables}")).unwrap();
    }
    assert!(listed == tables, "run `TRYBUILD=overwrite cargo test -p ui manual`");
}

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
