//! How machine code grows with the number of states.

use std::path::PathBuf;
use std::process::Command;

use crate::generated::{self, Shape};
use crate::{Result, cargo, heading, row, run, stdout};

fn build(source: &str) -> Result<PathBuf> {
    let folder = generated::write("state-stack", source)?;
    run(cargo(&folder, &folder.join("target")).args(["build", "--release"]))?;
    Ok(folder.join("target/release/user"))
}

fn code_bytes(source: &str) -> Result<usize> {
    let sections = stdout(Command::new("size").arg("-A").arg(build(source)?))?;
    let mut words = sections.split_whitespace().skip_while(|word| *word != ".text");
    Ok(words.nth(1).ok_or("the binary has no .text section")?.parse()?)
}

/// The bytes that a chain adds to an empty program, at 10, 100 and 200 states.
fn growth(has_hooks: bool) -> Result<Vec<usize>> {
    let empty = code_bytes("fn main() {}")?;
    let added =
        |size| Ok(code_bytes(&generated::state_stack(Shape::Chain, size, has_hooks)?)? - empty);
    [10, 100, 200].into_iter().map(added).collect()
}

pub fn table() -> Result {
    heading("Bytes of machine code", &["Machine", "10 states", "100 states", "200 states"]);
    for (title, has_hooks) in [("no hooks", false), ("four hooks in every state", true)] {
        row([title.to_owned()].into_iter().chain(growth(has_hooks)?.iter().map(usize::to_string)));
    }
    Ok(())
}

pub fn check() -> Result {
    for has_hooks in [false, true] {
        let bytes = growth(has_hooks)?;
        println!("machine code at 10, 100 and 200 states, hooks {has_hooks}: {bytes:?}");
        if bytes[2] as f64 > 2.3 * bytes[1] as f64 {
            return Err("machine code grows faster than the number of states".into());
        }
    }

    let unused = generated::state_stack(Shape::Chain, 10, false)?;
    let used = unused.replace("fn main() {", "fn main() { print!(\"{}\", Screen::GRAPH.dot());");
    let holds_names = |source: &str| -> Result<bool> {
        Ok(std::fs::read(build(source)?)?.windows(5).any(|bytes| bytes == b"Room7"))
    };
    if holds_names(&unused)? || !holds_names(&used)? {
        return Err("the graph must be in a binary only if it is used".into());
    }
    println!("the graph is in a binary only if it is used");
    Ok(())
}
